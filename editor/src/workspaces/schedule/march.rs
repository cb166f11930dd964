//! The whole approach march: each force's odds, what command points buy, and where the traffic jams.

use crate::jobs::{Revision, Worker};
use crate::state::{Action, Scope};
use crate::theme::{self, colors};
use crate::widgets::charts::Bar;
use crate::widgets::grid::{self, Grid};
use crate::widgets::{self, Button, icons, line_of_text, note};
use crate::words::{count, percent};
use crate::workspaces::arrival_odds::Outlook;
use crate::workspaces::page::{self, remembered};
use egui::{Align2, Rect, Sense, Ui, vec2};
use sandtable_analysis::arrivals::Chances;
use sandtable_analysis::jams::{Jams, MARCHES};
use sandtable_check::Playable;
use sandtable_format::model::paths;
use sandtable_rules::board::{Board, Place};
use std::sync::Arc;

/// Turns lost that fill a bar, unless some box costs more.
const MUCH_WAITING: f64 = 10.0;
const MOST_POINTS: u32 = 20;

/// With the board whose boxes and units it tells of; nothing for a scenario that has errors.
type Traffic = Option<(Arc<Board>, Jams)>;

#[derive(Default)]
pub struct March {
    pub is_shown: bool,
    points: u32,
    worker: Option<Worker<Traffic>>,
    traffic: Option<(Revision, Traffic)>,
}

impl March {
    pub fn is_busy(&self, revision: Revision) -> bool {
        self.is_shown && self.traffic.as_ref().is_none_or(|(of, _)| *of != revision)
    }

    pub fn show(&mut self, ui: &mut Ui, scope: &mut Scope) {
        let project = scope.project;
        let answer = self
            .worker
            .get_or_insert_with(|| Worker::start(ui.ctx().clone()))
            .poll(project.revision, || {
                let file = project.history().document().clone();
                let edition = project.edition.clone();
                Box::new(move |is_stale| {
                    match Playable::new(&file, &edition).map(|playable| playable.start()) {
                        Ok(start) => {
                            Some(Some((start.board().clone(), Jams::find(start, is_stale)?)))
                        }
                        Err(_) => Some(None),
                    }
                })
            });
        self.traffic = answer
            .map(|answer| (project.revision, answer.unwrap_or(None)))
            .or(self.traffic.take());
        let outlook = Outlook::of(ui, project);
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                egui::Frame::new().inner_margin(16).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 10.0;
                    if outlook.forces.is_empty() {
                        note(ui, "No unit of this scenario has yet to come onto the map.");
                        return;
                    }
                    self.odds(ui, scope, &outlook);
                    if outlook
                        .forces
                        .iter()
                        .any(|(_, approach)| !approach.route.is_empty())
                    {
                        ui.add_space(6.0);
                        self.traffic(ui, scope);
                    }
                })
            });
    }

    fn odds(&mut self, ui: &mut Ui, scope: &mut Scope, outlook: &Outlook) {
        let board = &outlook.board;
        let points = &mut self.points;
        page::line(
            ui,
            scope,
            |ui, _| {
                widgets::title(ui, "Chance of entering, by turn");
            },
            |ui, _| {
                *points += u32::from(
                    *points < MOST_POINTS
                        && Button::icon_only(icons::PLUS, "One more command point")
                            .plain()
                            .clicked(ui),
                );
                ui.label(count(*points as usize, "command point"));
                let fewer = Button::icon_only(icons::MINUS, "One command point fewer").plain();
                *points -= u32::from(
                    fewer
                        .unless((*points == 0).then(|| "None is spent.".into()))
                        .clicked(ui),
                );
            },
        );
        note(
            ui,
            "Exact, for each force marching alone as one group by its best way, and spending that many points where they gain most.",
        );
        let paid = remembered(ui, ("odds with points", self.points), scope.project, || {
            outlook
                .forces
                .iter()
                .map(|(force, _)| force.best_approach(board, self.points))
                .collect::<Vec<_>>()
        });
        let columns = [
            (150.0, 1.0),
            (board.turns as f32 * 3.0, 4.0),
            (56.0, 0.0),
            (if self.points > 0 { 92.0 } else { 48.0 }, 0.0),
            (52.0, 0.0),
            (54.0, 0.0),
        ];
        Grid::show(ui, "arrival odds", &columns, |ui, table| {
            let head = table.head(ui);
            for (cell, title) in head
                .iter()
                .zip(["Force", "", "Earliest", "Mean", "90% by", "In time"])
                .filter(|(_, title)| !title.is_empty())
            {
                grid::heading(ui, *cell, title);
            }
            let every = (22.0 * board.turns as f32 / head[1].width()).ceil() as usize;
            for turn in (1..=board.turns).step_by(every.max(1)) {
                line_of_text(
                    ui,
                    of_turn(head[1], turn, board).center(),
                    Align2::CENTER_CENTER,
                    &turn.to_string(),
                    theme::body(11.0),
                    colors(ui).second,
                    30.0,
                );
            }
            for ((force, free), paid) in outlook.forces.iter().zip(paid.iter()) {
                let cells = table.row(ui, 30.0);
                row(
                    ui,
                    outlook,
                    &cells,
                    &force.name_in_odds(board),
                    &paid.as_ref().unwrap_or(free).chances,
                    &free.chances,
                );
            }
        });
    }

    fn traffic(&self, ui: &mut Ui, scope: &mut Scope) {
        widgets::title(ui, "Traffic");
        let (board, jams) = match &self.traffic {
            Some((_, Some((board, jams)))) => (board, jams),
            Some(_) => {
                note(
                    ui,
                    "The schedule can be marched once the scenario has no errors.",
                );
                return;
            }
            None => {
                note(ui, "Marching…");
                return;
            }
        };
        note(
            ui,
            format!(
                "From {MARCHES} seeded marches of the whole schedule by the standard bot, with no fighting and no command points."
            ),
        );
        ui.spacing_mut().item_spacing.y = 2.0;
        let Some(&(_, worst)) = jams.places.first() else {
            ui.label("No unit is ever held up for want of room.");
            return;
        };
        widgets::heading(ui, "Where units wait for room", |ui| {
            note(ui, "turns lost by all units, in an average march");
        });
        for &(place, turns) in jams.places.iter().take(8) {
            let label = board.place_name(place);
            let figure = format!("{turns:.1}");
            let bar = Bar {
                label: &label,
                share: turns / worst.max(MUCH_WAITING),
                doubt: None,
                color: colors(ui).warning,
                figure: &figure,
                figure_width: 110.0,
            };
            let bar = bar
                .show(ui, 24.0)
                .interact(Sense::click())
                .on_hover_text("Click to see it on the map");
            if bar.clicked()
                && let Place::Box(index) = place
            {
                scope.actions.push(Action::Visit(paths::track_box(
                    &board[index].track,
                    &board[index].id,
                )));
            }
        }
        ui.add_space(8.0);
        widgets::heading(ui, "What that costs", |ui| {
            note(ui, "mean turn of entry: alone, then in traffic");
        });
        let most = jams
            .passages
            .iter()
            .map(|passage| passage.in_traffic - passage.alone)
            .fold(1.0, f64::max);
        for passage in &jams.passages {
            let label = format!(
                "{}, by {}",
                passage.force.name(board),
                board.place_name(Place::Box(passage.entry))
            );
            let figure = format!("{:.1} → {:.1}", passage.alone, passage.in_traffic);
            let share = (passage.in_traffic - passage.alone) / most;
            Bar {
                label: &label,
                share,
                doubt: None,
                color: colors(ui).warning,
                figure: &figure,
                figure_width: 110.0,
            }
            .show(ui, 24.0);
        }
        note(
            ui,
            "The bot takes the way that is best for the battle, which need not be the quickest. Its means are sampled, so a few \
 tenths are noise. A unit that never enters counts as entering on the turn after the last.",
        );
    }
}

