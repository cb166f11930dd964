//! Choosing a symbol, a size mark or a stripe by its picture.

use super::Control;
use super::fields::annotate;
use super::{Lettering, Row, icons, option, pieces};
use crate::state::Scope;
use crate::theme::{RADIUS, colors};
use egui::{Rect, Sense, Ui, WidgetInfo, vec2};
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Shape, name_or_id};
use sandtable_scene::{Counter, ResolvedStyle};
use serde::Deserialize;

const TILE: egui::Vec2 = vec2(84.0, 76.0);

/// The style with the word that the file has under a key.
fn with_word(counter_style: &ResolvedStyle, key: &str, word: &str) -> Counter {
    let mut counter_style = counter_style.clone();
    let word = &Value::from(word);
    match key {
        "look" => {
            counter_style.look = Deserialize::deserialize(word).unwrap_or(counter_style.look);
            counter_style.picture = None;
        }
        "size" => counter_style.size = Deserialize::deserialize(word).unwrap_or(counter_style.size),
        _ => counter_style.stripe = Deserialize::deserialize(word).unwrap_or(counter_style.stripe),
    }
    Counter::sample(counter_style)
}

/// One of the format's words, as a list shows it.
pub(super) fn caption(word: &str) -> String {
    match word {
        "hq" => "HQ".into(),
        "anti-tank" | "anti-air" | "self-propelled" => crate::words::capitalised(word),
        _ => name_or_id(None, word),
    }
}

/// A field for the `look`, `size` or `stripe` at a path, each choice shown on a counter in this style.
/// `otherwise` says what holds while there is none.
pub fn picker(
    ui: &mut Ui,
    scope: &mut Scope,
    name: &str,
    path: &Path,
    counter_style: &ResolvedStyle,
    otherwise: &str,
) {
    let Some(Shape::Word(words)) = Shape::at(path).and_then(|shape| shape.choices().first()) else {
        return;
    };
    let colors = colors(ui);
    let current = scope.project.value(path).and_then(Value::as_text);
    let shown = current.map_or(otherwise.into(), caption);
    let opener = Row {
        lead: 24.0,
        trail: 12.0,
        is_card: true,
        ..Row::new(&shown, "", false)
    }
    .show(ui, |painter, rect| {
        pieces::paint_counter(painter, &Counter::sample(counter_style.clone()), rect)
    });
    icons::DOWN.paint(
        ui.painter(),
        opener.rect.right_center() - vec2(13.0, 0.0),
        colors.second,
    );
    let mut chosen = None;
    egui::Popup::menu(&opener).show(|ui| {
        super::menus::stay_on_top(ui);
        let across = if words.len() > 12 {
            7
        } else {
            words.len().div_ceil(2)
        };
        ui.set_width(across as f32 * TILE.x);
        ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
        if option(ui, otherwise, current.is_none()) {
            chosen = Some(None);
        }
        for row in words.chunks(across) {
            ui.horizontal(|ui| {
                for word in row {
                    let counter = with_word(counter_style, path.last(), word);
                    if tile(ui, &caption(word), &counter, current == Some(word)) {
                        chosen = Some(Some(Value::from(word.as_str())));
                    }
                }
            });
        }
    });
    annotate(ui, scope, path, opener.named(name));
    if let Some(value) = chosen {
        let path = path.clone();
        scope.edit(format!("Change {name}"), move |edit, _| {
            edit.write(&path, value)
        });
    }
}

fn tile(ui: &mut Ui, name: &str, counter: &Counter, is_current: bool) -> bool {
    let colors = colors(ui);
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::click());
    response.describe(|| WidgetInfo::selected(egui::Role::Button, true, is_current, name));
    if is_current || response.hovered() || response.has_focus() {
        let fill = if is_current {
            colors.tint
        } else {
            colors.hover
        };
        ui.painter().rect_filled(rect, RADIUS, fill);
    }
    let frame = Rect::from_center_size(rect.center() - vec2(0.0, 8.0), vec2(52.0, 52.0));
    pieces::paint_counter(ui.painter(), counter, frame);
    let foot = rect.center_bottom() - vec2(0.0, 10.0);
    Lettering::body(11.0, colors.second).centred(ui, foot, name, rect.width());
    response.clicked()
}
