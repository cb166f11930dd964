//! Where the approach tracks jam when the whole schedule marches at once, and what that costs.

use crate::state::{Action, Scope};
use crate::theme::colors;
use crate::widgets::charts::Bar;
use crate::widgets::{self, note};
use egui::{Response, Sense, Ui};
use sandtable_analysis::jams::{Jams, MARCHES};
use sandtable_format::model::paths;
use sandtable_rules::board::{Board, Place};

/// Turns lost that fill a bar, unless some box costs more.
const MUCH_WAITING: f64 = 10.0;

const CAVEATS: &str = "The bot takes the way that is best for the battle, which need not be the quickest. \
    Its means are sampled, so a few tenths are noise. \
    A unit that never enters counts as entering on the turn after the last.";

/// `board` is the one whose boxes and units the jams tell of.
pub fn show(ui: &mut Ui, scope: &mut Scope, board: &Board, jams: &Jams) {
    note(
        ui,
        format!(
            "From {MARCHES} seeded marches of the whole schedule by the standard bot, with no fighting and no command points."
        ),
    );
    ui.spacing_mut().item_spacing.y = 2.0;
    if jams.places.is_empty() {
        ui.label("No unit is ever held up for want of room.");
        return;
    }
    waits(ui, scope, board, jams);
    ui.add_space(8.0);
    delays(ui, board, jams);
    note(ui, CAVEATS);
}

fn waits(ui: &mut Ui, scope: &mut Scope, board: &Board, jams: &Jams) {
    widgets::heading(ui, "Where units wait for room", |ui| {
        note(ui, "turns lost by all units, in an average march");
    });
    let worst = jams.places.first().map_or(0.0, |&(_, turns)| turns);
    for &(place, turns) in jams.places.iter().take(8) {
        let share = turns / worst.max(MUCH_WAITING);
        let bar = bar(ui, &board.place_name(place), share, &format!("{turns:.1}"))
            .interact(Sense::click())
            .on_hover_text("Click to see it on the map");
        if bar.clicked()
            && let Place::Box(index) = place
        {
            let path = paths::track_box(&board[index].track, &board[index].id);
            scope.actions.push(Action::Visit(path));
        }
    }
}

fn delays(ui: &mut Ui, board: &Board, jams: &Jams) {
    widgets::heading(ui, "What that costs", |ui| {
        note(ui, "mean turn of entry: alone, then in traffic");
    });
    let most = jams
        .passages
        .iter()
        .map(|passage| passage.in_traffic - passage.alone)
        .fold(1.0, f64::max);
    for passage in &jams.passages {
        let entry = board.place_name(Place::Box(passage.entry));
        let label = format!("{}, by {entry}", passage.force.name(board));
        let figure = format!("{:.1} → {:.1}", passage.alone, passage.in_traffic);
        let share = (passage.in_traffic - passage.alone) / most;
        bar(ui, &label, share, &figure);
    }
}

fn bar(ui: &mut Ui, label: &str, share: f64, figure: &str) -> Response {
    let bar = Bar {
        label,
        share,
        doubt: None,
        color: colors(ui).warning,
        figure,
        figure_width: 110.0,
    };
    bar.show(ui, 24.0)
}
