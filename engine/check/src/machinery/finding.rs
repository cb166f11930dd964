//! One thing that is wrong with a game, and the report in which the checks gather them.

use super::code::{Code, Severity};
use super::fix::Fix;
use sandtable_format::document::Path;
use sandtable_format::hex::Hex;
use sandtable_format::layers::InForce;
use sandtable_format::model::{ScenarioId, SheetPlace};
use sandtable_format::wording::capitalised;
use sandtable_rules::board::{Board, Place};

/// So that a map full of one mistake does not drown in marks.
const MOST_MARKS: usize = 50;

/// One thing that is wrong with a game, or doubtful.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The name of its [`Code`].
    pub code: &'static str,
    /// How grave it is.
    pub severity: Severity,
    /// What is wrong, in a sentence.
    pub headline: String,
    /// What to do about it.
    pub advice: String,
    /// The value at fault, in the game in force.
    pub path: Path,
    /// Where the file says that value: the same path, or that of a change.
    pub source: Option<Path>,
    /// The hexes and boxes to point out on the map.
    pub marks: Vec<SheetPlace>,
    /// The scenarios in which it was found.
    pub scenarios: Vec<ScenarioId>,
    /// The likeliest first. Empty until `offer_fixes` has tried them.
    pub fixes: Vec<Fix>,
    /// Fixes that have yet to be tried.
    pub(crate) proposals: Vec<Fix>,
    /// Where else the same mistake shows.
    pub(crate) places: Vec<Path>,
    /// The values that the game is without because of it.
    pub(crate) lost: Vec<Path>,
    /// What a dismissal names it by, where its path would not tell it from its neighbours.
    pub(crate) anchor: Option<Path>,
    pub(crate) is_dismissed: bool,
}

impl Finding {
    /// The headline and the advice together.
    pub fn message(&self) -> String {
        format!("{} {}", self.headline, self.advice)
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Every path at which the mistake shows.
    pub(crate) fn all_paths(&self) -> impl Iterator<Item = &Path> {
        self.places.iter().chain([&self.path])
    }

    /// Points out places on the map or its tracks.
    pub(crate) fn mark(&mut self, marks: impl IntoIterator<Item = SheetPlace>) -> &mut Self {
        self.marks.extend(marks.into_iter().take(MOST_MARKS));
        self
    }

    pub(crate) fn mark_hexes(&mut self, hexes: impl IntoIterator<Item = Hex>) -> &mut Self {
        self.mark(hexes.into_iter().map(SheetPlace::Hex))
    }

    /// Points out a hex or a box. A place off the map has no mark.
    pub(crate) fn mark_place(&mut self, board: &Board, place: Place) -> &mut Self {
        if let Some(mark) = board.sheet_place(place) {
            self.marks.push(mark);
        }
        self
    }

    /// Proposes a cure, with paths into the game in force. It is tried before it is offered.
    pub(crate) fn propose(&mut self, fix: Fix) -> &mut Self {
        self.proposals.push(fix);
        self
    }

    /// Proposes several cures, the likeliest first.
    pub(crate) fn propose_all(&mut self, fixes: impl IntoIterator<Item = Fix>) -> &mut Self {
        self.proposals.extend(fixes);
        self
    }

    /// Follows the finding and its fixes from the game in force to the file, unless that is done.
    pub(crate) fn locate_in_file(&mut self, in_force: &InForce) {
        if self.source.is_some() {
            return;
        }
        self.source = Some(in_force.source_of(&self.path));
        self.proposals = self
            .proposals
            .drain(..)
            .filter_map(|fix| fix.in_file(in_force))
            .collect();
    }

    /// Tells it from other findings of its code at its path.
    pub(crate) fn about(&mut self, topic: impl AsRef<str>) -> &mut Self {
        self.anchor = Some(self.path.key(topic));
        self
    }
}

/// What the checks have found so far. A check may read it, to leave unsaid what has been said.
#[derive(Clone, Default)]
pub(crate) struct Report {
    pub findings: Vec<Finding>,
}

impl Report {
    pub fn has(&self, code: &Code) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.code == code.name)
    }

    /// The values that the game is without, for being misspelt, missing or unreadable.
    pub fn lost(&self) -> impl Iterator<Item = &Path> {
        self.findings.iter().flat_map(|finding| &finding.lost)
    }

    pub fn hint(
        &mut self,
        code: &Code,
        path: Path,
        headline: String,
        advice: impl Into<String>,
    ) -> &mut Finding {
        self.add(Severity::Hint, code, path, headline, advice)
    }

    pub fn add(
        &mut self,
        severity: Severity,
        code: &Code,
        path: Path,
        headline: String,
        advice: impl Into<String>,
    ) -> &mut Finding {
        debug_assert!(
            code.severities.contains(&severity),
            "{} is not explained as {severity:?}",
            code.name
        );
        let headline = capitalised(&headline);
        self.findings.push_mut(Finding {
            code: code.name,
            severity,
            headline,
            advice: advice.into(),
            path,
            source: None,
            marks: Vec::new(),
            scenarios: Vec::new(),
            fixes: Vec::new(),
            proposals: Vec::new(),
            places: Vec::new(),
            lost: Vec::new(),
            anchor: None,
            is_dismissed: false,
        })
    }

    pub fn error(
        &mut self,
        code: &Code,
        path: Path,
        headline: String,
        advice: impl Into<String>,
    ) -> &mut Finding {
        self.add(Severity::Error, code, path, headline, advice)
    }

    pub fn warning(
        &mut self,
        code: &Code,
        path: Path,
        headline: String,
        advice: impl Into<String>,
    ) -> &mut Finding {
        self.add(Severity::Warning, code, path, headline, advice)
    }
}
