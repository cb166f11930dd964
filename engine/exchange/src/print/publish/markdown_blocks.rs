//! A designer's Markdown written out again, with its values filled in and nothing else taken for a mark.

use super::escaping::{at_line_start, inline};
use super::markdown::{joined, quoted};
use crate::print::example_of_play::ExampleOfPlay;
use crate::print::subject::Subject;
use sandtable_format::wording::markdown::{Block, Link, Phrase};
use sandtable_format::wording::prose::Fate;

#[derive(Clone, Copy)]
pub(super) struct Writer<'a> {
    pub subject: &'a Subject,
    /// What is added stands out only where what it replaces is shown too.
    pub is_marked_up: bool,
}

impl Writer<'_> {
    pub(super) fn blocks(self, blocks: &[Block]) -> String {
        joined(blocks.iter().map(|block| self.block(block)), "\n\n")
    }

    fn block(self, block: &Block) -> String {
        match block {
            Block::Paragraph(words) => {
                let text = self.words(words);
                Vec::from_iter(text.trim().lines().map(at_line_start)).join("\\\n")
            }
            Block::Heading(words) => format!("### {}", self.words(words).replace('\n', " ")),
            Block::List { first, items } => {
                list(*first, items.iter().map(|item| self.blocks(item)))
            }
            Block::Table { is_centred, rows } => self.table(is_centred, rows),
            Block::Note(inner) => quoted(&self.blocks(inner)),
            Block::Picture { file, caption } => {
                match file.parse::<sandtable_format::model::PicturePath>() {
                    Ok(path) => format!("![{}]({})", inline(caption), address(path.as_str())),
                    Err(_) => String::new(),
                }
            }
            Block::Example(index) => self.example(*index).unwrap_or_default(),
            Block::Rule => "---".into(),
        }
    }

    fn table(self, is_centred: &[bool], rows: &[Vec<Vec<Phrase>>]) -> String {
        let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let mut lines = Vec::new();
        for row in rows {
            lines.push(line(
                row.iter()
                    .map(|cell| self.words(cell).replace('\n', " "))
                    .collect(),
            ));
        }
        let rules = is_centred
            .iter()
            .map(|&it| if it { ":-:" } else { "---" }.into());
        lines.insert(lines.len().min(1), line(rules.collect()));
        lines.join("\n")
    }

    /// In words alone, since the file can hold no picture.
    fn example(self, index: usize) -> Option<String> {
        let example = ExampleOfPlay::replay(self.subject, index)?;
        let steps = list(
            Some(1),
            example
                .steps
                .iter()
                .map(|step| at_line_start(&inline(step))),
        );
        let name = inline(example.name.trim());
        Some(quoted(&format!(
            "**Example of play: {name}**\n\n{}\n\n{steps}",
            at_line_start(&inline(&example.moment))
        )))
    }

    fn words(self, words: &[Phrase]) -> String {
        let mut written = String::new();
        for stretch in words.chunk_by(|a, b| a.fate == b.fate) {
            let text = String::from_iter(
                stretch
                    .chunk_by(|a, b| a.emphasis == b.emphasis)
                    .map(emphasised),
            );
            written += &match stretch[0].fate {
                Fate::Removed => format!("<del>{text}</del>"),
                Fate::Added if self.is_marked_up => format!("<ins>{text}</ins>"),
                _ => text,
            };
        }
        written
    }
}

/// Phrases that all have one emphasis. Its marks must touch the words.
fn emphasised(words: &[Phrase]) -> String {
    let web_of = |it: &Phrase| it.link.clone().filter(|link| matches!(link, Link::Web(_)));
    let mut text = String::new();
    for stretch in words.chunk_by(|a, b| web_of(a) == web_of(b)) {
        let plain = String::from_iter(stretch.iter().map(|it| &*it.text));
        let escaped = Vec::from_iter(plain.split('\n').map(inline)).join("\n");
        text += &match web_of(&stretch[0]) {
            Some(Link::Web(target)) => format!("[{escaped}]({})", address(&target)),
            _ => escaped,
        };
    }
    let emphasis = words[0].emphasis;
    let marks = "*".repeat(2 * usize::from(emphasis.is_bold) + usize::from(emphasis.is_italic));
    match text.trim() {
        "" => text,
        core => text.replacen(core, &format!("{marks}{core}{marks}"), 1),
    }
}

fn address(target: &str) -> String {
    format!("<{}>", target.replace('<', "%3C").replace('>', "%3E"))
}

fn list(first: Option<u64>, items: impl Iterator<Item = String>) -> String {
    let mut lines = Vec::new();
    for (item, place) in items.zip(0..) {
        let sign = first.map_or("- ".into(), |first| format!("{}. ", first + place));
        let indent = format!("\n{}", " ".repeat(sign.len()));
        lines.push(sign + &item.replace('\n', &indent));
    }
    lines.join("\n")
}
