//! The sequence of play: the phases of a turn, dragged into order.

use super::page::{self, card};
use super::phase::{self, KINDS};
use crate::state::Scope;
use crate::theme::{self, colors};
use crate::widgets::fields::{annotate, annotate_adder};
use crate::widgets::{
    self, Button, Row, icons, line_of_text, menu, menu_heading, note, option, reorder,
};
use crate::workspaces::things::thing_menu_with;
use egui::{Align2, Rect, Response, Sense, Ui, vec2};
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Kind, PhaseId, SideId, paths};

fn list() -> Path {
    paths::rules().key("sequence")
}

/// The page with a row for each phase, and the form of the one that is open.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let rules = &scope.game().rules;
    page::head(
        ui,
        scope,
        "Every turn runs these phases in order. A phase may come more than once.",
        |ui, scope| {
            let button = Button::new("Add a phase")
                .tip("It goes at the end of the turn. Drag it to its place.")
                .icon(icons::PLUS)
                .show(ui);
            let button = annotate_adder(ui, scope, &list(), button);
            menu(&button, 260.0, |ui| offer_phases(ui, scope));
            page::citations(ui, scope, &list());
        },
    );
    ui.spacing_mut().item_spacing.y = 4.0;
    // The document's own list, in which even a wrong member has its place.
    let members = scope.project.value(&list()).map_or(&[][..], Value::members);
    let ids: Vec<PhaseId> = members
        .iter()
        .map(|id| id.as_text().unwrap_or("?").into())
        .collect();
    let mut rows = Vec::new();
    for (index, id) in ids.iter().enumerate() {
        let row = ui
            .push_id(index, |ui| row(ui, scope, id, Some(index), ids.len()))
            .inner;
        reorder::handle(ui, &row, &list(), index);
        rows.push(row.rect);
        if !ids[..index].contains(id) {
            form(ui, scope, id);
        }
    }
    if let Some((from, to)) = reorder::dropped(ui, &list(), &rows) {
        move_phase(scope, from, to);
    }
    let others: Vec<_> = rules.phases.keys().filter(|id| !ids.contains(id)).collect();
    if !others.is_empty() {
        ui.add_space(16.0);
        widgets::heading(ui, "Not in the sequence", |_| {});
        note(
            ui,
            "These are played only as the steps of an activation that names them.",
        );
        for id in others {
            ui.push_id(id, |ui| row(ui, scope, id, None, 0));
            form(ui, scope, id);
        }
    }
}

fn move_phase(scope: &mut Scope, from: usize, to: usize) {
    scope.edit("Reorder the sequence of play", move |edit, _| {
        edit.move_member(&list(), from, to)
    });
}

fn append(scope: &mut Scope, id: &PhaseId) {
    let id = Value::from(id);
    scope.edit("Add to the sequence of play", move |edit, _| {
        edit.push_member(&list(), id).map(drop)
    });
}

fn offer_phases(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let mut offer = |ui: &mut Ui, name: String, entries: Vec<(&'static str, Value)>| {
        if option(ui, &name, false) {
            scope.edit("Add a phase", move |edit, desk| {
                let phase = edit.add_named(&paths::rules().key("phases"), &name, entries)?;
                edit.push_member(&list(), phase.last().into())?;
                desk.rules.opened = Some(phase);
                Ok(())
            });
        }
    };
    let steps = ["move", "combat"]
        .map(|kind| Value::table([("kind", kind.into()), ("side", "active".into())]));
    offer(
        ui,
        "Chit pull".into(),
        vec![("kind", "activate".into()), ("steps", Value::list(steps))],
    );
    for id in game.sides.keys() {
        let side = game.name_of(Kind::Side, id);
        menu_heading(ui, &side);
        for kind in KINDS.into_iter().filter(|kind| kind.word != "activate") {
            let name = format!("{side} {}", kind.name.to_lowercase());
            offer(
                ui,
                name,
                vec![("kind", kind.word.into()), ("side", id.into())],
            );
        }
    }
}

