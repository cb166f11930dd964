//! `sandtable import map`: makes a game of a Tiled map.

use super::{Failure, print};
use crate::words::count;
use clap::Args;
use sandtable_engine::exchange::tiled::TiledMap;
use sandtable_engine::file::{Guard, Output, keep_replaced_game};
use sandtable_engine::model::Reading;
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct MapArguments {
    /// A hexagonal map from Tiled, as TMX or JSON
    file: PathBuf,
    /// The game file to make
    #[arg(short, long, value_name = "GAME")]
    output: PathBuf,
    /// Replace the file if there is one. A game is first copied to GAME.replaced-1.toml
    #[arg(long)]
    force: bool,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

fn unusable(file: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Unusable(format!("{}: {cause}", file.display()))
}

impl MapArguments {
    pub(super) fn run(&self) -> Result<(), Failure> {
        let map = TiledMap::read(&self.file).map_err(|error| unusable(&self.file, error))?;
        let guard = Guard::default().reading(&self.file);
        let cannot_write = |error| unusable(&self.output, error);
        guard.check(&self.output, Output::ForcedGame).map_err(cannot_write)?;
        if !self.force && self.output.symlink_metadata().is_ok() {
            return Err(unusable(
                &self.output,
                "the file exists already. Give another name, or --force to overwrite it.",
            ));
        }
        let game = map.as_game(&map.proposal(None)).map_err(|error| unusable(&self.file, error))?;
        if let Some(copy) = keep_replaced_game(&self.output, game.text()).map_err(cannot_write)? {
            eprintln!("sandtable: the game that was in {} is kept as {}", self.output.display(), copy.display());
        }
        guard.write(&self.output, Output::ForcedGame, game.text()).map_err(cannot_write)?;
        let reading = Reading::of(game.document().clone());
        print::line(&if self.json { format!("{:#}", as_json(&map, &reading)) } else { self.in_words(&map) });
        Ok(())
    }

    fn in_words(&self, map: &TiledMap) -> String {
        let tiles = map.tiles.iter().map(|tile| format!("{:>12}  {}", count(tile.hexes, "hex"), tile.name));
        let notes = map.notes.iter().map(|note| format!("Note: {note}"));
        let (file, hexes, terrains) =
            (self.output.display(), count(map.hex_count(), "hex"), count(map.tiles.len(), "terrain"));
        let size = format!("{} × {}", map.columns(), map.rows());
        let summary = format!("{file}: a map of {size} with {hexes} and {terrains}. Every terrain costs 1 to enter.");
        Vec::from_iter(tiles.chain(notes).chain([summary])).join("\n")
    }
}

fn as_json(map: &TiledMap, reading: &Reading) -> Json {
    let terrains = reading.game.terrain.keys().zip(&map.tiles).map(|(id, tile)| {
        let color = tile.color.map(|color| color.to_string());
        json!({ "id": id.as_str(), "name": tile.name, "color": color, "hexes": tile.hexes })
    });
    json!({
        "columns": map.columns(),
        "rows": map.rows(),
        "hexes": map.hex_count(),
        "terrains": Json::from_iter(terrains),
        "notes": map.notes,
    })
}
