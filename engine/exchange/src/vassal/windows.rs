//! The two windows in which pieces stand. Each has a board for every scenario.

use super::traits::{AFTER_MOVE, named_key};
use super::xml::Element;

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
pub struct Layout {
    pub zones: Vec<Element>,
    pub stacks: Vec<Element>,
}

/// The name of a board's picture is known only once that is drawn.
pub struct Board<'a> {
    pub name: &'a str,
    pub picture: String,
    pub layout: &'a Layout,
}

fn window(name: &str, boards: &[Board], arrival: &str) -> Element {
    let mut picker = Element::module("map.BoardPicker");
    let mut stacks = Vec::new();
    for Board {
        name,
        picture,
        layout,
    } in boards
    {
        let board = Element::module("map.boardPicker.Board")
            .with("name", name)
            .with("image", picture)
            .with("reversible", false);
        picker = picker
            .holding([board.holding([Element::board("ZonedGrid").holding(layout.zones.clone())])]);
        stacks.extend(
            layout
                .stacks
                .iter()
                .map(|it| it.clone().with("owningBoard", name)),
        );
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
