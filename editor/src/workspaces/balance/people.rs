//! What people's games of the scenario came to, version by version, beside the bots'. The two are
//! never added together.

use super::ink_of_side_in;
use crate::jobs::Errand;
use crate::state::bot_batch::{Request, Run};
use crate::state::{PlayedGames, Scope};
use crate::theme::colors;
use crate::widgets::charts::Bar;
use crate::widgets::{self, Button, icons, note};
use crate::words::count;
use crate::workspaces::page::{self, card, rule_line};
use egui::Ui;
use indexmap::IndexMap;
use sandtable_analysis::batch::Batch;
use sandtable_analysis::totals::Totals;
use sandtable_check::Playable;
use sandtable_format::file::Source;
use sandtable_format::layers::{Checksum, Fingerprint};
use sandtable_format::model::{ScenarioId, SideId};
use sandtable_playtest::{GameResult, Report, Venue};
use sandtable_rules::board::{Board, SideIx};
use sandtable_rules::rules::Verdict;
use std::collections::HashMap;

/// How some games ended.
#[derive(Clone, Default)]
struct Results {
    games: usize,
    wins: HashMap<SideId, usize>,
    draws: usize,
}

impl Results {
    /// A game that was not finished has no result.
    fn of_people<'a>(reports: impl Iterator<Item = &'a Report>) -> Self {
        let mut results = Self::default();
        for report in reports.filter(|it| it.result != GameResult::Unfinished) {
            results.games += 1;
            results.draws += usize::from(report.result == GameResult::Draw);
            if let Some(winner) = report.winner() {
                *results.wins.entry(winner.side.clone()).or_default() += 1;
            }
        }
        results
    }

    fn of_bots(board: &Board, totals: &Totals) -> Self {
        let wins = |side: SideIx| {
            (
                board[side].id.clone(),
                totals.count(Some(Verdict::Won(side))),
            )
        };
        Self {
            games: totals.games.len(),
            wins: board.sides().map(wins).collect(),
            draws: totals.count(Some(Verdict::Draw)),
        }
    }
}

type VersionKey = (ScenarioId, Checksum);

/// The bots' games on versions that only a report still holds.
#[derive(Default)]
pub struct BotsOnOldVersions {
    errand: Errand<Option<(VersionKey, Results)>>,
    results: HashMap<VersionKey, Results>,
}

impl BotsOnOldVersions {
    /// Whether the bots are playing one.
    pub fn is_busy(&self) -> bool {
        self.errand.is_busy()
    }

    /// Takes in the results, if they have come.
    pub fn collect(&mut self) {
        if let Some(Ok(Some((version, results)))) = self.errand.collect() {
            self.results.insert(version, results);
        }
    }

    fn play(&mut self, ctx: &egui::Context, report: &Report, request: &Request) {
        let report = report.clone();
        let request = request.clone();
        self.errand.start(ctx, move |is_stale| {
            let source = Source::parse(&report.game_text).ok()?;
            let start = Playable::new(source.document(), &report.edition)
                .ok()?
                .start();
            let bots = request.bots_for(start.board());
            let batch = Batch::new(start, bots, request.seed);
            let mut totals = Totals::default();
            for number in 0..request.games {
                if is_stale() {
                    break;
                }
                totals.absorb(Totals::of_game(&batch, number));
            }
            let results = Results::of_bots(batch.start().board(), &totals);
            Some(((report.scenario, report.version), results))
        });
    }
}

/// What the card is drawn from.
pub struct Sources<'a> {
    pub played: &'a PlayedGames,
    pub run: Option<&'a Run>,
    pub request: &'a Request,
    pub bots: &'a mut BotsOnOldVersions,
}

/// The reports of the scenario on show, one for each game, by version, the latest first.
pub fn by_version<'a>(
    scope: &Scope,
    played: &'a PlayedGames,
) -> IndexMap<Checksum, Vec<&'a Report>> {
    let mut versions = IndexMap::<_, Vec<_>>::new();
    for report in played.games().iter().map(|game| game.main()) {
        if Some(&report.scenario) == scope.project.in_force.scenario_id.as_ref()
            && report.venue != Venue::Unknown
        {
            versions.entry(report.version).or_default().push(report);
        }
    }
    versions
}

