//! A VASSAL module, of one scenario or of all.

mod archive;
mod charts;
mod counting;
mod grid;
mod map_board;
mod numbers;
mod opening;
mod reserves_board;
mod slots;
mod toolbar;
mod traits;
mod windows;
mod xml;

use crate::Export;
use crate::print::map::MapView;
use crate::print::subject::Subject;
use crate::print::{ExportPlan, Part, as_raster, cards, fitted, pieces};
use archive::Archive;
use charts::Card;
use grid::Grid;
use kurbo::{Point, Rect, Size};
use opening::Opening;
use sandtable_format::model::Kind;
use sandtable_format::wording::counted;
use sandtable_scene::render::raster::Pixels;
use sandtable_scene::render::{ExportError, Progress};
use sandtable_scene::{Drawing, ink};
use slots::{SIDE, Slot, Slots};
use windows::{Board, BoardContents};
use xml::Element;

/// The longer side of the overview, in pixels.
const OVERVIEW: f64 = 300.0;

/// The two boards of one scenario, and its cards.
struct ScenarioBoards {
    /// Saved games find its boards by this. With one scenario it is always “Board”.
    board_name: String,
    map: MapView,
    grid: Grid,
    pixels: Pixels,
    on_map: BoardContents,
    reserves: Card,
    in_reserve: BoardContents,
    cards: Vec<Card>,
}

impl ScenarioBoards {
    fn new(subject: &Subject, slots: &mut Slots) -> Result<Self, ExportError> {
        let map = MapView::board(subject);
        let grid = Grid::new(subject.ground(), map.bounds);
        let pixels = Pixels::new(map.bounds.size() * grid::SCALE)?;
        let opening = Opening::new(subject);
        let on_map = map_board::contents(subject, &opening, &grid, pixels, slots);
        let (reserves, in_reserve) = reserves_board::lay_out(subject, &opening, slots);
        // A board that is too long is refused now, and not once it is drawn.
        reserves.pixels()?;
        Ok(Self {
            board_name: slots
                .scenario
                .as_ref()
                .map_or("Board".into(), |id| id.to_string()),
            map,
            grid,
            pixels,
            on_map,
            reserves,
            in_reserve,
            cards: charts::of_scenario(subject),
        })
    }
}

/// A module that is laid out. Its pictures are still to be drawn.
pub(crate) struct Module {
    /// One for each scenario. There is at least one.
    scenarios: Vec<ScenarioBoards>,
    charts: Vec<Card>,
    markers_window: Element,
    /// The rulebook and the errata, by their titles.
    booklets: Vec<(&'static str, Export)>,
    slots: Slots,
}

impl Module {
    pub fn new(subject: &Subject) -> Result<Self, ExportError> {
        let has_several = subject.each_scenario().len() > 1;
        let mut slots = Slots::new(subject.game());
        let markers_window = markers(subject, &mut slots);
        let mut scenarios = Vec::new();
        for scenario in subject.each_scenario() {
            if has_several {
                slots.scenario = scenario.in_force.scenario_id.clone();
            }
            scenarios.push(ScenarioBoards::new(scenario, &mut slots)?);
        }
        let mut booklets = Vec::new();
        for (title, part) in [("Rules of play", Part::Rules), ("Errata", Part::Errata)] {
            booklets.extend(subject.booklet(part).map(|booklet| (title, booklet)));
        }
        Ok(Self {
            scenarios,
            charts: charts::of_game(subject),
            markers_window,
            booklets,
            slots,
        })
    }

    /// All but the maps, in the order of the previews.
    fn cards(&self) -> impl Iterator<Item = &Card> {
        let reserves = self.scenarios.iter().map(|boards| &boards.reserves);
        reserves
            .chain(&self.charts)
            .chain(self.scenarios.iter().flat_map(|boards| &boards.cards))
    }

