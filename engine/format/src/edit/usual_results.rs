//! What the codes of a combat table mean in most games.

use super::{Edit, Outcome};
use crate::document::{Path, Value};
use crate::model::CombatResult;
use crate::wording::{capitalised, counted};
use serde::Deserialize;

/// What a code usually stands for.
pub struct UsualResult {
    /// Such as “Defender retreats”.
    pub name: String,
    /// Each party's effects, under the keys of the file.
    effects: Vec<(&'static str, Value)>,
}

impl UsualResult {
    /// It knows Ae, Ar, Ar2, AL, A1 and Ad, the same for the defender, Ex and NE, in any case.
    pub fn of(code: &str) -> Option<Self> {
        let code = code.to_lowercase();
        let effect = |key: &str, value: Value| Value::table([(key, value)]);
        let result = |name: &str, effects| {
            let name = name.into();
            Some(Self { name, effects })
        };
        match code.as_str() {
            "ne" | "n" | "nr" | "•" | "." => return result("No effect", Vec::new()),
            "ex" | "x" | "exch" => {
                let eliminated = ("defender", effect("eliminate", true.into()));
                let matches = ("attacker", effect("match", true.into()));
                return result("Exchange", vec![eliminated, matches]);
            }
            _ => {}
        }
        let parts = pattern!(r"^([ad])-?(elim|e|r|b|l|d|)([1-9]?)$").captures(&code)?;
        let party = if &parts[1] == "a" {
            "attacker"
        } else {
            "defender"
        };
        let number = parts[3].parse::<u32>().ok();
        let how_many = number.unwrap_or(1);
        let amount = Value::number(how_many.into());
        let (words, effect) = match (&parts[2], number) {
            ("e" | "elim", None) => ("eliminated".into(), effect("eliminate", true.into())),
            ("r" | "b", None) => ("retreats".into(), effect("retreat", amount)),
            ("r" | "b", _) => {
                let words = format!("retreats {}", counted(how_many, "hex"));
                (words, effect("retreat", amount))
            }
            ("l", _) | ("", Some(_)) => {
                let words = format!("loses {}", counted(how_many, "step"));
                (words, effect("lose", amount))
            }
            ("d", None) => ("disrupted".into(), effect("disrupt", amount)),
            _ => return None,
        };
        result(
            &format!("{} {words}", capitalised(party)),
            vec![(party, effect)],
        )
    }

    /// What it does to each party.
    pub fn result(&self) -> Option<CombatResult> {
        CombatResult::deserialize(&Value::table(self.effects.clone())).ok()
    }

    /// Whether one of a game's results does just this.
    pub fn is_meant_by(&self, result: &CombatResult) -> bool {
        self.result()
            .is_some_and(|it| it.attacker == result.attacker && it.defender == result.defender)
    }
}

impl Edit<'_> {
    /// Gives a code its usual meaning, if it has one.
    pub fn define_usual_result(&mut self, code: &str) -> Outcome {
        let Some(UsualResult { name, mut effects }) = UsualResult::of(code) else {
            return Ok(());
        };
        effects.insert(0, ("name", name.into()));
        self.set(&Path::of(["results", code]), Value::table(effects))
    }
}
