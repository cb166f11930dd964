//! What each command does, and when it cannot be used.

use super::dialogs::Dialog;
use super::dialogs::ask_name::Naming;
use super::files::{Next, Purpose};
use super::session::WindowRequest;
use super::{App, Session};
use crate::state::Command::{self, *};
use crate::state::{Notice, Question, Selection, Workspace};
use crate::workspaces::{commands, map};
use sandtable_exchange::print::Product;
use sandtable_format::layers::{AsOf, Edition};
use sandtable_format::model::paths;
use sandtable_rules::play::Input;

/// Why a command cannot be used now.
pub fn obstacle(command: Command, session: Option<&Session>) -> Option<&'static str> {
    if matches!(
        command,
        NewGame
            | Open
            | OpenByPath
            | ImportMap
            | Quit
            | Palette
            | SwitchTheme
            | Tour
            | Shortcuts
            | About
    ) {
        return None;
    }
    let Some(session) = session else {
        return Some("No game is open.");
    };
    let project = &session.project;
    let desk = &session.desk;
    let is_playing = desk.workspace == Workspace::Playtest;
    match command {
        Undo | Redo if session.step_name(command).is_none() => Some(if command == Undo {
            "There is nothing to undo."
        } else {
            "There is nothing to redo."
        }),
        Delete
            if is_playing
                || matches!(
                    desk.workspace,
                    Workspace::Rules | Workspace::Addenda | Workspace::Balance
                )
                || desk.selection == Selection::Nothing =>
        {
            Some("Nothing is selected.")
        }
        ZoomIn | ZoomOut | ZoomToFit if !desk.workspace.has_canvas() => {
            Some("The map is not on show.")
        }
        CutHexes | CopyHexes | PasteHexes | SelectAllHexes | SelectLikeHexes | TurnHexes(_)
        | CutOutHexes
            if desk.workspace != Workspace::Map || desk.map.draft.is_some() =>
        {
            Some("This is for editing the map.")
        }
        CutHexes | CopyHexes | SelectLikeHexes | TurnHexes(_) | CutOutHexes
            if desk.selected_hexes().is_empty() =>
        {
            Some("Select some hexes first, with the rectangle, the lasso or by terrain.")
        }
        Use(_) | ResizeMap | Numbering if is_playing => {
            Some("The tools are for editing. Press F5 to leave the playtest.")
        }
        TraceScan | Ask(_) if is_playing => Some("Press F5 to leave the playtest first."),
        Blink if desk.workspace != Workspace::Map || project.scan().is_none() => {
            Some("No scan is on show.")
        }
        RestartPlaytest | EndPhase | SaveRecord | SavePosition | SaveExample
            if !is_playing || session.views.playtest().is_none() =>
        {
            Some("No playtest is running.")
        }
        EndPhase
            if session
                .views
                .playtest()
                .is_some_and(|it| !it.may_end_phase()) =>
        {
            Some("The phase cannot be ended now. The bar above the map says what comes first.")
        }
        AddBox
            if desk.workspace != Workspace::Map
                || commands::selected_track(project, desk).is_none() =>
        {
            Some("Select a track or one of its boxes on the map first.")
        }
        AddVariant | AddCondition | AddAddendum | SecondPrinting | ImportUnits if is_playing => {
            Some("Press F5 to leave the playtest first.")
        }
        Save | SaveAs | SaveToPath | RestoreSave if project.lock().is_some() => {
            Some("Nothing can be saved: this game is from a later Sandtable.")
        }
        RestoreSave if project.file.is_none() => Some("The game has not been saved yet."),
        ExportBatch if session.views.balance.run.is_none() => {
            Some("No bot games have been played in Balance.")
        }
        SecondPrinting
            if project
                .game()
                .addenda
                .values()
                .all(|entry| entry.changes.is_empty()) =>
        {
            Some("No addendum changes the game.")
        }
        CopyScenario | DeleteScenario | AddCondition if project.in_force.scenario_id.is_none() => {
            Some("The game has no scenario.")
        }
        _ => None,
    }
}

/// A command's name as things stand: Undo says what it undoes.
pub fn label(command: Command, session: Option<&Session>) -> String {
    match session.and_then(|session| session.step_name(command)) {
        Some(step) => format!("{}: {step}", command.name()),
        None => command.name(),
    }
}

/// A field that kept the keyboard would go on showing what was typed in it.
fn release_keyboard(ctx: &egui::Context) {
    ctx.request_repaint();
    ctx.memory_mut(|memory| {
        if let Some(id) = memory.focused() {
            memory.surrender_focus(id);
        }
    });
}

impl App {
    pub(super) fn carry_out(&mut self, request: WindowRequest, ctx: &egui::Context) {
        let purpose = match request {
            WindowRequest::Run(command) => return self.run(command, ctx),
            WindowRequest::ChoosePicture(path) => Purpose::Picture(path),
            WindowRequest::CompareWithFile(side) => Purpose::Compare { side },
        };
        release_keyboard(ctx);
        self.choose_file(purpose, ctx);
    }

