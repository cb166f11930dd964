//! The left of the dialog.

use super::Offer;
use crate::app::exports::controls::{choose, choose_date, either};
use crate::state::Project;
use crate::widgets::fields::tick_box;
use crate::widgets::{self, labelled, note, segmented, stepper};
use egui::Ui;
use sandtable_exchange::print::{
    Backs, Choices, Length, Paper, Part, PictureSize, Product, Showing,
};
use sandtable_format::layers::Edition;
use sandtable_format::model::{Day, Game, Kind};
use std::collections::BTreeSet;

const COUNTERS: [(&str, Length); 9] = [
    ("½ inch", Length::inches(0.5)),
    ("9/16 inch", Length::inches(0.5625)),
    ("⅝ inch", Length::inches(0.625)),
    ("¾ inch", Length::inches(0.75)),
    ("1 inch", Length::inches(1.0)),
    ("12 mm", Length::millimetres(12.0)),
    ("15 mm", Length::millimetres(15.0)),
    ("18 mm", Length::millimetres(18.0)),
    ("20 mm", Length::millimetres(20.0)),
];

/// Draws the choices that the chosen product has.
pub fn show(ui: &mut Ui, choices: &mut Choices, offers: &[Offer], project: &Project) {
    let game = project.game();
    let is_picture = matches!(choices.product, Product::Png | Product::Svg);
    widgets::heading(ui, "Version", |_| {});
    if is_picture && !offers.is_empty() {
        showing(ui, choices, offers);
    }
    // A position or a heat map belongs to the version that was played.
    ui.add_enabled_ui(choices.map.showing == Showing::SetUp, |ui| {
        scenario(ui, choices, game);
        edition(ui, &mut choices.edition, game)
    });
    match choices.product {
        Product::Png | Product::Svg => picture(ui, choices, game),
        Product::Kit => kit(ui, choices, game),
        Product::Vassal => {
            note(
                ui,
                "A module holds one scenario, set up and ready to play, with its reinforcements, markers, dice and charts. It opens in VASSAL 3.7 or later.",
            );
        }
    }
    private_parts(ui, choices, project);
}

/// The set-up, or one of the offers.
fn showing(ui: &mut Ui, choices: &mut Choices, offers: &[Offer]) {
    let before = offers
        .iter()
        .position(|offer| offer.showing == choices.map.showing);
    let mut chosen = before;
    let all = [None].into_iter().chain((0..offers.len()).map(Some));
    choose(ui, "Showing", &mut chosen, all, |index| {
        index
            .map_or("The set-up", |index| offers[index].name)
            .into()
    });
    let Some(index) = chosen else {
        choices.map.showing = Showing::SetUp;
        return;
    };
    if chosen != before {
        choices.map.showing = offers[index].showing.clone();
        choices.edition = offers[index].edition.clone();
    }
}

fn private_parts(ui: &mut Ui, choices: &mut Choices, project: &Project) {
    let is_picture = matches!(choices.product, Product::Png | Product::Svg);
    let has_scan = project.scan().is_some_and(|(_, scan)| !scan.art);
    let has_notes = !is_picture && !project.game().notes.is_empty();
    choices.with_scan &= has_scan;
    choices.with_notes &= has_notes;
    if has_scan || has_notes {
        heading(ui, "Private unless ticked");
    }
    if has_scan {
        tick_box(ui, &mut choices.with_scan, "The traced scan");
    }
    if has_notes {
        tick_box(ui, &mut choices.with_notes, "My notes");
    }
}

fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    widgets::heading(ui, title, |_| {});
}

fn scenario(ui: &mut Ui, choices: &mut Choices, game: &Game) {
    let Some(first) = game.scenarios.keys().next() else {
        return;
    };
    let shown = choices
        .edition
        .scenario
        .as_ref()
        .and_then(|id| game.scenarios.get_key_value(id));
    let shown = shown.map_or(first, |(id, _)| id);
    let offers_all = choices.product.holds_several_scenarios() && game.scenarios.len() > 1;
    let mut chosen = if offers_all && choices.kit.all_scenarios {
        None
    } else {
        Some(shown)
    };
    let mut all: Vec<_> = game.scenarios.keys().map(Some).collect();
    if offers_all {
        all.insert(0, None);
    }
    choose(ui, "Scenario", &mut chosen, all.into_iter(), |id| {
        id.map_or("All scenarios".into(), |id| {
            game.name_of(Kind::Scenario, id)
        })
    });
    if offers_all {
        choices.kit.all_scenarios = chosen.is_none();
    }
    choices.edition.scenario = Some(chosen.unwrap_or(shown).clone());
}

fn edition(ui: &mut Ui, edition: &mut Edition, game: &Game) {
    let dates = game.addenda_dates();
    if !dates.is_empty() {
        choose_date(ui, "Addenda", &mut edition.as_of, &dates);
    }
    for id in game.variants.keys() {
        let mut is_on = edition.variants.contains(id);
        let name = format!("Variant: {}", game.name_of(Kind::Variant, id));
        if tick_box(ui, &mut is_on, &name).changed() {
            let stays = |other: &&_| {
                if *other == id {
                    is_on
                } else {
                    edition.variants.contains(other)
                }
            };
            edition.variants = game.variants.keys().filter(stays).cloned().collect();
        }
    }
}

