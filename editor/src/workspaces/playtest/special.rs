//! A designer's own rules in play: orders, tallies, the umpire's hand on them, and links to rules.

use super::order;
use crate::state::{Action, Scope};
use crate::theme::{self, colors};
use crate::widgets::{self, Button, Control, Lettering, block, heading, icons, note, stepper};
use egui::{RichText, Ui, vec2};
use sandtable_format::model::{Die, PhaseKind};
use sandtable_format::wording::sentence::Sentence;
use sandtable_playtest::Playtest;
use sandtable_rules::board::{Bearer, Board, RuleIx, TallyIx, UnitIx};
use sandtable_rules::play::{Input, Ruling};
use std::ops::RangeInclusive;

/// A longer track is drawn as a bar.
const MOST_BOXES: i64 = 12;
/// A track that is longer still is not drawn.
const LONGEST_BAR: i64 = 10_000;
/// What a score or a tally can be set to.
const BY_HAND: RangeInclusive<i32> = -99_999..=99_999;

/// A button that opens a rule in the Rules workspace, and shows its sentence when pointed at.
pub fn rule_link(ui: &mut Ui, scope: &mut Scope, board: &Board, rule: RuleIx) {
    let spec = &board[rule];
    let sentence = sentence_of(board, rule);
    let button =
        Button::icon_only(icons::BOOK, format!("Open the rule {}", spec.name)).height(18.0);
    if button
        .tip(format!("{}. {sentence}\nClick to open it.", spec.name))
        .clicked(ui)
    {
        scope.actions.push(Action::Visit(spec.path.clone()));
    }
}

fn sentence_of(board: &Board, rule: RuleIx) -> String {
    let sentence = Sentence::at(board.reading(), &board[rule].path);
    sentence.map_or(String::new(), |it| it.to_string())
}

/// Whether the person at the screen may set states, tallies and scores.
fn is_by_hand(playtest: &Playtest) -> bool {
    let state = playtest.state();
    let is_free = state.phase().kind == PhaseKind::Free && state.pending().is_none();
    playtest.is_umpiring()
        || (is_free && playtest.bot_to_act().is_none() && state.verdict().is_none())
}

/// Each tally with its track, or with a stepper if it may be set by hand.
pub fn tallies(ui: &mut Ui, playtest: &mut Playtest) {
    let all: Vec<_> = playtest.board().tallies().collect();
    if !all.is_empty() {
        block(ui, 14, |ui| {
            for tally in all {
                track(ui, playtest, tally);
            }
        });
    }
}

/// The text of a free phase, and the orders that take no unit.
pub fn show(ui: &mut Ui, playtest: &mut Playtest) {
    let state = playtest.timeline().shared_state();
    let board = state.board();
    if let Some(text) = &state.phase().text {
        block(ui, 14, |ui| {
            heading(ui, "In this phase", |_| {});
            ui.add(egui::Label::new(text).wrap());
        });
    }
    if is_by_hand(playtest) {
        block(ui, 14, |ui| by_hand(ui, playtest));
    }
    let for_units: Vec<_> = state
        .special_orders()
        .filter(|it| it.needs_unit())
        .map(|it| board[it.rule].name.as_str())
        .collect();
    let has_own = playtest
        .hand()
        .orders
        .iter()
        .any(|offer| offer.unit.is_none());
    if has_own || (!for_units.is_empty() && playtest.selected().is_empty()) {
        block(ui, 14, |ui| {
            heading(ui, "Orders", |_| {});
            order_buttons(ui, playtest, &[None]);
            if !for_units.is_empty() {
                note(
                    ui,
                    format!("Click a counter for its own: {}.", for_units.join(", ")),
                );
            }
        });
    }
}

/// The markers of the selected units, and their orders.
pub fn of_selection(ui: &mut Ui, playtest: &mut Playtest) {
    let state = playtest.timeline().shared_state();
    let board = state.board();
    let selected = playtest.selected().to_vec();
    for marker in board.states() {
        let mut marked = selected.clone();
        marked.retain(|&unit| state.position().ledger.has(Bearer::Unit(unit), marker));
        if marked.is_empty() {
            continue;
        }
        let name = &board[marker].name;
        if marked.len() == selected.len() {
            ui.label(format!("Marked {name}"));
        } else {
            ui.label(format!("{name}: {}", board.group_name(&marked)));
        }
    }
    let recipients: Vec<_> = selected.iter().copied().map(Some).collect();
    order_buttons(ui, playtest, &recipients);
    if let [unit] = selected[..]
        && is_by_hand(playtest)
        && board[unit].marker.is_none()
    {
        marker_switches(ui, playtest, Bearer::Unit(unit));
    }
}

