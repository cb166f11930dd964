//! Going to what a finding is about.

use super::{Desk, Page, Project, Selection, Tool, Workspace};
use sandtable_check::Finding;
use sandtable_format::document::Path;
use sandtable_format::model::SheetPlace;

impl Project {
    pub fn show_scenario_of(&mut self, finding: &Finding) {
        if let Some(first) = finding.scenarios.first().filter(|_| !self.is_here(finding)) {
            self.show(sandtable_format::layers::Edition {
                scenario: Some(first.clone()),
                ..self.edition.clone()
            });
        }
    }
}

impl Desk {
    /// Selects the thing at fault in its workspace. What no workspace edits opens in the form.
    pub fn reveal(&mut self, project: &Project, finding: &Finding) {
        let source = finding
            .source
            .as_ref()
            .filter(|source| project.value(&source.parent()).is_some())
            .unwrap_or(&finding.path);
        let has_home = self.turn_to(project, &finding.path, &finding.marks);
        let needs_field = !has_home
            || [
                "bad-value",
                "unknown-reference",
                "hex-off-map",
                "not-adjacent",
                "missing-picture",
            ]
            .contains(&finding.code);
        let needs_form = [
            "unknown-key",
            "bad-id",
            "duplicate-id",
            "duplicate-symbol",
            "ragged-map",
        ]
        .contains(&finding.code);
        self.form = needs_form.then(|| owner_of(project, source));
        self.form_unless_shown = needs_field.then(|| owner_of(project, source));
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
        let has_home = self.turn_to(project, path, place.as_slice());
        self.form = (!has_home).then(|| owner_of(project, &path.key("")));
    }

    /// False if no workspace has a place for the value.
    fn turn_to(&mut self, project: &Project, path: &Path, marks: &[SheetPlace]) -> bool {
        let home = home_of(path, marks);
        self.revealed = Some(path.clone());
        self.picking = None;
        self.tool = Tool::SELECT;
        self.scroll_to_finding = true;
        self.workspace = if self.workspace == Workspace::Playtest {
            self.before_playtest
        } else {
            self.workspace
        };
        if let Some((workspace, selection)) = home.clone() {
            self.workspace = workspace;
            self.selection = selection;
            self.listed_formation = None;
            self.scroll_to_selection = true;
        }
        match (self.workspace, &path.words()[..]) {
            (Workspace::Rules, _) => self.rules.show(path),
            (_, ["addenda", id, ..]) => self.addenda.open((*id).into()),
            _ => {}
        }
        if let Some(point) = marks.first().and_then(|mark| project.point_of(mark)) {
            self.camera.reveal(point);
        }
        home.is_some()
    }
}

fn home_of(path: &Path, marks: &[SheetPlace]) -> Option<(Workspace, Selection)> {
    let marked = marks.first().map(|mark| match mark {
        SheetPlace::Hex(hex) => (Workspace::Map, Selection::Hex(*hex)),
        SheetPlace::Box(id) => (Workspace::Map, Selection::Box(id.clone())),
    });
    Some(match path.words()[..] {
        ["addenda", ..] => (Workspace::Addenda, Selection::Nothing),
        ["tracks", _, "boxes", id, ..] => (Workspace::Map, Selection::Box(id.into())),
        ["tracks", id, ..] => marked.unwrap_or((Workspace::Map, Selection::Track(id.into()))),
        ["map", "zones", id, ..] => (Workspace::Map, Selection::Zone(id.into())),
        ["units", id, ..] => (Workspace::Forces, Selection::Units(vec![id.into()])),
        ["formations", id, ..] => (Workspace::Forces, Selection::Formation(id.into())),
        ["scenarios", _, "setup", id, ..] => (Workspace::Map, Selection::Units(vec![id.into()])),
        ["scenarios", _, "out_of_play", id, ..] => {
            (Workspace::Schedule, Selection::Units(vec![id.into()]))
        }
        ["scenarios", _, "reinforcements", id, ..] => {
            (Workspace::Schedule, Selection::Reinforcement(id.into()))
        }
        _ if Page::of(path).is_some() => (Workspace::Rules, Selection::Nothing),
        ["scenarios", ..] => (Workspace::Schedule, Selection::Nothing),
        ["map", "hexsides" | "roads", ..] => marked.unwrap_or((Workspace::Map, Selection::Nothing)),
        _ => marked?,
    })
}

/// The nearest table that holds a path, and that the format knows.
fn owner_of(project: &Project, path: &Path) -> Path {
    let is_table = |owner: &Path| {
        project
            .value(owner)
            .is_some_and(|value| value.as_table().is_some())
    };
    (0..path.depth())
        .rev()
        .map(|depth| path.prefix(depth))
        .find(is_table)
        .unwrap_or_default()
}
