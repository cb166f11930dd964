//! Replays a changed document onto the headers and lines of the text that was loaded.
//!
//! What survives is copied with its comments; whatever of the new document that leaves uncovered
//! is added where a person would put it. A comment on a line of its own is never dropped.

use super::cover::Cover;
use super::inline::{Placement, Rewriter};
use super::key_order::restore_order;
use super::outline::{Entry, Section};
use super::{Source, write};
use crate::document::{Path, Value};
use crate::model::Shape;
use std::ops::Range;
use toml_parser::lexer::TokenKind;

/// A header or a `key = value`, with the comments and blank lines above it.
struct Line {
    path: Path,
    text: String,
}

/// A header with the lines below it.
struct Block {
    header: Line,
    lines: Vec<Line>,
    /// A new table's header is left out if all that it holds has headers of its own.
    is_new: bool,
}

/// The text round a header or a `key = value`.
struct Surroundings<'a> {
    /// The comments and blank lines above it.
    above: &'a str,
    indent: &'a str,
    /// The rest of its line, with the line's end.
    rest: &'a str,
}

/// The tables at `afresh` are written anew instead of being patched.
pub(super) fn patch(source: &Source, new: &Value, afresh: &[Path]) -> String {
    let text = source.text();
    let first_line = text.split('\n').next().unwrap_or_default();
    let line_end = if first_line.ends_with('\r') {
        "\r\n"
    } else {
        "\n"
    };
    let rewriter = Rewriter {
        text,
        old: source.document(),
        new,
        line_end,
        afresh,
    };
    let mut patcher = Patcher {
        rewriter,
        blocks: Vec::new(),
        cover: Cover::default(),
        read: 0,
        orphans: String::new(),
    };
    patcher.keep_survivors(source);
    patcher.add_missing(&Path::default(), new);
    patcher.finish()
}

/// The whole-line comments inside a value that its new text does not have, a line each.
fn lost_comments(old: &str, new: &str) -> String {
    let mut lost = String::new();
    if old == new {
        return lost;
    }
    let mut kept = whole_line_comments(new);
    for comment in whole_line_comments(old) {
        if let Some(index) = kept.iter().position(|&other| other == comment) {
            kept.remove(index);
        } else {
            lost.extend([comment, "\n"]);
        }
    }
    lost
}

fn whole_line_comments(text: &str) -> Vec<&str> {
    let mut comments = Vec::new();
    for token in toml_parser::Source::new(text).lex() {
        if token.kind() != TokenKind::Comment {
            continue;
        }
        let span = token.span();
        let before = text[..span.start()].trim_end_matches([' ', '\t']);
        if before.ends_with('\n') {
            comments.push(&text[span.start()..span.end()]);
        }
    }
    comments
}

struct Patcher<'a> {
    rewriter: Rewriter<'a>,
    blocks: Vec<Block>,
    cover: Cover,
    /// How much of the text has been dealt with.
    read: usize,
    /// What stood above dropped lines, and now goes above the next kept one.
    orphans: String,
}

