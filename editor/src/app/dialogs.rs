//! The questions and messages that the window waits on.

use super::files::{Next, Purpose};
use super::import_map::{self, MapImport};
use super::import_sheet::{self, SheetImport};
use super::{App, palette::Palette};
use super::{outside, recovering};
use crate::command::Command;
use crate::theme::colors;
use crate::widgets::{self, answers as buttons, fields::text_box, labelled, note, segmented};
use egui::{Id, Key, RichText, Ui};
use sandtable_engine::exchange::publish::Publication;
use sandtable_engine::{edit::new_game, file::Source, hex::Orientation, model::MAX_MAP_SIDE};
use std::path::PathBuf;

pub enum Dialog {
    NewGame(NewGame),
    Path(PathQuestion, Purpose),
    Name(super::naming::Naming),
    ImportSheet(Box<SheetImport>),
    ImportUnits(Box<super::units::UnitImport>),
    ImportMap(Box<MapImport>),
    Export(Publication),
    ExportArt(Box<super::exporting::Exporting>),
    Recover(Vec<crate::safekeeping::recovery::Abandoned>),
    Clash(outside::Clash),
    EarlierSaves(Vec<crate::safekeeping::earlier::EarlierSave>),
    Repair(Box<super::repairing::Repair>),
    Unsaved(Next),
    UnsavedPlay(Next),
    NotSaved { cause: String, then: Option<Next> },
    Problem { title: &'static str, text: String },
    Palette(Palette),
    GoTo(super::going::GoingTo),
    Shortcuts,
    About,
}

enum Answer {
    Dismiss,
    /// The dialog's first button.
    Yes,
    DoNotSave,
    Game(Box<Source>),
    File(PathBuf),
    Run(Command),
    Recovery(recovering::Verdict),
    Clash(outside::Choice),
    Hex(sandtable_engine::hex::Hex),
    Import(import_sheet::Choice),
    ImportMap(import_map::Choice),
}

impl App {
    pub(super) fn show_dialog(&mut self, ctx: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(20).corner_radius(10);
        let modal = egui::Modal::new(Id::unique(std::mem::discriminant(&dialog))).frame(frame).show(ctx, |ui| {
            ui.set_width(440.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            self.ask(ui, &mut dialog)
        });
        // A stray click or key must not cost a pasted sheet.
        let is_dismissed = modal.should_close()
            && match &dialog {
                Dialog::ImportSheet(form) => !form.has_text(),
                Dialog::ImportUnits(form) => !form.is_corrected(),
                Dialog::ImportMap(form) => !form.has_choices(),
                Dialog::Repair(repair) => !repair.is_edited,
                Dialog::Recover(_) => false,
                _ => true,
            };
        let Some(answer) = modal.inner.or(is_dismissed.then_some(Answer::Dismiss)) else {
            return self.dialog = Some(dialog);
        };
        ctx.request_repaint();
        match (dialog, answer) {
            (_, Answer::Game(source)) => self.leave_for(Next::Unsaved(source), ctx),
            (_, Answer::Hex(hex)) => self.session.iter_mut().for_each(|session| session.go_to_hex(hex)),
            (_, Answer::Run(command)) => self.run(command, ctx),
            (Dialog::Path(_, purpose), Answer::File(file)) => self.use_file(file, purpose, ctx),
            (Dialog::Path(_, purpose), _) => self.give_up(purpose),
            (Dialog::ImportSheet(form), Answer::Import(choice)) => self.answer_import(form, choice, ctx),
            (Dialog::ImportUnits(form), Answer::Import(choice)) => self.answer_units(form, choice, ctx),
            (Dialog::ImportMap(form), Answer::ImportMap(choice)) => self.answer_map_import(form, choice, ctx),
            (Dialog::Export(publication), Answer::Yes) => self.choose_file(Purpose::Export(publication), ctx),
            (Dialog::ExportArt(form), Answer::Yes) => self.choose_file(Purpose::ExportArt(Box::new(form.choices)), ctx),
            (Dialog::Recover(all), Answer::Recovery(verdict)) => self.answer_recovery(all, verdict, ctx),
            (Dialog::Clash(clash), Answer::Clash(choice)) => self.answer_clash(clash, choice, ctx),
            (Dialog::EarlierSaves(_), Answer::File(copy)) => self.restore(&copy),
            (Dialog::Repair(repair), Answer::Yes) => self.open_mended(*repair),
            (Dialog::Name(naming), Answer::Yes) => self.session.as_mut().map_or((), |session| session.make(naming)),
            (Dialog::UnsavedPlay(_), Answer::Yes) => self.save_unsaved_branch(ctx),
            (Dialog::UnsavedPlay(next), Answer::DoNotSave) => self.leave_play_for(next, ctx),
            (Dialog::Unsaved(next), Answer::Yes) => self.save_then(Some(next), ctx),
            (Dialog::Unsaved(next), Answer::DoNotSave) => self.go_to(next, ctx),
            (Dialog::NotSaved { then, .. }, Answer::Yes) => self.choose_file(Purpose::Save { then }, ctx),
            _ => {}
        }
    }

    fn ask(&self, ui: &mut Ui, dialog: &mut Dialog) -> Option<Answer> {
        let project = self.session.as_ref().map(|session| &session.project);
        match dialog {
            Dialog::NewGame(form) => form.ask(ui),
            Dialog::Path(question, purpose) => {
                question.ask(ui, purpose, project.and_then(|project| project.file.as_ref()))
            }
            Dialog::Name(naming) => {
                widgets::title(ui, naming.title());
                first_field(ui, "Name", &mut naming.name, "Its name", &mut naming.is_new);
                note(ui, naming.help());
                buttons(ui, [("Add it to the game", Answer::Yes), ("Cancel", Answer::Dismiss)])
            }
            Dialog::ImportSheet(form) => form.ask(ui, project?.game()).map(Answer::Import),
            Dialog::ImportUnits(form) => form.ask(ui, project?).map(Answer::Import),
            Dialog::ImportMap(form) => form.ask(ui, project.map(|it| (it.game(), it.ground()))).map(Answer::ImportMap),
            Dialog::Export(publication) => {
                super::export_sheet::show_choices(ui, publication, project?);
                buttons(ui, [("Export…", Answer::Yes), ("Cancel", Answer::Dismiss)])
            }
            Dialog::ExportArt(form) => Some(if form.ask(ui, project?)? { Answer::Yes } else { Answer::Dismiss }),
            Dialog::Recover(all) => recovering::ask(ui, all.first()?).map(Answer::Recovery),
            Dialog::Clash(clash) => Some(clash.ask(ui)?.map_or(Answer::Dismiss, Answer::Clash)),
            Dialog::EarlierSaves(saves) => {
                Some(outside::ask_which_save(ui, saves)?.map_or(Answer::Dismiss, Answer::File))
            }
            Dialog::Repair(repair) => Some(if repair.ask(ui)? { Answer::Yes } else { Answer::Dismiss }),
            Dialog::GoTo(form) => Some(form.ask(ui, project?)?.map_or(Answer::Dismiss, Answer::Hex)),
            Dialog::Palette(palette) => palette.show(ui, self.session.as_ref()).map(Answer::Run),
            Dialog::Unsaved(_) => {
                widgets::title(
                    ui,
                    format!("Save the changes to {}?", project.map_or("the game", |project| project.game().title())),
                );
                ui.label("If you do not save them, they are lost.");
                buttons(
                    ui,
                    [("Save changes", Answer::Yes), ("Cancel", Answer::Dismiss), ("Don't save", Answer::DoNotSave)],
                )
            }
            Dialog::UnsavedPlay(_) => {
                widgets::title(ui, "Save the record of your playtest?");
                ui.label("Play and its notes are not part of the game's file. Each branch is a record of its own.");
                buttons(
                    ui,
                    [("Save the record…", Answer::Yes), ("Cancel", Answer::Dismiss), ("Don't save", Answer::DoNotSave)],
                )
            }
            Dialog::NotSaved { cause, .. } => {
                widgets::title(ui, "The game was not saved");
                ui.label(RichText::new(&*cause).color(colors(ui).error));
                ui.label("Your changes are still in this window, and the file is as it was.");
                buttons(ui, [("Save somewhere else…", Answer::Yes), ("Cancel", Answer::Dismiss)])
            }
            Dialog::Problem { title, text } => {
                widgets::title(ui, *title);
                ui.label(&*text);
                buttons(ui, [("Close", Answer::Dismiss)])
            }
            Dialog::Shortcuts => {
                widgets::title(ui, "Keyboard shortcuts");
                list_shortcuts(ui);
                buttons(ui, [("Close", Answer::Dismiss)])
            }
            Dialog::About => {
                widgets::logo(ui, 48.0);
                widgets::title(ui, format!("Sandtable {}", env!("CARGO_PKG_VERSION")));
                ui.label(format!("{}.", env!("CARGO_PKG_DESCRIPTION")));
                note(
                    ui,
                    "Under the MIT licence. Inter, EB Garamond and JetBrains Mono are under the SIL Open Font License.",
                );
                buttons(ui, [("Close", Answer::Dismiss)])
            }
        }
    }
}

fn list_shortcuts(ui: &mut Ui) {
    let on_the_map = [
        ("Pan", "Space and drag, or right button"),
        ("Zoom about the pointer", "Wheel"),
        ("Erase with a drawing tool", "Shift"),
        ("Paint a terrain", "Its number, such as 3 or 12"),
        ("Add hexes to the selection; take them out", "Shift; Ctrl"),
        ("Give up a drag or an entry", "Esc"),
    ];
    let ctx = ui.ctx().clone();
    let commands = Command::all()
        .filter(|command| command.shortcut().is_some())
        .map(|command| (command.name(), command.shortcut_text(&ctx)));
    egui::ScrollArea::vertical().max_height(400.0).min_scrolled_height(400.0).show(ui, |ui| {
        for (name, keys) in on_the_map.map(|(name, keys)| (name.into(), keys.into())).into_iter().chain(commands) {
            egui::Sides::new().height(16.0).show(
                ui,
                |ui| ui.label(name),
                |ui| (ui.add_space(14.0), widgets::keycap(ui, &keys)),
            );
        }
    });
}

/// Gives a dialog's first field the keyboard, with its text selected, when the dialog opens.
pub(super) fn first_field(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    placeholder: &str,
    is_new: &mut bool,
) -> egui::Response {
    let id = Id::unique(("dialog", name));
    // The click that opened the dialog can take the focus away again within the frame.
    *is_new &= !ui.memory(|memory| memory.has_focus(id) && memory.had_focus_last_frame(id));
    if *is_new && !ui.is_sizing_pass() {
        widgets::fields::focus(ui, id, text);
    }
    text_box(ui, id, name, text, placeholder, ui.available_width())
}

pub struct NewGame {
    title: String,
    /// Columns and rows, as typed.
    size: [String; 2],
    orientation: Orientation,
    problem: Option<String>,
    is_new: bool,
}

impl Default for NewGame {
    fn default() -> Self {
        Self {
            title: "My game".into(),
            size: ["16".into(), "13".into()],
            orientation: Orientation::Flat,
            problem: None,
            is_new: true,
        }
    }
}

impl NewGame {
    fn ask(&mut self, ui: &mut Ui) -> Option<Answer> {
        widgets::title(ui, "New game");
        labelled(ui, "Title", |ui| drop(first_field(ui, "Game title", &mut self.title, "Untitled", &mut self.is_new)));
        labelled(ui, "Map size", |ui| {
            for (name, text) in ["Columns", "Rows"].into_iter().zip(&mut self.size) {
                text_box(ui, Id::unique(("dialog", name)), name, text, "", 56.0);
                widgets::beside(ui, &name.to_lowercase());
            }
        });
        labelled(ui, "Hexes", |ui| {
            let choices =
                [(Orientation::Flat, "Flat-topped, in columns"), (Orientation::Pointy, "Pointy-topped, in rows")];
            self.orientation =
                segmented(ui, ui.available_width(), &choices, Some(self.orientation)).unwrap_or(self.orientation);
        });
        note(ui, "It comes with two sides, terrain, unit types and a sequence of play.");
        self.problem.iter().for_each(|problem| drop(ui.colored_label(colors(ui).error, problem)));
        match buttons(ui, [("Create", Answer::Yes), ("Cancel", Answer::Dismiss)])? {
            Answer::Yes => self.create().map_err(|problem| self.problem = Some(problem)).ok(),
            other => Some(other),
        }
    }

