//! The one edition of a game that is exported.

use super::{Choices, MOST_VECTOR_HEXES, Part, Product, refused};
use crate::Export;
use crate::pictures::Album;
use kurbo::Rect;
use sandtable_check::{Playable, replay_example};
use sandtable_format::document::Value;
use sandtable_format::layers::{AsOf, Checksum, Edition, InForce, public_data};
use sandtable_format::model::{
    Day, Game, Goal, Ground, Kind, PicturePath, Reading, Scan, Scenario,
};
use sandtable_format::wording::listed;
use sandtable_scene::render::typeface::is_printable;
use sandtable_scene::render::{ExportError, Pictures, Placed};
use sandtable_scene::{COUNTER_SIZE, Drawing, Scenery, Sheet};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The game in force, with what is asked of the export and all that it is drawn from.
pub(crate) struct Subject {
    pub choices: Choices,
    /// In an export of all scenarios, it has none of them.
    pub in_force: InForce,
    /// The game without its scenario's own changes, which the rules and the charts tell of.
    pub standard: Arc<Reading>,
    /// In an export of all scenarios, each of them.
    scenarios: Vec<Subject>,
    pub sheet: Sheet,
    pub scenery: Scenery,
    pub pictures: Pictures,
    album: Album,
}

impl Subject {
    pub(crate) fn new(printed: &Value, album: Album, choices: &Choices) -> Self {
        crate::use_system_fonts();
        let mut in_force = InForce::resolve(printed, &choices.edition, None);
        let shared = in_force.shared(&choices.edition);
        let standard = shared.reading.clone();
        let mut scenarios = Vec::new();
        let ids = standard.game.scenarios.keys();
        if choices.product.holds_several_scenarios() && choices.kit.all_scenarios && ids.len() > 1 {
            in_force = shared;
            for id in ids {
                let mut own = choices.clone();
                own.kit.all_scenarios = false;
                own.edition.scenario = Some(id.clone());
                scenarios.push(Self::new(printed, album.clone(), &own));
            }
        }
        let mut choices = choices.clone();
        choices.edition.scenario = in_force.scenario_id.clone();
        Self {
            choices,
            sheet: Sheet::new(in_force.reading.clone(), in_force.scenario_id.as_ref()),
            scenery: Scenery::new(in_force.reading.clone()),
            pictures: Pictures::new(album.clone()),
            in_force,
            standard,
            scenarios,
            album,
        }
    }

    /// The same game, in one other edition.
    pub(crate) fn in_edition(&self, edition: Edition) -> Self {
        let choices = Choices {
            edition,
            counter: self.choices.counter,
            ..Choices::default()
        };
        Self::new(&self.in_force.printed, self.album.clone(), &choices)
    }

    /// One part of its kit by itself, unless that has no page.
    pub(crate) fn booklet(&self, part: Part) -> Option<Export> {
        let mut choices = Choices {
            product: Product::Kit,
            ..self.choices.clone()
        };
        choices.kit.parts = [part].into();
        choices.kit.since = None;
        Export::new(&self.in_force.printed, self.album.clone(), &choices).ok()
    }

    /// One for each scenario that is exported. With one scenario or none, that is this itself.
    pub(crate) fn each_scenario(&self) -> &[Self] {
        if self.scenarios.is_empty() {
            return std::slice::from_ref(self);
        }
        &self.scenarios
    }

    /// The scenario whose objectives the map shows. A map for several shows them only if all agree.
    pub(crate) fn scenario_on_map(&self) -> Option<&Scenario> {
        let objectives = |subject: &Self| {
            let all = subject
                .scenario()
                .into_iter()
                .flat_map(|it| it.victory.values());
            let hexes = all.filter(|it| it.goal == Some(Goal::Hexes));
            Vec::from_iter(hexes.map(|it| (it.areas.clone(), it.points)))
        };
        let (first, others) = self.each_scenario().split_first()?;
        let agree = others.iter().all(|it| objectives(it) == objectives(first));
        if agree { first.scenario() } else { None }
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

    /// One of the designer's pictures, with its bounds in pixels. None if it cannot be read.
    pub(crate) fn picture(&self, path: &PicturePath) -> Option<(Placed, Rect)> {
        let pixels = self.pictures.get(path).ok()?;
        let bounds = Rect::new(0.0, 0.0, pixels.width().into(), pixels.height().into());
        let mut drawing = Drawing::default();
        drawing.picture(path, bounds);
        Some((drawing.into(), bounds))
    }

    /// The scan, if it goes out.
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
        let name_of = |id| game.name_of(Kind::Variant, id);
        let variants: Vec<_> = edition.variants.iter().map(name_of).collect();
        let mut parts = Vec::new();
        if let Some(id) = &edition.scenario {
            parts.push(game.name_of(Kind::Scenario, id));
        }
        if !variants.is_empty() {
            parts.push(format!("with {}", listed(&variants)));
        }
        parts.join(", ")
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

    /// The first edition that has errors is told of.
    fn errors(&self) -> Option<String> {
        let errors = self.each_scenario().iter().find_map(|it| {
            Playable::after(
                &it.in_force.printed,
                &it.choices.edition,
                Some(&it.in_force),
            )
            .err()
        })?;
        let first = &errors.first()?.headline;
        Some(match errors.len() {
            1 => format!("The game has an error: {first}"),
            count => format!("The game has {count} errors. The first: {first}"),
        })
    }

    /// The examples of play that a text shows, and that no longer go as written.
    pub(crate) fn broken_examples(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for id in self.in_force.reading.examples_in_print() {
            if let Err(why) = replay_example(&self.in_force, id, self.choices.edition.as_of, |_| {})
            {
                let name = self.game().name_of(Kind::Example, id);
                warnings.push(format!(
                    "The example “{name}” is left out, since it no longer plays as written: {why}"
                ));
            }
        }
        warnings
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::from_iter(self.errors());
        if matches!(self.choices.product, Product::Kit | Product::Vassal) {
            warnings.extend(self.broken_examples());
        }
        let failures = self
            .pictures_given_out()
            .into_iter()
            .filter_map(|path| self.pictures.get(&path).err());
        warnings.extend(failures.map(|failure| format!("{failure} It is left out.")));
        let lacking = self.unprintable_letters();
        if !lacking.is_empty() {
            warnings.push(format!(
                "No font on this computer has some of the letters, such as {lacking}. They are drawn as boxes."
            ));
        }
        warnings
    }

    /// The first few of the game's letters that no font has.
    fn unprintable_letters(&self) -> String {
        let text = serde_json::to_string(&self.public_data()).unwrap_or_default();
        let letters = BTreeSet::from_iter(text.chars().filter(|it| !it.is_ascii()));
        let lacking = letters.into_iter().filter(|&letter| !is_printable(letter));
        lacking.take(12).collect()
    }
}
