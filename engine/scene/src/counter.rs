//! Counters and stacks.

use super::{Detail, Drawing, Face, Pen, ResolvedStyle, Shape, ink, symbols};
use kurbo::{Point, Rect, Vec2};
use sandtable_format::model::{Color, Game, Kind, Order, Role, SideId, Stripe, UnitId, UnitSize};

/// A counter's side, in map units.
pub const COUNTER_SIZE: f64 = 1.23;

/// What is printed on one side of a counter, and its state.
#[derive(Clone, Debug, PartialEq)]
pub struct Counter {
    pub name: String,
    counter_style: ResolvedStyle,
    /// Such as 4-3-5: strength, morale and move.
    pub factors: String,
    step: u32,
    steps: u32,
    order: Order,
    fire: Option<f64>,
    /// Of its fire or its support.
    range: Option<f64>,
    sort: Sort,
    /// A word on a tab above it, such as FIRED.
    pub remark: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sort {
    Unit,
    Hidden,
    /// Words alone.
    Token,
}

impl Counter {
    /// A marker with a few large words, and small ones beneath.
    pub fn token(color: Color, words: &str, beneath: &str) -> Self {
        let counter_style = ResolvedStyle {
            color,
            ..ResolvedStyle::of_force(&Game::default(), None, None)
        };
        Self {
            name: words.into(),
            factors: beneath.into(),
            sort: Sort::Token,
            ..Self::sample(counter_style)
        }
    }

    pub fn color(&self) -> Color {
        self.counter_style.color
    }

    pub fn lettering(&self) -> Color {
        self.counter_style.lettering()
    }

    /// Its colour and no more, for the back of a counter with one step.
    pub fn blank(&self) -> Self {
        Self::token(self.counter_style.color, "", "")
    }

    /// Around the origin and with square corners. Its colours run on by `bleed`.
    pub fn draw_for_print(&self, drawing: &mut Drawing, bleed: f64) {
        let cut = Rect::from_center_size(Point::ZERO, (COUNTER_SIZE, COUNTER_SIZE));
        let whole = cut.inflate(bleed, bleed);
        let color = self.counter_style.stripe_color;
        drawing.fill(
            Drawing::square(whole),
            if self.counter_style.stripe == Stripe::Border {
                color
            } else {
                self.counter_style.color
            },
        );
        match self.band(whole, Detail::Full) {
            Some(band) => drawing.fill(Drawing::square(band), color),
            None if self.counter_style.stripe == Stripe::Border => drawing.fill(
                Drawing::square(cut.inflate(-0.08, -0.08)),
                self.counter_style.color,
            ),
            None => {}
        }
        // The print keeps clear of the knife.
        let first = drawing.shapes.len();
        self.draw_face(drawing, Point::ZERO, Detail::Full);
        for shape in &mut drawing.shapes[first..] {
            if let Shape::Text(text) = shape {
                text.widest = text.widest.min(COUNTER_SIZE - 0.17);
            }
        }
    }

    fn draw_token(&self, drawing: &mut Drawing, centre: Point) {
        let ink = self.counter_style.lettering();
        let middle = centre - (0.0, if self.factors.is_empty() { 0.0 } else { 0.1 });
        let lines = match super::drawing::halves(&self.name) {
            Some([upper, lower]) => vec![(upper, -0.15), (lower, 0.15)],
            None => vec![(&*self.name, 0.0)],
        };
        let longest = lines
            .iter()
            .map(|(words, _)| words.chars().count())
            .max()
            .unwrap_or(1);
        for (words, drop) in lines {
            drawing
                .text(
                    words,
                    middle + (0.0, drop),
                    Face::SansBold,
                    (1.5 / longest.max(5) as f64).max(0.2),
                    ink,
                )
                .widest = 1.12;
        }
        drawing
            .text(&self.factors, centre + (0.0, 0.39), Face::Sans, 0.2, ink)
            .widest = 1.12;
    }

    /// One of no unit, to show a style.
    pub fn sample(counter_style: ResolvedStyle) -> Self {
        let name = String::new();
        let factors = String::new();
        let order = Order::Good;
        Self {
            name,
            counter_style,
            factors,
            step: 1,
            steps: 1,
            order,
            fire: None,
            range: None,
            sort: Sort::Unit,
            remark: None,
        }
    }

