//! The tracks on which a marker keeps count: of the turns, and of the tallies.

use super::{Contents, HEAD, Measured, PADDING};
use crate::{COUNTER_SIZE, Drawing, Face, Pen, ink, side_color};
use kurbo::{Point, Rect, Size};
use sandtable_format::model::{Color, Game, Scenario, ScenarioId, TallyId, name_or_id};
use sandtable_format::wording::abridged;
use std::ops::RangeInclusive;

/// A longer track gives way to one of digits, with a marker for ones, tens and hundreds.
const MOST_SPACES: i64 = 45;
const MOST_NEWS: usize = 2;
const BETWEEN_SPACES: f64 = 0.1;
const LINE_OF_NEWS: f64 = 0.29;

/// One space of a track.
#[derive(Clone, Debug)]
pub struct TrackSpace {
    pub number: i64,
    pub rect: Rect,
    name: Option<String>,
    /// Who arrives, and what the weather is.
    news: Vec<(String, Color)>,
    is_under_condition: bool,
}

/// How one tally is kept on paper.
pub struct TallyTrack {
    pub spaces: RangeInclusive<i64>,
    /// What one space is worth to each of its markers.
    pub multiples: &'static [i64],
}

impl TallyTrack {
    /// A space for each value that the tally can have or, if those are too many, for each digit.
    pub fn of(game: &Game, id: &TallyId) -> Self {
        let mut values = game.values_of_tally(id.as_str());
        // No rule moves it, so players do.
        if values.start() == values.end() {
            let most = game.rules.tallies.get(id).and_then(|tally| tally.max);
            let most = most.map_or(values.start() + 9, i64::from);
            values = *values.start()..=most.max(*values.start());
        }
        let farthest = *values.end().max(&-values.start());
        let (spaces, multiples): (_, &[_]) = match values.end() - values.start() {
            ..MOST_SPACES => (values, &[1]),
            _ if *values.start() < 0 => (-9..=9, &[1, 10, 100]),
            _ if farthest < 100 => (0..=9, &[1, 10]),
            _ => (0..=9, &[1, 10, 100]),
        };
        Self { spaces, multiples }
    }
}

impl TrackSpace {
    /// A space with only a number, and as yet no place.
    pub fn numbered(number: i64) -> Self {
        Self {
            number,
            rect: Rect::ZERO,
            name: None,
            news: Vec::new(),
            is_under_condition: false,
        }
    }

    /// A space for each turn of a scenario or, with none, for every turn that any of them has.
    pub fn of_turns(game: &Game, scenario: Option<&ScenarioId>) -> Vec<Self> {
        let scenarios = game
            .scenarios
            .iter()
            .filter(|(id, _)| scenario.is_none_or(|it| it == *id));
        let scenarios = Vec::from_iter(scenarios.map(|(_, scenario)| scenario));
        let first = scenarios
            .iter()
            .map(|it| it.first_turn())
            .min()
            .unwrap_or(1);
        let last = scenarios
            .iter()
            .filter_map(|it| it.turns)
            .max()
            .unwrap_or(0);
        let space = |turn| {
            let playing = scenarios
                .iter()
                .filter(|it| (it.first_turn()..=it.turns.unwrap_or(0)).contains(&turn));
            let versions = playing.map(|scenario| Self::of_turn(game, scenario, turn));
            versions
                .reduce(Self::shared_with)
                .unwrap_or(Self::numbered(turn.into()))
        };
        let mut spaces = Vec::from_iter((first..=last).map(space));
        // If the scenarios differ on any turn's name, none is printed. Otherwise only the last turns of the
        // longest would have names.
        let is_disputed = |space: &Self| {
            let mut names = scenarios
                .iter()
                .map(|it| it.name_of_turn(space.number as u32));
            space.name.is_none() && names.any(|name| name.is_some())
        };
        if spaces.iter().any(is_disputed) {
            for space in &mut spaces {
                space.name = None;
            }
        }
        spaces
    }

    fn of_turn(game: &Game, scenario: &Scenario, turn: u32) -> Self {
        let mut space = Self::numbered(turn.into());
        space.name = scenario.name_of_turn(turn).map(String::from);
        for (id, condition) in scenario.conditions.iter() {
            if condition.when.is_none() && condition.allows_turn(turn) {
                space
                    .news
                    .push((name_or_id(condition.name.as_deref(), id), ink::HINT));
                space.is_under_condition = true;
            }
        }
        for entry in scenario.reinforcements.values() {
            let Some(due) = entry.turn else { continue };
            // One that is overdue as play begins is due at once.
            if due > 0 && due.max(scenario.first_turn()) == turn {
                let units = entry
                    .units()
                    .first()
                    .map(|force| game.units_of(force.as_str()));
                let side = units.and_then(|units| game.side_of_unit(units.first()?));
                let color = side_color(game, side).mixed(ink::INK, 0.3);
                space.news.push((game.name_of_reinforcement(entry), color));
            }
        }
        space
    }

