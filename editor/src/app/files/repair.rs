//! Opening a file, and mending one that is no longer a game at the line where it goes wrong.

use crate::app::App;
use crate::app::modal::Dialog;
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
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Lines that are shown before and after the fault.
const CONTEXT: usize = 6;

/// Two versions of some lines, as a merge leaves them. Each is a range of bytes.
pub struct Conflict {
    whole: Range<usize>,
    versions: [Range<usize>; 2],
}

/// Within a map's grid or a rule's text, the marks of a merge are no syntax error.
pub fn first_conflict(text: &str) -> Option<Conflict> {
    let mark = |sign: &str, from: usize| {
        let mut starts = text[from..].match_indices(sign).map(|(at, _)| from + at);
        let start = starts.find(|&at| at == 0 || text[..at].ends_with('\n'))?;
        Some(
            start
                ..text[start..]
                    .find('\n')
                    .map_or(text.len(), |length| start + length + 1),
        )
    };
    let opening = mark("<<<<<<<", 0)?;
    let middle = mark("=======", opening.end)?;
    let closing = mark(">>>>>>>", middle.end)?;
    // Some merges also show the lines that both versions began from.
    let first_end =
        mark("|||||||", opening.end).map_or(middle.start, |base| base.start.min(middle.start));
    Some(Conflict {
        whole: opening.start..closing.end,
        versions: [opening.end..first_end, middle.end..closing.start],
    })
}

struct Fault {
    /// From 1.
    line: usize,
    message: String,
    conflict: Option<Conflict>,
}

impl Fault {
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

struct Repair {
    file: PathBuf,
    on_disk: Digest,
    /// The text before, in and after the box, which holds little so that a large file stays quick.
    parts: [String; 3],
    state: Result<Source, Fault>,
    is_edited: bool,
    /// Whether the keyboard has yet to go to the fault.
    awaits_keyboard: bool,
}

impl Repair {
    fn new(file: &Path, text: &str) -> Self {
        let on_disk = Digest::of(text);
        let parts = Default::default();
        let state = Fault::find(text);
        let mut repair = Self {
            file: file.into(),
            on_disk,
            parts,
            state,
            is_edited: false,
            awaits_keyboard: false,
        };
        repair.aim(text);
        repair
    }

    /// Puts the lines around the fault in the box.
    fn aim(&mut self, text: &str) {
        self.state = Fault::find(text);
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
        self.parts = [&text[..from], &text[from..to], &text[to..]].map(String::from);
        self.awaits_keyboard = fault.conflict.is_none();
    }

    fn offer_help(&mut self, ui: &mut Ui, is_out_of_sight: bool) {
        if is_out_of_sight {
            if Button::new("Go to that line")
                .tip("Put the cursor at the fault")
                .clicked(ui)
            {
                self.aim(&self.parts.concat());
            }
            return;
        }
        let Err(Fault {
            conflict: Some(Conflict { whole, versions }),
            ..
        }) = &self.state
        else {
            return;
        };
        let names = ["Keep the upper version", "Keep the lower version"];
        let mut chosen = None;
        for (name, version) in names.into_iter().zip(versions) {
            let button = Button::new(name).tip("The other version and the marks are taken out");
            if button.clicked(ui) {
                chosen = Some(version);
            }
        }
        let Some(kept) = chosen else {
            return;
        };
        let text = self.parts.concat();
        let before = self.parts[0].len();
        let mended = [
            &text[..whole.start],
            &text[kept.clone()],
            &text[whole.end..],
        ]
        .concat();
        // Unless there is a further fault, the box stays on the same lines.
        let from = before.min(whole.start);
        let to = mended.len() - self.parts[2].len().min(text.len() - whole.end);
        self.parts = [&mended[..from], &mended[from..to], &mended[to..]].map(String::from);
        self.is_edited = true;
        self.aim(&mended);
        ui.ctx().request_repaint();
    }
}

impl Dialog for Repair {
    /// True to open the game, and false to give up.
    type Answer = bool;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        let window = ui.ctx().content_rect().size();
        ui.set_width((window.x - 120.0).min(860.0));
        widgets::title(
            ui,
            format!(
                "{} needs mending",
                self.file.file_name().unwrap_or_default().to_string_lossy()
            ),
        );
        let first = self.parts[0].matches('\n').count() + 1;
        let marked = self.state.as_ref().err().map(|fault| fault.line);
        let lines = first..=first + self.parts[1].matches('\n').count();
        match &self.state {
            Ok(_) => ui.colored_label(colors(ui).good, "It reads as a game now."),
            Err(fault) => ui.colored_label(
                colors(ui).error,
                format!("Line {}: {}.", fault.line, fault.message),
            ),
        };
        ui.horizontal(|ui| self.offer_help(ui, marked.is_some_and(|line| !lines.contains(&line))));
        let area = egui::ScrollArea::both()
            .max_height((window.y - 330.0).clamp(120.0, 420.0))
            .auto_shrink([false, true]);
        let field = area
            .show(ui, |ui| edit_lines(ui, &mut self.parts[1], first, marked))
            .inner;
        // The click that opened the dialog can take the focus away again within the frame.
        self.awaits_keyboard &=
            !(field.has_focus() && ui.memory(|memory| memory.had_focus_last_frame(field.id)));
        if let Some(line) = marked.filter(|line| self.awaits_keyboard && lines.contains(line)) {
            let up_to: String = self.parts[1]
                .split_inclusive('\n')
                .take(line + 1 - first)
                .collect();
            type_at(
                ui,
                field.id,
                up_to.trim_end_matches(['\r', '\n']).chars().count(),
            );
        }
        if field.changed() {
            self.state = Fault::find(&self.parts.concat());
            self.is_edited = true;
            ui.ctx().request_repaint();
        }
        note(
            ui,
            "Correct it in the box. The file stays as it is until you save the game.",
        );
        let obstacle = self
            .state
            .is_err()
            .then(|| "It does not read as a game yet.".into());
        let is_entered = self.state.is_ok() && widgets::is_entered(ui);
        let buttons = |ui: &mut Ui| {
            let opens = Button::new("Open the game")
                .tip("The file changes only when you save")
                .primary()
                .unless(obstacle)
                .clicked(ui);
            let cancels = Button::cancel().clicked(ui);
            if opens || is_entered {
                Some(true)
            } else if cancels {
                Some(false)
            } else {
                None
            }
        };
        egui::Sides::new()
            .height(crate::theme::CONTROL_HEIGHT)
            .show(ui, |_| {}, buttons)
            .1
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
    pub fn open_file(&mut self, file: &Path) {
        let opened = read_file(file).and_then(|text| {
            match (Source::parse(&text), first_conflict(&text)) {
                (Ok(source), None) => {
                    self.begin(Project::new(source).with_file(file, Some(Digest::of(&text))))
                }
                (Err(error @ ReadError::TooLarge(_)), _) => return Err(error),
                _ => self.open_dialog(Repair::new(file, &text)),
            }
            Ok(())
        });
        if let Err(error) = opened {
            let text = crate::words::cannot_read(file, &error);
            self.show_problem("This file cannot be opened", text);
        }
    }
}
