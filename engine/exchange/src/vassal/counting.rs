//! The tracks on which a marker keeps count, as a board's zones and the pieces that start in them.

use super::charts::{CARD_SCALE, Card};
use super::grid::zone;
use super::slots::{SIDE, Slot, Slots};
use super::windows::{BoardContents, stack};
use crate::print::cards::counting;
use crate::print::flow::Flow;
use crate::print::pieces;
use crate::print::subject::Subject;
use kurbo::{Affine, Rect};
use sandtable_format::model::{Kind, TallyId};

/// The number of each space of a track, and its pixels on the board.
type Spaces = Vec<(i64, Rect)>;

/// The tracks that are panels of the map sheet.
pub fn on_sheet(subject: &Subject, to_pixels: Affine, slots: &mut Slots) -> BoardContents {
    let spaces_of = |tally| {
        let panel = counting::panel_of(&subject.sheet, tally);
        let spaces = panel.into_iter().flat_map(|it| it.spaces());
        Spaces::from_iter(spaces.map(|it| (it.number, to_pixels.transform_rect_bbox(it.rect))))
    };
    let mut board = BoardContents::default();
    board.add_turns(subject, spaces_of(None), slots);
    for id in subject.game().rules.tallies.keys() {
        board.add_tally(subject, id, spaces_of(Some(id)), slots);
    }
    board
}

/// The others, which are drawn on the second board.
pub fn off_sheet(subject: &Subject, flow: &mut Flow, slots: &mut Slots) -> BoardContents {
    let side = SIDE / CARD_SCALE;
    let in_pixels = |spaces: Spaces| {
        let place = |(number, rect)| (number, Card::to_pixels().transform_rect_bbox(rect));
        Spaces::from_iter(spaces.into_iter().map(place))
    };
    let mut board = BoardContents::default();
    if counting::panel_of(&subject.sheet, None).is_none() {
        let spaces = counting::turns(flow, subject, side);
        board.add_turns(subject, in_pixels(spaces), slots);
    }
    let spaces = counting::command_points(flow, subject, side);
    board.add_command_points(subject, in_pixels(spaces), slots);
    for id in subject.game().rules.tallies.keys() {
        if counting::panel_of(&subject.sheet, Some(id)).is_none() {
            let spaces = counting::tally(flow, subject, id, side);
            board.add_tally(subject, id, in_pixels(spaces), slots);
        }
    }
    board
}

impl BoardContents {
    fn add_turns(&mut self, subject: &Subject, spaces: Spaces, slots: &mut Slots) {
        let Some(scenario) = subject.scenario() else {
            return;
        };
        for (turn, place) in spaces {
            let name = scenario.turn_in_words(turn as u32);
            self.zones.push(zone(&name, place));
            if turn == i64::from(scenario.first_turn()) {
                let marker = slots.add(Slot::front_of(pieces::turn_marker()));
                self.stacks.push(stack(&name, place.center(), vec![marker]));
            }
        }
    }

    fn add_command_points(&mut self, subject: &Subject, spaces: Spaces, slots: &mut Slots) {
        let game = subject.game();
        for &(count, place) in &spaces {
            self.zones
                .push(zone(&format!("Command points: {count}"), place));
        }
        let Some(scenario) = subject.scenario() else {
            return;
        };
        for (side, pool) in &scenario.command_points {
            let Some(&(_, place)) = spaces.get(pool.start as usize).or(spaces.last()) else {
                continue;
            };
            let name = format!("{} command points", game.name_of(Kind::Side, side));
            let marker = slots.add(Slot {
                name: name.clone(),
                ..Slot::front_of(pieces::points_marker(game, side))
            });
            self.stacks.push(stack(&name, place.center(), vec![marker]));
        }
    }

    fn add_tally(&mut self, subject: &Subject, id: &TallyId, spaces: Spaces, slots: &mut Slots) {
        let game = subject.game();
        let name = game.name_of(Kind::Tally, id);
        let markers = pieces::tally_markers(game, id, counting::start_of(subject, id));
        for (number, place) in spaces {
            self.zones.push(zone(&format!("{name}: {number}"), place));
            for (marker, _) in markers.iter().filter(|&&(_, at)| at == number) {
                let marker = slots.add(Slot::front_of(marker.clone()));
                self.stacks.push(stack(&name, place.center(), vec![marker]));
            }
        }
    }
}
