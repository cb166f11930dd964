//! Tiled's XML files, read into the description that its JSON files have.

use super::TiledError;
use super::file::{Chunk, Data, Image, Layer, Map, TileEntry, Tileset};
use roxmltree::{Document, Node, ParsingOptions};
use std::str::FromStr;

/// As deep as groups may lie within groups.
const MAX_DEPTH: usize = 60;

pub(super) type Reader<T> = fn(Node) -> Result<T, TiledError>;

pub(super) fn parse<T>(text: &str, read: Reader<T>) -> Result<T, TiledError> {
    // Old versions of Tiled name a DTD.
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options);
    read(
        document
            .map_err(|error| TiledError::Malformed(format!("bad XML: {error}")))?
            .root_element(),
    )
}

fn fault(node: Node, what: String) -> TiledError {
    TiledError::Malformed(format!(
        "line {}: {what}",
        node.document().text_pos_at(node.range().start).row
    ))
}

fn text(node: Node, name: &str) -> Option<String> {
    node.attribute(name).map(String::from)
}

fn number<T: FromStr>(node: Node, name: &str) -> Result<Option<T>, TiledError> {
    let parse = |text: &str| {
        text.trim()
            .parse()
            .map_err(|_| fault(node, format!("{name} cannot be “{text}”")))
    };
    node.attribute(name).map(parse).transpose()
}

fn number_or_0<T: FromStr + Default>(node: Node, name: &str) -> Result<T, TiledError> {
    number(node, name).map(Option::unwrap_or_default)
}

fn children<'a, 'input>(
    node: Node<'a, 'input>,
    name: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children()
        .filter(move |child| child.has_tag_name(name))
}

pub(super) fn map(node: Node) -> Result<Map, TiledError> {
    Ok(Map {
        kind: node.tag_name().name().into(),
        orientation: text(node, "orientation"),
        staggeraxis: text(node, "staggeraxis"),
        staggerindex: text(node, "staggerindex"),
        width: number_or_0(node, "width")?,
        height: number_or_0(node, "height")?,
        infinite: number_or_0::<u8>(node, "infinite")? != 0,
        layers: layers(node, 0)?,
        tilesets: children(node, "tileset")
            .map(tileset)
            .collect::<Result<_, _>>()?,
    })
}

fn layers(parent: Node, depth: usize) -> Result<Vec<Layer>, TiledError> {
    if depth > MAX_DEPTH {
        return Err(fault(
            parent,
            format!("groups lie more than {MAX_DEPTH} deep"),
        ));
    }
    let mut all = Vec::new();
    for node in parent.children() {
        let (kind, layer) = match node.tag_name().name() {
            "layer" => ("tilelayer", tile_layer(node)?),
            "group" => (
                "group",
                Layer {
                    layers: layers(node, depth + 1)?,
                    ..Layer::default()
                },
            ),
            kind @ ("objectgroup" | "imagelayer") => (kind, Layer::default()),
            _ => continue,
        };
        let name = text(node, "name").unwrap_or_default();
        let visible = Some(node.attribute("visible") != Some("0"));
        all.push(Layer {
            kind: kind.into(),
            name,
            visible,
            ..layer
        });
    }
    Ok(all)
}

fn tile_layer(node: Node) -> Result<Layer, TiledError> {
    let mut layer = Layer {
        width: number(node, "width")?,
        height: number(node, "height")?,
        ..Layer::default()
    };
    let Some(holder) = children(node, "data").next() else {
        return Ok(layer);
    };
    let encoding = holder.attribute("encoding").unwrap_or_default();
    layer.compression = text(holder, "compression").unwrap_or_default();
    for chunk in children(holder, "chunk") {
        layer.chunks.push(Chunk {
            x: number_or_0(chunk, "x")?,
            y: number_or_0(chunk, "y")?,
            width: number_or_0(chunk, "width")?,
            height: number_or_0(chunk, "height")?,
            data: data(chunk, encoding)?,
        });
    }
    // An infinite map's empty layer has no chunk and nothing else.
    let is_blank = holder
        .children()
        .all(|child| child.text().is_some_and(|text| text.trim().is_empty()));
    if layer.chunks.is_empty() && !is_blank {
        layer.data = Some(data(holder, encoding)?);
    }
    Ok(layer)
}

fn data(node: Node, encoding: &str) -> Result<Data, TiledError> {
    let text: String = node
        .children()
        .filter(Node::is_text)
        .filter_map(|piece| piece.text())
        .collect();
    let numbers: Result<_, _> = match encoding {
        "base64" => return Ok(Data::Base64(text)),
        "" => children(node, "tile")
            .map(|tile| number_or_0(tile, "gid"))
            .collect(),
        "csv" => {
            let read = |(index, cell): (usize, &str)| {
                let cell = cell.trim();
                cell.parse().map_err(|_| {
                    fault(
                        node,
                        format!("cell {} is “{cell:.20}”, not a tile's number", index + 1),
                    )
                })
            };
            text.trim()
                .split_terminator(',')
                .enumerate()
                .map(read)
                .collect()
        }
        other => Err(fault(node, format!("Tiled has no encoding “{other}”"))),
    };
    numbers.map(Data::Numbers)
}

/// The picture of a tileset or a tile.
fn image(owner: Node) -> Option<Image> {
    let image = children(owner, "image").next()?;
    match text(image, "source") {
        Some(source) if !source.is_empty() => Some(source.into()),
        _ => children(image, "data").next().map(|_| Image::Embedded),
    }
}

pub(super) fn tileset(node: Node) -> Result<Tileset, TiledError> {
    let entry = |tile| {
        Ok(TileEntry {
            id: number_or_0(tile, "id")?,
            class: text(tile, "class").unwrap_or_default(),
            kind: text(tile, "type").unwrap_or_default(),
            image: image(tile),
            x: number_or_0(tile, "x")?,
            y: number_or_0(tile, "y")?,
            width: number(tile, "width")?,
            height: number(tile, "height")?,
        })
    };
    Ok(Tileset {
        firstgid: number_or_0(node, "firstgid")?,
        source: text(node, "source"),
        name: text(node, "name").unwrap_or_default(),
        image: image(node),
        transparentcolor: children(node, "image")
            .next()
            .and_then(|image| text(image, "trans")),
        tilewidth: number_or_0(node, "tilewidth")?,
        tileheight: number_or_0(node, "tileheight")?,
        margin: number_or_0(node, "margin")?,
        spacing: number_or_0(node, "spacing")?,
        columns: number_or_0(node, "columns")?,
        tiles: children(node, "tile")
            .map(entry)
            .collect::<Result<_, TiledError>>()?,
    })
}
