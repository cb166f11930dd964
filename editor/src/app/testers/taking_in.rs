//! Taking in reports and records, any number at once.

use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::session::Session;
use crate::safekeeping::reports;
use crate::state::{Filing, Notice, Project, TestersPage, Workspace};
use crate::words::{count, day_of};
use egui::Context;
use sandtable_check::Playable;
use sandtable_exchange::disk::{is_bot_heading, is_record, read_file};
use sandtable_exchange::pack::public_game;
use sandtable_format::document::Value;
use sandtable_format::layers::{Checksum, Edition};
use sandtable_playtest::{GameId, Playtest, Report, Setup};
use sandtable_rules::play::Record;
use std::path::{Path, PathBuf};

/// A report is known by its name, and a record by how it begins.
pub fn is_report_or_record(file: &Path) -> bool {
    reports::is_report(file) || read_file(file).is_ok_and(|text| is_record(&text))
}

/// A report, a record or a folder of them is being chosen.
pub struct AddReports;

impl Purpose for AddReports {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("report or record", Report::EXTENSION)
    }

    fn filter(&self) -> (String, Vec<&'static str>) {
        ("Reports and records".into(), vec![Report::EXTENSION, "txt"])
    }

    fn hint(&self) -> &'static str {
        "Type or paste its path, or that of a folder of them."
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        app.take_in(vec![file]);
    }
}

/// A folder stands for the reports and records in it.
fn files_among(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in paths {
        match std::fs::read_dir(&path) {
            Ok(entries) => {
                let inside = entries.flatten().map(|entry| entry.path());
                files.extend(inside.filter(|file| is_report_or_record(file)));
            }
            Err(_) => files.push(path),
        }
    }
    files.sort();
    files
}

impl App {
    /// Files the reports and records among these files and folders, and says which were refused.
    pub(in crate::app) fn take_in(&mut self, paths: Vec<PathBuf>) {
        const TITLE: &str = "The reports were not taken in";
        let earlier = self.earlier_versions();
        let Some(Session {
            project,
            desk,
            views,
            ..
        }) = &mut self.session
        else {
            let text = "Reports are for the designer. Open the game that they are of, and then the reports.";
            return self.show_problem(TITLE, text.into());
        };
        let Some(game) = &project.file else {
            let text = "Save the game first. Its reports are kept in a folder beside its file.";
            return self.show_problem(TITLE, text.into());
        };
        views.played.follow(Some(game));
        let mut filings = Vec::new();
        let mut refusals = Vec::new();
        for file in files_among(paths) {
            let filed = report_in(&file, project, earlier.clone()).and_then(|report| {
                views
                    .played
                    .add(report)
                    .map_err(|error| format!("It cannot be kept: {error}."))
            });
            match filed {
                Ok(filing) => filings.push(filing),
                Err(why) => {
                    let name = file.file_name().unwrap_or_default().to_string_lossy();
                    refusals.push(format!("{name}: {why}"));
                }
            }
        }
        desk.go_to(Workspace::Testers);
        desk.testers.page = TestersPage::Games;
        desk.notice = Some(Notice::done(in_words(&filings)));
        self.close_player();
        if !refusals.is_empty() {
            let title = if filings.is_empty() {
                TITLE
            } else {
                "Some were not taken in"
            };
            self.show_problem(title, first_few(refusals));
        }
    }
}

fn first_few(mut refusals: Vec<String>) -> String {
    const MOST: usize = 6;
    if refusals.len() > MOST {
        let more = refusals.len() - MOST;
        refusals.truncate(MOST);
        refusals.push(format!("And {more} more."));
    }
    refusals.join("\n\n")
}

fn in_words(filings: &[Filing]) -> String {
    let so_many = |kind| filings.iter().filter(|&it| *it == kind).count();
    let mut text = format!("Took in {}.", count(so_many(Filing::New), "new report"));
    if so_many(Filing::Newer) > 0 {
        text += &format!(" Brought {} up to date.", so_many(Filing::Newer));
    }
    if so_many(Filing::Known) > 0 {
        text += &format!(" Had {} already.", so_many(Filing::Known));
    }
    text
}

fn report_in(
    file: &Path,
    project: &Project,
    earlier: impl Iterator<Item = Value>,
) -> Result<Report, String> {
    if !reports::is_report(file) {
        let current = project.history().document().clone();
        return report_of_record(file, project, [current].into_iter().chain(earlier));
    }
    let report = reports::read(file)?;
    // A game may have been given another title since, or other scenarios, but hardly other units too.
    let game = project.game();
    let played = sandtable_format::file::Source::parse(&report.game_text);
    let played = played.map_err(|_| "The game in it is damaged.")?;
    let units = played.document().child("units").and_then(Value::as_table);
    let units = Vec::from_iter(units.into_iter().flat_map(|units| units.keys()));
    let shared = units
        .iter()
        .filter(|&&id| game.units.contains_key(&**id))
        .count();
    if report.title != game.title() && 2 * shared <= units.len() {
        return Err(format!("It is of another game, “{}”.", report.title));
    }
    Ok(report)
}

/// A record holds no game, so it is given the version that its fingerprint fits.
fn report_of_record(
    file: &Path,
    project: &Project,
    mut versions: impl Iterator<Item = Value>,
) -> Result<Report, String> {
    let text =
        read_file(file).map_err(|error| format!("It is no report, and no record: {error}."))?;
    let record = Record::parse(&text).map_err(|fault| format!("It is not a record, at {fault}"))?;
    if record.lines.iter().any(|line| is_bot_heading(line.note)) {
        return Err("It is a bot's game. Those are played in Balance.".into());
    }
    let fitting = |document| {
        Some((
            record.fitting_date(&document, &record.edition).ok()?,
            document,
        ))
    };
    let Some((as_of, document)) = versions.find_map(fitting) else {
        return Err(
            "It was played on a version that is neither this game nor an earlier save of it."
                .into(),
        );
    };
    let edition = Edition {
        as_of,
        ..record.edition.clone()
    };
    let playable = Playable::new(&document, &edition).map_err(|_| "Its scenario has errors.")?;
    let start = playable.start();
    if let Some(lacking) = edition.lacking_in(start.board().game()) {
        return Err(format!("It does not belong here: {lacking}."));
    }
    record
        .replay(&mut start.clone(), |_| {})
        .map_err(|fault| format!("It does not play, at {fault}"))?;
    let setup = Setup {
        edition: edition.clone(),
        ..Setup::default()
    };
    let mut playtest = Playtest::new(start, setup);
    playtest.load("As it was played", &record.lines);
    // Named by its moves, the same record is the same game however often it is dropped.
    let moves = Value::list(record.lines.iter().map(|line| line.text));
    let id = GameId(Checksum::of(&moves).into());
    let written = std::fs::metadata(file).and_then(|about| about.modified());
    let date = day_of(written.unwrap_or(std::time::SystemTime::now()))?;
    let game = public_game(&project.source, &document, &edition)?;
    let mut report =
        Report::of_play(&playtest, id, game.text(), date).ok_or("It names no scenario.")?;
    report.pin_comments(&playtest);
    Ok(report)
}
