//! Changes of the map's size, outline and numbering, after which all that names a hex still means
//! the same ground.

mod carried;
mod carry_hexes;
mod frame;
mod layers;
mod losses;
mod prose;
mod zones;

use super::record_changes::refusal;
use super::{Edit, Outcome};
use crate::document::Value;
use crate::hex::{Hex, scheme::NumberingScheme};
use crate::layers::{Applier, Conflict};
use crate::model::{Edge, paths, read_part};
use frame::Reframing;

/// A change of the map's size, outline or numbering.
#[derive(Clone, Debug, PartialEq)]
pub enum Reshaping {
    Resize(Resize),
    /// Takes hexes out, for an irregular outline.
    CutOut(Vec<Hex>),
    Renumber(NumberingScheme),
}

/// The lines of hexes that each edge gains or, if negative, loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resize {
    pub north: i32,
    pub east: i32,
    pub south: i32,
    pub west: i32,
    /// Counting starts afresh at the new edges, even where hexes could have kept their labels.
    pub renumbers: bool,
    /// A zone that is an edge goes with that edge, and does not stay on its ground.
    pub zones_follow: bool,
}

impl Resize {
    /// What one edge gains.
    pub fn at(&mut self, edge: Edge) -> &mut i32 {
        match edge {
            Edge::North => &mut self.north,
            Edge::East => &mut self.east,
            Edge::South => &mut self.south,
            Edge::West => &mut self.west,
        }
    }
}

/// A whole file as a reshaping leaves it, with what the designer should know first.
#[derive(Clone, Debug)]
pub struct Reshaped {
    document: Value,
    /// A line for each thing that falls off, wholly or in part.
    pub losses: Vec<String>,
    pub remarks: Vec<String>,
    /// The old and new label of one hex, if labels change.
    pub relabelled: Option<[String; 2]>,
    /// Whether the numbering would let hexes keep their labels.
    pub could_keep_labels: bool,
    pub has_edge_zones: bool,
}

impl Reshaped {
    /// Works a reshaping out on a copy of a file.
    pub fn of(file: &Value, reshaping: &Reshaping) -> Outcome<Self> {
        let reframing = Reframing::new(file, reshaping)?;
        let mut carried = reframing.carry(file);
        layers::mend(file, &mut carried, &reframing);
        let (losses, remarks) = losses::describe(file, &carried);
        Ok(Self {
            losses,
            remarks,
            relabelled: reframing.relabelled(),
            could_keep_labels: reframing.could_keep_labels,
            has_edge_zones: carried.has_edge_zones,
            document: carried.document,
        })
    }
}

impl Edit<'_> {
    pub fn resize(&mut self, resize: Resize) -> Outcome {
        self.reshape(&Reshaping::Resize(resize))
    }

    /// The target must be the printed game.
    pub fn reshape(&mut self, reshaping: &Reshaping) -> Outcome {
        if let Some(recording) = &self.recording {
            return Err(refusal(recording.noun(), Conflict::Fixed(paths::map())));
        }
        self.replace_file(Reshaped::of(&self.as_stated(), reshaping)?.document);
        self.applier = Applier::new(&self.document);
        let &Reshaping::Resize(Resize { west, north, .. }) = reshaping else {
            return Ok(());
        };
        self.shift_origin(west, north)?;
        let layout = self.applier.frame.layout;
        self.shift_scan(layout.centre(Hex::new(west, north)) - layout.centre(Hex::new(0, 0)))
    }

    fn shift_origin(&mut self, west: i32, north: i32) -> Outcome {
        let path = paths::map().key("origin");
        let [column, row] = read_part::<[i32; 2]>(&self.document, &path).unwrap_or_default();
        match [column.saturating_add(west), row.saturating_add(north)] {
            [0, 0] => self.unset(&path),
            origin => self.set(&path, Value::list(origin)),
        }
    }
}
