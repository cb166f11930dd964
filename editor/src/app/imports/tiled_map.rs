//! The dialog that takes in a Tiled map, and says which terrain each of its tiles becomes.

use super::controls::Choice;
use super::tiled_layers;
use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::files::leaving::Next;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::canvas::paint_in;
use crate::jobs::{Errand, Revision, Worker};
use crate::state::{Notice, Selection, Workspace};
use crate::theme::{self, colors};
use crate::widgets::looks::{ready_made_swatch, terrain_option};
use crate::widgets::{
    self, Button, fields::text_box, icons, line_of_text, menu_heading, note, option, segmented,
};
use crate::words::{capitalised, count};
use egui::{Align2, Context, Id, Rect, RichText, ScrollArea, Sense, TextureHandle, Ui, vec2};
use sandtable_engine::Severity;
use sandtable_exchange::import::tiled::{Becomes, Tile, TiledError, TiledMap};
use sandtable_format::edit::{ChartPart, ReadyMade};
use sandtable_format::hex::Orientation;
use sandtable_format::model::{Game, Ground, Kind};
use sandtable_scene::{Drawing, TerrainStyle, terrain_look, terrain_swatch};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const WIDTH: f32 = 720.0;
const ROW_HEIGHT: f32 = 44.0;

struct MapImport {
    file: PathBuf,
    revision: Revision,
    reader: Worker<Result<TiledMap, TiledError>>,
    /// Absent while the file is being read.
    read: Option<Result<Mapping, String>>,
}

struct Mapping {
    map: Arc<TiledMap>,
    pictures: Vec<Option<TextureHandle>>,
    /// For each layer, whether it is to be taken in. The map follows once it has been made again.
    ticks: Vec<bool>,
    remaking: Errand<Result<TiledMap, TiledError>>,
    /// What was chosen for the tiles that the map had with other layers, by their names.
    earlier_fates: [HashMap<String, Becomes>; 2],
    /// Whether it replaces the open game's map, or else makes a new game.
    replaces: bool,
    /// For a new game and for the open one, so that looking at one does not lose the other.
    fates: [Vec<Becomes>; 2],
    proposed: [Vec<Becomes>; 2],
    refusal: Option<String>,
}

/// A line of a tile's list. Its picture is drawn only while it shows.
type Offer<'a> = (String, Becomes, Box<dyn Fn() -> Drawing + 'a>);

/// Whether a dropped file is meant as a Tiled map.
pub fn is_tiled(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default();
    ["tmx", "tmj", "json"]
        .iter()
        .any(|known| ending.eq_ignore_ascii_case(known))
}

impl MapImport {
    fn poll(&self) -> Option<Result<TiledMap, String>> {
        let file = self.file.clone();
        Some(
            match self.reader.poll(self.revision, || {
                Box::new(move |_| Some(TiledMap::read(&file)))
            })? {
                Ok(read) => read.map_err(|error| format!("{}.", capitalised(&error.to_string()))),
                Err(_) => Err("Sandtable met a fault of its own while reading it.".into()),
            },
        )
    }
}

impl Dialog for MapImport {
    type Answer = Choice;

    fn ask(&mut self, ui: &mut Ui, session: Option<&Session>) -> Option<Self::Answer> {
        let open = session.map(|session| (session.project.game(), session.project.ground()));
        if self.read.is_none() {
            self.read = self
                .poll()
                .map(|read| read.map(|map| Mapping::new(ui, map, open.map(|(game, _)| game))));
        }
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        widgets::title(ui, "Import a Tiled map");
        let (verb, obstacle) = match &mut self.read {
            None => {
                note(ui, format!("Reading {name}…"));
                ("Import", Some("The file is still being read.".into()))
            }
            Some(Err(cause)) => {
                ui.label(
                    RichText::new(format!("{name} cannot be imported.")).color(colors(ui).error),
                );
                ui.label(&*cause);
                ("Import", Some(cause.clone()))
            }
            Some(Ok(mapping)) => {
                mapping.show(ui, &name, open);
                (
                    if mapping.replaces {
                        "Replace the map"
                    } else {
                        "Make the game"
                    },
                    mapping.obstacle(),
                )
            }
        };
        let (file, verdict) = egui::Sides::new().height(theme::CONTROL_HEIGHT).show(
            ui,
            |ui| {
                let button = Button::new("Choose another file…")
                    .tip("Import another Tiled map instead")
                    .icon(icons::FOLDER);
                if button.clicked(ui) {
                    Some(Choice::ChooseFile)
                } else {
                    None
                }
            },
            |ui| {
                let imports = Button::new(verb)
                    .tip("Bring in the map, with the terrains chosen above")
                    .primary()
                    .unless(obstacle)
                    .clicked(ui);
                let cancels = Button::cancel().clicked(ui);
                if imports {
                    Some(Choice::Import)
                } else if cancels {
                    Some(Choice::Cancel)
                } else {
                    None
                }
            },
        );
        file.or(verdict)
    }

