//! What is printed on a counter, and where. Lengths are in map units, from its middle.

use super::counter::{Corner, CounterKind};
use super::drawing::halves;
use super::{COUNTER_SIZE, Counter, Detail, Drawing, Face, Pen, ink, symbols};
use kurbo::{Point, Rect, Size};
use sandtable_format::model::{Color, CounterLayout, Order, PicturePath, Stripe, UnitSize};

/// The print keeps this clear of the knife.
pub(super) const WIDEST: f64 = COUNTER_SIZE - 0.17;
/// On the screen, where nothing is cut, a line may come nearer to the edge.
const LONGEST_LINE: f64 = 1.12;
/// Four points, on a counter of half an inch.
const SMALLEST_LEGIBLE: f64 = COUNTER_SIZE * 4.0 / 36.0;
/// A hex, a turn or a formation in a corner.
const SMALL_PRINT: f64 = 0.17;

/// Whether a name can be read on a counter of half an inch, once it is made to fit.
pub fn is_legible(name: &str) -> bool {
    Face::SansBold.width_of(name) * SMALLEST_LEGIBLE <= WIDEST
}

/// The height of a line's middle, and the size of its letters.
#[derive(Clone, Copy)]
struct Row {
    y: f64,
    size: f64,
}

/// Where the parts of a unit's face go.
struct Plan {
    name: Row,
    foot: Row,
    symbol_y: f64,
    symbol_scale: f64,
    /// The room for a picture, at a scale of 1.
    picture: Size,
    /// How far from the middle the steps and the fire are.
    flanks: f64,
}

impl Plan {
    const USUAL: Self = Self {
        name: Row {
            y: -0.43,
            size: 0.21,
        },
        foot: Row {
            y: 0.37,
            size: 0.33,
        },
        symbol_y: -0.06,
        symbol_scale: 1.0,
        picture: Size::new(0.66, 0.5),
        flanks: 0.46,
    };

    const LARGE: Self = Self {
        name: Row {
            y: -0.46,
            size: 0.18,
        },
        foot: Row {
            y: 0.42,
            size: 0.28,
        },
        symbol_y: -0.04,
        symbol_scale: 1.15,
        picture: Size::new(0.72, 0.54),
        flanks: 0.49,
    };

    /// With less to show, each part gets more room.
    fn of(counter: &Counter, detail: Detail) -> Self {
        let symbol_alone = |symbol_scale| Self {
            symbol_y: 0.0,
            symbol_scale,
            ..Self::USUAL
        };
        if counter.factors.is_empty() && counter.name.is_empty() {
            return symbol_alone(1.6);
        }
        if detail < Detail::Near {
            return symbol_alone(1.5);
        }
        if detail == Detail::Near {
            return Self {
                foot: Row {
                    y: 0.31,
                    size: 0.43,
                },
                symbol_y: -0.23,
                symbol_scale: 1.2,
                ..Self::USUAL
            };
        }
        let plan = match counter.style.layout {
            CounterLayout::Symbol => Self::USUAL,
            CounterLayout::Silhouette | CounterLayout::FullArt => Self::LARGE,
        };
        let top_corners = &counter.corners[..2];
        if top_corners.iter().all(|corner| corner.words.is_empty()) {
            return plan;
        }
        Self {
            name: Row {
                y: -0.29,
                size: 0.18,
            },
            foot: Self::LARGE.foot,
            symbol_y: 0.045,
            symbol_scale: 0.8 * plan.symbol_scale,
            ..plan
        }
    }
}

impl Counter {
    pub(super) fn draw_face(&self, drawing: &mut Drawing, centre: Point, detail: Detail) {
        if self.kind == CounterKind::Token {
            return self.draw_token(drawing, centre);
        }
        let plan = Plan::of(self, detail);
        let [name_ink, middle_ink, foot_ink] =
            [Stripe::Top, Stripe::Middle, Stripe::Bottom].map(|at| self.style.ink_at(at));
        if self.style.layout == CounterLayout::FullArt
            && let Some(path) = &self.style.picture
        {
            self.draw_full_art(drawing, path, centre, &plan, detail);
        } else {
            self.draw_symbol(drawing, centre + (0.0, plan.symbol_y), &plan, middle_ink);
        }
        if detail < Detail::Near {
            return;
        }
        self.draw_foot(drawing, centre, plan.foot, foot_ink, detail);
        if detail == Detail::Full {
            let name = self.short_name.as_ref().unwrap_or(&self.name);
            let at = centre + (0.0, plan.name.y);
            drawing
                .text(name, at, Face::SansBold, plan.name.size, name_ink)
                .widest = LONGEST_LINE;
            let top = Row {
                y: -0.47,
                size: 0.21,
            };
            draw_corners(drawing, centre, &self.corners[..2], top, name_ink);
            self.draw_flanks(
                drawing,
                centre + (0.0, plan.symbol_y),
                plan.flanks,
                middle_ink,
            );
        }
        self.draw_tabs(drawing, centre, detail);
    }

