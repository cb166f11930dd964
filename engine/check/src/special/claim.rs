//! What a test claims, reduced to numbers that must lie in ranges, and whether that can be so.

use indexmap::IndexMap;
use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

/// Past this many guesses a claim is taken to be possible.
const MOST_GUESSES: usize = 2000;

/// Something that has one value at a time, such as the turn, or which unit the rule is about.
/// Two conditions with the same variable speak of the same thing.
pub(super) type Variable = String;

/// A statement about the values of some variables.
#[derive(Clone, Debug)]
pub(super) enum Claim {
    Within(Variable, Vec<RangeInclusive<i64>>),
    Not(Box<Claim>),
    Any(Vec<Claim>),
    All(Vec<Claim>),
}

/// The values that some variables are supposed to have.
type Assignment<'a> = Vec<(&'a str, i64)>;

impl Claim {
    pub const ALWAYS: Self = Self::All(Vec::new());
    pub const NEVER: Self = Self::Any(Vec::new());

    pub fn not(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// Something that may be so or not.
    pub fn fact(variable: Variable) -> Self {
        Self::Within(variable, vec![1..=1])
    }

    /// That it is one of a row of things, each of which does or does not pass.
    pub fn among(variable: &str, passes: impl IntoIterator<Item = bool>) -> Self {
        let mut runs: Vec<RangeInclusive<i64>> = Vec::new();
        for (index, passes) in (0..).zip(passes) {
            if !passes {
                continue;
            }
            match runs.last_mut() {
                Some(run) if *run.end() + 1 == index => *run = *run.start()..=index,
                _ => runs.push(index..=index),
            }
        }
        Self::Within(variable.into(), runs)
    }

    /// Whether any values of its variables make it so. It errs toward yes.
    pub fn is_possible(&self) -> bool {
        let mut ranges_by_variable = IndexMap::new();
        self.gather_ranges(&mut ranges_by_variable);
        let choices = ranges_by_variable
            .into_iter()
            .map(|(variable, all)| (variable, values_to_try(&all)));
        let choices: Vec<_> = choices.collect();
        self.search(&choices, &mut Vec::new(), &mut 0)
    }

    /// Whether it may be so while one variable has a value. It errs toward yes.
    pub fn may_hold_for(&self, variable: &str, value: i64) -> bool {
        self.truth(&vec![(variable, value)]) != Some(false)
    }

    /// Collects the ranges that each variable is asked to lie in.
    fn gather_ranges<'a>(
        &'a self,
        ranges_by_variable: &mut IndexMap<&'a Variable, Vec<&'a [RangeInclusive<i64>]>>,
    ) {
        match self {
            Self::Within(variable, ranges) => {
                ranges_by_variable.entry(variable).or_default().push(ranges)
            }
            Self::Not(inner) => inner.gather_ranges(ranges_by_variable),
            Self::Any(members) | Self::All(members) => {
                for member in members {
                    member.gather_ranges(ranges_by_variable);
                }
            }
        }
    }

    /// Whether some values for the variables of `choices` make it so, beside those that are assigned already.
    fn search<'a>(
        &self,
        choices: &[(&'a Variable, Vec<i64>)],
        assignment: &mut Assignment<'a>,
        guesses_made: &mut usize,
    ) -> bool {
        if let Some(is_so) = self.truth(assignment) {
            return is_so;
        }
        let Some(((variable, values), rest)) = choices.split_first() else {
            return true;
        };
        for &value in values {
            *guesses_made += 1;
            assignment.push((variable, value));
            if *guesses_made > MOST_GUESSES || self.search(rest, assignment, guesses_made) {
                return true;
            }
            assignment.pop();
        }
        false
    }

    /// `None` while it depends on a variable that the assignment lacks.
    fn truth(&self, assignment: &Assignment) -> Option<bool> {
        // One true member decides an `Any`, and one false member an `All`.
        let (members, decisive) = match self {
            Self::Within(_, ranges) if ranges.is_empty() => return Some(false),
            Self::Within(variable, ranges) => {
                let (_, value) = assignment.iter().find(|(other, _)| *other == variable)?;
                return Some(contain(ranges, *value));
            }
            Self::Not(inner) => return inner.truth(assignment).map(|is_so| !is_so),
            Self::Any(members) => (members, true),
            Self::All(members) => (members, false),
        };
        let mut truth = Some(!decisive);
        for member in members {
            match member.truth(assignment) {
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

/// One value for each way in which the conditions on a variable can come out together.
fn values_to_try(conditions: &[&[RangeInclusive<i64>]]) -> Vec<i64> {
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
