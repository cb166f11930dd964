//! Opening a file, and mending one that is no longer a game at the line where it goes wrong.

use super::merge_conflict::{Conflict, first_conflict};
use crate::app::App;
use crate::app::modal::{Dialog, confirm_or_cancel};
use crate::app::session::Session;
use crate::safekeeping::Digest;
use crate::state::{Notice, Project, read_file};
use crate::theme::colors;
use crate::widgets::Control;
use crate::widgets::fields::type_at;
use crate::widgets::{self, Button, note};
use egui::text::{LayoutJob, TextFormat};
use egui::{Context, TextStyle, Ui};
use sandtable_engine::ReadError;
use sandtable_format::file::{Source, line_and_column};
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

/// Lines that are shown before and after the fault.
const CONTEXT: usize = 6;

struct Fault {
    /// From 1.
    line: usize,
    message: String,
    conflict: Option<Conflict>,
}

impl Fault {
    /// The game that a text is, or else its first fault.
    fn find(text: &str) -> Result<Source, Self> {
        if let Some(conflict) = first_conflict(text) {
            let message = "a merge has left two versions of these lines".into();
            return Err(Self {
                line: line_and_column(text, conflict.whole.start).0,
                message,
                conflict: Some(conflict),
            });
        }
        Source::parse(text).map_err(|error| match error {
            ReadError::Syntax { line, message, .. } => Self {
                line,
                message,
                conflict: None,
            },
            other => Self {
                line: 1,
                message: other.to_string(),
                conflict: None,
            },
        })
    }
}

/// A file's text, of which only a few lines are in the box, so that a large file stays quick.
#[derive(Default)]
struct Excerpt {
    before: String,
    shown: String,
    after: String,
}

impl Excerpt {
    fn of(text: &str, shown: Range<usize>) -> Self {
        Self {
            before: text[..shown.start].into(),
            after: text[shown.end..].into(),
            shown: text[shown].into(),
        }
    }

    fn whole(&self) -> String {
        [&*self.before, &*self.shown, &*self.after].concat()
    }

    /// The numbers of the lines in the box.
    fn lines(&self) -> RangeInclusive<usize> {
        let first = self.before.matches('\n').count() + 1;
        first..=first + self.shown.matches('\n').count()
    }
}

struct Repair {
    file: PathBuf,
    on_disk: Digest,
    text: Excerpt,
    state: Result<Source, Fault>,
    is_edited: bool,
    /// Whether the keyboard has yet to go to the fault.
    awaits_keyboard: bool,
}

impl Repair {
    fn new(file: &Path, text: &str) -> Self {
        let mut repair = Self {
            file: file.into(),
            on_disk: Digest::of(text),
            text: Excerpt::default(),
            state: Fault::find(text),
            is_edited: false,
            awaits_keyboard: false,
        };
        repair.go_to_fault(text);
        repair
    }

    /// Puts the lines around the fault in the box. `text` is the whole, in which it was found.
    fn go_to_fault(&mut self, text: &str) {
        let Err(fault) = &self.state else { return };
        let last = fault.conflict.as_ref().map_or(fault.line, |conflict| {
            line_and_column(text, conflict.whole.end).0
        });
        let start_of = |line: usize| {
            text.split_inclusive('\n')
                .take(line.saturating_sub(1))
                .map(str::len)
                .sum::<usize>()
        };
        let from = start_of(fault.line.saturating_sub(CONTEXT));
        let to = start_of(last + CONTEXT + 1);
        self.text = Excerpt::of(text, from..to);
        self.awaits_keyboard = fault.conflict.is_none();
    }

    fn offer_to_go_to_fault(&mut self, ui: &mut Ui) {
        let button = Button::new("Go to that line").tip("Put the cursor at the fault");
        if button.clicked(ui) {
            self.go_to_fault(&self.text.whole());
        }
    }

    /// If the fault is a merge's, there is a button for each version.
    fn offer_versions(&mut self, ui: &mut Ui) {
        let Err(Fault {
            conflict: Some(conflict),
            ..
        }) = &self.state
        else {
            return;
        };
        let mut chosen = None;
        for (name, version) in [
            ("Keep the upper version", &conflict.upper),
            ("Keep the lower version", &conflict.lower),
        ] {
            let button = Button::new(name).tip("The other version and the marks are taken out");
            if button.clicked(ui) {
                chosen = Some(version.clone());
            }
        }
        if let Some(kept) = chosen {
            self.keep_version(kept, conflict.whole.clone());
            ui.ctx().request_repaint();
        }
    }

    /// Puts one version in the place of the whole conflict.
    fn keep_version(&mut self, kept: Range<usize>, conflict: Range<usize>) {
        let text = self.text.whole();
        let mended = [&text[..conflict.start], &text[kept], &text[conflict.end..]].concat();
        // Unless there is a further fault, the box stays on the same lines.
        let from = self.text.before.len().min(conflict.start);
        let to = mended.len() - self.text.after.len().min(text.len() - conflict.end);
        self.text = Excerpt::of(&mended, from..to);
        self.is_edited = true;
        self.state = Fault::find(&mended);
        self.go_to_fault(&mended);
    }

