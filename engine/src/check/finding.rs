use crate::board::{Board, Place};
use crate::document::{Change, Path, Verb};
use crate::hex::Hex;
use crate::model::{BoxId, ScenarioId};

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

/// Something that can be pointed at on the sheet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    Hex(Hex),
    Box(BoxId),
}

impl Mark {
    pub fn of(board: &Board, place: Place) -> Option<Self> {
        match place {
            Place::Hex(hex) => Some(Self::Hex(hex)),
            Place::Box(index) => Some(Self::Box(board[index].id.clone())),
            Place::Off => None,
        }
    }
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
    pub marks: Vec<Mark>,
    /// The scenarios in which it was found.
    pub scenarios: Vec<ScenarioId>,
    /// The likeliest first.
    pub fixes: Vec<Fix>,
}

/// One way to cure a finding.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// What it does, as an order: “Take this change out”.
    pub title: String,
    /// To the file itself, whatever layer is being edited.
    pub changes: Vec<Change>,
}

impl Fix {
    pub(super) fn new(title: impl Into<String>, changes: impl IntoIterator<Item = (Path, Verb)>) -> Self {
        let changes = changes.into_iter().map(|(path, verb)| Change { path, from: None, verb });
        Self { title: title.into(), changes: changes.collect() }
    }
}

impl Finding {
    pub fn message(&self) -> String {
        format!("{} {}", self.headline, self.advice)
    }

    pub(super) fn mark(&mut self, marks: impl IntoIterator<Item = Mark>) -> &mut Self {
        self.marks.extend(marks);
        self
    }
}

#[derive(Clone, Default)]
pub(super) struct Report {
    pub findings: Vec<Finding>,
}

impl Report {
    pub fn add(
        &mut self,
        severity: Severity,
        code: &'static str,
        path: Path,
        headline: String,
        advice: impl Into<String>,
    ) -> &mut Finding {
        let mut letters = headline.chars();
        let headline = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        self.findings.push_mut(Finding {
            code,
            severity,
            headline,
            advice: advice.into(),
            path,
            source: None,
            marks: Vec::new(),
            scenarios: Vec::new(),
            fixes: Vec::new(),
        })
    }

    pub fn error(
        &mut self,
        code: &'static str,
        path: Path,
        headline: String,
        advice: impl Into<String>,
    ) -> &mut Finding {
        self.add(Severity::Error, code, path, headline, advice)
    }

    pub fn warning(
        &mut self,
        code: &'static str,
        path: Path,
        headline: String,
        advice: impl Into<String>,
    ) -> &mut Finding {
        self.add(Severity::Warning, code, path, headline, advice)
    }
}
