//! Small helpers for what the editor says.

use sandtable_engine::Severity;

/// “1 unit”, “3 units”, “2 hexes”, “2 entries”.
pub fn count(number: usize, noun: &str) -> String {
    if let Some(stem) = noun.strip_suffix("ry").filter(|_| number != 1) {
        return format!("{number} {stem}ries");
    }
    let ending = match number {
        1 => "",
        _ if noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{number} {noun}{ending}")
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn severity(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "Error",
        Severity::Warning => "Warning",
        Severity::Hint => "Hint",
    }
}

/// “2 errors”.
pub fn findings(number: usize, of: Severity) -> String {
    count(number, &severity(of).to_lowercase())
}
