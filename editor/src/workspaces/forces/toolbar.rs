//! The two bars over the table: what is listed, and what can be done to it.

use super::cells;
use crate::state::Command;
use crate::state::unit_listing::Listing;
use crate::state::{Scope, Selection};
use crate::theme::colors;
use crate::widgets::fields::text_box;
use crate::widgets::{self, Button, icons, note, option};
use crate::words::count;
use crate::workspaces::{force_commands, pasting};
use egui::{Id, Panel, Response, Ui};
use sandtable_format::edit::names_after;
use sandtable_format::model::{Kind, UnitId};

/// The most units that are added at a time.
const MAX_COPIES: usize = 999;

/// Along the top of the table.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let listing = scope.desk.forces.listing(scope.project);
    let is_narrow = ui.available_width() < 660.0;
    widgets::bar(ui, Panel::top("unit title"), 48.0, colors(ui).panel, |ui| {
        widgets::at_right(ui, |ui| {
            add_menu(ui, scope);
            let filter = &mut scope.desk.forces.table.query.filter;
            let width = if is_narrow { 96.0 } else { 200.0 };
            let field = text_box(
                ui,
                Id::unique("unit filter"),
                "Filter",
                filter,
                "Filter",
                width,
            );
            field.on_hover_text(
                "Words of a name, formation, type, side or start, and tests such as combat>3",
            );
            if !filter.is_empty() && Button::icon_only(icons::CROSS, "Clear the filter").clicked(ui)
            {
                filter.clear();
            }
            let rest = ui.available_rect_before_wrap();
            let ui = &mut widgets::within(ui, "title", rest);
            let listed = scope.desk.forces.listed_formation.as_ref();
            widgets::title(
                ui,
                listed.map_or("All units".into(), |id| {
                    scope.game().name_of(Kind::Formation, id)
                }),
            );
            if !is_narrow {
                note(
                    ui,
                    count(scope.desk.forces.listing(scope.project).units.len(), "unit"),
                );
            }
        });
    });
    widgets::bar(ui, Panel::top("unit tools"), 40.0, colors(ui).panel, |ui| {
        let shows_totals = &mut scope.desk.forces.table.shows_totals;
        widgets::choose(
            ui,
            124.0,
            &[(false, "Table"), (true, "Totals")],
            shows_totals,
        );
        if !*shows_totals {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.add_space(4.0);
            tools(ui, scope, &listing, is_narrow);
        }
    });
}

fn add_menu(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let into = force_commands::current_formation(scope).map_or(String::new(), |id| {
        format!("Into {}", game.name_of(Kind::Formation, id))
    });
    widgets::menu(
        &Button::new("Add a unit")
            .tip("Choose its type. It joins the formation that is selected.")
            .icon(icons::PLUS)
            .show(ui),
        210.0,
        |ui| {
            egui::Frame::new()
                .inner_margin(8)
                .show(ui, |ui| note(ui, into));
            for id in game.unit_types.keys() {
                if option(ui, &game.name_of(Kind::UnitType, id), false) {
                    force_commands::add_unit(scope, Some(id.clone()));
                }
            }
        },
    );
}

fn tools(ui: &mut Ui, scope: &mut Scope, listing: &Listing, is_narrow: bool) {
    let tool = |icon, name: &str, tip: &str| {
        if is_narrow {
            Button::icon_only(icon, name).tip(format!("{name}: {tip}"))
        } else {
            Button::new(name).icon(icon).quiet().tip(tip)
        }
    };
    let first = scope.desk.selected_units().first().cloned();
    let obstacle = first
        .is_none()
        .then(|| "Select a cell or a unit first.".to_owned());
    let tip = "The top cell into those under it; names run on   Ctrl+D";
    let fill_down = tool(icons::FILL_DOWN, "Fill down", tip);
    if fill_down.unless(obstacle.clone()).clicked(ui) {
        cells::fill_down(ui, scope, listing);
    }
    let tip = "To be pasted here or in a spreadsheet   Ctrl+C";
    let copy = tool(icons::COPY, "Copy cells", tip);
    if copy.unless(obstacle.clone()).clicked(ui) {
        cells::copy(ui, scope, listing);
    }
    let tip = "From the selected cell on; with none, as new units   Ctrl+V";
    if tool(icons::PASTE, "Paste", tip).clicked(ui) {
        pasting::request_paste(ui, scope);
    }
    let tip = "Any number, with running names";
    let more = tool(icons::PLUS, "More like this…", tip)
        .unless(obstacle)
        .show(ui);
    if let Some(unit) = first {
        ask_how_many(&more, scope, unit);
    }
    widgets::at_right(ui, |ui| {
        let export = (icons::EXPORT, Command::ExportUnits);
        let import = (icons::FOLDER, Command::ImportUnits);
        if !is_narrow {
            for (icon, command) in [export, import] {
                if Button::icon_only(icon, command.name().trim_end_matches('…')).clicked(ui) {
                    scope.run(command);
                }
            }
        }
    });
}

fn ask_how_many(opener: &Response, scope: &mut Scope, unit: UnitId) {
    widgets::prompt(
        opener,
        260.0,
        "How many",
        "How many?",
        |ui, typed, is_entered| {
            let copies = typed
                .parse()
                .ok()
                .filter(|copies| (1..=MAX_COPIES).contains(copies));
            let name = scope.game().name_of(Kind::Unit, &unit);
            ui.add_space(4.0);
            note(
                ui,
                match &names_after(scope.game(), &unit, copies.unwrap_or(0))[..] {
                    [] => format!("From 1 to {MAX_COPIES} more units like {name}."),
                    [first, second, _, .., last] => format!("{first}, {second} … {last}"),
                    few => few.join(", "),
                },
            );
            let button = Button::new(
                copies.map_or("Add".into(), |copies| format!("Add {copies} like this")),
            );
            let is_clicked = button
                .unless(copies.is_none().then(|| "Type a number first.".into()))
                .clicked(ui);
            if let Some(copies) = copies
                && (is_clicked || is_entered)
            {
                ui.close();
                scope.edit(format!("Add {copies} like {name}"), move |edit, desk| {
                    let ids = edit.add_like(&unit, copies)?;
                    desk.chosen_ids.extend(ids.iter().map(ToString::to_string));
                    desk.selection = Selection::Units(ids);
                    desk.forces.scroll_to_selection = true;
                    Ok(())
                });
            }
        },
    );
}
