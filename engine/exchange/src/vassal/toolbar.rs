//! What the module's toolbar and menus have beside its boards: turns, dice, the inventory and the scenarios.

use super::traits::{joined, safe};
use super::windows::{MAP, RESERVES, UNUSED};
use super::xml::Element;
use crate::print::subject::Subject;
use sandtable_format::model::{Die, Game};
use sandtable_rules::board::{Board, PhaseIx};

/// The turns of each scenario are a level of their own, and its set-up begins with that level.
pub fn turn_tracker(scenarios: &[Subject]) -> Element {
    Element::module("turn.TurnTracker")
        .with("name", "Turn")
        .with("buttonText", "Phase")
        .with("lengthStyle", "Variable")
        .with_expression("turnFormat", "$level1$$level2$")
        .with_expression("reportFormat", "$newTurn$")
        .holding(scenarios.iter().map(turns_of))
}

fn turns_of(subject: &Subject) -> Element {
    let board = Board::compile(&subject.in_force);
    let first = board.scenario.first_turn();
    let turns = (first..=board.turns.max(first)).map(|turn| board.scenario.turn_in_words(turn));
    let phases = (0..board.sequence.len()).map(|phase| {
        board.phase_name(PhaseIx {
            phase,
            chit_and_step: None,
        })
    });
    let level = |name: &str, format: &str, words: Vec<String>| {
        let words = Vec::from_iter(words.iter().map(|it| safe(it)));
        Element::module("turn.ListTurnLevel")
            .with("property", name)
            .with_expression("turnFormat", format)
            .with("list", joined(&words, ','))
    };
    let turn = level("Turn", "$value$", turns.collect());
    if board.sequence.is_empty() {
        return turn;
    }
    turn.holding([level("Phase", ": $value$", phases.collect())])
}

/// The button that lists each side's units.
pub fn inventory() -> Element {
    Element::module("Inventory")
        .with("name", "Units")
        .with("text", "Units")
        .with("tooltip", "List each side's units, and where they are")
        .with_expression(
            "include",
            &format!("{{Side!=\"\" && CurrentZone!=\"{UNUSED}\"}}"),
        )
        .with("groupBy", "Side,CurrentMap")
        .with_expression("nonLeafFormat", "$PropertyValue$")
        .with_expression("leafFormat", "$PieceName$: $LocationName$")
        .with("pieceZoom", 0.5)
        .with("centerOnPiece", true)
}

/// The button for the players' own notes.
pub fn notes() -> Element {
    Element::module("NotesWindow").with("buttonText", "Notes")
}

/// The saved game from which a scenario starts. It only chooses the boards and the turns: VASSAL
/// takes it for a new game, and lays out what starts on those boards.
pub fn start_of_scenario(subject: &Subject, board: &str, place: usize) -> String {
    let choose = |window: &str| joined(&[&format!("{window}BoardPicker"), board, "0", "0"], '\t');
    // A level's state is its place in its list, that of its sublevel, its first place and its switches.
    let phase = Board::compile(&subject.in_force).first_phase().phase;
    let level = joined(&["0", "0", "0", "", &format!("{phase};0;0;")], ';');
    let levels = vec![level; place + 1].join("|");
    let turns = format!("TURNTurnTracker0\t{place}|{levels}");
    joined(
        &[
            "begin_save",
            &choose(MAP),
            &choose(RESERVES),
            &turns,
            "end_save",
        ],
        '\u{1b}',
    )
}

/// The button that rolls one kind of die.
pub fn dice_button(die: Die) -> Element {
    let name = if die.faces.low == 1 {
        die.to_string()
    } else {
        format!("Die {die}")
    };
    Element::module("DiceButton")
        .with("name", &name)
        .with("text", &name)
        .with("nDice", die.count)
        .with("nSides", die.faces.high - die.faces.low + 1)
        .with("plus", die.faces.low - 1)
        .with("reportTotal", true)
}

/// Each kind of die that the game rolls.
pub fn dice(game: &Game) -> Vec<Die> {
    let rules = &game.rules;
    let reinforcements = game
        .scenarios
        .values()
        .flat_map(|it| it.reinforcements.values());
    // `None` stands for the usual die.
    let mut rolled: Vec<Option<Die>> = Vec::new();
    rolled.extend(game.tables.values().map(|table| table.die));
    rolled.extend(game.tracks.values().map(|track| track.die));
    rolled.extend(rules.morale.iter().map(|morale| morale.die));
    rolled.extend(reinforcements.filter_map(|it| Some(it.chance?.die)));
    rolled.extend(rules.events.values().filter_map(|it| Some(it.chance?.die)));
    rolled.extend(rules.effects().filter_map(|effect| effect.roll).map(Some));
    let dice: indexmap::IndexMap<_, _> = rolled
        .into_iter()
        .map(Option::unwrap_or_default)
        .map(|die| (die.to_string(), die))
        .collect();
    if dice.is_empty() {
        vec![Die::default()]
    } else {
        dice.into_values().collect()
    }
}
