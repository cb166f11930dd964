//! The questions and messages that the window waits on.

pub mod ask_name;
pub mod command_palette;
pub mod go_to_hex;
pub mod new_game;
pub mod shortcuts;

use super::App;
use super::files::{Next, Purpose};
use super::files::{external_change, recovery};
use super::imports::import_sheet;
use super::imports::import_sheet::SheetImport;
use super::imports::tiled_map;
use super::imports::tiled_map::MapImport;
use crate::state::Command;
use crate::theme::colors;
use crate::widgets::{self, answers as buttons, fields::first_field, note};
use command_palette::Palette;
use egui::{Id, RichText, Ui};
use sandtable_exchange::print::publish::Publication;
use sandtable_format::file::Source;
use std::path::PathBuf;

pub enum Dialog {
    NewGame(new_game::NewGame),
    Path(super::files::typed_path::PathQuestion, Purpose),
    Desktop(super::files::desktop_dialog::Waiting, Purpose),
    Name(ask_name::Naming),
    ImportSheet(Box<SheetImport>),
    ImportUnits(Box<super::imports::units::UnitImport>),
    ImportMap(Box<MapImport>),
    Export(Publication),
    ExportArt(Box<super::exports::art::Exporting>),
    Recover(Vec<crate::safekeeping::recovery::Abandoned>),
    Clash(external_change::Clash),
    EarlierSaves(Vec<crate::safekeeping::earlier_saves::EarlierSave>),
    Repair(Box<super::files::repair::Repair>),
    Unsaved(Next),
    ChangedGame(Box<super::files::changed_game::ChangedGame>),
    NotSaved { cause: String, then: Option<Next> },
    Problem { title: &'static str, text: String },
    Palette(Palette),
    GoTo(go_to_hex::GoingTo),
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
    FileReply(super::FileReply),
    Run(Command),
    Recovery(recovery::Verdict),
    Clash(external_change::Choice),
    Hex(sandtable_format::hex::Hex),
    Import(import_sheet::Choice),
    ImportMap(tiled_map::Choice),
}

impl App {
    pub(in crate::app) fn show_dialog(&mut self, ctx: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let frame = egui::Frame::popup(&ctx.global_style())
            .inner_margin(20)
            .corner_radius(10);
        let modal = egui::Modal::new(Id::unique(std::mem::discriminant(&dialog)))
            .frame(frame)
            .show(ctx, |ui| {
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
                Dialog::Recover(_) | Dialog::Desktop(..) => false,
                _ => true,
            };
        let Some(answer) = modal.inner.or(is_dismissed.then_some(Answer::Dismiss)) else {
            return self.dialog = Some(dialog);
        };
        ctx.request_repaint();
        match (dialog, answer) {
            (_, Answer::Game(source)) => self.leave_for(Next::Unsaved(source), ctx),
            (_, Answer::Hex(hex)) => {
                if let Some(session) = &mut self.session {
                    session.go_to_hex(hex);
                }
            }
            (_, Answer::Run(command)) => self.run(command, ctx),
            (Dialog::Path(_, purpose), Answer::File(file)) => self.use_file(file, purpose, ctx),
            (Dialog::Path(_, purpose), _) => self.give_up(purpose),
            (Dialog::Desktop(_, purpose), Answer::FileReply(reply)) => {
                self.take_file_reply(reply, purpose, ctx)
            }
            (Dialog::ImportSheet(form), Answer::Import(choice)) => {
                self.answer_import(form, choice, ctx)
            }
            (Dialog::ImportUnits(form), Answer::Import(choice)) => {
                self.answer_units(form, choice, ctx)
            }
            (Dialog::ImportMap(form), Answer::ImportMap(choice)) => {
                self.answer_map_import(form, choice, ctx)
            }
            (Dialog::Export(publication), Answer::Yes) => {
                self.choose_file(Purpose::Export(publication), ctx)
            }
            (Dialog::ExportArt(form), Answer::Yes) => {
                self.choose_file(Purpose::ExportArt(Box::new(form.choices)), ctx)
            }
            (Dialog::Recover(all), Answer::Recovery(verdict)) => {
                self.answer_recovery(all, verdict, ctx)
            }
            (Dialog::Clash(clash), Answer::Clash(choice)) => self.answer_clash(clash, choice, ctx),
            (Dialog::EarlierSaves(_), Answer::File(copy)) => self.restore(&copy),
            (Dialog::Repair(repair), Answer::Yes) => self.open_mended(*repair),
            (Dialog::Name(naming), Answer::Yes) => self
                .session
                .as_mut()
                .map_or((), |session| session.make(naming)),
            (Dialog::ChangedGame(question), Answer::Yes) => self.play_on_changed_game(&question),
            (Dialog::Unsaved(next), Answer::Yes) => self.save_then(Some(next), ctx),
            (Dialog::Unsaved(next), Answer::DoNotSave) => self.go_to(next, ctx),
            (Dialog::NotSaved { then, .. }, Answer::Yes) => {
                self.choose_file(Purpose::Save { then }, ctx)
            }
            _ => {}
        }
    }

    fn ask(&self, ui: &mut Ui, dialog: &mut Dialog) -> Option<Answer> {
        let project = self.session.as_ref().map(|session| &session.project);
        match dialog {
            Dialog::NewGame(form) => Some(
                form.ask(ui)?
                    .map_or(Answer::Dismiss, |game| Answer::Game(game.into())),
            ),
            Dialog::Path(question, purpose) => {
                let own_file = project.and_then(|project| project.file.as_ref());
                Some(
                    question
                        .ask(ui, purpose, own_file)?
                        .map_or(Answer::Dismiss, Answer::File),
                )
            }
            Dialog::Desktop(waiting, _) => waiting.ask(ui).map(Answer::FileReply),
            Dialog::Name(naming) => {
                widgets::title(ui, naming.title());
                first_field(ui, "Name", &mut naming.name, "Its name", &mut naming.is_new);
                note(ui, naming.help());
                buttons(
                    ui,
                    [(naming.button(), Answer::Yes), ("Cancel", Answer::Dismiss)],
                )
            }
            Dialog::ImportSheet(form) => form.ask(ui, project?.game()).map(Answer::Import),
            Dialog::ImportUnits(form) => form.ask(ui, project?).map(Answer::Import),
            Dialog::ImportMap(form) => form
                .ask(ui, project.map(|it| (it.game(), it.ground())))
                .map(Answer::ImportMap),
            Dialog::Export(publication) => {
                super::exports::errata_sheet::show_choices(ui, publication, project?);
                buttons(ui, [("Export…", Answer::Yes), ("Cancel", Answer::Dismiss)])
            }
            Dialog::ExportArt(form) => Some(if form.ask(ui, project?)? {
                Answer::Yes
            } else {
                Answer::Dismiss
            }),
            Dialog::Recover(all) => recovery::ask(ui, all.first()?).map(Answer::Recovery),
            Dialog::Clash(clash) => Some(clash.ask(ui)?.map_or(Answer::Dismiss, Answer::Clash)),
            Dialog::EarlierSaves(saves) => Some(
                external_change::ask_which_save(ui, saves)?.map_or(Answer::Dismiss, Answer::File),
            ),
            Dialog::Repair(repair) => Some(if repair.ask(ui)? {
                Answer::Yes
            } else {
                Answer::Dismiss
            }),
            Dialog::GoTo(form) => {
                Some(form.ask(ui, project?)?.map_or(Answer::Dismiss, Answer::Hex))
            }
            Dialog::Palette(palette) => palette.show(ui, self.session.as_ref()).map(Answer::Run),
            Dialog::Unsaved(_) => {
                widgets::title(
                    ui,
                    format!(
                        "Save the changes to {}?",
                        project.map_or("the game", |project| project.game().title())
                    ),
                );
                ui.label("If you do not save them, they are lost.");
                buttons(
                    ui,
                    [
                        ("Save changes", Answer::Yes),
                        ("Cancel", Answer::Dismiss),
                        ("Don't save", Answer::DoNotSave),
                    ],
                )
            }
            Dialog::ChangedGame(question) => Some(if question.ask(ui)? {
                Answer::Yes
            } else {
                Answer::Dismiss
            }),
            Dialog::NotSaved { cause, .. } => {
                widgets::title(ui, "The game was not saved");
                ui.label(RichText::new(&*cause).color(colors(ui).error));
                ui.label("Your changes are still in this window, and the file is as it was.");
                buttons(
                    ui,
                    [
                        ("Save somewhere else…", Answer::Yes),
                        ("Cancel", Answer::Dismiss),
                    ],
                )
            }
            Dialog::Problem { title, text } => {
                widgets::title(ui, *title);
                ui.label(&*text);
                buttons(ui, [("Close", Answer::Dismiss)])
            }
            Dialog::Shortcuts => {
                widgets::title(ui, "Keyboard shortcuts");
                shortcuts::list(ui);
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
