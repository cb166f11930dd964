//! An answer of the rules as tints on the map. Each tint has a sign or a hatching too, and a line of the legend.

use crate::canvas::{Stage, marks, paint_in};
use crate::state::Project;
use crate::theme::{self, ON_PAPER, color32, colors};
use crate::widgets::{self, line_of_text};
use crate::words::count;
use egui::{Align2, Sense, Ui, vec2};
use kurbo::Point;
use sandtable_analysis::asking::{Answer, Verdict};
use sandtable_format::hex::{Hex, Layout};
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{Color, Reading};
use sandtable_rules::board::{Board, Points};
use sandtable_scene::{Detail, Drawing, Face, Pen, ink, side_color};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// From near to far.
const RAMP: [Color; 6] = [
    ink::ACCENT,
    ink::HINT,
    ink::ENTRY,
    ink::ERROR,
    ink::WARNING,
    ink::INK,
];

fn ramp(rank: u32) -> Color {
    RAMP[rank as usize % RAMP.len()]
}

/// A verdict for each hex, sorted into bands.
pub struct Shading {
    /// The game that it is of, which may be an edit behind the one on show.
    reading: Arc<Reading>,
    verdicts: Vec<Option<Verdict>>,
    origin: Option<SheetPlace>,
    /// How many turns or points one band spans.
    step: u32,
    bands: BTreeMap<u32, Band>,
}

/// The hexes that look alike.
struct Band {
    name: String,
    color: Color,
    is_hatched: bool,
    /// What its first hex is marked with.
    sign: String,
    hexes: usize,
}

impl Shading {
    /// Turns and distances are grouped into as many bands as the ramp has colours.
    pub fn new(board: &Board, Answer { verdicts, origin }: Answer) -> Self {
        let farthest = verdicts
            .iter()
            .flatten()
            .filter_map(|&verdict| length(verdict))
            .max()
            .unwrap_or(1);
        let origin = origin.and_then(|place| board.sheet_place(place));
        let step = farthest.div_ceil(RAMP.len() as u32).max(1);
        let mut shading = Self {
            reading: board.reading().clone(),
            verdicts,
            origin,
            step,
            bands: BTreeMap::new(),
        };
        let mut bands = BTreeMap::new();
        for &verdict in shading.verdicts.iter().flatten() {
            bands
                .entry(shading.rank(verdict))
                .or_insert_with(|| shading.band(board, verdict))
                .hexes += 1;
        }
        shading.bands = bands;
        shading
    }

    /// Its band's place in the legend.
    fn rank(&self, verdict: Verdict) -> u32 {
        match verdict {
            Verdict::Turn(_) | Verdict::Distance(_) => {
                length(verdict).unwrap_or(1).saturating_sub(1) / self.step
            }
            Verdict::Controlled(sides) if sides.count_ones() == 1 => sides.trailing_zeros(),
            Verdict::Controlled(_) => u32::MAX,
            Verdict::Seen | Verdict::Source => 0,
            Verdict::Hidden | Verdict::Supplied => 1,
            Verdict::CutOff => 2,
            Verdict::Stranded => 3,
        }
    }

    /// The turns or points that a band covers.
    fn span(&self, rank: u32) -> RangeInclusive<u32> {
        rank * self.step + 1..=(rank + 1) * self.step
    }

    fn band(&self, board: &Board, verdict: Verdict) -> Band {
        let rank = self.rank(verdict);
        let side = board.sides().nth(rank as usize);
        let (name, color) = match verdict {
            Verdict::Turn(_) if self.step == 1 => {
                let turns = count(*self.span(rank).start() as usize, "turn");
                (format!("In {turns}"), ramp(rank))
            }
            Verdict::Turn(_) => {
                let (first, last) = self.span(rank).into_inner();
                (format!("In {first} to {last} turns"), ramp(rank))
            }
            Verdict::Distance(_) => (format!("Up to {}", self.span(rank).end()), ramp(rank)),
            Verdict::Controlled(_) => match side {
                Some(side) => (
                    board.side_name(side),
                    side_color(board.game(), Some(&board[side].id)),
                ),
                None => ("Contested".into(), ink::ENTRY),
            },
            Verdict::Seen => ("In sight".into(), ink::ACCENT_TINT),
            Verdict::Hidden => ("Hidden".into(), ink::INK),
            Verdict::Source => ("Source of supply".into(), ink::HINT),
            Verdict::Supplied => ("In supply".into(), ink::ACCENT_TINT),
            Verdict::CutOff => ("No line of supply".into(), ink::INK),
            Verdict::Stranded => ("A unit is cut off".into(), ink::ERROR),
        };
        let is_hatched = match verdict {
            Verdict::Controlled(_) => side.is_none(),
            Verdict::Hidden | Verdict::CutOff | Verdict::Stranded => true,
            _ => false,
        };
        let sign = if length(verdict).is_some() {
            self.span(rank).end().to_string()
        } else {
            sign(verdict)
        };
        Band {
            name,
            color,
            is_hatched,
            sign,
            hexes: 0,
        }
    }

