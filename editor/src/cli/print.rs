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

/// One value, over several lines.
pub fn json(value: &Json) {
    line(&format!("{value:#}"));
}

/// Each finding under its line of the file, and then how many there are.
pub fn findings(file: &std::path::Path, game: &GameFile, findings: &[Finding], as_json: bool) {
    if as_json {
        return json(&json!({ "findings": findings }));
    }
    let renderer = if std::io::stdout().is_terminal() {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    let name = file.display().to_string();
    for finding in findings {
        line(&(annotated(finding, &name, game.text(), &renderer) + "\n"));
    }
    let count = |severity, noun: &str| {
        let found = findings.iter().filter(|it| it.severity == severity);
        crate::words::count(found.count(), noun)
    };
    line(&format!(
        "{name}: {}, {}, {}",
        count(Severity::Error, "error"),
        count(Severity::Warning, "warning"),
        count(Severity::Hint, "hint")
    ));
}

/// A finding, with the line of the file's text that it is about.
fn annotated(finding: &Finding, file: &str, text: &str, renderer: &Renderer) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::INFO.with_name("hint"),
    };
    // Only the first line of a long value is shown.
    let line_start = text[..finding.span.start]
        .rfind('\n')
        .map_or(0, |at| at + 1);
    let source = text[line_start..].lines().next().unwrap_or_default();
    let within_line = |at: usize| (at - line_start).min(source.len());
    let span = within_line(finding.span.start)..within_line(finding.span.end);
    let snippet = Snippet::source(source)
        .line_start(finding.line)
        .path(file)
        .annotation(AnnotationKind::Primary.span(span));
    let title = level.primary_title(&finding.message).id(finding.code);
    renderer.render(&[title.element(snippet)])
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
        return json(&json!({ "findings": left, "fixed": Vec::from_iter(fixed) }));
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

/// The log of a record, and how the game then stands.
pub fn replay(replay: &Replay, as_json: bool) {
    let state = &replay.state;
    if as_json {
        return json(state);
    }
    let word = |value: &Json| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), String::from)
    };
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
