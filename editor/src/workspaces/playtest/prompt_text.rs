//! What the game is waiting for, in words.

use crate::words::count;
use sandtable_format::model::{Crowded, Kind, PhaseKind, Topic};
use sandtable_format::wording::listed;
use sandtable_playtest::{Halt, Mode, Playtest};
use sandtable_rules::board::{Board, Place, Presence};
use sandtable_rules::play::{AdvanceOffer, Harm, LogEntry, Pending, State};
use sandtable_rules::rules::{CombatKind, Retreat};

/// The two lines of the prompt bar.
pub struct Prompt {
    /// What is awaited.
    pub demand: String,
    /// How to give it.
    pub advice: String,
}

impl Prompt {
    fn new(demand: impl Into<String>, advice: impl Into<String>) -> Self {
        Self {
            demand: demand.into(),
            advice: advice.into(),
        }
    }

    /// For the moment on show.
    pub fn of(playtest: &Playtest) -> Self {
        match playtest.halt() {
            Some(halt) if !playtest.is_watching() => about_halt(playtest, halt),
            _ => about_play(playtest),
        }
    }

    /// For a player who is pinning a note on the map.
    pub fn to_pick_hex() -> Self {
        let demand = "Click the hex that your note is about.";
        Self::new(demand, "Esc goes back to the game.")
    }

    /// Adds the number of the section that governs it to the advice.
    fn citing(self, board: &Board, topic: Topic) -> Self {
        let advice = board.cited(self.advice, Some(topic));
        Self { advice, ..self }
    }
}

fn about_halt(playtest: &Playtest, halt: Halt) -> Prompt {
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
    Prompt::new(demand, advice)
}

/// As [`awaited`], addressed to the side that is to act.
fn about_play(playtest: &Playtest) -> Prompt {
    let prompt = awaited(playtest);
    if playtest.state().verdict().is_some() || playtest.is_umpiring() {
        return prompt;
    }
    let addressed = match playtest.state().side_to_act() {
        Some(side) => playtest.board().side_name(side),
        None => "Both sides".into(),
    };
    Prompt::new(format!("{addressed}: {}.", prompt.demand), prompt.advice)
}

/// The first of these cases that holds is what the game waits for.
fn awaited(playtest: &Playtest) -> Prompt {
    let state = playtest.state();
    let board = playtest.board();
    if let Some(ending) = state.ending() {
        let advice = match playtest.mode() {
            Mode::Playing => Halt::Over.advice(),
            _ => "Rewind along the timeline to try another way.",
        };
        return Prompt::new(LogEntry::GameOver(ending).in_words(board), advice);
    }
    if playtest.is_watching() || playtest.bot_to_act().is_some() {
        return about_watching(playtest);
    }
    if playtest.seat_to_take().is_some() {
        let advice = "Its hidden forces stay secret while you step along the timeline. \
                      To play on from here, take its seat.";
        return Prompt::new("its orders come next", advice);
    }
    if playtest.is_umpiring() {
        let advice = "Click a counter and then any hex or box, or drag it there. \
                      The other orders are at the left.";
        return Prompt::new("Umpire: move, flip or remove any counter.", advice);
    }
    if let Some(pending) = state.pending() {
        return about_pending(playtest, pending);
    }
    if let Some(order) = &playtest.hand().order {
        let demand = format!("choose the hex for {}", board.rule_name(order.rule));
        return Prompt::new(demand, "Click a lit hex. Esc takes the order back.");
    }
    match state.combat_kind() {
        Some(combat_kind) => about_combat(playtest, combat_kind),
        None => about_orders(playtest),
    }
}

/// While a record or a bot plays, the advice is what it last did.
fn about_watching(playtest: &Playtest) -> Prompt {
    let doing = if playtest.is_watching() && playtest.correspondence().is_some() {
        "the moves are playing"
    } else if playtest.is_watching() {
        "the record is playing"
    } else if playtest.is_running() {
        "the bot is playing"
    } else {
        "the bot is waiting"
    };
    let deeds = playtest.last_deeds();
    let deed = deeds.first().map(|event| event.in_words(playtest.board()));
    Prompt::new(doing, deed.unwrap_or_default())
}

