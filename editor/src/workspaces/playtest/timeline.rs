//! The game from its start to the end of this branch, to rewind along.

use super::branches;
use crate::theme::{color32, colors};
use crate::widgets::{self, Button, Control, Lettering, icons};
use egui::{Panel, Pos2, Rangef, Rect, RichText, Sense, Ui, WidgetInfo, pos2, vec2};
use sandtable_engine::Severity;
use sandtable_format::wording::line_in_words;
use sandtable_playtest::{LogLine, Misfit, Moment, Playtest};
use sandtable_rules::play::LogEntry;
use sandtable_scene::side_color;

/// The bar at the foot of the map and, if the record no longer fits the game, a warning above it.
pub fn show(ui: &mut Ui, playtest: &mut Playtest) {
    let panel = Panel::bottom("timeline");
    widgets::bar(ui, panel, 58.0, colors(ui).panel, |ui| {
        buttons(ui, playtest);
        widgets::at_right(ui, |ui| {
            if playtest.correspondence().is_none() {
                branches::list(ui, playtest);
            }
            strip(ui, playtest);
        });
    });
    misfit(ui, playtest);
}

fn misfit(ui: &mut Ui, playtest: &Playtest) {
    let timeline = playtest.timeline();
    let Some(Misfit { place, line, why }) = playtest.misfit() else {
        return;
    };
    let text = format!(
        "The record stops fitting the game at input {place} of {}{}: {why} You can play on from there. The rest is kept, and comes back if the game is changed to fit.",
        timeline.steps().len() - 1,
        line.map_or(String::new(), |line| format!(
            ", “{}”",
            line_in_words(playtest.board().game(), line)
        )),
    );
    let frame = widgets::panel_frame(ui).inner_margin(egui::Margin::symmetric(12, 8));
    Panel::bottom("misfit")
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| {
            ui.horizontal_top(|ui| {
                widgets::severity_icon(ui, Severity::Warning);
                ui.add(egui::Label::new(RichText::new(text).color(colors(ui).warning)).wrap());
            });
        });
}

fn buttons(ui: &mut Ui, playtest: &mut Playtest) {
    let earlier = playtest.earlier();
    let later = playtest.later();
    let timeline = playtest.timeline();
    let start = earlier.and(timeline.stops().next());
    let end = later.and(timeline.stops().next_back());
    let moves = [
        (icons::FIRST, "Rewind to the start", start),
        (icons::LEFT, "Back one input", earlier),
        (icons::RIGHT, "Forward one input", later),
        (icons::LAST, "Forward to the end", end),
    ];
    ui.spacing_mut().item_spacing.x = 0.0;
    for (icon, name, place) in moves {
        if button_to(place, icon, name).clicked(ui)
            && let Some(place) = place
        {
            playtest.rewind(place);
        }
    }
    if button_to(later, icons::PLAY, "Watch from here").clicked(ui) {
        playtest.watch();
    }
    ui.spacing_mut().item_spacing.x = 8.0;
}

/// With no place to go to, it cannot be used.
fn button_to(place: Option<usize>, icon: icons::Icon, name: &str) -> Button {
    let button = Button::icon_only(icon, name);
    match place {
        Some(_) => button,
        None => button.unless(Some("The timeline goes no further.".into())),
    }
}

/// The slider, with a stretch for each input.
fn strip(ui: &mut Ui, playtest: &mut Playtest) {
    let size = vec2(ui.available_width(), 50.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let timeline = playtest.timeline();
    let now = timeline.now();
    let last = timeline.steps().len() - 1;
    response.describe(|| {
        let name = format!("Timeline, at input {now} of {last}");
        WidgetInfo::labeled(egui::Role::Slider, true, name)
    });
    let strip = Strip {
        playtest,
        rect: rect.shrink2(vec2(10.0, 0.0)),
        last,
    };
    strip.paint(ui);

    let chosen = response
        .interact_pointer_pos()
        .and_then(|pointer| strip.stop_nearest(pointer));
    if let Some(pointer) = response.hover_pos()
        && let Some(stop) = strip.stop_nearest(pointer)
    {
        let mut latest_first = timeline.moments()[..=stop].iter().rev();
        let line = latest_first.find_map(|moment| moment.log.last());
        let said = line.map_or("", |line| &line.text);
        response.on_hover_text_at_pointer(format!("Input {stop} of {last}. {said}"));
    }
    if let Some(stop) = chosen
        && stop != now
    {
        playtest.rewind(stop);
    }
}

/// Where the places of the timeline are on screen.
struct Strip<'a> {
    playtest: &'a Playtest,
    rect: Rect,
    /// The place at the end of the branch.
    last: usize,
}