    fn create(&self) -> Result<Answer, String> {
        let side = |text: &String| text.trim().parse().ok().filter(|side| (1..=MAX_MAP_SIDE).contains(side));
        let (columns, rows) = side(&self.size[0])
            .zip(side(&self.size[1]))
            .ok_or(format!("Columns and rows are whole numbers from 1 to {MAX_MAP_SIDE}."))?;
        let title = Some(self.title.trim()).filter(|title| !title.is_empty()).unwrap_or("Untitled");
        new_game(title, columns, rows, self.orientation)
            .map(|source| Answer::Game(source.into()))
            .map_err(|error| error.to_string())
    }
}

pub struct PathQuestion {
    text: String,
    is_new: bool,
}

impl PathQuestion {
    pub fn new(text: String) -> Self {
        Self { text, is_new: true }
    }

    /// A path that is copied from a file manager may come in quotes.
    fn file(&self, purpose: &Purpose) -> PathBuf {
        let typed = std::path::Path::new(self.text.trim().trim_matches(['"', '\'']));
        let in_home = typed.strip_prefix("~").ok().zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let file = in_home.unwrap_or_else(|| typed.into());
        if purpose.is_saving() && file.extension().is_none() && !file.is_dir() {
            file.with_extension(purpose.file_type().1)
        } else {
            file
        }
    }

