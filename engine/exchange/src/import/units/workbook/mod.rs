//! The sheets of a workbook, in Excel's format or LibreOffice's.

mod number_format;
mod ods;
mod sheet;
mod xlsx;

use super::table::{MAX_UNPACKED_BYTES, Table, TableError};
use quick_xml::events::BytesStart;
use sheet::Sheets;
use std::io::{Cursor, Read};

type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

fn unreadable(error: impl ToString) -> TableError {
    TableError::NotAWorkbook(error.to_string())
}

/// Hidden sheets and charts are left out.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Table>, TableError> {
    let mut archive = Archive::new(Cursor::new(bytes)).map_err(unreadable)?;
    must_be_small(&mut archive)?;
    let mut sheets = Sheets::new();
    if archive.index_for_name(ods::CONTENT).is_some() {
        ods::read(&mut archive, &mut sheets)?;
    } else {
        xlsx::read(bytes, &mut archive, &mut sheets)?;
    }
    sheets.into_tables()
}

/// The sizes that an archive states may be wrong, so its parts are also measured.
fn must_be_small(archive: &mut Archive) -> Result<(), TableError> {
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let size = match part.size() {
            stated if stated > room => stated,
            _ => {
                std::io::copy(&mut part.take(room + 1), &mut std::io::sink()).map_err(unreadable)?
            }
        };
        room = room.checked_sub(size).ok_or(TableError::TooLargeUnpacked)?;
    }
    Ok(())
}

/// The text of one file in the archive.
fn part(archive: &mut Archive, name: &str) -> Result<String, TableError> {
    std::io::read_to_string(archive.by_name(name).map_err(unreadable)?).map_err(unreadable)
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element.try_get_attribute(name).ok()??;
    Some(quick_xml::escape::unescape(&found.value).ok()?.into_owned())
}
