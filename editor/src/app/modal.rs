//! What a dialog is, and how the window shows the one that it waits on.

use super::App;
use super::session::Session;
use crate::widgets::{self, Button};
use egui::{Context, Id, Ui};
use std::any::TypeId;
use std::path::{Path, PathBuf};

/// A question or a message that the window waits on. [`App::open_dialog`] shows it.
pub trait Dialog: Sized + 'static {
    type Answer;

    /// Draws the form. An answer closes the dialog.
    fn ask(&mut self, ui: &mut Ui, session: Option<&Session>) -> Option<Self::Answer>;

    /// Does what the answer asks for.
    fn answer(self, _answer: Self::Answer, _app: &mut App, _ctx: &Context) {}

    /// Whether it stays open at Esc and at a click beside it.
    fn resists_dismissal(&self) -> bool {
        false
    }

    /// What follows when Esc or a click beside it has closed it.
    fn dismiss(self, _app: &mut App) {}

    /// Whether a thread has yet to give it something to show.
    fn is_busy(&self) -> bool {
        false
    }

    /// Whether a file that is dropped on the window is meant for this dialog.
    fn takes_dropped(&self, _file: &Path) -> bool {
        false
    }

    /// Closes the dialog with a dropped file that it takes.
    fn use_dropped(self, _file: PathBuf, _app: &mut App, _ctx: &Context) {}
}

/// A [`Dialog`] as the window holds it, whatever the type of its answer.
pub trait OpenDialog {
    /// Gives itself back to the app unless it is closed.
    fn show(self: Box<Self>, app: &mut App, ctx: &Context);
    fn kind(&self) -> TypeId;
    fn is_busy(&self) -> bool;
    fn takes_dropped(&self, file: &Path) -> bool;
    fn use_dropped(self: Box<Self>, file: PathBuf, app: &mut App, ctx: &Context);
}

impl<D: Dialog> OpenDialog for D {
    fn show(mut self: Box<Self>, app: &mut App, ctx: &Context) {
        let frame = egui::Frame::popup(&ctx.global_style())
            .inner_margin(20)
            .corner_radius(10);
        let modal = egui::Modal::new(Id::unique(self.kind()))
            .frame(frame)
            .show(ctx, |ui| {
                ui.set_width(440.0);
                ui.spacing_mut().item_spacing.y = 10.0;
                self.ask(ui, app.session.as_ref())
            });
        let is_dismissed = modal.should_close() && !self.resists_dismissal();
        match modal.inner {
            Some(answer) => self.answer(answer, app, ctx),
            None if is_dismissed => self.dismiss(app),
            None => {
                app.dialogs.push(self);
                return;
            }
        }
        ctx.request_repaint();
    }

    fn kind(&self) -> TypeId {
        TypeId::of::<D>()
    }

    fn is_busy(&self) -> bool {
        Dialog::is_busy(self)
    }

    fn takes_dropped(&self, file: &Path) -> bool {
        Dialog::takes_dropped(self, file)
    }

    fn use_dropped(self: Box<Self>, file: PathBuf, app: &mut App, ctx: &Context) {
        Dialog::use_dropped(*self, file, app, ctx);
    }
}

/// Draws the button that goes on, and then Cancel. It gives true for the first and false for the second.
pub fn confirm_or_cancel(ui: &mut Ui, confirm: Button) -> Option<bool> {
    let confirms = confirm.primary().clicked(ui);
    let cancels = Button::cancel().clicked(ui);
    if confirms {
        Some(true)
    } else if cancels {
        Some(false)
    } else {
        None
    }
}

/// Says what went wrong.
struct Problem {
    title: &'static str,
    text: String,
}

impl Dialog for Problem {
    type Answer = ();

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        widgets::title(ui, self.title);
        ui.label(&self.text);
        widgets::answers(ui, [("Close", ())])
    }
}

impl App {
    /// One of another kind that is open waits under it, with all that has been entered there.
    pub(super) fn open_dialog(&mut self, dialog: impl Dialog) {
        self.dialogs.retain(|open| open.kind() != dialog.kind());
        self.dialogs.push(Box::new(dialog));
    }

    pub(super) fn show_problem(&mut self, title: &'static str, text: String) {
        self.open_dialog(Problem { title, text });
    }
}
