//! What the game is waiting for, in words.

use super::{answers, special};
use crate::state::Scope;
use crate::theme::{self, colors};
use crate::widgets;
use crate::words::count;
use egui::{Frame, Margin, Panel, RichText, Ui};
use sandtable_format::model::{Crowded, Kind, PhaseKind, Topic};
use sandtable_format::wording::listed;
use sandtable_playtest::{Halt, Mode, Playtest};
use sandtable_rules::board::{Place, Presence};
use sandtable_rules::play::{Harm, LogEntry, Pending};
use sandtable_rules::rules::{CombatKind, Retreat, Verdict};

pub fn show(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest, is_picking_hex: bool) {
    // A narrow bar has its buttons under its words. Its height is fixed, so that the map holds still.
    let colors = colors(ui);
    let is_narrow = ui.available_width() < 760.0;
    let frame = Frame::new()
        .fill(colors.tint)
        .inner_margin(Margin::symmetric(12, 0));
    widgets::begin_pane(ui);
    Panel::top("prompt")
        .exact_size(if is_narrow { 112.0 } else { 72.0 })
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| {
            let mut words = ui.max_rect();
            let buttons = if is_narrow {
                words.with_min_y(words.bottom() - 48.0)
            } else {
                words
            };
            widgets::at_right(&mut widgets::within(ui, "answers", buttons), |ui| {
                if !is_picking_hex {
                    answers::show(ui, scope, playtest);
                }
                words = if is_narrow {
                    words
                } else {
                    words.with_max_x(ui.available_rect_before_wrap().right())
                };
            });
            say(
                &mut ui.new_child(
                    egui::UiBuilder::new().max_rect(
                        words.with_min_y(words.top() + if is_narrow { 8.0 } else { 13.0 }),
                    ),
                ),
                scope,
                playtest,
                is_picking_hex,
            );
        });
}

fn say(ui: &mut Ui, scope: &mut Scope, playtest: &Playtest, is_picking_hex: bool) {
    let colors = colors(ui);
    let board = playtest.board();
    let side = playtest.state().side_to_act();
    let (demand, advice) = match playtest.halt() {
        _ if is_picking_hex => (
            "Click the hex that your note is about.".into(),
            "Esc goes back to the game.".into(),
        ),
        Some(halt) if !playtest.is_watching() => about_halt(playtest, halt),
        _ => about_play(playtest),
    };
    let marked_side = match playtest.state().verdict() {
        Some(Verdict::Won(winner)) => Some(winner),
        Some(Verdict::Draw) => None,
        None => side,
    };
    ui.horizontal_top(|ui| {
        if let Some(side) = marked_side {
            widgets::side_icon(ui, board.game(), Some(&board[side].id));
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(egui::Label::new(RichText::new(demand).font(theme::bold(15.0))).truncate());
            let (text, ink) = playtest
                .refusal()
                .map_or((&*advice, colors.second), |refusal| (refusal, colors.error));
            ui.horizontal_top(|ui| {
                if let Some(rule) = playtest.rule_at_issue() {
                    special::rule_link(ui, scope, board, rule);
                }
                ui.add(egui::Label::new(RichText::new(text).size(12.5).color(ink)).wrap());
            });
        });
    });
}

fn about_halt(playtest: &Playtest, halt: Halt) -> (String, String) {
    let board = playtest.board();
    let opponent = playtest
        .correspondence()
        .map(|it| board.game().name_of(Kind::Side, &it.opponent));
    let opponent = opponent.unwrap_or_default();
    let demand = match (halt, playtest.conceded_by(), playtest.state().ending()) {
        _ if playtest.timeline().is_looking_back() && halt != Halt::ToSend => {
            "You are looking back.".into()
        }
        (_, Some(side), _) => format!("{} has conceded.", board.side_name(side)),
        (_, _, Some(ending)) => LogEntry::GameOver(ending).in_words(board),
        (Halt::ToSend, ..) => format!("{opponent} has the move."),
        _ => format!("Waiting for {opponent}."),
    };
    let advice = match halt {
        Halt::Over if playtest.mode() == Mode::Replaying => {
            "Step along the timeline, or watch from here."
        }
        _ => halt.advice(),
    };
    (demand, advice.into())
}

