//! Special rules whose settings do not go together, or that do nothing at all.

use super::things_with_tests;
use crate::file::keys_and_values::{BAD_VALUE, MISSING_KEY};
use crate::machinery::path_in_words::describe_path;
use crate::machinery::{Chapter, Check, Code, Fix, Report, Run, Severity};
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::InForce;
use sandtable_format::model::{Affected, EFFECT_VERBS, Event, Game, Modifier, Moment, paths};
use sandtable_format::wording::sentence::Sentence;

pub(crate) const CHECK: Check =
    Check::new(Run::Game(run), &[&STRAY_SETTING, &UNFINISHED_RULE]).also_under_conditions();

pub(crate) const STRAY_SETTING: Code = Code {
    name: "stray-setting",
    chapter: Chapter::Special,
    severities: &[Severity::Error],
    means: "A special rule has a setting that does not go with its others, such as a multiplier \
        for a column shift, or two things to do in one effect.",
    matters: "The setting would be passed over, so the game is not what the file says.",
    cure: "Take it out, or give it a rule or an effect of its own.",
    rests_on: &[],
};

pub(crate) const UNFINISHED_RULE: Code = Code {
    name: "unfinished-rule",
    chapter: Chapter::Special,
    severities: &[Severity::Warning],
    means: "A rule's sentence has a blank with nothing chosen, a modifier does nothing to its \
        number, or an event has no effect, or a roll that cannot succeed.",
    matters: "The rule changes nothing.",
    cure: "Finish its sentence, or delete it.",
    rests_on: &[],
};

/// One rule, as its findings name it.
struct RuleCheck<'a> {
    name: String,
    path: Path,
    written: &'a Value,
    report: &'a mut Report,
}

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    check_turn_conditions(game, report);
    for path in game.rules.special_rules() {
        let Some(written) = in_force.reading.document.get(&path) else {
            continue;
        };
        let mut rule = RuleCheck {
            name: describe_path(game, &path),
            path: path.clone(),
            written,
            report,
        };
        let words = path.words();
        if let ["rules", "modifiers", id] = words[..]
            && let Some(modifier) = game.rules.modifiers.get(id)
        {
            rule.check_modifier(modifier);
        }
        if let ["rules", "events", id] = words[..]
            && let Some(event) = game.rules.events.get(id)
        {
            rule.check_event(event);
        }
    }
    check_blanks(in_force, report);
}

fn check_blanks(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    for (path, written) in things_with_tests(&in_force.reading) {
        let sentence = Sentence::of(game, &path, written).unwrap_or_default();
        let Some(question) = sentence.open_question() else {
            continue;
        };
        // The cause, such as a misspelt key, may have been told already.
        if report.findings.iter().any(|it| it.path.starts_with(&path)) {
            continue;
        }
        let name = describe_path(game, &path);
        let headline = format!("{name} is unfinished: its sentence still asks “{question}”");
        let advice = "Click those words, and choose.";
        report.warning(&UNFINISHED_RULE, path, headline, advice);
    }
}

/// O2: a turn condition needs turns, a test or both.
fn check_turn_conditions(game: &Game, report: &mut Report) {
    for (scenario_id, scenario) in game.scenarios.iter() {
        for (id, condition) in scenario.conditions.iter() {
            if condition.turns.is_some() || condition.when.is_some() {
                continue;
            }
            let path = paths::condition(scenario_id, id);
            // A misspelt key has been told already.
            if report.lost().any(|lost| lost.parent() == path) {
                continue;
            }
            let headline = format!("{} does not say when it holds.", describe_path(game, &path));
            let advice = "Give it turns, or a test.";
            report.error(&MISSING_KEY, path.key("turns"), headline, advice);
        }
    }
}

