//! Where the panels go. Those that the designer has not placed are packed round the map.

use super::{Measured, PanelSite, corner_of};
use crate::sheet::{LEAST_CARD_WIDTH, MARGIN};
use kurbo::{Point, Rect, Vec2};
use sandtable_format::hex::HEX_WIDTH;
use sandtable_format::model::{Panel, PanelKind, Reading, ScenarioId};

/// Between two panels.
const GAP: f64 = 0.4;
/// A track beneath a wider map is easier to read in several rows.
const WIDEST: f64 = 48.0;
/// An edge that is dragged this near to another's line goes onto it.
const SNAP: f64 = 0.25;

/// `column` is the room beside the map from its top, and `cards` are what lies there already.
pub(crate) fn arrange(
    reading: &Reading,
    scenario: Option<&ScenarioId>,
    frame: Rect,
    column: Rect,
    cards: &[Rect],
) -> Vec<PanelSite> {
    let game = &reading.game;
    let mut panels = game.all_panels();
    panels.retain(|(_, panel)| !panel.hidden);
    // The others must keep clear of those that have a place.
    panels.sort_by_key(|(_, panel)| panel.at.is_none());
    let mut packer = Packer {
        frame,
        column,
        taken: cards.to_vec(),
    };
    let mut sites = Vec::new();
    for (id, panel) in panels {
        let measure = |room| Measured::of(reading, scenario, &panel, room);
        let placed = match panel.at.as_deref() {
            Some(&[east, south]) => {
                let origin = corner_of(frame, panel.from) + Vec2::new(east, south) * HEX_WIDTH;
                measure(LEAST_CARD_WIDTH).map(|measured| (origin, measured))
            }
            _ => packer.best_place(&panel, measure),
        };
        let Some((origin, measured)) = placed else {
            continue;
        };
        let rect = Rect::from_origin_size(origin, measured.size);
        packer.taken.push(rect);
        sites.push(PanelSite {
            id,
            heading: game.heading_of(&panel),
            panel,
            rect,
            spaces: measured.spaces,
            contents: measured.contents,
            is_on_map: !rect.intersect(frame).is_zero_area(),
            drawn: Default::default(),
        });
    }
    sites
}

struct Packer {
    frame: Rect,
    column: Rect,
    taken: Vec<Rect>,
}

impl Packer {
    /// The place that makes the sheet least larger, and then the highest.
    fn best_place(
        &self,
        panel: &Panel,
        measure: impl Fn(f64) -> Option<Measured>,
    ) -> Option<(Point, Measured)> {
        let sheet = self
            .taken
            .iter()
            .fold(self.frame, |all, &rect| all.union(rect));
        let mut best: Option<((f64, f64), Point, Measured)> = None;
        for (left, room) in self.starts(panel) {
            let measured = measure(room.min(WIDEST))?;
            let rect = self.lowered(Rect::from_origin_size((left, self.frame.y0), measured.size));
            let cost = (sheet.union(rect).area().round(), rect.y0);
            if best.as_ref().is_none_or(|(least, ..)| cost < *least) {
                best = Some((cost, rect.origin(), measured));
            }
        }
        best.map(|(_, origin, measured)| (origin, measured))
    }

    /// Where a panel's left edge might be, each with the width that is free from there.
    fn starts(&self, panel: &Panel) -> Vec<(f64, f64)> {
        let mut starts = vec![(self.column.x0, self.column.width())];
        if panel.kind == Some(PanelKind::Title) {
            return starts;
        }
        starts.push((self.frame.x0, self.frame.width().max(LEAST_CARD_WIDTH)));
        for beneath in self.taken.iter().filter(|rect| rect.y0 > self.frame.y1) {
            let room = self.frame.x1 - beneath.x1 - GAP;
            if room >= LEAST_CARD_WIDTH / 2.0 {
                starts.push((beneath.x1 + GAP, room));
            }
        }
        starts
    }

    /// The rectangle, moved down until it is clear of everything.
    fn lowered(&self, mut rect: Rect) -> Rect {
        let map = self.frame.inflate(0.0, MARGIN - GAP);
        let is_in_the_way = |other: &Rect, rect: Rect| !other.intersect(rect).is_zero_area();
        while let Some(other) = self
            .taken
            .iter()
            .chain([&map])
            .find(|it| is_in_the_way(it, rect))
        {
            rect = rect.with_origin((rect.x0, other.y1 + GAP));
        }
        rect
    }
}

/// A rectangle, moved a little if that puts an edge in line with a guide's, or a gap from it.
pub(super) fn snapped(rect: Rect, guides: &[Rect]) -> Rect {
    let shift = |span: fn(&Rect) -> (f64, f64)| {
        let (start, end) = span(&rect);
        let shifts = guides.iter().map(span).flat_map(|(first, last)| {
            [
                first - start,
                last - end,
                last + GAP - start,
                first - GAP - end,
            ]
        });
        let least = shifts.min_by(|a, b| a.abs().total_cmp(&b.abs()));
        least.filter(|shift| shift.abs() < SNAP).unwrap_or(0.0)
    };
    rect + Vec2::new(shift(|it| (it.x0, it.x1)), shift(|it| (it.y0, it.y1)))
}
