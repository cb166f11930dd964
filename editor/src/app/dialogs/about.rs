//! The program's version and licences.

use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::widgets::{self, note};
use egui::Ui;

pub struct About;

impl Dialog for About {
    type Answer = ();

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        widgets::logo(ui, 48.0);
        widgets::title(ui, format!("Sandtable {}", env!("CARGO_PKG_VERSION")));
        ui.label(format!("{}.", env!("CARGO_PKG_DESCRIPTION")));
        note(
            ui,
            "Under the MIT licence. Inter, EB Garamond and JetBrains Mono are under the SIL Open Font License.",
        );
        widgets::answers(ui, [("Close", ())])
    }
}
