//! A scenario on which the bots are measured. Each benchmark names the files of this folder that it
//! needs.

use sandtable_format::document::{Path, Value};
use sandtable_format::file::Source;
use sandtable_format::layers::{Edition, InForce};
use sandtable_rules::board::Board;
use sandtable_rules::play::State;
use std::sync::Arc;

/// One scenario of a game, with its addenda applied.
#[derive(Clone)]
pub struct Battle {
    pub name: String,
    pub document: Value,
    edition: Edition,
}

impl Battle {
    pub fn new(name: String, text: &str, scenario: &str) -> Self {
        let edition = Edition {
            scenario: Some(scenario.into()),
            ..Edition::default()
        };
        let source = Source::parse(text).unwrap();
        let in_force = InForce::resolve(source.document(), &edition, None);
        let mut document = in_force.reading.document.clone();
        document.take(Path::of(["addenda"]).keys());
        Self {
            name,
            document,
            edition,
        }
    }

    pub fn start(&self) -> State {
        let in_force = InForce::resolve(&self.document, &self.edition, None);
        State::start(Arc::new(Board::compile(&in_force)))
    }
}
