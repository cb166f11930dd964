//! Finding a command by typing part of its name.

use crate::app::App;
use crate::app::command_state::{command_row, label, obstacle};
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::state::{Command, Page, Workspace};
use crate::widgets::{fields::text_box, note};
use egui::{Context, Key, Modifiers, Ui};

/// The box in which commands are searched for.
#[derive(Default)]
pub struct Palette {
    query: String,
    /// The row that Enter would run.
    highlighted: usize,
}

impl Dialog for Palette {
    type Answer = Command;

    fn ask(&mut self, ui: &mut Ui, session: Option<&Session>) -> Option<Self::Answer> {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = text_box(
            ui,
            egui::Id::unique("palette query"),
            "Command",
            &mut self.query,
            "Type a command",
            ui.available_width(),
        );
        if !field.has_focus() {
            field.request_focus();
        }
        let found = commands_matching(&self.query, session);
        self.highlighted = if field.changed() {
            0
        } else {
            (self.highlighted + usize::from(down))
                .saturating_sub(up.into())
                .min(found.len().saturating_sub(1))
        };
        let mut chosen = if enter {
            found.get(self.highlighted).copied()
        } else {
            None
        };
        egui::ScrollArea::vertical()
            .max_height(336.0)
            .min_scrolled_height(336.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, &command) in found.iter().enumerate() {
                    let row = command_row(ui, command, session, index == self.highlighted);
                    if index == self.highlighted && (up || down) {
                        row.scroll_to_me(None);
                    }
                    if row.clicked() && chosen.is_none() {
                        chosen = Some(command);
                    }
                }
                if found.is_empty() {
                    note(ui, "No command has those words.");
                }
            });
        chosen
    }

    fn answer(self, command: Command, app: &mut App, ctx: &Context) {
        app.run(command, ctx);
    }
}

/// Those that can be used now, and have every word of the query in their names or among their other words.
fn commands_matching(query: &str, session: Option<&Session>) -> Vec<Command> {
    let query = query.to_lowercase();
    let matches = |&command: &Command| {
        let other_words = match command {
            Command::TurnTo(page) => page.other_words(),
            Command::Show(Workspace::Schedule) => "scenarios victory length reinforcements",
            Command::Show(Workspace::Forces) => "units order of battle oob",
            Command::Show(Workspace::Addenda) => "errata",
            _ => "",
        };
        let words = format!("{} {other_words}", label(command, session).to_lowercase());
        query.split_whitespace().all(|word| words.contains(word))
    };
    let pages = Page::groups().into_iter().flat_map(|(_, pages)| pages);
    crate::menus::commands()
        .chain(pages.map(Command::TurnTo))
        .filter(|&command| command != Command::Palette && obstacle(command, session).is_none())
        .filter(matches)
        .collect()
}
