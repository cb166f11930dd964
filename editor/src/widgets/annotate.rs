//! What a control shows of the findings and changes that concern its value.

use super::icons;
use crate::state::{Action, Desk, Project, Scope, Workspace, changed_by};
use crate::theme::{RADIUS, colors};
use egui::{Popup, Rect, Response, StrokeKind, Ui, vec2};
use sandtable_analysis::fair_setting::numbers_in;
use sandtable_engine::Severity;
use sandtable_format::document::Path;
use sandtable_format::model::Shape;
use sandtable_format::wording::{of_key, tell_applied, value_in_words};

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
    scroll_if_sought(scope.desk, path, &response);
    identify(path, &response);
    offer_other_values(scope, path, &response);
    let project = scope.project;
    let finding = project.finding_at(path);
    if let Some(finding) = finding {
        mark_finding(ui, response.rect, finding.severity);
    } else if project.in_force.changed_by(path).is_some() {
        mark_change(ui, response.rect);
    }
    let mut tip = Vec::new();
    if let Some(finding) = finding {
        tip.push(finding.message());
    } else if let Some(field) = Shape::field_at(path) {
        tip.push(field.help.clone());
    }
    if response.hovered() {
        tip.extend(change_in_words(project, path));
    }
    if tip.is_empty() {
        response
    } else {
        response.on_hover_text(tip.join("\n"))
    }
}

/// Brings the control into view if the designer has been sent to its value.
fn scroll_if_sought(desk: &mut Desk, path: &Path, control: &Response) {
    if !desk.spotlight.is_within(path) {
        return;
    }
    let is_among_rules = desk.workspace == Workspace::Rules && desk.spotlight.wants_scroll_to(path);
    // The value has this control, so the general form need not open.
    let replaces_form = desk.spotlight.take_fallback_form().is_some();
    if replaces_form || is_among_rules {
        control.scroll_to_me(None);
    }
}

fn mark_finding(ui: &Ui, control: Rect, severity: Severity) {
    let colors = colors(ui);
    let painter = ui.painter();
    let edge = (1.5, colors.severity(severity));
    painter.rect_stroke(control, RADIUS, edge, StrokeKind::Inside);
    let corner = control.right_top() + vec2(-5.0, 4.0);
    icons::severity(painter, corner, 13.0, severity, colors);
}

/// A dot in the corner of a control, or beside a low one.
fn mark_change(ui: &Ui, control: Rect) {
    let offset = if control.height() < 24.0 {
        vec2(2.0, 0.0)
    } else {
        vec2(-5.0, 5.0)
    };
    let centre = control.right_top() + offset;
    ui.painter().circle_filled(centre, 3.0, colors(ui).addendum);
}

/// What a value was before a layer changed it, and which layer that is.
fn change_in_words(project: &Project, path: &Path) -> Option<String> {
    let game = project.game();
    let (applied, was) = project.in_force.changed_by(path)?;
    let was = match was.map(|was| value_in_words(game, path, was)) {
        Some(long) if long.len() > 80 => {
            tell_applied(applied, &project.in_force.reading).sentence()
        }
        Some(was) => format!("It was {was}"),
        None => "It was not there before".into(),
    };
    Some(format!("{was}. {}", changed_by(game, &applied.layer)))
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
