//! The dialog that takes in a Tiled map, and says which terrain each of its tiles becomes.

mod mapping;
mod tile_row;

use super::controls::{self, Choice, as_sentence};
use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::files::leaving::Next;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::jobs::{Revision, Worker};
use crate::state::{Notice, Selection, Workspace};
use crate::theme::colors;
use crate::widgets::{self, Button, note};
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
    /// The map, once the thread has read it.
    fn poll(&self) -> Option<Result<TiledMap, String>> {
        let file = self.file.clone();
        let answer = self.reader.poll(self.revision, || {
            Box::new(move |_| Some(TiledMap::read(&file)))
        })?;
        Some(match answer {
            Ok(read) => read.map_err(|error| as_sentence(&error)),
            Err(_) => Err("Sandtable met a fault of its own while reading it.".into()),
        })
    }

    fn mapping(&self) -> Option<&Mapping> {
        self.read.as_ref()?.as_ref().ok()
    }
}

impl Dialog for MapImport {
    type Answer = Choice;

    fn ask(&mut self, ui: &mut Ui, session: Option<&Session>) -> Option<Self::Answer> {
        let open = session.map(|session| (session.project.game(), session.project.ground()));
        if self.read.is_none()
            && let Some(read) = self.poll()
        {
            let game = open.map(|(game, _)| game);
            self.read = Some(read.map(|map| Mapping::new(ui, map, game)));
        }
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        widgets::title(ui, "Import a Tiled map");
        let import = match &mut self.read {
            None => {
                note(ui, format!("Reading {name}…"));
                Button::new("Import").unless(Some("The file is still being read.".into()))
            }
            Some(Err(cause)) => {
                ui.label(
                    RichText::new(format!("{name} cannot be imported.")).color(colors(ui).error),
                );
                ui.label(&*cause);
                Button::new("Import").unless(Some(cause.clone()))
            }
            Some(Ok(mapping)) => {
                mapping.show(ui, &name, open);
                let verb = if mapping.replaces {
                    "Replace the map"
                } else {
                    "Make the game"
                };
                Button::new(verb).unless(mapping.obstacle())
            }
        };
        let import = import.tip("Bring in the map, with the terrains chosen above");
        let choose_file =
            Button::new("Choose another file…").tip("Import another Tiled map instead");
        controls::buttons(ui, choose_file, |_| {}, import)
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
        self.mapping().is_some_and(Mapping::is_altered)
    }

    fn is_busy(&self) -> bool {
        self.read.is_none() || self.mapping().is_some_and(|it| it.remaking.is_busy())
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
    /// Opens the dialog, and has the file read on a thread.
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
