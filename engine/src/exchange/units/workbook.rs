//! The sheets of an .xlsx workbook.

use super::table::{Cell, Table, TableError};
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use std::io::{Cursor, Read};

pub(super) const MAX_UNPACKED_BYTES: u64 = 256 << 20;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn unreadable(error: impl ToString) -> TableError {
    TableError::NotAWorkbook(error.to_string())
}

/// Hidden sheets and charts are left out.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Table>, TableError> {
    must_be_small(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let mut room = MAX_UNPACKED_BYTES;
    sheets.into_iter().map(|sheet| read_sheet(&mut workbook, sheet.name, &mut room)).collect()
}

/// The sizes that an archive states may be wrong, so its parts are also measured.
fn must_be_small(bytes: &[u8]) -> Result<(), TableError> {
    let (mut archive, mut room) = (zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?, MAX_UNPACKED_BYTES);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let size = match part.size() {
            stated if stated > room => stated,
            _ => std::io::copy(&mut part.take(room + 1), &mut std::io::sink()).map_err(unreadable)?,
        };
        room = room.checked_sub(size).ok_or(TableError::TooLargeUnpacked)?;
    }
    Ok(())
}

fn read_sheet(workbook: &mut Workbook, name: String, room: &mut u64) -> Result<Table, TableError> {
    let mut table = Table { thousands: Some(','), ..Table::default() };
    // Many cells may share one long text, and a cell far to the right takes those before it too.
    let mut put = |table: &mut Table, row: u32, column: u32, cell: Cell| {
        let (number, column) = (row as usize + 1, column as usize);
        let filled = table.row(number).map_or(0, |row| row.cells.len());
        let added = if cell.is_empty() { 0 } else { (column + 1).saturating_sub(filled) };
        let size = cell.text.len() + added * size_of::<Cell>();
        *room = room.checked_sub(size as u64).ok_or(TableError::TooLargeUnpacked)?;
        table.put(number, column, cell)
    };
    let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
    while let Some(found) = cells.next_cell_with_formula().map_err(unreadable)? {
        put(&mut table, found.pos.0, found.pos.1, cell(found.value, found.formula))?;
    }
    drop(cells);
    // A cell that is merged over several rows, as a formation's often is, holds for each.
    for merged in workbook.merge_cells_by_sheet_name(&name).map_err(unreadable)? {
        let (top, column) = merged.start;
        let cell = table.row(top as usize + 1).map(|row| row.cell(column as usize).clone()).unwrap_or_default();
        let below = table.rows[table.rows.partition_point(|row| row.number <= top as usize + 1)..].iter();
        let below: Vec<_> = below.map(|row| (row.number - 1) as u32).take_while(|&row| row <= merged.end.0).collect();
        below.into_iter().try_for_each(|row| put(&mut table, row, column, cell.clone()))?;
    }
    Ok(Table { name: Some(name), ..table })
}

fn cell(value: DataRef, formula: Option<String>) -> Cell {
    const DATE: &str =
        "is a date, which a spreadsheet makes of such text as 4/2. Format the column as text and type it again";
    let flawed = |text: String, flaw| Cell { text, flaw: Some(flaw) };
    match (value, formula) {
        (DataRef::Empty, Some(formula)) => {
            flawed(format!("={formula}"), "has not been worked out. Open the file in a spreadsheet and save it")
        }
        (DataRef::Empty, None) => Cell::default(),
        (DataRef::Int(number), _) => Cell::of(&number.to_string()),
        // A formula's answer may be off in the last digits, which a spreadsheet does not show.
        (DataRef::Float(number), _) => Cell::of(&((number * 1e9).round() / 1e9).to_string()),
        (DataRef::String(text), _) => Cell::of(&text),
        (DataRef::SharedString(text), _) => Cell::of(text),
        (DataRef::Bool(value), _) => Cell::of(&value.to_string()),
        (DataRef::DateTime(moment), _) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            flawed(format!("{year}-{month:02}-{day:02}"), DATE)
        }
        (DataRef::DateTimeIso(text) | DataRef::DurationIso(text), _) => flawed(text, DATE),
        (DataRef::Error(error), _) => flawed(error.to_string(), "is a formula's error"),
    }
}
