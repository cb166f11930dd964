//! The elements of VASSAL's two XML files.

use html_escape::{encode_double_quoted_attribute, encode_text};
use sandtable_scene::render::typeface::on_one_line;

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

#[derive(Clone)]
pub struct Element {
    tag: String,
    attributes: String,
    contents: String,
}

impl Element {
    pub fn new(tag: impl Into<String>) -> Self {
        Self {
            tag: tag.into(),
            attributes: String::new(),
            contents: String::new(),
        }
    }

    /// A tag is the full name of a Java class.
    pub fn module(class: &str) -> Self {
        Self::new(format!("VASSAL.build.module.{class}"))
    }

    pub(crate) fn widget(class: &str) -> Self {
        Self::new(format!("VASSAL.build.widget.{class}"))
    }

    pub fn board(class: &str) -> Self {
        Self::module(&format!("map.boardPicker.board.{class}"))
    }

    pub fn with(self, name: &str, value: impl ToString) -> Self {
        self.with_expression(name, &as_plain_text(&value.to_string()))
    }

    /// An attribute that VASSAL is meant to work out. No text of the designer's belongs in it.
    pub fn with_expression(mut self, name: &str, expression: &str) -> Self {
        self.attributes += &format!(" {name}=\"{}\"", encode_double_quoted_attribute(expression));
        self
    }

    /// Tabs stay, since they part a piece's traits.
    pub fn text(mut self, text: &str) -> Self {
        self.contents += &encode_text(
            &text
                .split('\t')
                .map(as_plain_text)
                .collect::<Vec<_>>()
                .join("\t"),
        );
        self
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        for child in children {
            self.contents += &format!("\n{child}");
        }
        self
    }

    pub fn file(self) -> Vec<u8> {
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{self}\n").into_bytes()
    }
}

impl std::fmt::Display for Element {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "<{0}{1}>{2}</{0}>",
            self.tag, self.attributes, self.contents
        )
    }
}
