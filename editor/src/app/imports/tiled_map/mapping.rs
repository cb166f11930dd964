//! What has been chosen for the layers and tiles of a Tiled map, and the form that shows it.

use crate::app::imports::controls::as_sentence;
use crate::app::imports::tiled_layers;
use crate::jobs::Errand;
use crate::theme::{self, colors};
use crate::widgets::{self, line_of_text, note, segmented};
use crate::words::count;
use egui::{Align2, RichText, ScrollArea, Sense, TextureHandle, Ui, vec2};
use sandtable_engine::Severity;
use sandtable_exchange::import::tiled::{Becomes, Tile, TiledError, TiledMap};
use sandtable_format::hex::Orientation;
use sandtable_format::model::{Game, Ground};
use std::collections::HashMap;
use std::sync::Arc;

const WIDTH: f32 = 720.0;
pub(super) const ROW_HEIGHT: f32 = 44.0;

/// What each tile becomes, in a new game or in the open one.
struct Fates {
    chosen: Vec<Becomes>,
    proposed: Vec<Becomes>,
    /// What was chosen for the tiles that the map had with other layers, by their names.
    earlier: HashMap<String, Becomes>,
}

impl Fates {
    fn proposed(map: &TiledMap, game: Option<&Game>) -> Self {
        let proposed = map.proposal(game);
        Self {
            chosen: proposed.clone(),
            proposed,
            earlier: HashMap::new(),
        }
    }

    /// Gives each tile of `map` what was last chosen for a tile of its name.
    fn inherit(&mut self, map: &TiledMap, old: Self, old_map: &TiledMap) {
        let old_names = old_map.tiles.iter().map(|tile| tile.name.clone());
        self.earlier = old.earlier;
        self.earlier.extend(old_names.zip(old.chosen));
        for (tile, fate) in map.tiles.iter().zip(&mut self.chosen) {
            if let Some(chosen) = self.earlier.get(&tile.name) {
                *fate = chosen.clone();
            }
        }
    }

    fn is_altered(&self) -> bool {
        self.chosen != self.proposed
    }
}

/// A map that has been read, with all that is chosen for it.
pub(super) struct Mapping {
    pub(super) map: Arc<TiledMap>,
    pub(super) pictures: Vec<Option<TextureHandle>>,
    /// For each layer, whether it is to be taken in. The map follows once it has been made again.
    ticks: Vec<bool>,
    pub(super) remaking: Errand<Result<TiledMap, TiledError>>,
    /// Whether it replaces the open game's map, or else makes a new game.
    pub(super) replaces: bool,
    /// Both are kept, so that looking at one does not lose the other.
    in_new_game: Fates,
    in_open_game: Fates,
    pub(super) refusal: Option<String>,
}

impl Mapping {
    pub(super) fn new(ui: &Ui, map: TiledMap, game: Option<&Game>) -> Self {
        let picture = |tile: &Tile| {
            let pixels = tile.thumbnail.as_ref()?;
            let size = [pixels.width() as usize, pixels.height() as usize];
            let image = egui::ColorImage::from_rgba_unmultiplied(size, pixels.as_raw());
            Some(
                ui.ctx()
                    .load_texture("tile", image, egui::TextureOptions::LINEAR),
            )
        };
        Self {
            pictures: map.tiles.iter().map(picture).collect(),
            ticks: map.layers.iter().map(|layer| layer.is_taken).collect(),
            remaking: Errand::default(),
            replaces: game.is_some(),
            in_new_game: Fates::proposed(&map, None),
            in_open_game: Fates::proposed(&map, game),
            map: Arc::new(map),
            refusal: None,
        }
    }

    /// Whether the designer has chosen anything but what was proposed.
    pub(super) fn is_altered(&self) -> bool {
        self.in_new_game.is_altered()
            || self.in_open_game.is_altered()
            || !self.has_proposed_layers()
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
        let old = std::mem::replace(self, Self::new(ui, map, game));
        self.replaces = old.replaces;
        self.remaking = old.remaking;
        self.in_new_game
            .inherit(&self.map, old.in_new_game, &old.map);
        self.in_open_game
            .inherit(&self.map, old.in_open_game, &old.map);
    }

    fn show_layers(&mut self, ui: &mut Ui) {
        if tiled_layers::show(ui, &self.map.layers, &mut self.ticks) {
            let map = self.map.clone();
            let ticks = self.ticks.clone();
            self.remaking
                .start(ui.ctx(), move |_| map.with_layers(&ticks));
        }
    }

