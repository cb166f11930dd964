//! The number by which VASSAL knows a piece in a saved game, its `gpid`. It comes from the piece's id alone.

use crate::print::pieces::PieceId;
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::model::Game;

/// VASSAL wants a Java `int`, and counts on from here for pieces that are added in its editor.
pub const FIRST_UNUSED: u32 = 2_000_000_000;

/// Gives each piece its number.
pub struct PieceNumbers {
    of_units: FxHashMap<PieceId, u32>,
    taken: FxHashSet<u32>,
}

impl PieceNumbers {
    /// Units choose first and by the alphabet, so that their order does not count even where two ids give one number.
    pub fn new(game: &Game) -> Self {
        let mut numbers = Self {
            of_units: FxHashMap::default(),
            taken: FxHashSet::default(),
        };
        let mut units: Vec<_> = game.units.keys().map(PieceId::unit).collect();
        units.sort();
        for id in units {
            let number = numbers.take_free(&id);
            numbers.of_units.insert(id, number);
        }
        numbers
    }

    /// It never gives a number twice.
    pub fn take(&mut self, id: &PieceId) -> u32 {
        self.of_units
            .remove(id)
            .unwrap_or_else(|| self.take_free(id))
    }

    fn take_free(&mut self, id: &PieceId) -> u32 {
        // A CRC is the same on every machine and in every release.
        let mut checksum = flate2::Crc::new();
        checksum.update(id.to_string().as_bytes());
        let mut number = checksum.sum() % FIRST_UNUSED;
        while !self.taken.insert(number) {
            number = (number + 1) % FIRST_UNUSED;
        }
        number
    }
}
