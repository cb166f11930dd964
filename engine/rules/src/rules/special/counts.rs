//! Adding up units (F3).

use super::Subject;
use crate::board::special::{Count, Selection};
use crate::board::{Presence, UnitIx};
use crate::rules::Situation;
use crate::rules::victory::WHOLE;
use sandtable_format::hex::Hex;
use sandtable_format::model::{Measure, Per};

impl Situation<'_> {
    /// F3: whether a count or an event's `each` takes a unit in.
    pub(crate) fn selects(&self, units: &Selection, unit: UnitIx, subject: &Subject) -> bool {
        let is_looked_at = units.has_status || self.position[unit].presence == Presence::InPlay;
        is_looked_at && self.unit_passes(&units.filter, unit, subject)
    }

    pub(super) fn is_met(&self, count: &Count, subject: &Subject) -> bool {
        is_wanted(count, self.total(count, subject))
    }

    /// G1: how many times a `for_each` makes its addition.
    pub(crate) fn times_for(&self, count: Option<&Count>, subject: &Subject) -> i64 {
        count.map_or(1, |count| self.total(count, subject) / WHOLE)
    }

    /// F2: `near` leaves out the rule's own unit.
    pub(super) fn is_met_near(&self, count: &Count, hex: Hex, subject: &Subject) -> bool {
        let within = count.within.unwrap_or(0);
        let total = self.total_around(count, &[hex], within, subject.unit, subject);
        is_wanted(count, total)
    }

    /// F3: `within` is measured from the nearest attacked hex or, with none, from the unit.
    fn total(&self, count: &Count, subject: &Subject) -> i64 {
        let Some(within) = count.within else {
            let units = count.units.candidates.iter();
            return units.map(|&unit| self.share(count, unit, subject)).sum();
        };
        if !subject.targets.is_empty() {
            return self.total_around(count, subject.targets, within, None, subject);
        }
        let centre = self.centre_of(subject);
        self.total_around(count, centre.as_slice(), within, None, subject)
    }

    /// The hex of a rule's unit or, if that is eliminated, the one where it fell.
    fn centre_of(&self, subject: &Subject) -> Option<Hex> {
        let unit = subject.unit?;
        if self.position[unit].presence == Presence::Eliminated {
            return subject.from;
        }
        self.hex_of(unit, subject)
    }

    fn total_around(
        &self,
        count: &Count,
        centres: &[Hex],
        within: i32,
        left_out: Option<UnitIx>,
        subject: &Subject,
    ) -> i64 {
        let layout = self.board.ground().layout;
        let candidates = &count.units.candidates;
        let mut total = 0;
        // Seven hexes are quicker to look into than all the candidates are to find.
        if let (&[centre], 0..=1) = (centres, within) {
            let around = layout.neighbours(centre);
            for &hex in [centre].iter().chain(&around[..6 * within as usize]) {
                for unit in self.units_in(hex, subject) {
                    if left_out != Some(unit) && candidates.binary_search(&unit).is_ok() {
                        total += self.share(count, unit, subject);
                    }
                }
            }
            return total;
        }
        for &unit in candidates {
            if left_out != Some(unit)
                && let Some(hex) = self.hex_of(unit, subject)
                && centres.iter().any(|&it| layout.distance(it, hex) <= within)
            {
                total += self.share(count, unit, subject);
            }
        }
        total
    }

    /// What a unit adds to a count, in hundredths.
    fn share(&self, count: &Count, unit: UnitIx, subject: &Subject) -> i64 {
        if !self.selects(&count.units, unit, subject) {
            return 0;
        }
        match count.per {
            Measure::Unit => WHOLE,
            Measure::Step => self.size_of(unit, Per::Step),
            Measure::Strength => self.size_of(unit, Per::Strength),
            Measure::Command => WHOLE * i64::from(self.board.counter(unit).command.unwrap_or(0)),
        }
    }
}

fn is_wanted(count: &Count, hundredths: i64) -> bool {
    let min = count.wanted.start().saturating_mul(WHOLE);
    let max = count.wanted.end().saturating_mul(WHOLE);
    (min..=max).contains(&hundredths)
}
