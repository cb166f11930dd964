//! The cover, and the page that tells how to print the kit and put it together.

use super::tiling::Tiling;
use super::{Page, TRUE_TO_SCALE, flowed};
use crate::print::abridge::abridged;
use crate::print::flow::{ASIDE, BODY, Cell, Flow, HAIRLINE, SMALL, Span, Style, write_at};
use crate::print::map::MapView;
use crate::print::subject::Subject;
use crate::print::{Backs, Length, MapChoices, Part};
use kurbo::{Point, Rect};
use sandtable_format::hex::HEX_WIDTH;
use sandtable_scene::render::Placed;
use sandtable_scene::{Detail, Drawing, Face, Pen, ink};

/// In duplex printing a sheet of fronts must be an odd page, so two pages go before the counters, or none.
pub(super) fn add(pages: &mut Vec<Page>, subject: &Subject, tiling: Option<&Tiling>) {
    let count = |part| pages.iter().filter(|page| page.part == Some(part)).count();
    let has_cover = subject.choices.kit.parts.contains(&Part::Cover);
    let sheets = count(Part::Counters);
    let tiling = tiling.filter(|tiling| tiling.count() > 1 && count(Part::Map) > 0);
    let has_directions = tiling.is_some() || (has_cover && sheets > 0);
    let front = usize::from(has_cover) + usize::from(has_cover && has_directions);
    let one_page = |part, caption, write: &dyn Fn(&mut Flow)| {
        flowed(subject, part, caption, TRUE_TO_SCALE, write)
            .into_iter()
            .take(1)
    };
    if has_directions {
        let directions = one_page(None, "Making the kit", &|flow| {
            directions(flow, subject, pages, front + 1..=front + sheets, tiling)
        });
        let at = if has_cover { 0 } else { sheets };
        pages.splice(at..at, directions);
    }
    if has_cover {
        let cover = one_page(Some(Part::Cover), "Cover", &|flow| {
            cover(flow, subject, pages)
        });
        pages.splice(0..0, cover);
    }
}

fn page_numbers(first: usize, last: usize) -> String {
    if first == last {
        first.to_string()
    } else {
        format!("{first}–{last}")
    }
}

/// A small picture of a map.
fn miniature(subject: &Subject, view: &MapView, size: f64) -> Vec<Placed> {
    let scale = size / view.bounds.size().max_side();
    let detail = Detail::at(2.5 * scale).clamp(Detail::Far, Detail::Near);
    view.layers(subject, view.bounds, detail)
        .into_iter()
        .map(|(_, placed)| placed.clipped(view.bounds))
        .collect()
}

fn cover(flow: &mut Flow, subject: &Subject, pages: &[Page]) {
    let game = subject.game();
    let since = subject.choices.kit.since;
    let kind = since.map_or("Print-and-play kit".into(), |day| {
        format!("What has changed since {}", day.in_full())
    });
    let title = abridged(game.title(), 160).to_uppercase();
    flow.gap(6.0);
    flow.centred(
        &kind.to_uppercase(),
        Style::new(Face::SerifTitle, 10.0, ink::ROOF),
    );
    flow.centred(
        &title,
        Style::new(
            Face::SerifTitle,
            if title.chars().count() > 34 {
                19.0
            } else {
                36.0
            },
            ink::INK,
        ),
    );
    flow.centred(
        &abridged(game.subtitle.as_deref().unwrap_or_default(), 160),
        Style {
            size: 16.0,
            ..ASIDE
        },
    );
    flow.gap(16.0);
    if subject.must_suit_vectors().is_ok() {
        let view = MapView::new(
            subject,
            &MapChoices {
                tracks: false,
                ..MapChoices::default()
            },
        );
        flow.picture(
            miniature(subject, &view, 320.0),
            view.bounds,
            f64::INFINITY,
            300.0,
        );
    }
    flow.gap(12.0);
    flow.centred(
        format!("{}, {}", abridged(&subject.setting(), 160), subject.date())
            .trim_start_matches(", "),
        Style { size: 13.0, ..BODY },
    );
    let version = subject.fingerprint();
    flow.centred(&match since.map(|day| subject.before(day).fingerprint()) {
        Some(old) => format!("These pages bring version {old} up to {version}. They replace the counters, pages and rules of the same name. All the rest of that kit is still good."),
        None => format!("Every page of this version has {version} at its foot."),
    }, SMALL);
    flow.gap(14.0);
    let mut next = 2;
    let rows = pages.chunk_by(|a, b| a.part == b.part).map(|run| {
        next += run.len();
        let name = run[0].part.map_or(&*run[0].caption, |part| part.name());
        vec![
            page_numbers(next - run.len(), next - 1).into(),
            Cell::strong(name),
        ]
    });
    flow.table(&["Pages", "Contents"], rows.collect());
    if pages.is_empty() && subject.choices.kit.since.is_some() {
        flow.text("Nothing has changed.", ASIDE);
    }
}

