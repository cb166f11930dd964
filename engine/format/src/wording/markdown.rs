//! A designer's Markdown as blocks to be set in type. A line break stays a line break, a value
//! from the game is never read as a mark, and HTML is only text.

use super::prose::{Fate, Origin, Run};
use crate::edit::citations;
use crate::model::PicturePath;
use pulldown_cmark::{Alignment, Event, OffsetIter, Options, Parser, Tag};
use std::collections::VecDeque;
use std::ops::Range;

/// Lists and notes that lie deeper within one another are set at this depth.
const DEEPEST: usize = 6;

/// A paragraph, a list or the like.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(Vec<Phrase>),
    Heading(Vec<Phrase>),
    List {
        /// The number of the first item. A list with none has bullets.
        first: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Table {
        is_centred: Vec<bool>,
        /// The first row has the headings.
        rows: Vec<Vec<Vec<Phrase>>>,
    },
    /// A design note, which is written as a quotation.
    Note(Vec<Block>),
    Picture {
        /// As it is written. It may name no picture of the game's.
        file: String,
        caption: String,
    },
    /// By its place among the game's examples of play.
    Example(usize),
    Rule,
}

/// Words that are all set alike.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub text: String,
    pub emphasis: Emphasis,
    pub fate: Fate,
    pub origin: Origin,
    pub link: Option<Link>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Emphasis {
    pub is_bold: bool,
    pub is_italic: bool,
}

/// Where some words lead.
#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    /// By its number.
    Section(String),
    Web(String),
}

/// Some words, written so that none of their signs is read as a mark.
pub fn as_text(words: &str) -> String {
    pattern!(r"[\\*_`\[\]<|]").replace_all(words, r"\$0").into()
}

/// The pictures that a text shows.
pub fn pictures_in(text: &str) -> Vec<PicturePath> {
    let files = picture_files_in(text);
    files.iter().filter_map(|file| file.parse().ok()).collect()
}

/// The files that a text shows as pictures, as they are written.
pub fn picture_files_in(text: &str) -> Vec<String> {
    let mut files = Vec::new();
    if text.contains("![") {
        for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
            if let Event::Start(Tag::Image { dest_url, .. }) = event {
                files.push(dest_url.to_string());
            }
        }
    }
    files
}

/// Reads a text whose values are filled in.
pub fn blocks_of(runs: &[Run]) -> Vec<Block> {
    let mut source = String::new();
    let mut places = VecDeque::new();
    for run in runs {
        let start = source.len();
        match (run.fate, run.origin) {
            (Fate::Removed, _) => {}
            // In “2*3 or 4*5” nobody means italics.
            (_, Origin::Written) => {
                source += &pattern!(r"(\d)\*(\d)").replace_all(&run.text, r"$1\*$2")
            }
            // One letter stands for a value, whatever signs that has.
            _ => source.push('x'),
        }
        places.push_back((start..source.len(), run));
    }
    let mut reader = Reader {
        events: Parser::new_ext(&source, Options::ENABLE_TABLES).into_offset_iter(),
        source: &source,
        places,
        depth: 0,
    };
    let mut blocks = reader.blocks();
    // Words may have been taken from the very end.
    let mut last = Paragraphs::default();
    reader.add_runs(source.len()..source.len(), &Setting::default(), &mut last);
    match (blocks.last_mut(), last.finish().pop()) {
        (Some(Block::Paragraph(words)), Some(Block::Paragraph(more))) => words.extend(more),
        (_, more) => blocks.extend(more),
    }
    blocks
}

struct Reader<'a> {
    events: OffsetIter<'a>,
    source: &'a str,
    /// The runs that are still to come, each with its bytes of the source.
    places: VecDeque<(Range<usize>, &'a Run)>,
    depth: usize,
}

/// How the words that are being read are set.
#[derive(Clone, Default)]
struct Setting {
    emphasis: Emphasis,
    link: Option<Link>,
}

/// Finished blocks, and the words of the paragraph that is still open.
#[derive(Default)]
struct Paragraphs {
    blocks: Vec<Block>,
    words: Vec<Phrase>,
}

impl Paragraphs {
    fn add_words(&mut self, text: &str, run: &Run, setting: &Setting) {
        let phrase = Phrase {
            text: text.into(),
            emphasis: setting.emphasis,
            fate: run.fate,
            origin: run.origin,
            link: setting.link.clone(),
        };
        match self.words.last_mut() {
            Some(last) if last.is_set_like(&phrase) => last.text += text,
            _ => self.words.push(phrase),
        }
    }

    fn add_block(&mut self, block: Block) {
        self.end_paragraph();
        self.blocks.push(block);
    }

    fn end_paragraph(&mut self) {
        let mut words = std::mem::take(&mut self.words);
        // A picture on a line of its own leaves a line break beside it.
        if let Some(first) = words.first_mut() {
            first.text = first.text.trim_start_matches('\n').into();
        }
        if let Some(last) = words.last_mut() {
            last.text = last.text.trim_end_matches('\n').into();
        }
        if words.iter().any(|it| !it.text.trim().is_empty()) {
            let linked = words.into_iter().flat_map(Phrase::with_links);
            self.blocks.push(Block::Paragraph(linked.collect()));
        }
    }

    fn finish(mut self) -> Vec<Block> {
        self.end_paragraph();
        self.blocks
    }
}

impl Phrase {
    fn is_set_like(&self, other: &Self) -> bool {
        (self.emphasis, self.fate, self.origin, &self.link)
            == (other.emphasis, other.fate, other.origin, &other.link)
    }

