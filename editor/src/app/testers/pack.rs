//! Writing a pack, and trying it first.

use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::session::Session;
use crate::state::Notice;
use egui::Context;
use sandtable_exchange::disk::Output;
use sandtable_exchange::pack::{self, Pack, StoredGame};
use sandtable_format::layers::Edition;
use std::io::Cursor;
use std::path::PathBuf;

const FAILED: &str = "The pack was not written";

/// A file is being chosen for a pack that is ready to be written.
pub struct ExportPack(Pack);

impl App {
    /// What would keep playtesters from playing is said before a file is asked for.
    pub(in crate::app) fn export_pack(&mut self, ctx: &Context) {
        match self.session.as_mut().map(Session::make_pack) {
            Some(Ok(pack)) => self.choose_file(ExportPack(pack), ctx),
            Some(Err(why)) => self.show_problem(FAILED, why),
            None => {}
        }
    }

    /// Opens in the player's window the pack that would be written now.
    pub(in crate::app) fn try_pack(&mut self) {
        let Some(session) = &mut self.session else {
            return;
        };
        let unpacked = session.make_pack().and_then(|pack| {
            let stored = StoredGame::unpack(Cursor::new(&pack.bytes));
            Ok((stored.map_err(|error| error.to_string())?, pack))
        });
        match unpacked {
            Ok((stored, pack)) => self.show_unpacked(stored, &pack.bytes),
            Err(why) => self.show_problem("No pack can be made", why),
        }
    }
}

impl Session {
    fn make_pack(&mut self) -> Result<Pack, String> {
        let Self { project, desk, .. } = self;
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
        Pack::new(
            &project.source,
            project.history().document(),
            &project.album,
            &chosen,
        )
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
        if !pack.warnings.is_empty() {
            app.show_problem(
                "The pack is written, but not all is well",
                pack.warnings.join("\n"),
            );
        }
    }
}