    fn answer(mut self, choice: Choice, app: &mut App, ctx: &Context) {
        match (choice, &mut self.read, &mut app.session) {
            (Choice::ChooseFile, ..) => app.choose_file(OpenTiledMap(Some(self)), ctx),
            (Choice::Import, Some(Ok(mapping)), Some(session)) if mapping.replaces => {
                session.replace_map(mapping)
            }
            (Choice::Import, Some(Ok(mapping)), _) => match mapping.map.as_game(mapping.fates()) {
                Ok(source) => app.leave_for(Next::Unsaved(source.into()), ctx),
                Err(error) => {
                    mapping.refusal = Some(capitalised(&error.to_string()));
                    app.open_dialog(self);
                }
            },
            _ => {}
        }
    }

    /// A stray click or key must not cost the choices that have been made.
    fn resists_dismissal(&self) -> bool {
        matches!(&self.read, Some(Ok(mapping)) if mapping.fates != mapping.proposed || !mapping.has_proposed_layers())
    }

    fn is_busy(&self) -> bool {
        self.read.as_ref().is_none_or(|read| {
            read.as_ref()
                .is_ok_and(|mapping| mapping.remaking.is_busy())
        })
    }
}

/// With the dialog to go back to, if a map has been chosen before.
#[derive(Default)]
pub struct OpenTiledMap(Option<MapImport>);

impl Purpose for OpenTiledMap {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("Tiled map", "tmx")
    }

    fn filter(&self) -> (String, Vec<&'static str>) {
        ("Tiled map".into(), vec!["tmx", "tmj", "json", "xml"])
    }

    fn give_up(self: Box<Self>, app: &mut App) {
        if let Some(form) = self.0 {
            app.open_dialog(form);
        }
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, ctx: &Context) {
        app.open_tiled_map(file, ctx);
    }
}

impl Mapping {
    fn new(ui: &Ui, map: TiledMap, game: Option<&Game>) -> Self {
        let picture = |tile: &Tile| {
            let pixels = tile.thumbnail.as_ref()?;
            let size = [pixels.width() as usize, pixels.height() as usize];
            let image = egui::ColorImage::from_rgba_unmultiplied(size, pixels.as_raw());
            Some(
                ui.ctx()
                    .load_texture("tile", image, egui::TextureOptions::LINEAR),
            )
        };
        let proposed = [map.proposal(None), map.proposal(game)];
        Self {
            pictures: map.tiles.iter().map(picture).collect(),
            ticks: map.layers.iter().map(|layer| layer.is_taken).collect(),
            remaking: Errand::default(),
            earlier_fates: Default::default(),
            replaces: game.is_some(),
            fates: proposed.clone(),
            proposed,
            map: Arc::new(map),
            refusal: None,
        }
    }

    fn has_proposed_layers(&self) -> bool {
        self.map
            .layers
            .iter()
            .zip(&self.ticks)
            .all(|(layer, &is_ticked)| is_ticked == layer.doubt.is_none())
    }