    fn write_boards(
        &self,
        subject: &Subject,
        archive: &mut Archive,
        progress: &Progress,
    ) -> Result<[Element; 2], ExportError> {
        let mut maps = Vec::new();
        let mut reserves = Vec::new();
        let share = 1.0 / self.scenarios.len() as f64;
        for ((boards, subject), done) in self.scenarios.iter().zip(subject.each_scenario()).zip(0..)
        {
            let progress = progress.part(share * f64::from(done)..share * f64::from(done + 1));
            let png = boards
                .map
                .raster(subject, boards.pixels, boards.grid.to_pixels, |it| {
                    it.png(None, &progress)
                })?;
            maps.push(Board {
                name: &boards.board_name,
                picture: archive.add_large_picture("map", &png)?,
                contents: &boards.on_map,
            });
            reserves.push(Board {
                name: &boards.board_name,
                picture: write_card(subject, &boards.reserves, archive, &progress.part(1.0..1.0))?,
                contents: &boards.in_reserve,
            });
        }
        let Pixels { width, height } = self.scenarios[0].pixels;
        let overview_scale = (OVERVIEW / f64::from(width.max(height))).min(0.2);
        Ok([
            windows::map(&maps, overview_scale),
            windows::reserves(&reserves),
        ])
    }

    fn write_charts(
        &self,
        subject: &Subject,
        archive: &mut Archive,
        progress: &Progress,
    ) -> Result<Element, ExportError> {
        let group = |name: &str, tabs| {
            Element::widget("TabWidget")
                .with("entryName", name)
                .holding(tabs)
        };
        let mut tabs = write_tabs(subject, &self.charts, archive, progress)?;
        for (boards, scenario) in self.scenarios.iter().zip(subject.each_scenario()) {
            let own = write_tabs(scenario, &boards.cards, archive, progress)?;
            match self.scenarios.len() {
                1 => tabs.extend(own),
                _ => tabs.push(group(&scenario.setting(), own)),
            }
        }
        let window = Element::module("ChartWindow")
            .with("name", "Charts")
            .with("text", "Charts");
        Ok(window.holding([group("Charts", tabs)]))
    }

    fn write_counters(
        &self,
        subject: &Subject,
        archive: &mut Archive,
        progress: &Progress,
    ) -> Result<(), ExportError> {
        let bounds = Rect::from_center_size(Point::ZERO, (SIDE, SIDE));
        let pixels = Pixels::new(bounds.size())?;
        for ((name, face), done) in self.slots.faces.iter().zip(0..) {
            let share = f64::from(done) / self.slots.faces.len() as f64;
            let mut edge = Drawing::default();
            edge.outline(
                Drawing::square(bounds),
                sandtable_scene::Pen::new(ink::INK.faded(0.7), 2.0),
            );
            let art = [cards::counter_at(face, Point::ZERO, SIDE, 0.0), edge.into()];
            let png = as_raster(subject, &art, bounds, pixels, |it| {
                it.png(None, &progress.part(share..share))
            })?;
            archive.add(&format!("images/{name}"), &png)?;
        }
        Ok(())
    }

    fn write_help(
        &self,
        archive: &mut Archive,
        progress: &Progress,
    ) -> Result<Element, ExportError> {
        let mut help = Element::module("Documentation");
        for (title, booklet) in &self.booklets {
            let file = format!("{}.pdf", title.replace(' ', "-"));
            archive.add(&file, &booklet.bytes(progress)?)?;
            let entry = Element::module("documentation.BrowserPDFFile");
            help = help.holding([entry.with("title", title).with("pdfFile", file)]);
        }
        Ok(help)
    }