impl RuleCheck<'_> {
    /// Reports those of some keys that the table at a path within the rule has.
    fn forbid(&mut self, within: &Path, keys: &[&str], why: &str) {
        for key in keys {
            let place = within.key(key);
            if self.written.get(&place).is_some() {
                let place = self.path.join(&place);
                let headline = format!("{} has a setting “{key}”, but {why}.", self.name);
                self.report
                    .error(&STRAY_SETTING, place.clone(), headline, "Take it out.")
                    .propose(Fix::remove(format!("Take “{key}” out"), place));
            }
        }
    }

    fn lacks(&mut self, place: &Path, what: &str) {
        let headline = format!("{} {what}.", self.name);
        let path = self.path.join(place);
        self.report
            .error(&MISSING_KEY, path, headline, "Finish its sentence.");
    }

    fn does_nothing(&mut self, why: &str) {
        // A misspelt key has been told already.
        if self.report.lost().any(|lost| lost.starts_with(&self.path)) {
            return;
        }
        let headline = format!("{} does nothing: {why}.", self.name);
        let advice = "Finish its sentence, or delete it.";
        self.report
            .warning(&UNFINISHED_RULE, self.path.clone(), headline, advice);
    }

    fn check_modifier(&mut self, modifier: &Modifier) {
        let top = Path::default();
        let Some(affected) = modifier.affects else {
            return;
        };
        if affected == Affected::Result {
            self.forbid(
                &top,
                &["to", "add", "times", "max", "for_each"],
                "a result is no number",
            );
        } else {
            self.forbid(&top, &["read"], "only a result can be read as another");
            self.check_for_each(&top);
        }
        if affected.is_signed() {
            self.forbid(
                &top,
                &["to", "times", "max"],
                "a column or a roll can only be added to",
            );
            if let Some(add) = modifier.add
                && add.fract() != 0.0
            {
                let headline = format!("{} adds {add} to a column or a roll.", self.name);
                let path = self.path.key("add");
                self.report
                    .error(&BAD_VALUE, path, headline, "Make it a whole number.");
            }
        }
        let adds = modifier.add.is_some_and(|add| add != 0.0);
        let multiplies = modifier.times.is_some_and(|times| times != 1.0);
        let sets = modifier.to.is_some() || modifier.max.is_some() || !modifier.read.is_empty();
        if !adds && !multiplies && !sets {
            self.does_nothing("it does not say what changes");
        }
    }

    fn check_for_each(&mut self, holder: &Path) {
        let count = holder.key("for_each");
        self.forbid(
            &count,
            &["min", "max"],
            "it adds once for each unit, however many",
        );
        if self.written.get(&holder.key("add")).is_none() {
            self.forbid(holder, &["for_each"], "it has nothing to add each time");
        }
    }

    fn check_event(&mut self, event: &Event) {
        if event.on.is_some_and(|moment| moment != Moment::Order) {
            self.forbid(&Path::default(), &["side", "hex"], "only an order has one");
        }
        for index in 0..event.effects.len() {
            self.check_effect(&Path::of(["do"]).member(index));
        }
        // An order with no effect is a declaration, which the log shows.
        if event.effects.is_empty() && event.on != Some(Moment::Order) {
            self.does_nothing("it does not say what happens");
        }
        if let Some(chance) = event.chance
            && let Some(span) = chance.on
            && chance.die.unwrap_or_default().chance(span) == 0.0
        {
            let die = chance.die.unwrap_or_default();
            self.does_nothing(&format!("it needs {span}, which a {die} never rolls"));
        }
    }

    fn check_effect(&mut self, place: &Path) {
        let Some(effect) = self.written.get(place) else {
            return;
        };
        let has = |key: &str| effect.child(key).is_some_and(|it| *it != false.into());
        let Some(&(verb, own)) = EFFECT_VERBS.iter().find(|(verb, _)| has(verb)) else {
            return self.lacks(place, "has an effect that does nothing");
        };
        let all = EFFECT_VERBS
            .iter()
            .flat_map(|(verb, keys)| keys.iter().chain([verb]));
        let mut stray: Vec<_> = all
            .copied()
            .filter(|key| *key != verb && !own.contains(key) && has(key))
            .collect();
        stray.sort_unstable();
        stray.dedup();
        self.forbid(
            place,
            &stray,
            &format!("that does not go with “{verb}” in one effect"),
        );
        let ways: Vec<_> = ["to", "add", "roll"]
            .into_iter()
            .filter(|key| has(key))
            .collect();
        match verb {
            "tally" if ways.is_empty() => self.lacks(place, "does not say how its tally changes"),
            "tally" => self.forbid(place, &ways[1..], "one effect changes a tally in one way"),
            "score" if !has("add") => self.lacks(place, "does not say how many points it gives"),
            "withdraw" if has("return_in") && !has("enter") => {
                self.lacks(&place.key("enter"), "does not say where the unit returns");
            }
            "withdraw" if has("enter") && !has("return_in") => {
                self.lacks(
                    &place.key("return_in"),
                    "does not say when the unit returns",
                );
            }
            _ => {}
        }
        if own.contains(&"for_each") {
            self.check_for_each(place);
        }
    }
}
