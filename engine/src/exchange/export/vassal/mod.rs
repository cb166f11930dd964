//! A VASSAL module of one scenario: a zip of its build file, its name and its pictures.

mod boards;
mod grid;
mod slots;
mod xml;

use super::map::MapView;
use super::subject::Subject;
use super::{ExportError, Plan, Progress, as_raster, cards, fitted, pieces};
use crate::exchange::flow::Flow;
use crate::exchange::render::{Placed, raster::Pixels};
use crate::model::{Die, Game, Kind};
use crate::scene::{Drawing, ink};
use grid::Grid;
use kurbo::{Affine, Point, Rect, Size};
use slots::{SIDE, Slots};
use std::io::Write;
use xml::Element;
use zip::{CompressionMethod, write::SimpleFileOptions};

/// VASSAL 3.7 and later open it.
const VASSAL_VERSION: &str = "3.7.0";
/// A chart is laid out in points, like a page, and shown at this many pixels to one.
const CARD_SCALE: f64 = 1.7;
const CARD_WIDTH: f64 = 520.0;
const CARD_MARGIN: f64 = 16.0;

/// A column as one picture.
struct Card {
    name: String,
    file: String,
    art: Vec<Placed>,
    bounds: Rect,
}

impl Card {
    fn new(name: &str, file: String, flow: &Flow) -> Self {
        let (bounds, mut paper) =
            (Rect::new(0.0, 0.0, flow.width, flow.height()).inflate(CARD_MARGIN, CARD_MARGIN), Drawing::default());
        paper.fill(Drawing::square(bounds.inflate(2.0, 2.0)), ink::WHITE);
        let art = [paper.into()].into_iter().chain(flow.pages(f64::INFINITY).concat()).collect();
        Self { name: name.into(), file, art, bounds }
    }

    fn to_pixels() -> Affine {
        Affine::translate((CARD_MARGIN, CARD_MARGIN)).then_scale(CARD_SCALE)
    }

    fn pixels(&self) -> Result<Pixels, ExportError> {
        Pixels::new(self.bounds.size() * CARD_SCALE)
    }
}

