//! The dialog that takes in an errata sheet, with a preview of what it would add.

use super::controls::{self, Choice, as_sentence, warn};
use super::sheet_preview;
use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::state::{Notice, Workspace};
use crate::widgets::Control;
use crate::widgets::{self, Button, fields::text_box, note};
use crate::words::count;
use egui::{Align, Context, Event, Id, Layout, ScrollArea, Ui, vec2};
use sandtable_exchange::disk::read_file;
use sandtable_exchange::import::NewAddenda;
use sandtable_exchange::import::sheet::{
    Adjustments, MAX_SHEET_BYTES, Sheet, SheetError, read_day,
};
use sandtable_format::model::Game;
use std::path::{Path, PathBuf};

const EXAMPLE: &str = "Paste the sheet here. For example:\n\nErrata as of 4 October 2025\n\n\
    3.2 Stacking (correction): The limit is three units.\n\nHussars (clarification): They are light cavalry.";

/// The height of all in the dialog but its two columns.
const SURROUNDINGS: f32 = 230.0;

/// The dialog: the sheet at the left, and what is made of it at the right.
#[derive(Default)]
pub struct SheetImport {
    text: String,
    date: String,
    adjustments: Adjustments,
    /// Absent while the text or the date has changed since it was made.
    preview: Option<Preview>,
    /// Why the last file or paste was not taken.
    refusal: Option<String>,
    has_had_keyboard: bool,
}

struct Preview {
    intake: Result<NewAddenda, SheetError>,
    /// Why the typed date is none.
    bad_date: Option<String>,
}

impl Preview {
    fn new(form: &SheetImport, game: &Game) -> Self {
        let date = if form.date.trim().is_empty() {
            Ok(None)
        } else {
            read_day(&form.date).map(Some)
        };
        let sheet =
            Sheet::read_adjusted(&form.text, date.clone().ok().flatten(), &form.adjustments);
        let intake = sheet.map(|sheet| NewAddenda::new(sheet, game));
        Self {
            intake,
            bad_date: date.err(),
        }
    }

    /// What is wrong with the date that is typed, or else with the sheet's own.
    fn date_question(&self) -> Option<String> {
        if let Some(fault) = &self.bad_date {
            return Some(format!("{fault}."));
        }
        let problem = self.intake.as_ref().ok()?.sheet.date_problem.as_ref()?;
        Some(format!("{} Type the date here.", as_sentence(problem)))
    }

    /// Why there is nothing to import yet.
    fn obstacle(&self) -> Option<String> {
        match &self.intake {
            Err(error) => Some(as_sentence(error)),
            Ok(intake) if intake.sheet.entries.is_empty() => {
                Some("There are no entries to import.".into())
            }
            Ok(intake) if intake.new_count() == 0 => {
                Some("The game has all of these entries already.".into())
            }
            Ok(_) => self.date_question(),
        }
    }
}

impl SheetImport {
    /// Whatever became of the keyboard as the dialog opened, a paste must find the box.
    fn claim_keyboard(&mut self, ui: &Ui, id: Id) {
        let is_keyboard_free = ui.memory(|memory| memory.focused().is_none());
        let is_paste = |event: &Event| matches!(event, Event::Paste(_));
        let is_pasting = ui.input(|input| input.events.iter().any(is_paste));
        let wants_keyboard =
            !self.has_had_keyboard || (is_keyboard_free && (self.text.is_empty() || is_pasting));
        if wants_keyboard && !ui.is_sizing_pass() {
            self.has_had_keyboard = true;
            ui.memory_mut(|memory| memory.request_focus(id));
        }
    }

    /// Laying out a paste that is past the limit would hold up the window.
    fn refuse_large_paste(&mut self, ui: &Ui) {
        let is_too_large =
            |event: &Event| matches!(event, Event::Paste(text) if text.len() > MAX_SHEET_BYTES);
        if ui.input(|input| input.events.iter().any(is_too_large)) {
            ui.input_mut(|input| input.events.retain(|event| !is_too_large(event)));
            self.refusal = Some(as_sentence(&SheetError::TooLarge));
        }
    }

    /// True if the text has changed.
    fn show_text(&mut self, ui: &mut Ui, height: f32) -> bool {
        let id = Id::unique("sheet text");
        self.claim_keyboard(ui, id);
        self.refuse_large_paste(ui);
        let before = self.text.clone();
        let edit = egui::TextEdit::multiline(&mut self.text)
            .id(id)
            .font(egui::TextStyle::Monospace)
            .hint_text(EXAMPLE)
            .margin(vec2(10.0, 8.0));
        let edit = edit
            .desired_width(f32::INFINITY)
            .min_size(vec2(0.0, height));
        let area = ScrollArea::vertical()
            .id_salt(id)
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        let is_changed = area
            .show(ui, |ui| ui.add(edit).named("Errata sheet"))
            .inner
            .changed();
        if is_changed {
            self.refusal = None;
            self.adjustments.follow_edit(&before, &self.text);
        }
        is_changed
    }

    fn show_date(&mut self, ui: &mut Ui, preview: &mut Preview, game: &Game) {
        let id = Id::unique("sheet date");
        let name = "Date of the entries";
        let field = text_box(ui, id, name, &mut self.date, "As the sheet says", 150.0);
        if field.changed() {
            *preview = Preview::new(self, game);
            ui.ctx().request_repaint();
        }
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 28.0),
            Layout::left_to_right(Align::Center),
            |ui| match self.refusal.clone().or(preview.date_question()) {
                Some(question) => warn(ui, &question),
                None => {
                    note(ui, "Only for a sheet that has no date, or the wrong one.");
                }
            },
        );
    }

    fn load(&mut self, file: &Path) {
        match read_file(file) {
            Ok(text) if text.len() > MAX_SHEET_BYTES => {
                self.refusal = Some(format!("{}: {}.", file.display(), SheetError::TooLarge))
            }
            Ok(text) => {
                self.text =
                    sandtable_format::file::without_byte_order_mark(&text).replace("\r\n", "\n");
                self.adjustments = Adjustments::default();
                self.preview = None;
                self.refusal = None;
            }
            Err(error) => self.refusal = Some(crate::words::cannot_read(file, &error)),
        }
    }
}

