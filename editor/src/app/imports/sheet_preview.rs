//! An errata sheet's entries as they were understood, with the buttons that split, join and skip them.

use super::controls::warn;
use crate::theme::{self, RADIUS, colors};
use crate::widgets::{self, Button, Control, icons, note};
use crate::words::{capitalised, count};
use egui::{Color32, Frame, Label, RichText, Sides, Ui, vec2};
use sandtable_exchange::import::sheet::{Adjustment, Entry, Leftover};
use sandtable_exchange::import::{NewAddenda, Standing};

/// The height of the buttons within the list.
const SMALL: f32 = 20.0;

/// What the designer has clicked, and for which line of the sheet.
type Click = Option<(usize, Adjustment)>;

/// “6 new · 0 already there · 5 lines left over”, unless the sheet is empty.
pub fn summary(intake: &NewAddenda) -> Option<String> {
    let sheet = &intake.sheet;
    if sheet.entries.is_empty() && sheet.skipped.is_empty() && sheet.leftovers.is_empty() {
        return None;
    }
    let mut counts = vec![
        format!("{} new", intake.new_count()),
        format!(
            "{} already there",
            sheet.entries.len() - intake.new_count() - intake.repeat_count()
        ),
    ];
    if intake.repeat_count() > 0 {
        counts.push(format!("{} repeated", intake.repeat_count()));
    }
    if !sheet.skipped.is_empty() {
        counts.push(format!("{} skipped", sheet.skipped.len()));
    }
    counts.push(format!(
        "{} left over",
        count(sheet.leftovers.len(), "line")
    ));
    Some(counts.join(" · "))
}

/// The entries in the sheet's order, and then the lines that are left over.
pub fn show(ui: &mut Ui, intake: &NewAddenda) -> Click {
    let sheet = &intake.sheet;
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.spacing_mut().interact_size.y = 16.0;
    if sheet.entries.is_empty() && sheet.skipped.is_empty() {
        note(
            ui,
            "Entries show here as they are found. One begins with a rule's number, a name and a colon, or “Q:”.",
        );
    } else if sheet.entries.iter().any(|entry| entry.passages.len() > 1) {
        note(ui, "The scissors beside a paragraph split its entry there.");
    }
    for text in &sheet.general_notes() {
        ui.horizontal_top(|ui| warn(ui, text));
    }
    let mut cards: Vec<_> = intake
        .entries()
        .map(|(entry, standing)| (entry, Some(standing)))
        .collect();
    cards.extend(sheet.skipped.iter().map(|entry| (entry, None)));
    cards.sort_by_key(|(entry, _)| *entry.lines.start());
    let mut click = None;
    let mut has_entry_above = false;
    for (entry, standing) in cards {
        let clicked = match standing {
            Some(standing) => show_entry(ui, entry, standing, has_entry_above),
            None => show_skipped(ui, entry),
        };
        click = click.or(clicked);
        has_entry_above |= standing.is_some();
    }
    click.or(show_leftovers(ui, &sheet.leftovers))
}

fn card(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui) -> Click) -> Click {
    let frame = Frame::new()
        .fill(fill)
        .stroke((1.0, colors(ui).line))
        .corner_radius(RADIUS)
        .inner_margin(10);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 4.0;
        contents(ui)
    });
    shown.inner
}

/// Many have the same words, so a screen reader is told the line too.
fn small_button(ui: &mut Ui, name: &str, tip: &str, line: usize) -> bool {
    Button::new(name)
        .height(SMALL)
        .tip(tip)
        .show(ui)
        .named(format!("{name}, line {line}"))
        .clicked()
}

