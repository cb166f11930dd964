//! Counters and stacks.

use super::drawing::{curve, flatten};
use super::{Detail, Drawing, Face, Pen, Shape, ink, looks};
use crate::model::{Color, Game, Kind, Order, Role, SideId, UnitId, UnitLook};
use kurbo::{Point, Rect, Shape as _, Vec2};

/// A counter's side, in map units.
pub const COUNTER_SIZE: f64 = 1.23;

/// What is printed on one side of a counter, and its state.
#[derive(Clone, Debug, PartialEq)]
pub struct Counter {
    pub name: String,
    color: Color,
    symbol_color: Color,
    look: UnitLook,
    /// Such as 4-3-5: strength, morale and move.
    pub factors: String,
    step: u32,
    steps: u32,
    order: Order,
    /// The strength and range of its fire.
    fire: Option<(f64, f64)>,
    is_marker: bool,
    /// A word on a tab above it, such as FIRED.
    pub remark: Option<&'static str>,
}

impl Counter {
    /// A hidden-movement marker. Its `legend` is for its owner's eyes.
    pub fn marker(game: &Game, side: Option<&SideId>, name: String, legend: &str) -> Self {
        let (color, factors) = (looks::side_color(game, side), legend.into());
        let (symbol_color, look, order) = (ink::PALE, UnitLook::Hq, Order::Good);
        Self {
            name,
            color,
            symbol_color,
            look,
            factors,
            step: 1,
            steps: 1,
            order,
            fire: None,
            is_marker: true,
            remark: None,
        }
    }

    pub fn of(game: &Game, id: &UnitId, step: u32, order: Order) -> Option<Self> {
        let unit = game.units.get(id)?;
        let strength = match (unit.attack.at(step), unit.defense.at(step)) {
            _ if game.role_of(unit) != Role::Combat => unit.command.map(|command| command.to_string()),
            (None, None) => Some(unit.strength(step).to_string()),
            (attack, defense) => Some(
                [attack, defense].map(|factor| factor.or(unit.combat.at(step)).unwrap_or(0.0).to_string()).join("/"),
            ),
        };
        let factors = [
            strength,
            unit.morale.at(step).map(|morale| morale.to_string()),
            unit.movement.at(step).map(|points| points.to_string()),
        ];
        Some(Self {
            name: game.name_of(Kind::Unit, id),
            color: looks::side_color(game, game.side_of_unit(id)),
            symbol_color: game
                .chain_of_command(unit.formation.as_ref())
                .find_map(|id| game.formations.get(id)?.color)
                .unwrap_or(ink::PALE),
            look: looks::unit_look(game, unit.unit_type.as_ref()),
            factors: factors.into_iter().flatten().collect::<Vec<_>>().join("-"),
            step,
            steps: unit.steps(),
            order,
            fire: unit.fire.at(step).filter(|&fire| fire > 0.0).map(|fire| (fire, unit.range.at(step).unwrap_or(1.0))),
            is_marker: false,
            remark: None,
        })
    }

    fn draw_blank(&self, drawing: &mut Drawing, centre: Point) {
        let rect = Rect::from_center_size(centre, (COUNTER_SIZE, COUNTER_SIZE));
        drawing.fill(Drawing::rounded(rect + Vec2::new(0.04, 0.06), 0.1), ink::INK.faded(0.45));
        drawing.plate(Drawing::rounded(rect, 0.1), self.color, Pen::pixels(self.color.mixed(Color::hex(0), 0.55), 1.0));
        let inner = rect.inflate(-0.05, -0.05);
        drawing.line(
            [(inner.x0, inner.y1 - 0.06), (inner.x0, inner.y0), (inner.x1 - 0.06, inner.y0)].map(Point::from),
            Pen::new(ink::WHITE.faded(0.28), 0.025),
        );
    }

