//! The manual, built in. It floats over the window, so that its steps can be followed.

mod page_text;
mod pages;

pub use pages::page_for;

use crate::theme::colors;
use crate::widgets::fields::text_box;
use crate::widgets::{self, Button, Row, icons};
use egui::{Context, Panel, Ui, vec2};
use page_text::PageText;
use pages::{ManualPage, PAGES};

/// The manual's window, with the page that it is open at.
pub struct Manual {
    page: ManualPage,
    text: PageText,
    /// The heading to scroll to, by its anchor. An empty one is the top.
    sought: Option<String>,
    /// The pages that links have led away from, the latest last.
    trail: Vec<ManualPage>,
    search: String,
    /// The pages that have the words searched for.
    found: Vec<ManualPage>,
}

impl Manual {
    pub fn at(page: ManualPage) -> Self {
        Self {
            page,
            text: PageText::of(page.markdown),
            sought: Some(String::new()),
            trail: Vec::new(),
            search: String::new(),
            found: PAGES.into(),
        }
    }

    /// Open at the part that tells how to play a pack.
    pub fn for_players() -> Self {
        let mut manual = Self::at(PAGES[0]);
        manual.follow("playtesters.md#playing-a-pack");
        manual
    }

    fn turn_to(&mut self, page: ManualPage, anchor: &str) {
        self.page = page;
        self.text = PageText::of(page.markdown);
        self.sought = Some(anchor.into());
    }

    /// To the part of a page that has the words searched for.
    fn turn_to_match(&mut self, page: ManualPage) {
        self.turn_to(page, "");
        let words = self.search.trim();
        if !words.is_empty() {
            self.sought = self.text.anchor_above(words);
        }
    }

    fn follow(&mut self, link: &str) {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let page = if file.is_empty() {
            Some(self.page)
        } else {
            ManualPage::named(file)
        };
        if let Some(page) = page {
            self.trail.push(self.page);
            self.turn_to(page, anchor);
        }
    }

    /// False once it is closed.
    pub fn show(&mut self, ctx: &Context) -> bool {
        let room = ctx.content_rect().size();
        let size = vec2((room.x - 60.0).min(920.0), room.y - 130.0);
        let frame = egui::Frame::popup(&ctx.global_style())
            .inner_margin(0)
            .corner_radius(10);
        let mut is_open = true;
        egui::Window::new("Manual")
            .title_bar(false)
            .frame(frame)
            .default_size(size)
            .default_pos([room.x - size.x - 24.0, 90.0])
            .min_size([560.0, 300.0])
            .show(ctx, |ui| {
                Panel::top("manual head")
                    .frame(egui::Frame::new().inner_margin(10))
                    .show(ui, |ui| is_open = self.head(ui));
                Panel::left("manual pages")
                    .exact_size(230.0)
                    .resizable(false)
                    .frame(egui::Frame::new().inner_margin(6))
                    .show(ui, |ui| self.contents(ui));
                if let Some(link) = self.show_page(ui) {
                    self.follow(&link);
                    ctx.request_repaint();
                }
            });
        is_open
    }

    /// Returns the link that is clicked.
    fn show_page(&mut self, ui: &mut Ui) -> Option<String> {
        let area = egui::ScrollArea::vertical()
            .id_salt("manual page")
            .auto_shrink(false);
        let page = area.show(ui, |ui| {
            // A window is measured before it is first shown, and cannot scroll yet.
            let sought = if ui.is_sizing_pass() {
                None
            } else {
                self.sought.take()
            };
            let margin = egui::Frame::new().inner_margin(18);
            margin
                .show(ui, |ui| self.text.show(ui, sought.as_deref()))
                .inner
        });
        page.inner
    }

    /// Lists the pages that have the words typed, and turns to them on this page or else on the first.
    fn follow_search(&mut self) {
        let words = self.search.trim().to_lowercase();
        self.found = PAGES.into();
        self.found
            .retain(|page| page.markdown.to_lowercase().contains(&words));
        if words.is_empty() {
            return;
        }
        let on_show = self.found.iter().find(|page| page.file == self.page.file);
        if let Some(&page) = on_show.or(self.found.first()) {
            self.turn_to_match(page);
        }
    }

    /// False if its cross is clicked.
    fn head(&mut self, ui: &mut Ui) -> bool {
        let mut is_open = true;
        ui.horizontal(|ui| {
            let id = egui::Id::unique("manual search");
            let name = "Search the manual";
            if text_box(ui, id, name, &mut self.search, name, 216.0).changed() {
                self.follow_search();
            }
            let mut back = Button::icon_only(icons::LEFT, "Back to the page before");
            if self.trail.is_empty() {
                back = back.unless(Some("No link has been followed.".into()));
            }
            if back.clicked(ui)
                && let Some(page) = self.trail.pop()
            {
                self.turn_to(page, "");
            }
            widgets::title(ui, "Manual");
            widgets::at_right(ui, |ui| {
                is_open = !Button::icon_only(icons::CROSS, "Close the manual").clicked(ui);
            });
        });
        is_open
    }

    fn contents(&mut self, ui: &mut Ui) {
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                if self.found.is_empty() {
                    ui.colored_label(colors(ui).second, "No page has those words.");
                }
                let mut chapter = "";
                for page in self.found.clone() {
                    if page.chapter != chapter {
                        chapter = page.chapter;
                        widgets::menu_heading(ui, chapter);
                    }
                    let row = Row::new(page.title(), "", page.file == self.page.file);
                    if row.show(ui, |_, _| {}).clicked() {
                        self.turn_to_match(page);
                    }
                }
            });
    }
}
