//! The whole game.

use super::*;
use crate::document::Ordered;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use std::sync::{Arc, OnceLock};

/// The version of the file format that this release reads and writes.
pub const FORMAT: u32 = 1;

/// A Sandtable game: one box with its map, tracks, counters, charts, rules, addenda and scenarios.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[schemars(title = "Sandtable game")]
pub struct Game {
    /// The version of the file format.
    #[schemars(required, range(min = 1, max = FORMAT))]
    pub format: Option<u32>,
    /// The game's title.
    #[schemars(required)]
    pub title: Option<String>,
    /// A line printed under the title.
    pub subtitle: Option<String>,
    /// Who made the game, in Markdown. It is printed at the end of the rulebook.
    #[schemars(extend("format" = "template"))]
    pub credits: Option<String>,
    /// A picture for the cover of the kit. Without one, the cover shows the map.
    #[schemars(title = "Cover picture")]
    pub cover: Option<PicturePath>,
    /// The sides that play.
    #[serde(default)]
    pub sides: Entries<SideId, Side>,
    /// The hex map.
    #[schemars(required)]
    pub map: Option<Map>,
    /// The kinds of terrain and their effects.
    #[serde(default)]
    pub terrain: Entries<TerrainId, Terrain>,
    /// The kinds of hexside, such as streams, and their effects.
    #[serde(default)]
    pub hexsides: Entries<HexsideId, HexsideKind>,
    /// The kinds of road and their rates.
    #[serde(default)]
    pub roads: Entries<RoadId, RoadKind>,
    /// The types of unit.
    #[serde(default)]
    pub unit_types: Entries<UnitTypeId, UnitType>,
    /// The chain of command, as a tree.
    #[serde(default)]
    pub formations: Entries<FormationId, Formation>,
    /// The counters.
    #[serde(default)]
    pub units: Entries<UnitId, Unit>,
    /// What is printed where on the counters.
    #[serde(default)]
    pub counters: CounterDesign,
    /// What is printed round the map and on it. The usual panels need no entry.
    #[serde(default)]
    pub panels: Entries<PanelId, Panel>,
    /// The approach tracks beside the map.
    #[serde(default)]
    pub tracks: Entries<TrackId, Track>,
    /// The numbers and switches of the rules. A rule that is absent is off.
    #[serde(default)]
    pub rules: Rules,
    /// The combat and fire tables.
    #[serde(default)]
    pub tables: Entries<TableId, ResultsTable>,
    /// What each code in the tables does.
    #[serde(default)]
    pub results: Entries<ResultId, CombatResult>,
    /// The sections of the rulebook.
    #[serde(default)]
    pub rulebook: Entries<SectionId, Section>,
    /// The scenarios, which share everything else.
    #[serde(default)]
    pub scenarios: Entries<ScenarioId, Scenario>,
    /// Optional rules.
    #[serde(default)]
    pub variants: Entries<VariantId, Variant>,
    /// Dated errata.
    #[serde(default)]
    pub addenda: Entries<AddendumId, Addendum>,
    /// Examples of play.
    #[serde(default)]
    pub examples: Entries<ExampleId, Example>,
    /// What a pack says to playtesters.
    #[serde(default)]
    pub playtesting: Playtesting,
    /// Warnings and hints that the designer has seen and accepts.
    #[serde(default)]
    pub dismissed: Vec<Dismissal>,
    /// The designer's private notes, by the path of what each is about.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "path" }))]
    pub notes: IndexMap<String, String>,
    /// The places in `units` of all at or below each formation, made when first asked for.
    #[serde(skip)]
    pub(super) rosters: Arc<OnceLock<Ordered<FormationId, Vec<usize>>>>,
}

/// A table whose keys are the ids of the things that it defines. Copies share it.
#[derive(Clone, Debug, Deserialize)]
#[serde(
    transparent,
    bound = "K: Deserialize<'de> + std::hash::Hash + Eq, V: Deserialize<'de>"
)]
pub struct Entries<K, V>(pub(super) Arc<Ordered<K, V>>);

