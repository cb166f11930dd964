//! Edits of the terrain effects chart, and of the ways of moving that head its columns.

use super::{Edit, Outcome, refuse};
use crate::document::{Path, Table, Value};
use crate::model::{
    Game, ID_RULE, Kind, MoveClass, TerrainId, UnitTypeId, id_for, is_valid_id, name_or_id, paths,
};
use std::collections::HashSet;

/// One of the three tables that make up the chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChartPart {
    Terrain,
    Hexsides,
    Roads,
}

/// What a column of the chart says of each row.
#[derive(Clone, Debug, PartialEq)]
pub enum ChartColumn {
    /// The cost for one way of moving, or for all.
    Cost(Option<MoveClass>),
    Shift,
    DieModifier,
    DefenseTimes,
    BlocksSight,
    OneWay,
}

impl ChartPart {
    pub const ALL: [Self; 3] = [Self::Terrain, Self::Hexsides, Self::Roads];

    /// The kind of thing that its rows are.
    pub fn kind(self) -> Kind {
        match self {
            Self::Terrain => Kind::Terrain,
            Self::Hexsides => Kind::Hexside,
            Self::Roads => Kind::Road,
        }
    }

    /// Its heading in the chart.
    pub fn title(self) -> &'static str {
        match self {
            Self::Terrain => "Terrain",
            Self::Hexsides => "Hexsides",
            Self::Roads => "Roads",
        }
    }

    /// The table of the file that has its rows.
    pub fn path(self) -> Path {
        let key = match self {
            Self::Terrain => "terrain",
            Self::Hexsides => "hexsides",
            Self::Roads => "roads",
        };
        Path::of([key])
    }

    /// Its columns, from left to right, with a cost for each of the game's ways of moving.
    pub fn columns(self, game: &Game) -> Vec<ChartColumn> {
        use ChartColumn::*;
        let mut columns: Vec<_> = game
            .move_classes()
            .into_iter()
            .map(|class| Cost(Some(class.clone())))
            .collect();
        if columns.is_empty() {
            columns.push(Cost(None));
        }
        columns.extend_from_slice(match self {
            Self::Terrain => &[Shift, DieModifier, DefenseTimes, BlocksSight],
            Self::Hexsides => &[Shift, DieModifier, DefenseTimes, OneWay],
            Self::Roads => &[],
        });
        columns
    }
}

impl ChartColumn {
    pub fn heading(&self) -> String {
        match self {
            Self::Cost(Some(class)) => format!("{} cost", name_or_id(None, class)),
            Self::Cost(None) => "Cost".into(),
            Self::Shift => "Column shift".into(),
            Self::DieModifier => "Die modifier".into(),
            Self::DefenseTimes => "Defence ×".into(),
            Self::BlocksSight => "Blocks sight".into(),
            Self::OneWay => "One way".into(),
        }
    }

    /// The path of this column's cell in a row of the chart.
    pub fn cell(&self, row: &Path) -> Path {
        match self {
            Self::Cost(Some(class)) => row.key("move").key(class),
            Self::Cost(None) => row.key("move"),
            Self::Shift => row.key("shift"),
            Self::DieModifier => row.key("die_modifier"),
            Self::DefenseTimes => row.key("defense_times"),
            Self::BlocksSight => row.key("blocks_sight"),
            Self::OneWay => row.key("one_way"),
        }
    }

    /// One cost for all shows in the column of each way of moving.
    pub fn value<'a>(&self, document: &'a Value, row: &Path) -> Option<&'a Value> {
        let for_all = || {
            document
                .get(&row.key("move"))
                .filter(|cost| cost.as_table().is_none())
        };
        match document.get(&self.cell(row)) {
            None if matches!(self, Self::Cost(_)) => for_all(),
            value => value,
        }
    }
}

