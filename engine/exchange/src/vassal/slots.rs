//! Counters as VASSAL's pieces, each with a picture for every face.

use super::grid::SCALE;
use super::numbers::PieceNumbers;
use super::traits::{Traits, control, named_key, safe};
use super::windows::{ELIMINATED, RESERVES};
use super::xml::Element;
use crate::print::pieces::{self, Piece, PieceId};
use sandtable_format::model::{
    Game, Kind, Order, Role, ScenarioId, Setup, SideId, UnitId, name_or_id,
};
use sandtable_scene::{COUNTER_SIZE, Counter};
use std::collections::BTreeMap;

/// A counter's side, in pixels.
pub const SIDE: f64 = (COUNTER_SIZE * SCALE).round();
const HIDDEN_UNIT: &str = "Hidden unit";

/// The pieces that have been added to a module.
pub struct Slots {
    /// By the name of its picture, which a saved game holds.
    pub faces: BTreeMap<String, Counter>,
    pub count: usize,
    /// In a module of several scenarios, the one whose pieces are being added. Each has its own.
    pub scenario: Option<ScenarioId>,
    numbers: PieceNumbers,
}

/// A piece to put in the module.
pub struct Slot {
    pub id: PieceId,
    /// The piece whose pictures it has, which is nearly always itself.
    pub pictures_of: PieceId,
    pub name: String,
    /// Each with words that are added to the name while it shows.
    pub faces: Vec<(Counter, String)>,
    /// The face that it starts on, from 1.
    pub shown: usize,
    pub kind: SlotKind,
    pub mask: Option<Mask>,
}

/// What a piece is, which decides the commands that it has.
pub enum SlotKind {
    /// A chit, or a marker that keeps count.
    Fixed,
    /// From the endless supply.
    Marker,
    Unit {
        side: String,
        badges: Vec<Badge>,
    },
}

/// A state that a unit can be in.
pub struct Badge {
    marker: PieceId,
    /// Which face of the marker says so, from 1.
    face_number: usize,
    face: Counter,
    name: String,
    is_on: bool,
}

/// What the other side sees of a piece.
pub struct Mask {
    side: String,
    id: PieceId,
    face: Counter,
    is_on: bool,
}

impl Slot {
    /// A marker from the endless supply. One whose back differs can be flipped.
    pub fn marker(piece: Piece) -> Self {
        let mut slot = Self {
            kind: SlotKind::Marker,
            ..Self::front_of(piece.clone())
        };
        let with_words = |face: Counter| {
            let words = if face.name == slot.name {
                face.factors.clone()
            } else {
                face.name.clone()
            };
            (face, words)
        };
        if piece.front != piece.back {
            slot.faces = vec![with_words(piece.front), with_words(piece.back)];
        }
        slot
    }

    /// A marker of hidden movement. Its side sees its back, and the other side its front.
    pub fn hidden_force(game: &Game, side: &SideId, piece: Piece) -> Self {
        let mask = Mask {
            side: game.name_of(Kind::Side, side),
            id: piece.id.clone(),
            face: piece.front,
            is_on: true,
        };
        Self {
            pictures_of: PieceId::placed_in(&piece.id, "unmasked"),
            id: piece.id,
            name: format!("{} ({})", piece.back.name, piece.back.factors),
            faces: vec![(piece.back, String::new())],
            shown: 1,
            kind: SlotKind::Marker,
            mask: Some(mask),
        }
    }

    /// A piece that shows only its front, and has the name that is printed there.
    pub fn front_of(Piece { id, front, .. }: Piece) -> Self {
        let name = front.name.clone();
        Self {
            pictures_of: id.clone(),
            id,
            name,
            faces: vec![(front, String::new())],
            shown: 1,
            kind: SlotKind::Fixed,
            mask: None,
        }
    }

    /// A unit on a step, in the order and the states that it is set up in.
    pub fn unit(
        game: &Game,
        id: &UnitId,
        step: u32,
        setup: Option<&Setup>,
        is_hidden: bool,
    ) -> Self {
        let faces = pieces::steps(game, id);
        let words = |step| match step {
            1 => String::new(),
            _ if faces.len() == 2 => "reduced".into(),
            _ => format!("step {step}"),
        };
        let side = game.side_of_unit(id);
        let may_hide = |side: &&SideId| {
            let rule = game.rules.hidden.as_ref();
            is_hidden || rule.is_some_and(|it| it.sides.is_empty() || it.sides.contains(side))
        };
        let mask = side.filter(may_hide).map(|side| Mask {
            side: game.name_of(Kind::Side, side),
            id: PieceId::mask(side),
            face: Counter::marker(game, Some(side), HIDDEN_UNIT.into(), ""),
            is_on: is_hidden,
        });
        Self {
            id: PieceId::unit(id),
            pictures_of: PieceId::unit(id),
            name: game.name_of(Kind::Unit, id),
            faces: faces.iter().cloned().zip((1..).map(words)).collect(),
            shown: step as usize,
            kind: SlotKind::Unit {
                side: side
                    .map(|side| game.name_of(Kind::Side, side))
                    .unwrap_or_default(),
                badges: badges_of(game, id, setup),
            },
            mask,
        }
    }
}

