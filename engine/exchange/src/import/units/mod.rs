//! Units as the rows of a spreadsheet: reading CSV, XLSX and ODS into a game, and writing them out again.

mod block;
mod cells;
mod columns;
mod dates;
mod delimited;
mod export;
mod heading_rows;
mod mapping;
mod paste;
mod plan;
mod read;
mod roster;
mod size_marks;
mod table;
mod workbook;

pub use block::{Block, TableColumn};
pub use columns::{Attribute, Column};
pub use export::as_csv;
pub use heading_rows::HeadingRows;
pub use mapping::Mapping;
pub use paste::{Landing, Missing, Pasted};
pub use plan::{Alteration, Entry, Fault, Plan};
pub use read::read_tables;
pub use table::{Table, TableError, column_letters};
