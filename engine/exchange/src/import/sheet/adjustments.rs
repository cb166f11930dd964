//! What the designer says of a sheet where the reader has it wrong.

use super::lines::typed_lines;

/// What is to happen at a line, whatever the reader makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// An entry begins here. This splits an entry, takes in what was left over, or brings back what was skipped.
    Begin,
    /// The entry that begins here is part of the one above.
    Join,
    /// The entry that begins here is not imported.
    Skip,
}

/// Adjustments in the order they were made, each with its line. The last one for a line holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Adjustments(Vec<(usize, Adjustment)>);

impl Adjustments {
    /// Lines are counted from 1.
    pub fn add(&mut self, line: usize, adjustment: Adjustment) {
        self.0.push((line, adjustment));
    }

    /// Takes back the last one.
    pub fn undo(&mut self) {
        self.0.pop();
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Keeps each with its line when the sheet is edited. One whose line is gone is dropped.
    pub fn follow_edit(&mut self, before: &str, after: &str) {
        let before = typed_lines(before);
        let after = typed_lines(after);
        let same_above = before
            .iter()
            .zip(&after)
            .take_while(|(old, new)| old == new)
            .count();
        let from_below = before[same_above..]
            .iter()
            .rev()
            .zip(after[same_above..].iter().rev());
        let same_below = from_below.take_while(|(old, new)| old == new).count();
        let old_end = before.len() - same_below;
        let new_end = after.len() - same_below;
        // Typing changes one line, or breaks it in two, or makes one of two.
        let is_typing = old_end - same_above <= 2 && (1..=2).contains(&(new_end - same_above));
        for (line, adjustment) in std::mem::take(&mut self.0) {
            if line > old_end {
                self.add(line - old_end + new_end, adjustment);
            } else if line <= same_above || (is_typing && line == same_above + 1) {
                self.add(line, adjustment);
            }
        }
    }

    pub(super) fn within(&self, lines: std::ops::RangeInclusive<usize>) -> Option<Adjustment> {
        self.0
            .iter()
            .rfind(|(line, _)| lines.contains(line))
            .map(|&(_, adjustment)| adjustment)
    }
}
