//! Among many variants, the broken ones are found, and no others.

use crate::helpers::{FORD, findings};
use sandtable_engine::Severity;

/// The paths of the findings with a code.
fn found(game: &str, code: &str) -> Vec<String> {
    let mut all = findings(game);
    let has_errors = all.iter().any(|it| it.severity == Severity::Error);
    assert!(!has_errors, "{all:?}");
    all.retain(|finding| finding.code == code);
    all.iter().map(|it| it.path.to_string()).collect()
}

#[test]
fn of_many_variants_only_the_broken_one_is_reported() {
    let mut game = FORD.to_owned();
    for number in 0..20 {
        let change = match number {
            3 => "path = 'unit_types.pikes', add = { moves_as = 'foot' }",
            // It is sound with the fourth, on which it builds.
            12 => "path = 'units.b1.type', to = 'pikes'",
            17 => "path = 'units.b1.type', to = 'dragons'",
            _ => "path = 'units.b1.move', to = 5",
        };
        game += &format!("[variants.v{number}]\nname = 'V{number}'\nchanges = [{{ {change} }}]\n");
    }
    game += "[rulebook.9]\ntitle = 'Options'\ntext = 'See {variants.v6.name}.'\n";
    game += "governs = ['variants.v5']\n";
    game += "[addenda.faster]\ndate = 2025-01-01\nkind = 'change'\ntext = 'A new name.'\n";
    game += "changes = [{ path = 'variants.v7.name', to = 'Seventh' }]\n";
    assert_eq!(found(&game, "broken-variant"), ["variants.v17"]);
}
