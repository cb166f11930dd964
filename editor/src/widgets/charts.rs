//! Small charts. Each says in words what it shows, for hovering and for screen readers.

use super::Lettering;
use crate::theme::colors;
use egui::{Align2, Color32, Pos2, Rect, Response, Sense, Ui, pos2, vec2};
use std::ops::RangeInclusive;

const AXIS_HEIGHT: f32 = 16.0;

/// One figure for each whole number of the chart's range.
pub struct Series {
    pub name: String,
    pub color: Color32,
    pub values: Vec<f64>,
}

/// Some series over a range of whole numbers, to be drawn as columns or as lines.
pub struct Chart<'a> {
    pub name: &'a str,
    pub range: RangeInclusive<i64>,
    /// What a place on the axis is called: “Turn 3”.
    pub place: &'a dyn Fn(i64) -> String,
    /// Its label under the axis.
    pub tick: &'a dyn Fn(i64) -> String,
    /// A value in words.
    pub figure: &'a dyn Fn(f64) -> String,
    pub series: &'a [Series],
}

impl Chart<'_> {
    fn count(&self) -> usize {
        self.range.clone().count().max(1)
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        self.series
            .iter()
            .flat_map(|series| series.values.iter().copied())
    }

    /// Draws the axis and the hover, and returns the area above the axis.
    fn frame(&self, ui: &Ui, rect: Rect) -> Rect {
        let plot = rect.with_max_y(rect.bottom() - AXIS_HEIGHT);
        let id = ui.scope_id().with(("chart", self.name));
        let response = ui.interact(rect, id, Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, self.name));
        self.axis(ui, plot);
        if let Some(pointer) = response.hover_pos() {
            let pitch = self.pitch(plot);
            let index = (((pointer.x - plot.left()) / pitch) as usize).min(self.count() - 1);
            let left = plot.left() + pitch * index as f32;
            let lit = Rect::from_x_y_ranges(left..=left + pitch, plot.y_range());
            ui.painter().rect_filled(lit, 2, colors(ui).hover);
            response.on_hover_text_at_pointer(self.figures_at(index));
        }
        plot
    }

    /// The width of each place on the axis.
    fn pitch(&self, plot: Rect) -> f32 {
        plot.width() / self.count() as f32
    }

    /// The line under the plot, with as many labels as have room.
    fn axis(&self, ui: &Ui, plot: Rect) {
        let colors = colors(ui);
        let pitch = self.pitch(plot);
        ui.painter()
            .hline(plot.x_range(), plot.bottom() + 0.5, (1.0, colors.hover));
        let letters = |at: &i64| (self.tick)(*at).len();
        let widest = letters(self.range.start()).max(letters(self.range.end()));
        let every = [1, 2, 5, 10, 20, 50, 100]
            .into_iter()
            .find(|&every| every as f32 * pitch >= 7.0 * widest as f32 + 4.0)
            .unwrap_or(200);
        let lettering = Lettering::body(10.5, colors.faint);
        for (index, at) in self.range.clone().enumerate() {
            if at % every == 0 {
                let x = plot.left() + pitch * (index as f32 + 0.5);
                let under = pos2(x, plot.bottom() + 3.0);
                lettering.paint(ui, under, Align2::CENTER_TOP, &(self.tick)(at), 60.0);
            }
        }
    }

    /// A place on the axis, with a line for each series.
    fn figures_at(&self, index: usize) -> String {
        let mut text = (self.place)(self.range.start() + index as i64);
        for series in self.series {
            let value = series.values.get(index).copied().unwrap_or(0.0);
            text += &format!("\n{}: {}", series.name, (self.figure)(value));
        }
        text
    }

    /// The series stand side by side. With room, the columns of a single one carry their figures.
    pub fn columns(&self, ui: &Ui, rect: Rect) {
        let colors = colors(ui);
        let plot = self.frame(ui, rect);
        let most = self.values().fold(1e-9, f64::max);
        let pitch = self.pitch(plot);
        let has_figures = self.series.len() == 1 && pitch >= 26.0 && plot.height() >= 40.0;
        let width = (pitch * 0.8).min(56.0) / self.series.len() as f32;
        let tallest = plot.height() - if has_figures { 14.0 } else { 0.0 };
        if !has_figures && plot.height() >= 80.0 {
            ui.painter()
                .hline(plot.x_range(), plot.top(), (1.0, colors.line));
            let faint = Lettering::body(10.5, colors.faint);
            let highest = (self.figure)(most);
            faint.paint(ui, plot.left_top(), Align2::LEFT_TOP, &highest, 40.0);
        }
        let lettering = Lettering::body(10.5, colors.second);
        for (nth, series) in self.series.iter().enumerate() {
            let offset = width * (nth as f32 - self.series.len() as f32 / 2.0);
            for (index, &value) in series.values.iter().enumerate() {
                let left = plot.left() + pitch * (index as f32 + 0.5) + offset;
                let top = plot.bottom() - (tallest * (value / most) as f32).max(1.0);
                if value > 0.0 {
                    let column = Rect::from_x_y_ranges(left..=left + width, top..=plot.bottom());
                    ui.painter().rect_filled(column, 1, series.color);
                }
                if has_figures && value > most * 0.02 {
                    let at = pos2(left + width / 2.0, top - 1.0);
                    lettering.paint(ui, at, Align2::CENTER_BOTTOM, &(self.figure)(value), 40.0);
                }
            }
        }
    }

    /// The first so many series are dashed. `mark` paints a series' sign on its line, so that colour is not all.
    pub fn lines(&self, ui: &Ui, rect: Rect, dashed: usize, mark: impl Fn(usize, Pos2)) {
        let colors = colors(ui);
        let plot = self.frame(ui, rect.with_min_x(rect.left() + 30.0));
        // An even span puts all three rules on whole numbers, as their labels say.
        let least = self.values().fold(0.0, f64::min).floor();
        let most = least + 2.0 * ((self.values().fold(1.0, f64::max) - least) / 2.0).ceil();
        let height = |value: f64| {
            plot.bottom() - (plot.height() - 8.0) * ((value - least) / (most - least)) as f32
        };
        for value in [least, (least + most) / 2.0, most] {
            ui.painter()
                .hline(plot.x_range(), height(value), (1.0, colors.line));
            let at = pos2(plot.left() - 5.0, height(value));
            Lettering::body(10.5, colors.faint).right(ui, at, &format!("{value:.0}"), 30.0);
        }
        for (nth, series) in self.series.iter().enumerate() {
            let point = |(index, &value): (usize, &f64)| {
                pos2(
                    plot.left() + plot.width() * (index as f32 + 0.5) / self.count() as f32,
                    height(value),
                )
            };
            let points: Vec<_> = series.values.iter().enumerate().map(point).collect();
            let end = points.last().copied();
            if nth < dashed {
                ui.painter().extend(egui::Shape::dashed_line(
                    &points,
                    (1.6, series.color),
                    5.0,
                    4.0,
                ));
            } else {
                ui.painter().line(points, (2.2, series.color));
            }
            if let Some(end) = end {
                mark(nth, end);
            }
        }
    }
}

