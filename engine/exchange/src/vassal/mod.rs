//! A VASSAL module of one scenario: a zip of its build file, its name and its pictures.

mod boards;
mod counting;
mod grid;
mod numbers;
mod opening;
mod slots;
mod xml;

use crate::print::flow::Flow;
use crate::print::map::MapView;
use crate::print::subject::Subject;
use crate::print::{Plan, as_raster, cards, fitted, pieces};
use boards::Window;
use grid::Grid;
use kurbo::{Affine, Point, Rect, Size};
use rustc_hash::FxBuildHasher;
use sandtable_format::model::{Die, Game, Kind};
use sandtable_format::wording::counted;
use sandtable_scene::render::Placed;
use sandtable_scene::render::raster::Pixels;
use sandtable_scene::render::{ExportError, Progress};
use sandtable_scene::{Drawing, ink};
use slots::{SIDE, Slot, Slots};
use std::hash::BuildHasher;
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
    art: Vec<Placed>,
    bounds: Rect,
}

impl Card {
    fn new(name: &str, flow: &Flow) -> Self {
        let bounds =
            Rect::new(0.0, 0.0, flow.width, flow.height()).inflate(CARD_MARGIN, CARD_MARGIN);
        let mut paper = Drawing::default();
        paper.fill(Drawing::square(bounds.inflate(2.0, 2.0)), ink::WHITE);
        let art = [paper.into()]
            .into_iter()
            .chain(
                flow.pages(f64::INFINITY)
                    .into_iter()
                    .flat_map(|page| page.art),
            )
            .collect();
        Self {
            name: name.into(),
            art,
            bounds,
        }
    }

    fn to_pixels() -> Affine {
        Affine::translate((CARD_MARGIN, CARD_MARGIN)).then_scale(CARD_SCALE)
    }

    fn pixels(&self) -> Result<Pixels, ExportError> {
        Pixels::new(self.bounds.size() * CARD_SCALE)
    }
}

pub(crate) struct Module {
    map: MapView,
    grid: Grid,
    pixels: Pixels,
    map_window: Window,
    turns_window: Window,
    markers_window: Element,
    /// The board of the Turns window, and then the charts.
    cards: Vec<Card>,
    slots: Slots,
}

impl Module {
    pub fn new(subject: &Subject) -> Result<Self, ExportError> {
        let map = MapView::board(subject);
        let grid = Grid::new(subject.ground(), map.bounds);
        let pixels = Pixels::new(map.bounds.size() * grid::SCALE)?;
        let mut slots = Slots::new(subject.game());
        let map_window = boards::map(subject, &grid, pixels, &mut slots);
        let (reserves, turns_window) = boards::reserves(subject, &mut slots);
        let markers_window = markers(subject, &mut slots);
        let cards: Vec<_> = [reserves].into_iter().chain(charts(subject)).collect();
        for card in &cards {
            card.pixels()?;
        }
        Ok(Self {
            map,
            grid,
            pixels,
            map_window,
            turns_window,
            markers_window,
            cards,
            slots,
        })
    }

    /// All that the build file holds, given the file names of the map's picture and of each card's.
    fn parts(&self, game: &Game, map_picture: &str, card_pictures: &[String]) -> Vec<Element> {
        let sides = game
            .sides
            .keys()
            .map(|side| Element::new("entry").text(&game.name_of(Kind::Side, side)));
        let charts = self.cards.iter().zip(card_pictures).skip(1);
        let tabs = charts.map(|(card, picture)| {
            Element::widget("Chart")
                .with("chartName", &card.name)
                .with("fileName", picture)
        });
        let tabs = Element::widget("TabWidget")
            .with("entryName", "Charts")
            .holding(tabs);
        let mut parts = vec![
            Element::module("BasicCommandEncoder"),
            Element::module("PlayerRoster")
                .with("buttonText", "Retire")
                .holding(sides),
            Element::module("GlobalOptions").with("autoReport", "Always"),
            self.map_window.element(map_picture),
            self.turns_window.element(&card_pictures[0]),
            self.markers_window.clone(),
            Element::module("ChartWindow")
                .with("name", "Charts")
                .with("text", "Charts")
                .holding([tabs]),
        ];
        parts.extend(dice(game).into_iter().map(dice_button));
        parts
    }
}

