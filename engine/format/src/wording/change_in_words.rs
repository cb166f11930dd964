//! Changes as sentences, each with what was there before and what is there after.

use super::labels::measure;
use super::prose::{self, Fate, Run};
use super::sentence::Sentence;
use super::{listed, title_of, value_in_words, when_absent};
use crate::document::{Change, Path, Value, Verb};
use crate::hex::Hex;
use crate::layers::{Applied, value_at};
use crate::model::{BoxId, Kind, Reading, Shape, TextKind, UnitId};
use indexmap::IndexMap;

/// What can be shown of a change, beyond its two values.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Value,
    /// The text, marked up.
    Prose(Vec<Run>),
    /// The sentence of a special rule, marked up.
    Rule(Vec<Run>),
    Hexes {
        before: Vec<Hex>,
        after: Vec<Hex>,
    },
    Box(BoxId),
    Counter(UnitId),
}

/// One change, or several that paint hexes alike.
#[derive(Clone, Debug, PartialEq)]
pub struct ChangeInWords {
    /// That of the first change.
    pub path: Path,
    /// Which of the changes it tells of.
    pub changes: Vec<usize>,
    pub what: String,
    /// Nothing for what is new.
    pub before: Option<String>,
    /// Nothing for what is taken away.
    pub after: Option<String>,
    pub subject: Subject,
}

impl ChangeInWords {
    /// “Rout distance: 1 → 2 hexes”.
    pub fn sentence(&self) -> String {
        let what = &self.what;
        match (&self.subject, &self.before, &self.after) {
            (Subject::Rule(_), Some(before), Some(after)) => {
                format!("{what}: “{before}” → “{after}”")
            }
            (Subject::Rule(_), None, Some(after)) => format!("{what}: added “{after}”"),
            (Subject::Rule(_), Some(before), None) => format!("{what}: removed “{before}”"),
            (Subject::Prose(runs), Some(_), Some(_)) => {
                format!("{what}: {}", rewordings(runs).join("; "))
            }
            (Subject::Prose(runs), None, _) => {
                format!("{what}: added “{}”", on_one_line(runs, Fate::Removed))
            }
            (_, Some(before), Some(after)) => format!("{what}: {before} → {after}"),
            (_, None, Some(after)) => format!("{what}: added {after}"),
            (_, Some(before), None) => format!("{what}: removed {before}"),
            (_, None, None) => format!("{what}: removed"),
        }
    }
}

