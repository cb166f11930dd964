//! Work that is shared out among the cores, if the feature `threads` is on.

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// The results are in the order of the inputs.
pub(super) fn map_all<T: Send>(inputs: Vec<u32>, work: impl Fn(u32) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "threads")]
    let inputs = inputs.into_par_iter();
    #[cfg(not(feature = "threads"))]
    let inputs = inputs.into_iter();
    inputs.map(work).collect()
}

/// Does `own` on this thread, and `other` meanwhile.
#[cfg(feature = "threads")]
pub(super) fn meanwhile<T>(other: impl FnOnce() + Send, own: impl FnOnce() -> T) -> T {
    rayon::in_place_scope(|scope| {
        scope.spawn(|_| other());
        own()
    })
}

#[cfg(not(feature = "threads"))]
pub(crate) fn meanwhile<T>(other: impl FnOnce() + Send, own: impl FnOnce() -> T) -> T {
    other();
    own()
}
