//! Fields bound to a path of the game. The format says which control a value gets, what may be
//! typed and what the help is; findings say which field is at fault.

mod typing;

use super::Control;
pub use super::annotate::{annotate, annotate_adder, offer_other_values};
use super::text::select;
pub use super::text::{
    enter_text, first_field, flatten, focus, hand_back, take_up, text_area, text_box, type_at,
};
pub use super::toggles::tick_box;
use super::{dropdown, labelled, option, switch};
use crate::state::{Notice, Scope};
use crate::theme::{CONTROL_HEIGHT, RADIUS, color32, colors};
use egui::{Response, Ui, vec2};
use sandtable_check::describe_path;
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{Edit, Outcome};
use sandtable_format::model::{Color, Game, Kind, Shape, TextKind, name_or_id};
use sandtable_scene::ink;
use std::ops::Range;
use std::rc::Rc;
use typing::Typing;

const SWATCH_SIZE: egui::Vec2 = vec2(CONTROL_HEIGHT, CONTROL_HEIGHT);

/// A label and a field that fills the rest of the line.
pub fn row(ui: &mut Ui, scope: &mut Scope, label: &str, path: &Path) {
    labelled(ui, label, |ui| {
        Field::new(label, path).show(ui, scope);
    });
}

/// Small fields of one table side by side, each given by its label, key and placeholder.
pub fn columns<const N: usize>(
    ui: &mut Ui,
    scope: &mut Scope,
    table: &Path,
    fields: [(&str, &str, String); N],
) {
    ui.columns(N, |columns| {
        for (ui, (label, key, placeholder)) in columns.iter_mut().zip(fields) {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.add(
                egui::Label::new(
                    egui::RichText::new(label)
                        .size(12.0)
                        .color(colors(ui).second),
                )
                .truncate(),
            );
            Field::new(label, &table.key(key))
                .placeholder(placeholder)
                .show(ui, scope);
        }
    });
}

/// The control for the value at a path, which queues an edit when it is changed.
#[must_use]
pub struct Field<'a> {
    /// For screen readers and for the undo step.
    name: &'a str,
    path: &'a Path,
    width: Option<f32>,
    /// What holds while the field is empty.
    placeholder: Option<String>,
    /// Text that shows as if it were the value while there is none.
    implied: Option<String>,
    /// The colour that holds while there is none.
    inherited: Color,
    is_cell: bool,
    is_flat: bool,
    is_switch: bool,
    is_plain_text: bool,
    is_in_words: bool,
    rows: Option<usize>,
    /// The value to show and the way to write it, where they are not simply those at the path.
    through: Option<(Option<Value>, Writer)>,
}

type Writer = Rc<dyn Fn(&mut Edit, Option<Value>) -> Outcome>;

impl<'a> Field<'a> {
    /// A field that fills the rest of its line.
    pub fn new(name: &'a str, path: &'a Path) -> Self {
        Self {
            name,
            path,
            width: None,
            placeholder: None,
            implied: None,
            inherited: ink::PALE,
            is_cell: false,
            is_flat: false,
            is_switch: false,
            is_plain_text: false,
            is_in_words: false,
            rows: None,
            through: None,
        }
    }

    /// For a cell of a grid.
    pub fn flat(self) -> Self {
        Self {
            is_flat: true,
            is_cell: true,
            ..self
        }
    }

    /// Shows yes or no as a switch with no label.
    pub fn switch(self) -> Self {
        Self {
            is_switch: true,
            ..self
        }
    }

    /// Takes any words, whatever the shape of the value, for [`Self::through`] to make sense of.
    pub fn plain_text(self) -> Self {
        Self {
            is_plain_text: true,
            ..self
        }
    }

    /// Shows names in place of ids and paths, except while it is typed in.
    pub fn in_words(self) -> Self {
        Self {
            is_in_words: true,
            ..self
        }
    }

    /// For a text of at least this many lines.
    pub fn prose(self, rows: usize) -> Self {
        Self {
            rows: Some(rows),
            ..self
        }
    }

    /// Gives it a text that shows as if it were the value while there is none.
    pub fn implied(self, text: String) -> Self {
        Self {
            placeholder: Some(text.clone()),
            implied: Some(text),
            ..self
        }
    }

