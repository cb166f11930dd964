//! The Addenda workspace: the errata by date, one entry with its changes and consequences, and
//! the rulebook as that entry leaves it.

mod compare;
mod consequences;
mod entry;
mod list;
mod overview;
mod questions;
mod rulebook;

pub use questions::{ask_to_fold, ask_which_is_meant};

use super::changes::Changes;
use super::findings;
use crate::state::addenda::Subject;
use crate::state::{AfterEdit, Notice, Scope, Workspace};
use crate::theme::colors;
use crate::widgets::{self, icons};
use egui::{Color32, Margin, Panel, Ui};
use sandtable_format::document::Path;
use sandtable_format::document::Value;
use sandtable_format::layers::Layer;
use sandtable_format::layers::{InForce, TriedValue, value_at};
use sandtable_format::model::{AddendumKind, name_or_id};
use sandtable_format::wording::{compare, draft};
use sandtable_playtest::{About, Pin};

/// With less room than this the rulebook goes under the entry, not beside it.
const ROOM_FOR_TWO: f32 = 940.0;

/// The whole workspace.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let width = if ui.available_width() < 1200.0 {
        272.0
    } else {
        336.0
    };
    widgets::begin_pane(ui);
    Panel::left("entries")
        .exact_size(width)
        .resizable(false)
        .frame(widgets::panel_frame(ui))
        .show(ui, |ui| list::show(ui, scope));
    let subject = scope.desk.addenda.subject.clone();
    let (changes, cited) = match &subject {
        Subject::Entry(id) => {
            consequences::panel(ui, scope, id);
            let cited = scope
                .game()
                .addenda
                .get(id)
                .map_or(&[][..], |entry| &entry.sections);
            (Changes::of(ui, scope, &Layer::Addendum(id.clone())), cited)
        }
        Subject::Overview => {
            findings::show(ui, scope);
            (overview::since_print(ui, scope), &[][..])
        }
        Subject::Comparison => (compare::differences(ui, scope), &[][..]),
    };
    let is_beside = ui.available_width() >= ROOM_FOR_TWO;
    if is_beside {
        rulebook::panel(ui, scope, &changes, cited);
    }
    widgets::begin_pane(ui);
    egui::CentralPanel::no_frame()
        .frame(widgets::panel_frame(ui))
        .show(ui, |ui| {
            scrolling_page(ui, &subject, |ui| {
                match &subject {
                    Subject::Entry(id) => entry::show(ui, scope, id, &changes),
                    Subject::Overview => overview::show(ui, scope, &changes),
                    Subject::Comparison => compare::show(ui, scope, &changes),
                }
                if !is_beside {
                    rulebook::inline(ui, scope, &changes, cited);
                }
            });
        });
    scope.desk.end_scroll_unless_in_form();
}

fn scrolling_page(ui: &mut Ui, subject: &Subject, contents: impl FnOnce(&mut Ui)) {
    let area = egui::ScrollArea::vertical().id_salt(format!("{subject:?}"));
    let frame = egui::Frame::new().inner_margin(Margin::symmetric(24, 16));
    area.auto_shrink(false).show(ui, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 10.0;
            contents(ui);
        });
    });
}

/// For the status bar: what can be done next, and by which keys.
pub fn hint(scope: &Scope) -> (&'static str, &'static [(&'static str, &'static str)]) {
    let text = match (&scope.desk.addenda.subject, scope.project.editing()) {
        (Subject::Entry(id), Some(Layer::Addendum(target))) if id == target => {
            "Your edits now go into this entry. The printed game stays as it was."
        }
        (Subject::Entry(_), _) => {
            "Click “Record changes”, then edit the game as usual in any workspace."
        }
        (Subject::Overview, _) => {
            "Click an entry to open it, or a date to see the game as it stood then."
        }
        (Subject::Comparison, _) => "Choose a date, variants or another file for each side.",
    };
    (text, &[("↑ ↓", "other entries")])
}

/// Makes an entry dated today, and sends further edits into it.
pub fn add_entry(scope: &mut Scope, name: String) {
    let entries = vec![
        ("kind", AddendumKind::Correction.word().into()),
        ("text", "".into()),
    ];
    add_dated_entry(scope, name, entries);
}

/// An entry that answers a playtester's note, which is its text until the designer rewrites it.
pub fn add_entry_from(scope: &mut Scope, pin: &Pin) {
    let mut entries = vec![("kind", AddendumKind::Clarification.word().into())];
    let name = match &pin.about {
        About::Moment => "A playtester's question".into(),
        About::Hex(label) => format!("Hex {label}"),
        About::Rule(id) => {
            entries.extend(
                id.number()
                    .map(|number| ("sections", Value::list([number]))),
            );
            let title = scope
                .game()
                .rulebook
                .get(id)
                .and_then(|it| it.title.clone());
            title.unwrap_or_else(|| format!("Rule {id}"))
        }
    };
    entries.push(("text", pin.text.as_str().into()));
    scope.desk.go_to(Workspace::Addenda);
    add_dated_entry(scope, name, entries);
}

/// An entry that gives one value another, with its text drafted.
pub fn add_change(scope: &mut Scope, path: &Path, value: &Value) {
    let project = scope.project;
    let before = &project.in_force.reading;
    let tried = match TriedValue::new(project.history().document(), &project.edition, path, value) {
        Ok(tried) => InForce::resolve(&tried.file, &tried.edition, Some(&project.in_force)),
        Err(why) => {
            scope.desk.notice = Some(Notice::problem(why));
            return;
        }
    };
    let mut told = compare(before, &tried.reading);
    told.retain(|it| it.path.overlaps(path));
    let mut change = vec![("path", path.to_string().into())];
    change.extend(value_at(&before.document, &before.ground, path).map(|was| ("from", was)));
    change.push(("to", value.clone()));
    let entries = vec![
        ("kind", AddendumKind::Change.word().into()),
        ("text", draft(&told, tried.game()).into()),
        ("changes", Value::list([Value::table(change)])),
    ];
    scope.desk.go_to(Workspace::Addenda);
    add_dated_entry(scope, "For balance".into(), entries);
}

fn add_dated_entry(scope: &mut Scope, name: String, mut entries: Vec<(&'static str, Value)>) {
    match crate::words::today() {
        Ok(today) => entries.insert(0, ("date", today.into())),
        Err(why) => {
            scope.desk.notice = Some(Notice::problem(why));
            return;
        }
    }
    scope.edit_file("Add an addendum", move |edit, desk| {
        let path = edit.add_named(&Path::of(["addenda"]), &name, entries)?;
        desk.after_edit(AfterEdit::ChooseTarget(Layer::Addendum(path.last().into())));
        desk.addenda.open(path.last().into());
        desk.addenda.filter = Default::default();
        desk.addenda.search.clear();
        desk.notice = (desk.workspace != Workspace::Addenda)
            .then(|| Notice::done("Its text and date are under Addenda."));
        Ok(())
    });
}

/// What a kind of entry is called, with its sign and its colour.
fn look_of(ui: &Ui, kind: AddendumKind) -> (String, icons::Icon, Color32) {
    let colors = colors(ui);
    let (icon, color) = match kind {
        AddendumKind::Correction => (icons::TICK, colors.good),
        AddendumKind::Clarification => (icons::EYE, colors.second),
        AddendumKind::Rewrite => (icons::PEN, colors.addendum),
        AddendumKind::Change => (icons::SWAP, colors.warning),
        AddendumKind::Addition => (icons::PLUS, colors.accent),
        AddendumKind::Tip => (icons::BULB, colors.hint),
    };
    (name_or_id(None, kind.word()), icon, color)
}
