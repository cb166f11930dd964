//! The page of the kit that is being worked on, as it will print. It is drawn on a thread.

use crate::jobs::{Errand, Revision};
use crate::state::{Project, Scope};
use crate::theme::{ON_PAPER, colors};
use crate::widgets::{self, Button, Control, icons, note};
use egui::{Frame, Panel, Rect, Sense, TextureHandle, Ui, Vec2, vec2};
use sandtable_exchange::Export;
use sandtable_exchange::print::{Choices, KitChoices, Part, Product, SectionStart};
use sandtable_format::model::paths;
use sandtable_format::wording::prose::{self, Fate};
use sandtable_scene::render::ExportError;

const MARGIN: f32 = 14.0;
/// How much wider than the panel the page is, when one column of it is to be read.
const ENLARGEMENT: f32 = 1.9;
const WIDEST_TO_READ: f32 = 960.0;

/// What is to be shown.
#[derive(Clone, PartialEq)]
pub struct Sought {
    pub parts: &'static [Part],
    /// The key of a section of the rulebook.
    pub section: Option<String>,
    /// What is said if those parts have no page.
    pub otherwise: &'static str,
}

#[derive(Clone, PartialEq)]
struct PageRequest {
    revision: Revision,
    sought: Sought,
    /// One that the designer has turned to.
    page: Option<usize>,
    pixels_wide: u32,
}

struct Drawn<Picture> {
    picture: Picture,
    page: usize,
    pages: usize,
    /// The sections that begin on it.
    starts: Vec<SectionStart>,
}

/// The page is scrolled when this changes, and is otherwise left where the designer has it.
#[derive(PartialEq)]
struct ScrollPlace {
    /// Where the open section begins.
    section: Option<SectionStart>,
    is_whole_page: bool,
}

/// The page on show, and the one that is being drawn.
#[derive(Default)]
pub struct PrintPreview {
    asked: Option<PageRequest>,
    errand: Errand<Result<Drawn<egui::ColorImage>, ExportError>>,
    /// It stays on show until the next has come.
    shown: Option<Result<Drawn<TextureHandle>, String>>,
    turned_to: Option<usize>,
    is_whole_page: bool,
    scrolled_to: Option<ScrollPlace>,
}

impl PrintPreview {
    /// Whether a page is being drawn.
    pub fn is_busy(&self) -> bool {
        self.errand.is_busy()
    }

    /// At the right of the form that it is the print of.
    pub fn show(&mut self, ui: &mut Ui, scope: &mut Scope, sought: Sought) {
        let width = (ui.available_width() * 0.45).min(720.0).round();
        let panel = Panel::right("print preview")
            .exact_size(width)
            .resizable(false);
        panel
            .frame(Frame::new().fill(colors(ui).desk))
            .show(ui, |ui| {
                let may_enlarge = sought.parts[0] != Part::Cover;
                let is_enlarged = may_enlarge && !self.is_whole_page;
                let page_width =
                    (width - 2.0 * MARGIN) * if is_enlarged { ENLARGEMENT } else { 1.0 };
                self.fill(ui, scope, sought, page_width, may_enlarge);
            });
    }

    /// In all the room that is left.
    pub fn show_to_read(&mut self, ui: &mut Ui, scope: &mut Scope, sought: Sought) {
        self.is_whole_page = true;
        let page_width = (ui.available_width() - 2.0 * MARGIN).min(WIDEST_TO_READ);
        self.fill(ui, scope, sought, page_width, false);
    }

