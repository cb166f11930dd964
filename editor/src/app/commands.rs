//! What each command does.

use super::App;
use super::command_state::obstacle;
use super::dialogs::{about, ask_name, command_palette, go_to_hex, new_game, shortcuts};
use super::exports::{bot_games, unit_table};
use super::files::leaving::Next;
use super::files::{compare, records, saving};
use super::imports::{import_sheet, pictures, tiled_map};
use super::opening::OpenGame;
use super::session::{Session, WindowRequest};
use super::{manual, player, testers};
use crate::state::Command::{self, *};
use crate::state::{Notice, Question, TestersPage, WindowTask, Workspace};
use crate::widgets::folding;
use crate::workspaces::{commands, map};
use sandtable_exchange::print::Product;
use sandtable_format::layers::AsOf;
use sandtable_format::model::paths;
use sandtable_rules::play::Input;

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
        release_keyboard(ctx);
        match request {
            WindowRequest::Run(command) => self.run(command, ctx),
            WindowRequest::Task(task) => self.do_task(task, ctx),
        }
    }

    fn do_task(&mut self, task: WindowTask, ctx: &egui::Context) {
        match task {
            WindowTask::ChoosePicture(path) => self.choose_file(pictures::OpenPicture(path), ctx),
            WindowTask::CompareWithFile(side) => {
                self.choose_file(compare::CompareWith { side }, ctx)
            }
            WindowTask::Replay(request) => self.replay_report(request),
            WindowTask::EnterGame(game) => self.enter_game(game),
        }
    }

    pub(super) fn run(&mut self, command: Command, ctx: &egui::Context) {
        release_keyboard(ctx);
        if command == MapOnly {
            folding::set_map_only(ctx, !folding::is_map_only(ctx));
        }
        let is_done = self.run_for_player(command, ctx);
        if is_done {
            return;
        }
        let obstacle = obstacle(command, self.session.as_ref());
        if let Some(session) = &mut self.session {
            session.desk.notice = obstacle.map(Notice::done);
        }
        if obstacle.is_some() || command == MapOnly {
            return;
        }
        match command {
            NewGame => self.open_dialog(new_game::NewGame::default()),
            Open => self.choose_file(OpenGame, ctx),
            OpenByPath => self.ask_for_path(Box::new(OpenGame)),
            Save => self.save_then(None, ctx),
            SaveAs => self.save_as(None, ctx),
            SaveToPath => self.ask_for_path(Box::new(saving::SaveGame { then: None })),
            ImportMap => self.choose_file(tiled_map::OpenTiledMap::default(), ctx),
            ImportUnits => self.offer_unit_import(),
            RestoreSave => self.offer_earlier_saves(),
            ExportMap => self.offer_art_export(Product::Png),
            ExportKit => self.offer_art_export(Product::Kit),
            ExportModule => self.offer_art_export(Product::Vassal),
            WritePack => self.export_pack(ctx),
            TryPack => self.try_pack(),
            AddReports => self.choose_file(testers::AddReports, ctx),
            OpenTurn => self.choose_file(player::OpenTurn, ctx),
            ExportUnits => self.choose_file(unit_table::ExportUnits, ctx),
            ImportAddenda => self.open_dialog(import_sheet::SheetImport::default()),
            ExportAddenda => self.offer_errata_export(),
            SaveRecord => self.choose_file(records::SaveRecord, ctx),
            OpenRecord => self.choose_file(records::OpenRecord, ctx),
            ExportBatch => self.choose_file(bot_games::ExportBatch, ctx),

            GoToHex => self.open_dialog(go_to_hex::GoingTo::new()),
            ChooseScan => self.choose_file(
                pictures::OpenPicture(crate::state::PictureUse::Value(paths::scan())),
                ctx,
            ),

            SavePosition | SaveExample | AddVariant | AddCondition | AddAddendum => {
                if let Some(session) = &self.session {
                    self.open_dialog(ask_name::Naming::new(command, session));
                }
            }
            CutHexes | CopyHexes | PasteHexes => {
                if let Some(it) = &mut self.session {
                    it.with_scope(|scope, _| map::clipboard::run(command, ctx, scope));
                }
            }
            PlayExample(index) => self.play_example(index),
            Close => self.leave_for(Next::StartPage, ctx),
            Quit => self.leave_for(Next::Quit, ctx),
            Palette => self.open_dialog(command_palette::Palette::default()),
            Manual => {
                let desk = self.session.as_ref().map(|session| &session.desk);
                self.manual = Some(match self.player {
                    Some(_) => manual::Manual::for_players(),
                    None => manual::Manual::at(manual::page_for(desk)),
                });
            }
            Tour => self.leave_for(Next::Tour, ctx),
            Shortcuts => self.open_dialog(shortcuts::Shortcuts),
            About => self.open_dialog(about::About),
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
    fn run(&mut self, command: Command) {
        self.desk.rules.pasted = None;
        let project = &mut self.project;
        let desk = &mut self.desk;
        let is_playing = desk.workspace == Workspace::Playtest;
        match command {
            Undo if is_playing => self.rewind_to(sandtable_playtest::Playtest::earlier),
            Redo if is_playing => self.rewind_to(sandtable_playtest::Playtest::later),
            SelectAllHexes | SelectLikeHexes | TurnHexes(_) | ResizeMap | CutOutHexes
            | Numbering => {
                self.with_scope(|scope, _| map::commands::run(command, scope));
            }
            Undo => {
                let step = project.undo();
                desk.notice = step.map(|step| Notice::done(format!("Undone: {step}.")));
            }
            Redo => {
                let step = project.redo();
                desk.notice = step.map(|step| Notice::done(format!("Redone: {step}.")));
            }
            Playtest if is_playing => desk.go_to(desk.editing_workspace()),
            Playtest => desk.go_to(Workspace::Playtest),
            ExportPack => {
                desk.go_to(Workspace::Testers);
                desk.testers.page = TestersPage::Pack;
            }
            Show(workspace) => desk.go_to(workspace),
            TurnTo(page) => {
                desk.go_to(Workspace::Rules);
                desk.rules.turn_to(page);
            }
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
            ZoomToSheet => desk.camera.fit_sheet(),
            Compare => self.compare_with_printed(),
            SecondPrinting => self.ask_about_second_printing(),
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
            _ => {
                self.with_scope(|scope, _| commands::run(command, scope));
            }
        }
        self.desk.prune(&self.project);
    }

    /// Takes the playtest to the place on its timeline that `find_place` gives, if there is one.
    fn rewind_to(&mut self, find_place: fn(&sandtable_playtest::Playtest) -> Option<usize>) {
        if let Some(playtest) = self.views.playtest_mut()
            && let Some(place) = find_place(playtest)
        {
            playtest.rewind(place);
        }
    }

    /// Compares the printed game with the date on show or, if that is the printed game, with the latest.
    fn compare_with_printed(&mut self) {
        let mut later = self.project.edition.clone();
        if later.as_of == AsOf::Printed {
            later.as_of = AsOf::Latest;
        }
        self.desk.go_to(Workspace::Addenda);
        let printed = self.project.edition_on(None);
        self.desk.addenda.compare(printed, later);
    }

    /// It would take in the addenda that are on show or, if none is, all of them.
    fn ask_about_second_printing(&mut self) {
        let as_of = self.project.edition.as_of;
        let dates = self.project.game().addenda_dates();
        let shown = dates.iter().rfind(|&&day| as_of.covers(day));
        self.desk.question = shown.or(dates.last()).copied().map(Question::Fold);
    }
}
