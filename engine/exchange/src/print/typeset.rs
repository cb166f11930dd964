//! A designer's Markdown, set in type for paper.

use super::example_of_play::ExampleOfPlay;
use super::flow::{
    ASIDE, Anchor, BODY, Cell, Flow, PLAIN, STRONG, SUBHEADING, Span, Style, Target,
};
use super::subject::Subject;
use sandtable_format::model::{Color, SectionId};
use sandtable_format::wording::markdown::{Block, Link, Phrase, blocks_of};
use sandtable_format::wording::prose::{self, Fate, Origin};
use sandtable_scene::{Face, ink};

const ADDED: Color = Color::hex(0x1a6e3e);
const NOTE_TINT: Color = Color::hex(0xf3ecda);
const EXAMPLE_TINT: Color = Color::hex(0xe9eff3);
const BETWEEN_PARAGRAPHS: f64 = 4.0;
/// A picture of few pixels is not printed coarser than 96 to the inch.
const POINTS_TO_A_PIXEL: f64 = 0.75;
const TALLEST_PICTURE: f64 = 300.0;

#[derive(Clone, Copy)]
pub(crate) struct Typesetter<'a> {
    subject: &'a Subject,
    style: Style,
    /// What is added stands out only where what it replaces is shown too.
    is_marked_up: bool,
}

impl<'a> Typesetter<'a> {
    pub(crate) fn new(subject: &'a Subject) -> Self {
        Self {
            subject,
            style: BODY,
            is_marked_up: false,
        }
    }

    pub(crate) fn marking_changes(self, is_marked_up: bool) -> Self {
        Self {
            is_marked_up,
            ..self
        }
    }

    /// A text as the file has it.
    pub(crate) fn text(self, flow: &mut Flow, text: &str) {
        self.blocks(
            flow,
            &blocks_of(&prose::filled(text, &self.subject.in_force.reading)),
        );
    }

    pub(crate) fn blocks(self, flow: &mut Flow, blocks: &[Block]) {
        for (index, block) in blocks.iter().enumerate() {
            let leads_in = matches!(
                blocks.get(index + 1),
                Some(Block::List { .. } | Block::Table { .. })
            );
            match block {
                Block::Paragraph(words) => {
                    flow.paragraph(&self.spans(words, self.style));
                    flow.gap(if leads_in { 2.0 } else { BETWEEN_PARAGRAPHS });
                }
                Block::Heading(words) => {
                    flow.leading(|flow| flow.paragraph(&self.spans(words, SUBHEADING)));
                }
                Block::List { first, items } => {
                    self.list(flow, *first, items);
                    flow.gap(BETWEEN_PARAGRAPHS - 1.0);
                }
                Block::Table { is_centred, rows } => self.table(flow, is_centred, rows),
                Block::Note(inner) => {
                    let smaller = Self {
                        style: Style { size: 10.0, ..BODY },
                        ..self
                    };
                    flow.together(|flow| {
                        flow.shaded(NOTE_TINT, |flow| smaller.blocks(flow, inner))
                    });
                    flow.gap(6.0);
                }
                Block::Picture { file, caption } => self.picture(flow, file, caption),
                Block::Example(index) => self.example(flow, *index),
                Block::Rule => flow.hairline(),
            }
        }
    }

    fn list(self, flow: &mut Flow, first: Option<u64>, items: &[Vec<Block>]) {
        for (item, place) in items.iter().zip(0..) {
            let sign = first.map_or("•".into(), |first| format!("{}.", first + place));
            flow.hanging(&sign, self.style, |flow| {
                for block in item {
                    match block {
                        Block::Paragraph(words) => {
                            flow.paragraph(&self.spans(words, self.style));
                            flow.gap(1.2);
                        }
                        Block::List { first, items } => self.list(flow, *first, items),
                        other => self.blocks(flow, std::slice::from_ref(other)),
                    }
                }
            });
        }
    }

