//! Variants, a scenario's own changes and its turn conditions.

use super::page::{self, caption, card, help, rule_line, setting};
use crate::state::AfterEdit;
use crate::state::{Action, Scope};
use crate::theme::colors;
use crate::widgets::Control;
use crate::widgets::fields::Field;
use crate::widgets::{self, Button, add_named, icons, note};
use crate::workspaces::things::thing_menu;
use crate::workspaces::{changes, sentence};
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::layers::{Layer, stated_at};
use sandtable_format::model::{Kind, VariantId, paths};

/// Where edits go once a variant or a turn condition has been added.
#[derive(Clone, Copy, PartialEq)]
pub enum FurtherEdits {
    IntoIt,
    AsBefore,
}

/// Adds one that changes nothing yet.
pub fn add_variant(scope: &mut Scope, name: String, further_edits: FurtherEdits) {
    scope.edit_file("Add a variant", move |edit, desk| {
        let path = edit.add_named(&Path::of(["variants"]), &name, Vec::new())?;
        if further_edits == FurtherEdits::IntoIt {
            desk.after_edit(AfterEdit::ChooseTarget(Layer::Variant(path.last().into())));
        }
        Ok(())
    });
}

/// Adds one for the scenario's last turn.
pub fn add_condition(scope: &mut Scope, name: String, further_edits: FurtherEdits) {
    let last = scope
        .project
        .in_force
        .scenario()
        .and_then(|(_, scenario)| scenario.turns)
        .unwrap_or(1)
        .to_string();
    let Some(id) = scope.scenario_id() else {
        return;
    };
    scope.edit_file("Add a turn condition", move |edit, desk| {
        let path = edit.add_named(
            &paths::scenario(&id).key("conditions"),
            &name,
            vec![("turns", last.into())],
        )?;
        if further_edits == FurtherEdits::IntoIt {
            let layer = Layer::Condition(id.clone(), path.last().into());
            desk.after_edit(AfterEdit::ChooseTarget(layer));
        }
        desk.spotlight.give_keyboard_to(path.key("turns"));
        Ok(())
    });
}

/// The page with a card for each variant, and one for the scenario's own changes.
pub fn variants(ui: &mut Ui, scope: &mut Scope) {
    let about = "A variant is an optional rule. Those that are switched on are shown, checked and playtested.";
    page::head(ui, scope, about, |ui, scope| {
        if let Some(name) = add_named(ui, "Add a variant", "Such as Dry summer") {
            add_variant(scope, name, FurtherEdits::AsBefore);
        }
    });
    for id in scope.game().variants.keys() {
        let path = paths::variant(id);
        layer_card(ui, scope, &Layer::Variant(id.clone()), |ui, scope| {
            page::name_field(ui, scope, &path, 260.0);
            rule_line(ui);
            caption(ui, "Text", help(&path.key("text")));
            Field::new(&format!("Text of {id}"), &path.key("text"))
                .prose(2)
                .show(ui, scope);
        });
    }
    if let Some(id) = scope.scenario_id() {
        ui.add_space(8.0);
        widgets::heading(ui, "Only in this scenario", |_| {});
        layer_card(ui, scope, &Layer::Scenario(id), |ui, _| {
            ui.add_space(-6.0);
            note(
                ui,
                "A scenario may change anything in the game for itself: a rule, a unit, a corner of the map. Its card prints each change as a special rule.",
            );
        });
    }
}

/// The page with a card for each turn condition of the scenario.
pub fn conditions(ui: &mut Ui, scope: &mut Scope) {
    let Some((id, scenario)) = scope.project.in_force.scenario() else {
        return page::head(
            ui,
            scope,
            "Turn conditions belong to a scenario. Add one in the Schedule first.",
            |_, _| {},
        );
    };
    let about = format!(
        "Night, mud and the like change the charts and rules on some turns of “{}”.",
        scope.game().name_of(Kind::Scenario, id)
    );
    page::head(ui, scope, &about, |ui, scope| {
        if let Some(name) = add_named(ui, "Add a turn condition", "Such as Night") {
            add_condition(scope, name, FurtherEdits::AsBefore);
        }
    });
    for key in scenario.conditions.keys() {
        let path = paths::condition(id, key);
        // The changes of one that is taken from another scenario are edited there.
        let stated = stated_at(scope.project.history().document(), &path.key("changes"));
        layer_card(
            ui,
            scope,
            &Layer::Condition(stated.prefix(2).last().into(), key.clone()),
            |ui, scope| {
                page::name_field(ui, scope, &path, 260.0);
                setting(
                    ui,
                    "Turns",
                    "Such as 4-6, or 3, 6-7. With a condition below, it may be left empty.",
                    88.0,
                    |ui| {
                        Field::new(&format!("Turns of {key}"), &path.key("turns"))
                            .width(88.0)
                            .show(ui, scope);
                    },
                );
                sentence::show(ui, scope, &path, 14.0);
            },
        );
    }
    if scenario.conditions.is_empty() {
        note(
            ui,
            "This scenario has none. Add one, say on which turns it holds, then edit its changes.",
        );
    }
}

fn layer_card(
    ui: &mut Ui,
    scope: &mut Scope,
    layer: &Layer,
    fields: impl FnOnce(&mut Ui, &mut Scope),
) {
    let path = layer.path();
    let is_target = scope.project.editing() == Some(layer);
    let name = scope.game().name_of(layer.kind(), path.last());
    let contents = |ui: &mut Ui| {
        page::title_line(ui, scope, &name, |ui, scope| tools(ui, scope, layer, &name));
        fields(ui, scope);
        rule_line(ui);
        changes::of_layer(ui, scope, layer);
    };
    let shown = ui.push_id(&path, |ui| card(ui, contents)).inner;
    if is_target {
        ui.painter().rect_stroke(
            shown.rect,
            8,
            (1.5, colors(ui).addendum),
            egui::StrokeKind::Inside,
        );
    }
}

/// The controls at the right of a layer's name.
fn tools(ui: &mut Ui, scope: &mut Scope, layer: &Layer, name: &str) {
    if !matches!(layer, Layer::Scenario(_)) {
        thing_menu(ui, scope, &layer.path());
    }
    let is_target = scope.project.editing() == Some(layer);
    let (label, icon) = if is_target {
        ("Stop editing", icons::TICK)
    } else {
        ("Edit its changes", icons::PEN)
    };
    let tip = "While it is being edited, what you change in any workspace goes into it";
    let button = Button::new(label).tip(tip).icon(icon).show(ui);
    if button.named(format!("{label}: {name}")).clicked() {
        let target = if is_target { None } else { Some(layer.clone()) };
        scope.actions.push(Action::ChooseTarget(target));
    }
    if let Layer::Variant(id) = layer {
        variant_switch(ui, scope, id, name);
    }
}

fn variant_switch(ui: &mut Ui, scope: &mut Scope, id: &VariantId, name: &str) {
    let mut edition = scope.project.edition.clone();
    let is_on = edition.variants.contains(id);
    ui.add_space(8.0);
    if widgets::switch(ui, is_on, &format!("Play with {name}")).clicked() {
        edition.variants.retain(|other| other != id);
        if !is_on {
            edition.variants.push(id.clone());
        }
        scope.actions.push(Action::ShowEdition(edition));
    }
    note(ui, if is_on { "On" } else { "Off" });
}
