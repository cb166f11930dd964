//! The dialog that exports a map picture, a kit or a module: the choices at the left, a preview at the right.

mod choosing;
mod preview;
mod running;

pub use running::Running;

use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::modal::{Dialog, confirm_or_cancel};
use crate::app::session::Session;
use crate::state::{PilesInPlay, Workspace};
use crate::widgets::{self, Button, icons, note, segmented};
use egui::{Align, Context, Layout, Ui, Vec2, vec2};
use preview::Preview;
use sandtable_exchange::print::{Choices, Product, Showing};
use sandtable_format::layers::{AsOf, Edition};
use sandtable_scene::Heat;
use std::path::{Path, PathBuf};

const CHOICES_WIDTH: f32 = 330.0;
/// The height of all in the dialog but its two columns.
const SURROUNDINGS: f32 = 190.0;

/// Something other than the set-up that a map picture can show, and the edition that it is of.
struct Offer {
    name: &'static str,
    showing: Showing,
    edition: Edition,
}

struct Exporting {
    choices: Choices,
    offers: Vec<Offer>,
    preview: Preview,
}

impl Dialog for Exporting {
    type Answer = bool;

    fn ask(&mut self, ui: &mut Ui, session: Option<&Session>) -> Option<Self::Answer> {
        let project = &session?.project;
        let window = ui.ctx().content_rect().size();
        let width = (window.x - 90.0).min(1180.0);
        let height = (window.y - SURROUNDINGS).clamp(200.0, 720.0);
        ui.set_width(width);
        ui.horizontal(|ui| {
            widgets::title(ui, "Export");
            ui.add_space(12.0);
            let products = [
                (Product::Png, "Map as PNG"),
                (Product::Svg, "Map as SVG"),
                (Product::Kit, "Print-and-play kit"),
                (Product::Vassal, "VASSAL module"),
            ];
            self.choices.product = segmented(ui, 560.0, &products, Some(self.choices.product))
                .unwrap_or(self.choices.product);
        });
        if matches!(self.choices.product, Product::Kit | Product::Vassal) {
            self.choices.map.showing = Showing::SetUp;
        }
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 16.0;
            column(ui, vec2(CHOICES_WIDTH, height), |ui| {
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        ui.set_width(CHOICES_WIDTH - 14.0);
                        choosing::show(ui, &mut self.choices, &self.offers, project);
                    });
            });
            column(ui, vec2(width - CHOICES_WIDTH - 16.0, height), |ui| {
                self.preview.show(ui, &self.choices, project)
            });
        });
        let export = Button::new("Export…")
            .tip("Choose where to write it")
            .icon(icons::EXPORT)
            .unless(self.preview.refusal());
        let sides = egui::Sides::new()
            .height(crate::theme::CONTROL_HEIGHT)
            .shrink_left()
            .truncate();
        let (_, answer) = sides.show(
            ui,
            |ui| note(ui, self.preview.summary()),
            |ui| confirm_or_cancel(ui, export),
        );
        answer
    }

    fn answer(self, goes_on: bool, app: &mut App, ctx: &Context) {
        if goes_on {
            app.choose_file(ExportArt(self.choices), ctx);
        }
    }

    fn is_busy(&self) -> bool {
        self.preview.is_busy()
    }
}

fn column(ui: &mut Ui, size: Vec2, show: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(size);
    let mut ui = ui.new_child(
        egui::UiBuilder::new()
            .max_rect(rect)
            .layout(Layout::top_down(Align::Min)),
    );
    ui.spacing_mut().item_spacing = vec2(8.0, 6.0);
    show(&mut ui);
}

struct ExportArt(Choices);

impl Purpose for ExportArt {
    fn file_type(&self) -> (&'static str, &'static str) {
        let noun = match self.0.product {
            Product::Png | Product::Svg => "map picture",
            Product::Kit => "kit",
            Product::Vassal => "VASSAL module",
        };
        (noun, self.0.product.extension())
    }

    fn is_saving(&self) -> bool {
        true
    }

    fn suggested_file(&self, game: PathBuf) -> PathBuf {
        let choices = &self.0;
        if choices.product == Product::Kit
            && let Some(day) = choices.kit.since
        {
            return game.with_extension(format!("since-{day}.pdf"));
        }
        let extension = choices.product.extension();
        game.with_extension(match choices.edition.as_of {
            AsOf::Latest => extension.into(),
            AsOf::Printed => format!("as-printed.{extension}"),
            AsOf::Day(day) => format!("{day}.{extension}"),
        })
    }

    fn has_extension(&self, file: &Path) -> bool {
        Product::of_file(file).is_some()
    }

    fn give_up(self: Box<Self>, app: &mut App) {
        app.reopen_art(self.0);
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, ctx: &Context) {
        app.export_art(self.0, file, ctx);
    }
}

impl Session {
    /// The playtest's position and the heat maps, as far as there are any.
    fn offers(&self) -> Vec<Offer> {
        let mut offers = Vec::new();
        if let Some(playtest) = self.playtest_on_show() {
            let piles = PilesInPlay::for_onlooker(playtest.state(), &self.project.sheet);
            offers.push(Offer {
                name: "The playtest's position",
                showing: Showing::position(playtest.state(), piles),
                edition: self.project.edition.clone(),
            });
        }
        if let Some(version) = self.views.balance.shown()
            && version.is_current(&self.project)
        {
            for (name, heat) in [
                ("Heat map of movement", Heat::Movement),
                ("Heat map of combat", Heat::Combat),
            ] {
                offers.push(Offer {
                    name,
                    showing: Showing::heat(heat, &version.totals),
                    edition: version.edition.clone(),
                });
            }
        }
        offers
    }

    /// The offer that the editor's own map is showing.
    fn offer_on_show(&self) -> Option<Offer> {
        let heat = if self.desk.workspace == Workspace::Balance {
            self.views.balance.shown_heat()
        } else {
            None
        };
        self.offers().into_iter().find(|offer| match offer.showing {
            Showing::Heat(own, ..) => Some(own) == heat,
            _ => true,
        })
    }
}

impl App {
    /// The choices start as they were last left, for what the editor has on show.
    pub(in crate::app) fn offer_art_export(&mut self, product: Product) {
        let Some(session) = &self.session else { return };
        let mut choices = session.last_export.clone();
        // One command serves both kinds of map picture.
        let is_picture = product == Product::Png;
        if !(is_picture && choices.product == Product::Svg) {
            choices.product = product;
        }
        choices.kit.all_scenarios = true;
        if is_picture && let Some(offer) = session.offer_on_show() {
            choices.map.showing = offer.showing;
            choices.edition = offer.edition;
        } else {
            choices.map.showing = Showing::SetUp;
            choices.edition = session.project.edition.clone();
        }
        self.reopen_art(choices);
    }

    fn reopen_art(&mut self, choices: Choices) {
        let offers = self
            .session
            .as_ref()
            .map(Session::offers)
            .unwrap_or_default();
        self.open_dialog(Exporting {
            choices,
            offers,
            preview: Preview::default(),
        });
    }
}
