//! The dialog that takes in a spreadsheet of units.

mod mapping;
mod preview;

use super::controls::{self, Choice, warn};
use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::jobs::{Revision, Worker};
use crate::state::{Project, Selection, Workspace};
use crate::theme::{self, colors};
use crate::widgets::{self, Button, note};
use crate::words::count;
use egui::{Align, Context, Layout, Ui, Vec2, vec2};
use sandtable_exchange::import::units::{Mapping, Plan, Table, read_tables};
use sandtable_format::edit::{History, Target};
use sandtable_format::model::{Game, PicturePath};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const EXTENSIONS: [&str; 6] = ["csv", "xlsx", "ods", "tsv", "xlsm", "txt"];

/// The height of all in the dialog but its two columns.
const SURROUNDINGS: f32 = 210.0;
/// Between the two columns.
const GAP: f32 = 24.0;

#[derive(Default)]
struct UnitImport {
    file: Option<PathBuf>,
    /// Absent while the file is being read.
    contents: Option<Result<Contents, String>>,
    /// Absent while it is being worked out.
    plan: Option<Plan>,
    /// What the thread is asked for, until it has answered.
    request: Option<Revision>,
    worker: Option<Worker<Outcome>>,
    /// Whether the designer has put work into it that a stray click must not cost.
    is_corrected: bool,
}

#[derive(Clone)]
struct Contents {
    tables: Arc<[Table]>,
    sheet: usize,
    mapping: Mapping,
}

type Outcome = Result<(Contents, Plan), String>;

impl Contents {
    fn read(file: &Path, game: &Game) -> Result<Self, String> {
        let tables = std::fs::File::open(file)
            .map_err(Into::into)
            .and_then(read_tables);
        let tables = tables.map_err(|error| format!("This file cannot be imported: {error}."))?;
        let sheet = Mapping::likeliest_sheet(&tables);
        Ok(Self {
            mapping: Mapping {
                // In a game that has units, an unknown name is more often a slip.
                adds_missing: game.units.is_empty(),
                ..Mapping::guess(&tables[sheet])
            },
            tables: tables.into(),
            sheet,
        })
    }

    fn table(&self) -> &Table {
        &self.tables[self.sheet]
    }

    /// The columns at the left and the preview at the right. True if the designer has changed anything.
    fn show(&mut self, ui: &mut Ui, size: Vec2, plan: Option<&Plan>, game: &Game) -> bool {
        let old_sheet = self.sheet;
        let old_mapping = self.mapping.clone();
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            let left = size.x * 0.4;
            column(ui, vec2(left, size.y), |ui| mapping::show(ui, self));
            column(ui, vec2(size.x - left - GAP, size.y), |ui| {
                preview::show(ui, plan, &mut self.mapping, game)
            });
        });
        self.sheet != old_sheet || self.mapping != old_mapping
    }
}

fn column(ui: &mut Ui, size: Vec2, show: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
        ui.set_min_size(size);
        ui.spacing_mut().item_spacing = vec2(8.0, 6.0);
        show(ui)
    });
}

/// The thread's work: it reads the file, unless that has been done, and tries the import on a copy of the game.
fn planning(
    file: PathBuf,
    contents: Option<Contents>,
    project: &Project,
) -> impl FnOnce() -> Outcome + Send + use<> {
    let document = project.history().document().clone();
    let seen = project.in_force.reading.clone();
    let target = match project.editing() {
        Some(layer) => Target::Layer(layer.clone(), project.edition.clone()),
        None => Target::Printed,
    };
    move || {
        let contents = match contents {
            Some(contents) => contents,
            None => Contents::read(&file, &seen.game)?,
        };
        let plan = History::new(document).edit("", None, target, &seen, |edit| {
            Ok(Plan::new(contents.table(), &contents.mapping, edit))
        });
        Ok((contents, plan.map_err(|error| error.to_string())?))
    }
}

