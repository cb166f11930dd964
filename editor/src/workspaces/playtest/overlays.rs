//! What is lit on the sheet: who can act, and where they can go.

use crate::canvas::{Stage, marks};
use crate::state::{PilesInPlay, Project};
use crate::theme::ON_PAPER;
use crate::words::count;
use kurbo::Point;
use sandtable_format::model::SheetPlace;
use sandtable_playtest::Playtest;
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::{LogEntry, Pending};
use sandtable_rules::rules::{Destination, Odds};
use sandtable_scene::{Detail, Drawing, ink};
use std::collections::HashSet;

/// All that the marks on the sheet are drawn from, for one frame.
pub struct Overlays<'a> {
    pub stage: &'a Stage,
    pub project: &'a Project,
    pub playtest: &'a Playtest,
    pub piles: &'a PilesInPlay,
    pub pointed_at: Option<Place>,
}

/// How a place is lit.
#[derive(Clone, Copy, PartialEq)]
enum Glow {
    /// It may be chosen.
    Open,
    /// Going there has a price, or something there is at stake.
    Warning,
}

impl Glow {
    /// It warns if going there takes a roll, ends the move, or must be followed by another step.
    fn of(way: &Destination) -> Self {
        if way.rolls > 0 || way.halts || way.is_in_passing {
            Self::Warning
        } else {
            Self::Open
        }
    }

    /// The colour of a tag on the place.
    fn ink(self) -> egui::Color32 {
        match self {
            Self::Open => ON_PAPER.accent,
            Self::Warning => ON_PAPER.warning,
        }
    }
}

