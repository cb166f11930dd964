//! The desktop's own file dialog, with the test in the desktop's place.

use crate::designer::{Designer, FORD};
use egui::Key;
use egui_kittest::Harness;
use sandtable::app::{App, FileReply};
use std::fs;
use std::sync::Mutex;
use std::sync::mpsc::{Sender, channel};

const WAITING: &str = "Choose the file in the desktop's dialog";

/// Each of its dialogs stays open until a reply is sent.
struct Desktop {
    designer: Designer,
    replies: Sender<FileReply>,
}

impl Desktop {
    fn with_ford() -> Self {
        let mut designer = Designer::at_start_page();
        fs::write(designer.file(), FORD).unwrap();
        let (replies, inbox) = channel();
        let inbox = Mutex::new(inbox);
        let dialog = move |_| inbox.lock().unwrap().recv().unwrap_or(FileReply::Cancelled);
        let builder = Harness::builder()
            .with_size([1600.0, 1000.0])
            .with_step_dt(1.0)
            .with_max_steps(12);
        designer.window = builder.build_eframe(|context| {
            App::new(context)
                .with_file_dialog(dialog)
                .with_rough_maps(&context.egui_ctx)
        });
        let file = designer.command(Key::O).file();
        let mut desktop = Self { designer, replies };
        desktop.reply(FileReply::Chosen(file));
        desktop
    }

    #[track_caller]
    fn reply(&mut self, reply: FileReply) -> &mut Designer {
        self.designer.must_see(WAITING);
        self.replies.send(reply).unwrap();
        while self.designer.settle().sees(WAITING) {
            std::thread::yield_now();
        }
        &mut self.designer
    }

    fn save_as(&mut self, name: &str) -> &mut Designer {
        let file = self
            .designer
            .choose("File", "Save as…*")
            .folder
            .path()
            .join(name);
        self.reply(FileReply::Chosen(file))
    }
}

#[test]
fn a_name_without_its_extension_gets_it() {
    let mut desktop = Desktop::with_ford();
    for (typed, saved) in [
        ("mill", "mill.toml"),
        ("Ford v1.2", "Ford v1.2.toml"),
        ("LOUD.TOML", "LOUD.TOML"),
    ] {
        let file = desktop.save_as(typed).folder.path().join(saved);
        assert_eq!(fs::read_to_string(file).unwrap(), FORD);
    }
}

#[test]
fn a_file_that_the_added_extension_leads_to_is_not_replaced_unasked() {
    let mut desktop = Desktop::with_ford();
    let table = desktop.designer.folder.path().join("units.csv");
    fs::write(&table, "precious").unwrap();
    desktop.designer.choose("File", "Export units*");
    let designer = desktop.reply(FileReply::Chosen(table.with_extension("")));
    designer
        .must_see("There is a file of that name already")
        .press(Key::Enter);
    assert_eq!(fs::read_to_string(&table).unwrap(), "precious");
    designer.click("Replace");
    assert!(fs::read_to_string(&table).unwrap().contains("1st Foot"));
}

#[test]
fn a_path_is_asked_for_only_where_there_is_no_dialog_or_the_designer_wants_to_type_it() {
    let mut desktop = Desktop::with_ford();
    desktop.designer.command(Key::O);
    assert!(!desktop.reply(FileReply::Cancelled).sees("Open a game"));
    desktop.designer.command(Key::O);
    desktop
        .reply(FileReply::NoDialog)
        .must_see("Open a game")
        .click("Cancel");
    desktop
        .designer
        .command(Key::O)
        .press(Key::Escape)
        .click("Type the path instead")
        .must_see("Open a game");
}
