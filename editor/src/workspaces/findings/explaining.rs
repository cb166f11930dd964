//! What a finding's code means, why it matters and how to cure it.

use super::callout::quote;
use crate::theme::colors;
use crate::widgets::{self, answers};
use egui::Ui;
use sandtable_check::Finding;
use sandtable_format::model::name_or_id;

/// True when it is to close.
pub fn explain(ui: &mut Ui, finding: &Finding) -> bool {
    widgets::title(ui, name_or_id(None, finding.code));
    quote(ui, finding, |_| {});
    for (heading, text) in sandtable_check::explain(finding.code)
        .into_iter()
        .flat_map(|code| code.parts())
    {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            widgets::heading(ui, heading, |_| {});
            ui.colored_label(colors(ui).text, text);
        });
    }
    answers(ui, [("Close", ())]).is_some()
}
