//! Fields bound to a path of the game. The format says which control a value gets, what may be
//! typed and what the help is; findings say which field is at fault.

use super::{dropdown, icons, labelled, notation, option};
use crate::state::{Action, Notice, Scope};
use crate::theme::{CONTROL_HEIGHT, RADIUS, color32, colors};
use egui::{Key, Response, StrokeKind, Ui, vec2};
use sandtable_engine::check::describe_path;
use sandtable_engine::document::{Path, Value};
use sandtable_engine::edit::{Edit, Gesture, Outcome};
use sandtable_engine::model::{Color, Kind, Shape, TextKind, name_or_id};
use sandtable_engine::scene::ink;

/// A label and a field that fills the rest of the line.
pub fn row(ui: &mut Ui, scope: &mut Scope, label: &str, path: &Path) {
    labelled(ui, label, |ui| drop(Field::new(label, path).show(ui, scope)));
}

/// Small fields of one table side by side, each given by its label, key and placeholder.
pub fn columns<const N: usize>(ui: &mut Ui, scope: &mut Scope, table: &Path, fields: [(&str, &str, String); N]) {
    ui.columns(N, |columns| {
        for (ui, (label, key, placeholder)) in columns.iter_mut().zip(fields) {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.add(egui::Label::new(egui::RichText::new(label).size(12.0).color(colors(ui).second)).truncate());
            Field::new(label, &table.key(key)).placeholder(placeholder).show(ui, scope);
        }
    });
}

#[must_use]
pub struct Field<'a> {
    /// For screen readers and for the undo step.
    name: &'a str,
    path: &'a Path,
    width: Option<f32>,
    /// What holds while the field is empty.
    placeholder: Option<String>,
    is_cell: bool,
}

/// The text in the field that has the keyboard.
#[derive(Clone)]
struct Typing {
    text: String,
    gesture: Gesture,
}

fn write(edit: &mut Edit, path: &Path, value: Option<Value>) -> Outcome {
    match value {
        Some(value) => edit.set(path, value),
        None => edit.unset(path),
    }
}

impl<'a> Field<'a> {
    pub fn new(name: &'a str, path: &'a Path) -> Self {
        Self { name, path, width: None, placeholder: None, is_cell: false }
    }

    /// For a table, whose values the inspector may be showing too.
    pub fn cell(self) -> Self {
        Self { is_cell: true, ..self }
    }

    /// Whether a value of this shape runs over several lines.
    pub fn is_prose(shape: &Shape) -> bool {
        matches!(shape, Shape::Text(TextKind::Template | TextKind::Record))
    }

    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    pub fn placeholder(self, placeholder: impl Into<String>) -> Self {
        Self { placeholder: Some(placeholder.into()), ..self }
    }

    pub fn show(self, ui: &mut Ui, scope: &mut Scope) -> Response {
        let (shape, width) = (Shape::at(self.path).unwrap_or(&Shape::Any), self.width.unwrap_or(ui.available_width()));
        let response = match shape {
            Shape::Bool => self.tick_box(ui, scope),
            Shape::Word(words) => self.choice(ui, scope, width, |_| {
                words.iter().map(|word| (word.clone(), name_or_id(None, word))).collect()
            }),
            Shape::Text(TextKind::Id(kind)) if !kind.targets().contains(&Kind::Hex) && *kind != Kind::MoveClass => self
                .choice(ui, scope, width, |scope| {
                    scope.game().ids(*kind).into_iter().map(|id| (id.into(), scope.game().name_of(*kind, id))).collect()
                }),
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
        scope.edit(self.step_name(scope), move |edit, _| write(edit, &path, value));
    }

    fn default(&self) -> Option<&'static Value> {
        Shape::field_at(self.path)?.default.as_ref()
    }

