//! The print-and-play kit: its pages in order, and the line at the foot of each. Lengths are in points.

mod counter_sheets;
mod cover;
mod directions;
mod parts;
mod tiling;

use super::flow::{Align, Anchor, BODY, Mark, SMALL, Style, Target, write_at};
use super::map::MapView;
use super::subject::Subject;
use super::{Backs, ExportPlan, Length, Part, SectionStart, as_raster, fitted, refused};
use indexmap::IndexMap;
use kurbo::{Affine, Point, Rect, Size};
use sandtable_format::wording::counted;
use sandtable_scene::render::Placed;
use sandtable_scene::render::pdf::{LinkTarget, Pdf, Spot};
use sandtable_scene::render::{ExportError, Progress};
use sandtable_scene::{Detail, Drawing, ink};
use tiling::Tiling;

/// No printer's edge reaches this far in.
const MARGIN: f64 = Length::millimetres(10.0).points();

/// So much of the blank border of the sheet is left off, in map units, since the page has its own.
const TRIM: f64 = 0.55;

#[derive(Clone, PartialEq)]
struct Page {
    caption: String,
    size: Size,
    /// The part of the map that is under the art, and where it goes.
    window: Option<(Rect, Affine)>,
    art: Vec<Placed>,
    marks: Vec<Mark>,
}

/// Where a part or a section is.
struct Listing {
    name: String,
    first: Spot,
    last_page: usize,
}

/// A kit that is laid out. The map on its pages is still to be drawn.
pub(crate) struct Kit {
    pages: Vec<Page>,
    listings: IndexMap<Anchor, Listing>,
    map: MapView,
    stamp: String,
    summary: String,
}

impl Kit {
    pub(crate) fn new(subject: &Subject) -> Result<Self, ExportError> {
        let choices = &subject.choices.kit;
        let map = MapView::board(subject);
        let tiling = if choices.parts.contains(&Part::Map) {
            Some(Tiling::new(subject, map.bounds.inflate(-TRIM, -TRIM))?)
        } else {
            None
        };
        let earlier = choices.since.map(|day| subject.before(day));
        let mut groups = parts::cards_and_map(subject, tiling.as_ref());
        if let Some(earlier) = &earlier {
            let old = parts::cards_and_map(earlier, tiling.as_ref()).concat();
            let old_map = MapView::board(earlier);
            let is_unchanged = |page: &Page| {
                old.contains(page) && page.shows_same_map((subject, &map), (earlier, &old_map))
            };
            for group in &mut groups {
                group.retain(|page| !is_unchanged(page));
            }
        }
        let counters = counter_sheets::pages(subject, earlier.as_ref());
        let has_counters = !counters.is_empty();
        let to_make =
            directions::ToMake::new(subject, has_counters, tiling.as_ref(), &groups.concat());
        groups.insert(0, parts::booklet(subject, &to_make));
        let has_cover = choices.parts.contains(&Part::Cover);
        let mut pages = with_counters(groups, counters, usize::from(has_cover), choices.backs);
        if has_cover {
            let listings = listings_of(&pages);
            let parts = listings.keys().filter(|it| matches!(it, Anchor::Part(_)));
            pages.splice(0..0, cover::page(subject, parts.collect()));
        }
        if pages.is_empty() {
            return refused(match choices.since {
                Some(day) => format!(
                    "None of the chosen parts has changed since {}.",
                    day.in_full()
                ),
                None => "There is nothing to print. Choose a part that this game has.".into(),
            });
        }
        Ok(Self {
            listings: listings_of(&pages),
            summary: summary_of(subject, pages.len(), has_counters),
            stamp: stamp_of(subject),
            pages,
            map,
        })
    }

    fn art(&self, subject: &Subject, index: usize) -> Vec<Placed> {
        let page = &self.pages[index];
        let mut art = page.map_art(subject, &self.map);
        art.extend(page.art.iter().cloned());
        art.push(self.page_numbers(page).into());
        art.push(self.foot(index).into());
        art
    }