pub(super) fn on_one_line(runs: &[Run], without: Fate) -> String {
    prose::without(runs, without)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// Each changed stretch of a marked-up text, in words.
pub(super) fn rewordings(runs: &[Run]) -> Vec<String> {
    let mut rewordings = Vec::new();
    for stretch in runs.split(|run| run.fate == Fate::Kept) {
        let old = on_one_line(stretch, Fate::Added);
        let new = on_one_line(stretch, Fate::Removed);
        match (old.as_str(), new.as_str()) {
            ("", "") => {}
            ("", _) => rewordings.push(format!("add “{new}”")),
            (_, "") => rewordings.push(format!("delete “{old}”")),
            _ => rewordings.push(format!("“{old}” → “{new}”")),
        }
    }
    if rewordings.is_empty() {
        rewordings.push("only its spacing changes".into());
    }
    rewordings
}

/// Tells of the changes that lead from one game to another, or that were meant to.
pub fn tell(changes: &[Option<Change>], before: &Reading, after: &Reading) -> Vec<ChangeInWords> {
    #[derive(PartialEq, Eq, Hash)]
    enum Group {
        Alone(usize),
        Painted(Path, Option<String>, Option<String>),
        SpecialRule(Path),
    }
    let mut groups = IndexMap::<Group, Vec<ChangeInWords>>::new();
    for (index, change) in changes.iter().enumerate() {
        if let Some(change) = change
            && let Some(told) = tell_of_rule(&change.path, before, after)
        {
            let group = groups
                .entry(Group::SpecialRule(told.path.clone()))
                .or_default();
            match group.first_mut() {
                Some(first) => first.changes.push(index),
                None => group.push(ChangeInWords {
                    changes: vec![index],
                    ..told
                }),
            }
            continue;
        }
        let told = match change {
            Some(change) => {
                let found = value_at(&before.document, &before.ground, &change.path);
                tell_one(change, found, before, after)
            }
            None => tell_unreadable(),
        };
        let group = match told.path.words()[..] {
            ["map", "terrain" | "elevation", _] => {
                Group::Painted(told.path.parent(), told.before.clone(), told.after.clone())
            }
            _ => Group::Alone(index),
        };
        groups.entry(group).or_default().push(ChangeInWords {
            changes: vec![index],
            ..told
        });
    }
    groups
        .into_values()
        .filter_map(|group| as_one(group, before))
        .collect()
}

fn tell_unreadable() -> ChangeInWords {
    ChangeInWords {
        path: Path::default(),
        changes: Vec::new(),
        what: "A change that cannot be read".into(),
        before: None,
        after: None,
        subject: Subject::Value,
    }
}

/// A change within a special rule is told as the rule's sentence, before and after.
fn tell_of_rule(changed: &Path, before: &Reading, after: &Reading) -> Option<ChangeInWords> {
    let path = Sentence::thing_at(changed)?;
    let [old, new] = [before, after].map(|game| Some(Sentence::at(game, &path)?.to_string()));
    // A new name or section, or a change that failed, leaves the sentence as it was.
    if old == new {
        return None;
    }
    let [old_runs, new_runs] =
        [&old, &new].map(|it| prose::plain(it.as_deref().unwrap_or_default()));
    let game = if new.is_some() { after } else { before };
    Some(ChangeInWords {
        what: title_of(&game.game, &path),
        path,
        changes: Vec::new(),
        before: old,
        after: new,
        subject: Subject::Rule(prose::marked_up(&old_runs, &new_runs)),
    })
}

/// Changes that paint hexes alike are told together. Any other group has one member.
fn as_one(group: Vec<ChangeInWords>, game: &Reading) -> Option<ChangeInWords> {
    const MOST_NAMED: usize = 200;
    let [first, _, ..] = &group[..] else {
        return group.into_iter().next();
    };
    let labels: Vec<_> = group.iter().map(|told| told.path.last()).collect();
    let hexes: Vec<_> = labels
        .iter()
        .filter_map(|label| game.ground.numbering.hex(label))
        .collect();
    let what = if first.path.parent().last() == "terrain" {
        "Terrain"
    } else {
        "Level"
    };
    let what = match labels.len() {
        ..=MOST_NAMED => format!("{what} of hexes {}", listed(&labels)),
        count => format!(
            "{what} of hexes {} and {} more",
            labels[..MOST_NAMED].join(", "),
            count - MOST_NAMED
        ),
    };
    let changes = group.iter().flat_map(|told| told.changes.clone()).collect();
    Some(ChangeInWords {
        what,
        changes,
        subject: Subject::Hexes {
            before: hexes.clone(),
            after: hexes,
        },
        ..first.clone()
    })
}

/// Tells of a change that is in force in a game.
pub fn tell_applied(applied: &Applied, game: &Reading) -> ChangeInWords {
    tell_one(&applied.change, applied.was.clone(), game, game)
}

/// `found` is what the change finds at its path.
fn tell_one(
    change: &Change,
    found: Option<Value>,
    before: &Reading,
    after: &Reading,
) -> ChangeInWords {
    let path = &change.path;
    let (old, new) = old_and_new(change, found);
    let subject = subject_of(path, [(old.as_ref(), before), (new.as_ref(), after)]);
    let words = |value: &Value, game: &Reading, fate| match &subject {
        Subject::Prose(runs) => format!(
            "{} words",
            prose::without(runs, fate).split_whitespace().count()
        ),
        _ => value_in_words(&game.game, path, value),
    };
    let is_member = matches!(change.verb, Verb::Insert(_) | Verb::Delete(_));
    let is_setting = !is_member && subject == Subject::Value && Shape::field_at(path).is_some();
    let absent = || is_setting.then(|| when_absent(path).unwrap_or("not set").to_owned());
    let mut now = new
        .as_ref()
        .map(|value| words(value, after, Fate::Removed))
        .or_else(absent);
    if let Some(now) = &mut now
        && let Some(number) = new.as_ref().and_then(Value::as_number)
        && let Some((one, many)) = measure(path)
    {
        *now += &format!(" {}", if number == 1.0 { one } else { many });
    }
    let game_with_it = if old.is_none() { after } else { before };
    ChangeInWords {
        path: path.clone(),
        changes: Vec::new(),
        what: title_of(&game_with_it.game, path),
        before: old
            .as_ref()
            .map(|value| words(value, before, Fate::Added))
            .or_else(absent),
        after: now,
        subject,
    }
}

/// What a change takes away, and what it puts there.
fn old_and_new(change: &Change, found: Option<Value>) -> (Option<Value>, Option<Value>) {
    match &change.verb {
        Verb::To(value) => (change.from.clone().or(found), Some(value.clone())),
        Verb::Add(value) | Verb::Insert(value) => (None, Some(value.clone())),
        Verb::Remove => (found, None),
        Verb::Delete(member) => (Some(member.clone()), None),
        Verb::Replace(words) => {
            let old = words.old.as_deref().unwrap_or_default();
            let new = words.new.as_deref().unwrap_or_default();
            let whole = match found.as_ref().and_then(Value::as_text) {
                Some(text) if text.contains(old) => text,
                _ => old,
            };
            (Some(whole.into()), Some(whole.replacen(old, new, 1).into()))
        }
    }
}

/// `values` are those before and after, each with its game.
fn subject_of(path: &Path, values: [(Option<&Value>, &Reading); 2]) -> Subject {
    let hexes = |of: &dyn Fn(Option<&Value>, &Reading) -> Vec<Hex>| {
        let [before, after] = values.map(|(value, game)| of(value, game));
        if before.is_empty() && after.is_empty() {
            Subject::Value
        } else {
            Subject::Hexes { before, after }
        }
    };
    match path.words()[..] {
        ["rulebook", _] | [.., "text" | "record"] => {
            let [before, after] = values.map(|(value, game)| {
                let text = value
                    .and_then(|value| value.child("text").unwrap_or(value).as_text())
                    .unwrap_or_default();
                if path.words()[0] == "rulebook" {
                    prose::filled(text, game)
                } else {
                    prose::plain(text)
                }
            });
            Subject::Prose(prose::marked_up(&before, &after))
        }
        ["units", id, ..] => Subject::Counter(id.into()),
        ["map", "terrain" | "elevation" | "labels", label, ..] => {
            hexes(&|_, game| game.ground.numbering.hex(label).into_iter().collect())
        }
        ["map", "zones", id] | ["map", "zones", id, "hexes" | "edge"] => {
            hexes(&|_, game| game.ground.resolve(&[id]).into_iter().collect())
        }
        ["scenarios", _, "setup", _, ..] => hexes(&|_, game| {
            let spot = game
                .document
                .get(&path.prefix(4))
                .map(|setup| setup.child("at").unwrap_or(setup));
            hexes_in(spot, game)
        }),
        _ if holds_hexes(path) => hexes(&hexes_in),
        ["tracks", _, "boxes", id, ..] => Subject::Box(id.into()),
        _ => Subject::Value,
    }
}

/// Whether the value at a path, or each of its members, may name hexes.
fn holds_hexes(path: &Path) -> bool {
    let names_hexes = |shape: &Shape| match shape {
        Shape::Text(TextKind::Id(kind) | TextKind::Chain(kind)) => {
            kind.targets().contains(&Kind::Hex)
        }
        _ => matches!(shape, Shape::Text(TextKind::Hexside)),
    };
    let shapes = [Shape::at(path), Shape::at(&path.member(0))];
    shapes
        .into_iter()
        .flatten()
        .flat_map(Shape::choices)
        .any(names_hexes)
}

fn hexes_in(value: Option<&Value>, game: &Reading) -> Vec<Hex> {
    let texts = value
        .map_or(&[][..], Value::members)
        .iter()
        .filter_map(Value::as_text);
    let areas: Vec<_> = texts.flat_map(|text| text.split([' ', '/'])).collect();
    game.ground.resolve(&areas).into_iter().collect()
}
