//! Reads back what a PDF draws, with a library that had no part in writing it. Lengths are points from the top left.

use kurbo::{Affine, Point, Rect, Size};
use lopdf::{Document, Object, ObjectId, content::Content};

#[derive(Default)]
pub struct Page {
    pub size: Size,
    /// Each with the start of its baseline.
    pub texts: Vec<(String, Point)>,
    /// The bounds of each outline that is filled, and of each that is stroked.
    pub fills: Vec<Rect>,
    pub lines: Vec<Rect>,
    pub pictures: usize,
}

impl Page {
    pub fn words(&self) -> String {
        self.texts
            .iter()
            .flat_map(|(text, _)| text.split_whitespace())
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn find(&self, text: &str) -> Vec<Point> {
        self.texts
            .iter()
            .filter(|(own, _)| own == text)
            .map(|(_, at)| *at)
            .collect()
    }
}

pub fn pages(bytes: &[u8]) -> Vec<Page> {
    let document = Document::load_mem(bytes).unwrap();
    document
        .get_pages()
        .into_values()
        .map(|id| page(&document, id))
        .collect()
}

/// How many fonts there are, and how many of them are in the file.
pub fn fonts(bytes: &[u8]) -> (usize, usize) {
    let document = Document::load_mem(bytes).unwrap();
    let all: Vec<_> = document
        .objects
        .values()
        .filter_map(|it| it.as_dict().ok())
        .filter(|it| it.has_type(b"FontDescriptor"))
        .collect();
    (
        all.len(),
        all.iter()
            .filter(|it| it.has(b"FontFile3") || it.has(b"FontFile2"))
            .count(),
    )
}

fn numbers(operands: &[Object]) -> Vec<f64> {
    operands
        .iter()
        .filter_map(|it| it.as_float().ok())
        .map(f64::from)
        .collect()
}

fn page(document: &Document, id: ObjectId) -> Page {
    let media = numbers(
        document
            .get_dictionary(id)
            .unwrap()
            .get(b"MediaBox")
            .unwrap()
            .as_array()
            .unwrap(),
    );
    let mut page = Page {
        size: Size::new(media[2], media[3]),
        ..Page::default()
    };
    let fonts = document.get_page_fonts(id).unwrap();
    let encodings: std::collections::HashMap<_, _> = fonts
        .iter()
        .map(|(name, font)| (name, font.get_font_encoding(document).unwrap()))
        .collect();
    let mut now = Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, media[3]]);
    let mut saved = Vec::new();
    let mut outline = None::<Rect>;
    let mut font = Vec::new();
    let mut pen = Point::ZERO;
    for step in Content::decode(&document.get_page_content(id))
        .unwrap()
        .operations
    {
        let values = numbers(&step.operands);
        match &*step.operator {
            "q" => saved.push(now),
            "Q" => now = saved.pop().unwrap(),
            "cm" => now *= Affine::new(values.try_into().unwrap()),
            "m" | "l" | "c" => {
                let point = now * Point::new(values[values.len() - 2], values[values.len() - 1]);
                outline = Some(
                    outline.map_or(Rect::from_points(point, point), |rect| rect.union_pt(point)),
                );
            }
            "f" | "f*" => page.fills.extend(outline.take()),
            "S" => page.lines.extend(outline.take()),
            "n" => outline = None,
            "Do" => page.pictures += 1,
            "Tf" => font = step.operands[0].as_name().unwrap().into(),
            "Tm" => pen = now * Point::new(values[4], values[5]),
            "Tj" | "TJ" => {
                let parts = step.operands[0]
                    .as_array()
                    .map_or(&step.operands[..], Vec::as_slice);
                let decode = |bytes| Document::decode_text(&encodings[&font], bytes).unwrap();
                page.texts.push((
                    parts
                        .iter()
                        .filter_map(|part| part.as_str().ok())
                        .map(decode)
                        .collect(),
                    pen,
                ));
            }
            _ => {}
        }
    }
    page
}