fn about_pending(playtest: &Playtest, pending: &Pending) -> Prompt {
    const OWN_DIE: &str = "Roll, or give what your own die shows.";
    let board = playtest.board();
    let group = board.group_name(playtest.selected());
    let pick = |demand: &str| Prompt::new(demand, "Click its counter, here or on the map.");
    match pending {
        Pending::DelayRoll { span, march, .. } => Prompt::new(
            format!("roll to leave {}", board.place_name(march.at)),
            format!("It delays on {span}. {OWN_DIE}"),
        ),
        Pending::ChanceRoll { span, arrival, .. } => Prompt::new(
            format!("roll for {}", board.arrival_name(*arrival)),
            format!("It is due on {span}. {OWN_DIE}"),
        ),
        Pending::EventRoll { span, run, .. } => {
            let mut demand = format!("roll for {}", board.rule_name(run.rule()));
            if let Some(unit) = run.unit() {
                demand += &format!(", with {}", board.unit_name(unit));
            }
            Prompt::new(demand, format!("It happens on {span}. {OWN_DIE}"))
        }
        Pending::TallyRoll { tally, .. } => {
            Prompt::new(format!("roll for {}", board[*tally].name), OWN_DIE)
        }
        Pending::UmpireRoll(die) => Prompt::new(format!("roll {die} for the log"), OWN_DIE),
        &Pending::SetUp(entry) => {
            let advice = format!(
                "Drag counters from the tray at the left into the lit hexes, \
                 or click a hex to put {group} there."
            );
            Prompt::new(format!("set up {}", board.arrival_name(entry)), advice)
        }
        Pending::Support(odds, _) => {
            let targets = odds.targets_in_words(board);
            let demand = format!("add guns to the defence of {targets}, or not");
            let advice =
                "Click a ringed gun to take it in or leave it out. Each supports once a phase.";
            Prompt::new(demand, advice).citing(board, Topic::SUPPORT)
        }
        Pending::CombatRoll(odds) => {
            let targets = odds.targets_in_words(board);
            let column = odds.column().map_or("", |column| odds.heading(column));
            let demand = format!("roll against {targets} on the {column} column");
            Prompt::new(demand, OWN_DIE)
        }
        Pending::MoraleRoll(check, occasion) => {
            let unit = board.unit_name(check.unit);
            let demand = format!("{unit} {}", occasion.in_words(board));
            let highest = check.passing().high;
            let terms = check.terms(board);
            let advice = format!("It passes on a roll of {highest} or less, since {terms}.");
            Prompt::new(demand, advice).citing(board, Topic::MORALE)
        }
        Pending::Draw(pool) => Prompt::new(
            format!("draw from {}", board.arrival_name(*pool)),
            "Draw at random, or click the unit that you drew, at the left.",
        ),
        Pending::DrawChit => {
            let chits = count(playtest.state().cup().count(), "chit");
            let advice = format!("The cup holds {chits}. The formation drawn acts next.");
            Prompt::new("draw a chit", advice)
        }
        Pending::PlaceDrawn(..) => Prompt::new(format!("place {group}"), "Click a lit hex."),
        Pending::LoseExcess => pick("pick a unit to lose to the stacking limit"),
        Pending::Pick(Harm::Step, _) => pick("pick the unit that loses a step"),
        Pending::Pick(Harm::Disruption, _) => pick("pick the unit that is disrupted"),
        Pending::Pick(Harm::Rout, _) => pick("pick the unit that routs"),
        Pending::Retreat(_) => match playtest.retreat() {
            Some(retreat) => about_retreat(playtest, retreat),
            None => pick("retreat"),
        },
        Pending::Advance(offer) => about_advance(board, offer),
    }
}

fn about_advance(board: &Board, offer: &AdvanceOffer) -> Prompt {
    let places = offer.ways.iter().map(|&(hex, _)| Place::Hex(hex));
    let hexes: Vec<_> = places.map(|place| board.place_name(place)).collect();
    let mut demand = format!("advance into {}", hexes.join(" or "));
    if !offer.is_compulsory {
        demand += ", or stay";
    }
    let mut advice =
        "The lit counters advance. Click one to take it in or leave it out.".to_owned();
    if let Some(left) = offer.units_left {
        advice += &format!(" At most {} may.", count(left as usize, "unit"));
    }
    Prompt::new(demand, advice)
}

fn about_retreat(playtest: &Playtest, retreat: &Retreat) -> Prompt {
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
        return Prompt::new(demand, advice).citing(board, Topic::ROUT);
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
    Prompt::new(demand, advice).citing(board, Topic::RETREAT)
}

