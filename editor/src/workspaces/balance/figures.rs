//! The spread of scores, the score by turn, losses by formation and the turns on which forces came.

use super::{ink_of_side, ink_of_version};
use crate::state::bot_batch::{Run, Version};
use crate::theme;
use crate::widgets::charts::{self, Bar, Chart, Series};
use crate::widgets::{self, note};
use crate::words::percent;
use crate::workspaces::page::card;
use egui::{RichText, Ui};
use indexmap::IndexMap;
use sandtable_analysis::arrivals::Force;
use sandtable_format::model::{FormationId, Kind};
use sandtable_rules::board::UnitIx;

const CHART_HEIGHT: f32 = 150.0;

/// The four cards, two abreast if there is room.
pub fn show(ui: &mut Ui, run: &Run) {
    type Figure = fn(&mut Ui, &Run);
    let pairs: [[Figure; 2]; 2] = [[spread, score_by_turn], [losses, arrivals]];
    for pair in pairs {
        if ui.available_width() > 820.0 {
            ui.columns(2, |columns| {
                for (ui, figure) in columns.iter_mut().zip(pair) {
                    // egui's columns justify their text; a plain layout within does not.
                    ui.vertical(|ui| card(ui, |ui| figure(ui, run)));
                }
            })
        } else {
            for figure in pair {
                card(ui, |ui| figure(ui, run));
            }
        }
    }
}

/// One series of a chart for each version.
pub(super) fn series(ui: &Ui, run: &Run, values: impl Fn(&Version) -> Vec<f64>) -> Vec<Series> {
    let each = |(index, version): (usize, &Version)| Series {
        name: version.name.clone(),
        color: ink_of_version(ui, run, index),
        values: values(version),
    };
    run.versions.iter().enumerate().map(each).collect()
}

/// A card's title and what it shows, with a legend if versions are compared.
pub(super) fn head(ui: &mut Ui, run: &Run, title: &str, about: &str) {
    widgets::title(ui, title);
    ui.add_space(-4.0);
    note(ui, about);
    if run.versions.len() > 1 {
        let entries: Vec<_> = run
            .versions
            .iter()
            .enumerate()
            .map(|(index, it)| (&*it.name, ink_of_version(ui, run, index)))
            .collect();
        charts::legend(ui, entries);
    }
}

fn spread(ui: &mut Ui, run: &Run) {
    const MOST_COLUMNS: i64 = 24;
    let board = run.versions[0].board();
    let Some(side) = board.sides().next() else {
        return;
    };
    let name = board.side_name(side);
    head(
        ui,
        run,
        "Spread of scores",
        &format!("The lead of {name} at the end, in points."),
    );
    let leads = || {
        run.versions
            .iter()
            .flat_map(|it| it.totals.games.values())
            .map(|outcome| outcome.lead(side))
    };
    let least = leads().min().unwrap_or(0).min(0);
    let most = leads().max().unwrap_or(0).max(0);
    let width = (most - least) / MOST_COLUMNS + 1;
    // An even score has a column to itself, so that no column holds games that both sides lead.
    let column = |lead: i64| lead.signum() * ((lead.abs() + width - 1) / width);
    let range = column(least)..=column(most);
    let series = series(ui, run, |version| {
        let mut shares = vec![0.0; range.clone().count()];
        for it in version.totals.games.values() {
            shares[(column(it.lead(side)) - range.start()) as usize] += 1.0 / run.played() as f64
        }
        shares
    });
    let place = |at: i64| {
        let way = if at > 0 { "ahead" } else { "behind" };
        let most = at.abs() * width;
        match at {
            0 => "An even score".into(),
            _ if width == 1 => format!("{name} {way} by {most}"),
            _ => format!("{name} {way} by {} to {most}", most - width + 1),
        }
    };
    let tick = |at: i64| {
        if at == 0 {
            "0".into()
        } else {
            format!("{:+}", at * width)
        }
    };
    let rect = charts::room(ui, CHART_HEIGHT);
    Chart {
        name: "Spread of scores",
        range,
        place: &place,
        tick: &tick,
        figure: &percent,
        series: &series,
    }
    .columns(ui, rect);
}

fn score_by_turn(ui: &mut Ui, run: &Run) {
    let board = run.versions[0].board();
    let mut series = Vec::new();
    widgets::title(ui, "Score by turn");
    ui.add_space(-4.0);
    let dashed = if let [first, _] = &run.versions[..] {
        format!(" Dashed: {}.", first.name)
    } else {
        String::new()
    };
    note(
        ui,
        format!("The mean score if the game ended with that turn.{dashed}"),
    );
    let sides: Vec<_> = board
        .sides()
        .map(|side| (side, board.side_name(side), ink_of_side(ui, board, side)))
        .collect();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        for (side, name, _) in &sides {
            widgets::side_icon(ui, board.game(), Some(&board[*side].id));
            note(ui, name);
        }
    });
    for (version, (side, name, color)) in run
        .versions
        .iter()
        .flat_map(|version| sides.iter().map(move |side| (version, side)))
    {
        let values = version
            .totals
            .scores
            .iter()
            .map(|scores| scores[side.index()] as f64 / run.played() as f64)
            .collect();
        let name = if run.versions.len() > 1 {
            format!("{name}, {}", version.name)
        } else {
            name.clone()
        };
        series.push(Series {
            name,
            color: *color,
            values,
        });
    }
    let rect = charts::room(ui, CHART_HEIGHT);
    let chart = Chart {
        name: "Score by turn",
        range: 1..=last_turn(run),
        place: &|turn| run.turn_in_words(turn),
        tick: &|turn| turn.to_string(),
        figure: &|score| format!("{score:.1}"),
        series: &series,
    };
    chart.lines(ui, rect, series.len() - sides.len(), |nth, end| {
        let side = &board[sides[nth % sides.len()].0];
        widgets::paint_side(
            ui.painter(),
            end,
            board.game(),
            Some(&side.id),
            theme::colors(ui),
        );
    });
}

