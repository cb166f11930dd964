//! What is asked of an edit that an addendum overrides, and before a second printing.

use crate::state::{Action, Notice, OverriddenStep, Scope};
use crate::theme::colors;
use crate::widgets::{self, answers, dropdown, labelled, note, option};
use crate::words::count;
use crate::workspaces::page;
use egui::{Color32, Ui};
use sandtable_format::edit::Folding;
use sandtable_format::layers::AsOf;
use sandtable_format::model::{Day, Game, Kind};
use sandtable_format::wording::{ChangeInWords, listed, tell};
use sandtable_rules::play::Record;

/// Where the designer means an overridden edit to go.
enum Meant {
    Addendum,
    /// The printed game, or the earlier layer that is being edited.
    Target,
    Neither,
}

/// Asks whether an edit is meant for the addendum that overrides it. True when it is answered.
pub fn ask_which_is_meant(ui: &mut Ui, scope: &mut Scope, unsettled: &OverriddenStep) -> bool {
    let project = scope.project;
    let game = scope.game();
    let overridden = &unsettled.overridden;
    let Some(chapter) = project
        .chapters()
        .iter()
        .find(|chapter| chapter.id == overridden.entry)
    else {
        return true;
    };
    let name = game.name_of(Kind::Addendum, &overridden.entry);
    let date = chapter.date.in_words();
    let (target, [move_it, keep]) = match project.editing() {
        Some(layer) => (
            format!("the earlier {}", layer.describe(game)),
            ["Change the later entry", "Change the earlier entry"],
        ),
        None => (
            "the printed game".into(),
            ["Change the addendum", "Change the printed game"],
        ),
    };
    widgets::title(ui, "Which do you mean to change?");
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.label(format!(
        "The addendum “{name}” of {date} sets what you have edited:"
    ));
    let mut theirs = chapter.changes();
    theirs.retain(|change| {
        change
            .as_ref()
            .is_some_and(|change| change.path.overlaps(&overridden.path))
    });
    let theirs = tell(&theirs, &chapter.before, &chapter.after);
    list_changes(ui, &theirs, colors(ui).addendum);
    ui.label(format!(
        "In that addendum, your whole edit would be in force from {date} on:"
    ));
    let meant: Vec<_> = overridden.meant.iter().cloned().map(Some).collect();
    let meant = tell(&meant, &overridden.amended, &chapter.after);
    list_changes(ui, &meant, colors(ui).good);
    let effect = if overridden.is_idle {
        "it changes nothing, since that has it already"
    } else if overridden.is_in_conflict {
        "it puts the addendum in conflict, until you repair it"
    } else {
        "it holds only until the addendum overrides it"
    };
    ui.label(format!("In {target}, {effect}."));
    let answer = if overridden.is_idle {
        answers(ui, [(move_it, Meant::Addendum), ("Cancel", Meant::Neither)])
    } else {
        answers(
            ui,
            [
                (move_it, Meant::Addendum),
                (keep, Meant::Target),
                ("Cancel", Meant::Neither),
            ],
        )
    };
    match answer {
        Some(Meant::Addendum) => scope
            .actions
            .push(Action::Redirect(Box::new(unsettled.clone()))),
        Some(Meant::Neither) => scope.actions.push(Action::Abandon(unsettled.gesture)),
        Some(Meant::Target) if overridden.is_in_conflict => {
            let place = if project.edition.as_of.covers(chapter.date) {
                "from its finding"
            } else {
                "under Addenda"
            };
            scope.desk.notice = Some(Notice::problem(format!(
                "The addendum “{name}” is now in conflict. Repair it {place}."
            )));
        }
        Some(Meant::Target) => {
            scope.desk.notice = Some(Notice::done(format!(
                "Changed in {target}. From {date} on, “{name}” overrides it."
            )));
        }
        None => return false,
    }
    true
}

fn list_changes(ui: &mut Ui, changes: &[ChangeInWords], ink: Color32) {
    const MOST: usize = 3;
    for change in changes.iter().take(MOST) {
        let sentence: String = change.sentence().chars().take(200).collect();
        ui.colored_label(ink, sentence);
    }
    if changes.len() > MOST {
        let rest = count(changes.len() - MOST, "more change");
        note(ui, format!("and {rest}"));
    }
}

/// Asks up to which date a second printing takes in the addenda. True when it is answered.
pub fn ask_to_fold(ui: &mut Ui, scope: &mut Scope, day: &mut Day) -> bool {
    let game = scope.game();
    widgets::title(ui, "Make a second printing");
    ui.label("The addenda up to a date become part of the printed game, and leave the errata. The game in force does not change.");
    note(
        ui,
        "The file then no longer holds the earlier printing. To keep that, fold and then use Save as.",
    );
    labelled(ui, "Up to", |ui| {
        dropdown(ui, "Fold up to", None, &day.in_words(), 160.0, |ui| {
            for other in game.addenda_dates() {
                if option(ui, &other.in_words(), other == *day) {
                    *day = other;
                }
            }
        });
    });
    let day = *day;
    let project = scope.project;
    let folding = page::cached(ui, "second printing", (project.revision, day), || {
        Folding::up_to(project.history().document(), day)
    });
    if let Some(layer) = &folding.in_conflict {
        let layer = layer.describe(game);
        ui.colored_label(
            colors(ui).error,
            format!("The {layer} cannot be applied. Repair it first."),
        );
        return answers(ui, [("Close", ())]).is_some();
    }
    if folding.folded.is_empty() {
        note(
            ui,
            "No entry up to this date changes the data, so there is nothing to fold.",
        );
        return answers(ui, [("Close", ())]).is_some();
    }
    let mut names: Vec<_> = folding
        .folded
        .iter()
        .take(8)
        .map(|id| format!("“{}”", game.name_of(Kind::Addendum, id)))
        .collect();
    if folding.folded.len() > 8 {
        names.push(format!("{} more", folding.folded.len() - 8));
    }
    let folded = count(folding.folded.len(), "entry");
    ui.colored_label(
        colors(ui).second,
        format!("To be folded in, {folded}: {}.", listed(&names)),
    );
    if !folding.kept.is_empty() {
        note(
            ui,
            format!(
                "To stay, because the printed game has no place for text alone: {}.",
                count(folding.kept.len(), "entry")
            ),
        );
    }
    let outdated = examples_from_before(game, day);
    if outdated > 0 {
        let warning = format!(
            "The game will no longer go back before this date, which {} may need.",
            count(outdated, "example")
        );
        ui.colored_label(colors(ui).warning, warning);
    }
    let answer = answers(ui, [("Fold them in", true), ("Cancel", false)]);
    if answer == Some(true) {
        scope.edit_file("Make a second printing", move |edit, desk| {
            desk.notice = Some(Notice::done(format!(
                "Folded {folded} into the printed game. Undo takes it back."
            )));
            edit.fold_addenda(day)
        });
    }
    answer.is_some()
}

/// How many examples of play are of the game as it stood before a day.
fn examples_from_before(game: &Game, day: Day) -> usize {
    game.examples
        .values()
        .filter_map(|example| Record::parse(example.record.as_deref()?).ok())
        .filter(|record| record.edition.as_of != AsOf::Latest && !record.edition.as_of.covers(day))
        .count()
}