    /// A hidden-movement marker, which shows no formation. Its `legend` is for its owner's eyes.
    pub fn marker(game: &Game, side: Option<&SideId>, name: String, legend: &str) -> Self {
        Self {
            name,
            factors: legend.into(),
            sort: Sort::Hidden,
            ..Self::sample(ResolvedStyle::of_force(game, side, None))
        }
    }

    /// As [`Self::of`], without the words, for where they would not show.
    pub(super) fn wordless(game: &Game, id: &UnitId) -> Option<Self> {
        Some(Self {
            name: " ".into(),
            ..Self::sample(ResolvedStyle::of_unit(game, game.units.get(id)?))
        })
    }

    pub fn of(game: &Game, id: &UnitId, step: u32, order: Order) -> Option<Self> {
        let unit = game.units.get(id)?;
        let strength = match (unit.attack.at(step), unit.defense.at(step)) {
            _ if game.role_of(unit) != Role::Combat => {
                unit.command.map(|command| command.to_string())
            }
            (None, None) => Some(unit.strength(step).to_string()),
            (attack, defense) => Some(
                [attack, defense]
                    .map(|factor| factor.or(unit.combat.at(step)).unwrap_or(0.0).to_string())
                    .join("/"),
            ),
        };
        let factors = [
            strength,
            unit.morale.at(step).map(|morale| morale.to_string()),
            unit.movement.at(step).map(|points| points.to_string()),
        ];
        let fire = unit.fire.at(step).filter(|&fire| fire > 0.0);
        let range = match fire {
            Some(_) => Some(unit.range.at(step).unwrap_or(1.0)),
            None if game.rules.is_support(unit.unit_type.as_ref()) => unit.range.at(step),
            None => None,
        };
        Some(Self {
            name: game.name_of(Kind::Unit, id),
            counter_style: ResolvedStyle::of_unit(game, unit),
            factors: factors.into_iter().flatten().collect::<Vec<_>>().join("-"),
            step,
            steps: unit.steps(),
            order,
            fire,
            range,
            sort: Sort::Unit,
            remark: None,
        })
    }

    fn draw_blank(&self, drawing: &mut Drawing, centre: Point, detail: Detail) {
        let rect = Rect::from_center_size(centre, (COUNTER_SIZE, COUNTER_SIZE));
        let color = self.counter_style.color;
        let outline = |rect| {
            if detail == Detail::Full {
                Drawing::rounded(rect, 0.1)
            } else {
                Drawing::square(rect).into()
            }
        };
        if detail >= Detail::Near {
            drawing.fill(outline(rect + Vec2::new(0.04, 0.06)), ink::INK.faded(0.45));
        }
        drawing.fill(outline(rect), color);
        self.draw_stripe(drawing, rect, detail);
        drawing.outline(
            outline(rect),
            Pen::pixels(color.mixed(Color::hex(0), 0.55), 1.0),
        );
        if detail < Detail::Full {
            return;
        }
        let inner = rect.inflate(-0.05, -0.05);
        drawing.line(
            [
                (inner.x0, inner.y1 - 0.06),
                (inner.x0, inner.y0),
                (inner.x1 - 0.06, inner.y0),
            ]
            .map(Point::from),
            Pen::new(ink::WHITE.faded(0.28), 0.025),
        );
    }

    /// Where a stripe runs across `rect`.
    fn band(&self, rect: Rect, detail: Detail) -> Option<Rect> {
        // Each runs clear of the lettering, which lies higher where there is no name.
        let (upper, lower) = if detail == Detail::Near {
            (-0.45, 0.08)
        } else {
            (-0.31, 0.2)
        };
        let Point { x, y: middle } = rect.center();
        Some(match self.counter_style.stripe {
            Stripe::None | Stripe::Border => return None,
            Stripe::Top => Rect {
                y1: middle + upper,
                ..rect
            },
            Stripe::Middle => Rect {
                y0: middle + upper,
                y1: middle + lower,
                ..rect
            },
            Stripe::Bottom => Rect {
                y0: middle + lower,
                ..rect
            },
            Stripe::Left => Rect {
                x1: x - COUNTER_SIZE / 2.0 + 0.1,
                ..rect
            },
        })
    }

