//! The panels of the sheet: what each holds, and where it lies. Lengths are in map units.

mod arrangement;
mod charts;
mod counting;
mod lettering;

pub(super) use arrangement::arrange;
pub use counting::{TallyTrack, TrackSpace};

use super::sheet::LEAST_CARD_WIDTH;
use super::{Drawing, Face, Pen, Sheet, ink};
use kurbo::{Point, Rect, Size, Vec2};
use sandtable_format::hex::HEX_WIDTH;
use sandtable_format::model::{Game, MapCorner, Panel, PanelId, PanelKind, Reading, ScenarioId};
use std::sync::OnceLock;

/// Between a card's edge and what is on it.
const PADDING: f64 = 0.35;
/// From a card's top to what is under its heading.
const HEAD: f64 = 1.15;

/// A panel in its place on the sheet.
pub struct PanelSite {
    pub id: PanelId,
    pub panel: Panel,
    pub heading: String,
    pub rect: Rect,
    /// The spaces of a track, measured from the panel's corner.
    spaces: Vec<TrackSpace>,
    contents: Contents,
    /// One on the map needs a ground of its own, even if it has no card.
    is_on_map: bool,
    drawn: OnceLock<Drawing>,
}

/// What a panel holds, measured but not yet drawn.
enum Contents {
    Title,
    Compass,
    Track,
    TerrainKey(charts::TerrainKey),
    Table(charts::TablePanel),
    HoldingBox,
    Text(Vec<String>),
    Picture,
}

struct Measured {
    size: Size,
    spaces: Vec<TrackSpace>,
    contents: Contents,
}

impl Measured {
    fn new(size: impl Into<Size>, contents: Contents) -> Self {
        Self {
            size: size.into(),
            spaces: Vec::new(),
            contents,
        }
    }

    /// In so much `room`, unless the designer has given it a width. None if it has nothing to show.
    fn of(
        reading: &Reading,
        scenario: Option<&ScenarioId>,
        panel: &Panel,
        room: f64,
    ) -> Option<Self> {
        let game = &reading.game;
        let given = |side: Option<f64>, usual: f64| side.map_or(usual, |hexes| hexes * HEX_WIDTH);
        let width = given(panel.width, room);
        let in_column = room.min(LEAST_CARD_WIDTH);
        Some(match panel.kind? {
            PanelKind::Title => Self::new((width, lettering::title_height(game)), Contents::Title),
            PanelKind::Compass => Self::new(lettering::compass_size(game), Contents::Compass),
            PanelKind::TurnTrack => counting::turn_track(game, scenario, width)?,
            PanelKind::Tally => counting::tally_track(game, panel.tally.as_ref()?, width)?,
            PanelKind::TerrainKey => charts::TerrainKey::measure(reading, width)?,
            PanelKind::Table => charts::TablePanel::measure(
                game,
                game.table_of(panel)?,
                panel.width.map(|hexes| hexes * HEX_WIDTH),
                in_column,
            )?,
            PanelKind::HoldingBox => Self::new(
                (given(panel.width, in_column), given(panel.height, 4.4)),
                Contents::HoldingBox,
            ),
            PanelKind::Text => lettering::text(reading, panel, given(panel.width, in_column)),
            PanelKind::Picture => Self::new(
                (given(panel.width, 7.0), given(panel.height, 5.2)),
                Contents::Picture,
            ),
        })
    }
}

fn corner_of(frame: Rect, corner: MapCorner) -> Point {
    match corner {
        MapCorner::NorthWest => Point::new(frame.x0, frame.y0),
        MapCorner::NorthEast => Point::new(frame.x1, frame.y0),
        MapCorner::SouthWest => Point::new(frame.x0, frame.y1),
        MapCorner::SouthEast => Point::new(frame.x1, frame.y1),
    }
}

impl PanelSite {
    /// In hexes, if it has been given its width by the room that it was placed in.
    pub fn fitted_width(&self) -> Option<f64> {
        let takes_room = !matches!(self.contents, Contents::Compass | Contents::Picture);
        let is_fitted = takes_room && self.panel.at.is_none() && self.panel.width.is_none();
        if !is_fitted {
            return None;
        }
        let hundredths = (self.rect.width() / HEX_WIDTH * 100.0).ceil();
        Some(hundredths.clamp(100.0, 10_000.0) / 100.0)
    }

    /// The square at its bottom right corner by which it is resized. A compass has one size.
    pub fn handle(&self) -> Option<Rect> {
        if matches!(self.contents, Contents::Compass) {
            return None;
        }
        let corner = Point::new(self.rect.x1, self.rect.y1);
        Some(Rect::from_center_size(corner, (0.7, 0.7)))
    }

