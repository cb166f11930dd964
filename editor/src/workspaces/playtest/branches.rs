//! The list of a playtest's branches, in which they are chosen, named and deleted.

use crate::state::{Action, Scope};
use crate::theme::colors;
use crate::widgets::{self, Button, Row, fields::text_box, icons, note};
use crate::words::count;
use egui::{Id, Panel, Popup, PopupCloseBehavior, RichText, Ui, vec2};
use sandtable_format::layers::{AsOf, Edition};
use sandtable_format::model::{Game, Kind};
use sandtable_format::wording::listed;
use sandtable_playtest::{Branches, Playtest};

const LIST_WIDTH: f32 = 440.0;

/// A drop-down with the branch on show.
pub fn list(ui: &mut Ui, playtest: &mut Playtest) {
    let timeline = playtest.timeline();
    let width = (ui.available_width() * 0.3).clamp(120.0, 230.0);
    let opener = widgets::dropdown_button(
        ui,
        "Branch",
        None,
        &title(timeline.tree(), timeline.branch()),
        width,
    )
    .on_hover_text("Every line of play is kept. Choose, name or delete one.");
    let question = opener.id.with("to delete");
    if opener.clicked() {
        ui.data_mut(|data| data.remove::<usize>(question));
    }
    Popup::menu(&opener)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            ui.set_width(LIST_WIDTH);
            match ui.data(|data| data.get_temp::<usize>(question)) {
                Some(branch) if branch < playtest.timeline().tree().all().len() => {
                    ask_before_deleting(ui, playtest, branch, question);
                }
                _ => {
                    rows(ui, playtest, question);
                    ui.separator();
                    name_field(ui, playtest);
                }
            }
        });
}

fn title(tree: &Branches, branch: usize) -> String {
    format!("{}. {}", branch + 1, tree.all()[branch].name.trim())
}

fn rows(ui: &mut Ui, playtest: &mut Playtest, question: Id) {
    egui::ScrollArea::vertical()
        .max_height(300.0)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
            for branch in 0..playtest.timeline().tree().all().len() {
                ui.horizontal(|ui| row(ui, playtest, branch, question));
            }
        });
}

/// The branch whose deletion is asked about is kept under the id `question`.
fn row(ui: &mut Ui, playtest: &mut Playtest, branch: usize, question: Id) {
    let tree = playtest.timeline().tree();
    let name = title(tree, branch);
    let length = count(tree.line(branch).len() - 1, "input");
    let row = Row::new(&name, &length, branch == playtest.timeline().branch());
    let shown = ui.allocate_ui(vec2(LIST_WIDTH - 40.0, 28.0), |ui| row.show(ui, |_, _| {}));
    if shown.inner.clicked() {
        playtest.show_branch(branch);
        ui.close();
    }
    let delete = Button::icon_only(icons::TRASH, format!("Delete branch {}", branch + 1));
    if delete.clicked(ui) {
        ui.data_mut(|data| data.insert_temp(question, branch));
    }
}

fn name_field(ui: &mut Ui, playtest: &mut Playtest) {
    let timeline = playtest.timeline();
    let number = timeline.branch() + 1;
    let mut name = timeline.tree().all()[timeline.branch()].name.clone();
    ui.horizontal(|ui| {
        ui.add_space(8.0);
        ui.colored_label(colors(ui).second, format!("Name of branch {number}"));
        let width = ui.available_width() - 8.0;
        let field = text_box(
            ui,
            Id::unique("branch name"),
            "Name of this branch",
            &mut name,
            "Its name",
            width,
        );
        if field.changed() {
            playtest.name_branch(name);
        }
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            ui.close();
        }
    });
    ui.horizontal(|ui| {
        ui.add_space(8.0);
        note(
            ui,
            "To start another branch, go back along the timeline and play on.",
        );
    });
}

fn ask_before_deleting(ui: &mut Ui, playtest: &mut Playtest, branch: usize, question: Id) {
    egui::Frame::new().inner_margin(8).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 8.0;
        widgets::title(
            ui,
            format!("Delete “{}”?", title(playtest.timeline().tree(), branch)),
        );
        ui.label(
            "The play and the notes that no other branch shares go with it. This cannot be undone.",
        );
        if let Some(deletes) = widgets::answers(ui, [("Keep it", false), ("Delete it", true)]) {
            if deletes {
                playtest.delete_branch(branch);
            }
            ui.data_mut(|data| data.remove::<usize>(question));
            ui.close();
        }
    });
}

/// Says so when the branch on show is being replayed with other addenda or variants than it was played with.
pub fn other_edition(ui: &mut Ui, scope: &mut Scope, playtest: &Playtest) {
    let timeline = playtest.timeline();
    let game = scope.game();
    let mut played = timeline.tree().all()[timeline.branch()]
        .edition
        .pinned(game);
    played.variants.retain(|id| game.variants.contains_key(id));
    if played == *timeline.edition() || timeline.tree().is_untouched() {
        return;
    }
    let text = format!(
        "This branch was played {}.",
        edition_in_words(game, &played)
    );
    let text = RichText::new(text).color(colors(ui).addendum);
    let button = Button::new("Show it as played").tip("Go back to that date and those variants");
    let panel = Panel::bottom("other edition");
    widgets::bar(ui, panel, 44.0, colors(ui).panel, |ui| {
        widgets::at_right(ui, |ui| {
            if button.clicked(ui) {
                scope.actions.push(Action::ShowEdition(Edition {
                    scenario: scope.project.edition.scenario.clone(),
                    ..played.unpinned(game)
                }));
            }
            let ui = &mut widgets::within(ui, "other edition", ui.available_rect_before_wrap());
            ui.add(egui::Label::new(text).truncate());
        });
    });
}

fn edition_in_words(game: &Game, edition: &Edition) -> String {
    let date = match edition.as_of {
        AsOf::Day(day) => format!("as of {}", day.in_words()),
        AsOf::Printed | AsOf::Latest => "as printed".into(),
    };
    let variants: Vec<_> = edition
        .variants
        .iter()
        .map(|id| game.name_of(Kind::Variant, id))
        .collect();
    match variants[..] {
        [] if game.variants.is_empty() => date,
        [] => format!("{date}, with no variant"),
        _ => format!("{date}, with {}", listed(&variants)),
    }
}
