//! A set of hexes as one bit each, so that a search of the whole map takes 64 of a row at once.

use sandtable_format::hex::Hex;
use sandtable_format::model::Ground;

/// A set of the hexes within a map's frame.
#[derive(Clone, Debug)]
pub struct HexSet {
    /// Row by row. Blank bits lie all round the map, so a step off any edge needs no test.
    pub(super) words: Vec<u64>,
    pub(super) words_in_row: usize,
}

impl HexSet {
    pub(crate) fn new(ground: &Ground) -> Self {
        let words_in_row = ground.columns as usize / 64 + 1;
        Self {
            words: vec![0; (ground.rows as usize + 2) * words_in_row + 2],
            words_in_row,
        }
    }

    /// The hexes whose terrain is wanted, as [`Ground::by_terrain`] asks it.
    pub fn by_terrain(ground: &Ground, is_wanted: impl Fn(Option<&[usize]>) -> bool) -> Self {
        let mut set = Self::new(ground);
        let answers = ground.by_terrain(is_wanted);
        for (row, in_row) in answers.chunks(ground.columns.max(1) as usize).enumerate() {
            let (first, _) = set.word_and_bit(Hex::new(0, row as i32));
            for (word, in_word) in set.words[first..].iter_mut().zip(in_row.chunks(64)) {
                for (bit, &answer) in in_word.iter().enumerate() {
                    *word |= u64::from(answer) << bit;
                }
            }
        }
        set
    }

    /// The word and the bit of a hex within the map's frame.
    pub(super) fn word_and_bit(&self, hex: Hex) -> (usize, u64) {
        let first_of_row = (hex.row as usize + 1) * self.words_in_row + 1;
        let word = first_of_row + hex.column as usize / 64;
        (word, 1 << (hex.column % 64))
    }

    /// Which hexes of a word have one of the set so many columns and rows away, at most one of
    /// each.
    pub(super) fn beside(&self, word: usize, across: i32, down: i32) -> u64 {
        let word = word.wrapping_add_signed(down as isize * self.words_in_row as isize);
        match across {
            0 => self.words[word],
            1 => self.words[word] >> 1 | self.words[word + 1] << 63,
            _ => self.words[word] << 1 | self.words[word - 1] >> 63,
        }
    }

    /// Whether a hex, which must be within the map's frame, is in the set.
    #[inline]
    pub fn contains(&self, hex: Hex) -> bool {
        let (word, bit) = self.word_and_bit(hex);
        self.words[word] & bit != 0
    }

    pub(crate) fn insert(&mut self, hex: Hex) {
        let (word, bit) = self.word_and_bit(hex);
        self.words[word] |= bit;
    }

    /// Takes out the hexes of another set of the same map.
    pub fn subtract(&mut self, other: &Self) {
        for (own, other) in self.words.iter_mut().zip(&other.words) {
            *own &= !other;
        }
    }

    /// The hexes, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Hex> {
        let words = self.words[1..].iter().enumerate();
        words
            .filter(|&(_, &bits)| bits != 0)
            .flat_map(|(word, &bits)| self.hexes_in_word(word, bits))
    }

    fn hexes_in_word(&self, word: usize, bits: u64) -> impl Iterator<Item = Hex> {
        let first_column = word % self.words_in_row * 64;
        let row = word / self.words_in_row - 1;
        (0..64)
            .filter(move |bit| bits >> bit & 1 != 0)
            .map(move |bit| Hex::new((first_column + bit) as i32, row as i32))
    }
}

impl Extend<Hex> for HexSet {
    fn extend<I: IntoIterator<Item = Hex>>(&mut self, hexes: I) {
        for hex in hexes {
            self.insert(hex);
        }
    }
}
