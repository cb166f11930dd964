//! The elements of VASSAL's two XML files.

use sandtable_scene::render::typeface::on_one_line;
use sandtable_scene::render::xml;

/// VASSAL has no escape that holds wherever a name may go. It reads `$x$` as a property and `{x}` as a script,
/// and Java reads a label that begins `<html>` as a web page, so those signs give way to their wide forms.
pub fn as_plain_text(name: &str) -> String {
    let plain = on_one_line(name)
        .replace('$', "＄")
        .replace('{', "｛")
        .replace('}', "｝");
    if plain.to_lowercase().starts_with("<html") {
        plain.replacen('<', "＜", 1)
    } else {
        plain
    }
}

/// An XML element whose text and attributes go through [`as_plain_text`].
#[derive(Clone)]
pub struct Element(xml::Element);

impl Element {
    pub fn new(tag: impl Into<String>) -> Self {
        Self(xml::Element::new(tag))
    }

    /// A tag is the full name of a Java class.
    pub fn module(class: &str) -> Self {
        Self::new(format!("VASSAL.build.module.{class}"))
    }

    /// A part of a window of charts or pieces.
    pub(crate) fn widget(class: &str) -> Self {
        Self::new(format!("VASSAL.build.widget.{class}"))
    }

    /// A part of a board.
    pub fn board(class: &str) -> Self {
        Self::module(&format!("map.boardPicker.board.{class}"))
    }

    /// Adds an attribute.
    pub fn with(self, name: &str, value: impl ToString) -> Self {
        self.with_expression(name, &as_plain_text(&value.to_string()))
    }

    /// An attribute that VASSAL is meant to work out. No text of the designer's belongs in it.
    pub fn with_expression(self, name: &str, expression: &str) -> Self {
        Self(self.0.with(name, expression))
    }

    /// Adds text between its tags.
    pub fn text(self, text: &str) -> Self {
        self.with_commands(&as_plain_text(text))
    }

    /// Text that VASSAL is meant to decode. What it holds of the designer's has been made plain already.
    pub fn with_commands(self, commands: &str) -> Self {
        Self(self.0.text(commands))
    }

    /// Adds elements within it.
    pub fn holding(self, children: impl IntoIterator<Item = Self>) -> Self {
        Self(self.0.holding(children.into_iter().map(|child| child.0)))
    }

    /// A whole XML file with this as its root.
    pub fn file(self) -> Vec<u8> {
        self.0.file()
    }
}
