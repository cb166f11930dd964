//! Who wins how often, how sure that is, and whether two versions differ by more than noise.

use super::{games, ink_of_side};
use crate::state::Scope;
use crate::state::bot_batch::{Run, Version};
use crate::theme::{self, colors};
use crate::widgets::charts::Bar;
use crate::widgets::{self, Button, icons, note};
use crate::words::{count, percent};
use crate::workspaces::page::{self, card};
use egui::{Color32, RichText, Ui};
use sandtable_analysis::statistics::Estimate;
use sandtable_rules::board::SideIx;
use sandtable_rules::rules::Verdict;

/// The card of wins.
pub fn show(ui: &mut Ui, scope: &mut Scope, run: &Run) {
    card(ui, |ui| {
        let title = format!("Wins in {}", count(run.played(), "bot game"));
        page::title_line(ui, scope, title, |ui, scope| {
            offer_most_lopsided(ui, scope, run)
        });
        if let [first, second] = &run.versions[..] {
            verdict(ui, first, second);
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        for version in &run.versions {
            if run.versions.len() > 1 {
                ui.add_space(6.0);
                widgets::heading(ui, &version.name, |_| {});
            }
            bars(ui, version);
        }
        ui.add_space(4.0);
        note(
            ui,
            "The whiskers, and the figures in brackets, span where the share would settle in endless games, 95 times in 100.",
        );
    });
}

/// A version that the playtest can play goes before a wider margin.
fn offer_most_lopsided(ui: &mut Ui, scope: &mut Scope, run: &Run) {
    let best = run
        .versions
        .iter()
        .filter_map(|version| Some((version, games::most_lopsided(version)?)))
        .max_by_key(|(version, (_, margin))| (version.is_current(scope.project), *margin));
    if let Some((version, (number, _))) = best {
        let button = Button::new("Watch the most lopsided").icon(icons::PLAY);
        games::watch_button(ui, scope, button, version, number);
    }
}

/// How much more often a side wins in one version than in another, seed for seed.
pub fn gain_of(side: SideIx, before: &Version, after: &Version) -> Estimate {
    let pairs = before
        .totals
        .games
        .values()
        .zip(after.totals.games.values());
    Estimate::paired_difference(pairs.map(|(a, b)| (a.is_won_by(side), b.is_won_by(side))))
}

/// A bar for each side's wins, and for draws and unfinished games if there are any.
pub fn bars(ui: &mut Ui, version: &Version) {
    let board = version.board();
    let totals = &version.totals;
    let mut rows = Vec::new();
    for side in board.sides() {
        let ink = ink_of_side(ui, board, side);
        rows.push((board.side_name(side), Some(Verdict::Won(side)), ink));
    }
    for (name, verdict) in [
        ("Draws", Some(Verdict::Draw)),
        ("Given up unfinished", None),
    ] {
        if totals.count(verdict) > 0 {
            rows.push((name.into(), verdict, colors(ui).faint));
        }
    }
    for (label, verdict, color) in rows {
        let Estimate { value, low, high } =
            Estimate::share(totals.count(verdict), totals.games.len());
        let figure = format!("{} ({} to {})", percent(value), percent(low), percent(high));
        Bar {
            label: &label,
            share: value,
            doubt: Some((low, high)),
            color,
            figure: &figure,
            figure_width: 140.0,
        }
        .show(ui, 28.0);
    }
}

fn verdict(ui: &mut Ui, first: &Version, second: &Version) {
    let board = second.board();
    let colors = colors(ui);
    let Some((side, shift)) = board
        .sides()
        .map(|side| (side, gain_of(side, first, second)))
        .reduce(|a, b| if b.1.value > a.1.value { b } else { a })
    else {
        return;
    };
    let name = board.side_name(side);
    let points = |share: f64| match (100.0 * share).round() as i32 {
        0 => "0".to_owned(),
        whole => format!("{whole:+}").replace('-', "−"),
    };
    let (headline, ink) = if shift.is_more_than_noise() {
        ("The difference is more than noise.", colors.accent)
    } else {
        ("The difference could be noise.", colors.second)
    };
    let more = 100.0 * shift.value;
    let gain = if more < -0.5 {
        format!("{:.0} fewer", -more)
    } else if more < 0.5 {
        "as many".into()
    } else {
        format!("{more:.0} more")
    };
    let [low, high] = [shift.low, shift.high].map(points);
    let text = format!(
        "{}, {name} wins {gain} of every 100 games, seed for seed. In endless games that would be between {low} and {high}.",
        second.name
    );
    finding(ui, headline, &text, ink);
}

/// What a comparison has found, on a tint of its colour.
pub fn finding(ui: &mut Ui, headline: &str, text: &str, ink: Color32) {
    egui::Frame::new()
        .fill(ink.gamma_multiply(0.12))
        .corner_radius(theme::RADIUS)
        .inner_margin(10)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(headline).font(theme::bold(13.5)).color(ink));
            ui.label(text);
        });
}
