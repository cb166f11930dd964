//! How far an export has come, and why it may end early.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// Why an export made no file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    /// What was asked for cannot be made. It says why, in a sentence.
    #[error("{0}")]
    Refused(String),
    #[error("The export was cancelled.")]
    Cancelled,
}

impl ExportError {
    /// For an error of the library that writes the file.
    pub fn failed(cause: impl std::fmt::Display) -> Self {
        Self::Refused(format!("The file could not be put together: {cause}."))
    }
}

/// Its clones share their state: a thread reports to it, while another watches and may cancel.
#[derive(Clone)]
pub struct Progress {
    /// The bits of the share that is done.
    done: Arc<AtomicU64>,
    is_cancelled: Arc<AtomicBool>,
    /// The part of the whole that this clone reports on.
    part: Range<f64>,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            done: Arc::default(),
            is_cancelled: Arc::default(),
            part: 0.0..1.0,
        }
    }
}

impl Progress {
    /// From 0 to 1.
    pub fn done(&self) -> f64 {
        f64::from_bits(self.done.load(Ordering::Relaxed))
    }

    /// Asks the export to stop when it next reports.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether any clone has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    fn of_whole(&self, share: f64) -> f64 {
        self.part.start + share * (self.part.end - self.part.start)
    }

    /// A clone for one step of the work, whose 0 to 1 is that part of this one's.
    pub fn part(&self, part: Range<f64>) -> Self {
        Self {
            part: self.of_whole(part.start)..self.of_whole(part.end),
            ..self.clone()
        }
    }

    /// Reports the share that is done. It fails if the export has been cancelled.
    pub fn reach(&self, share: f64) -> Result<(), ExportError> {
        self.done
            .store(self.of_whole(share).to_bits(), Ordering::Relaxed);
        if self.is_cancelled() {
            Err(ExportError::Cancelled)
        } else {
            Ok(())
        }
    }
}
