//! What a test claims, reduced to numbers that must lie in ranges, and whether that can be so.

use indexmap::IndexMap;
use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

/// Past this many guesses a claim is taken to be possible.
const MOST_GUESSES: usize = 2000;

/// Something that has one value at a time, such as the turn, or which unit the rule is about.
/// Two conditions with the same aspect speak of the same thing.
pub(super) type Aspect = String;

#[derive(Clone, Debug)]
pub(super) enum Claim {
    Within(Aspect, Vec<RangeInclusive<i64>>),
    Not(Box<Claim>),
    Any(Vec<Claim>),
    All(Vec<Claim>),
}

/// The values that some aspects are supposed to have.
type Guess<'a> = Vec<(&'a str, i64)>;

impl Claim {
    pub const ALWAYS: Self = Self::All(Vec::new());
    pub const NEVER: Self = Self::Any(Vec::new());

    pub fn not(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// Something that may be so or not.
    pub fn fact(aspect: Aspect) -> Self {
        Self::Within(aspect, vec![1..=1])
    }

    /// That it is one of a row of things, each of which does or does not pass.
    pub fn among(aspect: &str, passes: impl IntoIterator<Item = bool>) -> Self {
        let mut runs: Vec<RangeInclusive<i64>> = Vec::new();
        for (index, _) in (0..).zip(passes).filter(|&(_, passes)| passes) {
            match runs.last_mut() {
                Some(run) if *run.end() + 1 == index => *run = *run.start()..=index,
                _ => runs.push(index..=index),
            }
        }
        Self::Within(aspect.into(), runs)
    }

    /// It errs toward yes.
    pub fn is_possible(&self) -> bool {
        let mut leaves = IndexMap::new();
        self.gather(&mut leaves);
        let choices = leaves
            .into_iter()
            .map(|(aspect, all)| (aspect, telling_values(&all)));
        let choices: Vec<_> = choices.collect();
        self.search(&choices, &mut Vec::new(), &mut 0)
    }

    /// Whether it may be so while one aspect has a value. It errs toward yes.
    pub fn may_hold_for(&self, aspect: &str, value: i64) -> bool {
        self.truth(&vec![(aspect, value)]) != Some(false)
    }

    fn gather<'a>(&'a self, leaves: &mut IndexMap<&'a Aspect, Vec<&'a [RangeInclusive<i64>]>>) {
        match self {
            Self::Within(aspect, ranges) => leaves.entry(aspect).or_default().push(ranges),
            Self::Not(inner) => inner.gather(leaves),
            Self::Any(members) | Self::All(members) => {
                for member in members {
                    member.gather(leaves);
                }
            }
        }
    }

    fn search<'a>(
        &self,
        choices: &[(&'a Aspect, Vec<i64>)],
        guess: &mut Guess<'a>,
        guesses_made: &mut usize,
    ) -> bool {
        if let Some(is_so) = self.truth(guess) {
            return is_so;
        }
        let Some(((aspect, values), rest)) = choices.split_first() else {
            return true;
        };
        for &value in values {
            *guesses_made += 1;
            guess.push((aspect, value));
            if *guesses_made > MOST_GUESSES || self.search(rest, guess, guesses_made) {
                return true;
            }
            guess.pop();
        }
        false
    }

    /// `None` while it depends on an aspect that the guess lacks.
    fn truth(&self, guess: &Guess) -> Option<bool> {
        let (members, decisive) = match self {
            Self::Within(_, ranges) if ranges.is_empty() => return Some(false),
            Self::Within(aspect, ranges) => {
                let (_, value) = guess.iter().find(|(other, _)| *other == aspect)?;
                return Some(contain(ranges, *value));
            }
            Self::Not(inner) => return inner.truth(guess).map(|is_so| !is_so),
            Self::Any(members) => (members, true),
            Self::All(members) => (members, false),
        };
        let mut truth = Some(!decisive);
        for member in members {
            match member.truth(guess) {
                Some(is_so) if is_so == decisive => return Some(decisive),
                Some(_) => {}
                None => truth = None,
            }
        }
        truth
    }
}

fn contain(ranges: &[RangeInclusive<i64>], value: i64) -> bool {
    ranges.iter().any(|range| range.contains(&value))
}

/// One value for each way in which the conditions on an aspect can come out together.
fn telling_values(conditions: &[&[RangeInclusive<i64>]]) -> Vec<i64> {
    let mut edges = BTreeSet::from([i64::MIN]);
    let mut sorted = Vec::new();
    for ranges in conditions {
        for range in *ranges {
            edges.extend([*range.start(), range.end().saturating_add(1)]);
        }
        let mut by_start = ranges.to_vec();
        by_start.sort_by_key(|range| std::cmp::Reverse(*range.start()));
        sorted.push(by_start);
    }
    // The edges come in order, so a range that one has passed is not looked at again.
    let mut seen = HashSet::new();
    let mut values = Vec::new();
    for edge in edges {
        let mut answers = Vec::new();
        for ranges in &mut sorted {
            while ranges.pop_if(|range| *range.end() < edge).is_some() {}
            answers.push(ranges.last().is_some_and(|range| range.contains(&edge)));
        }
        if seen.insert(answers) {
            values.push(edge);
        }
    }
    values
}
