//! Going to a hex by its label, or to a named place.

use crate::app::App;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::state::{Selection, Workspace};
use crate::theme::colors;
use crate::widgets::fields::first_field;
use crate::widgets::{self, note};
use egui::{Context, Ui};
use sandtable_format::hex::Hex;

/// Asks for the hex or place to go to.
pub struct GoingTo {
    text: String,
    is_new: bool,
    problem: Option<String>,
}

impl GoingTo {
    pub fn new() -> Self {
        Self {
            text: String::new(),
            is_new: true,
            problem: None,
        }
    }
}

impl Dialog for GoingTo {
    /// The hex, or none for Cancel.
    type Answer = Option<Hex>;

    fn ask(&mut self, ui: &mut Ui, session: Option<&Session>) -> Option<Self::Answer> {
        let project = &session?.project;
        let ground = project.ground();
        let first = ground.label(Hex::new(0, 0));
        let last = ground.label(Hex::new(ground.columns - 1, ground.rows - 1));
        widgets::title(ui, "Go to a hex");
        let hint = "Its label, or a place name";
        let field = first_field(ui, "Hex label", &mut self.text, hint, &mut self.is_new);
        if field.changed() {
            self.problem = None;
        }
        if let Some(problem) = &self.problem {
            ui.colored_label(colors(ui).error, problem);
        }
        note(
            ui,
            format!("The map runs from {first} at the top left to {last} at the bottom right."),
        );
        if !widgets::answers(ui, [("Go there", true), ("Cancel", false)])? {
            return Some(None);
        }
        let found = project.hex_called(self.text.trim());
        if found.is_none() {
            self.problem = Some(format!(
                "This map has no hex or place “{}”.",
                self.text.trim()
            ));
            self.is_new = true;
        }
        found.map(Some)
    }

    fn answer(self, hex: Option<Hex>, app: &mut App, _: &Context) {
        if let Some(hex) = hex
            && let Some(session) = &mut app.session
        {
            session.go_to_hex(hex);
        }
    }
}

impl Session {
    fn go_to_hex(&mut self, hex: Hex) {
        if self.desk.workspace != Workspace::Playtest {
            self.desk.go_to(Workspace::Map);
            self.desk.selection = Selection::Hex(hex);
        }
        self.desk.canvas.cursor_start = Some(hex);
        self.desk
            .camera
            .close_on(self.project.ground().layout.centre(hex));
    }
}
