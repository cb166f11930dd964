//! The chain of command. Units and formations are dropped on a formation to put them in it.

use crate::state::{Scope, Selection};
use crate::theme::colors;
use crate::widgets::{self, Button, Row, icons, pieces::Carried};
use crate::workspaces::force_commands;
use egui::{Sense, Ui, vec2};
use sandtable_format::model::{ForceId, FormationId, Game, Kind, SideId, paths};
use std::collections::HashMap;

/// Each side's formations, with how many units are under each.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let mut sizes = HashMap::<_, usize>::new();
    for id in game
        .units
        .values()
        .flat_map(|unit| game.chain_of_command(unit.formation.as_ref()))
    {
        *sizes.entry(id).or_default() += 1;
    }
    let ordered = in_tree_order(game);
    widgets::block(ui, 8, |ui| {
        if Row::new(
            "All units",
            &game.units.len().to_string(),
            scope.desk.forces.listed_formation.is_none(),
        )
        .show(ui, |_, _| {})
        .clicked()
        {
            scope.desk.forces.listed_formation = None;
            scope.desk.selection = Selection::Nothing;
        }
    });
    let side_of = |id| {
        game.side_of(Some(id))
            .filter(|side| game.sides.contains_key(*side))
    };
    for side in game.sides.keys().map(Some).chain([None]) {
        let formations: Vec<_> = ordered
            .iter()
            .filter(|(id, _)| side_of(id) == side)
            .collect();
        if side.is_some() || !formations.is_empty() {
            widgets::block(ui, 8, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                head(ui, scope, side);
                for &(id, depth) in formations {
                    row(ui, scope, id, depth, sizes.get(id).copied().unwrap_or(0));
                }
            });
        }
    }
}

/// Each formation after its parent, with its depth. Those in a circle of parents come last.
fn in_tree_order(game: &Game) -> Vec<(&FormationId, usize)> {
    let place = |id| {
        let mut chain: Vec<_> = game
            .chain_of_command(Some(id))
            .take(32)
            .filter_map(|id| game.formations.get_index_of(id))
            .collect();
        chain.reverse();
        (chain, id)
    };
    let mut places: Vec<_> = game.formations.keys().map(place).collect();
    places.sort();
    places
        .into_iter()
        .map(|(chain, id)| (id, chain.len().saturating_sub(1).min(6)))
        .collect()
}

fn head(ui: &mut Ui, scope: &mut Scope, side: Option<&SideId>) {
    let game = scope.game();
    let name = side.map_or("No side".into(), |id| game.name_of(Kind::Side, id));
    ui.horizontal(|ui| {
        ui.add_space(6.0);
        widgets::side_icon(ui, game, side);
        widgets::heading(ui, &name, |ui| {
            let listed = scope
                .desk
                .forces
                .listed_formation
                .clone()
                .filter(|id| game.side_of(Some(id)) == side);
            let tip = listed.as_ref().map_or("Add a formation".into(), |id| {
                format!(
                    "Add a formation under {}",
                    game.name_of(Kind::Formation, id)
                )
            });
            if side.is_some()
                && Button::icon_only(icons::PLUS, format!("Add a formation to {name}"))
                    .height(22.0)
                    .tip(tip)
                    .clicked(ui)
            {
                force_commands::add_formation(scope, listed, side.cloned());
            }
        });
    });
}

fn row(ui: &mut Ui, scope: &mut Scope, id: &FormationId, depth: usize, size: usize) {
    let game = scope.game();
    let colors = colors(ui);
    let name = game.name_of(Kind::Formation, id);
    let size = size.to_string();
    let row = Row {
        lead: 14.0 * depth as f32,
        sense: Sense::click_and_drag(),
        ..Row::new(
            &name,
            &size,
            scope.desk.forces.listed_formation.as_ref() == Some(id),
        )
    };
    let response = row.show(ui, |painter, rect| {
        for level in 0..depth {
            painter.vline(
                rect.left() + 8.0 + 14.0 * level as f32,
                rect.expand2(vec2(0.0, 2.0)).y_range(),
                (1.0, colors.hover),
            );
        }
    });
    if let Some(finding) = scope.project.finding_at(&paths::formation(id)) {
        icons::severity(
            ui.painter(),
            response.rect.right_center() - vec2(40.0, 0.0),
            13.0,
            finding.severity,
            colors,
        );
    }
    if response.clicked() {
        scope.desk.forces.listed_formation = Some(id.clone());
        scope.desk.selection = Selection::Formation(id.clone());
    } else if response.drag_started() {
        response.dnd_set_drag_payload(Carried(vec![id.as_str().into()]));
    }
    if let Some(forces) = Carried::dropped_on(ui, &response, |carried| {
        carried.0.iter().all(|force| force.as_str() != id.as_str())
    }) {
        let is_unit = |force: &ForceId| game.units.contains_key(force.as_str());
        let id = id.clone();
        let (units, formations): (Vec<_>, Vec<_>) = forces.into_iter().partition(is_unit);
        scope.edit(format!("Move into {name}"), move |edit, _| {
            for unit in &units {
                edit.set(&paths::unit(&unit.as_str().into()).key("formation"), &id)?;
            }
            for formation in &formations {
                edit.set_parent(&formation.as_str().into(), Some(&id))?;
            }
            Ok(())
        });
    }
}
