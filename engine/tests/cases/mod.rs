//! The cases in this folder. The rules' tests play their records, and the engine's look at their
//! findings. Each changes a base game (`base`, by default `drill.toml`):
//!
//! - `game` is merged into the file, and the dotted keys in `remove` are taken out;
//! - `option` is merged in too, but the record must fail without it;
//! - `levels` raises hexes;
//! - `setup` and `reinforcements` are those of the scenario `main`;
//! - `paint` gives hexes a terrain symbol, and `mass` puts a range of the units m01 to m31 in a box;
//! - `phases`, such as `"move red, combat red"`, is the sequence of play.
//!
//! With the command-line options in `args`, it then states one or more of:
//!
//! - `play`: a record, in which each `refuse` line must say `because` and words of the reason;
//! - `logs`: lines that the record puts in the log;
//! - `finds`: codes that are reported, or `clean = true` for no error and no warning;
//! - `silent = true`: no finding at all;
//! - `only`: the code of the one finding that there is, and `says`: words of a finding's message;
//! - `fix`: the title of a fix that leaves no finding at all;
//! - `shows`: values of the game in force, by dotted key.

#![allow(
    dead_code,
    reason = "each of the two crates that test with these reads only its own keys"
)]

use serde::Deserialize;
use std::collections::BTreeMap;
use toml::{Table, Value};

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    pub base: Option<String>,
    remove: Vec<String>,
    game: Table,
    pub option: Table,
    levels: BTreeMap<String, i32>,
    setup: Table,
    reinforcements: Table,
    paint: BTreeMap<String, String>,
    mass: BTreeMap<String, [u32; 2]>,
    phases: Option<String>,
    args: Vec<String>,
    pub play: Option<String>,
    pub logs: Vec<String>,
    pub finds: Vec<String>,
    pub only: Option<String>,
    pub says: Option<String>,
    pub fix: Option<String>,
    pub clean: bool,
    pub silent: bool,
    pub shows: Table,
}

/// Every case in a folder, by its file and its name.
pub fn all_in(folder: &str) -> BTreeMap<String, Case> {
    let mut all = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let file = entry.unwrap().path();
        if file.extension().is_some_and(|it| it == "toml") {
            let text = std::fs::read_to_string(&file).unwrap();
            let cases: BTreeMap<String, Case> = toml::from_str(&text).unwrap();
            for (name, case) in cases {
                all.insert(format!("{} [{name}]", file.display()), case);
            }
        }
    }
    assert!(!all.is_empty());
    all
}

/// Judges every case in a folder, and names all that fail.
pub fn judge_all(folder: &str, judge: fn(&Case) -> Result<(), String>) {
    let mut failures = Vec::new();
    for (name, case) in all_in(folder) {
        match std::panic::catch_unwind(|| judge(&case)) {
            Ok(Ok(())) => {}
            Ok(Err(why)) => failures.push(format!("{name}: {why}")),
            Err(_) => failures.push(format!("{name}: it panicked")),
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

/// The text of the game that a case describes.
pub fn game_of(case: &str) -> String {
    toml::from_str::<Case>(case).unwrap().text()
}

impl Case {
    /// The values that `args` gives to a flag.
    pub fn values_of(&self, flag: &str) -> Vec<String> {
        let pairs = self.args.chunks(2).filter(|pair| pair[0] == flag);
        pairs.map(|pair| pair[1].clone()).collect()
    }

    /// The text of its game.
    pub fn text(&self) -> String {
        let base = match self.base.as_deref() {
            None => include_str!("../games/drill.toml"),
            Some("ford.toml") => include_str!("../games/ford.toml"),
            Some(other) => panic!("there is no base game {other}"),
        };
        let mut game: Table = base.parse().unwrap();
        for dotted in &self.remove {
            let (parent, key) = dotted.rsplit_once('.').unwrap_or(("", dotted));
            table_at(&mut game, parent).remove(key).unwrap();
        }
        merge(&mut game, &self.game);
        self.place_units(&mut game);
        self.set_sequence(&mut game);
        self.paint_hexes(&mut game);
        self.raise_hexes(&mut game);
        merge(&mut game, &self.option);
        write(&game, &[])
    }

    fn place_units(&self, game: &mut Table) {
        let mut setup = self.setup.clone();
        for (place, &[first, last]) in &self.mass {
            for number in first..=last {
                setup.insert(format!("m{number:02}"), place.as_str().into());
            }
        }
        for (key, part) in [("setup", &setup), ("reinforcements", &self.reinforcements)] {
            if !part.is_empty() {
                merge(table_at(game, &format!("scenarios.main.{key}")), part);
            }
        }
    }

    fn set_sequence(&self, game: &mut Table) {
        let Some(sequence) = &self.phases else {
            return;
        };
        let mut ids = Vec::new();
        let mut phases = Table::new();
        for phase in sequence.split(',') {
            let (kind, side) = phase.trim().split_once(' ').unwrap();
            let id = format!("{side}-{kind}");
            let phase = BTreeMap::from([("kind", kind), ("side", side)]);
            phases.insert(id.clone(), phase.into());
            ids.push(id);
        }
        let rules = table_at(game, "rules");
        rules.insert("sequence".into(), ids.into());
        rules.insert("phases".into(), phases.into());
    }

    fn paint_hexes(&self, game: &mut Table) {
        for (label, symbol) in &self.paint {
            let terrain = &mut game["map"]["terrain"];
            let rows = terrain.as_str().unwrap().lines();
            let mut grid: Vec<Vec<_>> = rows.map(|row| row.split_whitespace().collect()).collect();
            let column: usize = label[..2].parse().unwrap();
            let row: usize = label[2..].parse().unwrap();
            grid[row - 1][column - 1] = symbol;
            let text: String = grid.iter().map(|row| row.join(" ") + "\n").collect();
            *terrain = text.into();
        }
    }

    fn raise_hexes(&self, game: &mut Table) {
        if self.levels.is_empty() {
            return;
        }
        let mut grid = String::new();
        for row in 1..=12 {
            for column in 1..=9 {
                let level = self.levels.get(&format!("{column:02}{row:02}"));
                grid += &format!("{} ", level.unwrap_or(&0));
            }
            grid.push('\n');
        }
        table_at(game, "map").insert("elevation".into(), grid.into());
    }
}

fn merge(into: &mut Table, change: &Table) {
    for (key, value) in change {
        match (into.get_mut(key), value) {
            (Some(Value::Table(into)), Value::Table(change)) => merge(into, change),
            _ => drop(into.insert(key.clone(), value.clone())),
        }
    }
}

fn table_at<'a>(game: &'a mut Table, dotted: &str) -> &'a mut Table {
    let keys = dotted.split('.').filter(|key| !key.is_empty());
    keys.fold(game, |table, key| {
        table
            .entry(key)
            .or_insert(Table::new().into())
            .as_table_mut()
            .unwrap()
    })
}

/// Headers three deep, and inline tables below them.
fn write(table: &Table, keys: &[String]) -> String {
    let mut text = if keys.is_empty() {
        String::new()
    } else {
        format!("[{}]\n", keys.join("."))
    };
    let mut below = String::new();
    for (key, value) in table {
        match value {
            Value::Table(table) if keys.len() < 3 => {
                below += &write(table, &[keys, &[format!("{key:?}")]].concat())
            }
            _ => text += &format!("{key:?} = {value}\n"),
        }
    }
    text + &below
}
