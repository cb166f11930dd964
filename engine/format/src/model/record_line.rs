//! The grammar of a record's lines. It needs no board, so a renaming or a resized map can follow
//! the ids in a line. The rules look up the same words to play it.

use super::Kind;

/// What an input does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    Arrive,
    Call,
    Move,
    Turn,
    Spend,
    Attack,
    Support,
    Fire,
    Lose,
    Disrupt,
    Rout,
    Retreat,
    Advance,
    Replace,
    Hide,
    Reveal,
    Order,
    UmpireMove,
    UmpireFlip,
    UmpireMark,
    UmpireRemove,
    UmpireSkipTo,
    UmpireSet,
    UmpireClear,
    UmpireTally,
    UmpireScore,
    UmpireRoll,
    End,
    Roll,
    Draw,
}

/// How each input is written. Capitals and choices are blanks to fill in, `…` repeats the last
/// blank, and a line may stop before a `[`.
const FORMS: &[(InputKind, &str)] = &[
    (InputKind::Arrive, "arrive UNITS PLACE"),
    (InputKind::Call, "call POOL"),
    (InputKind::Move, "move UNITS PLACE…"),
    (InputKind::Turn, "turn UNITS"),
    (
        InputKind::Spend,
        "spend UNITS extra-box|skip-delay [by LEADER]",
    ),
    (InputKind::Attack, "attack UNITS HEXES [at HEADING…]"),
    (InputKind::Support, "support UNITS"),
    (InputKind::Fire, "fire UNITS HEX"),
    (InputKind::Lose, "lose UNIT"),
    (InputKind::Disrupt, "disrupt UNIT"),
    (InputKind::Rout, "rout UNIT"),
    (InputKind::Retreat, "retreat UNIT PLACE…"),
    (InputKind::Advance, "advance UNITS [HEX]"),
    (InputKind::Replace, "replace UNIT [HEX]"),
    (InputKind::Hide, "hide UNITS [PLACE]"),
    (InputKind::Reveal, "reveal MARKER"),
    (InputKind::Order, "order EVENT [UNIT|HEX [HEX]]"),
    (InputKind::UmpireMove, "umpire move UNITS PLACE"),
    (InputKind::UmpireFlip, "umpire flip UNIT"),
    (
        InputKind::UmpireMark,
        "umpire mark UNIT good|disrupted|routed",
    ),
    (InputKind::UmpireRemove, "umpire remove UNIT"),
    (InputKind::UmpireSkipTo, "umpire skip-to TURN"),
    (InputKind::UmpireSet, "umpire set STATE UNIT|HEX"),
    (InputKind::UmpireClear, "umpire clear STATE UNIT|HEX"),
    (InputKind::UmpireTally, "umpire tally TALLY N"),
    (InputKind::UmpireScore, "umpire score SIDE N"),
    (InputKind::UmpireRoll, "umpire roll DIE"),
    (InputKind::End, "end"),
    (InputKind::Roll, "roll N"),
    (InputKind::Draw, "draw UNIT|FORMATION"),
];

/// The kind of thing that the word in a blank names.
fn named_by(blank: &str) -> Option<Kind> {
    match blank {
        "UNIT" | "UNITS" | "LEADER" | "MARKER" => Some(Kind::Unit),
        "PLACE" | "HEX" | "HEXES" => Some(Kind::Spot),
        "POOL" => Some(Kind::Reinforcement),
        "UNIT|FORMATION" => Some(Kind::Force),
        "UNIT|HEX" => Some(Kind::UnitOrHex),
        "EVENT" => Some(Kind::Event),
        "STATE" => Some(Kind::State),
        "TALLY" => Some(Kind::Tally),
        "SIDE" => Some(Kind::Side),
        _ => None,
    }
}

/// An id or a hex in a line. The text is a part of the line itself, and so tells where it stands.
pub(super) type Mention<'a> = (Kind, &'a str);

/// An input as it is written, with the words that fill the blanks of its form.
#[derive(Clone, Debug)]
pub struct WrittenInput<'a> {
    pub kind: InputKind,
    blanks: Vec<(&'static str, &'a str)>,
}

