//! How terrain, hexsides, roads and place names can be drawn. None of it matters to the rules.

use schemars::JsonSchema;
use serde::Deserialize;

/// An enum of the file's words, each with the words in an id that suggest it.
macro_rules! looks {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $word:literal $([$($clue:literal)*])?,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, JsonSchema)]
        pub enum $name { $(#[serde(rename = $word)] $variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn word(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }

            /// What the words of an id or a name call to mind.
            pub fn suggested_by(name: &str) -> Option<Self> {
                best_fit(name, &[$((Self::$variant, &[$($($clue,)*)?]),)*])
            }
        }
    };
}

/// A clue starts a word, or with a leading `-` lies anywhere in it; a closing `.` ends it.
/// The longest clue wins, and a more particular look than open ground before that.
fn best_fit<T: Copy>(name: &str, looks: &[(T, &[&str])]) -> Option<T> {
    let words: String = name
        .to_lowercase()
        .split(|c: char| !c.is_alphabetic())
        .map(|word| format!(" {word}."))
        .collect();
    let is_met = |clue: &str| match clue.strip_prefix('-') {
        Some(part) => words.contains(part),
        None => words
            .match_indices(' ')
            .any(|(at, _)| words[at + 1..].starts_with(clue)),
    };
    let fits = looks.iter().enumerate().flat_map(|(index, (look, clues))| {
        clues
            .iter()
            .filter(|clue| is_met(clue))
            .map(move |clue| ((index > 0, clue.len()), *look))
    });
    fits.max_by_key(|(weight, _)| *weight).map(|(_, look)| look)
}

looks! {
    /// In the order in which they are drawn, from the bottom.
    TerrainLook {
        Clear "clear" ["-clear" "-open" "-plain" "-grass" "-field" "meadow" "steppe"],
        Snow "snow" ["snow" "ice." "glacier" "tundra"],
        Beach "beach" ["-beach" "-sand"],
        Desert "desert" ["-desert" "dune" "sand. dune"],
        Fields "fields" ["farmland" "crop" "wheat" "corn" "grain"],
        Scrub "scrub" ["scrub" "heath" "brush" "bush" "moor"],
        Water "water" ["-lake" "-water" "-pond" "-river" "shallow"],
        Sea "sea" ["-sea" "-ocean" "deep. water"],
        Flat "flat",
        Marsh "marsh" ["-marsh" "-swamp" "-bog" "fen." "fens." "fenland" "wetland"],
        Paddy "paddy" ["padd" "rice"],
        Rough "rough" ["rough" "rock" "broken"],
        Craters "craters" ["crater" "shell"],
        Hills "hills" ["hill" "foothill"],
        Mountains "mountains" ["mountain" "alp" "peak"],
        Vineyard "vineyard" ["-vine"],
        Orchard "orchard" ["-orchard" "-grove" "olive"],
        Woods "woods" ["-wood" "-forest" "tree"],
        Conifers "conifers" ["conifer" "pine" "taiga" "pine. wood" "pine. forest"],
        Jungle "jungle" ["-jungle" "palm" "rainforest"],
        Airfield "airfield" ["airfield" "airport" "airstrip" "aerodrome"],
        Camp "camp" ["camp." "camps." "encampment"],
        Ruins "ruins" ["ruin" "rubble"],
        Village "village" ["-town" "-village" "-farm" "hamlet"],
        City "city" ["-city" "-urban"],
        Fort "fort" ["fort" "castle" "citadel" "redoubt"],
    }
}

looks! {
    Stamp {
        None "none",
        Grass "grass",
        Drifts "drifts",
        Sand "sand",
        Dunes "dunes",
        Furrows "furrows",
        Bushes "bushes",
        Waves "waves",
        Reeds "reeds",
        Paddies "paddies",
        Rocks "rocks",
        Craters "craters",
        Hills "hills",
        Peaks "peaks",
        Vines "vines",
        FruitTrees "fruit-trees",
        Trees "trees",
        Firs "firs",
        Palms "palms",
        Runways "runways",
        Tents "tents",
        Ruins "ruins",
        Roofs "roofs",
        Blocks "blocks",
        Bastions "bastions",
        Church "church",
        Factory "factory",
        Mines "mines",
    }
}

