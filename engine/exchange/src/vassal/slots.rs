//! Counters as VASSAL's pieces, each with a picture for every face.

use super::grid::SCALE;
use super::numbers::PieceNumbers;
use super::xml::{Element, as_plain_text};
use crate::print::pieces::{Piece, PieceId};
use sandtable_format::model::Game;
use sandtable_scene::{COUNTER_SIZE, Counter};
use std::collections::BTreeMap;

/// A counter's side, in pixels.
pub const SIDE: f64 = (COUNTER_SIZE * SCALE).round();
/// Java's codes for Ctrl+F and Ctrl+D.
const FLIP_KEY: &str = "70,130";
const DELETE_KEY: &str = "68,130";

pub struct Slots {
    /// By the name of its picture, which a saved game holds.
    pub faces: BTreeMap<String, Counter>,
    pub count: usize,
    numbers: PieceNumbers,
}

/// A piece to put in the module.
pub struct Slot {
    pub id: PieceId,
    /// The piece whose pictures it has, which is nearly always itself.
    pub pictures_of: PieceId,
    pub name: String,
    /// Each with words that are added to the name while it shows.
    pub faces: Vec<(Counter, String)>,
    /// The face that it starts on, from 1.
    pub shown: usize,
    pub can_be_deleted: bool,
}

impl Slot {
    /// A marker from the endless supply. One whose back differs can be flipped.
    pub fn marker(piece: Piece) -> Self {
        let mut slot = Self {
            can_be_deleted: true,
            ..Self::front_of(piece.clone())
        };
        if piece.front != piece.back {
            slot.faces = [piece.front, piece.back]
                .map(|face| {
                    let words = if face.name == slot.name {
                        &face.factors
                    } else {
                        &face.name
                    };
                    (face.clone(), words.clone())
                })
                .into();
        }
        slot
    }

    /// A piece that shows only its front, and has the name that is printed there.
    pub fn front_of(Piece { id, front, .. }: Piece) -> Self {
        let name = front.name.clone();
        Self {
            pictures_of: id.clone(),
            id,
            name,
            faces: vec![(front, String::new())],
            shown: 1,
            can_be_deleted: false,
        }
    }
}

/// As VASSAL's `SequenceEncoder` joins.
fn joined(items: &[&str], delimiter: char) -> String {
    let escaped = |item: &&str| {
        let is_quoted = item.starts_with('\\') || (item.starts_with('\'') && item.ends_with('\''));
        let item = item.replace(delimiter, &format!("\\{delimiter}"));
        if is_quoted { format!("'{item}'") } else { item }
    };
    items
        .iter()
        .map(escaped)
        .collect::<Vec<_>>()
        .join(&delimiter.to_string())
}

/// A backslash at the end of an item would swallow the delimiter after it.
fn safe(name: &str) -> String {
    as_plain_text(name) + if name.ends_with('\\') { " " } else { "" }
}

impl Slots {
    pub fn new(game: &Game) -> Self {
        Self {
            faces: BTreeMap::new(),
            count: 0,
            numbers: PieceNumbers::new(game),
        }
    }

    pub fn add(
        &mut self,
        Slot {
            id,
            pictures_of,
            name,
            faces,
            shown,
            can_be_deleted,
        }: Slot,
    ) -> Element {
        self.count += 1;
        let name = safe(&name);
        let id = self.numbers.take(&id);
        let pictures: Vec<_> = (1..=faces.len())
            .map(|face| format!("{pictures_of}.{face}.png"))
            .collect();
        self.faces.extend(
            pictures
                .iter()
                .cloned()
                .zip(faces.iter().map(|(face, _)| face.clone())),
        );
        let pictures: Vec<_> = pictures.iter().map(String::as_str).collect();
        let mut kind = joined(
            &["piece", "", "", pictures.first().unwrap_or(&""), &name],
            ';',
        );
        let mut state = format!("null;0;0;{id};0");
        let mut wrap = |outer: &str, its_state: &str| {
            kind = joined(&[outer, &kind], '\t');
            state = joined(&[its_state, &state], '\t');
        };
        if faces.len() > 1 {
            let names: Vec<_> = faces
                .iter()
                .map(|(_, words)| {
                    if words.is_empty() {
                        String::new()
                    } else {
                        format!("+ ({})", safe(words))
                    }
                })
                .collect();
            let lists = joined(
                &[
                    &joined(&pictures, ','),
                    &joined(&Vec::from_iter(names.iter().map(String::as_str)), ','),
                ],
                ';',
            );
            let layer = format!(
                "emb2;;128;;Flip;128;;;128;;;;1;false;0;0;{lists};true;Step;;;false;;1;1;true;;{FLIP_KEY};;;1.0;;true"
            );
            wrap(&layer, &shown.clamp(1, faces.len()).to_string());
        }
        if can_be_deleted {
            wrap(&format!("delete;Delete;{DELETE_KEY};"), "");
        }
        let slot = Element::widget("PieceSlot")
            .with("entryName", name)
            .with("gpid", id)
            .with("width", SIDE)
            .with("height", SIDE);
        slot.text(&joined(&["+", "null", &kind, &state], '/'))
    }
}