    fn table(self, flow: &mut Flow, is_centred: &[bool], rows: &[Vec<Vec<Phrase>>]) {
        let cells = |row: &[Vec<Phrase>], style| {
            let mut cells = Vec::new();
            for (words, &is_centred) in row.iter().zip(is_centred) {
                let cell = Cell::Words(self.spans(words, style));
                cells.push(if is_centred { cell.centred() } else { cell });
            }
            cells
        };
        if let [headings, rows @ ..] = rows {
            let rows = rows.iter().map(|row| cells(row, PLAIN));
            flow.gap(2.0);
            flow.table_of_cells(cells(headings, STRONG), rows.collect());
        }
    }

    /// One that cannot be read is left out, and the export warns of it.
    fn picture(self, flow: &mut Flow, file: &str, caption: &str) {
        let Some((art, bounds)) = file.parse().ok().and_then(|it| self.subject.picture(&it)) else {
            return;
        };
        flow.gap(2.0);
        flow.together(|flow| {
            flow.picture(vec![art], bounds, POINTS_TO_A_PIXEL, TALLEST_PICTURE);
            flow.gap(2.0);
            flow.centred(caption, Style { size: 9.4, ..ASIDE });
        });
        flow.gap(6.0);
    }

    /// One that no longer plays as written is left out, and the export warns of it.
    fn example(self, flow: &mut Flow, index: usize) {
        let Some(example) = ExampleOfPlay::replay(self.subject, index) else {
            return;
        };
        let style = Style { size: 10.0, ..BODY };
        let write = |flow: &mut Flow| {
            flow.leading(|flow| {
                flow.text(
                    "EXAMPLE OF PLAY",
                    Style::new(Face::SerifTitle, 7.5, ink::ROOF),
                );
                flow.text(&example.name, SUBHEADING);
                flow.text(&example.moment, Style { size: 9.4, ..ASIDE });
                flow.gap(3.0);
            });
            if let Some((art, bounds)) = example.picture {
                flow.leading(|flow| {
                    flow.picture(art, bounds, 26.0, 230.0);
                    flow.gap(5.0);
                });
            }
            for (step, number) in example.steps.iter().zip(1..) {
                flow.item(&format!("{number}."), &[Span::new(step, style)]);
            }
        };
        flow.gap(2.0);
        flow.together(|flow| flow.shaded(EXAMPLE_TINT, write));
        flow.gap(6.0);
    }

    fn spans(self, words: &[Phrase], style: Style) -> Vec<Span> {
        words
            .iter()
            .map(|phrase| self.span(phrase, style))
            .collect()
    }

    fn span(self, phrase: &Phrase, mut style: Style) -> Span {
        let is_sans = matches!(style.face, Face::Sans | Face::SansBold);
        if phrase.emphasis.is_bold {
            style.face = if is_sans {
                Face::SansBold
            } else {
                Face::SerifBold
            };
        } else if phrase.emphasis.is_italic {
            style.face = Face::SerifItalic;
            // The serif's letters are the smaller at one size.
            style.size *= if is_sans { 1.2 } else { 1.0 };
        }
        let link = phrase.link.as_ref().and_then(|link| self.target_of(link));
        if link.is_some() {
            style.color = ink::ROOF;
        }
        let mut text = phrase.text.clone();
        if phrase.origin == Origin::Value && text.parse::<f64>().is_ok() {
            text = text.replace('-', "−");
        }
        if phrase.fate == Fate::Removed {
            text = format!("{} ", text.trim_end());
            style.color = ink::ERROR;
            style.rule = Some(0.22);
        } else if phrase.fate == Fate::Added && self.is_marked_up {
            style.color = ADDED;
            style.rule = Some(-0.15);
        }
        Span { text, style, link }
    }

    fn target_of(self, link: &Link) -> Option<Target> {
        match link {
            Link::Web(address) => Some(Target::Web(address.clone())),
            Link::Section(number) => {
                let section: SectionId = self.subject.game().section_cited_as(number)?;
                Some(Target::Anchor(Anchor::Section(section.to_string())))
            }
        }
    }
}
