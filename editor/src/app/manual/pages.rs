//! The pages of the manual, and which of them tells of what is on screen.

use crate::state::{Desk, Page, Workspace};

/// One file of `docs`, built into the program.
#[derive(Clone, Copy)]
pub struct ManualPage {
    /// What a designer is doing when he needs it.
    pub chapter: &'static str,
    /// As links name it.
    pub file: &'static str,
    pub markdown: &'static str,
}

macro_rules! pages {
    ($($chapter:literal: [$($file:literal),*],)*) => {
        [$($(ManualPage {
            chapter: $chapter,
            file: $file,
            markdown: include_str!(concat!("../../../../docs/", $file)),
        }),*),*]
    };
}

/// Those that are for designers and players, in the order in which a game is made.
pub const PAGES: [ManualPage; 25] = pages! {
    "Starting": ["tutorial.md", "editor.md", "safekeeping.md", "installing.md"],
    "Drawing the map": ["map-tools.md", "map-looks.md", "tracing.md", "tiled.md"],
    "Forces and rules": ["forces.md", "rules-workspace.md", "writing-rules.md", "asking-the-rules.md"],
    "Testing": ["playtest.md", "balance.md", "playtesters.md"],
    "Publishing and errata": ["publishing.md", "exporting.md", "addenda.md", "errata-sheets.md"],
    "Looking things up": ["rules.md", "special-rules.md", "checks.md",
        "file-format.md", "command-line.md", "limits.md"],
};

impl ManualPage {
    pub fn named(file: &str) -> Option<Self> {
        PAGES.into_iter().find(|page| page.file == file)
    }

    /// Its first heading.
    pub fn title(self) -> &'static str {
        let heading = self
            .markdown
            .lines()
            .find_map(|line| line.strip_prefix("# "));
        heading.unwrap_or(self.file)
    }
}

/// With no desk, it is the start page that is on screen.
pub fn page_for(desk: Option<&Desk>) -> ManualPage {
    let Some(desk) = desk else { return PAGES[0] };
    let file = match desk.workspace {
        Workspace::Map if desk.map.draft.is_some() || !desk.selected_hexes().is_empty() => {
            "map-tools.md"
        }
        Workspace::Map if desk.map.asking.is_open => "asking-the-rules.md",
        Workspace::Map if desk.shows_tracing() => "tracing.md",
        Workspace::Map | Workspace::Schedule => "editor.md",
        Workspace::Forces => "forces.md",
        Workspace::Rules => match desk.rules.page {
            Page::Special | Page::Recipes | Page::States | Page::Outcomes => "writing-rules.md",
            Page::Counters | Page::Rulebook | Page::Briefings | Page::Cover => "publishing.md",
            _ => "rules-workspace.md",
        },
        Workspace::Addenda => "addenda.md",
        Workspace::Playtest => "playtest.md",
        Workspace::Balance => "balance.md",
        Workspace::Testers => "playtesters.md",
    };
    ManualPage::named(file).unwrap_or(PAGES[0])
}
