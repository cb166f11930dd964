//! Giving out the table of a batch of bot games.

use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::session::Session;
use crate::state::Notice;
use egui::Context;
use sandtable_exchange::disk::Output;
use std::path::PathBuf;

/// A file is being chosen for the table of bot games.
pub struct ExportBatch;

impl Purpose for ExportBatch {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("table", "csv")
    }

    fn is_saving(&self) -> bool {
        true
    }

    fn suggested_file(&self, game: PathBuf) -> PathBuf {
        game.with_extension("bot-games.csv")
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        let Some(Session {
            project,
            desk,
            views,
            ..
        }) = &mut app.session
        else {
            return;
        };
        let Some(run) = &views.balance.run else {
            return;
        };
        let written = run.as_csv().and_then(|table| {
            let written = project.guard().write(&file, Output::Export, &table);
            written.map_err(|error| error.to_string())
        });
        match written {
            Ok(()) => desk.notice = Some(Notice::done(format!("Exported to {}.", file.display()))),
            Err(cause) => app.show_problem(
                "The games were not exported",
                format!("{}: {cause}", file.display()),
            ),
        }
    }
}