/// The card “People beside the bots”, if people have played the scenario.
pub fn show(ui: &mut Ui, scope: &mut Scope, mut sources: Sources) {
    let versions = by_version(scope, sources.played);
    if versions.is_empty() {
        return;
    }
    let project = scope.project;
    let current = page::remembered(ui, "version on show", project, || {
        let scenario = project.in_force.scenario_id.as_ref();
        Fingerprint::of(&project.in_force.reading, scenario, project.edition.as_of).whole
    });
    card(ui, |ui| {
        widgets::title(ui, "People beside the bots");
        ui.spacing_mut().item_spacing.y = 4.0;
        for (version, reports) in versions {
            rule_line(ui);
            let which = if version == *current {
                "the one on show"
            } else {
                "not the one on show"
            };
            widgets::heading(ui, &format!("Version {version}, {which}"), |_| {});
            ui.push_id(version.to_string(), |ui| {
                one_version(ui, scope, &reports, &mut sources)
            });
        }
        note(
            ui,
            "A few games by people prove little, but they can show what bots do not find.",
        );
    });
}

fn one_version(ui: &mut Ui, scope: &Scope, reports: &[&Report], sources: &mut Sources) {
    let first = reports[0];
    let all = || reports.iter().copied();
    let between_people = Results::of_people(all().filter(|it| it.venue.is_between_people()));
    let against_bot = Results::of_people(all().filter(|it| !it.venue.is_between_people()));
    let mut in_run = sources.run.iter().flat_map(|run| &run.versions);
    let in_run = in_run.find(|it| {
        it.board().scenario_id.as_ref() == Some(&first.scenario) && it.fingerprint == first.version
    });
    let earlier = sources
        .bots
        .results
        .get(&(first.scenario.clone(), first.version));
    let bots = in_run
        .map(|it| Results::of_bots(it.board(), &it.totals))
        .or(earlier.cloned());
    page::halves(ui, |left, ui| {
        left.set_max_width(left.available_width() - 28.0);
        bars(left, scope, first, "between people", &between_people);
        if against_bot.games > 0 {
            bars(
                left,
                scope,
                first,
                "of a person against the bot",
                &against_bot,
            );
        }
        if let Some(bots) = bots {
            return bars(ui, scope, first, "between bots", &bots);
        }
        note(ui, "The bots have not played this version.");
        let obstacle = sources
            .bots
            .is_busy()
            .then(|| "The bots are playing.".into());
        ui.horizontal(|ui| {
            let play = Button::new("Have the bots play it").icon(icons::PLAY);
            if play
                .tip("As many games as are set at the left")
                .unless(obstacle)
                .clicked(ui)
            {
                sources.bots.play(ui.ctx(), first, sources.request);
            }
            if sources.bots.is_busy() {
                note(ui, "Playing…");
            }
        });
    });
}

fn bars(ui: &mut Ui, scope: &Scope, report: &Report, who: &str, results: &Results) {
    if results.games == 0 {
        note(ui, format!("No finished game {who}"));
        return;
    }
    note(ui, format!("{} {who}", count(results.games, "game")));
    let mut rows = Vec::new();
    for seat in &report.seats {
        let wins = results.wins.get(&seat.side).copied().unwrap_or(0);
        rows.push((
            seat.side_name.as_str(),
            wins,
            ink_of_side_in(ui, scope.game(), &seat.side),
        ));
    }
    if results.draws > 0 {
        rows.push(("Draws", results.draws, colors(ui).faint));
    }
    for (label, games, color) in rows {
        let bar = Bar {
            label,
            share: games as f64 / results.games as f64,
            doubt: None,
            color,
            figure: &format!("{games} of {}", results.games),
            figure_width: 90.0,
        };
        bar.show(ui, 24.0);
    }
}
