//! The look, colour and stamp of one row of the terrain chart.

use crate::state::Scope;
use crate::widgets::fields::Field;
use crate::widgets::looks::{
    TILE_SIZE, look_swatch, look_words, paint_swatch, swatch, tile, tiles,
};
use crate::widgets::slider::{Slider, slide};
use crate::widgets::{self};
use egui::{Popup, PopupCloseBehavior, Response, Sense, SetOpenCommand, Ui, vec2};
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{ChartPart, Edit};
use sandtable_format::model::{Color, Game, Stamp, name_or_id};
use sandtable_scene::{TerrainStyle, hexside_look, road_look, terrain_look, terrain_swatch};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Look,
    Color,
    Stamp,
}

fn look_and_color(game: &Game, part: ChartPart, index: usize) -> (&'static str, Color) {
    match part {
        ChartPart::Terrain => {
            let style = terrain_look(game, index);
            (style.look.word(), style.color())
        }
        ChartPart::Hexsides => {
            let style = hexside_look(game, index);
            (style.look.word(), style.color)
        }
        ChartPart::Roads => {
            let style = road_look(game, index);
            (style.look.word(), style.color)
        }
    }
}

/// What a row of the chart is drawn as, such as “Woods”.
pub fn look_name(game: &Game, part: ChartPart, index: usize) -> String {
    name_or_id(None, look_and_color(game, part, index).0)
}

/// What a button opens. `index` is the row's place in its part of the chart.
pub fn picker(opener: &Response, scope: &mut Scope, part: ChartPart, index: usize) {
    show(Popup::menu(opener), scope, part, index);
}

/// For the palette's row of each kind in these parts, which a plain click chooses to draw with.
pub fn pickers_on_right_click(rows: &[Response], scope: &mut Scope, parts: &[ChartPart]) {
    let game = scope.game();
    let kinds = parts
        .iter()
        .flat_map(|&part| (0..game.ids(part.kind()).len()).map(move |index| (part, index)));
    for (row, (part, index)) in rows.iter().zip(kinds) {
        let opening = if row.secondary_clicked() {
            Some(SetOpenCommand::Bool(true))
        } else {
            None
        };
        let popup = Popup::menu(row).open_memory(opening);
        show(
            popup.align(egui::RectAlign::RIGHT_START),
            scope,
            part,
            index,
        );
    }
}

fn show(popup: Popup, scope: &mut Scope, part: ChartPart, index: usize) {
    let frame = super::frame(popup.ctx());
    let id = popup.get_id();
    popup
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .frame(frame)
        .show(|ui| tabs(ui, scope, part, index, id));
}

/// The tab that is open is kept under `id`.
fn tabs(ui: &mut Ui, scope: &mut Scope, part: ChartPart, index: usize, id: egui::Id) {
    let game = scope.game();
    let Some(row) = game
        .ids(part.kind())
        .get(index)
        .map(|id| part.path().key(id))
    else {
        return;
    };
    let name = game.name_of(part.kind(), row.last());
    let (look, color) = look_and_color(game, part, index);
    let tabs = [
        (Tab::Look, "Look"),
        (Tab::Color, "Colour"),
        (Tab::Stamp, "Stamp"),
    ];
    let (tabs, rows) = if part == ChartPart::Terrain {
        (&tabs[..], 4.6)
    } else {
        (&tabs[..2], 3.4)
    };
    let mut tab = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.set_width(super::WIDTH);
    ui.spacing_mut().item_spacing.y = 8.0;
    ui.allocate_ui_with_layout(
        vec2(super::WIDTH, 40.0),
        egui::Layout::left_to_right(egui::Align::Center),
        |ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(46.0, 40.0), Sense::hover());
            paint_swatch(ui.painter(), part, &swatch(game, part, index), rect);
            widgets::at_right(ui, |ui| {
                widgets::choose(ui, 68.0 * tabs.len() as f32, tabs, &mut tab);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    widgets::title(ui, &name)
                });
            });
        },
    );
    ui.data_mut(|data| data.insert_temp(id, tab));
    // Every tab is as high as the highest, so that the tabs stay under the pointer.
    ui.scope(|ui| {
        ui.set_min_height(rows * (TILE_SIZE.y + 2.0));
        match tab {
            Tab::Look => looks(ui, scope, part, &row, look),
            Tab::Color => super::color::show(ui, scope, &row.key("color"), color),
            Tab::Stamp => stamps(ui, scope, &row, &terrain_look(game, index)),
        }
    });
}

