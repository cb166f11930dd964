//! How to print a kit and put it together.

use super::Page;
use super::tiling::Tiling;
use crate::print::flow::{Align, BODY, Flow, HAIRLINE, SMALL, Span, write_at};
use crate::print::map::MapView;
use crate::print::subject::Subject;
use crate::print::{Backs, Length, Part};
use kurbo::{Point, Rect};
use sandtable_format::hex::HEX_WIDTH;
use sandtable_scene::{Drawing, Face, Pen, ink};

/// What in a kit must be cut out or joined.
pub(super) struct ToMake<'a> {
    has_counters: bool,
    /// Of a map that takes several pages.
    tiling: Option<&'a Tiling>,
    /// The parts of the map that are in this kit.
    printed: Vec<Rect>,
}

impl<'a> ToMake<'a> {
    pub(super) fn new(
        subject: &Subject,
        has_counters: bool,
        tiling: Option<&'a Tiling>,
        pages: &[Page],
    ) -> Self {
        let printed = Vec::from_iter(pages.iter().filter_map(|page| Some(page.window?.0)));
        let tiling = tiling.filter(|tiling| tiling.count() > 1 && !printed.is_empty());
        // Counter sheets that are printed alone say on themselves how they are made.
        let is_alone = tiling.is_none() && !subject.choices.kit.parts.contains(&Part::Cover);
        Self {
            has_counters: has_counters && !is_alone,
            tiling,
            printed,
        }
    }

    pub(super) fn write(&self, flow: &mut Flow, subject: &Subject) {
        if !self.has_counters && self.tiling.is_none() {
            return;
        }
        flow.title(subject.game().title(), "Making the kit");
        for (step, number) in self.steps(subject).into_iter().zip(1..) {
            flow.item(&format!("{number}."), &[Span::new(step, BODY)]);
        }
        flow.strip(42.0, [ruler().into()]);
        if let Some(tiling) = self.tiling {
            let mut art = MapView::board(subject).miniature(subject, flow.width);
            art.push(key(tiling, &self.printed).into());
            let tallest = if tiling.count() > 12 { 300.0 } else { 150.0 };
            flow.subheading("", "How the map's pages lie");
            flow.gap(4.0);
            flow.picture(art, tiling.bounds, f64::INFINITY, tallest);
        }
    }

    fn steps(&self, subject: &Subject) -> Vec<String> {
        let hex = Length::of_points(HEX_WIDTH * subject.scale());
        let counter = subject.choices.counter;
        let mut steps = vec![format!(
            "Print at actual size, and not to fit the page. A counter is then {counter} wide, and a hex {hex} across. Check with the ruler below."
        )];
        if self.has_counters {
            steps.push(match subject.choices.kit.backs {
                Backs::Duplex => "Print the counter sheets on both sides of card, turned on the long edge. Print the map on one side.".into(),
                Backs::Fold => "Fold each counter sheet on its dashed line, and glue it round a piece of card.".into(),
            });
            steps.push("Cut the counters out with a knife and a ruler laid from mark to mark. The double lines leave a thin strip of waste between counters.".into());
        }
        if self.tiling.is_some() {
            steps.push("Trim the edges of the map's pages that say so. Begin with A1, and lay each trimmed edge on its neighbour so that the halves of the crosses meet.".into());
        }
        steps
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
    drawing.line(
        [at(0.0, 0.0), at(Length::millimetres(60.0).points(), 0.0)],
        pen,
    );
    for (count, step, way, unit) in [
        (6, Length::millimetres(10.0), -1.0, "cm"),
        (2, Length::inches(1.0), 1.0, "inches"),
    ] {
        for (number, x) in (0..=count).map(|number| (number, f64::from(number) * step.points())) {
            drawing.line([at(x, 0.0), at(x, 6.0 * way)], pen);
            write_at(
                &mut drawing,
                &number.to_string(),
                SMALL,
                at(x, 12.0 * way),
                Align::Centre,
            );
        }
        write_at(
            &mut drawing,
            unit,
            SMALL,
            at(182.0, 12.0 * way),
            Align::Left,
        );
    }
    drawing
}

/// Each page's outline and name. One that is not in this kit is veiled.
fn key(tiling: &Tiling, printed: &[Rect]) -> Drawing {
    let mut drawing = Drawing::default();
    for place in tiling.places() {
        let area = tiling.area(place);
        let is_here = printed.contains(&area);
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
