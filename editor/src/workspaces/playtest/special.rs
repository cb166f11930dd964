//! A designer's own rules in play: orders, tallies, the umpire's hand on them, and links to rules.

use super::order;
use crate::state::{Action, Scope};
use crate::theme::{self, colors};
use crate::widgets::{self, Button, Control, block, heading, icons, note, stepper};
use egui::{RichText, Ui, vec2};
use sandtable_format::model::{Die, PhaseKind};
use sandtable_format::wording::sentence::Sentence;
use sandtable_playtest::Playtest;
use sandtable_rules::board::{Bearer, Board, RuleIx, TallyIx, UnitIx};
use sandtable_rules::play::{Input, Ruling};

/// A longer track is drawn as a bar.
const MOST_BOXES: i64 = 12;

/// A button that opens a rule in the Rules workspace, and shows its sentence when pointed at.
pub fn rule_link(ui: &mut Ui, scope: &mut Scope, board: &Board, rule: RuleIx) {
    let spec = &board[rule];
    let sentence =
        Sentence::at(board.reading(), &spec.path).map_or(String::new(), |it| it.to_string());
    let button =
        Button::icon_only(icons::BOOK, format!("Open the rule {}", spec.name)).height(18.0);
    if button
        .tip(format!("{}. {sentence}\nClick to open it.", spec.name))
        .clicked(ui)
    {
        scope.actions.push(Action::Visit(spec.path.clone()));
    }
}

/// Whether the person at the screen may set states, tallies and scores.
fn is_by_hand(playtest: &Playtest) -> bool {
    let state = playtest.state();
    let is_free = state.phase().kind == PhaseKind::Free && state.pending().is_none();
    playtest.is_umpiring()
        || (is_free && playtest.bot_to_act().is_none() && state.verdict().is_none())
}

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
        match marked.len() {
            0 => {}
            count if count == selected.len() => {
                _ = ui.label(format!("Marked {}", board[marker].name))
            }
            _ => {
                _ = ui.label(format!(
                    "{}: {}",
                    board[marker].name,
                    board.group_name(&marked)
                ))
            }
        }
    }
    order_buttons(
        ui,
        playtest,
        &Vec::from_iter(selected.iter().copied().map(Some)),
    );
    if let [unit] = selected[..]
        && is_by_hand(playtest)
        && board[unit].marker.is_none()
    {
        marker_switches(ui, playtest, Bearer::Unit(unit));
    }
}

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
        let sentence =
            Sentence::at(board.reading(), &spec.path).map_or(String::new(), |it| it.to_string());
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
            if let Some(new) = stepper(
                ui,
                &format!("Extra points of {name}"),
                scored,
                -99_999..=99_999,
            ) {
                playtest.play(&Input::Umpire(Ruling::Score(side, new - scored)));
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
        if let Some(new) = stepper(ui, name, now, -99_999..=99_999) {
            playtest.play(&Input::Umpire(Ruling::Tally(tally, new)));
        }
        return;
    }
    let boxes = values.end() - values.start() + 1;
    if boxes > 10_000 {
        return;
    }
    ui.add_space(-4.0);
    let colors = colors(ui);
    let height = if boxes > MOST_BOXES { 6.0 } else { 18.0 };
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    if boxes > MOST_BOXES {
        let share = (i64::from(now) - values.start()) as f32 / (boxes - 1) as f32;
        ui.painter().rect_filled(rect, 3, colors.field);
        ui.painter().rect_filled(
            rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0)),
            3,
            colors.accent,
        );
        return;
    }
    let width = rect.width() / boxes as f32;
    for (index, value) in values.enumerate() {
        let place = egui::Rect::from_min_size(
            rect.min + vec2(width * index as f32, 0.0),
            vec2(width - 2.0, height),
        );
        let (fill, ink) = if value == i64::from(now) {
            (colors.accent, colors.on_accent)
        } else {
            (colors.field, colors.faint)
        };
        ui.painter().rect_filled(place, 3, fill);
        widgets::line_of_text(
            ui,
            place.center(),
            egui::Align2::CENTER_CENTER,
            &value.to_string(),
            theme::bold(10.5),
            ink,
            width,
        );
    }
}
