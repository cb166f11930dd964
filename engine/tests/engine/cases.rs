//! Runs the cases in `tests/cases`. Each changes a base game (`base`, by default `drill.toml`):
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

use crate::fixes::with_fixes;
use crate::helpers::{DRILL, FORD, document, lookup};
use sandtable_engine::{GameFile, Options, Severity};
use sandtable_format::model::Reading;
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::{Table, Value};

macro_rules! suites {
    ($($test:ident $file:literal;)*) => {$(
        #[test]
        fn $test() {
            run(include_str!(concat!("../cases/", $file)));
        }
    )*};
}

suites! {
    addenda "addenda.toml";
    check "check.toml";
    check_codes "check-codes.toml";
    check_design "check-design.toml";
    check_layout "check-layout.toml";
    check_mistakes "check-mistakes.toml";
    combat "combat.toml";
    fighting_rulings "fighting-rulings.toml";
    movement "move.toml";
    movement_rulings "move-rulings.toml";
    options "options.toml";
    rout "rout.toml";
    sequence "sequence.toml";
    start "start.toml";
    track "track.toml";
    track_rulings "track-rulings.toml";
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    base: Option<String>,
    remove: Vec<String>,
    game: Table,
    option: Table,
    levels: BTreeMap<String, i32>,
    logs: Vec<String>,
    setup: Table,
    reinforcements: Table,
    paint: BTreeMap<String, String>,
    mass: BTreeMap<String, [u32; 2]>,
    phases: Option<String>,
    args: Vec<String>,
    play: Option<String>,
    finds: Vec<String>,
    only: Option<String>,
    says: Option<String>,
    fix: Option<String>,
    clean: bool,
    silent: bool,
    shows: Table,
}

