//! What a page holds beside its art: the places that can be jumped to, and the links to them.

use kurbo::{Affine, Point, Rect};

/// A place in a kit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Anchor {
    /// By what the cover calls it.
    Part(String),
    /// By its number or, with none, its key.
    Section(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    Anchor(Anchor),
    Web(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    /// With the name of its bookmark.
    Anchor(Anchor, String, Point),
    Link(Target, Rect),
    /// The number of an anchor's page ends here, once that is known.
    PageNumber(Anchor, Point),
}

impl Mark {
    /// That of a part which takes the whole page.
    pub(crate) fn of_part(name: &str) -> Self {
        Self::Anchor(Anchor::Part(name.into()), name.into(), Point::ZERO)
    }

    /// The name of the part that begins here, and how far down the text that is.
    pub(crate) fn as_title(&self) -> Option<(&str, f64)> {
        match self {
            Self::Anchor(Anchor::Part(_), name, point) => Some((name, point.y)),
            _ => None,
        }
    }

    pub(crate) fn then(self, place: Affine) -> Self {
        match self {
            Self::Anchor(anchor, name, point) => Self::Anchor(anchor, name, place * point),
            Self::Link(target, rect) => Self::Link(target, place.transform_rect_bbox(rect)),
            Self::PageNumber(anchor, point) => Self::PageNumber(anchor, place * point),
        }
    }
}
