//! The selected units: how they stand, and the orders that are not given on the map.

use super::{counters, has_markers, order, special};
use crate::theme::{self, colors};
use crate::widgets::{self, Button, heading, note};
use crate::words::count;
use egui::{RichText, Ui};
use sandtable_format::model::{Kind, Order, PhaseKind};
use sandtable_playtest::Playtest;
use sandtable_rules::board::{Place, Points, UnitIx};
use sandtable_rules::play::{Input, Purchase, Ruling, State};
use sandtable_rules::rules::{Factor, March};

/// `place` is where the selection is. If all of it is there, the rest of that stack is shown too.
pub fn show(ui: &mut Ui, playtest: &mut Playtest, place: Place) {
    let state = playtest.timeline().shared_state();
    let board = state.board();
    let is_together = playtest
        .selected()
        .iter()
        .all(|&unit| state.position()[unit].at == place);
    if is_together {
        let title = format!("In {}", board.place_name(place));
        heading(ui, &title, |ui| stacking(ui, &state, place));
    } else {
        heading(ui, "Selected", |_| {});
    }
    let name = RichText::new(board.group_name(playtest.selected())).font(theme::bold(15.0));
    ui.add(egui::Label::new(name).wrap());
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

/// How full a place is, if it has a limit.
fn stacking(ui: &mut Ui, state: &State, place: Place) {
    let situation = state.situation();
    let Some(limit) = situation.limit(place) else {
        return;
    };
    let taken = situation.taken(place);
    let ink = if taken > limit.into() {
        colors(ui).warning
    } else {
        colors(ui).faint
    };
    ui.colored_label(ink, format!("stacking {taken}/{limit}"))
        .on_hover_text("The room that is taken, and the limit. Leaders and markers take none.");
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
        if formations.len() > 1 {
            let name = formation.map_or("Markers".into(), |id| {
                board.game().name_of(Kind::Formation, id)
            });
            formation_row(ui, playtest, &name, units);
        }
        if let Some(piece) = counters(ui, playtest, units) {
            click_in_stack(playtest, piece, &stack);
        }
    }
    ui.add_space(2.0);
    if stack.len() > 1 && state.pending().is_none() {
        note(ui, "Click a counter to leave it out, or to take it in.");
    }
}

fn formation_row(ui: &mut Ui, playtest: &mut Playtest, name: &str, units: &[UnitIx]) {
    let is_selected = units.iter().all(|unit| playtest.selected().contains(unit));
    let row = widgets::Row::new(name, "select", is_selected).show(ui, |_, _| {});
    let tip = "Selects these. With Shift, adds them.";
    if row.on_hover_text(tip).clicked() {
        let is_adding = ui.input(|input| input.modifiers.shift);
        let kept = if is_adding { playtest.selected() } else { &[] };
        playtest.select([kept, units].concat());
    }
}

/// A marker is only ever selected alone. A unit goes in or out of the selection, unless one is retreating.
fn click_in_stack(playtest: &mut Playtest, piece: UnitIx, stack: &[UnitIx]) {
    let is_marker = |&piece: &UnitIx| playtest.board()[piece].marker.is_some();
    if is_marker(&piece) || playtest.selected().iter().any(is_marker) {
        playtest.select(vec![piece]);
    } else if playtest.retreat().is_none() {
        playtest.toggle(piece, stack);
    }
}

fn factors(ui: &mut Ui, playtest: &Playtest, unit: UnitIx) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (name, value) in factors_in_words(playtest.state(), unit) {
            egui::Sides::new().height(15.0).show(
                ui,
                |ui| ui.colored_label(colors(ui).second, name),
                |ui| ui.label(value),
            );
        }
    });
}

/// The name and the value of each factor that a unit has.
fn factors_in_words(state: &State, unit: UnitIx) -> Vec<(&'static str, String)> {
    let situation = state.situation();
    let counter = state.board().counter(unit);
    let step = state.position()[unit].step;
    let factor = |factor| {
        let printed = situation.printed(unit, factor);
        let now = situation.factor(unit, factor);
        if printed <= Points::ZERO {
            None
        } else if printed == now {
            Some(now.to_string())
        } else {
            Some(format!("{printed} → {now}"))
        }
    };
    let mut lines = Vec::new();
    if counter.steps() > 1 {
        lines.push(("Step", format!("{step} of {}", counter.steps())));
    }
    if let Some(attack) = factor(Factor::Attack) {
        lines.push(("Attack", attack));
    }
    if let Some(defence) = factor(Factor::Defense) {
        lines.push(("Defence", defence));
    }
    if let Some(fire) = factor(Factor::Fire) {
        lines.push(("Fire", format!("{fire}, range {}", situation.range(unit))));
    }
    if situation.gives_support(unit) {
        let range = count(situation.range(unit) as usize, "hex");
        lines.push(("Supports", format!("up to {range}")));
    }
    if let Some(morale) = counter.morale.at(step) {
        lines.push(("Morale", morale.to_string()));
    }
    if let Some(command) = counter.command {
        lines.push(("Command", command.to_string()));
    }
    if let Some(points) = factor(Factor::Move) {
        lines.push(("Move", points));
    }
    lines
}