fn run(suite: &str) {
    let cases: Table = suite.parse().unwrap();
    assert!(!cases.is_empty());
    let failure = |(name, case): (String, Value)| {
        let outcome = std::panic::catch_unwind(|| case.try_into::<Case>().unwrap().judge());
        outcome
            .unwrap_or(Err("it panicked".into()))
            .err()
            .map(|why| format!("{name}: {why}"))
    };
    let failures: Vec<_> = cases.into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn every_code_has_a_case() {
    let suites = [
        include_str!("../cases/check.toml"),
        include_str!("../cases/check-codes.toml"),
        include_str!("../cases/check-design.toml"),
        include_str!("../cases/check-layout.toml"),
        include_str!("../cases/check-mistakes.toml"),
        include_str!("../cases/addenda.toml"),
        include_str!("../cases/start.toml"),
    ];
    let cases = suites.into_iter().flat_map(|suite| {
        toml::from_str::<BTreeMap<String, Case>>(suite)
            .unwrap()
            .into_values()
    });
    let mut found: Vec<_> = cases
        .flat_map(|case| case.finds.into_iter().chain(case.only))
        .collect();
    // A case has no folder, so this one is tried in `missing_pictures.rs`.
    found.push("missing-picture".into());
    let untried: Vec<_> = sandtable_check::codes()
        .map(|code| code.name)
        .filter(|&name| found.iter().all(|it| it != name))
        .collect();
    assert!(untried.is_empty(), "{untried:?}");
}

/// The text of the game that a case describes.
pub fn game_of(case: &str) -> String {
    toml::from_str::<Case>(case).unwrap().text()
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

impl Case {
    fn text(&self) -> String {
        let base = match self.base.as_deref() {
            None => DRILL,
            Some("ford.toml") => FORD,
            Some(other) => panic!("there is no base game {other}"),
        };
        let mut game: Table = base.parse().unwrap();
        for dotted in &self.remove {
            let (parent, key) = dotted.rsplit_once('.').unwrap_or(("", dotted));
            table_at(&mut game, parent).remove(key).unwrap();
        }
        merge(&mut game, &self.game);
        let mut setup = self.setup.clone();
        for (place, &[first, last]) in &self.mass {
            setup.extend(
                (first..=last).map(|number| (format!("m{number:02}"), place.as_str().into())),
            );
        }
        for (key, part) in [("setup", &setup), ("reinforcements", &self.reinforcements)] {
            if !part.is_empty() {
                merge(table_at(&mut game, &format!("scenarios.main.{key}")), part);
            }
        }
        if let Some(sequence) = &self.phases {
            let mut ids = Vec::new();
            let mut phases = Table::new();
            for (kind, side) in sequence
                .split(',')
                .map(|phase| phase.trim().split_once(' ').unwrap())
            {
                ids.push(format!("{side}-{kind}"));
                phases.insert(
                    format!("{side}-{kind}"),
                    BTreeMap::from([("kind", kind), ("side", side)]).into(),
                );
            }
            table_at(&mut game, "rules").extend([
                ("sequence".into(), ids.into()),
                ("phases".into(), phases.into()),
            ]);
        }
        for (label, symbol) in &self.paint {
            let terrain = &mut game["map"]["terrain"];
            let rows = terrain.as_str().unwrap().lines();
            let mut grid: Vec<Vec<_>> = rows.map(|row| row.split_whitespace().collect()).collect();
            let [column, row] =
                [&label[..2], &label[2..]].map(|number| number.parse::<usize>().unwrap() - 1);
            grid[row][column] = symbol;
            *terrain = grid
                .iter()
                .map(|row| row.join(" ") + "\n")
                .collect::<String>()
                .into();
        }
        if !self.levels.is_empty() {
            let level = |column, row| {
                format!(
                    "{} ",
                    self.levels
                        .get(&format!("{column:02}{row:02}"))
                        .unwrap_or(&0)
                )
            };
            let grid: String = (1..=12)
                .map(|row| (1..=9).map(|column| level(column, row)).collect::<String>() + "\n")
                .collect();
            table_at(&mut game, "map").insert("elevation".into(), grid.into());
        }
        merge(&mut game, &self.option);
        write(&game, &[])
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        for pair in self.args.chunks(2) {
            match &*pair[0] {
                "--scenario" => options.scenario = Some(pair[1].clone()),
                "--as-of" => options.as_of = Some(pair[1].clone()),
                "--variant" => options.variants.push(pair[1].clone()),
                other => panic!("there is no option {other}"),
            }
        }
        options
    }

    fn judge(&self) -> Result<(), String> {
        if self.play.is_none()
            && self.only.is_none()
            && self.finds.is_empty()
            && !self.clean
            && !self.silent
            && self.shows.is_empty()
        {
            return Err("the case states nothing".into());
        }
        let game = GameFile::parse(&self.text()).unwrap();
        let options = self.options();
        if let Some(record) = &self.play {
            play(&game, record, &options)?;
            let log = game.replay(record, &options).unwrap().log;
            if let Some(line) = self.logs.iter().find(|line| !log.contains(line)) {
                return Err(format!("“{line}” is not in {log:#?}"));
            }
            let without = GameFile::parse(
                &Self {
                    option: Table::new(),
                    ..self.clone()
                }
                .text(),
            )
            .unwrap();
            if !self.option.is_empty() && without.replay(record, &options).unwrap().fault.is_none()
            {
                return Err("it plays the same without the option".into());
            }
        }
        if self.clean || self.silent || !self.finds.is_empty() || self.only.is_some() {
            let findings = game.check(&options).unwrap();
            let lacks = self
                .finds
                .iter()
                .any(|code| findings.iter().all(|finding| finding.code != code))
                || self
                    .only
                    .as_ref()
                    .is_some_and(|code| findings.len() != 1 || findings[0].code != code)
                || self
                    .says
                    .as_ref()
                    .is_some_and(|words| findings.iter().all(|it| !it.message.contains(words)));
            let is_loud = self.clean
                && findings
                    .iter()
                    .any(|finding| finding.severity != Severity::Hint);
            if lacks
                || is_loud
                || (self.silent && !findings.is_empty())
                || findings
                    .iter()
                    .any(|finding| finding.line == 0 || finding.message.is_empty())
            {
                let others = findings
                    .iter()
                    .filter(|finding| self.base.is_some() || finding.code != "never-placed");
                return Err(format!(
                    "found {:?}",
                    others.map(|it| (it.code, &it.message)).collect::<Vec<_>>()
                ));
            }
        }
        if let Some(title) = &self.fix {
            let file = document(&self.text());
            let fixes: Vec<_> = with_fixes(&file)
                .into_iter()
                .flat_map(|finding| finding.fixes)
                .collect();
            let titles: Vec<_> = fixes.iter().map(|fix| &fix.title).collect();
            let fix = fixes
                .iter()
                .find(|fix| fix.title == *title)
                .ok_or(format!("its fixes are {titles:?}"))?;
            if let [left, ..] = &sandtable_check::check(
                &fix.applied_to(&Reading::of(file)).unwrap(),
                &Default::default(),
            )[..]
            {
                return Err(format!("its fix leaves {}", left.message()));
            }
        }
        for (key, wanted) in &self.shows {
            let shown = game.show(&options).unwrap();
            if lookup(&shown, key) != Some(&serde_json::json!(wanted)) {
                return Err(format!("{key} is {:?}, not {wanted}", lookup(&shown, key)));
            }
        }
        Ok(())
    }
}

fn play(game: &GameFile, record: &str, options: &Options) -> Result<(), String> {
    let replay = game
        .replay(record, options)
        .map_err(|why| format!("{why:?}"))?;
    if let Some(fault) = replay.fault {
        return Err(fault.to_string());
    }
    // An input that is refused for another reason would leave its rule untested.
    match record
        .lines()
        .find(|line| line.starts_with("refuse ") && !line.contains(" because "))
    {
        Some(line) => Err(format!("“{line}” gives no reason")),
        None => Ok(()),
    }
}
