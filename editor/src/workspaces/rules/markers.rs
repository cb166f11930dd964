//! The markers that come in the box.

use super::page::{self, rule_line};
use crate::state::Scope;
use crate::widgets::fields::{Field, annotate};
use crate::widgets::{Button, ask_name, icons, labelled, note, pieces};
use egui::{Ui, vec2};
use sandtable_exchange::print::faces_of;
use sandtable_format::document::Path;
use sandtable_format::model::{Marker, Usage, paths};

/// A line for each marker, and the form of the one that is open.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let list = paths::rules().key("markers");
    page::title_line(ui, scope, "Markers", |ui, scope| {
        let button = Button::new("Add a marker")
            .tip("A counter that shows a state, such as Routed")
            .icon(icons::PLUS)
            .show(ui);
        if let Some(name) = ask_name(&annotate(ui, scope, &list, button), "Such as Smoke") {
            let list = list.clone();
            scope.edit("Add a marker", move |edit, desk| {
                edit.set_member(&list, name.into(), true)?;
                let last = edit
                    .get(&list)
                    .map_or(0, |it| it.members().len().saturating_sub(1));
                desk.rules.opened = Some(list.member(last));
                Ok(())
            });
        }
    });
    ui.add_space(-6.0);
    note(
        ui,
        "Those of turns, control, states and tallies are added by themselves.",
    );
    let project = scope.project;
    let markers = &project.game().rules.markers;
    let idle = page::remembered(ui, "idle markers", project, || {
        let usage = Usage::of(&project.in_force.reading);
        Vec::from_iter(markers.iter().map(|marker| usage.is_idle(marker)))
    });
    for (index, (marker, &is_idle)) in markers.iter().zip(idle.iter()).enumerate() {
        rule_line(ui);
        let path = list.member(index);
        let form = ui.push_id(index, |ui| one(ui, scope, &path, marker, is_idle));
        if scope.desk.rules.opened.as_ref() == Some(&path) {
            page::scroll_to_when_opened(ui, &form.response, &path);
        }
    }
}

fn one(ui: &mut Ui, scope: &mut Scope, path: &Path, marker: &Marker, is_idle: bool) {
    let name = marker.name();
    let is_open = scope.desk.rules.opened.as_ref() == Some(path);
    let [front, back] = faces_of(marker);
    ui.horizontal(|ui| {
        for face in [&front, &back] {
            let (_, rect) = ui.allocate_space(vec2(42.0, 42.0));
            pieces::paint_as_printed(ui.painter(), face, rect);
        }
        page::line(
            ui,
            scope,
            |ui, _| {
                ui.label(name);
                if is_idle {
                    ui.add(
                        egui::Label::new(
                            egui::RichText::new("Not printed: its rule is off")
                                .small()
                                .weak(),
                        )
                        .truncate(),
                    );
                }
            },
            |ui, scope| {
                if Button::icon_only(icons::TRASH, format!("Take out {name}")).clicked(ui) {
                    let path = path.clone();
                    scope.desk.rules.opened = None;
                    scope.edit(format!("Take out {name}"), move |edit, _| edit.unset(&path));
                }
                if Button::icon_only(icons::PEN, format!("Design {name}"))
                    .selected(is_open)
                    .clicked(ui)
                {
                    scope.desk.rules.opened = (!is_open).then(|| path.clone());
                }
            },
        );
    });
    if !is_open {
        return;
    }
    let mut row = |label: &str, key: &str, shape: &dyn Fn(Field) -> Field| {
        labelled(ui, label, |ui| {
            shape(Field::new(
                &format!("{label} of the marker"),
                &path.key(key),
            ))
            .show(ui, scope);
        });
    };
    row("Name", "name", &|field| field.implied(name.into()));
    row("Colour", "color", &|field| field.inherited(front.color()));
    row("Picture", "picture", &|field| field);
    row("Back", "back", &|field| field.placeholder("As its front"));
    row("Back colour", "back_color", &|field| {
        field.inherited(back.color())
    });
    row("Quantity", "quantity", &|field| {
        field.placeholder("One for five combat units")
    });
}
