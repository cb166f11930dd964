//! Cutting a long name short.

/// For a place so small that a long name would be set too fine to read.
pub(super) fn abridged(name: &str, most: usize) -> String {
    if name.chars().count() > most {
        format!(
            "{}…",
            name.chars().take(most - 1).collect::<String>().trim_end()
        )
    } else {
        name.into()
    }
}
