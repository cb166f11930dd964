//! A list of ids as chips, with a way to add to it.

use super::fields::annotate;
use super::{Button, chip, icons, note, search_menu};
use crate::state::Scope;
use egui::Ui;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::Kind;

/// The ids of one kind at a path. `none` is what an empty list means.
pub fn id_list(ui: &mut Ui, scope: &mut Scope, name: &str, list: &Path, kind: Kind, none: &str) {
    let game = scope.game();
    let members = scope.project.value(list).map_or(&[][..], Value::members);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        for member in members {
            let shown = member
                .as_text()
                .map_or_else(|| member.to_string(), |id| game.name_of(kind, id));
            if chip(ui, &shown) {
                take_out(scope, list.clone(), member.clone(), &shown);
            }
        }
        if members.is_empty() {
            note(ui, none);
        }
        let opener = Button::icon_only(icons::PLUS, format!("Add to {name}"))
            .plain()
            .height(24.0)
            .show(ui);
        let choices = || {
            let unused = game
                .ids(kind)
                .into_iter()
                .filter(|&id| !members.contains(&id.into()));
            unused
                .map(|id| (game.name_of(kind, id), Value::from(id)))
                .collect()
        };
        if let Some(member) = search_menu(&annotate(ui, scope, list, opener), choices) {
            let list = list.clone();
            scope.edit(format!("Add to {name}"), move |edit, _| {
                edit.set_member(&list, member, true)
            });
        }
    });
}

/// A list that loses its last member is taken away.
fn take_out(scope: &mut Scope, list: Path, member: Value, name: &str) {
    scope.edit(format!("Take out {name}"), move |edit, _| {
        edit.set_member(&list, member, false)?;
        let left = edit.get(&list).map(Value::members);
        if left.is_some_and(<[_]>::is_empty) {
            edit.unset(&list)?;
        }
        Ok(())
    });
}
