//! What has happened, in words, with the designer's notes.

use super::paint_side;
use super::special::rule_link;
use crate::state::{Project, Scope};
use crate::theme::{self, colors};
use crate::widgets::{self, dice::paint_die, fields::text_box, icons};
use crate::workspaces::paper;
use egui::{Panel, Rect, RichText, Sense, Ui, vec2};
use sandtable_format::model::{Kind, SectionId, Topic};
use sandtable_playtest::{Author, LogLine, Mode, Note, Playtest};
use sandtable_rules::board::Board;
use sandtable_rules::play::LogEntry;
use sandtable_scene::ink;

/// Only the latest lines are laid out, so that a long game stays quick.
const MOST_LINES: usize = 200;

#[derive(Clone, Copy, Default, PartialEq)]
enum Filter {
    #[default]
    All,
    Combat,
    Morale,
}

impl Filter {
    fn admits(self, line: &LogLine) -> bool {
        match self {
            Self::All => true,
            Self::Combat => matches!(
                line.topic,
                Some(
                    Topic::COMBAT | Topic::FIRE | Topic::RESULTS | Topic::RETREAT | Topic::ADVANCE
                )
            ),
            Self::Morale => matches!(
                line.topic,
                Some(Topic::MORALE | Topic::RALLY | Topic::DISRUPTION | Topic::ROUT)
            ),
        }
    }
}

enum Entry<'a> {
    Heading(&'a str),
    Line(&'a LogLine),
    Note(String),
}

/// The log between its two bars.
pub fn show(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest) {
    let filter = head(ui);
    note_field(ui, playtest);
    lines(ui, scope, playtest, filter);
}

/// Returns the filter that is chosen.
fn head(ui: &mut Ui) -> Filter {
    let id = egui::Id::unique("log filter");
    let mut filter: Filter = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    widgets::bar(ui, Panel::top("log head"), 42.0, colors(ui).panel, |ui| {
        ui.label(RichText::new("Log").font(theme::bold(13.0)));
        widgets::at_right(ui, |ui| {
            let choices = [
                (Filter::All, "All"),
                (Filter::Combat, "Combat"),
                (Filter::Morale, "Morale"),
            ];
            widgets::choose(ui, 180.0, &choices, &mut filter);
        });
    });
    ui.data_mut(|data| data.insert_temp(id, filter));
    filter
}

fn note_field(ui: &mut Ui, playtest: &mut Playtest) {
    widgets::bar(ui, Panel::bottom("note"), 44.0, colors(ui).panel, |ui| {
        let id = egui::Id::unique("playtest note");
        let width = ui.available_width();
        let mut note = playtest.note().to_owned();
        let hint = match playtest.correspondence() {
            Some(_) => "A word to your opponent…",
            None => "Add a note on this moment…",
        };
        if text_box(ui, id, "Note on this moment", &mut note, hint, width).changed() {
            playtest.set_note(note);
        }
    });
}

fn lines(ui: &mut Ui, scope: &mut Scope, playtest: &Playtest, filter: Filter) {
    egui::ScrollArea::vertical()
        .id_salt("log")
        .auto_shrink(false)
        .stick_to_bottom(true)
        .show(ui, |ui| {
            egui::Frame::new().inner_margin(14).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 7.0;
                let entries = latest(playtest, filter);
                if entries.len() >= MOST_LINES {
                    widgets::note(ui, "Rewind to read earlier lines.");
                }
                for entry in entries.into_iter().rev() {
                    show_entry(ui, scope, playtest.board(), entry);
                }
            });
        });
}

/// The latest first. A phase in which nothing happened is left out, unless it is the present one.
fn latest(playtest: &Playtest, filter: Filter) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    let timeline = playtest.timeline();
    let may_read = playtest.note_filter();
    for (place, moment) in timeline.so_far().iter().enumerate().rev() {
        for note in timeline.step(place).notes.iter().rev() {
            if may_read(note) {
                entries.push(Entry::Note(signed(playtest, note)));
            }
        }
        for line in moment.log.iter().rev() {
            if let LogEntry::PhaseBegan { .. } = line.event {
                let is_empty_phase = matches!(entries.last(), Some(Entry::Heading(_)));
                if !is_empty_phase {
                    entries.push(Entry::Heading(&line.text));
                }
            } else if filter.admits(line) {
                entries.push(Entry::Line(line));
            }
        }
        if entries.len() >= MOST_LINES {
            break;
        }
    }
    entries
}

/// A note has its side's name before it where more than one person writes them.
fn signed(playtest: &Playtest, note: &Note) -> String {
    let has_several_authors =
        playtest.correspondence().is_some() || playtest.mode() == Mode::Replaying;
    match &note.author {
        Author::Side(side) if has_several_authors => {
            let side = playtest.board().game().name_of(Kind::Side, side);
            format!("{side}: {}", note.text)
        }
        _ => note.text.clone(),
    }
}

fn show_entry(ui: &mut Ui, scope: &mut Scope, board: &Board, entry: Entry) {
    let colors = colors(ui);
    match entry {
        Entry::Heading(text) => {
            ui.add_space(4.0);
            ui.label(
                RichText::new(text)
                    .font(theme::bold(11.5))
                    .color(colors.faint),
            );
        }
        Entry::Note(text) => with_icon(ui, |ui, icon| {
            icons::PEN.paint(ui.painter(), icon.center(), colors.addendum);
            ui.add(egui::Label::new(RichText::new(text).color(colors.addendum)).wrap());
        }),
        Entry::Line(line) => with_icon(ui, |ui, icon| show_line(ui, scope, board, line, icon)),
    }
}

/// A line that begins with room for an icon, which `contents` is given.
fn with_icon(ui: &mut Ui, contents: impl FnOnce(&mut Ui, Rect)) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let (icon, _) = ui.allocate_exact_size(vec2(18.0, 16.0), Sense::hover());
        contents(ui, icon);
    });
}

fn show_line(ui: &mut Ui, scope: &mut Scope, board: &Board, line: &LogLine, icon: Rect) {
    if let Some(roll) = line.event.roll() {
        let square = icon.expand2(vec2(0.0, 1.0));
        paint_die(ui.painter(), square, roll, ink::PALE, ink::INK);
    } else if let Some(side) = line.side {
        paint_side(ui, icon.center(), board, side);
    }
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
        if let Some(section) = &line.section {
            citation(ui, scope.project, section);
        }
        for rule in line.event.rules().into_iter().take(3) {
            rule_link(ui, scope, board, rule);
        }
        ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.add(egui::Label::new(&line.text).wrap())
        });
    });
}

/// A section's number, which shows the section when it is pointed at.
pub fn citation(ui: &mut Ui, project: &Project, id: &SectionId) {
    ui.label(
        RichText::new(format!("§{id}"))
            .size(12.0)
            .color(colors(ui).accent),
    )
    .on_hover_ui(|ui| {
        let Some(section) = project.game().rulebook.get(id) else {
            return;
        };
        ui.set_max_width(440.0);
        paper::sheet(ui, |ui| {
            ui.label(paper::set_in_type(project, id, section));
        });
    });
}
