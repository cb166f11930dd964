//! The errata as a whole, at the date on show.

use crate::state::Command;
use crate::state::{Action, Scope};
use crate::theme::{self, colors};
use crate::widgets::Control;
use crate::widgets::{self, Button, Row, icons, note};
use crate::words::count;
use crate::workspaces::changes::{self, Changes};
use crate::workspaces::page::{self, remembered};
use egui::{Align2, RichText, Sense, Ui, vec2};
use sandtable_check::Finding;
use sandtable_format::layers::Chapter;
use sandtable_format::model::{AddendumId, Kind, paths};
use sandtable_format::wording::compare;
use std::sync::Arc;

/// What the addenda in force have made of the printed game.
pub fn since_print(ui: &Ui, scope: &Scope) -> Arc<Changes> {
    let project = scope.project;
    remembered(ui, "since print", project, || {
        let printed = project
            .chapters()
            .first()
            .map_or(&project.in_force.reading, |first| &first.before);
        let now = last_in_force(scope).map_or(printed, |last| &last.after);
        Changes::new(compare(printed, now), printed.clone(), now.clone())
    })
}

fn last_in_force<'a>(scope: &Scope<'a>) -> Option<&'a Chapter> {
    scope
        .project
        .chapters()
        .iter()
        .rfind(|chapter| scope.project.edition.as_of.covers(chapter.date))
}

/// What is still to encode, what is cured, and what has changed since print.
pub fn show(ui: &mut Ui, scope: &mut Scope, changes: &Changes) {
    let game = scope.game();
    let title = match last_in_force(scope) {
        Some(last) => format!("As of {}", last.date.in_words()),
        None if game.addenda.is_empty() => "No errata yet".into(),
        None => "As printed".into(),
    };
    page::line(
        ui,
        scope,
        |ui, _| {
            ui.add(egui::Label::new(RichText::new(title).heading()).truncate());
        },
        |ui, scope| {
            let tip = "Fold the addenda up to a date into the printed game";
            let has_changes = game.addenda.values().any(|entry| !entry.changes.is_empty());
            if has_changes && Button::new("Second printing…").tip(tip).clicked(ui) {
                scope.run(Command::SecondPrinting);
            }
            if Button::new("Compare")
                .icon(icons::SWAP)
                .tip("Compare two dates, variants or files")
                .clicked(ui)
            {
                scope.run(Command::Compare);
            }
        },
    );
    if game.addenda.is_empty() {
        let about = "An entry is a dated correction, clarification or change. It holds what players read and what it does to \
                     the game, so the game can be seen, checked and played as of any date.\n\n\
                     Click “New entry” to write one, or “Import” to paste an errata sheet that you already have.";
        ui.colored_label(colors(ui).second, about);
        return;
    }
    to_encode(ui, scope);
    cures(ui, scope);
    ui.add_space(2.0);
    widgets::heading(ui, "Changed since it was printed", |_| {});
    if !changes.told.is_empty() {
        changes::table(ui, scope, changes, None);
    } else if last_in_force(scope).is_some() {
        note(ui, "No entry up to this date changes the data.");
    } else {
        note(
            ui,
            "No entry is in force. Click a date in the list to see the game as it stood then.",
        );
    }
}

/// Rows that lead to entries, under a heading if there are any.
fn links(ui: &mut Ui, title: &str, count: usize, rows: impl FnOnce(&mut Ui)) {
    if count > 0 {
        ui.add_space(2.0);
        widgets::heading(ui, &format!("{title}  {count}"), |_| {});
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            rows(ui)
        });
    }
}

fn to_encode(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let colors = colors(ui);
    let entries: Vec<_> = game
        .addenda
        .iter()
        .filter(|(_, entry)| entry.is_unencoded())
        .collect();
    links(ui, "Still to encode", entries.len(), |ui| {
        note(
            ui,
            format!(
                "{} with text but no data change. Open one to record what it means.",
                count(entries.len(), "entry")
            ),
        );
        for (id, entry) in &entries {
            let name = game.name_of(Kind::Addendum, id);
            let text = entry.text.as_deref().unwrap_or_default().replace('\n', " ");
            let row = Row {
                height: 34.0,
                lead: 16.0,
                is_card: true,
                ..Row::new(&name, &text, false)
            };
            let row = row.show(ui, |painter, rect| {
                icons::PEN.paint(painter, rect.center(), colors.hint)
            });
            if row.named(format!("Encode {name}")).clicked() {
                scope.desk.addenda.open((*id).clone());
            }
        }
    });
}

fn cures(ui: &mut Ui, scope: &mut Scope) {
    const MOST: usize = 100;
    let cures: Vec<_> = scope
        .project
        .consequences
        .iter()
        .flat_map(|(id, its)| its.cures.iter().map(move |cured| (id, cured)))
        .collect();
    links(ui, "Findings that entries cure", cures.len(), |ui| {
        for &(id, finding) in cures.iter().take(MOST) {
            cure_row(ui, scope, id, finding);
        }
    });
}

/// A finding, and under it the entry that has cured it or will. A click opens that entry.
fn cure_row(ui: &mut Ui, scope: &mut Scope, id: &AddendumId, finding: &Finding) {
    let game = scope.game();
    let colors = colors(ui);
    let Some(day) = game.addenda.get(id).and_then(|entry| entry.date) else {
        return;
    };
    let is_cured = scope.project.edition.as_of.covers(day);
    let name = game.name_of(Kind::Addendum, id);
    let by = if is_cured {
        format!("Cured by “{name}”")
    } else {
        format!("Until “{name}” of {}", day.in_words())
    };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 50.0), Sense::click());
    response.describe(|| {
        let label = format!("{by}: {}", finding.headline);
        egui::WidgetInfo::labeled(egui::Role::Button, true, label)
    });
    let fill = if response.hovered() || response.has_focus() {
        colors.hover
    } else {
        colors.field
    };
    ui.painter().rect_filled(rect, theme::RADIUS, fill);
    let sign = rect.left_center() + vec2(18.0, 0.0);
    if is_cured {
        icons::TICK.paint(ui.painter(), sign, colors.good);
    } else {
        icons::severity(ui.painter(), sign, 15.0, finding.severity, colors);
    }
    let write = |y, text: &str, font, ink| {
        let at = rect.left_center() + vec2(36.0, y);
        let width = rect.width() - 44.0;
        widgets::line_of_text(ui, at, Align2::LEFT_CENTER, text, font, ink, width);
    };
    write(-9.0, &finding.headline, theme::body(13.0), colors.text);
    let ink = if is_cured { colors.good } else { colors.faint };
    write(10.0, &by, theme::body(12.0), ink);
    if response.on_hover_text(finding.message()).clicked() {
        scope.actions.push(Action::Visit(paths::addendum(id)));
    }
}