    fn tick_box(&self, ui: &mut Ui, scope: &mut Scope) -> Response {
        let mut is_on = scope.project.value(self.path) == Some(&Value::Bool(true));
        let response = tick_box(ui, &mut is_on, self.name);
        if response.changed() {
            self.set(scope, is_on.then_some(true.into()));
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
        let shown = match (current, Shape::at(self.path)) {
            (Some(Value::Text(id)), Some(Shape::Text(TextKind::Id(kind)))) => scope.game().name_of(*kind, id),
            (Some(Value::Text(word)), _) => name_or_id(None, word),
            (other, _) => other.map_or(none.into(), Value::to_string),
        };
        dropdown(ui, self.name, None, &shown, width, |ui| {
            let may_be_absent =
                Shape::field_at(self.path).is_some_and(|field| !field.required && field.default.is_none());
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
        let current = scope.project.value(self.path).and_then(|value| value.as_text()?.parse::<Color>().ok());
        let well = |ui: &mut Ui, color: Color, name: String| {
            ui.add(egui::Button::new("").fill(color32(color)).min_size(vec2(CONTROL_HEIGHT, CONTROL_HEIGHT)))
                .accessible_name(name)
        };
        let opener = well(ui, current.unwrap_or(ink::PALE), format!("Choose {}", self.name));
        egui::Popup::menu(&opener).width(220.0).show(|ui| {
            let bases = ink::SIDES.into_iter().chain([0x4f7a45, 0x6a3d9a].map(Color::hex));
            for paleness in [0.0, 0.45, 0.75] {
                ui.horizontal(|ui| {
                    for color in bases.clone().map(|base| base.mixed(ink::WHITE, paleness)) {
                        let (rect, response) =
                            ui.allocate_exact_size(vec2(CONTROL_HEIGHT, CONTROL_HEIGHT), egui::Sense::click());
                        ui.painter().rect_filled(rect, RADIUS, color32(color));
                        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, color));
                        if response.clicked() {
                            self.set(scope, Some(color.to_string().into()));
                        }
                    }
                });
            }
        });
        self.text(ui, scope, shape, width - CONTROL_HEIGHT - 8.0)
    }

    /// Each keystroke that makes a sound value takes effect, so that nothing typed can be lost,
    /// and all of them make one undo step.
    fn text(&self, ui: &mut Ui, scope: &mut Scope, shape: &Shape, width: f32) -> Response {
        let id = ui.layer_id().id.with((self.path, self.is_cell));
        let stored = scope.project.value(self.path).map_or(String::new(), |value| notation::text_of(value, shape));
        let was_typing = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
        let typing = ui.data(|data| data.get_temp::<Typing>(id)).filter(|_| was_typing);
        let mut text = typing.as_ref().map_or(stored, |typing| typing.text.clone());
        let placeholder = self
            .placeholder
            .clone()
            .or(self.default().map(|value| notation::text_of(value, shape)))
            .unwrap_or_default();
        let response = match Self::is_prose(shape) {
            true => text_area(ui, id, self.name, &mut text, width),
            false => text_box(ui, id, self.name, &mut text, &placeholder, width),
        };
        if scope.desk.focus.take_if(|path| path == self.path).is_some() {
            focus(ui, id, &text);
            response.scroll_to_me(None);
        }
        if !(response.has_focus() || response.lost_focus()) {
            ui.data_mut(|data| data.remove::<Typing>(id));
            return response;
        }
        let gesture = typing.map_or_else(|| scope.desk.new_gesture(), |typing| typing.gesture);
        let is_required = Shape::field_at(self.path).is_some_and(|field| field.required)
            || scope.project.value(&self.path.parent()).is_some_and(|parent| parent.as_list().is_some());
        let value = match text.trim() {
            "" if is_required => Err(shape.wanted().replace(" in quotes", "")),
            "" => Ok(None),
            _ => notation::parse(&text, shape).map(Some),
        };
        match value {
            _ if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) => {
                scope.actions.push(Action::Abandon(gesture))
            }
            Ok(value) if response.changed() => {
                let path = self.path.clone();
                scope.desk.notice = None;
                scope.edit_within(gesture, self.step_name(scope), move |edit, _| write(edit, &path, value));
            }
            Ok(_) => {}
            Err(wanted) if response.lost_focus() => {
                scope.actions.push(Action::Abandon(gesture));
                scope.desk.notice =
                    Some(Notice::problem(format!("{} is left as it was. It takes {wanted}.", self.name)));
            }
            Err(wanted) => {
                ui.painter().rect_stroke(response.rect, RADIUS, (1.5, colors(ui).error), StrokeKind::Inside);
                scope.desk.notice = Some(Notice::problem(format!("{} takes {wanted}.", self.name)));
            }
        }
        ui.data_mut(|data| data.insert_temp(id, Typing { text, gesture }));
        response
    }
}

