//! An approach track's card, and its rules.

use super::{counted, names};
use crate::print::flow::{BODY, Cell, Flow, Row, STRONG, Span, Style};
use crate::print::subject::Subject;
use sandtable_format::model::{BoxKind, Kind, Track, TrackId, name_or_id};
use sandtable_format::wording::listed;
use sandtable_scene::Drawing;

/// At the map's scale if it fits, since counters are to stand in its boxes.
pub(crate) fn card(flow: &mut Flow, subject: &Subject, id: &TrackId) {
    let Some(card) = subject.sheet.card_of(id) else {
        return;
    };
    let mut drawing = Drawing::default();
    subject.sheet.draw_track(&mut drawing, card);
    flow.picture(
        vec![drawing.into()],
        card.rect.inflate(0.1, 0.1),
        subject.scale(),
        f64::INFINITY,
    );
}

pub(crate) fn rules(flow: &mut Flow, subject: &Subject, id: &TrackId) {
    let game = subject.game();
    let Some(track) = subject.game().tracks.get(id) else {
        return;
    };
    flow.title(&game.name_of(Kind::Track, id), "Rules of the march");
    for ((topic, text), number) in paragraphs(subject, track).into_iter().zip(1..) {
        let topic = Span::new(
            format!("{topic}.  "),
            Style {
                size: 9.5,
                ..STRONG
            },
        );
        flow.item(&number.to_string(), &[topic, Span::new(text, BODY)]);
    }
    flow.gap(8.0);
    let row = |(id, spec)| -> Row {
        let spec: &sandtable_format::model::TrackBox = spec;
        let site = subject.sheet.boxes.get(id);
        let remark = match (spec.span(), site.filter(|site| site.kind == BoxKind::Entry)) {
            (Some(span), _) => format!("Held on {}", span.to_string().replace('-', "–")),
            (_, Some(site)) => format!(
                "{}: onto {}",
                site.letter,
                names(game, Kind::Area, spec.entry_areas())
            ),
            _ => String::new(),
        };
        vec![
            Cell::strong(game.name_of(Kind::Box, id)),
            name_or_id(None, spec.kind().word()).into(),
            track
                .capacity_of(spec)
                .map_or("any".into(), |room| room.to_string())
                .into(),
            names(game, Kind::Box, &Vec::from_iter(track.neighbours(id))).into(),
            remark.into(),
        ]
    };
    flow.table(
        &["Box", "Kind", "Holds", "Joins", ""],
        track.boxes.iter().map(row).collect(),
    );
}

/// Only those that this track gives cause for.
fn paragraphs(subject: &Subject, track: &Track) -> Vec<(&'static str, String)> {
    let game = subject.game();
    let speed = track.speed;
    let mut speeds = vec![format!(
        "a unit or group may move {}",
        counted(speed.normal(), "box")
    )];
    speeds.extend(
        (speed.mounted() != speed.normal())
            .then(|| format!("{} if all of it is mounted", speed.mounted())),
    );
    speeds.extend(
        (speed.leader() != speed.normal())
            .then(|| format!("{} if it is leaders alone", speed.leader())),
    );
    let phase = track.side.as_ref().map_or("its side's".into(), |side| {
        format!("the {}", game.name_of(Kind::Side, side))
    });
    let mut all = vec![
        ("Speed", format!("In {phase} move phase {}. Units that have just arrived in a box have used their move.", listed(&speeds))),
        ("Groups", "Units of one formation, or units with a leader over them all, may move as a group. A group makes one move, and rolls and pays once.".into()),
        ("Facing", "A unit faces the way that it is going. To go back it must first turn round, which takes its whole move. In a town, or before its first step, it has no facing.".into()),
    ];
    if track
        .boxes
        .values()
        .any(|spec| track.capacity_of(spec).is_some())
    {
        let group = if game.rules.track.group_counts_as_one {
            " A group takes the room of one unit."
        } else {
            ""
        };
        all.push(("Room", format!("A box holds as many combat units as the table below says, at every step, so a full box blocks the road. Leaders and HQs take no room.{group}")));
    }
    let has_delays = track.boxes.values().any(|spec| spec.span().is_some());
    if has_delays {
        let die = track.die.unwrap_or_default();
        all.push(("Delay", format!("To leave a box that shows numbers, roll {die} for the unit or group. On one of those numbers it stays, and its move ends. Leaders alone do not roll.")));
    }
    let has_pool = subject.scenario().is_some_and(|it| {
        it.command_points
            .keys()
            .any(|side| track.side.as_ref().is_none_or(|own| own == side))
    });
    if has_pool
        || game
            .units
            .values()
            .any(|unit| unit.points.is_some_and(|points| points > 0))
    {
        let roll = if has_delays {
            " One point, paid before a delay roll, avoids that roll."
        } else {
            ""
        };
        let pool = if game.rules.track.pool_needs_commander {
            "Points from the pool can be spent only on a group with a commander."
        } else {
            "A point comes from the side's pool, or from a commander who stays with the group."
        };
        all.push(("Command points", format!("One point buys one more box, once a turn for each unit or group, but not as it arrives, turns or is delayed.{roll} {pool}")));
    }
    if track
        .boxes
        .values()
        .any(|spec| spec.kind() == BoxKind::Entry)
    {
        all.push(("Onto the map", "A unit that begins its move in an entry box may step onto a hex with that box's letter. It pays for the hex, and moves on. There is no way back.".into()));
    }
    all
}
