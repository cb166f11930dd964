//! Ready-made special rules. A recipe has blanks, and leaves ordinary rules behind.

use super::{Edit, Outcome, refuse};
use crate::document::{OrderedSet, Path, Value};
use crate::model::{Game, Kind, ScenarioId, Shape, TextKind, kind_at, paths};
use indexmap::IndexMap;
use serde::Deserialize;
use std::sync::LazyLock;

/// What a designer has put in the blanks of a recipe, by their keys.
pub type Answers = IndexMap<String, Value>;

/// A special rule that many games have, with blanks for what differs between them.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub name: String,
    pub period: String,
    pub subject: String,
    /// What it does, in a line.
    pub about: String,
    #[serde(default)]
    pub blanks: IndexMap<String, RecipeBlank>,
    /// What it adds, by path. `$key` stands for a blank, and `@id` for a tally of its own. A name
    /// may end in the `$key` of a side.
    adds: IndexMap<String, Value>,
    /// A game, and a record of play that fails without the recipe. The tests play it.
    pub example: Value,
}

/// Something that a recipe asks the designer for.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecipeBlank {
    pub label: String,
    kind: BlankKind,
    /// What most games would say. Ids that the game lacks are left out.
    usual: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum BlankKind {
    Types,
    Forces,
    Side,
    Terrain,
    Hexsides,
    Roads,
    Hexes,
    Phases,
    Result,
    Reinforcement,
    Number,
    Turns,
    Rolls,
}

static RECIPES: LazyLock<IndexMap<String, Recipe>> = LazyLock::new(|| {
    const FILES: [&str; 4] = [
        include_str!("../../recipes/combat.toml"),
        include_str!("../../recipes/command.toml"),
        include_str!("../../recipes/movement.toml"),
        include_str!("../../recipes/scenario.toml"),
    ];
    toml::from_str(&FILES.concat()).expect("the text is a constant")
});

impl RecipeBlank {
    /// A path of the format whose value is like this blank's, so that it is chosen in the same way.
    /// A reinforcement has none: it is chosen from the scenario's.
    pub fn like(&self) -> Option<Path> {
        let keys: &[&str] = match self.kind {
            BlankKind::Types => &["when", "unit", "type"],
            BlankKind::Forces => &["when", "unit", "is"],
            BlankKind::Side => &["side"],
            BlankKind::Terrain => &["when", "to", "terrain"],
            BlankKind::Hexsides => &["when", "across"],
            BlankKind::Roads => &["when", "along"],
            BlankKind::Hexes => &["when", "to", "in"],
            BlankKind::Phases => &["when", "phase"],
            BlankKind::Result => &["do", "1", "suffer"],
            BlankKind::Number => &["do", "1", "add"],
            BlankKind::Turns => &["when", "turns"],
            BlankKind::Rolls => &["chance", "on"],
            BlankKind::Reinforcement => return None,
        };
        Some(paths::event(&"recipe".into()).join(&Path::of(keys)))
    }

    fn usual_in(&self, game: &Game) -> Option<Value> {
        let shape = Shape::at(&self.like()?)?;
        let Some(&Shape::Text(TextKind::Id(kind))) = shape.choices().first() else {
            return self.usual.clone();
        };
        let mut ids = game.ids(kind);
        // A system's type that no unit has taken up is seldom the one that is meant.
        if kind == Kind::UnitType && !game.units.is_empty() {
            let types = game
                .units
                .values()
                .filter_map(|unit| unit.unit_type.as_ref());
            let in_use: OrderedSet<_> = types.map(|id| id.as_str()).collect();
            ids.retain(|id| in_use.contains(id));
        }
        let usual = self.usual.as_ref()?.members().iter();
        let mut known: Vec<_> = usual
            .filter(|id| ids.iter().any(|it| id.as_text() == Some(it)))
            .cloned()
            .collect();
        match known.len() {
            0 | 1 => known.pop(),
            _ if super::takes_several(&self.like()?) => Some(Value::list(known)),
            _ => Some(known.remove(0)),
        }
    }
}