/// As [`words`], addressed to the side that is to act.
fn about_play(playtest: &Playtest) -> (String, String) {
    let (demand, advice) = words(playtest);
    let demand = match playtest.state().side_to_act() {
        _ if playtest.state().verdict().is_some() || playtest.is_umpiring() => demand,
        Some(side) => format!("{}: {demand}.", playtest.board().side_name(side)),
        None => format!("Both sides: {demand}."),
    };
    (demand, advice)
}

/// What is awaited, and how to give it.
fn words(playtest: &Playtest) -> (String, String) {
    let state = playtest.state();
    let board = playtest.board();
    match (state.ending(), state.pending(), state.combat_kind()) {
        (Some(ending), ..) if playtest.mode() == Mode::Playing => {
            (LogEntry::GameOver(ending).in_words(board), Halt::Over.advice().into())
        }
        (Some(ending), ..) => {
            (LogEntry::GameOver(ending).in_words(board), "Rewind along the timeline to try another way.".into())
        }
        _ if playtest.is_watching() || playtest.bot_to_act().is_some() => {
            let doing = match playtest.is_running() {
                _ if playtest.is_watching() && playtest.correspondence().is_some() => "the moves are playing",
                _ if playtest.is_watching() => "the record is playing",
                true => "the bot is playing",
                false => "the bot is waiting",
            };
            (doing.into(), playtest.last_deeds().first().map_or(String::new(), |event| event.in_words(board)))
        }
        _ if playtest.seat_to_take().is_some() => (
            "its orders come next".into(),
            "Its hidden forces stay secret while you step along the timeline. To play on from here, take its seat."
                .into(),
        ),
        _ if playtest.is_umpiring() => (
            "Umpire: move, flip or remove any counter.".into(),
            "Click a counter and then any hex or box, or drag it there. The other orders are at the left.".into(),
        ),
        (_, Some(pending), _) => about_pending(playtest, pending),
        _ if let Some(order) = &playtest.hand().order => (
            format!("choose the hex for {}", board.rule_name(order.rule)),
            "Click a lit hex. Esc takes the order back.".into(),
        ),
        (_, None, Some(combat_kind)) => about_blows(playtest, combat_kind),
        (_, None, None) => about_orders(playtest),
    }
}

fn about_pending(playtest: &Playtest, pending: &Pending) -> (String, String) {
    const OWN_DIE: &str = "Roll, or give what your own die shows.";
    let board = playtest.board();
    let group = board.group_name(playtest.selected());
    let hex = |hex| board.place_name(Place::Hex(hex));
    let pick = "Click its counter, here or on the map.".to_owned();
    match pending {
        Pending::DelayRoll { span, march, .. } => (
            format!("roll to leave {}", board.place_name(march.at)),
            format!("It delays on {span}. {OWN_DIE}"),
        ),
        Pending::ChanceRoll { span, arrival, .. } => (
            format!("roll for {}", board.arrival_name(*arrival)),
            format!("It is due on {span}. {OWN_DIE}"),
        ),
        Pending::EventRoll { span, run, .. } => {
            let unit = run.unit().map_or(String::new(), |unit| {
                format!(", with {}", board.unit_name(unit))
            });
            (
                format!("roll for {}{unit}", board.rule_name(run.rule())),
                format!("It happens on {span}. {OWN_DIE}"),
            )
        }
        Pending::TallyRoll { tally, .. } => {
            (format!("roll for {}", board[*tally].name), OWN_DIE.into())
        }
        Pending::UmpireRoll(die) => (format!("roll {die} for the log"), OWN_DIE.into()),
        &Pending::SetUp(entry) => (
            format!("set up {}", board.arrival_name(entry)),
            format!(
                "Drag counters from the tray at the left into the lit hexes, or click a hex to put {group} there."
            ),
        ),
        Pending::Support(odds, _) => (
            format!(
                "add guns to the defence of {}, or not",
                odds.targets_in_words(board)
            ),
            board.cited(
                "Click a ringed gun to take it in or leave it out. Each supports once a phase."
                    .into(),
                Some(Topic::SUPPORT),
            ),
        ),
        Pending::CombatRoll(odds) => {
            let column = odds.column().map_or("", |column| odds.heading(column));
            (
                format!(
                    "roll against {} on the {column} column",
                    odds.targets_in_words(board)
                ),
                OWN_DIE.into(),
            )
        }
        Pending::MoraleRoll(check, occasion) => {
            let chance = format!(
                "It passes on a roll of {} or less, since {}.",
                check.passing().high,
                check.terms(board)
            );
            (
                format!(
                    "{} {}",
                    board.unit_name(check.unit),
                    occasion.in_words(board)
                ),
                board.cited(chance, Some(Topic::MORALE)),
            )
        }
        Pending::Draw(pool) => (
            format!("draw from {}", board.arrival_name(*pool)),
            "Draw at random, or click the unit that you drew, at the left.".into(),
        ),
        Pending::DrawChit => (
            "draw a chit".into(),
            format!(
                "The cup holds {}. The formation drawn acts next.",
                count(playtest.state().cup().count(), "chit")
            ),
        ),
        Pending::PlaceDrawn(..) => (format!("place {group}"), "Click a lit hex.".into()),
        Pending::LoseExcess => ("pick a unit to lose to the stacking limit".into(), pick),
        Pending::Pick(Harm::Step, _) => ("pick the unit that loses a step".into(), pick),
        Pending::Pick(Harm::Disruption, _) => ("pick the unit that is disrupted".into(), pick),
        Pending::Pick(Harm::Rout, _) => ("pick the unit that routs".into(), pick),
        Pending::Retreat(_) => match playtest.retreat() {
            Some(retreat) => about_retreat(playtest, retreat),
            None => ("retreat".into(), pick),
        },
        Pending::Advance(offer) => {
            let hexes: Vec<_> = offer.ways.iter().map(|(into, _)| hex(*into)).collect();
            let or_stay = if offer.is_compulsory { "" } else { ", or stay" };
            let limit = match offer.units_left {
                Some(left) => format!(" At most {} may.", count(left as usize, "unit")),
                None => String::new(),
            };
            (
                format!("advance into {}{or_stay}", hexes.join(" or ")),
                format!(
                    "The lit counters advance. Click one to take it in or leave it out.{limit}"
                ),
            )
        }
    }
}

