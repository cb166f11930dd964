//! Units as the rows of a spreadsheet: reading CSV and XLSX into a game, and writing them out again.

mod block;
mod cells;
mod columns;
mod delimited;
mod export;
mod mapping;
mod plan;
mod roster;
mod table;
mod workbook;

pub use block::{Block, Landing};
pub use columns::{Attribute, Column};
pub use export::as_csv;
pub use mapping::Mapping;
pub use plan::{Alteration, Entry, Fault, Plan};
pub use table::{Table, TableError, column_letters, read_tables};