    fn fill(
        &mut self,
        ui: &mut Ui,
        scope: &mut Scope,
        sought: Sought,
        page_width: f32,
        may_enlarge: bool,
    ) {
        if let Some(asked) = self.asked.as_ref().filter(|asked| asked.sought != sought) {
            self.turned_to = None;
            if asked.sought.parts != sought.parts {
                self.shown = None;
                self.scrolled_to = None;
            }
        }
        widgets::bar(
            ui,
            Panel::top("print preview head"),
            42.0,
            colors(ui).panel,
            |ui| self.head(ui, may_enlarge),
        );
        let longest = ui.input(|input| input.max_texture_side) as f32 / 1.5;
        let request = PageRequest {
            revision: scope.project.revision,
            sought,
            page: self.turned_to,
            pixels_wide: (page_width * ui.pixels_per_point()).clamp(16.0, longest) as u32,
        };
        self.follow(ui.ctx(), scope.project, &request);
        // The dark theme's fade would look like soot on white paper.
        ui.spacing_mut().scroll.fade.strength = 0.0;
        let beside = ((ui.available_width() - page_width) / 2.0)
            .floor()
            .max(MARGIN);
        egui::ScrollArea::both()
            .id_salt(request.sought.parts)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.add_space(MARGIN);
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    ui.add_space(beside);
                    self.page(ui, scope, &request.sought, page_width);
                    ui.add_space(MARGIN);
                });
                ui.add_space(MARGIN);
            });
    }

    fn head(&mut self, ui: &mut Ui, may_enlarge: bool) {
        let views = [(false, "Enlarged"), (true, "Whole page")];
        if may_enlarge
            && let Some(is_whole) = widgets::segmented(ui, 180.0, &views, Some(self.is_whole_page))
        {
            self.is_whole_page = is_whole;
        }
        let Some(Ok(Drawn { page, pages, .. })) = self.shown else {
            return;
        };
        widgets::at_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let turns = |ui: &mut Ui, icon, name, is_end: bool| {
                let obstacle = is_end.then(|| "There are no more pages.".into());
                Button::icon_only(icon, name).unless(obstacle).clicked(ui)
            };
            if turns(ui, icons::RIGHT, "Next page", page + 1 == pages) {
                self.turned_to = Some(page + 1);
            }
            note(ui, format!("Page {} of {pages}", page + 1));
            if turns(ui, icons::LEFT, "Previous page", page == 0) {
                self.turned_to = Some(page - 1);
            }
        });
    }

    fn follow(&mut self, ctx: &egui::Context, project: &Project, request: &PageRequest) {
        if let Some(answer) = self.errand.collect() {
            self.shown = Some(match answer {
                Ok(Ok(Drawn {
                    picture,
                    page,
                    pages,
                    starts,
                })) => {
                    let picture =
                        ctx.load_texture("print preview", picture, egui::TextureOptions::LINEAR);
                    Ok(Drawn {
                        picture,
                        page,
                        pages,
                        starts,
                    })
                }
                Ok(Err(_)) => Err(request.sought.otherwise.into()),
                Err(_) => Err("The preview failed. Your work is safe.".into()),
            });
            ctx.request_repaint();
        }
        if self.asked.as_ref() == Some(request) {
            return;
        }
        self.asked = Some(request.clone());
        let choices = Choices {
            product: Product::Kit,
            edition: project.edition.clone(),
            kit: KitChoices {
                parts: request.sought.parts.iter().copied().collect(),
                ..KitChoices::default()
            },
            ..Choices::default()
        };
        let document = project.history().document().clone();
        let album = project.album.clone();
        let request = request.clone();
        self.errand.start(ctx, move |_| {
            draw(&Export::new(&document, album, &choices)?, &request)
        });
    }

    fn page(&mut self, ui: &mut Ui, scope: &mut Scope, sought: &Sought, width: f32) {
        let drawn = match &self.shown {
            Some(Ok(drawn)) => drawn,
            Some(Err(cause)) => {
                note(ui, cause);
                return;
            }
            None => {
                note(ui, "Setting the page…");
                return;
            }
        };
        let pixels = drawn.picture.resolution_vec2();
        let image = egui::Image::new(&drawn.picture).fit_to_exact_size(pixels * (width / pixels.x));
        let paper = ui.add(image.alt_text("The page as it will print")).rect;
        let mut open = None;
        for (index, start) in drawn.starts.iter().enumerate() {
            let rect = extent_of(&drawn.starts[index..], paper);
            let is_open = sought.section.as_ref() == Some(&start.key);
            if is_open {
                ui.painter()
                    .vline(rect.left(), rect.y_range(), (2.5, ON_PAPER.accent));
                open = Some((start.clone(), rect));
            }
            offer_section(ui, scope, start, rect, is_open);
        }
        let place = Some(ScrollPlace {
            section: open.as_ref().map(|(start, _)| start.clone()),
            is_whole_page: self.is_whole_page,
        });
        if !self.errand.is_busy() && self.scrolled_to != place {
            self.scrolled_to = place;
            let page_margin = if self.is_whole_page { 0.0 } else { 0.05 };
            let first_column = paper.min + vec2(page_margin * paper.width(), 0.0);
            let corner = open.map_or(first_column, |(_, rect)| rect.min - vec2(0.0, 40.0));
            let view = Rect::from_min_size(corner - Vec2::splat(MARGIN), ui.clip_rect().size());
            ui.scroll_to_rect_animation(
                view,
                Some(egui::Align::Min),
                egui::style::ScrollAnimation::none(),
            );
        }
    }
}