    pub(super) fn run(&mut self, command: Command, ctx: &egui::Context) {
        release_keyboard(ctx);
        let obstacle = obstacle(command, self.session.as_ref());
        if let Some(session) = &mut self.session {
            session.desk.notice = obstacle.map(Notice::done);
        }
        match command {
            _ if obstacle.is_some() => {}
            NewGame => self.dialog = Some(Dialog::NewGame(Default::default())),
            Open => self.choose_file(Purpose::Open, ctx),
            OpenByPath => self.ask_for_path(Purpose::Open),
            Save => self.save_then(None, ctx),
            SaveAs => self.choose_file(Purpose::Save { then: None }, ctx),
            SaveToPath => self.ask_for_path(Purpose::Save { then: None }),
            ImportMap => self.choose_file(Purpose::OpenTiledMap(None), ctx),
            ImportUnits => self.offer_unit_import(),
            RestoreSave => self.offer_earlier_saves(),
            ExportMap => self.offer_art(Product::Png),
            ExportKit => self.offer_art(Product::Kit),
            ExportModule => self.offer_art(Product::Vassal),
            ExportUnits => self.choose_file(Purpose::ExportUnits, ctx),
            ImportAddenda => self.dialog = Some(Dialog::ImportSheet(Box::default())),
            ExportAddenda => self.offer_export(),
            SaveRecord => self.choose_file(Purpose::SaveRecord, ctx),
            OpenRecord => self.choose_file(Purpose::OpenRecord, ctx),
            ExportBatch => self.choose_file(Purpose::ExportBatch, ctx),

            GoToHex => self.dialog = Some(Dialog::GoTo(super::dialogs::go_to_hex::GoingTo::new())),
            ChooseScan => self.choose_file(Purpose::Picture(paths::scan()), ctx),

            SavePosition | SaveExample | AddVariant | AddCondition | AddAddendum => {
                self.dialog = self
                    .session
                    .as_ref()
                    .map(|it| Dialog::Name(Naming::new(command, it)))
            }
            CutHexes | CopyHexes | PasteHexes => {
                if let Some(it) = &mut self.session {
                    it.with_scope(|scope, _| map::clipboard::run(command, ctx, scope));
                }
            }
            PlayExample(index) => self.play_example(index),
            Close => self.leave_for(Next::StartPage, ctx),
            Quit => self.leave_for(Next::Quit, ctx),
            Palette => self.dialog = Some(Dialog::Palette(Default::default())),
            Tour => self.leave_for(Next::Tour, ctx),
            Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            About => self.dialog = Some(Dialog::About),
            SwitchTheme => {
                self.preferences.is_light ^= true;
                ctx.set_theme(self.preferences.theme());
            }
            _ => {
                if let Some(session) = &mut self.session {
                    session.run(command);
                }
            }
        }
    }
}

impl Session {
    /// What Undo or Redo would take back or do again.
    fn step_name(&self, command: Command) -> Option<&str> {
        let playtest = self
            .views
            .playtest()
            .filter(|_| self.desk.workspace == Workspace::Playtest);
        match (command, self.desk.workspace) {
            (Undo, Workspace::Playtest) => playtest?.earlier().map(|_| "the last input"),
            (Redo, Workspace::Playtest) => playtest?.later().map(|_| "the next input"),
            (Undo, _) => self.project.history().undo_name(),
            (Redo, _) => self.project.history().redo_name(),
            _ => None,
        }
    }

    fn run(&mut self, command: Command) {
        self.desk.rules.pasted = None;
        let project = &mut self.project;
        let desk = &mut self.desk;
        let is_playing = desk.workspace == Workspace::Playtest;
        match command {
            Undo | Redo if is_playing => {
                if let Some(playtest) = self.views.playtest_mut()
                    && let Some(place) = if command == Undo {
                        playtest.earlier()
                    } else {
                        playtest.later()
                    }
                {
                    playtest.rewind(place);
                }
            }
            SelectAllHexes | SelectLikeHexes | TurnHexes(_) | ResizeMap | CutOutHexes
            | Numbering => drop(self.with_scope(|scope, _| map::orders::run(command, scope))),
            Undo => {
                desk.notice = project
                    .undo()
                    .map(|step| Notice::done(format!("Undone: {step}.")))
            }
            Redo => {
                desk.notice = project
                    .redo()
                    .map(|step| Notice::done(format!("Redone: {step}.")))
            }
            Playtest if is_playing => desk.go_to(desk.editing_workspace()),
            Playtest => desk.go_to(Workspace::Playtest),
            Show(workspace) => desk.go_to(workspace),
            RestartPlaytest => {
                if let Some(playtest) = self.views.playtest_mut() {
                    playtest.restart();
                }
            }
            EndPhase => {
                if let Some(playtest) = self.views.playtest_mut() {
                    playtest.play(&Input::End);
                }
            }
            ZoomIn => desk.camera.zoom(1.25),
            ZoomOut => desk.camera.zoom(0.8),
            ZoomToFit => desk.camera.fit(),
            Compare => {
                let as_of = Some(project.edition.as_of)
                    .filter(|&as_of| as_of != AsOf::Printed)
                    .unwrap_or_default();
                desk.go_to(Workspace::Addenda);
                desk.addenda.compare(
                    project.edition_on(None),
                    Edition {
                        as_of,
                        ..project.edition.clone()
                    },
                );
            }
            SecondPrinting => {
                let dates = project.game().addenda_dates();
                let shown = dates
                    .iter()
                    .rfind(|&&day| project.edition.as_of.covers(day));
                desk.question = shown.or(dates.last()).copied().map(Question::Fold);
            }
            ToggleMinimap => desk.canvas.hides_minimap ^= true,
            TraceScan => desk.open_tracing(),
            Blink => desk.map.tracing.blink(),
            AskRules => desk.map.asking.is_open ^= true,
            Ask(topic) => {
                desk.go_to(Workspace::Map);
                desk.map.asking.is_open = true;
                desk.map.asking.topic = topic;
            }
            Toggle(layer) => desk.canvas.toggle(layer),
            Use(tool) => desk.take_up(tool),
            _ => drop(self.with_scope(|scope, _| commands::run(command, scope))),
        }
        self.desk.prune(&self.project);
    }
}