fn of_turn(strip: Rect, turn: u32, board: &Board) -> Rect {
    let width = strip.width() / board.turns as f32;
    Rect::from_min_size(
        strip.min + vec2(width * (turn - 1) as f32, 0.0),
        vec2(width, strip.height()),
    )
}

/// `free` is the same force with no command points.
fn row(ui: &Ui, outlook: &Outlook, cells: &[Rect], name: &str, chances: &Chances, free: &Chances) {
    let colors = colors(ui);
    let board = &outlook.board;
    let whole = ui.interact(
        cells[0].union(cells[5]),
        ui.scope_id().with((name, cells[0].top() as i32)),
        Sense::hover(),
    );
    whole.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::Role::Label,
            true,
            format!("{name}: {}", outlook.figures(chances)),
        )
    });
    line_of_text(
        ui,
        cells[0].left_center() + vec2(10.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        theme::body(13.0),
        colors.text,
        cells[0].width() - 14.0,
    );
    let mut tip = name.to_owned();
    for (turn, chance) in (1..=board.turns)
        .map(|turn| (turn, chances.on(turn)))
        .filter(|&(_, chance)| chance > 0.0005)
    {
        let cell = of_turn(cells[1], turn, board);
        ui.painter().rect_filled(
            cell.shrink2(vec2(1.0, 3.0)),
            3,
            colors
                .accent
                .gamma_multiply(0.08 + 0.5 * chance.sqrt() as f32),
        );
        if cell.width() >= 20.0 && chance >= 0.005 {
            line_of_text(
                ui,
                cell.center(),
                Align2::CENTER_CENTER,
                &format!("{:.0}", 100.0 * chance),
                theme::body(11.0),
                colors.text,
                30.0,
            );
        }
        tip.extend(
            whole
                .hover_pos()
                .filter(|&at| cell.contains(at))
                .map(|_| format!(": {} on turn {turn}", percent(chance))),
        );
    }
    whole.on_hover_text_at_pointer(tip);
    let gain = free
        .mean()
        .zip(chances.mean())
        .map(|(free, paid)| free - paid)
        .filter(|&gain| gain >= 0.05);
    let mean = chances.mean().map(|mean| {
        format!(
            "{mean:.1}{}",
            gain.map_or(String::new(), |gain| format!(" (−{gain:.1})"))
        )
    });
    let in_time = chances.by(board.turns);
    let figures = [
        chances.earliest().map(|turn| turn.to_string()),
        mean,
        chances.turn_with(0.9).map(|turn| turn.to_string()),
        Some(percent(in_time)),
    ];
    for (cell, figure) in cells[2..].iter().zip(figures) {
        let ink = if in_time < 0.5 {
            colors.warning
        } else {
            colors.text
        };
        line_of_text(
            ui,
            cell.center(),
            Align2::CENTER_CENTER,
            figure.as_deref().unwrap_or("–"),
            theme::body(12.5),
            ink,
            cell.width(),
        );
    }
}
