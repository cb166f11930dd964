//! Counters and stacks.

use super::counter_face::WIDEST;
use super::counter_facts::{AT_THE_FOOT, Facts};
use super::drawing::drop_repeated_corners;
use super::{Detail, Drawing, Face, Pen, ResolvedStyle, Shape, ink};
use kurbo::{Point, Rect, Vec2};
use sandtable_format::model::{
    Color, CounterFact, Game, Kind, Order, PicturePath, SideId, Stripe, UnitId,
};

/// A counter's side, in map units.
pub const COUNTER_SIZE: f64 = 1.23;

/// No more of a stack's counters than this are drawn.
pub(crate) const SHOWN_IN_A_STACK: usize = 3;

/// What is printed on one side of a counter, and its state.
#[derive(Clone, Debug, PartialEq)]
pub struct Counter {
    pub name: String,
    /// What is printed in place of a name that is too long.
    pub(super) short_name: Option<String>,
    pub(super) style: ResolvedStyle,
    /// Such as 4-3-5: strength, morale and move.
    pub factors: String,
    /// The factors that have no corner of their own.
    pub(super) foot: String,
    /// Along the top, and then along the foot.
    pub(super) corners: [Corner; 4],
    pub(super) step: u32,
    pub(super) steps: u32,
    pub(super) order: Order,
    /// Its fire over its range, or the range of its support.
    pub(super) at_the_side: Vec<String>,
    pub(super) kind: CounterKind,
    /// A word on a tab above it, such as FIRED.
    pub remark: Option<&'static str>,
}

/// What is printed in one corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Corner {
    pub words: String,
    /// A factor is printed large.
    pub is_factor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CounterKind {
    Unit,
    Hidden,
    /// Words alone.
    Token,
}

impl Counter {
    /// A marker with a few large words, and small ones beneath.
    pub fn token(color: Color, words: &str, beneath: &str) -> Self {
        let style = ResolvedStyle {
            color,
            ..ResolvedStyle::of_force(&Game::default(), None, None)
        };
        Self {
            name: words.into(),
            factors: beneath.into(),
            kind: CounterKind::Token,
            ..Self::sample(style)
        }
    }

    /// The same marker, with a picture over its words.
    pub fn with_picture(mut self, picture: Option<PicturePath>) -> Self {
        self.style.picture = picture;
        self
    }

    /// The colour of its card.
    pub fn color(&self) -> Color {
        self.style.color
    }

    /// The colour of what is printed on it.
    pub fn lettering(&self) -> Color {
        self.style.lettering()
    }

    /// Around the origin and with square corners. Its colours run on by `bleed`.
    pub fn draw_for_print(&self, drawing: &mut Drawing, bleed: f64) {
        let cut = Rect::from_center_size(Point::ZERO, (COUNTER_SIZE, COUNTER_SIZE));
        let whole = cut.inflate(bleed, bleed);
        let style = &self.style;
        if style.stripe == Stripe::Border {
            drawing.fill(Drawing::square(whole), style.stripe_color);
            drawing.fill(Drawing::square(cut.inflate(-0.08, -0.08)), style.color);
        } else {
            drawing.fill(Drawing::square(whole), style.color);
        }
        if let Some(band) = self.band(whole, Detail::Full) {
            drawing.fill(Drawing::square(band), style.stripe_color);
        }
        // The print keeps clear of the knife.
        let first = drawing.shapes.len();
        self.draw_face(drawing, Point::ZERO, Detail::Full);
        for shape in &mut drawing.shapes[first..] {
            if let Shape::Text(text) = shape {
                text.widest = text.widest.min(WIDEST);
            }
        }
    }

    /// One of no unit, to show a style.
    pub fn sample(style: ResolvedStyle) -> Self {
        Self {
            name: String::new(),
            short_name: None,
            style,
            factors: String::new(),
            foot: String::new(),
            corners: Default::default(),
            step: 1,
            steps: 1,
            order: Order::Good,
            at_the_side: Vec::new(),
            kind: CounterKind::Unit,
            remark: None,
        }
    }

