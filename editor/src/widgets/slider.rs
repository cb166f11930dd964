//! A knob on a track.

use super::Control;
use crate::state::{Action, Scope};
use crate::theme::{CONTROL_HEIGHT, colors};
use egui::{
    Color32, Key, Rect, Response, Role, Sense, Ui, WidgetInfo, lerp, pos2, remap_clamp, vec2,
};
use sandtable_format::edit::{Edit, Gesture, Outcome};
use std::ops::RangeInclusive;

const KNOB_RADIUS: f32 = 7.0;

/// A number that is dragged, or nudged with the arrow keys.
#[must_use]
pub struct Slider<'a> {
    pub name: &'a str,
    pub value: f32,
    pub range: RangeInclusive<f32>,
    /// Values are whole numbers of these.
    pub step: f32,
    /// The colour of the track at each value, where that says more than a bar would.
    pub shades: Option<&'a dyn Fn(f32) -> Color32>,
}

impl Slider<'_> {
    /// Returns the value that it has been moved to.
    pub fn show(self, ui: &mut Ui, width: f32) -> (Response, Option<f32>) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::click_and_drag());
        response.describe(|| WidgetInfo {
            value: Some(self.value.into()),
            ..WidgetInfo::labeled(Role::Slider, true, self.name)
        });
        let span = rect.left() + KNOB_RADIUS..=rect.right() - KNOB_RADIUS;
        self.paint(ui, rect, span.clone(), &response);
        let moved = self.moved_to(ui, span, &response);
        (response, moved)
    }

    /// `span` is the stretch along which the middle of the knob moves.
    fn paint(&self, ui: &Ui, rect: Rect, span: RangeInclusive<f32>, response: &Response) {
        let colors = colors(ui);
        let x_of = |value| remap_clamp(value, self.range.clone(), span.clone());
        let bar = |from: f32, to: f32, half: f32| {
            Rect::from_x_y_ranges(
                from.min(to)..=from.max(to),
                rect.center().y - half..=rect.center().y + half,
            )
        };
        if let Some(shade) = self.shades {
            let value = |part: u8| lerp(self.range.clone(), f32::from(part) / 48.0);
            for part in 0..48 {
                ui.painter().rect_filled(
                    bar(x_of(value(part)), x_of(value(part + 1)) + 1.0, 4.0),
                    0,
                    shade(value(part)),
                );
            }
        } else {
            ui.painter()
                .rect_filled(bar(*span.start(), *span.end(), 2.0), 2, colors.line);
            ui.painter()
                .rect_filled(bar(x_of(0.0), x_of(self.value), 2.0), 2, colors.accent);
        }
        let edge = if response.hovered() || response.dragged() || response.has_focus() {
            colors.accent
        } else {
            colors.panel
        };
        ui.painter().circle(
            pos2(x_of(self.value), rect.center().y),
            KNOB_RADIUS - 0.5,
            colors.text,
            (1.5, edge),
        );
    }

    fn moved_to(&self, ui: &Ui, span: RangeInclusive<f32>, response: &Response) -> Option<f32> {
        let wanted = match response.interact_pointer_pos() {
            Some(pointer) => remap_clamp(pointer.x, span, self.range.clone()),
            None => self.nudged(ui, response)?,
        };
        let rounded = (wanted / self.step).round() * self.step;
        let value = rounded.clamp(*self.range.start(), *self.range.end());
        let has_moved = (value - self.value).abs() > self.step / 100.0;
        if has_moved { Some(value) } else { None }
    }

    fn nudged(&self, ui: &Ui, response: &Response) -> Option<f32> {
        if !response.has_focus() {
            return None;
        }
        let filter = egui::EventFilter {
            horizontal_arrows: true,
            ..Default::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let steps = ui.input(|input| {
            input.num_presses(Key::ArrowRight) as f32 - input.num_presses(Key::ArrowLeft) as f32
        });
        if steps != 0.0 {
            Some(self.value + steps * self.step)
        } else {
            None
        }
    }
}

/// To be called in every frame of a slider. All that one drag of it changes is one undo step, and Escape gives it up.
pub fn slide(
    ui: &Ui,
    scope: &mut Scope,
    slider: &Response,
    name: &str,
    work: Option<impl FnOnce(&mut Edit) -> Outcome + 'static>,
) {
    // Absent between drags, and empty for the rest of one that was given up.
    let held = ui.data_mut(|data| {
        let held = data.get_temp::<Option<Gesture>>(slider.id);
        data.remove::<Option<Gesture>>(slider.id);
        held
    });
    let begins = work.is_some() || slider.is_pointer_button_down_on();
    let mut gesture = match held {
        Some(gesture) => gesture,
        None if begins => Some(scope.desk.new_gesture()),
        None => None,
    };
    if ui.input(|input| input.key_pressed(Key::Escape))
        && let Some(abandoned) = gesture.take()
    {
        scope.actions.push(Action::Abandon(abandoned));
    }
    if let Some((gesture, work)) = gesture.zip(work) {
        scope.edit_within(gesture, name, move |edit, _| work(edit));
    }
    if slider.is_pointer_button_down_on() {
        ui.data_mut(|data| data.insert_temp(slider.id, gesture));
    }
}
