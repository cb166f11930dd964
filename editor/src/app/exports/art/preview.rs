//! The right of the dialog: one page of what would be written, drawn on a thread.

use crate::jobs::Errand;
use crate::state::Project;
use crate::theme::{self, colors};
use crate::widgets::{self, Button, dropdown, icons, note, option};
use egui::{Rect, TextureHandle, Ui, vec2};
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

#[derive(Default)]
pub struct Preview {
    /// With the page, and the pixels that it is to fit.
    asked: Option<(Choices, usize, [u32; 2])>,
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

    pub fn refusal(&self) -> Option<String> {
        if !self.is_current {
            return None;
        }
        self.shown.as_ref()?.as_ref().err().cloned()
    }

    pub fn summary(&self) -> String {
        self.prepared()
            .map_or(String::new(), |prepared| prepared.export.summary())
    }

    fn prepared(&self) -> Option<&Prepared> {
        Some(&self.shown.as_ref()?.as_ref().ok()?.0)
    }

    fn follow(
        &mut self,
        ctx: &egui::Context,
        choices: &Choices,
        project: &Project,
        room: egui::Vec2,
    ) {
        if let Some(answer) = self.errand.collect() {
            let answer = answer.map_err(|_| "The preview failed. Your work is safe.".to_owned());
            let hang = |(prepared, image)| {
                (
                    prepared,
                    ctx.load_texture("export preview", image, egui::TextureOptions::LINEAR),
                )
            };
            self.shown =
                Some(answer.and_then(|it| it.map(hang).map_err(|error| error.to_string())));
            self.is_current = true;
            ctx.request_repaint();
        }
        if let Some((before, ..)) = self.asked.as_ref().filter(|(before, ..)| before != choices) {
            self.is_current = false;
            self.page = if before.product == choices.product {
                self.page
            } else {
                0
            };
        }
        let wanted = (
            choices.clone(),
            self.page,
            [room.x, room.y].map(|side| (side * ctx.pixels_per_point()).max(16.0) as u32),
        );
        if self.asked.replace(wanted.clone()).as_ref() == Some(&wanted) {
            return;
        }
        let (choices, page, [width, height]) = wanted;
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
                None => {
                    let export = Export::new(&document, album, &choices)?;
                    Prepared {
                        warnings: export.warnings(),
                        captions: export.captions(),
                        export: export.into(),
                    }
                }
            };
            let image = prepared
                .export
                .preview(page, kurbo::Size::new(width.into(), height.into()))?;
            let size = [image.width(), image.height()].map(|side| side as usize);
            Ok((
                prepared,
                egui::ColorImage::from_rgba_unmultiplied(size, &image),
            ))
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
            Some(Ok((_, texture))) => {
                let whole = texture.resolution_vec2();
                let tint =
                    egui::Color32::WHITE.gamma_multiply(if self.is_busy() { 0.6 } else { 1.0 });
                let image = egui::Image::new(texture).tint(tint);
                if self.is_close {
                    let image = image
                        .fit_to_exact_size(whole / ui.pixels_per_point())
                        .alt_text("Close view");
                    egui::ScrollArea::both()
                        .auto_shrink(false)
                        .show(&mut widgets::within(ui, "close view", room), |ui| {
                            ui.add(image)
                        });
                } else {
                    let size = whole
                        * (room.size() / whole)
                            .min_elem()
                            .min(1.0 / ui.pixels_per_point());
                    // On whole pixels, small print stays sharp.
                    image.paint_at(
                        ui,
                        Rect::from_min_size((room.center() - size / 2.0).round(), size),
                    );
                }
            }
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
        let longest = ui.input(|input| input.max_texture_side) as f32 / ui.pixels_per_point();
        let close = if matches!(choices.product, Product::Kit) {
            vec2(room.width() - 12.0, 2.0 * room.width())
        } else {
            room.size() * 2.5
        };
        self.follow(
            ui.ctx(),
            choices,
            project,
            if self.is_close {
                close.min(vec2(longest, longest))
            } else {
                room.size()
            },
        );
    }

    fn turn_pages(&mut self, ui: &mut Ui) {
        let Some(captions) = self
            .prepared()
            .map(|it| it.captions.clone())
            .filter(|all| all.len() > 1)
        else {
            return;
        };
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
            self.page -= usize::from(turns(ui, icons::LEFT, "Previous page", self.page == 0));
            dropdown(ui, "Page", None, &name(self.page), width, |ui| {
                let shown = self.page;
                for page in 0..=last {
                    if option(ui, &name(page), page == shown) {
                        self.page = page;
                    }
                }
            });
            self.page += usize::from(turns(ui, icons::RIGHT, "Next page", self.page == last));
        });
    }
}