    fn verdict(&self, hex: Hex) -> Option<Verdict> {
        let ground = &self.reading.ground;
        if !ground.in_frame(hex) {
            return None;
        }
        self.verdicts[ground.index(hex)]
    }

    /// The hexes in view that have a verdict. From far away, one stands for a square of `stride` a side.
    fn in_view(&self, stage: &Stage, stride: usize) -> impl Iterator<Item = (Hex, Verdict)> {
        let ground = &self.reading.ground;
        let view = stage.camera.visible().inflate(2.0, 2.0);
        let [first, last] =
            [view.origin(), Point::new(view.x1, view.y1)].map(|point| ground.layout.hex_at(point));
        let span = move |from: i32, to: i32, length: i32| {
            (from.max(0) / stride as i32 * stride as i32..length.min(to + 1)).step_by(stride)
        };
        span(first.row, last.row, ground.rows)
            .flat_map(move |row| {
                span(first.column, last.column, ground.columns)
                    .map(move |column| Hex::new(column, row))
            })
            .filter_map(|hex| Some((hex, self.verdict(hex)?)))
    }

    /// The tints, with a rim round each band.
    pub fn draw(&self, stage: &Stage, project: &Project) {
        let layout = self.reading.ground.layout;
        let stride = (5.0 / stage.camera.scale).ceil() as usize;
        stage.draw(|drawing| {
            let mut rims = Drawing::default();
            for (hex, verdict) in self.in_view(stage, stride) {
                let rank = self.rank(verdict);
                let centre = layout.centre(hex);
                let band = &self.bands[&rank];
                let corners = layout.outline(hex);
                band.fill(
                    drawing,
                    corners.map(|corner| centre + (corner - centre) * stride as f64),
                );
                let is_outside = |side: &usize| {
                    self.verdict(layout.neighbour(hex, *side))
                        .map(|it| self.rank(it))
                        != Some(rank)
                };
                if stride == 1 {
                    for side in (0..6).filter(is_outside) {
                        let ends =
                            [side, (side + 1) % 6].map(|corner| corners[corner].lerp(centre, 0.04));
                        rims.line(ends, Pen::pixels(band.color.mixed(ink::INK, 0.2), 1.6));
                    }
                }
            }
            drawing.shapes.extend(rims.shapes);
            if let Some(origin) = &self.origin {
                marks::edge(drawing, marks::outline(project, origin), false);
            }
        });
    }

    /// Where a counter lies, the sign moves down to the foot of the hex.
    pub fn draw_over_counters(&self, stage: &Stage, project: &Project) {
        if stage.detail < Detail::Plain {
            return;
        }
        let layout = self.reading.ground.layout;
        let visible = stage.camera.visible().inflate(2.0, 2.0);
        let piles = project
            .piles
            .iter()
            .filter(|pile| visible.contains(pile.point));
        let covered: std::collections::HashSet<_> = piles.map(|pile| &pile.place).collect();
        for (hex, verdict) in self.in_view(stage, 1) {
            let centre = layout.centre(hex);
            let color = self.bands[&self.rank(verdict)].color.mixed(ink::INK, 0.4);
            match (verdict, covered.contains(&SheetPlace::Hex(hex))) {
                (Verdict::Controlled(sides), is_covered) => {
                    let at = stage.screen(centre + (0.0, if is_covered { 0.72 } else { 0.0 }));
                    paint_sides(&stage.painter, at, &self.reading, sides)
                }
                _ if sign(verdict).is_empty() => {}
                (_, true) => {
                    marks::tag(stage, centre + (0.0, 0.75), &sign(verdict), color32(color))
                }
                (_, false) => stage.draw(|drawing| {
                    let text = drawing.text(sign(verdict), centre, Face::SansBold, 0.5, color);
                    text.halo = if stage.detail >= Detail::Near {
                        Some(ink::PALE)
                    } else {
                        None
                    };
                    text.least_pixels = 9.0;
                }),
            }
        }
    }

