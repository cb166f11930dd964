//! LibreOffice's .ods workbooks. `calamine` reads these too, but tells neither which cells are merged nor
//! how a number is shown.

use super::super::table::{Cell, Flaw, TableError};
use super::sheet::{Merge, Sheets};
use super::{Archive, attribute, number_format, part, unreadable};
use quick_xml::events::{BytesStart, Event};
use std::collections::HashSet;

/// The part of the archive that has the cells.
pub(super) const CONTENT: &str = "content.xml";

/// No sheet has more rows than this, whatever a count of repeats says.
const MAX_COUNT: usize = 1 << 24;

type Xml<'a> = quick_xml::Reader<&'a [u8]>;

pub(super) fn read(archive: &mut Archive, sheets: &mut Sheets) -> Result<(), TableError> {
    let content = part(archive, CONTENT)?;
    let mut xml = Xml::from_str(&content);
    xml.config_mut().expand_empty_elements = true;
    let mut style = None;
    let mut hidden_styles = HashSet::new();
    loop {
        let element = match xml.read_event().map_err(unreadable)? {
            Event::Start(element) => element,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match element.name().into_inner() {
            "office:text" => return Err(unreadable("it is a text document")),
            "style:style" => style = attribute(&element, "style:name"),
            "style:table-properties"
                if attribute(&element, "table:display").as_deref() == Some("false") =>
            {
                hidden_styles.extend(style.take());
            }
            "table:table" => {
                let is_hidden = attribute(&element, "table:style-name")
                    .is_some_and(|it| hidden_styles.contains(&it));
                if is_hidden {
                    skip(&mut xml, &element)?;
                } else {
                    read_sheet(&mut xml, &element, sheets)?;
                }
            }
            // A link to another file keeps a copy of that file's cells.
            "table:dde-links" => skip(&mut xml, &element)?,
            _ => {}
        }
    }
}

/// How many rows or columns something is repeated or spread over.
fn count(element: &BytesStart, name: &str) -> usize {
    attribute(element, name)
        .and_then(|count| count.parse().ok())
        .unwrap_or(1)
        .clamp(1, MAX_COUNT)
}

fn skip(xml: &mut Xml, element: &BytesStart) -> Result<(), TableError> {
    xml.read_to_end(element.name()).map_err(unreadable)?;
    Ok(())
}

/// The next event within an element, or `None` at its end.
fn next_within<'a>(
    xml: &mut Xml<'a>,
    element: &BytesStart,
) -> Result<Option<Event<'a>>, TableError> {
    match xml.read_event().map_err(unreadable)? {
        Event::End(end) if end.name() == element.name() => Ok(None),
        Event::Eof => Err(unreadable("it is cut short")),
        event => Ok(Some(event)),
    }
}

/// A cell, and those just like it to its right.
struct Run {
    cell: Cell,
    columns: std::ops::Range<usize>,
    rows_spanned: usize,
    columns_spanned: usize,
}

fn read_sheet(xml: &mut Xml, sheet: &BytesStart, sheets: &mut Sheets) -> Result<(), TableError> {
    let mut merges = Vec::new();
    let mut first_row = 1;
    while let Some(event) = next_within(xml, sheet)? {
        let Event::Start(element) = event else {
            continue;
        };
        match element.name().into_inner() {
            "table:shapes" => skip(xml, &element)?,
            "table:table-row" if sheets.is_past_limit() => skip(xml, &element)?,
            "table:table-row" => {
                let rows = first_row..first_row + count(&element, "table:number-rows-repeated");
                first_row = rows.end;
                let is_hidden =
                    attribute(&element, "table:visibility").is_some_and(|state| state != "visible");
                let runs = read_row(xml, &element)?;
                for row in rows {
                    if runs.is_empty() || sheets.is_past_limit() {
                        break;
                    }
                    put_row(row, &runs, sheets, &mut merges)?;
                    if is_hidden {
                        sheets.hide(row);
                    }
                }
            }
            _ => {}
        }
    }
    sheets.finish(attribute(sheet, "table:name").unwrap_or_default(), &merges)
}

