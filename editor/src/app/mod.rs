//! The window: it holds the open game, shows the panels and carries out what they queue.

mod bars;
mod command_state;
mod commands;
mod dialogs;
mod exports;
mod file_choice;
mod files;
mod imports;
mod manual;
mod modal;
mod opening;
mod panels;
mod player;
mod preferences;
mod samples;
mod session;
mod start_page;
mod testers;
mod tour;

pub use file_choice::desktop_dialog::{FileReply, FileRequest};
pub(crate) use opening::is_for_players;

use crate::state::{Checker, Command, Project, SavedView};
use crate::theme;
use egui::{Ui, ViewportCommand};
use files::leaving::Next;
use modal::OpenDialog;
use preferences::Preferences;
use sandtable_format::model::Ground;
use sandtable_scene::Sheet;
use session::{Session, WindowRequest};
use std::sync::Arc;

const APP_ID: &str = "sandtable";

/// The whole window, with the game that is open in it.
pub struct App {
    /// For threads that have news for it.
    window: egui::Context,
    /// Without one, the start page shows.
    session: Option<Session>,
    /// While there is one, it takes the place of the editor.
    player: Option<player::PlayerWindow>,
    start_page: start_page::StartPage,
    /// The last is on show, and the others wait for it.
    dialogs: Vec<Box<dyn OpenDialog>>,
    manual: Option<manual::Manual>,
    preferences: Preferences,
    checker: Checker,
    safe: Option<files::recovery::Safe>,
    watch: Option<crate::safekeeping::file_watch::Watch>,
    exports: Vec<exports::art::Running>,
    /// Without it, paths are typed.
    desktop: Option<file_choice::desktop_dialog::Desktop>,
    /// The designer has said what is to become of unsaved work.
    may_quit: bool,
    window_title: String,
}

