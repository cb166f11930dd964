//! A text in Markdown, under a toolbar that writes the marks.

mod marking;
mod table;
pub mod values;

use crate::state::{Action, PictureUse, Scope, WindowTask};
use crate::widgets::fields::Field;
use crate::widgets::worded_values::{as_paths, in_words};
use crate::widgets::{Button, Control, divider, icons, menu, note, option, search_menu};
use egui::{Response, Ui};
use marking::{LineMark, Marked};
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Kind, PicturePath, paths};
use std::ops::Range;

/// One text, while its toolbar is drawn.
struct Toolbar<'a> {
    name: &'a str,
    path: &'a Path,
    /// Whether other texts on the page have toolbars too.
    is_one_of_several: bool,
}

/// The toolbar, and under it a field of at least so many rows.
pub fn show(ui: &mut Ui, scope: &mut Scope, name: &str, path: &Path, rows: usize) {
    // The marks were written as the last frame ended, so only now can they be selected.
    if let Some(selection) =
        ui.data_mut(|data| data.remove_temp::<Range<usize>>(selection_id(path)))
    {
        Field::select(ui, path, selection);
    }
    let toolbar = Toolbar {
        name,
        path,
        is_one_of_several: path.parent().last() == "briefings",
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
        toolbar.emphasis_and_lists(ui, scope);
        divider(ui);
        toolbar.table(ui, scope);
        toolbar.picture(ui, scope);
        toolbar.cross_reference(ui, scope);
        divider(ui);
        toolbar.value(ui, scope);
        toolbar.example(ui, scope);
    });
    super::page::origin(ui, scope, path);
    Field::new(name, path).prose(rows).show(ui, scope);
}

fn selection_id(path: &Path) -> egui::Id {
    egui::Id::unique(("marked", path))
}

/// A text with a picture after the paragraph that a cursor is in.
pub fn with_picture(text: &str, cursor: Option<Range<usize>>, picture: &PicturePath) -> String {
    let mut marked = Marked::new(text, cursor);
    let file = picture
        .as_str()
        .replace('<', r"\<")
        .replace('>', r"\>")
        .replace('{', "{{");
    let file = if file.contains([' ', '(', ')', '\\']) {
        format!("<{file}>")
    } else {
        file
    };
    marked.insert_block(&format!("![]({file})"));
    marked.text
}

