//! A tree of XML elements. `quick_xml` writes it, so whatever a designer typed stays text.

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesStart, BytesText, Event};
use std::io;

/// An element with its attributes and all that is in it.
#[derive(Clone)]
pub struct Element {
    start: BytesStart<'static>,
    contents: Vec<Content>,
}

#[derive(Clone)]
enum Content {
    Text(BytesText<'static>),
    Element(Element),
}

impl Element {
    /// An empty element.
    pub fn new(tag: impl Into<String>) -> Self {
        Self {
            start: BytesStart::new(tag.into()),
            contents: Vec::new(),
        }
    }

    /// Adds an attribute, whose value is escaped.
    pub fn with(mut self, attribute: &str, value: impl ToString) -> Self {
        let value = value.to_string();
        self.start.push_attribute((attribute, value.as_str()));
        self
    }

    /// Adds text, which is escaped.
    pub fn text(mut self, text: &str) -> Self {
        let escaped = BytesText::new(text).into_owned();
        self.contents.push(Content::Text(escaped));
        self
    }

    /// Adds a child with no white space around it, as one inside a run of text must be.
    pub fn around(mut self, child: Self) -> Self {
        self.contents.push(Content::Element(child));
        self
    }

    /// Adds children, each on a line of its own.
    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        for child in children {
            self = self.text("\n").around(child);
        }
        self
    }

    /// The bytes of a file that has this element as its root.
    pub fn file(self) -> Vec<u8> {
        let mut writer = Writer::new(Vec::new());
        self.write_file(&mut writer)
            .expect("writing to memory cannot fail");
        writer.into_inner()
    }

    fn write_file(self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let new_line = Event::Text(BytesText::new("\n"));
        writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        writer.write_event(new_line.borrow())?;
        self.write(writer)?;
        writer.write_event(new_line)
    }

    fn write(self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        if self.contents.is_empty() {
            return writer.write_event(Event::Empty(self.start));
        }
        writer.write_event(Event::Start(self.start.borrow()))?;
        for content in self.contents {
            match content {
                Content::Text(text) => writer.write_event(Event::Text(text))?,
                Content::Element(child) => child.write(writer)?,
            }
        }
        writer.write_event(Event::End(self.start.to_end()))
    }
}
