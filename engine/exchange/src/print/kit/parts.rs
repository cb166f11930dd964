//! What goes on the pages of a kit, but for its cover and its counters.

use super::Page;
use super::directions::ToMake;
use super::tiling::Tiling;
use crate::print::Part;
use crate::print::cards::{self, counting, scenario};
use crate::print::flow::{Flow, Mark};
use crate::print::publish;
use crate::print::subject::Subject;
use kurbo::{Affine, Insets};
use sandtable_format::model::{Kind, Scenario};

/// Round running text.
const TEXT_MARGINS: Insets = Insets {
    x0: 40.0,
    y0: 36.0,
    x1: 40.0,
    y1: 44.0,
};
/// The scales that are tried, so that a few lines do not take a page of their own.
const CARD_SCALES: &[f64] = &[1.0, 0.95, 0.9, 0.86];
/// For a page on which counters are to stand, or that has a ruler.
pub(super) const TRUE_TO_SCALE: &[f64] = &[1.0];
const MOST_PAGES_TO_SHRINK: usize = 4;

/// Pages of two columns, set at the first of some scales that takes fewest.
pub(super) fn flowed(
    subject: &Subject,
    caption: &str,
    scales: &[f64],
    write: impl Fn(&mut Flow),
) -> Vec<Page> {
    let size = subject.choices.kit.paper.size();
    let text = size.to_rect() - TEXT_MARGINS;
    let mut best = Vec::new();
    let mut caption = caption.to_owned();
    for (attempt, &scale) in scales.iter().enumerate() {
        let mut flow = Flow::in_two_columns(text.width() / scale, text.height() / scale);
        write(&mut flow);
        let leaves = flow.pages(text.height() / scale);
        if attempt == 0 || leaves.len() < best.len() {
            let place = Affine::scale(scale).then_translate(text.origin().to_vec2());
            best = leaves.into_iter().map(|leaf| (leaf, place)).collect();
        }
        if !(2..=MOST_PAGES_TO_SHRINK).contains(&best.len()) {
            break;
        }
    }
    let mut pages = Vec::new();
    for (leaf, place) in best {
        // A page is named for the part that is at its top.
        let titles = Vec::from_iter(leaf.marks.iter().filter_map(Mark::as_title));
        if let Some(&(title, _)) = titles.first().filter(|(_, y)| *y < 1.0) {
            caption = title.into();
        }
        let next_caption = titles
            .last()
            .map_or(caption.clone(), |&(title, _)| title.into());
        pages.push(Page {
            caption: std::mem::replace(&mut caption, next_caption),
            size,
            window: None,
            art: leaf.art.into_iter().map(|it| it.then(place)).collect(),
            marks: leaf.marks.into_iter().map(|it| it.then(place)).collect(),
        });
    }
    pages
}

fn has(subject: &Subject, part: Part) -> bool {
    subject.choices.kit.parts.contains(&part)
}

/// The rules, the errata, the directions and the notes, one running on from another.
pub(super) fn booklet(subject: &Subject, to_make: &ToMake) -> Vec<Page> {
    flowed(subject, "", TRUE_TO_SCALE, |flow| {
        if has(subject, Part::Rules) {
            publish::set_in_type(flow, subject, publish::Part::Rules);
        }
        if has(subject, Part::Errata) {
            publish::set_in_type(flow, subject, publish::Part::Errata);
        }
        to_make.write(flow, subject);
        cards::notes(flow, subject);
    })
}

/// In groups that the counter sheets may come between.
pub(super) fn cards_and_map(subject: &Subject, tiling: Option<&Tiling>) -> Vec<Vec<Page>> {
    let mut scenario_cards = Vec::new();
    for own in subject
        .each_scenario()
        .iter()
        .filter(|it| it.scenario().is_some())
    {
        scenario_cards.extend(scenario_card(subject, own));
        if has(subject, Part::SetUp) {
            for side in own.game().sides.keys() {
                scenario_cards.extend(flowed(own, "", CARD_SCALES, |flow| {
                    cards::set_up::secrets(flow, own, side)
                }));
            }
        }
    }
    let map = match tiling {
        Some(tiling) => tiling.pages(),
        None => track_cards(subject),
    };
    vec![scenario_cards, player_aid(subject), map]
}

/// That of one of the scenarios of a kit.
fn scenario_card(kit: &Subject, own: &Subject) -> Vec<Page> {
    let has_set_up = has(kit, Part::SetUp);
    let has_turns = has(kit, Part::Turns);
    if !has_set_up && !has_turns {
        return Vec::new();
    }
    flowed(own, "", CARD_SCALES, |flow| {
        scenario::title(flow, own);
        if has_set_up {
            scenario::opening(flow, own);
        }
        if has_turns {
            cards::turns::conditions(flow, own);
        }
        if has_set_up {
            scenario::forces(flow, own);
            scenario::victory(flow, own);
        } else {
            cards::turns::reinforcements(flow, own, None);
        }
        if has_turns {
            flow.wide(|flow| tracks_off_the_sheet(flow, kit, own));
        }
    })
}

fn tracks_off_the_sheet(flow: &mut Flow, kit: &Subject, own: &Subject) {
    let marker = kit.choices.counter.points();
    let is_on_sheet =
        |tally| has(kit, Part::Map) && counting::panel_of(&kit.sheet, tally).is_some();
    let mut others = kit.each_scenario().iter().filter_map(Subject::scenario);
    let has_own_names = own
        .scenario()
        .is_some_and(|own| others.any(|other| names_turns_otherwise(own, other)));
    if !is_on_sheet(None) || has_own_names {
        counting::turns(flow, own, marker);
    }
    counting::command_points(flow, own, marker);
    for id in own.game().rules.tallies.keys() {
        if !is_on_sheet(Some(id)) {
            counting::tally(flow, own, id, marker);
        }
    }
}

/// Whether a turn that both have has a name in the first, and not that name in the other.
fn names_turns_otherwise(own: &Scenario, other: &Scenario) -> bool {
    let last = own.turns.min(other.turns).unwrap_or(0);
    let mut shared = own.first_turn().max(other.first_turn())..=last;
    shared.any(|turn| {
        own.name_of_turn(turn)
            .is_some_and(|name| other.name_of_turn(turn) != Some(name))
    })
}

fn player_aid(subject: &Subject) -> Vec<Page> {
    let game = subject.game();
    let has_tracks = has(subject, Part::Tracks) && !game.tracks.is_empty();
    if !has(subject, Part::Charts) && !has_tracks {
        return Vec::new();
    }
    flowed(subject, "", CARD_SCALES, |flow| {
        flow.title(game.title(), Part::Charts.name());
        if has(subject, Part::Charts) {
            cards::charts::terrain(flow, subject);
            cards::charts::tables(flow, subject);
            cards::charts::sequence(flow, subject);
            cards::legend::card(flow, subject);
            cards::special::rules(flow, subject);
        }
        if has_tracks {
            for id in game.tracks.keys() {
                cards::track::rules(flow, subject, id);
            }
        }
    })
}

/// For a kit without the map sheet, which has them on it.
fn track_cards(subject: &Subject) -> Vec<Page> {
    let game = subject.game();
    if !has(subject, Part::Tracks) {
        return Vec::new();
    }
    let mut pages = Vec::new();
    for id in game.tracks.keys() {
        let name = game.name_of(Kind::Track, id);
        let write = |flow: &mut Flow| flow.wide(|flow| cards::track::card(flow, subject, id));
        for mut page in flowed(subject, &name, TRUE_TO_SCALE, write) {
            page.marks.push(Mark::of_part(&name));
            pages.push(page);
        }
    }
    pages
}