    /// Gives it the colour that holds while there is none.
    pub fn inherited(self, inherited: Color) -> Self {
        Self { inherited, ..self }
    }

    /// Has it show another value than that at its path, and write what is typed in a way of its own.
    pub fn through(
        self,
        shown: Option<Value>,
        write: impl Fn(&mut Edit, Option<Value>) -> Outcome + 'static,
    ) -> Self {
        Self {
            through: Some((shown, Rc::new(write))),
            ..self
        }
    }

    fn id(ui: &Ui, path: &Path, is_cell: bool) -> egui::Id {
        ui.layer_id().id.with((path, is_cell))
    }

    /// Whether the cell of this path has the keyboard.
    pub fn is_in_hand(ui: &Ui, cell: &Path) -> bool {
        ui.memory(|memory| memory.has_focus(Self::id(ui, cell, true)))
    }

    /// The characters that were selected when the field of this path last had the keyboard.
    pub fn selection(ui: &Ui, path: &Path) -> Option<Range<usize>> {
        let state = egui::TextEdit::load_state(ui.ctx(), Self::id(ui, path, false))?;
        let range = state.cursor.char_range()?;
        let ends: [usize; 2] = [range.primary.index.into(), range.secondary.index.into()];
        Some(ends[0].min(ends[1])..ends[0].max(ends[1]))
    }

    /// Gives the field of this path the keyboard, with some characters of what the game now has selected.
    pub fn select(ui: &Ui, path: &Path, characters: Range<usize>) {
        let id = Self::id(ui, path, false);
        ui.data_mut(|data| data.remove::<Typing>(id));
        take_up(ui, id);
        select(ui, id, characters);
    }

    /// Whether a value of this shape runs over several lines.
    pub fn is_prose(shape: &Shape) -> bool {
        matches!(shape, Shape::Text(TextKind::Template | TextKind::Record))
    }

    /// Makes it this wide.
    pub fn width(self, width: f32) -> Self {
        Self {
            width: Some(width),
            ..self
        }
    }

    /// Says what holds while it is empty.
    pub fn placeholder(self, placeholder: impl Into<String>) -> Self {
        Self {
            placeholder: Some(placeholder.into()),
            ..self
        }
    }

    /// Draws the control that suits the shape of its value.
    pub fn show(self, ui: &mut Ui, scope: &mut Scope) -> Response {
        let shape = Shape::at(self.path).unwrap_or(&Shape::Any);
        let width = self.width.unwrap_or(ui.available_width());
        // A step of an activation may be a phase's id or a table, and only the id is one field.
        let is_step = matches!(self.path.words()[..], [.., "steps", _]);
        let shown_as = match shape.choices().first() {
            Some(id) if is_step => id,
            _ => shape,
        };
        let response = match shown_as {
            Shape::Bool => self.tick_box(ui, scope),
            Shape::Word(words) => self.choice(ui, scope, width, |_| named_words(words)),
            &Shape::Text(TextKind::Id(kind)) if is_chosen_from_list(kind) => {
                self.choice(ui, scope, width, |scope| named_ids(scope.game(), kind))
            }
            Shape::Text(TextKind::Picture) => {
                super::picture::show(ui, scope, self.name, self.path, width)
            }
            Shape::Text(TextKind::Color) => self.swatch(ui, scope, shape, width),
            _ => self.text(ui, scope, shape, width),
        };
        annotate(ui, scope, self.path, response)
    }

    fn step_name(&self, scope: &Scope) -> String {
        format!("Change {}", describe_path(scope.game(), self.path))
    }

    fn set(&self, scope: &mut Scope, value: Option<Value>) {
        let path = self.path.clone();
        // The edit may leave the target as it is, and then nothing else would say why nothing shows.
        if let Some(layer) = scope.project.overrider_of(&path)
            && layer.kind() != Kind::Addendum
        {
            let layer = layer.describe(scope.game());
            scope.desk.notice = Some(Notice::problem(format!(
                "The {layer} sets this. Choose it under “Editing” to change it."
            )));
        }
        scope.edit(self.step_name(scope), move |edit, _| {
            edit.write(&path, value)
        });
    }

