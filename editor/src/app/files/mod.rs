//! Opening, saving and leaving a game, so that no work is lost on the way.

pub mod changed_game;
pub mod desktop_dialog;
pub mod external_change;
pub mod kept_playtests;
pub mod records;
pub mod recovery;
pub mod repair;
pub mod typed_path;

use super::App;
use super::dialogs::Dialog;
use super::imports::import_sheet::SheetImport;
use super::imports::tiled_map::{MapImport, is_tiled};
use crate::state::Project;
use sandtable_exchange::disk::read_game;
use sandtable_exchange::print::publish::{Format, Part, Publication};
use sandtable_exchange::print::{Choices, Product};
use sandtable_format::file::Source;
use sandtable_format::layers::AsOf;
use sandtable_format::model::{Kind, PicturePath, id_for, paths};
use std::path::{Path, PathBuf};
use typed_path::PathQuestion;

/// Where the designer is going from the open game.
pub enum Next {
    File(PathBuf),
    /// A new game, or a copy of a sample.
    Unsaved(Box<Source>),
    Recovered(Box<crate::safekeeping::recovery::Abandoned>),
    StartPage,
    Tour,
    Quit,
}

/// What a file is being chosen for.
pub enum Purpose {
    Open,
    Save {
        then: Option<Next>,
    },
    Compare {
        side: usize,
    },
    OpenRecord,
    SaveRecord,
    /// With the dialog to go back to.
    OpenSheet(Box<SheetImport>),
    /// With the dialog to go back to, if a map has been chosen before.
    OpenTiledMap(Option<Box<MapImport>>),
    Export(Publication),
    ExportArt(Box<Choices>),
    ExportBatch,
    /// With the value that it is for.
    Picture(sandtable_format::document::Path),
    OpenUnits(Box<super::imports::units::UnitImport>),
    ExportUnits,
}

impl Purpose {
    pub fn is_saving(&self) -> bool {
        matches!(
            self,
            Self::Save { .. }
                | Self::SaveRecord
                | Self::Export(_)
                | Self::ExportArt(_)
                | Self::ExportBatch
                | Self::ExportUnits
        )
    }

    /// What the file is, and its extension.
    pub fn file_type(&self) -> (&'static str, &'static str) {
        match self {
            Self::Open | Self::Compare { .. } | Self::Save { .. } => ("game", "toml"),
            Self::OpenRecord | Self::SaveRecord => ("record", "txt"),
            Self::ExportArt(choices) => match choices.product {
                Product::Png | Product::Svg => ("map picture", choices.product.extension()),
                Product::Kit => ("kit", choices.product.extension()),
                Product::Vassal => ("VASSAL module", choices.product.extension()),
            },
            Self::ExportBatch => ("table", "csv"),
            Self::Picture(_) => ("picture", "png or .jpg"),
            Self::OpenUnits(_) | Self::ExportUnits => ("table of units", "csv"),
            Self::OpenTiledMap(_) => ("Tiled map", "tmx"),
            Self::OpenSheet(_) => ("sheet", "txt"),
            Self::Export(Publication {
                part: Part::Errata,
                format,
                ..
            }) => ("errata sheet", format.extension()),
            Self::Export(Publication {
                part: Part::Rules,
                format,
                ..
            }) => ("rulebook", format.extension()),
        }
    }

    /// What the desktop's dialog calls the files that it shows, and their extensions.
    pub fn filter(&self) -> (String, Vec<&'static str>) {
        let (noun, extension) = self.file_type();
        match self {
            Self::OpenSheet(_) => (
                "Text or Markdown".into(),
                vec![extension, "md", "markdown", "text"],
            ),
            Self::Picture(_) => (
                "PNG or JPEG".into(),
                vec!["png", "jpg", "jpeg", "PNG", "JPG", "JPEG"],
            ),
            Self::OpenUnits(_) => (
                "Spreadsheet".into(),
                super::imports::units::EXTENSIONS.into(),
            ),
            Self::OpenTiledMap(_) => (noun.into(), vec![extension, "tmj", "json", "xml"]),
            _ => (format!("Sandtable {noun}"), vec![extension]),
        }
    }

    /// Adds the extension to a new name that lacks it, such as “Ford” or “Ford v1.2”.
    pub fn with_extension(&self, file: PathBuf) -> PathBuf {
        let extension = self.file_type().1;
        let has_extension = match self {
            Self::ExportArt(_) => Product::of_file(&file).is_some(),
            Self::Export(_) => Format::of_file(&file).is_some(),
            _ => file
                .extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(extension)),
        };
        if !self.is_saving() || has_extension || file.exists() {
            file
        } else {
            file.with_added_extension(extension)
        }
    }
}

impl App {
    pub(in crate::app) fn has_unsaved_work(&self) -> bool {
        self.session
            .as_ref()
            .is_some_and(|session| session.project.is_changed || session.has_unkept_play())
    }

    pub(in crate::app) fn leave_for(&mut self, next: Next, ctx: &egui::Context) {
        // A file that is dropped while a sheet is being asked for is that sheet.
        if let Next::File(file) = &next
            && let Some(Dialog::ImportSheet(form) | Dialog::Path(_, Purpose::OpenSheet(form))) =
                &mut self.dialog
        {
            let form = std::mem::take(form);
            self.open_sheet(form, file)
        } else if let (Next::File(file), Some(Dialog::Path(_, Purpose::Picture(path)))) =
            (&next, &self.dialog)
        {
            self.use_picture(file, path.clone())
        } else if let Next::File(file) = &next
            && self.session.is_some()
            && PicturePath::has_extension(&file.to_string_lossy())
        {
            self.use_picture(file, paths::scan())
        } else if let Next::File(file) = &next
            && self.takes_as_units(file)
        {
            self.open_units(file.clone())
        } else if let Next::File(file) = &next
            && is_tiled(file)
        {
            self.open_tiled_map(file.clone(), ctx)
        } else if self.has_unsaved_work() {
            self.dialog = Some(Dialog::Unsaved(next))
        } else {
            self.go_to(next, ctx)
        }
    }

