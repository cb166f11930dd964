//! An example of play for print: replayed from the game, told in words and drawn with arrows.

use super::map::MapView;
use super::subject::Subject;
use indexmap::IndexMap;
use kurbo::{Point, Rect, Vec2};
use sandtable_check::replay_example;
use sandtable_format::model::{Color, SheetPlace};
use sandtable_rules::board::{Board, Place};
use sandtable_rules::play::{LogEntry, State};
use sandtable_scene::render::Placed;
use sandtable_scene::{Counter, Detail, Drawing, Face, Pen, Pile, Sheet, ink};

/// An example is saved from a playtest that began long before, so only its last steps are told.
const MOST_STEPS: usize = 10;
/// Counters in a wider picture could not be read. In map units.
const WIDEST: f64 = 20.0;
/// The ground that shows round what is told of.
const BORDER: f64 = 1.7;
const LEAST_WIDTH: f64 = 9.0;
const MOVE: Color = Color::hex(0x1d4f9c);
const RETREAT: Color = Color::hex(0x5c5145);

pub(crate) struct ExampleOfPlay {
    pub name: String,
    /// The scenario, the turn and the phase.
    pub moment: String,
    /// A few sentences each. An arrow bears the number of its step.
    pub steps: Vec<String>,
    /// With the part of the sheet that it shows.
    pub picture: Option<(Vec<Placed>, Rect)>,
}

/// One thing that a player does, with all that comes of it.
struct Step {
    /// The game just before it.
    before: State,
    entries: Vec<LogEntry>,
}

struct Arrow {
    path: Vec<Place>,
    pen: Pen,
}

impl ExampleOfPlay {
    /// By its place among the game's examples. None if it no longer goes as written.
    pub(crate) fn replay(subject: &Subject, index: usize) -> Option<Self> {
        let game = subject.game();
        let (id, example) = game.examples.get_index(index)?;
        let mut steps = Vec::<Step>::new();
        let mut last = None;
        let watch = |state: &State| {
            if let Some(before) = last.replace(state.clone()) {
                add_to_steps(&mut steps, &before, state.log());
            }
        };
        let as_of = subject.choices.edition.as_of;
        let edition = replay_example(&subject.in_force, id, as_of, watch).ok()?;
        let played = subject.in_edition(edition);
        let last = last?;
        let board = last.board();
        let is_too_wide = |steps: &[Step]| {
            bounds_of(steps, board, &played.sheet).is_some_and(|it| it.size().max_side() > WIDEST)
        };
        while steps.len() > 1 && is_too_wide(&steps) {
            steps.remove(0);
        }
        let first = steps.first().map_or(&last, |step| &step.before);
        let turn = board.scenario.turn_in_words(first.turn());
        let mut moment = format!("{turn}, {}.", first.phase().name);
        if game.scenarios.len() > 1 {
            moment = format!("{}: {moment}", played.setting());
        }
        let fight = steps
            .iter()
            .find(|step| matches!(step.entries[0], LogEntry::Fought(..)));
        let shown = fight.map_or(&last, |step| &step.before);
        Some(Self {
            name: sandtable_format::model::name_or_id(example.name.as_deref(), id),
            moment,
            picture: picture(&played, &steps, shown),
            steps: steps.iter().map(|step| step.in_words(board)).collect(),
        })
    }
}

/// Adds what one input has led to.
fn add_to_steps(steps: &mut Vec<Step>, before: &State, log: &[LogEntry]) {
    use LogEntry::*;
    for entry in log {
        let begins_step = match entry {
            PhaseBegan { .. } | ChitDrawn(_) | SetUp(..) | Hid(..) | NotHidden(..) => continue,
            Moved { .. }
            | Fought(..)
            | Arrived(..)
            | Turned(..)
            | Replaced(..)
            | Ordered(_)
            | Umpired(_) => true,
            Checked { occasion, .. } => matches!(occasion, sandtable_rules::play::Occasion::Rally),
            _ => false,
        };
        match steps.last_mut() {
            Some(step) if !begins_step => step.entries.push(entry.clone()),
            _ => steps.push(Step {
                before: before.clone(),
                entries: vec![entry.clone()],
            }),
        }
        if steps.len() > MOST_STEPS {
            steps.remove(0);
        }
    }
}

impl Step {
    fn in_words(&self, board: &Board) -> String {
        let sentences = self.entries.iter().map(|entry| entry.in_words(board));
        Vec::from_iter(sentences).join(" ")
    }

    fn arrows(&self) -> Vec<Arrow> {
        let mut arrows = Vec::<Arrow>::new();
        let mut add = |path: Vec<Place>, pen| {
            if path.len() > 1 && arrows.iter().all(|other| other.path != path) {
                arrows.push(Arrow { path, pen });
            }
        };
        for entry in &self.entries {
            match entry {
                LogEntry::Moved { path, .. } => add(path.clone(), Pen::new(MOVE, 0.13)),
                LogEntry::Retreated { path, .. } => {
                    add(path.clone(), Pen::new(RETREAT, 0.11).dashed(0.25))
                }
                LogEntry::Fought(odds, _) => {
                    let from_afar = odds
                        .supporters
                        .iter()
                        .map(|&unit| self.before.position()[unit].at);
                    for origin in odds
                        .origins
                        .iter()
                        .map(|&hex| Place::Hex(hex))
                        .chain(from_afar)
                    {
                        for &target in &odds.targets {
                            add(vec![origin, Place::Hex(target)], Pen::new(ink::ERROR, 0.16));
                        }
                    }
                }
                _ => {}
            }
        }
        arrows
    }

