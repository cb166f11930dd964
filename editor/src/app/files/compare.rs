//! Another game's file as one side of the comparison in Addenda.

use crate::app::App;
use crate::app::file_choice::Purpose;
use egui::Context;
use std::path::PathBuf;

/// A game is being chosen for one side of the comparison.
pub struct CompareWith {
    /// The earlier (0) or the later (1).
    pub side: usize,
}

impl Purpose for CompareWith {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("game", "toml")
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        let Some(session) = &mut app.session else {
            return;
        };
        match sandtable_exchange::pack::StoredGame::read(&file).map(|stored| stored.source) {
            Ok(source) => {
                let addenda = &mut session.desk.addenda;
                addenda.compare_with_file(self.side, file, source.document().clone());
            }
            Err(error) => {
                let text = crate::words::cannot_read(&file, &error);
                app.show_problem("This file cannot be opened", text);
            }
        }
    }
}