fn hidden_force(ui: &mut Ui, playtest: &mut Playtest, marker: UnitIx) {
    let is_decoy = playtest.board()[marker]
        .marker
        .is_some_and(|it| it.is_decoy);
    if is_decoy {
        note(ui, "This is the decoy. It moves as these would:");
    } else {
        note(ui, "This is the real marker. In its holding box:");
    }
    let troops = playtest.state().position().troops(playtest.board(), marker);
    counters(ui, playtest, &troops);
    let reveal = Button::new("Reveal").tip("Show what this marker stands for");
    order(ui, playtest, reveal, Input::Reveal(marker));
}

fn hide(ui: &mut Ui, playtest: &mut Playtest) {
    let state = playtest.state();
    let board = playtest.board();
    let units = playtest.selected().to_vec();
    if has_markers(state)
        && matches!(state.phase().kind, PhaseKind::Move | PhaseKind::Reinforce)
        && units.iter().all(|&unit| board[unit].marker.is_none())
    {
        let name = match state.cost_to_hide(&units) {
            0 => "Hide".into(),
            cost => format!("Hide for {}", count(cost as usize, "point")),
        };
        let hide = Button::new(name).tip("A marker and a decoy take their place.");
        order(ui, playtest, hide, Input::Hide(units, None));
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

/// What is left of the selection's move, and the ways to go on that are no click on the map.
fn march(ui: &mut Ui, playtest: &mut Playtest, place: Place) {
    let state = playtest.timeline().shared_state();
    let situation = state.situation();
    let Ok(reach) = &playtest.hand().reach else {
        return;
    };
    let march = reach.start();
    ui.colored_label(colors(ui).second, left_of_move(&state, march, place));
    if let Place::Box(_) = place {
        track_orders(ui, playtest);
    } else if situation.step(march, Place::Off).is_ok() {
        let scores = march.units().all(|unit| situation.scores_exit(unit));
        let name = if scores {
            "Exit the map"
        } else {
            "Leave the map, and be lost"
        };
        let tip = "Step off the edge of the map. There is no way back.";
        if Button::new(name).tip(tip).clicked(ui) {
            playtest.go_to(Place::Off);
        }
    }
}

fn left_of_move(state: &State, march: &March, place: Place) -> String {
    if march.halt.is_some() {
        return "Its move is over.".into();
    }
    if let Place::Box(_) = place {
        let boxes = march.boxes_allowed.saturating_sub(march.boxes_moved);
        let mut text = format!("{} left this turn", count(boxes as usize, "box"));
        if march.skips_delay {
            text += ", no delay roll";
        }
        return text;
    }
    let points = state.situation().points_left(march);
    format!("Movement points left: {points}")
}

/// Turning around, and what the pool and each selected commander can pay for.
fn track_orders(ui: &mut Ui, playtest: &mut Playtest) {
    let state = playtest.timeline().shared_state();
    let units = playtest.selected().to_vec();
    let board = state.board();
    let turn = Button::new("Turn around").tip("It takes their whole move.");
    order(ui, playtest, turn, Input::Turn(units.clone()));
    let pool = state.phase().side.map_or(0, |side| state.pool(side));
    note(ui, format!("Spend a point of the pool ({pool} left)"));
    purchases(ui, playtest, &state, &units, None);
    for &unit in &units {
        if board[unit].points > 0 {
            let name = board.unit_name(unit);
            let points = state.own_points(unit);
            note(ui, format!("Spend a point of {name}'s ({points} left)"));
            purchases(ui, playtest, &state, &units, Some(unit));
        }
    }
}

/// What a command point buys. It is that of the commander `by`, or else of the pool.
fn purchases(
    ui: &mut Ui,
    playtest: &mut Playtest,
    state: &State,
    units: &[UnitIx],
    by: Option<UnitIx>,
) {
    let spend = |on| Input::Spend {
        units: units.to_vec(),
        on,
        by,
    };
    ui.horizontal_wrapped(|ui| {
        let extra_box = spend(Purchase::ExtraBox);
        let button = Button::new("Extra box").tip("One more box this turn.");
        if let Ok(now) = &playtest.hand().reach
            && places_in_reach_after(state, &extra_box, units) == Some(now.places.len())
        {
            let obstacle = "An extra box would take them no farther.";
            button.unless(Some(obstacle.into())).show(ui);
        } else {
            order(ui, playtest, button, extra_box);
        }
        let button = Button::new("No delay roll").tip("They leave this delay box without rolling.");
        order(ui, playtest, button, spend(Purchase::SkipDelay));
    });
}

/// How many places some units could go to after an input, unless that is refused.
fn places_in_reach_after(state: &State, input: &Input, units: &[UnitIx]) -> Option<usize> {
    let after = state.after(input).ok()?;
    let march = after.march_of(units).ok()?;
    Some(after.situation().reach(march).places.len())
}
