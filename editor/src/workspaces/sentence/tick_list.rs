//! The list in a blank's menu: choices with ticks, under headings, with a box to search a long one.

use crate::theme::colors;
use crate::widgets::fields::{focus, text_box};
use crate::widgets::{self, Row, icons, note};
use egui::{Id, Ui};
use sandtable_format::document::Value;
use sandtable_format::model::{FormationId, Game, Kind};
use sandtable_format::wording::capitalised;

const ROW_HEIGHT: f32 = 26.0;
const MOST_ROWS: usize = 13;

/// A heading, or something to choose.
pub enum MenuLine<T> {
    Heading(&'static str),
    Choice {
        words: String,
        /// How far it is indented, in a tree.
        depth: usize,
        is_ticked: bool,
        choice: T,
    },
}

impl<T> MenuLine<T> {
    /// One that is not indented.
    pub fn choice(words: &str, is_ticked: bool, choice: T) -> Self {
        Self::Choice {
            words: capitalised(words),
            depth: 0,
            is_ticked,
            choice,
        }
    }
}

/// Only one list is open at a time.
pub fn search_id() -> Id {
    Id::unique("search among choices")
}

/// Returns the choice that is clicked.
pub fn show<T>(ui: &mut Ui, mut lines: Vec<MenuLine<T>>) -> Option<T> {
    let height = ROW_HEIGHT * lines.len().min(MOST_ROWS) as f32;
    if lines.len() > MOST_ROWS {
        let sought = search_box(ui).to_lowercase();
        lines.retain(|line| match line {
            MenuLine::Heading(_) => sought.is_empty(),
            MenuLine::Choice { words, .. } => words.to_lowercase().contains(sought.trim()),
        });
    }
    let mut clicked = None;
    let list = egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height);
    let list =
        list.scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::VisibleWhenNeeded);
    list.auto_shrink(false)
        .show_rows(ui, ROW_HEIGHT, lines.len(), |ui, rows| {
            for index in rows {
                if show_line(ui, &lines[index]) {
                    clicked = Some(index);
                }
            }
            if lines.is_empty() {
                note(ui, "Nothing has that name.");
            }
        });
    match lines.swap_remove(clicked?) {
        MenuLine::Choice { choice, .. } => Some(choice),
        MenuLine::Heading(_) => None,
    }
}

fn search_box(ui: &mut Ui) -> String {
    let id = search_id();
    let typed: Option<String> = ui.data(|data| data.get_temp(id));
    if typed.is_none() {
        focus(ui, id, "");
    }
    let mut text = typed.unwrap_or_default();
    text_box(
        ui,
        id,
        "Search the list",
        &mut text,
        "Type to search",
        ui.available_width(),
    );
    ui.add_space(4.0);
    // A box cannot keep the keyboard while its menu is only being measured.
    if !ui.is_sizing_pass() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    text
}

fn show_line<T>(ui: &mut Ui, line: &MenuLine<T>) -> bool {
    let colors = colors(ui);
    match line {
        MenuLine::Heading(title) => {
            let top = ui.cursor().top();
            widgets::menu_heading(ui, title);
            ui.add_space(top + ROW_HEIGHT - ui.cursor().top());
            false
        }
        MenuLine::Choice {
            words,
            depth,
            is_ticked,
            ..
        } => {
            let row = Row {
                height: ROW_HEIGHT,
                lead: 14.0 * (depth + 1) as f32,
                ..Row::new(words, "", *is_ticked)
            };
            let tick = |painter: &egui::Painter, rect: egui::Rect| {
                if *is_ticked {
                    icons::TICK.paint(
                        painter,
                        rect.right_center() - egui::vec2(7.0, 0.0),
                        colors.accent,
                    );
                }
            };
            row.show(ui, tick).clicked()
        }
    }
}

/// The order of battle: each formation, with what is under it. `wrap` makes a choice of an id.
pub fn forces<T>(game: &Game, ticked: &[Value], wrap: impl Fn(Value) -> T) -> Vec<MenuLine<T>> {
    let mut under = indexmap::IndexMap::<Option<&FormationId>, Vec<(Kind, &str)>>::new();
    for (id, unit) in game.units.iter() {
        under
            .entry(unit.formation.as_ref())
            .or_default()
            .push((Kind::Unit, id.as_str()));
    }
    for (id, formation) in game.formations.iter() {
        under
            .entry(formation.parent.as_ref())
            .or_default()
            .push((Kind::Formation, id.as_str()));
    }
    let mut lines = Vec::new();
    let top = under.swap_remove(&None).unwrap_or_default();
    let mut waiting: Vec<_> = top.into_iter().rev().map(|force| (force, 0)).collect();
    while let Some(((kind, id), depth)) = waiting.pop() {
        lines.push(MenuLine::Choice {
            words: game.name_of(kind, id),
            depth,
            is_ticked: ticked.contains(&id.into()),
            choice: wrap(id.into()),
        });
        if let (Kind::Formation, Some((formation, _))) = (kind, game.formations.get_key_value(id)) {
            let own = under.swap_remove(&Some(formation)).unwrap_or_default();
            waiting.extend(own.into_iter().rev().map(|force| (force, depth + 1)));
        }
    }
    lines
}
