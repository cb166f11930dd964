//! What is printed where on the counters, chosen round a large one.

use super::page::{self, card, help, rule_line, setting};
use crate::state::{Scope, Selection};
use crate::widgets::fields::{Field, annotate};
use crate::widgets::{
    self, dropdown, dropdown_button, labelled, note, option, pieces, search_menu, segmented,
};
use egui::{Rect, Ui, vec2};
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{CounterFact, CounterLayout, Kind, Order, UnitId, paths};
use sandtable_scene::{Counter, ResolvedStyle, name_of_fact};

const LAYOUTS: [(CounterLayout, &str, &str); 3] = [
    (CounterLayout::Symbol, "symbol", "Symbol"),
    (CounterLayout::Silhouette, "silhouette", "Large silhouette"),
    (CounterLayout::FullArt, "full-art", "Full art"),
];

fn design(key: &str) -> Path {
    Path::of(["counters", key])
}

/// The page, with the markers at its foot.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    page::head(
        ui,
        scope,
        "One design serves every unit. Colours are set with each side and formation, in Forces.",
        |_, _| {},
    );
    let selected = scope
        .desk
        .selected_units()
        .first()
        .and_then(|id| game.units.get_key_value(id));
    let typical = game.units.iter().find(|(_, unit)| !unit.combat.is_empty());
    match selected.or(typical).or(game.units.first()) {
        Some((id, _)) => {
            card(ui, |ui| face(ui, scope, id));
            card(ui, |ui| unit(ui, scope, id));
        }
        None => {
            note(ui, "The game has no units yet. Add them in Forces.");
        }
    }
    card(ui, |ui| super::markers::show(ui, scope));
}

fn face(ui: &mut Ui, scope: &mut Scope, id: &UnitId) {
    let game = scope.game();
    let names = LAYOUTS.map(|(layout, _, name)| (layout, name));
    if let Some(chosen) = segmented(ui, ui.available_width(), &names, Some(game.counters.layout)) {
        let word = LAYOUTS
            .into_iter()
            .find(|&(layout, ..)| layout == chosen && layout != CounterLayout::default());
        scope.edit("Change the counters' layout", move |edit, _| {
            edit.write(&design("layout"), word.map(|(_, word, _)| word.into()))
        });
    }
    let style = game
        .units
        .get(id)
        .map(|unit| ResolvedStyle::of_unit(game, unit));
    if style.is_some_and(|it| it.layout != CounterLayout::Symbol && it.picture.is_none()) {
        note(
            ui,
            "This layout is for a picture. Until one is chosen below, the symbol stands in.",
        );
    }
    front(ui, scope, id);
    rule_line(ui);
    ui.horizontal(|ui| back(ui, scope, id));
    if game.scenarios.len() > 1 {
        let path = design("scenario");
        setting(ui, "Hexes and turns are of", help(&path), 180.0, |ui| {
            Field::new("Hexes and turns are of", &path)
                .placeholder("The first scenario")
                .width(180.0)
                .show(ui, scope);
        });
    }
}

/// A large counter, with a list beside each corner.
fn front(ui: &mut Ui, scope: &mut Scope, id: &UnitId) {
    let game = scope.game();
    let side = (ui.available_width() * 0.36).clamp(110.0, 190.0);
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), side + 6.0));
    let large = Rect::from_center_size(room.center(), vec2(side, side));
    if let Some(front) = Counter::of(game, id, 1, Order::Good) {
        pieces::paint_as_printed(ui.painter(), &front, large);
    }
    let width = ((room.width() - side) / 2.0 - 10.0).min(190.0);
    let corners = [
        ("Top left", "top_left"),
        ("Top right", "top_right"),
        ("Bottom left", "bottom_left"),
        ("Bottom right", "bottom_right"),
    ];
    for (index, ((name, key), fact)) in corners.into_iter().zip(game.counters.corners()).enumerate()
    {
        let x = if index % 2 == 0 {
            large.left() - width - 10.0
        } else {
            large.right() + 10.0
        };
        let y = if index < 2 {
            large.top()
        } else {
            large.bottom() - 48.0
        };
        let place = egui::UiBuilder::new()
            .id_salt(key)
            .max_rect(Rect::from_min_size(egui::pos2(x, y), vec2(width, 48.0)));
        let ui = &mut ui.new_child(place);
        ui.spacing_mut().item_spacing.y = 3.0;
        note(ui, name);
        choose_fact(ui, scope, name, key, fact, width);
    }
}

fn back(ui: &mut Ui, scope: &mut Scope, id: &UnitId) {
    let game = scope.game();
    let (_, rect) = ui.allocate_space(vec2(52.0, 52.0));
    let has_second_step = game.units[id].steps() > 1;
    let back = if has_second_step {
        Counter::of(game, id, 2, Order::Good)
    } else {
        Counter::back_of(game, id, 1)
    };
    if let Some(back) = back {
        pieces::paint_as_printed(ui.painter(), &back, rect);
    }
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        note(ui, "The back, of a unit with no further step");
        choose_fact(ui, scope, "Back", "back", game.counters.back, 240.0);
    });
}

fn choose_fact(
    ui: &mut Ui,
    scope: &mut Scope,
    name: &str,
    key: &str,
    current: CounterFact,
    width: f32,
) {
    let path = design(key);
    let list = dropdown(ui, name, None, name_of_fact(current), width, |ui| {
        ui.set_min_width(220.0);
        for fact in CounterFact::ALL {
            if option(ui, name_of_fact(fact), fact == current) {
                let path = path.clone();
                let word = (fact != CounterFact::Nothing).then(|| Value::from(fact.word()));
                scope.edit("Change what the counters show", move |edit, _| {
                    edit.write(&path, word)
                });
            }
        }
    });
    annotate(ui, scope, &path, list);
}

/// The unit on show, with what its counter has of its own and of its type's.
fn unit(ui: &mut Ui, scope: &mut Scope, id: &UnitId) {
    let game = scope.game();
    let name = game.name_of(Kind::Unit, id);
    labelled(ui, "Showing", |ui| {
        let opener = dropdown_button(ui, "Unit on show", None, &name, ui.available_width());
        let all = || {
            game.units
                .keys()
                .map(|id| (game.name_of(Kind::Unit, id), id.clone()))
                .collect()
        };
        if let Some(chosen) = search_menu(&opener, all) {
            scope.desk.selection = Selection::Units(vec![chosen]);
        }
    });
    labelled(ui, "Short name", |ui| {
        Field::new("Short name", &paths::unit(id).key("short_name"))
            .placeholder(&name)
            .show(ui, scope);
    });
    let Some(unit_type) = game.units[id]
        .unit_type
        .as_ref()
        .filter(|it| game.unit_types.contains_key(*it))
    else {
        return;
    };
    let path = paths::unit_type(unit_type);
    let name = game.name_of(Kind::UnitType, unit_type);
    widgets::heading(ui, &format!("Every unit of the type {name}"), |_| {});
    labelled(ui, "Picture", |ui| {
        Field::new(&format!("Picture of {name}"), &path.key("picture")).show(ui, scope);
    });
    labelled(ui, "Layout", |ui| {
        Field::new(&format!("Layout of {name}"), &path.key("layout"))
            .placeholder("As all counters")
            .show(ui, scope);
    });
    note(
        ui,
        "An SVG of one colour is a silhouette, and takes each counter's ink.",
    );
}