    /// What is true of a turn in both of two scenarios.
    fn shared_with(mut self, other: Self) -> Self {
        if self.name != other.name {
            self.name = None;
        }
        self.news.retain(|news| other.news.contains(news));
        self.is_under_condition &= other.is_under_condition;
        self
    }

    /// The size that lets each of some spaces show all that it has.
    pub fn size_for(spaces: &[Self]) -> Size {
        let side = COUNTER_SIZE + 0.2;
        let lines = spaces
            .iter()
            .map(|it| it.news.len().min(MOST_NEWS))
            .max()
            .unwrap_or(0);
        if lines == 0 && spaces.iter().all(|it| it.name.is_none()) {
            return Size::new(side, side);
        }
        let width = if lines == 0 { side + 0.3 } else { side + 1.1 };
        Size::new(width, side + 0.1 + LINE_OF_NEWS * lines as f64)
    }

    /// Where a marker stands in it.
    pub fn marker_point(&self) -> Point {
        Point::new(
            self.rect.center().x,
            self.rect.y0 + COUNTER_SIZE / 2.0 + 0.1,
        )
    }

    /// Draws it in its rectangle.
    pub fn draw(&self, drawing: &mut Drawing) {
        let rect = self.rect;
        let widest = rect.width() - 0.16;
        let ground = if self.is_under_condition {
            ink::LILAC
        } else {
            ink::PALE
        };
        drawing.plate(
            Drawing::rounded(rect, 0.08),
            ground,
            Pen::pixels(ink::RULE, 1.0),
        );
        let middle = self.marker_point() - (0.0, if self.name.is_some() { 0.16 } else { 0.0 });
        let number = self.number.to_string().replace('-', "−");
        drawing
            .text(number, middle, Face::SansBold, 0.62, ink::SOFT_INK)
            .widest = widest;
        if let Some(name) = &self.name {
            drawing
                .text(name, middle + (0.0, 0.56), Face::Sans, 0.3, ink::INK)
                .widest = widest;
        }
        let mut news = self.news.clone();
        if news.len() > MOST_NEWS {
            news[MOST_NEWS - 1] = (
                format!("and {} more", news.len() + 1 - MOST_NEWS),
                ink::SOFT_INK,
            );
        }
        for (line, (words, color)) in news.iter().take(MOST_NEWS).rev().enumerate() {
            let at = Point::new(middle.x, rect.y1 - 0.24 - LINE_OF_NEWS * line as f64);
            drawing
                .text(abridged(words, 24), at, Face::SansBold, 0.23, *color)
                .widest = widest;
        }
    }
}

/// Sets spaces in rows that are as even as they can be.
fn in_rows(mut spaces: Vec<TrackSpace>, width: f64) -> Option<Measured> {
    if spaces.is_empty() {
        return None;
    }
    let size = TrackSpace::size_for(&spaces);
    let pitch = size + Size::new(BETWEEN_SPACES, BETWEEN_SPACES);
    let room = width - 2.0 * PADDING + BETWEEN_SPACES;
    let most = ((room / pitch.width + 0.02) as usize).max(1);
    let rows = spaces.len().div_ceil(most);
    let columns = spaces.len().div_ceil(rows);
    // A short track is not stretched out of shape to fill its room.
    let across = (room / columns as f64).clamp(pitch.width, 1.45 * pitch.width);
    for (index, space) in spaces.iter_mut().enumerate() {
        let x = PADDING + across * (index % columns) as f64;
        let y = HEAD + pitch.height * (index / columns) as f64;
        space.rect = Rect::from_origin_size((x, y), (across - BETWEEN_SPACES, size.height));
    }
    let last = spaces
        .iter()
        .fold(Rect::ZERO, |all, space| all.union(space.rect));
    Some(Measured {
        size: Size::new(last.x1 + PADDING, last.y1 + PADDING),
        spaces,
        contents: Contents::Track,
    })
}

pub(super) fn turn_track(
    game: &Game,
    scenario: Option<&ScenarioId>,
    width: f64,
) -> Option<Measured> {
    in_rows(TrackSpace::of_turns(game, scenario), width)
}

pub(super) fn tally_track(game: &Game, id: &TallyId, width: f64) -> Option<Measured> {
    if !game.rules.tallies.contains_key(id) {
        return None;
    }
    let spaces = TallyTrack::of(game, id).spaces.map(TrackSpace::numbered);
    in_rows(spaces.collect(), width)
}
