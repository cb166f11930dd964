//! Numbers that are missing from a counter, or are zero where that is seldom meant.

use crate::machinery::{Aspect, Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use crate::map::move_costs;
use sandtable_format::document::Path;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Cost, Game, Kind, MoveCost, Role, Unit, paths};
use sandtable_format::wording::agreeing;

pub(crate) const CHECK: Check =
    Check::new(Run::Game(run), &[&ZERO_COST, &MISSING_FACTOR, &ZERO_FACTOR]).blind_to(&[
        Aspect::Terrain,
        Aspect::WetHexes,
        Aspect::TerrainsInUse,
        Aspect::Lines,
        Aspect::PlaceNames,
        Aspect::SetUp,
        Aspect::StartHexes,
    ]);

pub(crate) const ZERO_COST: Code = Code {
    name: "zero-cost",
    chapter: Chapter::Map,
    severities: &[Severity::Hint],
    means: "A terrain or a road costs no movement points.",
    matters: "Units cross any distance of it in one move.",
    cure: "Give it a cost. For ground that cannot be entered, write “no”.",
    rests_on: &[],
};

pub(crate) const MISSING_FACTOR: Code = Code {
    name: "missing-factor",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning, Severity::Hint],
    means: "A counter lacks its strength, its movement, the fire that goes with its range, or a \
        factor's later steps. It is a warning for a combat unit with neither strength nor fire.",
    matters: "A missing factor counts as 0, and a short list repeats its last number.",
    cure: "Write the factor.",
    rests_on: &[Part::Forces],
};

pub(crate) const ZERO_FACTOR: Code = Code {
    name: "zero-factor",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning, Severity::Hint],
    means: "A unit's defence, movement or range, or a terrain's multiplier, is 0. It is a warning \
        for the range of a unit that can fire.",
    matters: "The unit is helpless, rooted to its hex, or can never shoot.",
    cure: "Raise it. Dismiss it for a fort or a baggage train.",
    rests_on: &[Part::Forces],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    for (id, unit) in game.units.iter() {
        let counter = Counter {
            unit,
            name: game.name_of(Kind::Unit, id),
            path: paths::unit(id),
        };
        if game.role_of(unit) == Role::Combat && game.rules.combat.is_some() {
            counter.check_strength(report);
        }
        counter.check_movement(report);
        counter.check_range(game, report);
        counter.check_steps(report);
    }
    check_free_moves(game, report);
    check_defence_multipliers(game, report);
}

struct Counter<'a> {
    unit: &'a Unit,
    name: String,
    path: Path,
}

impl Counter<'_> {
    fn can_fire(&self) -> bool {
        self.unit.fire.at(1).is_some_and(|fire| fire > 0.0)
    }

    fn check_strength(&self, report: &mut Report) {
        let Self { unit, name, path } = self;
        let attack = unit.attack.at(1).or(unit.combat.at(1));
        let defense = unit.defense.at(1).or(unit.combat.at(1));
        if attack.is_none() && defense.is_none() && !self.can_fire() {
            let headline = agreeing(name, "is a combat unit with no strength.");
            let advice = "Give it one, be it only 0.";
            report.warning(&MISSING_FACTOR, path.key("combat"), headline, advice);
        } else if defense.is_none() {
            let headline = agreeing(
                name,
                "has no strength in defence, so any attack on it has the best odds.",
            );
            let advice = "Give it one.";
            report.hint(&MISSING_FACTOR, path.key("defense"), headline, advice);
        } else if defense == Some(0.0) {
            let key = if unit.defense.is_empty() {
                "combat"
            } else {
                "defense"
            };
            let headline = agreeing(
                name,
                "defends with a strength of 0, so any attack on it has the best odds.",
            );
            let advice = "Raise it, unless it is meant to be helpless.";
            report.hint(&ZERO_FACTOR, path.key(key), headline, advice);
        }
    }

    fn check_movement(&self, report: &mut Report) {
        let Self { unit, name, path } = self;
        let (code, amount) = match unit.movement.at(1) {
            None => (&MISSING_FACTOR, "no"),
            Some(0.0) => (&ZERO_FACTOR, "0"),
            Some(_) => return,
        };
        let headline = agreeing(
            name,
            &format!("has {amount} movement points, so it cannot move on the map."),
        );
        let advice = "Give it some, unless it is meant to stand.";
        report.hint(code, path.key("move"), headline, advice);
    }

    fn check_range(&self, game: &Game, report: &mut Report) {
        let Self { unit, name, path } = self;
        let Some(range) = unit.range.at(1) else {
            return;
        };
        if self.can_fire() && range < 1.0 {
            let headline = agreeing(
                name,
                "has a fire factor, but its range does not reach the next hex.",
            );
            let advice = "Give it a range of 1 or more.";
            report
                .warning(&ZERO_FACTOR, path.key("range"), headline, advice)
                .propose(Fix::set("Give it a range of 1", path.key("range"), 1));
        } else if unit.fire.is_empty()
            && range > 0.0
            && !game.rules.is_support(unit.unit_type.as_ref())
        {
            let headline = agreeing(name, "has a range, but no fire factor.");
            let advice = "Give it one, or take the range away.";
            report
                .hint(&MISSING_FACTOR, path.key("fire"), headline, advice)
                .propose(Fix::remove("Take the range away", path.key("range")));
        }
    }

    /// One number for all steps is usual, but a list that stops short looks unfinished.
    fn check_steps(&self, report: &mut Report) {
        let Self { unit, name, path } = self;
        let steps = unit.steps() as usize;
        for (key, factor) in unit.factors() {
            let given = factor.len();
            if given > 1 && given < steps {
                let headline = agreeing(
                    name,
                    &format!("has {steps} steps, but its {key} is given for {given}."),
                );
                let advice = "The last holds for the rest; write them out to be sure.";
                report.hint(&MISSING_FACTOR, path.key(key), headline, advice);
                return;
            }
        }
    }
}

fn check_free_moves(game: &Game, report: &mut Report) {
    const FREE: Cost = Cost::Points(0.0);
    for (kind, path, cost) in move_costs::chart_entries(game) {
        let is_free = match cost {
            Some(MoveCost::Same(cost)) => *cost == FREE,
            Some(MoveCost::ByClass(by_class)) => by_class.values().any(|cost| *cost == FREE),
            None => false,
        };
        // A hexside only adds to the cost of the hex beyond it.
        if is_free && kind != Kind::Hexside {
            let name = game.name_of(kind, path.last());
            let headline = agreeing(&name, "costs nothing, so a move over it has no end.");
            let advice = "Give it a cost, or “no” if nothing may pass.";
            report.hint(&ZERO_COST, path.key("move"), headline, advice);
        }
    }
}

fn check_defence_multipliers(game: &Game, report: &mut Report) {
    for (id, terrain) in game.terrain.iter() {
        if terrain.defense_times == Some(0.0) {
            let name = game.name_of(Kind::Terrain, id);
            let path = paths::terrain(id).key("defense_times");
            let headline = agreeing(&name, "multiplies a defender's strength by 0.");
            let advice = "For no effect it is 1.";
            report
                .hint(&ZERO_FACTOR, path.clone(), headline, advice)
                .propose(Fix::set("Make it 1", path, 1));
        }
    }
}
