//! Marked-up text in type: what is removed is struck through, and what is added is underlined.

use crate::theme::{self, Colors};
use egui::Stroke;
use egui::text::{LayoutJob, TextFormat};
use sandtable_format::wording::prose::{Fate, Origin, Run};

/// Adds the runs to a job. What is unmarked is in the format `plain`.
pub fn append(job: &mut LayoutJob, runs: &[Run], plain: &TextFormat, colors: &Colors) {
    for run in runs {
        let tinted = |color: egui::Color32| TextFormat {
            color,
            background: color.gamma_multiply(0.14),
            ..plain.clone()
        };
        let format = match (run.fate, run.origin) {
            (Fate::Removed, _) => TextFormat {
                color: colors.error,
                strikethrough: Stroke::new(1.0, colors.error),
                ..plain.clone()
            },
            (Fate::Added, _) => TextFormat {
                underline: Stroke::new(1.0, colors.good),
                ..tinted(colors.good)
            },
            (_, Origin::Written) => plain.clone(),
            (_, Origin::Value | Origin::Example(_)) => tinted(colors.hint),
            (_, Origin::Unknown) => tinted(colors.error),
        };
        // Old and new words would otherwise run into each other.
        let follows_removal = job
            .sections
            .last()
            .is_some_and(|last| !last.format.strikethrough.is_empty());
        if run.fate == Fate::Added && follows_removal {
            job.append(" ", 0.0, plain.clone());
        }
        job.append(&run.text, 0.0, format);
    }
}

/// The runs in the type of a panel.
pub fn on_panel(runs: &[Run], colors: &Colors) -> LayoutJob {
    let mut job = LayoutJob::default();
    let plain = TextFormat {
        line_height: Some(19.0),
        ..TextFormat::simple(theme::body(12.5), colors.second)
    };
    append(&mut job, runs, &plain, colors);
    job
}
