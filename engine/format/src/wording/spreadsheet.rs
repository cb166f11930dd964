//! Text as a spreadsheet takes it.

/// Whether a spreadsheet would take a text for a formula, a date or a number written otherwise.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim_start();
    text.starts_with(['=', '+', '-', '@']) || pattern!(r"^(0\d+|\d+([/.,:-]\d+)+)$").is_match(text)
}

/// A text with the apostrophe, if it needs one, that keeps it text in a spreadsheet.
pub fn guarded(text: &str) -> String {
    if needs_guard(text) {
        format!("'{text}")
    } else {
        text.into()
    }
}

/// A cell's text without the apostrophe that [`guarded`] gave it.
pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| needs_guard(rest))
        .unwrap_or(text)
        .trim()
}

/// As [`guarded`], for a cell that may also be a figure, such as -2, +1 or 3:1, which is left as it is.
pub fn guarded_unless_figure(text: &str) -> String {
    if pattern!(r"^[-+\d\s/.,:]*$").is_match(text) {
        text.into()
    } else {
        guarded(text)
    }
}

/// Rows of cells as CSV, with a delimiter of any kind.
pub fn joined(rows: impl IntoIterator<Item = Vec<String>>, delimiter: u8) -> String {
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .delimiter(delimiter)
        .from_writer(Vec::new());
    for row in rows {
        _ = writer.write_record(row);
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}
