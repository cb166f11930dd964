//! The rulebook's type, for passages that are shown in the window.

use crate::state::Project;
use crate::theme::{self, ON_PAPER, color32};
use egui::text::{LayoutJob, TextFormat};
use egui::{RichText, Ui};
use sandtable_format::model::{Color, Game, Section, SectionId};
use sandtable_format::wording::markdown::{Block, Phrase, blocks_of};
use sandtable_format::wording::prose::{self, Run};
use sandtable_scene::ink;

/// The game's title over a rule, as at the top of a printed page.
pub fn running_head(ui: &mut Ui, game: &Game) {
    let head = RichText::new(format!("{} · Rules of play", game.title()).to_uppercase());
    let head = head
        .font(theme::serif(12.0, false))
        .extra_letter_spacing(1.2)
        .color(color32(ink::SOFT_INK));
    ui.add(egui::Label::new(head).truncate());
    ui.painter().hline(
        ui.max_rect().x_range(),
        ui.cursor().top() - 2.0,
        (1.0, color32(ink::RULE)),
    );
    ui.add_space(4.0);
}

/// The words of a section, without its pictures and examples.
pub fn set_in_type(project: &Project, id: &SectionId, section: &Section) -> LayoutJob {
    let text = section.text.as_deref().unwrap_or_default();
    append_text(heading(id, section), project, text)
}

/// Some Markdown under a title.
pub fn passage(project: &Project, title: &str, text: &str) -> LayoutJob {
    let title = LayoutJob::single_section(title.into(), in_serif(22.0, 30.0, ink::ROOF));
    append_text(title, project, text)
}

/// Markdown, with the game's values filled in.
fn append_text(mut job: LayoutJob, project: &Project, text: &str) -> LayoutJob {
    let filled = prose::filled(text, &project.in_force.reading);
    append_blocks(&mut job, &blocks_of(&filled), "");
    job
}

/// A sheet of paper to set type on.
pub fn sheet(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::Frame::new()
        .fill(color32(ink::SHEET))
        .corner_radius(4)
        .inner_margin(14)
        .show(ui, contents);
}

/// Each begins a line, and the first has a sign before it.
fn append_blocks(job: &mut LayoutJob, blocks: &[Block], mut sign: &str) {
    for block in blocks {
        match block {
            Block::Paragraph(words) | Block::Heading(words) => {
                job.append(&format!("\n{}", std::mem::take(&mut sign)), 0.0, body());
                append_words(job, words);
            }
            Block::List { first, items } => {
                for (item, place) in items.iter().zip(0..) {
                    let sign =
                        first.map_or("•  ".into(), |first| format!("{}.  ", first + place));
                    append_blocks(job, item, &sign);
                }
            }
            Block::Table { rows, .. } => {
                for row in rows {
                    for (column, cell) in row.iter().enumerate() {
                        job.append(if column == 0 { "\n" } else { "  ·  " }, 0.0, body());
                        append_words(job, cell);
                    }
                }
            }
            Block::Note(inner) => append_blocks(job, inner, ""),
            Block::Picture { .. } | Block::Example(_) | Block::Rule => {}
        }
    }
}

fn append_words(job: &mut LayoutJob, words: &[Phrase]) {
    for phrase in words {
        let mut format = body();
        let size = format.font_id.size;
        format.font_id = if phrase.emphasis.is_bold {
            theme::serif_bold(size)
        } else {
            theme::serif(size, phrase.emphasis.is_italic)
        };
        let run = Run {
            text: phrase.text.clone(),
            origin: phrase.origin,
            fate: phrase.fate,
        };
        super::changes::markup::append(job, &[run], &format, ON_PAPER);
    }
}

fn in_serif(size: f32, line: f32, color: Color) -> TextFormat {
    TextFormat {
        line_height: Some(line),
        ..TextFormat::simple(theme::serif(size, false), color32(color))
    }
}

/// The type of running text.
pub fn body() -> TextFormat {
    in_serif(17.5, 24.0, ink::INK)
}

/// A section's number and title.
pub fn heading(id: &SectionId, section: &Section) -> LayoutJob {
    let mut job = LayoutJob::single_section(
        id.number().unwrap_or_default().into(),
        in_serif(22.0, 30.0, ink::ROOF),
    );
    job.append(
        &format!("  {}", section.title.as_deref().unwrap_or_default()),
        0.0,
        in_serif(22.0, 30.0, ink::INK),
    );
    job
}
