//! The file has a text's values as `{rules.stacking.limit}`. A designer sees and edits them in words.

use crate::theme::colors;
use egui::text::{LayoutJob, TextFormat};
use egui::{Context, Id, TextStyle, Ui};
use sandtable_format::document::Path;
use sandtable_format::model::{Game, Shape, placeholders};
use sandtable_format::wording::of_path;
use std::collections::HashMap;

/// The path behind each wording that has been shown. It outlasts a text, for the sake of cut and paste.
type Known = HashMap<String, String>;

fn with_known<T>(ctx: &Context, work: impl FnOnce(&mut Known) -> T) -> T {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::unique("worded values"))))
}

/// A text as it is shown. A path that leads nowhere stays as it is, to be mended.
pub fn in_words(ctx: &Context, game: &Game, text: &str) -> String {
    let mut own = Known::new();
    let worded = with_each_value(text, |written| {
        let path = written.parse::<Path>().ok()?;
        Shape::at(&path)?;
        let words = of_path(game, &path);
        if words.trim().is_empty() || words.contains(['{', '}']) {
            return None;
        }
        // Of two values with one wording, the second has to show its path.
        if own.entry(words.clone()).or_insert(written.into()) != written {
            return None;
        }
        Some(words)
    });
    with_known(ctx, |known| known.extend(own));
    worded
}

/// A text as it is saved.
pub fn as_paths(ctx: &Context, text: &str) -> String {
    with_known(ctx, |known| {
        with_each_value(text, |words| known.get(words).cloned())
    })
}

/// A value is deleted whole, since a part of its name would print as words. If the change from
/// `before` took only a part of one, gives the text without the rest, and the cursor in characters.
pub(super) fn without_broken_values(
    ctx: &Context,
    before: &str,
    after: &str,
) -> Option<(String, usize)> {
    let lost = before.len().checked_sub(after.len())?;
    let same = before
        .chars()
        .zip(after.chars())
        .take_while(|(a, b)| a == b);
    let start: usize = same.map(|(letter, _)| letter.len_utf8()).sum();
    let deleted = start..start + lost;
    if lost == 0 || before.get(deleted.end..) != Some(&after[start..]) {
        return None;
    }
    let mut whole = deleted.clone();
    for span in placeholders(before) {
        let is_hit = span.start - 1 < deleted.end && deleted.start <= span.end;
        if is_hit && with_known(ctx, |known| known.contains_key(&before[span.clone()])) {
            whole = whole.start.min(span.start - 1)..whole.end.max(span.end + 1);
        }
    }
    if whole == deleted {
        return None;
    }
    let head = &before[..whole.start];
    Some((
        format!("{head}{}", &before[whole.end..]),
        head.chars().count(),
    ))
}

fn with_each_value(text: &str, mut other: impl FnMut(&str) -> Option<String>) -> String {
    let mut changed = String::new();
    let mut done = 0;
    for span in placeholders(text) {
        if let Some(words) = other(&text[span.clone()]) {
            changed += &text[done..span.start];
            changed += &words;
            done = span.end;
        }
    }
    changed + &text[done..]
}

/// The text with each value on a tint.
pub(super) fn tinted(ui: &Ui, text: &str, width: f32) -> LayoutJob {
    let plain = TextFormat::simple(
        TextStyle::Body.resolve(ui.style()),
        ui.visuals().text_color(),
    );
    let value = TextFormat {
        color: colors(ui).accent,
        background: colors(ui).tint,
        ..plain.clone()
    };
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    let mut done = 0;
    for span in placeholders(text) {
        job.append(&text[done..span.start - 1], 0.0, plain.clone());
        job.append(&text[span.start - 1..=span.end], 0.0, value.clone());
        done = span.end + 1;
    }
    job.append(&text[done..], 0.0, plain);
    job
}
