use super::Key;
use std::fmt;
use toml_writer::ToTomlKey;

/// The keys that lead to a value. A list's members are numbered from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Path(Vec<Key>);

impl Path {
    /// The path with these keys, which are taken as they are and not split at dots.
    pub fn of<K: AsRef<str>>(keys: impl IntoIterator<Item = K>) -> Self {
        Self(keys.into_iter().map(|key| key.as_ref().into()).collect())
    }

    /// The path that goes on from this one by one key.
    pub fn key(&self, key: impl AsRef<str>) -> Self {
        self.with([key.as_ref().into()])
    }

    /// The path that goes on from this one by the keys of another.
    pub fn join(&self, rest: &Path) -> Self {
        self.with(rest.0.iter().cloned())
    }

    /// The keys that follow the first so many.
    pub fn after(&self, depth: usize) -> Self {
        Self(self.0.get(depth..).unwrap_or_default().to_vec())
    }

    pub(crate) fn with(&self, keys: impl IntoIterator<Item = Key>) -> Self {
        Self(self.0.iter().cloned().chain(keys).collect())
    }

    /// The path of a list's member, by its index from 0.
    pub fn member(&self, index: usize) -> Self {
        self.key((index + 1).to_string())
    }

    pub fn keys(&self) -> &[Key] {
        &self.0
    }

    /// The keys as text, to match against a slice pattern.
    pub fn words(&self) -> Vec<&str> {
        self.0.iter().map(|key| &**key).collect()
    }

    /// The last key. That of the root is empty.
    pub fn last(&self) -> &str {
        self.0.last().map_or("", |key| key)
    }

    /// How many keys it has.
    pub fn depth(&self) -> usize {
        self.0.len()
    }

    /// The first so many keys, or all if there are fewer.
    pub fn prefix(&self, depth: usize) -> Self {
        Self(self.0[..depth.min(self.0.len())].to_vec())
    }

    /// The root is its own parent.
    pub fn parent(&self) -> Self {
        self.prefix(self.depth().saturating_sub(1))
    }

    /// Whether it is another path or lies within it.
    pub fn starts_with(&self, prefix: &Path) -> bool {
        self.0.starts_with(&prefix.0)
    }

    /// Whether either is the other or lies within it.
    pub fn overlaps(&self, other: &Path) -> bool {
        self.starts_with(other) || other.starts_with(self)
    }

    pub fn push(&mut self, key: Key) {
        self.0.push(key);
    }

    pub(crate) fn push_front(&mut self, key: Key) {
        self.0.insert(0, key);
    }

    pub fn pop(&mut self) {
        self.0.pop();
    }
}

impl std::str::FromStr for Path {
    type Err = String;

    /// Reads a TOML dotted key.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut events = Vec::new();
        let mut errors = Vec::new();
        let source = toml_parser::Source::new(text.trim());
        let tokens = source.lex().into_vec();
        toml_parser::parser::parse_key(&tokens, &mut events, &mut errors);
        let mut path = Self::default();
        for event in events
            .iter()
            .filter(|event| event.kind() == toml_parser::parser::EventKind::SimpleKey)
        {
            let mut key = String::new();
            if let Some(raw) = source.get(event) {
                raw.decode_key(&mut key, &mut errors);
            }
            path.push(key.into());
        }
        // No path of the format is near this deep; the bound keeps recursion over paths safe.
        if errors.is_empty() && (1..=64).contains(&path.depth()) {
            Ok(path)
        } else {
            Err("a path such as rules.stacking.limit".into())
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys: Vec<_> = self.0.iter().map(|key| key.to_toml_key()).collect();
        f.write_str(&keys.join("."))
    }
}
