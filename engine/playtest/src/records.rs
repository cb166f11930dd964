//! The playtest as text: a record to save, or an example of play.

use crate::Playtest;
use crate::kept::Step;
use sandtable_format::layers::Edition;
use sandtable_rules::play::Record;
use serde_json::Value as Json;

impl Playtest {
    /// The whole branch that is on show, with its notes, tied to the version of the game that it is played on.
    pub fn record(&self) -> String {
        let mut text = Record::pinned_header(self.board(), self.timeline.edition());
        for step in self.timeline.steps() {
            write_step(step, &mut text);
        }
        text
    }

    /// Play up to the present moment, and then an `expect` line for all that it has changed.
    /// It has no fingerprint, and a date only if an earlier one is on show, so that it follows the game.
    pub fn example(&self) -> String {
        let start = self.timeline.state_at(0).map(|state| state.summary());
        let edition = self.timeline.edition().unpinned(self.board().game());
        let mut text = Record::header(&Edition {
            scenario: self.board().scenario_id.clone(),
            ..edition
        });
        for step in self.timeline.steps().take(self.timeline.now() + 1) {
            write_step(step, &mut text);
        }
        let now = self.state().summary();
        text += &expectation("waiting_for", &now["waiting_for"]);
        for key in [
            "turn",
            "phase",
            "winner",
            "score",
            "command_points",
            "units",
        ] {
            differences(
                key,
                start.as_ref().map_or(&Json::Null, |start| &start[key]),
                &now[key],
                &mut text,
            );
        }
        text
    }
}

/// Its first note stands beside it, and any other on a line of its own.
fn write_step(step: &Step, text: &mut String) {
    let mut comments = step
        .notes
        .iter()
        .filter(|note| !note.text.trim().is_empty())
        .map(|note| note.as_comment());
    if !step.text.is_empty() {
        *text += &match comments.next() {
            Some(comment) => format!("{}  # {comment}\n", step.text),
            None => format!("{}\n", step.text),
        };
    }
    for comment in comments {
        *text += &format!("# {comment}\n");
    }
}

fn expectation(key: &str, value: &Json) -> String {
    format!(
        "expect {key} {}\n",
        value.as_str().map_or(value.to_string(), String::from)
    )
}

fn differences(key: &str, before: &Json, now: &Json, text: &mut String) {
    match now.as_object() {
        Some(entries) => {
            for (name, now) in entries {
                differences(&format!("{key}.{name}"), &before[name], now, text);
            }
        }
        None if before != now => *text += &expectation(key, now),
        None => {}
    }
}
