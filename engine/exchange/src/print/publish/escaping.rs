//! A designer's text as Markdown that shows it exactly, and that the sheet reader reads back.

use crate::import::sheet::reads_as_text;
use sandtable_format::pattern;

fn reference(letter: char) -> String {
    format!("&#{};", u32::from(letter))
}

/// Text within a line. Of white space only a single space between words is written as it is.
pub(super) fn inline(text: &str) -> String {
    let mut written = String::new();
    for (at, letter) in text.char_indices() {
        let rest = &text[at + letter.len_utf8()..];
        match letter {
            '\\' | '`' | '*' | '_' | '[' | ']' | '~' | '|' => written.extend(['\\', letter]),
            '<' => written.push_str("&lt;"),
            '&' if pattern!(r"^#?\w+;").is_match(rest) => written.push_str("&amp;"),
            ' ' if !rest.starts_with(' ') => written.push(' '),
            '\u{feff}' | '\u{200b}' | '\u{ad}' => written.push_str(&reference(letter)),
            '\u{b}' => written.push(' '),
            _ if letter.is_whitespace() => written.push_str(&reference(letter)),
            _ => written.push(letter),
        }
    }
    written
}

/// Text in which no word or sign can be taken for a section, a kind or a date.
pub(super) fn opaque(text: &str) -> String {
    let follows_letter = std::iter::once(false).chain(text.chars().map(char::is_alphabetic));
    let write = |(letter, follows_letter): (char, bool)| match letter {
        _ if follows_letter && letter.is_alphabetic() => letter.to_string(),
        '\u{b}' => reference(' '),
        _ if letter.is_control() && !letter.is_whitespace() => letter.to_string(),
        _ => reference(letter),
    };
    text.chars().zip(follows_letter).map(write).collect()
}

/// Keeps a line that is already escaped from opening a heading, a list or a quotation.
pub(crate) fn at_line_start(line: &str) -> String {
    let line = pattern!(r"^([-+#>=]|\([0-9a-z]+\) )").replace(line, r"\$1");
    let line = pattern!(r"^([0-9]+|[a-z])([.)](?: |$))").replace(&line, r"$1\$2");
    pattern!("^ | $").replace_all(&line, "&#32;").into()
}

/// Paragraphs, with their line breaks kept.
pub(super) fn block(text: &str) -> String {
    let line = |line: &str| {
        let written = at_line_start(&inline(line));
        match line.chars().next() {
            Some(first) if !reads_as_text(&written) => {
                at_line_start(&(reference(first) + &inline(&line[first.len_utf8()..])))
            }
            _ => written,
        }
    };
    // Only a lone blank line parts paragraphs; Markdown would swallow any more.
    let mut written = String::new();
    let mut from = 0;
    for gap in pattern!(r"\n+")
        .find_iter(text)
        .filter(|gap| gap.len() <= 2)
    {
        written += &line(&text[from..gap.start()]);
        written += if gap.len() == 1 { "\\\n" } else { "\n\n" };
        from = gap.end();
    }
    written + &line(&text[from..])
}