    fn draw_stripe(&self, drawing: &mut Drawing, rect: Rect, detail: Detail) {
        let color = self.counter_style.stripe_color;
        if self.counter_style.stripe == Stripe::Border {
            drawing.outline(
                Drawing::rounded(rect.inflate(-0.04, -0.04), 0.07),
                Pen::new(color, 0.08),
            );
        }
        let Some(band) = self.band(rect, detail) else {
            return;
        };
        let within = |point: Point| {
            Point::new(
                point.x.clamp(band.x0, band.x1),
                point.y.clamp(band.y0, band.y1),
            )
        };
        let mut points: Vec<_> = Drawing::rounded(rect, 0.1)
            .into_iter()
            .map(within)
            .collect();
        points.dedup_by(|a, b| a.distance(*b) < 1e-6);
        let first = points[0];
        points.pop_if(|last| last.distance(first) < 1e-6);
        drawing.fill(points, color);
    }

    pub fn draw(&self, drawing: &mut Drawing, centre: Point, detail: Detail) {
        if detail == Detail::Overview {
            return drawing.disc(centre, 1.1, self.counter_style.color);
        }
        self.draw_blank(drawing, centre, detail);
        if detail > Detail::Far {
            self.draw_face(drawing, centre, detail);
        }
    }

    fn draw_face(&self, drawing: &mut Drawing, centre: Point, detail: Detail) {
        if self.sort == Sort::Token {
            return self.draw_token(drawing, centre);
        }
        let [name_ink, text, factor_ink] =
            [Stripe::Top, Stripe::Middle, Stripe::Bottom].map(|at| self.counter_style.ink_at(at));
        // With less to show, each part gets more room.
        let (symbol_y, symbol_scale, factor_size) = match detail {
            _ if self.factors.is_empty() && self.name.is_empty() => (0.0, 1.6, 0.0),
            Detail::Full => (-0.06, 1.0, 0.33),
            Detail::Near => (-0.23, 1.2, 0.43),
            _ => (0.0, 1.5, 0.0),
        };
        self.draw_symbol(drawing, centre + (0.0, symbol_y), symbol_scale, text);
        if detail < Detail::Near {
            return;
        }
        let factors_at = centre + (0.0, if detail == Detail::Full { 0.37 } else { 0.31 });
        let is_reduced = self.step > 1;
        if is_reduced {
            drawing.fill(
                Drawing::square(Rect::from_center_size(
                    factors_at,
                    (COUNTER_SIZE - 0.08, factor_size + 0.03),
                )),
                ink::PALE,
            );
        }
        drawing
            .text(
                &self.factors,
                factors_at,
                Face::SansBold,
                factor_size,
                if is_reduced { ink::INK } else { factor_ink },
            )
            .widest = 1.12;
        if detail == Detail::Full {
            drawing
                .text(
                    &self.name,
                    centre - (0.0, 0.43),
                    Face::SansBold,
                    0.21,
                    name_ink,
                )
                .widest = 1.12;
            for step in (1..=self.steps.min(4)).filter(|_| self.steps > 1) {
                let pip = centre
                    + (
                        -0.47,
                        symbol_y
                            + 0.125 * (f64::from(self.steps.min(4) + 1) / 2.0 - f64::from(step)),
                    );
                drawing.disc(pip, 0.045, text);
                if step + self.step > self.steps + 1 {
                    drawing.disc(
                        pip,
                        0.028,
                        if self.counter_style.stripe == Stripe::Middle {
                            self.counter_style.stripe_color
                        } else {
                            self.counter_style.color
                        },
                    );
                }
            }
        }
        if detail == Detail::Full {
            let numbers = match (self.fire, self.range) {
                (Some(fire), Some(range)) => vec![(fire, -0.11), (range, 0.11)],
                (None, Some(range)) => vec![(range, 0.0)],
                _ => Vec::new(),
            };
            for (number, y) in numbers {
                drawing
                    .text(
                        number.to_string(),
                        centre + (0.45, symbol_y + y),
                        Face::SansBold,
                        0.2,
                        text,
                    )
                    .widest = 0.24;
            }
        }
        if let Some(remark) = self.remark {
            let tab = Rect::from_center_size(centre - (0.0, 0.76), (1.3, 0.32));
            drawing.plate(
                Drawing::rounded(tab, 0.06),
                ink::AMBER,
                Pen::pixels(ink::INK, 0.75),
            );
            drawing
                .text(remark, tab.center(), Face::SansBold, 0.24, ink::INK)
                .widest = 1.2;
        }
        let (word, fill, color, radius) = match self.order {
            Order::Good => return,
            Order::Disrupted => ("DISRUPTED", ink::PALE, ink::INK, 0.15),
            Order::Routed => ("ROUTED", ink::ERROR, ink::WHITE, 0.02),
        };
        let (word, size, width) = if detail == Detail::Full {
            (word, 0.2, 1.3)
        } else {
            (&word[..1], 0.3, 0.5)
        };
        drawing.plate(
            Drawing::rounded(
                Rect::from_center_size(centre + (0.0, 0.76), (width, 0.32)),
                radius,
            ),
            fill,
            Pen::pixels(ink::INK, 0.75),
        );
        drawing
            .text(word, centre + (0.0, 0.76), Face::SansBold, size, color)
            .widest = 1.2;
    }