    fn draw_token(&self, drawing: &mut Drawing, centre: Point) {
        let ink = self.style.lettering();
        if let Some(picture) = &self.style.picture {
            let frame = Rect::from_center_size(centre - (0.0, 0.15), (0.95, 0.72));
            drawing.picture(picture, frame).ink = Some(ink);
            drawing
                .text(&self.name, centre + (0.0, 0.4), Face::SansBold, 0.22, ink)
                .widest = LONGEST_LINE;
            return;
        }
        let middle = centre - (0.0, if self.factors.is_empty() { 0.0 } else { 0.1 });
        let lines = match halves(&self.name) {
            Some([upper, lower]) => vec![(upper, -0.15), (lower, 0.15)],
            None => vec![(&*self.name, 0.0)],
        };
        let longest = lines.iter().map(|(words, _)| words.chars().count()).max();
        let size = (1.5 / longest.unwrap_or(1).max(5) as f64).max(0.2);
        for (words, drop) in lines {
            drawing
                .text(words, middle + (0.0, drop), Face::SansBold, size, ink)
                .widest = LONGEST_LINE;
        }
        drawing
            .text(&self.factors, centre + (0.0, 0.39), Face::Sans, 0.2, ink)
            .widest = LONGEST_LINE;
    }

    /// A picture over the whole counter, with bands for the words.
    fn draw_full_art(
        &self,
        drawing: &mut Drawing,
        path: &PicturePath,
        centre: Point,
        plan: &Plan,
        detail: Detail,
    ) {
        let style = &self.style;
        let whole = Rect::from_center_size(centre, (COUNTER_SIZE, COUNTER_SIZE));
        let picture = drawing.picture(path, whole);
        picture.is_cropped = !path.as_str().to_lowercase().ends_with(".svg");
        picture.ink = Some(style.lettering());
        self.draw_usual_symbol(
            &mut picture.stand_in,
            centre + (0.0, plan.symbol_y),
            plan.symbol_scale,
        );
        let mut band = |y0: f64, y1: f64| {
            drawing.fill(
                Drawing::square(Rect { y0, y1, ..whole }),
                style.color.faded(0.85),
            );
        };
        if detail >= Detail::Near {
            band(centre.y + plan.foot.y - 0.55 * plan.foot.size, whole.y1);
        }
        if detail == Detail::Full {
            band(whole.y0, centre.y + plan.name.y + 0.6 * plan.name.size);
        }
    }

    fn draw_usual_symbol(&self, drawing: &mut Drawing, centre: Point, scale: f64) {
        let style = &self.style;
        let ink = style.ink_at(Stripe::Middle);
        symbols::draw(drawing, style.look, centre, scale, style.symbol_color, ink);
    }

    fn draw_symbol(&self, drawing: &mut Drawing, centre: Point, plan: &Plan, ink: Color) {
        let scale = plan.symbol_scale;
        if self.kind == CounterKind::Hidden {
            drawing.text("?", centre, Face::SansBold, 0.55 * scale, ink);
            return;
        }
        let size = self.style.size;
        symbols::draw_size(
            drawing,
            size,
            centre - (0.0, 0.175 * scale),
            0.1 * scale,
            ink,
        );
        // A size mark takes its room from the symbol.
        let (drop, shrunk, height) = match size {
            UnitSize::None => (0.0, scale, plan.picture.height),
            _ => (0.07 * scale, 0.85 * scale, 0.84 * plan.picture.height),
        };
        let centre = centre + (0.0, drop);
        let Some(path) = &self.style.picture else {
            return self.draw_usual_symbol(drawing, centre, shrunk);
        };
        let frame = Rect::from_center_size(centre, (plan.picture.width * scale, height * shrunk));
        let picture = drawing.picture(path, frame);
        picture.ink = Some(ink);
        self.draw_usual_symbol(&mut picture.stand_in, centre, shrunk);
    }

