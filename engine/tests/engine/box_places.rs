//! Finding room for a box on a track's card.

use crate::helpers::{Dice, FORD, document, edit, for_all};
use sandtable_format::edit::History;
use sandtable_format::model::{BoxId, BoxKind, Reading, TrackLayout};

#[test]
fn a_box_that_is_moved_clear_lies_on_no_box_and_no_link() {
    for_all(24, Dice::any(), |mut dice| {
        let mut history = History::new(document(FORD));
        let mut last: BoxId = "lane".into();
        for _ in 0..6 {
            let kind = dice.pick(&BoxKind::ALL);
            let wanted = (
                1.6 + dice.below(60) as f64 / 10.0,
                2.0 + dice.below(100) as f64 / 10.0,
            );
            last = edit(&mut history, |edit| {
                let id = edit.add_box(&"approach".into(), kind, wanted.into())?;
                edit.set_link(&last, &id, true)?;
                edit.move_box_clear(&id)?;
                Ok(id)
            })
            .unwrap();
            let game = Reading::of(history.document().clone()).game;
            let overlaps = TrackLayout::of(&game.tracks["approach"]).overlaps();
            assert!(overlaps.iter().all(|(id, _)| **id != last), "{overlaps:?}");
        }
    });
}
