//! The tracks on which a marker keeps count, where the map sheet does not have them.

use crate::print::flow::{Flow, SMALL};
use crate::print::subject::Subject;
use kurbo::{Affine, Rect};
use sandtable_format::model::{Kind, Panel, PanelKind, TallyId};
use sandtable_scene::render::Placed;
use sandtable_scene::{COUNTER_SIZE, Drawing, PanelSite, Sheet, TallyTrack, TrackSpace};

/// The panel of a sheet that has the turn track or, with a tally, that tally's track.
pub(crate) fn panel_of<'a>(sheet: &'a Sheet, tally: Option<&TallyId>) -> Option<&'a PanelSite> {
    let kind = if tally.is_some() {
        PanelKind::Tally
    } else {
        PanelKind::TurnTrack
    };
    sheet.panel_like(&Panel {
        tally: tally.cloned(),
        ..Panel::of_kind(kind)
    })
}

/// Spaces with room for a marker that is so many points wide. Returns the number of each, and where it is.
fn track(flow: &mut Flow, heading: &str, spaces: Vec<TrackSpace>, marker: f64) -> Vec<(i64, Rect)> {
    const GAP: f64 = 2.0;
    if spaces.is_empty() {
        return Vec::new();
    }
    let scale = marker / COUNTER_SIZE;
    let size = TrackSpace::size_for(&spaces);
    let numbers = Vec::from_iter(spaces.iter().map(|space| space.number));
    let cell = (size.width * scale + GAP, size.height * scale + GAP);
    flow.heading("", heading);
    let places = flow.gallery(spaces, cell, |mut space, place| {
        let mut drawing = Drawing::default();
        space.rect = size.to_rect();
        space.draw(&mut drawing);
        vec![
            Placed::from(drawing)
                .then(Affine::scale(scale).then_translate(place.origin().to_vec2())),
        ]
    });
    numbers.into_iter().zip(places).collect()
}

/// The turn track.
pub(crate) fn turns(flow: &mut Flow, subject: &Subject, marker: f64) -> Vec<(i64, Rect)> {
    let spaces = TrackSpace::of_turns(subject.game(), subject.in_force.scenario_id.as_ref());
    track(flow, "Turn track", spaces, marker)
}

/// A space for each number of command points that a side can have, as far as one row goes.
pub(crate) fn command_points(flow: &mut Flow, subject: &Subject, marker: f64) -> Vec<(i64, Rect)> {
    let Some(scenario) = subject.scenario() else {
        return Vec::new();
    };
    let later = scenario
        .turns
        .unwrap_or(1)
        .saturating_sub(scenario.first_turn());
    let pools = scenario.command_points.values().map(|it| {
        let gathered = it.start + it.per_turn * later;
        gathered.min(it.max.unwrap_or(u32::MAX)).max(it.start)
    });
    let Some(most) = pools.max() else {
        return Vec::new();
    };
    let in_a_row = (flow.width / (1.17 * marker + 2.0)).max(2.0) as u32;
    let spaces = (0..=most.min(in_a_row - 1).into()).map(TrackSpace::numbered);
    track(flow, "Command points", spaces.collect(), marker)
}

/// A tally's track.
pub(crate) fn tally(
    flow: &mut Flow,
    subject: &Subject,
    id: &TallyId,
    marker: f64,
) -> Vec<(i64, Rect)> {
    let game = subject.game();
    let kept = TallyTrack::of(game, id);
    let spaces = kept.spaces.map(TrackSpace::numbered).collect();
    let places = track(flow, &game.name_of(Kind::Tally, id), spaces, marker);
    if kept.multiples.len() > 1 {
        flow.text("Each marker shows one digit.", SMALL);
    }
    places
}

/// A tally's value as the scenario begins.
pub(crate) fn start_of(subject: &Subject, id: &TallyId) -> i64 {
    let tally = &subject.game().rules.tallies[id];
    let own = subject.scenario().and_then(|it| it.start.tallies.get(id));
    tally
        .limited(own.copied().unwrap_or(tally.start).into())
        .into()
}
