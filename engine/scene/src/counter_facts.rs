//! The numbers and words that a unit's counter can show.

use sandtable_format::model::{CounterFact, Game, Kind, Role, Unit, UnitId};

/// The factors at a counter's foot, from the left.
pub(super) const AT_THE_FOOT: [CounterFact; 3] = [
    CounterFact::Strength,
    CounterFact::Morale,
    CounterFact::Movement,
];

/// What a designer and a player call it.
pub fn name_of_fact(fact: CounterFact) -> &'static str {
    match fact {
        CounterFact::Nothing => "Nothing",
        CounterFact::Factors => "All factors",
        CounterFact::Strength => "Strength",
        CounterFact::Morale => "Morale",
        CounterFact::Movement => "Movement points",
        CounterFact::Fire => "Fire",
        CounterFact::Range => "Range",
        CounterFact::SetUpHex => "Set-up hex",
        CounterFact::TurnOfArrival => "Turn of arrival",
        CounterFact::HexOrTurn => "Set-up hex or turn of arrival",
        CounterFact::Formation => "Formation",
    }
}

/// One unit, on one of its steps.
pub(super) struct Facts<'a> {
    pub game: &'a Game,
    pub id: &'a UnitId,
    pub unit: &'a Unit,
    pub step: u32,
}

impl Facts<'_> {
    pub(super) fn words(&self, fact: CounterFact) -> Option<String> {
        let unit = self.unit;
        let number = match fact {
            CounterFact::Nothing => return None,
            CounterFact::Factors => {
                let factors = AT_THE_FOOT.into_iter().filter_map(|it| self.words(it));
                return Some(Vec::from_iter(factors).join("-"));
            }
            CounterFact::Strength => return self.strength(),
            CounterFact::SetUpHex => return self.set_up(),
            CounterFact::TurnOfArrival => return self.arrival(),
            CounterFact::HexOrTurn => return self.set_up().or_else(|| self.arrival()),
            CounterFact::Formation => {
                return Some(self.game.name_of(Kind::Formation, unit.formation.as_ref()?));
            }
            CounterFact::Morale => unit.morale.at(self.step),
            CounterFact::Movement => unit.movement.at(self.step),
            CounterFact::Fire => self.fire(),
            CounterFact::Range => self.range(),
        };
        Some(number?.to_string())
    }

    /// A leader's is his command rating.
    fn strength(&self) -> Option<String> {
        let Self {
            game, unit, step, ..
        } = *self;
        if game.role_of(unit) != Role::Combat {
            return Some(unit.command?.to_string());
        }
        if unit.attack.is_empty() && unit.defense.is_empty() {
            return Some(unit.strength(step).to_string());
        }
        let [attack, defense] = [&unit.attack, &unit.defense]
            .map(|factor| factor.at(step).or(unit.combat.at(step)).unwrap_or(0.0));
        Some(format!("{attack}/{defense}"))
    }

    fn fire(&self) -> Option<f64> {
        self.unit.fire.at(self.step).filter(|&fire| fire > 0.0)
    }

    /// Of its fire or its support.
    fn range(&self) -> Option<f64> {
        let range = self.unit.range.at(self.step);
        if self.fire().is_some() {
            return range.or(Some(1.0));
        }
        if self.game.rules.is_support(self.unit.unit_type.as_ref()) {
            return range;
        }
        None
    }

    fn set_up(&self) -> Option<String> {
        let (_, scenario) = self.game.scenario_on_counters()?;
        let spot = scenario.setup.get(self.id)?.at()?;
        Some(self.game.name_of(Kind::Spot, spot))
    }

    /// “T3”. A unit with a free set-up has none.
    fn arrival(&self) -> Option<String> {
        let (_, scenario) = self.game.scenario_on_counters()?;
        let formations = self.game.chain_of_command(self.unit.formation.as_ref());
        let mut forces = Vec::from_iter(formations.map(|id| id.as_str()));
        forces.push(self.id.as_str());
        let mut entries = scenario.reinforcements.values();
        let entry = entries.find(|it| it.units().iter().any(|id| forces.contains(&id.as_str())))?;
        let turn = entry.turn.filter(|&turn| turn > 0)?;
        Some(format!("T{turn}"))
    }
}
