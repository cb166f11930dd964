//! The rules, the charts and the briefing, for a player to read.

use super::PlayerAction;
use crate::state::{Project, Scope};
use crate::widgets::folding::{Edge, SidePanel};
use crate::widgets::{Button, Row, icons, menu_heading, note};
use crate::workspaces::print_preview::{PrintPreview, Sought};
use crate::workspaces::{page, paper};
use egui::Ui;
use sandtable_exchange::print::Part;
use sandtable_format::document::Path;
use sandtable_format::model::{Kind, SectionId, SideId, paths};
use sandtable_playtest::About;

/// What there is to read.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Booklet {
    Briefing,
    #[default]
    Rules,
    Charts,
    Errata,
}

/// Who is reading.
#[derive(Default)]
pub struct Reader<'a> {
    /// Whose briefing may be read.
    pub side: Option<&'a SideId>,
    /// Whether there is a game whose report can take a note.
    pub may_pin: bool,
}

/// Opens the section that governs a value. Every special rule is on the player aid too.
pub fn look_up(scope: &mut Scope, path: &Path) -> Booklet {
    let mut sections = scope.game().rulebook.iter();
    match sections.find(|(_, section)| section.governs.contains(path)) {
        Some((id, _)) => {
            scope.desk.rules.opened = Some(paths::section(id));
            Booklet::Rules
        }
        None => Booklet::Charts,
    }
}

/// The list of booklets and sections, and the one that is open.
pub fn show(
    ui: &mut Ui,
    scope: &mut Scope,
    pages: &mut PrintPreview,
    booklet: &mut Booklet,
    reader: Reader,
) -> Option<PlayerAction> {
    let game = scope.game();
    let opened = scope.desk.rules.opened.as_ref();
    let section = opened.and_then(|path| game.rulebook.get_key_value(path.last()));
    let section = if *booklet == Booklet::Rules {
        section.map(|(id, _)| id)
    } else {
        None
    };
    let mut action = None;
    SidePanel::new("the booklets", Edge::Left, 270.0).show(ui, |ui| {
        egui::Frame::new().inner_margin(6).show(ui, |ui| {
            action = contents(ui, scope, booklet, section, &reader);
        });
    });
    let (parts, otherwise): (&[Part], _) = match booklet {
        Booklet::Rules => (
            &[Part::Rules],
            "This game has no rulebook. See its player aid.",
        ),
        Booklet::Charts => (&[Part::Charts], "This game has no charts."),
        Booklet::Errata => (&[Part::Errata], "This game has no errata."),
        Booklet::Briefing => {
            crate::workspaces::centre(ui, |ui| {
                page::frame(ui, "briefing", |ui| {
                    if !briefing(ui, scope.project, reader.side) {
                        note(ui, "This scenario has no briefing.");
                    }
                });
            });
            return action;
        }
    };
    let sought = Sought {
        parts,
        section: section.map(|id| id.to_string()),
        otherwise,
    };
    crate::workspaces::centre(ui, |ui| pages.show_to_read(ui, scope, sought));
    action
}

fn contents(
    ui: &mut Ui,
    scope: &mut Scope,
    booklet: &mut Booklet,
    open: Option<&SectionId>,
    reader: &Reader,
) -> Option<PlayerAction> {
    let game = scope.game();
    let mut action = None;
    menu_heading(ui, "In the box");
    for (other, name) in [
        (Booklet::Briefing, "Briefing"),
        (Booklet::Rules, "Rules of play"),
        (Booklet::Charts, "Player aid"),
        (Booklet::Errata, "Errata"),
    ] {
        let is_open = *booklet == other && open.is_none();
        if Row::new(name, "", is_open).show(ui, |_, _| {}).clicked() {
            *booklet = other;
            scope.desk.rules.opened = None;
        }
    }
    if !game.rulebook.is_empty() {
        menu_heading(ui, "Sections");
    }
    for (id, section) in game.sections_in_order() {
        let title = section.title.as_deref().unwrap_or_default();
        let name = format!("{} {title}", id.number().unwrap_or_default());
        if Row::new(name.trim(), "", open == Some(id))
            .show(ui, |_, _| {})
            .clicked()
        {
            *booklet = Booklet::Rules;
            scope.desk.rules.opened = Some(paths::section(id));
        }
        if open == Some(id) && reader.may_pin {
            ui.add_space(4.0);
            let pin = Button::new("Pin a note to this rule").icon(icons::PIN);
            if pin
                .tip("It goes to the designer, in your report")
                .clicked(ui)
            {
                action = Some(PlayerAction::Pin(About::Rule(id.clone())));
            }
            ui.add_space(4.0);
        }
    }
    action
}

/// What both players are told of the scenario on show, and then one side. False if that is nothing.
pub fn briefing(ui: &mut Ui, project: &Project, side: Option<&SideId>) -> bool {
    let Some((id, scenario)) = project.in_force.scenario() else {
        return false;
    };
    let game = project.game();
    let mut parts = Vec::new();
    if let Some(text) = &scenario.briefing {
        parts.push((game.name_of(Kind::Scenario, id), text));
    }
    if let Some((side, text)) = side.and_then(|side| scenario.briefings.get_key_value(side)) {
        parts.push((
            format!("For the {} player", game.name_of(Kind::Side, side)),
            text,
        ));
    }
    if parts.is_empty() {
        return false;
    }
    paper::sheet(ui, |ui| {
        ui.set_width(ui.available_width());
        for (title, text) in parts {
            ui.label(paper::passage(project, &title, text));
        }
    });
    true
}
