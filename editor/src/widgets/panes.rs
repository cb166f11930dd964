//! F6 takes the keyboard from panel to panel, since Tab would go through every control on the way.

use egui::{Id, Key, Modifiers, Response, Ui};

#[derive(Clone, Default)]
struct Panes {
    /// The first control of each panel that has been shown in this frame.
    firsts: Vec<Id>,
    awaits_first: bool,
    /// The panel that last had the keyboard.
    current: Option<usize>,
    /// The control that F6 has gone to, until it is scrolled into sight.
    reached: Option<Id>,
}

fn with_panes<T>(ctx: &egui::Context, work: impl FnOnce(&mut Panes) -> T) -> T {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::unique("panes"))))
}

/// The controls that follow are in a panel of their own.
pub fn begin_pane(ui: &Ui) {
    with_panes(ui.ctx(), |panes| panes.awaits_first = true);
}

/// True if F6 has just brought the keyboard to this control.
pub(super) fn enrol(control: &Response) -> bool {
    let has_focus = control.ctx.memory(|memory| memory.has_focus(control.id));
    with_panes(&control.ctx, |panes| {
        if panes.awaits_first && control.enabled() && control.sense.is_focusable() {
            panes.awaits_first = false;
            panes.firsts.push(control.id);
        }
        if has_focus {
            panes.current = panes.firsts.len().checked_sub(1);
        }
        panes.reached.take_if(|id| *id == control.id).is_some()
    })
}

/// To be called as a frame ends.
pub(super) fn take_keys(ui: &Ui) {
    let ctx = ui.ctx();
    let firsts = with_panes(ctx, |panes| std::mem::take(&mut panes.firsts));
    let current = with_panes(ctx, |panes| panes.current);
    if firsts.is_empty()
        || ctx.memory(|memory| memory.top_modal_layer().is_some())
        || egui::Popup::is_any_open(ctx)
    {
        return;
    }
    let is_pressed = |modifiers| ctx.input_mut(|input| input.consume_key(modifiers, Key::F6));
    let next = if is_pressed(Modifiers::SHIFT) {
        current.unwrap_or(0) + firsts.len() - 1
    } else if is_pressed(Modifiers::NONE) {
        current.map_or(0, |current| current + 1)
    } else {
        return;
    };
    let first = firsts[next % firsts.len()];
    with_panes(ctx, |panes| panes.reached = Some(first));
    super::text::take_up(ui, first);
}
