//! What players are given: the errata sheet and the living rulebook.

mod escaping;
mod html;
mod markdown;
mod notices;
mod pages;
mod rulebook;

use notices::Notice;
use rulebook::Rulebook;
use sandtable_format::document::Value;
use sandtable_format::layers::{Edition, InForce, chronicle};
use sandtable_format::model::{Day, Reading};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    Errata,
    Rules,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    Markdown,
    #[default]
    Html,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Markdown => "md",
            Self::Html => "html",
        }
    }

    pub fn of_file(file: &std::path::Path) -> Option<Self> {
        match &*file.extension()?.to_str()?.to_lowercase() {
            "md" | "markdown" => Some(Self::Markdown),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Publication {
    pub part: Part,
    pub format: Format,
    /// Only what has changed on or after this day.
    pub since: Option<Day>,
    /// The rulebook serves every scenario, so a scenario's changes count only if it or a variant is named.
    pub edition: Edition,
}

pub struct Published {
    pub text: String,
    /// The entries that could not be given out as they are meant, each in a sentence.
    pub faults: Vec<String>,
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

impl Publication {
    pub fn of(&self, printed: &Value) -> Published {
        let (text, faults) = self.compose(printed, |masthead, contents| {
            match (contents, self.format) {
                (Contents::Errata(notices), Format::Markdown) => {
                    markdown::errata(masthead, notices)
                }
                (Contents::Errata(notices), Format::Html) => html::errata(masthead, notices),
                (Contents::Rules(rulebook), Format::Markdown) => {
                    markdown::rules(masthead, rulebook)
                }
                (Contents::Rules(rulebook), Format::Html) => html::rules(masthead, rulebook),
            }
        });
        Published { text, faults }
    }

    /// Adds nothing if there is nothing to read.
    pub(super) fn set_in_type(&self, printed: &Value, flow: &mut super::flow::Flow) {
        self.compose(printed, |masthead, contents| match contents {
            Contents::Errata(notices) if !notices.is_empty() => {
                pages::errata(flow, masthead, notices)
            }
            Contents::Rules(rulebook) if !rulebook.sections.is_empty() => {
                pages::rules(flow, masthead, rulebook)
            }
            _ => {}
        });
    }

    /// With the faults.
    fn compose<T>(
        &self,
        printed: &Value,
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
                masthead
                    .remarks
                    .extend(notices.is_empty().then(|| "There are no entries.".into()));
                write(&masthead, Contents::Errata(&notices))
            }
            Part::Rules => {
                let with_options = self.with_options(printed, &mut masthead.remarks);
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
                masthead
                    .remarks
                    .extend(rulebook.is_empty().then(|| nothing.into()));
                write(&masthead, Contents::Rules(&rulebook))
            }
        };
        (text, notices::faults(&game.game, &chapters))
    }

    /// The game with the scenario and variants that are asked for, if any are.
    fn with_options(
        &self,
        printed: &Value,
        remarks: &mut Vec<String>,
    ) -> Option<std::sync::Arc<Reading>> {
        use sandtable_format::layers::Layer;
        if self.edition.scenario.is_none() && self.edition.variants.is_empty() {
            return None;
        }
        let in_force = InForce::resolve(printed, &self.edition, None);
        let scenario = in_force.scenario_id.clone().map(Layer::Scenario);
        let layers = scenario
            .into_iter()
            .chain(self.edition.variants.iter().cloned().map(Layer::Variant));
        let names: Vec<_> = layers
            .map(|layer| format!("the {}", layer.describe(in_force.game())))
            .collect();
        remarks.push(format!(
            "With {}.",
            sandtable_format::wording::listed(&names)
        ));
        Some(in_force.reading)
    }
}