impl<'a> WrittenInput<'a> {
    /// Fits a line to its form, or says how to write it.
    pub fn parse(line: &'a str) -> Result<Self, String> {
        let words = words_and_lists(line);
        for &(kind, form) in FORMS {
            if let Some(blanks) = fill(form, &words) {
                return Ok(Self { kind, blanks });
            }
        }
        let verb = words.first().copied().unwrap_or_default();
        Err(how_to_write(&verb.to_lowercase()))
    }

    /// The word in a blank, counted from 0. It is empty if the line stopped before that blank.
    pub fn word(&self, blank: usize) -> &'a str {
        self.optional_word(blank).unwrap_or_default()
    }

    /// The word in a blank that may be left out.
    pub fn optional_word(&self, blank: usize) -> Option<&'a str> {
        self.blanks.get(blank).map(|&(_, word)| word)
    }

    /// The words in a blank that repeats.
    pub fn words_from(&self, blank: usize) -> impl Iterator<Item = &'a str> {
        self.blanks.iter().skip(blank).map(|&(_, word)| word)
    }

    fn mentions(&self) -> Vec<Mention<'a>> {
        let mut mentions = Vec::new();
        for &(blank, word) in &self.blanks {
            if let Some(kind) = named_by(blank) {
                mentions.extend(list_members(word).map(|id| (kind, id)));
            }
        }
        mentions
    }
}

/// The ids in a word such as `r1,r2`.
pub fn list_members(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim)
}

/// The words of a line. A list is one word, even with spaces around its commas.
fn words_and_lists(line: &str) -> Vec<&str> {
    let mut words: Vec<&str> = Vec::new();
    for word in line.split_whitespace() {
        match words.last_mut() {
            Some(list) if list.ends_with(',') || word.starts_with(',') => {
                *list = &line[offset_in(line, list)..offset_in(line, word) + word.len()];
            }
            _ => words.push(word),
        }
    }
    words
}

/// Where a part of a line begins.
pub(super) fn offset_in(line: &str, part: &str) -> usize {
    part.as_ptr().addr() - line.as_ptr().addr()
}

/// Each blank of a form with its word, if the words fit the form.
fn fill<'a>(form: &'static str, words: &[&'a str]) -> Option<Vec<(&'static str, &'a str)>> {
    let mut blanks = Vec::new();
    let mut words = words.iter().copied().peekable();
    for part in form.split(' ') {
        if part.starts_with('[') && words.peek().is_none() {
            break;
        }
        let word = words.next()?;
        let name = part.trim_matches(['[', ']', '…']);
        let is_blank = name.contains(|sign: char| sign.is_uppercase() || sign == '|');
        if is_blank {
            blanks.push((name, word));
        } else if !word.eq_ignore_ascii_case(name) {
            return None;
        }
        if part.contains('…') {
            blanks.extend(words.by_ref().map(|word| (name, word)));
        }
    }
    if words.next().is_some() {
        return None;
    }
    Some(blanks)
}

/// What is said of a line that fits no form.
fn how_to_write(verb: &str) -> String {
    let mut endings = Vec::new();
    for (_, form) in FORMS {
        if form.split(' ').next() == Some(verb) {
            endings.push(&form[verb.len()..]);
        }
    }
    if endings.is_empty() {
        return format!("“{verb}” is not an input.");
    }
    format!("Write it as “{verb}{}”.", endings.join(" |"))
}

/// A line that says which edition of the game a record is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Header {
    Scenario,
    AsOf,
    Variant,
    Fingerprint,
}

impl Header {
    const ALL: [Self; 4] = [Self::Scenario, Self::AsOf, Self::Variant, Self::Fingerprint];

    /// The word that the line begins with.
    pub fn word(self) -> &'static str {
        match self {
            Self::Scenario => "scenario",
            Self::AsOf => "as-of",
            Self::Variant => "variant",
            Self::Fingerprint => "fingerprint",
        }
    }
}

