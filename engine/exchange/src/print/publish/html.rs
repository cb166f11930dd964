//! The sheet and the rulebook as one HTML file that needs no other.

use super::notices::{Notice, by_day};
use super::rulebook::{LivingSection, Passage, Rulebook};
use super::{Masthead, html_blocks};
use crate::import::sheet::CHANGES_LABEL;
use crate::print::subject::Subject;
use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};

const STYLE: &str = include_str!("paper.css");

fn each<T>(all: impl IntoIterator<Item = T>, write: impl Fn(T) -> String) -> String {
    all.into_iter().map(write).collect()
}

fn page(masthead: &Masthead, body: &str) -> String {
    let Masthead {
        title,
        part,
        edition,
        remarks,
    } = masthead;
    let title = text(title);
    let remarks = each(remarks, |remark| {
        format!("<p class=\"remark\">{}</p>\n", text(remark))
    });
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}: {part}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n\
         <header>\n<p class=\"running\"><span>{part}</span> <em>{edition}</em></p>\n<h1>{title}</h1>\n{remarks}</header>\n\
         {body}</main>\n</body>\n</html>\n"
    )
}

pub(super) fn errata(masthead: &Masthead, notices: &[Notice]) -> String {
    let entry = |notice: &Notice| {
        let sections = notice.citation();
        let sections = if sections.is_empty() {
            sections
        } else {
            format!("<span class=\"number\">{}</span> ", text(&sections))
        };
        let name = text(notice.name.as_deref().unwrap_or_default());
        let kind = notice.kind.word();
        format!(
            "<article>\n<h3>{sections}{name} <span class=\"kind {kind}\">{kind}</span></h3>\n{}</article>\n",
            contents(notice)
        )
    };
    let day = |(day, notices)| {
        format!(
            "<section>\n<h2 class=\"day\">{day}</h2>\n{}</section>\n",
            each::<&Notice>(notices, entry)
        )
    };
    page(masthead, &each(by_day(notices), day))
}

/// An entry's text, and its data changes.
fn contents(notice: &Notice) -> String {
    let paragraphs = each(notice.paragraphs(), |paragraph| {
        format!("<p>{}</p>\n", text(paragraph).replace('\n', "<br>\n"))
    });
    if notice.changes.is_empty() {
        return paragraphs;
    }
    let items = each(&notice.changes, |change| {
        format!("<li>{}</li>\n", text(change))
    });
    format!(
        "{paragraphs}<div class=\"changes\">\n<h4>{CHANGES_LABEL}</h4>\n<ul>\n{items}</ul>\n</div>\n"
    )
}

pub(super) fn rules(masthead: &Masthead, rulebook: &Rulebook, subject: &Subject) -> String {
    let Rulebook {
        sections, others, ..
    } = rulebook;
    let mut body = String::new();
    if rulebook.needs_contents() {
        let link = |it: &LivingSection| {
            format!(
                "<a href=\"#section-{}\">{}</a>\n",
                attribute(&it.anchor),
                heading(it)
            )
        };
        body += &format!(
            "<nav aria-label=\"Contents\">\n{}</nav>\n",
            each(sections, link)
        );
    }
    body += &each(sections, |section| {
        let paragraphs = each(&section.passages, |it| passage(it, subject));
        let notes = each(section.notes.iter().copied(), note);
        let id = attribute(&section.anchor);
        let heading = heading(section);
        format!(
            "<section id=\"section-{id}\">\n<h2>{heading}</h2>\n{paragraphs}{notes}</section>\n"
        )
    });
    if !others.is_empty() {
        body += &format!(
            "<section>\n<h2>Other addenda</h2>\n{}</section>\n",
            each(others.iter().copied(), note)
        );
    }
    let signs = [
        ("<del>", "<del>removed</del>"),
        ("<ins>", "<ins>added</ins>"),
        (
            "class=\"barred\"",
            "<em>A bar marks what an addendum has changed.</em>",
        ),
    ];
    let legend: Vec<_> = signs
        .into_iter()
        .filter(|(sign, _)| body.contains(sign))
        .map(|(_, meaning)| meaning)
        .collect();
    if !legend.is_empty() {
        body += &format!("<footer>{}</footer>\n", legend.join(" "));
    }
    page(masthead, &body)
}

fn heading(section: &LivingSection) -> String {
    if section.number.is_empty() {
        return text(&section.title).to_string();
    }
    format!(
        "<span class=\"number\">{}</span> {}",
        text(&section.number),
        text(&section.title)
    )
}

fn passage(Passage { blocks, changed_by }: &Passage, subject: &Subject) -> String {
    let words = html_blocks::blocks(blocks, subject);
    let Some(last) = changed_by.last() else {
        return words;
    };
    let credits = each(changed_by, |notice| {
        format!("<p class=\"credit\">{}</p>\n", text(&notice.credit()))
    });
    format!(
        "<div class=\"barred\">\n{}{words}{credits}</div>\n",
        margin_date(last)
    )
}

fn margin_date(notice: &Notice) -> String {
    format!(
        "<time datetime=\"{}\">{}</time>\n",
        notice.chapter.date,
        notice.chapter.date.in_words()
    )
}

fn note(notice: &Notice) -> String {
    let date = margin_date(notice);
    let credit = notice.credit_with_sections();
    format!(
        "<aside class=\"barred\">\n{date}<p class=\"credit\">{}</p>\n{}</aside>\n",
        text(&credit),
        contents(notice)
    )
}
