//! Which section of the game's own rulebook speaks of a rule.

use super::Board;
use sandtable_format::document::Path;
use sandtable_format::model::{PhaseKind, SectionId, Topic, paths};

impl Board {
    /// The section that `governs` a topic most closely: the whole of it or, failing that, a part.
    pub fn cite(&self, topic: Topic) -> Option<&SectionId> {
        if let Some(block) = topic.options.map(|dotted| Path::of(dotted.split('.')))
            && let Some((section, _)) = self
                .governed_paths()
                .find(|(_, path)| path.starts_with(&block))
        {
            return Some(section);
        }
        if let Some(section) = topic.phase.and_then(|kind| self.section_on_phase(kind)) {
            return Some(section);
        }
        let mut values = topic.values.iter();
        values.find_map(|dotted| self.section_on_value(dotted))
    }

    /// Each path that a section of the rulebook `governs`, with that section.
    fn governed_paths(&self) -> impl Iterator<Item = (&SectionId, &Path)> {
        let sections = self.game().rulebook.iter();
        sections.flat_map(|(id, section)| section.governs.iter().map(move |path| (id, path)))
    }

    /// The section that governs a special rule, or a part of it.
    pub(super) fn section_governing(&self, rule: &Path) -> Option<&SectionId> {
        let (section, _) = self.governed_paths().find(|(_, it)| it.starts_with(rule))?;
        Some(section)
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
            Some(section) => {
                let citation = self.game().citation_of(section);
                format!("{} ({citation}).", sentence.trim_end_matches('.'))
            }
            None => sentence,
        }
    }
}
