//! Unsaved work, kept apart from the game's file. Each window has a folder and holds a lock in it,
//! which the system lets go of however the program ends. So a folder that can be locked was left by a crash.

use super::{Digest, entries, in_words, name_for_now};
use sandtable_exchange::disk::write_atomically;
use sandtable_exchange::pictures::Album;
use sandtable_format::document::Value;
use sandtable_format::file::Source;
use sandtable_format::model::PicturePath;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

const WORK: &str = "work.json";

/// What is known of the work beside the game itself.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Label {
    pub title: String,
    pub file: Option<PathBuf>,
    /// Of that file, as the work began from it.
    pub on_disk: Option<Digest>,
    /// The text of the playtests, if the game has no file for them to lie beside.
    pub playtests: Option<String>,
    /// One branch of a playtest, as the first release kept it.
    #[serde(skip_serializing)]
    pub record: Option<String>,
}

#[derive(Deserialize, Serialize)]
struct Kept {
    label: Label,
    game: String,
}

/// The work as it stands, for the keeper to write.
#[derive(Clone)]
pub struct Snapshot {
    pub label: Label,
    pub source: Arc<Source>,
    pub document: Value,
    pub album: Album,
}

impl Snapshot {
    /// Whether both would be written alike. A restored save may differ only in the comments of its source.
    pub fn is_like(&self, other: &Self) -> bool {
        self.label == other.label
            && self.document == other.document
            && Arc::ptr_eq(&self.source, &other.source)
    }
}

/// A folder that no other window uses.
pub struct Locker {
    pub folder: PathBuf,
    lock: File,
}

impl Locker {
    fn take(folder: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join("lock"))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    /// Deletes the folder, with the work in it.
    pub fn discard(self) {
        let folder = self.folder.clone();
        drop(self);
        _ = fs::remove_dir_all(folder);
    }
}

/// Closing the file is not enough while a process that is being started still shares it.
impl Drop for Locker {
    fn drop(&mut self) {
        _ = self.lock.unlock();
    }
}

/// Work that a crash has left.
pub struct Abandoned {
    pub label: Label,
    pub game: String,
    pub time: String,
    pub locker: Locker,
}

/// Newest first. A file that cannot be read stays where it is.
pub fn abandoned(safe: &Path) -> Vec<Abandoned> {
    let read = |folder: PathBuf| {
        let work = File::open(folder.join(WORK)).ok()?;
        let locker = Locker::take(folder).ok()?;
        let time = in_words(work.metadata().ok()?.modified().ok()?);
        let Kept { label, game } = serde_json::from_reader(io::BufReader::new(work)).ok()?;
        Some(Abandoned {
            label,
            game,
            time,
            locker,
        })
    };
    entries(&safe.join("recovery"))
        .into_iter()
        .filter_map(read)
        .collect()
}

enum Order {
    Keep(Box<Snapshot>),
    Adopt(Locker),
    Forget,
}

/// A thread that writes this window's folder.
pub struct Keeper {
    /// Both are there until it is dropped.
    orders: Option<Sender<Order>>,
    thread: Option<JoinHandle<()>>,
    failures: Receiver<io::Error>,
}

impl Keeper {
    /// `window` is woken if a write fails.
    pub fn start(safe: &Path, window: egui::Context) -> Self {
        let (orders, inbox) = channel();
        let (outbox, failures) = channel();
        let mut folder = OwnFolder {
            parent: safe.join("recovery"),
            locker: None,
            pictures: BTreeSet::new(),
        };
        let thread = std::thread::spawn(move || {
            for order in inbox {
                match order {
                    Order::Keep(snapshot) => {
                        if let Err(error) = folder.write(*snapshot) {
                            let is_heard = outbox.send(error).is_ok();
                            if is_heard {
                                window.request_repaint();
                            }
                        }
                    }
                    Order::Adopt(locker) => folder.replace(Some(locker)),
                    Order::Forget => folder.replace(None),
                }
            }
        });
        Self {
            orders: Some(orders),
            thread: Some(thread),
            failures,
        }
    }

    fn order(&self, order: Order) {
        if let Some(orders) = &self.orders {
            _ = orders.send(order);
        }
    }

    /// Writes the work over what was kept before.
    pub fn keep(&self, snapshot: Snapshot) {
        self.order(Order::Keep(snapshot.into()));
    }

    /// Goes on in the folder that the work was recovered from.
    pub fn adopt(&self, locker: Locker) {
        self.order(Order::Adopt(locker));
    }

    /// Deletes what is kept.
    pub fn forget(&self) {
        self.order(Order::Forget);
    }

    /// Why a write has failed, if one has since this was last asked.
    pub fn failure(&self) -> Option<io::Error> {
        self.failures.try_iter().last()
    }
}

/// What it has been given is written before the program ends, even in a panic.
impl Drop for Keeper {
    fn drop(&mut self) {
        self.orders = None;
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

/// This window's folder, as the keeper's thread holds it.
struct OwnFolder {
    /// Where the folders of all windows are.
    parent: PathBuf,
    /// There is none until there is work to keep.
    locker: Option<Locker>,
    /// Those that the folder has already.
    pictures: BTreeSet<PicturePath>,
}

impl OwnFolder {
    /// The file of the work. The folder is made if there is none yet.
    fn work_file(&mut self) -> io::Result<PathBuf> {
        if let Some(locker) = &self.locker {
            return Ok(locker.folder.join(WORK));
        }
        let name = format!("{}-{}", name_for_now(), std::process::id());
        let folder = self.parent.join(name);
        let file = folder.join(WORK);
        self.locker = Some(Locker::take(folder)?);
        Ok(file)
    }

    fn write(&mut self, mut snapshot: Snapshot) -> io::Result<()> {
        let file = self.work_file()?;
        let kept = Kept {
            label: snapshot.label,
            game: snapshot.source.render(&snapshot.document)?,
        };
        write_atomically(&file, &serde_json::to_vec(&kept)?)?;
        let named = PicturePath::all_in(&snapshot.document);
        if !named.is_subset(&self.pictures) {
            snapshot.album.save_beside(&file, &snapshot.document)?;
            self.pictures.extend(named);
        }
        Ok(())
    }

    /// Deletes the folder, and goes on in another if one is given.
    fn replace(&mut self, next: Option<Locker>) {
        if let Some(locker) = self.locker.take() {
            locker.discard();
        }
        self.locker = next;
        self.pictures.clear();
    }
}
