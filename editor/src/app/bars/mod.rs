//! The bars above and below the workspace.

pub mod context_bar;
pub mod edit_target;
pub mod status_bar;
pub mod title_bar;