    fn draw_symbol(&self, drawing: &mut Drawing, centre: Point, scale: f64, text: Color) {
        if self.sort == Sort::Hidden {
            drawing.text("?", centre, Face::SansBold, 0.55 * scale, text);
            return;
        }
        let ResolvedStyle {
            size,
            look,
            symbol_color,
            ref picture,
            ..
        } = self.counter_style;
        // A size mark takes its room from the symbol.
        let (drop, shrunk) = if size == UnitSize::None {
            (0.0, scale)
        } else {
            (0.07 * scale, 0.85 * scale)
        };
        symbols::draw_size(
            drawing,
            size,
            centre - (0.0, 0.175 * scale),
            0.1 * scale,
            text,
        );
        let centre = centre + (0.0, drop);
        match picture {
            Some(picture) => {
                let height = if size == UnitSize::None { 0.5 } else { 0.42 };
                let mut symbol = Drawing::default();
                symbols::draw(&mut symbol, look, centre, shrunk, symbol_color, text);
                drawing.picture_or(
                    picture,
                    Rect::from_center_size(centre, (0.66 * scale, height * shrunk)),
                    symbol,
                )
            }
            None => symbols::draw(drawing, look, centre, shrunk, symbol_color, text),
        }
    }
}

/// Draws the top of a stack of `count`, first counter uppermost, with an arrow if it faces a way.
pub(crate) fn draw_stack(
    drawing: &mut Drawing,
    centre: Point,
    top: &[Counter],
    count: usize,
    facing: Option<Vec2>,
    detail: Detail,
) {
    let shown = top.len().min(3);
    let offset =
        |depth: usize| Vec2::new(1.0, 1.0) * 0.1 * (depth as f64 - (shown as f64 - 1.0) / 2.0);
    for (depth, counter) in top.iter().enumerate().take(3).rev() {
        match depth {
            0 => counter.draw(drawing, centre + offset(0), detail),
            _ if detail > Detail::Far => {
                counter.draw_blank(drawing, centre + offset(depth), detail)
            }
            _ => {}
        }
    }
    if let Some(way) = facing.filter(|way| way.length() > 0.0).map(Vec2::normalize) {
        let edge = 0.78 / way.x.abs().max(way.y.abs());
        drawing.arrowhead(centre + way * (edge + 0.62), way, 0.7, ink::WHITE);
        drawing.arrowhead(centre + way * (edge + 0.5), way, 0.5, ink::INK);
    }
    if count > 3 && detail >= Detail::Plain {
        let badge = centre + (0.66, -0.66);
        drawing.disc(badge, 0.39, ink::INK);
        drawing.disc(badge, 0.34, ink::PALE);
        drawing
            .text(count.to_string(), badge, Face::SansBold, 0.42, ink::INK)
            .widest = 0.6;
    }
}
