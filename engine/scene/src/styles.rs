//! How each terrain, hexside and road is drawn: as the game says, or else by the words in its id.

use super::ink;
use sandtable_format::model::{
    Color, Game, HexsideLook, PicturePath, RoadLook, Stamp, TerrainLook,
};

/// How a terrain is drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TerrainStyle {
    pub look: TerrainLook,
    pub stamp: Stamp,
    color: Color,
    /// It takes the place of the stamp.
    pub picture: Option<OwnStamp>,
}

/// A designer's picture that is printed over a terrain.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OwnStamp {
    pub path: PicturePath,
    /// Its width, in hundredths of a hex's.
    pub percent: u8,
}

/// How a kind of hexside or road is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineStyle<Look> {
    pub look: Look,
    pub color: Color,
}

/// By the terrain's place in the game's table. The first is taken to be open ground.
pub fn terrain_look(game: &Game, index: usize) -> TerrainStyle {
    let otherwise = if index == 0 {
        TerrainLook::Clear
    } else {
        TerrainLook::Rough
    };
    let Some((id, terrain)) = game.terrain.get_index(index) else {
        return TerrainStyle::new(otherwise, None, None);
    };
    let look = terrain.look_as(id);
    let percent = (100.0 * terrain.picture_size.unwrap_or(0.75)).round() as u8;
    let picture = terrain
        .picture
        .clone()
        .map(|path| OwnStamp { path, percent });
    TerrainStyle {
        picture,
        ..TerrainStyle::new(look.unwrap_or(otherwise), terrain.color, terrain.stamp)
    }
}

/// By the hexside's place in the game's table. One of no known look is a wall.
pub fn hexside_look(game: &Game, index: usize) -> LineStyle<HexsideLook> {
    let kind = game.hexsides.get_index(index);
    let look = kind.and_then(|(id, kind)| kind.look_as(id));
    LineStyle::hexside(
        look.unwrap_or(HexsideLook::Wall),
        kind.and_then(|(_, kind)| kind.color),
    )
}

/// By the road's place in the game's table.
pub fn road_look(game: &Game, index: usize) -> LineStyle<RoadLook> {
    let kind = game.roads.get_index(index);
    let look = kind.map(|(id, kind)| kind.look_as(id));
    LineStyle::road(
        look.unwrap_or(RoadLook::Road),
        kind.and_then(|(_, kind)| kind.color),
    )
}

impl TerrainStyle {
    /// The look gives what is not stated.
    pub fn new(look: TerrainLook, color: Option<Color>, stamp: Option<Stamp>) -> Self {
        use TerrainLook::*;
        let (usual_color, usual_stamp) = match look {
            Clear => (ink::LEVELS[0], Stamp::Grass),
            Snow => (Color::hex(0xeef2f4), Stamp::Drifts),
            Beach => (Color::hex(0xf7e5ae), Stamp::Sand),
            Desert => (Color::hex(0xf0d49c), Stamp::Dunes),
            Fields => (Color::hex(0xe6dba4), Stamp::Furrows),
            Scrub => (Color::hex(0xd9d4a8), Stamp::Bushes),
            Water => (ink::WATER, Stamp::Waves),
            Sea => (Color::hex(0x8bb9d6), Stamp::Waves),
            Flat => (Color::hex(0xd8cdb4), Stamp::None),
            Marsh => (Color::hex(0xc9d9c0), Stamp::Reeds),
            Paddy => (Color::hex(0xc5d8b0), Stamp::Paddies),
            Rough => (Color::hex(0xd3c3a0), Stamp::Rocks),
            Craters => (Color::hex(0xc8bba2), Stamp::Craters),
            Hills => (Color::hex(0xdcc795), Stamp::Hills),
            Mountains => (Color::hex(0xc4b296), Stamp::Peaks),
            Vineyard => (Color::hex(0xded5a8), Stamp::Vines),
            Orchard => (Color::hex(0xd5d8a4), Stamp::FruitTrees),
            Woods => (ink::WOODS, Stamp::Trees),
            Conifers => (Color::hex(0x9bb596), Stamp::Firs),
            Jungle => (Color::hex(0x8fb878), Stamp::Palms),
            Airfield => (Color::hex(0xd9dab6), Stamp::Runways),
            Camp => (Color::hex(0xe0cfa2), Stamp::Tents),
            Ruins => (Color::hex(0xd5cab6), Stamp::Ruins),
            Village => (ink::TOWN, Stamp::Roofs),
            City => (Color::hex(0xe3d5bd), Stamp::Blocks),
            Fort => (Color::hex(0xd6c9a8), Stamp::Bastions),
        };
        Self {
            look,
            color: color.unwrap_or(usual_color),
            stamp: stamp.unwrap_or(usual_stamp),
            picture: None,
        }
    }

    /// The colour of its patches.
    pub fn color(&self) -> Color {
        self.color
    }

    /// Whether it is the bare sheet, with no patch of its own.
    pub(super) fn is_bare(&self) -> bool {
        self.look == TerrainLook::Clear && self.color == ink::LEVELS[0]
    }

    pub(super) fn is_forest(&self) -> bool {
        matches!(
            self.look,
            TerrainLook::Woods | TerrainLook::Conifers | TerrainLook::Jungle
        )
    }

    pub(super) fn without_picture(&self) -> Self {
        Self {
            picture: None,
            ..*self
        }
    }

    pub(super) fn is_built_up(&self) -> bool {
        self.look.is_built_up()
    }
}

impl OwnStamp {
    /// In map units.
    pub(super) fn width(&self) -> f64 {
        f64::from(self.percent) / 100.0 * sandtable_format::hex::HEX_WIDTH
    }
}

impl<Look: Copy + Ord> LineStyle<Look> {
    /// Each of some styles once, from the bottom.
    pub(super) fn in_drawing_order(styles: &[Self]) -> Vec<Self> {
        let mut styles = styles.to_vec();
        styles.sort_by_key(|style| (style.look, style.color.0));
        styles.dedup();
        styles
    }
}

impl LineStyle<HexsideLook> {
    /// With no colour, it has the usual one for its look.
    pub fn hexside(look: HexsideLook, color: Option<Color>) -> Self {
        use HexsideLook::*;
        let usual = match look {
            Slope | Ditch => ink::HACHURE,
            Cliff | Trench => Color::hex(0x5c452a),
            Stream | Canal | River | Ford => ink::WATER,
            Hedge => Color::hex(0x74935a),
            Wall => Color::hex(0xb5ab98),
            Wire | Bridge => ink::INK,
            Border => Color::hex(0xa8405a),
        };
        Self {
            look,
            color: color.unwrap_or(usual),
        }
    }
}

impl LineStyle<RoadLook> {
    /// With no colour, it has the usual one for its look.
    pub fn road(look: RoadLook, color: Option<Color>) -> Self {
        use RoadLook::*;
        let usual = match look {
            Trail | Lane => ink::ROAD_CASING,
            Road => ink::ROAD,
            Paved => Color::hex(0xddd6c6),
            Motorway => Color::hex(0xd9694c),
            Railway | Bridge => ink::INK,
            Ford => ink::WATER,
        };
        Self {
            look,
            color: color.unwrap_or(usual),
        }
    }
}
