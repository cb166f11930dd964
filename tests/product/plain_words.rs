//! A designer reads names and sentences, and never the file's keys or paths.

use crate::designer::Designer;
use egui::Shape;
use std::collections::BTreeSet;

fn gather_text(shape: &Shape, texts: &mut Vec<String>) {
    match shape {
        Shape::Text(text) => texts.push(text.galley.text().into()),
        Shape::Vec(shapes) => {
            for shape in shapes {
                gather_text(shape, texts);
            }
        }
        _ => {}
    }
}

/// Such as `per_turn` or `rules.rout`.
fn has_key_or_path(text: &str) -> bool {
    // A section's own text names values by `{path}`, and is shown as it was typed.
    let text = text.split('{').next().unwrap_or_default();
    let letters = Vec::from_iter(text.replace(".toml", "").chars());
    letters.windows(4).any(|four| {
        let is_in_word = [0, 1, 3].iter().all(|&it| four[it].is_ascii_lowercase());
        is_in_word && matches!(four[2], '_' | '.')
    })
}

/// What is painted, and what a screen reader is told.
fn keys_on_show(designer: &Designer) -> Vec<String> {
    let mut texts = designer.texts();
    for clipped in &designer.window.output().shapes {
        gather_text(&clipped.shape, &mut texts);
    }
    texts.retain(|text| has_key_or_path(text));
    texts
}

#[test]
fn no_workspace_page_or_addendum_of_a_sample_shows_a_key_or_a_path() {
    assert!(has_key_or_path("rules.rout") && has_key_or_path("Set per_turn"));
    let mut found = BTreeSet::new();
    let mut pages_seen = 0;
    for sample in ["Marathon", "Plancenoit", "Brihuega", "Cedar Mountain"] {
        let mut designer = Designer::at_start_page();
        designer.click(sample);
        for workspace in [
            "Map", "Forces", "Schedule", "Rules", "Addenda", "Playtest", "Balance", "Testers",
        ] {
            found.extend(keys_on_show(designer.click(workspace)));
            let mut pages = designer.texts();
            pages.retain(|name| match workspace {
                "Rules" => name.ends_with(" page"),
                "Addenda" => name.starts_with("Entry "),
                _ => false,
            });
            for page in pages {
                found.extend(keys_on_show(designer.click_first(&page)));
                pages_seen += 1;
            }
        }
    }
    assert!(pages_seen > 40, "{pages_seen}");
    assert_eq!(found, BTreeSet::new());
}
