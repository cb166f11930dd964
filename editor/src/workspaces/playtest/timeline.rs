//! The game from its start to the end of this branch, to rewind along.

use super::branches;
use crate::theme::{self, colors};
use crate::widgets::Control;
use crate::widgets::{self, Button, icons, line_of_text};
use egui::{Align2, Panel, Rect, RichText, Sense, Ui, WidgetInfo, pos2, vec2};
use sandtable_engine::Severity;
use sandtable_playtest::{Misfit, Playtest};
use sandtable_rules::play::LogEntry;
use sandtable_scene::side_color;

pub fn show(ui: &mut Ui, playtest: &mut Playtest) {
    widgets::bar(
        ui,
        Panel::bottom("timeline"),
        58.0,
        colors(ui).panel,
        |ui| {
            buttons(ui, playtest);
            widgets::at_right(ui, |ui| {
                if playtest.correspondence().is_none() {
                    branches::list(ui, playtest);
                }
                strip(ui, playtest);
            });
        },
    );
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
        line.map_or(String::new(), |line| format!(", “{line}”")),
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
    let moves = [
        (
            icons::FIRST,
            "Rewind to the start",
            earlier.and(timeline.stops().next()),
        ),
        (icons::LEFT, "Back one input", earlier),
        (icons::RIGHT, "Forward one input", later),
        (
            icons::LAST,
            "Forward to the end",
            later.and(timeline.stops().next_back()),
        ),
    ];
    ui.spacing_mut().item_spacing.x = 0.0;
    for (icon, name, place) in moves {
        if Button::icon_only(icon, name)
            .unless(
                place
                    .is_none()
                    .then(|| "The timeline goes no further.".into()),
            )
            .clicked(ui)
            && let Some(place) = place
        {
            playtest.rewind(place);
        }
    }
    let watch = Button::icon_only(icons::PLAY, "Watch from here");
    if watch
        .unless(
            later
                .is_none()
                .then(|| "The timeline goes no further.".into()),
        )
        .clicked(ui)
    {
        playtest.watch();
    }
    ui.spacing_mut().item_spacing.x = 8.0;
}

fn strip(ui: &mut Ui, playtest: &mut Playtest) {
    let colors = colors(ui);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 50.0), Sense::click_and_drag());
    let timeline = playtest.timeline();
    let board = playtest.board();
    let rect = rect.shrink2(vec2(10.0, 0.0));
    let last = timeline.steps().len() - 1;
    response.describe(|| {
        WidgetInfo::labeled(
            egui::Role::Slider,
            true,
            format!("Timeline, at input {} of {last}", timeline.now()),
        )
    });
    let pitch = (rect.width() / last.max(1) as f32).min(14.0);
    let x = |place: usize| rect.left() + pitch * place as f32;
    let band = rect.top() + 35.0..=rect.top() + 41.0;
    ui.painter().rect_filled(
        Rect::from_x_y_ranges(rect.x_range(), band.clone()),
        3,
        colors.field,
    );
    let mut turns = Vec::new();
    let may_read = playtest.note_filter();
    for (place, moment) in timeline.moments().iter().enumerate() {
        if turns.last().is_none_or(|&(turn, _)| turn != moment.turn) {
            turns.push((moment.turn, x(place)));
        }
        if place < last {
            let fill = moment.side.map_or(colors.faint, |side| {
                theme::color32(side_color(board.game(), Some(&board[side].id)))
            });
            let fill = if place < timeline.now() {
                fill
            } else {
                fill.gamma_multiply(0.4)
            };
            ui.painter().rect_filled(
                Rect::from_x_y_ranges(x(place)..=x(place + 1), band.clone()),
                0,
                fill,
            );
        }
        if timeline.step(place).notes.iter().any(&may_read) {
            icons::PEN.paint(
                ui.painter(),
                pos2(x(place), rect.top() + 25.0),
                colors.addendum,
            );
        } else if moment
            .log
            .iter()
            .any(|line| matches!(line.event, LogEntry::Eliminated(..)))
        {
            icons::CROSS.paint(
                ui.painter(),
                pos2(x(place), rect.top() + 26.0),
                colors.error,
            );
        }
    }
    // Where names would collide, the later turn's stays.
    let mut free_until = f32::MAX;
    for (turn, left) in turns.into_iter().rev() {
        ui.painter()
            .vline(left, rect.top() + 6.0..=*band.start(), (1.0, colors.line));
        if left + 50.0 < free_until {
            let at = pos2((left + 4.0).min(rect.right() - 40.0), rect.top() + 10.0);
            free_until = line_of_text(
                ui,
                at,
                Align2::LEFT_CENTER,
                &playtest
                    .board()
                    .scenario
                    .name_of_turn(turn)
                    .map_or(format!("Turn {turn}"), String::from),
                theme::body(11.5),
                colors.second,
                60.0,
            )
            .left();
        }
    }
    ui.painter().circle(
        pos2(x(timeline.now()), rect.top() + 38.0),
        6.5,
        colors.accent,
        (2.0, colors.panel),
    );

    let nearest = |at: egui::Pos2| {
        timeline
            .stops()
            .min_by_key(|&stop| (x(stop) - at.x).abs() as u32)
    };
    let chosen = response
        .interact_pointer_pos()
        .and_then(nearest)
        .filter(|&stop| stop != timeline.now());
    if let Some(stop) = response.hover_pos().and_then(nearest) {
        let said = timeline.moments()[..=stop]
            .iter()
            .rev()
            .find_map(|moment| moment.log.last());
        response.on_hover_text_at_pointer(format!(
            "Input {stop} of {last}. {}",
            said.map_or("", |line| &line.text)
        ));
    }
    if let Some(stop) = chosen {
        playtest.rewind(stop);
    }
}
