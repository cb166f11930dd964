//! The lines of a sheet that are not entries: dates, headings, page numbers and the sign-off.

use super::dates::{Mention, mentions};
use super::kinds::{is_aside, kinds_in};
use super::lines::Line;

/// What a heading calls the parts of a game.
const PARTS: &str = r"(?:rules?|rule ?books?|play ?books?|booklets?|maps?|map ?sheets?|boards?|counters?|counter ?sheets?|units|markers|pieces|charts?|tables?|cards?|scenarios?|set-? ?ups?|(?:player|play) aids?|components|tracks?|box|examples of play|general|miscellaneous|misc|other|errata|addenda|corrections|clarifications|changes|additions|omissions|rewrites|tips|faq)";

/// Words that say the date after them is the sheet's own.
const CUE: &str = r"(?i)\b(?:as (?:of|at)|updated?|revised|revision|rev|amended|added|dated?|effective|current|issued|posted|compiled|version|errata|addenda|additions|corrections|clarifications|changes)\b";

/// Words that say the date after them is of something earlier.
const OTHER_CUE: &str = r"(?i)\b(?:first|original(?:ly)?|published|printed|released|supersed\w+|replac\w+|previous(?:ly)?|earlier|since|after|copyright)\b[^.;()]*$";

/// The date of a line that does nothing but date the entries under it.
pub(crate) fn date_line(line: &Line) -> Option<Mention> {
    let text = Some(line.with_marker()).filter(|text| text.len() <= 120)?;
    let dates = mentions(&text);
    if let [date] = &dates[..]
        && line.is_heading
        && date.written == text
    {
        return Some(date.clone());
    }
    let date = own_date(&text, &dates)?;
    let others = format!("{} {}", &text[..date.range.start], &text[date.range.end..]);
    let fillers = pattern!(
        r"(?i){CUE}|\b(?:{PARTS}|the|of|on|in|and|for|from|last|latest|new|further|more|official|additional|entries|items|part|edition|printing|updates|v?[0-9.]+|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?)\b|\W"
    );
    let is_bare = fillers.replace_all(&others, "").is_empty();
    let is_sentence = text.ends_with(['.', '!', '?', ',']) || others.split_whitespace().count() > 8;
    let is_cued = pattern!("{CUE}").is_match(&text[..date.range.start]) && text[date.range.end..].len() <= 2;
    (is_bare || line.is_heading || line.is_bold || ((is_cued || text.ends_with(':')) && !is_sentence)).then_some(date)
}

/// The date that a paragraph above the entries gives to the sheet. In a title any date will do.
pub(crate) fn date_in_preamble(text: &str, is_title: bool) -> Option<Mention> {
    let date = own_date(text, &mentions(text))?;
    (is_title || pattern!(r"{CUE}[^.]{{0,24}}$").is_match(&text[..date.range.start])).then_some(date)
}

/// The last date that is not said to be of something else.
fn own_date(text: &str, dates: &[Mention]) -> Option<Mention> {
    let starts = std::iter::once(0).chain(dates.iter().map(|date| date.range.end));
    let is_own = |(date, start): &(&Mention, usize)| {
        let before = &text[*start..date.range.start];
        let is_cued = pattern!(r"(?i)\b(?:as of|updated|revised):? (?:on )?$").is_match(before);
        let is_of_other = pattern!("{OTHER_CUE}").is_match(before);
        !date.is_historical
            && (!is_of_other || is_cued && !pattern!(r"(?i)\b(?:supersed|replac|previous)").is_match(before))
    };
    dates.iter().zip(starts).filter(is_own).last().map(|(date, _)| date.clone())
}

/// Any date in a line that may be the sheet's, for want of a better.
pub(crate) fn any_date(text: &str) -> Option<Mention> {
    mentions(text)
        .into_iter()
        .rfind(|date| !date.is_historical)
        .filter(|_| text.split(' ').count() <= 10 && !pattern!(r"(?i)©|copyright|\bfirst\b|original").is_match(text))
}

