//! Events that set each other off.

use crate::machinery::{Chapter, Check, Code, Part, Report, Run, Severity};
use sandtable_format::layers::InForce;
use sandtable_format::model::{Event, EventId, Game, Kind, Moment, paths};
use sandtable_format::wording::listed;

pub(crate) const CHECK: Check = Check::new(Run::Game(run), &[&EVENT_CIRCLE]);

pub(crate) const EVENT_CIRCLE: Code = Code {
    name: "event-circle",
    chapter: Chapter::Special,
    severities: &[Severity::Warning],
    means: "An event makes units retreat or eliminates them, and that can set the same event off \
        again, directly or through others.",
    matters: "The chain ends, since no event is carried out twice in it for one unit. But one loss \
        can run through a whole army.",
    cure: "Make one of them happen only once, or ask for a marker that it takes away. Dismiss it \
        if the panic is meant.",
    rests_on: &[Part::Rules, Part::Tables],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    let events: Vec<_> = game
        .rules
        .events
        .iter()
        .filter(|(_, event)| !event.once)
        .collect();
    let mut told: Vec<&EventId> = Vec::new();
    for &(id, event) in &events {
        if told.contains(&id) || !leads_to(game, &events, event, event) {
            continue;
        }
        let is_in_circle = |other: &Event| {
            leads_to(game, &events, event, other) && leads_to(game, &events, other, event)
        };
        let circle = events.iter().filter(|(_, other)| is_in_circle(other));
        let circle: Vec<_> = circle.map(|&(id, _)| id).collect();
        let name = |id| format!("“{}”", game.name_of(Kind::Event, id));
        let names: Vec<_> = circle.iter().map(name).collect();
        let headline = match &names[..] {
            [only] => format!("The event {only} can set itself off."),
            _ => format!("The events {} can set each other off.", listed(&names)),
        };
        let advice = "One loss or retreat may then bring on many. Limit it, unless that is meant.";
        report.warning(&EVENT_CIRCLE, paths::event(id), headline, advice);
        told.extend(circle);
    }
}

/// Whether one event can set another off, be it through others.
fn leads_to(game: &Game, events: &[(&EventId, &Event)], first: &Event, last: &Event) -> bool {
    // Only two moments can be brought about, so one event between them is enough.
    let mut moments = moments_caused(game, first);
    for (_, between) in events {
        if between.on.is_some_and(|moment| moments.contains(&moment)) {
            moments.extend(moments_caused(game, between));
        }
    }
    last.on.is_some_and(|moment| moments.contains(&moment))
}

fn moments_caused(game: &Game, event: &Event) -> Vec<Moment> {
    let mut moments = Vec::new();
    // Without `each`, its unit is the one that has just been eliminated.
    if event.on == Some(Moment::Eliminated) && event.each.is_none() {
        return moments;
    }
    for effect in &event.effects {
        let result = effect
            .suffer
            .as_ref()
            .and_then(|code| game.results.get(code));
        let Some(suffered) = result.map(|result| result.defender) else {
            continue;
        };
        if suffered.retreat > 0 || suffered.rout > 0 {
            moments.push(Moment::Entered);
        }
        if suffered.eliminate || suffered.lose > 0 {
            moments.push(Moment::Eliminated);
        }
    }
    moments
}
