//! The `not`, `any` and `all` that tests and filters share.

/// Keys of one kind, joined by `not`, `any` and `all`.
#[derive(Debug)]
pub(crate) enum Logic<Key> {
    Is(Key),
    Not(Box<Self>),
    Any(Vec<Self>),
    All(Vec<Self>),
}

impl<Key> Logic<Key> {
    /// Whether it holds, where `key_holds` answers for each key.
    pub fn holds(&self, key_holds: &impl Fn(&Key) -> bool) -> bool {
        match self {
            Self::Is(key) => key_holds(key),
            Self::Not(inner) => !inner.holds(key_holds),
            Self::Any(members) => members.iter().any(|member| member.holds(key_holds)),
            Self::All(members) => members.iter().all(|member| member.holds(key_holds)),
        }
    }

    /// Whether it can hold only if some key of a sort does.
    pub fn needs(&self, is_of_sort: &impl Fn(&Key) -> bool) -> bool {
        match self {
            Self::Is(key) => is_of_sort(key),
            Self::Not(_) => false,
            Self::Any(members) => members.iter().all(|member| member.needs(is_of_sort)),
            Self::All(members) => members.iter().any(|member| member.needs(is_of_sort)),
        }
    }

    /// Whether it could hold, where `could_hold` rules some keys out. It errs toward yes.
    pub(super) fn could_hold(&self, could_hold: &impl Fn(&Key) -> bool) -> bool {
        match self {
            Self::Is(key) => could_hold(key),
            Self::Not(_) => true,
            Self::Any(members) => members.iter().any(|it| it.could_hold(could_hold)),
            Self::All(members) => members.iter().all(|it| it.could_hold(could_hold)),
        }
    }

    /// Its own keys, but not those of the filters within them.
    pub fn keys(&self) -> Vec<&Key> {
        match self {
            Self::Is(key) => vec![key],
            Self::Not(inner) => inner.keys(),
            Self::Any(members) | Self::All(members) => {
                members.iter().flat_map(Self::keys).collect()
            }
        }
    }

    /// All of some keys, and of what a table has under `not`, `any` and `all`.
    pub(super) fn of<Written>(
        keys: Vec<Key>,
        Nested { not, any, all }: Nested<Written>,
        compile: impl Fn(&Written) -> Self,
    ) -> Self {
        let mut parts: Vec<_> = keys.into_iter().map(Self::Is).collect();
        if let Some(inner) = not {
            parts.push(Self::Not(Box::new(compile(inner))));
        }
        if let Some(members) = any {
            parts.push(Self::Any(members.iter().map(&compile).collect()));
        }
        parts.extend(all.iter().flatten().map(&compile));
        if parts.len() == 1 {
            return parts.remove(0);
        }
        Self::All(parts)
    }
}

/// A table's `not`, `any` and `all`.
pub(super) struct Nested<'a, T> {
    pub not: &'a Option<Box<T>>,
    pub any: &'a Option<Vec<T>>,
    pub all: &'a Option<Vec<T>>,
}