/// Takes a full-width stretch for a chart.
pub fn room(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}

/// The name of each series beside its colour.
pub fn legend<'a>(ui: &mut Ui, entries: impl IntoIterator<Item = (&'a str, Color32)>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        for (name, color) in entries {
            let (_, swatch) = ui.allocate_space(vec2(10.0, 10.0));
            ui.painter().rect_filled(swatch, 2, color);
            super::note(ui, name);
        }
    });
}

/// A label, a bar that fills a share of its track, and a figure. With `doubt`, whiskers from one share to another.
pub struct Bar<'a> {
    pub label: &'a str,
    pub share: f64,
    pub doubt: Option<(f64, f64)>,
    pub color: Color32,
    pub figure: &'a str,
    pub figure_width: f32,
}

impl Bar<'_> {
    /// Draws it across the whole width.
    pub fn show(&self, ui: &mut Ui, height: f32) -> Response {
        let colors = colors(ui);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        response.widget_info(|| {
            egui::WidgetInfo::labeled(
                egui::Role::Label,
                true,
                format!("{}: {}", self.label, self.figure),
            )
        });
        let label_width = (rect.width() * 0.36).min(190.0);
        let label = Lettering::body(12.5, colors.second);
        label.left(ui, rect.left_center(), self.label, label_width - 8.0);
        let figure = Lettering::body(12.5, colors.text);
        figure.right(ui, rect.right_center(), self.figure, self.figure_width);
        let track = Rect::from_x_y_ranges(
            rect.left() + label_width..=rect.right() - self.figure_width - 8.0,
            rect.y_range().shrink(height * 0.2),
        );
        let at = |share: f64| egui::lerp(track.x_range(), share.clamp(0.0, 1.0) as f32);
        ui.painter().rect_filled(track, 3, colors.field);
        ui.painter()
            .rect_filled(track.with_max_x(at(self.share)), 3, self.color);
        if let Some((low, high)) = self.doubt {
            ui.painter()
                .vline(at(0.5), rect.y_range(), (1.0, colors.faint));
            ui.painter()
                .hline(at(low)..=at(high), track.center().y, (1.5, colors.text));
            for end in [low, high] {
                ui.painter()
                    .vline(at(end), track.y_range().shrink(3.0), (1.5, colors.text));
            }
        }
        response
    }
}