    /// A line for each band, with how many hexes it has.
    pub fn show_legend(&self, ui: &mut Ui) {
        if let Some(SheetPlace::Hex(hex)) = self.origin {
            widgets::note(ui, format!("From {}", self.reading.ground.label(hex)));
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        for (&rank, band) in &self.bands {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
            let hexes = count(band.hexes, "hex");
            response.widget_info(|| {
                egui::WidgetInfo::labeled(
                    egui::Role::Label,
                    true,
                    format!("{}: {hexes}", band.name),
                )
            });
            let swatch = rect.with_max_x(rect.left() + 28.0);
            let mut drawing = Drawing::default();
            let outline = Layout::default().outline(Hex::new(0, 0));
            drawing.fill(outline, ink::SHEET);
            band.fill(&mut drawing, outline);
            drawing
                .text(
                    &band.sign,
                    Point::ZERO,
                    Face::SansBold,
                    0.85,
                    band.color.mixed(ink::INK, 0.4),
                )
                .widest = 1.6;
            paint_in(ui.painter(), &drawing, (2.0, 1.76), swatch);
            if matches!(
                self.verdicts.iter().flatten().next(),
                Some(Verdict::Controlled(_))
            ) && rank < u32::BITS
            {
                paint_sides(ui.painter(), swatch.center(), &self.reading, 1 << rank);
            }
            let font = theme::body(12.5);
            let colors = colors(ui);
            let counts = line_of_text(
                ui,
                rect.right_center(),
                Align2::RIGHT_CENTER,
                &hexes,
                font.clone(),
                colors.faint,
                90.0,
            );
            let left = swatch.right_center() + vec2(8.0, 0.0);
            line_of_text(
                ui,
                left,
                Align2::LEFT_CENTER,
                &band.name,
                font,
                colors.text,
                counts.left() - left.x - 4.0,
            );
        }
        ui.add_space(4.0);
    }
}

impl Band {
    fn fill(&self, drawing: &mut Drawing, corners: [Point; 6]) {
        drawing.fill(corners, self.color.faded(0.28));
        if self.is_hatched {
            let pen = Pen::pixels(self.color.faded(0.55), 1.0);
            // A diagonal, and a line to each side of it.
            drawing.line([corners[1], corners[4]], pen);
            for (near, far) in [(0, 5), (2, 3)] {
                let start = corners[near].midpoint(corners[1]);
                let end = corners[far].midpoint(corners[4]);
                drawing.line([start, end], pen);
            }
        }
    }
}

/// In whole turns or points, rounded up.
fn length(verdict: Verdict) -> Option<u32> {
    match verdict {
        Verdict::Turn(turn) => Some(turn),
        Verdict::Distance(points) => {
            Some((points.scaled() as u64).div_ceil(Points::ONE.scaled() as u64) as u32)
        }
        _ => None,
    }
}

fn sign(verdict: Verdict) -> String {
    match verdict {
        Verdict::Turn(turn) => turn.to_string(),
        Verdict::Distance(points) => points.to_string(),
        Verdict::Source => "S".into(),
        Verdict::Stranded => "!".into(),
        _ => String::new(),
    }
}

/// The shape of each side, in a row.
fn paint_sides(painter: &egui::Painter, centre: egui::Pos2, reading: &Reading, sides: u32) {
    let ids = reading
        .game
        .sides
        .keys()
        .zip(0..u32::BITS)
        .filter(|(_, bit)| sides >> bit & 1 == 1);
    for (place, (id, _)) in ids.enumerate() {
        let along = 13.0 * (place as f32 - (sides.count_ones() - 1) as f32 / 2.0);
        widgets::paint_side(
            painter,
            centre + vec2(along, 0.0),
            &reading.game,
            Some(id),
            ON_PAPER,
        );
    }
}
