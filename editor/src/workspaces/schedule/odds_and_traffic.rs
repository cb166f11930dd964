//! The whole approach march: each force's odds, what command points buy, and where the traffic jams.

use crate::jobs::{Revision, Worker};
use crate::state::{Project, Scope};
use crate::theme::{self, colors};

use crate::widgets::grid::{self, Grid};
use crate::widgets::{self, Button, icons, line_of_text, note};
use crate::words::{count, percent};
use crate::workspaces::arrival_odds::ArrivalOdds;
use crate::workspaces::page::{self, remembered};
use egui::{Align2, Rect, Sense, Ui, vec2};
use sandtable_analysis::arrivals::Chances;
use sandtable_analysis::jams::Jams;
use sandtable_check::Playable;

use sandtable_rules::board::Board;
use std::sync::Arc;

const MOST_POINTS: u32 = 20;

/// With the board whose boxes and units it tells of; nothing for a scenario that has errors.
type Traffic = Option<(Arc<Board>, Jams)>;

/// The view “Odds and traffic”.
#[derive(Default)]
pub struct OddsAndTraffic {
    pub is_shown: bool,
    points: u32,
    worker: Option<Worker<Traffic>>,
    traffic: Option<(Revision, Traffic)>,
}

impl OddsAndTraffic {
    /// Whether the traffic of this revision is still awaited.
    pub fn is_busy(&self, revision: Revision) -> bool {
        self.is_shown && self.traffic.as_ref().is_none_or(|(of, _)| *of != revision)
    }

    /// The odds of each force and, if any comes by a track, the traffic.
    pub fn show(&mut self, ui: &mut Ui, scope: &mut Scope) {
        let project = scope.project;
        self.follow(ui, project);
        let odds = ArrivalOdds::of(ui, project);
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                egui::Frame::new().inner_margin(16).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 10.0;
                    if odds.forces.is_empty() {
                        note(ui, "No unit of this scenario has yet to come onto the map.");
                        return;
                    }
                    self.show_odds(ui, scope, &odds);
                    if odds
                        .forces
                        .iter()
                        .any(|(_, approach)| !approach.route.is_empty())
                    {
                        ui.add_space(6.0);
                        self.show_traffic(ui, scope);
                    }
                })
            });
    }

    /// Has the schedule marched on a thread. The last answer stays on show until the next has come.
    fn follow(&mut self, ui: &Ui, project: &Project) {
        let worker = self
            .worker
            .get_or_insert_with(|| Worker::start(ui.ctx().clone()));
        let answer = worker.poll(project.revision, || {
            let file = project.history().document().clone();
            let edition = project.edition.clone();
            Box::new(move |is_stale| {
                let Ok(start) = Playable::new(&file, &edition).map(|it| it.start()) else {
                    return Some(None);
                };
                let board = start.board().clone();
                let jams = Jams::find(start, is_stale)?;
                Some(Some((board, jams)))
            })
        });
        if let Some(answer) = answer {
            self.traffic = Some((project.revision, answer.unwrap_or(None)));
        }
    }

    fn show_traffic(&self, ui: &mut Ui, scope: &mut Scope) {
        widgets::title(ui, "Traffic");
        let obstacle = match &self.traffic {
            Some((_, Some((board, jams)))) => return super::traffic::show(ui, scope, board, jams),
            Some(_) => "The schedule can be marched once the scenario has no errors.",
            None => "Marching…",
        };
        note(ui, obstacle);
    }

    fn choose_points(&mut self, ui: &mut Ui) {
        let more = Button::icon_only(icons::PLUS, "One more command point").plain();
        if self.points < MOST_POINTS && more.clicked(ui) {
            self.points += 1;
        }
        ui.label(count(self.points as usize, "command point"));
        let fewer = Button::icon_only(icons::MINUS, "One command point fewer").plain();
        let obstacle = (self.points == 0).then(|| "None is spent.".into());
        if fewer.unless(obstacle).clicked(ui) {
            self.points -= 1;
        }
    }

    fn show_odds(&mut self, ui: &mut Ui, scope: &mut Scope, odds: &ArrivalOdds) {
        let board = &odds.board;
        page::title_line(ui, scope, "Chance of entering, by turn", |ui, _| {
            self.choose_points(ui)
        });
        note(
            ui,
            "Exact, for each force marching alone as one group by its best way, and spending that many points where they gain most.",
        );
        let paid = remembered(ui, ("odds with points", self.points), scope.project, || {
            odds.forces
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
            for ((force, free), paid) in odds.forces.iter().zip(paid.iter()) {
                let cells = table.row(ui, 30.0);
                row(
                    ui,
                    odds,
                    &cells,
                    &force.name_in_odds(board),
                    &paid.as_ref().unwrap_or(free).chances,
                    &free.chances,
                );
            }
        });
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
fn row(ui: &Ui, odds: &ArrivalOdds, cells: &[Rect], name: &str, chances: &Chances, free: &Chances) {
    let colors = colors(ui);
    let board = &odds.board;
    let whole = ui.interact(
        cells[0].union(cells[5]),
        ui.scope_id().with((name, cells[0].top() as i32)),
        Sense::hover(),
    );
    whole.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::Role::Label,
            true,
            format!("{name}: {}", odds.figures(chances)),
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
        if whole.hover_pos().is_some_and(|at| cell.contains(at)) {
            tip += &format!(": {} on turn {turn}", percent(chance));
        }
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