impl Dialog for SheetImport {
    type Answer = Choice;

    fn ask(&mut self, ui: &mut Ui, session: Option<&Session>) -> Option<Self::Answer> {
        let game = session?.project.game();
        let window = ui.ctx().content_rect().size();
        let width = (window.x - 100.0).min(1060.0);
        let height = (window.y - SURROUNDINGS).clamp(160.0, 560.0);
        let column = vec2((width - 16.0) / 2.0, height + 28.0);
        ui.set_width(width);
        widgets::title(ui, "Import an errata sheet");
        let mut preview = self
            .preview
            .take()
            .unwrap_or_else(|| Preview::new(self, game));
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 16.0;
            ui.allocate_ui_with_layout(column, Layout::top_down(Align::Min), |ui| {
                ui.set_width(column.x);
                widgets::heading(ui, "The sheet", |_| {});
                if self.show_text(ui, height) {
                    preview = Preview::new(self, game);
                }
            });
            ui.allocate_ui_with_layout(column, Layout::top_down(Align::Min), |ui| {
                ui.set_width(column.x);
                ui.spacing_mut().item_spacing.x = 8.0;
                if show_preview(ui, &preview, &mut self.adjustments, height) {
                    preview = Preview::new(self, game);
                    ui.ctx().request_repaint();
                }
            });
        });
        widgets::labelled(ui, "Date", |ui| self.show_date(ui, &mut preview, game));
        let choice = buttons(ui, &preview);
        self.preview = Some(preview);
        choice
    }

    fn answer(self, choice: Choice, app: &mut App, ctx: &Context) {
        match (choice, &mut app.session) {
            (Choice::ChooseFile, _) => app.choose_file(OpenSheet(self), ctx),
            (Choice::Import, Some(session)) => {
                if let Some(intake) = self.preview.and_then(|preview| preview.intake.ok()) {
                    session.import(intake);
                }
            }
            _ => {}
        }
    }

    /// A stray click or key must not cost a pasted sheet.
    fn resists_dismissal(&self) -> bool {
        !self.text.trim().is_empty()
    }

    fn takes_dropped(&self, _: &Path) -> bool {
        true
    }

    fn use_dropped(mut self, file: PathBuf, app: &mut App, _: &Context) {
        self.load(&file);
        app.open_dialog(self);
    }
}

/// With the dialog to go back to.
struct OpenSheet(SheetImport);

impl Purpose for OpenSheet {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("sheet", "txt")
    }

    fn filter(&self) -> (String, Vec<&'static str>) {
        let extensions = vec!["txt", "md", "markdown", "text"];
        ("Text or Markdown".into(), extensions)
    }

    fn takes_dropped(&self, _: &Path) -> bool {
        true
    }

    fn give_up(self: Box<Self>, app: &mut App) {
        app.open_dialog(self.0);
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        let mut form = self.0;
        form.load(&file);
        app.open_dialog(form);
    }
}

fn buttons(ui: &mut Ui, preview: &Preview) -> Option<Choice> {
    let name = match &preview.intake {
        Ok(intake) if intake.new_count() > 0 => {
            format!("Import {}", count(intake.new_count(), "entry"))
        }
        _ => "Import".into(),
    };
    let choose_file =
        Button::new("Choose a file…").tip("Read the sheet from a text or Markdown file");
    let import = Button::new(name)
        .tip("Add the new entries to the game, as one step that can be undone")
        .unless(preview.obstacle());
    controls::buttons(ui, choose_file, |_| {}, import)
}

/// True if the designer has adjusted the entries.
fn show_preview(
    ui: &mut Ui,
    preview: &Preview,
    adjustments: &mut Adjustments,
    height: f32,
) -> bool {
    let mut is_adjusted = false;
    widgets::heading(ui, "Preview", |ui| {
        if !adjustments.is_empty() {
            let undo = Button::new("Undo")
                .icon(widgets::icons::UNDO)
                .quiet()
                .height(18.0);
            if undo
                .tip("Take back the last split, join or skip")
                .show(ui)
                .named("Undo in the preview")
                .clicked()
            {
                adjustments.undo();
                is_adjusted = true;
            }
        }
        if let Ok(intake) = &preview.intake
            && let Some(summary) = sheet_preview::summary(intake)
        {
            note(ui, summary);
        }
    });
    let area = ScrollArea::vertical()
        .id_salt("sheet preview")
        .max_height(height)
        .min_scrolled_height(height);
    area.auto_shrink(false)
        .show(ui, |ui| match &preview.intake {
            Ok(intake) => {
                if let Some((line, adjustment)) = sheet_preview::show(ui, intake) {
                    adjustments.add(line, adjustment);
                    is_adjusted = true;
                }
            }
            Err(limit) => {
                ui.horizontal_top(|ui| warn(ui, &as_sentence(limit)));
            }
        });
    is_adjusted
}

impl Session {
    fn import(&mut self, intake: NewAddenda) {
        let entries = count(intake.new_count(), "entry");
        self.with_scope(|scope, _| {
            scope.edit_file(format!("Import {entries}"), move |edit, desk| {
                intake.add_to(edit)?;
                desk.go_to(Workspace::Addenda);
                desk.addenda.show_overview();
                desk.notice = Some(Notice::done(format!("Imported {entries}.")));
                Ok(())
            })
        });
    }
}