    pub fn draw(&self, drawing: &mut Drawing, centre: Point, detail: Detail) {
        if detail == Detail::Overview {
            return drawing.disc(centre, 1.1, self.color);
        }
        self.draw_blank(drawing, centre);
        if detail == Detail::Far {
            return;
        }
        let text = if self.color.is_dark() { ink::WHITE } else { ink::INK };
        // With less to show, each part gets more room.
        let (symbol_y, symbol_scale, factor_size) = match detail {
            Detail::Full => (-0.06, 1.0, 0.33),
            Detail::Near => (-0.23, 1.2, 0.43),
            _ => (0.0, 1.5, 0.0),
        };
        self.draw_symbol(drawing, centre + (0.0, symbol_y), symbol_scale, text);
        if detail < Detail::Near {
            return;
        }
        let (factors_at, is_reduced) =
            (centre + (0.0, if detail == Detail::Full { 0.37 } else { 0.31 }), self.step > 1);
        if is_reduced {
            drawing.fill(
                Drawing::square(Rect::from_center_size(factors_at, (COUNTER_SIZE - 0.08, factor_size + 0.03))),
                ink::PALE,
            );
        }
        drawing
            .text(&self.factors, factors_at, Face::SansBold, factor_size, if is_reduced { ink::INK } else { text })
            .widest = 1.12;
        if detail == Detail::Full {
            drawing.text(&self.name, centre - (0.0, 0.43), Face::SansBold, 0.21, text).widest = 1.12;
            for step in (1..=self.steps.min(4)).filter(|_| self.steps > 1) {
                let pip =
                    centre + (-0.47, symbol_y + 0.125 * (f64::from(self.steps.min(4) + 1) / 2.0 - f64::from(step)));
                drawing.disc(pip, 0.045, text);
                if step + self.step > self.steps + 1 {
                    drawing.disc(pip, 0.028, self.color);
                }
            }
        }
        if let Some((fire, range)) = self.fire.filter(|_| detail == Detail::Full) {
            for (number, y) in [(fire, -0.11), (range, 0.11)] {
                drawing.text(number.to_string(), centre + (0.45, symbol_y + y), Face::SansBold, 0.2, text).widest =
                    0.24;
            }
        }
        if let Some(remark) = self.remark {
            let tab = Rect::from_center_size(centre - (0.0, 0.76), (1.3, 0.32));
            drawing.plate(Drawing::rounded(tab, 0.06), ink::AMBER, Pen::pixels(ink::INK, 0.75));
            drawing.text(remark, tab.center(), Face::SansBold, 0.24, ink::INK).widest = 1.2;
        }
        let (word, fill, color, radius) = match self.order {
            Order::Good => return,
            Order::Disrupted => ("DISRUPTED", ink::PALE, ink::INK, 0.15),
            Order::Routed => ("ROUTED", ink::ERROR, ink::WHITE, 0.02),
        };
        let (word, size, width) = if detail == Detail::Full { (word, 0.2, 1.3) } else { (&word[..1], 0.3, 0.5) };
        drawing.plate(
            Drawing::rounded(Rect::from_center_size(centre + (0.0, 0.76), (width, 0.32)), radius),
            fill,
            Pen::pixels(ink::INK, 0.75),
        );
        drawing.text(word, centre + (0.0, 0.76), Face::SansBold, size, color).widest = 1.2;
    }

    fn draw_symbol(&self, drawing: &mut Drawing, centre: Point, scale: f64, text: Color) {
        let at = |x: f64, y: f64| centre + Vec2::new(x * 0.295, y * 0.195) * scale;
        if self.is_marker {
            drawing.text("?", centre, Face::SansBold, 0.55 * scale, text);
            return;
        }
        if self.look == UnitLook::Leader {
            let point = |index: i32| {
                centre
                    + Vec2::from_angle(f64::from(index * 36 - 90).to_radians())
                        * scale
                        * if index % 2 == 0 { 0.25 } else { 0.1 }
            };
            let (star, color): (Vec<_>, _) =
                ((0..10).map(point).collect(), if text == ink::WHITE { Color::hex(0xf6dd8f) } else { ink::INK });
            drawing.shapes.push(Shape::Region(vec![star.clone()], color));
            return drawing.outline(star, Pen::pixels(color, 0.6));
        }
        let color = if self.symbol_color.is_dark() { ink::WHITE } else { ink::INK };
        let pen = Pen { least_pixels: 0.9, ..Pen::new(color, 0.035) };
        drawing.plate(
            [at(-1.0, -1.0), at(1.0, -1.0), at(1.0, 1.0), at(-1.0, 1.0)],
            self.symbol_color,
            Pen { color: ink::INK, ..pen },
        );
        if matches!(self.look, UnitLook::Infantry | UnitLook::Cavalry | UnitLook::HorseArtillery) {
            drawing.line([at(-1.0, 1.0), at(1.0, -1.0)], pen);
        }
        match self.look {
            UnitLook::Infantry => drawing.line([at(-1.0, -1.0), at(1.0, 1.0)], pen),
            UnitLook::Artillery | UnitLook::HorseArtillery => drawing.disc(centre, 0.085 * scale, color),
            UnitLook::Archers => {
                drawing.outline(curve(at(-0.2, -0.8), at(0.7, 0.0), at(-0.2, 0.8)), pen);
                drawing.line([at(-0.65, 0.0), at(0.7, 0.0)], pen);
            }
            UnitLook::Armor => drawing
                .line(flatten(kurbo::Ellipse::new(centre, (0.2 * scale, 0.1 * scale), 0.0).path_elements(0.001)), pen),
            UnitLook::Hq => drawing.text("HQ", centre, Face::SansBold, 0.27 * scale, color).widest = 0.5 * scale,
            UnitLook::Cavalry | UnitLook::Leader => {}
        }
    }
}

/// Draws the top of a stack of `count`, first counter uppermost, with an arrow if it faces a way.
pub fn draw_stack(
    drawing: &mut Drawing,
    centre: Point,
    top: &[Counter],
    count: usize,
    facing: Option<Vec2>,
    detail: Detail,
) {
    let shown = top.len().min(3);
    let offset = |depth: usize| Vec2::new(1.0, 1.0) * 0.1 * (depth as f64 - (shown as f64 - 1.0) / 2.0);
    for (depth, counter) in top.iter().enumerate().take(3).rev() {
        match depth {
            0 => counter.draw(drawing, centre + offset(0), detail),
            _ if detail > Detail::Far => counter.draw_blank(drawing, centre + offset(depth)),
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
        drawing.text(count.to_string(), badge, Face::SansBold, 0.42, ink::INK).widest = 0.6;
    }
}