    /// A hidden-movement marker, which shows no formation. Its `legend` is for its owner's eyes.
    pub fn marker(game: &Game, side: Option<&SideId>, name: String, legend: &str) -> Self {
        Self {
            name,
            factors: legend.into(),
            foot: legend.into(),
            kind: CounterKind::Hidden,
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

    /// A unit on one of its steps, which count from 1. `None` if the game has no such unit.
    pub fn of(game: &Game, id: &UnitId, step: u32, order: Order) -> Option<Self> {
        let unit = game.units.get(id)?;
        let facts = Facts {
            game,
            id,
            unit,
            step,
        };
        let in_corners = game.counters.corners();
        let has_corner = |fact: &CounterFact| {
            in_corners.contains(fact)
                || (AT_THE_FOOT.contains(fact) && in_corners.contains(&CounterFact::Factors))
        };
        let left_over = |usual: &[CounterFact]| {
            let left = usual.iter().filter(|fact| !has_corner(fact));
            Vec::from_iter(left.filter_map(|&fact| facts.words(fact)))
        };
        let corner = |fact| Corner {
            words: facts.words(fact).unwrap_or_default(),
            is_factor: fact == CounterFact::Factors || AT_THE_FOOT.contains(&fact),
        };
        Some(Self {
            name: game.name_of(Kind::Unit, id),
            short_name: unit.short_name.clone(),
            style: ResolvedStyle::of_unit(game, unit),
            factors: facts.words(CounterFact::Factors).unwrap_or_default(),
            foot: left_over(&AT_THE_FOOT).join("-"),
            corners: in_corners.map(corner),
            step,
            steps: unit.steps(),
            order,
            at_the_side: left_over(&[CounterFact::Fire, CounterFact::Range]),
            kind: CounterKind::Unit,
            remark: None,
        })
    }

    /// What is behind a unit's step, where that is not its next step.
    pub fn back_of(game: &Game, id: &UnitId, step: u32) -> Option<Self> {
        let front = Self::of(game, id, step, Order::Good)?;
        let unit = game.units.get(id)?;
        let fact = game.counters.back;
        if fact == CounterFact::Factors {
            return Some(front);
        }
        let facts = Facts {
            game,
            id,
            unit,
            step,
        };
        let words = facts.words(fact).unwrap_or_default();
        let mut back = Self::token(front.color(), &words, "");
        back.style.ink = front.style.ink;
        Some(back)
    }

    /// Its card and stripe, with nothing printed on them.
    fn draw_blank(&self, drawing: &mut Drawing, centre: Point, detail: Detail) {
        let rect = Rect::from_center_size(centre, (COUNTER_SIZE, COUNTER_SIZE));
        let color = self.style.color;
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
        Some(match self.style.stripe {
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
        let color = self.style.stripe_color;
        if self.style.stripe == Stripe::Border {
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
        drop_repeated_corners(&mut points);
        drawing.fill(points, color);
    }

    /// As it lies on the map, with rounded corners and a shadow when it is seen from near.
    pub fn draw(&self, drawing: &mut Drawing, centre: Point, detail: Detail) {
        if detail == Detail::Overview {
            return drawing.disc(centre, 1.1, self.style.color);
        }
        self.draw_blank(drawing, centre, detail);
        if detail > Detail::Far {
            self.draw_face(drawing, centre, detail);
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
    let shown = top.len().min(SHOWN_IN_A_STACK);
    let offset =
        |depth: usize| Vec2::new(1.0, 1.0) * 0.1 * (depth as f64 - (shown as f64 - 1.0) / 2.0);
    for (depth, counter) in top[..shown].iter().enumerate().rev() {
        if depth == 0 {
            counter.draw(drawing, centre + offset(depth), detail);
        } else if detail > Detail::Far {
            counter.draw_blank(drawing, centre + offset(depth), detail);
        }
    }
    if let Some(facing) = facing
        && facing.length() > 0.0
    {
        let way = facing.normalize();
        let edge = 0.78 / way.x.abs().max(way.y.abs());
        drawing.arrowhead(centre + way * (edge + 0.62), way, 0.7, ink::WHITE);
        drawing.arrowhead(centre + way * (edge + 0.5), way, 0.5, ink::INK);
    }
    if count > SHOWN_IN_A_STACK && detail >= Detail::Plain {
        let badge = centre + (0.66, -0.66);
        drawing.disc(badge, 0.39, ink::INK);
        drawing.disc(badge, 0.34, ink::PALE);
        drawing
            .text(count.to_string(), badge, Face::SansBold, 0.42, ink::INK)
            .widest = 0.6;
    }
}
