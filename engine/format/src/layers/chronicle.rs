//! The addenda one after another, each with the game just before it and just after it.

use super::stack::Stack;
use super::{AsOf, Layer, Skipped, with_whole_scenarios};
use crate::document::{Change, Value};
use crate::model::{AddendumId, Day, Reading, WrittenChange, paths, read_part};
use std::sync::Arc;

/// One addendum. Its games have no scenario's changes and no variant on them.
#[derive(Clone, Debug)]
pub struct Chapter {
    pub id: AddendumId,
    pub date: Day,
    pub before: Arc<Reading>,
    pub after: Arc<Reading>,
    /// Why it changes nothing, if it is in conflict.
    pub skipped: Option<Skipped>,
}

impl Chapter {
    /// Its changes in the order of the file; `None` for one that cannot be read.
    pub fn changes(&self) -> Vec<Option<Change>> {
        Layer::Addendum(self.id.clone()).changes(&self.before.document)
    }
}

impl Layer {
    /// The changes that a game holds for this layer; `None` for one that cannot be read.
    pub fn changes(&self, document: &Value) -> Vec<Option<Change>> {
        let list = self.path().key("changes");
        let count = document
            .get(&list)
            .and_then(Value::as_list)
            .map_or(0, <[_]>::len);
        (0..count)
            .map(|index| read_part::<WrittenChange>(document, &list.member(index))?.change())
            .collect()
    }
}

/// By date, then in the order of the file. An entry with no date is never in force, and is left out.
pub fn addenda_in_order(printed: &Value) -> Vec<(Day, AddendumId)> {
    let mut addenda = Vec::new();
    for (id, _) in printed.entries_under("addenda") {
        let id = AddendumId::from(&**id);
        if let Some(date) = read_part::<Day>(printed, &paths::addendum(&id).key("date")) {
            addenda.push((date, id));
        }
    }
    addenda.sort_by_key(|(date, _)| *date);
    addenda
}

/// The game with its addenda alone on it, and those that could not be applied.
pub(crate) fn with_addenda(printed: &Value, as_of: AsOf) -> (Value, Vec<Skipped>) {
    let mut stack = Stack::on(printed.clone());
    let in_force = addenda_in_order(printed)
        .into_iter()
        .filter(|&(date, _)| as_of.covers(date));
    for (_, id) in in_force {
        stack.lay(Layer::Addendum(id));
    }
    (stack.document, stack.skipped)
}

/// The addenda that cannot be applied.
pub fn conflicts_of_addenda(printed: &Value) -> Vec<AddendumId> {
    let (_, skipped) = with_addenda(printed, AsOf::Latest);
    skipped
        .iter()
        .map(|it| it.layer.path().last().into())
        .collect()
}

/// A chapter for each addendum that has a date, in the order in which they are laid on.
pub fn chronicle(printed: &Value) -> Vec<Chapter> {
    let mut stack = Stack::on(printed.clone());
    let mut game = Arc::new(Reading::of_whole(with_whole_scenarios(printed), None));
    let mut chapters = Vec::new();
    for (date, id) in addenda_in_order(printed) {
        let applied = stack.applied.len();
        stack.lay(Layer::Addendum(id.clone()));
        let before = game.clone();
        if stack.applied.len() > applied {
            let whole = with_whole_scenarios(&stack.document);
            game = Arc::new(Reading::of_whole(whole, Some(&before)));
        }
        chapters.push(Chapter {
            id,
            date,
            before,
            after: game.clone(),
            skipped: stack.skipped.pop(),
        });
    }
    chapters
}
