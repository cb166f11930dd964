//! The right of the dialog: one page of what would be written, drawn on a thread.

use crate::jobs::Errand;
use crate::state::Project;
use crate::theme::{self, colors};
use crate::widgets::{self, Button, dropdown, icons, note, option};
use egui::{Rect, TextureHandle, Ui, Vec2, vec2};
use sandtable_exchange::Export;
use sandtable_exchange::print::{Choices, Product};
use sandtable_scene::render::ExportError;
use std::sync::Arc;

#[derive(Clone)]
struct Prepared {
    export: Arc<Export>,
    warnings: Vec<String>,
    captions: Vec<String>,
}

impl Prepared {
    fn new(export: Export) -> Self {
        Self {
            warnings: export.warnings(),
            captions: export.captions(),
            export: export.into(),
        }
    }
}

/// What the thread is asked to draw.
#[derive(Clone, PartialEq)]
struct Request {
    choices: Choices,
    page: usize,
    /// The pixels that the page is to fit.
    room: kurbo::Size,
}

/// The page on show, and the one that is being drawn.
#[derive(Default)]
pub struct Preview {
    asked: Option<Request>,
    errand: Errand<Result<(Prepared, egui::ColorImage), ExportError>>,
    /// It stays on show until the next has come.
    shown: Option<Result<(Prepared, TextureHandle), String>>,
    /// Whether `shown` is of the present choices.
    is_current: bool,
    page: usize,
    /// The page is shown larger than fits, and scrolls.
    is_close: bool,
}

impl Preview {
    pub fn is_busy(&self) -> bool {
        self.errand.is_busy()
    }

    /// Why nothing can be exported with the present choices.
    pub fn refusal(&self) -> Option<String> {
        if !self.is_current {
            return None;
        }
        self.shown.as_ref()?.as_ref().err().cloned()
    }

    /// A line on what would be written. It is empty while there is no preview.
    pub fn summary(&self) -> String {
        self.prepared()
            .map_or(String::new(), |prepared| prepared.export.summary())
    }

    fn prepared(&self) -> Option<&Prepared> {
        Some(&self.shown.as_ref()?.as_ref().ok()?.0)
    }

    /// Puts the page on show that the thread has drawn, if it has.
    fn collect(&mut self, ctx: &egui::Context) {
        let Some(answer) = self.errand.collect() else {
            return;
        };
        self.shown = Some(match answer {
            Ok(Ok((prepared, image))) => {
                let texture =
                    ctx.load_texture("export preview", image, egui::TextureOptions::LINEAR);
                Ok((prepared, texture))
            }
            Ok(Err(error)) => Err(error.to_string()),
            Err(_) => Err("The preview failed. Your work is safe.".into()),
        });
        self.is_current = true;
        ctx.request_repaint();
    }

    /// Asks for the page to be drawn again if the choices, the page or its room have changed.
    fn follow(&mut self, ctx: &egui::Context, choices: &Choices, project: &Project, room: Vec2) {
        if let Some(asked) = &self.asked
            && asked.choices != *choices
        {
            self.is_current = false;
            if asked.choices.product != choices.product {
                self.page = 0;
            }
        }
        let pixels = |side: f32| f64::from((side * ctx.pixels_per_point()).max(16.0) as u32);
        let request = Request {
            choices: choices.clone(),
            page: self.page,
            room: kurbo::Size::new(pixels(room.x), pixels(room.y)),
        };
        if self.asked.as_ref() != Some(&request) {
            self.asked = Some(request.clone());
            self.start_drawing(ctx, request, project);
        }
    }

    fn start_drawing(&mut self, ctx: &egui::Context, request: Request, project: &Project) {
        let ready = if self.is_current {
            self.prepared().cloned()
        } else {
            None
        };
        let document = project.history().document().clone();
        let album = project.album.clone();
        self.errand.start(ctx, move |_| {
            let prepared = match ready {
                Some(prepared) => prepared,
                None => Prepared::new(Export::new(&document, album, &request.choices)?),
            };
            let image = prepared.export.preview(request.page, request.room)?;
            let size = [image.width(), image.height()].map(|side| side as usize);
            let image = egui::ColorImage::from_rgba_unmultiplied(size, &image);
            Ok((prepared, image))
        });
    }

