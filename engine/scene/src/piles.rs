//! Where counters lie on the sheet.

use super::{COUNTER_SIZE, Counter, Detail, Drawing, ResolvedStyle, Sheet, draw_stack, ink};
use crate::counter::SHOWN_IN_A_STACK;
use crate::hidden_start::{HiddenStart, StartingMarker};
use kurbo::{Point, Vec2};
use rustc_hash::FxHashMap;
use sandtable_format::document::Ordered;
use sandtable_format::layers::InForce;
use sandtable_format::model::{
    Color, FormationId, Game, Ground, Order, Role, SheetPlace, Spot, UnitId,
};

/// The colour of each formation's counters, as far as it has been looked up.
#[derive(Default)]
pub struct FormationColors<'a>(FxHashMap<Option<&'a FormationId>, Color>);

impl<'a> FormationColors<'a> {
    /// That of one formation, or of units that are in none.
    pub fn of(&mut self, game: &'a Game, formation: Option<&'a FormationId>) -> Color {
        let look_up = || ResolvedStyle::of_force(game, game.side_of(formation), formation).color;
        *self.0.entry(formation).or_insert_with(look_up)
    }
}

/// Counters that lie on one another. A box has a pile for each way that its units face.
#[derive(Clone, Debug, PartialEq)]
pub struct Pile {
    pub place: SheetPlace,
    pub point: Point,
    /// Each with its step and state, the top one first.
    pub units: Vec<(UnitId, u32, Order)>,
    /// That of the top counter.
    pub color: Color,
    pub facing: Option<Vec2>,
    /// In play: the top counters, if the viewer sees them otherwise than as printed.
    pub faces: Vec<Counter>,
}

impl Pile {
    /// Whether a point of the sheet is on it.
    pub fn covers(&self, point: Point) -> bool {
        let offset = point - self.point;
        offset.x.abs().max(offset.y.abs()) <= COUNTER_SIZE / 2.0 + 0.03
    }

    /// Its units, the top one first.
    pub fn ids(&self) -> impl Iterator<Item = &UnitId> {
        self.units.iter().map(|(id, ..)| id)
    }

    /// Draws its top few counters, and how many there are if it has more.
    pub fn draw(&self, drawing: &mut Drawing, game: &Game, detail: Detail) {
        let mut top = Vec::from_iter(self.faces.iter().take(SHOWN_IN_A_STACK).cloned());
        let shown = self.units.iter().take(SHOWN_IN_A_STACK);
        for (depth, (id, step, order)) in shown.enumerate().skip(self.faces.len()) {
            if depth == 0 && detail >= Detail::Near {
                top.extend(Counter::of(game, id, *step, *order));
            } else {
                top.extend(Counter::wordless(game, id));
            }
        }
        draw_stack(
            drawing,
            self.point,
            &top,
            self.units.len(),
            self.facing,
            detail,
        );
    }

    /// Combat units go on top, since they tell the most about a stack.
    fn ordered<'a>(mut self, game: &'a Game, colors: &mut FormationColors<'a>) -> Self {
        self.units.sort_by_key(|(id, ..)| {
            game.units
                .get(id)
                .is_none_or(|unit| game.role_of(unit) != Role::Combat)
        });
        let formation = self
            .ids()
            .next()
            .and_then(|id| game.units.get(id)?.formation.as_ref());
        self.color = colors.of(game, formation);
        self
    }

    /// The pile of a hex, or one of the piles of a box.
    pub fn empty(sheet: &Sheet, ground: &Ground, place: SheetPlace, index: usize) -> Option<Self> {
        let point = match &place {
            SheetPlace::Hex(hex) => ground.layout.centre(*hex),
            SheetPlace::Box(id) => sheet.pile_point(id, index)?,
        };
        Some(Self {
            place,
            point,
            units: Vec::new(),
            color: ink::INK,
            facing: None,
            faces: Vec::new(),
        })
    }

    /// The set-up as its designer sees it. A unit that starts hidden is marked so.
    pub fn at_start(in_force: &InForce, sheet: &Sheet) -> Vec<Self> {
        let hidden = HiddenStart::of(in_force);
        let mut piles = Self::of_set_up(in_force, sheet, |_| true);
        for pile in &mut piles {
            if pile.ids().any(|unit| hidden.units.contains(unit)) {
                for (unit, step, order) in pile.units.iter().take(SHOWN_IN_A_STACK) {
                    let Some(mut face) = Counter::of(in_force.game(), unit, *step, *order) else {
                        break;
                    };
                    if hidden.units.contains(unit) {
                        face.remark = Some("HIDDEN");
                    }
                    pile.faces.push(face);
                }
            }
        }
        piles
    }

    /// The decoys that start apart from their real markers, as the designer sees them.
    pub fn decoys_at_start(in_force: &InForce, sheet: &Sheet) -> Vec<Self> {
        let mut piles = Vec::new();
        for marker in &HiddenStart::of(in_force).markers {
            if marker.is_lone_decoy {
                Self::lay_marker(&mut piles, in_force, sheet, marker, "decoy");
            }
        }
        piles
    }

    /// The set-up as both players see it: a hidden force is its markers, which look alike.
    pub fn at_start_for_players(in_force: &InForce, sheet: &Sheet) -> Vec<Self> {
        let hidden = HiddenStart::of(in_force);
        let mut piles = Self::of_set_up(in_force, sheet, |unit| !hidden.units.contains(unit));
        for marker in &hidden.markers {
            Self::lay_marker(&mut piles, in_force, sheet, marker, "");
        }
        piles
    }

    fn of_set_up(
        in_force: &InForce,
        sheet: &Sheet,
        is_shown: impl Fn(&UnitId) -> bool,
    ) -> Vec<Self> {
        let Some((_, scenario)) = in_force.scenario() else {
            return Vec::new();
        };
        let game = in_force.game();
        let ground = &in_force.reading.ground;
        let mut piles = Ordered::default();
        for (unit, setup) in &scenario.setup {
            let Some(spot) = setup.at() else { continue };
            if !game.units.contains_key(unit) || !is_shown(unit) {
                continue;
            }
            let place = place_of(ground, spot);
            let pile = piles
                .entry(place.clone())
                .or_insert_with(|| Self::empty(sheet, ground, place, 0));
            if let Some(pile) = pile {
                pile.units.push((unit.clone(), setup.step(), setup.order()));
            }
        }
        let mut colors = FormationColors::default();
        piles
            .into_values()
            .flatten()
            .map(|pile| pile.ordered(game, &mut colors))
            .collect()
    }

    /// Puts a marker on top of what is in its place.
    fn lay_marker(
        piles: &mut Vec<Self>,
        in_force: &InForce,
        sheet: &Sheet,
        marker: &StartingMarker,
        legend: &str,
    ) {
        let ground = &in_force.reading.ground;
        let place = place_of(ground, marker.at);
        if piles.iter().all(|pile| pile.place != place) {
            piles.extend(Self::empty(sheet, ground, place.clone(), 0));
        }
        let Some(pile) = piles.iter_mut().find(|pile| pile.place == place) else {
            return;
        };
        let face = Counter::marker(in_force.game(), marker.side, "Hidden force".into(), legend);
        pile.color = face.color();
        pile.units.insert(0, ("?".into(), 1, Order::Good));
        pile.faces.insert(0, face);
    }
}

fn place_of(ground: &Ground, spot: &Spot) -> SheetPlace {
    match ground.hex(spot.as_str()) {
        Some(hex) => SheetPlace::Hex(hex),
        None => SheetPlace::Box(spot.as_str().into()),
    }
}
