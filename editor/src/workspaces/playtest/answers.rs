//! The buttons that answer the prompt. They are laid out from the right.

use super::{counter, order};
use crate::state::{Command, Scope};
use crate::widgets::{self, Button, dice::die_face, fields::text_box, icons};
use egui::{Key, Ui};
use sandtable_format::model::{Die, Span};
use sandtable_playtest::{Halt, Mode, Playtest};
use sandtable_rules::board::{Place, SideIx, UnitIx};
use sandtable_rules::play::{AdvanceOffer, Input, Pending, Purchase, State};
use sandtable_rules::rules::CombatKind;

/// The first of these cases that holds decides which buttons there are.
pub fn show(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest) {
    let state = playtest.timeline().shared_state();
    let is_over = state.verdict().is_some();
    if playtest.is_watching() {
        watching(ui, playtest);
    } else if let Some(halt) = playtest.halt() {
        return halted(ui, scope, playtest, halt);
    } else if is_over && playtest.mode() != Mode::Designing {
        return halted(ui, scope, playtest, Halt::Over);
    } else if playtest.bot_to_act().is_some() {
        bot_playing(ui, playtest, &state);
    } else if is_over {
        play_again(ui, scope);
    } else if let Some(side) = playtest.seat_to_take() {
        take_seat(ui, playtest, side);
    } else if playtest.is_umpiring() {
        stop_umpiring(ui, playtest);
    } else if let Some(pending) = state.pending() {
        answer(ui, playtest, &state, pending);
    } else if let Some(input) = playtest.aimed_order() {
        confirm_attack(ui, playtest, &state, input);
    } else {
        phase_orders(ui, playtest, &state);
    }
    if may_lend_phase(playtest, &state) {
        let tip = "The standard bot plays this side for the rest of this phase";
        if Button::new("Leave to bot").quiet().tip(tip).clicked(ui) {
            playtest.lend_phase();
        }
    }
}

/// Whether a person has a choice to make, and is not in the middle of putting an attack together.
fn may_lend_phase(playtest: &Playtest, state: &State) -> bool {
    let is_a_choice = match state.pending() {
        Some(Pending::Draw(_) | Pending::DrawChit) => false,
        Some(pending) => pending.die().is_none(),
        None => playtest.hand().aim.is_none(),
    };
    is_a_choice
        && state.verdict().is_none()
        && !playtest.is_umpiring()
        && playtest.seat_to_take().is_none()
        && !playtest.is_watching()
        && playtest.bot_to_act().is_none()
}

fn watching(ui: &mut Ui, playtest: &mut Playtest) {
    let pause = Button::new("Pause").icon(icons::PAUSE).primary();
    if pause.tip("Stop at this moment").clicked(ui) {
        playtest.rewind(playtest.timeline().now());
    }
    if playtest.correspondence().is_some() && Button::new("Skip to the end").clicked(ui) {
        playtest.rewind(usize::MAX);
    }
}

fn bot_playing(ui: &mut Ui, playtest: &mut Playtest, state: &State) {
    // A player can take back only a side that is lent to the bot.
    let may_take = |side| playtest.mode() == Mode::Designing || playtest.bot_of(side).is_none();
    let take_over = Button::new("Take over").tip("Play this side yourself");
    if state.side_to_act().is_some_and(may_take) && take_over.clicked(ui) {
        playtest.take_over();
    }
    let pause = if playtest.is_paused() {
        Button::new("Let the bot go on").icon(icons::PLAY)
    } else {
        Button::new("Pause").icon(icons::PAUSE)
    };
    let tip = "While it is paused, you can look around or rewind";
    if pause.primary().tip(tip).clicked(ui) {
        playtest.set_paused(!playtest.is_paused());
    }
}

fn play_again(ui: &mut Ui, scope: &mut Scope) {
    let tip = "Go back to the start. This game stays on the timeline.";
    if Button::new("Play again").primary().tip(tip).clicked(ui) {
        scope.run(Command::RestartPlaytest);
    }
}

