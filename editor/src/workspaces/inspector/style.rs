//! The looks of counters: of a side's, a formation's, a type's or one unit's.

use crate::state::Scope;
use crate::widgets::fields::Field;
use crate::widgets::{labelled, note, pieces, symbols};
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::model::{
    Color, FormationId, Kind, Order, SideId, Stripe, Unit, UnitId, paths,
};
use sandtable_scene::{Counter, ResolvedStyle};

/// A colour's field. While the path has none, it says `otherwise` and shows the colour that is `drawn`.
fn color(
    ui: &mut Ui,
    scope: &mut Scope,
    label: &str,
    name: String,
    path: &Path,
    otherwise: &str,
    drawn: Color,
) {
    labelled(ui, label, |ui| {
        Field::new(&name, path)
            .placeholder(otherwise)
            .inherited(drawn)
            .show(ui, scope);
    });
}

fn picture(ui: &mut Ui, scope: &mut Scope, whose: &str, holder: &Path) {
    labelled(ui, "Picture", |ui| {
        Field::new(&format!("Picture of {whose}"), &holder.key("picture")).show(ui, scope);
    });
}

/// The look that its formations start from.
pub fn of_side(ui: &mut Ui, scope: &mut Scope, id: &SideId) {
    let game = scope.game();
    let path = paths::side(id);
    let name = game.name_of(Kind::Side, id);
    let counter_style = ResolvedStyle::of_force(game, Some(id), None);
    color(
        ui,
        scope,
        "Colour",
        format!("Colour of {name}"),
        &path.key("color"),
        "",
        counter_style.color,
    );
    style(
        ui,
        scope,
        &name,
        &path.key("counter"),
        &counter_style,
        "By contrast",
        "None",
    );
}

/// With the first of its `units` for a sample.
pub fn of_formation(ui: &mut Ui, scope: &mut Scope, id: &FormationId, units: &[&UnitId]) {
    let game = scope.game();
    let path = paths::formation(id);
    let name = game.name_of(Kind::Formation, id);
    let counter_style = ResolvedStyle::of_force(game, game.side_of(Some(id)), Some(id));
    ui.horizontal(|ui| {
        let own = units
            .iter()
            .take(4)
            .filter_map(|id| Counter::of(game, id, 1, Order::Good));
        for face in own.chain(
            units
                .is_empty()
                .then(|| Counter::sample(counter_style.clone())),
        ) {
            let (_, rect) = ui.allocate_space(egui::vec2(60.0, 60.0));
            pieces::paint_counter(ui.painter(), &face, rect);
        }
    });
    let inherited = if game
        .formations
        .get(id)
        .is_some_and(|it| it.parent.is_some())
    {
        "As above it"
    } else {
        "As its side"
    };
    color(
        ui,
        scope,
        "Colour",
        format!("Colour of {name}"),
        &path.key("counter").key("color"),
        inherited,
        counter_style.color,
    );
    color(
        ui,
        scope,
        "Symbol",
        "Symbol colour".into(),
        &path.key("color"),
        inherited,
        counter_style.symbol_color,
    );
    style(
        ui,
        scope,
        &name,
        &path.key("counter"),
        &counter_style,
        inherited,
        inherited,
    );
}

/// Lettering, stripe, size mark and picture. An empty field says `no_color` or `no_mark`.
fn style(
    ui: &mut Ui,
    scope: &mut Scope,
    whose: &str,
    path: &Path,
    counter_style: &ResolvedStyle,
    no_color: &str,
    no_mark: &str,
) {
    color(
        ui,
        scope,
        "Lettering",
        format!("Lettering of {whose}"),
        &path.key("ink"),
        no_color,
        counter_style.lettering(),
    );
    labelled(ui, "Stripe", |ui| {
        symbols::picker(
            ui,
            scope,
            &format!("Stripe of {whose}"),
            &path.key("stripe"),
            counter_style,
            no_mark,
        )
    });
    if counter_style.stripe != Stripe::None {
        color(
            ui,
            scope,
            "Its colour",
            format!("Stripe colour of {whose}"),
            &path.key("stripe_color"),
            no_color,
            counter_style.stripe_color,
        );
    }
    labelled(ui, "Size mark", |ui| {
        symbols::picker(
            ui,
            scope,
            &format!("Size mark of {whose}"),
            &path.key("size"),
            counter_style,
            no_mark,
        )
    });
    picture(ui, scope, whose, path);
}

/// First what it shares with its type, then what is its own.
pub fn of_unit(ui: &mut Ui, scope: &mut Scope, id: &UnitId, unit: &Unit) {
    let game = scope.game();
    let path = paths::unit(id);
    if let Some(unit_type) = unit
        .unit_type
        .as_ref()
        .filter(|id| game.unit_types.contains_key(*id))
    {
        let name = game.name_of(Kind::UnitType, unit_type);
        let path = paths::unit_type(unit_type);
        let counter_style = ResolvedStyle::of_unit(
            game,
            &Unit {
                look: None,
                picture: None,
                ..unit.clone()
            },
        );
        note(ui, format!("For every unit of the type {name}"));
        labelled(ui, "Symbol", |ui| {
            symbols::picker(
                ui,
                scope,
                &format!("Symbol of {name}"),
                &path.key("look"),
                &counter_style,
                "By name",
            )
        });
        picture(ui, scope, &name, &path);
    }
    let counter_style = ResolvedStyle::of_unit(game, unit);
    note(ui, "For this unit alone");
    labelled(ui, "Symbol", |ui| {
        symbols::picker(
            ui,
            scope,
            "Own symbol",
            &path.key("look"),
            &counter_style,
            "As its type",
        )
    });
    labelled(ui, "Size mark", |ui| {
        symbols::picker(
            ui,
            scope,
            "Own size mark",
            &path.key("size"),
            &counter_style,
            "As its formation",
        )
    });
    picture(ui, scope, "this unit", &path);
}
