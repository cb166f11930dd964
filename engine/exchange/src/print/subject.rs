//! The one edition of a game that is exported.

use super::{Choices, MOST_VECTOR_HEXES, refused};
use crate::pictures::Album;
use sandtable_check::Playable;
use sandtable_format::document::Value;
use sandtable_format::layers::{AsOf, Checksum, Edition, InForce, public_data};
use sandtable_format::model::{Day, Game, Ground, Kind, PicturePath, Scan, Scenario};
use sandtable_format::wording::listed;
use sandtable_scene::render::ExportError;
use sandtable_scene::render::Pictures;
use sandtable_scene::render::typeface::is_printable;
use sandtable_scene::{COUNTER_SIZE, Scenery, Sheet};
use std::collections::BTreeSet;

pub(crate) struct Subject {
    pub choices: Choices,
    pub in_force: InForce,
    pub sheet: Sheet,
    pub scenery: Scenery,
    pub pictures: Pictures,
    album: Album,
}

impl Subject {
    pub(crate) fn new(printed: &Value, album: Album, choices: &Choices) -> Self {
        let in_force = InForce::resolve(printed, &choices.edition, None);
        let edition = Edition {
            scenario: in_force.scenario_id.clone(),
            ..choices.edition.clone()
        };
        Self {
            choices: Choices {
                edition,
                ..choices.clone()
            },
            sheet: Sheet::new(in_force.reading.clone()),
            scenery: Scenery::new(in_force.reading.clone()),
            pictures: Pictures::new(album.clone()),
            in_force,
            album,
        }
    }

    /// The same, without the addenda of a day and later.
    pub(crate) fn before(&self, day: Day) -> Self {
        let as_of = self
            .dates()
            .filter(|&date| date < day)
            .max()
            .map_or(AsOf::Printed, AsOf::Day);
        let choices = Choices {
            edition: Edition {
                as_of,
                ..self.choices.edition.clone()
            },
            ..self.choices.clone()
        };
        Self::new(&self.in_force.printed, self.album.clone(), &choices)
    }

    pub(crate) fn game(&self) -> &Game {
        self.in_force.game()
    }

    pub(crate) fn ground(&self) -> &Ground {
        &self.in_force.reading.ground
    }

    pub(crate) fn scenario(&self) -> Option<&Scenario> {
        self.in_force.scenario().map(|(_, scenario)| scenario)
    }

    /// Points of paper to a map unit, at the true scale.
    pub(crate) fn scale(&self) -> f64 {
        self.choices.counter.points() / COUNTER_SIZE
    }

    /// If it goes out.
    pub(crate) fn scan(&self) -> Option<&Scan> {
        self.game()
            .map
            .as_ref()?
            .scan
            .as_ref()
            .filter(|scan| scan.art || self.choices.with_scan)
    }

    pub(crate) fn must_suit_vectors(&self) -> Result<(), ExportError> {
        match self.ground().area() {
            0..=MOST_VECTOR_HEXES => Ok(()),
            hexes => refused(format!(
                "The map has {hexes} hexes. An SVG or a kit takes at most 40,000; a PNG takes any map."
            )),
        }
    }

    /// Of the addenda in force.
    fn dates(&self) -> impl Iterator<Item = Day> {
        self.game()
            .addenda_dates()
            .into_iter()
            .filter(|&date| self.choices.edition.as_of.covers(date))
    }

    /// “as of 15 June 2025”.
    pub(crate) fn date(&self) -> String {
        self.dates().max().map_or("as printed".into(), |day| {
            format!("as of {}", day.in_full())
        })
    }

    /// The scenario, with any variants.
    pub(crate) fn setting(&self) -> String {
        let game = self.game();
        let edition = &self.choices.edition;
        let variants: Vec<_> = edition
            .variants
            .iter()
            .map(|id| game.name_of(Kind::Variant, id))
            .collect();
        let scenario = edition
            .scenario
            .iter()
            .map(|id| game.name_of(Kind::Scenario, id));
        scenario
            .chain((!variants.is_empty()).then(|| format!("with {}", listed(&variants))))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn public_data(&self) -> Value {
        public_data(&self.in_force.reading, self.choices.edition.as_of)
    }

    /// Such as 3F9A-21C0. It changes with any value that players are given.
    pub(crate) fn fingerprint(&self) -> String {
        Checksum::of(&self.public_data()).to_string()
    }

    /// The designer's pictures that players are given.
    pub(crate) fn pictures_given_out(&self) -> BTreeSet<PicturePath> {
        let mut pictures = PicturePath::all_in(&self.public_data());
        pictures.extend(self.scan().and_then(|scan| scan.picture.clone()));
        pictures
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        let playable = Playable::after(
            &self.in_force.printed,
            &self.choices.edition,
            Some(&self.in_force),
        );
        let errors = playable.err().unwrap_or_default();
        let mut warnings = Vec::from_iter(errors.first().map(|first| match errors.len() {
            1 => format!("The game has an error: {}", first.headline),
            count => format!("The game has {count} errors. The first: {}", first.headline),
        }));
        let data = self.public_data();
        let failures = self
            .pictures_given_out()
            .into_iter()
            .filter_map(|path| self.pictures.get(&path).err());
        warnings.extend(failures.map(|failure| format!("{failure} It is left out.")));
        let letters = BTreeSet::from_iter(
            serde_json::to_string(&data)
                .unwrap_or_default()
                .chars()
                .filter(|it| !it.is_ascii()),
        );
        let lacking: String = letters
            .into_iter()
            .filter(|&letter| !is_printable(letter))
            .take(12)
            .collect();
        warnings.extend((!lacking.is_empty()).then(|| {
            format!("The fonts lack some letters, such as {lacking}. They are drawn as boxes.")
        }));
        warnings
    }
}
