//! The three kinds of special rule, with states, tallies and outcomes (F, G, B, E and O3).

use crate::document::Path;
use crate::model::*;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

/// The most modifiers, bans and events that a game may have together.
pub const MAX_SPECIAL_RULES: usize = 500;

/// Something that a unit or a hex can be, such as Tired or Blown. It shows as a marker.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct StateMarker {
    /// What its marker says.
    pub name: Option<String>,
    /// The colour of its marker.
    pub color: Option<Color>,
    /// A picture on its marker.
    pub picture: Option<PicturePath>,
    /// How many of its markers are printed. Without a number, one for five combat units.
    #[schemars(range(min = 0, max = MOST_COPIES))]
    pub quantity: Option<u32>,
}

impl Rules {
    /// The colour of a state's marker. Those that name none take turns with a few.
    pub fn color_of_state(&self, index: usize) -> Color {
        const USUAL: [u32; 6] = [0xb5651d, 0x3f7d5a, 0x6a3d9a, 0x1f6f8b, 0x9c2f55, 0x6b6b2a];
        let own = self.states.get_index(index).and_then(|(_, it)| it.color);
        own.unwrap_or(Color::hex(USUAL[index % USUAL.len()]))
    }

    /// The paths of the modifiers, the bans and the events, each in file order.
    pub fn special_rules(&self) -> Vec<Path> {
        let modifiers = self.modifiers.keys().map(paths::modifier);
        let bans = self.bans.keys().map(paths::ban);
        let events = self.events.keys().map(paths::event);
        modifiers.chain(bans).chain(events).collect()
    }

    /// Every effect of every event.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.events.values().flat_map(|event| &event.effects)
    }

    /// Whether some phase is played by hand, so that players may change states, tallies and scores.
    pub fn has_free_phase(&self) -> bool {
        let is_free = |kind| kind == Some(PhaseKind::Free);
        self.phases.values().any(|phase| {
            is_free(phase.kind) || phase.steps.iter().any(|step| is_free(step.kind(self)))
        })
    }
}

impl Game {
    /// The numbers of the rulebook's sections, and those under which special rules are printed.
    pub fn section_numbers(&self) -> Vec<SectionId> {
        let rules = &self.rules;
        let of_modifiers = rules.modifiers.values().map(|it| &it.section);
        let of_bans = rules.bans.values().map(|it| &it.section);
        let of_events = rules.events.values().map(|it| &it.section);
        let own = of_modifiers.chain(of_bans).chain(of_events).flatten();
        let own = own.map(|number| SectionId::from(number.trim()));
        self.rulebook.keys().cloned().chain(own).collect()
    }

    /// Bounds that a tally never passes in play.
    pub fn values_of_tally(&self, id: &str) -> std::ops::RangeInclusive<i64> {
        let Some(tally) = self.rules.tallies.get(id) else {
            return 0..=0;
        };
        let mut values = vec![tally.start];
        values.extend(
            self.scenarios
                .values()
                .filter_map(|it| it.start.tallies.get(id)),
        );
        if self.rules.has_free_phase() {
            values.extend([tally.min.unwrap_or(0), i32::MAX]);
        }
        for effect in self.rules.effects() {
            if effect.tally.as_ref().is_some_and(|own| own.as_str() == id) {
                values.extend(effect.to);
                values.extend(effect.add.map(|add| add.signum() * i32::MAX));
                values.extend(effect.roll.iter().flat_map(|die| die.totals()));
            }
        }
        let limited = || values.iter().map(|&it| i64::from(tally.limited(it.into())));
        limited().min().unwrap_or(0)..=limited().max().unwrap_or(0)
    }
}

/// A whole number that the game keeps, such as the weather or an army's morale.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Tally {
    /// What it is called.
    pub name: Option<String>,
    /// Its value as play begins.
    #[serde(default)]
    #[schemars(title = "Starts at")]
    pub start: i32,
    /// It stops here on the way down.
    #[schemars(title = "Lowest", extend("x-when-absent" = "no limit"))]
    pub min: Option<i32>,
    /// It stops here on the way up.
    #[schemars(title = "Highest", extend("x-when-absent" = "no limit"))]
    pub max: Option<i32>,
}

impl Tally {
    /// The nearest value that it can have.
    pub fn limited(&self, value: i64) -> i32 {
        let min = self.min.unwrap_or(i32::MIN);
        let max = self.max.unwrap_or(i32::MAX);
        value.min(max.into()).max(min.into()) as i32
    }
}

