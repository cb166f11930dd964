//! Which steps between neighbours one way of moving can take at all, packed for searching the whole
//! map.

use super::HexSet;
use sandtable_format::hex::{Hex, Hexside, Orientation};
use sandtable_format::model::Ground;

/// The hexes of one word from which a search can step to the row above, their own or the one
/// below, and there to the column on the left, their own or the one on the right.
type Ways = [[u64; 3]; 3];

/// The words of a search's front on a map of the usual size.
const USUAL_FRONT: usize = 48;
const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

/// The steps that one way of moving can take, at whatever cost.
#[derive(Debug)]
pub struct Passages {
    /// For each word of a [`HexSet`], the steps out of its hexes.
    exits: Vec<Ways>,
    /// The steps into them, taken backward.
    entries: Vec<Ways>,
}

fn way(ways: &mut Ways, from: Hex, to: Hex) -> &mut u64 {
    &mut ways[(1 + to.row - from.row) as usize][(1 + to.column - from.column) as usize]
}

impl Passages {
    /// A step leads from any hex into an `open` one, except across some hexsides, where `can_step`
    /// is asked.
    pub(super) fn new(
        ground: &Ground,
        open: &HexSet,
        exceptions: impl Iterator<Item = Hexside>,
        can_step: impl Fn(Hex, Hex) -> bool,
    ) -> Self {
        let all = HexSet::by_terrain(ground, |mix| mix.is_some());
        let mut passages = Self {
            exits: vec![Ways::default(); all.words.len()],
            entries: vec![Ways::default(); all.words.len()],
        };
        for row in 0..ground.rows {
            passages.open_row(ground, row, &all, open);
        }
        for [one, other] in exceptions.map(Hexside::hexes) {
            let are_on_map = ground.contains(one) && ground.contains(other);
            if are_on_map && ground.layout.distance(one, other) == 1 {
                passages.set_step(&all, one, other, can_step(one, other));
                passages.set_step(&all, other, one, can_step(other, one));
            }
        }
        passages
    }

    /// Opens the steps between the hexes of a row and their neighbours, as terrain alone allows.
    fn open_row(&mut self, ground: &Ground, row: i32, all: &HexSet, open: &HexSet) {
        let (first_word, _) = all.word_and_bit(Hex::new(0, row));
        // Even and odd lines of hexes have their neighbours in different directions.
        for line in [0, 1] {
            let in_line = match ground.layout.orientation {
                Orientation::Flat => EVEN_COLUMNS << line,
                Orientation::Pointy if row % 2 == line => u64::MAX,
                Orientation::Pointy => continue,
            };
            let from = Hex::new(line, line);
            for to in ground.layout.neighbours(from) {
                for word in first_word..first_word + all.words_in_row {
                    let beside =
                        |set: &HexSet| set.beside(word, to.column - line, to.row - line) & in_line;
                    *way(&mut self.exits[word], from, to) |= all.words[word] & beside(open);
                    *way(&mut self.entries[word], from, to) |= open.words[word] & beside(all);
                }
            }
        }
    }

    fn set_step(&mut self, all: &HexSet, from: Hex, to: Hex, is_open: bool) {
        for (ways, near, far) in [(&mut self.exits, from, to), (&mut self.entries, to, from)] {
            let (word, bit) = all.word_and_bit(near);
            let way = way(&mut ways[word], near, far);
            if is_open {
                *way |= bit;
            } else {
                *way &= !bit;
            }
        }
    }

    /// The starts, and every hex that a chain of steps leads to from them or, `backward`, leads
    /// from to them. No chain begins in a `shut` hex or passes one.
    pub fn spread(
        &self,
        starts: impl IntoIterator<Item = Hex>,
        shut: &HexSet,
        most_steps: Option<u32>,
        backward: bool,
    ) -> HexSet {
        self.spread_until(starts, shut, most_steps, backward, |_| false)
    }

    /// As [`Self::spread`], but it stops early once `is_enough` holds of the hexes that are reached
    /// or shut.
    pub fn spread_until(
        &self,
        starts: impl IntoIterator<Item = Hex>,
        shut: &HexSet,
        most_steps: Option<u32>,
        backward: bool,
        mut is_enough: impl FnMut(&HexSet) -> bool,
    ) -> HexSet {
        let ways = if backward { &self.entries } else { &self.exits };
        let mut search = Search {
            done: shut.clone(),
            fresh: vec![0; ways.len()],
            front: Vec::with_capacity(USUAL_FRONT),
        };
        for hex in starts {
            let (word, bit) = shut.word_and_bit(hex);
            search.reach(word, bit);
        }
        let mut ring = Vec::with_capacity(USUAL_FRONT);
        for _ in 0..most_steps.unwrap_or(u32::MAX) {
            if search.front.is_empty() || is_enough(&search.done) {
                break;
            }
            for word in search.front.drain(..) {
                ring.push((word, std::mem::take(&mut search.fresh[word])));
            }
            for (word, mut bits) in ring.drain(..) {
                if most_steps.is_none() {
                    bits = search.run_along_row(word, bits, &ways[word]);
                }
                search.step_from(word, bits, &ways[word]);
            }
        }
        search.done.subtract(shut);
        search.done
    }
}

/// A breadth-first search that takes a word of hexes at a time.
struct Search {
    /// The hexes that are reached or shut.
    done: HexSet,
    /// By word, the hexes that no step has been taken from yet.
    fresh: Vec<u64>,
    /// The words that have such hexes.
    front: Vec<usize>,
}

impl Search {
    #[inline]
    fn reach(&mut self, word: usize, bits: u64) {
        let new = bits & !self.done.words[word];
        if new == 0 {
            return;
        }
        if self.fresh[word] == 0 {
            self.front.push(word);
        }
        self.done.words[word] |= new;
        self.fresh[word] |= new;
    }

    /// Where steps are not counted, the search runs along a word's row as far as it can. It gives
    /// the hexes that it began with and those that it has come to.
    #[inline]
    fn run_along_row(&mut self, word: usize, mut bits: u64, ways: &Ways) -> u64 {
        let [left, _, right] = ways[1];
        let mut ends = bits;
        while ends != 0 {
            ends = ((ends & left) >> 1 | (ends & right) << 1) & !(self.done.words[word] | bits);
            bits |= ends;
        }
        self.done.words[word] |= bits;
        bits
    }

    /// Takes one step in every direction from some hexes of a word.
    #[inline]
    fn step_from(&mut self, word: usize, bits: u64, ways: &Ways) {
        let words_in_row = self.done.words_in_row;
        for (row, ways) in ways.iter().enumerate() {
            let [left, straight, right] = ways.map(|way| way & bits);
            let there = word + row * words_in_row - words_in_row;
            self.reach(there, left >> 1 | straight | right << 1);
            if left << 63 != 0 || right >> 63 != 0 {
                self.reach(there - 1, left << 63);
                self.reach(there + 1, right >> 63);
            }
        }
    }
}