fn show_entry(ui: &mut Ui, entry: &Entry, standing: &Standing, has_entry_above: bool) -> Click {
    let colors = colors(ui);
    let line = *entry.lines.start();
    let (state, ink, fill) = match standing {
        Standing::New(_) => ("New", colors.good, colors.field),
        Standing::AlreadyThere(_) => ("Already there", colors.faint, colors.panel),
        Standing::Repeated(_) => ("Repeats an entry above", colors.faint, colors.panel),
    };
    card(ui, fill, |ui| {
        Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.label(RichText::new(entry.heading()).font(theme::bold(13.0))),
            |ui| ui.label(RichText::new(state).font(theme::bold(12.0)).color(ink)),
        );
        let date = entry.date.map_or("No date".into(), |day| day.in_words());
        let facts = format!("{} · {date} · line {line}", capitalised(entry.kind.word()));
        let row = Sides::new().height(SMALL).shrink_left().truncate();
        let (_, click) = row.show(
            ui,
            |ui| note(ui, facts),
            |ui| entry_buttons(ui, line, has_entry_above),
        );
        if !standing.is_new() {
            return click;
        }
        let split = show_passages(ui, entry);
        for text in entry.particular_notes() {
            ui.horizontal_top(|ui| warn(ui, text));
        }
        click.or(split)
    })
}

fn entry_buttons(ui: &mut Ui, line: usize, has_entry_above: bool) -> Click {
    ui.spacing_mut().item_spacing.x = 4.0;
    let mut click = None;
    if small_button(ui, "Skip", "Leave this entry out", line) {
        click = Some((line, Adjustment::Skip));
    }
    if has_entry_above
        && small_button(
            ui,
            "Join above",
            "Make this a part of the entry above",
            line,
        )
    {
        click = Some((line, Adjustment::Join));
    }
    click
}

fn show_passages(ui: &mut Ui, entry: &Entry) -> Click {
    let ink = colors(ui).second;
    if entry.passages.len() == 1 {
        ui.label(RichText::new(&entry.text).color(ink));
        return None;
    }
    let mut click = None;
    for (index, passage) in entry.passages.iter().enumerate() {
        let text = if index == 0 {
            &passage.without_head
        } else {
            &passage.text
        };
        if text.is_empty() {
            continue;
        }
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let split =
                Button::icon_only(icons::SCISSORS, format!("Split at line {}", passage.line))
                    .height(18.0);
            if index == 0 {
                ui.allocate_space(vec2(18.0, 18.0));
            } else if split.tip("Split: begin a new entry here").clicked(ui) {
                click = Some((passage.line, Adjustment::Begin));
            }
            let text = RichText::new(text).color(ink);
            ui.add(
                Label::new(if passage.is_table_row {
                    text.monospace()
                } else {
                    text
                })
                .wrap(),
            );
        });
    }
    click
}

fn show_skipped(ui: &mut Ui, entry: &Entry) -> Click {
    let colors = colors(ui);
    let line = *entry.lines.start();
    card(ui, colors.panel, |ui| {
        let (_, is_kept) = Sides::new().height(SMALL).shrink_left().truncate().show(
            ui,
            |ui| {
                ui.label(
                    RichText::new(entry.heading())
                        .color(colors.faint)
                        .strikethrough(),
                )
            },
            |ui| {
                let is_kept = small_button(ui, "Keep", "Import this entry after all", line);
                ui.label(
                    RichText::new("Skipped")
                        .font(theme::bold(12.0))
                        .color(colors.faint),
                );
                is_kept
            },
        );
        if is_kept {
            Some((line, Adjustment::Begin))
        } else {
            None
        }
    })
}

fn show_leftovers(ui: &mut Ui, leftovers: &[Leftover]) -> Click {
    if !leftovers.is_empty() {
        ui.add_space(6.0);
        widgets::heading(ui, "Not part of any entry", |_| {});
    }
    let mut click = None;
    for leftover in leftovers {
        let Leftover { line, role, text } = leftover;
        let ink = if leftover.may_be_ruling() {
            colors(ui).warning
        } else {
            colors(ui).second
        };
        ui.horizontal_top(|ui| {
            if small_button(ui, "Take in", "Begin an entry with this text", *line) {
                click = Some((*line, Adjustment::Begin));
            }
            ui.vertical(|ui| {
                ui.add_space(2.0);
                ui.horizontal_top(|ui| {
                    ui.allocate_ui(vec2(130.0, 16.0), |ui| {
                        ui.set_width(130.0);
                        note(ui, format!("Line {line}, {}", role.name()));
                    });
                    ui.add(Label::new(RichText::new(text).size(12.0).color(ink)).wrap());
                });
            });
        });
    }
    click
}
