//! The Rules workspace: a list of pages, and the page that is open.

mod blocks;
mod chances;
mod chart;
mod counters;
pub(super) mod forces;
mod in_print;
pub mod layers;
mod markers;
pub(super) mod paste_preview;
mod phase;
mod results;
mod rulebook;
mod sequence;
pub(super) mod special;
mod tables;
mod unknown_codes;

use super::print_preview::Sought;
use super::{Views, findings};
use super::{labels, page, pasting};
use crate::state::{Page, Scope};
use crate::theme::colors;
use crate::widgets::Control;
use crate::widgets::folding::{Edge, SidePanel};
use crate::widgets::{Row, icons, menu_heading};
use egui::Ui;
use sandtable_exchange::print::Part;

/// The whole workspace.
pub fn show(ui: &mut Ui, scope: &mut Scope, views: &mut Views) {
    SidePanel::new("the contents", Edge::Left, 216.0).show(ui, |ui| contents(ui, scope));
    let page = scope.desk.rules.page;
    // These need the whole height of the window.
    match page {
        Page::Special | Page::Outcomes => SidePanel::new("the trial", Edge::Right, 360.0)
            .show_open(ui, |ui| {
                views
                    .try_it
                    .show(ui, scope, &mut views.canvas, &mut views.playtests)
            }),
        Page::Recipes => SidePanel::new("the trial", Edge::Right, 360.0).show_open(ui, |ui| {
            special::recipes::panel(ui, scope, &mut views.canvas)
        }),
        _ => {}
    }
    findings::show(ui, scope);
    if let Some(sought) = in_print(scope, page) {
        views.print_preview.show(ui, scope, sought);
    }
    super::centre(ui, |ui| {
        page::frame(ui, page, |ui| match page {
            Page::Sequence => sequence::show(ui, scope),
            Page::Chart => chart::show(ui, scope),
            Page::Tables => tables::show(ui, scope),
            Page::Results => results::show(ui, scope),
            Page::Special => special::rules(ui, scope),
            Page::Recipes => special::recipes::list(ui, scope),
            Page::States => special::states::show(ui, scope),
            Page::Outcomes => special::outcomes(ui, scope),
            Page::Sides => forces::sides(ui, scope),
            Page::UnitTypes => forces::unit_types(ui, scope),
            Page::Variants => layers::variants(ui, scope),
            Page::Conditions => layers::conditions(ui, scope),
            Page::Counters => counters::show(ui, scope),
            Page::Rulebook => rulebook::show(ui, scope),
            Page::Briefings => in_print::briefings(ui, scope),
            Page::Cover => in_print::cover(ui, scope),
            Page::Rules(page) => blocks::show(ui, scope, page),
        })
    });
    // The general form takes over if nothing here has shown what a finding is about.
    scope.desk.end_scroll_unless_in_form();
}

/// The part of the kit that is shown beside a page.
fn in_print(scope: &Scope, page: Page) -> Option<Sought> {
    let (parts, otherwise): (&[_], _) = match page {
        Page::Counters => (&[Part::Counters], "The counter sheet will show here."),
        Page::Rulebook => (
            &[Part::Rules],
            "The rulebook will show here, as it will print.",
        ),
        Page::Briefings => (&[Part::SetUp], "The scenario's card will show here."),
        Page::Cover => (&[Part::Cover, Part::Rules], "The cover will show here."),
        _ => return None,
    };
    let open = if page == Page::Rulebook {
        rulebook::open_section(scope)
    } else {
        None
    };
    Some(Sought {
        parts,
        section: open.map(|(id, _)| id.to_string()),
        otherwise,
    })
}

fn contents(ui: &mut Ui, scope: &mut Scope) {
    let project = scope.project;
    let at_fault = page::remembered(ui, "pages at fault", project, || {
        let mut gravest = std::collections::HashMap::new();
        for (page, finding) in project
            .findings_here()
            .filter_map(|finding| Some((Page::of(&finding.path)?, finding)))
        {
            gravest.entry(page).or_insert(finding.severity);
        }
        gravest
    });
    // In a low window the rows close up, so that the last pages are not out of sight.
    let groups = Page::groups();
    let rows: usize = groups.iter().map(|(_, pages)| pages.len()).sum();
    let room = ui.clip_rect().height() - 28.0 * groups.len() as f32 - 12.0;
    let height = (room / rows as f32).floor().clamp(20.0, 28.0);
    egui::Frame::new().inner_margin(6).show(ui, |ui| {
        for (title, pages) in groups {
            menu_heading(ui, title);
            for page in pages {
                let is_off = match page {
                    Page::Rules(page) => {
                        let blocks = page.blocks();
                        blocks.iter().all(|block| blocks::is_off(project, block))
                    }
                    _ => false,
                };
                let severity = at_fault.get(&page);
                let remark = if is_off && severity.is_none() {
                    "off"
                } else {
                    ""
                };
                let row = Row {
                    height,
                    ..Row::new(page.name(), remark, scope.desk.rules.page == page)
                }
                .show(ui, |_, _| {});
                if let Some(&severity) = severity {
                    icons::severity(
                        ui.painter(),
                        row.rect.right_center() - egui::vec2(14.0, 0.0),
                        13.0,
                        severity,
                        colors(ui),
                    );
                }
                if row.named(format!("{} page", page.name())).clicked() {
                    scope.desk.rules.turn_to(page);
                }
            }
        }
    });
}

/// For the status bar: what can be done on the page, and by which keys.
pub fn hint(page: Page) -> (&'static str, &'static [(&'static str, &'static str)]) {
    match page {
        Page::Sequence => (
            "Drag a phase to its place in the turn. Click it to say what is done in it.",
            &[],
        ),
        Page::Chart | Page::Tables => (
            "Type in a cell, or paste cells from a spreadsheet.",
            &[("Ctrl+V", "paste"), ("Tab", "next cell")],
        ),
        Page::Special | Page::Outcomes => (
            "Click an underlined part of a sentence to change it, and “+ and” to add a condition.",
            &[],
        ),
        Page::Recipes => (
            "Click a recipe, fill in its blanks at the right, and add it.",
            &[],
        ),
        Page::Rulebook => (
            "Click a section on the page to edit it. Select some words, and then a tool.",
            &[],
        ),
        Page::Variants | Page::Conditions => (
            "Click “Edit its changes”, then edit the game as usual.",
            &[],
        ),
        _ => (
            "Every change takes effect at once, and can be undone.",
            &[("Esc", "give up an entry")],
        ),
    }
}