    /// The box, with the numbers of its lines and with that of the fault.
    fn show_box(&mut self, ui: &mut Ui, lines: RangeInclusive<usize>, marked: Option<usize>) {
        let first = *lines.start();
        let window = ui.ctx().content_rect().size();
        let area = egui::ScrollArea::both()
            .max_height((window.y - 330.0).clamp(120.0, 420.0))
            .auto_shrink([false, true]);
        let field = area
            .show(ui, |ui| edit_lines(ui, &mut self.text.shown, first, marked))
            .inner;
        // The click that opened the dialog can take the focus away again within the frame.
        if field.has_focus() && ui.memory(|memory| memory.had_focus_last_frame(field.id)) {
            self.awaits_keyboard = false;
        }
        if self.awaits_keyboard
            && let Some(line) = marked
            && lines.contains(&line)
        {
            let shown = self.text.shown.split_inclusive('\n');
            let up_to: String = shown.take(line + 1 - first).collect();
            let end_of_line = up_to.trim_end_matches(['\r', '\n']).chars().count();
            type_at(ui, field.id, end_of_line);
        }
        if field.changed() {
            self.state = Fault::find(&self.text.whole());
            self.is_edited = true;
            ui.ctx().request_repaint();
        }
    }

    fn buttons(&self, ui: &mut Ui) -> Option<bool> {
        let is_entered = self.state.is_ok() && widgets::is_entered(ui);
        let mut open = Button::new("Open the game").tip("The file changes only when you save");
        if self.state.is_err() {
            open = open.unless(Some("It does not read as a game yet.".into()));
        }
        let row = egui::Sides::new().height(crate::theme::CONTROL_HEIGHT);
        let ((), clicked) = row.show(ui, |_| {}, |ui| confirm_or_cancel(ui, open));
        if is_entered { Some(true) } else { clicked }
    }
}

impl Dialog for Repair {
    /// True to open the game, and false to give up.
    type Answer = bool;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        ui.set_width((ui.ctx().content_rect().width() - 120.0).min(860.0));
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        widgets::title(ui, format!("{name} needs mending"));
        let lines = self.text.lines();
        let marked = self.state.as_ref().err().map(|fault| fault.line);
        match &self.state {
            Ok(_) => ui.colored_label(colors(ui).good, "It reads as a game now."),
            Err(fault) => ui.colored_label(
                colors(ui).error,
                format!("Line {}: {}.", fault.line, fault.message),
            ),
        };
        ui.horizontal(|ui| {
            if marked.is_some_and(|line| !lines.contains(&line)) {
                self.offer_to_go_to_fault(ui);
            } else {
                self.offer_versions(ui);
            }
        });
        self.show_box(ui, lines, marked);
        note(
            ui,
            "Correct it in the box. The file stays as it is until you save the game.",
        );
        self.buttons(ui)
    }

    fn answer(self, opens: bool, app: &mut App, _: &Context) {
        if opens && let Ok(source) = self.state {
            app.begin(Project::new(source).with_file(&self.file, Some(self.on_disk)));
            if let Some(session) = &mut app.session {
                session.desk.notice = Some(Notice::done("Save to keep the repair."));
            }
        }
    }

    fn resists_dismissal(&self) -> bool {
        self.is_edited
    }
}

/// Lines with their numbers, from `first`.
fn edit_lines(
    ui: &mut Ui,
    text: &mut String,
    first: usize,
    marked: Option<usize>,
) -> egui::Response {
    let colors = colors(ui);
    let font = TextStyle::Monospace.resolve(ui.style());
    let mut lay_out = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
        let mut job = LayoutJob::default();
        for (line, number) in text.as_str().split_inclusive('\n').zip(first..) {
            let background =
                colors
                    .error
                    .gamma_multiply(if Some(number) == marked { 0.3 } else { 0.0 });
            job.append(
                line,
                0.0,
                TextFormat {
                    background,
                    ..TextFormat::simple(font.clone(), colors.text)
                },
            );
        }
        ui.painter().layout_job(job)
    };
    let numbers: Vec<_> = (first..=first + text.matches('\n').count())
        .map(|number| format!("{number:>4}"))
        .collect();
    let row = ui.horizontal_top(|ui| {
        let numbers = egui::RichText::new(numbers.join("\n"))
            .monospace()
            .color(colors.faint);
        egui::Frame::new()
            .inner_margin(egui::Margin::symmetric(0, 6))
            .show(ui, |ui| ui.label(numbers));
        let field = egui::TextEdit::multiline(text)
            .font(TextStyle::Monospace)
            .margin(6)
            .desired_width(ui.available_width());
        ui.add(field.layouter(&mut lay_out))
            .named("Text of the file")
    });
    row.inner
}

impl App {
    /// Opens a game's file, or offers to mend it.
    pub fn open_file(&mut self, file: &Path) {
        if let Err(error) = self.open_or_repair(file) {
            let text = crate::words::cannot_read(file, &error);
            self.show_problem("This file cannot be opened", text);
        }
    }

    fn open_or_repair(&mut self, file: &Path) -> Result<(), ReadError> {
        let text = read_file(file)?;
        match Source::parse(&text) {
            Ok(source) if first_conflict(&text).is_none() => {
                self.begin(Project::new(source).with_file(file, Some(Digest::of(&text))))
            }
            Err(error @ ReadError::TooLarge(_)) => return Err(error),
            _ => self.open_dialog(Repair::new(file, &text)),
        }
        Ok(())
    }
}
