//! Names of things that do not exist, and hexes that the map does not have.

use super::Report;
use super::values::{describe_path, did_you_mean};
use crate::hex::Hex;
use crate::layers::InForce;
use crate::model::{Kind, Reading, Reference, references};
use std::collections::{HashMap, HashSet};

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    let Reading { document, game, ground, .. } = &*in_force.reading;
    // Taken from the document, so that an entry that cannot be read still counts as there.
    let mut defined: HashMap<Kind, HashSet<String>> = HashMap::new();
    references(document, |reference| {
        if reference.defines && !reference.quoted {
            defined.entry(reference.kind).or_default().insert(reference.name.into());
        }
    });
    references(document, |Reference { path, kind, name, defines, quoted }| {
        let is_defined = |kind| defined.get(kind).is_some_and(|ids| ids.contains(name));
        let is_relative = kind == Kind::PhaseSide && matches!(name, "active" | "enemy");
        if defines || quoted || is_relative || kind == Kind::MoveClass || kind.targets().iter().any(is_defined) {
            return;
        }
        let owner = || describe_path(game, &if path.last() == name { path.parent() } else { path.clone() });
        if kind == Kind::Hex || (kind.targets().contains(&Kind::Hex) && ground.numbering.resembles_label(name)) {
            if ground.hex(name).is_none() {
                let (first, last) =
                    (ground.label(Hex::new(0, 0)), ground.label(Hex::new(ground.columns - 1, ground.rows - 1)));
                let headline = format!("{} names hex {name}, which is not on the map.", owner());
                report.error(
                    "hex-off-map",
                    path.clone(),
                    headline,
                    format!("Choose a hex of the map, which runs from {first} to {last}."),
                );
            }
            return;
        }
        if let (Kind::Result, ["tables", id, "rows", roll, number]) = (kind, &path.words()[..]) {
            let index = number.parse::<usize>().unwrap_or(1) - 1;
            let column =
                game.tables.get(*id).and_then(|table| table.columns.get(index)).map_or(*number, String::as_str);
            let table = game.name_of(Kind::Table, id);
            let headline = format!(
                "In the table “{table}”, a roll of {roll} under {column} gives “{name}”, which is no result code."
            );
            let advice = did_you_mean(name, game.ids(kind)).unwrap_or("Define the code, or change the cell.".into());
            report.error("unknown-result", path.clone(), headline, advice);
            return;
        }
        let advice = did_you_mean(name, game.ids(kind))
            .unwrap_or_else(|| format!("Choose a {} that the game has.", kind.noun()));
        report.error(
            "unknown-reference",
            path.clone(),
            format!("{} names “{name}”, but there is no such {}.", owner(), kind.noun()),
            advice,
        );
    });
}
