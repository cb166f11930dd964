//! The engine's tests, in one binary so that they link once.

mod addenda;
mod arrival_odds;
mod bots;
mod cases;
mod changes;
mod editing;
mod explanations;
mod findings;
mod fixes;
mod geometry;
mod helpers;
mod mutations;
mod pasting;
mod pictures;
mod publishing;
mod random_edits;
mod random_play;
mod records;
mod references;
mod saving;
mod schema;
mod sheet_editions;
mod sheets;
mod targets;
mod whole_games;
mod wording;