impl Edit<'_> {
    /// Adds a row with a cost of 1. Returns its path.
    pub fn add_to_chart(&mut self, part: ChartPart, name: &str) -> Outcome<Path> {
        let mut entries = vec![("move", 1.into())];
        if part == ChartPart::Terrain {
            entries.insert(0, ("symbol", self.unused_symbol(name).into()));
        }
        self.add_named(&part.path(), name, entries)
    }

    pub(super) fn unused_symbol(&self, name: &str) -> String {
        let terrains = ChartPart::Terrain.path();
        let known = [&self.document, &self.seen.document]
            .into_iter()
            .filter_map(|game| game.get(&terrains)?.as_table());
        let added = self.added_by_layers(Kind::Terrain);
        let all = known
            .flat_map(Table::values)
            .chain(added.iter().map(|(_, terrain)| terrain));
        let taken: HashSet<_> = all
            .filter_map(|terrain| terrain.child("symbol")?.as_text())
            .collect();
        let letters = name
            .chars()
            .filter(char::is_ascii_alphabetic)
            .map(|letter| letter.to_ascii_lowercase());
        let symbols = letters
            .chain('a'..='z')
            .map(String::from)
            .chain((1..).map(|number| format!("t{number}")));
        symbols
            .into_iter()
            .find(|symbol| !taken.contains(&&**symbol))
            .unwrap_or_default()
    }

    /// Costs that are the same for every way of moving are kept as one.
    pub fn set_chart_cell(
        &mut self,
        row: &Path,
        column: &ChartColumn,
        value: Option<Value>,
    ) -> Outcome {
        let ChartColumn::Cost(Some(class)) = column else {
            return self.write(&column.cell(row), value);
        };
        let path = row.key("move");
        let classes = self.seen.game.move_classes();
        let mut costs: Table = match self.get(&path) {
            None => return self.write(&path, value),
            Some(Value::Table(costs)) => (**costs).clone(),
            Some(for_all) => classes
                .iter()
                .map(|class| (class.as_str().into(), for_all.clone()))
                .collect(),
        };
        match &value {
            Some(cost) => costs.insert(class.as_str().into(), cost.clone()),
            None => costs.shift_remove(class.as_str()),
        };
        // Costs that are apart stay apart even when equal, since rulebook text and changes may name one of them.
        let were_apart = matches!(self.start.get(&path), Some(Value::Table(_)));
        let is_for_all = classes
            .iter()
            .all(|class| costs.get(class.as_str()) == value.as_ref())
            && costs.values().all(|cost| Some(cost) == value.as_ref());
        if is_for_all && !were_apart {
            self.write(&path, value)
        } else {
            self.set(&path, Value::table(costs))
        }
    }

    /// Its hexes keep their other terrain, or else take the first that is left.
    pub(super) fn delete_terrain(&mut self, id: &TerrainId) -> Outcome {
        let reading = self.reading();
        let ground = &reading.ground;
        let ids = reading.game.ids(Kind::Terrain);
        let others = |indices: &[usize]| -> Vec<&str> {
            indices
                .iter()
                .filter_map(|&index| ids.get(index).copied())
                .filter(|&other| other != id.as_str())
                .collect()
        };
        let Some(plain) = ids.iter().find(|&&other| other != id.as_str()) else {
            return refuse("A game needs at least one terrain.");
        };
        for hex in ground.hexes() {
            let left = others(ground.terrain(hex));
            if left.len() < ground.terrain(hex).len() {
                let terrain = if left.is_empty() {
                    (*plain).into()
                } else {
                    left.join("+")
                };
                self.paint(&[hex], &terrain.as_str().into())?;
            }
        }
        self.delete(Kind::Terrain, &[id.as_str()])
    }

    /// Gives a unit type a column of its own in the chart, with the costs that it had until now.
    pub fn add_move_class(&mut self, unit_type: &UnitTypeId, name: &str) -> Outcome {
        let game = self.reading().game;
        let class = id_for(name, Kind::MoveClass, |_| false);
        let old = game
            .unit_types
            .get(unit_type)
            .and_then(|spec| spec.moves_as.as_ref());
        for part in ChartPart::ALL {
            for id in game.ids(part.kind()) {
                let path = part.path().key(id).key("move");
                let Some(Value::Table(costs)) = self.get(&path) else {
                    continue;
                };
                if costs.contains_key(&*class) {
                    continue;
                }
                let own = old.and_then(|old| costs.get(old.as_str()));
                if let Some(cost) = own.or(costs.values().next()).cloned() {
                    self.set(&path.key(&class), cost)?;
                }
            }
        }
        self.set(&paths::unit_type(unit_type).key("moves_as"), class)
    }

    /// Changes the id of a way of moving, in unit types and in the chart.
    pub fn rename_move_class(&mut self, old: &MoveClass, new: &str) -> Outcome {
        if !is_valid_id(new) {
            return refuse(format!("“{new}” cannot be an id. {ID_RULE}"));
        }
        if self.taken_ids(Kind::MoveClass).contains(new) {
            return refuse(format!("The id “{new}” is taken."));
        }
        self.change_id(Kind::MoveClass, &Path::of([old]), new);
        Ok(())
    }
}
