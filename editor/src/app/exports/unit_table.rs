//! Giving out the game's units as a spreadsheet.

use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::session::Session;
use crate::state::Notice;
use crate::words::count;
use egui::Context;
use sandtable_exchange::disk::Output;
use sandtable_exchange::import::units::as_csv;
use std::path::PathBuf;

/// A file is being chosen for the table of units.
pub struct ExportUnits;

impl Purpose for ExportUnits {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("table of units", "csv")
    }

    fn is_saving(&self) -> bool {
        true
    }

    fn suggested_file(&self, game: PathBuf) -> PathBuf {
        game.with_extension("units.csv")
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        let Some(Session { project, desk, .. }) = &mut app.session else {
            return;
        };
        // The table must have the ids that the game will be saved with.
        project.settle_new_ids(desk);
        desk.chosen_ids
            .extend(project.game().units.keys().map(ToString::to_string));
        let written =
            project
                .guard()
                .write(&file, Output::Export, &as_csv(&project.in_force.reading));
        let units = count(project.game().units.len(), "unit");
        let file = file.display();
        match written {
            Ok(()) => desk.notice = Some(Notice::done(format!("Exported {units} to {file}."))),
            Err(error) => app.show_problem("Nothing was exported", format!("{file}: {error}")),
        }
    }
}