    /// With one scenario, VASSAL's own New Game starts it.
    fn write_scenario_menu(
        &self,
        subject: &Subject,
        archive: &mut Archive,
    ) -> Result<Option<Element>, ExportError> {
        if self.scenarios.len() == 1 {
            return Ok(None);
        }
        let mut menu = Element::module("PredefinedSetup")
            .with("name", "New game")
            .with("isMenu", true);
        for (place, (boards, scenario)) in self
            .scenarios
            .iter()
            .zip(subject.each_scenario())
            .enumerate()
        {
            let mut saved_game = Archive::new();
            saved_game.add(
                "savedGame",
                toolbar::start_of_scenario(scenario, &boards.board_name, place).as_bytes(),
            )?;
            let file = format!("scenario-{}.vsav", place + 1);
            archive.add(&file, &saved_game.finish()?)?;
            let entry = Element::module("PredefinedSetup").with("name", scenario.setting());
            menu = menu.holding([entry.with("useFile", true).with("file", file)]);
        }
        Ok(Some(menu))
    }
}

/// Adds the pictures of some cards, and returns a tab for each.
fn write_tabs(
    subject: &Subject,
    cards: &[Card],
    archive: &mut Archive,
    progress: &Progress,
) -> Result<Vec<Element>, ExportError> {
    let mut tabs = Vec::new();
    for card in cards {
        let picture = write_card(subject, card, archive, progress)?;
        let tab = Element::widget("Chart").with("chartName", &card.name);
        tabs.push(tab.with("fileName", picture));
    }
    Ok(tabs)
}

/// Adds the picture of a card, and returns its name.
fn write_card(
    subject: &Subject,
    card: &Card,
    archive: &mut Archive,
    progress: &Progress,
) -> Result<String, ExportError> {
    let png = as_raster(subject, &card.art, card.bounds, card.pixels()?, |it| {
        it.png(None, progress)
    })?;
    archive.add_large_picture("card", &png)
}

/// An endless supply of each, in a list that scrolls.
fn markers(subject: &Subject, slots: &mut Slots) -> Element {
    let hidden = opening::hidden_force_markers(subject);
    let is_in_the_open = |piece: &pieces::Piece| hidden.iter().all(|slot| slot.id != piece.id);
    let open = pieces::markers(subject).into_iter().map(|(piece, _)| piece);
    let open = Vec::from_iter(open.filter(is_in_the_open).map(Slot::marker));
    let list = Element::widget("ListWidget")
        .with("entryName", "Markers")
        .with("divider", 2.0 * SIDE);
    Element::module("PieceWindow")
        .with("name", "Markers")
        .with("text", "Markers")
        .with("defaultWidth", 340)
        .holding([list.holding(open.into_iter().chain(hidden).map(|slot| slots.add(slot)))])
}

impl ExportPlan for Module {
    fn summary(&self) -> String {
        let Pixels { width, height } = self.scenarios[0].pixels;
        let pieces = counted(self.slots.count as i64, "piece");
        match self.scenarios.len() {
            1 => format!("{pieces}, on a board of {width} × {height} pixels"),
            count => {
                format!("{count} scenarios with {pieces}, on a board of {width} × {height} pixels")
            }
        }
    }

    fn captions(&self) -> Vec<String> {
        ["Map".into()]
            .into_iter()
            .chain(self.cards().map(|card| card.name.clone()))
            .collect()
    }

    fn preview(
        &self,
        subject: &Subject,
        index: usize,
        within: Size,
    ) -> Result<image::RgbaImage, ExportError> {
        let Some(card) = index
            .checked_sub(1)
            .and_then(|index| self.cards().nth(index))
        else {
            let first = &subject.each_scenario()[0];
            return MapView::new(first, &Default::default()).preview(first, within);
        };
        let pixels = fitted(card.bounds.size(), within)?;
        Ok(as_raster(subject, &card.art, card.bounds, pixels, |it| {
            it.image()
        }))
    }

    fn bytes(&self, subject: &Subject, progress: &Progress) -> Result<Vec<u8>, ExportError> {
        let game = subject.game();
        let mut archive = Archive::new();
        let sides = game.sides.keys();
        let sides = sides
            .map(|side| Element::new("entry").text(&traits::safe(&game.name_of(Kind::Side, side))));
        let options = Element::module("GlobalOptions")
            .with("autoReport", "Always")
            .with("nonOwnerUnmaskable", "Never")
            .with("chatterHTMLSupport", "Never")
            .with("inventoryForAll", "Never");
        let mut parts = vec![
            Element::module("BasicCommandEncoder"),
            Element::module("PlayerRoster")
                .with("buttonText", "Retire")
                .holding(sides),
            options,
            toolbar::turn_tracker(subject.each_scenario()),
        ];
        parts.extend(self.write_boards(subject, &mut archive, &progress.part(0.0..0.7))?);
        parts.push(self.markers_window.clone());
        parts.push(self.write_charts(subject, &mut archive, &progress.part(0.7..0.7))?);
        parts.extend([toolbar::inventory(), toolbar::notes()]);
        parts.extend(toolbar::dice(game).into_iter().map(toolbar::dice_button));
        parts.push(self.write_help(&mut archive, &progress.part(0.75..0.75))?);
        parts.extend(self.write_scenario_menu(subject, &mut archive)?);
        self.write_counters(subject, &mut archive, &progress.part(0.8..1.0))?;
        for (name, bytes) in archive::xml_files(subject, parts) {
            archive.add(name, &bytes)?;
        }
        archive.finish()
    }
}
