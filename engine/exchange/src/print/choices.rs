//! What can be asked of an export.

use kurbo::Size;
use rustc_hash::FxHashMap;
use sandtable_analysis::totals::Totals;
use sandtable_format::hex::Hex;
use sandtable_format::layers::Edition;
use sandtable_format::model::Day;
use sandtable_rules::play::State;
use sandtable_scene::{Heat, Pile};
use std::collections::BTreeSet;
use std::sync::Arc;

/// All that is asked of one export.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    pub product: Product,
    pub edition: Edition,
    pub map: MapChoices,
    pub kit: KitChoices,
    /// A counter's side. It sets the true scale of the map.
    pub counter: Length,
    /// A scan that is being traced. One that is the map's art always goes out.
    pub with_scan: bool,
    /// The designer's private notes, in a kit or a module.
    pub with_notes: bool,
}

/// The kind of file that is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Product {
    #[default]
    Png,
    Svg,
    Kit,
    Vassal,
}

impl Product {
    /// Whether one file of it can have every scenario.
    pub fn holds_several_scenarios(self) -> bool {
        matches!(self, Self::Kit | Self::Vassal)
    }

    /// Every product.
    pub const ALL: [Self; 4] = [Self::Png, Self::Svg, Self::Kit, Self::Vassal];

    /// How its file is named, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Kit => "pdf",
            Self::Vassal => "vmod",
        }
    }

    /// The one that a file's name asks for.
    pub fn of_file(file: &std::path::Path) -> Option<Self> {
        Self::ALL.into_iter().find(|product| {
            file.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case(product.extension()))
        })
    }
}

/// Of a PNG or an SVG.
#[derive(Clone, Debug, PartialEq)]
pub struct MapChoices {
    pub size: PictureSize,
    pub showing: Showing,
    pub counters: bool,
    pub numbers: bool,
    /// The whole sheet, with its panels and approach tracks, and not the map alone.
    pub tracks: bool,
    pub zones: bool,
}

impl Default for MapChoices {
    fn default() -> Self {
        Self {
            size: PictureSize::default(),
            showing: Showing::default(),
            counters: true,
            numbers: true,
            tracks: true,
            zones: false,
        }
    }
}

/// How large a picture of the map is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PictureSize {
    /// Large enough to read the counters, unless the map is very large.
    #[default]
    Usual,
    Width(u32),
    /// At the map's true scale.
    DotsPerInch(u32),
}

/// What a picture shows on the map.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Showing {
    #[default]
    SetUp,
    /// With a caption.
    Position(Arc<[Pile]>, String),
    /// How often something happened in each hex, in so many bot games.
    Heat(Heat, Arc<FxHashMap<Hex, u64>>, usize),
}

impl Showing {
    /// The counters of a game in play, captioned with its turn and phase.
    pub fn position(state: &State, piles: Vec<Pile>) -> Self {
        Self::Position(
            piles.into(),
            format!(
                "{}, {}",
                state.board().scenario.turn_in_words(state.turn()),
                state.phase().name
            ),
        )
    }

    /// A heat map of a batch of bot games.
    pub fn heat(heat: Heat, totals: &Totals) -> Self {
        Self::Heat(
            heat,
            heat_by_hex(heat, totals).clone().into(),
            totals.games.len(),
        )
    }
}

/// Of a print-and-play kit.
#[derive(Clone, Debug, PartialEq)]
pub struct KitChoices {
    pub paper: Paper,
    /// The map is one page of its own size, and is not tiled.
    pub one_sheet: bool,
    pub backs: Backs,
    pub parts: BTreeSet<Part>,
    /// A card for each scenario, with the map, the counters and the rules that they share. A module heeds it too.
    pub all_scenarios: bool,
    /// Only the counters and pages that the addenda of this day and later have changed.
    pub since: Option<Day>,
}

impl Default for KitChoices {
    fn default() -> Self {
        Self {
            paper: Paper::A4,
            one_sheet: false,
            backs: Backs::Duplex,
            parts: Part::ALL.into(),
            all_scenarios: false,
            since: None,
        }
    }
}

