//! Turns down, sides across, and a card for each reinforcement.

use crate::state::{Scope, Selection};
use crate::theme::{self, RADIUS, colors};
use crate::widgets::Control;
use crate::widgets::{self, icons, line_of_text, pieces};
use crate::words::count;
use crate::workspaces::{arrival_odds::Outlook, inspector, orders};
use egui::{Align2, Rangef, Rect, Sense, StrokeKind, Ui, pos2, vec2};
use pieces::Carried;
use sandtable_analysis::arrivals::Chances;
use sandtable_format::model::{
    Kind, Order, Reinforcement, ReinforcementId, Scenario, SideId, UnitId, paths,
};
use sandtable_scene::Counter;
use std::collections::BTreeMap;

const TURN_COLUMN: f32 = 98.0;
const EMPTY_ROW: f32 = 44.0;
const CARD: f32 = 84.0;
/// What a chart of arrival odds adds to a card.
const CHART: f32 = 66.0;
const GAP: f32 = 6.0;

/// A card that is being dragged to another turn.
struct Moved(ReinforcementId);

struct Card<'a> {
    id: &'a ReinforcementId,
    entry: &'a Reinforcement,
    units: Vec<&'a UnitId>,
    odds: Option<&'a Chances>,
}

pub fn show(ui: &mut Ui, scope: &mut Scope, scenario: &Scenario) {
    let game = scope.game();
    let colors = colors(ui);
    let sides: Vec<_> = if game.sides.is_empty() {
        vec![None]
    } else {
        game.sides.keys().map(Some).collect()
    };
    let outlook = Outlook::of(ui, scope.project);
    let mut cards = BTreeMap::<_, Vec<_>>::new();
    for (id, entry) in scenario.reinforcements.iter() {
        let units: Vec<_> = game.units_in(entry).into_iter().collect();
        let column = units
            .first()
            .and_then(|unit| game.sides.get_index_of(game.side_of_unit(unit)?))
            .unwrap_or(0);
        let odds = outlook.uncertain(id).map(|(_, approach)| &approach.chances);
        // One that is overdue as play begins is due at once.
        let turn = match entry.turn.unwrap_or(1) {
            0 => 0,
            turn => turn.max(scenario.first_turn()),
        };
        cards.entry((turn, column)).or_default().push(Card {
            id,
            entry,
            units,
            odds,
        });
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let (head, _) = ui.allocate_exact_size(vec2(ui.available_width(), 48.0), Sense::hover());
    let width = (head.width() - TURN_COLUMN) / sides.len() as f32;
    let span = |column: usize| {
        Rangef::new(width * column as f32, width * (column + 1) as f32).shrink(GAP / 2.0)
    };
    let cell = |column: usize, row: Rect| {
        Rect::from_x_y_ranges(span(column), row.y_range())
            .translate(vec2(row.left() + TURN_COLUMN - GAP, 0.0))
    };
    ui.painter().rect_filled(head, 0, colors.panel);
    for (column, side) in sides.iter().enumerate() {
        heading(
            &mut widgets::within(ui, column, cell(column, head)),
            scope,
            scenario,
            *side,
        );
    }
    let length = scenario.turns.unwrap_or(1);
    let last = cards
        .keys()
        .next_back()
        .map_or(length, |&(turn, _)| turn.max(length));
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            // Turn 0 is the free set-up.
            for turn in [0].into_iter().chain(scenario.first_turn()..=last) {
                let depth =
                    |cards: &[Card]| cards.iter().map(|card| card.height() + GAP).sum::<f32>();
                let deepest = cards
                    .range((turn, 0)..(turn + 1, 0))
                    .map(|(_, cards)| depth(cards))
                    .fold(0.0, f32::max);
                let height = if deepest == 0.0 {
                    EMPTY_ROW
                } else {
                    deepest + GAP + 22.0
                };
                let (row, _) = ui.allocate_exact_size(vec2(head.width(), height), Sense::hover());
                if !ui.is_rect_visible(row) {
                    continue;
                }
                ui.painter()
                    .hline(row.x_range(), row.top(), (1.0, colors.line));
                let ink = if turn > length {
                    colors.error
                } else if deepest > 0.0 {
                    colors.text
                } else {
                    colors.faint
                };
                line_of_text(
                    ui,
                    row.min + vec2(14.0, EMPTY_ROW / 2.0),
                    Align2::LEFT_CENTER,
                    &if turn == 0 {
                        "Free set-up".into()
                    } else {
                        format!("Turn {turn}")
                    },
                    theme::bold(12.5),
                    ink,
                    TURN_COLUMN - 16.0,
                );
                if let Some(name) = scenario.name_of_turn(turn) {
                    let at = row.min + vec2(14.0, EMPTY_ROW / 2.0 + 14.0);
                    line_of_text(
                        ui,
                        at,
                        Align2::LEFT_CENTER,
                        name,
                        theme::body(11.5),
                        colors.faint,
                        TURN_COLUMN - 16.0,
                    );
                }
                for (column, side) in sides.iter().enumerate() {
                    let cell = cell(column, row).shrink2(vec2(0.0, GAP));
                    let cards = cards.get(&(turn, column)).map_or(&[][..], Vec::as_slice);
                    let free = cell.with_min_y(cell.top() + depth(cards));
                    take_drops(ui, scope, free, turn, *side);
                    for (index, card) in cards.iter().enumerate() {
                        let corner = cell.min + vec2(0.0, depth(&cards[..index]));
                        card.show(
                            ui,
                            scope,
                            Rect::from_min_size(corner, vec2(cell.width(), card.height())),
                            &outlook,
                        );
                    }
                }
            }
        });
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
        orders::schedule(scope, forces, turn);
    }
    if target.dnd_hover_payload::<Moved>().is_some() {
        ui.painter().rect(
            rect,
            RADIUS,
            colors.tint,
            (2.0, colors.accent),
            StrokeKind::Inside,
        );
        if let Some(moved) = target.dnd_release_payload::<Moved>() {
            scope.edit_scenario(format!("Move to turn {turn}"), move |edit, _, scenario| {
                edit.set(&paths::reinforcement(scenario, &moved.0).key("turn"), turn)
            });
        }
    }
    if target.clicked() {
        scope.desk.selection = Selection::Nothing;
    }
}