    /// Goes on whether or not there is unsaved work.
    pub(in crate::app) fn go_to(&mut self, next: Next, ctx: &egui::Context) {
        match next {
            Next::File(file) => self.open_file(&file),
            Next::Recovered(work) => self.recover(*work),
            Next::Unsaved(source) => self.begin(Project::new(*source)),
            Next::StartPage => self.end(),
            Next::Tour => self.begin_tour(),
            Next::Quit => {
                self.may_quit = true;
                ctx.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
        ctx.request_repaint();
    }

    pub(in crate::app) fn save_then(&mut self, then: Option<Next>, ctx: &egui::Context) {
        match self
            .session
            .as_ref()
            .and_then(|session| session.project.file.clone())
        {
            Some(file) => self.use_file(file, Purpose::Save { then }, ctx),
            None => self.choose_file(Purpose::Save { then }, ctx),
        }
    }

    pub(in crate::app) fn use_file(
        &mut self,
        file: PathBuf,
        purpose: Purpose,
        ctx: &egui::Context,
    ) {
        match purpose {
            Purpose::Open => self.leave_for(Next::File(file), ctx),
            Purpose::ExportArt(choices) => self.export_art(*choices, file, ctx),
            Purpose::ExportBatch => self.export_batch(&file),
            Purpose::Picture(path) => self.use_picture(&file, path),
            Purpose::OpenUnits(_) => self.open_units(file),
            Purpose::ExportUnits => self.export_units(&file),
            Purpose::Compare { side } => self.compare_with(file, side),
            Purpose::OpenRecord => self.open_record(&file),
            Purpose::SaveRecord => self.save_record(&file),
            Purpose::OpenSheet(form) => self.open_sheet(form, &file),
            Purpose::OpenTiledMap(_) => self.open_tiled_map(file, ctx),
            Purpose::Export(publication) => self.export(publication, &file),
            Purpose::Save { then } => self.save_game(&file, then, ctx),
        }
    }

    fn compare_with(&mut self, file: PathBuf, side: usize) {
        let Some(desk) = self
            .session
            .as_mut()
            .map(|session| &mut session.desk.addenda)
        else {
            return;
        };
        match read_game(&file) {
            Ok(source) => {
                desk.compare_with_file(side, file, source.document().clone());
            }
            Err(error) => {
                let text = crate::words::cannot_read(&file, &error);
                self.dialog = Some(Dialog::Problem {
                    title: "This file cannot be opened",
                    text,
                })
            }
        }
    }

    /// The file that a dialog offers: the game's own, or one named after it beside the last used.
    pub(in crate::app) fn suggested_file(&self, purpose: &Purpose) -> PathBuf {
        let project = self.session.as_ref().map(|session| &session.project);
        let folder = self
            .preferences
            .recent
            .first()
            .and_then(|file| file.parent())
            .map(Path::to_owned)
            .or_else(std::env::home_dir)
            .unwrap_or_default();
        let name = id_for(
            project.map_or("game", |project| project.game().title()),
            Kind::Scenario,
            |_| false,
        );
        let game = project
            .and_then(|project| project.file.clone())
            .unwrap_or_else(|| folder.join(format!("{name}.toml")));
        match purpose {
            Purpose::ExportArt(choices) => match (choices.product, choices.kit.since) {
                (Product::Kit, Some(day)) => game.with_extension(format!("since-{day}.pdf")),

                (product, _) => game.with_extension(match choices.edition.as_of {
                    AsOf::Latest => product.extension().into(),
                    AsOf::Printed => format!("as-printed.{}", product.extension()),
                    AsOf::Day(day) => format!("{day}.{}", product.extension()),
                }),
            },
            Purpose::ExportBatch => game.with_extension("bot-games.csv"),
            Purpose::ExportUnits => game.with_extension("units.csv"),
            Purpose::SaveRecord => game.with_extension("record.txt"),
            Purpose::Export(Publication { part, format, .. }) => {
                let part = if *part == Part::Errata {
                    "errata"
                } else {
                    "rules"
                };
                game.with_extension(format!("{part}.{}", format.extension()))
            }
            _ => game,
        }
    }

    pub(in crate::app) fn ask_for_path(&mut self, purpose: Purpose) {
        let text = if purpose.is_saving() {
            self.suggested_file(&purpose).display().to_string()
        } else {
            String::new()
        };
        self.dialog = Some(Dialog::Path(PathQuestion::new(text), purpose));
    }

    /// Goes back to the dialog, if any, from which a file was to be chosen.
    pub(in crate::app) fn give_up(&mut self, purpose: Purpose) {
        match purpose {
            Purpose::OpenSheet(form) => self.dialog = Some(Dialog::ImportSheet(form)),
            Purpose::OpenUnits(form) => self.dialog = Some(Dialog::ImportUnits(form)),
            Purpose::OpenTiledMap(form) => self.dialog = form.map(Dialog::ImportMap),
            Purpose::ExportArt(choices) => self.reopen_art(*choices),
            Purpose::Export(publication) => self.dialog = Some(Dialog::Export(publication)),
            _ => {}
        }
    }
}
