//! The form for numbering, and the labels that it would give, drawn over the map.

use super::in_view;
use crate::canvas::{Stage, marks};
use crate::state::map::NumberingDraft;
use crate::theme::{ON_PAPER, colors};
use crate::widgets::fields::{focus, text_box};
use crate::widgets::{self, block, dropdown, icons, labelled, note, option, section, stepper};
use crate::workspaces::inspector::nameplate;
use egui::Ui;
use kurbo::Rect;
use sandtable_format::hex::scheme::{
    ColumnsFrom, Letters, NumberingScheme, Order, RowsFrom, Slant,
};
use sandtable_format::hex::{MAX_FIRST_NUMBER, Numbering};
use sandtable_format::model::Ground;
use sandtable_scene::{Detail, Drawing, Face, ink};

const MARKERS: [&str; 2] = ["First hex", "Second hex"];

/// Returns why there is nothing to carry out.
pub fn show(ui: &mut Ui, ground: &Ground, draft: &mut NumberingDraft) -> Option<String> {
    let numbering = ground.numbering.with(draft.scheme);
    let [first, .., last] = numbering.corners().map(|hex| numbering.label(hex));
    nameplate(
        ui,
        "Number the hexes",
        &format!("{first} at top left, {last} at bottom right"),
        icons::NUMBER,
    );
    let mut problem = None;
    block(ui, 16, |ui| {
        note(
            ui,
            "Type the labels of the two marked hexes, and the rest is worked out. To use another hex, click it first.",
        );
        let has_changed = known_labels(ui, ground, draft);
        if draft
            .known
            .iter()
            .all(|(_, label)| !label.trim().is_empty())
        {
            match ground.numbering.work_out(
                draft
                    .known
                    .each_ref()
                    .map(|(hex, label)| (*hex, label.as_str())),
            ) {
                Ok(fitting) => offer(ui, &fitting, &mut draft.scheme, has_changed),
                Err(reason) => {
                    ui.colored_label(colors(ui).warning, reason.to_string());
                    problem = Some(reason.to_string());
                }
            }
        }
    });
    let before = draft.scheme;
    section(ui, "Or set it yourself", |ui| {
        by_hand(ui, &mut draft.scheme, numbering)
    });
    if draft.scheme != before {
        for (_, label) in &mut draft.known {
            label.clear();
        }
    }
    let is_same = numbering
        .corners()
        .into_iter()
        .all(|hex| numbering.label(hex) == ground.numbering.label(hex));
    problem.or(is_same.then(|| "The hexes have these labels already.".into()))
}

/// A field for the label of each marked hex. True if a label or a hex is new.
fn known_labels(ui: &mut Ui, ground: &Ground, draft: &mut NumberingDraft) -> bool {
    let mut has_changed = draft.focus.is_some();
    for (which, name) in MARKERS.into_iter().enumerate() {
        let id = egui::Id::unique(("known label", which));
        let (hex, text) = &mut draft.known[which];
        if draft.focus == Some(which) {
            draft.focus = None;
            focus(ui, id, text);
        }
        labelled(ui, name, |ui| {
            let field = text_box(
                ui,
                id,
                &format!("Label of the {}", name.to_lowercase()),
                text,
                "",
                84.0,
            );
            has_changed |= field.changed();
            if which == 0
                && field.lost_focus()
                && ui.input(|input| input.key_pressed(egui::Key::Enter))
            {
                draft.focus = Some(1);
            }
            widgets::beside(ui, &format!("now {}", ground.label(*hex)));
        });
    }
    has_changed
}

/// Takes the plainest scheme that fits, and lets the designer tell it from any others.
fn offer(ui: &mut Ui, fitting: &[Numbering], scheme: &mut NumberingScheme, has_changed: bool) {
    if let Some(plainest) = fitting.first()
        && has_changed
    {
        *scheme = plainest.scheme;
        ui.ctx().request_repaint();
    }
    if fitting.len() == 1 {
        ui.colored_label(colors(ui).good, "One numbering fits. The map shows it.");
        return;
    }
    note(
        ui,
        "More than one numbering fits. Which has the right labels in the other two corners?",
    );
    for numbering in fitting {
        let [_, right, below, _] = numbering.corners().map(|hex| numbering.label(hex));
        if option(
            ui,
            &format!("{right} top right, {below} bottom left"),
            numbering.scheme == *scheme,
        ) {
            *scheme = numbering.scheme;
        }
    }
}

