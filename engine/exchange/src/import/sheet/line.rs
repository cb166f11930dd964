//! One line of a sheet, with what its typography says of it.
//!
//! Character references such as `&#51;` stay in the words until [`decoded`], so a character that is
//! written that way is never taken for part of a sheet's structure.

/// What a line is, by its look alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Prose,
    /// Marked with `#`, underlined, or set between dashes.
    Heading,
    TableRow,
    /// A row of dashes or the like.
    Divider,
    /// The backticks that open or close preformatted text.
    Fence,
    /// What is printed at the head or the foot of each page, beside its number.
    RunningHead,
}

/// A line that is not blank.
#[derive(Debug)]
pub(super) struct Line {
    /// Counted from 1.
    pub number: usize,
    /// With its bullet or list number. Only a table's row keeps its spacing.
    pub text: String,
    pub shape: Shape,
    pub indent: usize,
    /// Its length as typed.
    pub width: usize,
    pub follows_blank: bool,
    pub is_bold: bool,
    pub is_quoted: bool,
    /// It ends in Markdown's backslash.
    pub keeps_break: bool,
    /// It begins with a character reference, which is how an exported sheet marks it as mere text.
    pub is_literal: bool,
}

/// The text with its character references spelt out.
pub(super) fn decoded(text: &str) -> String {
    html_escape::decode_html_entities(text).into()
}