impl UnitImport {
    fn of(file: PathBuf) -> Self {
        Self {
            file: Some(file),
            request: Some(Revision::next()),
            ..Self::default()
        }
    }

    /// Asks the thread for a plan, if one is wanted, and takes it up when it has come.
    fn work(&mut self, ctx: &Context, project: &Project) {
        let Some(request) = self.request else {
            return;
        };
        let Some(file) = &self.file else {
            return;
        };
        let worker = self
            .worker
            .get_or_insert_with(|| Worker::start(ctx.clone()));
        let answer = worker.poll(request, || {
            let contents = self.contents.clone().and_then(Result::ok);
            let work = planning(file.clone(), contents, project);
            Box::new(move |_| Some(work()))
        });
        let Some(answer) = answer else { return };
        self.request = None;
        match answer.unwrap_or_else(|_| Err("Sandtable failed to read this file.".into())) {
            Ok((contents, plan)) => {
                self.contents = Some(Ok(contents));
                self.plan = Some(plan);
            }
            Err(cause) => {
                self.contents = Some(Err(cause));
                self.plan = None;
            }
        }
    }

    /// How many units would be added or changed, or why there is nothing to import.
    fn units_to_import(&self) -> Result<usize, &'static str> {
        if self.is_busy() {
            return Err("The file is being read.");
        }
        let plan = self.plan.as_ref().ok_or("Choose a file first.")?;
        if !plan.faults.is_empty() {
            Err("Nothing is imported until every cell can be read.")
        } else if plan.entries.is_empty() {
            Err("The game has all of this already.")
        } else {
            Ok(plan.entries.len())
        }
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Choice> {
        let import = match self.units_to_import() {
            Ok(units) => Button::new(format!("Import {}", count(units, "unit"))),
            Err(obstacle) => Button::new("Import").unless(Some(obstacle.into())),
        };
        let import = import.tip("Make the changes that are listed, as one step that can be undone");
        let choose_file =
            Button::new("Choose a file…").tip("A CSV file, or a workbook of Excel or LibreOffice");
        controls::buttons(ui, choose_file, |ui| self.offer_to_read_again(ui), import)
    }

    fn offer_to_read_again(&mut self, ui: &mut Ui) {
        let Some(file) = &self.file else {
            return;
        };
        let button =
            Button::new("Read it again").tip("After you have changed the file and saved it");
        if button.clicked(ui) {
            *self = Self::of(file.clone());
            ui.ctx().request_repaint();
        }
    }
}

impl Dialog for UnitImport {
    type Answer = Choice;

    fn ask(&mut self, ui: &mut Ui, session: Option<&Session>) -> Option<Self::Answer> {
        let project = &session?.project;
        self.work(ui.ctx(), project);
        let window = ui.ctx().content_rect().size();
        let width = (window.x - 100.0).min(1060.0);
        let height = (window.y - SURROUNDINGS).clamp(160.0, 600.0);
        ui.set_width(if matches!(self.contents, Some(Ok(_))) {
            width
        } else {
            520.0
        });
        widgets::title(ui, "Import units from a spreadsheet");
        if let Some(file) = &self.file {
            let name = egui::RichText::new(file.display().to_string())
                .size(12.0)
                .color(colors(ui).second);
            ui.add(egui::Label::new(name).truncate());
        }
        match &mut self.contents {
            None if self.file.is_some() => {
                note(ui, "Reading…");
            }
            None => introduce(ui),
            Some(Err(cause)) => {
                ui.horizontal_top(|ui| warn(ui, cause));
            }
            Some(Ok(contents)) => {
                let plan = self.plan.as_ref();
                if contents.show(ui, vec2(width, height), plan, project.game()) {
                    self.request = Some(Revision::next());
                    self.is_corrected = true;
                    ui.ctx().request_repaint();
                }
            }
        }
        self.buttons(ui)
    }