fn draw(export: &Export, request: &PageRequest) -> Result<Drawn<egui::ColorImage>, ExportError> {
    let mut starts = export.sections();
    let pages = export.captions().len();
    let open = starts
        .iter()
        .find(|it| request.sought.section.as_ref() == Some(&it.key));
    let page = request
        .page
        .or(open.map(|it| it.page))
        .unwrap_or(0)
        .min(pages - 1);
    starts.retain(|it| it.page == page);
    let width = f64::from(request.pixels_wide);
    let image = export.preview(page, kurbo::Size::new(width, 2.0 * width))?;
    let size = [image.width(), image.height()].map(|side| side as usize);
    Ok(Drawn {
        picture: egui::ColorImage::from_rgba_unmultiplied(size, &image),
        page,
        pages,
        starts,
    })
}

/// The part of its column that the first of some sections takes.
fn extent_of(starts: &[SectionStart], paper: Rect) -> Rect {
    let on_paper =
        |it: &SectionStart| paper.min + vec2(it.corner.x as f32, it.corner.y as f32) * paper.size();
    let corner = on_paper(&starts[0]) - vec2(0.016 * paper.width(), 2.0);
    let next = starts
        .get(1)
        .filter(|next| next.corner.x == starts[0].corner.x);
    let bottom = next.map_or(paper.bottom() - 0.05 * paper.height(), |next| {
        on_paper(next).y - 6.0
    });
    Rect::from_min_max(corner, egui::pos2(corner.x + 0.445 * paper.width(), bottom))
}

/// A click on a section opens it.
fn offer_section(ui: &Ui, scope: &mut Scope, start: &SectionStart, rect: Rect, is_open: bool) {
    let Some((id, section)) = scope.game().rulebook.get_key_value(start.key.as_str()) else {
        return;
    };
    let response = ui.interact(rect, ui.scope_id().with(id), Sense::click());
    // The page is only pixels, so this is all that a screen reader has of it.
    response.describe(|| {
        let text = prose::filled(
            section.text.as_deref().unwrap_or_default(),
            &scope.project.in_force.reading,
        );
        egui::WidgetInfo {
            current_text_value: Some(prose::without(&text, Fate::Removed)),
            ..egui::WidgetInfo::selected(egui::Role::Button, true, is_open, format!("Section {id}"))
        }
    });
    if response.hovered() || response.has_focus() {
        ui.painter()
            .rect_filled(rect, 4, ON_PAPER.accent.gamma_multiply(0.06));
    }
    if let Some(finding) = scope.project.finding_at(&paths::section(id)) {
        icons::severity(
            ui.painter(),
            rect.right_top() + vec2(-12.0, 12.0),
            15.0,
            finding.severity,
            ON_PAPER,
        );
    }
    if response.clicked() {
        scope.desk.rules.show(&paths::section(id));
    }
}
