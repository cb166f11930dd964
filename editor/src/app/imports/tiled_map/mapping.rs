//! What has been chosen for the layers and tiles of a Tiled map, and the form that shows it.

use crate::app::imports::tiled_layers;
use crate::jobs::Errand;
use crate::theme::{self, colors};
use crate::widgets::{self, line_of_text, note, segmented};
use crate::words::{capitalised, count};
use egui::{Align2, RichText, ScrollArea, Sense, TextureHandle, Ui, vec2};
use sandtable_engine::Severity;
use sandtable_exchange::import::tiled::{Becomes, Tile, TiledError, TiledMap};
use sandtable_format::hex::Orientation;
use sandtable_format::model::{Game, Ground};
use std::collections::HashMap;
use std::sync::Arc;

const WIDTH: f32 = 720.0;
pub(super) const ROW_HEIGHT: f32 = 44.0;

pub(super) struct Mapping {
    pub(super) map: Arc<TiledMap>,
    pub(super) pictures: Vec<Option<TextureHandle>>,
    /// For each layer, whether it is to be taken in. The map follows once it has been made again.
    ticks: Vec<bool>,
    pub(super) remaking: Errand<Result<TiledMap, TiledError>>,
    /// What was chosen for the tiles that the map had with other layers, by their names.
    earlier_fates: [HashMap<String, Becomes>; 2],
    /// Whether it replaces the open game's map, or else makes a new game.
    pub(super) replaces: bool,
    /// For a new game and for the open one, so that looking at one does not lose the other.
    pub(super) fates: [Vec<Becomes>; 2],
    pub(super) proposed: [Vec<Becomes>; 2],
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

    pub(super) fn has_proposed_layers(&self) -> bool {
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

    pub(super) fn fates(&self) -> &[Becomes] {
        &self.fates[usize::from(self.replaces)]
    }

    pub(super) fn obstacle(&self) -> Option<String> {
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

    pub(super) fn show(&mut self, ui: &mut Ui, name: &str, open: Option<(&Game, &Ground)>) {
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
}
