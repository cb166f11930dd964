//! What the map shows of a fight: the targets, who strikes at them, the guns that could, and who must
//! still fight whom.

use super::overlays::Overlays;
use crate::canvas::marks;
use crate::theme::ON_PAPER;
use sandtable_format::hex::{Crossing, Hex};
use sandtable_format::model::Color;
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::Pending;
use sandtable_rules::rules::{CombatKind, Refusal};
use sandtable_scene::ink;

/// An attack or a shot that is declared, being put together or only pointed at.
struct ShownAttack {
    hexes: Vec<Hex>,
    units: Vec<UnitIx>,
    /// The guns that could join it, on either side, whether or not they have.
    guns: Vec<UnitIx>,
    /// The defender's guns that have joined it.
    defending_guns: Vec<UnitIx>,
    is_chosen: bool,
}

fn shown_attack(overlays: &Overlays) -> Option<ShownAttack> {
    let playtest = overlays.playtest;
    let hand = playtest.hand();
    let mut shown = ShownAttack {
        hexes: Vec::new(),
        units: Vec::new(),
        guns: Vec::new(),
        defending_guns: Vec::new(),
        is_chosen: true,
    };
    match (playtest.state().pending(), &hand.aim) {
        (Some(Pending::CombatRoll(odds)), _) => {
            shown.hexes = odds.targets.to_vec();
            shown.units = odds.strikers().collect();
            shown.defending_guns = odds.defending_supporters.clone();
        }
        (Some(Pending::Support(odds, guns)), _) => {
            shown.hexes = odds.targets.to_vec();
            shown.units = odds.strikers().collect();
            shown.guns = guns.clone();
            shown.defending_guns = hand.selected.clone();
        }
        (Some(_), _) => return None,
        (None, Some(aim)) => {
            shown.hexes = aim.hexes.clone();
            shown.units = hand.selected.clone();
            shown.guns = playtest.able_to_join();
        }
        (None, None) => {
            let hex = overlays.pointed_at?.hex()?;
            shown.hexes = vec![hex];
            shown.units = units_in_question(overlays, hex)?;
            shown.guns = shown.units.clone();
            shown.is_chosen = false;
        }
    }
    Some(shown)
}

/// The units that a click on a hex would strike at it with. A shot that is blocked is shown too.
fn units_in_question(overlays: &Overlays, hex: Hex) -> Option<Vec<UnitIx>> {
    let state = overlays.playtest.state();
    let hand = overlays.playtest.hand();
    let combat_kind = state.combat_kind()?;
    if hand.is_umpire {
        return None;
    }
    let Some(&unit) = hand.selected.first() else {
        return hand.targets.get(&hex).cloned();
    };
    state.may_attack(unit, combat_kind).ok()?;
    state.situation().enemies(unit, hex).next()?;
    if combat_kind == CombatKind::Melee {
        state.may_strike(unit, combat_kind, hex).ok()?;
    }
    Some(hand.selected.clone())
}

/// Rings the hexes that can be attacked or shot at.
pub fn under_counters(overlays: &Overlays) {
    let hand = overlays.playtest.hand();
    if hand.is_umpire {
        return;
    }
    let layout = overlays.project.ground().layout;
    let chosen = match shown_attack(overlays) {
        Some(attack) if attack.is_chosen => attack.hexes,
        _ => Vec::new(),
    };
    overlays.stage.draw(|drawing| {
        for &hex in hand.targets.keys().chain(&chosen) {
            if overlays.mark(Place::Hex(hex)).is_some() {
                marks::target(drawing, layout.outline(hex).into(), chosen.contains(&hex));
            }
        }
    });
}

/// Draws the contacts, and the arrows of the suggested attacks and of the one on show.
pub fn over_counters(overlays: &Overlays) {
    contacts(overlays);
    for later in overlays.playtest.hand().suggestions.iter().skip(1) {
        for &unit in &later.units {
            strike(overlays, unit, &later.hexes, ink::SOFT_INK);
        }
    }
    let Some(attack) = shown_attack(overlays) else {
        return;
    };
    let is_melee = overlays.playtest.state().combat_kind() == Some(CombatKind::Melee);
    if is_melee {
        for &gun in &attack.guns {
            ring_gun(overlays, gun, &attack.hexes);
        }
        for &unit in &attack.units {
            strike(overlays, unit, &attack.hexes, ink::ERROR);
        }
    } else {
        for &unit in &attack.units {
            shoot(overlays, unit, attack.hexes[0]);
        }
    }
    for &gun in &attack.defending_guns {
        strike(overlays, gun, &attack.hexes, ink::HINT);
    }
    stranded(overlays);
}

