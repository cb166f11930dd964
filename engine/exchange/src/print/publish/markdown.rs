//! The sheet and the rulebook as Markdown.

use super::Masthead;
use super::escaping::{at_line_start, block, inline, opaque};
use super::markdown_blocks::Writer;
use super::notices::{Notice, by_day};
use super::rulebook::{Passage, Rulebook};
use crate::import::sheet::{CHANGES_LABEL, Sheet};
use crate::print::subject::Subject;

fn document(masthead: &Masthead, body: impl IntoIterator<Item = String>) -> String {
    let Masthead {
        title,
        part,
        edition,
        remarks,
    } = masthead;
    let mut blocks = vec![heading(1, title), format!("{part} {edition}")];
    blocks.extend(remarks.iter().map(|remark| inline(remark)));
    blocks.extend(body);
    joined(blocks, "\n\n") + "\n"
}

/// Joins those of some parts that are not empty.
pub(super) fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(separator)
}

fn heading(level: usize, text: &str) -> String {
    format!(
        "{} {}",
        "#".repeat(level),
        inline(text.trim()).replace(" #", r" \#")
    )
}

pub(super) fn errata(masthead: &Masthead, notices: &[Notice]) -> String {
    let entry = |notice: &Notice| [head(notice), block(notice.text), quoted(&changes(notice))];
    let days = by_day(notices).flat_map(|(day, notices)| {
        [heading(2, &day)]
            .into_iter()
            .chain(notices.iter().flat_map(entry))
    });
    let page = document(masthead, days);
    // A game may be called something like “1.5 Hours (Revised)”.
    if Sheet::read(&heading(1, &masthead.title), None).is_ok_and(|sheet| sheet.entries.is_empty()) {
        page
    } else {
        page.replacen(
            &heading(1, &masthead.title),
            &format!("# {}", opaque(&masthead.title)),
            1,
        )
    }
}

/// “### §6.2 Longer rout (change)”, with no more escaped than it takes to read it back.
fn head(notice: &Notice) -> String {
    let write = |of_section: fn(&str) -> String, of_name: fn(&str) -> String| {
        let sections: Vec<_> = notice
            .sections
            .iter()
            .map(|number| format!("§{}", of_section(number)))
            .collect();
        let words = [
            sections.join(", "),
            notice.name.as_deref().map(of_name).unwrap_or_default(),
            format!("({})", notice.kind.word()),
        ];
        format!("### {}", joined(words, " "))
    };
    let mut plainer = [
        write(inline, inline),
        write(inline, opaque),
        write(opaque, inline),
    ]
    .into_iter();
    plainer
        .find(|head| reads_back(head, notice))
        .unwrap_or_else(|| write(opaque, opaque))
}

/// Whether the reader of sheets takes a head for that of a notice, and for nothing more.
fn reads_back(head: &str, notice: &Notice) -> bool {
    let Ok(sheet) = Sheet::read(&format!("# Errata\n\n{head}\n\nText."), None) else {
        return false;
    };
    let [entry] = &sheet.entries[..] else {
        return false;
    };
    entry.kind == notice.kind
        && entry.name == notice.name
        && entry.sections == notice.sections
        && entry.date.is_none()
        && entry.text == "Text."
}

fn changes(notice: &Notice) -> String {
    let items: String = notice
        .changes
        .iter()
        .map(|change| format!("\n- {}", at_line_start(&inline(change))))
        .collect();
    if items.is_empty() {
        items
    } else {
        format!("**{CHANGES_LABEL}**\n{items}")
    }
}

pub(super) fn quoted(markdown: &str) -> String {
    markdown
        .lines()
        .map(|line| format!("> {line}").trim_end().to_owned())
        .collect::<Vec<_>>()
        .join("\n")
}

pub(super) fn rules(masthead: &Masthead, rulebook: &Rulebook, subject: &Subject) -> String {
    let writer = Writer {
        subject,
        is_marked_up: rulebook.is_marked_up,
    };
    let mut body = Vec::new();
    for section in &rulebook.sections {
        body.push(heading(
            2,
            format!("{} {}", section.number, section.title).trim_start(),
        ));
        body.extend(section.passages.iter().map(|it| passage(it, writer)));
        body.extend(section.notes.iter().map(|notice| quoted(&note(notice))));
    }
    if !rulebook.others.is_empty() {
        body.push(heading(2, "Other addenda"));
    }
    body.extend(rulebook.others.iter().map(|notice| quoted(&note(notice))));
    document(masthead, body)
}

/// A quotation's rule serves as the change bar.
fn passage(Passage { blocks, changed_by }: &Passage, writer: Writer) -> String {
    let text = writer.blocks(blocks);
    let credits = changed_by
        .iter()
        .map(|notice| format!("*{}*", inline(&notice.credit())));
    match changed_by[..] {
        [] => text,
        _ => quoted(format!("{text}\n\n{}", credits.collect::<Vec<_>>().join("\\\n")).trim_start()),
    }
}

fn note(notice: &Notice) -> String {
    let blocks = [
        format!("*{}*", inline(&notice.credit_with_sections())),
        block(notice.text),
        changes(notice),
    ];
    joined(blocks, "\n\n")
}