    /// The width in hexes that would bring its corner to a point, and the height unless its contents settle that.
    pub fn size_to_reach(&self, corner: Point) -> (f64, Option<f64>) {
        let in_hexes = |length: f64| ((length / HEX_WIDTH * 10.0).round() / 10.0).clamp(1.0, 100.0);
        let height = match self.contents {
            Contents::HoldingBox | Contents::Picture => Some(in_hexes(corner.y - self.rect.y0)),
            _ => None,
        };
        (in_hexes(corner.x - self.rect.x0), height)
    }

    /// The spaces of a track, where they are on the sheet.
    pub fn spaces(&self) -> impl Iterator<Item = TrackSpace> {
        self.spaces.iter().cloned().map(|mut space| {
            space.rect = space.rect + self.rect.origin().to_vec2();
            space
        })
    }

    fn draw(&self, game: &Game) -> Drawing {
        let mut drawing = Drawing::default();
        self.draw_card(&mut drawing);
        self.draw_contents(&mut drawing, game);
        drawing
    }

    /// Its ground and its heading, if it has them.
    fn draw_card(&self, drawing: &mut Drawing) {
        let rect = self.rect;
        let has_heading = match self.contents {
            Contents::Title | Contents::Compass | Contents::Picture => false,
            Contents::Text(_) => self.panel.name.is_some(),
            _ => true,
        };
        if has_heading || (self.is_on_map && !matches!(self.contents, Contents::Picture)) {
            let edge = if self.is_on_map {
                ink::SOFT_INK
            } else {
                ink::RULE
            };
            drawing.plate(
                Drawing::rounded(rect, 0.15),
                ink::CARD,
                Pen::pixels(edge, 1.0),
            );
        }
        if has_heading {
            let at = Point::new(rect.center().x, rect.y0 + 0.62);
            let heading = self.heading.to_uppercase();
            drawing
                .text(heading, at, Face::SerifTitle, 0.56, ink::INK)
                .widest = rect.width() - 2.0 * PADDING;
        }
    }

    fn draw_contents(&self, drawing: &mut Drawing, game: &Game) {
        let rect = self.rect;
        let inner = Rect::new(
            rect.x0 + PADDING,
            rect.y0 + HEAD,
            rect.x1 - PADDING,
            rect.y1 - PADDING,
        );
        match &self.contents {
            Contents::Title => lettering::draw_title(drawing, game, rect),
            Contents::Compass => lettering::draw_compass(drawing, game, rect, self.panel.north),
            Contents::Track => {
                for space in self.spaces() {
                    space.draw(drawing);
                }
            }
            Contents::TerrainKey(key) => key.draw(drawing, game, inner),
            Contents::Table(table) => table.draw(drawing, inner),
            Contents::HoldingBox => drawing.plate(
                Drawing::rounded(inner, 0.1),
                ink::PALE,
                Pen::pixels(ink::RULE, 1.0),
            ),
            Contents::Text(lines) => lettering::draw_text(drawing, lines, rect),
            Contents::Picture => {
                if let Some(picture) = &self.panel.picture {
                    drawing.picture(picture, rect);
                }
            }
        }
    }
}

impl Sheet {
    /// Those of the panels that show in an area.
    pub fn draw_panels(&self, drawing: &mut Drawing, area: Rect) {
        for site in self.panels.iter().filter(|site| site.rect.overlaps(area)) {
            let drawn = site.drawn.get_or_init(|| site.draw(&self.reading.game));
            drawing.shapes.extend_from_slice(&drawn.shapes);
        }
    }

    /// `None` for one that is hidden or has nothing to show.
    pub fn panel(&self, id: &PanelId) -> Option<&PanelSite> {
        self.panels.iter().find(|site| site.id == *id)
    }

    /// The uppermost at a point.
    pub fn panel_at(&self, point: Point) -> Option<&PanelSite> {
        self.panels.iter().rfind(|site| site.rect.contains(point))
    }

    /// The first panel that shows the same thing as one.
    pub fn panel_like(&self, panel: &Panel) -> Option<&PanelSite> {
        self.panels.iter().find(|site| site.panel.is_like(panel))
    }

    /// The corner of the map and the offset from it, in hexes, that put a panel in a rectangle. It snaps into line
    /// with what is near.
    pub fn place_for(&self, id: &PanelId, wanted: Rect) -> (MapCorner, Vec2) {
        let others = self
            .panels
            .iter()
            .filter(|site| site.id != *id && site.panel.at.is_some());
        let mut guides = Vec::from_iter(others.map(|site| site.rect));
        guides.push(self.frame);
        let printed = self.cards.iter().filter(|card| card.track.is_some());
        guides.extend(printed.map(|card| card.rect));
        let rect = arrangement::snapped(wanted, &guides);
        let distance = |corner: &MapCorner| corner_of(self.frame, *corner).distance(rect.center());
        let nearest = MapCorner::ALL
            .into_iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let nearest = nearest.unwrap_or_default();
        (
            nearest,
            (rect.origin() - corner_of(self.frame, nearest)) / HEX_WIDTH,
        )
    }
}