fn about_retreat(playtest: &Playtest, retreat: &Retreat) -> (String, String) {
    let board = playtest.board();
    let hand = playtest.hand();
    let taken = hand.path.len();
    let left = (retreat.hexes as usize).saturating_sub(taken).max(1);
    let left = count(left, if taken > 0 { "more hex" } else { "hex" });
    let is_routed = playtest.state().situation().is_routed(retreat.unit);
    let whose = match (retreat.chooser, is_routed) {
        (Some(_), _) => "the enemy's ",
        (None, true) => "the routed ",
        (None, false) => "",
    };
    let mut demand = format!("retreat {whose}{} by {left}", board.unit_name(retreat.unit));
    if let Some(friend) = retreat.displaced_by {
        demand += &format!(", to make way for {}", board.unit_name(friend));
    }
    if is_routed {
        let advice = "Click a lit hex. Each must be nearer to a leader or to home. Amber ones cause morale checks.";
        return (demand, board.cited(advice.into(), Some(Topic::ROUT)));
    }
    let advice = match retreat.crowded {
        Crowded::Eliminate => "Click a lit hex. Each must be farther from where it stood.",
        Crowded::RunOn => {
            "No path ends with room, so it runs on to the first hex that has some. Click a lit hex."
        }
        Crowded::Displace => {
            "No path ends with room, so a friend must give way. Point at a lit hex to see the chain, and click to go there."
        }
    };
    (demand, board.cited(advice.into(), Some(Topic::RETREAT)))
}

fn about_blows(playtest: &Playtest, combat_kind: CombatKind) -> (String, String) {
    let state = playtest.state();
    let board = playtest.board();
    let hand = playtest.hand();
    let verb = match combat_kind {
        CombatKind::Melee => "attack",
        CombatKind::Fire => "shoot at",
    };
    if let Some(aim) = &hand.aim {
        let hexes: Vec<_> = aim
            .hexes
            .iter()
            .map(|&hex| board.place_name(Place::Hex(hex)))
            .collect();
        let advice = match &aim.odds {
            Ok(_) => advice_on_aim(playtest, combat_kind),
            Err(why) => why.explain(board),
        };
        return (format!("{verb} {}", listed(&hexes)), advice);
    }
    if hand.targets.is_empty() {
        return (
            "end the phase".into(),
            format!("There is nothing left to {verb}."),
        );
    }
    let first = hand.selected.first();
    let unable = first.and_then(|&unit| state.may_attack(unit, combat_kind).err());
    let advice = match unable {
        Some(why) => why.explain(board),
        None if state.contacts().is_empty() => {
            "Click a hex that is ringed in red. You see the odds before you commit.".into()
        }
        None => board.cited(
            "Every unit and hex with a purple link must fight. Click a hex that is ringed in red."
                .into(),
            Some(Topic::COMPULSORY_ATTACKS),
        ),
    };
    (format!("choose a hex to {verb}"), advice)
}

