//! The field as a side finds it when its move begins.

use super::atlas::{Atlas, NONE};
use super::outlook::Outlook;
use super::stacks::{Stack, Stacks};
use super::style::Style;
use super::supply_lines::SupplyLines;
use super::threats::{Threat, threats};
use super::valuation::number;
use sandtable_format::hex::Hex;
use sandtable_format::model::Order;
use sandtable_rules::board::{Place, SideIx, UnitIx};
use sandtable_rules::play::View;
use sandtable_rules::rules::{Factor, Situation};
use std::cell::OnceCell;

/// The movement points that a hidden force is taken to have.
const HIDDEN_SPEED: f32 = 4.0;

/// How one hex lies to the two armies.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    /// Whether a foe stands in it.
    pub is_barred: bool,
    /// Whether it is in an enemy zone of control.
    pub is_in_zone: bool,
    pub is_beside_foe: bool,
    pub is_beside_friend: bool,
}

/// The weight of each army on a hex.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub foes: f32,
    pub friends: f32,
}

pub(super) struct Survey {
    pub side: SideIx,
    pub style: Style,
    pub outlook: Outlook,
    pub foes: Stacks,
    /// Foes that are about to enter the map, as if they stood where they will.
    looming: Stacks,
    pub friends: Stacks,
    /// These three go by hex.
    pub cells: Vec<Cell>,
    pub threats: Vec<Threat>,
    weights: Vec<OnceCell<Weights>>,
    /// By piece: whether it has no move left to make in this phase.
    pub is_settled: Vec<bool>,
    pub supply: SupplyLines,
    /// Whether a unit that ends its move in an enemy zone of control must attack.
    pub must_attack: bool,
    /// For each way of moving, the cost from each hex to the nearest foe.
    fields: Vec<OnceCell<Vec<u32>>>,
}

/// The combat units and markers among some pieces in a hex, if there are any.
fn stack_of(
    situation: &Situation,
    hex: Hex,
    pieces: impl Iterator<Item = UnitIx>,
    marker_strength: f32,
) -> Option<Stack> {
    let mut stack = None;
    for piece in pieces {
        let is_marker = situation.board[piece].marker.is_some();
        if !is_marker && !situation.board.is_combat(piece) {
            continue;
        }
        let stack = stack.get_or_insert(Stack {
            hex,
            attack: 0.0,
            defense: 0.0,
            support: 0.0,
            range: 0,
            strongest: 0.0,
            fastest: piece,
            speed: 0.0,
            pace: 0.0,
        });
        if is_marker {
            stack.add(marker_strength, HIDDEN_SPEED);
            stack.defense += marker_strength;
            stack.strongest = stack.strongest.max(marker_strength / 2.0);
            continue;
        }
        stack.defense += number(situation.factor(piece, Factor::Defense));
        if situation.position[piece].order == Order::Routed {
            continue;
        }
        let speed = number(situation.factor(piece, Factor::Move));
        if speed > stack.speed {
            stack.fastest = piece;
        }
        if situation.gives_support(piece) {
            let support = number(situation.factor(piece, situation.supporting_factor(piece)));
            stack.add(support, speed);
            stack.support += support;
            stack.range = stack.range.max(situation.range(piece));
        } else {
            let attack = number(situation.factor(piece, Factor::Attack));
            stack.add(attack, speed);
            stack.strongest = stack.strongest.max(attack);
        }
    }
    stack
}

fn looming(atlas: &Atlas, situation: &Situation, outlook: &Outlook) -> Vec<Stack> {
    let mut stacks = Vec::new();
    for coming in &outlook.coming {
        let Some(vanguard) = coming.vanguard else {
            continue;
        };
        let speed = match situation.board[vanguard].marker {
            Some(_) => HIDDEN_SPEED,
            None => number(situation.factor(vanguard, Factor::Move)),
        };
        // Entering takes some of it.
        let speed = (speed - 1.0).max(0.0);
        stacks.push(Stack {
            hex: coming.hex,
            attack: coming.strength,
            defense: coming.strength,
            support: 0.0,
            range: 0,
            strongest: atlas.worth.average_strength,
            fastest: vanguard,
            speed,
            pace: speed,
        });
    }
    stacks
}

