//! Marks on the sheet. They keep their line weight at every zoom.

use super::Stage;
use crate::icons;
use crate::state::{Pile, Project};
use crate::theme::{self, ON_PAPER};
use kurbo::{Point, Rect};
use sandtable_engine::Severity;
use sandtable_format::hex::{Hex, Layout};
use sandtable_format::model::{Color, SheetPlace};
use sandtable_scene::{COUNTER_SIZE, Drawing, Pen, box_outline, ink};
use std::collections::HashSet;

/// The line that marks a place. It is empty for a box that is not there.
pub fn outline(project: &Project, place: &SheetPlace) -> Vec<Point> {
    match place {
        SheetPlace::Hex(hex) => project.ground().layout.outline(*hex).into(),
        SheetPlace::Box(id) => project.sheet.boxes.get(id).map_or(Vec::new(), |site| {
            box_outline(site.kind, site.rect.inflate(0.16, 0.16), site.beside)
        }),
    }
}

/// A place that is selected.
pub fn selected(drawing: &mut Drawing, outline: Vec<Point>) {
    drawing.outline(outline.clone(), Pen::pixels(ink::WHITE, 5.0));
    drawing.outline(outline, Pen::pixels(ink::ACCENT, 2.2));
}

/// The keyboard's cursor, which must stand out among selected and lit places.
pub fn cursor(drawing: &mut Drawing, outline: Vec<Point>) {
    drawing.outline(outline.clone(), Pen::pixels(ink::WHITE, 8.0));
    drawing.outline(outline, Pen::pixels(ink::INK, 4.0));
}

fn around(pile: &Pile) -> Vec<Point> {
    let side = COUNTER_SIZE + 0.26 + 0.1 * (pile.units.len().clamp(1, 3) - 1) as f64;
    Drawing::rounded(Rect::from_center_size(pile.point, (side, side)), 0.16)
}

/// A pile that is selected.
pub fn selected_pile(drawing: &mut Drawing, pile: &Pile) {
    selected(drawing, around(pile));
}

/// A pile with a unit that can still act.
pub fn ready_pile(drawing: &mut Drawing, pile: &Pile) {
    drawing.plate(
        around(pile),
        ink::ACCENT_TINT,
        Pen::pixels(ink::ACCENT, 0.8),
    );
}

/// A place that may be chosen; `at_a_price` if that takes a roll or ends the move.
pub fn legal(drawing: &mut Drawing, outline: Vec<Point>, at_a_price: bool) {
    if at_a_price {
        drawing.plate(
            outline,
            ink::AMBER.faded(0.35),
            Pen::pixels(ink::WARNING, 1.5).dashed(0.2),
        )
    } else {
        drawing.plate(
            outline,
            ink::ACCENT_TINT.faded(0.35),
            Pen::pixels(ink::ACCENT, 1.2),
        )
    }
}

/// The edge of a place that may be chosen, strong enough to show over counters.
pub fn edge(drawing: &mut Drawing, outline: Vec<Point>, at_a_price: bool) {
    drawing.outline(outline.clone(), Pen::pixels(ink::WHITE, 4.5));
    drawing.outline(
        outline,
        if at_a_price {
            Pen::pixels(ink::WARNING, 2.4).dashed(0.2)
        } else {
            Pen::pixels(ink::ACCENT, 2.4)
        },
    );
}

/// A set of hexes, tinted, with a line around the whole.
pub fn area(
    drawing: &mut Drawing,
    stage: &Stage,
    project: &Project,
    hexes: impl IntoIterator<Item = Hex>,
    color: Color,
) {
    let layout = project.ground().layout;
    let visible = stage.camera.visible().inflate(3.0, 3.0);
    let hexes: HashSet<_> = hexes
        .into_iter()
        .filter(|&hex| visible.contains(layout.centre(hex)))
        .take(20_000)
        .collect();
    for &hex in &hexes {
        drawing.fill(layout.outline(hex), color.faded(0.2));
    }
    rim(drawing, layout, &hexes, color);
}

/// A line around a set of hexes.
pub fn rim(drawing: &mut Drawing, layout: Layout, hexes: &HashSet<Hex>, color: Color) {
    for &hex in hexes {
        let corners = layout.outline(hex);
        for side in (0..6).filter(|&side| !hexes.contains(&layout.neighbour(hex, side))) {
            drawing.line(
                [corners[side], corners[(side + 1) % 6]],
                Pen::pixels(color, 2.0),
            );
        }
    }
}

/// An arrow along some points. `scale` is the camera's.
pub fn arrow(drawing: &mut Drawing, points: &[Point], scale: f64) {
    cased_arrow(drawing, points, scale, ink::ACCENT);
}

