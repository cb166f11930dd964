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

/// A line of a tile's list. Its picture is drawn only while it shows.
type Offer<'a> = (String, Becomes, Box<dyn Fn() -> Drawing + 'a>);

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
