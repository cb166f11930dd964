//! The games of a batch as a table, with one row for each.

use super::{PlayedGame, Totals};
use sandtable_format::wording::spreadsheet::guarded_unless_figure;
use sandtable_rules::board::Board;
use sandtable_rules::rules::Verdict;

impl PlayedGame {
    /// Its cells in the table of games, after the game's number.
    fn cells(&self, board: &Board) -> Vec<String> {
        let winner = match self.verdict {
            Some(Verdict::Won(side)) => board.side_name(side),
            Some(Verdict::Draw) => "Draw".into(),
            None => "Unfinished".into(),
        };
        let mut cells = vec![winner];
        cells.extend(self.scores.iter().map(i64::to_string));
        cells.extend(self.steps_lost.iter().map(u32::to_string));
        cells.push(self.turns.to_string());
        cells.push(self.inputs.to_string());
        cells
    }
}

impl Totals {
    /// The head of a table with one row for each game.
    pub fn headings(board: &Board) -> Vec<String> {
        let mut headings = vec!["Bot game".into(), "Winner".into()];
        for figure in ["Score", "Steps lost"] {
            for side in board.sides() {
                headings.push(format!("{figure}: {}", board.side_name(side)));
            }
        }
        headings.extend(["Turns".into(), "Inputs".into()]);
        headings
    }

    /// One row for each game, to go under [`Self::headings`]. Games are numbered from 1 here.
    pub fn rows(&self, board: &Board) -> impl Iterator<Item = Vec<String>> {
        self.games.iter().map(|(number, game)| {
            let mut row = vec![(number + 1).to_string()];
            row.extend(game.cells(board));
            row
        })
    }
}

/// One row for each game of each version, as CSV. The versions must have the same sides.
pub fn as_csv(versions: &[(&str, &Board, &Totals)]) -> Result<String, csv::Error> {
    let mut table = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    if let Some((_, board, _)) = versions.first() {
        let mut headings = Totals::headings(board);
        headings.insert(0, "Version".into());
        table.write_record(headings)?;
    }
    for &(name, board, totals) in versions {
        for mut row in totals.rows(board) {
            row.insert(0, name.into());
            table.write_record(row.iter().map(|cell| guarded_unless_figure(cell)))?;
        }
    }
    let bytes = table.into_inner().map_err(|error| error.into_error())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