fn take_seat(ui: &mut Ui, playtest: &mut Playtest, side: SideIx) {
    let name = format!("Take the {} seat", playtest.board().side_name(side));
    let tip = "It shows this side's hidden forces, so the other side looks away.";
    if Button::new(name).icon(icons::EYE).tip(tip).clicked(ui) {
        playtest.take_seat();
    }
}

fn stop_umpiring(ui: &mut Ui, playtest: &mut Playtest) {
    let back = Button::new("Back to play").icon(icons::PLAY).primary();
    if back.tip("Stop being the umpire").clicked(ui) {
        playtest.set_umpire(false);
    }
}

/// The controls for the choice or roll that the game waits for.
fn answer(ui: &mut Ui, playtest: &mut Playtest, state: &State, pending: &Pending) {
    match pending {
        Pending::DelayRoll {
            die,
            span,
            march,
            steps,
        } => {
            dice(ui, playtest, *die, Some(*span));
            pay_instead(ui, playtest, march.units().collect(), steps);
        }
        Pending::ChanceRoll { die, span, .. } | Pending::EventRoll { die, span, .. } => {
            dice(ui, playtest, *die, Some(*span))
        }
        Pending::TallyRoll { die, .. } | Pending::UmpireRoll(die) => dice(ui, playtest, *die, None),
        Pending::CombatRoll(odds) => dice(ui, playtest, odds.die(), None),
        Pending::MoraleRoll(check, _) => dice(ui, playtest, check.die, Some(check.passing())),
        Pending::Draw(_) => by_chance(ui, playtest, "Draw at random".into()),
        Pending::DrawChit => draw_chit(ui, playtest, state),
        Pending::PlaceDrawn(_, unit) => _ = counter(ui, playtest, *unit),
        Pending::LoseExcess | Pending::Pick(..) => {
            if let Some((harm, among)) = state.pick()
                && let Some(unit) = row(ui, playtest, &among)
            {
                playtest.play(&Input::Pick(harm, unit));
            }
        }
        Pending::Retreat(owed) => {
            retreat(ui, playtest);
            let units: Vec<_> = owed.iter().map(|retreat| retreat.unit).collect();
            if units.len() > 1
                && let Some(unit) = row(ui, playtest, &units)
            {
                playtest.select(vec![unit]);
            }
        }
        Pending::Advance(offer) => advance(ui, playtest, offer),
        Pending::Support(_, guns) => support(ui, playtest, guns),
        Pending::SetUp(_) => {}
    }
}

fn draw_chit(ui: &mut Ui, playtest: &mut Playtest, state: &State) {
    by_chance(ui, playtest, "Draw a chit".into());
    widgets::dropdown(ui, "I drew", None, "I drew…", 100.0, |ui| {
        for chit in state.cup() {
            if widgets::option(ui, &state.board().chit_name(chit), false) {
                playtest.play(&Input::DrawChit(chit.formation.clone()));
            }
        }
    });
}

fn halted(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest, halt: Halt) {
    let mut offer = |button: Button, command| {
        if button.clicked(ui) {
            scope.run(command);
        }
    };
    match halt {
        Halt::ToSend => offer(
            Button::new("Send my turn").icon(icons::EXPORT).primary(),
            Command::SendTurn,
        ),
        Halt::AwaitingReply => {
            offer(
                Button::new("Open their turn…")
                    .icon(icons::FOLDER)
                    .primary(),
                Command::OpenTurn,
            );
            offer(
                Button::new("Send mine again…").tip("In case the file was lost"),
                Command::SendTurn,
            );
        }
        Halt::Over if playtest.mode() == Mode::Playing => {
            offer(
                Button::new("Write the report").icon(icons::PEN).primary(),
                Command::WriteReport,
            );
        }
        Halt::Over => {}
        Halt::Settled => {
            if Button::new("Go to the end")
                .icon(icons::LAST)
                .primary()
                .clicked(ui)
            {
                playtest.rewind(usize::MAX);
            }
        }
    }
}

