//! Terrains, hexsides and roads that come with a look and usual effects.

use super::{ChartPart, Edit, Outcome, refuse};
use crate::document::{Path, Value};
use crate::hex::Hexside;
use crate::model::{RoadId, RoadLook, paths};
use std::sync::LazyLock;

/// A terrain, a hexside or a road that can be added to any chart.
#[derive(Debug, PartialEq)]
pub struct ReadyMade {
    pub part: ChartPart,
    pub name: String,
    /// Its row of the chart.
    pub entries: Value,
}

static ALL: LazyLock<Vec<ReadyMade>> = LazyLock::new(|| {
    let table: toml::Table = include_str!("ready_made.toml")
        .parse()
        .expect("the text is a constant");
    let all = Value::from(toml::Value::Table(table));
    let of_part = |part: ChartPart| {
        let rows = all
            .get(&part.path())
            .and_then(Value::as_table)
            .into_iter()
            .flatten();
        rows.map(move |(name, entries)| ReadyMade {
            part,
            name: name.to_string(),
            entries: entries.clone(),
        })
    };
    ChartPart::ALL.into_iter().flat_map(of_part).collect()
});

impl ReadyMade {
    /// Those for one part of the chart.
    pub fn all(part: ChartPart) -> impl Iterator<Item = &'static Self> {
        ALL.iter().filter(move |kind| kind.part == part)
    }
}

impl Edit<'_> {
    /// Adds it to the chart, under another name if the game has one of this name.
    pub fn add_ready_made(&mut self, kind: &ReadyMade) -> Outcome<Path> {
        let row = self.add_to_chart(kind.part, &self.unused_name(kind.part.kind(), &kind.name))?;
        for (key, value) in kind.entries.entries() {
            self.set(&row.key(key), value.clone())?;
        }
        Ok(row)
    }

    /// Gives a hexside a bridge, a ford or neither. Each is a road of one step, and a game with no
    /// such kind of road is given one.
    pub fn set_crossing(&mut self, side: Hexside, look: Option<RoadLook>) -> Outcome {
        let game = self.reading().game;
        let [from, to] = side.hexes();
        let with_look = |look| {
            let kinds = game.roads.iter();
            kinds.filter(move |(id, kind)| {
                kind.look.or(RoadLook::suggested_by(id.as_str())) == Some(look)
            })
        };
        for (id, _) in with_look(RoadLook::Bridge).chain(with_look(RoadLook::Ford)) {
            self.cut(
                &paths::map_roads(id),
                self.label(from).as_str(),
                self.label(to).as_str(),
            )?;
        }
        let Some(look) = look else { return Ok(()) };
        let known = with_look(look).next();
        let has_look = |kind: &&ReadyMade| {
            kind.entries.child("look").and_then(Value::as_text) == Some(look.word())
        };
        let kind: RoadId = match (known, ReadyMade::all(ChartPart::Roads).find(has_look)) {
            (Some((id, _)), _) => id.clone(),
            (None, Some(kind)) => self.add_ready_made(kind)?.last().into(),
            (None, None) => {
                return refuse("The game has no such kind of road.");
            }
        };
        self.draw_road(&kind, from, to)
    }
}
