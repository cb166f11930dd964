//! The designer's own rules, the tracks of the tallies, and the ways in which a scenario can end.

use super::turns::numbered_boxes;
use crate::print::flow::{Cell, Flow, PLAIN, SMALL, STRONG, Span};
use crate::print::pieces;
use crate::print::pieces::Piece;
use crate::print::subject::Subject;
use kurbo::Rect;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Game, Kind, TallyId, name_or_id, paths};
use sandtable_format::wording::sentence::in_print;
use std::ops::RangeInclusive;

/// A longer track gives way to one of digits, with a marker for ones, tens and hundreds.
const MOST_BOXES: i64 = 45;

pub(crate) fn sentence_at(subject: &Subject, path: &Path) -> String {
    in_print(&subject.in_force.reading, path).unwrap_or_default()
}

/// Every special rule in force, as the rulebook words it.
pub(crate) fn rules(flow: &mut Flow, subject: &Subject) {
    let game = subject.game();
    let all = game.rules.special_rules();
    if !all.is_empty() {
        flow.title(game.title(), "Special rules");
    }
    for path in all {
        let document = &subject.in_force.reading.document;
        let text = |key| document.get(&path.key(key)).and_then(Value::as_text);
        let section = text("section").map_or(String::new(), |it| format!(" ({it})"));
        let name = format!("{}{section}.  ", name_or_id(text("name"), path.last()));
        let sentence = sentence_at(subject, &path);
        flow.paragraph(&[Span::new(name, STRONG), Span::new(sentence, PLAIN)], 0.0);
        flow.gap(4.0);
    }
}

/// The scenario's outcomes, in the order in which they are tested.
pub(crate) fn outcomes(flow: &mut Flow, subject: &Subject) {
    let Some((scenario_id, scenario)) = subject.in_force.scenario() else {
        return;
    };
    let mut rows = Vec::new();
    for (id, outcome) in scenario.outcomes.iter() {
        let name = Cell::strong(name_or_id(outcome.name.as_deref(), id));
        rows.push(vec![
            name,
            sentence_at(subject, &paths::outcome(scenario_id, id)).into(),
        ]);
    }
    if !rows.is_empty() {
        flow.heading("", "Outcomes");
        flow.table(&["", "When"], rows);
        flow.text(
            "The first that holds decides. With none, the higher score wins.",
            SMALL,
        );
    }
}

/// How one tally is kept on paper.
pub(crate) struct TallyTrack<'a> {
    pub id: &'a TallyId,
    pub boxes: RangeInclusive<i64>,
    /// What one box is worth to each of its markers.
    multiples: &'static [i64],
}

impl<'a> TallyTrack<'a> {
    pub fn all(game: &'a Game) -> impl Iterator<Item = Self> {
        game.rules.tallies.keys().map(|id| {
            let values = game.values_of_tally(id.as_str());
            let farthest = values.end().max(&-values.start()).to_owned();
            let (boxes, multiples): (_, &[_]) = match values.end() - values.start() {
                ..MOST_BOXES => (values, &[1]),
                _ if *values.start() < 0 => (-9..=9, &[1, 10, 100]),
                _ if farthest < 100 => (0..=9, &[1, 10]),
                _ => (0..=9, &[1, 10, 100]),
            };
            Self {
                id,
                boxes,
                multiples,
            }
        })
    }

    /// Its markers, each with the box that it is in while the tally has a value.
    pub fn markers(&self, game: &Game, value: i64) -> Vec<(Piece, i64)> {
        if let [_] = self.multiples {
            return vec![(pieces::tally_marker(game, self.id, None), value)];
        }
        let marker = |&multiple: &i64| {
            (
                pieces::tally_marker(game, self.id, Some(multiple)),
                value / multiple % 10,
            )
        };
        self.multiples.iter().map(marker).collect()
    }

    /// Returns where its boxes are.
    pub fn draw(&self, flow: &mut Flow, subject: &Subject, marker: f64) -> Vec<Rect> {
        flow.heading("", &subject.game().name_of(Kind::Tally, self.id));
        let mut directions = format!("It starts at {}.", self.start(subject));
        if self.multiples.len() > 1 {
            directions += " Each marker shows one digit.";
        }
        flow.leading(|flow| flow.text(&directions, SMALL));
        numbered_boxes(flow, self.boxes.clone(), marker)
    }

    /// Its value as the scenario begins.
    pub fn start(&self, subject: &Subject) -> i64 {
        let tally = &subject.game().rules.tallies[self.id];
        let own = subject
            .scenario()
            .and_then(|it| it.start.tallies.get(self.id));
        tally
            .limited(own.copied().unwrap_or(tally.start).into())
            .into()
    }
}