/// What a kit is printed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    /// Upright, in points.
    pub(crate) fn size(self) -> Size {
        match self {
            Self::A4 => Size::new(
                Length::millimetres(210.0).points(),
                Length::millimetres(297.0).points(),
            ),
            Self::Letter => Size::new(612.0, 792.0),
        }
    }

    /// “A4” or “Letter”.
    pub fn name(self) -> &'static str {
        if self == Self::A4 { "A4" } else { "Letter" }
    }
}

/// Where the backs of the counters are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backs {
    /// On the next page, for a printer that turns the paper on its long edge.
    Duplex,
    /// On the other half of the same page.
    Fold,
}

/// A part of a kit, which may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Cover,
    Counters,
    Map,
    Tracks,
    Turns,
    SetUp,
    Charts,
    Rules,
    Errata,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 9] = [
        Self::Cover,
        Self::Counters,
        Self::Map,
        Self::Tracks,
        Self::Turns,
        Self::SetUp,
        Self::Charts,
        Self::Rules,
        Self::Errata,
    ];

    /// As the command line writes it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Cover => "cover",
            Self::Counters => "counters",
            Self::Map => "map",
            Self::Tracks => "tracks",
            Self::Turns => "turns",
            Self::SetUp => "set-up",
            Self::Charts => "charts",
            Self::Rules => "rules",
            Self::Errata => "errata",
        }
    }

    /// As the window and the kit call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cover => "Cover",
            Self::Counters => "Counters",
            Self::Map => "Map",
            Self::Tracks => "Approach tracks",
            Self::Turns => "Turns and arrivals",
            Self::SetUp => "Scenario cards",
            Self::Charts => "Player aid",
            Self::Rules => "Rulebook",
            Self::Errata => "Errata",
        }
    }
}

/// A length on paper.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Length(f64);

impl Length {
    /// So many inches.
    pub const fn inches(inches: f64) -> Self {
        Self(inches * 72.0)
    }

    /// So many millimetres.
    pub const fn millimetres(millimetres: f64) -> Self {
        Self(millimetres / 25.4 * 72.0)
    }

    /// In points, of which an inch has 72.
    pub const fn points(self) -> f64 {
        self.0
    }

    pub(crate) fn of_points(points: f64) -> Self {
        Self(points)
    }

    /// Reads a counter's size, such as `15mm`, `1,5 cm`, `0.5in` or `5/8"`.
    pub fn of_counter(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase().replace(',', ".");
        let is_of_number = |sign: char| matches!(sign, '0'..='9' | '.' | '/' | ' ');
        let unit = text.trim_start_matches(is_of_number);
        let number = fraction(&text[..text.len() - unit.len()]);
        let length = match (number, unit.trim()) {
            (Some(number), "mm") => Self::millimetres(number),
            (Some(number), "cm") => Self::millimetres(10.0 * number),
            (Some(number), "in" | "inch" | "inches" | "\"" | "”" | "″") => Self::inches(number),
            _ => return Err("Write the size with its unit, such as 15mm or 5/8in.".into()),
        };
        let is_sound = (Self::millimetres(8.0)..=Self::millimetres(40.0)).contains(&length);
        if is_sound {
            Ok(length)
        } else {
            Err("A counter is from 8 mm to 40 mm.".into())
        }
    }
}

/// A number such as `1.5` or `5/8`.
fn fraction(text: &str) -> Option<f64> {
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    Some(number(above)? / number(below)?)
}

impl Default for Length {
    fn default() -> Self {
        Self::inches(0.5)
    }
}

impl std::fmt::Display for Length {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} mm", (self.0 / 72.0 * 254.0).round() / 10.0)
    }
}

/// How often, in a batch of bot games, what a heat map shows has happened in each hex.
pub fn heat_by_hex(heat: Heat, totals: &Totals) -> &FxHashMap<Hex, u64> {
    match heat {
        Heat::Movement => &totals.movement,
        Heat::Combat => &totals.combat,
    }
}