/// What is in and next to each hex. `own` is any piece of the side.
fn cells(
    atlas: &Atlas,
    situation: &Situation,
    own: UnitIx,
    foes: &[Stack],
    friends: &[Stack],
) -> Vec<Cell> {
    let ground = situation.board.ground();
    let mut cells = vec![Cell::default(); ground.area()];
    for foe in foes {
        cells[ground.index(foe.hex)].is_barred = true;
        for next in atlas.neighbours(atlas.index(foe.hex)) {
            let cell = &mut cells[next as usize];
            cell.is_in_zone = cell.is_in_zone || situation.in_enemy_zone(own, atlas.hex(next));
            cell.is_beside_foe = true;
        }
    }
    for friend in friends {
        for next in atlas.neighbours(atlas.index(friend.hex)) {
            cells[next as usize].is_beside_friend = true;
        }
    }
    cells
}

impl Survey {
    /// `own` is any piece of the side.
    pub fn new(atlas: &Atlas, view: &View, own: UnitIx, side: SideIx, style: Style) -> Self {
        let situation = view.situation();
        let board = view.board();
        let ground = board.ground();
        let outlook = Outlook::new(atlas, view, side);
        let mut foes = Vec::new();
        let mut friends = Vec::new();
        let mut is_settled = vec![true; board.pieces().count()];
        for (place, stack) in view.position().stacks() {
            let Place::Hex(hex) = place else { continue };
            let pieces = stack.iter().copied();
            let theirs = pieces.clone().filter(|&it| board[it].side != Some(side));
            foes.extend(stack_of(&situation, hex, theirs, outlook.marker_strength));
            let ours = pieces.filter(|&it| board[it].side == Some(side) && board.is_combat(it));
            friends.extend(stack_of(&situation, hex, ours.clone(), 0.0));
            for unit in ours {
                is_settled[unit.index()] = !view.acts(unit) || view.march_of(&[unit]).is_err();
            }
        }
        let cells = cells(atlas, &situation, own, &foes, &friends);
        let looming = looming(atlas, &situation, &outlook);
        let mut striking = Vec::new();
        if outlook.enemy_moves_again {
            striking.extend(foes.iter().chain(&looming));
        }
        let melee = situation.chart.rules.combat.as_ref();
        let classes = board.game().move_classes().len() + 1;
        let mut survey = Self {
            side,
            style,
            outlook,
            threats: threats(atlas, &situation, &cells, &striking),
            looming: Stacks::new(ground.layout, looming),
            foes: Stacks::new(ground.layout, foes),
            friends: Stacks::new(ground.layout, friends),
            weights: vec![OnceCell::new(); cells.len()],
            cells,
            is_settled,
            supply: SupplyLines::default(),
            must_attack: melee.is_some_and(|rule| rule.compulsory),
            fields: vec![OnceCell::new(); classes],
        };
        survey.supply = SupplyLines::new(atlas, &survey, view);
        survey
    }

    /// How much danger weighs with the side now.
    pub fn caution(&self) -> f32 {
        self.outlook.caution * self.style.caution
    }

    pub fn field_of_foes(&self, atlas: &Atlas, turn: u32, class: usize) -> &[u32] {
        let hexes = self.foes.all.iter().map(|foe| foe.hex);
        self.fields[class].get_or_init(|| atlas.field(turn, class, hexes))
    }

    pub fn weights_on(&self, atlas: &Atlas, index: u32) -> Weights {
        *self.weights[index as usize].get_or_init(|| {
            let hex = atlas.hex(index);
            let foes = self.foes.weight_on(hex) + self.looming.weight_on(hex);
            // Friends matter only where there is somebody to face.
            let friends = if foes > 0.0 {
                self.friends.weight_on(hex)
            } else {
                0.0
            };
            Weights { foes, friends }
        })
    }

    pub fn want_of_supply(&self, atlas: &Atlas, index: u32) -> f32 {
        self.supply
            .want_in(atlas, index, self.cells[index as usize])
    }

    /// Whether a hex is ours or, if it is nobody's, has a unit of ours in it.
    pub fn holds(&self, situation: &Situation, hex: Hex) -> bool {
        let standing_there = situation.combat_units(Place::Hex(hex)).next();
        let holder = situation.holder(hex);
        holder.or_else(|| situation.board[standing_there?].side) == Some(self.side)
    }

    /// Whether a friend in a hex would have no hex free of the enemy to fall back to.
    pub fn is_hemmed_in(&self, atlas: &Atlas, situation: &Situation, index: u32) -> bool {
        let zones_block = situation.chart.rules.zoc.blocks_retreat;
        atlas.around()[index as usize].into_iter().all(|next| {
            next == NONE
                || self.cells[next as usize].is_barred
                || (zones_block && self.cells[next as usize].is_in_zone)
        })
    }
}
