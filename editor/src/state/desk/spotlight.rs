//! The value that the designer has been sent to.
//!
//! Only the panel that draws a value's field can scroll to it or give it the keyboard, so each
//! field asks here as it is drawn.

use sandtable_format::document::Path;

/// Which field is to be brought into view, and which is to take the keyboard.
#[derive(Debug, Default)]
pub struct Spotlight {
    /// The value that was last gone to.
    value: Option<Path>,
    is_scroll_due: bool,
    /// The table that the general form opens on, unless a workspace draws a field for the value.
    fallback_form: Option<Path>,
    keyboard_for: Option<Path>,
}

impl Spotlight {
    pub(super) fn turn_to(&mut self, value: Path) {
        self.value = Some(value);
        self.is_scroll_due = true;
        self.fallback_form = None;
    }

    pub(super) fn fall_back_on_form(&mut self, table: Path) {
        self.fallback_form = Some(table);
    }

    pub(super) fn has_fallback_form(&self) -> bool {
        self.fallback_form.is_some()
    }

    /// Whether this very value was last gone to.
    pub fn is_on(&self, path: &Path) -> bool {
        self.value.as_ref() == Some(path)
    }

    /// Whether the value that was last gone to is at or below a path.
    pub fn is_within(&self, path: &Path) -> bool {
        self.value
            .as_ref()
            .is_some_and(|value| value.starts_with(path))
    }

    /// Whether what is drawn for a path has yet to be scrolled to.
    pub fn wants_scroll_to(&self, path: &Path) -> bool {
        self.is_scroll_due && self.is_within(path)
    }

    /// Whether a value has just been gone to, and has yet to be brought into view.
    pub fn is_due(&self) -> bool {
        self.is_scroll_due
    }

    /// Takes note that the value has been brought into view.
    pub fn end_scroll(&mut self) {
        self.is_scroll_due = false;
    }

    /// Takes the fallback away: the general form does so to open it, and a field to say that it is
    /// not needed.
    pub fn take_fallback_form(&mut self) -> Option<Path> {
        self.fallback_form.take()
    }

    /// Has a value's field take the keyboard when it is next drawn.
    pub fn give_keyboard_to(&mut self, path: Path) {
        self.keyboard_for = Some(path);
    }

    /// Whether this field is to take the keyboard. It is true only once.
    pub fn claim_keyboard(&mut self, path: &Path) -> bool {
        let is_meant = self.keyboard_for.as_ref() == Some(path);
        if is_meant {
            self.keyboard_for = None;
        }
        is_meant
    }
}
