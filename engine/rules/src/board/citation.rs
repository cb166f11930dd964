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
        // These have no rule of their own to govern, only their phases.
        let on_its_phase = match topic {
            Topic::Rally => self.section_on_phase(PhaseKind::Rally),
            Topic::Activation => self.section_on_phase(PhaseKind::Activate),
            _ => None,
        };
        if on_its_phase.is_some() {
            return on_its_phase;
        }
        let mut values = topic.values().iter();
        values.find_map(|dotted| self.section_on_value(dotted))
    }

    /// Each path that a section of the rulebook `governs`, with that section.
    fn governed_paths(&self) -> impl Iterator<Item = (&SectionId, &Path)> {
        let sections = self.game().rulebook.iter();
        sections.flat_map(|(id, section)| section.governs.iter().map(move |path| (id, path)))
    }

    fn section_on_phase(&self, kind: PhaseKind) -> Option<&SectionId> {
        for (section, path) in self.governed_paths() {
            if let ["rules", "phases", id, ..] = path.words()[..]
                && let Some(phase) = self.game().rules.phases.get(id)
                && phase.kind == Some(kind)
            {
                return Some(section);
            }
        }
        None
    }

    fn section_on_value(&self, dotted: &str) -> Option<&SectionId> {
        let value = match dotted.strip_prefix('.') {
            Some(key) => paths::scenario(self.scenario_id.as_ref()?).key(key),
            None => Path::of(dotted.split('.')),
        };
        let (section, _) = self
            .governed_paths()
            .filter(|(_, path)| value.starts_with(path) || path.starts_with(&value))
            .min_by_key(|(_, path)| {
                let is_only_a_part = path.depth() > value.depth();
                (is_only_a_part, path.depth().abs_diff(value.depth()))
            })?;
        Some(section)
    }

    /// A sentence with the number of its section before the full stop.
    pub fn cited(&self, sentence: String, topic: Option<Topic>) -> String {
        match topic.and_then(|topic| self.cite(topic)) {
            Some(section) => format!("{} ({section}).", sentence.trim_end_matches('.')),
            None => sentence,
        }
    }
}
