//! The sections that an entry cites or changes, as they read before and after it.

use crate::state::Scope;
use crate::state::addenda::{Markup, Subject};
use crate::theme::{self, ON_PAPER, color32, colors};
use crate::widgets::{self, icons};
use crate::workspaces::changes::{Changes, markup};
use crate::workspaces::paper;
use egui::text::LayoutJob;
use egui::{Frame, Margin, Panel, RichText, Ui, vec2};
use sandtable_format::model::{Day, Reading, Section, SectionId};
use sandtable_format::wording::prose;
use sandtable_format::wording::prose::{Fate, Origin, Run};
use sandtable_scene::ink;
use std::sync::Arc;

/// A section with its text marked up.
type Passage = (SectionId, Section, Vec<Run>);

/// At the right of the entry, in a wide window.
pub fn panel(ui: &mut Ui, scope: &mut Scope, changes: &Arc<Changes>, cited: &[String]) {
    let colors = colors(ui);
    let width = (ui.available_width() * 0.42).min(552.0).round();
    Panel::right("rulebook of an entry")
        .exact_size(width)
        .resizable(false)
        .frame(Frame::new().fill(colors.desk))
        .show(ui, |ui| {
            widgets::bar(ui, Panel::top("rulebook head"), 42.0, colors.panel, |ui| {
                head(ui, scope)
            });
            let height = ui.available_height() - 76.0;
            let area =
                egui::ScrollArea::vertical().id_salt(format!("{:?}", scope.desk.addenda.subject));
            area.auto_shrink(false).show(ui, |ui| {
                Frame::new()
                    .inner_margin(16)
                    .show(ui, |ui| sheet(ui, scope, changes, cited, height))
            });
        });
}

/// For a narrow window.
pub fn inline(ui: &mut Ui, scope: &mut Scope, changes: &Arc<Changes>, cited: &[String]) {
    if !passages(ui, changes, cited).is_empty() {
        ui.horizontal(|ui| head(ui, scope));
        sheet(ui, scope, changes, cited, 0.0);
    }
}

fn head(ui: &mut Ui, scope: &mut Scope) {
    let (_, icon) = ui.allocate_space(vec2(18.0, 18.0));
    icons::BOOK.paint(ui.painter(), icon.center(), colors(ui).second);
    ui.label(RichText::new("Rulebook").font(theme::bold(13.0)));
    widgets::at_right(ui, |ui| {
        let shown = &mut scope.desk.addenda.markup;
        let choices = [
            (Markup::Before, "Before"),
            (Markup::Both, "Marked up"),
            (Markup::After, "After"),
        ];
        widgets::choose(ui, 228.0, &choices, shown);
    });
}

/// Kept for as long as the changes are, which are made anew with every edit.
fn passages(ui: &Ui, changes: &Arc<Changes>, cited: &[String]) -> Arc<Vec<Passage>> {
    let id = egui::Id::unique("passages");
    let kept = ui.data(|data| data.get_temp::<(Arc<Changes>, Arc<Vec<Passage>>)>(id));
    if let Some((of, kept)) = kept
        && Arc::ptr_eq(&of, changes)
    {
        return kept;
    }
    let made = Arc::new(marked_up(&changes.before, &changes.after, cited));
    ui.data_mut(|data| data.insert_temp(id, (changes.clone(), made.clone())));
    made
}

fn marked_up(before: &Reading, after: &Reading, cited: &[String]) -> Vec<Passage> {
    let removed = before
        .game
        .rulebook
        .iter()
        .filter(|(id, _)| !after.game.rulebook.contains_key(*id));
    let mut sections: Vec<_> = after.game.rulebook.iter().chain(removed).collect();
    sections.sort_by_cached_key(|&(id, _)| after.game.place_of_section(id));
    let mut passages = Vec::new();
    for (id, section) in sections {
        let old = text_of(before, id);
        let new = text_of(after, id);
        if old != new || cited.iter().any(|number| id.is_within(number)) {
            passages.push((id.clone(), section.clone(), prose::marked_up(&old, &new)));
        }
    }
    passages
}

/// With its values filled in. It is empty if the game has no such section.
fn text_of(reading: &Reading, id: &SectionId) -> Vec<Run> {
    let section = reading.game.rulebook.get(id);
    let text = section.and_then(|section| section.text.as_deref());
    prose::filled(text.unwrap_or_default(), reading)
}

