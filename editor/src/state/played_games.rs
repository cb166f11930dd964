//! The games that people have played and reported, as they lie in the folder beside the game.

use crate::safekeeping::reports;
use sandtable_exchange::disk::write_atomically;
use sandtable_playtest::{GameId, GameResult, Pin, Report, Seat};
use std::io;
use std::path::{Path, PathBuf};

/// The reports of the open game.
#[derive(Default)]
pub struct PlayedGames {
    /// A game that has no file has none.
    folder: Option<PathBuf>,
    reports: Vec<(PathBuf, Report)>,
    /// What is wrong with each file in the folder that cannot be read.
    pub problems: Vec<String>,
}

/// One game. Each of its players may have reported it.
pub struct PlayedGame<'a> {
    /// The one that tells most of the game comes first. There is at least one.
    pub reports: Vec<&'a Report>,
}

impl<'a> PlayedGame<'a> {
    /// The report that tells most of the game.
    pub fn main(&self) -> &'a Report {
        self.reports[0]
    }

    /// A player may have given a name only in his own report.
    fn seats(&self) -> Vec<&'a Seat> {
        let mut seats = Vec::new();
        for seat in &self.main().seats {
            let mut told = self.reports.iter().filter_map(|it| it.seat(&seat.side));
            seats.push(told.find(|it| !it.player.trim().is_empty()).unwrap_or(seat));
        }
        seats
    }

    /// “Ann v Bo”.
    pub fn players(&self) -> String {
        Vec::from_iter(self.seats().iter().map(|seat| seat.name())).join(" v ")
    }

    /// “Ann as Blue”, of each player who gave a name.
    pub fn sides_played(&self) -> Vec<String> {
        let named = self
            .seats()
            .into_iter()
            .filter(|it| !it.player.trim().is_empty());
        Vec::from_iter(named.map(|seat| format!("{} as {}", seat.name(), seat.side_name)))
    }

    /// Each with the report that it came in.
    pub fn pins(&self) -> Vec<(&'a Report, &'a Pin)> {
        let mut pins = Vec::new();
        for &report in &self.reports {
            pins.extend(report.pins.iter().map(|pin| (report, pin)));
        }
        pins
    }
}

/// What became of a report that was handed in.
#[derive(PartialEq)]
pub enum Filing {
    New,
    /// It takes the place of an earlier report of the same game by the same player.
    Newer,
    Known,
}

/// A finished game is further on than any other, and a longer record than a shorter.
fn progress(report: &Report) -> impl Ord + use<> {
    let inputs = report.record.as_ref().map_or(0, |it| it.lines().count());
    (report.result != GameResult::Unfinished, inputs)
}

impl PlayedGames {
    /// Reads the folder if the game has just been opened. Reports go with a game to its new file.
    pub fn follow(&mut self, game: Option<&Path>) {
        let folder = game.map(reports::folder_of);
        if folder == self.folder {
            return;
        }
        let brought = std::mem::take(&mut self.reports);
        self.folder = folder;
        self.read_again();
        for (file, report) in brought {
            if let Err(error) = self.add(report) {
                let text = format!("{} could not be copied: {error}.", file.display());
                self.problems.push(text);
            }
        }
    }

    fn read_again(&mut self) {
        if let Some(folder) = &self.folder {
            (self.reports, self.problems) = reports::read_all(folder);
        }
    }

    /// Where the reports lie, once the game has a file.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The latest first.
    pub fn games(&self) -> Vec<PlayedGame<'_>> {
        let mut games = std::collections::BTreeMap::<GameId, Vec<&Report>>::new();
        for (_, report) in &self.reports {
            games.entry(report.game).or_default().push(report);
        }
        let mut games = Vec::from_iter(games.into_values().map(|reports| PlayedGame { reports }));
        for game in &mut games {
            if game.reports.len() > 1 {
                game.reports
                    .sort_by_cached_key(|it| std::cmp::Reverse(progress(it)));
            }
        }
        games.sort_by_key(|game| std::cmp::Reverse(game.main().date));
        games
    }

    /// The game with this id, if it has been reported.
    pub fn game(&self, id: GameId) -> Option<PlayedGame<'_>> {
        self.games().into_iter().find(|game| game.main().game == id)
    }

    fn place_of(&self, report: &Report) -> Option<usize> {
        let is_same =
            |other: &Report| other.game == report.game && other.reporter == report.reporter;
        self.reports.iter().position(|(_, other)| is_same(other))
    }

    /// Keeps a report. One that it supersedes is set aside, and not deleted.
    pub fn add(&mut self, report: Report) -> io::Result<Filing> {
        let folder = self.folder.clone();
        let folder = folder.ok_or_else(|| io::Error::other("the game has no file yet"))?;
        let earlier = self.place_of(&report);
        if let Some((_, earlier)) = earlier.map(|place| &self.reports[place]) {
            let is_behind = progress(&report) < progress(earlier) || report.date < earlier.date;
            // What the designer has filled in for a record stays when the record is dropped again.
            if *earlier == report || is_behind || report.reporter.is_none() {
                return Ok(Filing::Known);
            }
        }
        let file = reports::add(&folder, &report)?;
        self.reports.push((file, report));
        let Some(earlier) = earlier else {
            return Ok(Filing::New);
        };
        reports::set_aside(&self.reports[earlier].0)?;
        self.reports.remove(earlier);
        Ok(Filing::Newer)
    }

    /// Keeps what the designer has entered, of a new game or of one that is here.
    pub fn enter(&mut self, report: Report) -> io::Result<()> {
        let Some(place) = self.place_of(&report) else {
            return self.add(report).map(drop);
        };
        write_atomically(&self.reports[place].0, &report.bytes())?;
        self.reports[place].1 = report;
        Ok(())
    }

    /// Sets all the reports of a game aside.
    pub fn remove(&mut self, game: GameId) -> io::Result<()> {
        while let Some(place) = self.reports.iter().position(|(_, it)| it.game == game) {
            reports::set_aside(&self.reports[place].0)?;
            self.reports.remove(place);
        }
        Ok(())
    }
}
