//! Writing a pack.

use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::session::Session;
use crate::state::Notice;
use egui::Context;
use sandtable_exchange::disk::Output;
use sandtable_exchange::pack::{self, Pack};
use sandtable_format::layers::Edition;
use std::path::PathBuf;

const FAILED: &str = "The pack was not written";

/// A file is being chosen for a pack that is ready to be written.
pub struct ExportPack(Pack);

impl App {
    /// What would keep playtesters from playing is said before a file is asked for.
    pub(in crate::app) fn export_pack(&mut self, ctx: &Context) {
        let Some(Session { project, desk, .. }) = &mut self.session else {
            return;
        };
        // Otherwise the next save would change ids that the reports name.
        project.settle_new_ids(desk);

        let scenario = if desk.testers.packs_one_scenario {
            project.in_force.scenario_id.clone()
        } else {
            None
        };
        let chosen = Edition {
            scenario,
            ..project.edition.clone()
        };
        match Pack::new(
            &project.source,
            project.history().document(),
            &project.album,
            &chosen,
        ) {
            Ok(pack) => self.choose_file(ExportPack(pack), ctx),
            Err(why) => self.show_problem(FAILED, why),
        }
    }
}

impl Purpose for ExportPack {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("pack", pack::EXTENSION)
    }

    fn is_saving(&self) -> bool {
        true
    }

    fn suggested_file(&self, game: PathBuf) -> PathBuf {
        game.with_extension(pack::EXTENSION)
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        let Some(Session { project, desk, .. }) = &mut app.session else {
            return;
        };
        let Self(pack) = *self;
        if let Err(error) = project.guard().write(&file, Output::Export, &pack.bytes) {
            return app.show_problem(FAILED, format!("{}: {error}", file.display()));
        }
        desk.notice = Some(Notice::done(format!(
            "Wrote {}: {}.",
            file.display(),
            pack.summary
        )));
        desk.testers.last_pack = Some(file);
        if !pack.warnings.is_empty() {
            app.show_problem(
                "The pack is written, but not all is well",
                pack.warnings.join("\n"),
            );
        }
    }
}
