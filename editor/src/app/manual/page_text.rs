//! One page of the manual, read from its Markdown and set on screen. Its pictures are left out.

use super::pages::ManualPage;
use crate::theme::{self, colors};
use egui::{RichText, Ui, vec2};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

const SIZE: f32 = 13.5;

#[derive(Clone, Default)]
struct Words {
    text: String,
    is_bold: bool,
    is_italic: bool,
    is_code: bool,
    link: Option<String>,
}

type Line = Vec<Words>;

enum Passage {
    Heading(HeadingLevel, String),
    /// With its sign, if it is an item of a list.
    Paragraph(Option<String>, Line),
    Code(String),
    Table(Vec<Vec<Line>>),
}

/// A page as headings, paragraphs, code and tables.
#[derive(Default)]
pub struct PageText {
    passages: Vec<Passage>,
}

/// What is open while a page is read.
#[derive(Default)]
struct Reader {
    passages: Vec<Passage>,
    line: Line,
    style: Words,
    /// The next number of each list. One with bullets has none.
    lists: Vec<Option<u64>>,
    sign: Option<String>,
    rows: Vec<Vec<Line>>,
}

fn plain(line: &[Words]) -> String {
    line.iter().map(|words| words.text.as_str()).collect()
}

/// As a link names a heading.
fn anchor_of(heading: &str) -> String {
    let joined = heading.to_lowercase().replace(' ', "-");
    joined.replace(|sign: char| !sign.is_alphanumeric() && sign != '-', "")
}

impl Reader {
    fn add(&mut self, text: &str) {
        self.line.push(Words {
            text: text.into(),
            ..self.style.clone()
        });
    }

    fn add_code(&mut self, code: &str) {
        self.line.push(Words {
            text: code.into(),
            is_code: true,
            ..self.style.clone()
        });
    }

    fn end_paragraph(&mut self) {
        let line = std::mem::take(&mut self.line);
        if !line.is_empty() {
            self.passages
                .push(Passage::Paragraph(self.sign.take(), line));
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Strong => self.style.is_bold = true,
            Tag::Emphasis => self.style.is_italic = true,
            Tag::Link { dest_url, .. } => self.style.link = Some(dest_url.to_string()),
            Tag::List(first) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Tag::Item => {
                if let Some(Some(number)) = self.lists.last_mut() {
                    self.sign = Some(format!("{number}."));
                    *number += 1;
                } else {
                    self.sign = Some("•".into());
                }
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            Tag::CodeBlock(_) => self.end_paragraph(),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.style.is_bold = false,
            TagEnd::Emphasis => self.style.is_italic = false,
            TagEnd::Link => self.style.link = None,
            TagEnd::Image => self.line.clear(),
            TagEnd::List(_) => _ = self.lists.pop(),
            TagEnd::Paragraph | TagEnd::Item => self.end_paragraph(),
            TagEnd::Heading(level) => {
                let words = plain(&std::mem::take(&mut self.line));
                self.passages.push(Passage::Heading(level, words));
            }
            TagEnd::CodeBlock => {
                let code = plain(&std::mem::take(&mut self.line));
                self.passages.push(Passage::Code(code.trim_end().into()));
            }
            TagEnd::TableCell => {
                if let Some(row) = self.rows.last_mut() {
                    row.push(std::mem::take(&mut self.line));
                }
            }
            TagEnd::Table => self
                .passages
                .push(Passage::Table(std::mem::take(&mut self.rows))),
            _ => {}
        }
    }
}

impl PageText {
    pub fn of(markdown: &str) -> Self {
        let mut reader = Reader::default();
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(tag) => reader.start(tag),
                Event::End(tag) => reader.end(tag),
                Event::Text(text) => reader.add(&text),
                Event::Code(code) => reader.add_code(&code),
                Event::SoftBreak | Event::HardBreak => reader.add(" "),
                _ => {}
            }
        }
        Self {
            passages: reader.passages,
        }
    }

    /// That of the heading under which some words first come.
    pub fn anchor_above(&self, words: &str) -> Option<String> {
        let words = words.to_lowercase();
        let mut anchor = String::new();
        for passage in &self.passages {
            let text = match passage {
                Passage::Heading(_, heading) => {
                    anchor = anchor_of(heading);
                    heading.clone()
                }
                Passage::Paragraph(_, line) => plain(line),
                Passage::Code(code) => code.clone(),
                Passage::Table(rows) => plain(&rows.concat().concat()),
            };
            if text.to_lowercase().contains(&words) {
                return Some(anchor);
            }
        }
        None
    }

    /// Scrolls to an anchor, if one is given. Returns the link that is clicked.
    pub fn show(&self, ui: &mut Ui, sought: Option<&str>) -> Option<String> {
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 9.0;
        for (index, passage) in self.passages.iter().enumerate() {
            match passage {
                Passage::Heading(level, heading) => {
                    let size = if *level == HeadingLevel::H1 {
                        21.0
                    } else {
                        16.0
                    };
                    ui.add_space(if index == 0 { 0.0 } else { 8.0 });
                    let label = ui.label(RichText::new(heading).font(theme::bold(size)));
                    if sought
                        .is_some_and(|it| (it.is_empty() && index == 0) || it == anchor_of(heading))
                    {
                        let at_once = egui::style::ScrollAnimation::none();
                        ui.scroll_to_rect_animation(
                            label.rect.expand(18.0),
                            Some(egui::Align::Min),
                            at_once,
                        );
                    }
                }
                Passage::Paragraph(None, line) => {
                    show_line(ui, line, ui.available_width(), &mut clicked)
                }
                Passage::Paragraph(Some(sign), line) => {
                    ui.horizontal_top(|ui| {
                        ui.add_sized(
                            [18.0, SIZE + 3.0],
                            egui::Label::new(RichText::new(sign).size(SIZE)),
                        );
                        show_line(ui, line, ui.available_width(), &mut clicked);
                    });
                }
                Passage::Code(code) => {
                    let ground = egui::Frame::new()
                        .fill(colors(ui).field)
                        .corner_radius(4)
                        .inner_margin(8);
                    ground.show(ui, |ui| ui.label(RichText::new(code).monospace()));
                }
                Passage::Table(rows) => show_table(ui, rows, &mut clicked),
            }
        }
        clicked
    }
}

