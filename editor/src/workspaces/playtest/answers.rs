//! The buttons that answer the prompt. They are laid out from the right.

use super::{counter, order};
use crate::state::Command;
use crate::state::Scope;
use crate::widgets::{self, Button, fields::text_box, icons, pieces};
use egui::{Key, Ui};
use sandtable_format::model::{Die, Span};
use sandtable_playtest::{Halt, Mode, Playtest};
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::{AdvanceOffer, Input, Pending, Purchase};
use sandtable_rules::rules::CombatKind;

pub fn show(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest) {
    let state = playtest.timeline().shared_state();
    match state.pending() {
        _ if playtest.is_watching() => {
            if Button::new("Pause")
                .tip("Stop at this moment")
                .icon(icons::PAUSE)
                .primary()
                .clicked(ui)
            {
                playtest.rewind(playtest.timeline().now());
            }
            if playtest.correspondence().is_some() && Button::new("Skip to the end").clicked(ui) {
                playtest.rewind(usize::MAX);
            }
        }
        _ if let Some(halt) = playtest.halt() => return halted(ui, scope, playtest, halt),
        _ if state.verdict().is_some() && playtest.mode() != Mode::Designing => {
            return halted(ui, scope, playtest, Halt::Over);
        }
        _ if playtest.bot_to_act().is_some() => {
            let is_lent = |side| playtest.bot_of(side).is_none();
            if state
                .side_to_act()
                .is_some_and(|side| playtest.mode() == Mode::Designing || is_lent(side))
                && Button::new("Take over")
                    .tip("Play this side yourself")
                    .clicked(ui)
            {
                playtest.take_over();
            }
            let (name, icon) = if playtest.is_paused() {
                ("Let the bot go on", icons::PLAY)
            } else {
                ("Pause", icons::PAUSE)
            };
            if Button::new(name)
                .tip("While it is paused, you can look around or rewind")
                .icon(icon)
                .primary()
                .clicked(ui)
            {
                playtest.set_paused(!playtest.is_paused());
            }
        }
        _ if state.verdict().is_some() => {
            if Button::new("Play again")
                .tip("Go back to the start. This game stays on the timeline.")
                .primary()
                .clicked(ui)
            {
                scope.run(Command::RestartPlaytest);
            }
        }
        _ if let Some(side) = playtest.seat_to_take() => {
            let seat = Button::new(format!("Take the {} seat", state.board().side_name(side)))
                .icon(icons::EYE);
            if seat
                .tip("It shows this side's hidden forces, so the other side looks away.")
                .clicked(ui)
            {
                playtest.take_seat();
            }
        }
        _ if playtest.is_umpiring() => {
            if Button::new("Back to play")
                .tip("Stop being the umpire")
                .icon(icons::PLAY)
                .primary()
                .clicked(ui)
            {
                playtest.set_umpire(false);
            }
        }
        None => orders(ui, playtest),
        Some(Pending::DelayRoll {
            die,
            span,
            march,
            steps,
        }) => {
            dice(ui, playtest, *die, Some(*span));
            pay_instead(ui, playtest, march.units().collect(), steps);
        }
        Some(Pending::ChanceRoll { die, span, .. } | Pending::EventRoll { die, span, .. }) => {
            dice(ui, playtest, *die, Some(*span))
        }
        Some(Pending::TallyRoll { die, .. } | Pending::UmpireRoll(die)) => {
            dice(ui, playtest, *die, None)
        }
        Some(Pending::CombatRoll(odds)) => dice(ui, playtest, odds.die(), None),
        Some(Pending::MoraleRoll(check, _)) => dice(ui, playtest, check.die, Some(check.passing())),
        Some(Pending::Draw(_)) => by_chance(ui, playtest, "Draw at random".into()),
        Some(Pending::DrawChit) => {
            by_chance(ui, playtest, "Draw a chit".into());
            widgets::dropdown(ui, "I drew", None, "I drew…", 100.0, |ui| {
                for chit in state.cup() {
                    if widgets::option(ui, &state.board().chit_name(chit), false) {
                        playtest.play(&Input::DrawChit(chit.formation.clone()));
                    }
                }
            });
        }
        Some(Pending::PlaceDrawn(_, unit)) => _ = counter(ui, playtest, *unit),
        Some(Pending::LoseExcess | Pending::Pick(..)) => {
            if let Some((harm, unit)) = playtest
                .state()
                .pick()
                .and_then(|(harm, among)| Some((harm, row(ui, playtest, &among)?)))
            {
                playtest.play(&Input::Pick(harm, unit));
            }
        }
        Some(Pending::Retreat(owed)) => {
            retreat(ui, playtest);
            let units: Vec<_> = if owed.len() > 1 {
                owed.iter().map(|retreat| retreat.unit).collect()
            } else {
                Vec::new()
            };
            if let Some(unit) = row(ui, playtest, &units) {
                playtest.select(vec![unit]);
            }
        }
        Some(Pending::Advance(offer)) => advance(ui, playtest, offer),
        Some(Pending::Support(_, guns)) => support(ui, playtest, guns),
        Some(Pending::SetUp(_)) => {}
    }
    let is_a_choice = state
        .pending()
        .is_none_or(|it| it.die().is_none() && !matches!(it, Pending::Draw(_) | Pending::DrawChit));
    let is_free = state.verdict().is_none()
        && (playtest.hand().aim.is_none() || state.pending().is_some())
        && !playtest.is_umpiring()
        && playtest.seat_to_take().is_none()
        && !playtest.is_watching();
    if is_a_choice
        && is_free
        && playtest.bot_to_act().is_none()
        && Button::new("Leave to bot")
            .quiet()
            .tip("The standard bot plays this side for the rest of this phase")
            .clicked(ui)
    {
        playtest.lend_phase();
    }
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
    order(
        ui,
        playtest,
        Button::new(name).primary().tip(format!("{name}   Enter")),
        input.clone(),
    );
    if is_entered(ui) {
        playtest.play(&input);
    }
}

