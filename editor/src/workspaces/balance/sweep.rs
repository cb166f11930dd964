//! Try other values: the same games on several values of one number, and where they come out even.

use super::{ink_of_side, setup};
use crate::state::bot_batch::{Request, Run};
use crate::state::{Project, Scope};
use crate::theme::{self, colors};
use crate::widgets::fields::text_box;
use crate::widgets::{
    self, Button, charts, dropdown_button, icons, labelled, line_of_text, note, search_menu,
};
use crate::words::{self, percent, plain_value};
use crate::workspaces::addenda;
use crate::workspaces::page::{self, card, rule_line};
use egui::{Align2, Rect, Ui, pos2};
use sandtable_analysis::fair_setting::{
    lean, main_numbers, most_even, number_at, numbers_of_special_rules, values_around,
};
use sandtable_analysis::statistics::Estimate;
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::{InForce, TriedValue};
use sandtable_format::wording::title_of;
use sandtable_rules::rules::Verdict;

/// The page “Other values”: its number, its values and their run.
#[derive(Default)]
pub struct Sweep {
    path: Option<Path>,
    typed: String,
    /// The values that were played, each with a version in the run.
    values: Vec<Value>,
    pub run: Option<Run>,
    refusal: Option<String>,
    /// A value has just been taken. That edit leaves the games as good as they were.
    has_taken: bool,
}

impl Sweep {
    /// Of the number at a path, with values round the one in force.
    pub fn of(in_force: &InForce, path: &Path) -> Self {
        let Some((path, value)) = number_at(in_force, path) else {
            return Self::default();
        };
        Self {
            typed: Vec::from_iter(values_around(&path, &value).iter().map(plain_value)).join(", "),
            path: Some(path),
            ..Self::default()
        }
    }

    /// The form, and under it the results so far.
    pub fn show(&mut self, ui: &mut Ui, scope: &mut Scope, request: &Request) {
        if std::mem::take(&mut self.has_taken)
            && let Some(run) = &mut self.run
        {
            run.stand_for(scope.project);
        }
        card(ui, |ui| self.form(ui, scope, request));
        let (Some(path), Some(run)) = (&self.path, &self.run) else {
            return;
        };
        if run.played() == 0 {
            return;
        }
        let leans = Vec::from_iter(
            run.versions
                .iter()
                .map(|it| lean(&it.totals, it.board().sides())),
        );
        let Some((evenest, is_even)) = most_even(&leans) else {
            return;
        };
        card(ui, |ui| {
            widgets::title(ui, words::evenness(&run.versions[evenest].name, is_even));
            let board = run.versions[0].board();
            let sides = Vec::from_iter(
                board
                    .sides()
                    .map(|side| (board.side_name(side), ink_of_side(ui, board, side))),
            );
            charts::legend(ui, sides.iter().map(|(name, ink)| (name.as_str(), *ink)));
            let marked = if is_even { Some(evenest) } else { None };
            plot(ui, run, marked);
            ui.spacing_mut().item_spacing.y = 4.0;
            for (place, value) in self.values.iter().enumerate() {
                rule_line(ui);
                if row(ui, scope, run, place, (path, value), place == evenest) {
                    self.has_taken = !run.is_stale(scope.project);
                }
            }
        });
    }

    fn start(&mut self, project: &Project, request: &Request, path: &Path) -> Result<(), String> {
        let values = TriedValue::read_list(&self.typed)?;
        let trials = values
            .iter()
            .map(|value| (plain_value(value), Some((path, value))));
        self.run = Some(Run::of_values(request, project, trials)?);
        self.values = values;
        Ok(())
    }

    fn form(&mut self, ui: &mut Ui, scope: &mut Scope, request: &Request) {
        let project = scope.project;
        let game = project.game();
        widgets::title(ui, "Try other values");
        ui.spacing_mut().item_spacing.y = 8.0;
        labelled(ui, "Number", |ui| {
            let name = self
                .path
                .as_ref()
                .map_or("Choose one…".into(), |path| title_of(game, path));
            let opener = dropdown_button(
                ui,
                "Number to try",
                None,
                &name,
                ui.available_width().min(520.0),
            );
            let choices = || {
                let main = main_numbers(&project.in_force).into_iter();
                let special = numbers_of_special_rules(&project.in_force);
                let paths = main.map(|(path, _)| path).chain(special);
                paths.map(|path| (title_of(game, &path), path)).collect()
            };
            if let Some(path) = search_menu(&opener, choices) {
                *self = Self::of(&project.in_force, &path);
            }
        });
        let Some(path) = self.path.clone() else {
            note(
                ui,
                "Or right-click any number of the game, wherever it is edited.",
            );
            return;
        };
        labelled(ui, "Values", |ui| {
            let width = ui.available_width().min(520.0);
            text_box(
                ui,
                egui::Id::unique("values to try"),
                "Values to try",
                &mut self.typed,
                "3, 4, 5",
                width,
            );
        });
        if setup::play_or_stop(ui, scope, &mut self.run, "Play each value") {
            self.refusal = self.start(project, request, &path).err();
        }
        if let Some(refusal) = &self.refusal {
            ui.colored_label(colors(ui).error, refusal);
        }
    }
}