fn directions(
    flow: &mut Flow,
    subject: &Subject,
    pages: &[Page],
    sheets: std::ops::RangeInclusive<usize>,
    tiling: Option<&Tiling>,
) {
    let numbers = page_numbers(*sheets.start(), *sheets.end());
    let hex = Length::of_points(HEX_WIDTH * subject.scale());
    let counter = subject.choices.counter;
    let backs = subject.choices.kit.backs;
    let steps = [
        Some(format!("Print at actual size, and not to fit the page. A counter is then {counter} wide, and a hex {hex} across. Check with the ruler below.")),
        (!sheets.is_empty()).then(|| match backs {
            Backs::Duplex => format!("Print pages {numbers} on both sides of card, turned on the long edge. Print all the others on one side."),
            Backs::Fold => "Fold each counter sheet on its dashed line, and glue it round a piece of card.".into(),
        }),
        (!sheets.is_empty()).then(|| "Cut the counters out with a knife and a ruler laid from mark to mark. The double lines leave a thin strip of waste between counters.".into()),
        tiling.map(|_| "Trim the edges of the map's pages that say so. Begin with A1, and lay each trimmed edge on its neighbour so that the halves of the crosses meet.".into()),
    ];
    flow.title(subject.game().title(), "Making the kit");
    for (step, number) in steps.into_iter().flatten().zip(1..) {
        flow.item(&format!("{number}"), &[Span::new(step, BODY)]);
    }
    flow.gap(8.0);
    flow.strip(40.0, [ruler().into()]);
    if let Some(tiling) = tiling {
        flow.heading("", "How the map's pages lie");
        let mut art = miniature(subject, &MapView::board(subject, false), 480.0);
        art.push(key(tiling, pages).into());
        flow.picture(art, tiling.bounds, f64::INFINITY, 430.0);
    }
}

/// Centimetres above, and inches below.
fn ruler() -> Drawing {
    let mut drawing = Drawing::default();
    let pen = Pen {
        color: ink::INK,
        ..HAIRLINE
    };
    let at = |x: f64, y: f64| Point::new(20.0 + x, 20.0 + y);
    drawing.line([at(0.0, 0.0), at(Length::inches(4.0).points(), 0.0)], pen);
    for (count, step, way, unit) in [
        (10, Length::millimetres(10.0), -1.0, "cm"),
        (4, Length::inches(1.0), 1.0, "inches"),
    ] {
        for (number, x) in (0..=count).map(|number| (number, f64::from(number) * step.points())) {
            drawing.line([at(x, 0.0), at(x, 6.0 * way)], pen);
            write_at(
                &mut drawing,
                &number.to_string(),
                SMALL,
                at(x, 12.0 * way),
                0.5,
            );
        }
        write_at(&mut drawing, unit, SMALL, at(300.0, 12.0 * way), 0.0);
    }
    drawing
}

/// Each page's outline and name. One that is not in this kit is veiled.
fn key(tiling: &Tiling, pages: &[Page]) -> Drawing {
    let mut drawing = Drawing::default();
    for place in tiling.places() {
        let area = tiling.area(place);
        let is_here = pages
            .iter()
            .any(|page| page.window.is_some_and(|(shown, _)| shown == area));
        let size = area.size().min_side();
        let veil = ink::WHITE.faded(if is_here { 0.0 } else { 0.75 });
        drawing.plate(
            Drawing::square(area),
            veil,
            Pen::new(ink::INK, size / 200.0),
        );
        drawing.fill(
            Drawing::rounded(
                Rect::from_center_size(area.center(), (0.34 * size, 0.22 * size)),
                size / 40.0,
            ),
            ink::WHITE,
        );
        drawing.text(
            Tiling::name(place),
            area.center(),
            Face::SansBold,
            0.14 * size,
            if is_here { ink::INK } else { ink::RULE },
        );
    }
    drawing
}
