//! Edits of special rules that change their build: adding, negating and removing conditions.

use super::{ADDED_BY_A_LAYER, Edit, Outcome, refuse};
use crate::document::{Path, Value};
use crate::model::{Affected, Kind, Shape, kind_at, paths, word_of};
use crate::wording::sentence::{ConditionAt, Sentence};
use serde::Deserialize;

/// The keys whose tables say nothing once they are empty. Others, such as `zoc_of`, still do.
const PRUNED: [&str; 18] = [
    "when",
    "unit",
    "from",
    "to",
    "target",
    "attackers",
    "defenders",
    "all_attackers",
    "all_defenders",
    "at",
    "units",
    "not",
    "any",
    "all",
    "tally",
    "score",
    "lead",
    "read",
];

/// The keys whose tables speak of one and the same thing, so that two of them can be made one.
const JOINED: [&str; 9] = [
    "unit",
    "from",
    "to",
    "at",
    "tally",
    "score",
    "lead",
    "all_attackers",
    "all_defenders",
];

/// What a designer can set out to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewRule {
    Modifier,
    Ban,
    Event,
    /// An event that a player sets off.
    Order,
}

impl Edit<'_> {
    /// Adds a rule that is sound as it is. Returns its path.
    pub fn add_special_rule(&mut self, kind: NewRule) -> Outcome<Path> {
        let (table, name, entries): (_, _, Vec<(_, Value)>) = match kind {
            NewRule::Modifier => (
                "modifiers",
                "New modifier",
                vec![("affects", "attack".into()), ("times", Value::number(0.5))],
            ),
            NewRule::Ban => {
                let when = Value::table([("how", Value::from("move"))]);
                (
                    "bans",
                    "New ban",
                    vec![("forbids", "step".into()), ("when", when)],
                )
            }
            NewRule::Event => ("events", "New event", vec![("on", "turn-start".into())]),
            NewRule::Order => (
                "events",
                "New order",
                vec![("on", "order".into()), ("each", Value::empty_table())],
            ),
        };
        let table = paths::rules().key(table);
        let name = self.unused_name(kind_at(&table.key(name)).unwrap_or(Kind::Event), name);
        self.add_named(&table, &name, entries)
    }

    /// Adds a condition to a test or a filter. Returns the path of the table that now has its keys.
    pub fn add_condition(&mut self, table: &Path, piece: Value) -> Outcome<Path> {
        let mut whole = self.get(table).cloned().unwrap_or_else(Value::empty_table);
        let place = join(&mut whole, piece);
        self.set(table, whole)?;
        Ok(table.join(&place))
    }

    /// Takes a part out of a rule, with the tables that it leaves saying nothing.
    pub fn remove_from_rule(&mut self, part: &Path) -> Outcome {
        self.unset(part)?;
        let mut holder = part.parent();
        while self.says_nothing(&holder) {
            self.unset(&holder)?;
            holder = holder.parent();
        }
        Ok(())
    }

    fn says_nothing(&self, path: &Path) -> bool {
        let is_empty = match self.get(path) {
            Some(Value::Table(keys)) => keys.is_empty(),
            Some(Value::List(members)) => members.is_empty(),
            _ => false,
        };
        let is_member = matches!(path.parent().last(), "any" | "all");
        let is_emptied_count =
            path.last() == "count" && self.get(path).is_some_and(|it| it.as_list().is_some());
        is_empty
            && kind_at(path).is_none()
            && (is_member || is_emptied_count || PRUNED.contains(&path.last()))
    }

    fn part_of_rule(&self, path: &Path) -> Outcome<Value> {
        match self.get(path) {
            Some(part) => Ok(part.clone()),
            None => refuse(ADDED_BY_A_LAYER),
        }
    }

    /// Turns "is" into "is not", or back.
    pub fn negate_condition(&mut self, condition: &Path, at: &ConditionAt) -> Outcome {
        if let Some(not) = &at.negated_by {
            return self.lift_negation(not);
        }
        let piece = nested(
            &condition.after(at.table.depth()),
            self.part_of_rule(condition)?,
        );
        self.rebuild(&at.table, condition, Value::table([("not", piece)]))?;
        Ok(())
    }

    /// Has what a `not` denies hold instead.
    pub fn lift_negation(&mut self, not: &Path) -> Outcome {
        let denied = self.part_of_rule(not)?;
        self.rebuild(&not.parent(), not, denied)?;
        Ok(())
    }

    /// Turns "when" into "unless". The keys that are `kept` stay as they are.
    pub fn negate_test(&mut self, test: &Path, kept: &[Path]) -> Outcome {
        let mut denied = self.part_of_rule(test)?;
        let mut new = Value::empty_table();
        for path in kept {
            let within = path.after(test.depth());
            if let Some(value) = take_pruning(&mut denied, &within) {
                new.put(within.keys(), value);
            }
        }
        new.put(Path::of(["not"]).keys(), denied);
        self.set(test, new)
    }

    /// Lets another condition do in place of one. Returns the path of the new alternative.
    pub fn add_alternative(
        &mut self,
        condition: &Path,
        at: &ConditionAt,
        other: Value,
    ) -> Outcome<Path> {
        let list = at.holder.parent();
        if list.last() == "any" {
            return self.push_member(&list, other);
        }
        let piece = nested(
            &condition.after(at.holder.depth()),
            self.part_of_rule(condition)?,
        );
        let either = Value::table([("any", Value::list([piece, other]))]);
        let table = self.rebuild(&at.holder, condition, either)?;
        Ok(table.key("any").member(1))
    }

    /// Puts a piece in a table in place of something within it. Returns where its keys now are.
    fn rebuild(&mut self, table: &Path, old: &Path, new: Value) -> Outcome<Path> {
        let mut whole = self.part_of_rule(table)?;
        take_pruning(&mut whole, &old.after(table.depth()));
        let place = join(&mut whole, new);
        self.set(table, whole)?;
        Ok(table.join(&place))
    }

    /// Changes what a modifier `affects`, and with it an amount that the new number cannot take.
    pub fn set_affected(&mut self, rule: &Path, word: Value) -> Outcome {
        let was: Option<Affected> = self.get(rule).and_then(|it| word_of(it, "affects"));
        let now = Affected::deserialize(&word).ok();
        self.set(&rule.key("affects"), word)?;
        let family = |it: Option<Affected>| it.map(|it| (it.is_signed(), it == Affected::Result));
        if family(was) == family(now) {
            return Ok(());
        }
        for key in ["to", "add", "times", "max", "for_each", "read"] {
            self.unset(&rule.key(key))?;
        }
        match now {
            Some(Affected::Result) => Ok(()),
            _ => self.set(&rule.key("add"), 1),
        }
    }

    /// Changes what a ban forbids. `way` is the one kind of step that it is about, if it has one.
    pub fn set_banned(&mut self, rule: &Path, forbids: &str, way: Option<&str>) -> Outcome {
        let how = rule.key("when").key("how");
        self.set(&rule.key("forbids"), forbids)?;
        match way {
            Some(way) => self.set(&how, way),
            None => self.remove_from_rule(&how),
        }
    }

    /// Changes when an event happens. An order is usually given to a unit, and only an order has a
    /// side or a hex.
    pub fn set_moment(&mut self, rule: &Path, word: Value) -> Outcome {
        let is_order = word.as_text() == Some("order");
        let each = rule.key("each");
        self.set(&rule.key("on"), word)?;
        if is_order && self.get(&each).is_none_or(|it| it.as_table().is_none()) {
            self.set(&each, Value::empty_table())?;
        }
        if !is_order {
            self.unset(&rule.key("side"))?;
            self.unset(&rule.key("hex"))?;
        }
        Ok(())
    }

    /// Gives an entry of `tally`, `score` or `lead` another key.
    pub fn change_subject_of_range(&mut self, entry: &Path, id: &str) -> Outcome {
        let test = entry.parent().parent();
        let range = Value::table([(id, self.part_of_rule(entry)?)]);
        self.rebuild(&test, entry, Value::table([(entry.parent().last(), range)]))?;
        Ok(())
    }

    /// Makes a copy of a special rule or an outcome. Returns its path.
    pub fn duplicate_rule(&mut self, rule: &Path) -> Outcome<Path> {
        let mut copy = self.part_of_rule(rule)?;
        let kind = kind_at(rule).unwrap_or(Kind::Modifier);
        let name = self.unused_name(kind, &self.seen.game.name_of(kind, rule.last()));
        copy.take(Path::of(["name"]).keys());
        let entries = copy.entries();
        let entries = entries
            .map(|(key, value)| (&**key, value.clone()))
            .collect();
        self.add_named(&rule.parent(), &name, entries)
    }

    /// Moves a rule one place earlier among those of its kind, where their order counts.
    pub fn move_rule_up(&mut self, rule: &Path) -> Outcome {
        if self.recording.is_some() {
            return refuse("Only the printed game can change the order of its rules.");
        }
        let table = self.part_of_rule(&rule.parent())?;
        let mut entries: Vec<_> = table.entries().collect();
        if let Some(index @ 1..) = entries.iter().position(|(id, _)| &***id == rule.last()) {
            entries.swap(index - 1, index);
        }
        let reordered = Value::table(entries.into_iter().map(|(id, it)| (id.clone(), it.clone())));
        self.document.put(rule.parent().keys(), reordered);
        Ok(())
    }

    /// Puts a member in the value at a path of a rule, or takes it out. One member stands by itself.
    pub fn toggle_choice(&mut self, path: &Path, choice: Value, is_needed: bool) -> Outcome {
        let members = toggled(self.get(path), choice);
        if members.members().is_empty() && !is_needed && Sentence::thing_at(path).is_some() {
            return self.remove_from_rule(path);
        }
        self.set(path, members)
    }
}

