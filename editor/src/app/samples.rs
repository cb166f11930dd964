//! The sample games that are built into the program.

/// Each with the name that its playtests are kept under.
pub const SAMPLES: [(&str, &str); 5] = [
    (
        "marathon",
        include_str!("../../../sample_scenarios/marathon.toml"),
    ),
    (
        "plancenoit",
        include_str!("../../../sample_scenarios/plancenoit.toml"),
    ),
    (
        "brihuega",
        include_str!("../../../sample_scenarios/brihuega.toml"),
    ),
    (
        "cedar-mountain",
        include_str!("../../../sample_scenarios/cedar-mountain.toml"),
    ),
    ("ford", include_str!("../../../sample_scenarios/ford.toml")),
];

/// The name of the sample that a game was opened from.
pub fn sample_with_text(text: &str) -> Option<&'static str> {
    SAMPLES
        .into_iter()
        .find(|(_, sample)| *sample == text)
        .map(|(name, _)| name)
}
