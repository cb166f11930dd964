//! Keeping unsaved work as it is made, and offering it back after a crash.

use super::leaving::Next;
use crate::app::App;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::safekeeping::recovery::{self, Abandoned, Keeper, Label, Snapshot};
use crate::state::{Notice, Project};
use crate::widgets::{self, note};
use egui::{Context, Ui};
use sandtable_format::file::Source;
use sandtable_format::model::PicturePath;
use sandtable_playtest::KeptPlay;
use std::path::PathBuf;
use std::time::Duration;

/// The most seconds of work that a crash costs.
const INTERVAL: f64 = 5.0;

/// The folder of recovery files and earlier saves, with what is in this window's part of it.
pub struct Safe {
    pub folder: PathBuf,
    keeper: Keeper,
    kept: Option<Snapshot>,
    /// The time before which the work is not looked at again.
    due: f64,
}

#[derive(Clone, Copy)]
enum Verdict {
    Recover,
    Later,
    Discard,
}

/// Asks about the first of the pieces of work that crashes have left.
struct Recovery(Vec<Abandoned>);

impl Dialog for Recovery {
    type Answer = Verdict;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        let Abandoned { label, time, .. } = self.0.first()?;
        widgets::title(ui, format!("Recover your work on “{}”?", label.title));
        let what = if label.playtests.is_some() || label.record.is_some() {
            "The game and its playtest were"
        } else {
            "The game was"
        };
        ui.label(format!(
            "Sandtable ended before it was saved. {what} kept as of {time}."
        ));
        note(
            ui,
            label
                .file
                .as_ref()
                .map_or("It has no file yet.".into(), |file| {
                    format!("{} stays as it is until you save.", file.display())
                }),
        );
        widgets::answers(
            ui,
            [
                ("Recover it", Verdict::Recover),
                ("Ask me next time", Verdict::Later),
                ("Throw it away", Verdict::Discard),
            ],
        )
    }

    fn answer(self, verdict: Verdict, app: &mut App, ctx: &Context) {
        let mut all = self.0;
        let work = all.remove(0);
        match verdict {
            // A window holds one game, so the others wait for the next start.
            Verdict::Recover => return app.leave_for(Next::Recovered(work.into()), ctx),
            Verdict::Later => {}
            Verdict::Discard => work.locker.discard(),
        }
        app.offer_abandoned(all);
    }

    fn resists_dismissal(&self) -> bool {
        true
    }
}

impl App {
    /// Without such a folder, nothing is kept but by saving.
    pub fn with_safe(mut self, folder: PathBuf, ctx: &Context) -> Self {
        self.offer_abandoned(recovery::abandoned(&folder));
        self.safe = Some(Safe {
            keeper: Keeper::start(&folder, ctx.clone()),
            folder,
            kept: None,
            due: 0.0,
        });
        self
    }

    fn offer_abandoned(&mut self, all: Vec<Abandoned>) {
        if !all.is_empty() {
            self.open_dialog(Recovery(all));
        }
    }

    /// Opens the work that a crash has left, and goes on keeping it in the same folder.
    pub(in crate::app) fn recover(&mut self, work: Abandoned) {
        let Abandoned {
            label,
            game,
            locker,
            ..
        } = work;
        let mut project = match Source::parse(&game) {
            Ok(source) => Project::new(source),
            Err(error) => {
                let text = crate::words::cannot_read(&locker.folder, &error);
                return self.show_problem("This work cannot be recovered", text);
            }
        };
        match &label.file {
            Some(file) => project = project.with_file(file, label.on_disk),
            None => project.note_in_no_file(),
        }
        for path in PicturePath::all_in(project.history().document()) {
            project.album.borrow_from(&locker.folder, &path);
        }
        let kept = snapshot_of(&project, label.clone());
        self.begin(project);
        if let Some(session) = &mut self.session
            && let Some(Ok(play)) = label.playtests.as_deref().map(KeptPlay::parse)
        {
            session.views.playtests.bring_back(play);
        }
        if let Some(record) = &label.record {
            self.play_record("Recovered", record);
        }
        if let Some(safe) = &mut self.safe
            && let Some(session) = &mut self.session
        {
            safe.keeper.adopt(locker);
            safe.kept = Some(kept);
            session.desk.notice = Some(Notice::done("Your work is back. Save it to keep it."));
        }
    }

    /// Once the work is saved or given up, its recovery file goes.
    pub(in crate::app) fn keep_work_safe(&mut self, ctx: &Context) {
        let has_work = self.has_unsaved_work() && !self.may_quit;
        let Some(safe) = &mut self.safe else {
            return;
        };
        match &mut self.session {
            Some(session) if has_work => safe.keep(session, ctx),
            _ => safe.forget(),
        }
    }
}

impl Safe {
    /// Hands the work to the keeper, if that is due and the work has changed.
    fn keep(&mut self, session: &mut Session, ctx: &Context) {
        if let Some(error) = self.keeper.failure() {
            session.desk.notice = Some(Notice::problem(format!(
                "No recovery file can be written, so save often: {error}."
            )));
        }
        let now = ctx.input(|input| input.time);
        if now < self.due {
            ctx.request_repaint_after(Duration::from_secs_f64(self.due - now + 0.1));
            return;
        }
        // No frame is asked for here, so an idle window comes to rest.
        self.due = now + INTERVAL;
        let work = snapshot_of(&session.project, label_of(session));
        if self.kept.as_ref().is_none_or(|kept| !kept.is_like(&work)) {
            self.keeper.keep(work.clone());
            self.kept = Some(work);
        }
    }

    fn forget(&mut self) {
        if self.kept.is_some() {
            self.kept = None;
            self.keeper.forget();
        }
    }
}

fn label_of(session: &Session) -> Label {
    let Session { project, views, .. } = session;
    // An edited sample comes back as a game with no file, and would not find the sample's play.
    let has_play =
        session.has_unkept_play() || (project.file.is_none() && views.playtests.has_play());
    Label {
        title: project.game().title().into(),
        file: project.file.clone(),
        on_disk: project.on_disk,
        playtests: if has_play {
            Some(views.playtests.kept().text())
        } else {
            None
        },
        record: None,
    }
}

fn snapshot_of(project: &Project, label: Label) -> Snapshot {
    Snapshot {
        label,
        source: project.source.clone(),
        document: project.history().document().clone(),
        album: project.album.clone(),
    }
}
