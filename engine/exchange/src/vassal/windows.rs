//! The two windows in which pieces stand. Each has a board for every scenario.

use super::traits::{AFTER_MOVE, named_key};
use super::xml::Element;
use kurbo::Point;

/// Saved games find a window by its name, so neither ever changes.
pub const MAP: &str = "Map";
pub const RESERVES: &str = "Turns and reinforcements";
/// The zone of the second window that takes the losses.
pub const ELIMINATED: &str = "Eliminated";
/// The zone of the units that a scenario does not use.
pub const UNUSED: &str = "Not in this scenario";

/// Without these a piece cannot be picked up, dragged or flipped.
const HANDLERS: [&str; 11] = [
    "StackMetrics",
    "ForwardToKeyBuffer",
    "Scroller",
    "ForwardToChatter",
    "MenuDisplayer",
    "MapCenterer",
    "StackExpander",
    "PieceMover",
    "KeyBufferer",
    "CounterDetailViewer",
    "Zoomer",
];

/// A board's grid and zones, and what starts on it.
#[derive(Default)]
pub struct BoardContents {
    pub zones: Vec<Element>,
    pub stacks: Vec<Element>,
}

/// Pieces that start at a pixel of a board, from the bottom.
pub fn stack(name: &str, at: Point, pieces: Vec<Element>) -> Element {
    Element::module("map.SetupStack")
        .with("name", name)
        .with("useGridLocation", false)
        .with("x", at.x.round())
        .with("y", at.y.round())
        .holding(pieces)
}

/// The name of a board's picture is known only once that is drawn.
pub struct Board<'a> {
    pub name: &'a str,
    pub picture: String,
    pub contents: &'a BoardContents,
}

/// `arrival` is what the log says of a piece that comes from the other window.
fn window(name: &str, boards: &[Board], arrival: &str) -> Element {
    let mut picker = Element::module("map.BoardPicker");
    let mut stacks = Vec::new();
    for board in boards {
        let zones = Element::board("ZonedGrid").holding(board.contents.zones.clone());
        let choice = Element::module("map.boardPicker.Board")
            .with("name", board.name)
            .with("image", &board.picture)
            .with("reversible", false)
            .holding([zones]);
        picker = picker.holding([choice]);
        for stack in &board.contents.stacks {
            stacks.push(stack.clone().with("owningBoard", board.name));
        }
    }
    Element::module("Map")
        .with("mapName", name)
        .with("moveKey", named_key(AFTER_MOVE))
        .with("onlyReportChangedLocation", true)
        .with_expression(
            "moveWithinFormat",
            "$pieceName$ moved from $previousLocation$ to $location$",
        )
        .with_expression("moveToFormat", arrival)
        .with_expression("createFormat", "$pieceName$ put in $location$")
        .holding([picker])
        .holding(HANDLERS.map(|class| Element::module(&format!("map.{class}"))))
        .holding(stacks)
}

/// `overview_scale` is how small the whole map is shown in its corner.
pub fn map(boards: &[Board], overview_scale: f64) -> Element {
    let thread = Element::module("map.LOS_Thread")
        .with("label", "Sight")
        .with("tooltip", "Draw a line of sight")
        .with("snapStart", true)
        .with("snapEnd", true)
        .with("drawRange", true)
        .with("threadColor", "200,30,30")
        .with_expression(
            "report",
            "* $playerSide$ looks from $FromLocation$ to $ToLocation$",
        );
    let overview = Element::module("map.GlobalMap")
        .with("buttonText", "Overview")
        .with("tooltip", "Show the whole map in a corner")
        .with("scale", format!("{overview_scale:.4}"));
    window(
        MAP,
        boards,
        "$pieceName$ arrived in $location$, from $previousLocation$",
    )
    .with("markMoved", "Always")
    .with("markUnmovedText", "Clear all moved")
    .with("markUnmovedTooltip", "Take away every moved flag and trail")
    .holding([thread, overview])
}

/// The second window, which a button opens.
pub fn reserves(boards: &[Board]) -> Element {
    window(
        RESERVES,
        boards,
        "$pieceName$ went from $previousLocation$ to $location$",
    )
    .with("markMoved", "Never")
    .with("launch", true)
    .with("buttonName", "Turns")
    .with("icon", "")
}
