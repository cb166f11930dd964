//! Where systems differ in what a hand can do.

use egui::{Context, Event, Id, MouseWheelSource, MouseWheelUnit};

/// Whether a file can be dropped on the window. Under Wayland the windowing library is not told of it.
pub fn has_file_drop() -> bool {
    let is_wayland = std::env::var_os("WAYLAND_DISPLAY").is_some_and(|it| !it.is_empty());
    !(cfg!(target_os = "linux") && is_wayland)
}

/// Some words about dropping files, where that can be done.
pub fn if_file_drop(words: &'static str) -> &'static str {
    if has_file_drop() { words } else { "" }
}

/// Whether the window is on macOS, as egui has been told.
pub fn is_mac(ctx: &Context) -> bool {
    ctx.os() == egui::os::OperatingSystem::Mac
}

/// Whether the scrolling that is under way comes from two fingers, and not from a wheel.
///
/// Only macOS says. Wayland gives fingers in points. Windows and X11 give lines for both, but a wheel
/// turns by whole notches and never sideways.
pub fn is_scrolled_by_fingers(ctx: &Context) -> bool {
    let is_by_fingers = |event: &Event| match *event {
        Event::MouseWheel {
            source: MouseWheelSource::Unknown,
            unit,
            delta,
            ..
        } => Some(unit == MouseWheelUnit::Point || delta.x != 0.0 || delta.y.fract() != 0.0),
        Event::MouseWheel { source, .. } => Some(source != MouseWheelSource::Wheel),
        _ => None,
    };
    let latest = ctx.input(|input| input.raw.events.iter().rev().find_map(is_by_fingers));
    // A scroll is smoothed over the frames after its event.
    ctx.data_mut(|data| {
        let last = data.get_temp_mut_or_default::<bool>(Id::unique("scrolled by fingers"));
        *last = latest.unwrap_or(*last);
        *last
    })
}
