//! Counters as VASSAL's pieces, each with a picture for every face.

use super::grid::SCALE;
use super::xml::Element;
use crate::exchange::render::typeface::on_one_line;
use crate::scene::{COUNTER_SIZE, Counter};

/// A counter's side, in pixels.
pub const SIDE: f64 = (COUNTER_SIZE * SCALE).round();
/// Java's codes for Ctrl+F and Ctrl+D.
const FLIP_KEY: &str = "70,130";
const DELETE_KEY: &str = "68,130";

#[derive(Default)]
pub struct Slots {
    /// The picture of each is named by its place.
    pub faces: Vec<Counter>,
    pub count: usize,
}

pub(crate) fn picture_name(face: usize) -> String {
    format!("counter-{}.png", face + 1)
}

/// As VASSAL's `SequenceEncoder` joins.
fn joined(items: &[&str], delimiter: char) -> String {
    let escaped = |item: &&str| {
        let is_quoted = item.starts_with('\\') || (item.starts_with('\'') && item.ends_with('\''));
        let item = item.replace(delimiter, &format!("\\{delimiter}"));
        if is_quoted { format!("'{item}'") } else { item }
    };
    items.iter().map(escaped).collect::<Vec<_>>().join(&delimiter.to_string())
}

/// A backslash at the end of an item would swallow the delimiter after it.
fn safe(name: &str) -> String {
    on_one_line(name) + if name.ends_with('\\') { " " } else { "" }
}

impl Slots {
    /// It starts on face `shown`, from 1. Each face has words that are added to the name while it shows.
    pub fn add(&mut self, name: &str, faces: Vec<(Counter, String)>, shown: usize, is_marker: bool) -> Element {
        self.count += 1;
        let (name, id) = (safe(name), self.count.to_string());
        let pictures: Vec<_> = (0..faces.len()).map(|index| picture_name(self.faces.len() + index)).collect();
        let pictures: Vec<_> = pictures.iter().map(String::as_str).collect();
        let mut kind = joined(&["piece", "", "", pictures.first().unwrap_or(&""), &name], ';');
        let mut state = format!("null;0;0;{id};0");
        let mut wrap = |outer: &str, its_state: &str| {
            (kind, state) = (joined(&[outer, &kind], '\t'), joined(&[its_state, &state], '\t'))
        };
        if faces.len() > 1 {
            let names: Vec<_> = faces
                .iter()
                .map(|(_, words)| if words.is_empty() { String::new() } else { format!("+ ({})", safe(words)) })
                .collect();
            let lists = joined(
                &[&joined(&pictures, ','), &joined(&Vec::from_iter(names.iter().map(String::as_str)), ',')],
                ';',
            );
            let layer = format!(
                "emb2;;128;;Flip;128;;;128;;;;1;false;0;0;{lists};true;Step;;;false;;1;1;true;;{FLIP_KEY};;;1.0;;true"
            );
            wrap(&layer, &shown.clamp(1, faces.len()).to_string());
        }
        if is_marker {
            wrap(&format!("delete;Delete;{DELETE_KEY};"), "");
        }
        self.faces.extend(faces.into_iter().map(|(face, _)| face));
        let slot = Element::widget("PieceSlot")
            .with("entryName", name)
            .with("gpid", id)
            .with("width", SIDE)
            .with("height", SIDE);
        slot.text(&joined(&["+", "null", &kind, &state], '/'))
    }
}
