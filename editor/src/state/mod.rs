//! What the editor knows. Panels read the [`Project`], change the [`Desk`] as they please, and
//! queue [`Action`]s for anything more.
//!
//! The project knows nothing of the desk. What changes both, such as an edit or a save, is in the
//! files beside the two folders.

mod background_checks;
pub mod bot_batch;
mod command;
mod desk;
mod editing;
mod open_pack;
mod picture_watch;
mod piles_in_play;
mod played_games;
mod playtest_screen;
mod playtests;
mod project;
mod saved_view;
mod saving;
mod scope;

pub use background_checks::Checker;
pub use command::Command;
pub use desk::ask_the_rules::{AskingDesk, Inquiry, Yardstick};
pub use desk::camera::{Camera, Extents};
pub use desk::map_layer::MapLayer;
pub use desk::notice::Notice;
pub use desk::question::{MissingForPaste, Named, OverriddenStep, PastePreview, Question};
pub use desk::rules::{Page, RecipeInHand};
pub use desk::selection::{Hexes, Selection};
pub use desk::testers::{ReplayRequest, TestersPage};
pub use desk::tool::Tool;
pub use desk::tracing::{Aligning, TracingView};
pub use desk::workspace::Workspace;
pub use desk::{AfterEdit, Desk, addenda, forces, map, unit_listing};
pub use editing::Work;
pub use open_pack::{GameForm, OpenPack, by_lot, start_of, turn_to};
pub use piles_in_play::{PilesInPlay, face_of};
pub use played_games::{Filing, PlayedGame, PlayedGames};
pub use playtest_screen::{Pace, PlaytestScreen};
pub use playtests::Playtests;
pub use project::{OnDisk, Placement, Project, changed_by};
pub use sandtable_exchange::disk::read_file;
pub use sandtable_scene::Pile;
pub use saved_view::SavedView;
pub use scope::{Action, PictureUse, Scope, WindowTask};