    /// The same words, with each number by which they cite a section as a link.
    fn with_links(self) -> Vec<Self> {
        if self.link.is_some() || self.fate == Fate::Removed {
            return vec![self];
        }
        let part = |text: &str, link| Self {
            text: text.into(),
            link,
            ..self.clone()
        };
        let mut parts = Vec::new();
        let mut done = 0;
        for number in citations(&self.text) {
            let start = number.as_ptr().addr() - self.text.as_ptr().addr();
            parts.push(part(&self.text[done..start], None));
            parts.push(part(number, Some(Link::Section(number.into()))));
            done = start + number.len();
        }
        parts.push(part(&self.text[done..], None));
        parts.retain(|part| !part.text.is_empty());
        parts
    }
}

/// The words of some blocks as one line of phrases, for a heading or a cell.
fn words_of(blocks: Vec<Block>) -> Vec<Phrase> {
    let mut words = Vec::new();
    for block in blocks {
        if let Block::Paragraph(more) = block {
            words.extend(more);
        }
    }
    words
}

impl Reader<'_> {
    /// Reads to the end of the element that is open.
    fn blocks(&mut self) -> Vec<Block> {
        let mut read = Paragraphs::default();
        self.depth += 1;
        // How the words are set within each element that is open here.
        let mut settings = vec![Setting::default()];
        while let Some(setting) = settings.last().cloned()
            && let Some((event, range)) = self.events.next()
        {
            match event {
                Event::Start(tag) => settings.extend(self.open(tag, setting, &mut read)),
                Event::End(tag) => {
                    settings.pop();
                    if !is_inline(tag) {
                        read.end_paragraph();
                    }
                }
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                    self.add_text(&text, range, &setting, &mut read)
                }
                Event::Code(_) => self.add_runs(range, &setting, &mut read),
                Event::SoftBreak | Event::HardBreak => {
                    self.add_text("\n", range, &setting, &mut read)
                }
                Event::Rule => read.add_block(Block::Rule),
                _ => {}
            }
        }
        self.depth -= 1;
        read.finish()
    }

    /// Reads an element that makes a block. For any other, returns how its words are set.
    fn open(&mut self, tag: Tag, mut setting: Setting, read: &mut Paragraphs) -> Option<Setting> {
        let has_room = self.depth <= DEEPEST;
        let block = match tag {
            Tag::Heading { .. } => Block::Heading(words_of(self.blocks())),
            Tag::BlockQuote(_) if has_room => Block::Note(self.blocks()),
            Tag::List(first) if has_room => Block::List {
                first,
                items: self.children(Self::blocks),
            },
            Tag::Table(alignments) => Block::Table {
                is_centred: alignments
                    .iter()
                    .map(|it| *it == Alignment::Center)
                    .collect(),
                rows: self.children(|row| row.children(|cell| words_of(cell.blocks()))),
            },
            Tag::Image { dest_url, .. } if has_room => Block::Picture {
                file: dest_url.to_string(),
                caption: words_of(self.blocks())
                    .into_iter()
                    .map(|it| it.text)
                    .collect(),
            },
            other => {
                match other {
                    Tag::Strong => setting.emphasis.is_bold = true,
                    Tag::Emphasis => setting.emphasis.is_italic = true,
                    Tag::Link { dest_url, .. } => setting.link = link_to(&dest_url),
                    _ => {}
                }
                return Some(setting);
            }
        };
        read.add_block(block);
        None
    }

    /// Reads each child of the element that is open.
    fn children<T>(&mut self, read: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut children = Vec::new();
        while let Some((Event::Start(_), _)) = self.events.next() {
            children.push(read(self));
        }
        children
    }

    fn add_text(
        &mut self,
        text: &str,
        range: Range<usize>,
        setting: &Setting,
        read: &mut Paragraphs,
    ) {
        if self.source[range.clone()] == *text {
            return self.add_runs(range, setting, read);
        }
        // It is spelt otherwise than it reads, as `&amp;` is, and so lies within one run.
        self.add_runs(range.start..range.start, setting, read);
        if let Some((_, run)) = self.places.front() {
            read.add_words(text, run, setting);
        }
    }

    /// Adds what some bytes of the source stand for, after any words that were removed before them.
    fn add_runs(&mut self, range: Range<usize>, setting: &Setting, read: &mut Paragraphs) {
        while let Some((place, run)) = self.places.front().cloned()
            && place.start <= range.end
        {
            let shared = place.start.max(range.start)..place.end.min(range.end);
            match (run.fate, run.origin) {
                (Fate::Removed, _) => read.add_words(&run.text, run, setting),
                _ if shared.is_empty() => {}
                (_, Origin::Written) => read.add_words(&self.source[shared], run, setting),
                (_, Origin::Example(index)) => read.add_block(Block::Example(index)),
                _ => read.add_words(&run.text, run, setting),
            }
            if place.end > range.end {
                break;
            }
            self.places.pop_front();
        }
    }
}

fn is_inline(tag: pulldown_cmark::TagEnd) -> bool {
    use pulldown_cmark::TagEnd::*;
    matches!(tag, Emphasis | Strong | Link | Image)
}

/// `#6.2` is a section. Only the web and mail are linked to, and never a script or a file.
fn link_to(address: &str) -> Option<Link> {
    if let Some(number) = address.strip_prefix('#') {
        return Some(Link::Section(number.into()));
    }
    let is_safe = pattern!(r"(?i)^(https?://|mailto:)").is_match(address);
    is_safe.then(|| Link::Web(address.into()))
}
