//! Lists that a rulebook draws from the game whole, where it names one on a line of its own.

use super::prose::{Fate, Origin, Run};
use super::rules_in_words::{effects_in_words, length_in_words, scored_for, sequence_of_play};
use super::sentence::in_print;
use crate::document::Path;
use crate::model::{Kind, Reading, Usage, name_or_id, paths};

/// Markdown in the making, whose values can never be taken for marks.
#[derive(Default)]
struct Listing(Vec<Run>);

impl Listing {
    fn add(&mut self, text: impl Into<String>, origin: Origin) -> &mut Self {
        self.0.push(Run {
            text: text.into(),
            origin,
            fate: Fate::Kept,
        });
        self
    }

    fn marks(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(text, Origin::Written)
    }

    fn value(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(text, Origin::Value)
    }

    fn new_line(&mut self) -> &mut Self {
        if self.0.is_empty() {
            return self;
        }
        self.marks("\n")
    }
}

/// What `{path}` stands for on a line of its own, if that is more than a value.
pub(super) fn listing_at(reading: &Reading, path: &Path) -> Option<Vec<Run>> {
    let mut listing = Listing::default();
    match path.words()[..] {
        ["rules", "sequence"] => sequence(&mut listing, reading),
        ["results"] => results(&mut listing, reading),
        ["scenarios"] => victory(&mut listing, reading),
        _ => return None,
    }
    Some(listing.0)
}

fn sequence(listing: &mut Listing, reading: &Reading) {
    for phase in sequence_of_play(&reading.game) {
        let sign = match phase.step {
            None => format!("{}. ", phase.number),
            Some(_) => "    - ".into(),
        };
        listing
            .new_line()
            .marks(sign + "**")
            .value(phase.name + ".");
        listing.marks("** ").value(phase.what_is_done);
    }
}

fn results(listing: &mut Listing, reading: &Reading) {
    let usage = Usage::of(reading);
    listing.marks("| Result | The attacker | The defender |\n|---|---|---|");
    for (id, result) in reading.game.results.iter() {
        if usage.has(Kind::Result, id) {
            listing.marks("\n| **").value(id.as_str());
            listing
                .marks("** | ")
                .value(effects_in_words(result.attacker));
            listing
                .marks(" | ")
                .value(effects_in_words(result.defender));
            listing.marks(" |");
        }
    }
}

fn victory(listing: &mut Listing, reading: &Reading) {
    let game = &reading.game;
    for (id, scenario) in game.scenarios.iter() {
        listing.new_line().new_line().marks("**");
        listing.value(game.name_of(Kind::Scenario, id) + ".");
        listing
            .marks("** ")
            .value(length_in_words(scenario).unwrap_or_default());
        for victory in scenario.victory.values() {
            let scorer = victory.side.as_ref();
            let scorer = scorer.map(|side| format!(" to {}", game.name_of(Kind::Side, side)));
            let points = super::counted(victory.points.unwrap_or(0), "point");
            listing
                .marks("\n- ")
                .value(points + &scorer.unwrap_or_default());
            listing
                .marks(". ")
                .value(scored_for(game, scenario, victory));
        }
        for (key, outcome) in scenario.outcomes.iter() {
            let sentence = in_print(reading, &paths::outcome(id, key));
            listing
                .marks("\n- *")
                .value(name_or_id(outcome.name.as_deref(), key) + ".");
            listing.marks("* ").value(sentence.unwrap_or_default());
        }
    }
}
