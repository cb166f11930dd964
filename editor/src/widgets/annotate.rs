//! What a control shows of the findings and changes that concern its value.

use super::icons;
use crate::state::{Action, Scope, Workspace, changed_by};
use crate::theme::{RADIUS, colors};
use egui::{Popup, Response, StrokeKind, Ui, vec2};
use sandtable_analysis::fair_setting::numbers_in;
use sandtable_format::document::Path;
use sandtable_format::model::Shape;
use sandtable_format::wording::of_key;
use sandtable_format::wording::{tell_applied, value_in_words};

/// Tools that drive the window know a control by the path of its value.
fn identify(path: &Path, control: &Response) {
    control
        .ctx
        .accesskit_node_builder(control.id, |node| node.set_author_id(path.to_string()));
}

/// For the button that adds to a list whose members have controls, and findings, of their own.
pub fn annotate_adder(ui: &Ui, scope: &mut Scope, list: &Path, button: Response) -> Response {
    identify(list, &button);
    let is_empty = scope
        .project
        .value(list)
        .is_none_or(|list| list.members().is_empty());
    if is_empty {
        annotate(ui, scope, list, button)
    } else {
        button
    }
}

/// Marks a control if a finding is about its value, and gives it a tooltip.
pub fn annotate(ui: &Ui, scope: &mut Scope, path: &Path, response: Response) -> Response {
    let spotlight = &mut scope.desk.spotlight;
    let is_among_rules =
        scope.desk.workspace == Workspace::Rules && spotlight.wants_scroll_to(path);
    if spotlight.is_within(path) && (spotlight.take_fallback_form().is_some() || is_among_rules) {
        response.scroll_to_me(None);
    }
    identify(path, &response);
    offer_other_values(scope, path, &response);
    let project = scope.project;
    let colors = colors(ui);
    let finding = project.finding_at(path);
    let set_by = project.in_force.changed_by(path);
    if let Some(finding) = finding {
        ui.painter().rect_stroke(
            response.rect,
            RADIUS,
            (1.5, colors.severity(finding.severity)),
            StrokeKind::Inside,
        );
        icons::severity(
            ui.painter(),
            response.rect.right_top() + vec2(-5.0, 4.0),
            13.0,
            finding.severity,
            colors,
        );
    } else if set_by.is_some() {
        ui.painter().circle_filled(
            response.rect.right_top()
                + if response.rect.height() < 24.0 {
                    vec2(2.0, 0.0)
                } else {
                    vec2(-5.0, 5.0)
                },
            3.0,
            colors.addendum,
        );
    }
    let help = Shape::field_at(path).map(|field| field.help.clone());
    let origin = if let Some((applied, was)) = set_by
        && response.hovered()
    {
        let was = match was.map(|was| value_in_words(project.game(), path, was)) {
            Some(long) if long.len() > 80 => {
                tell_applied(applied, &project.in_force.reading).sentence()
            }
            Some(was) => format!("It was {was}"),
            None => "It was not there before".into(),
        };
        Some(format!(
            "{was}. {}",
            changed_by(project.game(), &applied.layer)
        ))
    } else {
        None
    };
    let tip: Vec<_> = [finding.map(|finding| finding.message()).or(help), origin]
        .into_iter()
        .flatten()
        .collect();
    if tip.is_empty() {
        response
    } else {
        response.on_hover_text(tip.join("\n"))
    }
}

/// The menu of a number that bears on play. A control may stand for a table with several.
pub fn offer_other_values(scope: &mut Scope, path: &Path, control: &Response) {
    // A number that is chosen from a list has that menu too, under the usual id.
    let menu = control.id.with("other values");
    if !control.secondary_clicked() && !Popup::is_id_open(&control.ctx, menu) {
        return;
    }
    let numbers = numbers_in(&scope.project.in_force, path);
    if numbers.is_empty() {
        return;
    }
    Popup::context_menu(control).id(menu).show(|ui| {
        ui.set_width(if numbers.len() == 1 { 180.0 } else { 300.0 });
        for number in &numbers {
            let mut name = String::from("Try other values");
            if numbers.len() > 1 {
                name += &format!(" of “{}”", of_key(number));
            }
            if super::option(ui, &name, false) {
                scope.actions.push(Action::TryValues(number.clone()));
            }
        }
    });
}
