//! A list of ids as chips, with a way to add to it.

use super::fields::annotate;
use super::{Button, chip, icons, note, search_menu};
use crate::state::Scope;
use egui::Ui;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::Kind;

/// `none` is what an empty list means. A list that loses its last member is taken away.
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
                let list = list.clone();
                let member = member.clone();
                scope.edit(format!("Take out {shown}"), move |edit, _| {
                    edit.set_member(&list, member, false)?;
                    if edit
                        .get(&list)
                        .is_some_and(|left| left.members().is_empty())
                    {
                        edit.unset(&list)
                    } else {
                        Ok(())
                    }
                });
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
