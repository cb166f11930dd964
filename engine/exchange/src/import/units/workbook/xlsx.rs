//! Excel's .xlsx workbooks.

use super::super::table::{Cell, Flaw, TableError};
use super::sheet::{Merge, Sheets};
use super::{Archive, attribute, number_format, part, unreadable};
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use sandtable_format::pattern;
use std::collections::HashMap;
use std::io::Cursor;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// A row and a column, each from 0.
type Position = (u32, u32);

pub(super) fn read(
    bytes: &[u8],
    archive: &mut Archive,
    sheets: &mut Sheets,
) -> Result<(), TableError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    // A program that cannot work formulas out stores 0 for each, and asks the spreadsheet to do it on opening.
    let awaits_calculation = part(archive, "xl/workbook.xml")
        .is_ok_and(|text| pattern!(r#"fullCalcOnLoad=["'](1|true)"#).is_match(&text));
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible {
            read_cells(&mut workbook, &sheet.name, awaits_calculation, sheets)?;
            let merges = if sheets.is_past_limit() {
                Vec::new()
            } else {
                for row in hidden_rows(archive, &sheet.name).unwrap_or_default() {
                    sheets.hide(row);
                }
                merges(&mut workbook, &sheet.name)?
            };
            sheets.finish(sheet.name, &merges)?;
        }
    }
    Ok(())
}

fn read_cells(
    workbook: &mut Workbook,
    name: &str,
    awaits_calculation: bool,
    sheets: &mut Sheets,
) -> Result<(), TableError> {
    let mut fractions = HashMap::new();
    let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    while let Some(found) = cells.next_cell_with_formula().map_err(unreadable)? {
        if let DataRef::Float(number) = found.value
            && number.fract() != 0.0
        {
            fractions.insert(found.pos, number);
        }
        let cell = match found.formula {
            Some(formula) => result_of(&formula, found.value, awaits_calculation),
            None => cell(found.value),
        };
        sheets.put(found.pos.0 as usize + 1, found.pos.1 as usize, cell)?;
        if sheets.is_past_limit() {
            return Ok(());
        }
    }
    drop(cells);
    if fractions.is_empty() {
        return Ok(());
    }
    round_as_shown(workbook, name, &fractions, sheets)
}

/// The reader gives a cell's formula or its style, so the styles take a pass of their own.
fn round_as_shown(
    workbook: &mut Workbook,
    name: &str,
    fractions: &HashMap<Position, f64>,
    sheets: &mut Sheets,
) -> Result<(), TableError> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    while let Some((row, column, style)) = cells.next_style_id().map_err(unreadable)? {
        if let Some(&number) = fractions.get(&(row, column))
            && let Some(format) = cells
                .styles()
                .get(style)
                .and_then(|style| style.number_format.as_ref())
        {
            sheets.put(
                row as usize + 1,
                column as usize,
                number_format::by_code(number, &format.format_code),
            )?;
        }
    }
    Ok(())
}

fn merges(workbook: &mut Workbook, name: &str) -> Result<Vec<Merge>, TableError> {
    let ranges = workbook
        .merge_cells_by_sheet_name(name)
        .map_err(unreadable)?;
    let merges = ranges.into_iter().map(|range| Merge {
        rows: range.start.0 as usize + 1..=range.end.0 as usize + 1,
        columns: range.start.1 as usize..=range.end.1 as usize,
    });
    Ok(merges.collect())
}

/// `calamine` does not tell which rows are hidden, so the sheet's own part of the archive is read.
fn hidden_rows(archive: &mut Archive, name: &str) -> Option<Vec<usize>> {
    let link = look_up(archive, "xl/workbook.xml", ("name", name), "r:id")?;
    let target = look_up(
        archive,
        "xl/_rels/workbook.xml.rels",
        ("Id", &link),
        "Target",
    )?;
    let path = match target.strip_prefix('/') {
        Some(path) => path.to_owned(),
        None => format!("xl/{target}"),
    };
    let xml = part(archive, &path).ok()?;
    if !xml.contains("hidden") {
        return None;
    }
    let is_hidden_row = |element: &BytesStart| {
        element.local_name().into_inner() == "row"
            && matches!(attribute(element, "hidden").as_deref(), Some("1" | "true"))
    };
    let rows = elements(&xml).filter(is_hidden_row);
    Some(
        rows.filter_map(|row| attribute(&row, "r")?.parse().ok())
            .collect(),
    )
}

/// The attribute `wanted` of the element that has `value` under `key`.
fn look_up(
    archive: &mut Archive,
    path: &str,
    (key, value): (&str, &str),
    wanted: &str,
) -> Option<String> {
    let xml = part(archive, path).ok()?;
    elements(&xml)
        .filter(|element| attribute(element, key).as_deref() == Some(value))
        .find_map(|element| attribute(&element, wanted))
}

fn elements(xml: &str) -> impl Iterator<Item = BytesStart<'_>> {
    let mut reader = quick_xml::Reader::from_str(xml);
    std::iter::from_fn(move || {
        loop {
            match reader.read_event().ok()? {
                Event::Start(element) | Event::Empty(element) => return Some(element),
                Event::Eof => return None,
                _ => {}
            }
        }
    })
}

fn result_of(formula: &str, stored: DataRef, awaits_calculation: bool) -> Cell {
    let is_missing = stored == DataRef::Empty;
    let result = cell(stored);
    if is_missing || (awaits_calculation && matches!(&*result.text, "" | "0")) {
        Cell::flawed(&format!("={formula}"), Flaw::NotWorkedOut)
    } else if result.is_empty() {
        Cell::blank_result(formula)
    } else {
        result
    }
}

fn cell(value: DataRef) -> Cell {
    match value {
        DataRef::Empty => Cell::default(),
        DataRef::Int(number) => Cell::of(&number.to_string()),
        DataRef::Float(number) => number_format::by_code(number, "General"),
        DataRef::String(text) => Cell::of(&text),
        DataRef::SharedString(text) => Cell::of(text),
        DataRef::Bool(value) => Cell::of(&value.to_string()),
        DataRef::DateTime(moment) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            Cell::flawed(&format!("{year}-{month:02}-{day:02}"), Flaw::Date)
        }
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => Cell::flawed(&text, Flaw::Date),
        DataRef::Error(error) => Cell::flawed(&error.to_string(), Flaw::Error),
    }
}