fn put_row(
    row: usize,
    runs: &[Run],
    sheets: &mut Sheets,
    merges: &mut Vec<Merge>,
) -> Result<(), TableError> {
    for run in runs {
        for column in run.columns.clone() {
            sheets.put(row, column, run.cell.clone())?;
            if sheets.is_past_limit() {
                return Ok(());
            }
            if run.rows_spanned > 1 || run.columns_spanned > 1 {
                let rows = row..=row + run.rows_spanned - 1;
                merges.push(Merge {
                    rows,
                    columns: column..=column + run.columns_spanned - 1,
                });
            }
        }
    }
    Ok(())
}

/// The cells of a row that hold anything.
fn read_row(xml: &mut Xml, row: &BytesStart) -> Result<Vec<Run>, TableError> {
    let mut runs = Vec::new();
    let mut first_column = 0;
    while let Some(event) = next_within(xml, row)? {
        let Event::Start(element) = event else {
            continue;
        };
        let columns = first_column..first_column + count(&element, "table:number-columns-repeated");
        first_column = columns.end;
        // A cell that a merged one covers may still hold something, which the sheet does not show.
        if element.name().into_inner() != "table:table-cell" {
            skip(xml, &element)?;
            continue;
        }
        let cell = cell(&element, read_text(xml, &element)?.as_deref());
        if !cell.is_void() {
            let rows_spanned = count(&element, "table:number-rows-spanned");
            let columns_spanned = count(&element, "table:number-columns-spanned");
            runs.push(Run {
                cell,
                columns,
                rows_spanned,
                columns_spanned,
            });
        }
    }
    Ok(runs)
}

/// What a cell shows, without its comments and drawings. `None` if it has not even an empty paragraph.
fn read_text(xml: &mut Xml, cell: &BytesStart) -> Result<Option<String>, TableError> {
    let mut shown: Option<String> = None;
    while let Some(event) = next_within(xml, cell)? {
        let piece = match event {
            Event::Start(element) => match element.name().into_inner() {
                "text:p" | "text:h" | "text:s" | "text:tab" | "text:line-break" => {
                    shown.get_or_insert_default().push(' ');
                    continue;
                }
                name if name.starts_with("text:") => continue,
                _ => {
                    skip(xml, &element)?;
                    continue;
                }
            },
            Event::Text(text) => text.xml10_content().into_owned(),
            Event::CData(text) => text.xml10_content().into_owned(),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", name.xml10_content());
                quick_xml::escape::unescape(&entity)
                    .map_err(unreadable)?
                    .into_owned()
            }
            _ => continue,
        };
        if let Some(shown) = &mut shown {
            shown.push_str(&piece);
        }
    }
    Ok(shown)
}

fn cell(element: &BytesStart, shown: Option<&str>) -> Cell {
    let text = shown.unwrap_or_default().trim();
    if attribute(element, "calcext:value-type").as_deref() == Some("error") {
        return Cell::flawed(if text.is_empty() { "#N/A" } else { text }, Flaw::Error);
    }
    if let Some(moment) =
        attribute(element, "office:date-value").or(attribute(element, "office:time-value"))
    {
        return Cell::flawed(if text.is_empty() { &moment } else { text }, Flaw::Date);
    }
    let written = Cell::of(text);
    if written.flaw.is_some() {
        return written;
    }
    if let Some(number) =
        attribute(element, "office:value").and_then(|number| number.trim().parse().ok())
    {
        return number_format::by_text(number, text);
    }
    if !written.is_empty() {
        return written;
    }
    let stored =
        attribute(element, "office:string-value").or(attribute(element, "office:boolean-value"));
    let result = Cell::of(stored.as_deref().unwrap_or_default());
    match attribute(element, "table:formula") {
        Some(formula) if result.is_empty() => {
            let formula = formula
                .split_once('=')
                .map_or(&*formula, |(_dialect, formula)| formula);
            if shown.is_some() || stored.is_some() {
                Cell::blank_result(formula)
            } else {
                Cell::flawed(&format!("={formula}"), Flaw::NotWorkedOut)
            }
        }
        _ => result,
    }
}