impl Card<'_> {
    fn height(&self) -> f32 {
        CARD + if self.odds.is_some() { CHART } else { 0.0 }
    }

    fn show(&self, ui: &mut Ui, scope: &mut Scope, rect: Rect, outlook: &Outlook) {
        let game = scope.game();
        let colors = colors(ui);
        let selection = Selection::Reinforcement(self.id.clone());
        let name = game.name_of_reinforcement(self.entry);
        let is_selected = scope.desk.selection == selection;
        let response = ui.interact(rect, ui.scope_id().with(self.id), Sense::click_and_drag());
        response.describe(|| {
            egui::WidgetInfo::selected(
                egui::Role::Button,
                true,
                is_selected,
                format!("Reinforcement {name}"),
            )
        });
        let edge = if is_selected || response.has_focus() {
            colors.accent
        } else if response.hovered() {
            colors.faint
        } else {
            colors.line
        };
        ui.painter()
            .rect(rect, RADIUS, colors.panel, (1.0, edge), StrokeKind::Inside);
        let (rect, under) = rect.split_top_bottom_at_y(rect.top() + CARD);
        if let Some(chances) = self.odds {
            let under = under.shrink2(vec2(12.0, 0.0));
            line_of_text(
                ui,
                under.left_top(),
                Align2::LEFT_TOP,
                &if under.width() < 330.0 {
                    outlook.brief(chances)
                } else {
                    outlook.figures(chances)
                },
                theme::body(12.0),
                colors.second,
                under.width(),
            );
            outlook.chart(
                ui,
                under
                    .with_min_y(under.top() + 19.0)
                    .with_max_y(under.bottom() - 4.0),
                &name,
                chances,
            );
        }
        let faces: Vec<_> = self
            .units
            .iter()
            .take(3)
            .filter_map(|unit| Counter::of(game, unit, 1, Order::Good))
            .collect();
        for (depth, face) in faces.iter().enumerate().rev() {
            pieces::paint_counter(
                ui.painter(),
                face,
                Rect::from_min_size(
                    rect.min + vec2(10.0, 12.0) + egui::Vec2::splat(4.0 * depth as f32),
                    vec2(52.0, 52.0),
                ),
            );
        }
        let text = Rect::from_min_max(rect.min + vec2(80.0, 6.0), rect.max - vec2(10.0, 8.0));
        line_of_text(
            ui,
            text.min + vec2(0.0, 9.0),
            Align2::LEFT_CENTER,
            &name,
            theme::bold(13.0),
            colors.text,
            text.width() - 18.0,
        );
        line_of_text(
            ui,
            text.min + vec2(0.0, 27.0),
            Align2::LEFT_CENTER,
            &self.terms(),
            theme::body(12.0),
            colors.faint,
            text.width(),
        );
        if let Some(finding) = scope.scenario_id().and_then(|scenario| {
            scope
                .project
                .finding_at(&paths::reinforcement(&scenario, self.id))
        }) {
            icons::severity(
                ui.painter(),
                pos2(text.right() - 6.0, text.top() + 9.0),
                14.0,
                finding.severity,
                colors,
            );
        }
        let foot = &mut widgets::within(
            ui,
            self.id,
            text.with_min_y(text.bottom() - theme::CONTROL_HEIGHT),
        );
        if foot.available_width() > 170.0 {
            widgets::note(
                foot,
                if self.entry.turn == Some(0) {
                    "Within"
                } else {
                    "Enters at"
                },
            );
        }
        let width = foot.available_width().min(240.0);
        inspector::entrance(
            foot,
            scope,
            &format!("Entrance of {name}"),
            self.id,
            self.entry,
            width,
        );
        if let Some(scenario) = scope.scenario_id() {
            let turn = paths::reinforcement(&scenario, self.id).key("turn");
            widgets::fields::offer_other_values(scope, &turn, &response);
        }
        if response.clicked() || response.drag_started() {
            scope.desk.selection = selection;
        }
        response.dnd_set_drag_payload(Moved(self.id.clone()));
        if let Some(forces) = Carried::dropped_on(ui, &response, |_| true) {
            let id = self.id.clone();
            scope.edit_scenario(format!("Add to {name}"), move |edit, desk, scenario| {
                desk.selection = Selection::Reinforcement(id.clone());
                edit.add_to_reinforcement(scenario, &id, &forces)
            });
        }
    }

    fn terms(&self) -> String {
        let terms = [
            Some(count(self.units.len(), "unit")),
            self.entry.draw.map(|most| format!("pool, {most} a turn")),
            self.entry.optional.then(|| "optional".into()),
            self.entry
                .chance
                .and_then(|chance| Some(format!("on a roll of {}", chance.on?))),
        ];
        terms.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }
}