/// A special rule that changes a number.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Modifier {
    /// What the odds, refusals and the log call it.
    pub name: Option<String>,
    /// The designer's own wording, which is printed before the rule's sentence.
    #[schemars(title = "Your own wording")]
    pub text: Option<String>,
    /// The number under which the rulebook prints it.
    pub section: Option<String>,
    /// The number that it changes.
    #[schemars(required)]
    pub affects: Option<Affected>,
    /// Sets the number. The last in the file that holds counts.
    #[schemars(title = "Set it to", range(min = 0, max = 9999))]
    pub to: Option<f64>,
    /// Is added to the number, after it is set.
    #[schemars(range(min = -9999, max = 9999))]
    pub add: Option<f64>,
    /// Multiplies the number, after all that is added.
    #[schemars(title = "Multiply by", range(min = 0, max = 99))]
    pub times: Option<f64>,
    /// The most that the number comes to in the end.
    #[schemars(title = "At most", range(min = 0, max = 9999))]
    pub max: Option<f64>,
    /// Makes the addition once for each of this count.
    pub for_each: Option<Count>,
    /// For a result: the code that each of these is read as, or "-" to drop it.
    #[serde(default)]
    #[schemars(extend(
        "propertyNames" = { "format": "result" },
        "additionalProperties" = { "type": "string", "format": "cell" },
    ))]
    pub read: IndexMap<ResultId, String>,
    /// Of one number's modifiers that hold and have the same group, only the first counts.
    pub group: Option<String>,
    /// It counts while this holds. Without it, always.
    pub when: Option<Test>,
}

/// What a modifier changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Affected {
    Attack,
    Defense,
    Fire,
    Shift,
    Roll,
    Result,
    Retreat,
    Move,
    Cost,
    Morale,
    Room,
    Points,
}

impl Affected {
    /// How many there are.
    pub const COUNT: usize = Self::Points as usize + 1;

    /// Whether it takes only whole additions, and may go below 0.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Shift | Self::Roll | Self::Morale)
    }
}

/// A special rule that forbids something.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Ban {
    /// What refusals and the log call it.
    pub name: Option<String>,
    /// The designer's own wording, which is printed before the rule's sentence.
    #[schemars(title = "Your own wording")]
    pub text: Option<String>,
    /// The number under which the rulebook prints it.
    pub section: Option<String>,
    /// What it forbids.
    #[schemars(required)]
    pub forbids: Option<Banned>,
    /// It counts while this holds. Without it, always.
    pub when: Option<Test>,
}

/// What a ban forbids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Banned {
    Step,
    GoingOn,
    Attack,
    Fire,
    Zone,
    Replacement,
}

impl Banned {
    /// How many there are.
    pub const COUNT: usize = Self::Replacement as usize + 1;
}

/// A special rule that makes something happen.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Event {
    /// What the log calls it. For an order, it is what its button says.
    pub name: Option<String>,
    /// The designer's own wording, which is printed before the rule's sentence.
    #[schemars(title = "Your own wording")]
    pub text: Option<String>,
    /// The number under which the rulebook prints it.
    pub section: Option<String>,
    /// When it happens.
    #[schemars(required)]
    pub on: Option<Moment>,
    /// For an order, the side that gives it. Without one, any.
    #[schemars(extend("x-on-delete" = "keep"))]
    pub side: Option<SideId>,
    /// It runs for each of these units. An order is given to one of them.
    pub each: Option<Each>,
    /// For an order, the hexes of which one is chosen.
    pub hex: Option<HexFilter>,
    /// It is carried out only if this holds.
    pub when: Option<Test>,
    /// It is carried out only if this roll succeeds.
    pub chance: Option<EventChance>,
    /// Once it has been carried out, it never runs again.
    #[serde(default)]
    #[schemars(title = "Only once in a game")]
    pub once: bool,
    /// What it does, in order.
    #[serde(default, rename = "do")]
    pub effects: Vec<Effect>,
}

/// When an event happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Moment {
    TurnStart,
    PhaseStart,
    PhaseEnd,
    Entered,
    Combat,
    Eliminated,
    Order,
}

impl Moment {
    /// How many there are.
    pub const COUNT: usize = Self::Order as usize + 1;
}

/// The units that an event runs for.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Each {
    Party(Party),
    Passing(Box<UnitFilter>),
}

/// One of the two sides of a combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Party {
    Attackers,
    Defenders,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct EventChance {
    /// The die to roll.
    #[schemars(extend("default" = "d6"))]
    pub die: Option<Die>,
    /// The rolls on which it is carried out.
    #[schemars(required, title = "Succeeds on")]
    pub on: Option<Span>,
}

/// A way in which a scenario can end, such as a decisive victory.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Outcome {
    /// What it is called.
    pub name: Option<String>,
    /// The side that wins by it, or "draw".
    #[schemars(required)]
    pub winner: Option<Winner>,
    /// Whether it is also tested at the end of every phase, and then ends the game at once.
    #[serde(default)]
    #[schemars(title = "It ends the game at once")]
    pub sudden: bool,
    /// After the last turn, the first outcome for which this holds decides the game.
    pub when: Option<Test>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Winner {
    Nobody(Drawn),
    Side(SideId),
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Drawn {
    Draw,
}
