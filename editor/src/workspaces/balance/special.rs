//! What a batch shows of the designer's own rules: outcomes, how often each rule applied, and
//! tallies by turn.

use super::figures::{head, last_turn, series};
use super::ink_of_version;
use crate::state::bot_batch::{Run, Version};
use crate::state::{Action, Scope};
use crate::theme::colors;
use crate::widgets::charts::{self, Bar, Chart};
use crate::widgets::{self, Control, note};
use crate::words::percent;
use crate::workspaces::page::card;
use egui::Ui;
use indexmap::IndexMap;
use sandtable_format::document::Path;

/// A card for the outcomes, one for the rules, and one for each tally.
pub fn show(ui: &mut Ui, scope: &mut Scope, run: &Run) {
    // Two versions need not have the same rules, so each is known by its path or its id.
    let mut outcomes = IndexMap::new();
    let mut rules = IndexMap::new();
    let mut tallies = IndexMap::new();
    for board in run.versions.iter().map(Version::board) {
        outcomes.extend(
            board
                .outcomes()
                .map(|it| (Some(board[it].id.as_str()), board[it].name.as_str())),
        );
        rules.extend(
            board
                .rules()
                .map(|it| (&board[it].path, board[it].name.as_str())),
        );
        tallies.extend(
            board
                .tallies()
                .map(|it| (board[it].id.as_str(), board[it].name.as_str())),
        );
    }
    if !outcomes.is_empty() {
        outcomes.insert(None, "None: decided by points");
        card(ui, |ui| show_outcomes(ui, run, &outcomes));
    }
    if !rules.is_empty() {
        card(ui, |ui| show_rules(ui, scope, run, &rules));
    }
    for (id, name) in tallies {
        card(ui, |ui| show_tally(ui, run, id, name));
    }
}

/// A bar for each version, of which the first has the label.
fn bars(
    ui: &mut Ui,
    run: &Run,
    label: &str,
    figure_of: impl Fn(&Version) -> (f64, String),
) -> egui::Response {
    let shown = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, version) in run.versions.iter().enumerate() {
            let (share, figure) = figure_of(version);
            let bar = Bar {
                label: if index == 0 { label } else { "" },
                share,
                doubt: None,
                color: ink_of_version(ui, run, index),
                figure: &figure,
                figure_width: 210.0,
            };
            bar.show(ui, 20.0);
        }
    });
    shown.response
}

fn show_outcomes(ui: &mut Ui, run: &Run, outcomes: &IndexMap<Option<&str>, &str>) {
    head(
        ui,
        run,
        "Outcomes",
        "The share of games that ended in each way.",
    );
    for (&id, name) in outcomes {
        bars(ui, run, name, |version| {
            let board = version.board();
            let outcome = board
                .outcomes()
                .find(|&it| Some(board[it].id.as_str()) == id);
            if id.is_some() && outcome.is_none() {
                return (0.0, "not in this version".into());
            }
            let share = version.totals.count_ended_by(outcome) as f64 / run.played() as f64;
            (share, percent(share))
        });
    }
}

/// In how many games a rule applied, and how often in all, if the version has it.
fn uses(version: &Version, rule: &Path) -> Option<(u32, u64)> {
    let index = version.board().rule_at(rule)?.index();
    let totals = &version.totals;
    Some((
        *totals.games_with_rule.get(index)?,
        *totals.rule_uses.get(index)?,
    ))
}

fn show_rules(ui: &mut Ui, scope: &mut Scope, run: &Run, rules: &IndexMap<&Path, &str>) {
    head(
        ui,
        run,
        "Special rules",
        "The share of games in which each rule applied, and how often in an average game. Click one to open it.",
    );
    let games = run.played() as f64;
    let mut idle = Vec::new();
    for (&rule, &name) in rules {
        if run
            .versions
            .iter()
            .filter_map(|it| uses(it, rule))
            .all(|(_, times)| times == 0)
        {
            idle.push((rule, name));
            continue;
        }
        let shown = bars(ui, run, name, |version| match uses(version, rule) {
            Some((with_it, times)) => {
                let share = f64::from(with_it) / games;
                (
                    share,
                    format!(
                        "{} of games, {:.1} a game",
                        percent(share),
                        times as f64 / games
                    ),
                )
            }
            None => (0.0, "not in this version".into()),
        });
        if shown
            .interact(egui::Sense::click())
            .named(format!("Open the rule {name}"))
            .clicked()
        {
            scope.actions.push(Action::Visit(rule.clone()));
        }
    }
    if idle.is_empty() {
        return;
    }
    widgets::heading(ui, "Never applied", |_| {});
    note(
        ui,
        "The rule may be wrong: open it, and “Try it” shows whether it can hold. If it can, \
            the bots never came to it, or saw no gain in giving the order.",
    );
    ui.horizontal_wrapped(|ui| {
        for (rule, name) in idle {
            let link = egui::Link::new(egui::RichText::new(name).color(colors(ui).warning));
            if ui
                .add(link)
                .named(format!("Never applied: {name}"))
                .clicked()
            {
                scope.actions.push(Action::Visit(rule.clone()));
            }
        }
    });
}

fn show_tally(ui: &mut Ui, run: &Run, id: &str, name: &str) {
    let title = format!("{name} by turn");
    head(ui, run, &title, "Its mean value at the end of each turn.");
    let series = series(ui, run, |version| {
        let Some(tally) = version.board().tally(id) else {
            return Vec::new();
        };
        let by_turn = version.totals.tallies.iter();
        by_turn
            .map(|sums| sums[tally.index()] as f64 / run.played() as f64)
            .collect()
    });
    let rect = charts::room(ui, 110.0);
    let chart = Chart {
        name: &title,
        range: 1..=last_turn(run),
        place: &|turn| run.turn_in_words(turn),
        tick: &|turn| turn.to_string(),
        figure: &|value| format!("{value:.1}"),
        series: &series,
    };
    chart.lines(ui, rect, series.len() - 1, |_, _| {});
}