fn share_of(run: &Run, place: usize, side: sandtable_rules::board::SideIx) -> Estimate {
    let totals = &run.versions[place].totals;
    Estimate::share(totals.count(Some(Verdict::Won(side))), totals.games.len())
}

/// Each side's share of wins by value, with whiskers.
fn plot(ui: &mut Ui, run: &Run, even: Option<usize>) {
    let colors = colors(ui);
    let room = charts::room(ui, 190.0);
    let plot = Rect::from_min_max(
        room.min + egui::vec2(40.0, 8.0),
        room.max - egui::vec2(0.0, 20.0),
    );
    let pitch = plot.width() / run.versions.len() as f32;
    let x = |place: usize| plot.left() + pitch * (place as f32 + 0.5);
    let y = |share: f64| plot.bottom() - plot.height() * share as f32;
    let label = |at, anchor, text: &str, ink| {
        line_of_text(
            ui,
            at,
            anchor,
            text,
            theme::body(11.5),
            ink,
            pitch.max(40.0),
        )
    };
    if let Some(even) = even {
        let band = Rect::from_x_y_ranges(
            x(even) - pitch / 2.0..=x(even) + pitch / 2.0,
            plot.y_range(),
        );
        ui.painter()
            .rect_filled(band, 4, colors.accent.gamma_multiply(0.12));
        label(
            band.center_top() + egui::vec2(0.0, 4.0),
            Align2::CENTER_TOP,
            "Even",
            colors.accent,
        );
    }
    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
        ui.painter()
            .hline(plot.x_range(), y(share), (1.0, colors.line));
        label(
            pos2(plot.left() - 6.0, y(share)),
            Align2::RIGHT_CENTER,
            &percent(share),
            colors.faint,
        );
    }
    for (place, version) in run.versions.iter().enumerate() {
        label(
            pos2(x(place), plot.bottom() + 4.0),
            Align2::CENTER_TOP,
            &version.name,
            colors.second,
        );
    }
    let board = run.versions[0].board();
    for side in board.sides() {
        let ink = ink_of_side(ui, board, side);
        // Set a little apart, the whiskers of two sides do not hide each other.
        let shift = 6.0 * side.index() as f32 - 3.0;
        let mut line = Vec::new();
        for place in 0..run.versions.len() {
            let share = share_of(run, place, side);
            let point = pos2(x(place) + shift, y(share.value));
            ui.painter()
                .vline(point.x, y(share.high)..=y(share.low), (1.5, ink));
            ui.painter().circle_filled(point, 3.5, ink);
            line.push(point);
        }
        ui.painter().line(line, (1.5, ink));
    }
}

/// True if its value is put in the printed game.
fn row(
    ui: &mut Ui,
    scope: &mut Scope,
    run: &Run,
    place: usize,
    (path, value): (&Path, &Value),
    is_evenest: bool,
) -> bool {
    let mut is_taken = false;
    let version = &run.versions[place];
    let board = version.board();
    let name = &version.name;
    let told = |side| {
        let share = share_of(run, place, side);
        let [value, low, high] = [share.value, share.low, share.high].map(percent);
        format!("{} {value} ({low} to {high})", board.side_name(side))
    };
    let is_in_force =
        number_at(&scope.project.in_force, path).is_some_and(|(_, now)| now == *value);
    page::line(
        ui,
        scope,
        |ui, _| {
            ui.add_sized(
                [44.0, 20.0],
                egui::Label::new(egui::RichText::new(name).font(theme::bold(13.5))),
            );
            ui.add(
                egui::Label::new(Vec::from_iter(board.sides().map(told)).join("   ")).truncate(),
            );
        },
        |ui, scope| {
            if is_in_force {
                note(ui, "The game has this value");
                return;
            }
            let by_addendum = Button::new(format!("{name} by addendum"))
                .icon(icons::CALENDAR)
                .quiet();
            if by_addendum
                .tip("A new entry of the errata, dated today")
                .clicked(ui)
            {
                addenda::add_change(scope, path, value);
            }
            let take = Button::new(format!("Take {name}"))
                .tip("Put it in the game, as if you had typed it in its field");
            let take = if is_evenest {
                take.primary()
            } else {
                take.quiet()
            };
            if take.clicked(ui) {
                let path = path.clone();
                let value = value.clone();
                let step = format!("Change {}", title_of(scope.game(), &path));
                scope.edit(step, move |edit, _| edit.set(&path, value));
                is_taken = true;
            }
        },
    );
    is_taken
}