fn contacts(overlays: &Overlays) {
    let layout = overlays.project.ground().layout;
    overlays.stage.draw(|drawing| {
        for contact in overlays.playtest.state().contacts() {
            if overlays.mark(Place::Hex(contact.enemy)).is_some() {
                marks::contact(
                    drawing,
                    layout.centre(contact.from),
                    layout.centre(contact.enemy),
                );
            }
        }
    });
}

/// The unit or hex that the attack would leave with nobody to fight.
fn stranded(overlays: &Overlays) {
    let playtest = overlays.playtest;
    let hex = match playtest.hand().aim.as_ref().map(|aim| &aim.odds) {
        Some(&Err(Refusal::StrandsHex(hex, _))) => Some(hex),
        Some(&Err(Refusal::StrandsUnit(unit, _))) => playtest.state().position().hex_of(unit),
        _ => None,
    };
    if let Some(hex) = hex {
        let layout = overlays.project.ground().layout;
        let stage = overlays.stage;
        stage.draw(|drawing| marks::edge(drawing, layout.outline(hex).into(), true));
        marks::tag(
            stage,
            layout.centre(hex) + (0.0, 0.72),
            "left out",
            ON_PAPER.warning,
        );
    }
}

/// The hex that a unit supports a fight in, if it does so from afar.
fn line_of_fire(overlays: &Overlays, unit: UnitIx, hexes: &[Hex]) -> Option<[Hex; 2]> {
    let situation = overlays.playtest.state().situation();
    let from = situation.position.hex_of(unit)?;
    let is_defending = situation.board[unit].side != overlays.playtest.state().phase().side;
    let layout = overlays.project.ground().layout;
    if !is_defending && hexes.iter().any(|&hex| layout.distance(from, hex) == 1) {
        return None;
    }
    Some([from, situation.supported_hex(unit, from, hexes).ok()?])
}

fn ring_gun(overlays: &Overlays, gun: UnitIx, hexes: &[Hex]) {
    if let Some(ends) = line_of_fire(overlays, gun, hexes) {
        let layout = overlays.project.ground().layout;
        let [from, to] = ends.map(|hex| layout.centre(hex));
        overlays.stage.draw(|drawing| marks::gun(drawing, from, to));
    }
}

/// A unit's arrows in a melee: one at each hex or, from afar, along its line of fire.
fn strike(overlays: &Overlays, unit: UnitIx, hexes: &[Hex], color: Color) {
    if let Some([from, to]) = line_of_fire(overlays, unit, hexes) {
        return arrow(overlays, from, to, color);
    }
    if let Some(from) = overlays.playtest.state().position().hex_of(unit) {
        for &hex in hexes {
            arrow(overlays, from, hex, color);
        }
    }
}

fn shoot(overlays: &Overlays, unit: UnitIx, target: Hex) {
    let situation = overlays.playtest.state().situation();
    let Some(from) = situation.position.hex_of(unit) else {
        return;
    };
    let Some(obstacle) = situation.sight_blocked(from, target) else {
        return arrow(overlays, from, target, ink::ERROR);
    };
    arrow(overlays, from, target, ink::SOFT_INK);
    let layout = overlays.project.ground().layout;
    let at = match obstacle {
        Crossing::Through(hex) => layout.centre(hex),
        Crossing::Along(side) => {
            let [left, right] = side.hexes().map(|hex| layout.centre(hex));
            left.midpoint(right)
        }
    };
    marks::tag(overlays.stage, at, "blocks sight", ON_PAPER.warning);
}

fn arrow(overlays: &Overlays, from: Hex, to: Hex, color: Color) {
    let layout = overlays.project.ground().layout;
    let stage = overlays.stage;
    let [from, to] = [from, to].map(|hex| layout.centre(hex));
    stage.draw(|drawing| marks::blow(drawing, from, to, stage.camera.scale, color));
}
