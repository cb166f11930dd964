//! Reading a map file or a tileset file, whether it is XML or JSON.

use super::file::{Map, Tileset};
use super::{TiledError, tmx};
use crate::disk::read_text;
use sandtable_format::file::without_byte_order_mark;
use serde::de::DeserializeOwned;
use std::path::Path;

pub(crate) fn read_map(path: &Path) -> Result<Map, TiledError> {
    let map = read(path, tmx::map)?;
    match &*map.kind {
        "" | "map" => Ok(map),
        "tileset" => Err(TiledError::NotAMap(
            "it is a tileset. Choose a map that uses it".into(),
        )),
        other => Err(TiledError::NotAMap(format!("it holds a “{other}”"))),
    }
}

pub(crate) fn read_tileset(path: &Path) -> Result<Tileset, TiledError> {
    if !path.is_file() {
        return Err(TiledError::Malformed("there is no such file".into()));
    }
    read(path, tmx::tileset)
}

fn read<T: DeserializeOwned>(path: &Path, from_xml: tmx::Reader<T>) -> Result<T, TiledError> {
    let text = std::fs::File::open(path)
        .map_err(Into::into)
        .and_then(read_text)?;
    let text = without_byte_order_mark(&text);
    match text.trim_start().chars().next() {
        Some('<') => tmx::parse(text.trim_start(), from_xml),
        Some('{') => serde_json::from_str(text)
            .map_err(|error| TiledError::Malformed(format!("bad JSON: {error}"))),
        Some(_) => Err(TiledError::NotAMap("it is neither XML nor JSON".into())),
        None => Err(TiledError::NotAMap("it is empty".into())),
    }
}
