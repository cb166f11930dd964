//! The entries by date, with search and filter.

use super::look_of;
use crate::state::addenda::{Filter, Subject};
use crate::state::{Action, Project, Scope};
use crate::theme::{self, RADIUS, colors};
use crate::widgets::Control;
use crate::widgets::fields::text_box;
use crate::widgets::{self, dropdown, icons, line_of_text, note, option, paint_tag};
use crate::words::count;
use crate::workspaces::page::remembered;
use egui::{Align2, Key, Margin, Panel, Pos2, Rect, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use sandtable_engine::Severity;
use sandtable_format::layers::Layer;
use sandtable_format::model::{Addendum, AddendumId, AddendumKind, Day, Kind, name_or_id, paths};
use sandtable_format::wording::tell;
use std::cmp::Ordering;
use std::collections::HashMap;

const CARD_HEIGHT: f32 = 60.0;
/// Where the line of dates runs, from the panel's left edge.
const RAIL: f32 = 22.0;

type Entry<'a> = (&'a AddendumId, &'a Addendum);

/// The panel at the left of the workspace.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let project = scope.project;
    let foot = Panel::bottom("entries in all");
    widgets::bar(ui, foot, 34.0, colors(ui).panel, |ui| {
        note(ui, totals(project));
    });
    widgets::block(ui, 12, |ui| search_and_filter(ui, scope));
    let listed = listed(ui, scope);
    take_keys(ui, scope, &listed);
    widgets::scrolling(ui, |ui| {
        timeline(ui, scope, &listed);
        if listed.is_empty() && !project.game().addenda.is_empty() {
            egui::Frame::new()
                .inner_margin(Margin::symmetric(36, 8))
                .show(ui, |ui| note(ui, "No entry fits."));
        }
        ui.add_space(8.0);
    });
    scope.desk.addenda.scroll_to_entry = false;
}

fn is_in_force(project: &Project, date: Option<Day>) -> bool {
    date.is_some_and(|day| project.edition.as_of.covers(day))
}

/// “12 entries · 9 in force · 31 data changes”.
fn totals(project: &Project) -> String {
    let entries = || project.game().addenda.values();
    let in_force = entries().filter(|it| is_in_force(project, it.date)).count();
    let changes = entries().map(|it| it.changes.len()).sum();
    format!(
        "{} · {in_force} in force · {}",
        count(entries().len(), "entry"),
        count(changes, "data change")
    )
}

/// The dates on a line, each with the cards of its entries.
fn timeline(ui: &mut Ui, scope: &mut Scope, listed: &[Entry]) {
    // The line lies under the dots, but its length is known only after them.
    let rail = ui.painter().add(egui::Shape::Noop);
    let top = date_row(ui, scope, None, "").center().y;
    let mut bottom = top;
    let mut was_in_force = true;
    for group in listed.chunk_by(|(_, a), (_, b)| a.date == b.date) {
        let date = group[0].1.date;
        let is_in_force = is_in_force(scope.project, date);
        if was_in_force && !is_in_force {
            end_of_force(ui);
        }
        was_in_force = is_in_force;
        if date.is_some() {
            let remark = if is_in_force {
                count(group.len(), "entry")
            } else {
                "not yet in force".into()
            };
            bottom = date_row(ui, scope, date, &remark).center().y;
        } else {
            widgets::menu_heading(ui, "With no date");
        }
        for &entry in group {
            card(ui, scope, entry, is_in_force);
        }
    }
    let x = ui.max_rect().left() + RAIL;
    let line = egui::Shape::vline(x, top..=bottom, (1.0, colors(ui).hover));
    ui.painter().set(rail, line);
}

fn search_and_filter(ui: &mut Ui, scope: &mut Scope) {
    let desk = &mut scope.desk.addenda;
    let width = ui.available_width();
    text_box(
        ui,
        egui::Id::unique("find an entry"),
        "Find an entry",
        &mut desk.search,
        "Find by text, section or value",
        width,
    );
    let name = |filter| match filter {
        Filter::All => "All entries".into(),
        Filter::Kind(kind) => format!("{}s", name_or_id(None, AddendumKind::word(kind))),
        Filter::Unencoded => "Not yet encoded".into(),
        Filter::InConflict => "In conflict".to_owned(),
    };
    dropdown(ui, "Entries shown", None, &name(desk.filter), width, |ui| {
        for filter in [Filter::All, Filter::Unencoded, Filter::InConflict]
            .into_iter()
            .chain(AddendumKind::ALL.map(Filter::Kind))
        {
            if option(ui, &name(filter), filter == desk.filter) {
                desk.filter = filter;
            }
        }
    });
}

fn is_in_conflict(project: &Project, id: &AddendumId) -> bool {
    project
        .chapters()
        .iter()
        .any(|chapter| chapter.id == *id && chapter.skipped.is_some())
}

