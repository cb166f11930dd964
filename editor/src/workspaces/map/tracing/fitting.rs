//! Giving the map the size and layout of its picture, and saying first what that would cost.

use crate::jobs::{Errand, Revision};
use crate::state::Project;
use crate::theme::colors;
use crate::widgets;
use crate::widgets::note;
use egui::Ui;
use sandtable_exchange::import::tracing::Lattice;
use sandtable_format::edit::{Reshaped, Reshaping, Resize};

/// The first hex stays where it is. There is none if the map has that size.
pub fn resize_to(project: &Project, lattice: Lattice) -> Option<Resize> {
    let east = lattice.columns - project.ground().columns;
    let south = lattice.rows - project.ground().rows;
    ((east, south) != (0, 0)).then(|| Resize {
        east,
        south,
        zones_follow: true,
        ..Resize::default()
    })
}

/// What would fall off the map.
#[derive(Default)]
pub struct FallingOff {
    asked: Option<(Revision, Option<Resize>)>,
    errand: Errand<Vec<String>>,
    lines: Vec<String>,
}

impl FallingOff {
    /// Whether it is still being worked out.
    pub fn is_busy(&self) -> bool {
        self.errand.is_busy()
    }

    /// Works it out again if the game or the size has changed.
    pub fn follow(&mut self, ui: &Ui, project: &Project, lattice: Lattice) {
        let resize = resize_to(project, lattice);
        let asked = Some((project.revision, resize));
        if self.asked != asked {
            self.asked = asked;
            let file = project.history().document().clone();
            let losses = move |resize| match Reshaped::of(&file, &Reshaping::Resize(resize)) {
                Ok(reshaped) => reshaped.losses,
                Err(refusal) => vec![refusal.to_string()],
            };
            self.errand
                .start(ui.ctx(), move |_| resize.map(losses).unwrap_or_default());
        }
        if let Some(lines) = self.errand.collect() {
            self.lines = lines.unwrap_or_default();
        }
    }

    /// The list, and a warning if the picture lays its hexes out another way.
    pub fn show(&self, ui: &mut Ui, project: &Project, lattice: Lattice) {
        const MOST: usize = 12;
        let has_lines = project.game().map.iter().any(|map| {
            map.roads
                .values()
                .chain(map.hexsides.values())
                .any(|all| !all.is_empty())
        });
        if has_lines && lattice.layout != project.ground().layout {
            ui.colored_label(
                colors(ui).warning,
                "The picture lays its hexes out another way. Roads and hexsides that you have drawn will no longer join up.",
            );
        }
        if !self.lines.is_empty() {
            ui.colored_label(colors(ui).warning, "At that size, these would fall off:");
        }
        for line in self.lines.iter().take(MOST) {
            note(ui, line);
        }
        widgets::note_the_rest(ui, self.lines.len(), MOST);
    }
}