fn counter_size(ui: &mut Ui, size: &mut Length) {
    let name = |size| {
        COUNTERS
            .iter()
            .find(|(_, other)| *other == size)
            .map_or(format!("{size}"), |(name, _)| (*name).into())
    };
    choose(
        ui,
        "Counter",
        size,
        COUNTERS.into_iter().map(|(_, size)| size),
        name,
    );
}

fn picture(ui: &mut Ui, choices: &mut Choices, game: &Game) {
    let map = &mut choices.map;
    heading(ui, "On the map");
    if !matches!(map.showing, Showing::Heat(..)) {
        tick_box(ui, &mut map.counters, "Counters");
    }
    tick_box(ui, &mut map.numbers, "Hex numbers");
    tick_box(
        ui,
        &mut map.tracks,
        if game.tracks.is_empty() {
            "Panels"
        } else {
            "Panels and approach tracks"
        },
    );
    if game.map.iter().any(|map| !map.zones.is_empty()) {
        tick_box(ui, &mut map.zones, "Zones");
    }
    if choices.product == Product::Svg {
        map.size = PictureSize::Usual;
        note(
            ui,
            "An SVG has named layers and real text, for an artist to finish. Its fonts are Inter and EB Garamond.",
        );
        return;
    }
    picture_size(ui, choices);
}

fn picture_size(ui: &mut Ui, choices: &mut Choices) {
    let map = &mut choices.map;
    heading(ui, "Size");
    let width = match map.size {
        PictureSize::Width(width) => width,
        _ => 3000,
    };
    let dots = match map.size {
        PictureSize::DotsPerInch(dots) => dots,
        _ => 300,
    };
    let sizes = [
        (PictureSize::Usual, "Usual"),
        (PictureSize::Width(width), "By width"),
        (PictureSize::DotsPerInch(dots), "For print"),
    ];
    map.size = segmented(ui, ui.available_width(), &sizes, Some(map.size)).unwrap_or(map.size);
    let number = |ui: &mut Ui, name, value: &mut u32, most| {
        labelled(ui, name, |ui| {
            *value = stepper(ui, name, *value as i32, 1..=most).map_or(*value, |new| new as u32)
        })
    };
    match &mut map.size {
        PictureSize::Usual => {}
        PictureSize::Width(width) => number(ui, "Pixels", width, 999_999),
        PictureSize::DotsPerInch(dots) => {
            number(ui, "Dots an inch", dots, 9999);
            counter_size(ui, &mut choices.counter);
        }
    }
}

fn kit(ui: &mut Ui, choices: &mut Choices, game: &Game) {
    let kit = &mut choices.kit;
    let mut dates = game.addenda_dates();
    dates.retain(|&day| choices.edition.as_of.covers(day));
    changes_since(ui, &mut kit.since, &dates);
    heading(ui, "Paper");
    let papers = [(Paper::A4, "A4 paper"), (Paper::Letter, "US Letter")];
    either(ui, "Size", &mut kit.paper, &papers);
    counter_size(ui, &mut choices.counter);
    let backs = [
        (Backs::Duplex, "Two-sided print"),
        (Backs::Fold, "Fold over"),
    ];
    either(ui, "Backs", &mut kit.backs, &backs);
    let sheets = [(false, "Over pages"), (true, "One sheet")];
    either(ui, "Map", &mut kit.one_sheet, &sheets);
    heading(ui, "Parts");
    kit_parts(ui, &mut kit.parts, game);
}

/// Everything, or only what has changed since one of the dates.
fn changes_since(ui: &mut Ui, since: &mut Option<Day>, dates: &[Day]) {
    since.take_if(|day| !dates.contains(day));
    if dates.is_empty() {
        return;
    }
    let days = dates.iter().rev().copied().map(Some);
    let all = [None].into_iter().chain(days);
    choose(ui, "Print", since, all, |since| match since {
        Some(day) => format!("Changes since {}", day.in_words()),
        None => "Everything".into(),
    });
}

/// A tick box for each part that the game has anything for.
fn kit_parts(ui: &mut Ui, parts: &mut BTreeSet<Part>, game: &Game) {
    let is_there = |part: &Part| match part {
        Part::Tracks => !game.tracks.is_empty(),
        Part::Errata => !game.addenda.is_empty(),
        Part::Rules => {
            !game.rulebook.is_empty()
                || !game.rules.special_rules().is_empty()
                || game.credits.is_some()
        }
        _ => true,
    };
    let offered: Vec<_> = Part::ALL.into_iter().filter(is_there).collect();
    let halves = offered.chunks(offered.len().div_ceil(2));
    ui.columns(2, |columns| {
        for (ui, half) in columns.iter_mut().zip(halves) {
            for &part in half {
                let mut is_in = parts.contains(&part);
                tick_box(ui, &mut is_in, part.name());
                if is_in {
                    parts.insert(part);
                } else {
                    parts.remove(&part);
                }
            }
        }
    });
}