/// Of the longest version.
pub(super) fn last_turn(run: &Run) -> i64 {
    run.versions
        .iter()
        .map(|version| version.board().turns.into())
        .max()
        .unwrap_or(1)
}

/// The steps of one formation in one version.
#[derive(Clone, Copy, Default)]
struct Steps {
    /// In all games together.
    lost: u64,
    at_full_strength: u32,
}

struct FormationLosses {
    name: String,
    by_version: Vec<Steps>,
}

/// Of the combat units that the scenario sets up or brings in.
fn losses_by_formation(run: &Run) -> IndexMap<&FormationId, FormationLosses> {
    let mut formations = IndexMap::new();
    for (index, version) in run.versions.iter().enumerate() {
        let board = version.board();
        let takes_part = |unit: UnitIx| {
            board.scenario.setup.contains_key(&board[unit].id)
                || board.arrivals().any(|it| board[it].units.contains(&unit))
        };
        for unit in board.units() {
            if !board.is_combat(unit) || !takes_part(unit) {
                continue;
            }
            let counter = board.counter(unit);
            if let Some(id) = &counter.formation {
                let losses = formations.entry(id).or_insert_with(|| FormationLosses {
                    name: board.game().name_of(Kind::Formation, id),
                    by_version: vec![Steps::default(); run.versions.len()],
                });
                let steps = &mut losses.by_version[index];
                steps.lost += version.totals.steps_lost[unit.index()];
                steps.at_full_strength += counter.steps();
            }
        }
    }
    formations
}

fn losses(ui: &mut Ui, run: &Run) {
    const MOST: usize = 60;
    let about = "Steps lost in an average game, of those that the formation has.";
    head(ui, run, "Losses by formation", about);
    ui.spacing_mut().item_spacing.y = 0.0;
    let game = run.versions[0].board().game();
    let mut formations = losses_by_formation(run);
    formations.sort_by_cached_key(|id, _| {
        game.side_of(Some(id))
            .and_then(|side| game.sides.get_index_of(side))
    });
    let mut last_side = None;
    for (id, losses) in formations.iter().take(MOST) {
        if let Some(side) = game.side_of(Some(id))
            && last_side != Some(side)
        {
            widgets::heading(ui, &game.name_of(Kind::Side, side), |_| {});
            last_side = Some(side);
        }
        for (index, steps) in losses.by_version.iter().enumerate() {
            let lost = steps.lost as f64 / run.played() as f64;
            let bar = Bar {
                label: if index == 0 { &losses.name } else { "" },
                share: lost / f64::from(steps.at_full_strength.max(1)),
                doubt: None,
                color: ink_of_version(ui, run, index),
                figure: &format!("{lost:.1} of {}", steps.at_full_strength),
                figure_width: 76.0,
            };
            bar.show(ui, 18.0);
        }
        ui.add_space(5.0);
    }
    widgets::note_the_rest(ui, formations.len(), MOST);
}

fn arrivals(ui: &mut Ui, run: &Run) {
    const MOST: usize = 30;
    head(
        ui,
        run,
        "Real arrival turns",
        "The share of a force's units that came onto the map on each turn, traffic and enemy included.",
    );
    let forces: Vec<Vec<_>> = run
        .versions
        .iter()
        .map(|it| {
            Force::all(it.board())
                .into_iter()
                .map(|force| (force.name(it.board()), force))
                .collect()
        })
        .collect();
    let Some(listed) = forces.last().filter(|listed| !listed.is_empty()) else {
        note(ui, "Every unit starts on the map.");
        return;
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    for (nth, (name, _)) in listed.iter().enumerate().take(MOST) {
        let mut series = series(ui, run, |_| Vec::new());
        for ((series, version), forces) in series.iter_mut().zip(&run.versions).zip(&forces) {
            let force = forces
                .get(nth)
                .filter(|(other, _)| other == name)
                .or(forces.iter().find(|(other, _)| other == name));
            let shares = force
                .map(|(_, force)| version.totals.entry_shares(&force.units))
                .unwrap_or_default();
            series.values = (1..=last_turn(run))
                .map(|turn| shares.get(&(turn as u32)).copied().unwrap_or(0.0))
                .collect();
        }
        let summaries: Vec<_> = series.iter().map(summary_of_arrivals).collect();
        ui.horizontal(|ui| {
            ui.label(RichText::new(name).font(theme::bold(12.5)));
            let summary = RichText::new(summaries.join(" → ")).size(12.0).weak();
            ui.add(egui::Label::new(summary).truncate());
        });
        let rect = charts::room(ui, 46.0);
        let name = &format!("Arrivals of {name} ({})", nth + 1);
        Chart {
            name,
            range: 1..=last_turn(run),
            place: &|turn| run.turn_in_words(turn),
            tick: &|turn| turn.to_string(),
            figure: &percent,
            series: &series,
        }
        .columns(ui, rect);
    }
}

/// “94% came, mean turn 7.0”, from the share that came on each turn.
fn summary_of_arrivals(series: &Series) -> String {
    let came: f64 = series.values.iter().sum();
    if came == 0.0 {
        return "none came".into();
    }
    let by_turn = series.values.iter().zip(1..);
    let turns: f64 = by_turn.map(|(share, turn)| share * f64::from(turn)).sum();
    format!("{} came, mean turn {:.1}", percent(came), turns / came)
}