    fn answer(self, choice: Choice, app: &mut App, ctx: &Context) {
        match (choice, &mut app.session) {
            (Choice::ChooseFile, _) => app.choose_file(OpenUnits(self), ctx),
            (Choice::Import, Some(session)) => {
                if let Some(plan) = self.plan {
                    session.import_units(plan);
                }
                session.last_spreadsheet = self.file;
            }
            _ => {}
        }
    }

    fn resists_dismissal(&self) -> bool {
        self.is_corrected
    }

    fn is_busy(&self) -> bool {
        self.request.is_some()
    }

    /// A picture is still taken as the scan.
    fn takes_dropped(&self, file: &Path) -> bool {
        !PicturePath::has_extension(&file.to_string_lossy())
    }

    fn use_dropped(self, file: PathBuf, app: &mut App, _: &Context) {
        app.open_units(file);
    }
}

/// With the dialog to go back to.
struct OpenUnits(UnitImport);

impl Purpose for OpenUnits {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("table of units", "csv")
    }

    fn filter(&self) -> (String, Vec<&'static str>) {
        ("Spreadsheet".into(), EXTENSIONS.into())
    }

    fn takes_dropped(&self, file: &Path) -> bool {
        self.0.takes_dropped(file)
    }

    fn give_up(self: Box<Self>, app: &mut App) {
        app.open_dialog(self.0);
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        app.open_units(file);
    }
}

fn introduce(ui: &mut Ui) {
    ui.label(
        "Choose a CSV, XLSX or ODS file. It has a row for each unit, under headings such as these:",
    );
    egui::Frame::new()
        .fill(colors(ui).bar)
        .corner_radius(theme::RADIUS)
        .inner_margin(10)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            egui::Grid::new("example of units")
                .spacing([16.0, 2.0])
                .min_col_width(0.0)
                .min_row_height(18.0)
                .show(ui, |ui| {
                    let headings = [
                        "Name",
                        "Formation",
                        "Type",
                        "Combat",
                        "Reduced combat",
                        "Move",
                    ];
                    for text in headings {
                        ui.label(egui::RichText::new(text).font(theme::bold(12.0)));
                    }
                    ui.end_row();
                    for text in ["1st Foot", "Blue Army", "Infantry", "4", "2", "4"] {
                        note(ui, text);
                    }
                });
        });
    note(
        ui,
        "You see what would change before anything does. Units that the game has already keep their places.",
    );
}

impl App {
    /// Whether a file that is dropped on the window is meant as a table of units.
    pub(in crate::app) fn takes_as_units(&self, file: &Path) -> bool {
        // A text file may as well be an errata sheet or a record.
        let mut extensions = EXTENSIONS
            .into_iter()
            .filter(|&extension| extension != "txt");
        let is_table = file
            .extension()
            .is_some_and(|own| extensions.any(|it| own.eq_ignore_ascii_case(it)));
        let is_editing = self
            .session
            .as_ref()
            .is_some_and(|session| session.desk.workspace != Workspace::Playtest);
        is_table && is_editing
    }

    /// A spreadsheet is mostly imported again after a change, so the last one is read at once.
    pub(in crate::app) fn offer_unit_import(&mut self) {
        let last = self
            .session
            .as_ref()
            .and_then(|session| session.last_spreadsheet.clone());
        self.open_dialog(last.map(UnitImport::of).unwrap_or_default());
    }

    /// Opens the dialog, and has the file read on a thread.
    pub(in crate::app) fn open_units(&mut self, file: PathBuf) {
        self.open_dialog(UnitImport::of(file));
    }
}

impl Session {
    fn import_units(&mut self, plan: Plan) {
        self.with_scope(|scope, _| {
            scope.edit(
                format!("Import {}", count(plan.entries.len(), "unit")),
                move |edit, desk| {
                    plan.carry_out(edit)?;
                    desk.go_to(Workspace::Forces);
                    desk.forces.listed_formation = None;
                    desk.selection = Selection::Nothing;
                    desk.forces.table = Default::default();
                    desk.note_import(&plan);
                    Ok(())
                },
            )
        });
    }
}
