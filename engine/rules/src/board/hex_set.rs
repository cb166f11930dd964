//! A set of hexes as one bit each, so that a search of the whole map takes 64 of a row at once.

use sandtable_format::hex::Hex;
use sandtable_format::model::Ground;

#[derive(Clone, Debug)]
pub struct HexSet {
    /// Row by row. Blank bits lie all round the map, so a step off any edge needs no test.
    pub(super) words: Vec<u64>,
    pub(super) words_in_row: usize,
}

impl HexSet {
    pub(crate) fn none(ground: &Ground) -> Self {
        let words_in_row = ground.columns as usize / 64 + 1;
        Self {
            words: vec![0; (ground.rows as usize + 2) * words_in_row + 2],
            words_in_row,
        }
    }

    /// The hexes whose terrain passes a test, as [`Ground::by_terrain`] puts it.
    pub fn by_terrain(ground: &Ground, test: impl Fn(Option<&[usize]>) -> bool) -> Self {
        let mut set = Self::none(ground);
        for (row, answers) in ground
            .by_terrain(test)
            .chunks(ground.columns.max(1) as usize)
            .enumerate()
        {
            let (first, _) = set.place(Hex::new(0, row as i32));
            for (word, answers) in set.words[first..].iter_mut().zip(answers.chunks(64)) {
                *word = answers
                    .iter()
                    .enumerate()
                    .map(|(bit, &answer)| u64::from(answer) << bit)
                    .sum();
            }
        }
        set
    }

    /// The word and the bit of a hex within the map's frame.
    pub(super) fn place(&self, hex: Hex) -> (usize, u64) {
        (
            (hex.row as usize + 1) * self.words_in_row + 1 + hex.column as usize / 64,
            1 << (hex.column % 64),
        )
    }

    /// Which hexes of a word have one of the set so many columns and rows away, at most one of each.
    pub(super) fn beside(&self, word: usize, across: i32, down: i32) -> u64 {
        let word = word.wrapping_add_signed(down as isize * self.words_in_row as isize);
        match across {
            0 => self.words[word],
            1 => self.words[word] >> 1 | self.words[word + 1] << 63,
            _ => self.words[word] << 1 | self.words[word - 1] >> 63,
        }
    }

    pub fn contains(&self, hex: Hex) -> bool {
        let (word, bit) = self.place(hex);
        self.words[word] & bit != 0
    }

    pub(crate) fn insert(&mut self, hex: Hex) {
        let (word, bit) = self.place(hex);
        self.words[word] |= bit;
    }

    pub fn subtract(&mut self, other: &Self) {
        for (own, other) in self.words.iter_mut().zip(&other.words) {
            *own &= !other;
        }
    }

    /// Row by row.
    pub fn iter(&self) -> impl Iterator<Item = Hex> {
        self.words[1..]
            .iter()
            .enumerate()
            .filter(|(_, bits)| **bits != 0)
            .flat_map(|(word, bits)| {
                let first = word % self.words_in_row * 64;
                let row = word / self.words_in_row - 1;
                (0..64)
                    .filter(move |bit| bits >> bit & 1 != 0)
                    .map(move |bit| Hex::new((first + bit) as i32, row as i32))
            })
    }
}
