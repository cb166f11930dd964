//! The folder beside a game in which its playtesters' reports are kept, a file each.

use sandtable_exchange::disk::{read_bytes, write_atomically};
use sandtable_playtest::Report;
use std::io;
use std::path::{Path, PathBuf};

/// `ford.reports` for `ford.toml`.
pub fn folder_of(game: &Path) -> PathBuf {
    game.with_extension("reports")
}

/// Fails with a sentence.
pub fn read(file: &Path) -> Result<Report, String> {
    Report::read(&read_bytes(file).map_err(|error| format!("It cannot be read: {error}."))?)
}

/// It is told by the extension alone.
pub fn is_report(file: &Path) -> bool {
    file.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(Report::EXTENSION))
}

/// Every report in a folder with its file, and what is wrong with those that cannot be read.
pub fn read_all(folder: &Path) -> (Vec<(PathBuf, Report)>, Vec<String>) {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files = Vec::from_iter(entries.map(|entry| entry.path()).filter(|it| is_report(it)));
    files.sort();
    let mut reports = Vec::new();
    let mut problems = Vec::new();
    for file in files {
        match read(&file) {
            Ok(report) => reports.push((file, report)),
            Err(why) => problems.push(format!("{}: {why}", file.display())),
        }
    }
    (reports, problems)
}

/// Writes a report under a name that no file has.
pub fn add(folder: &Path, report: &Report) -> io::Result<PathBuf> {
    std::fs::create_dir_all(folder)?;
    let mut number = 1;
    loop {
        let name = format!(
            "{}-{}-{number}.{}",
            report.date,
            report.game,
            Report::EXTENSION
        );
        let file = folder.join(name);
        if file.symlink_metadata().is_err() {
            write_atomically(&file, &report.bytes())?;
            return Ok(file);
        }
        number += 1;
    }
}

/// Moves a report into the folder `removed`, from which it can be dropped on the window again.
pub fn set_aside(file: &Path) -> io::Result<()> {
    let report = read(file).map_err(io::Error::other)?;
    add(&file.with_file_name("removed"), &report)?;
    std::fs::remove_file(file)
}
