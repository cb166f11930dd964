//! Hexes on the clipboard. They go there as text, so they can be pasted in another window too.

use crate::state::Command;
use crate::state::{Notice, Scope};
use crate::tools::patch;
use crate::words::count;
use kurbo::Point;
use sandtable_format::edit::Patch;
use std::sync::Arc;

/// Cuts, copies or pastes hexes.
pub fn run(command: Command, ctx: &egui::Context, scope: &mut Scope) {
    // A menu cannot read the clipboard at once, so it pastes what this window last copied.
    let last = egui::Id::unique("copied hexes");
    if command == Command::PasteHexes {
        if let Some(patch) = ctx.data(|data| data.get_temp::<Arc<Patch>>(last)) {
            lay(scope, patch, None);
        } else {
            scope.desk.notice = Some(nothing_to_paste());
            ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
        }
        return;
    }
    let Some((patch, _)) = patch::copy(scope) else {
        return;
    };
    ctx.copy_text(patch.to_text());
    ctx.data_mut(|data| data.insert_temp(last, patch));
    let hexes = count(scope.desk.selected_hexes().len(), "hex");
    scope.desk.notice = Some(Notice::done(format!(
        "{hexes} on the clipboard, for this game or another."
    )));
    if command == Command::CutHexes {
        patch::clear(scope, "Cut hexes");
    }
}

fn nothing_to_paste() -> Notice {
    Notice::problem("There are no hexes on the clipboard. Select some, and copy them first.")
}

/// Lays the hexes that a pasted text holds, or says that it holds none.
pub fn paste(scope: &mut Scope, text: &str, pointer: Option<Point>) {
    match Patch::from_text(text) {
        Some(patch) => lay(scope, Arc::new(patch), pointer),
        None => scope.desk.notice = Some(nothing_to_paste()),
    }
}

/// At the pointer, or else at the hex nearest to the middle of the view.
fn lay(scope: &mut Scope, patch: Arc<Patch>, pointer: Option<Point>) {
    let ground = scope.project.ground();
    let layout = scope.project.ground().layout;
    let middle = layout.hex_at(
        scope
            .desk
            .camera
            .visible()
            .intersect(scope.project.sheet.frame)
            .center(),
    );
    let pointed_at = pointer
        .map(|point| layout.hex_at(point))
        .filter(|&hex| ground.contains(hex));
    let Some(at) = pointed_at.or_else(|| {
        ground
            .hexes()
            .min_by_key(|&hex| layout.distance(middle, hex))
    }) else {
        return;
    };
    super::take_up_hex_selection(scope.desk);
    patch::paste(scope, patch, at);
}