fn advice_on_aim(playtest: &Playtest, combat_kind: CombatKind) -> String {
    let suggested = playtest.hand().suggestions.len();
    if suggested > 1 {
        return format!(
            "The first of {suggested} suggested attacks; the others are grey. You may change it."
        );
    }
    if combat_kind == CombatKind::Melee && playtest.state().allows_several_hexes() {
        return "Click your counters, or another enemy hex, to add them or leave them out.".into();
    }
    "Click your counters to add them or leave them out.".into()
}

fn about_orders(playtest: &Playtest) -> (String, String) {
    let state = playtest.state();
    let board = playtest.board();
    let hand = playtest.hand();
    let group = board.group_name(&hand.selected);
    let is_lost = hand
        .selected
        .first()
        .is_some_and(|&unit| state.position()[unit].presence == Presence::Eliminated);
    match (&hand.reach, state.phase().kind) {
        _ if playtest.is_arriving() && hand.landings.is_empty() && !is_lost => (
            format!("{group} cannot arrive now"),
            "There is no room where they enter. They wait for a later turn.".into(),
        ),
        _ if !hand.landings.is_empty() => (format!("bring on {group}"), "Click a lit place.".into()),
        (_, PhaseKind::Free) => (
            "play this phase by hand".into(),
            "Its text, dice, markers and tallies are at the left. “Umpire” moves any counter. Then end the phase.".into(),
        ),
        (_, PhaseKind::Replace) if state.phase().side.is_none_or(|side| state.replacements(side) == 0) => {
            ("end the phase".into(), "The replacements are spent.".into())
        }
        (_, PhaseKind::Replace) => {
            let steps = state.phase().side.map_or(0, |side| state.replacements(side));
            (
                "spend replacements".into(),
                format!("{} left. Click a reduced or an eliminated unit at the left.", count(steps as usize, "step")),
            )
        }
        _ if !state.must_move_on().is_empty() => (
            format!("move {group} on"),
            board.cited(
                "A routed unit shares its hex with no other combat unit. Click a lit hex.".into(),
                Some(Topic::ROUT),
            ),
        ),
        (Ok(reach), _) if !reach.places.is_empty() && state.situation().roll_to_leave(reach.start()).is_some() => (
            format!("move {group}"),
            "Leaving this box takes a roll. Click a lit place to try, or first buy “No delay roll” at the left.".into(),
        ),
        (Ok(reach), _) if !reach.places.is_empty() => (
            format!("move {group}"),
            "Click a lit place; its number is the cost. A move is over once another unit moves.".into(),
        ),
        (reach, PhaseKind::Move) if !hand.selected.is_empty() => {
            let why = reach
                .as_ref()
                .map_or_else(|refusal| Some(*refusal), |reach| state.situation().why_halted(reach.start()));
            ("move other units, or end the phase".into(), why.map_or(String::new(), |why| why.explain(board)))
        }
        (_, PhaseKind::Move) => (
            format!(
                "move {}",
                board.chit(state.phase_index()).map_or("your units".into(), |chit| board.chit_name(chit))
            ),
            if hand.has_movers { "Click a counter with a ring to see where it can go. End the phase when you are done.".into() } else { "None can move now. Click a counter to see why, or end the phase.".into() },
        ),
        _ => {
            let stopped = board.arrivals().filter(|&pool| board[pool].draw.is_some() && !state.due(pool).is_empty());
            match stopped.map(|pool| state.may_call(pool)).max_by_key(Result::is_ok) {
                Some(Ok(())) => ("draw reinforcements".into(), "Draw a unit and place it, or end the phase.".into()),
                Some(Err(why)) => ("end the phase".into(), why.explain(board)),
                None => {
                    ("bring on reinforcements, or end the phase".into(), "Those that are due are at the left.".into())
                }
            }
        }
    }
}