impl Recipe {
    /// Every recipe, by its id.
    pub fn all() -> &'static IndexMap<String, Self> {
        &RECIPES
    }

    /// The answers that can be guessed for a game.
    pub fn usual_answers(&self, game: &Game) -> Answers {
        let blanks = self.blanks.iter();
        blanks
            .filter_map(|(key, blank)| Some((key.clone(), blank.usual_in(game)?)))
            .collect()
    }

    /// The first blank that has no answer yet.
    pub fn first_unanswered(&self, answers: &Answers) -> Option<&RecipeBlank> {
        let is_open = |key: &String| answers.get(key).is_none_or(|it| it.members().is_empty());
        let (_, blank) = self.blanks.iter().find(|(key, _)| is_open(key))?;
        Some(blank)
    }

    /// What it would add, with these answers in its blanks. An open blank is left empty.
    pub fn filled(
        &self,
        game: &Game,
        answers: &Answers,
        scenario: &ScenarioId,
    ) -> Vec<(Path, Value)> {
        let mut filled = Vec::new();
        for (dotted, value) in &self.adds {
            let keys = dotted.split('.').map(|key| filled_key(key, answers));
            let path = Path::of(keys);
            let path = match path.words()[0] {
                "scenario" => paths::scenario(scenario).join(&path.after(1)),
                _ => paths::rules().join(&path),
            };
            let mut value = fill(value, answers);
            let name = value.child("name").and_then(Value::as_text);
            if let Some((start, key)) = name.and_then(|name| name.split_once('$')) {
                let side = answers.get(key).and_then(Value::as_text).unwrap_or("…");
                let name = format!("{start}{}", game.name_of(Kind::Side, side));
                value.put(&["name".into()], name.into());
            }
            filled.push((path, value));
        }
        filled
    }
}

fn answer_to<'a>(word: &str, answers: &'a Answers) -> Option<&'a Value> {
    answers.get(word.strip_prefix('$').unwrap_or(word))
}

/// Without an answer, a tally keeps the id that the recipe gives it.
fn filled_key(key: &str, answers: &Answers) -> String {
    if !key.starts_with(['$', '@']) {
        return key.into();
    }
    let answer = answer_to(key, answers).and_then(Value::as_text);
    answer.unwrap_or(&key[1..]).into()
}

fn fill(value: &Value, answers: &Answers) -> Value {
    match value {
        Value::Text(word) if word.starts_with('@') => filled_key(word, answers).into(),
        Value::Text(word) if word.starts_with('$') => answer_to(word, answers)
            .cloned()
            .unwrap_or(Value::list::<Value>([])),
        // So that a blank can ask for a penalty as a plain number.
        Value::Text(word) if let Some(blank) = word.strip_prefix("-$") => {
            Value::number(-answers.get(blank).and_then(Value::as_number).unwrap_or(0.0))
        }
        Value::List(members) => Value::list(members.iter().map(|member| fill(member, answers))),
        Value::Table(entries) => Value::table(
            entries
                .iter()
                .map(|(key, it)| (filled_key(key, answers), fill(it, answers))),
        ),
        other => other.clone(),
    }
}

impl Edit<'_> {
    /// Adds a recipe's rules. A state that the game has already is shared; all else is new. Returns
    /// the paths of the rules and outcomes.
    pub fn add_recipe(
        &mut self,
        recipe: &Recipe,
        answers: &Answers,
        scenario: &ScenarioId,
    ) -> Outcome<Vec<Path>> {
        if let Some(blank) = recipe.first_unanswered(answers) {
            return refuse(format!("Fill in “{}” first.", blank.label));
        }
        let mut answers = answers.clone();
        for dotted in recipe.adds.keys() {
            if let Some(own) = dotted.strip_prefix("tallies.") {
                let id: String = self.unused_id(Kind::Tally, own);
                answers.insert(own.into(), id.into());
            }
        }
        let mut added = Vec::new();
        for (path, mut value) in recipe.filled(&self.seen.game, &answers, scenario) {
            let Some(kind) = kind_at(&path) else {
                self.set(&path, value)?;
                added.push(path.parent());
                continue;
            };
            if kind == Kind::State && self.get(&path).is_some() {
                continue;
            }
            if let Some(name) = value.child("name").and_then(Value::as_text) {
                let name = self.unused_name(kind, name);
                value.put(Path::of(["name"]).keys(), name.into());
            }
            if matches!(kind, Kind::State | Kind::Tally) {
                self.set(&path, value)?;
            } else {
                let path = path
                    .parent()
                    .key(self.unused_id::<String>(kind, path.last()));
                self.set(&path, value)?;
                added.push(path);
            }
        }
        Ok(added)
    }
}