/// Counters that keep their order in a line that is filled from the right.
fn row(ui: &mut Ui, playtest: &Playtest, units: &[UnitIx]) -> Option<UnitIx> {
    let mut clicked = None;
    for &unit in units.iter().take(12).rev() {
        if counter(ui, playtest, unit) {
            clicked = Some(unit);
        }
    }
    clicked
}

/// The filled button, which Enter presses too.
fn commit(ui: &mut Ui, playtest: &mut Playtest, name: &str, input: Input) {
    let button = Button::new(name).primary().tip(format!("{name}   Enter"));
    order(ui, playtest, button, input.clone());
    if is_entered(ui) {
        playtest.play(&input);
    }
}

/// A button that has the keyboard takes Enter for itself.
fn is_entered(ui: &Ui) -> bool {
    widgets::is_pressed(ui, Key::Enter) && ui.memory(|memory| memory.focused().is_none())
}

fn confirm_attack(ui: &mut Ui, playtest: &mut Playtest, state: &State, input: Input) {
    let is_fire = state.combat_kind() == Some(CombatKind::Fire);
    let name = if is_fire { "Shoot" } else { "Attack" };
    commit(ui, playtest, name, input);
    if Button::new("Cancel").tip("Esc").clicked(ui) {
        playtest.deselect();
    }
    let able = playtest.able_to_join();
    if let Some(unit) = row(ui, playtest, &able) {
        playtest.toggle(unit, &able);
    }
}

/// Ending the phase, and what may be left to do before that.
fn phase_orders(ui: &mut Ui, playtest: &mut Playtest, state: &State) {
    let mut arrivals = state.board().arrivals();
    let pool = arrivals.find(|&pool| state.may_call(pool).is_ok());
    let has_contacts = !state.contacts().is_empty();
    let keys = Command::EndPhase.shortcut_text(ui.ctx());
    let tip = format!("Go on to the next phase   {keys}");
    let mut end = Button::new("End phase").tip(tip).icon(icons::TICK);
    if pool.is_none() && !has_contacts {
        end = end.primary();
    }
    if end.clicked(ui) {
        playtest.play(&Input::End);
    }
    let suggest = Button::new("Suggest attacks")
        .primary()
        .tip("Pair off the units and hexes that must still fight. You confirm each attack.");
    if has_contacts && suggest.clicked(ui) {
        playtest.suggest_attacks();
    }
    if let Some(pool) = pool {
        commit(ui, playtest, "Draw a unit", Input::Call(pool));
    }
}

fn support(ui: &mut Ui, playtest: &mut Playtest, guns: &[UnitIx]) {
    let chosen = Input::Support(playtest.selected().to_vec());
    commit(ui, playtest, "Add support", chosen);
    let decline = Button::new("No support").tip("Keep the guns for another attack");
    order(ui, playtest, decline, Input::End);
    if let Some(unit) = row(ui, playtest, guns) {
        playtest.toggle(unit, guns);
    }
}

fn advance(ui: &mut Ui, playtest: &mut Playtest, offer: &AdvanceOffer) {
    let units = playtest.selected().to_vec();
    if let [(hex, _)] = offer.ways[..] {
        commit(ui, playtest, "Advance", offer.order(units, hex));
    } else {
        for &(hex, _) in offer.ways.iter().rev() {
            let name = format!("Into {}", playtest.board().place_name(Place::Hex(hex)));
            let button = Button::new(name).tip("Advance into this hex");
            order(ui, playtest, button, offer.order(units.clone(), hex));
        }
    }
    let stay = Button::new("Stay").tip("Do not advance");
    order(ui, playtest, stay, Input::End);
    if let Some(unit) = row(ui, playtest, &offer.units()) {
        playtest.choose_to_advance(&[unit], offer);
    }
}