fn cased_arrow(drawing: &mut Drawing, points: &[Point], scale: f64, color: Color) {
    let [.., before, tip] = *points else { return };
    if before == tip {
        return;
    }
    let way = (tip - before).normalize();
    let head = (13.0 / scale).min(0.8 * tip.distance(before));
    let shaft = [&points[..points.len() - 1], &[tip - way * head * 0.8]].concat();
    for (color, width, grown) in [(ink::WHITE, 6.0, 1.0), (color, 3.0, 0.0)] {
        drawing.line(shaft.clone(), Pen::pixels(color, width));
        drawing.arrowhead(
            tip + way * grown * 3.0 / scale,
            way,
            head + grown * 4.5 / scale,
            color,
        );
    }
}

/// A few words on a pill, the same size at any zoom.
pub fn tag(stage: &Stage, at: Point, text: &str, color: egui::Color32) {
    let galley = stage
        .painter
        .layout_no_wrap(text.into(), theme::bold(11.0), color);
    let rect = egui::Rect::from_center_size(
        stage.screen(at),
        egui::vec2((galley.size().x + 8.0).max(17.0), 17.0),
    );
    stage.painter.rect(
        rect,
        9,
        ON_PAPER.field,
        (1.0, color),
        egui::StrokeKind::Inside,
    );
    stage
        .painter
        .galley(rect.center() - galley.size() / 2.0, galley, color);
}

/// A ring and a badge on each place that a finding is about. Only the gravest of a place is shown.
pub fn findings(stage: &Stage, project: &Project) {
    let visible = stage.camera.visible().inflate(3.0, 3.0);
    let mut marked = HashSet::new();
    for finding in project.findings_here() {
        for place in &finding.marks {
            if let Some(centre) = project.point_of(place)
                && visible.contains(centre)
                && !marked.contains(place)
            {
                marked.insert(place);
                ring_with_badge(stage, outline(project, place), centre, finding.severity);
            }
        }
    }
}

/// The badge is at the top right of the ring.
fn ring_with_badge(stage: &Stage, ring: Vec<Point>, centre: Point, severity: Severity) {
    let color = match severity {
        Severity::Error => ink::ERROR,
        Severity::Warning => ink::WARNING,
        Severity::Hint => ink::HINT,
    };
    let corners = ring.iter().copied();
    let top_right = corners.max_by(|a, b| (a.x - a.y).total_cmp(&(b.x - b.y)));
    let badge = stage.screen(top_right.unwrap_or(centre));
    stage.draw(|drawing| drawing.outline(ring, Pen::pixels(color, 2.0).dashed(0.22)));
    stage.painter.circle_filled(badge, 10.5, ON_PAPER.field);
    icons::severity(&stage.painter, badge, 17.0, severity, ON_PAPER);
}

/// A hex that can be struck at, or `is_chosen` for it.
pub fn target(drawing: &mut Drawing, outline: Vec<Point>, is_chosen: bool) {
    let pen = if is_chosen {
        Pen::pixels(ink::ERROR, 3.0)
    } else {
        Pen::pixels(ink::ERROR, 2.0).dashed(0.2)
    };
    drawing.plate(
        outline,
        ink::ERROR.faded(if is_chosen { 0.35 } else { 0.18 }),
        pen,
    );
}

/// An arrow from an attacker to its target. It stops short of both counters.
pub fn blow(drawing: &mut Drawing, from: Point, to: Point, scale: f64, color: Color) {
    let way = (to - from).normalize();
    if way.is_finite() {
        cased_arrow(drawing, &[from + way * 0.55, to - way * 0.5], scale, color);
    }
}

/// A link across the hexside between a unit and a hex that must fight.
pub fn contact(drawing: &mut Drawing, from: Point, to: Point) {
    let ends = [from.lerp(to, 0.36), from.lerp(to, 0.64)];
    drawing.line(ends, Pen::pixels(ink::WHITE, 7.0));
    for end in ends {
        drawing.disc(end, 0.13, ink::WHITE);
        drawing.disc(end, 0.09, ink::ENTRY);
    }
    drawing.line(ends, Pen::pixels(ink::ENTRY, 3.5));
}

/// A ring around a gun that can support a fight, and its line of fire.
pub fn gun(drawing: &mut Drawing, from: Point, to: Point) {
    let way = (to - from).normalize();
    if !way.is_finite() {
        return;
    }
    let radius = 0.82;
    let ring = Drawing::rounded(
        Rect::from_center_size(from, (2.0 * radius, 2.0 * radius)),
        radius,
    );
    for pen in [Pen::pixels(ink::WHITE, 4.5), Pen::pixels(ink::HINT, 2.2)] {
        drawing.outline(ring.clone(), pen);
    }
    let line = [from + way * radius, to - way * 0.5];
    drawing.line(line, Pen::pixels(ink::HINT, 2.0).dashed(0.16));
}
