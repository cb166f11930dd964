//! One mistake, one finding: what only follows from an error waits until that error is mended.

use super::catalogue;
use super::code::Part;
use super::finding::Finding;
use crate::arrival::entry_hexes;
use crate::file::{ids, keys_and_values, references};
use crate::forces::formations;
use crate::map::{adjacency, grid, move_costs};
use crate::rules::{sequence, tables};
use crate::tracks::boxes;
use sandtable_format::document::Path;
use sandtable_format::layers::InForce;
use std::collections::HashSet;

/// The parts of the game on which the value at a path bears.
fn parts_at(path: &Path) -> &'static [Part] {
    match path.words()[..] {
        [.., "name" | "color" | "look" | "stamp" | "picture_size"]
        | ["terrain", _, "picture"]
        | ["map", "labels" | "scan", ..] => &[],
        ["map" | "terrain" | "hexsides" | "roads", ..] | ["sides", _, "home", ..] => {
            &[Part::Ground]
        }
        ["sides" | "formations" | "units" | "unit_types", ..] => &[Part::Forces],
        ["tracks", ..] => &[Part::Tracks],
        ["rules", ..] => &[Part::Rules],
        ["tables" | "results", ..] => &[Part::Tables],
        ["scenarios", _, "victory" | "outcomes", ..] => &[Part::Victory],
        ["scenarios", _, _, ..] => &[Part::Placing],
        ["rulebook"] | ["rulebook", _] => &[Part::Rulebook],
        []
        | ["scenarios", ..]
        | ["addenda"]
        | ["addenda", _]
        | ["addenda", _, "date" | "changes", ..] => Part::ALL,
        _ => &[],
    }
}

/// Errors after which the game that is checked is not the one that its designer has in mind.
const MISLEADING: &[&str] = &[
    references::UNKNOWN_REFERENCE.name,
    references::UNKNOWN_RESULT.name,
    references::HEX_OFF_MAP.name,
    ids::DUPLICATE_ID.name,
    grid::RAGGED_MAP.name,
    grid::UNKNOWN_TERRAIN.name,
    grid::DUPLICATE_SYMBOL.name,
    grid::BAD_NUMBERING.name,
    adjacency::NOT_ADJACENT.name,
    move_costs::MISSING_MOVE_COST.name,
    formations::FORMATION_CYCLE.name,
    formations::NO_SIDE.name,
    sequence::NO_SEQUENCE.name,
    tables::TABLE_GAP.name,
    tables::BAD_ROW.name,
    boxes::DELAY_NEVER_CLEARS.name,
    boxes::ENTRY_WITHOUT_HEXES.name,
    entry_hexes::IMPASSABLE_ENTRY.name,
];

/// Keeps those of one scenario's findings that stand by themselves. An error is left wherever there
/// was one.
pub(crate) fn drop_followers(in_force: &InForce, findings: &mut Vec<Finding>) {
    let lost = LostValues::of(findings);
    findings.retain(|finding| !lost.explains(finding));

    let mut doubted: HashSet<Part> = lost.paths.iter().flat_map(parts_at).copied().collect();
    for skipped in &in_force.skipped {
        let changes = skipped.layer.changes(&in_force.reading.document);
        for change in changes.iter().flatten() {
            doubted.extend(parts_at(&change.path));
        }
    }

    // An error that rests on some part is hidden only by one that does not, so that no two hide
    // each other.
    let mut unsound = doubted.clone();
    for finding in findings.iter() {
        if !finding.is_error() || !MISLEADING.contains(&finding.code) {
            continue;
        }
        for &part in finding.all_paths().flat_map(parts_at) {
            doubted.insert(part);
            if rests_on(finding).is_empty() {
                unsound.insert(part);
            }
        }
    }
    let has_root_error = findings
        .iter()
        .any(|finding| finding.is_error() && rests_on(finding).is_empty());
    let follows = |finding: &Finding| {
        if finding.is_error() {
            has_root_error && rests_on_any(finding, &unsound)
        } else {
            rests_on_any(finding, &doubted)
        }
    };
    findings.retain(|finding| !follows(finding));
}

fn rests_on(finding: &Finding) -> &'static [Part] {
    catalogue::find(finding.code).map_or(&[], |code| code.rests_on)
}

fn rests_on_any(finding: &Finding, parts: &HashSet<Part>) -> bool {
    rests_on(finding).iter().any(|part| parts.contains(part))
}

/// The values that the game is without, for being misspelt, missing or unreadable.
struct LostValues {
    paths: HashSet<Path>,
    /// The tables and lists that should hold them.
    parents: HashSet<Path>,
}

impl LostValues {
    fn of(findings: &[Finding]) -> Self {
        let paths: HashSet<Path> = findings
            .iter()
            .flat_map(|finding| finding.lost.clone())
            .collect();
        let parents = paths.iter().map(Path::parent).collect();
        Self { paths, parents }
    }

    fn covers(&self, path: &Path) -> bool {
        (1..=path.depth()).any(|depth| self.paths.contains(&path.prefix(depth)))
    }

    /// Whether a finding is there only for want of one of these values.
    fn explains(&self, finding: &Finding) -> bool {
        let Finding { code, path, .. } = finding;
        let causes = [
            keys_and_values::UNKNOWN_KEY.name,
            keys_and_values::MISSING_KEY.name,
            keys_and_values::BAD_VALUE.name,
        ];
        if causes.contains(code) {
            return false;
        }
        if *code == formations::NO_SIDE.name {
            return self.parents.contains(&path.parent());
        }
        if *code == tables::TABLE_GAP.name {
            let table = path.prefix(2);
            return self.paths.iter().any(|lost| lost.starts_with(&table));
        }
        if *code == references::UNKNOWN_REFERENCE.name {
            return self.covers(path);
        }
        self.covers(path) || self.parents.contains(path)
    }
}