fn sheet(ui: &mut Ui, scope: &Scope, changes: &Arc<Changes>, cited: &[String], least_height: f32) {
    let passages = passages(ui, changes, cited);
    let shown = scope.desk.addenda.markup;
    let date = scope
        .desk
        .addenda
        .entry()
        .and_then(|id| scope.game().addenda.get(id)?.date);
    let margin = Margin {
        left: 52,
        right: 28,
        top: 22,
        bottom: 22,
    };
    Frame::new()
        .fill(color32(ink::SHEET))
        .corner_radius(3)
        .inner_margin(margin)
        .show(ui, |ui| {
            ui.set_min_size(vec2(ui.available_width(), least_height.max(0.0)));
            ui.spacing_mut().item_spacing.y = 8.0;
            paper::running_head(ui, &changes.after.game);
            for (id, section, runs) in passages.iter() {
                ui.add(egui::Label::new(paper::heading(id, section)).wrap());
                for runs in &paragraphs(runs, shown) {
                    paragraph(ui, runs, shown, date);
                }
            }
            if !passages.is_empty() {
                if shown == Markup::Both {
                    legend(ui);
                }
                return;
            }
            let text = match scope.desk.addenda.subject {
                Subject::Entry(_) => {
                    "This entry cites no section that the rulebook has, and changes none."
                }
                Subject::Overview => "Every section reads as it was printed.",
                Subject::Comparison => "The rulebook reads the same in both.",
            };
            ui.label(
                RichText::new(text)
                    .font(theme::serif(17.0, true))
                    .color(color32(ink::SOFT_INK)),
            );
        });
}

fn paragraphs(runs: &[Run], shown: Markup) -> Vec<Vec<Run>> {
    let mut paragraphs = vec![Vec::new()];
    for run in runs {
        if matches!(
            (shown, run.fate),
            (Markup::Before, Fate::Added) | (Markup::After, Fate::Removed)
        ) {
            continue;
        }
        for (index, text) in run.text.split("\n\n").enumerate() {
            if index > 0 {
                paragraphs.push(Vec::new());
            }
            if let Some(last) = paragraphs.last_mut() {
                last.push(Run {
                    text: text.into(),
                    ..run.clone()
                });
            }
        }
    }
    paragraphs.retain(|runs| runs.iter().any(|run| !run.text.trim().is_empty()));
    paragraphs
}

/// With a change bar in the margin, if any of it changes.
fn paragraph(ui: &mut Ui, runs: &[Run], shown: Markup, date: Option<Day>) {
    let unmarked: Vec<_> = runs
        .iter()
        .map(|run| Run {
            fate: Fate::Kept,
            ..run.clone()
        })
        .collect();
    let mut job = LayoutJob::default();
    markup::append(
        &mut job,
        if shown == Markup::Both {
            runs
        } else {
            &unmarked
        },
        &paper::body(),
        ON_PAPER,
    );
    let rect = ui.add(egui::Label::new(job).wrap()).rect;
    if runs
        .iter()
        .any(|run| run.fate != Fate::Kept && !run.text.is_empty())
    {
        ui.painter().vline(
            rect.left() - 14.0,
            rect.y_range().shrink(2.0),
            (3.0, ON_PAPER.addendum),
        );
        let date = date.map(Day::in_words).unwrap_or_default();
        let day_and_month = date.split(' ').take(2);
        for (line, word) in day_and_month.enumerate() {
            let at = rect.left_top() + vec2(-21.0, 3.0 + 12.0 * line as f32);
            ui.painter().text(
                at,
                egui::Align2::RIGHT_TOP,
                word,
                theme::bold(10.0),
                ON_PAPER.addendum,
            );
        }
    }
}

fn legend(ui: &mut Ui) {
    ui.add_space(8.0);
    ui.painter().hline(
        ui.max_rect().x_range(),
        ui.cursor().top() - 4.0,
        (1.0, color32(ink::RULE)),
    );
    let run = |text: &str, origin, fate| Run {
        text: text.into(),
        origin,
        fate,
    };
    let gap = || run("    ", Origin::Written, Fate::Kept);
    let runs = [
        run("removed", Origin::Written, Fate::Removed),
        gap(),
        run("added", Origin::Written, Fate::Added),
        gap(),
        run("a value drawn from the game", Origin::Value, Fate::Kept),
    ];
    let mut job = LayoutJob::default();
    markup::append(
        &mut job,
        &runs,
        &egui::TextFormat::simple(theme::serif(15.0, false), color32(ink::SOFT_INK)),
        ON_PAPER,
    );
    ui.label(job);
}
