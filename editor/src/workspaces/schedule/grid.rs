//! Turns down, sides across, and a card for each reinforcement.

use super::card::{DraggedCard, ReinforcementCard};
use crate::state::{Scope, Selection};
use crate::theme::{self, RADIUS, colors};
use crate::widgets::pieces::Carried;
use crate::widgets::{self, Control, line_of_text};
use crate::words::count;
use crate::workspaces::{arrival_odds::ArrivalOdds, force_commands};
use egui::{Align2, Color32, Rangef, Rect, Sense, StrokeKind, Ui, vec2};
use sandtable_format::model::{Game, Kind, Scenario, SideId, paths};
use std::collections::BTreeMap;

const TURN_COLUMN: f32 = 98.0;
const EMPTY_ROW: f32 = 44.0;
const GAP: f32 = 6.0;

/// What all the rows of a frame share.
struct Timetable<'a> {
    scenario: &'a Scenario,
    odds: &'a ArrivalOdds,
    /// One for each column.
    sides: Vec<Option<&'a SideId>>,
    /// By turn and column.
    cards: BTreeMap<(u32, usize), Vec<ReinforcementCard<'a>>>,
    width: f32,
}

/// The sides' headings, and under them a row for each turn.
pub fn show(ui: &mut Ui, scope: &mut Scope, scenario: &Scenario) {
    let odds = ArrivalOdds::of(ui, scope.project);
    ui.spacing_mut().item_spacing.y = 0.0;
    let (head, _) = ui.allocate_exact_size(vec2(ui.available_width(), 48.0), Sense::hover());
    let table = Timetable::new(scope.game(), scenario, &odds, head.width());
    ui.painter().rect_filled(head, 0, colors(ui).panel);
    for (column, &side) in table.sides.iter().enumerate() {
        let cell = &mut widgets::within(ui, column, table.cell(column, head));
        heading(cell, scope, scenario, side);
    }
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            // Turn 0 is the free set-up.
            for turn in [0]
                .into_iter()
                .chain(scenario.first_turn()..=table.last_turn())
            {
                table.row(ui, scope, turn);
            }
        });
}

impl<'a> Timetable<'a> {
    fn new(game: &'a Game, scenario: &'a Scenario, odds: &'a ArrivalOdds, width: f32) -> Self {
        let sides = if game.sides.is_empty() {
            vec![None]
        } else {
            game.sides.keys().map(Some).collect()
        };
        let mut cards = BTreeMap::<_, Vec<_>>::new();
        for (id, entry) in scenario.reinforcements.iter() {
            let units: Vec<_> = game.units_in(entry).into_iter().collect();
            let column = units
                .first()
                .and_then(|unit| game.sides.get_index_of(game.side_of_unit(unit)?))
                .unwrap_or(0);
            let chances = odds.uncertain(id).map(|(_, approach)| &approach.chances);
            // One that is overdue as play begins is due at once.
            let turn = match entry.turn.unwrap_or(1) {
                0 => 0,
                turn => turn.max(scenario.first_turn()),
            };
            let card = ReinforcementCard {
                id,
                entry,
                units,
                chances,
            };
            cards.entry((turn, column)).or_default().push(card);
        }
        Self {
            scenario,
            odds,
            sides,
            cards,
            width,
        }
    }

    /// The scenario's, unless a reinforcement is due after its end.
    fn last_turn(&self) -> u32 {
        let last_due = self.cards.keys().next_back().map_or(0, |&(turn, _)| turn);
        last_due.max(self.scenario.turns.unwrap_or(1))
    }

    fn cell(&self, column: usize, row: Rect) -> Rect {
        let width = (self.width - TURN_COLUMN) / self.sides.len() as f32;
        let span = Rangef::new(width * column as f32, width * (column + 1) as f32);
        Rect::from_x_y_ranges(span.shrink(GAP / 2.0), row.y_range())
            .translate(vec2(row.left() + TURN_COLUMN - GAP, 0.0))
    }

    fn cards_in(&self, turn: u32, column: usize) -> &[ReinforcementCard<'a>] {
        self.cards.get(&(turn, column)).map_or(&[], Vec::as_slice)
    }