impl Overlays<'_> {
    /// Lights the hex that a note is on.
    pub fn light_noted(&self, hex: Option<sandtable_format::hex::Hex>) {
        if let Some(hex) = hex {
            self.stage
                .draw(|drawing| self.light(drawing, Place::Hex(hex), Glow::Warning));
        }
    }

    /// The mark of a place that is in view.
    pub fn mark(&self, place: Place) -> Option<SheetPlace> {
        let visible = self.stage.camera.visible().inflate(3.0, 3.0);
        self.playtest.board().sheet_place(place).filter(|mark| {
            self.project
                .point_of(mark)
                .is_some_and(|point| visible.contains(point))
        })
    }

    fn point(&self, place: Place) -> Option<Point> {
        self.project
            .point_of(&self.playtest.board().sheet_place(place)?)
    }

    fn light(&self, drawing: &mut Drawing, place: Place, glow: Glow) {
        if let Some(mark) = self.mark(place) {
            marks::legal(
                drawing,
                marks::outline(self.project, &mark),
                glow == Glow::Warning,
            );
        }
    }

    /// A step of a retreat warns if it causes morale checks.
    fn glow_of_retreat(&self, place: Place) -> Glow {
        let situation = self.playtest.state().situation();
        if situation
            .checks_in(self.playtest.selected(), place)
            .is_empty()
        {
            Glow::Open
        } else {
            Glow::Warning
        }
    }

    /// Lights the places that can be chosen, and rings the piles that can act.
    pub fn under_counters(&self) {
        // The orders that the game awaits are then not this player's to give.
        if self.playtest.halt().is_some() {
            return;
        }
        self.stage.draw(|drawing| {
            self.light_choices(drawing);
            self.light_what_is_pending(drawing);
            self.ring_piles(drawing);
        });
    }

    /// Where the selected units, or the order in hand, can go.
    fn light_choices(&self, drawing: &mut Drawing) {
        let hand = self.playtest.hand();
        if let Ok(reach) = &hand.reach {
            for (&place, way) in &reach.places {
                self.light(drawing, place, Glow::of(way));
            }
        }
        if let Some(order) = &hand.order {
            for &hex in order.hexes.iter().flatten() {
                self.light(drawing, Place::Hex(hex), Glow::Open);
            }
        }
        for &(place, _) in &hand.landings {
            self.light(drawing, place, Glow::Open);
        }
        for &place in hand.path.iter().chain(&hand.ways_on) {
            self.light(drawing, place, self.glow_of_retreat(place));
        }
    }

    /// The places that are over the stacking limit, and those that the awaited choice or roll is about.
    fn light_what_is_pending(&self, drawing: &mut Drawing) {
        let state = self.playtest.state();
        for place in state.situation().overfull() {
            self.light(drawing, place, Glow::Warning);
        }
        match state.pending() {
            Some(Pending::Advance(offer)) => {
                for &(hex, _) in &offer.ways {
                    self.light(drawing, Place::Hex(hex), Glow::Open);
                }
            }
            Some(Pending::MoraleRoll(check, _)) => {
                self.light(drawing, state.position()[check.unit].at, Glow::Warning)
            }
            _ => {
                for unit in state.pick().into_iter().flat_map(|(_, among)| among) {
                    self.light(drawing, state.position()[unit].at, Glow::Warning);
                }
            }
        }
    }

    fn ring_piles(&self, drawing: &mut Drawing) {
        let hand = self.playtest.hand();
        let shows_ready = !hand.is_umpire && self.stage.detail >= Detail::Plain;
        let able: HashSet<_> = hand.targets.values().flatten().collect();
        let is_ready = |&unit: &UnitIx| able.contains(&unit) || self.playtest.can_move(unit);
        let visible = self.stage.camera.visible().inflate(2.0, 2.0);
        for (pile, pieces) in self.piles.iter() {
            if !visible.contains(pile.point) {
                continue;
            }
            if pieces.iter().any(|unit| hand.selected.contains(unit)) {
                marks::selected_pile(drawing, pile);
            } else if shows_ready && pieces.iter().any(is_ready) {
                marks::ready_pile(drawing, pile);
            }
        }
    }

    /// What a bot, or a record that is being watched, has just done.
    fn last_deeds(&self, drawing: &mut Drawing) {
        for event in self.playtest.last_deeds() {
            match event {
                LogEntry::Moved { path, .. } | LogEntry::Retreated { path, .. } => {
                    self.arrow_along(drawing, path);
                }
                LogEntry::Fought(odds, _) => self.combat(drawing, odds),
                &LogEntry::SetUp(_, place) | &LogEntry::Arrived(_, place) => {
                    if let Some(mark) = self.mark(place) {
                        marks::edge(drawing, marks::outline(self.project, &mark), false);
                    }
                }
                _ => {}
            }
        }
    }

    fn arrow_along(&self, drawing: &mut Drawing, path: &[Place]) {
        let points: Vec<_> = path.iter().filter_map(|&place| self.point(place)).collect();
        marks::arrow(drawing, &points, self.stage.camera.scale);
    }

    fn combat(&self, drawing: &mut Drawing, odds: &Odds) {
        let scale = self.stage.camera.scale;
        let layout = self.project.ground().layout;
        let position = self.playtest.state().position();
        for &target in &odds.targets {
            marks::target(drawing, layout.outline(target).into(), true);
            let to = layout.centre(target);
            for from in odds.strikers().filter_map(|unit| position.hex_of(unit)) {
                marks::blow(drawing, layout.centre(from), to, scale, ink::ERROR);
            }
        }
    }

    /// Draws the arrows of moves and retreats, and the tags on the places that they can go to.
    pub fn over_counters(&self) {
        let stage = self.stage;
        stage.draw(|drawing| self.last_deeds(drawing));
        let path = self.path_in_hand().unwrap_or_default();
        stage.draw(|drawing| self.arrow_along(drawing, &path));
        let hand = self.playtest.hand();
        if let Ok(reach) = &hand.reach {
            for (&place, way) in &reach.places {
                if let Some(mark) = self.mark(place) {
                    price(stage, self.project, &mark, way);
                }
            }
        }
        for (&place, number) in hand.path.iter().zip(1..) {
            self.retreat_step(place, number);
        }
        for &place in &hand.ways_on {
            self.retreat_step(place, hand.path.len() + 1);
        }
        self.displacements();
    }

    /// The retreat so far or the move, from where it starts to the place that is pointed at.
    fn path_in_hand(&self) -> Option<Vec<Place>> {
        let hand = self.playtest.hand();
        if let Some(retreat) = self.playtest.retreat() {
            let mut path = vec![Place::Hex(retreat.from)];
            path.extend(&hand.path);
            path.extend(self.pointed_at.filter(|place| hand.ways_on.contains(place)));
            return Some(path);
        }
        let reach = hand.reach.as_ref().ok()?;
        let mut path = vec![reach.start().at];
        path.extend(reach.path(self.pointed_at?)?);
        Some(path)
    }

    fn retreat_step(&self, place: Place, number: usize) {
        let Some(mark) = self.mark(place) else { return };
        let glow = self.glow_of_retreat(place);
        // A hex that holds a counter needs its edge drawn over that.
        let outline = marks::outline(self.project, &mark);
        self.stage
            .draw(|drawing| marks::edge(drawing, outline, glow == Glow::Warning));
        if let Some(point) = self.point(place) {
            marks::tag(self.stage, point, &number.to_string(), glow.ink());
        }
    }

    /// The chain that a retreat into a full hex would set off: that of the hex pointed at or, failing
    /// that, of the first.
    fn displacements(&self) {
        let ways_on = &self.playtest.hand().ways_on;
        let pointed_at = self.pointed_at.filter(|place| ways_on.contains(place));
        let Some(to) = pointed_at.or(ways_on.first().copied()) else {
            return;
        };
        let layout = self.project.ground().layout;
        for link in self.playtest.displacements(to) {
            let from = layout.centre(link.from);
            let to = layout.centre(link.to);
            self.stage.draw(|drawing| {
                marks::edge(drawing, layout.outline(link.to).into(), true);
                marks::blow(
                    drawing,
                    from,
                    to + (to - from) * 0.3,
                    self.stage.camera.scale,
                    ink::WARNING,
                );
            });
            marks::tag(self.stage, to + (0.0, 0.55), "gives way", ON_PAPER.warning);
        }
    }
}

/// Tags a place with what it costs to go there.
fn price(stage: &Stage, project: &Project, mark: &SheetPlace, way: &Destination) {
    let ink = Glow::of(way).ink();
    match mark {
        SheetPlace::Hex(hex) => {
            if stage.detail >= Detail::Plain {
                let at = project.ground().layout.centre(*hex) + (0.0, 0.4);
                marks::tag(stage, at, &way.cost.to_string(), ink);
            }
        }
        SheetPlace::Box(id) => {
            let Some(site) = project.sheet.boxes.get(id) else {
                return;
            };
            let mut text = count(way.boxes as usize, "box");
            if way.rolls > 0 {
                text += &format!(", {}", count(way.rolls as usize, "roll"));
            }
            let above = Point::new(site.rect.center().x, site.rect.y0 - 0.3);
            marks::tag(stage, above, &text, ink);
        }
    }
}
