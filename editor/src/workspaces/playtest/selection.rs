//! The selected units: how they stand, and the orders that are not given on the map.

use super::{counters, order, special};
use crate::theme::colors;
use crate::widgets::{self, Button, heading, note};
use crate::words::count;
use egui::Ui;
use sandtable_format::model::{Kind, Order, PhaseKind};
use sandtable_playtest::Playtest;
use sandtable_rules::board::{Place, Points, UnitIx};
use sandtable_rules::play::{Input, Purchase, Ruling};
use sandtable_rules::rules::Factor;

pub fn show(ui: &mut Ui, playtest: &mut Playtest, place: Place) {
    let state = playtest.timeline().shared_state();
    let board = state.board();
    let situation = state.situation();
    let is_together = playtest
        .selected()
        .iter()
        .all(|&unit| state.position()[unit].at == place);
    heading(
        ui,
        &if is_together {
            format!("In {}", board.place_name(place))
        } else {
            "Selected".into()
        },
        |ui| {
            if let Some(limit) = situation.limit(place)
                && is_together
            {
                let taken = situation.taken(place);
                let ink = if taken > limit.into() {
                    colors(ui).warning
                } else {
                    colors(ui).faint
                };
                ui.colored_label(ink, format!("stacking {taken}/{limit}"))
                    .on_hover_text(
                        "The room that is taken, and the limit. Leaders and markers take none.",
                    );
            }
        },
    );
    ui.add(
        egui::Label::new(
            egui::RichText::new(board.group_name(playtest.selected()))
                .font(crate::theme::bold(15.0)),
        )
        .wrap(),
    );
    if is_together {
        stack(ui, playtest, place);
    }
    special::of_selection(ui, playtest);
    match *playtest.selected() {
        [marker] if board[marker].marker.is_some() => hidden_force(ui, playtest, marker),
        [unit] => factors(ui, playtest, unit),
        _ => {}
    }
    if playtest.hand().is_umpire {
        rulings(ui, playtest);
    } else if playtest.selected().iter().all(|&unit| state.acts(unit)) {
        march(ui, playtest, place);
        hide(ui, playtest);
    }
}

/// A town may hold a whole army, so its units are listed by formation.
fn stack(ui: &mut Ui, playtest: &mut Playtest, place: Place) {
    let state = playtest.timeline().shared_state();
    let board = state.board();
    let mut stack = state.position().stack(place).to_vec();
    stack.retain(|&piece| playtest.may_select(piece));
    stack.sort_by_key(|&piece| playtest.marker_order().rank(board, piece));
    let mut formations = indexmap::IndexMap::<_, Vec<_>>::new();
    for &unit in &stack {
        let formation = if stack.len() > 4 {
            board.counter(unit).formation.as_ref()
        } else {
            None
        };
        formations.entry(formation).or_default().push(unit);
    }
    for (formation, units) in &formations {
        let name = formation.map_or("Markers".into(), |id| {
            board.game().name_of(Kind::Formation, id)
        });
        let row = widgets::Row::new(
            &name,
            "select",
            units.iter().all(|unit| playtest.selected().contains(unit)),
        );
        if formations.len() > 1
            && row
                .show(ui, |_, _| {})
                .on_hover_text("Selects these. With Shift, adds them.")
                .clicked()
        {
            let is_adding = ui.input(|input| input.modifiers.shift);
            let kept = if is_adding { playtest.selected() } else { &[] };
            playtest.select(kept.iter().chain(units).copied().collect());
        }
        match counters(ui, playtest, units) {
            Some(piece)
                if playtest
                    .selected()
                    .iter()
                    .chain([&piece])
                    .any(|&it| board[it].marker.is_some()) =>
            {
                playtest.select(vec![piece])
            }
            Some(unit) if playtest.retreat().is_none() => playtest.toggle(unit, &stack),
            _ => {}
        }
    }
    ui.add_space(2.0);
    if stack.len() > 1 && state.pending().is_none() {
        note(ui, "Click a counter to leave it out, or to take it in.");
    }
}

fn factors(ui: &mut Ui, playtest: &Playtest, unit: UnitIx) {
    let situation = playtest.state().situation();
    let board = playtest.board();
    let counter = board.counter(unit);
    let step = playtest.state().position()[unit].step;
    let factor = |name, factor| {
        let printed = situation.printed(unit, factor);
        let now = situation.factor(unit, factor);
        (printed > Points::ZERO).then(|| {
            (
                name,
                if printed == now {
                    now.to_string()
                } else {
                    format!("{printed} → {now}")
                },
            )
        })
    };
    let lines = [
        (counter.steps() > 1).then(|| ("Step", format!("{step} of {}", counter.steps()))),
        factor("Attack", Factor::Attack),
        factor("Defence", Factor::Defense),
        factor("Fire", Factor::Fire)
            .map(|(name, fire)| (name, format!("{fire}, range {}", situation.range(unit)))),
        situation.gives_support(unit).then(|| {
            (
                "Supports",
                format!("up to {}", count(situation.range(unit) as usize, "hex")),
            )
        }),
        counter
            .morale
            .at(step)
            .map(|morale| ("Morale", morale.to_string())),
        counter
            .command
            .map(|command| ("Command", command.to_string())),
        factor("Move", Factor::Move),
    ];
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (name, value) in lines.into_iter().flatten() {
            egui::Sides::new().height(15.0).show(
                ui,
                |ui| ui.colored_label(colors(ui).second, name),
                |ui| ui.label(value),
            );
        }
    });
}

