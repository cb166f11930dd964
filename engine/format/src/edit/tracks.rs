//! Edits of approach tracks.

use super::{Edit, Outcome, refuse, written_place};
use crate::document::{Path, Value};
use crate::model::{BoxId, BoxKind, Kind, SideId, TrackId, TrackLayout, name_or_id, paths};
use kurbo::Point;

impl Edit<'_> {
    /// Adds a track with the usual speeds and no boxes.
    pub fn add_track(&mut self, side: Option<&SideId>) -> Outcome<TrackId> {
        let stem = side.map_or("Approach".into(), |side| {
            format!("{} Approach", self.seen.game.name_of(Kind::Side, side))
        });
        let name = self.unused_name(Kind::Track, &stem);
        let id: TrackId = self.unused_id(Kind::Track, &name);
        let speed = Value::table([
            ("normal", 1.into()),
            ("mounted", 2.into()),
            ("leader", 3.into()),
        ]);
        let mut entries = vec![("name", name.into())];
        if let Some(side) = side {
            entries.push(("side", side.into()));
        }
        entries.extend([
            ("die", "d6".into()),
            ("capacity", 30.into()),
            ("speed", speed),
        ]);
        self.set(&paths::track(&id), Value::table(entries))?;
        Ok(id)
    }

    /// `at` is in hex widths from the track's corner.
    pub fn add_box(&mut self, track: &TrackId, kind: BoxKind, at: Point) -> Outcome<BoxId> {
        let name = self.unused_name(Kind::Box, &name_or_id(None, kind.word()));
        let id: BoxId = self.unused_id(Kind::Box, &name);
        let path = paths::track_box(track, &id);
        self.set(&path, Value::table([("name", name.into())]))?;
        self.set_box_kind(&path, kind)?;
        self.move_box(&path, at)?;
        Ok(id)
    }

    /// Changes a box's kind, and drops what only the old kind had.
    pub fn set_box_kind(&mut self, track_box: &Path, kind: BoxKind) -> Outcome {
        self.set(&track_box.key("kind"), kind.word())?;
        let delay = track_box.key("delay");
        match kind {
            BoxKind::Delay if self.get(&delay).is_none() => self.set(&delay, "1-2")?,
            BoxKind::Delay => {}
            _ => self.unset(&delay)?,
        }
        if kind != BoxKind::Entry {
            self.unset(&track_box.key("hexes"))?;
        }
        if kind == BoxKind::Town {
            self.unset(&track_box.key("capacity"))
        } else {
            Ok(())
        }
    }

    /// `at` is in hex widths from the track's corner.
    pub fn move_box(&mut self, track_box: &Path, at: Point) -> Outcome {
        self.set(&track_box.key("at"), written_place(at.to_vec2()))
    }

    /// Lays a track's boxes out afresh, by its links.
    pub fn tidy_track(&mut self, track: &TrackId) -> Outcome {
        let game = self.reading().game;
        for id in game
            .tracks
            .get(track)
            .into_iter()
            .flat_map(|it| it.boxes.keys())
        {
            self.unset(&paths::track_box(track, id).key("at"))?;
        }
        // A link across the columns may still run under a box.
        let game = self.reading().game;
        let overlaps = game
            .tracks
            .get(track)
            .map(|it| TrackLayout::of(it).overlaps());
        for (id, _) in overlaps.into_iter().flatten() {
            self.move_box_clear(id)?;
        }
        Ok(())
    }

    /// Moves a box to the nearest place where it lies on no other box and on no link. Returns that place.
    pub fn move_box_clear(&mut self, id: &BoxId) -> Outcome<Option<Point>> {
        let game = self.reading().game;
        let Some((track_id, track, _)) = game.find_box(id.as_str()) else {
            return Ok(None);
        };
        let free = TrackLayout::of(track).free_place_for(id);
        if let Some(free) = free {
            self.move_box(&paths::track_box(track_id, id), free)?;
        }
        Ok(free)
    }

    /// Joins or parts two boxes of one track.
    pub fn set_link(&mut self, a: &BoxId, b: &BoxId, linked: bool) -> Outcome {
        let game = self.reading().game;
        let track = |id: &BoxId| game.find_box(id.as_str()).map(|(track, ..)| track);
        let Some(track) = track(a).filter(|&of_a| Some(of_a) == track(b)) else {
            return refuse("Only boxes of the same track can be linked.");
        };
        let links = paths::track(track).key("links");
        if linked {
            self.join(&links, a.as_str(), b.as_str())
        } else {
            self.cut(&links, a.as_str(), b.as_str())
        }
    }

    /// Deletes a track with its boxes.
    pub fn delete_track(&mut self, track: &TrackId) -> Outcome {
        let game = self.reading().game;
        let boxes: Vec<_> = game
            .boxes()
            .filter(|(of, ..)| *of == track)
            .map(|(_, id, _)| id.as_str())
            .collect();
        self.delete(Kind::Box, &boxes)?;
        self.delete(Kind::Track, &[track.as_str()])
    }
}
