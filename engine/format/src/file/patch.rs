//! Replays a changed document onto the headers and lines of the text that was loaded.
//!
//! What survives is copied with its comments; whatever of the new document that leaves uncovered
//! is added where a person would put it. A comment on a line of its own is never dropped.

use super::inline::{Cover, Rewriter, restore_order};
use super::{Source, write};
use crate::document::{Path, Value};
use crate::model::Shape;
use toml_parser::lexer::TokenKind;

/// A header or a `key = value`, with the comments and blank lines above it.
struct Line {
    path: Path,
    text: String,
}

struct Block {
    header: Line,
    lines: Vec<Line>,
    is_new: bool,
}

/// The tables at `afresh` are written anew instead of being patched.
pub(super) fn patch(source: &Source, new: &Value, afresh: &[Path]) -> String {
    let text = source.text();
    let line_end = if text
        .split('\n')
        .next()
        .is_some_and(|line| line.ends_with('\r'))
    {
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
    fn comments(text: &str) -> impl Iterator<Item = &str> {
        let tokens = toml_parser::Source::new(text)
            .lex()
            .filter(|token| token.kind() == TokenKind::Comment);
        tokens
            .filter(|token| {
                text[..token.span().start()]
                    .trim_end_matches([' ', '\t'])
                    .ends_with('\n')
            })
            .map(|token| &text[token.span().start()..token.span().end()])
    }
    if old == new {
        return String::new();
    }
    let mut kept: Vec<_> = comments(new).collect();
    let is_lost = |comment: &&str| {
        kept.iter()
            .position(|other| other == comment)
            .map(|at| kept.remove(at))
            .is_none()
    };
    comments(old)
        .filter(is_lost)
        .flat_map(|comment| [comment, "\n"])
        .collect()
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
    /// Moves past a statement. Returns what is above it, its indentation and the rest of its line.
    fn pass(&mut self, start: usize, end: usize) -> [&'a str; 3] {
        let text = self.rewriter.text;
        let line_start = text[..start]
            .rfind('\n')
            .map_or(0, |at| at + 1)
            .max(self.read);
        let above = &text[self.read..line_start];
        self.read = text[end..].find('\n').map_or(text.len(), |at| end + at + 1);
        [above, &text[line_start..start], &text[end..self.read]]
    }

    fn keep_survivors(&mut self, source: &Source) {
        let Rewriter { text, new, .. } = self.rewriter;
        for section in &source.outline().sections {
            let is_root = section.path.depth() == 0;
            let survives = is_root
                || (new.get(&section.path).and_then(Value::as_table).is_some()
                    && !self.rewriter.is_afresh(&section.path));
            let mut header = Line {
                path: section.path.clone(),
                text: String::new(),
            };
            if !is_root {
                let [above, indent, rest] = self.pass(section.header.start, section.header.end);
                if survives {
                    header.text = [
                        &std::mem::take(&mut self.orphans),
                        above,
                        indent,
                        &text[section.header.clone()],
                        rest,
                    ]
                    .concat();
                } else if above.contains('#') {
                    self.orphans += above;
                }
            }
            let mut lines = Vec::new();
            for entry in &section.entries {
                let [above, indent, rest] = self.pass(entry.start, entry.value.end);
                let body = if survives {
                    self.rewriter.entry(entry, true)
                } else {
                    None
                };
                let lost = lost_comments(
                    &text[entry.start..entry.value.end],
                    body.as_deref().unwrap_or_default(),
                );
                let above = above.to_owned() + &self.rewriter.with_line_ends(&lost);
                match body {
                    Some(body) => {
                        self.cover.value(&entry.path);
                        let text = [
                            &*std::mem::take(&mut self.orphans),
                            &above,
                            indent,
                            &body,
                            rest,
                        ]
                        .concat();
                        lines.push(Line {
                            path: entry.path.clone(),
                            text,
                        });
                    }
                    None if above.contains('#') => self.orphans += &above,
                    None => {}
                }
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

    fn add_missing(&mut self, parent: &Path, container: &Value) {
        for (path, value) in Cover::children(parent, container) {
            if self.cover.has_value(&path) {
                continue;
            }
            if !self.cover.has_table(&path) {
                let is_member = container.as_list().is_some();
                if !(is_member || value.as_table().is_some() && self.takes_header(&path)) {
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
        self.blocks
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, block)| table.starts_with(&block.header.path))
            .find_map(|(index, block)| {
                Some((
                    index,
                    block
                        .lines
                        .iter()
                        .rposition(|line| line.path.starts_with(table))?,
                ))
            })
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
            let mut entries = self
                .rewriter
                .new
                .get(&parent)
                .and_then(Value::as_table)
                .into_iter()
                .flatten();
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
        let in_table = |&depth: &usize| {
            self.rewriter
                .new
                .get(&path.prefix(depth))
                .and_then(Value::as_list)
                .is_none()
        };
        let keys = Path::of(
            (0..path.depth())
                .filter(in_table)
                .map(|depth| &path.keys()[depth]),
        );
        let text = self.rewriter.with_line_ends(&if is_member {
            format!("\n[[{keys}]]\n")
        } else {
            format!("\n[{keys}]\n")
        });
        self.cover.table(path);
        self.blocks.insert(
            index,
            Block {
                header: Line {
                    path: path.clone(),
                    text,
                },
                lines: Vec::new(),
                is_new: !is_member,
            },
        );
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
                self.add_block(&parent, false, block);
                (block, 0)
            }
        };
        let key = write::key_within(&self.blocks[block].header.path, path);
        let text = self
            .rewriter
            .with_line_ends(&format!("{key} = {}\n", write::wrapped(value)));
        self.blocks[block].lines.insert(
            line,
            Line {
                path: path.clone(),
                text,
            },
        );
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
            let has_content = new
                .get(&block.header.path)
                .and_then(Value::as_table)
                .is_some_and(|table| !table.is_empty());
            if !(block.is_new && block.lines.is_empty() && has_content) {
                push(&block.header.text);
            }
            restore_order(
                &mut block.lines,
                |line| &line.path,
                block.header.path.depth(),
                new,
            );
            for line in &block.lines {
                push(&line.text);
            }
        }
        push(&self.orphans);
        push(&text[self.read..]);
        output
    }
}