impl<K, V> Entries<K, V> {
    /// Whether both come from one reading of the table, which is quick to tell.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<K, V> std::ops::Deref for Entries<K, V> {
    type Target = Ordered<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K: JsonSchema, V: JsonSchema> JsonSchema for Entries<K, V> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("{}Entries", V::schema_name()).into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "type": "object",
            "x-defines": true,
            "propertyNames": generator.subschema_for::<K>(),
            "additionalProperties": generator.subschema_for::<V>(),
        })
    }
}

impl Game {
    /// The title, or “Untitled”.
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or("Untitled")
    }

    /// Every box of every track, in file order.
    pub fn boxes(&self) -> impl Iterator<Item = (&TrackId, &BoxId, &TrackBox)> {
        self.tracks.iter().flat_map(|(track_id, track)| {
            track
                .boxes
                .iter()
                .map(move |(id, spec)| (track_id, id, spec))
        })
    }

    /// The box with an id, and the track that has it.
    pub fn find_box(&self, id: &str) -> Option<(&TrackId, &Track, &TrackBox)> {
        self.tracks
            .iter()
            .find_map(|(track_id, track)| Some((track_id, track, track.boxes.get(id)?)))
    }

    /// The ids of all things of one kind, in file order.
    pub fn ids(&self, kind: Kind) -> Vec<&str> {
        fn keys<K: AsRef<str>, V>(table: &Ordered<K, V>) -> Vec<&str> {
            table.keys().map(AsRef::as_ref).collect()
        }
        let in_scenarios =
            |ids: fn(&Scenario) -> Vec<&str>| self.scenarios.values().flat_map(ids).collect();
        match kind {
            Kind::Side => keys(&self.sides),
            Kind::Terrain => keys(&self.terrain),
            Kind::Hexside => keys(&self.hexsides),
            Kind::Road => keys(&self.roads),
            Kind::Zone => self.map.iter().flat_map(|map| keys(&map.zones)).collect(),
            Kind::UnitType => keys(&self.unit_types),
            Kind::MoveClass => self
                .move_classes()
                .into_iter()
                .map(MoveClass::as_str)
                .collect(),
            Kind::Formation => keys(&self.formations),
            Kind::Unit => keys(&self.units),
            Kind::Track => keys(&self.tracks),
            Kind::Box => self.boxes().map(|(_, id, _)| id.as_str()).collect(),
            Kind::Phase => keys(&self.rules.phases),
            Kind::Table => keys(&self.tables),
            Kind::Result => keys(&self.results),
            Kind::Section => keys(&self.rulebook),
            Kind::Scenario => keys(&self.scenarios),
            Kind::Reinforcement => in_scenarios(|scenario| keys(&scenario.reinforcements)),
            Kind::Victory => in_scenarios(|scenario| keys(&scenario.victory)),
            Kind::Condition => in_scenarios(|scenario| keys(&scenario.conditions)),
            Kind::Variant => keys(&self.variants),
            Kind::Addendum => keys(&self.addenda),
            Kind::Example => keys(&self.examples),
            Kind::Panel => keys(&self.panels),
            Kind::State => keys(&self.rules.states),
            Kind::Tally => keys(&self.rules.tallies),
            Kind::Modifier => keys(&self.rules.modifiers),
            Kind::Ban => keys(&self.rules.bans),
            Kind::Event => keys(&self.rules.events),
            Kind::Outcome => in_scenarios(|scenario| keys(&scenario.outcomes)),
            Kind::Tag => self.tags().into_iter().map(Tag::as_str).collect(),
            Kind::Hex => Vec::new(),
            Kind::PhaseSide
            | Kind::Force
            | Kind::UnitOrHex
            | Kind::Area
            | Kind::Spot
            | Kind::Entrance => kind
                .targets()
                .iter()
                .flat_map(|&target| self.ids(target))
                .collect(),
        }
    }

    /// What a designer calls the thing with this id. A hex goes by its label.
    pub fn name_of(&self, kind: Kind, id: impl AsRef<str>) -> String {
        let id = id.as_ref();
        let name = kind.targets().iter().find_map(|kind| match kind {
            Kind::Side => self.sides.get(id)?.name.as_deref(),
            Kind::Terrain => self.terrain.get(id)?.name.as_deref(),
            Kind::Hexside => self.hexsides.get(id)?.name.as_deref(),
            Kind::Road => self.roads.get(id)?.name.as_deref(),
            Kind::Zone => self.map.as_ref()?.zones.get(id)?.name.as_deref(),
            Kind::UnitType => self.unit_types.get(id)?.name.as_deref(),
            Kind::Formation => self.formations.get(id)?.name.as_deref(),
            Kind::Unit => self.units.get(id)?.name.as_deref(),
            Kind::Track => self.tracks.get(id)?.name.as_deref(),
            Kind::Box => self.find_box(id)?.2.name.as_deref(),
            Kind::Phase => self.rules.phases.get(id)?.name.as_deref(),
            Kind::Table => self.tables.get(id)?.name.as_deref(),
            Kind::Condition => self
                .scenarios
                .values()
                .find_map(|of| of.conditions.get(id))?
                .name
                .as_deref(),
            Kind::Scenario => self.scenarios.get(id)?.name.as_deref(),
            Kind::Variant => self.variants.get(id)?.name.as_deref(),
            Kind::Addendum => self.addenda.get(id)?.name.as_deref(),
            Kind::Result => self.results.get(id)?.name.as_deref(),
            Kind::Example => self.examples.get(id)?.name.as_deref(),
            Kind::Panel => self.panels.get(id)?.name.as_deref(),
            Kind::State => self.rules.states.get(id)?.name.as_deref(),
            Kind::Tally => self.rules.tallies.get(id)?.name.as_deref(),
            Kind::Modifier => self.rules.modifiers.get(id)?.name.as_deref(),
            Kind::Ban => self.rules.bans.get(id)?.name.as_deref(),
            Kind::Event => self.rules.events.get(id)?.name.as_deref(),
            Kind::Outcome => {
                let mut scenarios = self.scenarios.values();
                scenarios
                    .find_map(|of| of.outcomes.get(id))?
                    .name
                    .as_deref()
            }
            Kind::Tag => Some(id),
            _ => None,
        });
        name_or_id(name, id)
    }

    /// As [`Self::name_of`], but a hex that has a place name goes by both: “Ford End (0604)”.
    pub fn full_name_of(&self, kind: Kind, id: impl AsRef<str>) -> String {
        let name = self.name_of(kind, &id);
        match self
            .map
            .as_ref()
            .and_then(|map| map.labels.get(id.as_ref()))
        {
            Some(place) if !place.text().trim().is_empty() => {
                format!("{} ({name})", place.text().trim())
            }
            _ => name,
        }
    }

    /// What a reinforcement is called: its name, or else who is in it.
    pub fn name_of_reinforcement(&self, entry: &Reinforcement) -> String {
        let name = |force| self.name_of(Kind::Force, force);
        entry.name.clone().unwrap_or_else(|| match entry.units() {
            [] => "Nobody".into(),
            [only] => name(only),
            [first, second] => format!("{} and {}", name(first), name(second)),
            [first, rest @ ..] => format!("{} and {} more", name(first), rest.len()),
        })
    }

    /// The grid's sign for plain ground: that of the first terrain that has one.
    pub(crate) fn plain_symbol(&self) -> &str {
        let mut symbols = self.terrain.values().filter_map(|it| it.symbol.as_deref());
        symbols.next().unwrap_or(".")
    }

    /// The ways of moving that unit types have.
    pub fn move_classes(&self) -> indexmap::IndexSet<&MoveClass> {
        self.unit_types
            .values()
            .filter_map(|unit_type| unit_type.moves_as.as_ref())
            .collect()
    }

    /// The tags that types and units have.
    pub fn tags(&self) -> indexmap::IndexSet<&Tag> {
        let of_types = self.unit_types.values().flat_map(|it| it.tags.iter());
        let of_units = self.units.values().flat_map(|it| it.tags.iter());
        of_types.chain(of_units).collect()
    }

    /// Whether a unit has a tag, of its own or by its type.
    pub fn has_tag(&self, unit: &Unit, tag: &Tag) -> bool {
        unit.tags.contains(tag) || self.type_of(unit).is_some_and(|it| it.tags.contains(tag))
    }

    /// A formation and those above it, nearest first. A circle of parents is followed once, and a chain no
    /// further than [`MAX_CHAIN_OF_COMMAND`].
    pub fn chain_of_command<'a>(
        &'a self,
        formation: Option<&'a FormationId>,
    ) -> impl Iterator<Item = &'a FormationId> {
        let mut seen = smallvec::SmallVec::<[usize; 8]>::new();
        let step = move |id: &&'a FormationId| {
            let (index, _, formation) = self.formations.get_full(*id)?;
            seen.push(index);
            formation.parent.as_ref().filter(|parent| {
                self.formations
                    .get_index_of(*parent)
                    .is_none_or(|it| !seen.contains(&it))
            })
        };
        std::iter::successors(formation, step).take(self.formations.len().min(MAX_CHAIN_OF_COMMAND))
    }

    /// A formation's side: that of the highest in its chain of command that names one.
    pub fn side_of<'a>(&'a self, formation: Option<&'a FormationId>) -> Option<&'a SideId> {
        self.chain_of_command(formation)
            .filter_map(|id| self.formations.get(id)?.side.as_ref())
            .last()
    }

    /// The side of a unit's formation.
    pub fn side_of_unit(&self, unit: &UnitId) -> Option<&SideId> {
        self.side_of(self.units.get(unit)?.formation.as_ref())
    }

    /// The unit with this id, or all units at or below the formation with it.
    pub fn units_of(&self, force: &str) -> Vec<&UnitId> {
        if let Some((id, _)) = self.units.get_key_value(force) {
            return vec![id];
        }
        let rosters = self.rosters.get_or_init(|| {
            let mut rosters = Ordered::<_, Vec<_>>::default();
            for (index, unit) in self.units.values().enumerate() {
                for id in self.chain_of_command(unit.formation.as_ref()) {
                    rosters.entry(id.clone()).or_default().push(index);
                }
            }
            rosters
        });
        rosters
            .get(force)
            .into_iter()
            .flatten()
            .filter_map(|&index| Some(self.units.get_index(index)?.0))
            .collect()
    }

    /// The units that a reinforcement brings, with those of its formations.
    pub fn units_in(&self, reinforcement: &Reinforcement) -> indexmap::IndexSet<&UnitId> {
        let mut units = indexmap::IndexSet::new();
        for force in reinforcement.units() {
            units.extend(self.units_of(force.as_str()));
        }
        units
    }

    pub fn type_of(&self, unit: &Unit) -> Option<&UnitType> {
        self.unit_types.get(unit.unit_type.as_ref()?)
    }

    /// A unit of no known type is a combat unit.
    pub fn role_of(&self, unit: &Unit) -> Role {
        self.type_of(unit)
            .map_or(Role::Combat, |unit_type| unit_type.role)
    }

    /// The distinct dates of the addenda, earliest first.
    pub fn addenda_dates(&self) -> Vec<Day> {
        let dates: std::collections::BTreeSet<_> = self
            .addenda
            .values()
            .filter_map(|entry| entry.date)
            .collect();
        dates.into_iter().collect()
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Playtesting {
    /// The first thing that playtesters read.
    pub letter: Option<String>,
    /// What they are asked after a game.
    #[serde(default)]
    pub questions: Vec<String>,
}
