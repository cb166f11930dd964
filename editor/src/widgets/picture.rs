//! The control of a picture: what it shows, and buttons to choose another or none.

use super::Control;
use super::{Button, Row, icons};
use crate::canvas::{Gallery, Hung, paint_in};
use crate::state::{Action, PictureUse, Scope, WindowTask};
use crate::theme::{CONTROL_HEIGHT, color32, colors};
use egui::{Response, Ui, vec2};
use sandtable_format::document::Path;
use sandtable_format::model::PicturePath;
use sandtable_scene::{Drawing, ink};

/// Asks for a picture, takes it into the game, and sets the value at `path` to it.
fn choose_picture(scope: &mut Scope, path: &Path) {
    scope.actions.push(Action::Window(WindowTask::ChoosePicture(
        PictureUse::Value(path.clone()),
    )));
}

pub(super) fn show(
    ui: &mut Ui,
    scope: &mut Scope,
    name: &str,
    path: &Path,
    width: f32,
) -> Response {
    let current = scope
        .project
        .value(path)
        .and_then(|value| value.as_text()?.parse::<PicturePath>().ok());
    let response = match &current {
        None => Button::new("Choose a picture…")
            .tip("An SVG, a PNG or a JPEG. A copy is kept beside the game.")
            .icon(icons::FOLDER)
            .show(ui),
        Some(picture) => {
            let response = picture_row(ui, picture, width);
            if Button::icon_only(icons::CROSS, format!("Take away {name}")).clicked(ui) {
                let path = path.clone();
                scope.edit("Take a picture away", move |edit, _| {
                    edit.write(&path, None)
                });
            }
            response
        }
    };
    if response.clicked() {
        choose_picture(scope, path);
    }
    response.named(format!("Choose {name}"))
}

/// A picture with its name. It leaves room within `width` for a button.
pub fn picture_row(ui: &mut Ui, picture: &PicturePath, width: f32) -> Response {
    ui.allocate_ui(vec2(width - CONTROL_HEIGHT - 8.0, CONTROL_HEIGHT), |ui| {
        named_thumbnail(ui, picture)
    })
    .inner
}

fn named_thumbnail(ui: &mut Ui, picture: &PicturePath) -> Response {
    let failure = if let Hung::Failed(cause) = Gallery::look_up(ui.ctx(), picture) {
        Some(cause)
    } else {
        None
    };
    let colors = colors(ui);
    let mut drawing = Drawing::default();
    drawing.picture(picture, kurbo::Rect::new(-0.5, -0.5, 0.5, 0.5));
    let row = Row {
        lead: 24.0,
        is_card: true,
        ..Row::new(picture.file_name(), "", false)
    };
    let response = row.show(ui, |painter, rect| match failure {
        Some(_) => icons::severity(
            painter,
            rect.center(),
            14.0,
            sandtable_engine::Severity::Warning,
            colors,
        ),
        None => {
            painter.rect_filled(rect, 2, color32(ink::SHEET));
            paint_in(painter, &drawing, (1.0, 1.0), rect);
        }
    });
    response.on_hover_text(failure.map_or("Click to choose another.".into(), |cause| {
        format!("{cause} Click to find it.")
    }))
}