    pub fn show(&mut self, ui: &mut Ui, choices: &Choices, project: &Project) {
        for warning in self
            .prepared()
            .into_iter()
            .flat_map(|prepared| prepared.warnings.iter().take(3))
        {
            ui.horizontal(|ui| {
                widgets::severity_icon(ui, sandtable_engine::Severity::Warning);
                ui.add(egui::Label::new(warning).truncate());
            });
        }
        let (desk, response) = ui.allocate_exact_size(
            ui.available_size() - vec2(0.0, theme::CONTROL_HEIGHT + 6.0),
            egui::Sense::hover(),
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Preview"));
        ui.painter()
            .rect_filled(desk, theme::RADIUS, colors(ui).desk);
        let room = desk.shrink(12.0);
        match &self.shown {
            Some(Ok((_, texture))) => self.show_page(ui, texture, room),
            Some(Err(cause)) => {
                widgets::within(ui, "refusal", room.shrink(30.0)).centered_and_justified(|ui| {
                    ui.add(
                        egui::Label::new(egui::RichText::new(cause).color(colors(ui).warning))
                            .wrap(),
                    )
                });
            }
            None => {
                widgets::within(ui, "waiting", room)
                    .centered_and_justified(|ui| note(ui, "Drawing the preview…"));
            }
        }
        ui.horizontal(|ui| {
            let (icon, name) = if self.is_close {
                (icons::FIT, "Show the whole page")
            } else {
                (icons::SEARCH, "Look closer")
            };
            self.is_close ^= Button::new(name)
                .tip("Switch between the whole page and a part of it, enlarged")
                .icon(icon)
                .clicked(ui);
            self.turn_pages(ui);
        });
        let size = if self.is_close {
            size_of_close_view(ui, choices.product, room)
        } else {
            room.size()
        };
        self.collect(ui.ctx());
        self.follow(ui.ctx(), choices, project, size);
    }

    fn show_page(&self, ui: &mut Ui, texture: &TextureHandle, room: Rect) {
        let whole = texture.resolution_vec2();
        let tint = egui::Color32::WHITE.gamma_multiply(if self.is_busy() { 0.6 } else { 1.0 });
        let image = egui::Image::new(texture).tint(tint);
        if self.is_close {
            let image = image
                .fit_to_exact_size(whole / ui.pixels_per_point())
                .alt_text("Close view");
            let ui = &mut widgets::within(ui, "close view", room);
            egui::ScrollArea::both()
                .auto_shrink(false)
                .show(ui, |ui| ui.add(image));
        } else {
            let scale_to_fit = (room.size() / whole).min_elem();
            let size = whole * scale_to_fit.min(1.0 / ui.pixels_per_point());
            // On whole pixels, small print stays sharp.
            let corner = (room.center() - size / 2.0).round();
            image.paint_at(ui, Rect::from_min_size(corner, size));
        }
    }

    fn turn_pages(&mut self, ui: &mut Ui) {
        let Some(Ok((Prepared { captions, .. }, _))) = &self.shown else {
            return;
        };
        if captions.len() <= 1 {
            return;
        }
        let last = captions.len() - 1;
        let name = |page: usize| format!("{} of {}: {}", page + 1, captions.len(), captions[page]);
        self.page = self.page.min(last);
        ui.horizontal(|ui| {
            let width = (ui.available_width() - 80.0).min(300.0);
            ui.add_space((ui.available_width() - width - 80.0).max(0.0));
            let turns = |ui: &mut Ui, icon, name, is_end: bool| {
                Button::icon_only(icon, name)
                    .plain()
                    .unless(is_end.then(|| "There are no more pages.".into()))
                    .clicked(ui)
            };
            if turns(ui, icons::LEFT, "Previous page", self.page == 0) {
                self.page -= 1;
            }
            dropdown(ui, "Page", None, &name(self.page), width, |ui| {
                let shown = self.page;
                for page in 0..=last {
                    if option(ui, &name(page), page == shown) {
                        self.page = page;
                    }
                }
            });
            if turns(ui, icons::RIGHT, "Next page", self.page == last) {
                self.page += 1;
            }
        });
    }
}

/// How large the page is drawn for a close look, within what a texture can hold.
fn size_of_close_view(ui: &Ui, product: Product, room: Rect) -> Vec2 {
    let longest = ui.input(|input| input.max_texture_side) as f32 / ui.pixels_per_point();
    let wanted = if product == Product::Kit {
        vec2(room.width() - 12.0, 2.0 * room.width())
    } else {
        room.size() * 2.5
    };
    wanted.min(Vec2::splat(longest))
}
