//! What has happened, in words.

use crate::state::Playtest;
use crate::theme::{self, colors};
use crate::widgets::{self, pieces::paint_die};
use egui::{Panel, RichText, Sense, Ui, vec2};
use sandtable_engine::{play::Event, scene::ink};

/// Older lines are counted, so that a long game stays quick.
const MOST_LINES: usize = 300;

pub fn show(ui: &mut Ui, playtest: &Playtest) {
    let widest = if ui.ctx().content_rect().width() < 1200.0 { 220.0 } else { 520.0 };
    Panel::right("log").default_size(300.0).size_range(220.0..=widest).frame(widgets::panel_frame(ui)).show(ui, |ui| {
        widgets::bar(ui, Panel::top("log head"), 40.0, colors(ui).panel, |ui| {
            drop(ui.label(RichText::new("Log").font(theme::bold(13.0))))
        });
        let events: Vec<_> = playtest.log().collect();
        // A phase in which nothing happened is left out, unless it is the present one.
        let is_idle = |index: usize| {
            events[index..].iter().take(2).filter(|event| matches!(event, Event::PhaseBegan { .. })).count() == 2
        };
        let first = events.len().saturating_sub(MOST_LINES);
        egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            egui::Frame::new().inner_margin(14).show(ui, |ui| {
                if first > 0 {
                    widgets::note(ui, format!("{first} earlier lines"));
                }
                (first..events.len())
                    .filter(|&index| !is_idle(index))
                    .for_each(|index| line(ui, playtest, events[index]));
            });
        });
    });
}

fn line(ui: &mut Ui, playtest: &Playtest, event: &Event) {
    let (board, colors) = (playtest.board(), colors(ui));
    if let Event::PhaseBegan { .. } = event {
        ui.add_space(4.0);
        ui.label(RichText::new(event.describe(board)).font(theme::bold(11.5)).color(colors.faint));
        return;
    }
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(18.0, 16.0), Sense::hover());
        match (event.roll(), event.side(board)) {
            (Some(roll), _) => paint_die(ui.painter(), rect.expand2(vec2(0.0, 1.0)), roll, ink::PALE, ink::INK),
            (_, Some(side)) => {
                widgets::paint_side(ui.painter(), rect.center(), board.game(), Some(&board[side].id), colors)
            }
            _ => {}
        }
        ui.add(egui::Label::new(event.describe(board)).wrap());
    });
}
