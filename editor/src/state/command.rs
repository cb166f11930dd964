//! All that the menus, the shortcuts and the command palette can ask for.

use super::{Inquiry, MapLayer, Tool, Workspace};
use egui::{Key, KeyboardShortcut, Modifiers};
use sandtable_format::hex::Turn;

/// Something that the designer can ask for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    NewGame,
    Open,
    OpenByPath,
    Save,
    SaveAs,
    SaveToPath,
    RestoreSave,
    ImportMap,
    ImportUnits,
    ExportMap,
    ExportKit,
    ExportModule,
    ExportUnits,
    ImportAddenda,
    ExportAddenda,
    Close,
    Quit,
    Undo,
    Redo,
    Delete,
    CutHexes,
    CopyHexes,
    PasteHexes,
    SelectAllHexes,
    SelectLikeHexes,
    TurnHexes(Turn),
    ResizeMap,
    CutOutHexes,
    Numbering,
    Palette,
    Show(Workspace),
    ZoomIn,
    ZoomOut,
    ZoomToFit,
    Toggle(MapLayer),
    SwitchTheme,
    ToggleMinimap,
    GoToHex,
    TraceScan,
    ChooseScan,
    Blink,
    AskRules,
    Ask(Inquiry),
    Use(Tool),
    Playtest,
    RestartPlaytest,
    EndPhase,
    SaveRecord,
    OpenRecord,
    SavePosition,
    SaveExample,
    /// The example of play with this place in the file.
    PlayExample(usize),
    Settings,
    AddUnit,
    AddFormation,
    AddTrack,
    AddBox,
    AddVariant,
    AddCondition,
    AddAddendum,
    Compare,

    SecondPrinting,
    ExportBatch,
    AddScenario,
    DeriveScenario,
    CopyScenario,
    DeleteScenario,
    Tour,
    Shortcuts,
    About,
}

use Command::*;

impl Command {
    /// Its name in the menus and in the command palette.
    pub fn name(self) -> String {
        match self {
            NewGame => "New game…",
            Open => "Open…",
            OpenByPath => "Open by typing a path…",
            Save => "Save",
            SaveAs => "Save as…",
            SaveToPath => "Save to a typed path…",
            RestoreSave => "Restore an earlier save…",
            ImportMap => "Import a Tiled map…",
            ImportUnits => "Import units from a spreadsheet…",
            ExportMap => "Export the map as a picture…",
            ExportKit => "Export a print-and-play kit…",
            ExportModule => "Export a VASSAL module…",
            ExportUnits => "Export units as CSV…",
            ImportAddenda => "Import an errata sheet…",
            ExportAddenda => "Export errata or living rules…",
            Close => "Close game",
            Quit => "Quit",
            Undo => "Undo",
            Redo => "Redo",
            Delete => "Delete the selection",
            CutHexes => "Cut hexes",
            CopyHexes => "Copy hexes",
            PasteHexes => "Paste hexes",
            SelectAllHexes => "Select all hexes",
            SelectLikeHexes => "Select all of this terrain",
            TurnHexes(Turn::Clockwise) => "Rotate 60° right",
            TurnHexes(Turn::Anticlockwise) => "Rotate 60° left",
            TurnHexes(Turn::Mirror) => "Mirror west to east",
            TurnHexes(Turn::Flip) => "Mirror north to south",
            ResizeMap => "Resize the map…",
            CutOutHexes => "Cut hexes out of the map…",
            Numbering => "Number the hexes…",
            Palette => "Search commands…",
            Show(workspace) => return format!("Go to {}", workspace.name()),
            ZoomIn => "Zoom in",
            ZoomOut => "Zoom out",
            ZoomToFit => "Zoom to fit",
            Toggle(layer) => return format!("Show or hide {}", layer.name().to_lowercase()),
            ToggleMinimap => "Show or hide the minimap",
            GoToHex => "Go to a hex…",
            TraceScan => "Trace a scan",
            ChooseScan => "Choose a scan…",
            Blink => "Blink between scan and map",
            AskRules => "Ask the rules",
            Ask(topic) => return format!("Ask the rules: {}", topic.name().to_lowercase()),
            SwitchTheme => "Switch between dark and light",
            Use(tool) if tool.name.starts_with("Select ") => tool.name,
            Use(tool) => return format!("{} tool", tool.name),
            Playtest => "Start or leave the playtest",
            RestartPlaytest => "Restart the playtest",
            EndPhase => "End the phase",
            SaveRecord => "Save the record of play…",
            OpenRecord => "Load a record of play…",
            SavePosition => "Save the position as a scenario…",
            SaveExample => "Save as an example of play…",
            PlayExample(_) => "Play an example",
            Settings => "All settings of the game…",
            AddUnit => "Add a unit",
            AddFormation => "Add a formation",
            AddTrack => "Add an approach track",
            AddBox => "Add a box to the track",
            AddVariant => "New variant…",
            AddCondition => "New turn condition…",
            AddAddendum => "New addendum…",
            ExportBatch => "Export bot games as CSV…",
            Compare => "Compare two versions",
            SecondPrinting => "Fold addenda into a second printing…",
            AddScenario => "Add a scenario",
            DeriveScenario => "New scenario from this one",
            CopyScenario => "Copy this scenario",
            DeleteScenario => "Delete this scenario",
            Tour => "Take the tour",
            Shortcuts => "Keyboard shortcuts",
            About => "About Sandtable",
        }
        .into()
    }

