//! Pictures of terrains, hexsides and roads, to choose among.

use super::{Control, Lettering, Row};
use crate::canvas::paint_in;
use crate::theme::{RADIUS, color32, colors};
use egui::{Painter, Rect, Response, Sense, StrokeKind, Ui, vec2};
use sandtable_format::document::Value;
use sandtable_format::edit::{ChartPart, ReadyMade};
use sandtable_format::model::{Game, HexsideLook, RoadLook, Stamp, TerrainLook};
use sandtable_scene::{Drawing, LineStyle, TerrainStyle, ink};

/// The size of a [`tile`], with its caption.
pub const TILE_SIZE: egui::Vec2 = vec2(64.0, 64.0);

/// Of a row of the game's chart.
pub fn swatch(game: &Game, part: ChartPart, index: usize) -> Drawing {
    match part {
        ChartPart::Terrain => {
            sandtable_scene::terrain_swatch(sandtable_scene::terrain_look(game, index))
        }
        ChartPart::Hexsides => {
            sandtable_scene::hexside_swatch(sandtable_scene::hexside_look(game, index))
        }
        ChartPart::Roads => sandtable_scene::road_swatch(sandtable_scene::road_look(game, index)),
    }
}

/// The file's word for each look of a part.
pub fn look_words(part: ChartPart) -> Vec<&'static str> {
    match part {
        ChartPart::Terrain => TerrainLook::ALL.iter().map(|look| look.word()).collect(),
        ChartPart::Hexsides => HexsideLook::ALL.iter().map(|look| look.word()).collect(),
        ChartPart::Roads => RoadLook::ALL.iter().map(|look| look.word()).collect(),
    }
}

/// Of a look in its own colour.
pub fn look_swatch(part: ChartPart, word: &str, stamp: Option<Stamp>) -> Drawing {
    let index = look_words(part)
        .iter()
        .position(|&other| other == word)
        .unwrap_or(0);
    match part {
        ChartPart::Terrain => {
            sandtable_scene::terrain_swatch(TerrainStyle::new(TerrainLook::ALL[index], None, stamp))
        }
        ChartPart::Hexsides => {
            sandtable_scene::hexside_swatch(LineStyle::hexside(HexsideLook::ALL[index], None))
        }
        ChartPart::Roads => {
            sandtable_scene::road_swatch(LineStyle::road(RoadLook::ALL[index], None))
        }
    }
}

/// Of a kind of terrain, hexside or road that the game does not have yet.
pub fn ready_made_swatch(kind: &ReadyMade) -> Drawing {
    let word = |key| {
        kind.entries
            .child(key)
            .and_then(Value::as_text)
            .unwrap_or_default()
    };
    let mut stamps = Stamp::ALL.iter().copied();
    let stamp = stamps.find(|stamp| stamp.word() == word("stamp"));
    look_swatch(kind.part, word("look"), stamp)
}

/// A terrain is a hex, and a line lies on a scrap of paper.
pub fn paint_swatch(painter: &Painter, part: ChartPart, swatch: &Drawing, rect: Rect) {
    if part == ChartPart::Terrain {
        return paint_in(painter, swatch, (2.0, 1.76), rect);
    }
    let rect = Rect::from_center_size(
        rect.center(),
        vec2(rect.width(), rect.height().min(rect.width() / 1.45)),
    );
    painter.rect_filled(rect, 3, color32(ink::LEVELS[0]));
    paint_in(&painter.with_clip_rect(rect), swatch, (1.5, 1.0), rect);
}

/// One line of a drop-down, with a terrain's picture; true when it is chosen.
pub fn terrain_option(
    ui: &mut Ui,
    name: &str,
    selected: bool,
    swatch: impl FnOnce() -> Drawing,
) -> bool {
    let row = Row {
        lead: 30.0,
        height: 32.0,
        ..Row::new(name, "", selected)
    };
    row.show(ui, |painter, rect| {
        paint_swatch(painter, ChartPart::Terrain, &swatch(), rect)
    })
    .clicked()
}

/// A picture over its caption, as a button that is known by `name`.
pub fn tile(
    ui: &mut Ui,
    name: &str,
    caption: &str,
    selected: bool,
    picture: impl FnOnce(&Painter, Rect),
) -> Response {
    let colors = colors(ui);
    let (rect, response) = ui.allocate_exact_size(TILE_SIZE, Sense::click());
    response.describe(|| egui::WidgetInfo::selected(egui::Role::Button, true, selected, name));
    if ui.is_rect_visible(rect) {
        if selected || response.hovered() || response.has_focus() {
            let (fill, edge) = if selected {
                (colors.tint, colors.accent)
            } else {
                (colors.hover, colors.hover)
            };
            ui.painter()
                .rect(rect, RADIUS, fill, (1.0, edge), StrokeKind::Inside);
        }
        picture(
            ui.painter(),
            Rect::from_center_size(rect.center_top() + vec2(0.0, 25.0), vec2(48.0, 42.0)),
        );
        let foot = rect.center_bottom() - vec2(0.0, 10.0);
        Lettering::body(11.0, colors.second).centred(ui, foot, caption, rect.width());
    }
    response
}

/// Rows of [`tile`]s.
pub fn tiles(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
        contents(ui);
    });
}
