//! The commands about selected hexes and the map's shape.

use crate::state::Command;
use crate::state::Scope;
use crate::state::map::{Draft, NumberingDraft};
use crate::tools::patch;
use sandtable_format::hex::Hex;
use std::collections::HashSet;
use std::sync::Arc;

/// Any other command is ignored.
pub fn run(command: Command, scope: &mut Scope) {
    let ground = scope.project.ground();
    let selected = scope.desk.selected_hexes();
    match command {
        Command::SelectAllHexes | Command::SelectLikeHexes => {
            let terrains: HashSet<_> = selected.iter().map(|&hex| ground.terrain(hex)).collect();
            let is_wanted = |&hex: &Hex| {
                command == Command::SelectAllHexes || terrains.contains(ground.terrain(hex))
            };
            scope
                .desk
                .select_hexes(Arc::new(ground.hexes().filter(is_wanted).collect()));
            super::take_up_hex_selection(scope.desk);
        }
        Command::TurnHexes(turn) => patch::turn(scope, turn),
        Command::ResizeMap => scope.desk.begin_draft(Draft::Resize(Default::default())),
        Command::CutOutHexes => scope.desk.begin_draft(Draft::CutOut(selected)),
        Command::Numbering => {
            // On a square's diagonal, columns first and rows first would give the same labels.
            let last = Hex::new(
                ground.columns - 1,
                ground.rows - 1 - i32::from(ground.rows == ground.columns && ground.rows > 2),
            );
            let known = [Hex::new(0, 0), last].map(|hex| (hex, String::new()));
            let draft = NumberingDraft {
                scheme: ground.numbering.scheme,
                known,
                focus: Some(0),
            };
            scope.desk.begin_draft(Draft::Numbering(Box::new(draft)));
        }
        _ => {}
    }
}
