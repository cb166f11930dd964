//! What joins or parts neighbouring hexes: hexsides and roads.

use super::Ground;
use crate::hex::{Hex, Hexside, Numbering};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The two hexes of a pair such as `0403/0503`.
pub fn parse_hexside(numbering: Numbering, pair: &str) -> Option<(Hex, Hex)> {
    let (a, b) = pair.split_once('/')?;
    numbering.hex(a.trim()).zip(numbering.hex(b.trim()))
}

/// Each step of a chain such as `0104 0204 0304` whose two labels can be read.
pub fn parse_chain(numbering: Numbering, chain: &str) -> impl Iterator<Item = (Hex, Hex)> {
    steps_of(numbering, chain).flatten()
}

/// `None` for a step with a label that cannot be read, and for a chain of one hex.
pub(super) fn steps_of(
    numbering: Numbering,
    chain: &str,
) -> impl Iterator<Item = Option<(Hex, Hex)>> {
    let mut hexes = chain
        .split_whitespace()
        .map(move |label| numbering.hex(label))
        .peekable();
    let mut last = hexes.next().flatten();
    let is_lone = hexes.peek().is_none();
    let broken = if is_lone { Some(None) } else { None };
    hexes
        .map(move |hex| std::mem::replace(&mut last, hex).zip(hex))
        .chain(broken)
}

/// What lies on each hexside.
#[derive(Debug)]
pub(super) struct Links<T> {
    by_side: FxHashMap<Hexside, SmallVec<[T; 1]>>,
    /// For each hex by its index. Most have no link, and are told so without a search.
    has_any: Vec<bool>,
    /// Whether all that the file lists is here: of a known kind, and between hexes of the frame that touch.
    pub is_whole: bool,
}

impl<T> Default for Links<T> {
    fn default() -> Self {
        Self {
            by_side: FxHashMap::default(),
            has_any: Vec::new(),
            is_whole: true,
        }
    }
}

impl<T> Links<T> {
    /// `None` stands for a pair that cannot be read.
    pub fn new(frame: &Ground, pairs: Vec<Option<(Hex, Hex, T)>>) -> Self {
        let mut links = Self {
            has_any: vec![false; frame.area()],
            ..Self::default()
        };
        links.by_side.reserve(pairs.len());
        for pair in pairs {
            let Some((a, b, link)) = pair.filter(|&(a, b, _)| frame.layout.distance(a, b) == 1)
            else {
                links.is_whole = false;
                continue;
            };
            links.is_whole &= frame.in_frame(a) && frame.in_frame(b);
            links
                .by_side
                .entry(Hexside::between(a, b))
                .or_default()
                .push(link);
            for hex in [a, b].into_iter().filter(|&hex| frame.in_frame(hex)) {
                links.has_any[frame.index(hex)] = true;
            }
        }
        links
    }

    #[inline]
    pub fn on(&self, frame: &Ground, side: Hexside) -> &[T] {
        let is_bare =
            |hex| frame.in_frame(hex) && self.has_any.get(frame.index(hex)) != Some(&true);
        if side.hexes().into_iter().any(is_bare) {
            &[]
        } else {
            self.by_side.get(&side).map_or(&[], |links| links)
        }
    }

    /// Whether any link touches a hex for which `is_hole` is true, by its index.
    pub fn touches(&self, is_hole: &[bool]) -> bool {
        self.has_any
            .iter()
            .zip(is_hole)
            .fold(false, |touches, (has_any, is_hole)| {
                touches | (has_any & is_hole)
            })
    }

    pub fn iter(&self) -> impl Iterator<Item = (Hexside, &[T])> {
        self.by_side.iter().map(|(&side, links)| (side, &links[..]))
    }
}