    /// The keys that run it, if it has any.
    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        let plain = Modifiers::NONE;
        let command = Modifiers::COMMAND;
        let both = Modifiers::COMMAND | Modifiers::SHIFT;
        let (modifiers, key) = match self {
            NewGame => (command, Key::N),
            Open => (command, Key::O),
            Save => (command, Key::S),
            SaveAs => (both, Key::S),
            Close => (command, Key::W),
            Quit => (command, Key::Q),
            Undo => (command, Key::Z),
            Redo => (both, Key::Z),
            Delete => (plain, Key::Delete),
            CutHexes => (command, Key::X),
            CopyHexes => (command, Key::C),
            PasteHexes => (command, Key::V),
            SelectAllHexes => (command, Key::A),
            TurnHexes(Turn::Clockwise) => (plain, Key::Period),
            TurnHexes(Turn::Anticlockwise) => (plain, Key::Comma),
            TurnHexes(Turn::Mirror) => (plain, Key::F),
            TurnHexes(Turn::Flip) => (Modifiers::SHIFT, Key::F),
            Palette => (command, Key::K),
            GoToHex => (command, Key::G),
            Blink => (plain, Key::Q),
            Show(Workspace::Map) => (command, Key::Num1),
            Show(Workspace::Forces) => (command, Key::Num2),
            Show(Workspace::Schedule) => (command, Key::Num3),
            Show(Workspace::Rules) => (command, Key::Num4),
            Show(Workspace::Addenda) => (command, Key::Num5),
            Show(Workspace::Balance) => (command, Key::Num6),
            ZoomIn => (command, Key::Equals),
            ZoomOut => (command, Key::Minus),
            ZoomToFit => (command, Key::Num0),
            Playtest => (plain, Key::F5),
            RestartPlaytest => (Modifiers::SHIFT, Key::F5),
            EndPhase => (command, Key::E),
            Shortcuts => (plain, Key::F1),
            Use(tool) => (plain, tool.key),
            _ => return None,
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }

    /// Its keys as this system writes them, or nothing.
    pub fn shortcut_text(self, ctx: &egui::Context) -> String {
        let Some(shortcut) = self.shortcut() else {
            return String::new();
        };
        ctx.format_shortcut(&shortcut)
            .replace("Equals", "=")
            .replace("Minus", "−")
            .replace("Period", ".")
            .replace("Comma", ",")
    }
}