fn badges_of(game: &Game, unit: &UnitId, setup: Option<&Setup>) -> Vec<Badge> {
    let rules = &game.rules;
    let fights = game
        .units
        .get(unit)
        .is_some_and(|it| game.role_of(it) == Role::Combat);
    let disrupts = |effects: &sandtable_format::model::Effects| effects.disrupt > 0;
    let can_be_disrupted = rules.morale.is_some()
        || game
            .results
            .values()
            .any(|it| disrupts(&it.attacker) || disrupts(&it.defender));
    let mut badges = Vec::new();
    for (order, can_be) in [
        (Order::Disrupted, can_be_disrupted),
        (Order::Routed, rules.rout.is_some()),
    ] {
        let is_on = setup.is_some_and(|it| it.order() == order);
        if is_on || (fights && can_be) {
            let (marker, face_number) = pieces::status_marker(game, order);
            badges.push(Badge {
                marker: marker.id,
                face_number,
                face: if face_number == 1 {
                    marker.front
                } else {
                    marker.back
                },
                name: name_or_id(None, order.word()),
                is_on,
            });
        }
    }
    for id in rules.states.keys() {
        let marker = pieces::state_marker(game, id);
        badges.push(Badge {
            marker: marker.id,
            face_number: 1,
            face: marker.front,
            name: game.name_of(Kind::State, id),
            is_on: setup.is_some_and(|it| it.states().contains(id)),
        });
    }
    badges
}

/// Badges stand round the counter's edge, from its top left, and leave its factors clear.
fn offset_of_badge(place: usize) -> (i32, i32) {
    const ROUND: [(f64, f64); 5] = [
        (-0.5, -0.5),
        (-0.6, 0.1),
        (0.1, -0.6),
        (0.6, 0.1),
        (-0.5, 0.6),
    ];
    let (x, y) = ROUND[place % ROUND.len()];
    ((x * SIDE) as i32, (y * SIDE) as i32)
}

impl Slots {
    pub fn new(game: &Game) -> Self {
        Self {
            faces: BTreeMap::new(),
            count: 0,
            scenario: None,
            numbers: PieceNumbers::new(game),
        }
    }

    /// The name of the picture of a piece's face, from 1. A scenario that changes the face has its own.
    fn picture(&mut self, piece: &PieceId, place: usize, face: &Counter) -> String {
        let mut name = format!("{piece}.{place}.png");
        if let Some(scenario) = &self.scenario
            && self.faces.get(&name).is_some_and(|other| other != face)
        {
            name = format!(
                "{}.{place}.png",
                PieceId::placed_in(piece, scenario.as_str())
            );
        }
        self.faces
            .entry(name.clone())
            .or_insert_with(|| face.clone());
        name
    }

    /// Numbers a piece and notes its pictures. Returns its `PieceSlot`.
    pub fn add(&mut self, slot: Slot) -> Element {
        self.count += 1;
        let number = match &self.scenario {
            Some(scenario) => self
                .numbers
                .take(&PieceId::placed_in(&slot.id, scenario.as_str())),
            None => self.numbers.take(&slot.id),
        };
        let (faces, words): (Vec<_>, Vec<_>) = slot.faces.into_iter().unzip();
        let mut pictures = Vec::new();
        for (face, place) in faces.iter().zip(1..) {
            pictures.push(self.picture(&slot.pictures_of, place, face));
        }
        let mut traits = Traits::new(pictures.first().map_or("", |it| it), &slot.name, number);
        let mut keys = Vec::new();
        if faces.len() > 1 {
            traits.faces(&pictures, &words, slot.shown);
            keys.push(control('F'));
        }
        if let SlotKind::Unit { badges, .. } = &slot.kind {
            for (place, badge) in badges.iter().enumerate() {
                let picture = self.picture(&badge.marker, badge.face_number, &badge.face);
                let key = named_key(&format!("{}.{}", badge.marker, badge.face_number));
                traits.badge(
                    &key,
                    &badge.name,
                    &picture,
                    offset_of_badge(place),
                    badge.is_on,
                );
                keys.push(key);
            }
        }
        if let Some(mask) = &slot.mask {
            let picture = self.picture(&mask.id, 1, &mask.face);
            traits.mask(&mask.side, &picture, &mask.face.name, mask.is_on);
            keys.push(control('H'));
        }
        traits.report_changes(&keys);
        match &slot.kind {
            SlotKind::Fixed => {}
            SlotKind::Marker => traits.deletion(),
            SlotKind::Unit { side, .. } => {
                traits.movement(SIDE as i32 / 2);
                traits.losses(RESERVES, ELIMINATED);
                traits.property("Side", side);
            }
        }
        Element::widget("PieceSlot")
            .with("entryName", safe(&slot.name))
            .with("gpid", number)
            .with("width", SIDE)
            .with("height", SIDE)
            .with_commands(&traits.definition())
    }
}