fn retreat(ui: &mut Ui, playtest: &mut Playtest) {
    let taken = playtest.hand().path.len();
    let back = Button::new("Back one hex")
        .icon(icons::UNDO)
        .tip("Backspace");
    let obstacle = (taken == 0).then(|| "No hex is picked yet.".into());
    if back.unless(obstacle).clicked(ui) || widgets::is_pressed(ui, Key::Backspace) {
        playtest.trace(playtest.hand().path[..taken.saturating_sub(1)].to_vec());
    }
    if playtest.hand().ways_on.contains(&Place::Off)
        && Button::new("Run off the map")
            .tip("It is eliminated.")
            .clicked(ui)
    {
        playtest.retreat_to(Place::Off);
    }
}

/// Takes back the order that called for a delay roll, pays a point, and gives it again.
fn pay_instead(ui: &mut Ui, playtest: &mut Playtest, units: Vec<UnitIx>, steps: &[Place]) {
    let timeline = playtest.timeline();
    let pay = Input::Spend {
        units: units.clone(),
        on: Purchase::SkipDelay,
        by: None,
    };
    let before = timeline
        .now()
        .checked_sub(1)
        .and_then(|place| timeline.state_at(place));
    let can_pay = before
        .is_some_and(|it| it.position() == playtest.state().position() && it.after(&pay).is_ok());
    if can_pay
        && Button::new("Pay instead")
            .tip("A command point from the pool avoids this roll.")
            .clicked(ui)
    {
        playtest.rewind(timeline.now() - 1);
        playtest.play(&pay);
        playtest.play(&Input::Move(units, steps.to_vec()));
    }
}

fn by_chance(ui: &mut Ui, playtest: &mut Playtest, name: String) {
    let button = Button::new(name).icon(icons::DIE).primary();
    if button.tip("Leave it to chance   Enter").clicked(ui) || is_entered(ui) {
        playtest.leave_to_chance();
    }
}

/// A roll by the program, or the player's own: a face to click, its key, or a total to type.
fn dice(ui: &mut Ui, playtest: &mut Playtest, die: Die, lit: Option<Span>) {
    by_chance(ui, playtest, format!("Roll {die}"));
    let rolled = if *die.totals().end() <= 9 {
        chosen_face(ui, die, lit)
    } else {
        typed_total(ui)
    };
    if let Some(total) = rolled {
        playtest.play(&Input::Roll(total));
    }
}

/// The face that is clicked, or whose digit is pressed.
fn chosen_face(ui: &mut Ui, die: Die, lit: Option<Span>) -> Option<i32> {
    ui.spacing_mut().item_spacing.x = 4.0;
    let mut chosen = None;
    for face in die.totals().rev() {
        let is_lit = lit.is_some_and(|span| span.contains(face));
        let shown = die_face(ui, face, 28.0, is_lit, format!("I rolled {face}"));
        if shown.clicked() || is_digit_pressed(ui, face) {
            chosen = Some(face);
        }
    }
    chosen
}

/// With Ctrl, a digit is a workspace's shortcut.
fn is_digit_pressed(ui: &Ui, digit: i32) -> bool {
    let Some(key) = Key::from_name(&digit.to_string()) else {
        return false;
    };
    widgets::is_pressed(ui, key) && !ui.input(|input| input.modifiers.command)
}

/// The total that has been typed, once Enter is pressed.
fn typed_total(ui: &mut Ui) -> Option<i32> {
    let id = egui::Id::unique("own roll");
    let mut text: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let field = text_box(ui, id, "My own roll", &mut text, "I rolled…", 84.0);
    let mut total = None;
    if field.lost_focus() {
        if ui.input(|input| input.key_pressed(Key::Enter)) {
            total = text.trim().parse().ok();
        }
        text.clear();
    }
    ui.data_mut(|data| data.insert_temp(id, text));
    total
}