impl<'a> Patcher<'a> {
    /// Moves past a header or a `key = value`.
    fn pass(&mut self, Range { start, end }: Range<usize>) -> Surroundings<'a> {
        let text = self.rewriter.text;
        let line_start = text[..start]
            .rfind('\n')
            .map_or(0, |at| at + 1)
            .max(self.read);
        let above = &text[self.read..line_start];
        self.read = text[end..].find('\n').map_or(text.len(), |at| end + at + 1);
        Surroundings {
            above,
            indent: &text[line_start..start],
            rest: &text[end..self.read],
        }
    }

    fn keep_survivors(&mut self, source: &Source) {
        for section in &source.outline().sections {
            let survives = self.survives(section);
            let header = Line {
                path: section.path.clone(),
                text: self.pass_header(section, survives),
            };
            let mut lines = Vec::new();
            for entry in &section.entries {
                let body = if survives {
                    self.rewriter.entry(entry, Placement::OwnLine)
                } else {
                    None
                };
                lines.extend(self.pass_entry(entry, body));
            }
            if survives {
                self.cover.table(&section.path);
                self.blocks.push(Block {
                    header,
                    lines,
                    is_new: false,
                });
            }
        }
    }

    fn survives(&self, section: &Section) -> bool {
        if section.is_root() {
            return true;
        }
        let table = self.rewriter.new_table(&section.path);
        table.is_some() && !self.rewriter.is_afresh(&section.path)
    }

    /// Moves past a section's header, and returns the text that is kept of it.
    fn pass_header(&mut self, section: &Section, survives: bool) -> String {
        if section.is_root() {
            return String::new();
        }
        let Surroundings {
            above,
            indent,
            rest,
        } = self.pass(section.header.clone());
        if !survives {
            self.keep_comments(above);
            return String::new();
        }
        let orphans = std::mem::take(&mut self.orphans);
        let header = &self.rewriter.text[section.header.clone()];
        [&*orphans, above, indent, header, rest].concat()
    }

    /// Moves past a `key = value`, which now reads as `body`. With none, its line is dropped.
    fn pass_entry(&mut self, entry: &Entry, body: Option<String>) -> Option<Line> {
        let Surroundings {
            above,
            indent,
            rest,
        } = self.pass(entry.span());
        let old_body = &self.rewriter.text[entry.span()];
        let lost = lost_comments(old_body, body.as_deref().unwrap_or_default());
        let above = above.to_owned() + &self.rewriter.with_line_ends(&lost);
        let Some(body) = body else {
            self.keep_comments(&above);
            return None;
        };
        self.cover.value(&entry.path);
        let orphans = std::mem::take(&mut self.orphans);
        Some(Line {
            path: entry.path.clone(),
            text: [&*orphans, &above, indent, &body, rest].concat(),
        })
    }

    /// Keeps what stood above a dropped line, if it has a comment.
    fn keep_comments(&mut self, above: &str) {
        if above.contains('#') {
            self.orphans += above;
        }
    }

    fn add_missing(&mut self, parent: &Path, container: &Value) {
        for (path, value) in Cover::children(parent, container) {
            if self.cover.has_value(&path) {
                continue;
            }
            if !self.cover.has_table(&path) {
                let is_member = container.as_list().is_some();
                let gets_header =
                    is_member || (value.as_table().is_some() && self.takes_header(&path));
                if !gets_header {
                    self.add_line(&path, value);
                    continue;
                }
                self.add_block(&path, is_member, self.place_for_block(&path));
            }
            self.add_missing(&path, value);
        }
    }

    /// The block and line of the last `key = value` that stands for something in this table.
    fn last_line_in(&self, table: &Path) -> Option<(usize, usize)> {
        let is_in_table = |line: &Line| line.path.starts_with(table);
        for (index, block) in self.blocks.iter().enumerate().rev() {
            if table.starts_with(&block.header.path)
                && let Some(line) = block.lines.iter().rposition(is_in_table)
            {
                return Some((index, line));
            }
        }
        None
    }

    fn takes_header(&self, path: &Path) -> bool {
        let parent = path.parent();
        let below =
            |block: &Block| block.header.path.starts_with(&parent) && block.header.path != parent;
        let line = self.last_line_in(&parent);
        // Entries of one table are written alike, since a mix cannot hold every order.
        if Shape::at(&parent).is_some_and(Shape::is_ordered) {
            if line.is_some() || self.blocks.iter().any(below) {
                return self.blocks.iter().any(below);
            }
            let mut entries = self.rewriter.new_table(&parent).into_iter().flatten();
            if entries.any(|(_, entry)| entry.as_table().is_none()) {
                return false;
            }
        }
        write::wants_header(path)
            && line.is_none_or(|(block, _)| self.blocks[block].header.path == parent)
    }

    fn place_for_block(&self, path: &Path) -> usize {
        let parent = path.parent();
        let rank = |path: &Path| match (Shape::of_game(), path.keys().first()) {
            (Shape::Record(fields), Some(key)) => fields.get_index_of(key),
            _ => None,
        };
        let comes_before = |block: &Block| match parent.depth() {
            0 => rank(&block.header.path) <= rank(path),
            _ => block.header.path.starts_with(&parent),
        };
        self.blocks
            .iter()
            .rposition(comes_before)
            .map_or(self.blocks.len(), |index| index + 1)
    }

    fn add_block(&mut self, path: &Path, is_member: bool, index: usize) {
        // A header does not say which member of a list it is in.
        let is_key = |&depth: &usize| {
            let holder = self.rewriter.new.get(&path.prefix(depth));
            holder.and_then(Value::as_list).is_none()
        };
        let depths = (0..path.depth()).filter(is_key);
        let keys = Path::of(depths.map(|depth| &path.keys()[depth]));
        let text = if is_member {
            format!("\n[[{keys}]]\n")
        } else {
            format!("\n[{keys}]\n")
        };
        let block = Block {
            header: self.new_line(path, &text),
            lines: Vec::new(),
            is_new: !is_member,
        };
        self.cover.table(path);
        self.blocks.insert(index, block);
    }

    fn new_line(&self, path: &Path, text: &str) -> Line {
        Line {
            path: path.clone(),
            text: self.rewriter.with_line_ends(text),
        }
    }

    fn add_line(&mut self, path: &Path, value: &Value) {
        let parent = path.parent();
        let own_block = self
            .blocks
            .iter()
            .position(|block| block.header.path == parent);
        let (block, line) = match (own_block, self.last_line_in(&parent)) {
            (Some(block), _) => (block, self.blocks[block].lines.len()),
            (None, Some((block, line))) => (block, line + 1),
            // The table was only implied by the headers below it.
            (None, None) => {
                let first_below = self
                    .blocks
                    .iter()
                    .position(|block| block.header.path.starts_with(&parent));
                let block = first_below.unwrap_or(self.blocks.len());
                let is_member = false;
                self.add_block(&parent, is_member, block);
                (block, 0)
            }
        };
        let key = write::key_within(&self.blocks[block].header.path, path);
        let added = self.new_line(path, &format!("{key} = {}\n", write::wrapped(value)));
        self.blocks[block].lines.insert(line, added);
    }

    fn finish(mut self) -> String {
        let Rewriter {
            text,
            new,
            line_end,
            ..
        } = self.rewriter;
        restore_order(&mut self.blocks, |block| &block.header.path, 0, new);
        let mut output = String::with_capacity(text.len());
        let mut push = |piece: &str| {
            if !piece.is_empty() && !output.is_empty() && !output.ends_with('\n') {
                output += line_end;
            }
            output += piece;
        };
        for mut block in self.blocks {
            let table = self.rewriter.new_table(&block.header.path);
            let has_content = table.is_some_and(|table| !table.is_empty());
            let is_implied = block.is_new && block.lines.is_empty() && has_content;
            if !is_implied {
                push(&block.header.text);
            }
            let depth = block.header.path.depth();
            restore_order(&mut block.lines, |line| &line.path, depth, new);
            for line in &block.lines {
                push(&line.text);
            }
        }
        push(&self.orphans);
        push(&text[self.read..]);
        output
    }
}