impl Toolbar<'_> {
    fn button(&self, ui: &mut Ui, button: Button, name: &str) -> Response {
        let response = button.show(ui);
        if self.is_one_of_several {
            return response.named(format!("{name} in {}", self.name));
        }
        response
    }

    fn icon(&self, ui: &mut Ui, icon: icons::Icon, name: &str, tip: &str) -> Response {
        self.button(
            ui,
            Button::icon_only(icon, name).tip(format!("{name}: {tip}")),
            name,
        )
    }

    fn words(&self, ui: &mut Ui, icon: icons::Icon, name: &str, tip: &str) -> Response {
        self.button(ui, Button::new(name).icon(icon).quiet().tip(tip), name)
    }

    fn marked(&self, ui: &Ui, scope: &Scope) -> Marked {
        let text = scope.project.value(self.path).and_then(Value::as_text);
        let shown = in_words(ui.ctx(), scope.game(), text.unwrap_or_default());
        Marked::new(&shown, Field::selection(ui, self.path))
    }

    fn change(&self, ui: &Ui, scope: &mut Scope, step: &str, change: impl FnOnce(&mut Marked)) {
        let mut marked = self.marked(ui, scope);
        change(&mut marked);
        ui.data_mut(|data| data.insert_temp(selection_id(self.path), marked.selected_characters()));
        ui.ctx().request_repaint();
        let path = self.path.clone();
        let text = as_paths(ui.ctx(), &marked.text);
        scope.edit(step, move |edit, _| edit.set(&path, text));
    }

    fn emphasis_and_lists(&self, ui: &mut Ui, scope: &mut Scope) {
        let tip = "the selected words, or the one at the cursor";
        for (icon, name, marks) in [(icons::BOLD, "Bold", "**"), (icons::ITALIC, "Italic", "*")] {
            if self.icon(ui, icon, name, tip).clicked() {
                self.change(ui, scope, name, |text| text.emphasise(marks, "term"));
            }
        }
        let tip = "the selected lines, or the one at the cursor";
        let why = "Why this rule is as it is.";
        for (icon, name, mark, sample) in [
            (icons::BULLETS, "List", LineMark::Bullet, "An item"),
            (icons::NUMBERED, "Numbered list", LineMark::Number, "A step"),
            (icons::NOTE, "Design note", LineMark::Note, why),
        ] {
            if self.icon(ui, icon, name, tip).clicked() {
                self.change(ui, scope, name, |text| text.mark_lines(mark, sample));
            }
        }
    }

    fn table(&self, ui: &mut Ui, scope: &mut Scope) {
        let tip = "a new one, or the one at the cursor";
        let opener = self.icon(ui, icons::TABLE, "Table", tip);
        if opener.clicked() {
            let marked = self.marked(ui, scope);
            table::fill(
                &opener,
                marked.table_at_cursor().map(|old| &marked.text[old]),
            );
        }
        let Some(table) = table::ask(&opener) else {
            return;
        };
        self.change(ui, scope, "Write a table", |text| {
            match text.table_at_cursor() {
                Some(old) => text.set_apart(old, &table),
                None => text.insert_block(&table),
            }
        });
    }

    fn picture(&self, ui: &mut Ui, scope: &mut Scope) {
        let tip = "its caption goes between the square brackets";
        if !self.icon(ui, icons::PICTURE, "Picture", tip).clicked() {
            return;
        }
        // Values are longer or shorter in the file than they are here.
        let marked = self.marked(ui, scope);
        let before = as_paths(ui.ctx(), &marked.text[..marked.selection.end]);
        let cursor = before.chars().count();
        let purpose = PictureUse::InText(self.path.clone(), Some(cursor..cursor));
        let task = WindowTask::ChoosePicture(purpose);
        scope.actions.push(Action::Window(task));
    }

    fn cross_reference(&self, ui: &mut Ui, scope: &mut Scope) {
        let name = "Refer to a section";
        let opener = self.icon(ui, icons::LINK, name, "it becomes a link");
        if let Some(number) = search_menu(&opener, || values::sections(scope.game())) {
            let words = format!("(see {number})");
            self.change(ui, scope, name, |text| text.insert(&words));
        }
    }

    fn value(&self, ui: &mut Ui, scope: &mut Scope) {
        let tip = "Insert a value. The text then always shows what the game has.";
        let opener = self.words(ui, icons::PLUS, "Value", tip);
        if let Some(value) = search_menu(&opener, || values::with_figures(scope)) {
            let shown = in_words(ui.ctx(), scope.game(), &format!("{{{value}}}"));
            self.change(ui, scope, "Insert a value", |text| text.insert(&shown));
        }
    }

    fn example(&self, ui: &mut Ui, scope: &mut Scope) {
        let game = scope.game();
        let tip = "Insert an example of play, as a picture and a story.";
        let opener = self.words(ui, icons::PLAY, "Example", tip);
        menu(&opener, 300.0, |ui| {
            for id in game.examples.keys() {
                if option(ui, &game.name_of(Kind::Example, id), false) {
                    let shown = in_words(ui.ctx(), game, &format!("{{{}}}", paths::example(id)));
                    self.change(ui, scope, "Insert an example of play", |text| {
                        text.insert_block(&shown)
                    });
                }
            }
            let help = "To make one, play it in a playtest, and choose “Save as an example of play” \
                        in the Record menu. Its last moves and fights are printed.";
            let frame = egui::Frame::new().inner_margin(8);
            frame.show(ui, |ui| note(ui, help));
        });
    }
}
