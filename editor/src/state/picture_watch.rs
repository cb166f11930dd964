//! Notices that a picture of the open game has gone, or has come back. It looks once a second, and
//! wakes the window only when there is news.

use egui::mutex::Mutex;
use sandtable_exchange::pictures::Album;
use sandtable_format::model::{MissingPictures, PicturePath};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

const PAUSE: Duration = Duration::from_secs(1);

/// The thread that looks for the pictures.
pub struct PictureWatch(Arc<Mutex<Watched>>);

#[derive(Clone, Default)]
struct Watched {
    album: Album,
    pictures: BTreeSet<PicturePath>,
    /// As the findings have it.
    missing: MissingPictures,
    has_news: bool,
}

impl PictureWatch {
    /// Its thread ends when it is dropped.
    pub fn start(window: egui::Context) -> Self {
        let watch = Self(Arc::default());
        let shared = Arc::downgrade(&watch.0);
        std::thread::spawn(move || {
            while let Some(watched) = shared.upgrade() {
                // The disk may be slow, so the window is not kept from the lock meanwhile.
                let seen = watched.lock().clone();
                if !seen.has_news && seen.album.missing(&seen.pictures) != seen.missing {
                    watched.lock().has_news = true;
                    window.request_repaint();
                }
                drop(watched);
                std::thread::sleep(PAUSE);
            }
        });
        watch
    }

    /// Watches the pictures of a game that has just been checked.
    pub fn expect(&self, pictures: BTreeSet<PicturePath>, missing: MissingPictures) {
        let mut watched = self.0.lock();
        watched.pictures = pictures;
        watched.missing = missing;
        watched.has_news = false;
    }

    /// Whether other pictures are missing than were expected. They are sought in this album from
    /// here on.
    pub fn has_news(&self, album: &Album) -> bool {
        let mut watched = self.0.lock();
        watched.album = album.clone();
        watched.has_news
    }
}
