//! The one list that feeds the menus, the shortcuts and the command palette.

use crate::state::Command::{self, *};
use crate::state::{Desk, Inquiry, MapLayer, Workspace};
use crate::tools::RAIL;
use egui::{Key, KeyboardShortcut, Modifiers};
use sandtable_format::hex::Turn;
use std::sync::LazyLock;

/// Each menu with its groups of commands. That of the tools is filled from their rail.
const LISTED: &[(&str, &[&[Command]])] = &[
    (
        "File",
        &[
            &[NewGame, Open, OpenByPath],
            &[Save, SaveAs, SaveToPath, RestoreSave],
            &[ImportMap, ImportUnits, ImportAddenda, AddReports],
            &[ExportMap, ExportKit, ExportModule, ExportPack],
            &[ExportUnits, ExportAddenda, ExportBatch],
            &[Close, Quit],
        ],
    ),
    (
        "Edit",
        &[
            &[Undo, Redo],
            &[CutHexes, CopyHexes, PasteHexes, Delete],
            &[SelectAllHexes, SelectLikeHexes],
            &[
                TurnHexes(Turn::Clockwise),
                TurnHexes(Turn::Anticlockwise),
                TurnHexes(Turn::Mirror),
                TurnHexes(Turn::Flip),
            ],
            &[ResizeMap, CutOutHexes, Numbering],
            &[Palette],
        ],
    ),
    (
        "View",
        &[
            &[
                Show(Workspace::Map),
                Show(Workspace::Forces),
                Show(Workspace::Schedule),
                Show(Workspace::Rules),
                Show(Workspace::Addenda),
                Show(Workspace::Balance),
                Show(Workspace::Testers),
            ],
            &[ZoomIn, ZoomOut, ZoomToFit, ZoomToSheet, GoToHex],
            &[MapOnly, ToggleMinimap],
            &[
                Toggle(MapLayer::Findings),
                Toggle(MapLayer::Changes),
                Toggle(MapLayer::Counters),
                Toggle(MapLayer::Names),
                Toggle(MapLayer::Numbers),
                Toggle(MapLayer::Zones),
                Toggle(MapLayer::Roads),
                Toggle(MapLayer::Hexsides),
                Toggle(MapLayer::Terrain),
                Toggle(MapLayer::Elevation),
            ],
            &[SwitchTheme],
        ],
    ),
    (
        "Aids",
        &[
            &[TraceScan, Blink],
            &[
                Ask(Inquiry::Reach),
                Ask(Inquiry::Sight),
                Ask(Inquiry::Zones),
                Ask(Inquiry::Supply),
                Ask(Inquiry::Distance),
            ],
        ],
    ),
    ("Tools", &[]),
    (
        "Game",
        &[
            &[Playtest, RestartPlaytest, EndPhase],
            &[SaveRecord, OpenRecord, SavePosition, SaveExample],
            &[
                AddUnit,
                AddFormation,
                AddTrack,
                AddBox,
                AddVariant,
                AddCondition,
            ],
            &[AddAddendum, Compare, SecondPrinting],
            &[AddScenario, DeriveScenario, CopyScenario, DeleteScenario],
            &[Settings],
        ],
    ),
    ("Help", &[&[Manual, Tour, Shortcuts, About]]),
];

/// A menu's name and its groups of commands.
pub type Menu = (&'static str, Vec<Vec<Command>>);

/// Those of the editor's window.
pub static MENUS: LazyLock<Vec<Menu>> = LazyLock::new(|| {
    let tools = || {
        RAIL.iter()
            .map(|group| group.iter().map(|kit| Use(kit.tool)).collect())
            .collect()
    };
    let groups = |listed: &[&[Command]]| {
        // The menu that lists nothing is that of the tools, which come from the rail.
        if listed.is_empty() {
            tools()
        } else {
            listed.iter().map(|it| it.to_vec()).collect()
        }
    };
    LISTED
        .iter()
        .map(|&(name, listed)| (name, groups(listed)))
        .collect()
});

/// Those of the player's window.
pub static PLAYER_MENUS: LazyLock<Vec<Menu>> = LazyLock::new(|| {
    vec![
        (
            "File",
            vec![
                vec![Open, OpenByPath, OpenTurn],
                vec![SendTurn, SaveReport],
                vec![Close, Quit],
            ],
        ),
        ("Play", vec![vec![Undo, Redo, EndPhase], vec![Concede]]),
        (
            "View",
            vec![
                vec![ZoomIn, ZoomOut, ZoomToFit, MapOnly, ToggleMinimap],
                vec![SwitchTheme],
            ],
        ),
        ("Help", vec![vec![Manual, About]]),
    ]
});

/// Every command in the editor's menus.
pub fn commands() -> impl Iterator<Item = Command> {
    MENUS
        .iter()
        .flat_map(|(_, groups)| groups.iter().flatten().copied())
}

/// The command whose keys have just been pressed. Bare letters and Delete belong to a text
/// field while one is being typed in, and to a menu or the form of all settings while one is open.
pub fn pressed(ctx: &egui::Context, desk: Option<&Desk>, may_delete: bool) -> Option<Command> {
    let is_in_form = desk.is_some_and(|desk| desk.form.is_some());
    let is_typing = is_in_form || ctx.text_edit_focused() || egui::Popup::is_any_open(ctx);
    // The key that a Mac calls Delete. The playtest has another use for it.
    let backspace_deletes = may_delete && crate::platform::is_mac(ctx);
    for (command, shortcut) in SHORTCUTS.iter() {
        let is_claimed = is_typing && matches!(command, Use(_) | Delete | Blink);
        let is_unused = *shortcut == BACKSPACE && !backspace_deletes;
        if is_claimed || is_unused {
            continue;
        }
        if ctx.input_mut(|input| input.consume_shortcut(shortcut)) {
            return Some(*command);
        }
    }
    None
}

const BACKSPACE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::Backspace);

/// The shortcuts of the window, in the order in which they are tried.
static SHORTCUTS: LazyLock<Vec<(Command, KeyboardShortcut)>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for command in commands() {
        // The Map workspace reads these itself, since they mean other things elsewhere.
        let is_of_map = matches!(
            command,
            CutHexes | CopyHexes | PasteHexes | SelectAllHexes | TurnHexes(_)
        );
        if !is_of_map && let Some(shortcut) = command.shortcut() {
            all.push((command, shortcut));
        }
    }
    all.push((Redo, KeyboardShortcut::new(Modifiers::COMMAND, Key::Y)));
    all.push((ZoomIn, KeyboardShortcut::new(Modifiers::COMMAND, Key::Plus)));
    all.push((Delete, BACKSPACE));
    // egui lets a shortcut without Shift match with it too, so those with Shift go first.
    all.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
    all
});