/// The two XML files of a module, by name.
fn xml_files(subject: &Subject, parts: Vec<Element>) -> [(&'static str, Vec<u8>); 2] {
    let name = format!("{}: {}", subject.game().title(), subject.setting());
    let name = name.trim_end_matches(": ");
    let version = version(subject);
    let description = format!("Made with Sandtable, {}", subject.date());
    let build = Element::new("VASSAL.build.GameModule")
        .with("name", name)
        .with("version", &version)
        .with("description", &description)
        .with("VassalVersion", VASSAL_VERSION)
        .with("nextPieceSlotId", numbers::FIRST_UNUSED)
        .holding(parts);
    let data = [
        ("version", &*version),
        ("VassalVersion", VASSAL_VERSION),
        ("description", &description),
        ("name", name),
    ];
    let data = data.map(|(tag, text)| Element::new(tag).text(&text.replace('\t', " ")));
    [
        ("buildFile.xml", build.file()),
        (
            "moduledata",
            Element::new("data").with("version", 1).holding(data).file(),
        ),
    ]
}

/// The fingerprint, and a checksum of the pixels of the designer's pictures if there are any.
fn version(subject: &Subject) -> String {
    let mut pixels = flate2::Crc::new();
    let mut has_pictures = false;
    for picture in subject
        .pictures_given_out()
        .iter()
        .filter_map(|path| subject.pictures.get(path).ok())
    {
        has_pictures = true;
        pixels.update(&picture.width().to_be_bytes());
        pixels.update(picture.as_raw());
    }
    if has_pictures {
        format!("{}-{:08X}", subject.fingerprint(), pixels.sum())
    } else {
        subject.fingerprint()
    }
}

/// VASSAL cuts a large picture into tiles and keeps them under its name, so the name must change with the picture.
/// A CRC of the whole file would not do, since each chunk of a PNG ends in its own.
fn name_by_contents(stem: &str, png: &[u8]) -> String {
    format!("{stem}-{:016x}.png", FxBuildHasher.hash_one(png))
}

fn dice_button(die: Die) -> Element {
    let name = if die.faces.low == 1 {
        die.to_string()
    } else {
        format!("Die {die}")
    };
    Element::module("DiceButton")
        .with("name", &name)
        .with("text", &name)
        .with("nDice", die.count)
        .with("nSides", die.faces.high - die.faces.low + 1)
        .with("plus", die.faces.low - 1)
        .with("reportTotal", true)
}

fn charts(subject: &Subject) -> Vec<Card> {
    let game = subject.game();
    let mut all = Vec::new();
    let mut add = |name: &str, write: &dyn Fn(&mut Flow)| {
        let mut flow = Flow::new(CARD_WIDTH, f64::INFINITY);
        write(&mut flow);
        if !flow.is_empty() {
            all.push(Card::new(name, &flow));
        }
    };
    add("Terrain", &|flow| cards::charts::terrain(flow, subject));
    add("Combat", &|flow| cards::charts::tables(flow, subject));
    add("Special rules", &|flow| {
        cards::special::rules(flow, subject)
    });
    add("Sequence", &|flow| cards::charts::sequence(flow, subject));
    add("Counters", &|flow| cards::legend::card(flow, subject));
    for id in game.tracks.keys() {
        add(&game.name_of(Kind::Track, id), &|flow| {
            cards::track::rules(flow, subject, id)
        });
    }
    add("Scenario", &|flow| {
        cards::scenario::for_module(flow, subject)
    });
    for id in game.sides.keys() {
        add(&game.name_of(Kind::Side, id), &|flow| {
            cards::set_up::for_module(flow, subject, id)
        });
    }
    add("Notes", &|flow| cards::notes(flow, subject));
    all
}

/// An endless supply of each.
fn markers(subject: &Subject, slots: &mut Slots) -> Element {
    let pieces = pieces::markers(subject)
        .into_iter()
        .map(|(piece, _)| slots.add(Slot::marker(piece)));
    let panel = Element::widget("PanelWidget")
        .with("entryName", "Markers")
        .with("fixed", true)
        .with("nColumns", 3);
    Element::module("PieceWindow")
        .with("name", "Markers")
        .with("text", "Markers")
        .holding([panel.holding(pieces)])
}

/// Each kind of die that the game rolls.
fn dice(game: &Game) -> Vec<Die> {
    let chances = game
        .scenarios
        .values()
        .flat_map(|scenario| scenario.reinforcements.values())
        .filter_map(|entry| entry.chance);
    let named = game
        .tables
        .values()
        .map(|table| table.die)
        .chain(game.tracks.values().map(|track| track.die));
    let named = named
        .chain(game.rules.morale.iter().map(|morale| morale.die))
        .chain(chances.map(|chance| chance.die))
        .chain(
            game.rules
                .events
                .values()
                .filter_map(|event| Some(event.chance?.die)),
        )
        .chain(
            game.rules
                .effects()
                .filter_map(|effect| effect.roll.map(Some)),
        );
    let dice: indexmap::IndexMap<_, _> = named
        .map(Option::unwrap_or_default)
        .map(|die| (die.to_string(), die))
        .collect();
    if dice.is_empty() {
        vec![Die::default()]
    } else {
        dice.into_values().collect()
    }
}

impl Plan for Module {
    fn summary(&self) -> String {
        let Pixels { width, height } = self.pixels;
        format!(
            "{}, on a board of {width} × {height} pixels",
            counted(self.slots.count as i64, "piece")
        )
    }

    fn captions(&self) -> Vec<String> {
        ["Map".into()]
            .into_iter()
            .chain(self.cards.iter().map(|card| card.name.clone()))
            .collect()
    }

    fn preview(
        &self,
        subject: &Subject,
        index: usize,
        within: Size,
    ) -> Result<image::RgbaImage, ExportError> {
        match index.checked_sub(1).map(|index| &self.cards[index]) {
            None => MapView::new(subject, &Default::default()).preview(subject, within),
            Some(card) => Ok(as_raster(
                subject,
                &card.art,
                card.bounds,
                fitted(card.bounds.size(), within)?,
                |it| it.image(),
            )),
        }
    }

    fn bytes(&self, subject: &Subject, progress: &Progress) -> Result<Vec<u8>, ExportError> {
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        let mut add = |name: &str, bytes: &[u8]| {
            let method = if name.ends_with(".png") {
                CompressionMethod::Stored
            } else {
                CompressionMethod::Deflated
            };
            archive
                .start_file(name, SimpleFileOptions::DEFAULT.compression_method(method))
                .map_err(ExportError::failed)?;
            archive.write_all(bytes).map_err(ExportError::failed)
        };
        let map = self
            .map
            .raster(subject, self.pixels, self.grid.to_pixels, |it| {
                it.png(None, &progress.part(0.0..0.7))
            })?;
        let map_picture = name_by_contents("map", &map);
        add(&format!("images/{map_picture}"), &map)?;
        let total = (self.cards.len() + self.slots.faces.len()) as f64;
        let mut done = (0..).map(|index| 0.7 + 0.3 * f64::from(index) / total);
        let mut draw = |art: &[Placed], bounds, pixels| {
            let progress = done
                .next()
                .map_or(progress.clone(), |share| progress.part(share..share));
            as_raster(subject, art, bounds, pixels, |it| it.png(None, &progress))
        };
        let mut card_pictures = Vec::new();
        for (number, card) in (1..).zip(&self.cards) {
            let png = draw(&card.art, card.bounds, card.pixels()?)?;
            let name = name_by_contents(&format!("card-{number}"), &png);
            add(&format!("images/{name}"), &png)?;
            card_pictures.push(name);
        }
        let bounds = Rect::from_center_size(Point::ZERO, (SIDE, SIDE));
        for (name, face) in &self.slots.faces {
            let mut edge = Drawing::default();
            edge.outline(
                Drawing::square(bounds),
                sandtable_scene::Pen::new(ink::INK.faded(0.7), 2.0),
            );
            let art = [cards::counter_at(face, Point::ZERO, SIDE, 0.0), edge.into()];
            add(
                &format!("images/{name}"),
                &draw(&art, bounds, Pixels::new(bounds.size())?)?,
            )?;
        }
        for (name, bytes) in xml_files(
            subject,
            self.parts(subject.game(), &map_picture, &card_pictures),
        ) {
            add(name, &bytes)?;
        }
        Ok(archive.finish().map_err(ExportError::failed)?.into_inner())
    }
}
