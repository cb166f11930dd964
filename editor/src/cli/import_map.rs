//! `sandtable import map`: makes a game of a Tiled map.

use super::{Failure, print};
use crate::words::count;
use clap::Args;
use sandtable_exchange::disk::{Guard, Output, keep_replaced_game};
use sandtable_exchange::import::tiled::TiledMap;
use sandtable_format::model::Reading;
use sandtable_format::wording::listed;
use serde_json::{Value as Json, json};
use std::path::PathBuf;

#[derive(Args)]
pub struct MapArguments {
    /// A hexagonal map from Tiled, as TMX or JSON
    file: PathBuf,
    /// The game file to make
    #[arg(short, long, value_name = "GAME")]
    output: PathBuf,
    /// Leave out a layer of tiles, by its name or its number from the bottom. It may be given more than once
    #[arg(long, value_name = "LAYER")]
    leave_out: Vec<String>,
    /// Take in a layer that would be left out, such as a grid. It may be given more than once
    #[arg(long, value_name = "LAYER")]
    take: Vec<String>,
    /// Replace the file if there is one. A game is first copied to GAME.replaced-1.toml
    #[arg(long)]
    force: bool,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

impl MapArguments {
    pub(super) fn run(&self) -> Result<(), Failure> {
        let map =
            TiledMap::read(&self.file).map_err(|error| Failure::in_file(&self.file, error))?;
        let map = self.with_chosen_layers(map)?;
        let guard = Guard::default().reading(&self.file);
        let cannot_write = |error| Failure::in_file(&self.output, error);
        guard
            .check(&self.output, Output::ForcedGame)
            .map_err(cannot_write)?;
        if !self.force && self.output.symlink_metadata().is_ok() {
            return Err(Failure::in_file(
                &self.output,
                "the file exists already. Give another name, or --force to overwrite it.",
            ));
        }
        let game = map
            .as_game(&map.proposal(None))
            .map_err(|error| Failure::in_file(&self.file, error))?;
        if let Some(copy) = keep_replaced_game(&self.output, game.text()).map_err(cannot_write)? {
            eprintln!(
                "sandtable: the game that was in {} is kept as {}",
                self.output.display(),
                copy.display()
            );
        }
        guard
            .write(&self.output, Output::ForcedGame, game.text())
            .map_err(cannot_write)?;
        let reading = Reading::of(game.document().clone());
        if self.json {
            print::json(&as_json(&map, &reading));
        } else {
            print::line(&self.in_words(&map));
        }
        Ok(())
    }

    fn with_chosen_layers(&self, map: TiledMap) -> Result<TiledMap, Failure> {
        if self.leave_out.is_empty() && self.take.is_empty() {
            return Ok(map);
        }
        let left_out = self.find_layers(&map, &self.leave_out)?;
        let taken = self.find_layers(&map, &self.take)?;
        if let Some(&both) = left_out.iter().find(|layer| taken.contains(layer)) {
            let name = &map.layers[both].name;
            return Err(Failure::in_file(
                &self.file,
                format!("the layer “{name}” cannot be both taken in and left out."),
            ));
        }
        let is_taken = |index| {
            taken.contains(&index) || (map.layers[index].is_taken && !left_out.contains(&index))
        };
        let choice: Vec<_> = (0..map.layers.len()).map(is_taken).collect();
        map.with_layers(&choice)
            .map_err(|error| Failure::in_file(&self.file, error))
    }

    /// The places among the map's layers of those that some words name. A name goes before a number.
    fn find_layers(&self, map: &TiledMap, words: &[String]) -> Result<Vec<usize>, Failure> {
        let plain = |name: &str| name.trim().to_lowercase();
        let all = || 0..map.layers.len();
        let mut found = Vec::new();
        for word in words {
            let mut meant: Vec<_> = all()
                .filter(|&index| plain(&map.layers[index].name) == plain(word))
                .collect();
            if meant.is_empty() {
                meant.extend(all().find(|index| word.trim().parse() == Ok(index + 1)));
            }
            if meant.is_empty() {
                let names: Vec<_> = all()
                    .map(|index| format!("{} “{}”", index + 1, map.layers[index].name))
                    .collect();
                let cause = format!(
                    "it has no layer of tiles “{word}”. It has {}.",
                    listed(&names)
                );
                return Err(Failure::in_file(&self.file, cause));
            }
            found.extend(meant);
        }
        Ok(found)
    }

    fn in_words(&self, map: &TiledMap) -> String {
        let tiles = map
            .tiles
            .iter()
            .map(|tile| format!("{:>12}  {}", count(tile.hexes, "hex"), tile.name));
        let notes = map.notes.iter().map(|note| format!("Note: {note}"));
        let file = self.output.display();
        let hexes = count(map.hex_count(), "hex");
        let terrains = count(map.tiles.len(), "terrain");
        let size = format!("{} × {}", map.columns(), map.rows());
        let summary = format!(
            "{file}: a map of {size} with {hexes} and {terrains}. Every terrain costs 1 to enter."
        );
        Vec::from_iter(tiles.chain(notes).chain([summary])).join("\n")
    }
}

fn as_json(map: &TiledMap, reading: &Reading) -> Json {
    let terrains = reading
        .game
        .terrain
        .keys()
        .zip(&map.tiles)
        .map(|(id, tile)| {
            let color = tile.color.map(|color| color.to_string());
            json!({ "id": id.as_str(), "name": tile.name, "color": color, "hexes": tile.hexes })
        });
    let layers = map.layers.iter().map(|layer| {
        json!({
            "name": layer.name,
            "hexes": layer.hexes,
            "left_out": !layer.is_taken,
            "why": layer.why_left_out(),
        })
    });
    json!({
        "columns": map.columns(),
        "rows": map.rows(),
        "hexes": map.hex_count(),
        "terrains": Json::from_iter(terrains),
        "layers": Json::from_iter(layers),
        "notes": map.notes,
    })
}