    fn row(&self, ui: &mut Ui, scope: &mut Scope, turn: u32) {
        let colors = colors(ui);
        let deepest = (0..self.sides.len())
            .map(|column| depth(self.cards_in(turn, column)))
            .fold(0.0, f32::max);
        let height = if deepest == 0.0 {
            EMPTY_ROW
        } else {
            deepest + GAP + 22.0
        };
        let (row, _) = ui.allocate_exact_size(vec2(self.width, height), Sense::hover());
        if !ui.is_rect_visible(row) {
            return;
        }
        ui.painter()
            .hline(row.x_range(), row.top(), (1.0, colors.line));
        let ink = if turn > self.scenario.turns.unwrap_or(1) {
            colors.error
        } else if deepest > 0.0 {
            colors.text
        } else {
            colors.faint
        };
        self.name_turn(ui, row, turn, ink);
        for (column, &side) in self.sides.iter().enumerate() {
            let cell = self.cell(column, row).shrink2(vec2(0.0, GAP));
            let cards = self.cards_in(turn, column);
            let free = cell.with_min_y(cell.top() + depth(cards));
            take_drops(ui, scope, free, turn, side);
            for (index, card) in cards.iter().enumerate() {
                let corner = cell.min + vec2(0.0, depth(&cards[..index]));
                let rect = Rect::from_min_size(corner, vec2(cell.width(), card.height()));
                card.show(ui, scope, rect, self.odds);
            }
        }
    }

    fn name_turn(&self, ui: &Ui, row: Rect, turn: u32, ink: Color32) {
        let write = |below: f32, text: &str, font, ink| {
            let at = row.min + vec2(14.0, EMPTY_ROW / 2.0 + below);
            let width = TURN_COLUMN - 16.0;
            line_of_text(ui, at, Align2::LEFT_CENTER, text, font, ink, width);
        };
        let number = match turn {
            0 => "Free set-up".into(),
            _ => format!("Turn {turn}"),
        };
        write(0.0, &number, theme::bold(12.5), ink);
        if let Some(name) = self.scenario.name_of_turn(turn) {
            write(14.0, name, theme::body(11.5), colors(ui).faint);
        }
    }
}

/// The height that some cards take, one under another.
fn depth(cards: &[ReinforcementCard]) -> f32 {
    cards.iter().map(|card| card.height() + GAP).sum()
}

fn heading(ui: &mut Ui, scope: &Scope, scenario: &Scenario, side: Option<&SideId>) {
    let game = scope.game();
    widgets::side_icon(ui, game, side);
    widgets::title(
        ui,
        side.map_or("No side".into(), |id| game.name_of(Kind::Side, id)),
    );
    let set_up = scenario
        .setup
        .keys()
        .filter(|unit| game.side_of_unit(unit) == side)
        .count();
    ui.add(
        egui::Label::new(
            egui::RichText::new(format!("{} set up", count(set_up, "unit")))
                .size(12.0)
                .color(colors(ui).faint),
        )
        .truncate(),
    );
}

/// The free part of a cell. What is dropped goes to its own side's column, whichever it fell in.
fn take_drops(ui: &mut Ui, scope: &mut Scope, rect: Rect, turn: u32, side: Option<&SideId>) {
    let game = scope.game();
    let colors = colors(ui);
    let target = ui.interact(rect, ui.scope_id().with((turn, side)), Sense::click());
    target.describe(|| {
        egui::WidgetInfo::labeled(
            egui::Role::Cell,
            true,
            format!(
                "{}, {}",
                scope.project.turn_in_words(turn),
                side.map_or(String::new(), |id| game.name_of(Kind::Side, id))
            ),
        )
    });
    let carried = egui::DragAndDrop::payload::<Carried>(ui.ctx());
    if carried.is_some_and(|carried| {
        carried
            .units(game)
            .next()
            .is_some_and(|unit| game.side_of_unit(unit) == side)
    }) {
        ui.painter().rect_filled(rect, RADIUS, colors.tint);
        line_of_text(
            ui,
            rect.center(),
            Align2::CENTER_CENTER,
            &match turn {
                0 => "Let the player set them up".into(),
                _ => format!("Arrive on turn {turn}"),
            },
            theme::body(12.0),
            colors.accent,
            rect.width(),
        );
    }
    if let Some(forces) =
        Carried::dropped_on(ui, &target, |carried| carried.units(game).next().is_some())
    {
        force_commands::schedule(scope, forces, turn);
    }
    if target.dnd_hover_payload::<DraggedCard>().is_some() {
        ui.painter().rect(
            rect,
            RADIUS,
            colors.tint,
            (2.0, colors.accent),
            StrokeKind::Inside,
        );
        if let Some(moved) = target.dnd_release_payload::<DraggedCard>() {
            scope.edit_scenario(format!("Move to turn {turn}"), move |edit, _, scenario| {
                edit.set(&paths::reinforcement(scenario, &moved.0).key("turn"), turn)
            });
        }
    }
    if target.clicked() {
        scope.desk.selection = Selection::Nothing;
    }
}