    /// Those of a table of contents.
    fn page_numbers(&self, page: &Page) -> Drawing {
        let mut drawing = Drawing::default();
        for mark in &page.marks {
            if let Mark::PageNumber(anchor, end) = mark
                && let Some(listing) = self.listings.get(anchor)
            {
                let mut number = (listing.first.page + 1).to_string();
                if listing.last_page > listing.first.page {
                    number += &format!("–{}", listing.last_page + 1);
                }
                write_at(&mut drawing, &number, BODY, *end, Align::Right);
            }
        }
        drawing
    }

    fn foot(&self, index: usize) -> Drawing {
        let page = &self.pages[index];
        let mut foot = Drawing::default();
        let y = page.size.height - 0.72 * MARGIN;
        let right = format!("{}  ·  {} / {}", page.caption, index + 1, self.pages.len());
        let room = page.size.width - 2.0 * MARGIN - 12.0;
        let fitting = SMALL.size * room / (SMALL.width_of(&self.stamp) + SMALL.width_of(&right));
        let style = Style {
            size: fitting.min(6.5),
            ..SMALL
        };
        write_at(
            &mut foot,
            &self.stamp,
            style,
            Point::new(MARGIN, y),
            Align::Left,
        );
        write_at(
            &mut foot,
            &right,
            style,
            Point::new(page.size.width - MARGIN, y),
            Align::Right,
        );
        foot
    }

    /// A link to a section that this kit lacks leads nowhere, and is left out.
    fn links(&self, page: &Page) -> Vec<(Rect, LinkTarget)> {
        let mut links = Vec::new();
        for mark in &page.marks {
            match mark {
                Mark::Link(Target::Web(address), rect) => {
                    links.push((*rect, LinkTarget::Web(address.clone())))
                }
                Mark::Link(Target::Anchor(anchor), rect) => links.extend(
                    self.listings
                        .get(anchor)
                        .map(|it| (*rect, LinkTarget::Spot(it.first))),
                ),
                _ => {}
            }
        }
        links
    }

    /// Each part, with its sections beneath it.
    fn add_bookmarks(&self, pdf: &mut Pdf) {
        let listings = Vec::from_iter(&self.listings);
        for part in listings.chunk_by(|_, (next, _)| matches!(next, Anchor::Section(_))) {
            let mut lines = part.iter().map(|(_, it)| (it.name.clone(), it.first));
            if let Some(first) = lines.next() {
                pdf.bookmark(first, lines.collect());
            }
        }
    }
}

/// “12 pages on A4, with counters of 15 mm folded over”.
fn summary_of(subject: &Subject, pages: usize, has_counters: bool) -> String {
    let choices = &subject.choices.kit;
    let mut summary = format!(
        "{} on {}",
        counted(pages as i64, "page"),
        choices.paper.name()
    );
    if has_counters {
        let backs = match choices.backs {
            Backs::Duplex => "printed on both sides",
            Backs::Fold => "folded over",
        };
        summary += &format!(", with counters of {} {backs}", subject.choices.counter);
    }
    summary
}

/// The words at the foot of each page that tell which version it is of.
fn stamp_of(subject: &Subject) -> String {
    let mut parts = vec![
        subject.game().title().into(),
        subject.setting(),
        subject.date(),
        subject.fingerprint(),
    ];
    parts.retain(|it| !it.is_empty());
    parts.join("  ·  ")
}

/// In duplex printing the fronts must be on an odd page. The counters go as late as allows that.
fn with_counters(
    mut groups: Vec<Vec<Page>>,
    counters: Vec<Page>,
    pages_before: usize,
    backs: Backs,
) -> Vec<Page> {
    let is_even = |&place: &usize| {
        let before: usize = groups[..place].iter().map(Vec::len).sum();
        (pages_before + before).is_multiple_of(2)
    };
    let mut place = groups.len();
    if backs == Backs::Duplex
        && let Some(first) = counters.first()
    {
        if let Some(even) = (0..=groups.len()).rfind(is_even) {
            place = even;
        } else {
            groups.push(vec![Page::blank(first.size)]);
            place = groups.len();
        }
    }
    groups.insert(place, counters);
    groups.concat()
}

