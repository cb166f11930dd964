//! Charts of the exact chance that a force enters the map on each turn.

use super::page::remembered;
use crate::state::{Project, Scope};
use crate::theme::{self, colors};
use crate::widgets::charts::{self, Chart, Series};
use crate::widgets::{self, note};
use crate::words::{arrival_figures, capitalised, count, percent};
use egui::{Rect, RichText, Ui};
use sandtable_analysis::arrivals::{Approach, Chances, Force};
use sandtable_format::model::{BoxId, ReinforcementId};
use sandtable_rules::board::{Board, BoxIx, Place};
use std::sync::Arc;

const HEADING: &str = "Chance of entering the map, by turn";

/// Every force that has a way onto the map, with its best.
pub struct ArrivalOdds {
    pub board: Board,
    pub forces: Vec<(Force, Approach)>,
}

impl ArrivalOdds {
    /// Of the scenario on show. It is worked out once for each revision.
    pub fn of(ui: &Ui, project: &Project) -> Arc<Self> {
        remembered(ui, "arrival odds", project, || {
            let board = Board::compile(&project.in_force);
            let mut forces = Vec::new();
            for force in Force::all(&board) {
                if let Some(approach) = force.best_approach(&board, 0) {
                    forces.push((force, approach));
                }
            }
            Self { board, forces }
        })
    }

    /// Nothing for a reinforcement that simply arrives on its turn.
    pub fn uncertain(&self, id: &ReinforcementId) -> Option<&(Force, Approach)> {
        let board = &self.board;
        let mut forces = self.forces.iter();
        forces.find(|(force, approach)| {
            force.arrival.is_some_and(|arrival| {
                board[arrival].id == *id
                    && (board[arrival].chance.is_some() || !approach.route.is_empty())
            })
        })
    }

    /// “Earliest turn 6, mean 7.0, 90% by turn 9 · 94% in time”.
    pub fn figures(&self, chances: &Chances) -> String {
        format!(
            "{} · {} in time",
            capitalised(&arrival_figures(chances)),
            percent(chances.by(self.board.turns))
        )
    }

    /// For where there is little room.
    pub fn brief(&self, chances: &Chances) -> String {
        let mean = chances
            .mean()
            .map_or(String::new(), |mean| format!(" · mean turn {mean:.1}"));
        format!("{} in time{mean}", percent(chances.by(self.board.turns)))
    }

    /// A column for each turn.
    pub fn chart(&self, ui: &Ui, rect: Rect, name: &str, chances: &Chances) {
        let turns = self.board.turns;
        let color = if chances.by(turns) < 0.5 {
            colors(ui).warning
        } else {
            colors(ui).accent
        };
        let series = [Series {
            name: "Chance of entering".into(),
            color,
            values: (1..=turns).map(|turn| chances.on(turn)).collect(),
        }];
        let name = &format!("Odds of {name}: {}", self.figures(chances));
        Chart {
            name,
            range: 1..=turns.into(),
            place: &|turn| self.board.scenario.turn_in_words(turn as u32),
            tick: &|turn| turn.to_string(),
            figure: &percent,
            series: &series,
        }
        .columns(ui, rect);
    }

    fn block(&self, ui: &mut Ui, title: &str, approach: &Approach) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(egui::Label::new(RichText::new(title).font(theme::bold(12.5))).wrap());
            note(ui, self.figures(&approach.chances));
            let rect = charts::room(ui, 52.0);
            self.chart(ui, rect, title, &approach.chances);
        });
    }
}

/// For a box's inspector: the forces on its track, the last to set out first. One that goes another way stays
/// listed, since widening a delay may be just what sends it there.
pub fn through_box(ui: &mut Ui, scope: &Scope, id: &BoxId) {
    const MOST: usize = 4;
    let odds = ArrivalOdds::of(ui, scope.project);
    let Some(index) = odds.board.track_box(id.as_str()) else {
        return;
    };
    let is_on_the_track = |&other: &BoxIx| odds.board[other].track == odds.board[index].track;
    let mut forces: Vec<_> = odds
        .forces
        .iter()
        .filter(|(_, approach)| approach.route.first().is_some_and(is_on_the_track))
        .collect();
    forces.sort_by_key(|(force, _)| {
        std::cmp::Reverse(force.arrival.map(|arrival| odds.board[arrival].turn))
    });
    if forces.is_empty() {
        return;
    }
    widgets::section(ui, HEADING, |ui| {
        for (force, approach) in forces.iter().take(MOST) {
            let mut title = force.name(&odds.board);
            if !approach.route.contains(&index) {
                title += " (not through this box)";
            }
            odds.block(ui, &title, approach);
        }
        if forces.len() > MOST {
            let rest = count(forces.len() - MOST, "more force");
            note(ui, format!("The Schedule has {rest} on this track."));
        }
    });
}

/// For a reinforcement's inspector: each entry box that it could head for.
pub fn of_reinforcement(ui: &mut Ui, scope: &Scope, id: &ReinforcementId) {
    let odds = ArrivalOdds::of(ui, scope.project);
    let board = &odds.board;
    let arrival = board.arrivals().find(|&it| board[it].id == *id);
    if let Some(why) = arrival.and_then(|it| Force::arriving(board, it).beyond_odds(board)) {
        return widgets::section(ui, HEADING, |ui| {
            note(
                ui,
                format!("{why} Balance shows when they come in bot games."),
            );
        });
    }
    let Some((force, _)) = odds.uncertain(id) else {
        return;
    };
    let approaches = remembered(ui, ("approaches", id), scope.project, || {
        force.approaches(&odds.board, 0)
    });
    widgets::section(ui, HEADING, |ui| {
        for approach in approaches.iter() {
            let way = approach
                .route
                .last()
                .map(|&entry| format!("By {}", odds.board.place_name(Place::Box(entry))));
            odds.block(
                ui,
                way.as_deref().unwrap_or("Straight onto the map"),
                approach,
            );
        }
    });
}
