//! Results that a modifier has read as others (G3).

use super::{Odds, Situation, Subject};
use crate::board::RuleIx;
use sandtable_format::model::{Affected, ResultId, codes_in};
use std::borrow::Cow;

/// A code that counts as another in one combat.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadAs {
    pub rule: RuleIx,
    pub code: ResultId,
    /// The codes that take its place, or `-`.
    pub instead: String,
}

impl Situation<'_> {
    /// G3: each code is swapped once, by the first modifier that names it.
    pub(super) fn readings(&self, combat: &Subject) -> Vec<ReadAs> {
        let mut readings: Vec<ReadAs> = Vec::new();
        for modifier in self.modifiers_of(Affected::Result, combat).modifiers() {
            for (code, instead) in &modifier.read {
                if let Some(rule) = modifier.cause.rule()
                    && readings.iter().all(|earlier| earlier.code != *code)
                {
                    readings.push(ReadAs {
                        rule,
                        code: code.clone(),
                        instead: instead.clone(),
                    });
                }
            }
        }
        readings
    }
}

impl Odds {
    /// The codes that a printed cell counts as in this combat, or `-` for no effect.
    pub fn read<'a>(&self, printed: &'a str) -> Cow<'a, str> {
        if self.readings_of(printed).next().is_none() {
            return printed.into();
        }
        let mut codes = Vec::new();
        for code in codes_in(printed) {
            match self.readings_of(code).next() {
                Some(reading) => codes.extend(codes_in(&reading.instead)),
                None => codes.push(code),
            }
        }
        if codes.is_empty() {
            return "-".into();
        }
        codes.join(" ").into()
    }

    /// The readings that change a printed cell.
    pub fn readings_of(&self, printed: &str) -> impl Iterator<Item = &ReadAs> {
        let readings = self.readings.iter();
        readings.filter(move |it| codes_in(printed).any(|code| code == it.code.as_str()))
    }
}