    /// Takes up the map with the layers that are ticked, and keeps what has been chosen for each tile.
    fn take_up(&mut self, ui: &Ui, map: TiledMap, game: Option<&Game>) {
        let mut next = Self::new(ui, map, game);
        next.replaces = self.replaces;
        next.earlier_fates = std::mem::take(&mut self.earlier_fates);
        for (list, earlier) in next.earlier_fates.iter_mut().enumerate() {
            let names = self.map.tiles.iter().map(|tile| tile.name.clone());
            earlier.extend(names.zip(self.fates[list].iter().cloned()));
            for (tile, fate) in next.map.tiles.iter().zip(&mut next.fates[list]) {
                if let Some(chosen) = earlier.get(&tile.name) {
                    *fate = chosen.clone();
                }
            }
        }
        std::mem::swap(&mut next.remaking, &mut self.remaking);
        *self = next;
    }

    fn show_layers(&mut self, ui: &mut Ui) {
        if tiled_layers::show(ui, &self.map.layers, &mut self.ticks) {
            let map = self.map.clone();
            let ticks = self.ticks.clone();
            self.remaking
                .start(ui.ctx(), move |_| map.with_layers(&ticks));
        }
    }

    fn fates(&self) -> &[Becomes] {
        &self.fates[usize::from(self.replaces)]
    }

    fn obstacle(&self) -> Option<String> {
        if !self
            .map
            .layers
            .iter()
            .map(|layer| &layer.is_taken)
            .eq(&self.ticks)
        {
            return Some(
                self.refusal
                    .clone()
                    .unwrap_or("The layers are still being read.".into()),
            );
        }
        if self
            .fates()
            .iter()
            .any(|fate| matches!(fate, Becomes::Named(name) if name.trim().is_empty()))
        {
            return Some("Each new terrain needs a name.".into());
        }
        self.fates()
            .iter()
            .all(|fate| *fate == Becomes::Nothing)
            .then(|| "Every tile is left out.".into())
    }

