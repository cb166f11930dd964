//! The players' aids, written from the game's data. A kit prints them, and a module shows them.

pub(crate) mod charts;
pub(crate) mod counting;
pub(crate) mod legend;
pub(crate) mod scenario;
pub(crate) mod set_up;
pub(crate) mod special;
pub(crate) mod start;
pub(crate) mod track;
pub(crate) mod turns;

use super::flow::{Align, BODY, Flow, PLAIN, SMALL, STRONG, Span, Style, write_at};
use super::subject::Subject;
use kurbo::{Affine, Point, Rect};
use sandtable_format::document::Path;
use sandtable_format::wording::title_of;
use sandtable_scene::render::Placed;
use sandtable_scene::{COUNTER_SIZE, Counter, Drawing};

/// A counter's side on a card, in points.
const SHOWN_SIDE: f64 = 33.0;

/// Short paragraphs, each with its name run in.
fn topics<T: AsRef<str>>(flow: &mut Flow, topics: Vec<(T, String)>) {
    for (name, text) in topics {
        let name = Span::new(format!("{}.  ", name.as_ref()), STRONG);
        flow.paragraph(&[name, Span::new(text, PLAIN)]);
        flow.gap(3.0);
    }
}

/// A counter's face with its middle at a point.
pub(crate) fn counter_at(face: &Counter, centre: Point, side: f64, bleed: f64) -> Placed {
    let mut drawing = Drawing::default();
    let scale = side / COUNTER_SIZE;
    face.draw_for_print(&mut drawing, bleed / scale);
    Placed::from(drawing).then(Affine::scale(scale).then_translate(centre.to_vec2()))
}

/// Counters in rows, each with a caption beneath it if any has one.
fn show_counters(flow: &mut Flow, counters: Vec<(Counter, String)>) {
    let has_captions = counters.iter().any(|(_, caption)| !caption.is_empty());
    let cell = if has_captions {
        (SHOWN_SIDE + 7.0, SHOWN_SIDE + 15.0)
    } else {
        (SHOWN_SIDE + 4.0, SHOWN_SIDE + 5.0)
    };
    let draw = |(face, caption): (Counter, String), place: Rect| {
        let mut drawing = Drawing::default();
        let middle = place.x0 + SHOWN_SIDE / 2.0;
        let size =
            7.2_f64.min(STRONG.size * (SHOWN_SIDE + 6.0) / STRONG.width_of(&caption).max(1.0));
        write_at(
            &mut drawing,
            &caption,
            Style { size, ..STRONG },
            Point::new(middle, SHOWN_SIDE + 6.0),
            Align::Centre,
        );
        vec![
            counter_at(&face, Point::new(middle, SHOWN_SIDE / 2.0), SHOWN_SIDE, 0.0),
            drawing.into(),
        ]
    };
    flow.together(|flow| {
        flow.gallery(counters, cell, draw);
    });
}

/// The designer's private notes, if they are asked for.
pub(crate) fn notes(flow: &mut Flow, subject: &Subject) {
    let game = subject.game();
    if !subject.choices.with_notes || game.notes.is_empty() {
        return;
    }
    flow.title(game.title(), "The designer's notes");
    for (key, note) in &game.notes {
        let topic = key
            .parse::<Path>()
            .map_or(key.clone(), |path| title_of(game, &path));
        flow.leading(|flow| flow.text(&topic, SMALL));
        flow.text(note, BODY);
        flow.gap(7.0);
    }
}