/// The orders on offer to some units. A recipient of `None` stands for the side as a whole.
fn order_buttons(ui: &mut Ui, playtest: &mut Playtest, recipients: &[Option<UnitIx>]) {
    let board = playtest.state().board().clone();
    let mut offers = playtest.hand().orders.clone();
    offers.retain(|offer| recipients.contains(&offer.unit));
    for offer in &offers {
        let spec = &board[offer.rule];
        let name = match offer.unit {
            Some(unit) if recipients.len() > 1 => {
                format!("{}: {}", spec.name, board.unit_name(unit))
            }
            _ => spec.name.clone(),
        };
        let sentence = sentence_of(&board, offer.rule);
        let obstacle = offer
            .hexes
            .as_ref()
            .err()
            .map(|why| format!("{} {sentence}", why.explain(&board)));
        let is_in_hand = playtest.hand().order.as_ref() == Some(offer);
        if Button::new(name)
            .icon(icons::FLAG)
            .selected(is_in_hand)
            .tip(sentence)
            .unless(obstacle)
            .clicked(ui)
        {
            playtest.take_up_order(offer);
        }
    }
}

fn marker_switches(ui: &mut Ui, playtest: &mut Playtest, bearer: Bearer) {
    let state = playtest.timeline().shared_state();
    ui.horizontal_wrapped(|ui| {
        for marker in state.board().states() {
            let is_set = state.position().ledger.has(bearer, marker);
            let ruling = if is_set {
                Ruling::Clear(marker, bearer)
            } else {
                Ruling::Set(marker, bearer)
            };
            let button = Button::new(&state.board()[marker].name)
                .selected(is_set)
                .tip("Put this marker on, or take it off");
            order(ui, playtest, button, Input::Umpire(ruling));
        }
    });
}

fn by_hand(ui: &mut Ui, playtest: &mut Playtest) {
    let state = playtest.timeline().shared_state();
    let board = state.board();
    heading(ui, "By hand", |_| {});
    ui.horizontal_wrapped(|ui| {
        for die in ["d6", "2d6", "d10"]
            .into_iter()
            .filter_map(|die| die.parse::<Die>().ok())
        {
            let button = Button::new(die.to_string())
                .icon(icons::DIE)
                .tip("Roll it for the log");
            order(ui, playtest, button, Input::Umpire(Ruling::Roll(die)));
        }
    });
    for side in board.sides() {
        let name = board.side_name(side);
        let scored = state.position().ledger.scored(side);
        widgets::labelled(ui, &format!("{name} gets"), |ui| {
            let label = format!("Extra points of {name}");
            if let Some(new) = stepper(ui, &label, scored, BY_HAND) {
                let points = new.saturating_sub(scored);
                playtest.play(&Input::Umpire(Ruling::Score(side, points)));
            }
        });
    }
    if board.states().next().is_none() {
        return;
    }
    match playtest.hand().last_hex {
        Some(hex) => {
            note(ui, format!("Markers on hex {}", board.ground().label(hex)));
            marker_switches(ui, playtest, Bearer::Hex(hex));
        }
        None => _ = note(ui, "Click a hex or a counter to put a marker on it."),
    }
}

fn track(ui: &mut Ui, playtest: &mut Playtest, tally: TallyIx) {
    let board = playtest.state().board().clone();
    let name = &board[tally].name;
    let now = playtest.state().position().ledger.tally(tally);
    let values = board.game().values_of_tally(board[tally].id.as_str());
    let line = egui::Sides::new().shrink_left().truncate().height(16.0);
    line.show(
        ui,
        |ui| ui.label(name),
        |ui| {
            ui.label(RichText::new(now.to_string()).font(theme::bold(13.0)))
                .named(format!("{name}: {now}"))
        },
    );
    if is_by_hand(playtest) {
        if let Some(new) = stepper(ui, name, now, BY_HAND) {
            playtest.play(&Input::Umpire(Ruling::Tally(tally, new)));
        }
        return;
    }
    let boxes = values.end() - values.start() + 1;
    if boxes > LONGEST_BAR {
        return;
    }
    ui.add_space(-4.0);
    if boxes > MOST_BOXES {
        let share = (i64::from(now) - values.start()) as f32 / (boxes - 1) as f32;
        track_as_bar(ui, share.clamp(0.0, 1.0));
    } else {
        track_as_boxes(ui, values, now.into());
    }
}

fn track_as_bar(ui: &mut Ui, share: f32) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 6.0));
    let filled = rect.with_max_x(rect.left() + rect.width() * share);
    ui.painter().rect_filled(rect, 3, colors(ui).field);
    ui.painter().rect_filled(filled, 3, colors(ui).accent);
}

fn track_as_boxes(ui: &mut Ui, values: RangeInclusive<i64>, now: i64) {
    let colors = colors(ui);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 18.0));
    let width = rect.width() / values.clone().count() as f32;
    for (index, value) in values.enumerate() {
        let corner = rect.min + vec2(width * index as f32, 0.0);
        let place = egui::Rect::from_min_size(corner, vec2(width - 2.0, 18.0));
        let (fill, ink) = if value == now {
            (colors.accent, colors.on_accent)
        } else {
            (colors.field, colors.faint)
        };
        ui.painter().rect_filled(place, 3, fill);
        Lettering::bold(10.5, ink).centred(ui, place.center(), &value.to_string(), width);
    }
}
