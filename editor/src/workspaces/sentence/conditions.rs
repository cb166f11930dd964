//! The menus that add a condition, turn one round, give it an alternative or remove it.

use super::{change, command, removal};
use crate::state::Scope;
use crate::widgets::{self, Row, option};
use egui::{Id, Ui};
use sandtable_format::document::Path;
use sandtable_format::model::{Subjects, Tested};
use sandtable_format::wording::sentence::{Blank, ConditionAt, Offer, conditions_on_offer};

/// How far a menu has got since it was opened.
#[derive(Clone, Copy, Default)]
pub struct MenuProgress {
    /// Whether it has turned into the list of conditions.
    pub is_adding: bool,
    /// The subject whose conditions are listed.
    group: usize,
}

impl MenuProgress {
    /// Of the menu with this id.
    pub fn of(ui: &Ui, id: Id) -> Self {
        ui.data(|data| data.get_temp(id)).unwrap_or_default()
    }

    /// Turns the menu into the list of conditions.
    pub fn begin_adding(ui: &Ui, id: Id) {
        let progress = Self {
            is_adding: true,
            group: 0,
        };
        ui.data_mut(|data| data.insert_temp(id, progress));
    }
}

/// Subjects at the left, and at the right what can be said of one. Returns the one that is chosen.
fn offers(ui: &mut Ui, scope: &Scope, kind: Tested, subjects: Subjects, id: Id) -> Option<Offer> {
    const HEIGHT: f32 = 24.0;
    const COLUMN: f32 = 220.0;
    let mut groups = conditions_on_offer(scope.game(), kind, subjects);
    let mut progress = MenuProgress::of(ui, id);
    let tallest = groups
        .iter()
        .map(|group| group.offers.len())
        .max()
        .unwrap_or(0);
    let has_subjects = groups.len() > 1;
    let row = |ui: &mut Ui, name: &str, is_lit| {
        Row {
            height: HEIGHT,
            ..Row::new(name, "", is_lit)
        }
        .show(ui, |_, _| {})
    };
    let mut chosen = None;
    // A long list has two columns, so that the menu has room to open beside its word.
    let rows = tallest
        .min(tallest.div_ceil(2).max(groups.len()).max(8))
        .max(1);
    let columns = tallest.div_ceil(rows).max(1);
    let subjects_width = if has_subjects { 150.0 } else { 0.0 };
    ui.set_width(subjects_width + COLUMN * columns as f32);
    ui.horizontal_top(|ui| {
        ui.set_height(HEIGHT * rows as f32);
        if has_subjects {
            ui.vertical(|ui| {
                ui.set_width(142.0);
                for (index, group) in groups.iter().enumerate() {
                    if row(ui, &group.subject, index == progress.group).clicked() {
                        progress.group = index;
                    }
                }
            });
            ui.separator();
        }
        let offers = groups
            .get_mut(progress.group)
            .map(|it| std::mem::take(&mut it.offers));
        let mut offers = offers.unwrap_or_default().into_iter();
        for _ in 0..columns {
            ui.vertical(|ui| {
                ui.set_width(COLUMN - 10.0);
                for offer in offers.by_ref().take(rows) {
                    if row(ui, &offer.label, false).clicked() {
                        chosen = Some(offer);
                    }
                }
            });
        }
    });
    ui.data_mut(|data| data.insert_temp(id, progress));
    if chosen.is_some() {
        ui.close();
    }
    chosen
}

/// Adds a condition to the test or the filter of a blank, and opens its first menu.
pub fn add(ui: &mut Ui, scope: &mut Scope, blank: &Blank, kind: Tested, id: Id) {
    if let Some(offer) = offers(ui, scope, kind, blank.subjects, id) {
        change(scope, &blank.path, move |edit, desk, table| {
            let holder = edit.add_condition(table, offer.piece)?;
            desk.rules.blank_to_fill = offer.first_blank.map(|blank| holder.join(&blank));
            Ok(())
        });
    }
}

/// The hex that is chosen for an order.
pub fn on_hex(ui: &mut Ui, scope: &mut Scope, blank: &Blank, id: Id) {
    widgets::menu_heading(ui, "Only a hex that");
    add(ui, scope, blank, Tested::Hex, id);
    ui.separator();
    if command(ui, "No hex is chosen") {
        change(scope, &blank.path, |edit, _, filter| edit.unset(filter));
    }
}

/// The menu of one condition.
pub fn menu(ui: &mut Ui, scope: &mut Scope, blank: &Blank, at: &ConditionAt, id: Id) {
    let condition = &blank.path;
    let at = at.clone();
    if MenuProgress::of(ui, id).is_adding {
        if let Some(offer) = offers(ui, scope, at.holder_kind, blank.subjects, id) {
            change(scope, condition, move |edit, desk, condition| {
                let holder = edit.add_alternative(condition, &at, offer.piece)?;
                desk.rules.blank_to_fill = offer.first_blank.map(|blank| holder.join(&blank));
                Ok(())
            });
        }
        return;
    }
    let turn_round = if at.is_negated {
        "Take the “not” away"
    } else {
        "Say the opposite: “not”"
    };
    if command(ui, turn_round) {
        change(scope, condition, move |edit, _, condition| {
            edit.negate_condition(condition, &at)
        });
    }
    if option(ui, "Or else another condition…", false) {
        MenuProgress::begin_adding(ui, id);
    }
    removal(ui, scope, condition, "Remove this condition");
}

/// Between “when” and “unless”.
pub fn connective(ui: &mut Ui, scope: &mut Scope, test: &Path, is_unless: bool, told: &[Path]) {
    let told = told.to_vec();
    if is_unless && command(ui, "When, in place of unless") {
        change(scope, &test.key("not"), |edit, _, not| {
            edit.lift_negation(not)
        });
    }
    if !is_unless && command(ui, "Unless, or until") {
        change(scope, test, move |edit, _, test| {
            edit.negate_test(test, &told)
        });
    }
}
