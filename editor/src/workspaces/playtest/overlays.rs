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
use sandtable_rules::rules::Destination;
use sandtable_scene::{Detail, Drawing, ink};
use std::collections::HashSet;

pub struct Overlays<'a> {
    pub stage: &'a Stage,
    pub project: &'a Project,
    pub playtest: &'a Playtest,
    pub piles: &'a PilesInPlay,
    pub pointed_at: Option<Place>,
}

impl Overlays<'_> {
    /// Lights the hex that a note is on.
    pub fn light_noted(&self, hex: Option<sandtable_format::hex::Hex>) {
        if let Some(hex) = hex {
            self.stage
                .draw(|drawing| self.light(drawing, Place::Hex(hex), true));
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

    fn light(&self, drawing: &mut Drawing, place: Place, at_a_price: bool) {
        if let Some(mark) = self.mark(place) {
            marks::legal(drawing, marks::outline(self.project, &mark), at_a_price);
        }
    }

    pub fn under_counters(&self) {
        let playtest = self.playtest;
        let state = self.playtest.state();
        let hand = self.playtest.hand();
        let situation = state.situation();
        // The orders that the game awaits are then not this player's to give.
        if playtest.halt().is_some() {
            return;
        }
        self.stage.draw(|drawing| {
            for (&place, way) in hand.reach.iter().flat_map(|reach| &reach.places) {
                self.light(drawing, place, is_dear(way));
            }
            for &hex in hand
                .order
                .iter()
                .flat_map(|order| order.hexes.iter().flatten())
            {
                self.light(drawing, Place::Hex(hex), false);
            }
            for &(place, _) in &hand.landings {
                self.light(drawing, place, false);
            }
            for &place in hand.path.iter().chain(&hand.ways_on) {
                self.light(
                    drawing,
                    place,
                    !situation.checks_in(&hand.selected, place).is_empty(),
                );
            }
            for place in situation.overfull() {
                self.light(drawing, place, true);
            }
            match state.pending() {
                Some(Pending::Advance(offer)) => {
                    for &(hex, _) in &offer.ways {
                        self.light(drawing, Place::Hex(hex), false);
                    }
                }
                Some(Pending::MoraleRoll(check, _)) => {
                    self.light(drawing, state.position()[check.unit].at, true)
                }
                _ => {
                    for unit in state.pick().into_iter().flat_map(|(_, among)| among) {
                        self.light(drawing, state.position()[unit].at, true);
                    }
                }
            }
            let able: HashSet<_> = hand.targets.values().flatten().collect();
            let is_ready = |&unit: &UnitIx| able.contains(&unit) || playtest.can_move(unit);
            let visible = self.stage.camera.visible().inflate(2.0, 2.0);
            for (pile, pieces) in self
                .piles
                .iter()
                .filter(|(pile, _)| visible.contains(pile.point))
            {
                if pieces.iter().any(|unit| hand.selected.contains(unit)) {
                    marks::selected_pile(drawing, pile);
                } else if !hand.is_umpire
                    && self.stage.detail >= Detail::Plain
                    && pieces.iter().any(is_ready)
                {
                    marks::ready_pile(drawing, pile);
                }
            }
        });
    }

    /// What a bot, or a record that is being watched, has just done.
    fn last_deeds(&self) {
        let scale = self.stage.camera.scale;
        let layout = self.project.ground().layout;
        self.stage.draw(|drawing| {
            for event in self.playtest.last_deeds() {
                match event {
                    LogEntry::Moved { path, .. } | LogEntry::Retreated { path, .. } => {
                        marks::arrow(
                            drawing,
                            &path
                                .iter()
                                .filter_map(|&place| self.point(place))
                                .collect::<Vec<_>>(),
                            scale,
                        )
                    }
                    LogEntry::Fought(odds, _) => {
                        let position = self.playtest.state().position();
                        for &target in &odds.targets {
                            marks::target(drawing, layout.outline(target).into(), true);
                            for from in odds.strikers().filter_map(|unit| position.hex_of(unit)) {
                                let from = layout.centre(from);
                                marks::blow(
                                    drawing,
                                    from,
                                    layout.centre(target),
                                    scale,
                                    ink::ERROR,
                                );
                            }
                        }
                    }
                    &LogEntry::SetUp(_, place) | &LogEntry::Arrived(_, place) => {
                        if let Some(mark) = self.mark(place) {
                            marks::edge(drawing, marks::outline(self.project, &mark), false);
                        }
                    }
                    _ => {}
                }
            }
        });
    }

    pub fn over_counters(&self) {
        self.last_deeds();
        let state = self.playtest.state();
        let hand = self.playtest.hand();
        let stage = self.stage;
        let path = match (&hand.reach, self.playtest.retreat()) {
            (_, Some(retreat)) => {
                let next = self.pointed_at.filter(|place| hand.ways_on.contains(place));
                Some((
                    Place::Hex(retreat.from),
                    hand.path.iter().copied().chain(next).collect(),
                ))
            }
            (Ok(reach), _) => self
                .pointed_at
                .and_then(|place| Some((reach.start().at, reach.path(place)?))),
            _ => None,
        };
        let points: Vec<_> = path
            .into_iter()
            .flat_map(|(from, path)| [from].into_iter().chain(path))
            .filter_map(|place| self.point(place))
            .collect();
        stage.draw(|drawing| marks::arrow(drawing, &points, stage.camera.scale));
        for (&place, way) in hand.reach.iter().flat_map(|reach| &reach.places) {
            if let Some(mark) = self.mark(place) {
                price(stage, self.project, &mark, way);
            }
        }
        let numbered = hand.path.iter().zip(1..).chain(
            hand.ways_on
                .iter()
                .map(|place| (place, hand.path.len() + 1)),
        );
        for (mark, &place, number) in
            numbered.filter_map(|(place, number)| Some((self.mark(*place)?, place, number)))
        {
            // A hex that holds a counter needs its edge drawn over that.
            let causes_checks = !state
                .situation()
                .checks_in(&hand.selected, place)
                .is_empty();
            stage.draw(|drawing| {
                marks::edge(drawing, marks::outline(self.project, &mark), causes_checks)
            });
            let ink = if causes_checks {
                ON_PAPER.warning
            } else {
                ON_PAPER.accent
            };
            if let Some(point) = self.point(place) {
                marks::tag(stage, point, &number.to_string(), ink);
            }
        }
        self.displacements();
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

/// Whether going there takes a roll, ends the move, or must be followed by another step.
fn is_dear(way: &Destination) -> bool {
    way.rolls > 0 || way.halts || way.is_in_passing
}

fn price(stage: &Stage, project: &Project, mark: &SheetPlace, way: &Destination) {
    let ink = if is_dear(way) {
        ON_PAPER.warning
    } else {
        ON_PAPER.accent
    };
    match mark {
        SheetPlace::Hex(hex) if stage.detail >= Detail::Plain => marks::tag(
            stage,
            project.ground().layout.centre(*hex) + (0.0, 0.4),
            &way.cost.to_string(),
            ink,
        ),
        SheetPlace::Hex(_) => {}
        SheetPlace::Box(id) => {
            let rolls = if way.rolls > 0 {
                format!(", {}", count(way.rolls as usize, "roll"))
            } else {
                String::new()
            };
            let top = project
                .sheet
                .boxes
                .get(id)
                .map(|site| Point::new(site.rect.center().x, site.rect.y0 - 0.3));
            if let Some(at) = top {
                marks::tag(
                    stage,
                    at,
                    &format!("{}{rolls}", count(way.boxes as usize, "box")),
                    ink,
                );
            }
        }
    }
}
