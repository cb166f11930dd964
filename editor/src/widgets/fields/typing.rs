//! A field that is typed in. Each keystroke that makes a sound value takes effect, so that nothing
//! typed can be lost, and all of them make one undo step.

use super::Field;
use crate::state::{Action, Notice, Scope};
use crate::theme::{RADIUS, colors};
use crate::widgets::text::{
    aligned_text_box, flatten, focus, select_all, text_area, text_area_with_values,
};
use crate::widgets::{notation, worded_values};
use egui::{Id, Key, Response, StrokeKind, Ui};
use sandtable_format::document::Value;
use sandtable_format::edit::{Edit, Gesture};
use sandtable_format::model::{Kind, Shape, TextKind};
use sandtable_format::wording::value_in_words;

/// The text in the field that has the keyboard.
#[derive(Clone)]
pub(super) struct Typing {
    text: String,
    gesture: Gesture,
}

impl Typing {
    fn in_field(ui: &Ui, id: Id) -> Option<Self> {
        let has_keyboard = ui.memory(|it| it.has_focus(id) || it.had_focus_last_frame(id));
        if !has_keyboard {
            return None;
        }
        ui.data(|data| data.get_temp(id))
    }
}

/// Whether a text of this shape can show values of the game.
fn has_values(shape: &Shape) -> bool {
    matches!(shape, Shape::Text(TextKind::Template))
}

impl Field<'_> {
    pub(super) fn text(
        &self,
        ui: &mut Ui,
        scope: &mut Scope,
        shape: &Shape,
        width: f32,
    ) -> Response {
        let id = Self::id(ui, self.path, self.is_cell);
        let stored = self.stored_text(ui, scope, shape);
        let typing = Typing::in_field(ui, id);
        let words = match typing {
            None => self.words(scope, shape),
            Some(_) => None,
        };
        let mut text = match &typing {
            Some(typing) => typing.text.clone(),
            None => words.clone().unwrap_or_else(|| stored.clone()),
        };
        let response = self.text_box(ui, id, &mut text, shape, width);
        if scope.desk.spotlight.claim_keyboard(self.path) {
            focus(ui, id, &text);
            response.scroll_to_me(None);
        }
        if !(response.has_focus() || response.lost_focus()) {
            ui.data_mut(|data| data.remove::<Typing>(id));
            return response;
        }
        if words.is_some() {
            text = stored.clone();
            select_all(ui, id, &text);
        }
        let gesture = match typing {
            Some(typing) => typing.gesture,
            None => scope.desk.new_gesture(),
        };
        let typing = Typing { text, gesture };
        self.take(ui, scope, shape, &response, &typing, &stored);
        ui.data_mut(|data| data.insert_temp(id, typing));
        response
    }

    fn stored<'a>(&'a self, scope: &'a Scope) -> Option<&'a Value> {
        match &self.through {
            Some((shown, _)) => shown.as_ref(),
            None => scope.project.value(self.path),
        }
    }

    /// The value as it would be typed.
    fn stored_text(&self, ui: &Ui, scope: &Scope, shape: &Shape) -> String {
        let text = match self.stored(scope) {
            Some(value) => notation::text_of(value, shape),
            None => self.implied.clone().unwrap_or_default(),
        };
        if has_values(shape) {
            return worded_values::in_words(ui.ctx(), scope.game(), &text);
        }
        text
    }

    /// What shows in place of that, for a field that is [`Field::in_words`].
    fn words(&self, scope: &Scope, shape: &Shape) -> Option<String> {
        if !self.is_in_words || Self::is_prose(shape) {
            return None;
        }
        let value = self.stored(scope)?;
        Some(value_in_words(scope.game(), self.path, value))
    }

    fn text_box(
        &self,
        ui: &mut Ui,
        id: Id,
        text: &mut String,
        shape: &Shape,
        width: f32,
    ) -> Response {
        if self.is_flat {
            flatten(ui);
        }
        if has_values(shape) {
            return text_area_with_values(ui, id, self.name, text, width, self.rows);
        }
        if Self::is_prose(shape) || self.rows.is_some() {
            return text_area(ui, id, self.name, text, width, self.rows);
        }
        let placeholder = match (&self.placeholder, self.default()) {
            (Some(placeholder), _) => placeholder.clone(),
            (None, Some(default)) => notation::text_of(default, shape),
            (None, None) => String::new(),
        };
        let is_centred = self.is_flat && self.implied.is_none();
        aligned_text_box(ui, id, self.name, text, &placeholder, width, is_centred)
    }

    /// Acts on what has been typed so far.
    fn take(
        &self,
        ui: &Ui,
        scope: &mut Scope,
        shape: &Shape,
        response: &Response,
        typing: &Typing,
        stored: &str,
    ) {
        let is_left = response.lost_focus();
        if is_left && ui.input(|input| input.key_pressed(Key::Escape)) {
            scope.actions.push(Action::Abandon(typing.gesture));
            return;
        }
        let overrider = scope.project.overrider_of(self.path);
        let is_overridden = overrider.is_some_and(|layer| layer.kind() == Kind::Addendum);
        match self.parse(ui, scope, shape, &typing.text) {
            // What an addendum overrides is asked about first, so half a value must not reach the game.
            Ok(value) if is_overridden => {
                if is_left && typing.text != stored {
                    self.write(scope, value, None);
                }
            }
            Ok(value) => {
                if response.changed() {
                    self.write(scope, value, Some(typing.gesture));
                }
            }
            Err(wanted) if is_left => {
                scope.actions.push(Action::Abandon(typing.gesture));
                let why = format!("{} is left as it was. It takes {wanted}.", self.name);
                scope.desk.notice = Some(Notice::problem(why));
            }
            Err(wanted) => {
                let edge = (1.5, colors(ui).error);
                ui.painter()
                    .rect_stroke(response.rect, RADIUS, edge, StrokeKind::Inside);
                scope.desk.notice = Some(Notice::problem(format!("{} takes {wanted}.", self.name)));
            }
        }
    }

    /// The value that a text stands for, if any; or else what should have been typed.
    fn parse(
        &self,
        ui: &Ui,
        scope: &Scope,
        shape: &Shape,
        text: &str,
    ) -> Result<Option<Value>, String> {
        match text.trim() {
            "" if self.is_required(scope) => Err(shape.wanted().replace(" in quotes", "")),
            "" => Ok(None),
            typed if self.is_plain_text => Ok(Some(typed.into())),
            _ if has_values(shape) => {
                notation::parse(&worded_values::as_paths(ui.ctx(), text), shape).map(Some)
            }
            _ => notation::parse(text, shape).map(Some),
        }
    }

    fn is_required(&self, scope: &Scope) -> bool {
        let holder = scope.project.value(&self.path.parent());
        let is_member = matches!(holder, Some(Value::List(_)));
        let is_required_key = Shape::field_at(self.path).is_some_and(|field| field.required);
        self.through.is_none() && (is_member || is_required_key)
    }

    fn write(&self, scope: &mut Scope, value: Option<Value>, gesture: Option<Gesture>) {
        let path = self.path.clone();
        let writer = self.through.as_ref().map(|(_, write)| write.clone());
        let work = move |edit: &mut Edit, _: &mut _| match writer {
            Some(write) => write(edit, value),
            None => edit.write(&path, value),
        };
        scope.desk.notice = None;
        scope.actions.push(Action::Edit {
            name: self.step_name(scope),
            gesture,
            work: Box::new(work),
        });
    }
}
