//! Notices that a file has been touched. It looks once a second, which also works in a folder on
//! another machine, and wakes the window only when there is news.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const PAUSE: Duration = Duration::from_secs(1);

/// A thread that looks at one file.
pub struct Watch {
    pub file: PathBuf,
    is_touched: Arc<AtomicBool>,
}

impl Watch {
    /// Its thread ends when it is dropped. It begins as touched, since the file may have changed since it was read.
    pub fn start(file: &Path, window: egui::Context) -> Self {
        let is_touched = Arc::new(AtomicBool::new(true));
        let watched = file.to_owned();
        let look = move || {
            watched
                .metadata()
                .ok()
                .map(|about| (about.modified().ok(), about.len()))
        };
        let flag = Arc::downgrade(&is_touched);
        let mut last = look();
        std::thread::spawn(move || {
            while let Some(flag) = flag.upgrade() {
                let now = look();
                if now != last {
                    last = now;
                    flag.store(true, Ordering::Relaxed);
                    window.request_repaint();
                }
                drop(flag);
                std::thread::sleep(PAUSE);
            }
        });
        Self {
            file: file.into(),
            is_touched,
        }
    }

    /// Whether it has been touched since this was last asked.
    pub fn has_news(&self) -> bool {
        self.is_touched.swap(false, Ordering::Relaxed)
    }
}
