//! Choosing a colour: from the inks of a printed map, by three sliders, or by its code.

use crate::state::{Notice, Scope};
use crate::theme::{RADIUS, color32, colors};
use crate::widgets::Control;
use crate::widgets::fields::enter_text;
use crate::widgets::slider::{Slider, slide};
use crate::widgets::{Button, labelled};
use egui::ecolor::HsvaGamma;
use egui::{Color32, Sense, StrokeKind, Ui, vec2};
use sandtable_format::document::Path;
use sandtable_format::edit::Edit;
use sandtable_format::model::Color;

/// Pale, middling and deep, in each of twelve hues.
const INKS: [[u32; 12]; 3] = [
    [
        0xf7f3e6, 0xf7e5ae, 0xf0d49c, 0xeec3a3, 0xe8bdb6, 0xd9c6dd, 0xc3d3e8, 0xbfdde4, 0xc9d9c0,
        0xd5d8a4, 0xdcc795, 0xd6d2c8,
    ],
    [
        0xe2d2a4, 0xe8c86a, 0xdfa95c, 0xd48c5e, 0xcf7f74, 0xb196bf, 0x8bb9d6, 0x86bcb4, 0xa9bf86,
        0xb5b868, 0xb89a68, 0xa8a398,
    ],
    [
        0x8a6a3a, 0xb08a1e, 0xb06a22, 0xa5533c, 0xa8405a, 0x6a3d9a, 0x2f5c9e, 0x2f7a72, 0x5f8550,
        0x72762e, 0x6e5233, 0x33291c,
    ],
];

/// Hue, strength and lightness, from 0 to 1.
type Mix = [f32; 3];

fn color_of([h, s, v]: Mix) -> Color32 {
    HsvaGamma { h, s, v, a: 1.0 }.into()
}

/// `current` is the colour that is drawn, whether or not the path has one.
pub fn show(ui: &mut Ui, scope: &mut Scope, path: &Path, current: Color) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let width = ((ui.available_width() + 4.0) / 12.0 - 4.0).floor();
        for inks in INKS {
            ui.horizontal(|ui| {
                for ink in inks.map(Color::hex) {
                    if well(ui, width, ink, ink == current) {
                        set(scope, path, Some(ink));
                    }
                }
            });
        }
    });
    ui.scope(|ui| sliders(ui, scope, path, current));
    labelled(ui, "Code", |ui| {
        if let Some(code) = enter_text(ui, path, "Colour code", &current.to_string(), "", 90.0).1 {
            match format!("#{}", code.trim_start_matches('#')).parse() {
                Ok(color) => set(scope, path, Some(color)),
                Err(_) if code.is_empty() => set(scope, path, None),
                Err(wanted) => {
                    scope.desk.notice = Some(Notice::problem(format!("The code takes {wanted}.")))
                }
            }
        }
        let obstacle = scope
            .project
            .value(path)
            .is_none()
            .then(|| "It has the look's colour now.".into());
        if Button::new("Use the look's colour")
            .tip("Forget the colour that was chosen")
            .unless(obstacle)
            .clicked(ui)
        {
            set(scope, path, None);
        }
    });
}

fn set(scope: &mut Scope, path: &Path, color: Option<Color>) {
    let path = path.clone();
    scope.edit("Change the colour", move |edit, _| {
        edit.write(&path, color.map(|color| color.to_string().into()))
    });
}

fn well(ui: &mut Ui, width: f32, ink: Color, selected: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 26.0), Sense::click());
    response.describe(|| egui::WidgetInfo::selected(egui::Role::Button, true, selected, ink));
    ui.painter().rect(
        rect,
        RADIUS,
        color32(ink),
        (1.0, colors(ui).line),
        StrokeKind::Inside,
    );
    if selected || response.hovered() || response.has_focus() {
        let edge = if selected {
            colors(ui).accent
        } else {
            colors(ui).second
        };
        ui.painter()
            .rect_stroke(rect, RADIUS, (2.0, edge), StrokeKind::Outside);
    }
    response.clicked()
}

fn sliders(ui: &mut Ui, scope: &mut Scope, path: &Path, current: Color) {
    // A grey has no hue to read back, so the mix that made the colour is kept.
    let id = egui::Id::unique(("mix", path));
    let kept = ui
        .data(|data| data.get_temp::<Mix>(id))
        .filter(|&mix| color_of(mix) == color32(current));
    let HsvaGamma { h, s, v, .. } = color32(current).into();
    let mix = kept.unwrap_or([h, s, v]);
    ui.spacing_mut().item_spacing.y = 0.0;
    for (part, name) in ["Hue", "Strength", "Lightness"].into_iter().enumerate() {
        let with =
            |value| std::array::from_fn(|index| if index == part { value } else { mix[index] });
        let shade = |value| {
            color_of(if part == 0 {
                [value, 0.5, 0.85]
            } else {
                with(value)
            })
        };
        labelled(ui, name, |ui| {
            let slider = Slider {
                name,
                value: mix[part],
                range: 0.0..=1.0,
                step: 0.005,
                shades: Some(&shade),
            };
            let (response, moved) = slider.show(ui, ui.available_width());
            let work = moved.map(with).map(|mix| {
                ui.data_mut(|data| data.insert_temp(id, mix));
                let path = path.clone();
                let color = Color(color_of(mix).to_array());
                move |edit: &mut Edit| edit.set(&path, color.to_string())
            });
            slide(ui, scope, &response, "Change the colour", work);
        });
    }
}
