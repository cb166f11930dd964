//! What is done to the selected cells: copying, pasting, filling down and clearing.

use crate::state::unit_listing::Listing;
use crate::state::{MissingForPaste, Notice, Placement, Question, Scope};
use crate::words::count;
use crate::workspaces::{force_commands, pasting};
use egui::Ui;
use sandtable_exchange::import::units::{Attribute, Block, Landing, Pasted, TableColumn};
use sandtable_format::edit::Start;
use sandtable_format::model::UnitId;

/// Puts the selected cells on the clipboard, as a spreadsheet reads them.
pub fn copy(ui: &Ui, scope: &mut Scope, listing: &Listing) {
    let block = scope.desk.selected_block(listing);
    if !block.units.is_empty() {
        let project = scope.project;
        let start_of = |unit: &UnitId| Placement::start_of(project.placements.get(unit));
        ui.ctx()
            .copy_text(block.as_text(&project.in_force.reading, start_of));
        scope.desk.notice = Some(Notice::done(format!(
            "Copied {}.",
            count(block.units.len() * block.columns.len(), "cell")
        )));
    }
}

/// With nothing selected, the rows are new units.
pub fn paste(ui: &Ui, scope: &mut Scope, listing: &Listing, text: String) {
    let selected = scope.desk.selected_block(listing);
    let room = Block {
        units: listing
            .units
            .iter()
            .skip_while(|&id| selected.units.first() != Some(id))
            .cloned()
            .collect(),
        columns: listing
            .columns
            .iter()
            .skip_while(|&it| selected.columns.first() != Some(it))
            .copied()
            .collect(),
    };
    let landing = Landing {
        is_whole_units: !selected.units.is_empty() && scope.desk.selected_cells(listing).is_none(),
        selected,
        room,
        formation: force_commands::current_formation(scope),
        scenario: scope.scenario_id(),
        adds_missing: false,
        side: None,
    };
    let_go(ui, scope);
    land(scope, landing, text);
}

/// Pastes, or first asks whether to make the formations and unit types that the rows name.
pub fn land(scope: &mut Scope, landing: Landing, text: String) {
    let game = scope.game();
    let usual_side = game
        .side_of(landing.formation.as_ref())
        .or(game.sides.keys().next())
        .cloned();
    scope.edit("Paste into the units", move |edit, desk| {
        let mut offer = landing.clone();
        offer.side = usual_side;
        if !landing.adds_missing
            && let Some(missing) = offer.missing(&text, edit)
        {
            let paste = MissingForPaste {
                landing: offer,
                text,
                missing,
            };
            desk.question = Some(Question::MakeMissing(Box::new(paste)));
            return Ok(());
        }
        let Pasted { plan, moved } = landing.paste(&text, edit).inspect_err(|refusal| {
            desk.rules.pasted = Some(pasting::refused(refusal));
        })?;
        desk.note_import(&plan);
        if let Some(moves) = notice_of_moves(&moved) {
            desk.notice = match desk.notice.take() {
                Some(import) if !plan.entries.is_empty() => {
                    Some(Notice::done(format!("{} {}", import.text, moves.text)))
                }
                _ => Some(moves),
            };
        }
        if !plan.notes.is_empty() {
            desk.rules.pasted = Some(Notice::done(format!("Pasted. {}", plan.notes.join(" "))));
        }
        Ok(())
    });
}

/// Says how many units have new starts, if any have.
pub fn notice_of_moves(moved: &[(UnitId, Start)]) -> Option<Notice> {
    if moved.is_empty() {
        return None;
    }
    let mut text = format!("Changed the start of {}.", count(moved.len(), "unit"));
    if moved
        .iter()
        .any(|(_, start)| matches!(start, Start::Turn(_)))
    {
        text += " Choose in the Schedule where the new arrivals enter.";
    }
    Some(Notice::done(text))
}

/// One row takes its values from the row above it. Whole rows keep their names.
pub fn fill_down(ui: &Ui, scope: &mut Scope, listing: &Listing) {
    let Block { mut units, columns } = scope.desk.selected_block(listing);
    if let [only] = &units[..] {
        let above = listing
            .units
            .get_index_of(only)
            .and_then(|row| listing.units.get_index(row.checked_sub(1)?));
        units.splice(..0, above.cloned());
    }
    if units.len() < 2 {
        scope.desk.notice = Some(Notice::problem(
            "Select the cell to copy and those under it first.",
        ));
        return;
    }
    let is_whole_units = scope.desk.selected_cells(listing).is_none();
    let attributes = columns.iter().filter_map(|column| column.attribute());
    let keys: Vec<_> = attributes
        .filter(|&it| it != Attribute::Name || !is_whole_units)
        .map(Attribute::key)
        .collect();
    let top_start = Placement::start_of(scope.project.placements.get(&units[0]));
    let starts = starts_in(&columns, &units[1..], &top_start);
    let scenario = scope.scenario_id();
    let_go(ui, scope);
    scope.edit("Fill down", move |edit, desk| {
        if !keys.is_empty() {
            edit.fill_down(&units, &keys)?;
        }
        desk.notice = notice_of_moves(&edit.set_starts(scenario.as_ref(), starts)?);
        Ok(())
    });
}

/// False unless several cells, and not whole rows, are selected.
pub fn clear(scope: &mut Scope) -> bool {
    let listing = scope.desk.forces.listing(scope.project);
    if scope
        .desk
        .selected_cells(&listing)
        .is_none_or(|[from, to]| from == to)
    {
        return false;
    }
    let Block { units, columns } = scope.desk.selected_block(&listing);
    let attributes = columns.iter().filter_map(|column| column.attribute());
    let keys: Vec<_> = attributes
        .filter(|it| it.may_be_cleared())
        .map(Attribute::key)
        .collect();
    let starts = starts_in(&columns, &units, &Start::Tray);
    if keys.is_empty() && starts.is_empty() {
        scope.desk.notice = Some(Notice::problem(
            "Only factors and starts can be cleared. To delete units, select their counters.",
        ));
        return true;
    }
    let scenario = scope.scenario_id();
    scope.edit("Clear the cells", move |edit, _| {
        if !keys.is_empty() {
            edit.clear_units(&units, &keys)?;
        }
        edit.set_starts(scenario.as_ref(), starts).map(drop)
    });
    true
}

/// The same start for each unit, if the Starts column is among these.
fn starts_in(columns: &[TableColumn], units: &[UnitId], start: &Start) -> Vec<(UnitId, Start)> {
    if !columns.contains(&TableColumn::Start) {
        return Vec::new();
    }
    units
        .iter()
        .map(|unit| (unit.clone(), start.clone()))
        .collect()
}

/// What is pasted or filled in takes the place of anything half typed.
fn let_go(ui: &Ui, scope: &mut Scope) {
    pasting::let_go(ui);
    scope.desk.forces.table.field = None;
    scope.desk.forces.table.typed_start = None;
}
