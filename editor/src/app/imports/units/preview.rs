//! The right of the dialog: what the import would add and change, or what stands in its way.

use crate::theme::{self, colors};
use crate::widgets::fields::tick_box;
use crate::widgets::{self, dropdown, labelled, line_of_text, note, option};
use crate::words::count;
use egui::{Align2, Label, RichText, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use sandtable_engine::Severity;
use sandtable_exchange::import::units::{Attribute, Entry, Mapping, Plan};
use sandtable_format::model::{Game, Kind};

const ROW_HEIGHT: f32 = 44.0;

/// It draws nothing until there is a plan.
pub fn show(ui: &mut Ui, plan: Option<&Plan>, mapping: &mut Mapping, game: &Game) {
    let Some(plan) = plan else { return };
    widgets::heading(ui, "Preview", |ui| {
        match plan.fault_count {
            0 => note(
                ui,
                format!(
                    "{} new · {} changed · {} unchanged",
                    plan.added(),
                    plan.changed(),
                    plan.unchanged
                ),
            ),
            faults => note(ui, format!("{} to mend first", count(faults, "thing"))),
        };
    });
    if plan.names_missing {
        offer_missing(ui, mapping, game);
    }
    ui.spacing_mut().interact_size.y = 16.0;
    if !plan.faults.is_empty() {
        return ScrollArea::vertical()
            .id_salt("faults")
            .auto_shrink(false)
            .show(ui, |ui| faults(ui, plan, mapping))
            .inner;
    }
    ScrollArea::vertical()
        .id_salt("notes")
        .max_height(96.0)
        .show(ui, |ui| {
            for (kind, what) in [
                (Kind::Formation, "New formations"),
                (Kind::UnitType, "New unit types"),
            ] {
                let names: Vec<_> = plan.made(kind).take(200).collect();
                if !names.is_empty() {
                    remark(
                        ui,
                        Severity::Hint,
                        &format!("{what}: {}.", names.join(", ")),
                    );
                }
            }
            for text in &plan.notes {
                remark(ui, Severity::Hint, text);
            }
        });
    if plan.entries.is_empty() && plan.unchanged > 0 {
        ui.label("The game has all of this already.");
    }
    // Changes are what most needs a second look.
    let (new, changed): (Vec<_>, Vec<_>) = plan.entries.iter().partition(|entry| entry.is_new);
    let entries = [changed, new].concat();
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical()
        .id_salt("entries")
        .auto_shrink(false)
        .show_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
            for it in &entries[rows] {
                entry(ui, it, &plan.tell(it, game));
            }
        });
}

fn offer_missing(ui: &mut Ui, mapping: &mut Mapping, game: &Game) {
    tick_box(
        ui,
        &mut mapping.adds_missing,
        "Make the formations and unit types that the game lacks",
    );
    if mapping.adds_missing && !mapping.columns.contains(&Some(Attribute::Side.into())) {
        if mapping.side.is_none() {
            note(ui, "New formations need a side. Choose it here.");
        }
        labelled(ui, "Their side", |ui| {
            let shown = mapping
                .side
                .as_ref()
                .map_or("Choose…".into(), |id| game.name_of(Kind::Side, id));
            dropdown(ui, "Side of new formations", None, &shown, 200.0, |ui| {
                for id in game.sides.keys() {
                    if option(
                        ui,
                        &game.name_of(Kind::Side, id),
                        mapping.side.as_ref() == Some(id),
                    ) {
                        mapping.side = Some(id.clone());
                    }
                }
            });
        });
    }
}

fn faults(ui: &mut Ui, plan: &Plan, mapping: &Mapping) {
    for fault in &plan.faults {
        remark(ui, Severity::Error, &fault.message);
    }
    if plan.fault_count > plan.faults.len() {
        note(
            ui,
            format!("And {} more.", plan.fault_count - plan.faults.len()),
        );
    }
    if plan.names_missing && !mapping.adds_missing {
        note(
            ui,
            "What the game lacks can be made, with the tick box above.",
        );
    }
    note(
        ui,
        "Correct the columns at the left, or mend the file, save it and click “Read it again”.",
    );
}

fn remark(ui: &mut Ui, severity: Severity, text: &str) {
    ui.horizontal_top(|ui| {
        widgets::severity_icon(ui, severity);
        let ink = if severity == Severity::Error {
            colors(ui).text
        } else {
            colors(ui).second
        };
        ui.add(Label::new(RichText::new(text).size(12.5).color(ink)).wrap());
    });
}

fn entry(ui: &mut Ui, entry: &Entry, told: &str) {
    let colors = colors(ui);
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width() - 10.0, ROW_HEIGHT),
        Sense::hover(),
    );
    let (state, ink) = if entry.is_new {
        ("New", colors.good)
    } else {
        ("Changed", colors.warning)
    };
    response.widget_info(|| {
        WidgetInfo::labeled(
            egui::Role::Label,
            true,
            format!("{state}: {}: {told}", entry.name),
        )
    });
    ui.painter()
        .hline(rect.x_range(), rect.top(), (1.0, colors.line));
    widgets::paint_tag(ui, rect.left_center(), None, state, ink, 76.0);
    let left = rect.min + vec2(80.0, 14.0);
    let width = rect.width() - 80.0;
    line_of_text(
        ui,
        left,
        Align2::LEFT_CENTER,
        &entry.name,
        theme::bold(13.0),
        colors.text,
        width - 70.0,
    );
    line_of_text(
        ui,
        left + vec2(0.0, 17.0),
        Align2::LEFT_CENTER,
        told,
        theme::body(12.0),
        colors.second,
        width,
    );
    let row = format!("row {}", entry.row);
    line_of_text(
        ui,
        left + vec2(width, 0.0),
        Align2::RIGHT_CENTER,
        &row,
        theme::body(12.0),
        colors.faint,
        70.0,
    );
    response.on_hover_text(told);
}
