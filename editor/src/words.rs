//! Small helpers for what the editor says.

use sandtable_analysis::arrivals::Chances;
use sandtable_analysis::bots::Bot;
use sandtable_engine::{ReadError, Severity};
use sandtable_format::model::{Day, Game, SectionId};
pub use sandtable_format::wording::capitalised;
use sandtable_playtest::{About, Pin, Report};
use std::time::SystemTime;

/// What every playtester is asked, after the designer's own questions.
pub const OPEN_QUESTION: &str = "Anything else?";

/// “1 unit”, “3 units”, “2 hexes”, “2 entries”.
pub fn count(number: usize, noun: &str) -> String {
    if let Some(stem) = noun.strip_suffix("ry")
        && number != 1
    {
        return format!("{number} {stem}ries");
    }
    let ending = match number {
        1 => "",
        _ if noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{number} {noun}{ending}")
}

/// “Error”, “Warning” or “Hint”.
pub fn severity(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "Error",
        Severity::Warning => "Warning",
        Severity::Hint => "Hint",
    }
}

/// “2 errors”.
pub fn findings(number: usize, of: Severity) -> String {
    count(number, &severity(of).to_lowercase())
}

/// A share in whole percent, which never rounds to none or all unless it is.
pub fn percent(share: f64) -> String {
    match 100.0 * share {
        tiny if tiny > 1e-7 && tiny < 0.5 => "<1%".into(),
        near if (99.5..100.0 - 1e-7).contains(&near) => ">99%".into(),
        other => format!("{other:.0}%"),
    }
}

/// “earliest turn 6, mean 7.0, 90% by turn 9”.
pub fn arrival_figures(chances: &Chances) -> String {
    match (chances.earliest(), chances.mean(), chances.turn_with(0.9)) {
        (Some(turn), ..) if chances.on(turn) > 1.0 - 1e-9 => format!("always on turn {turn}"),
        (Some(earliest), Some(mean), Some(sure)) => {
            format!("earliest turn {earliest}, mean {mean:.1}, 90% by turn {sure}")
        }
        (Some(earliest), ..) => format!("earliest turn {earliest}, and perhaps never"),
        _ => "never".into(),
    }
}

/// “Standard bot”.
pub fn bot(bot: Bot) -> &'static str {
    match bot {
        Bot::Standard => "Standard bot",
        Bot::Strong => "Strong bot",
        Bot::Random => "Random bot",
    }
}

/// The file and what is wrong with it, with the line and column of a syntax error.
pub fn cannot_read(file: &std::path::Path, error: &ReadError) -> String {
    match error {
        ReadError::Syntax {
            line,
            column,
            message,
            ..
        } => format!("{}:{line}:{column}: {message}", file.display()),
        _ => format!("{}: {error}", file.display()),
    }
}

/// A text that names keys, as this system calls them.
pub fn keys(text: &str) -> String {
    if cfg!(target_os = "macos") {
        text.replace("Ctrl", "Cmd")
    } else {
        text.into()
    }
}

/// By this computer's clock. Fails with a sentence.
pub fn today() -> Result<Day, String> {
    day_of(SystemTime::now())
}

/// The day of a time, in this computer's time zone. Fails with a sentence.
pub fn day_of(time: SystemTime) -> Result<Day, String> {
    let time = jiff::ZonedDateTime::try_from(time).ok();
    let day = time.and_then(|time| time.date().to_string().parse().ok());
    day.ok_or_else(|| "This computer's clock gives no date that can be used.".into())
}

/// “6.2 Rout”.
pub fn section(game: &Game, id: &SectionId) -> String {
    let title = game.rulebook.get(id).and_then(|it| it.title.as_deref());
    match (id.number(), title) {
        (Some(number), Some(title)) => format!("{number} {title}"),
        _ => game.citation_of(id),
    }
}

/// “Turn 3, hex 0604”.
pub fn subject_of(pin: &Pin, game: &Game) -> String {
    let when = match pin.turn {
        0 => "Set-up".into(),
        turn => format!("Turn {turn}"),
    };
    match &pin.about {
        About::Moment => when,
        About::Hex(label) => format!("{when}, hex {label}"),
        About::Rule(id) => format!("{when}, rule {}", section(game, id)),
    }
}

/// A note as the log of a replay shows it: “Ann, on hex 0604: …”.
pub fn signed(report: &Report, pin: &Pin, game: &Game) -> String {
    let author = report.author().unwrap_or("A player");
    match &pin.about {
        About::Moment => format!("{author}: {}", pin.text),
        About::Hex(label) => format!("{author}, on hex {label}: {}", pin.text),
        About::Rule(id) => format!("{author}, on {}: {}", section(game, id), pin.text),
    }
}

/// A number or a span as it is typed.
pub fn plain_value(value: &sandtable_format::document::Value) -> String {
    value.as_text().map_or(value.to_string(), String::from)
}

/// Of the value at which a game leans least.
pub fn evenness(value: &str, is_even: bool) -> String {
    if is_even {
        format!("It is even at {value}, as far as these games can tell.")
    } else {
        format!(
            "None of these is even. The nearest is {value}. Try values beyond these, or more games."
        )
    }
}
