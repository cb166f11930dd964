//! Work that the window does not wait for.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

/// Counts the versions of what the workspaces show, across all games opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    /// One that has never been given out.
    pub fn next() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

/// It is given a way to ask whether it is no longer wanted, and may then give up.
type Job<T> = Box<dyn FnOnce(&(dyn Fn() -> bool + Sync)) -> Option<T> + Send>;

/// A job ended in a fault of the program's own.
pub struct Failed;

/// A thread that works something out for each revision. A newer request cancels an older one.
pub struct Worker<T> {
    wanted: Arc<AtomicU64>,
    requests: Sender<(Revision, Job<T>)>,
    answers: Receiver<(Revision, Result<T, Failed>)>,
}

impl<T: Send + 'static> Worker<T> {
    /// Starts the thread, which wakes the window whenever it has an answer.
    pub fn start(window: egui::Context) -> Self {
        let wanted = Arc::new(AtomicU64::new(0));
        let (requests, inbox) = channel::<(Revision, Job<T>)>();
        let (outbox, answers) = channel();
        let latest = wanted.clone();
        std::thread::spawn(move || {
            for (revision, job) in inbox {
                let is_stale = || latest.load(Ordering::Relaxed) != revision.0;
                let work = AssertUnwindSafe(|| if is_stale() { None } else { job(&is_stale) });
                let answer = catch_unwind(work).map_err(|_| Failed).transpose();
                if let Some(answer) = answer
                    && outbox.send((revision, answer)).is_ok()
                {
                    window.request_repaint();
                }
            }
        });
        Self {
            wanted,
            requests,
            answers,
        }
    }

    /// Asks for a revision's answer, once, and returns it when it has come.
    pub fn poll(
        &self,
        revision: Revision,
        job: impl FnOnce() -> Job<T>,
    ) -> Option<Result<T, Failed>> {
        self.ask(revision, job);
        self.answer(revision)
    }

    fn ask(&self, revision: Revision, job: impl FnOnce() -> Job<T>) {
        if self.wanted.swap(revision.0, Ordering::Relaxed) != revision.0 {
            _ = self.requests.send((revision, job()));
        }
    }

    fn answer(&self, revision: Revision) -> Option<Result<T, Failed>> {
        self.answers
            .try_iter()
            .find(|(answered, _)| *answered == revision)
            .map(|(_, answer)| answer)
    }
}

/// One job at a time, begun when it is called for. Another takes its place.
pub struct Errand<T> {
    worker: Option<Worker<T>>,
    awaited: Option<Revision>,
}

impl<T> Default for Errand<T> {
    fn default() -> Self {
        Self {
            worker: None,
            awaited: None,
        }
    }
}

impl<T: Send + 'static> Errand<T> {
    /// Begins a job. It is given a way to ask whether it is no longer wanted.
    pub fn start(
        &mut self,
        window: &egui::Context,
        job: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> T + Send + 'static,
    ) {
        let worker = self
            .worker
            .get_or_insert_with(|| Worker::start(window.clone()));
        let revision = Revision::next();
        self.awaited = Some(revision);
        worker.ask(revision, || Box::new(move |is_stale| Some(job(is_stale))));
    }

    /// Whether an answer has yet to be collected.
    pub fn is_busy(&self) -> bool {
        self.awaited.is_some()
    }

    /// Tells the job that it is no longer wanted, and awaits no answer.
    pub fn cancel(&mut self) {
        self.awaited = None;
        if let Some(worker) = &self.worker {
            worker.wanted.store(0, Ordering::Relaxed);
        }
    }

    /// The answer, once.
    pub fn collect(&mut self) -> Option<Result<T, Failed>> {
        let answer = self.worker.as_ref()?.answer(self.awaited?)?;
        self.awaited = None;
        Some(answer)
    }
}
