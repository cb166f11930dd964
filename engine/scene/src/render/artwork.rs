//! A designer's vector picture, as areas of flat colour that every painter can draw.

use super::painter::paint_artwork;
use super::pixels::Pixels;
use image::RgbaImage;
use kurbo::{Affine, BezPath, Rect, Shape as _, Size};
use sandtable_format::model::Color;

/// The longer side of every artwork, which is also that of its pixels for the window.
const LONGER_SIDE: f64 = 1024.0;

/// A path, with the rule for what is inside it.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    pub path: BezPath,
    /// Whether one part inside another is a hole, whichever way each runs.
    pub is_even_odd: bool,
}

/// A part of an artwork that has one colour.
#[derive(Clone, Debug)]
pub struct Area {
    pub outline: Outline,
    pub color: Color,
    /// It shows only within all of these.
    pub clips: Vec<Outline>,
}

impl Area {
    /// Its colour, were nothing to show through it.
    fn hue(&self) -> Color {
        let Color([red, green, blue, _]) = self.color;
        Color([red, green, blue, u8::MAX])
    }
}

/// A designer's vector picture.
#[derive(Clone, Debug)]
pub struct Artwork {
    pub size: Size,
    /// From the bottom.
    areas: Vec<Area>,
    is_silhouette: bool,
}

impl Artwork {
    /// Of the areas on a page. A silhouette is cut out of its page, so that it fills its place on a counter.
    pub fn new(page: Size, mut areas: Vec<Area>) -> Option<Self> {
        let is_silhouette = areas.iter().all(|area| area.hue() == areas[0].hue());
        let bounds = areas.iter().map(|area| area.outline.path.bounding_box());
        let bounds = bounds.reduce(|all, one| all.union(one))?;
        let page = page.to_rect();
        let shown = if is_silhouette {
            bounds.intersect(page)
        } else {
            page
        };
        if !shown.is_finite() || shown.is_zero_area() {
            return None;
        }
        let scale = LONGER_SIDE / shown.size().max_side();
        let place = Affine::translate(-shown.origin().to_vec2()).then_scale(scale);
        let overflows = !contains_nearly(page, bounds);
        for area in &mut areas {
            if overflows {
                area.clips.push(Outline {
                    path: page.to_path(0.1),
                    is_even_odd: false,
                });
            }
            for outline in area.clips.iter_mut().chain([&mut area.outline]) {
                outline.path.apply_affine(place);
            }
        }
        Some(Self {
            size: shown.size() * scale,
            areas,
            is_silhouette,
        })
    }

    /// Whether it is all of one colour, and so takes the ink of what it is printed on.
    pub fn is_silhouette(&self) -> bool {
        self.is_silhouette
    }

    /// The colour of a silhouette, where it is given no ink.
    pub fn own_ink(&self) -> Option<Color> {
        let first = self.areas.first()?;
        if self.is_silhouette {
            Some(first.hue())
        } else {
            None
        }
    }

    /// Its pixels, in an ink if it is a silhouette.
    pub fn pixels(&self, ink: Option<Color>) -> RgbaImage {
        match Pixels::new(self.size) {
            Ok(pixels) => paint_artwork(pixels, self, ink),
            Err(_) => RgbaImage::new(1, 1),
        }
    }

    /// Its areas from the bottom, in runs that have the same clips.
    pub(super) fn areas_by_clip(&self) -> impl Iterator<Item = &[Area]> {
        self.areas.chunk_by(|a, b| a.clips == b.clips)
    }

    pub(super) fn color_of(&self, area: &Area, ink: Option<Color>) -> Color {
        match ink {
            Some(Color([red, green, blue, _])) if self.is_silhouette => {
                Color([red, green, blue, area.color.0[3]])
            }
            _ => area.color,
        }
    }
}

fn contains_nearly(page: Rect, bounds: Rect) -> bool {
    let slack = page.size().max_side() / 1000.0;
    page.inflate(slack, slack).contains_rect(bounds)
}
