//! What the commands print, for people and as JSON.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use sandtable_check::Mended;
use sandtable_engine::{Finding, GameFile, Replay, Severity};
use serde_json::{Value as Json, json};
use std::io::{IsTerminal, Write};

/// A reader that has gone, as `head` does, is no fault of ours.
pub fn line(text: &str) {
    let _ = writeln!(std::io::stdout(), "{text}");
}

pub fn findings(file: &std::path::Path, game: &GameFile, findings: &[Finding], as_json: bool) {
    if as_json {
        return line(&format!("{:#}", json!({ "findings": findings })));
    }
    let renderer = if std::io::stdout().is_terminal() {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    let name = file.display().to_string();
    let text = game.text();
    for finding in findings {
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Hint => Level::INFO.with_name("hint"),
        };
        // Only the first line of a long value is shown.
        let start = finding.span.start;
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let source = text[line_start..].lines().next().unwrap_or_default();
        let span = (start - line_start).min(source.len())
            ..(finding.span.end - line_start).min(source.len());
        let snippet = Snippet::source(source)
            .line_start(finding.line)
            .path(&name)
            .annotation(AnnotationKind::Primary.span(span));
        line(
            &(renderer.render(&[level
                .primary_title(&finding.message)
                .id(finding.code)
                .element(snippet)])
                + "\n"),
        );
    }
    let count = |severity, noun: &str| {
        crate::words::count(
            findings
                .iter()
                .filter(|finding| finding.severity == severity)
                .count(),
            noun,
        )
    };
    line(&format!(
        "{name}: {}, {}, {}",
        count(Severity::Error, "error"),
        count(Severity::Warning, "warning"),
        count(Severity::Hint, "hint")
    ));
}

/// What `check --fix` did, and then what is left.
pub fn fixes_and_findings(
    file: &std::path::Path,
    game: &GameFile,
    mended: &Mended,
    left: &[Finding],
    as_json: bool,
) {
    if as_json {
        let fixed = mended.made.iter().map(|(finding, fix)| {
            json!({ "code": finding.code, "path": finding.path.to_string(), "message": finding.headline, "fix": fix.title })
        });
        return line(&format!(
            "{:#}",
            json!({ "findings": left, "fixed": Vec::from_iter(fixed) })
        ));
    }
    for (finding, fix) in &mended.made {
        line(&format!(
            "fixed[{}]: {}\n  {}.\n",
            finding.code, finding.headline, fix.title
        ));
    }
    line(&match mended.made.len() {
        0 => "Nothing has one plain cure, so the file is as it was. The editor also offers repairs that need your choice.\n".into(),
        count => format!("Fixed {}.\n", crate::words::count(count, "finding")),
    });
    findings(file, game, left, false);
}

pub fn replay(replay: &Replay, as_json: bool) {
    let state = &replay.state;
    if as_json {
        return line(&format!("{state:#}"));
    }
    let word = |json: &Json| json.as_str().map_or_else(|| json.to_string(), String::from);
    let entries = |key: &str| state[key].as_object().into_iter().flatten();
    let by_side = |key| {
        entries(key)
            .map(|(side, number)| format!("{side} {number}"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    for entry in &replay.log {
        line(entry);
    }
    line(&format!(
        "\nTurn {}, {} phase{}; waiting for {}.",
        state["turn"],
        word(&state["phase"]),
        state["side"]
            .as_str()
            .map_or(String::new(), |side| format!(" of {side}")),
        word(&state["waiting_for"])
    ));
    line(&format!(
        "Score: {}. Command points: {}.",
        by_side("score"),
        by_side("command_points")
    ));
    for (id, unit) in entries("units").filter(|(_, unit)| unit["status"] != "waiting") {
        line(&format!(
            "  {id:<20} {:<14} step {}, {}",
            unit["at"].as_str().unwrap_or("-"),
            unit["step"],
            word(&unit["status"])
        ));
    }
    // The log begins with this too, but a long one has scrolled it away.
    if let Some(message) = state["game_changed"]["message"].as_str() {
        line(&format!("\n{message}"));
    }
}
