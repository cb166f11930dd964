//! The markers of a designer's states, as tabs on counters and on hexes.

use super::Stage;
use crate::state::{Pile, Project};
use kurbo::{Point, Rect};
use sandtable_format::model::{Color, Kind, StateId};
use sandtable_rules::board::{Bearer, StateIx};
use sandtable_rules::rules::Situation;
use sandtable_scene::{COUNTER_SIZE, Detail, Drawing, Face, Pen, ink};

const HEIGHT: f64 = 0.4;
/// Where the first tab lies from the middle of a counter, and of a hex. Further ones lie inward.
const ON_COUNTER: f64 = -COUNTER_SIZE / 2.0 - 0.06;
const ON_HEX: f64 = COUNTER_SIZE / 2.0 + 0.08;

/// Those of a position. A pile shows the markers of all its units.
pub fn in_play(stage: &Stage, situation: &Situation, piles: &[Pile]) {
    let board = situation.board;
    let ledger = &situation.position.ledger;
    if board.states().next().is_none() {
        return;
    }
    let look = |state: StateIx| (board[state].name.clone(), board[state].color);
    stage.draw(|drawing| {
        for pile in piles {
            let units = || pile.ids().filter_map(|id| board.unit(id.as_str()));
            let is_borne =
                |&state: &StateIx| units().any(|unit| ledger.has(Bearer::Unit(unit), state));
            tabs(
                drawing,
                stage,
                pile.point,
                ON_COUNTER,
                board.states().filter(is_borne).map(look),
            );
        }
        for hex in ledger.marked_hexes() {
            let centre = board.ground().layout.centre(hex);
            tabs(
                drawing,
                stage,
                centre,
                ON_HEX,
                ledger.states_of(Bearer::Hex(hex)).map(look),
            );
        }
    });
}

/// Those with which the scenario on show begins.
pub fn at_start(stage: &Stage, project: &Project) {
    let game = project.game();
    if game.rules.states.is_empty() {
        return;
    }
    let Some((_, scenario)) = project.in_force.scenario() else {
        return;
    };
    let look = |id: &StateId| {
        let index = game.rules.states.get_index_of(id)?;
        Some((
            game.name_of(Kind::State, id),
            game.rules.color_of_state(index),
        ))
    };
    stage.draw(|drawing| {
        for pile in project.piles.iter() {
            let entries = pile.ids().filter_map(|id| scenario.setup.get(id));
            let states: indexmap::IndexSet<_> = entries.flat_map(|it| it.states()).collect();
            tabs(
                drawing,
                stage,
                pile.point,
                ON_COUNTER,
                states.into_iter().filter_map(look),
            );
        }
        for (label, states) in &scenario.hex_states {
            if let Some(hex) = project.ground().hex(label.as_str()) {
                let centre = project.ground().layout.centre(hex);
                tabs(
                    drawing,
                    stage,
                    centre,
                    ON_HEX,
                    states.iter().filter_map(look),
                );
            }
        }
    });
}

fn tabs(
    drawing: &mut Drawing,
    stage: &Stage,
    centre: Point,
    offset: f64,
    looks: impl Iterator<Item = (String, Color)>,
) {
    if stage.detail < Detail::Far || !stage.camera.visible().inflate(2.0, 2.0).contains(centre) {
        return;
    }
    for (index, (name, color)) in looks.take(3).enumerate() {
        let at = centre + (0.0, offset - offset.signum() * HEIGHT * index as f64);
        let width = (0.18 * name.chars().count() as f64 + 0.25).min(1.6);
        let outline = Drawing::rounded(Rect::from_center_size(at, (width, HEIGHT)), 0.1);
        drawing.plate(outline, color, Pen::pixels(ink::WHITE, 1.0));
        if stage.detail >= Detail::Plain {
            let lettering = ink::legible_on(color);
            drawing
                .text(name, at, Face::SansBold, 0.3, lettering)
                .widest = width - 0.12;
        }
    }
}