/// The open entry stays, so that it does not vanish as it is being encoded.
fn listed<'a>(ui: &Ui, scope: &Scope<'a>) -> Vec<Entry<'a>> {
    let project = scope.project;
    let desk = &scope.desk.addenda;
    let mut entries: Vec<_> = project.game().addenda.iter().collect();
    entries.sort_by_key(|(_, entry)| (entry.date.is_none(), entry.date));
    entries.retain(|&(id, entry)| match desk.filter {
        Filter::All => true,
        Filter::Kind(kind) => entry.kind == Some(kind),
        Filter::Unencoded => entry.is_unencoded() || desk.entry() == Some(id),
        Filter::InConflict => is_in_conflict(project, id) || desk.entry() == Some(id),
    });
    if !desk.search.trim().is_empty() {
        let texts = remembered(ui, "entries to search", project, || searched_texts(project));
        let sought = desk.search.to_lowercase();
        entries.retain(|(id, _)| {
            texts
                .get(*id)
                .is_some_and(|text| sought.split_whitespace().all(|word| text.contains(word)))
        });
    }
    entries
}

fn searched_texts(project: &Project) -> HashMap<AddendumId, String> {
    let text_of = |(id, entry): Entry| {
        let mut words = vec![
            project.game().name_of(Kind::Addendum, id),
            entry.text.clone().unwrap_or_default(),
        ];
        words.extend(entry.sections.iter().map(|number| format!("§{number}")));
        words.extend(
            entry
                .date
                .map(Day::in_full)
                .into_iter()
                .chain(entry.kind.map(|kind| kind.word().into())),
        );
        let chapter = project
            .chapters()
            .iter()
            .filter(|chapter| chapter.id == *id);
        words.extend(
            chapter
                .flat_map(|of| tell(&of.changes(), &of.before, &of.after))
                .map(|told| told.sentence()),
        );
        (id.clone(), words.join(" ").to_lowercase())
    };
    project.game().addenda.iter().map(text_of).collect()
}

fn take_keys(ui: &Ui, scope: &mut Scope, listed: &[Entry]) {
    let place = listed
        .iter()
        .position(|(id, _)| Some(*id) == scope.desk.addenda.entry());
    let next = if widgets::is_pressed(ui, Key::ArrowDown) {
        Some(place.map_or(0, |place| place + 1))
    } else if let Some(place) = place
        && widgets::is_pressed(ui, Key::ArrowUp)
    {
        place.checked_sub(1)
    } else {
        None
    };
    if let Some((id, _)) = next.and_then(|next| listed.get(next)) {
        scope.desk.addenda.open((*id).clone());
    }
}

/// A click puts the whole editor at the date.
fn date_row(ui: &mut Ui, scope: &mut Scope, date: Option<Day>, remark: &str) -> Rect {
    let colors = colors(ui);
    let project = scope.project;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 36.0), Sense::click());
    let name = date.map_or("As printed".into(), Day::in_words);
    let shown = project
        .game()
        .addenda_dates()
        .into_iter()
        .rfind(|&day| project.edition.as_of.covers(day));
    response.describe(|| {
        WidgetInfo::selected(
            egui::Role::Button,
            true,
            shown == date,
            format!("See the game: {name}"),
        )
    });
    if response.hovered()
        || response.has_focus()
        || (shown == date && scope.desk.addenda.subject == Subject::Overview)
    {
        ui.painter()
            .rect_filled(rect.shrink2(vec2(8.0, 3.0)), RADIUS, colors.hover);
    }
    let dot = rect.left_center() + vec2(RAIL, 0.0);
    let painter = ui.painter();
    match date.cmp(&shown) {
        Ordering::Less => painter.circle_filled(dot, 4.0, colors.faint),
        Ordering::Equal => painter.circle_filled(dot, 4.5, colors.accent),
        Ordering::Greater => painter.circle(dot, 4.5, colors.panel, (1.2, colors.faint)),
    };
    let ink = if date <= shown {
        colors.text
    } else {
        colors.second
    };
    line_of_text(
        ui,
        dot + vec2(16.0, 0.0),
        Align2::LEFT_CENTER,
        &name,
        theme::bold(12.5),
        ink,
        120.0,
    );
    line_of_text(
        ui,
        rect.right_center() - vec2(16.0, 0.0),
        Align2::RIGHT_CENTER,
        remark,
        theme::body(12.0),
        colors.faint,
        120.0,
    );
    if response
        .on_hover_text("See, check and play the game as it stood then")
        .clicked()
    {
        scope.desk.addenda.subject = Subject::Overview;
        scope
            .actions
            .push(Action::ShowEdition(project.edition_on(date)));
    }
    rect
}

fn end_of_force(ui: &mut Ui) {
    let colors = colors(ui);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 32.0));
    ui.painter().extend(egui::Shape::dashed_line(
        &[rect.left_center(), rect.right_center()],
        (1.0, colors.accent),
        4.0,
        3.0,
    ));
    ui.painter().rect_filled(
        Rect::from_center_size(rect.center(), vec2(140.0, 20.0)),
        4,
        colors.panel,
    );
    paint_tag(
        ui,
        rect.center() - vec2(68.0, 0.0),
        Some(icons::CALENDAR),
        "In force up to here",
        colors.accent,
        160.0,
    );
}

