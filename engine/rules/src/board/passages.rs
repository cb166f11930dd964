//! Which steps between neighbours one way of moving can take at all, packed for searching the whole map.

use super::HexSet;
use sandtable_format::hex::{Hex, Hexside, Orientation};
use sandtable_format::model::Ground;

/// The hexes of one word from which a search can step to the row above, their own or the one below,
/// and there to the column on the left, their own or the one on the right.
type Ways = [[u64; 3]; 3];

const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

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
    /// A step leads from any hex into an `open` one, except across some hexsides, where `can_step` is asked.
    pub(super) fn new(
        ground: &Ground,
        open: &HexSet,
        exceptions: impl Iterator<Item = Hexside>,
        can_step: impl Fn(Hex, Hex) -> bool,
    ) -> Self {
        let layout = ground.layout;
        let all = HexSet::by_terrain(ground, |mix| mix.is_some());
        let [mut exits, mut entries] = [(); 2].map(|()| vec![Ways::default(); all.words.len()]);
        // Even and odd lines of hexes have their neighbours in different directions.
        for (line, row) in (0..ground.rows).flat_map(|row| [(0, row), (1, row)]) {
            let in_line = match layout.orientation {
                Orientation::Flat => EVEN_COLUMNS << line,
                Orientation::Pointy if row % 2 == line => u64::MAX,
                Orientation::Pointy => continue,
            };
            let from = Hex::new(line, line);
            let (first, _) = all.place(Hex::new(0, row));
            for to in layout.neighbours(from) {
                for word in first..first + all.words_in_row {
                    let beside =
                        |set: &HexSet| set.beside(word, to.column - line, to.row - line) & in_line;
                    *way(&mut exits[word], from, to) |= all.words[word] & beside(open);
                    *way(&mut entries[word], from, to) |= open.words[word] & beside(&all);
                }
            }
        }
        let are_neighbours = |&[a, b]: &[Hex; 2]| {
            ground.contains(a) && ground.contains(b) && layout.distance(a, b) == 1
        };
        for (from, to) in exceptions
            .map(Hexside::hexes)
            .filter(are_neighbours)
            .flat_map(|[a, b]| [(a, b), (b, a)])
        {
            let is_open = can_step(from, to);
            for (ways, near, far) in [(&mut exits, from, to), (&mut entries, to, from)] {
                let (word, bit) = all.place(near);
                let way = way(&mut ways[word], near, far);
                *way = if is_open { *way | bit } else { *way & !bit };
            }
        }
        Self { exits, entries }
    }

    /// The starts, and every hex that a chain of steps leads to from them or, `backward`, leads from to them.
    /// No chain begins in a `shut` hex or passes one.
    pub fn spread(
        &self,
        starts: impl IntoIterator<Item = Hex>,
        shut: &HexSet,
        most_steps: Option<u32>,
        backward: bool,
    ) -> HexSet {
        let ways = if backward { &self.entries } else { &self.exits };
        let mut search = Search {
            done: shut.clone(),
            fresh: vec![0; ways.len()],
            front: Vec::new(),
        };
        for (word, bit) in starts.into_iter().map(|hex| shut.place(hex)) {
            search.reach(word, bit);
        }
        let mut ring = Vec::new();
        for _ in 0..most_steps.unwrap_or(u32::MAX) {
            ring.extend(
                search
                    .front
                    .drain(..)
                    .map(|word| (word, std::mem::take(&mut search.fresh[word]))),
            );
            if ring.is_empty() {
                break;
            }
            for (word, mut bits) in ring.drain(..) {
                // Where steps are not counted, the search runs along the word's row as far as it can.
                let mut ends = if most_steps.is_none() { bits } else { 0 };
                let [left, _, right] = ways[word][1];
                while ends != 0 {
                    ends = ((ends & left) >> 1 | (ends & right) << 1)
                        & !(search.done.words[word] | bits);
                    bits |= ends;
                }
                search.done.words[word] |= bits;
                for (row, ways) in ways[word].iter().enumerate() {
                    let [left, straight, right] = ways.map(|way| way & bits);
                    let there = word + row * shut.words_in_row - shut.words_in_row;
                    search.reach(there - 1, left << 63);
                    search.reach(there, left >> 1 | straight | right << 1);
                    search.reach(there + 1, right >> 63);
                }
            }
        }
        search.done.subtract(shut);
        search.done
    }
}

struct Search {
    /// Reached or shut.
    done: HexSet,
    /// By word, the hexes that no step has been taken from yet.
    fresh: Vec<u64>,
    /// The words that have such hexes.
    front: Vec<usize>,
}

impl Search {
    fn reach(&mut self, word: usize, bits: u64) {
        let new = bits & !self.done.words[word];
        if new != 0 {
            self.front.extend((self.fresh[word] == 0).then_some(word));
            self.done.words[word] |= new;
            self.fresh[word] |= new;
        }
    }
}