fn about_combat(playtest: &Playtest, combat_kind: CombatKind) -> Prompt {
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
        return Prompt::new(format!("{verb} {}", listed(&hexes)), advice);
    }
    if hand.targets.is_empty() {
        return Prompt::new("end the phase", format!("There is nothing left to {verb}."));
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
    Prompt::new(format!("choose a hex to {verb}"), advice)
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

/// In a phase with no combat, while nothing is pending.
fn about_orders(playtest: &Playtest) -> Prompt {
    let state = playtest.state();
    let hand = playtest.hand();
    let group = playtest.board().group_name(&hand.selected);
    if !hand.landings.is_empty() {
        return Prompt::new(format!("bring on {group}"), "Click a lit place.");
    }
    let first = hand.selected.first();
    let is_lost =
        first.is_some_and(|&unit| state.position()[unit].presence == Presence::Eliminated);
    if playtest.is_arriving() && !is_lost {
        let advice = "There is no room where they enter. They wait for a later turn.";
        return Prompt::new(format!("{group} cannot arrive now"), advice);
    }
    match state.phase().kind {
        PhaseKind::Free => {
            let advice = "Its text, dice, markers and tallies are at the left. \
                          “Umpire” moves any counter. Then end the phase.";
            Prompt::new("play this phase by hand", advice)
        }
        PhaseKind::Replace => about_replacements(state),
        _ if let Some(prompt) = about_move_in_hand(playtest, &group) => prompt,
        PhaseKind::Move => about_choosing_movers(playtest),
        _ => about_reinforcements(state),
    }
}

fn about_replacements(state: &State) -> Prompt {
    let side = state.phase().side;
    let steps = side.map_or(0, |side| state.replacements(side));
    if steps == 0 {
        return Prompt::new("end the phase", "The replacements are spent.");
    }
    let steps = count(steps as usize, "step");
    let advice = format!("{steps} left. Click a reduced or an eliminated unit at the left.");
    Prompt::new("spend replacements", advice)
}

/// There is none unless the selected units can go somewhere, or must.
fn about_move_in_hand(playtest: &Playtest, group: &str) -> Option<Prompt> {
    let state = playtest.state();
    if !state.must_move_on().is_empty() {
        let advice = "A routed unit shares its hex with no other combat unit. Click a lit hex.";
        let prompt = Prompt::new(format!("move {group} on"), advice);
        return Some(prompt.citing(playtest.board(), Topic::ROUT));
    }
    let reach = playtest.hand().reach.as_ref().ok()?;
    if reach.places.is_empty() {
        return None;
    }
    let advice = if state.situation().roll_to_leave(reach.start()).is_some() {
        "Leaving this box takes a roll. Click a lit place to try, \
         or first buy “No delay roll” at the left."
    } else {
        "Click a lit place; its number is the cost. A move is over once another unit moves."
    };
    Some(Prompt::new(format!("move {group}"), advice))
}

/// Nothing is selected, or what is selected cannot move.
fn about_choosing_movers(playtest: &Playtest) -> Prompt {
    let state = playtest.state();
    let board = playtest.board();
    let hand = playtest.hand();
    if !hand.selected.is_empty() {
        let why = match &hand.reach {
            Ok(reach) => state.situation().why_halted(reach.start()),
            Err(refusal) => Some(*refusal),
        };
        let advice = why.map(|why| why.explain(board)).unwrap_or_default();
        return Prompt::new("move other units, or end the phase", advice);
    }
    let movers = match board.chit(state.phase_index()) {
        Some(chit) => board.chit_name(chit),
        None => "your units".into(),
    };
    let advice = if hand.has_movers {
        "Click a counter with a ring to see where it can go. End the phase when you are done."
    } else {
        "None can move now. Click a counter to see why, or end the phase."
    };
    Prompt::new(format!("move {movers}"), advice)
}

fn about_reinforcements(state: &State) -> Prompt {
    let board = state.board();
    let pools = board
        .arrivals()
        .filter(|&pool| board[pool].draw.is_some() && !state.due(pool).is_empty());
    // One pool that can be drawn from is enough.
    let may_draw = pools
        .map(|pool| state.may_call(pool))
        .max_by_key(Result::is_ok);
    match may_draw {
        Some(Ok(())) => Prompt::new(
            "draw reinforcements",
            "Draw a unit and place it, or end the phase.",
        ),
        Some(Err(why)) => Prompt::new("end the phase", why.explain(board)),
        None => Prompt::new(
            "bring on reinforcements, or end the phase",
            "Those that are due are at the left.",
        ),
    }
}
