//! All that crosses the edge of the program: files on disk, pictures, imports and exports.

pub mod disk;
mod export;
pub mod import;
pub mod pack;
pub mod pictures;
pub mod print;
mod system_fonts;
mod vassal;

pub use export::Export;
pub use system_fonts::use_system_fonts;
