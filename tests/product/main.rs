//! The whole product, used as a designer uses it: by mouse, keyboard and command line.

mod addenda;
mod balance;
mod command_line;
mod designer;
mod fighting;
mod files;
mod findings;
mod first_game;
mod looks;
mod map_tools;
mod mending;
mod playtest;
mod records;
mod rules_charts;
mod rules_forms;
mod rules_naming;
mod rules_targets;
mod samples;
mod schedule;
mod sheets;
mod tiled;
