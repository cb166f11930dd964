//! The left of the dialog.

use super::Offer;
use crate::app::exports::errata_sheet::choose;
use crate::state::Project;
use crate::widgets::fields::tick_box;
use crate::widgets::{self, labelled, note, segmented, stepper};
use egui::Ui;
use sandtable_exchange::print::{
    Backs, Choices, KitChoices, Length, Paper, Part, PictureSize, Product, Showing,
};
use sandtable_format::layers::{AsOf, Edition};
use sandtable_format::model::{Day, Game, Kind};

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

pub fn show(ui: &mut Ui, choices: &mut Choices, offers: &[Offer], project: &Project) {
    let game = project.game();
    let is_picture = matches!(choices.product, Product::Png | Product::Svg);
    widgets::heading(ui, "Version", |_| {});
    if is_picture && !offers.is_empty() {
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
        match chosen.map(|index| &offers[index]) {
            Some(offer) if chosen != before => {
                choices.map.showing = offer.showing.clone();
                choices.edition = offer.edition.clone();
            }
            Some(_) => {}
            None => choices.map.showing = Showing::SetUp,
        }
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
    let has_scan = project.scan().is_some_and(|(_, scan)| !scan.art);
    let has_notes = !is_picture && !game.notes.is_empty();
    if has_scan || has_notes {
        heading(ui, "Private unless ticked");
    }
    for (is_there, is_in, name) in [
        (has_scan, &mut choices.with_scan, "The traced scan"),
        (has_notes, &mut choices.with_notes, "My notes"),
    ] {
        *is_in &= is_there;
        if is_there {
            tick_box(ui, is_in, name);
        }
    }
}

fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    widgets::heading(ui, title, |_| {});
}

fn either<T: Copy + PartialEq>(ui: &mut Ui, label: &str, chosen: &mut T, choices: &[(T, &str)]) {
    labelled(ui, label, |ui| {
        *chosen = segmented(ui, ui.available_width(), choices, Some(*chosen)).unwrap_or(*chosen)
    });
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
    if !game.addenda_dates().is_empty() {
        crate::app::exports::errata_sheet::choose_date(
            ui,
            "Addenda",
            &mut edition.as_of,
            &game.addenda_dates(),
        );
    }
    for id in game.variants.keys() {
        let mut is_on = edition.variants.contains(id);
        if tick_box(
            ui,
            &mut is_on,
            &format!("Variant: {}", game.name_of(Kind::Variant, id)),
        )
        .changed()
        {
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
    heading(ui, "Size");
    let (width, dots) = match map.size {
        PictureSize::Usual => (3000, 300),
        PictureSize::Width(width) => (width, 300),
        PictureSize::DotsPerInch(dots) => (3000, dots),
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
    let KitChoices {
        paper,
        one_sheet,
        backs,
        parts,
        since,
        ..
    } = &mut choices.kit;
    let as_of: AsOf = choices.edition.as_of;
    let dates: Vec<_> = game
        .addenda_dates()
        .into_iter()
        .filter(|&day| as_of.covers(day))
        .collect();
    since.take_if(|day| !dates.contains(day));
    if !dates.is_empty() {
        let name = |since: Option<Day>| {
            since.map_or("Everything".into(), |day| {
                format!("Changes since {}", day.in_words())
            })
        };
        choose(
            ui,
            "Print",
            since,
            [None].into_iter().chain(dates.into_iter().rev().map(Some)),
            name,
        );
    }
    heading(ui, "Paper");
    either(
        ui,
        "Size",
        paper,
        &[(Paper::A4, "A4 paper"), (Paper::Letter, "US Letter")],
    );
    counter_size(ui, &mut choices.counter);
    either(
        ui,
        "Backs",
        backs,
        &[
            (Backs::Duplex, "Two-sided print"),
            (Backs::Fold, "Fold over"),
        ],
    );
    either(
        ui,
        "Map",
        one_sheet,
        &[(false, "Over pages"), (true, "One sheet")],
    );
    heading(ui, "Parts");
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
    ui.columns(2, |columns| {
        for (ui, half) in columns
            .iter_mut()
            .zip(offered.chunks(offered.len().div_ceil(2)))
        {
            for &part in half {
                let mut is_in = parts.contains(&part);
                tick_box(ui, &mut is_in, part.name());
                _ = if is_in {
                    parts.insert(part)
                } else {
                    parts.remove(&part)
                };
            }
        }
    });
}
