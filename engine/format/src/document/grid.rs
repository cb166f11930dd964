use crate::hex::Hex;
use indexmap::IndexSet;
use std::sync::Arc;

/// A word for each hex. Rows are shared between copies, and each distinct word is held once, so
/// that the model interprets a few words and not every hex. Rows may differ in length.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    words: IndexSet<Arc<str>, rustc_hash::FxBuildHasher>,
    rows: Vec<Arc<Vec<u32>>>,
}

impl Grid {
    /// Reads a line per row; empty lines are passed over. Of a grid that is larger than any map, only enough is read
    /// to show that it is.
    pub fn parse(text: &str) -> Self {
        const TOO_MANY: usize = 1000;
        // Nearly every word is one sign, which needs no hashing.
        let mut grid = Self::default();
        let mut signs = [None; 256];
        for line in text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .take(TOO_MANY)
        {
            let intern = |word: &str| match *word.as_bytes() {
                [sign] => *signs[usize::from(sign)].get_or_insert_with(|| grid.intern(word)),
                _ => grid.intern(word),
            };
            let row = line.split_whitespace().take(TOO_MANY).map(intern).collect();
            grid.rows.push(Arc::new(row));
        }
        grid
    }

    /// A grid of this size, with the word that a function gives each hex.
    pub fn from_fn<'a>(columns: i32, rows: i32, word: impl Fn(Hex) -> &'a str) -> Self {
        let mut grid = Self::default();
        for row in 0..rows {
            let row = (0..columns)
                .map(|column| grid.intern(word(Hex::new(column, row))))
                .collect();
            grid.rows.push(Arc::new(row));
        }
        grid
    }

    fn intern(&mut self, word: &str) -> u32 {
        self.words
            .get_index_of(word)
            .unwrap_or_else(|| self.words.insert_full(word.into()).0) as u32
    }

    /// Every word that the grid has held; [`Self::word_index`] counts along these.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(|word| &**word)
    }

    /// The place in [`Self::words`] of a hex's word, if the grid reaches that hex.
    pub fn word_index(&self, hex: Hex) -> Option<usize> {
        let row = self.rows.get(usize::try_from(hex.row).ok()?)?;
        Some(*row.get(usize::try_from(hex.column).ok()?)? as usize)
    }

    /// A hex's word, if the grid reaches that hex.
    pub fn word(&self, hex: Hex) -> Option<&str> {
        Some(&self.words[self.word_index(hex)?])
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The words of a row. One that the grid lacks has none.
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = &str> {
        let cells = self.rows.get(row).map_or(&[][..], |row| row);
        cells.iter().map(|&index| &*self.words[index as usize])
    }

    /// A row as places in [`Self::words`].
    pub(crate) fn word_indices(&self, row: usize) -> &[u32] {
        self.rows.get(row).map_or(&[], |row| row)
    }

    /// The bytes of the rows that `other` does not share.
    pub(super) fn weight_beside(&self, other: Option<&Self>) -> usize {
        let is_shared = |index: usize, row| {
            other
                .and_then(|it| it.rows.get(index))
                .is_some_and(|it| Arc::ptr_eq(it, row))
        };
        let own = self
            .rows
            .iter()
            .enumerate()
            .filter(|(index, row)| !is_shared(*index, row));
        size_of_val(&self.rows[..]) + own.map(|(_, row)| size_of_val(&row[..])).sum::<usize>()
    }

    /// How many words the longest row has.
    pub fn widest_row(&self) -> usize {
        self.rows.iter().map(|row| row.len()).max().unwrap_or(0)
    }

    /// Whether an index means the same word in both, so that rows can be compared by their indices.
    fn indexes_words_like(&self, other: &Self) -> bool {
        self.words().zip(other.words()).all(|(a, b)| a == b)
    }

    /// The hexes whose word is not the same in an earlier version, which shares its untouched rows.
    pub(crate) fn changed_since<'a>(
        &'a self,
        old: &'a Self,
    ) -> impl Iterator<Item = (Hex, &'a str)> {
        let same_words = self.indexes_words_like(old);
        let rows = (0..self.rows.len())
            .filter(move |&row| !same_words || self.rows.get(row) != old.rows.get(row));
        rows.flat_map(|row| {
            self.row(row)
                .zip(0..)
                .map(move |(word, column)| (Hex::new(column, row as i32), word))
        })
        .filter(|&(hex, word)| old.word(hex) != Some(word))
    }

    /// Sets one hex; a grid that is too short for it grows by `filler`.
    pub(crate) fn set(&mut self, hex: Hex, word: &str, filler: &str) {
        let Ok(column) = usize::try_from(hex.column) else {
            return;
        };
        let Ok(row) = usize::try_from(hex.row) else {
            return;
        };
        if self.word(hex).is_none() {
            let filler = self.intern(filler);
            if self.rows.len() <= row {
                self.rows
                    .resize(row + 1, Arc::new(vec![filler; self.widest_row().max(1)]));
            }
            let cells = Arc::make_mut(&mut self.rows[row]);
            cells.resize(cells.len().max(column + 1), filler);
        }
        let word = self.intern(word);
        Arc::make_mut(&mut self.rows[row])[column] = word;
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let same_words = self.indexes_words_like(other);
        self.rows.len() == other.rows.len()
            && (0..self.rows.len()).all(|row| {
                if same_words {
                    self.rows[row] == other.rows[row]
                } else {
                    self.row(row).eq(other.row(row))
                }
            })
    }
}

impl std::fmt::Display for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for row in 0..self.rows.len() {
            let words: Vec<_> = self.row(row).collect();
            writeln!(f, "{}", words.join(" "))?;
        }
        Ok(())
    }
}
