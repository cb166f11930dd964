//! What players are given: the errata sheet and the living rulebook.

mod escaping;
mod html;
mod html_blocks;
mod markdown;
mod markdown_blocks;
mod notices;
mod pages;
mod paragraphs;
mod rulebook;
mod section_source;

use super::flow::Flow;
use super::typeset::Typesetter;
use super::{Choices, Subject};
use crate::pictures::Album;
use notices::Notice;
use rulebook::Rulebook;
use sandtable_format::document::Value;
use sandtable_format::layers::{Edition, Layer, chronicle};
use sandtable_format::model::{Day, Reading};
use sandtable_format::wording::listed;
use std::cell::LazyCell;
use std::sync::Arc;

/// Which of the two is given out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    Errata,
    Rules,
}

/// The kind of file that it is written as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    Markdown,
    #[default]
    Html,
}

impl Format {
    /// How its file is named, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Markdown => "md",
            Self::Html => "html",
        }
    }

    /// The one that a file's name asks for.
    pub fn of_file(file: &std::path::Path) -> Option<Self> {
        match &*file.extension()?.to_str()?.to_lowercase() {
            "md" | "markdown" => Some(Self::Markdown),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }
}

/// What is asked for.
#[derive(Clone, Debug, Default)]
pub struct Publication {
    pub part: Part,
    pub format: Format,
    /// Only what has changed on or after this day.
    pub since: Option<Day>,
    /// The rulebook serves every scenario, so a scenario's changes count only if it or a variant is named.
    pub edition: Edition,
}

/// The text of the file, and what the designer should know of it.
pub struct Published {
    pub text: String,
    /// The entries that could not be given out as they are meant, each in a sentence.
    pub faults: Vec<String>,
    /// What is left out of it, each in a sentence.
    pub warnings: Vec<String>,
}

/// What stands at the top of the first page.
struct Masthead {
    title: String,
    part: &'static str,
    /// “as of 15 June 2025”.
    edition: String,
    /// What the reader should know of its scope.
    remarks: Vec<String>,
}

enum Contents<'a> {
    Errata(&'a [Notice<'a>]),
    Rules(&'a Rulebook<'a>),
}

/// Adds a part to a kit, unless there is nothing to read. A scenario's own changes are on its card.
pub(super) fn set_in_type(flow: &mut Flow, subject: &Subject, part: Part) {
    let kit = &subject.choices.kit;
    let publication = Publication {
        part,
        since: kit.since,
        edition: subject.choices.edition.clone(),
        ..Publication::default()
    };
    let game = Some(subject.standard.clone());
    let variants = publication.edition.variants.iter().cloned();
    let layers = Vec::from_iter(variants.map(Layer::Variant));
    let remark = remark_on(&layers, &subject.standard);
    let has_rules = kit.parts.contains(&super::Part::Rules);
    let has_errata = kit.parts.contains(&super::Part::Errata);
    let write = |masthead: &Masthead, contents: Contents| match contents {
        Contents::Errata(notices) if !notices.is_empty() => {
            pages::errata(flow, masthead, notices, has_rules);
        }
        Contents::Rules(rulebook) if !rulebook.sections.is_empty() => {
            let setter = Typesetter::new(subject);
            pages::rules(flow, masthead, rulebook, setter, has_errata);
        }
        _ => {}
    };
    publication.compose(&subject.in_force.printed, game, remark, write);
}

/// “With the variant Fog of war.”
fn remark_on(layers: &[Layer], reading: &Reading) -> Option<String> {
    if layers.is_empty() {
        return None;
    }
    let names = layers
        .iter()
        .map(|layer| format!("the {}", layer.describe(&reading.game)));
    Some(format!("With {}.", listed(&Vec::from_iter(names))))
}

impl Publication {
    /// The album has the pictures of the rulebook.
    pub fn of(&self, printed: &Value, album: Album) -> Published {
        let choices = Choices {
            edition: self.edition.clone(),
            ..Choices::default()
        };
        // Only a rulebook has pictures and examples.
        let subject = LazyCell::new(|| Subject::new(printed, album, &choices));
        let mut game = None;
        let mut remark = None;
        let has_options = self.edition.scenario.is_some() || !self.edition.variants.is_empty();
        if self.part == Part::Rules && has_options {
            let mut layers =
                Vec::from_iter(subject.in_force.scenario_id.clone().map(Layer::Scenario));
            layers.extend(self.edition.variants.iter().cloned().map(Layer::Variant));
            remark = remark_on(&layers, &subject.in_force.reading);
            game = Some(subject.in_force.reading.clone());
        }
        let (text, faults) = self.compose(printed, game, remark, |masthead, contents| {
            match (contents, self.format) {
                (Contents::Errata(notices), Format::Markdown) => {
                    markdown::errata(masthead, notices)
                }
                (Contents::Errata(notices), Format::Html) => html::errata(masthead, notices),
                (Contents::Rules(rulebook), Format::Markdown) => {
                    markdown::rules(masthead, rulebook, &subject)
                }
                (Contents::Rules(rulebook), Format::Html) => {
                    html::rules(masthead, rulebook, &subject)
                }
            }
        });
        let warnings = match self.part {
            Part::Rules => subject.broken_examples(),
            Part::Errata => Vec::new(),
        };
        Published {
            text,
            faults,
            warnings,
        }
    }

    /// Returns what `write` makes of it, and the faults of its entries. A rulebook is of the game with its
    /// addenda, or else of `with_options`, whose scenario and variants the remark names.
    fn compose<T>(
        &self,
        printed: &Value,
        with_options: Option<Arc<Reading>>,
        remark: Option<String>,
        write: impl FnOnce(&Masthead, Contents) -> T,
    ) -> (T, Vec<String>) {
        let mut chapters = chronicle(printed);
        chapters.retain(|chapter| self.edition.as_of.covers(chapter.date));
        let latest = chapters.last().map(|chapter| chapter.date);
        let game = chapters.last().map_or_else(
            || Reading::of(printed.clone()).into(),
            |chapter| chapter.after.clone(),
        );
        chapters.retain(|chapter| self.since <= Some(chapter.date));
        let notices: Vec<_> = chapters.iter().filter_map(Notice::of).collect();
        let mut masthead = Masthead {
            title: game.game.title().into(),
            part: if self.part == Part::Errata {
                "Errata and clarifications"
            } else {
                "Rules of play"
            },
            edition: latest.map_or("as printed".into(), |day| {
                format!("as of {}", day.in_full())
            }),
            remarks: Vec::from_iter(
                self.since
                    .map(|day| format!("Only what is new since {}.", day.in_full())),
            ),
        };
        let text = match self.part {
            Part::Errata => {
                if notices.is_empty() {
                    masthead.remarks.push("There are no entries.".into());
                }
                write(&masthead, Contents::Errata(&notices))
            }
            Part::Rules => {
                masthead.remarks.extend(remark);
                let rulebook = Rulebook::new(
                    &notices,
                    with_options.as_ref().unwrap_or(&game),
                    self.since.is_some(),
                );
                let nothing = if self.since.is_some() {
                    "Nothing has changed."
                } else {
                    "The rulebook has no sections."
                };
                if rulebook.is_empty() {
                    masthead.remarks.push(nothing.into());
                }
                write(&masthead, Contents::Rules(&rulebook))
            }
        };
        (text, notices::faults(&game.game, &chapters))
    }
}
