//! The cover of a kit, which lists its parts.

use super::Page;
use super::parts::{TRUE_TO_SCALE, flowed};
use crate::print::MapChoices;
use crate::print::flow::{ASIDE, Anchor, BODY, Flow, SMALL, Span, Style};
use crate::print::map::MapView;
use crate::print::subject::Subject;
use kurbo::Rect;
use sandtable_format::wording::abridged;
use sandtable_scene::render::Placed;
use sandtable_scene::{Drawing, Face, ink};

/// The contents go on in a second column, and then stop, so that the cover is one page.
const MOST_PARTS: usize = 30;

pub(super) fn page(subject: &Subject, parts: Vec<&Anchor>) -> Option<Page> {
    let lines = parts.len().min(MOST_PARTS).div_ceil(2);
    let write = |flow: &mut Flow| {
        flow.wide(|flow| {
            let mut words = Flow::new(flow.width, f64::INFINITY);
            titles(&mut words, subject);
            let paper = subject.choices.kit.paper.size();
            let room = (paper.height - 190.0 - words.height() - 15.0 * lines as f64).max(60.0);
            let (art, bounds) = picture(subject, flow.width).unwrap_or_default();
            let height = room.min(flow.width * bounds.height() / bounds.width().max(1.0));
            // A gap would vanish at the top of the page.
            flow.strip((room - height) / 3.0, [Drawing::default().into()]);
            titles(flow, subject);
            if !art.is_empty() {
                flow.picture(art, bounds, f64::INFINITY, room);
            }
            flow.gap(14.0 + (room - height) / 3.0);
            version(flow, subject);
            flow.hairline();
            if parts.is_empty() && subject.choices.kit.since.is_some() {
                flow.text("Nothing has changed.", ASIDE);
            }
        });
        for &anchor in parts.iter().take(MOST_PARTS) {
            if let Anchor::Part(name) = anchor {
                flow.contents_line(&[Span::new(abridged(name, 44), BODY)], anchor.clone());
                flow.gap(1.5);
            }
        }
    };
    flowed(subject, "Cover", TRUE_TO_SCALE, write)
        .into_iter()
        .next()
}

fn titles(flow: &mut Flow, subject: &Subject) {
    let game = subject.game();
    let kind = match subject.choices.kit.since {
        Some(day) => format!("What has changed since {}", day.in_full()),
        None => "Print-and-play kit".into(),
    };
    let title = abridged(game.title(), 160).to_uppercase();
    let size = if title.chars().count() > 34 {
        19.0
    } else {
        38.0
    };
    flow.centred(
        &kind.to_uppercase(),
        Style::new(Face::SerifTitle, 10.0, ink::ROOF),
    );
    flow.gap(10.0);
    flow.centred(&title, Style::new(Face::SerifTitle, size, ink::INK));
    let subtitle = abridged(game.subtitle.as_deref().unwrap_or_default(), 160);
    flow.centred(
        &subtitle,
        Style {
            size: 16.0,
            ..ASIDE
        },
    );
    flow.gap(18.0);
}

/// The designer's picture, or else the map.
fn picture(subject: &Subject, width: f64) -> Option<(Vec<Placed>, Rect)> {
    if let Some((drawing, bounds)) = subject
        .game()
        .cover
        .as_ref()
        .and_then(|it| subject.picture(it))
    {
        return Some((vec![drawing], bounds));
    }
    subject.must_suit_vectors().ok()?;
    let shown = &subject.each_scenario()[0];
    let view = MapView::new(
        shown,
        &MapChoices {
            tracks: false,
            ..MapChoices::default()
        },
    );
    Some((view.miniature(shown, width), view.bounds))
}

fn version(flow: &mut Flow, subject: &Subject) {
    let edition = format!("{}, {}", abridged(&subject.setting(), 160), subject.date());
    let edition = sandtable_format::wording::capitalised(edition.trim_start_matches(", "));
    flow.centred(&edition, Style { size: 13.0, ..BODY });
    let version = subject.fingerprint();
    let remark = match subject.choices.kit.since {
        Some(day) => format!(
            "These pages bring version {} up to {version}. They replace the counters, pages and rules of the same name. All the rest of that kit is still good.",
            subject.before(day).fingerprint()
        ),
        None => format!("Every page of this version has {version} at its foot."),
    };
    flow.centred(&remark, SMALL);
    flow.gap(14.0);
}
