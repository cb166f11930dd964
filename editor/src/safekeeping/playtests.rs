//! The file in which a game's playtests are kept, and the thread that writes it as they are played.

use super::place_for;
use sandtable_exchange::disk::write_atomically;
use sandtable_playtest::KeptPlay;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use std::{fs, io};

const EXTENSION: &str = "playtests.json";
/// The least time between two writes, so that a bot at full speed does not keep the disk busy.
const PAUSE: Duration = Duration::from_millis(300);

/// The files that may hold a game's playtests, the best first: beside the game or, where nothing can be written
/// there, in the safe.
pub fn files_of_game(game: &Path, safe: Option<&Path>) -> Vec<PathBuf> {
    let mut files = vec![game.with_extension(EXTENSION)];
    files.extend(
        safe.map(|safe| place_for(&safe.join("playtests"), game).with_extension(EXTENSION)),
    );
    files
}

/// A sample has no file to lie beside.
pub fn file_of_sample(name: &str, safe: &Path) -> PathBuf {
    safe.join("sample-playtests")
        .join(name)
        .with_extension(EXTENSION)
}

struct PlayFile {
    path: PathBuf,
    /// As this window last read or wrote it. Any other text is another window's.
    seen: Option<String>,
}

impl PlayFile {
    /// What has come into it since it was last seen. A file that cannot be read stays unseen, and so is never written.
    fn news(&mut self) -> Result<Option<KeptPlay>, String> {
        let text = match fs::read_to_string(&self.path) {
            Ok(text) if self.seen.as_ref() == Some(&text) => return Ok(None),
            Ok(text) => text,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(error.to_string()),
        };
        let play = KeptPlay::parse(&text)?;
        self.seen = Some(text);
        Ok(Some(play))
    }

    /// With no text, there is no file.
    fn write(&mut self, text: Option<&str>) -> io::Result<()> {
        match text {
            None if self.path.exists() => fs::remove_file(&self.path)?,
            Some(text) if self.seen.as_deref() != Some(text) || !self.path.exists() => {
                fs::create_dir_all(self.path.parent().unwrap_or(Path::new(".")))?;
                write_atomically(&self.path, text)?;
            }
            _ => {}
        }
        self.seen = text.map(String::from);
        Ok(())
    }
}

/// The files of one game's playtests.
pub struct PlayFiles {
    files: Vec<PlayFile>,
    /// What other windows have put in them. It is written back with this window's own play.
    foreign: KeptPlay,
}

impl PlayFiles {
    /// The best place comes first. Nothing is read yet.
    pub fn new(paths: &[PathBuf]) -> Self {
        let files = paths
            .iter()
            .map(|path| PlayFile {
                path: path.clone(),
                seen: None,
            })
            .collect();
        Self {
            files,
            foreign: KeptPlay::default(),
        }
    }

    /// All the play in them, and what is wrong if one cannot be read.
    pub fn read(&mut self) -> (KeptPlay, Option<String>) {
        let mut all = KeptPlay::default();
        let mut problem = None;
        for file in &mut self.files {
            match file.news() {
                Ok(play) => all.absorb(play.unwrap_or_default()),
                Err(why) => {
                    problem = Some(format!(
                        "{} is left as it is, since {why}",
                        file.path.display()
                    ))
                }
            }
        }
        (all, problem)
    }

    /// Writes the first file that will take it, and clears the rest.
    fn write(&mut self, mut play: KeptPlay) -> Result<(), String> {
        let mut failure = String::new();
        let mut usable = Vec::new();
        for file in &mut self.files {
            match file.news() {
                Ok(news) => {
                    self.foreign.absorb(news.unwrap_or_default());
                    usable.push(file);
                }
                Err(why) => failure = format!("{}: {why}", file.path.display()),
            }
        }
        play.absorb(self.foreign.clone());
        let mut unwritten = if play.is_untouched() {
            None
        } else {
            Some(play.text())
        };
        for file in usable {
            match file.write(unwritten.as_deref()) {
                Ok(()) => unwritten = None,
                Err(error) => failure = format!("{}: {error}", file.path.display()),
            }
        }
        if unwritten.is_some() {
            Err(failure)
        } else {
            Ok(())
        }
    }
}

/// A thread that writes a game's playtests.
pub struct PlayKeeper {
    /// Both are there until it is dropped.
    orders: Option<Sender<KeptPlay>>,
    thread: Option<JoinHandle<()>>,
    outcomes: Receiver<Result<(), String>>,
}

impl PlayKeeper {
    /// `window` is woken if a write fails.
    pub fn start(mut files: PlayFiles, window: egui::Context) -> Self {
        let (orders, inbox) = channel();
        let (outbox, outcomes) = channel();
        let thread = std::thread::spawn(move || {
            let mut due = Instant::now();
            while let Some(play) = latest(&inbox, due) {
                let outcome = files.write(play);
                let has_failed = outcome.is_err();
                let is_heard = outbox.send(outcome).is_ok();
                if is_heard && has_failed {
                    window.request_repaint();
                }
                due = Instant::now() + PAUSE;
            }
        });
        Self {
            orders: Some(orders),
            thread: Some(thread),
            outcomes,
        }
    }

    /// Has this play written soon, unless newer play comes first.
    pub fn keep(&self, play: KeptPlay) {
        if let Some(orders) = &self.orders {
            _ = orders.send(play);
        }
    }

    /// How the last write went, if there has been one since this was asked.
    pub fn outcome(&self) -> Option<Result<(), String>> {
        self.outcomes.try_iter().last()
    }
}

/// Waits for play to write, and then for newer play until a time.
fn latest(inbox: &Receiver<KeptPlay>, due: Instant) -> Option<KeptPlay> {
    let mut play = inbox.recv().ok()?;
    loop {
        match inbox.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(newer) => play = newer,
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => return Some(play),
        }
    }
}

/// What it has been given is written before the game is closed, even in a panic.
impl Drop for PlayKeeper {
    fn drop(&mut self) {
        self.orders = None;
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}
