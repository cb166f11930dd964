//! Tracing a scan: a panel that leads from the picture to the terrain.

mod aligning;
mod fitting;
mod nudging;
mod proposing;

pub use proposing::mark_hexes;

use crate::canvas::{Gallery, Hung};
use crate::state::Command;
use crate::state::{Action, Scope, TracingView, Work};
use crate::theme::colors;
use crate::widgets::Control;
use crate::widgets::{self, Button, fields::tick_box, icons, labelled, note};
use egui::Ui;
use sandtable_format::edit::Gesture;
use sandtable_format::model::{PicturePath, Scan, paths};

/// What tracing keeps from frame to frame.
#[derive(Default)]
pub struct Tracing {
    aligner: aligning::Aligner,
    proposer: proposing::Proposer,
    /// The drag of the opacity's slider.
    fading: Option<Gesture>,
}

impl Tracing {
    /// Whether the picture is being read.
    pub fn is_busy(&self) -> bool {
        self.aligner.is_busy() || self.proposer.is_busy()
    }

    /// True if the picture is being aligned, which takes the whole workspace.
    pub fn show_aligning(&mut self, ui: &mut Ui, scope: &mut Scope) -> bool {
        self.proposer.collect(scope);
        self.aligner.show(ui, scope)
    }

    /// In the inspector's place.
    pub fn show_panel(&mut self, ui: &mut Ui, scope: &mut Scope) {
        panel(ui, |ui| self.steps(ui, scope));
    }

    fn steps(&mut self, ui: &mut Ui, scope: &mut Scope) {
        scope.desk.map.tracing.is_open = !is_closed(ui, "Trace a scan", "Close tracing");
        let Some((picture, scan)) = scope.project.scan() else {
            return invite(ui, scope);
        };
        let is_aligned = scan.alignment().is_some();
        widgets::section(ui, "1 · Picture", |ui| {
            if show_picture(ui, scope, picture) && is_aligned {
                self.show_proofing(ui, scope, scan);
            }
        });
        widgets::section(ui, "2 · Align and number", |ui| {
            ui.horizontal_wrapped(|ui| {
                let align = if is_aligned {
                    Button::new("Align again")
                } else {
                    Button::new("Align it").primary()
                };
                if align
                    .tip("Click the centres of three hexes in the picture.")
                    .clicked(ui)
                {
                    scope.desk.begin_aligning();
                }
                if Button::new("Type two labels…")
                    .tip("Number the hexes as the picture does.")
                    .clicked(ui)
                {
                    scope.run(Command::Numbering);
                }
            });
            if let Some(alignment) = scan.alignment() {
                nudging::show(ui, scope, alignment);
            }
        });
        if is_aligned {
            widgets::section(ui, "3 · Terrain", |ui| self.proposer.show(ui, scope));
            widgets::section(ui, "Or keep the picture", |ui| show_art(ui, scope, scan));
        }
    }

    fn show_proofing(&mut self, ui: &mut Ui, scope: &mut Scope, scan: &Scan) {
        let tracing = &mut scope.desk.map.tracing;
        ui.horizontal(|ui| {
            let views = [
                (TracingView::Scan, "Scan"),
                (TracingView::Both, "Both"),
                (TracingView::Map, "Map only"),
            ];
            widgets::choose(ui, ui.available_width() - 84.0, &views, &mut tracing.view);
            if Button::new("Blink")
                .icon(icons::EYE)
                .tip("Flips between scan and map.   Q")
                .clicked(ui)
            {
                tracing.blink();
            }
        });
        labelled(ui, "Opacity", |ui| {
            let slider = widgets::slider::Slider {
                name: "Opacity",
                value: scan.opacity() as f32,
                range: 0.0..=100.0,
                step: 5.0,
                shades: None,
            };
            let (_, moved) = slider.show(ui, ui.available_width() - 48.0);
            ui.add_sized(
                [40.0, crate::theme::CONTROL_HEIGHT],
                egui::Label::new(format!("{}%", scan.opacity())),
            );
            let Some(percent) = moved else { return };
            scope.desk.map.tracing.view = TracingView::Both;
            let gesture = *self.fading.get_or_insert_with(|| scope.desk.new_gesture());
            let work: Work =
                Box::new(move |edit, _| edit.set(&paths::scan().key("opacity"), percent as i32));
            scope.actions.push(Action::EditFile {
                name: "Change the scan's opacity".into(),
                gesture: Some(gesture),
                work,
            });
        });
        if self.fading.is_some() && !ui.input(|input| input.pointer.any_down()) {
            self.fading = None;
        }
    }
}

fn panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    crate::workspaces::inspector::PANEL.show_open(ui, contents);
}

/// The panel's title, with a cross.
fn is_closed(ui: &mut Ui, title: &str, cross: &str) -> bool {
    let mut is_closed = false;
    widgets::block(ui, 16, |ui| {
        is_closed = widgets::closable_title(ui, title, cross)
    });
    is_closed
}

fn invite(ui: &mut Ui, scope: &mut Scope) {
    widgets::block(ui, 16, |ui| {
        ui.label(
            "Lay a scan, a photograph or a sketch of your map under the grid, and paint over it.",
        );
        if Button::new("Choose a picture…")
            .tip("A scan or photograph of a map, as PNG or JPEG")
            .icon(icons::FOLDER)
            .primary()
            .clicked(ui)
        {
            scope.run(Command::ChooseScan);
        }
        note(
            ui,
            format!(
                "{}A copy of it is saved with the game.",
                crate::platform::if_file_drop("Or drop a PNG or JPEG on this window. ")
            ),
        );
    });
}

/// False if it cannot be shown.
fn show_picture(ui: &mut Ui, scope: &mut Scope, picture: &PicturePath) -> bool {
    ui.horizontal(|ui| {
        if widgets::picture_row(ui, picture, ui.available_width())
            .named("Choose another scan")
            .clicked()
        {
            scope.run(Command::ChooseScan);
        }
        if Button::icon_only(icons::TRASH, "Remove the scan").clicked(ui) {
            scope.edit_file("Remove the scan", |edit, _| edit.unset(&paths::scan()));
        }
    });
    let Hung::Failed(cause) = Gallery::look_up(ui.ctx(), picture) else {
        return true;
    };
    ui.colored_label(
        colors(ui).warning,
        format!("{cause} Click its name to find it. It keeps its alignment."),
    );
    false
}

fn show_art(ui: &mut Ui, scope: &mut Scope, scan: &Scan) {
    switch_of_scan(ui, scope, "art", "Use it as the map's art", scan.art);
    if scan.art {
        let name = "Draw the grid and numbers on it";
        switch_of_scan(ui, scope, "grid", name, scan.grid);
    }
    note(
        ui,
        "Art shows in the playtest too. The rules go by what is painted beneath it.",
    );
}

fn switch_of_scan(ui: &mut Ui, scope: &mut Scope, key: &'static str, name: &str, mut is_on: bool) {
    if tick_box(ui, &mut is_on, name).changed() {
        scope.edit_file("Change the map's art", move |edit, desk| {
            desk.map.tracing.view = TracingView::Both;
            let value = if is_on { Some(true.into()) } else { None };
            edit.write(&paths::scan().key(key), value)
        });
    }
}