/// Opens the window, with a file in it if one is given. It returns when the window is closed.
pub(crate) fn launch(file: Option<&std::path::Path>) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_title("Sandtable")
        .with_icon(theme::icon());
    let viewport = viewport
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([900.0, 560.0]);
    let create = |context: &eframe::CreationContext| {
        let mut app = App::new(context);
        if let Some(folder) = eframe::storage_dir(APP_ID) {
            app = app.with_safe(folder, &context.egui_ctx);
        }
        if let Some(file) = file {
            app.open_at_launch(file, &context.egui_ctx);
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    let options = eframe::NativeOptions {
        viewport,
        // Quit in the default menu of macOS ends the program unasked. Without that menu, Cmd+Q is our own command.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    eframe::run_native("Sandtable", options, Box::new(create))
}

impl App {
    /// A window on its start page.
    pub fn new(context: &eframe::CreationContext) -> Self {
        let ctx = context.egui_ctx.clone();
        let preferences = Preferences::load(context.storage);
        theme::install(&ctx);
        ctx.set_theme(preferences.theme());
        Self {
            window: ctx.clone(),
            session: None,
            player: None,
            start_page: start_page::StartPage::default(),
            dialogs: Vec::new(),
            manual: None,
            preferences,
            checker: Checker::start(&ctx),
            safe: None,
            watch: None,
            exports: Vec::new(),
            desktop: Some(Arc::new(file_choice::desktop_dialog::show)),
            may_quit: false,
            window_title: String::new(),
        }
    }

    /// Asks for paths to be typed, so that a test opens nothing on the desktop.
    pub fn without_native_dialogs(self) -> Self {
        Self {
            desktop: None,
            ..self
        }
    }

    /// Has a test answer in place of the desktop's file dialog.
    pub fn with_file_dialog(
        self,
        dialog: impl Fn(FileRequest) -> FileReply + Send + Sync + 'static,
    ) -> Self {
        Self {
            desktop: Some(Arc::new(dialog)),
            ..self
        }
    }

    /// Draws maps with a pixel to a hex, so that a test which looks at no pixels does not wait for them.
    pub fn with_rough_maps(self, ctx: &egui::Context) -> Self {
        crate::canvas::keep_rough(ctx);
        self
    }

    /// Whether findings, or other work of the threads that is on show, are still to come.
    pub fn is_checking(&self) -> bool {
        let is_busy = match self.dialogs.last() {
            Some(dialog) => dialog.is_busy(),
            None => !self.exports.is_empty(),
        };
        if is_busy {
            return true;
        }
        if let Some(player) = &self.player {
            return player.is_busy();
        }
        let Some(session) = &self.session else {
            return self.start_page.is_busy();
        };
        let Session { project, desk, .. } = session;
        project.is_checking(desk)
            || session.views.is_busy(project, desk)
            || session.gallery.is_loading()
    }

    /// Whether the findings on show are those of the game as it stands.
    pub fn has_findings(&self) -> bool {
        self.session
            .as_ref()
            .is_some_and(|session| session.project.is_checked)
    }

    /// Where a point of the sheet is in the window, for a test to aim the mouse at.
    pub fn on_screen(
        &self,
        point: impl FnOnce(&Sheet, &Ground) -> kurbo::Point,
    ) -> Option<egui::Pos2> {
        let (project, desk) = match (&self.player, &self.session) {
            (Some(player), _) => (&player.project, &player.desk),
            (None, Some(session)) => (&session.project, &session.desk),
            (None, None) => return None,
        };
        Some(crate::canvas::pos(
            desk.camera
                .to_screen(point(&project.sheet, project.ground())),
        ))
    }

    /// Makes this the open game, in place of any other.
    fn begin(&mut self, project: Project) {
        if let Some(file) = &project.file {
            self.preferences.remember(file);
        }
        self.end();
        let view = project
            .file
            .as_ref()
            .and_then(|file| self.preferences.view_of(file));
        let Session { project, desk, .. } = self.session.insert(Session::new(project));
        if let Some(view) = view {
            view.restore(project, desk);
        }
        self.bring_back_play();
    }

    /// Closes the open game, whether or not it is saved.
    fn end(&mut self) {
        self.close_player();
        self.keep_play();
        self.keep_view();
        self.session = None;
    }

    fn keep_view(&mut self) {
        if let Some(Session { project, desk, .. }) = &self.session
            && let Some(file) = &project.file
        {
            self.preferences
                .keep_view(file, SavedView::of(project, desk));
        }
    }

    fn is_asking(&self) -> bool {
        !self.dialogs.is_empty()
            || self
                .session
                .as_ref()
                .is_some_and(|session| session.desk.question.is_some())
    }

    fn take_input(&mut self, ctx: &egui::Context) {
        let dropped = ctx.input(|input| {
            Vec::from_iter(
                input
                    .raw
                    .dropped_files
                    .iter()
                    .map(|file| file.path().to_owned()),
            )
        });
        self.open_dropped(dropped, ctx);
        let may_delete = self.player.is_none()
            && command_state::obstacle(Command::Delete, self.session.as_ref()).is_none();
        let desk = self.session.as_ref().map(|session| &session.desk);
        if !self.is_asking()
            && let Some(command) = crate::menus::pressed(ctx, desk, may_delete)
        {
            self.run(command, ctx);
        }
    }

    fn collect_findings(&mut self, ctx: &egui::Context) {
        let is_drawing = ctx.input(|input| input.pointer.primary_down());
        if let Some(Session { project, desk, .. }) = &mut self.session {
            project.collect_findings(&self.checker, desk, is_drawing);
        }
    }

    fn show_editor(&mut self, ui: &mut Ui) -> Vec<WindowRequest> {
        let ctx = &ui.ctx().clone();
        let mut commands = Vec::from_iter(
            bars::title_bar::show(ui, self.session.as_ref()).map(WindowRequest::Run),
        );
        match &mut self.session {
            Some(session) => commands.extend(session.show(ui)),
            None => match self.start_page.show(ui, &self.preferences.recent) {
                Some(start_page::Choice::Run(command)) => {
                    commands.push(WindowRequest::Run(command))
                }
                Some(start_page::Choice::Sample(game)) => self.leave_for(Next::Unsaved(game), ctx),
                Some(start_page::Choice::Recent(file)) => self.open_any_file(file, ctx),
                None => {}
            },
        }
        commands.extend(self.guide(ui));
        commands
    }

    fn retitle(&mut self, ctx: &egui::Context) {
        let title = match (&self.player, &self.session) {
            (Some(player), _) => format!("{} – Sandtable", player.project.game().title()),
            (None, Some(Session { project, .. })) => {
                let mark = if project.is_changed { "• " } else { "" };
                format!("{mark}{} – Sandtable", project.game().title())
            }
            (None, None) => "Sandtable".into(),
        };
        if title != self.window_title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }
}

impl eframe::App for App {
    /// Unlike `ui`, this also runs while the window is minimised.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested()) {
            if let Some(player) = &mut self.player {
                player.keep();
            }
            self.may_quit |= !self.has_unsaved_work() && self.exports.is_empty();
            if !self.may_quit {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
                self.leave_for(Next::Quit, ctx);
            }
        }
        self.keep_work_safe(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        self.follow_the_file(ctx);
        self.take_input(ctx);
        self.collect_findings(ctx);
        let commands = if self.player.is_some() {
            Vec::from_iter(self.show_player(ui).into_iter().map(WindowRequest::Run))
        } else {
            self.show_editor(ui)
        };
        if let Some(manual) = &mut self.manual {
            let is_open = manual.show(ctx);
            if !is_open {
                self.manual = None;
            }
        }
        self.watch_exports(ctx);
        if let Some(dialog) = self.dialogs.pop() {
            dialog.show(self, ctx);
        }
        for request in commands {
            self.carry_out(request, ctx);
        }
        // An edit of this frame need not wait for the next to be checked.
        if !self.has_findings() {
            self.collect_findings(ctx);
        }
        self.keep_play();
        self.retitle(ctx);
        crate::widgets::finish_controls(ui);
        crate::widgets::note_claims_to_keyboard(ctx, self.is_asking());
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.keep_view();
        self.preferences.store(storage);
    }
}
