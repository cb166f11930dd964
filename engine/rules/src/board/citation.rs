//! Which section of the game's own rulebook speaks of a rule.

use super::Board;
use sandtable_format::document::Path;
use sandtable_format::model::{PhaseKind, SectionId, paths};

/// What a refusal or an event comes under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Sequence,
    Activation,
    Movement,
    Hexsides,
    Stacking,
    Zones,
    Tracks,
    Reinforcements,
    Pools,
    CommandPoints,
    Combat,
    Results,
    Advance,
    Fire,
    Morale,
    Rally,
    Disruption,
    Rout,
    Supply,
    Hidden,
    Replacements,
    Victory,
}

impl Topic {
    /// The values that it is about, best first. `.` at the start stands for the scenario.
    fn values(self) -> &'static [&'static str] {
        match self {
            Self::Sequence => &["rules.sequence", "rules.phases"],
            Self::Activation => &["rules.phases", "rules.sequence"],

            Self::Movement => &["rules.movement", "terrain"],
            Self::Hexsides => &["hexsides", "rules.movement", "terrain"],
            Self::Stacking => &["rules.stacking"],
            Self::Zones => &["rules.zoc"],
            Self::Tracks => &["tracks", "rules.track"],
            Self::Reinforcements => &[".reinforcements"],
            Self::Pools => &["rules.pools", ".reinforcements"],
            Self::CommandPoints => &[".command_points", "tracks"],
            Self::Combat => &["rules.combat.table", "rules.combat", "tables"],
            Self::Results => &["results", "rules.combat"],
            Self::Advance => &["rules.combat.advance"],
            Self::Fire => &["rules.fire"],
            Self::Morale | Self::Rally => &["rules.morale.die", "rules.morale"],
            Self::Disruption => &["rules.disrupted", "rules.morale"],
            Self::Rout => &["rules.rout"],
            Self::Supply => &["rules.supply"],
            Self::Hidden => &["rules.hidden"],
            Self::Replacements => &[".replacements"],
            Self::Victory => &[".victory"],
        }
    }
}

impl Board {
    /// The section that `governs` a topic most closely: the whole of it or, failing that, a part.
    pub fn cite(&self, topic: Topic) -> Option<&SectionId> {
        let claims = || {
            self.game()
                .rulebook
                .iter()
                .flat_map(|(id, section)| section.governs.iter().map(move |path| (id, path)))
        };
        let closest = |dotted: &&str| {
            let value = match dotted.strip_prefix('.') {
                Some(key) => paths::scenario(self.scenario_id.as_ref()?).key(key),
                None => Path::of(dotted.split('.')),
            };
            let fitting =
                claims().filter(|(_, path)| value.starts_with(path) || path.starts_with(&value));
            fitting.min_by_key(|(_, path)| {
                (
                    path.depth() > value.depth(),
                    path.depth().abs_diff(value.depth()),
                )
            })
        };
        // These have no rule of their own to govern, only their phases.
        let on_its_phase = claims().find(|(_, path)| {
            let ["rules", "phases", id, ..] = path.words()[..] else {
                return false;
            };
            let kind = self
                .game()
                .rules
                .phases
                .get(id)
                .and_then(|phase| phase.kind);
            matches!(
                (topic, kind),
                (Topic::Rally, Some(PhaseKind::Rally))
                    | (Topic::Activation, Some(PhaseKind::Activate))
            )
        });
        on_its_phase
            .or_else(|| topic.values().iter().find_map(closest))
            .map(|(id, _)| id)
    }

    /// A sentence with the number of its section before the full stop.
    pub fn cited(&self, sentence: String, topic: Option<Topic>) -> String {
        match topic.and_then(|topic| self.cite(topic)) {
            Some(section) => format!("{} ({section}).", sentence.trim_end_matches('.')),
            None => sentence,
        }
    }
}
