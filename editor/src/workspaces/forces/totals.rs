//! The listed units added up, by side and by the turn on which the scenario brings them in.

use crate::state::unit_listing::Listing;
use crate::state::{Placement, Project, Scope};
use crate::theme::{self, colors};
use crate::widgets::grid::{self, Grid};
use crate::widgets::{self, line_of_text, note};
use egui::{Align2, Sense, Ui, WidgetInfo, vec2};
use sandtable_format::model::{Kind, Role, SideId};
use std::collections::BTreeMap;

const EXPLANATION: &str = "These are the units that the table lists, in this scenario. \
    Steps and strength are those of combat units as they start. \
    A unit that comes by chance or from a pool counts on its first turn.";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum When {
    SetUp,
    Turn(u32),
    OutOfPlay,
    Tray,
}

#[derive(Clone, Copy, Default)]
struct Sum {
    units: usize,
    /// Of combat units alone, as they start.
    steps: u32,
    strength: f64,
}

impl Sum {
    fn plus(self, other: Self) -> Self {
        Self {
            units: self.units + other.units,
            steps: self.steps + other.steps,
            strength: self.strength + other.strength,
        }
    }
}

/// By the side's place in the game; units of none come last.
fn add_up(project: &Project, listing: &Listing) -> BTreeMap<usize, BTreeMap<When, Sum>> {
    let game = project.game();
    let scenario = project.in_force.scenario().map(|(_, scenario)| scenario);
    let mut sides = BTreeMap::<usize, BTreeMap<When, Sum>>::new();
    for (id, unit) in listing
        .units
        .iter()
        .filter_map(|id| game.units.get_key_value(id))
    {
        let when = match project.placements.get(id) {
            Some(Placement::SetUp(_) | Placement::Arrives(_, 0)) => When::SetUp,
            Some(&Placement::Arrives(_, turn)) => When::Turn(turn),
            Some(Placement::OutOfPlay(_)) => When::OutOfPlay,
            None => When::Tray,
        };
        let step = scenario
            .and_then(|scenario| scenario.setup.get(id))
            .map_or(1, |setup| setup.step());
        let own = match game.role_of(unit) {
            Role::Combat => Sum {
                units: 1,
                steps: (unit.steps() + 1).saturating_sub(step),
                strength: unit.strength(step),
            },
            _ => Sum {
                units: 1,
                ..Sum::default()
            },
        };
        let side = game
            .side_of(unit.formation.as_ref())
            .and_then(|id| game.sides.get_index_of(id));
        let sum = sides
            .entry(side.unwrap_or(usize::MAX))
            .or_default()
            .entry(when)
            .or_default();
        *sum = sum.plus(own);
    }
    sides
}

/// A grid for each side, in place of the table.
pub fn show(ui: &mut Ui, scope: &mut Scope, listing: &Listing) {
    let game = scope.game();
    let sides = add_up(scope.project, listing);
    widgets::scrolling(ui, |ui| {
        egui::Frame::new().inner_margin(16).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(720.0));
            ui.spacing_mut().item_spacing.y = 8.0;
            for (&index, sums) in &sides {
                let id = game.sides.get_index(index).map(|(id, _)| id);
                side(ui, scope, id, sums);
            }
            note(ui, EXPLANATION);
        });
    });
}

fn side(ui: &mut Ui, scope: &Scope, side: Option<&SideId>, sums: &BTreeMap<When, Sum>) {
    let name = side.map_or("No side".into(), |id| scope.game().name_of(Kind::Side, id));
    ui.horizontal(|ui| {
        widgets::side_icon(ui, scope.game(), side);
        widgets::title(ui, &name);
    });
    let headings = ["When", "Units", "Steps", "Strength", "Strength so far"];
    Grid::show(
        ui,
        ("totals", side),
        &[
            (90.0, 1.5),
            (50.0, 1.0),
            (50.0, 1.0),
            (66.0, 1.0),
            (104.0, 1.0),
        ],
        |ui, grid| {
            for (cell, text) in grid.head(ui).into_iter().zip(headings) {
                grid::heading(ui, cell, text);
            }
            let mut all = Sum::default();
            for (when, &sum) in sums {
                all = all.plus(sum);
                let (when, so_far) = match when {
                    When::SetUp => ("Set up".into(), Some(all.strength)),
                    When::Turn(turn) => (scope.project.turn_in_words(*turn), Some(all.strength)),
                    When::OutOfPlay => ("Out of play".into(), None),
                    When::Tray => ("In the tray".into(), None),
                };
                row(ui, grid, &name, &when, sum, so_far, theme::body(13.0));
            }
            row(ui, grid, &name, "In all", all, None, theme::bold(13.0));
        },
    );
    ui.add_space(8.0);
}

fn row(
    ui: &mut Ui,
    grid: &Grid,
    side: &str,
    when: &str,
    sum: Sum,
    so_far: Option<f64>,
    font: egui::FontId,
) {
    let number = |strength: f64| ((strength * 100.0).round() / 100.0).to_string();
    let figures = [
        sum.units.to_string(),
        sum.steps.to_string(),
        number(sum.strength),
        so_far.map(number).unwrap_or_default(),
    ];
    let cells = grid.row(ui, 28.0);
    let told = format!(
        "{side}, {when}: units {}, steps {}, strength {}",
        figures[0], figures[1], figures[2]
    );
    ui.interact(cells[0], ui.scope_id().with(when), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, &told));
    let write = |at, anchor, text: &str| {
        line_of_text(ui, at, anchor, text, font.clone(), colors(ui).text, 200.0)
    };
    write(
        cells[0].left_center() + vec2(10.0, 0.0),
        Align2::LEFT_CENTER,
        when,
    );
    for (cell, text) in cells[1..].iter().zip(&figures) {
        write(cell.center(), Align2::CENTER_CENTER, text);
    }
}