/// Whether the value at a path may be a list.
pub fn takes_several(path: &Path) -> bool {
    Shape::at(path).is_some_and(|shape| shape.choice_for(&Value::list::<Value>([])).is_some())
}

/// A value with one more member, or one fewer.
pub fn toggled(value: Option<&Value>, choice: Value) -> Value {
    let mut members = value.map_or(&[][..], Value::members).to_vec();
    match members.iter().position(|member| *member == choice) {
        Some(index) => _ = members.remove(index),
        None => members.push(choice),
    }
    if members.len() == 1 {
        return members.remove(0);
    }
    Value::list(members)
}

/// A value within tables that lead to it. The lists of `all`, `any` and `count` are passed over.
fn nested(path: &Path, value: Value) -> Value {
    let words = path.words();
    let is_list_step =
        |word: &&&str| matches!(**word, "all" | "any") || word.parse::<usize>().is_ok();
    let keys = Path::of(words.iter().filter(|word| !is_list_step(word)));
    let mut table = Value::empty_table();
    table.put(keys.keys(), value);
    table
}

/// Takes a value out, with the tables and lists that it leaves empty.
fn take_pruning(table: &mut Value, path: &Path) -> Option<Value> {
    let value = table.take(path.keys())?;
    for depth in (1..path.depth()).rev() {
        let holder = path.prefix(depth);
        let left = table.get(&holder)?;
        if left.as_table().is_some_and(|it| it.is_empty()) || left.members().is_empty() {
            table.take(holder.keys());
        }
    }
    Some(value)
}

/// Adds a piece to a table, beside its other keys or, if one is taken, under `all`. Returns where.
fn join(table: &mut Value, piece: Value) -> Path {
    if can_join(table, &piece) {
        merge(table, &piece);
        return Path::default();
    }
    let all = Path::of(["all"]);
    let mut members = table.get(&all).map_or(&[][..], Value::members).to_vec();
    let place = all.member(members.len());
    members.push(piece);
    table.put(all.keys(), Value::list(members));
    place
}

fn can_join(table: &Value, piece: &Value) -> bool {
    let mut keys = piece.entries();
    keys.all(|(key, value)| match table.child(key) {
        None => true,
        Some(own) => JOINED.contains(&&**key) && own.as_table().is_some() && can_join(own, value),
    })
}

fn merge(table: &mut Value, piece: &Value) {
    for (key, value) in piece.entries() {
        let keys = std::slice::from_ref(key);
        match table.get_mut(keys) {
            Some(own) => merge(own, value),
            None => _ = table.put(keys, value.clone()),
        }
    }
}