/// A button that has the keyboard takes Enter for itself.
fn is_entered(ui: &Ui) -> bool {
    widgets::is_pressed(ui, Key::Enter) && ui.memory(|memory| memory.focused().is_none())
}

fn orders(ui: &mut Ui, playtest: &mut Playtest) {
    let state = playtest.timeline().shared_state();
    if let Some(input) = playtest.aimed_order() {
        let is_fire = state.combat_kind() == Some(CombatKind::Fire);
        commit(
            ui,
            playtest,
            if is_fire { "Shoot" } else { "Attack" },
            input,
        );
        if Button::new("Cancel").tip("Esc").clicked(ui) {
            playtest.deselect();
        }
        let able = playtest.able_to_join();
        if let Some(unit) = row(ui, playtest, &able) {
            playtest.toggle(unit, &able);
        }
    } else {
        let pool = state
            .board()
            .arrivals()
            .find(|&pool| state.pending().is_none() && state.may_call(pool).is_ok());
        let tip = format!(
            "Go on to the next phase   {}",
            Command::EndPhase.shortcut_text(ui.ctx())
        );
        let end = Button::new("End phase").tip(tip).icon(icons::TICK);
        let has_contacts = !state.contacts().is_empty();
        let is_likeliest = pool.is_none() && !has_contacts;
        if (if is_likeliest { end.primary() } else { end }).clicked(ui) {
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
    order(
        ui,
        playtest,
        Button::new("Stay").tip("Do not advance"),
        Input::End,
    );
    if let Some(unit) = row(ui, playtest, &offer.units()) {
        playtest.choose_to_advance(&[unit], offer);
    }
}

fn retreat(ui: &mut Ui, playtest: &mut Playtest) {
    let taken = playtest.hand().path.len();
    let back = Button::new("Back one hex")
        .icon(icons::UNDO)
        .tip("Backspace");
    if back
        .unless((taken == 0).then(|| "No hex is picked yet.".into()))
        .clicked(ui)
        || widgets::is_pressed(ui, Key::Backspace)
    {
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
    if Button::new(name)
        .icon(icons::DIE)
        .primary()
        .tip("Leave it to chance   Enter")
        .clicked(ui)
        || is_entered(ui)
    {
        playtest.leave_to_chance();
    }
}

/// A roll by the program, or the player's own: a face to click, its key, or a total to type.
fn dice(ui: &mut Ui, playtest: &mut Playtest, die: Die, lit: Option<Span>) {
    by_chance(ui, playtest, format!("Roll {die}"));
    let rolled = if *die.totals().end() <= 9 {
        ui.spacing_mut().item_spacing.x = 4.0;
        let mut is_given = |&face: &i32| {
            pieces::die_face(
                ui,
                face,
                28.0,
                lit.is_some_and(|span| span.contains(face)),
                format!("I rolled {face}"),
            )
            .clicked()
                || Key::from_name(&face.to_string()).is_some_and(|key| {
                    widgets::is_pressed(ui, key) && ui.input(|input| !input.modifiers.command)
                })
        };
        die.totals().rev().filter(&mut is_given).last()
    } else {
        let id = egui::Id::unique("own roll");
        let mut text: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let is_done = text_box(ui, id, "My own roll", &mut text, "I rolled…", 84.0).lost_focus();
        let total = if is_done && ui.input(|input| input.key_pressed(Key::Enter)) {
            text.trim().parse().ok()
        } else {
            None
        };
        ui.data_mut(|data| data.insert_temp(id, if is_done { String::new() } else { text }));
        total
    };
    if let Some(total) = rolled {
        playtest.play(&Input::Roll(total));
    }
}
