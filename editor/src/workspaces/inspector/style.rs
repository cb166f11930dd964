//! The looks of counters: of a side's, a formation's, a type's or one unit's.

use crate::state::Scope;
use crate::widgets::fields::Field;
use crate::widgets::{labelled, note, pieces, symbols};
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::model::{
    FormationId, Kind, Order, SideId, Stripe, Unit, UnitId, UnitTypeId, paths,
};
use sandtable_scene::{Counter, ResolvedStyle};

/// How many of a formation's counters are shown above its fields.
const MOST_SAMPLES: usize = 4;

/// The look that its formations start from.
pub fn of_side(ui: &mut Ui, scope: &mut Scope, id: &SideId) {
    let game = scope.game();
    let path = paths::side(id);
    let name = game.name_of(Kind::Side, id);
    let style = ResolvedStyle::of_force(game, Some(id), None);
    labelled(ui, "Colour", |ui| {
        Field::new(&format!("Colour of {name}"), &path.key("color"))
            .placeholder("")
            .inherited(style.color)
            .show(ui, scope);
    });
    let fields = CounterFields {
        whose: &name,
        path: path.key("counter"),
        style: &style,
        no_color: "By contrast",
        no_mark: "None",
    };
    fields.show(ui, scope);
}

/// A formation's look, below the first few of its `units`.
pub fn of_formation(ui: &mut Ui, scope: &mut Scope, id: &FormationId, units: &[&UnitId]) {
    let game = scope.game();
    let path = paths::formation(id);
    let name = game.name_of(Kind::Formation, id);
    let style = ResolvedStyle::of_force(game, game.side_of(Some(id)), Some(id));
    ui.horizontal(|ui| {
        if units.is_empty() {
            sample(ui, &Counter::sample(style.clone()));
        }
        for unit in units.iter().take(MOST_SAMPLES) {
            if let Some(counter) = Counter::of(game, unit, 1, Order::Good) {
                sample(ui, &counter);
            }
        }
    });
    let parent = game.formations.get(id).and_then(|it| it.parent.as_ref());
    let inherited = match parent {
        Some(_) => "As above it",
        None => "As its side",
    };
    let counter_path = path.key("counter");
    labelled(ui, "Colour", |ui| {
        Field::new(&format!("Colour of {name}"), &counter_path.key("color"))
            .placeholder(inherited)
            .inherited(style.color)
            .show(ui, scope);
    });
    labelled(ui, "Symbol", |ui| {
        Field::new("Symbol colour", &path.key("color"))
            .placeholder(inherited)
            .inherited(style.symbol_color)
            .show(ui, scope);
    });
    let fields = CounterFields {
        whose: &name,
        path: counter_path,
        style: &style,
        no_color: inherited,
        no_mark: inherited,
    };
    fields.show(ui, scope);
}

/// First what a unit shares with its type, then what is its own.
pub fn of_unit(ui: &mut Ui, scope: &mut Scope, id: &UnitId, unit: &Unit) {
    let game = scope.game();
    if let Some(unit_type) = &unit.unit_type
        && game.unit_types.contains_key(unit_type)
    {
        of_type(ui, scope, unit_type, unit);
    }
    let path = paths::unit(id);
    let style = ResolvedStyle::of_unit(game, unit);
    note(ui, "For this unit alone");
    labelled(ui, "Symbol", |ui| {
        let look = path.key("look");
        symbols::picker(ui, scope, "Own symbol", &look, &style, "As its type");
    });
    labelled(ui, "Size mark", |ui| {
        let size = path.key("size");
        let otherwise = "As its formation";
        symbols::picker(ui, scope, "Own size mark", &size, &style, otherwise);
    });
    picture(ui, scope, "this unit", &path);
}

/// A type's symbol and picture. The choices are shown in the colours of one of its units.
fn of_type(ui: &mut Ui, scope: &mut Scope, id: &UnitTypeId, unit: &Unit) {
    let game = scope.game();
    let path = paths::unit_type(id);
    let name = game.name_of(Kind::UnitType, id);
    let plain_unit = Unit {
        look: None,
        picture: None,
        ..unit.clone()
    };
    let style = ResolvedStyle::of_unit(game, &plain_unit);
    note(ui, format!("For every unit of the type {name}"));
    labelled(ui, "Symbol", |ui| {
        let field = format!("Symbol of {name}");
        symbols::picker(ui, scope, &field, &path.key("look"), &style, "By name");
    });
    picture(ui, scope, &name, &path);
}

/// The lettering, stripe, size mark and picture of a side's or a formation's counters.
struct CounterFields<'a> {
    whose: &'a str,
    /// The path of its `counter` table.
    path: Path,
    /// How its counters are drawn, with all that they inherit.
    style: &'a ResolvedStyle,
    /// What a colour's field says while it is empty.
    no_color: &'a str,
    /// What the stripe's or the size mark's field says while it is empty.
    no_mark: &'a str,
}

impl CounterFields<'_> {
    fn show(&self, ui: &mut Ui, scope: &mut Scope) {
        let whose = self.whose;
        labelled(ui, "Lettering", |ui| {
            Field::new(&format!("Lettering of {whose}"), &self.path.key("ink"))
                .placeholder(self.no_color)
                .inherited(self.style.lettering())
                .show(ui, scope);
        });
        self.mark(ui, scope, "Stripe", "stripe");
        if self.style.stripe != Stripe::None {
            labelled(ui, "Its colour", |ui| {
                let name = format!("Stripe colour of {whose}");
                Field::new(&name, &self.path.key("stripe_color"))
                    .placeholder(self.no_color)
                    .inherited(self.style.stripe_color)
                    .show(ui, scope);
            });
        }
        self.mark(ui, scope, "Size mark", "size");
        picture(ui, scope, whose, &self.path);
    }

    fn mark(&self, ui: &mut Ui, scope: &mut Scope, label: &str, key: &str) {
        let name = format!("{label} of {}", self.whose);
        let path = self.path.key(key);
        labelled(ui, label, |ui| {
            symbols::picker(ui, scope, &name, &path, self.style, self.no_mark);
        });
    }
}

fn picture(ui: &mut Ui, scope: &mut Scope, whose: &str, holder: &Path) {
    labelled(ui, "Picture", |ui| {
        Field::new(&format!("Picture of {whose}"), &holder.key("picture")).show(ui, scope);
    });
}

fn sample(ui: &mut Ui, counter: &Counter) {
    let (_, rect) = ui.allocate_space(egui::vec2(60.0, 60.0));
    pieces::paint_counter(ui.painter(), counter, rect);
}
