//! The playtest as text: a record to save, or an example of play.

use super::{Playtest, Step};
use sandtable_engine::layers::Edition;
use sandtable_engine::play::Record;
use serde_json::Value as Json;

impl Playtest {
    fn written<'a>(&self, edition: &Edition, steps: impl Iterator<Item = &'a Step>) -> String {
        let line = |step: &Step| match (&*step.text, step.note.trim()) {
            ("", "") => String::new(),
            (text, "") => format!("{text}\n"),
            (text, note) => format!("{text}  # {note}\n").trim_start().into(),
        };
        let edition = Edition { scenario: self.board().scenario_id.clone(), ..edition.clone() };
        Record::header(&edition) + &steps.map(line).collect::<String>()
    }

    /// The whole branch that is on show, with its notes.
    pub fn record(&self, edition: &Edition) -> String {
        self.written(edition, self.timeline.steps())
    }

    /// Play up to the present moment, and then an `expect` line for all that it has changed.
    pub fn example(&self, edition: &Edition) -> String {
        let start = self.timeline.state_at(0).map(|state| state.summary());
        let mut text = self.written(edition, self.timeline.so_far());
        let now = self.state().summary();
        text += &expectation("waiting_for", &now["waiting_for"]);
        for key in ["turn", "phase", "winner", "score", "command_points", "units"] {
            differences(key, start.as_ref().map_or(&Json::Null, |start| &start[key]), &now[key], &mut text);
        }
        text
    }
}

fn expectation(key: &str, value: &Json) -> String {
    format!("expect {key} {}\n", value.as_str().map_or(value.to_string(), String::from))
}

fn differences(key: &str, before: &Json, now: &Json, text: &mut String) {
    match now.as_object() {
        Some(entries) => {
            entries.iter().for_each(|(name, now)| differences(&format!("{key}.{name}"), &before[name], now, text))
        }
        None if before != now => *text += &expectation(key, now),
        None => {}
    }
}