    /// The factors, between whatever the lower corners show. A reduced unit has a pale band there.
    fn draw_foot(
        &self,
        drawing: &mut Drawing,
        centre: Point,
        line: Row,
        mut ink: Color,
        detail: Detail,
    ) {
        let middle = centre + (0.0, line.y);
        if self.step > 1 {
            let band = Rect::from_center_size(middle, (COUNTER_SIZE - 0.08, line.size + 0.03));
            drawing.fill(Drawing::square(band), ink::PALE);
            ink = ink::INK;
        }
        if detail < Detail::Full {
            drawing
                .text(&self.factors, middle, Face::SansBold, line.size, ink)
                .widest = LONGEST_LINE;
            return;
        }
        let [left, right] = draw_corners(drawing, centre, &self.corners[2..], line, ink);
        let between = middle + ((left - right) / 2.0, 0.0);
        let room = (LONGEST_LINE - left - right).max(0.2);
        drawing
            .text(&self.foot, between, Face::SansBold, line.size, ink)
            .widest = room;
    }

    /// Its steps at the left of the symbol, and its fire and range at the right.
    fn draw_flanks(&self, drawing: &mut Drawing, centre: Point, reach: f64, ink: Color) {
        let style = &self.style;
        let ground = if style.stripe == Stripe::Middle {
            style.stripe_color
        } else {
            style.color
        };
        let pips = if self.steps > 1 { self.steps.min(4) } else { 0 };
        for step in 1..=pips {
            let drop = 0.125 * (f64::from(pips + 1) / 2.0 - f64::from(step));
            let pip = centre + (-reach - 0.01, drop);
            drawing.disc(pip, 0.045, ink);
            let is_lost = step + self.step > self.steps + 1;
            if is_lost {
                drawing.disc(pip, 0.028, ground);
            }
        }
        let top = -0.11 * (self.at_the_side.len() as f64 - 1.0);
        for (line, number) in self.at_the_side.iter().enumerate() {
            let at = centre + (reach - 0.01, top + 0.22 * line as f64);
            drawing.text(number, at, Face::SansBold, 0.2, ink).widest = 0.24;
        }
    }

    /// A remark above it, and its order below.
    fn draw_tabs(&self, drawing: &mut Drawing, centre: Point, detail: Detail) {
        let edge = Pen::pixels(ink::INK, 0.75);
        if let Some(remark) = self.remark {
            let tab = Rect::from_center_size(centre - (0.0, 0.76), (1.3, 0.32));
            drawing.plate(Drawing::rounded(tab, 0.06), ink::AMBER, edge);
            drawing
                .text(remark, tab.center(), Face::SansBold, 0.24, ink::INK)
                .widest = 1.2;
        }
        let (word, fill, color, radius) = match self.order {
            Order::Good => return,
            Order::Disrupted => ("DISRUPTED", ink::PALE, ink::INK, 0.15),
            Order::Routed => ("ROUTED", ink::ERROR, ink::WHITE, 0.02),
        };
        let initial = &word[..1];
        let (word, size, width) = match detail {
            Detail::Full => (word, 0.2, 1.3),
            _ => (initial, 0.3, 0.5),
        };
        let tab = Rect::from_center_size(centre + (0.0, 0.76), (width, 0.32));
        drawing.plate(Drawing::rounded(tab, radius), fill, edge);
        drawing
            .text(word, tab.center(), Face::SansBold, size, color)
            .widest = 1.2;
    }
}

/// A left and a right corner. Returns the room that each takes.
fn draw_corners(
    drawing: &mut Drawing,
    centre: Point,
    pair: &[Corner],
    line: Row,
    ink: Color,
) -> [f64; 2] {
    let mut taken = [0.0; 2];
    let is_at_top = line.y < 0.0;
    let is_alone = is_at_top && pair.iter().any(|corner| corner.words.is_empty());
    let widest = if is_alone {
        WIDEST
    } else {
        WIDEST / 2.0 - 0.02
    };
    for ((corner, way), taken) in pair.iter().zip([-1.0, 1.0]).zip(&mut taken) {
        if corner.words.is_empty() {
            continue;
        }
        let (face, size) = if corner.is_factor {
            (Face::SansBold, line.size)
        } else {
            (Face::Sans, SMALL_PRINT)
        };
        let width = (face.width_of(&corner.words) * size).min(widest);
        let at = centre + (way * (WIDEST - width) / 2.0, line.y);
        drawing.text(&corner.words, at, face, size, ink).widest = widest;
        *taken = width + 0.07;
    }
    taken
}