/// `place` is its index in a sequence of this `length`.
fn row(
    ui: &mut Ui,
    scope: &mut Scope,
    id: &PhaseId,
    place: Option<usize>,
    length: usize,
) -> Response {
    let game = scope.game();
    let colors = colors(ui);
    let path = paths::phase(id);
    let name = game.name_of(Kind::Phase, id);
    let spec = game.rules.phases.get(id);
    let is_open = scope.desk.rules.opened.as_ref() == Some(&path);
    let summary = spec.map_or("There is no such phase".into(), |_| {
        phase::summary(scope, &path)
    });
    let side = spec
        .and_then(|spec| spec.side.as_ref())
        .map(|side| SideId::from(side.as_str()));
    let sense = if place.is_some() {
        Sense::click_and_drag()
    } else {
        Sense::click()
    };
    let row = Row {
        height: 40.0,
        lead: 58.0,
        trail: 32.0,
        is_card: true,
        sense,
        ..Row::new(&name, &summary, is_open)
    };
    let mut row = row.show(ui, |painter, rect| {
        if place.is_some() {
            icons::GRIP.paint(painter, rect.left_center() + vec2(9.0, 0.0), colors.faint);
        }
        match side.filter(|side| game.sides.contains_key(side)) {
            Some(side) => widgets::paint_side(
                painter,
                rect.right_center() - vec2(6.0, 0.0),
                game,
                Some(&side),
                colors,
            ),
            None => icons::DIE.paint(painter, rect.right_center() - vec2(6.0, 0.0), colors.second),
        }
    });
    if let Some(index) = place {
        let at = row.rect.left_center() + vec2(36.0, 0.0);
        let number = (index + 1).to_string();
        line_of_text(
            ui,
            at,
            Align2::CENTER_CENTER,
            &number,
            theme::body(12.0),
            colors.faint,
            24.0,
        );
    }
    if !is_open && (spec.is_none() || scope.project.finding_at(&path).is_some()) {
        let annotated = match place {
            Some(at) if spec.is_none() => list().member(at),
            _ => path.clone(),
        };
        row = annotate(ui, scope, &annotated, row);
    }
    if row.clicked() {
        scope.desk.rules.opened = (!is_open).then(|| path.clone());
    }
    let end = Rect::from_min_max(row.rect.right_top() - vec2(34.0, 0.0), row.rect.max);
    thing_menu_with(
        &mut widgets::within(ui, "menu", end),
        scope,
        &path,
        |ui, scope| offer_places(ui, scope, id, place, length),
    );
    row
}

/// The lines of a phase's menu that change where it is in the sequence.
fn offer_places(ui: &mut Ui, scope: &mut Scope, id: &PhaseId, place: Option<usize>, length: usize) {
    if let Some(index) = place {
        if index > 0 && option(ui, "Move up", false) {
            move_phase(scope, index, index - 1);
        }
        if index + 1 < length && option(ui, "Move down", false) {
            move_phase(scope, index, index + 1);
        }
        if option(ui, "Take out of the sequence", false) {
            scope.edit("Take out of the sequence", move |edit, _| {
                edit.remove_member(&list(), index)
            });
        }
    }
    let name = if place.is_some() {
        "Repeat at the end"
    } else {
        "Add to the sequence"
    };
    if option(ui, name, false) {
        append(scope, id);
    }
    ui.separator();
}

fn form(ui: &mut Ui, scope: &mut Scope, id: &PhaseId) {
    let path = paths::phase(id);
    if scope.desk.rules.opened.as_ref() == Some(&path) && scope.game().rules.phases.contains_key(id)
    {
        let shown = ui
            .push_id(&path, |ui| card(ui, |ui| phase::form(ui, scope, &path)))
            .inner;
        page::scroll_to_when_opened(ui, &shown, &path);
        ui.add_space(6.0);
    }
}