fn listings_of(pages: &[Page]) -> IndexMap<Anchor, Listing> {
    let mut listings = IndexMap::new();
    for (page, marks) in pages.iter().map(|page| &page.marks).enumerate() {
        for mark in marks {
            if let Mark::Anchor(anchor, name, point) = mark {
                let first = Spot {
                    page,
                    point: *point,
                };
                let listing = Listing {
                    name: name.clone(),
                    first,
                    last_page: page,
                };
                listings.entry(anchor.clone()).or_insert(listing).last_page = page;
            }
        }
    }
    listings
}

impl Page {
    fn blank(size: Size) -> Self {
        Self {
            caption: "Blank, so that the counters have a sheet of their own".into(),
            size,
            window: None,
            art: Vec::new(),
            marks: Vec::new(),
        }
    }

    fn map_art(&self, subject: &Subject, map: &MapView) -> Vec<Placed> {
        let Some((area, place)) = self.window else {
            return Vec::new();
        };
        map.layers(subject, area, Detail::Full)
            .into_iter()
            .map(|(_, placed)| placed.clipped(area).then(place))
            .collect()
    }

    /// The art of a window reaches past it, so only pixels tell whether a change shows in it.
    fn shows_same_map(
        &self,
        (subject, map): (&Subject, &MapView),
        (earlier, old_map): (&Subject, &MapView),
    ) -> bool {
        let new = self.map_art(subject, map);
        let old = self.map_art(earlier, old_map);
        if new == old {
            return true;
        }
        let Ok(pixels) = fitted(self.size, Size::new(1200.0, 1200.0)) else {
            return true;
        };
        let image = |art| as_raster(subject, art, self.size.to_rect(), pixels, |it| it.image());
        image(&new) == image(&old)
    }
}

impl ExportPlan for Kit {
    fn summary(&self) -> String {
        self.summary.clone()
    }

    fn captions(&self) -> Vec<String> {
        self.pages.iter().map(|page| page.caption.clone()).collect()
    }

    fn sections(&self) -> Vec<SectionStart> {
        let mut starts = Vec::new();
        for (anchor, listing) in &self.listings {
            if let Anchor::Section(key) = anchor {
                let Spot { page, point } = listing.first;
                let size = self.pages[page].size;
                let corner = Point::new(point.x / size.width, point.y / size.height);
                starts.push(SectionStart {
                    key: key.clone(),
                    page,
                    corner,
                });
            }
        }
        starts
    }

    fn preview(
        &self,
        subject: &Subject,
        index: usize,
        within: Size,
    ) -> Result<image::RgbaImage, ExportError> {
        let size = self.pages[index].size;
        let mut paper = Drawing::default();
        paper.fill(
            Drawing::square(size.to_rect().inflate(9.0, 9.0)),
            ink::WHITE,
        );
        let art: Vec<_> = [paper.into()]
            .into_iter()
            .chain(self.art(subject, index))
            .collect();
        Ok(as_raster(
            subject,
            &art,
            size.to_rect(),
            fitted(size, within)?,
            |raster| raster.image(),
        ))
    }

    fn bytes(&self, subject: &Subject, progress: &Progress) -> Result<Vec<u8>, ExportError> {
        let mut pdf = Pdf::new(
            format!("{}, {}", subject.game().title(), subject.date()),
            &subject.pictures,
        );
        for (index, page) in self.pages.iter().enumerate() {
            progress.reach(index as f64 / (self.pages.len() + 1) as f64)?;
            pdf.add_page(page.size, &self.art(subject, index), self.links(page));
        }
        self.add_bookmarks(&mut pdf);
        pdf.finish()
    }
}
