//! Going to what a finding is about, or to where a value is edited.

use super::Desk;
use super::rules::Page;
use super::selection::Selection;
use super::tool::Tool;
use super::workspace::Workspace;
use crate::state::project::Project;
use sandtable_check::Finding;
use sandtable_format::document::Path;
use sandtable_format::model::SheetPlace;

/// Findings that are mended in the value's own field, which a workspace may not have.
const MENDED_IN_A_FIELD: [&str; 5] = [
    "bad-value",
    "unknown-reference",
    "hex-off-map",
    "not-adjacent",
    "missing-picture",
];

/// Findings that only the general form can mend.
const MENDED_IN_THE_FORM: [&str; 5] = [
    "unknown-key",
    "bad-id",
    "duplicate-id",
    "duplicate-symbol",
    "ragged-map",
];

impl Desk {
    /// Selects the thing at fault in its workspace. What no workspace edits opens in the form.
    pub fn reveal(&mut self, project: &Project, finding: &Finding) {
        let written_at = match &finding.source {
            Some(source) if project.value(&source.parent()).is_some() => source,
            _ => &finding.path,
        };
        let has_home = self.turn_to(project, &finding.path, finding.marks.first());
        if MENDED_IN_THE_FORM.contains(&finding.code) {
            self.form = Some(table_holding(project, written_at));
        }
        if !has_home || MENDED_IN_A_FIELD.contains(&finding.code) {
            self.spotlight
                .fall_back_on_form(table_holding(project, written_at));
        }
    }

    /// Goes to where a value is edited.
    pub fn visit(&mut self, project: &Project, path: &Path) {
        let place = match path.words()[..] {
            ["map", "terrain" | "elevation" | "labels", label, ..] => {
                project.ground().hex(label).map(SheetPlace::Hex)
            }
            ["tracks", _, "boxes", id, ..] => Some(SheetPlace::Box(id.into())),
            _ => None,
        };
        let has_home = self.turn_to(project, path, place.as_ref());
        if !has_home {
            // If the value is itself a table, the form opens on it.
            self.form = Some(table_holding(project, &path.key("")));
        }
    }

    /// A workspace calls this once it is drawn. The scroll stays due if the form is to do it.
    pub fn end_scroll_unless_in_form(&mut self) {
        if self.form.is_none() && !self.spotlight.has_fallback_form() {
            self.spotlight.end_scroll();
        }
    }

    /// Returns false if no workspace has a place for the value.
    fn turn_to(&mut self, project: &Project, path: &Path, place: Option<&SheetPlace>) -> bool {
        self.spotlight.turn_to(path.clone());
        self.form = None;
        self.map.picking = None;
        self.map.tool = Tool::SELECT;
        self.workspace = self.editing_workspace();

        let home = home_of(path, place);
        let has_home = home.is_some();
        if let Some((workspace, selection)) = home {
            self.workspace = workspace;
            self.selection = selection;
            self.forces.listed_formation = None;
            self.forces.scroll_to_selection = true;
        }
        if self.workspace == Workspace::Rules {
            self.rules.show(path);
        } else if let ["addenda", id, ..] = path.words()[..] {
            self.addenda.open(id.into());
        }
        if let Some(point) = place.and_then(|place| project.point_of(place)) {
            self.camera.reveal(point);
        }
        has_home
    }
}

/// The workspace that edits a value, and what to select in it.
fn home_of(path: &Path, place: Option<&SheetPlace>) -> Option<(Workspace, Selection)> {
    use Workspace::{Addenda, Forces, Map, Rules, Schedule};
    let marked = place.map(|place| match place {
        SheetPlace::Hex(hex) => Selection::Hex(*hex),
        SheetPlace::Box(id) => Selection::Box(id.clone()),
    });
    let home = match path.words()[..] {
        ["addenda", ..] => (Addenda, Selection::Nothing),
        ["tracks", _, "boxes", id, ..] => (Map, Selection::Box(id.into())),
        ["tracks", id, ..] => (Map, marked.unwrap_or(Selection::Track(id.into()))),
        ["map", "zones", id, ..] => (Map, Selection::Zone(id.into())),
        ["panels", id, ..] => (Map, Selection::Panel(id.into())),
        ["units", id, ..] => (Forces, Selection::Units(vec![id.into()])),
        ["formations", id, ..] => (Forces, Selection::Formation(id.into())),
        ["scenarios", _, "setup", id, ..] => (Map, Selection::Units(vec![id.into()])),
        ["scenarios", _, "out_of_play", id, ..] => (Schedule, Selection::Units(vec![id.into()])),
        ["scenarios", _, "reinforcements", id, ..] => {
            (Schedule, Selection::Reinforcement(id.into()))
        }
        _ if Page::of(path).is_some() => (Rules, Selection::Nothing),
        ["scenarios", ..] => (Schedule, Selection::Nothing),
        ["map", "hexsides" | "roads", ..] => (Map, marked.unwrap_or_default()),
        _ => (Map, marked?),
    };
    Some(home)
}

/// The nearest table of the game that holds a path.
fn table_holding(project: &Project, path: &Path) -> Path {
    for depth in (0..path.depth()).rev() {
        let owner = path.prefix(depth);
        if project
            .value(&owner)
            .is_some_and(|value| value.as_table().is_some())
        {
            return owner;
        }
    }
    Path::default()
}
