//! The card of one reinforcement in the schedule.

use crate::state::{Scope, Selection};
use crate::theme::{self, RADIUS, colors};
use crate::widgets::pieces::{self, Carried};
use crate::widgets::{self, Control, icons, line_of_text};
use crate::words::count;
use crate::workspaces::{arrival_odds::ArrivalOdds, inspector};
use egui::{Align2, Rect, Response, Sense, StrokeKind, Ui, Vec2, pos2, vec2};
use sandtable_analysis::arrivals::Chances;
use sandtable_format::model::{Game, Order, Reinforcement, ReinforcementId, UnitId, paths};
use sandtable_scene::Counter;

const HEIGHT: f32 = 84.0;
/// What a chart of arrival odds adds to that.
const CHART_HEIGHT: f32 = 66.0;

/// A card that is being dragged to another turn.
pub struct DraggedCard(pub ReinforcementId);

/// A reinforcement, with what its card shows of it.
pub struct ReinforcementCard<'a> {
    pub id: &'a ReinforcementId,
    pub entry: &'a Reinforcement,
    pub units: Vec<&'a UnitId>,
    /// Unless it simply arrives on its turn.
    pub chances: Option<&'a Chances>,
}

impl ReinforcementCard<'_> {
    /// With its chart, if it has one.
    pub fn height(&self) -> f32 {
        if self.chances.is_some() {
            HEIGHT + CHART_HEIGHT
        } else {
            HEIGHT
        }
    }

    /// A click selects it, a drag moves it, and what is dropped on it joins it.
    pub fn show(&self, ui: &mut Ui, scope: &mut Scope, rect: Rect, odds: &ArrivalOdds) {
        let colors = colors(ui);
        let name = scope.game().name_of_reinforcement(self.entry);
        let is_selected = scope.desk.selection == Selection::Reinforcement(self.id.clone());
        let response = ui.interact(rect, ui.scope_id().with(self.id), Sense::click_and_drag());
        response.describe(|| {
            let label = format!("Reinforcement {name}");
            egui::WidgetInfo::selected(egui::Role::Button, true, is_selected, label)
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
        let (rect, under) = rect.split_top_bottom_at_y(rect.top() + HEIGHT);
        if let Some(chances) = self.chances {
            chart(ui, under.shrink2(vec2(12.0, 0.0)), odds, &name, chances);
        }
        self.paint_stack(ui, scope.game(), rect);
        let text = Rect::from_min_max(rect.min + vec2(80.0, 6.0), rect.max - vec2(10.0, 8.0));
        self.write(ui, scope, text, &name);
        let foot = text.with_min_y(text.bottom() - theme::CONTROL_HEIGHT);
        self.entrance(&mut widgets::within(ui, self.id, foot), scope, &name);
        self.respond(ui, scope, &response, &name);
    }

    fn paint_stack(&self, ui: &Ui, game: &Game, card: Rect) {
        let faces: Vec<_> = self
            .units
            .iter()
            .take(3)
            .filter_map(|unit| Counter::of(game, unit, 1, Order::Good))
            .collect();
        for (depth, face) in faces.iter().enumerate().rev() {
            let corner = card.min + vec2(10.0, 12.0) + Vec2::splat(4.0 * depth as f32);
            let rect = Rect::from_min_size(corner, vec2(52.0, 52.0));
            pieces::paint_counter(ui.painter(), face, rect);
        }
    }

    /// Its name and its terms, with the sign of a finding about it.
    fn write(&self, ui: &Ui, scope: &Scope, rect: Rect, name: &str) {
        let colors = colors(ui);
        let line = |y, text: &str, font, ink, width| {
            let at = rect.min + vec2(0.0, y);
            line_of_text(ui, at, Align2::LEFT_CENTER, text, font, ink, width);
        };
        let width = rect.width();
        line(9.0, name, theme::bold(13.0), colors.text, width - 18.0);
        line(27.0, &self.terms(), theme::body(12.0), colors.faint, width);
        if let Some(scenario) = scope.scenario_id()
            && let Some(finding) = scope
                .project
                .finding_at(&paths::reinforcement(&scenario, self.id))
        {
            let at = pos2(rect.right() - 6.0, rect.top() + 9.0);
            icons::severity(ui.painter(), at, 14.0, finding.severity, colors);
        }
    }

    /// “4 units · optional · on a roll of 1-3”.
    fn terms(&self) -> String {
        let mut terms = vec![count(self.units.len(), "unit")];
        if let Some(most) = self.entry.draw {
            terms.push(format!("pool, {most} a turn"));
        }
        if self.entry.optional {
            terms.push("optional".into());
        }
        if let Some(rolls) = self.entry.chance.and_then(|chance| chance.on) {
            terms.push(format!("on a roll of {rolls}"));
        }
        terms.join(" · ")
    }

    fn entrance(&self, ui: &mut Ui, scope: &mut Scope, name: &str) {
        if ui.available_width() > 170.0 {
            let is_free_set_up = self.entry.turn == Some(0);
            widgets::note(
                ui,
                if is_free_set_up {
                    "Within"
                } else {
                    "Enters at"
                },
            );
        }
        let width = ui.available_width().min(240.0);
        let label = format!("Entrance of {name}");
        inspector::entrance(ui, scope, &label, self.id, self.entry, width);
    }

    fn respond(&self, ui: &mut Ui, scope: &mut Scope, response: &Response, name: &str) {
        if let Some(scenario) = scope.scenario_id() {
            let turn = paths::reinforcement(&scenario, self.id).key("turn");
            widgets::fields::offer_other_values(scope, &turn, response);
        }
        if response.clicked() || response.drag_started() {
            scope.desk.selection = Selection::Reinforcement(self.id.clone());
        }
        response.dnd_set_drag_payload(DraggedCard(self.id.clone()));
        if let Some(forces) = Carried::dropped_on(ui, response, |_| true) {
            let id = self.id.clone();
            scope.edit_scenario(format!("Add to {name}"), move |edit, desk, scenario| {
                desk.selection = Selection::Reinforcement(id.clone());
                edit.add_to_reinforcement(scenario, &id, &forces)
            });
        }
    }
}

fn chart(ui: &Ui, rect: Rect, odds: &ArrivalOdds, name: &str, chances: &Chances) {
    let figures = if rect.width() < 330.0 {
        odds.brief(chances)
    } else {
        odds.figures(chances)
    };
    line_of_text(
        ui,
        rect.left_top(),
        Align2::LEFT_TOP,
        &figures,
        theme::body(12.0),
        colors(ui).second,
        rect.width(),
    );
    let columns = rect
        .with_min_y(rect.top() + 19.0)
        .with_max_y(rect.bottom() - 4.0);
    odds.chart(ui, columns, name, chances);
}