    /// What each tile becomes, in the game that the map is to go to.
    pub(super) fn fates(&self) -> &[Becomes] {
        if self.replaces {
            &self.in_open_game.chosen
        } else {
            &self.in_new_game.chosen
        }
    }

    pub(super) fn fates_mut(&mut self) -> &mut [Becomes] {
        if self.replaces {
            &mut self.in_open_game.chosen
        } else {
            &mut self.in_new_game.chosen
        }
    }

    /// Why the map cannot be imported as things stand.
    pub(super) fn obstacle(&self) -> Option<String> {
        let taken = self.map.layers.iter().map(|layer| &layer.is_taken);
        let is_unnamed =
            |fate: &Becomes| matches!(fate, Becomes::Named(name) if name.trim().is_empty());
        if !taken.eq(&self.ticks) {
            let refusal = self.refusal.as_deref();
            Some(refusal.unwrap_or("The layers are still being read.").into())
        } else if self.fates().iter().any(is_unnamed) {
            Some("Each new terrain needs a name.".into())
        } else if self.fates().iter().all(|fate| *fate == Becomes::Nothing) {
            Some("Every tile is left out.".into())
        } else {
            None
        }
    }

    fn collect_remade_map(&mut self, ui: &Ui, game: Option<&Game>) {
        match self.remaking.collect() {
            Some(Ok(Ok(map))) => self.take_up(ui, map, game),
            Some(Ok(Err(error))) => self.refusal = Some(as_sentence(&error)),
            Some(Err(_)) => {
                self.refusal =
                    Some("Sandtable met a fault of its own while reading the layers.".into())
            }
            None => {}
        }
    }

    /// `name` is the file's, and `open` is the game in the editor, if there is one.
    pub(super) fn show(&mut self, ui: &mut Ui, name: &str, open: Option<(&Game, &Ground)>) {
        self.collect_remade_map(ui, open.map(|(game, _)| game));
        let map = self.map.clone();
        ui.set_width(WIDTH);
        note(ui, format!("{name} · {}", summary(&map)));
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
        self.show_tiles(ui, room, open.map(|(game, _)| game));
        ScrollArea::vertical()
            .id_salt("notes")
            .max_height(96.0)
            .show(ui, |ui| self.show_notes(ui, open.map(|(_, ground)| ground)));
    }

    fn show_tiles(&mut self, ui: &mut Ui, room: f32, game: Option<&Game>) {
        let tiles = self.map.tiles.len();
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
        let height = room.max(3.0 * ROW_HEIGHT).min(ROW_HEIGHT * tiles as f32);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            let list = ScrollArea::vertical()
                .id_salt("tiles")
                .max_height(height)
                .min_scrolled_height(height);
            list.auto_shrink(false)
                .show_rows(ui, ROW_HEIGHT, tiles, |ui, rows| {
                    for index in rows {
                        self.show_tile(ui, index, game);
                    }
                });
        });
    }

    fn show_notes(&self, ui: &mut Ui, replaced: Option<&Ground>) {
        let map = &self.map;
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.spacing_mut().interact_size.y = 16.0;
        let warning = replaced.and_then(|ground| warning_of_other_shape(ground, map));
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
}

/// “20 × 15, flat-topped · 300 hexes · 6 kinds of tile”.
fn summary(map: &TiledMap) -> String {
    let orientation = match map.layout.orientation {
        Orientation::Flat => "flat-topped",
        Orientation::Pointy => "pointy-topped",
    };
    let size = format!("{} × {}", map.columns(), map.rows());
    let hexes = count(map.hex_count(), "hex");
    let kinds = count(map.tiles.len(), "kind");
    format!("{size}, {orientation} · {hexes} · {kinds} of tile")
}

/// There is none if the new map has the size and layout of the one that it replaces.
fn warning_of_other_shape(old: &Ground, new: &TiledMap) -> Option<String> {
    if (old.columns, old.rows, old.layout) == (new.columns(), new.rows(), new.layout) {
        return None;
    }
    let layout = if old.layout == new.layout {
        ""
    } else {
        ", with its hexes laid another way"
    };
    Some(format!(
        "This game's map is {} × {}{layout}. Set-ups, roads, hexsides and names keep their hex numbers, and Findings \
         will list those that no longer fit. Undo brings the old map back.",
        old.columns, old.rows
    ))
}
