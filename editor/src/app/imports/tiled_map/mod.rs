//! The dialog that takes in a Tiled map, and says which terrain each of its tiles becomes.

mod mapping;
mod tile_row;

use super::controls::Choice;
use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::files::leaving::Next;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::jobs::{Revision, Worker};
use crate::state::{Notice, Selection, Workspace};
use crate::theme::{self, colors};
use crate::widgets::{self, Button, icons, note};
use crate::words::capitalised;
use egui::{Context, RichText, Ui};
use mapping::Mapping;
use sandtable_exchange::import::tiled::{TiledError, TiledMap};
use std::path::{Path, PathBuf};

struct MapImport {
    file: PathBuf,
    revision: Revision,
    reader: Worker<Result<TiledMap, TiledError>>,
    /// Absent while the file is being read.
    read: Option<Result<Mapping, String>>,
}

/// Whether a dropped file is meant as a Tiled map.
pub fn is_tiled(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default();
    ["tmx", "tmj", "json"]
        .iter()
        .any(|known| ending.eq_ignore_ascii_case(known))
}

impl MapImport {
    fn poll(&self) -> Option<Result<TiledMap, String>> {
        let file = self.file.clone();
        Some(
            match self.reader.poll(self.revision, || {
                Box::new(move |_| Some(TiledMap::read(&file)))
            })? {
                Ok(read) => read.map_err(|error| format!("{}.", capitalised(&error.to_string()))),
                Err(_) => Err("Sandtable met a fault of its own while reading it.".into()),
            },
        )
    }
}

impl Dialog for MapImport {
    type Answer = Choice;

    fn ask(&mut self, ui: &mut Ui, session: Option<&Session>) -> Option<Self::Answer> {
        let open = session.map(|session| (session.project.game(), session.project.ground()));
        if self.read.is_none() {
            self.read = self
                .poll()
                .map(|read| read.map(|map| Mapping::new(ui, map, open.map(|(game, _)| game))));
        }
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        widgets::title(ui, "Import a Tiled map");
        let (verb, obstacle) = match &mut self.read {
            None => {
                note(ui, format!("Reading {name}…"));
                ("Import", Some("The file is still being read.".into()))
            }
            Some(Err(cause)) => {
                ui.label(
                    RichText::new(format!("{name} cannot be imported.")).color(colors(ui).error),
                );
                ui.label(&*cause);
                ("Import", Some(cause.clone()))
            }
            Some(Ok(mapping)) => {
                mapping.show(ui, &name, open);
                (
                    if mapping.replaces {
                        "Replace the map"
                    } else {
                        "Make the game"
                    },
                    mapping.obstacle(),
                )
            }
        };
        let (file, verdict) = egui::Sides::new().height(theme::CONTROL_HEIGHT).show(
            ui,
            |ui| {
                let button = Button::new("Choose another file…")
                    .tip("Import another Tiled map instead")
                    .icon(icons::FOLDER);
                if button.clicked(ui) {
                    Some(Choice::ChooseFile)
                } else {
                    None
                }
            },
            |ui| {
                let imports = Button::new(verb)
                    .tip("Bring in the map, with the terrains chosen above")
                    .primary()
                    .unless(obstacle)
                    .clicked(ui);
                let cancels = Button::cancel().clicked(ui);
                if imports {
                    Some(Choice::Import)
                } else if cancels {
                    Some(Choice::Cancel)
                } else {
                    None
                }
            },
        );
        file.or(verdict)
    }

    fn answer(mut self, choice: Choice, app: &mut App, ctx: &Context) {
        match (choice, &mut self.read, &mut app.session) {
            (Choice::ChooseFile, ..) => app.choose_file(OpenTiledMap(Some(self)), ctx),
            (Choice::Import, Some(Ok(mapping)), Some(session)) if mapping.replaces => {
                session.replace_map(mapping)
            }
            (Choice::Import, Some(Ok(mapping)), _) => match mapping.map.as_game(mapping.fates()) {
                Ok(source) => app.leave_for(Next::Unsaved(source.into()), ctx),
                Err(error) => {
                    mapping.refusal = Some(capitalised(&error.to_string()));
                    app.open_dialog(self);
                }
            },
            _ => {}
        }
    }

    /// A stray click or key must not cost the choices that have been made.
    fn resists_dismissal(&self) -> bool {
        matches!(&self.read, Some(Ok(mapping)) if mapping.fates != mapping.proposed || !mapping.has_proposed_layers())
    }

    fn is_busy(&self) -> bool {
        self.read.as_ref().is_none_or(|read| {
            read.as_ref()
                .is_ok_and(|mapping| mapping.remaking.is_busy())
        })
    }
}

/// With the dialog to go back to, if a map has been chosen before.
#[derive(Default)]
pub struct OpenTiledMap(Option<MapImport>);

impl Purpose for OpenTiledMap {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("Tiled map", "tmx")
    }

    fn filter(&self) -> (String, Vec<&'static str>) {
        ("Tiled map".into(), vec!["tmx", "tmj", "json", "xml"])
    }

    fn give_up(self: Box<Self>, app: &mut App) {
        if let Some(form) = self.0 {
            app.open_dialog(form);
        }
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, ctx: &Context) {
        app.open_tiled_map(file, ctx);
    }
}

impl App {
    pub(in crate::app) fn open_tiled_map(&mut self, file: PathBuf, ctx: &Context) {
        let form = MapImport {
            file,
            revision: Revision::next(),
            reader: Worker::start(ctx.clone()),
            read: None,
        };
        self.open_dialog(form);
    }
}

impl Session {
    fn replace_map(&mut self, mapping: &Mapping) {
        let map = mapping.map.clone();
        let fates = mapping.fates().to_vec();
        self.with_scope(|scope, _| {
            scope.edit_file("Import a Tiled map", move |edit, desk| {
                map.replace_map(edit, &fates)?;
                desk.go_to(Workspace::Map);
                desk.camera.fit();
                desk.selection = Selection::Nothing;
                desk.notice = Some(Notice::done(format!(
                    "Imported a map of {} × {}.",
                    map.columns(),
                    map.rows()
                )));
                Ok(())
            })
        });
    }
}
