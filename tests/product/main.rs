//! The whole product, used as a designer uses it: by mouse, keyboard and command line.

mod addenda;
mod asking;
mod balance;
mod command_line;
mod designer;
mod fighting;
mod files;
mod findings;
mod first_game;
mod map_tools;
mod mending;
mod playtest;
mod records;
mod reshaping;
mod rules_charts;
mod rules_forms;
mod rules_naming;
mod rules_targets;
mod samples;
mod scans;
mod schedule;
mod selecting;
mod sheets;
mod tracing;
mod unit_import;
mod unit_table;
