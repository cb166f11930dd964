//! Reading a file of tables, whichever kind it is.

use super::table::{Table, TableError};
use super::{delimited, workbook};
use sandtable_format::file::MAX_FILE_BYTES;
use std::io::Read;

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const OLD_OFFICE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

/// The one table of a CSV file, or the sheets of a workbook. There is at least one, and none is empty.
pub fn read_tables(file: impl Read) -> Result<Vec<Table>, TableError> {
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(TableError::TooLarge);
    }
    if bytes.starts_with(OLD_OFFICE_SIGNATURE) {
        return Err(TableError::NotAWorkbook(
            "it is .xls, or has a password".into(),
        ));
    }
    let mut tables = if bytes.starts_with(ZIP_SIGNATURE) {
        workbook::read(&bytes)?
    } else {
        vec![read_delimited(&bytes)?]
    };
    tables.retain(|table| !table.rows.is_empty() || table.excess.is_some());
    if tables.is_empty() {
        Err(TableError::Empty)
    } else {
        Ok(tables)
    }
}

fn read_delimited(bytes: &[u8]) -> Result<Table, TableError> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let sound = text
            .split(char::REPLACEMENT_CHARACTER)
            .next()
            .unwrap_or_default();
        return Err(TableError::NotText(1 + sound.matches('\n').count()));
    }
    delimited::read(&text)
}