/// Marks a control if a finding is about its value, and gives it a tooltip.
pub fn annotate(ui: &Ui, scope: &mut Scope, path: &Path, response: Response) -> Response {
    if scope.desk.revealed.as_ref().is_some_and(|revealed| revealed.starts_with(path))
        && scope.desk.form_unless_shown.take().is_some()
    {
        response.scroll_to_me(None);
    }
    let (project, colors) = (scope.project, colors(ui));
    let (finding, set_by) = (project.finding_at(path), project.in_force.set_by(path));
    if let Some(finding) = finding {
        ui.painter().rect_stroke(response.rect, RADIUS, (1.5, colors.severity(finding.severity)), StrokeKind::Inside);
        icons::severity(ui.painter(), response.rect.right_top() + vec2(-5.0, 4.0), 13.0, finding.severity, colors);
    } else if set_by.is_some() {
        ui.painter().circle_filled(response.rect.right_top() + vec2(-5.0, 5.0), 3.0, colors.addendum);
    }
    let help = Shape::field_at(path).map(|field| field.help.clone());
    let origin = set_by.map(|applied| format!("Set by the {}.", applied.layer.describe(project.game())));
    let tip: Vec<_> = [finding.map(|finding| finding.message()).or(help), origin].into_iter().flatten().collect();
    if tip.is_empty() { response } else { response.on_hover_text(tip.join("\n")) }
}

pub fn tick_box(ui: &mut Ui, is_on: &mut bool, name: &str) -> Response {
    ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active]
            .into_iter()
            .for_each(|state| state.corner_radius = 3.into());
        widgets.inactive.bg_stroke = widgets.hovered.bg_stroke;
        ui.checkbox(is_on, name)
    })
    .inner
}

/// One line of text. Coming into it selects what it holds, so that typing replaces that.
pub fn text_box(ui: &mut Ui, id: egui::Id, name: &str, text: &mut String, placeholder: &str, width: f32) -> Response {
    let edit = egui::TextEdit::singleline(text)
        .id(id)
        .hint_text(placeholder.to_owned())
        .margin(vec2(8.0, 4.0))
        .align(egui::Align2::LEFT_CENTER);
    let response = ui.add_sized([width.max(24.0), CONTROL_HEIGHT], edit).accessible_name(name);
    if response.gained_focus() {
        select_all(ui, id, text);
    }
    response
}

fn text_area(ui: &mut Ui, id: egui::Id, name: &str, text: &mut String, width: f32) -> Response {
    let edit =
        egui::TextEdit::multiline(text).id(id).margin(vec2(8.0, 4.0)).desired_width(width - 16.0).desired_rows(5);
    let area = egui::ScrollArea::vertical()
        .id_salt(id)
        .max_height(3.3 * CONTROL_HEIGHT)
        .min_scrolled_height(3.3 * CONTROL_HEIGHT);
    area.show(ui, |ui| ui.add(edit).accessible_name(name)).inner
}

/// Gives a text box the keyboard.
pub fn focus(ui: &Ui, id: egui::Id, text: &str) {
    ui.memory_mut(|memory| memory.request_focus(id));
    ui.ctx().request_repaint();
    select_all(ui, id, text);
}

fn select_all(ui: &Ui, id: egui::Id, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = egui::TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui.ctx(), id);
}