fn hidden_force(ui: &mut Ui, playtest: &mut Playtest, marker: UnitIx) {
    let is_decoy = playtest.board()[marker]
        .marker
        .is_some_and(|it| it.is_decoy);
    note(
        ui,
        if is_decoy {
            "This is the decoy. It moves as these would:"
        } else {
            "This is the real marker. In its holding box:"
        },
    );
    counters(
        ui,
        playtest,
        &playtest.state().position().troops(playtest.board(), marker),
    );
    order(
        ui,
        playtest,
        Button::new("Reveal").tip("Show what this marker stands for"),
        Input::Reveal(marker),
    );
}

fn hide(ui: &mut Ui, playtest: &mut Playtest) {
    let state = playtest.state();
    let board = playtest.board();
    let units = playtest.selected().to_vec();
    let has_markers = board
        .markers()
        .any(|marker| board[marker].side == state.phase().side);
    if has_markers
        && matches!(state.phase().kind, PhaseKind::Move | PhaseKind::Reinforce)
        && units.iter().all(|&unit| board[unit].marker.is_none())
    {
        let name = match state.cost_to_hide(&units) {
            0 => "Hide".into(),
            cost => format!("Hide for {}", count(cost as usize, "point")),
        };
        order(
            ui,
            playtest,
            Button::new(name).tip("A marker and a decoy take their place."),
            Input::Hide(units, None),
        );
    }
}

fn rulings(ui: &mut Ui, playtest: &mut Playtest) {
    let &[unit] = playtest.selected() else {
        note(ui, "Select one counter to flip, mark or remove it.");
        return;
    };
    ui.horizontal_wrapped(|ui| {
        let rulings = [
            ("Flip", Ruling::Flip(unit)),
            ("Remove", Ruling::Remove(unit)),
            ("Good order", Ruling::Mark(unit, Order::Good)),
            ("Disrupted", Ruling::Mark(unit, Order::Disrupted)),
            ("Routed", Ruling::Mark(unit, Order::Routed)),
        ];
        for (name, ruling) in rulings {
            order(ui, playtest, Button::new(name), Input::Umpire(ruling));
        }
    });
}

fn march(ui: &mut Ui, playtest: &mut Playtest, place: Place) {
    let state = playtest.timeline().shared_state();
    let Ok(march) = playtest
        .hand()
        .reach
        .as_ref()
        .map(|reach| reach.start().clone())
    else {
        return;
    };
    let left = match place {
        _ if march.halt.is_some() => "Its move is over.".into(),
        Place::Box(_) => {
            let boxes = count(
                march.boxes_allowed.saturating_sub(march.boxes_moved) as usize,
                "box",
            );
            format!(
                "{boxes} left this turn{}",
                if march.skips_delay {
                    ", no delay roll"
                } else {
                    ""
                }
            )
        }
        _ => format!(
            "Movement points left: {}",
            state.situation().points_left(&march)
        ),
    };
    ui.colored_label(colors(ui).second, left);
    if let Place::Box(_) = place {
        track_orders(ui, playtest);
    } else if state.situation().step(&march, Place::Off).is_ok() {
        let exits = march
            .units()
            .all(|unit| state.situation().scores_exit(unit));
        if Button::new(if exits {
            "Exit the map"
        } else {
            "Leave the map, and be lost"
        })
        .tip("Step off the edge of the map. There is no way back.")
        .clicked(ui)
        {
            playtest.go_to(Place::Off);
        }
    }
}

fn track_orders(ui: &mut Ui, playtest: &mut Playtest) {
    let state = playtest.timeline().shared_state();
    let units = playtest.selected().to_vec();
    let board = state.board();
    order(
        ui,
        playtest,
        Button::new("Turn around").tip("It takes their whole move."),
        Input::Turn(units.clone()),
    );
    let commanders = units
        .iter()
        .copied()
        .filter(|&unit| board[unit].points > 0)
        .map(Some);
    for by in [None].into_iter().chain(commanders) {
        let (payer, points) = match by {
            Some(commander) => (
                format!("{}'s", board.unit_name(commander)),
                state.own_points(commander),
            ),
            None => (
                "the pool".into(),
                state.phase().side.map_or(0, |side| state.pool(side)),
            ),
        };
        note(ui, format!("Spend a point of {payer} ({points} left)"));
        ui.horizontal_wrapped(|ui| {
            let spend = |on| Input::Spend {
                units: units.clone(),
                on,
                by,
            };
            let reach = state
                .after(&spend(Purchase::ExtraBox))
                .and_then(|paid| Ok(paid.situation().reach(paid.march_of(&units)?)));
            let gains_nothing = reach.is_ok_and(|paid| {
                playtest
                    .hand()
                    .reach
                    .as_ref()
                    .is_ok_and(|now| now.places.len() == paid.places.len())
            });
            let extra = Button::new("Extra box").tip("One more box this turn.");
            if gains_nothing {
                _ = extra
                    .unless(Some("An extra box would take them no farther.".into()))
                    .show(ui)
            } else {
                order(ui, playtest, extra, spend(Purchase::ExtraBox))
            }
            order(
                ui,
                playtest,
                Button::new("No delay roll").tip("They leave this delay box without rolling."),
                spend(Purchase::SkipDelay),
            );
        });
    }
}
