//! A sheet's lines, with their bullets and Markdown set apart from their words.
//!
//! Character references such as `&#51;` stay in the words until [`decoded`], so a character that is
//! written that way is never taken for part of a sheet's structure.

#[derive(Debug, Default)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Never empty.
    pub text: String,
    /// The bullet or list number, as typed.
    pub marker: Option<String>,
    pub indent: usize,
    /// Its length as typed.
    pub width: usize,
    pub follows_blank: bool,
    /// A Markdown heading, by `#` or by underlining.
    pub is_heading: bool,
    pub is_bold: bool,
    pub is_quoted: bool,
    /// A row of dashes or the like.
    pub is_rule: bool,
    /// It ends in Markdown's backslash, which keeps the line break.
    pub keeps_break: bool,
    /// It begins with a character reference, which is how an exported sheet marks it as mere text.
    pub is_literal: bool,
}

impl Line {
    pub(crate) fn with_marker(&self) -> String {
        self.marker.as_ref().map_or_else(|| self.text.clone(), |marker| format!("{marker} {}", self.text))
    }

    pub(crate) fn list_number(&self) -> Option<u16> {
        self.marker.as_ref()?.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()
    }

    /// Whether this is the item that follows another in one list.
    pub(crate) fn is_sibling_of(&self, other: &Line) -> bool {
        let style = |line: &Line| Some(line.marker.as_ref()?.replace(|c: char| c.is_ascii_digit(), ""));
        let is_next = self.list_number() == other.list_number().map(|number| number + 1);
        self.marker.is_some() && is_next && style(self) == style(other) && self.indent <= other.indent + 1
    }
}

pub fn decoded(text: &str) -> String {
    html_escape::decode_html_entities(text).into()
}

/// The lines that are not blank.
pub fn split(sheet: &str) -> Vec<Line> {
    let (mut lines, mut follows_blank) = (Vec::<Line>::new(), true);
    for (index, typed) in pattern!(r"\r\n|[\n\r\x0b\u{{2028}}\u{{2029}}]").split(sheet).enumerate() {
        let line = Line { number: index + 1, follows_blank, ..read(typed) };
        follows_blank = line.text.is_empty() || line.is_rule || line.is_heading;
        match lines.last_mut() {
            _ if line.text.is_empty() => {}
            Some(above) if !line.follows_blank && underlines(&line, above) => above.is_heading = true,
            _ => lines.push(line),
        }
    }
    for paragraph in lines.chunk_by_mut(|_, next| !next.follows_blank && next.marker.is_none()) {
        let joined = paragraph.iter().map(|line| &*line.text).collect::<Vec<_>>().join("\n");
        for (line, text) in paragraph.iter_mut().zip(without_emphasis(&joined).split('\n')) {
            line.text = if text.is_empty() || line.is_rule { line.text.clone() } else { text.into() };
        }
    }
    lines
}

fn underlines(line: &Line, above: &Line) -> bool {
    line.is_rule && (above.follows_blank || above.width == line.width) && !above.text.ends_with('.')
}

fn read(typed: &str) -> Line {
    let typed = typed.replace(['\u{feff}', '\u{200b}', '\u{ad}'], "").replace('\t', "    ");
    let words = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut line = Line {
        indent: typed.chars().take_while(|c| c.is_whitespace()).count(),
        width: typed.trim_end().chars().count(),
        ..Line::default()
    };
    if pattern!(r"^(?:[-=_*~#—–─═] ?){{3,}}$").is_match(&words) {
        return Line { text: words, is_rule: true, ..line };
    }
    line.keeps_break = words.len() > 1 && words.chars().rev().take_while(|&c| c == '\\').count() % 2 == 1;
    let mut rest = words[..words.len() - usize::from(line.keeps_break)].trim_end();
    if let Some(quote) = pattern!(r"^(?:>(?: |$))+").find(rest) {
        (line.is_quoted, rest) = (true, &rest[quote.end()..]);
    }
    if let Some((_, [_, title])) =
        pattern!(r"^(#{{1,6}}|={{2,}}|-{{3,}}) (.+?)(?: [#=-]+)?$").captures(rest).map(|it| it.extract())
    {
        (line.is_heading, rest) = (true, title);
    }
    let marker = pattern!(
        r"^(?:[-*+–—] |[•◦▪▫‣●○■□·►➤\u{{f0b7}}] ?|(?:\d{{1,3}}[.)]|\(\d{{1,2}}\)|#\d{{1,3}}[.:]?|\(?[a-z]\)) )"
    );
    if let Some(marker) = marker.find(rest).filter(|marker| marker.end() < rest.len()) {
        (line.marker, rest) = (Some(marker.as_str().trim().into()), &rest[marker.end()..]);
    }
    line.is_literal = words.starts_with("&#");
    line.is_bold = pattern!(r"^(?:\*\*[^*]+\*\*|__[^_]+__):?$").is_match(rest);

    line.text = unescaped(rest);
    line
}

/// The signs that have a meaning still to be read become references.
fn unescaped(text: &str) -> String {
    let replace = |found: &regex::Captures| match &found[1] {
        sign @ ("*" | "_" | "&") => format!("&#{};", sign.as_bytes()[0]),
        sign => sign.into(),
    };
    pattern!(r"\\([[:punct:]])").replace_all(text, replace).into()
}

/// Only pairs of marks around whole words go, so that `2*3*4` and a footnote's star stay.
fn without_emphasis(text: &str) -> String {
    let pairs = [
        pattern!(r"()\*\*([^\s*](?:[^*]|\*[^*]+\*)*?)\*\*()"),
        pattern!(r"(^|\W)__([^\s_][^_]*)__(\W|$)"),
        pattern!(r"(^|[^\w*])\*([^\s*](?:[^*]*[^\s*])?)\*([^\w*]|$)"),
        pattern!(r"(^|\W)_([^\s_](?:[^_]*[^\s_])?)_(\W|$)"),
    ];
    // Twice, since neighbouring pairs share the space between them.
    pairs.iter().chain(&pairs).fold(text.into(), |text, pair| pair.replace_all(&text, "${1}${2}${3}").into())
}