fn show_line(ui: &mut Ui, line: &[Words], width: f32, clicked: &mut Option<String>) {
    let layout = egui::Layout::left_to_right(egui::Align::Max).with_main_wrap(true);
    ui.allocate_ui_with_layout(vec2(width, SIZE + 4.0), layout, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
        ui.spacing_mut().interact_size.y = 0.0;
        for words in line {
            let mut text = RichText::new(&words.text).font(match words {
                Words { is_code: true, .. } => egui::FontId::monospace(SIZE - 1.0),
                Words { is_bold: true, .. } => theme::bold(SIZE),
                _ => theme::body(SIZE),
            });
            if words.is_italic {
                text = text.italics();
            }
            let is_of_manual = |link: &&String| {
                let file = link.split('#').next().unwrap_or_default();
                file.is_empty() || ManualPage::named(file).is_some()
            };
            match words.link.as_ref().filter(is_of_manual) {
                Some(link) => {
                    if ui.link(text.color(colors(ui).accent)).clicked() {
                        *clicked = Some(link.clone());
                    }
                }
                None => {
                    ui.label(text);
                }
            }
        }
    });
}

/// A column's width goes by the root of its longest text, so that a short one still has room.
fn show_table(ui: &mut Ui, rows: &[Vec<Line>], clicked: &mut Option<String>) {
    const GAP: f32 = 12.0;
    let columns = rows.first().map_or(0, Vec::len);
    let need = |column: usize| {
        let lengths = rows
            .iter()
            .filter_map(|row| row.get(column))
            .map(|cell| plain(cell).len());
        (lengths.max().unwrap_or(0).max(4) as f32).sqrt()
    };
    let needs = Vec::from_iter((0..columns).map(need));
    let unit = (ui.available_width() - GAP * columns as f32) / needs.iter().sum::<f32>();
    for (index, row) in rows.iter().enumerate() {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            if index == 0 {
                ui.visuals_mut().override_text_color = Some(colors(ui).faint);
            }
            for (cell, need) in row.iter().zip(&needs) {
                show_line(ui, cell, unit * need, clicked);
            }
        });
        ui.painter().hline(
            ui.max_rect().x_range(),
            ui.cursor().top() - 4.5,
            (1.0, colors(ui).line),
        );
    }
}
