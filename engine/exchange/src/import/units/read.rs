//! Reading a file of tables, whichever kind it is.

use super::table::{Table, TableError};
use super::{delimited, workbook};
use sandtable_format::file::MAX_FILE_BYTES;
use std::io::Read;

/// The one table of a CSV file, or the sheets of a workbook. There is at least one, and none is empty.
pub fn read_tables(file: impl Read) -> Result<Vec<Table>, TableError> {
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    let mut tables = match &bytes[..] {
        _ if bytes.len() as u64 > MAX_FILE_BYTES => return Err(TableError::TooLarge),
        [b'P', b'K', 3, 4, ..] => workbook::read(&bytes)?,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(TableError::NotAWorkbook(
                "it is .xls, or has a password".into(),
            ));
        }
        _ => match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => vec![delimited::read(&text)?],
            (text, ..) => {
                let sound = text
                    .split(char::REPLACEMENT_CHARACTER)
                    .next()
                    .unwrap_or_default();
                return Err(TableError::NotText(1 + sound.matches('\n').count()));
            }
        },
    };
    tables.retain(|table| !table.rows.is_empty() || table.excess.is_some());
    if tables.is_empty() {
        Err(TableError::Empty)
    } else {
        Ok(tables)
    }
}
