//! The sheet and the rulebook, set in type for paper.

use super::Masthead;
use super::notices::{Notice, by_day};
use super::rulebook::{Paragraph, Rulebook};
use crate::print::flow::{ASIDE, BODY, Flow, PLAIN, SMALL, STRONG, Span, Style};
use sandtable_format::model::Color;
use sandtable_format::wording::prose::{Fate, Run};
use sandtable_scene::ink;

const ADDED: Color = Color::hex(0x1a6e3e);
const CREDIT: Style = Style {
    color: ink::ENTRY,
    ..SMALL
};

fn head(
    flow: &mut Flow,
    Masthead {
        title,
        part,
        edition,
        remarks,
    }: &Masthead,
) {
    flow.title(&format!("{title} · {edition}"), part);
    for remark in remarks {
        flow.text(remark, ASIDE);
    }
}

pub(super) fn errata(flow: &mut Flow, masthead: &Masthead, notices: &[Notice]) {
    head(flow, masthead);
    for (day, notices) in by_day(notices) {
        flow.heading("", &day);
        for notice in notices {
            let name = [notice.citation(), notice.name.clone().unwrap_or_default()].join(" ");
            flow.leading(|flow| {
                let kind = Span::new(format!("   {}", notice.kind.word().to_uppercase()), CREDIT);
                flow.gap(3.0);
                flow.paragraph(
                    &[
                        Span::new(
                            name.trim(),
                            Style {
                                size: 9.5,
                                ..STRONG
                            },
                        ),
                        kind,
                    ],
                    0.0,
                );
                flow.gap(2.0);
            });
            contents(flow, notice);
            flow.gap(6.0);
        }
    }
}

/// An entry's text, and its data changes.
fn contents(flow: &mut Flow, notice: &Notice) {
    for paragraph in notice
        .text
        .split("\n\n")
        .map(str::trim)
        .filter(|paragraph| !paragraph.is_empty())
    {
        flow.text(paragraph, BODY);
        flow.gap(3.0);
    }
    for change in &notice.changes {
        flow.item("•", &[Span::new(change, PLAIN)]);
    }
}

pub(super) fn rules(
    flow: &mut Flow,
    masthead: &Masthead,
    Rulebook { sections, others }: &Rulebook,
) {
    head(flow, masthead);
    // What is added stands out only where what it replaces is shown too.
    let mut runs = sections
        .iter()
        .flat_map(|section| &section.paragraphs)
        .flat_map(|paragraph| &paragraph.runs);
    let is_marked_up = runs.any(|run| run.fate == Fate::Removed);
    for section in sections {
        flow.heading(&section.number, &section.title);
        for it in section.paragraphs.iter().filter(|it| !it.runs.is_empty()) {
            paragraph(flow, it, is_marked_up);
        }
        for notice in &section.notes {
            note(flow, notice);
        }
    }
    if !others.is_empty() {
        flow.heading("", "Other addenda");
        for notice in others {
            note(flow, notice);
        }
    }
}

fn paragraph(flow: &mut Flow, Paragraph { runs, changed_by }: &Paragraph, is_marked_up: bool) {
    let span = |run: &Run| match run.fate {
        Fate::Removed => Span::new(
            format!("{} ", run.text.trim_end()),
            Style {
                color: ink::ERROR,
                rule: Some(0.22),
                ..BODY
            },
        ),
        Fate::Added if is_marked_up => Span::new(
            &run.text,
            Style {
                color: ADDED,
                rule: Some(-0.15),
                ..BODY
            },
        ),
        _ => Span::new(&run.text, BODY),
    };
    let write = |flow: &mut Flow| {
        flow.paragraph(&Vec::from_iter(runs.iter().map(span)), 0.0);
        for notice in changed_by {
            flow.text(&notice.credit(), CREDIT);
        }
    };
    if changed_by.is_empty() {
        write(flow)
    } else {
        flow.barred(ink::ENTRY, write)
    }
    flow.gap(5.0);
}

fn note(flow: &mut Flow, notice: &Notice) {
    flow.barred(ink::ENTRY, |flow| {
        flow.leading(|flow| flow.text(&notice.credit_with_sections(), CREDIT));
        contents(flow, notice);
    });
    flow.gap(5.0);
}
