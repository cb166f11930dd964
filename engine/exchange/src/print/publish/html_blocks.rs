//! A designer's Markdown as HTML, with its pictures inside it.

use crate::print::example_of_play::ExampleOfPlay;
use crate::print::subject::Subject;
use crate::print::{as_raster, fitted};
use base64::Engine;
use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};
use kurbo::{Rect, Size};
use sandtable_format::wording::markdown::{Block, Link, Phrase};
use sandtable_format::wording::prose::{Fate, Origin};
use sandtable_scene::render::{Placed, Progress};

/// Twice the page's width, for a fine screen.
const MOST_PIXELS: f64 = 1200.0;

pub(super) fn blocks(all: &[Block], subject: &Subject) -> String {
    all.iter().map(|it| block(it, subject)).collect()
}

fn block(block: &Block, subject: &Subject) -> String {
    match block {
        Block::Paragraph(phrases) => format!("<p>{}</p>\n", words(phrases, subject)),
        Block::Heading(phrases) => format!("<h3>{}</h3>\n", words(phrases, subject)),
        Block::List { first, items } => {
            let item = |item: &Vec<Block>| format!("<li>{}</li>\n", blocks(item, subject));
            let items = String::from_iter(items.iter().map(item));
            match first {
                Some(first) => format!("<ol start=\"{first}\">\n{items}</ol>\n"),
                None => format!("<ul>\n{items}</ul>\n"),
            }
        }
        Block::Table { is_centred, rows } => table(is_centred, rows, subject),
        Block::Note(inner) => format!("<blockquote>\n{}</blockquote>\n", blocks(inner, subject)),
        Block::Picture { file, caption } => figure(file, caption, subject).unwrap_or_default(),
        Block::Example(index) => example(*index, subject).unwrap_or_default(),
        Block::Rule => "<hr>\n".into(),
    }
}

fn table(is_centred: &[bool], rows: &[Vec<Vec<Phrase>>], subject: &Subject) -> String {
    let mut html = String::from("<table>\n");
    for (index, row) in rows.iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        html += "<tr>";
        for (cell, &is_centred) in row.iter().zip(is_centred) {
            let class = if is_centred { " class=\"centred\"" } else { "" };
            html += &format!("<{tag}{class}>{}</{tag}>", words(cell, subject));
        }
        html += "</tr>\n";
    }
    html + "</table>\n"
}

fn figure(file: &str, caption: &str, subject: &Subject) -> Option<String> {
    let (art, bounds) = subject.picture(&file.parse().ok()?)?;
    let image = image(&[art], bounds, bounds.size().max_side(), caption, subject)?;
    Some(format!(
        "<figure>{image}<figcaption>{}</figcaption></figure>\n",
        text(caption)
    ))
}

fn example(index: usize, subject: &Subject) -> Option<String> {
    let example = ExampleOfPlay::replay(subject, index)?;
    let picture = example.picture.and_then(|(art, bounds)| {
        image(
            &art,
            bounds,
            70.0 * bounds.size().max_side(),
            &example.name,
            subject,
        )
    });
    let steps = example
        .steps
        .iter()
        .map(|step| format!("<li>{}</li>\n", text(step)));
    Some(format!(
        "<figure class=\"example\">\n<h3>Example of play: {}</h3>\n<p class=\"remark\">{}</p>\n{}\n<ol>\n{}</ol>\n</figure>\n",
        text(&example.name),
        text(&example.moment),
        picture.unwrap_or_default(),
        String::from_iter(steps),
    ))
}

/// Some art as a PNG whose longer side has so many pixels.
fn image(
    art: &[Placed],
    bounds: Rect,
    longest: f64,
    description: &str,
    subject: &Subject,
) -> Option<String> {
    let longest = longest.min(MOST_PIXELS);
    let pixels = fitted(bounds.size(), Size::new(longest, longest)).ok()?;
    let png = as_raster(subject, art, bounds, pixels, |it| {
        it.png(None, &Progress::default())
    })
    .ok()?;
    let data = base64::engine::general_purpose::STANDARD.encode(png);
    Some(format!(
        "<img alt=\"{}\" src=\"data:image/png;base64,{data}\">",
        attribute(description)
    ))
}

fn words(phrases: &[Phrase], subject: &Subject) -> String {
    phrases.iter().map(|it| phrase(it, subject)).collect()
}

fn phrase(phrase: &Phrase, subject: &Subject) -> String {
    let mut html = text(&phrase.text).replace('\n', "<br>\n");
    if phrase.emphasis.is_italic {
        html = format!("<em>{html}</em>");
    }
    if phrase.emphasis.is_bold {
        html = format!("<strong>{html}</strong>");
    }
    let address = match &phrase.link {
        Some(Link::Web(address)) => Some(address.clone()),
        Some(Link::Section(number)) => subject
            .game()
            .section_cited_as(number)
            .map(|id| format!("#section-{id}")),
        None => None,
    };
    if let Some(address) = address {
        html = format!("<a href=\"{}\">{html}</a>", attribute(&address));
    }
    match (phrase.fate, phrase.origin) {
        (Fate::Removed, _) => format!("<del>{html}</del>"),
        (Fate::Added, Origin::Value) => format!("<ins class=\"value\">{html}</ins>"),
        (Fate::Added, _) => format!("<ins>{html}</ins>"),
        (Fate::Kept, _) => html,
    }
}
