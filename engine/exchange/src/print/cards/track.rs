//! An approach track's card, and its rules.

use super::topics;
use crate::print::flow::{Cell, Flow, Row};
use crate::print::subject::Subject;
use sandtable_format::model::{BoxKind, Kind, TrackId, name_or_id};
use sandtable_format::wording::{names, procedures};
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
    let game = &subject.standard.game;
    let Some(track) = game.tracks.get(id) else {
        return;
    };
    flow.heading(
        "",
        &format!("{}: rules of the march", game.name_of(Kind::Track, id)),
    );
    topics(flow, procedures::of_track(game, track));
    let mut rows = Vec::<Row>::new();
    for (id, spec) in track.boxes.iter() {
        let entry = subject
            .sheet
            .boxes
            .get(id)
            .filter(|site| site.kind == BoxKind::Entry);
        let kind = match (spec.span(), entry) {
            (Some(span), _) => format!("Held on {}", span.to_string().replace('-', "–")),
            (_, Some(site)) => format!(
                "{}: onto {}",
                site.letter,
                names(game, Kind::Area, spec.entry_areas())
            ),
            _ => name_or_id(None, spec.kind().word()),
        };
        let room = track
            .capacity_of(spec)
            .map_or("any".into(), |room| room.to_string());
        rows.push(vec![
            Cell::strong(game.name_of(Kind::Box, id)),
            Cell::from(room).centred(),
            kind.into(),
        ]);
    }
    flow.table(&["Box", "Holds", ""], rows);
}
