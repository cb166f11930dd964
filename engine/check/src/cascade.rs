//! One mistake, one finding: what only follows from an error waits until that error is mended.

use super::{
    Finding, Severity, catalogue, costs, entries, formations, grid, ids, links, references,
    sequence,
};
use super::{tables, track_boxes, values};
use sandtable_format::document::Path;
use sandtable_format::layers::InForce;
use std::collections::HashSet;

/// A part of the game on which a check's reasoning can rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Ground,
    Forces,
    Placing,
    Tracks,
    Rules,
    Tables,
    Victory,
    Rulebook,
}

impl Part {
    pub const ALL: &[Self] = &[
        Self::Ground,
        Self::Forces,
        Self::Placing,
        Self::Tracks,
        Self::Rules,
        Self::Tables,
        Self::Victory,
        Self::Rulebook,
    ];

    fn of(path: &Path) -> &'static [Self] {
        match path.words()[..] {
            [.., "name" | "color" | "look" | "stamp" | "picture_size"]
            | ["terrain", _, "picture"]
            | ["map", "labels" | "scan", ..] => &[],
            ["map" | "terrain" | "hexsides" | "roads", ..] | ["sides", _, "home", ..] => {
                &[Self::Ground]
            }
            ["sides" | "formations" | "units" | "unit_types", ..] => &[Self::Forces],
            ["tracks", ..] => &[Self::Tracks],
            ["rules", ..] => &[Self::Rules],
            ["tables" | "results", ..] => &[Self::Tables],
            ["scenarios", _, "victory", ..] => &[Self::Victory],
            ["scenarios", _, _, ..] => &[Self::Placing],
            ["rulebook"] | ["rulebook", _] => &[Self::Rulebook],
            []
            | ["scenarios", ..]
            | ["addenda"]
            | ["addenda", _]
            | ["addenda", _, "date" | "changes", ..] => Self::ALL,
            _ => &[],
        }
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
    links::NOT_ADJACENT.name,
    costs::MISSING_MOVE_COST.name,
    formations::FORMATION_CYCLE.name,
    formations::NO_SIDE.name,
    sequence::NO_SEQUENCE.name,
    tables::TABLE_GAP.name,
    tables::BAD_ROW.name,
    track_boxes::DELAY_NEVER_CLEARS.name,
    track_boxes::ENTRY_WITHOUT_HEXES.name,
    entries::IMPASSABLE_ENTRY.name,
];

/// Keeps those of one scenario's findings that stand by themselves. An error is left wherever there was one.
pub(super) fn drop_followers(in_force: &InForce, findings: &mut Vec<Finding>) {
    let is_error = |finding: &&Finding| finding.severity == Severity::Error;
    let lost: HashSet<Path> = findings
        .iter()
        .flat_map(|finding| finding.lost.clone())
        .collect();
    let holders: HashSet<Path> = lost.iter().map(Path::parent).collect();
    let is_lost = |path: &Path| (1..=path.depth()).any(|depth| lost.contains(&path.prefix(depth)));
    findings.retain(|finding| match finding.code {
        code if [
            values::UNKNOWN_KEY.name,
            values::MISSING_KEY.name,
            values::BAD_VALUE.name,
        ]
        .contains(&code) =>
        {
            true
        }
        // A list is short, or a formation has no side, for want of what could not be read.
        code if code == formations::NO_SIDE.name => !holders.contains(&finding.path.parent()),
        code if code == tables::TABLE_GAP.name => !lost
            .iter()
            .any(|path| path.starts_with(&finding.path.prefix(2))),
        code if code == references::UNKNOWN_REFERENCE.name => !is_lost(&finding.path),
        _ => !is_lost(&finding.path) && !holders.contains(&finding.path),
    });

    let roots: Vec<_> = findings
        .iter()
        .filter(is_error)
        .filter(|it| MISLEADING.contains(&it.code))
        .collect();
    let skipped = in_force
        .skipped
        .iter()
        .flat_map(|it| it.layer.changes(&in_force.reading.document))
        .flatten();
    let mut doubted: HashSet<Part> = lost.iter().flat_map(Part::of).copied().collect();
    doubted.extend(skipped.flat_map(|change| Part::of(&change.path)));
    let rests_on =
        |finding: &Finding| catalogue::find(finding.code).map_or(&[][..], |code| code.rests_on);
    // An error that rests on some part is hidden only by one that does not, so that no two hide each other.
    let mut unsound = doubted.clone();
    for root in roots {
        let parts = root.places.iter().chain([&root.path]).flat_map(Part::of);
        doubted.extend(parts.clone());
        unsound.extend(parts.filter(|_| rests_on(root).is_empty()));
    }
    if findings
        .iter()
        .any(|finding| is_error(&finding) && rests_on(finding).is_empty())
    {
        findings.retain(|finding| {
            !is_error(&finding) || !rests_on(finding).iter().any(|it| unsound.contains(it))
        });
    }
    findings.retain(|finding| {
        is_error(&finding) || !rests_on(finding).iter().any(|it| doubted.contains(it))
    });
}