/// “The Map:” or “CHARTS AND TABLES”, which is a heading whatever follows.
pub(crate) fn names_part_of_game(line: &Line) -> bool {
    let is_parts = pattern!(
        r"(?i)^(?:[IVX]+\. |[A-Z]\. )?(?:(?:the|game|basic|advanced|optional|and|on|to|{PARTS})\b[ ,&/]*)+:?$"
    );
    let breaks_off = pattern!(r"(?i)\b(?:the|and|on|to)$|[,&]$").is_match(&line.text);
    line.text.len() <= 60 && !breaks_off && !line.text.starts_with(char::is_lowercase) && is_parts.is_match(&line.text)
}

/// A few words that are a heading if an entry follows.
pub(crate) fn may_be_heading(line: &Line) -> bool {
    let words = line.text.strip_suffix(':').unwrap_or(&line.text);
    if words.len() > 70 || words.ends_with(['.', '!', '?', ',', ';', '”', '"']) || words.contains([':', '|']) {
        return false;
    }
    let count = words.split(' ').count();
    let is_capitalised = words.split(' ').all(|word| word.len() <= 3 || !word.starts_with(char::is_lowercase));
    let has_verb =
        pattern!(r"(?i)\b(?:is|are|reads?|follows?|becomes?|should|add|replace|delete|see|it|this|now|with)\b");
    let is_short = count <= if line.text.ends_with(':') { 4 } else { 2 };
    let names_part = count <= 5 && pattern!(r"(?i)\b{PARTS}\b").is_match(words);
    line.is_bold
        || !kinds_in(words).is_empty() && words.ends_with(['s', 'S'])
        || (is_capitalised && count <= 8 || is_short || names_part) && !has_verb.is_match(words)
}

/// A heading that may be a subtitle, with a preamble under it.
pub(crate) fn names_whole_sheet(heading: &str) -> bool {
    pattern!(r"(?i)\b(?:errata|addenda|and clarifications)\b").is_match(heading)
}

/// A heading over text that is about the sheet, not about the game.
pub(crate) fn heads_remarks(heading: &str) -> bool {
    pattern!(r"(?i)^(?:introduction|about\b.*|preface|foreword|credits|thanks|acknowledge?ments|contact|contents|how to use.*):?$")
        .is_match(heading)
}

/// “Designer's notes:”, as against the “Notes:” within an entry.
pub(crate) fn names_kind(line: &Line) -> bool {
    let label = line.text.strip_suffix(':').filter(|label| label.ends_with(['s', 'S']) && !is_aside(label));
    label.is_some_and(|label| label.len() <= 40 && label.starts_with(char::is_uppercase) && !kinds_in(label).is_empty())
}

/// What stands under a heading that has no entries.
pub(crate) fn says_none(line: &Line) -> bool {
    pattern!(
        r"(?i)^\(?(?:none|nothing|no (?:known )?(?:errors|errata|changes|corrections))(?: known| yet| so far)?\W*$"
    )
    .is_match(&line.text)
}

pub(crate) fn is_page_number(line: &Line) -> bool {
    pattern!(r"(?i)^(?:page \d+(?: ?(?:of|/) ?\d+)?|[-–—] ?\d+ ?[-–—])$").is_match(&line.with_marker())
}

/// Whether a paragraph after the last entry takes leave of the reader.
pub(crate) fn is_sign_off(line: &Line) -> bool {
    let farewell = pattern!(
        r"(?x)^(?i:(?:many\ |special\ |with\ |our\ |my\ )?thanks(?:[,.!]|$|\ (?:for|again|go|to\ (?:all|every|those|our|the\ play|(?-i:\p{{Lu}}))))
        |thank\ you|(?:best\ |kind\ )?regards|best\ wishes|cheers|sincerely|yours\b|(?:happy|good)\ (?:gaming|luck|hunting)|enjoy\b|have\ fun
        |(?:any\ |further\ )?questions(?:\?|,|\ to|\ and|\ or|\ may|\ can|\ about)|(?:please\ )?(?:send|report|e-?mail|direct)\ .*(?:questions|errors|errata|corrections|comments)
        |contact\b.*[@:]|(?:compiled|prepared|edited|written|maintained)\ by|copyright|©|\(c\)\ \d|all\ rights|end\ of\ (?:the\ )?(?:errata|sheet|addenda|file|document)|end\.?$)
        |^(?:--|[–—~])\ ?\p{{Lu}}[^!?]{{0,50}}$|\S@\S+\.\w|^(?:https?://|www\.)\S+$"
    );
    farewell.is_match(&line.with_marker()) || line.text == "--"
}