    fn ask(&mut self, ui: &mut Ui, purpose: &Purpose, own_file: Option<&PathBuf>) -> Option<Answer> {
        let (is_saving, (noun, extension)) = (purpose.is_saving(), purpose.file_type());
        let own_file = own_file.filter(|_| matches!(purpose, Purpose::Save { .. }));
        widgets::title(ui, if is_saving { format!("Save the {noun}") } else { format!("Open a {noun}") });
        let field =
            first_field(ui, "File", &mut self.text, &format!("The path of a .{extension} file"), &mut self.is_new);
        let file = self.file(purpose);
        let replaces = is_saving && file.is_file() && std::path::absolute(&file).ok().as_ref() != own_file;
        match replaces {
            true => ui.colored_label(
                colors(ui).warning,
                "There is a file of that name already. To save over it, click Replace.",
            ),
            false => note(
                ui,
                if is_saving {
                    "Type the folder and the file's name."
                } else if matches!(purpose, Purpose::OpenRecord) {
                    "Type or paste its path."
                } else {
                    "Type or paste its path. You can also drop a file on the window."
                },
            ),
        };
        let verb = if replaces {
            "Replace"
        } else if is_saving {
            "Save here"
        } else {
            "Open"
        };
        match buttons(ui, [(verb, Answer::Yes), ("Cancel", Answer::Dismiss)])? {
            // Enter alone must not destroy another file.
            Answer::Yes
                if self.text.trim().is_empty() || (replaces && ui.input(|input| input.key_pressed(Key::Enter))) =>
            {
                field.request_focus();
                None
            }
            Answer::Yes => Some(Answer::File(file)),
            other => Some(other),
        }
    }
}