    fn show(&mut self, ui: &mut Ui, name: &str, open: Option<(&Game, &Ground)>) {
        match self.remaking.collect() {
            Some(Ok(Ok(map))) => self.take_up(ui, map, open.map(|(game, _)| game)),
            Some(Ok(Err(error))) => {
                self.refusal = Some(format!("{}.", capitalised(&error.to_string())))
            }
            Some(Err(_)) => {
                self.refusal =
                    Some("Sandtable met a fault of its own while reading the layers.".into())
            }
            None => {}
        }
        let map = self.map.clone();
        ui.set_width(WIDTH);
        let hexes = if map.layout.orientation == Orientation::Flat {
            "flat-topped"
        } else {
            "pointy-topped"
        };
        let size = format!("{} × {}", map.columns(), map.rows());
        let tiles = count(map.tiles.len(), "kind");
        note(
            ui,
            format!(
                "{name} · {size}, {hexes} · {} · {tiles} of tile",
                count(map.hex_count(), "hex")
            ),
        );
        if open.is_some() {
            let choices = [(true, "As the map of this game"), (false, "As a new game")];
            self.replaces =
                segmented(ui, 380.0, &choices, Some(self.replaces)).unwrap_or(self.replaces);
        }
        let open = if self.replaces { open } else { None };
        let mut room = ui.ctx().content_rect().height() - 400.0;
        if map.layers.len() > 1 {
            self.show_layers(ui);
            room -= tiled_layers::height(&map.layers) + 40.0;
        }
        let (head, _) = ui.allocate_exact_size(vec2(WIDTH, 14.0), Sense::hover());
        for (left, title) in [(0.0, "TILE"), (290.0, "BECOMES")] {
            let at = head.left_center() + vec2(left, 0.0);
            line_of_text(
                ui,
                at,
                Align2::LEFT_CENTER,
                title,
                theme::bold(10.5),
                colors(ui).faint,
                200.0,
            );
        }
        let height = room
            .max(3.0 * ROW_HEIGHT)
            .min(ROW_HEIGHT * map.tiles.len() as f32);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            let list = ScrollArea::vertical()
                .id_salt("tiles")
                .max_height(height)
                .min_scrolled_height(height);
            list.auto_shrink(false)
                .show_rows(ui, ROW_HEIGHT, map.tiles.len(), |ui, rows| {
                    for index in rows {
                        self.show_tile(ui, index, open.map(|(game, _)| game));
                    }
                });
        });
        ScrollArea::vertical()
            .id_salt("notes")
            .max_height(96.0)
            .show(ui, |ui| self.show_notes(ui, open));
    }

    fn show_notes(&self, ui: &mut Ui, open: Option<(&Game, &Ground)>) {
        let map = &self.map;
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.spacing_mut().interact_size.y = 16.0;
        let differs = |it: &&Ground| {
            (it.columns, it.rows, it.layout) != (map.columns(), map.rows(), map.layout)
        };
        let warning = open.map(|(_, ground)| ground).filter(differs).map(|ground| {
            format!(
                "This game's map is {} × {}{}. Set-ups, roads, hexsides and names keep their hex numbers, and Findings \
                 will list those that no longer fit. Undo brings the old map back.",
                ground.columns,
                ground.rows,
                if ground.layout == map.layout { "" } else { ", with its hexes laid another way" }
            )
        });
        for (severity, text) in [
            (Severity::Error, &self.refusal),
            (Severity::Warning, &warning),
        ] {
            if let Some(text) = text {
                ui.horizontal_top(|ui| {
                    widgets::severity_icon(ui, severity);
                    ui.add(egui::Label::new(RichText::new(text).size(12.0)).wrap());
                });
            }
        }
        note(
            ui,
            "A new terrain costs 1 to enter until you change it under Rules. An empty cell is no hex.",
        );
        for text in &map.notes {
            note(ui, text);
        }
    }

    fn show_tile(&mut self, ui: &mut Ui, index: usize, game: Option<&Game>) {
        let map = self.map.clone();
        let colors = colors(ui);
        let tile = &map.tiles[index];
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        ui.painter()
            .hline(row.x_range(), row.top() + 0.5, (1.0, colors.line));
        let square = |left: f32| {
            Rect::from_center_size(row.left_center() + vec2(left + 18.0, 0.0), vec2(36.0, 36.0))
        };
        match &self.pictures[index] {
            Some(picture) => {
                let size =
                    picture.resolution_vec2() * (36.0 / picture.resolution_vec2().max_elem());
                egui::Image::new(picture)
                    .paint_at(ui, Rect::from_center_size(square(0.0).center(), size));
            }
            None => {
                _ = ui.painter().rect_stroke(
                    square(0.0).shrink(3.0),
                    4,
                    (1.0, colors.line),
                    egui::StrokeKind::Inside,
                )
            }
        }
        let lines = [
            (-8.0, &tile.name, 13.0, colors.text),
            (9.0, &count(tile.hexes, "hex"), 12.0, colors.faint),
        ];
        for (drop, text, size, ink) in lines {
            line_of_text(
                ui,
                row.left_center() + vec2(48.0, drop),
                Align2::LEFT_CENTER,
                text,
                theme::body(size),
                ink,
                205.0,
            );
        }
        icons::RIGHT.paint(
            ui.painter(),
            row.left_center() + vec2(268.0, 0.0),
            colors.faint,
        );
        let (shown, swatch) = self.outcome(index, game);
        paint_in(ui.painter(), &swatch, (2.0, 1.8), square(290.0));
        let ui = &mut widgets::within(ui, index, row.with_min_x(row.left() + 336.0));
        widgets::dropdown(
            ui,
            &format!("Terrain of {}", tile.name),
            None,
            &shown,
            180.0,
            |ui| {
                if let Some(fate) = self.offer(ui, index, game) {
                    self.fates[usize::from(self.replaces)][index] = fate;
                }
            },
        );
        if let Becomes::Named(name) = &mut self.fates[usize::from(self.replaces)][index] {
            let label = format!("Name for {}", tile.name);
            let width = ui.available_width() - 4.0;
            text_box(
                ui,
                Id::unique(("tile name", index)),
                &label,
                name,
                "Its name",
                width,
            );
        }
    }

    /// The first tile that is given this name, whose colour the terrain takes.
    fn first_named(&self, name: &str) -> Option<usize> {
        let plain = |name: &str| name.trim().to_lowercase();
        self.fates()
            .iter()
            .position(|fate| matches!(fate, Becomes::Named(other) if plain(other) == plain(name)))
    }

    fn swatch_of_new(&self, index: usize, name: &str) -> Drawing {
        let tile = &self.map.tiles[index];
        terrain_swatch(TerrainStyle::new(tile.look_as(name), tile.color, None))
    }

    /// What a tile becomes, in words and as a picture.
    fn outcome(&self, index: usize, game: Option<&Game>) -> (String, Drawing) {
        match (&self.fates()[index], game) {
            (Becomes::Named(name), _) => {
                let first = self.first_named(name).unwrap_or(index);
                (
                    if first == index {
                        "A new terrain"
                    } else {
                        "The same as"
                    }
                    .into(),
                    self.swatch_of_new(first, name),
                )
            }
            (Becomes::Known(id), Some(game)) => {
                let look = terrain_look(game, game.terrain.get_index_of(id).unwrap_or(0));
                (game.name_of(Kind::Terrain, id), terrain_swatch(look))
            }
            (Becomes::ReadyMade(kind), _) => (kind.name.clone(), ready_made_swatch(kind)),
            _ => ("Left out".into(), Drawing::default()),
        }
    }

    fn offer(&self, ui: &mut Ui, index: usize, game: Option<&Game>) -> Option<Becomes> {
        let now = &self.fates()[index];
        let own = Becomes::Named(self.map.tiles[index].name.clone());
        let mut chosen = None;
        for (name, fate) in [("A new terrain", own), ("Leave it out", Becomes::Nothing)] {
            if option(ui, name, *now == fate) {
                chosen = Some(fate);
            }
        }
        let mut list = |ui: &mut Ui, title: &str, choices: Vec<Offer>| {
            if !choices.is_empty() {
                menu_heading(ui, title);
            }
            for (name, fate, swatch) in choices {
                if terrain_option(ui, &name, *now == fate, swatch) {
                    chosen = Some(fate);
                }
            }
        };
        let known = game.into_iter().flat_map(|game| {
            game.terrain.keys().enumerate().map(move |(at, id)| {
                let swatch = Box::new(move || terrain_swatch(terrain_look(game, at)));
                (
                    game.name_of(Kind::Terrain, id),
                    Becomes::Known(id.clone()),
                    swatch as _,
                )
            })
        });
        list(ui, "In this game", known.collect());
        let is_in_game = |name: &str| {
            game.is_some_and(|it| {
                it.terrain
                    .keys()
                    .any(|id| it.name_of(Kind::Terrain, id) == name)
            })
        };
        let ready = ReadyMade::all(ChartPart::Terrain).filter(|kind| !is_in_game(&kind.name));
        let ready = ready.map(|kind| {
            (
                kind.name.clone(),
                Becomes::ReadyMade(kind),
                Box::new(|| ready_made_swatch(kind)) as _,
            )
        });
        list(ui, "Ready-made", ready.collect());
        let mut seen = std::collections::HashSet::new();
        let others = self
            .fates()
            .iter()
            .enumerate()
            .filter_map(|(other, fate)| match fate {
                Becomes::Named(name) if other != index && seen.insert(name) => Some((
                    format!("As {name}"),
                    fate.clone(),
                    Box::new(move || self.swatch_of_new(other, name)) as _,
                )),
                _ => None,
            });
        list(ui, "The same as another tile", others.collect());
        chosen
    }
}

impl App {
    pub(in crate::app) fn open_tiled_map(&mut self, file: PathBuf, ctx: &Context) {
        let form = MapImport {
            file,
            revision: Revision::next(),
            reader: Worker::start(ctx.clone()),
            read: None,
        };
        self.open_dialog(form);
    }
}

impl Session {
    fn replace_map(&mut self, mapping: &Mapping) {
        let map = mapping.map.clone();
        let fates = mapping.fates().to_vec();
        self.with_scope(|scope, _| {
            scope.edit_file("Import a Tiled map", move |edit, desk| {
                map.replace_map(edit, &fates)?;
                desk.go_to(Workspace::Map);
                desk.camera.fit();
                desk.selection = Selection::Nothing;
                desk.notice = Some(Notice::done(format!(
                    "Imported a map of {} × {}.",
                    map.columns(),
                    map.rows()
                )));
                Ok(())
            })
        });
    }
}