fn choice<T: Copy + PartialEq>(ui: &mut Ui, label: &str, value: &mut T, choices: &[(T, &str)]) {
    labelled(ui, label, |ui| {
        widgets::choose(ui, ui.available_width(), choices, value)
    });
}

fn by_hand(ui: &mut Ui, scheme: &mut NumberingScheme, numbering: Numbering) {
    choice(
        ui,
        "First comes",
        &mut scheme.order,
        &[(Order::ColumnRow, "Column"), (Order::RowColumn, "Row")],
    );
    choice(
        ui,
        "Columns",
        &mut scheme.columns_from,
        &[
            (ColumnsFrom::West, "From west"),
            (ColumnsFrom::East, "From east"),
        ],
    );
    choice(
        ui,
        "Rows",
        &mut scheme.rows_from,
        &[
            (RowsFrom::North, "From north"),
            (RowsFrom::South, "From south"),
        ],
    );
    choice(
        ui,
        "Slant",
        &mut scheme.slant,
        &[
            (Slant::None, "None"),
            (Slant::Rising, "Rising"),
            (Slant::Falling, "Falling"),
        ],
    );
    labelled(ui, "Letters", |ui| {
        let name = |letters| match letters {
            Letters::None => "None",
            Letters::Doubled => "A … Z, AA, BB",
            Letters::Running => "A … Z, AA, AB",
        };
        dropdown(
            ui,
            "Letters",
            None,
            name(scheme.letters),
            ui.available_width(),
            |ui| {
                for &letters in Letters::ALL {
                    if option(ui, name(letters), letters == scheme.letters) {
                        scheme.letters = letters;
                        scheme.digits = None;
                    }
                }
            },
        );
    });
    for (name, first) in [
        ("First column", &mut scheme.first_column),
        ("First row", &mut scheme.first_row),
    ] {
        labelled(ui, name, |ui| {
            *first = stepper(ui, name, first.unwrap_or(1), 0..=MAX_FIRST_NUMBER).or(*first)
        });
    }
    labelled(ui, "Digits", |ui| {
        scheme.digits = stepper(ui, "Digits", numbering.digits as i32, 1..=4)
            .map(|digits| digits as u32)
            .or(scheme.digits)
    });
}

/// The labels that would change or, from far away, those of the corners.
pub fn draw(stage: &Stage, ground: &Ground, draft: &NumberingDraft) {
    let numbering = ground.numbering.with(draft.scheme);
    let layout = ground.layout;
    let hexes = if stage.detail >= Detail::Plain {
        in_view(stage, layout)
    } else {
        None
    };
    let is_new =
        |&hex: &_| ground.contains(hex) && numbering.label(hex) != ground.numbering.label(hex);
    // In the middle of each hex, so that a scan's own numbers can be read beside them.
    stage.draw(|drawing| {
        for hex in hexes.iter().flatten().copied().filter(is_new) {
            drawing.fill(
                Drawing::rounded(
                    Rect::from_center_size(layout.centre(hex), (1.45, 0.66)),
                    0.15,
                ),
                ink::PALE.faded(0.88),
            );
            drawing
                .text(
                    numbering.label(hex),
                    layout.centre(hex),
                    Face::SansBold,
                    0.5,
                    ink::ACCENT,
                )
                .widest = 1.35;
        }
    });
    if hexes.is_none() {
        for hex in numbering.corners() {
            marks::tag(
                stage,
                layout.centre(hex),
                &numbering.label(hex),
                ON_PAPER.accent,
            );
        }
    }
    for (name, (hex, _)) in MARKERS.into_iter().zip(&draft.known) {
        stage.draw(|drawing| marks::selected(drawing, layout.outline(*hex).into()));
        marks::tag(
            stage,
            layout.centre(*hex) + (0.0, 0.9 + 10.0 / stage.camera.scale),
            name,
            ON_PAPER.accent,
        );
    }
}
