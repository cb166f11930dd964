//! Filling the tables of a workbook with cells, within the limits.

use super::super::table::{Cell, MAX_COLUMNS, MAX_UNPACKED_BYTES, Table, TableError};
use std::ops::RangeInclusive;

/// Cells that are merged into one. Rows count from 1 and columns from 0, as in a [`Table`].
pub(super) struct Merge {
    pub rows: RangeInclusive<usize>,
    pub columns: RangeInclusive<usize>,
}

/// The sheets that have been read, and the one that is being read.
pub(super) struct Sheets {
    done: Vec<Table>,
    table: Table,
    first_excess: Option<TableError>,
    /// How many more bytes the cells of all sheets may take.
    room: u64,
}

impl Sheets {
    pub(super) fn new() -> Self {
        Self {
            done: Vec::new(),
            table: Table::default(),
            first_excess: None,
            room: MAX_UNPACKED_BYTES,
        }
    }

    /// Whether the present sheet has more rows or columns than may be read, so that the rest of it is passed over.
    pub(super) fn is_past_limit(&self) -> bool {
        self.table.excess.is_some()
    }

    pub(super) fn put(&mut self, row: usize, column: usize, cell: Cell) -> Result<(), TableError> {
        if cell.is_void() || self.is_past_limit() {
            return Ok(());
        }
        // Many cells may share one long text, and a cell far to the right takes those before it too.
        let filled = self.table.row(row).map_or(0, |row| row.cells.len());
        let added = (column.min(MAX_COLUMNS) + 1).saturating_sub(filled).max(1);
        let size = cell.text.len() + cell.remark.as_deref().map_or(0, str::len);
        match self.table.put(row, column, cell) {
            Ok(()) => self.spend(size + added * size_of::<Cell>()),
            Err(excess) => {
                self.table.excess = Some(excess.to_string());
                self.first_excess.get_or_insert(excess);
                Ok(())
            }
        }
    }

    /// Notes that a row is hidden. It is called after the row's cells are put, and in order.
    pub(super) fn hide(&mut self, row: usize) {
        if self.table.row(row).is_some() {
            self.table.hidden_rows.push(row);
        }
    }

    fn spend(&mut self, bytes: usize) -> Result<(), TableError> {
        self.room = self
            .room
            .checked_sub(bytes as u64)
            .ok_or(TableError::TooLargeUnpacked)?;
        Ok(())
    }

    /// Ends the present sheet. The next cell that is put begins another.
    pub(super) fn finish(&mut self, name: String, merges: &[Merge]) -> Result<(), TableError> {
        let width = self.table.width();
        for merge in merges {
            if !self.is_past_limit() {
                self.spread(merge, width)?;
            }
        }
        let table = std::mem::take(&mut self.table);
        self.done.push(Table {
            name: Some(name),
            thousands: Some(','),
            ..table
        });
        Ok(())
    }

    /// A merged cell holds for each of its rows and columns. It makes no row of an empty one.
    fn spread(&mut self, merge: &Merge, width: usize) -> Result<(), TableError> {
        let left = *merge.columns.start();
        let Some(top) = self.table.row(*merge.rows.start()) else {
            return Ok(());
        };
        let cell = top.cell(left).clone();
        if cell.is_empty() {
            return Ok(());
        }
        let rows = &self.table.rows[self
            .table
            .rows
            .partition_point(|row| row.number < top.number)..];
        let rows: Vec<_> = rows
            .iter()
            .map(|row| row.number)
            .take_while(|row| merge.rows.contains(row))
            .collect();
        for row in rows {
            for column in merge.columns.clone().take_while(|&column| column < width) {
                self.put(
                    row,
                    column,
                    Cell {
                        continues_merge: column > left,
                        ..cell.clone()
                    },
                )?;
            }
        }
        Ok(())
    }

    /// A sheet that is past a limit spoils the workbook only if there is no other.
    pub(super) fn into_tables(self) -> Result<Vec<Table>, TableError> {
        let has_sound_sheet = self
            .done
            .iter()
            .any(|table| table.excess.is_none() && !table.rows.is_empty());
        match self.first_excess {
            Some(excess) if !has_sound_sheet => Err(excess),
            _ => Ok(self.done),
        }
    }
}
