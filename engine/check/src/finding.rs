use super::{Code, Fix};
use sandtable_format::document::Path;
use sandtable_format::model::ScenarioId;
use sandtable_format::model::SheetPlace;

/// So that a map full of one mistake does not drown in marks.
const MOST_MARKS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// Bars play.
    Error,
    /// Doubtful design.
    Warning,
    /// Worth a look.
    Hint,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub code: &'static str,
    pub severity: Severity,
    /// What is wrong, in a sentence.
    pub headline: String,
    /// What to do about it.
    pub advice: String,
    /// The value at fault, in the game in force.
    pub path: Path,
    /// Where the file says that value: the same path, or that of a change.
    pub source: Option<Path>,
    pub marks: Vec<SheetPlace>,
    /// The scenarios in which it was found.
    pub scenarios: Vec<ScenarioId>,
    /// The likeliest first. Empty until `offer_fixes` has tried them.
    pub fixes: Vec<Fix>,
    /// Fixes that have yet to be tried.
    pub(super) proposals: Vec<Fix>,
    /// Where else the same mistake shows.
    pub(super) places: Vec<Path>,
    /// The values that the game is without because of it.
    pub(super) lost: Vec<Path>,
    /// What a dismissal names it by, where its path would not tell it from its neighbours.
    pub(super) anchor: Option<Path>,
    pub(super) is_dismissed: bool,
}

impl Finding {
    pub fn message(&self) -> String {
        format!("{} {}", self.headline, self.advice)
    }

    pub(super) fn mark(&mut self, marks: impl IntoIterator<Item = SheetPlace>) -> &mut Self {
        self.marks.extend(marks.into_iter().take(MOST_MARKS));
        self
    }

    /// Proposes cures, with paths into the game in force.
    pub(super) fn fix(&mut self, fixes: impl IntoIterator<Item = Fix>) -> &mut Self {
        self.proposals.extend(fixes);
        self
    }

    /// Tells it from other findings of its code at its path.
    pub(super) fn about(&mut self, subject: impl AsRef<str>) -> &mut Self {
        self.anchor = Some(self.path.key(subject));
        self
    }
}

#[derive(Clone, Default)]
pub(super) struct Report {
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
        let mut letters = headline.chars();
        let headline = letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .collect();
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
