//! The line of help under each value, and where things are used.

use sandtable_check::describe_path;
use sandtable_format::document::Path;
use sandtable_format::model::{Game, Kind, Shape};
pub use sandtable_format::wording::{of_key, of_path, when_absent};

/// The format's own description of a value, but for a few that it words for the file.
pub fn help(path: &Path) -> &'static str {
    match path.words()[..] {
        ["unit_types", _, "moves_as"] => {
            "Which column of costs it pays in the terrain chart. + makes a new column."
        }
        ["unit_types", _, "look"] => "The symbol on its counters.",
        _ => Shape::field_at(path).map_or("", |field| &field.help),
    }
}

/// Where something is used, as nearly as a designer needs to know.
pub fn of_use(game: &Game, path: &Path) -> String {
    let words = match path.words()[..] {
        ["rules", "phases", ..] => describe_path(game, &path.prefix(3)),
        ["rules", ..] => {
            return of_path(
                game,
                &path.prefix(if path.words()[1] == "sequence" { 2 } else { 3 }),
            );
        }
        ["map", "hexsides" | "roads", ..] => "the map".into(),
        ["scenarios", id, "setup", ..] => {
            format!("the set-up of “{}”", game.name_of(Kind::Scenario, id))
        }
        ["scenarios", _, "conditions", ..] => describe_path(game, &path.prefix(4)),
        ["scenarios", id, "changes", ..] => {
            format!("the changes of “{}”", game.name_of(Kind::Scenario, id))
        }
        ["units", id, ..] => format!("the unit “{}”", game.name_of(Kind::Unit, id)),
        [
            "tables" | "variants" | "addenda" | "rulebook" | "examples",
            ..,
        ] => describe_path(game, &path.prefix(2)),
        ["playtesting", ..] => "your letter and questions for playtesters".into(),
        ["notes" | "dismissed", ..] => "your notes and dismissed findings".into(),
        _ => describe_path(game, path),
    };
    crate::words::capitalised(&words)
}
