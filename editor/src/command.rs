//! The one list that feeds the menus, the shortcuts and the command palette.

use crate::state::{Layer, Tool, Topic, Workspace};
use egui::{Key, KeyboardShortcut, Modifiers};
use sandtable_engine::hex::Turn;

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
    Toggle(Layer),
    SwitchTheme,
    ToggleMinimap,
    GoToHex,
    TraceScan,
    ChooseScan,
    Blink,
    AskRules,
    Ask(Topic),
    Use(Tool),
    Playtest,
    RestartPlaytest,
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
    AddVariant,
    AddCondition,
    AddAddendum,
    Compare,
    /// Choose the other file of a comparison.
    CompareWithFile,
    /// Choose the picture that the desk says is wanted.
    ChoosePicture,
    SecondPrinting,
    ExportBatch,
    AddScenario,
    CopyScenario,
    DeleteScenario,
    Shortcuts,
    About,
}

use Command::*;

/// Each menu with its groups of commands.
pub const MENUS: &[(&str, &[&[Command]])] = &[
    (
        "File",
        &[
            &[NewGame, Open, OpenByPath],
            &[Save, SaveAs, SaveToPath, RestoreSave],
            &[ImportMap, ImportUnits, ImportAddenda],
            &[ExportMap, ExportKit, ExportModule],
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
            ],
            &[ZoomIn, ZoomOut, ZoomToFit, GoToHex, ToggleMinimap],
            &[
                Toggle(Layer::Findings),
                Toggle(Layer::Changes),
                Toggle(Layer::Counters),
                Toggle(Layer::Names),
                Toggle(Layer::Numbers),
                Toggle(Layer::Zones),
                Toggle(Layer::Roads),
                Toggle(Layer::Hexsides),
                Toggle(Layer::Terrain),
                Toggle(Layer::Elevation),
            ],
            &[SwitchTheme],
        ],
    ),
    (
        "Aids",
        &[
            &[TraceScan, Blink],
            &[Ask(Topic::Reach), Ask(Topic::Sight), Ask(Topic::Zones), Ask(Topic::Supply), Ask(Topic::Distance)],
        ],
    ),
    ("Tools", TOOLS),
    (
        "Game",
        &[
            &[Playtest, RestartPlaytest],
            &[SaveRecord, OpenRecord, SavePosition, SaveExample],
            &[AddUnit, AddFormation, AddTrack, AddVariant, AddCondition],
            &[AddAddendum, Compare, SecondPrinting],
            &[AddScenario, CopyScenario, DeleteScenario],
            &[Settings],
        ],
    ),
    ("Help", &[&[Shortcuts, About]]),
];

pub const TOOLS: &[&[Command]] = &[
    &[Use(Tool::Select), Use(Tool::Rectangle), Use(Tool::Lasso), Use(Tool::Wand)],
    &[
        Use(Tool::Brush),
        Use(Tool::Line),
        Use(Tool::Ring),
        Use(Tool::Fill),
        Use(Tool::Pick),
        Use(Tool::Hexside),
        Use(Tool::Road),
        Use(Tool::Level),
        Use(Tool::Erase),
    ],
    &[Use(Tool::Name), Use(Tool::Zone), Use(Tool::Box)],
];

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten().copied())
    }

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
            Use(tool @ (Tool::Rectangle | Tool::Wand)) => tool.name(),
            Use(tool) => return format!("{} tool", tool.name()),
            Playtest => "Start or leave the playtest",
            RestartPlaytest => "Restart the playtest",
            SaveRecord => "Save the record of play…",
            OpenRecord => "Load a record of play…",
            SavePosition => "Save the position as a scenario…",
            SaveExample => "Save as an example of play…",
            PlayExample(_) => "Play an example",
            Settings => "All settings of the game…",
            AddUnit => "Add a unit",
            AddFormation => "Add a formation",
            AddTrack => "Add an approach track",
            AddVariant => "New variant…",
            AddCondition => "New turn condition…",
            AddAddendum => "New addendum…",
            ExportBatch => "Export bot games as CSV…",
            Compare => "Compare two versions",
            CompareWithFile => "Compare with another file…",
            ChoosePicture => "Choose a picture…",
            SecondPrinting => "Fold addenda into a second printing…",
            AddScenario => "Add a scenario",
            CopyScenario => "Copy this scenario",
            DeleteScenario => "Delete this scenario",
            Shortcuts => "Keyboard shortcuts",
            About => "About Sandtable",
        }
        .into()
    }

    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        let (plain, command, both) = (Modifiers::NONE, Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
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
            Shortcuts => (plain, Key::F1),
            Use(Tool::Select) => (plain, Key::V),
            Use(Tool::Rectangle) => (plain, Key::M),
            Use(Tool::Lasso) => (plain, Key::L),
            Use(Tool::Wand) => (plain, Key::W),
            Use(Tool::Brush) => (plain, Key::B),
            Use(Tool::Line) => (plain, Key::N),
            Use(Tool::Ring) => (plain, Key::O),
            Use(Tool::Fill) => (plain, Key::G),
            Use(Tool::Pick) => (plain, Key::I),
            Use(Tool::Hexside) => (plain, Key::S),
            Use(Tool::Road) => (plain, Key::R),
            Use(Tool::Level) => (plain, Key::H),
            Use(Tool::Erase) => (plain, Key::E),
            Use(Tool::Name) => (plain, Key::T),
            Use(Tool::Zone) => (plain, Key::Z),
            Use(Tool::Box) => (plain, Key::X),
            _ => return None,
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }

    /// The command whose keys have just been pressed. Bare letters and Delete belong to a text
    /// field while one is being typed in.
    pub fn pressed(ctx: &egui::Context) -> Option<Self> {
        let is_typing = ctx.text_edit_focused();
        let also = [(Redo, Key::Y), (ZoomIn, Key::Plus)]
            .map(|(command, key)| (command, KeyboardShortcut::new(Modifiers::COMMAND, key)));
        let mut shortcuts: Vec<_> =
            Self::all().filter_map(|command| Some((command, command.shortcut()?))).chain(also).collect();
        shortcuts.retain(|(command, _)| !(is_typing && matches!(command, Use(_) | Delete | Blink)));
        // The Map workspace reads these itself, since they mean other things elsewhere.
        shortcuts.retain(|(it, _)| !matches!(it, CutHexes | CopyHexes | PasteHexes | SelectAllHexes | TurnHexes(_)));
        // egui lets a shortcut without Shift match with it too, so those with Shift go first.
        shortcuts.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
        ctx.input_mut(|input| {
            shortcuts.into_iter().find(|(_, shortcut)| input.consume_shortcut(shortcut)).map(|(command, _)| command)
        })
    }

    pub fn shortcut_text(self, ctx: &egui::Context) -> String {
        self.shortcut()
            .map(|shortcut| {
                ctx.format_shortcut(&shortcut)
                    .replace("Equals", "=")
                    .replace("Minus", "−")
                    .replace("Period", ".")
                    .replace("Comma", ",")
            })
            .unwrap_or_default()
    }
}
