//! The sheet and the rulebook, set in type for paper.

use super::Masthead;
use super::notices::{Notice, by_day};
use super::rulebook::{LivingSection, Rulebook};
use crate::print::flow::{ASIDE, Anchor, BODY, Flow, SMALL, SUBHEADING, Span, Style};
use crate::print::typeset::Typesetter;
use sandtable_scene::{Face, ink};

const CREDIT: Style = Style {
    color: ink::ENTRY,
    ..SMALL
};
/// With more sections than this, the contents list the chapters alone.
const MOST_SECTIONS_LISTED: usize = 24;

fn head(flow: &mut Flow, masthead: &Masthead) {
    flow.title(
        &format!("{} · {}", masthead.title, masthead.edition),
        masthead.part,
    );
    for remark in &masthead.remarks {
        flow.text(remark, ASIDE);
    }
}

/// Beside the rulebook, which has the new words under a bar, it does not repeat those.
pub(super) fn errata(flow: &mut Flow, masthead: &Masthead, notices: &[Notice], has_rules: bool) {
    head(flow, masthead);
    for (day, notices) in by_day(notices) {
        flow.heading("", &day);
        for notice in notices {
            let name = [notice.citation(), notice.name.clone().unwrap_or_default()].join(" ");
            let kind = Span::new(format!("   {}", notice.kind.word().to_uppercase()), CREDIT);
            flow.leading(|flow| flow.paragraph(&[Span::new(name.trim(), SUBHEADING), kind]));
            contents(flow, notice, has_rules);
            flow.gap(4.0);
        }
    }
}

/// An entry's text, and the data changes that it does not tell of.
fn contents(flow: &mut Flow, notice: &Notice, has_rules: bool) {
    for paragraph in notice.paragraphs() {
        flow.text(paragraph, BODY);
        flow.gap(3.0);
    }
    for change in &notice.changes {
        if !(has_rules && notice.rewordings.contains(change)) {
            flow.item("•", &[Span::new(change, BODY)]);
        }
    }
}

/// Beside a sheet of errata, the rulebook only points to each entry, so that none is printed twice.
pub(super) fn rules(
    flow: &mut Flow,
    masthead: &Masthead,
    rulebook: &Rulebook,
    setter: Typesetter,
    has_errata: bool,
) {
    let setter = setter.marking_changes(rulebook.is_marked_up);
    head(flow, masthead);
    if rulebook.needs_contents() {
        table_of_contents(flow, &rulebook.sections);
    }
    for section in &rulebook.sections {
        heading(flow, section);
        for passage in &section.passages {
            if passage.changed_by.is_empty() {
                setter.blocks(flow, &passage.blocks);
                continue;
            }
            flow.barred(ink::ENTRY, |flow| {
                setter.blocks(flow, &passage.blocks);
                for notice in &passage.changed_by {
                    flow.keep_with_last_line();
                    flow.text(&notice.credit(), CREDIT);
                }
            });
            flow.gap(5.0);
        }
        for notice in &section.notes {
            note(flow, notice, has_errata);
        }
    }
    if !rulebook.others.is_empty() && !has_errata {
        flow.heading("", "Other addenda");
        for notice in &rulebook.others {
            note(flow, notice, has_errata);
        }
    }
}

fn table_of_contents(flow: &mut Flow, sections: &[LivingSection]) {
    let lists_all = sections.len() <= MOST_SECTIONS_LISTED;
    flow.heading("", "Contents");
    for section in sections.iter().filter(|it| lists_all || it.is_chapter) {
        let face = if section.is_chapter && lists_all {
            Face::SerifBold
        } else {
            Face::Serif
        };
        let style = Style {
            face,
            size: 10.0,
            ..BODY
        };
        let mut spans = vec![Span::new(&section.title, style)];
        if !section.number.is_empty() {
            let indent = if section.is_chapter { "" } else { "\u{2003}" };
            let number = format!("{indent}{}  ", section.number);
            spans.insert(
                0,
                Span::new(
                    number,
                    Style {
                        color: ink::ROOF,
                        ..style
                    },
                ),
            );
        }
        flow.contents_line(&spans, Anchor::Section(section.anchor.clone()));
    }
}

fn heading(flow: &mut Flow, section: &LivingSection) {
    let name = format!("{} {}", section.number, section.title);
    flow.anchored(
        Anchor::Section(section.anchor.clone()),
        name.trim(),
        |flow| {
            if section.is_chapter {
                flow.heading(&section.number, &section.title);
            } else {
                flow.subheading(&section.number, &section.title);
            }
        },
    );
}

fn note(flow: &mut Flow, notice: &Notice, has_errata: bool) {
    flow.barred(ink::ENTRY, |flow| {
        if has_errata {
            flow.keep_with_last_line();
            flow.text(&format!("See the errata. {}", notice.credit()), CREDIT);
        } else {
            flow.leading(|flow| flow.text(&notice.credit_with_sections(), CREDIT));
            let has_rules = true;
            contents(flow, notice, has_rules);
        }
    });
    flow.gap(5.0);
}