    fn default(&self) -> Option<&'static Value> {
        Shape::field_at(self.path)?.default.as_ref()
    }

    fn tick_box(&self, ui: &mut Ui, scope: &mut Scope) -> Response {
        let is_on_by_default = self.default() == Some(&Value::Bool(true));
        let mut is_on = match scope.project.value(self.path) {
            Some(Value::Bool(is_on)) => *is_on,
            _ => is_on_by_default,
        };
        let was_on = is_on;
        let response = if self.is_switch {
            switch(ui, is_on, self.name)
        } else {
            tick_box(ui, &mut is_on, self.name)
        };
        if response.clicked() && was_on == is_on_by_default {
            self.set(scope, Some((!was_on).into()));
        } else if response.clicked() {
            self.set(scope, None);
        }
        response
    }

    /// `choices` are ids with their names, asked for only while the list is open.
    fn choice(
        &self,
        ui: &mut Ui,
        scope: &mut Scope,
        width: f32,
        choices: impl FnOnce(&Scope) -> Vec<(String, String)>,
    ) -> Response {
        let current = scope.project.value(self.path).or(self.default());
        let none = self.placeholder.as_deref().unwrap_or("None");
        let shape = Shape::at(self.path).and_then(|shape| shape.choices().first());
        let shown = match (current, shape) {
            (Some(Value::Text(id)), Some(Shape::Text(TextKind::Id(kind)))) => {
                scope.game().name_of(*kind, id)
            }
            (Some(Value::Text(word)), _) => name_or_id(None, word),
            (other, _) => other.map_or(none.into(), Value::to_string),
        };
        dropdown(ui, self.name, None, &shown, width, |ui| {
            let may_be_absent = Shape::field_at(self.path)
                .is_some_and(|field| !field.required && field.default.is_none());
            if may_be_absent && option(ui, none, current.is_none()) {
                self.set(scope, None);
            }
            for (id, name) in choices(scope) {
                if option(ui, &name, current.and_then(Value::as_text) == Some(&id)) {
                    self.set(scope, Some(id.into()));
                }
            }
        })
    }

    fn swatch(&self, ui: &mut Ui, scope: &mut Scope, shape: &Shape, width: f32) -> Response {
        let current = scope
            .project
            .value(self.path)
            .and_then(|value| value.as_text()?.parse::<Color>().ok());
        let fill = color32(current.unwrap_or(self.inherited));
        let button = egui::Button::new("").fill(fill).min_size(SWATCH_SIZE);
        let opener = ui.add(button).named(format!("Choose {}", self.name));
        egui::Popup::menu(&opener).width(220.0).show(|ui| {
            super::menus::stay_on_top(ui);
            if let Some(color) = palette(ui) {
                self.set(scope, Some(color.to_string().into()));
            }
        });
        self.text(ui, scope, shape, width - CONTROL_HEIGHT - 8.0)
    }
}

/// Hexes are too many for a list, and a movement class is made by naming it.
fn is_chosen_from_list(kind: Kind) -> bool {
    !kind.targets().contains(&Kind::Hex) && kind != Kind::MoveClass
}

fn named_words(words: &[String]) -> Vec<(String, String)> {
    let named = |word: &String| (word.clone(), super::symbols::caption(word));
    words.iter().map(named).collect()
}

fn named_ids(game: &Game, kind: Kind) -> Vec<(String, String)> {
    let named = |id: &str| (id.into(), game.name_of(kind, id));
    game.ids(kind).into_iter().map(named).collect()
}

/// Some colours, each in three strengths. Returns the one that is clicked.
fn palette(ui: &mut Ui) -> Option<Color> {
    let green_and_purple = [0x4f7a45, 0x6a3d9a].map(Color::hex);
    let mut chosen = None;
    for paleness in [0.0, 0.45, 0.75] {
        ui.horizontal(|ui| {
            for base in ink::SIDES.into_iter().chain(green_and_purple) {
                let color = base.mixed(ink::WHITE, paleness);
                let (rect, response) = ui.allocate_exact_size(SWATCH_SIZE, egui::Sense::click());
                ui.painter().rect_filled(rect, RADIUS, color32(color));
                response.describe(|| egui::WidgetInfo::labeled(egui::Role::Button, true, color));
                if response.clicked() {
                    chosen = Some(color);
                }
            }
        });
    }
    chosen
}
