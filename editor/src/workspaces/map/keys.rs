//! The keys that mean something only on the map.

use super::clipboard;
use crate::canvas::Stage;
use crate::state::Command;
use crate::state::map::TypedNumber;
use crate::state::{Scope, Selection, Tool};
use crate::tools::Stroke;
use crate::widgets;
use egui::{Event, Key, Ui};
use sandtable_format::hex::Turn;

/// Digits that follow each other within this many seconds make one number.
const PAUSE: f64 = 0.8;

/// Escape, Enter, the clipboard, the turning of hexes, and the numbers of terrains.
pub fn take(ui: &Ui, scope: &mut Scope, stage: &Stage, stroke: &mut Option<Stroke>) {
    let is_escaped = widgets::is_pressed(ui, Key::Escape);
    // Enter belongs to whatever has the keyboard, such as the cursor on the map.
    let is_entered =
        widgets::is_pressed(ui, Key::Enter) && ui.memory(|memory| memory.focused().is_none());
    if is_escaped {
        escape(scope, stroke.take());
    } else if is_entered && scope.desk.map.picking.is_some() {
        scope.desk.stop_picking();
    }
    if widgets::is_keyboard_claimed(ui) || stroke.is_some() || scope.desk.map.draft.is_some() {
        return;
    }
    // Shift is not ruled out by a shortcut that lacks it, so the one that has it goes first.
    let turns = [
        Turn::Flip,
        Turn::Mirror,
        Turn::Clockwise,
        Turn::Anticlockwise,
    ]
    .map(Command::TurnHexes);
    for command in turns.into_iter().chain([Command::SelectAllHexes]) {
        if command
            .shortcut()
            .is_some_and(|keys| ui.input_mut(|input| input.consume_shortcut(&keys)))
        {
            scope.run(command);
        }
    }
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Cut => scope.run(Command::CutHexes),
            Event::Copy => scope.run(Command::CopyHexes),
            Event::Paste(text) => clipboard::paste(scope, &text, stage.pointer()),
            Event::Text(text) => {
                let digits = text.chars().filter_map(|sign| sign.to_digit(10));
                for digit in digits {
                    choose_terrain(scope, digit as usize, ui.input(|input| input.time));
                }
            }
            _ => {}
        }
    }
}

/// Each press gives up one thing: the stroke, the picking, the draft, the selection or the tool.
fn escape(scope: &mut Scope, stroke: Option<Stroke>) {
    let desk = &mut *scope.desk;
    let tool = desk.map.tool;
    if let Some(stroke) = stroke {
        stroke.abandon(scope);
    } else if desk.map.picking.is_some() {
        desk.stop_picking();
    } else if desk.map.draft.is_some() {
        desk.map.draft = None;
    } else if tool == Tool::SELECT || (tool.selects_hexes() && desk.selection != Selection::Nothing)
    {
        desk.selection = Selection::Nothing;
    } else {
        desk.map.tool = Tool::SELECT;
    }
}

fn choose_terrain(scope: &mut Scope, digit: usize, now: f64) {
    let terrains = &scope.game().terrain;
    let before = &scope.desk.map.typed_terrain;
    let longer = 10 * before.number + digit;
    let goes_on = now - before.time < PAUSE && longer <= terrains.len();
    let number = if goes_on { longer } else { digit };
    scope.desk.map.typed_terrain = TypedNumber { number, time: now };
    if let Some((id, _)) = number
        .checked_sub(1)
        .and_then(|index| terrains.get_index(index))
    {
        scope.desk.take_up_terrain(id.clone());
    }
}