    fn places(&self) -> Vec<Place> {
        let mut places = Vec::from_iter(self.arrows().into_iter().flat_map(|arrow| arrow.path));
        match &self.entries[0] {
            LogEntry::Arrived(_, place) | LogEntry::Turned(_, place) => places.push(*place),
            LogEntry::Replaced(unit, _) => places.push(self.before.position()[*unit].at),
            LogEntry::Checked { check, .. } => places.push(self.before.position()[check.unit].at),
            _ => {}
        }
        places
    }
}

fn point_of(place: Place, board: &Board, sheet: &Sheet) -> Option<Point> {
    Some(match board.sheet_place(place)? {
        SheetPlace::Hex(hex) => board.ground().layout.centre(hex),
        SheetPlace::Box(id) => sheet.boxes.get(&id)?.rect.center(),
    })
}

fn bounds_of(steps: &[Step], board: &Board, sheet: &Sheet) -> Option<Rect> {
    let places = steps.iter().flat_map(Step::places);
    let points = places.filter_map(|place| point_of(place, board, sheet));
    let spots = points.map(|point| Rect::from_center_size(point, (2.0 * BORDER, 2.0 * BORDER)));
    spots.reduce(|all, spot| all.union(spot))
}

fn picture(played: &Subject, steps: &[Step], shown: &State) -> Option<(Vec<Placed>, Rect)> {
    let board = shown.board();
    let sheet = &played.sheet;
    let bounds = bounds_of(steps, board, sheet)?;
    let spare = (LEAST_WIDTH.max(bounds.height()) - bounds.width()).max(0.0);
    let is_on_map = sheet.frame.contains_rect(bounds.inflate(-BORDER, -BORDER));
    let bounds = bounds.inflate(spare / 2.0, 0.0).intersect(if is_on_map {
        sheet.frame
    } else {
        sheet.paper
    });
    let view = MapView::with_piles(played, piles_of(shown, sheet));
    let layers = view.layers(played, bounds, Detail::Full);
    let mut art = Vec::from_iter(layers.into_iter().map(|(_, placed)| placed.clipped(bounds)));
    let mut arrows = Drawing::default();
    let mut numbers = Drawing::default();
    for (step, number) in steps.iter().zip(1..) {
        for (index, arrow) in step.arrows().into_iter().enumerate() {
            let points = arrow
                .path
                .iter()
                .filter_map(|&place| point_of(place, board, sheet));
            if let Some(tail) = draw_arrow(&mut arrows, points.collect(), arrow.pen)
                && index == 0
            {
                numbers.disc(tail, 0.3, ink::WHITE);
                numbers.disc(tail, 0.26, arrow.pen.color);
                numbers.text(format!("{number}"), tail, Face::SansBold, 0.34, ink::WHITE);
            }
        }
    }
    numbers.outline(Drawing::square(bounds), Pen::new(ink::SOFT_INK, 0.04));
    art.extend([arrows.into(), numbers.into()]);
    Some((art, bounds))
}

/// As an onlooker sees them.
fn piles_of(state: &State, sheet: &Sheet) -> Vec<Pile> {
    let board = state.board();
    let mut seen = state.view(None);
    seen.sort_by_key(|it| !board.is_combat(it.piece));
    let mut piles = IndexMap::<Place, Pile>::new();
    for it in seen {
        let place = board.sheet_place(it.at);
        let Some(empty) = place.and_then(|place| Pile::empty(sheet, board.ground(), place, 0))
        else {
            continue;
        };
        let piece = &board[it.piece];
        let face = match piece.marker {
            Some(_) => {
                let side = piece.side.map(|side| &board[side].id);
                Some(Counter::marker(
                    board.game(),
                    side,
                    board.unit_name(it.piece),
                    "",
                ))
            }
            None => Counter::of(board.game(), &piece.id, it.step, it.order),
        };
        let pile = piles.entry(it.at).or_insert(empty);
        pile.units.push((piece.id.clone(), it.step, it.order));
        pile.faces.extend(face);
    }
    piles.into_values().collect()
}

/// It keeps clear of the numbers on the counters at its ends. Returns a place for its number.
fn draw_arrow(drawing: &mut Drawing, mut points: Vec<Point>, pen: Pen) -> Option<Point> {
    const CLEAR: f64 = 0.5;
    const HEAD: f64 = 0.42;
    points.dedup();
    let [first, second] = *points.first_chunk()?;
    let [before_last, last] = *points.last_chunk()?;
    let outward: Vec2 = (second - first).normalize();
    let way = (last - before_last).normalize();
    let tip = last - way * CLEAR;
    let tail = first + outward * CLEAR;
    let end = points.len() - 1;
    points[0] = tail;
    points[end] = tip - way * 0.8 * HEAD;
    drawing.line(
        points.clone(),
        Pen::new(ink::WHITE.faded(0.85), pen.width + 0.08),
    );
    drawing.arrowhead(tip + way * 0.08, way, HEAD + 0.12, ink::WHITE.faded(0.85));
    drawing.line(points, pen);
    drawing.arrowhead(tip, way, HEAD, pen.color);
    // On an arrow to the next hex, the number would hide all of it.
    let is_short = end == 1 && first.distance(last) < 2.0;
    Some(if is_short {
        first.midpoint(last) + way.turn_90() * 0.55
    } else {
        tail + outward * 0.3
    })
}
