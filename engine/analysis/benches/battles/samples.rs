//! The scenarios of the sample games.

use super::battle::Battle;

const SAMPLES: [(&str, &str); 6] = [
    ("ford", "main"),
    ("marathon", "morning"),
    ("plancenoit", "afternoon"),
    ("plancenoit", "village"),
    ("brihuega", "march"),
    ("cedar-mountain", "afternoon"),
];

pub fn samples() -> Vec<Battle> {
    let mut battles = Vec::new();
    for (sample, scenario) in SAMPLES {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../sample_scenarios");
        let text = std::fs::read_to_string(format!("{folder}/{sample}.toml")).unwrap();
        battles.push(Battle::new(
            format!("{sample}, {scenario}"),
            &text,
            scenario,
        ));
    }
    battles
}