looks! {
    /// In the order in which they are drawn, from the bottom.
    HexsideLook {
        Slope "slope" ["-slope" "-crest" "-ridge"],
        Cliff "cliff" ["-cliff" "escarpment"],
        Ditch "ditch" ["ditch" "wadi" "ravine" "gull"],
        Stream "stream" ["-stream" "-brook" "-creek"],
        Canal "canal" ["-canal"],
        River "river" ["-river"],
        Hedge "hedge" ["hedge" "bocage"],
        Wall "wall" ["wall"],
        Trench "trench" ["-trench" "earthwork"],
        Wire "wire" ["wire" "fence"],
        Border "border" ["border" "frontier" "boundar"],
        Ford "ford" ["ford" "river. ford" "stream. ford"],
        Bridge "bridge" ["-bridge" "stream. bridge"],
    }
}

looks! {
    /// In the order in which they are drawn, from the bottom.
    RoadLook {
        Trail "trail" ["-trail" "-path"],
        Lane "lane" ["-lane" "-track"],
        Ford "ford" ["ford" "ferry"],
        Bridge "bridge" ["-bridge" "pontoon"],
        Road "road",
        Paved "paved" ["paved" "roman" "cobble" "via."],
        Motorway "motorway" ["motorway" "autobahn" "freeway"],
        Railway "railway" ["rail" "railway" "railroad" "rail. track"],
    }
}

impl TerrainLook {
    pub fn is_water(self) -> bool {
        matches!(self, Self::Water | Self::Sea)
    }

    /// Open water, or a marsh.
    pub fn is_wet(self) -> bool {
        self.is_water() || self == Self::Marsh
    }

    /// A village, a fort or the like.
    pub fn is_built_up(self) -> bool {
        self >= Self::Camp
    }
}

impl HexsideLook {
    pub fn is_water(self) -> bool {
        matches!(self, Self::Stream | Self::Canal | Self::River)
    }
}

/// The text, or a table that also says how it is lettered.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum PlaceName {
    Plain(String),
    Lettered(LetteredName),
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct LetteredName {
    /// What the place is called.
    #[schemars(required)]
    text: Option<String>,
    /// Degrees that the name is turned clockwise about its middle.
    #[schemars(range(min = -360, max = 360), extend("default" = 0))]
    angle: Option<f64>,
    /// Degrees that the name curves from its first letter to its last. Over 0 it arches, under 0 it sags.
    #[schemars(range(min = -180, max = 180), extend("default" = 0))]
    bend: Option<f64>,
    /// How many times the usual size it is.
    #[schemars(range(min = 0.5, max = 5), extend("default" = 1))]
    size: Option<f64>,
    /// Where its middle lies, as [east, south] in hex widths from the centre of its hex. Without one it is placed
    /// automatically.
    #[schemars(length(equal = 2), inner(range(min = -2000, max = 2000)))]
    offset: Option<Vec<f64>>,
}

impl PlaceName {
    pub fn text(&self) -> &str {
        match self {
            Self::Plain(text) => text,
            Self::Lettered(name) => name.text.as_deref().unwrap_or_default(),
        }
    }

    fn lettered(&self) -> Option<&LetteredName> {
        if let Self::Lettered(name) = self {
            Some(name)
        } else {
            None
        }
    }

    /// Degrees that it is turned clockwise.
    pub fn angle(&self) -> f64 {
        self.lettered().and_then(|name| name.angle).unwrap_or(0.0)
    }

    /// Degrees that it curves.
    pub fn bend(&self) -> f64 {
        self.lettered().and_then(|name| name.bend).unwrap_or(0.0)
    }

    /// How many times the usual size it is.
    pub fn size(&self) -> f64 {
        self.lettered().and_then(|name| name.size).unwrap_or(1.0)
    }

    /// From the centre of its hex to its middle, in hex widths, if it has been moved.
    pub fn offset(&self) -> Option<kurbo::Vec2> {
        let &[east, south] = self.lettered()?.offset.as_deref()? else {
            return None;
        };
        Some(kurbo::Vec2::new(east, south))
    }
}