pub(super) struct Module {
    map: MapView,
    grid: Grid,
    pixels: Pixels,
    cards: Vec<Card>,
    slots: Slots,
    files: [(&'static str, Vec<u8>); 2],
}

impl Module {
    pub fn new(subject: &Subject) -> Result<Self, ExportError> {
        let (game, map, mut slots) = (subject.game(), MapView::board(subject, true), Slots::default());
        let (grid, pixels) = (Grid::new(subject.ground(), map.bounds), Pixels::new(map.bounds.size() * grid::SCALE)?);
        let (board, (reserves, turns), charts) =
            (boards::map(subject, &grid, pixels, &mut slots), boards::reserves(subject, &mut slots), charts(subject));
        let sides = game.sides.keys().map(|side| Element::new("entry").text(&game.name_of(Kind::Side, side)));
        let tabs = charts
            .iter()
            .map(|card| Element::widget("Chart").with("chartName", &card.name).with("fileName", &card.file));
        let mut parts = vec![
            Element::module("BasicCommandEncoder"),
            Element::module("PlayerRoster").with("buttonText", "Retire").holding(sides),
            Element::module("GlobalOptions").with("autoReport", "Always"),
            board,
            turns,
            markers(subject, &mut slots),
            Element::module("ChartWindow").with("name", "Charts").with("text", "Charts").holding([Element::widget(
                "TabWidget",
            )
            .with("entryName", "Charts")
            .holding(tabs)]),
        ];
        parts.extend(dice(game).into_iter().map(|die| {
            let name = if die.faces.low == 1 { die.to_string() } else { format!("Die {die}") };
            let button = Element::module("DiceButton").with("name", &name).with("text", &name).with("nDice", die.count);
            button
                .with("nSides", die.faces.high - die.faces.low + 1)
                .with("plus", die.faces.low - 1)
                .with("reportTotal", true)
        }));
        // VASSAL keeps a map's tiles under the name and version, so the version must change with the picture.
        let (name, version) = (format!("{}: {}", game.title(), subject.setting()), subject.fingerprint());
        let (name, description) = (name.trim_end_matches(": "), format!("Made with Sandtable, {}", subject.date()));
        let build = Element::new("VASSAL.build.GameModule")
            .with("name", name)
            .with("version", &version)
            .with("description", &description);
        let build = build.with("VassalVersion", VASSAL_VERSION).with("nextPieceSlotId", slots.count + 1).holding(parts);
        let data =
            [("version", &*version), ("VassalVersion", VASSAL_VERSION), ("description", &description), ("name", name)];
        let data = Element::new("data")
            .with("version", 1)
            .holding(data.map(|(tag, text)| Element::new(tag).text(&text.replace('\t', " "))));
        let cards: Vec<_> = [reserves].into_iter().chain(charts).collect();
        cards.iter().try_for_each(|card| card.pixels().map(drop))?;
        Ok(Self {
            map,
            grid,
            pixels,
            cards,
            slots,
            files: [("buildFile.xml", build.file()), ("moduledata", data.file())],
        })
    }
}

fn charts(subject: &Subject) -> Vec<Card> {
    let (game, mut all) = (subject.game(), Vec::new());
    let mut add = |name: &str, write: &dyn Fn(&mut Flow)| {
        let mut flow = Flow::new(CARD_WIDTH, f64::INFINITY);
        write(&mut flow);
        if !flow.is_empty() {
            all.push(Card::new(name, format!("chart-{}.png", all.len() + 1), &flow));
        }
    };
    add("Terrain", &|flow| cards::charts::terrain(flow, subject));
    add("Combat", &|flow| cards::charts::tables(flow, subject));
    add("Sequence", &|flow| cards::charts::sequence(flow, subject));
    add("Counters", &|flow| cards::legend::card(flow, subject));
    game.tracks
        .keys()
        .for_each(|id| add(&game.name_of(Kind::Track, id), &|flow| cards::track::rules(flow, subject, id)));
    game.sides.keys().for_each(|id| add(&game.name_of(Kind::Side, id), &|flow| cards::set_up::card(flow, subject, id)));
    add("Notes", &|flow| cards::notes(flow, subject));
    all
}

/// An endless supply of each.
fn markers(subject: &Subject, slots: &mut Slots) -> Element {
    let pieces = pieces::markers(subject).into_iter().map(|(pieces::Piece { front, back }, _)| {
        let (name, has_back) = (front.name.clone(), front != back);
        let faces = [front].into_iter().chain(has_back.then_some(back));
        slots.add(
            &name,
            faces.map(|face| (face.clone(), if has_back { face.factors } else { String::new() })).collect(),
            1,
            true,
        )
    });
    let panel = Element::widget("PanelWidget").with("entryName", "Markers").with("fixed", true).with("nColumns", 3);
    Element::module("PieceWindow").with("name", "Markers").with("text", "Markers").holding([panel.holding(pieces)])
}

/// Each kind of die that the game rolls.
fn dice(game: &Game) -> Vec<Die> {
    let chances =
        game.scenarios.values().flat_map(|scenario| scenario.reinforcements.values()).filter_map(|entry| entry.chance);
    let named = game.tables.values().map(|table| table.die).chain(game.tracks.values().map(|track| track.die));
    let named = named.chain(game.rules.morale.iter().map(|morale| morale.die)).chain(chances.map(|chance| chance.die));
    let dice: indexmap::IndexMap<_, _> =
        named.map(Option::unwrap_or_default).map(|die| (die.to_string(), die)).collect();
    if dice.is_empty() { vec![Die::default()] } else { dice.into_values().collect() }
}

impl Plan for Module {
    fn summary(&self) -> String {
        let Pixels { width, height } = self.pixels;
        format!("{}, on a board of {width} × {height} pixels", cards::counted(self.slots.count as i64, "piece"))
    }

    fn captions(&self) -> Vec<String> {
        ["Map".into()].into_iter().chain(self.cards.iter().map(|card| card.name.clone())).collect()
    }

    fn preview(&self, subject: &Subject, index: usize, within: Size) -> Result<image::RgbaImage, ExportError> {
        match index.checked_sub(1).map(|index| &self.cards[index]) {
            None => MapView::new(subject, &Default::default()).preview(subject, within),
            Some(card) => {
                Ok(as_raster(subject, &card.art, card.bounds, fitted(card.bounds.size(), within)?, |it| it.image()))
            }
        }
    }

    fn bytes(&self, subject: &Subject, progress: &Progress) -> Result<Vec<u8>, ExportError> {
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        let mut add = |name: &str, bytes: &[u8]| {
            let method = if name.ends_with(".png") { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            archive
                .start_file(name, SimpleFileOptions::DEFAULT.compression_method(method))
                .map_err(ExportError::failed)?;
            archive.write_all(bytes).map_err(ExportError::failed)
        };
        self.files.iter().try_for_each(|(name, bytes)| add(name, bytes))?;
        let map =
            self.map.raster(subject, self.pixels, self.grid.to_pixels, |it| it.png(None, &progress.part(0.0..0.7)))?;
        add(&format!("images/{}", boards::MAP_PICTURE), &map)?;
        let total = (self.cards.len() + self.slots.faces.len()) as f64;
        let mut done = (0..).map(|index| 0.7 + 0.3 * f64::from(index) / total);
        let mut picture = |name: &str, art: &[Placed], bounds, pixels| {
            let progress = done.next().map_or(progress.clone(), |share| progress.part(share..share));
            add(&format!("images/{name}"), &as_raster(subject, art, bounds, pixels, |it| it.png(None, &progress))?)
        };
        self.cards.iter().try_for_each(|card| picture(&card.file, &card.art, card.bounds, card.pixels()?))?;
        for (index, face) in self.slots.faces.iter().enumerate() {
            let (bounds, mut edge) = (Rect::from_center_size(Point::ZERO, (SIDE, SIDE)), Drawing::default());
            edge.outline(Drawing::square(bounds), crate::scene::Pen::new(ink::INK.faded(0.7), 2.0));
            let art = [cards::counter_at(face, Point::ZERO, SIDE, 0.0), edge.into()];
            picture(&slots::picture_name(index), &art, bounds, Pixels::new(bounds.size())?)?;
        }
        Ok(archive.finish().map_err(ExportError::failed)?.into_inner())
    }
}
