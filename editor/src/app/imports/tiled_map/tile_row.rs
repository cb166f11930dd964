//! One tile's row in the form, with the list of the terrains that it can become.

use super::mapping::{Mapping, ROW_HEIGHT};
use crate::canvas::paint_in;
use crate::theme::{self, colors};
use crate::widgets::looks::{ready_made_swatch, terrain_option};
use crate::widgets::{self, fields::text_box, icons, line_of_text, menu_heading, option};
use crate::words::count;
use egui::{Align2, Id, Rect, Ui, vec2};
use sandtable_exchange::import::tiled::Becomes;
use sandtable_format::edit::{ChartPart, ReadyMade};
use sandtable_format::model::{Game, Kind};
use sandtable_scene::{Drawing, TerrainStyle, terrain_look, terrain_swatch};
use std::collections::HashSet;

/// A line of a tile's list.
struct Offer<'a> {
    name: String,
    fate: Becomes,
    /// It is drawn only while the line shows.
    swatch: Box<dyn Fn() -> Drawing + 'a>,
}

impl Mapping {
    pub(super) fn show_tile(&mut self, ui: &mut Ui, index: usize, game: Option<&Game>) {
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
                    self.fates_mut()[index] = fate;
                }
            },
        );
        if let Becomes::Named(name) = &mut self.fates_mut()[index] {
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
                let words = if first == index {
                    "A new terrain"
                } else {
                    "The same as"
                };
                (words.into(), self.swatch_of_new(first, name))
            }
            (Becomes::Known(id), Some(game)) => {
                let look = terrain_look(game, game.terrain.get_index_of(id).unwrap_or(0));
                (game.name_of(Kind::Terrain, id), terrain_swatch(look))
            }
            (Becomes::ReadyMade(kind), _) => (kind.name.clone(), ready_made_swatch(kind)),
            _ => ("Left out".into(), Drawing::default()),
        }
    }

    /// Draws the list of what a tile can become. Returns the line that is clicked.
    fn offer(&self, ui: &mut Ui, index: usize, game: Option<&Game>) -> Option<Becomes> {
        let now = &self.fates()[index];
        let own = Becomes::Named(self.map.tiles[index].name.clone());
        let mut chosen = None;
        for (name, fate) in [("A new terrain", own), ("Leave it out", Becomes::Nothing)] {
            if option(ui, name, *now == fate) {
                chosen = Some(fate);
            }
        }
        let groups = [
            ("In this game", game.map(known_terrains).unwrap_or_default()),
            ("Ready-made", ready_made_terrains(game)),
            ("The same as another tile", self.terrains_of_others(index)),
        ];
        for (title, offers) in groups {
            if !offers.is_empty() {
                menu_heading(ui, title);
            }
            for Offer { name, fate, swatch } in offers {
                if terrain_option(ui, &name, *now == fate, swatch) {
                    chosen = Some(fate);
                }
            }
        }
        chosen
    }

    /// The new terrains that other tiles become, each once.
    fn terrains_of_others(&self, index: usize) -> Vec<Offer<'_>> {
        let mut seen = HashSet::new();
        let mut offers = Vec::new();
        for (other, fate) in self.fates().iter().enumerate() {
            let Becomes::Named(name) = fate else {
                continue;
            };
            if other == index || seen.contains(name) {
                continue;
            }
            seen.insert(name);
            offers.push(Offer {
                name: format!("As {name}"),
                fate: fate.clone(),
                swatch: Box::new(move || self.swatch_of_new(other, name)),
            });
        }
        offers
    }
}

fn known_terrains(game: &Game) -> Vec<Offer<'_>> {
    let terrains = game.terrain.keys().enumerate();
    let offers = terrains.map(|(index, id)| Offer {
        name: game.name_of(Kind::Terrain, id),
        fate: Becomes::Known(id.clone()),
        swatch: Box::new(move || terrain_swatch(terrain_look(game, index))),
    });
    offers.collect()
}

/// Those whose names the game does not have yet.
fn ready_made_terrains<'a>(game: Option<&Game>) -> Vec<Offer<'a>> {
    let is_in_game = |name: &str| {
        game.is_some_and(|game| {
            let mut ids = game.terrain.keys();
            ids.any(|id| game.name_of(Kind::Terrain, id) == name)
        })
    };
    let kinds = ReadyMade::all(ChartPart::Terrain).filter(|kind| !is_in_game(&kind.name));
    let offers = kinds.map(|kind| Offer {
        name: kind.name.clone(),
        fate: Becomes::ReadyMade(kind),
        swatch: Box::new(move || ready_made_swatch(kind)),
    });
    offers.collect()
}