fn card(ui: &mut Ui, scope: &mut Scope, (id, entry): Entry, is_in_force: bool) {
    let colors = colors(ui);
    let project = scope.project;
    let is_open = scope.desk.addenda.entry() == Some(id);
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), CARD_HEIGHT + 6.0));
    let rect = Rect::from_min_max(room.min + vec2(34.0, 0.0), room.max - vec2(12.0, 6.0));
    let response = ui.interact(rect, ui.scope_id().with(id), Sense::click());
    let name = project.game().name_of(Kind::Addendum, id);
    let summary = summary(project, id, entry);
    let consequences = project.consequences.get(id);
    let cures = consequences.map_or(0, |its| its.cures.len());
    let causes = consequences.map_or(0, |its| its.causes.len());
    response.describe(|| {
        WidgetInfo::selected(
            egui::Role::Button,
            true,
            is_open,
            format!("Entry {name}: {summary}, cures {cures}, causes {causes}"),
        )
    });
    if is_open && scope.desk.addenda.scroll_to_entry {
        response.scroll_to_me(None);
    }
    if !ui.is_rect_visible(rect) {
        return;
    }
    let is_target = project.editing() == Some(&Layer::Addendum(id.clone()));
    let (fill, edge) = if is_open {
        (colors.tint, colors.accent)
    } else if response.hovered() || response.has_focus() {
        (colors.hover, colors.hover)
    } else if is_in_force {
        (colors.field, colors.line)
    } else {
        (colors.panel, colors.line)
    };
    let edge = if is_target {
        (1.5, colors.addendum)
    } else {
        (1.0, edge)
    };
    ui.painter()
        .rect(rect, RADIUS, fill, edge, StrokeKind::Inside);

    let corner = pos2(rect.right() - 10.0, rect.top() + 18.0);
    let right = paint_badges(ui, corner, severity_of(project, id), cures, causes);
    let left = rect.left() + 12.0;
    let ink = if is_in_force || is_open {
        colors.text
    } else {
        colors.second
    };
    line_of_text(
        ui,
        pos2(left, right.y),
        Align2::LEFT_CENTER,
        &name,
        theme::body(13.0),
        ink,
        right.x - left,
    );
    let mut at = pos2(left, rect.bottom() - 18.0);
    if let Some((word, icon, color)) = entry.kind.map(|kind| look_of(ui, kind)) {
        at.x = paint_tag(ui, at, Some(icon), &word, color, 120.0).right() + 8.0;
    }
    let ink = if entry.is_unencoded() {
        colors.hint
    } else {
        colors.faint
    };
    line_of_text(
        ui,
        at,
        Align2::LEFT_CENTER,
        &summary,
        theme::body(12.0),
        ink,
        rect.right() - at.x - 6.0,
    );
    let text: String = entry
        .text
        .as_deref()
        .unwrap_or_default()
        .chars()
        .take(400)
        .collect();
    if response
        .on_hover_text(format!("{name}\n{text}").trim_end())
        .clicked()
    {
        scope.desk.addenda.open(id.clone());
    }
}

/// How grave the worst thing about an entry is, if that is more than a hint.
fn severity_of(project: &Project, id: &AddendumId) -> Option<Severity> {
    if is_in_conflict(project, id) {
        return Some(Severity::Error);
    }
    let severity = project.finding_at(&paths::addendum(id))?.severity;
    if severity == Severity::Hint {
        None
    } else {
        Some(severity)
    }
}

/// Paints them leftward from a point, and returns where they end.
fn paint_badges(
    ui: &Ui,
    mut right: Pos2,
    severity: Option<Severity>,
    cures: usize,
    causes: usize,
) -> Pos2 {
    let colors = colors(ui);
    if let Some(severity) = severity {
        icons::severity(ui.painter(), right - vec2(7.0, 0.0), 14.0, severity, colors);
        right.x -= 22.0;
    }
    for (number, icon, ink) in [
        (causes, icons::PLUS, colors.warning),
        (cures, icons::TICK, colors.good),
    ] {
        if number == 0 {
            continue;
        }
        let text = number.to_string();
        let font = theme::body(12.0);
        right.x = line_of_text(ui, right, Align2::RIGHT_CENTER, &text, font, ink, 40.0).left();
        icon.paint(ui.painter(), right - vec2(10.0, 0.0), ink);
        right.x -= 24.0;
    }
    right
}

/// “§6.2 · 5 changes”.
fn summary(project: &Project, id: &AddendumId, entry: &Addendum) -> String {
    let state = match entry.changes.len() {
        _ if is_in_conflict(project, id) => "in conflict".into(),
        0 if entry.is_unencoded() => "to encode".into(),
        0 => "text only".into(),
        number => count(number, "change"),
    };
    if entry.sections.is_empty() {
        state
    } else {
        format!("§{} · {state}", entry.sections.join(", "))
    }
}