fn looks(ui: &mut Ui, scope: &mut Scope, part: ChartPart, row: &Path, current: &str) {
    tiles(ui, |ui| {
        for word in look_words(part) {
            let caption = name_or_id(None, word);
            let row = row.clone();
            let picture = |painter: &_, rect| {
                paint_swatch(painter, part, &look_swatch(part, word, None), rect)
            };
            if tile(
                ui,
                &format!("{caption} look"),
                &caption,
                word == current,
                picture,
            )
            .clicked()
            {
                scope.edit(format!("Draw it as {word}"), move |edit, _| {
                    edit.set(&row.key("look"), word)
                });
            }
        }
    });
    let own = ["color", "stamp", "picture", "picture_size"]
        .map(|key| row.key(key))
        .into_iter()
        .filter(|path| scope.project.value(path).is_some());
    let own: Vec<_> = own.collect();
    if !own.is_empty() {
        ui.horizontal(|ui| {
            widgets::beside(
                ui,
                "Your own colour or stamp is drawn in place of the look's.",
            );
            if widgets::Button::new("Use the look's")
                .tip("Go back to the stamp that comes with the look")
                .clicked(ui)
            {
                scope.edit("Use the look as it comes", move |edit, _| {
                    own.iter().try_for_each(|path| edit.unset(path))
                });
            }
        });
    }
}

fn stamps(ui: &mut Ui, scope: &mut Scope, row: &Path, style: &TerrainStyle) {
    let usual = TerrainStyle::new(style.look, None, None).stamp;
    tiles(ui, |ui| {
        for &stamp in Stamp::ALL {
            let caption = name_or_id(None, stamp.word());
            let row = row.clone();
            let stamped = TerrainStyle::new(style.look, Some(style.color()), Some(stamp));
            let picture = |painter: &_, rect| {
                paint_swatch(painter, ChartPart::Terrain, &terrain_swatch(stamped), rect)
            };
            let is_chosen = stamp == style.stamp && style.picture.is_none();
            if tile(
                ui,
                &format!("{caption} stamp"),
                &caption,
                is_chosen,
                picture,
            )
            .clicked()
            {
                scope.edit("Change the stamp", move |edit, _| {
                    ["picture", "picture_size"]
                        .into_iter()
                        .try_for_each(|key| edit.unset(&row.key(key)))?;
                    edit.write(
                        &row.key("stamp"),
                        (stamp != usual).then(|| stamp.word().into()),
                    )
                });
            }
        }
    });
    own_picture(ui, scope, row, style);
}

fn own_picture(ui: &mut Ui, scope: &mut Scope, row: &Path, style: &TerrainStyle) {
    widgets::labelled(ui, "Your own", |ui| {
        if Field::new("the stamp's picture", &row.key("picture"))
            .width(200.0)
            .show(ui, scope)
            .clicked()
        {
            ui.close();
        }
        let Some(picture) = &style.picture else {
            return;
        };
        let name = "Size of the picture";
        let path = row.key("picture_size");
        let slider = Slider {
            name,
            value: picture.percent.into(),
            range: 15.0..=120.0,
            step: 5.0,
            shades: None,
        };
        widgets::beside(ui, "Size");
        let (response, moved) = slider.show(ui, ui.available_width());
        let size = moved.map(|percent| Value::number(f64::from(percent) / 100.0));
        slide(
            ui,
            scope,
            &response,
            "Size the picture",
            size.map(|size| move |edit: &mut Edit| edit.set(&path, size)),
        );
    });
}
