//! The labelled rows that the dialogs of exports are made of.

use crate::widgets::{self, dropdown, labelled, option};
use egui::Ui;
use sandtable_format::layers::AsOf;
use sandtable_format::model::Day;

/// A list to choose from.
pub fn choose<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut T,
    choices: impl Iterator<Item = T>,
    name: impl Fn(T) -> String,
) {
    labelled(ui, label, |ui| {
        let width = ui.available_width();
        dropdown(ui, label, None, &name(*chosen), width, |ui| {
            for choice in choices {
                if option(ui, &name(choice), choice == *chosen) {
                    *chosen = choice;
                }
            }
        });
    });
}

/// A list of the addenda's dates, the latest first.
pub fn choose_date(ui: &mut Ui, label: &str, chosen: &mut AsOf, dates: &[Day]) {
    let all = [AsOf::Latest]
        .into_iter()
        .chain(dates.iter().rev().map(|&day| AsOf::Day(day)))
        .chain([AsOf::Printed]);
    choose(ui, label, chosen, all, |as_of| match as_of {
        AsOf::Latest => "The latest entry".into(),
        AsOf::Day(day) => day.in_words(),
        AsOf::Printed => "As printed".into(),
    });
}

/// A few choices side by side.
pub fn either<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut T,
    choices: &[(T, &str)],
) {
    labelled(ui, label, |ui| {
        if let Some(clicked) = widgets::segmented(ui, ui.available_width(), choices, Some(*chosen))
        {
            *chosen = clicked;
        }
    });
}
