//! The editor's own controls, so that every workspace looks and behaves alike.

mod annotate;
mod badges;
mod button;
pub mod charts;
mod choices;
mod control;
pub mod dice;
pub mod fields;
pub mod folding;
pub mod form;
pub mod grid;
mod keyboard;
mod labels;
mod layout;
mod lettering;
pub mod looks;
mod members;
mod menus;
mod notation;
mod panes;
mod picture;
pub mod pieces;
pub mod reorder;
mod row;
pub mod slider;
mod stepper;
pub mod symbols;
mod text;
mod toggles;
pub mod worded_values;

pub(crate) use crate::icons;
pub use badges::{keycap, logo, paint_side, paint_tag, severity_icon, side_icon};
pub use button::{Button, answers};
pub use choices::{chip, choose, dropdown, dropdown_button, option, segmented};
pub use control::{Control, finish_controls, point_out};
pub use keyboard::{is_entered, is_keyboard_claimed, is_pressed, note_claims_to_keyboard};
pub use labels::{beside, closable_title, figure, nameplate, note, note_the_rest, title};
pub use layout::{
    at_right, bar, block, divider, heading, is_low_window, labelled, panel_frame, scrolling,
    section, within,
};
pub use lettering::{Lettering, line_of_text};
pub use members::id_list;
pub use menus::{add_named, ask_name, menu, menu_heading, prompt, search_menu, stay_on_top};
pub use panes::begin_pane;
pub use picture::picture_row;
pub use row::Row;
pub use stepper::stepper;
pub use toggles::{SWITCH_WIDTH, switch};