/// One line of a record, without its comment. A part that is missing is empty.
#[derive(Clone, Copy, Debug)]
pub enum RecordLine<'a> {
    Blank,
    Header(Header, &'a str),
    Expect {
        key: &'a str,
        value: &'a str,
    },
    Refuse {
        input: &'a str,
        because: Option<&'a str>,
    },
    /// Any other line, for [`WrittenInput::parse`].
    Input(&'a str),
}

impl<'a> RecordLine<'a> {
    /// Tells what kind of line it is, by its first word.
    pub fn parse(line: &'a str) -> Self {
        let (verb, rest) = first_word(line);
        let is_verb = |word: &str| verb.eq_ignore_ascii_case(word);
        if verb.is_empty() {
            return Self::Blank;
        }
        if let Some(header) = Header::ALL.into_iter().find(|it| is_verb(it.word())) {
            return Self::Header(header, rest);
        }
        if is_verb("expect") {
            let (key, value) = first_word(rest);
            return Self::Expect { key, value };
        }
        if is_verb("refuse") {
            return Self::refusal(rest);
        }
        Self::Input(line)
    }

    fn refusal(rest: &'a str) -> Self {
        for word in rest.split_whitespace() {
            if word.eq_ignore_ascii_case("because") {
                let (input, reason) = rest.split_at(offset_in(rest, word));
                return Self::Refuse {
                    input: input.trim(),
                    because: Some(reason[word.len()..].trim()),
                };
            }
        }
        Self::Refuse {
            input: rest,
            because: None,
        }
    }

    /// The ids and hexes in it, from left to right. An input that fits no form has none.
    pub(super) fn mentions(self) -> Vec<Mention<'a>> {
        match self {
            Self::Header(Header::Scenario, id) => vec![(Kind::Scenario, id)],
            Self::Header(Header::Variant, id) => vec![(Kind::Variant, id)],
            Self::Blank | Self::Header(..) => Vec::new(),
            Self::Expect { key, value } => mentions_in_expectation(key, value),
            Self::Refuse { input, because } => {
                let mut mentions = Self::Input(input).mentions();
                mentions.extend(hexes_in_prose(because.unwrap_or_default()));
                mentions
            }
            Self::Input(line) => {
                WrittenInput::parse(line).map_or(Vec::new(), |input| input.mentions())
            }
        }
    }
}

/// A line's first word, and the rest of it.
fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let length = line.find(char::is_whitespace).unwrap_or(line.len());
    let (word, rest) = line.split_at(length);
    (word, rest.trim())
}

fn mentions_in_expectation<'a>(key: &'a str, value: &'a str) -> Vec<Mention<'a>> {
    let steps: Vec<_> = key.split('.').collect();
    match steps[..] {
        ["units", unit, "at"] => vec![(Kind::Unit, unit), (Kind::Spot, value)],
        ["units", unit, "states"] => with_states((Kind::Unit, unit), value),
        ["hex_states", hex] => with_states((Kind::Hex, hex), value),
        ["tallies", tally] => vec![(Kind::Tally, tally)],
        ["outcome"] => vec![(Kind::Outcome, value)],
        ["units", unit, ..] => vec![(Kind::Unit, unit)],
        ["score" | "command_points" | "replacements", side, ..] => vec![(Kind::Side, side)],
        ["side" | "to_act" | "winner"] => vec![(Kind::Side, value)],
        ["active"] => vec![(Kind::Formation, value)],
        ["markers", _] => vec![(Kind::Spot, value)],
        _ => Vec::new(),
    }
}

/// What has some states, and then each state in a list such as `["tired","dug-in"]`.
fn with_states<'a>(bearer: Mention<'a>, list: &'a str) -> Vec<Mention<'a>> {
    let states = list.split(['[', ']', ',', '"', ' ']);
    let states = states.map(|state| (Kind::State, state));
    std::iter::once(bearer).chain(states).collect()
}

/// The words of a refusal's reason that may be hexes.
fn hexes_in_prose(prose: &str) -> impl Iterator<Item = Mention<'_>> {
    prose
        .split([' ', '\t', ',', '.'])
        .filter(|word| word.ends_with(|sign: char| sign.is_ascii_digit()))
        .map(|word| (Kind::Hex, word))
}
