//! Keeping every playtest as it is played, and having it back when the game is next opened.

use crate::app::session::PlayStore;
use crate::app::{App, samples};
use crate::safekeeping::playtests::{PlayFiles, PlayKeeper, file_of_sample, files_of_game};
use crate::state::Notice;
use sandtable_playtest::KeptPlay;

impl App {
    fn play_files(&self) -> Option<PlayFiles> {
        let project = &self.session.as_ref()?.project;
        let safe = self.safe.as_ref().map(|safe| &*safe.folder);
        let paths = match &project.file {
            Some(game) => files_of_game(game, safe),
            None => vec![file_of_sample(
                samples::sample_with_text(project.source.text())?,
                safe?,
            )],
        };
        Some(PlayFiles::new(&paths))
    }

    /// For a game that has just been opened.
    pub(in crate::app) fn bring_back_play(&mut self) {
        let Some(mut files) = self.play_files() else {
            return;
        };
        let Some(session) = &mut self.session else {
            return;
        };
        let (play, problem) = files.read();
        if let Some(problem) = problem {
            session.desk.notice = Some(Notice::problem(format!(
                "Earlier playtests cannot be read. {problem}."
            )));
        }
        session.views.playtests.bring_back(play);
        session.play_store = Some(PlayStore {
            game: session.project.file.clone(),
            keeper: PlayKeeper::start(files, self.window.clone()),
            kept: Some(session.views.playtests.changes()),
            has_failed: false,
        });
    }

    /// Hands the keeper whatever is new.
    pub(in crate::app) fn keep_play(&mut self) {
        self.follow_save_as();
        let Some(session) = &mut self.session else {
            return;
        };
        session.pass_on_renames();
        let Some(store) = &mut session.play_store else {
            return;
        };
        let playtests = &session.views.playtests;
        if store.kept != Some(playtests.changes()) {
            store.kept = Some(playtests.changes());
            store.keeper.keep(playtests.kept());
        }
        if let Some(outcome) = store.keeper.outcome() {
            store.has_failed = outcome.is_err();
            if let Err(cause) = outcome {
                let text = format!("The playtest cannot be kept, so save its record. {cause}.");
                session.desk.notice = Some(Notice::problem(text));
            }
        }
    }

    /// Play goes with a game to its new file.
    fn follow_save_as(&mut self) {
        let Some(session) = &self.session else { return };
        let kept_beside = session
            .play_store
            .as_ref()
            .and_then(|store| store.game.as_ref());
        if session.project.file.as_ref() == kept_beside {
            return;
        }
        let Some(files) = self.play_files() else {
            return;
        };
        let Some(session) = &mut self.session else {
            return;
        };
        let keeper = PlayKeeper::start(files, self.window.clone());
        let store = PlayStore {
            game: session.project.file.clone(),
            keeper,
            kept: None,
            has_failed: false,
        };
        // A sample that has been saved is a game of its own, and the next copy of it starts afresh.
        if let Some(old) = session.play_store.replace(store)
            && old.game.is_none()
        {
            old.keeper.keep(KeptPlay::default());
        }
    }
}
