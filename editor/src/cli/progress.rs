//! The bar that a long command shows, if standard error is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sandtable_scene::render::Progress;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// It goes when it is dropped.
pub fn bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} to go");
    ProgressBar::new(steps)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}

/// Does some work that tells how far it has got.
pub fn watching<T>(work: impl FnOnce(&Progress) -> T) -> T {
    const STEPS: u64 = 1000;
    let progress = &Progress::default();
    let (at_work, ended) = channel::<()>();
    std::thread::scope(|threads| {
        threads.spawn(move || {
            let bar = bar(STEPS);
            while ended.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((progress.done() * STEPS as f64) as u64);
            }
        });
        let result = work(progress);
        drop(at_work);
        result
    })
}
