//! Replaying a reported game on the version that it was played on.

use crate::app::App;
use crate::app::player::PlayerWindow;
use crate::app::session::Session;
use crate::state::{PlayedGame, Project, ReplayRequest, start_of};
use crate::words::signed;
use sandtable_format::file::Source;
use sandtable_playtest::About;

impl App {
    /// Shows a reported game in the player's window.
    pub(in crate::app) fn replay_report(&mut self, request: ReplayRequest) {
        let Some(Session { project, views, .. }) = &self.session else {
            return;
        };
        let Some(game) = views.played.game(request.game) else {
            return;
        };
        match window_on(&game, project, &request) {
            Ok(window) => self.player = Some(window),
            Err(why) => self.show_problem("This game cannot be replayed", why),
        }
    }
}

fn window_on(
    game: &PlayedGame,
    edited: &Project,
    request: &ReplayRequest,
) -> Result<PlayerWindow, String> {
    let report = game.main();
    let source = Source::parse(&report.game_text);
    let mut project = Project::new(source.map_err(|_| "The game in its report is damaged.")?);
    // A report carries no pictures.
    project.album = edited.album.clone();
    project.show(report.edition.clone());
    let (start, _) = start_of(&project)?;
    let pins = game.pins().into_iter();
    let pins = pins.map(|(report, pin)| (signed(report, pin, project.game()), pin));
    let mut playtest = report.replay(start, pins)?;
    playtest.rewind(request.pin.as_ref().map_or(0, |pin| pin.place));
    let caption = format!(
        "{} · {} · version {}",
        game.players(),
        report.result_in_words(),
        report.version
    );
    let hex = match request.pin.as_ref().map(|pin| &pin.about) {
        Some(About::Hex(label)) => project.ground().numbering.hex(label),
        _ => None,
    };
    let mut window = PlayerWindow::of_replay(project, caption, playtest);
    window.mark(hex);
    Ok(window)
}
