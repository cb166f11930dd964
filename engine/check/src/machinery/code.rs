//! A kind of finding, with its explanation.

/// How grave a finding is. The gravest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// It bars play.
    Error,
    /// It is nearly always a mistake.
    Warning,
    /// It is worth a look.
    Hint,
}

/// A kind of finding. A check needs one to report anything, so nothing is reported unexplained.
#[derive(Debug, serde::Serialize)]
pub struct Code {
    /// The name by which users look it up, such as `overstacked`.
    #[serde(rename = "code")]
    pub name: &'static str,
    #[serde(skip)]
    pub(crate) chapter: Chapter,
    /// The severities that its findings can have, the gravest first.
    pub severities: &'static [Severity],
    /// What is wrong.
    pub means: &'static str,
    /// Why a designer should care.
    pub matters: &'static str,
    /// What to do about it.
    pub cure: &'static str,
    /// An error in one of these parts of the game holds its findings back.
    #[serde(skip)]
    pub(crate) rests_on: &'static [Part],
}

impl Code {
    /// Its severities as the manual words them, such as “error or warning”.
    pub fn severity_in_words(&self) -> String {
        let words: Vec<_> = self
            .severities
            .iter()
            .map(|severity| format!("{severity:?}").to_lowercase())
            .collect();
        words.join(" or ")
    }

    /// The paragraphs of the explanation, each with its heading.
    pub fn parts(&self) -> [(&'static str, &'static str); 3] {
        [
            ("What it means", self.means),
            ("Why it matters", self.matters),
            ("How to cure it", self.cure),
        ]
    }
}

/// Where the manual lists a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Chapter {
    File,
    Addenda,
    Rules,
    Special,
    Map,
    Forces,
    Tracks,
    Arrival,
}

impl Chapter {
    pub fn title(self) -> &'static str {
        match self {
            Self::File => "The file",
            Self::Addenda => "Addenda, variants and texts",
            Self::Rules => "Rules and tables",
            Self::Special => "Special rules",
            Self::Map => "The map",
            Self::Forces => "Forces and set-up",
            Self::Tracks => "Tracks",
            Self::Arrival => "Arrival and victory",
        }
    }
}

/// A part of the game on which a check's reasoning can rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Ground,
    Forces,
    Placing,
    Tracks,
    Rules,
    Tables,
    Victory,
    Rulebook,
}

impl Part {
    pub const ALL: &[Self] = &[
        Self::Ground,
        Self::Forces,
        Self::Placing,
        Self::Tracks,
        Self::Rules,
        Self::Tables,
        Self::Victory,
        Self::Rulebook,
    ];
}