impl Strip<'_> {
    fn x(&self, place: usize) -> f32 {
        let pitch = (self.rect.width() / self.last.max(1) as f32).min(14.0);
        self.rect.left() + pitch * place as f32
    }

    fn band(&self) -> Rangef {
        Rangef::new(self.rect.top() + 35.0, self.rect.top() + 41.0)
    }

    fn stop_nearest(&self, pointer: Pos2) -> Option<usize> {
        let stops = self.playtest.timeline().stops();
        stops.min_by_key(|&stop| (self.x(stop) - pointer.x).abs() as u32)
    }

    fn paint(&self, ui: &Ui) {
        let colors = colors(ui);
        let painter = ui.painter();
        let timeline = self.playtest.timeline();
        let track = Rect::from_x_y_ranges(self.rect.x_range(), self.band());
        painter.rect_filled(track, 3, colors.field);
        let may_read = self.playtest.note_filter();
        let is_loss = |line: &LogLine| matches!(line.event, LogEntry::Eliminated(..));
        for (place, moment) in timeline.moments().iter().enumerate() {
            if place < self.last {
                self.paint_input(ui, place, moment);
            }
            let above = pos2(self.x(place), self.rect.top() + 25.0);
            if timeline.step(place).notes.iter().any(&may_read) {
                icons::PEN.paint(painter, above, colors.addendum);
            } else if moment.log.iter().any(is_loss) {
                icons::CROSS.paint(painter, above + vec2(0.0, 1.0), colors.error);
            }
        }
        self.paint_turns(ui);
        let knob = pos2(self.x(timeline.now()), self.rect.top() + 38.0);
        painter.circle(knob, 6.5, colors.accent, (2.0, colors.panel));
    }

    /// In the colour of the side that gives it, and paler if it is still to come.
    fn paint_input(&self, ui: &Ui, place: usize, moment: &Moment) {
        let board = self.playtest.board();
        let mut fill = match moment.side {
            Some(side) => color32(side_color(board.game(), Some(&board[side].id))),
            None => colors(ui).faint,
        };
        if place >= self.playtest.timeline().now() {
            fill = fill.gamma_multiply(0.4);
        }
        let stretch = Rect::from_x_y_ranges(self.x(place)..=self.x(place + 1), self.band());
        ui.painter().rect_filled(stretch, 0, fill);
    }

    /// A line and a name where each turn begins. Where names would collide, the later turn's stays.
    fn paint_turns(&self, ui: &Ui) {
        let colors = colors(ui);
        let top = self.rect.top();
        let moments = self.playtest.timeline().moments();
        let mut free_until = f32::MAX;
        for (place, moment) in moments.iter().enumerate().rev() {
            let turn = moment.turn;
            if place > 0 && moments[place - 1].turn == turn {
                continue;
            }
            let left = self.x(place);
            ui.painter()
                .vline(left, top + 6.0..=self.band().min, (1.0, colors.line));
            if left + 50.0 < free_until {
                let name = self.playtest.board().scenario.name_of_turn(turn);
                let name = name.map_or(format!("Turn {turn}"), String::from);
                let at = pos2((left + 4.0).min(self.rect.right() - 40.0), top + 10.0);
                let written = Lettering::body(11.5, colors.second).left(ui, at, &name, 60.0);
                free_until = written.left();
            }
        }
    }
}
