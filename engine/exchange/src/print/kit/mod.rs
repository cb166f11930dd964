//! The print-and-play kit: its pages in order, and the line at the foot of each. Lengths are in points.

mod counter_sheets;
mod front_matter;
mod tiling;

use super::flow::{Flow, SMALL, Style, write_at};
use super::map::MapView;
use super::publish;
use super::publish::Publication;
use super::subject::Subject;
use super::{Backs, Length, Part, Plan, as_raster, cards, fitted, refused};
use kurbo::{Affine, Insets, Point, Rect, Size};
use sandtable_format::layers::Edition;
use sandtable_format::model::Kind;
use sandtable_scene::render::Placed;
use sandtable_scene::render::pdf::Pdf;
use sandtable_scene::render::{ExportError, Progress};
use sandtable_scene::{Detail, Drawing, ink};
use tiling::Tiling;

/// No printer's edge reaches this far in.
const MARGIN: f64 = Length::millimetres(10.0).points();
/// Round running text.
const TEXT_MARGINS: Insets = Insets {
    x0: 46.0,
    y0: 40.0,
    x1: 46.0,
    y1: 48.0,
};
/// Widths of a column, each with the scales that are tried, so that a few lines do not take a page of their own.
const CARD: (f64, &[f64]) = (f64::INFINITY, &[1.0, 0.93, 0.86]);
const TRUE_TO_SCALE: (f64, &[f64]) = (f64::INFINITY, &[1.0]);
/// Long lines are hard to follow.
const BOOKLET: (f64, &[f64]) = (420.0, &[1.0, 0.95]);
const MOST_PAGES_TO_SHRINK: usize = 4;

#[derive(Clone, PartialEq)]
struct Page {
    /// None for the directions, and for notes.
    part: Option<Part>,
    caption: String,
    size: Size,
    /// The part of the map that is under the art, and where it goes.
    window: Option<(Rect, Affine)>,
    art: Vec<Placed>,
}

pub(crate) struct Kit {
    pages: Vec<Page>,
    map: MapView,
    stamp: String,
    summary: String,
}

impl Kit {
    pub(crate) fn new(subject: &Subject) -> Result<Self, ExportError> {
        let choices = &subject.choices.kit;
        let map = MapView::board(subject, false);
        let tiling = choices
            .parts
            .contains(&Part::Map)
            .then(|| Tiling::new(subject, map.bounds))
            .transpose()?;
        let earlier = choices.since.map(|day| subject.before(day));
        let mut pages = Vec::new();
        for part in choices.parts.iter().copied().map(Some).chain([None]) {
            let mut own = pages_of(part, subject, earlier.as_ref(), tiling.as_ref());
            if let Some(earlier) = earlier
                .as_ref()
                .filter(|_| !matches!(part, Some(Part::Counters | Part::Rules | Part::Errata)))
            {
                let old = pages_of(part, earlier, None, tiling.as_ref());
                let old_map = MapView::board(earlier, false);
                own.retain(|page| {
                    !old.contains(page)
                        || !page.shows_same_map([(subject, &map), (earlier, &old_map)])
                });
            }
            pages.extend(own);
        }
        front_matter::add(&mut pages, subject, tiling.as_ref());
        if pages.is_empty() {
            return refused(match choices.since {
                Some(day) => format!(
                    "None of the chosen parts has changed since {}.",
                    day.in_full()
                ),
                None => "There is nothing to print. Choose a part that this game has.".into(),
            });
        }
        let mut summary = format!(
            "{} on {}",
            cards::counted(pages.len() as i64, "page"),
            choices.paper.name()
        );
        if pages.iter().any(|page| page.part == Some(Part::Counters)) {
            let backs = if choices.backs == Backs::Duplex {
                "printed on both sides"
            } else {
                "folded over"
            };
            summary += &format!(", with counters of {} {backs}", subject.choices.counter);
        }
        let stamp = [
            subject.game().title().into(),
            subject.setting(),
            subject.date(),
            subject.fingerprint(),
        ];
        Ok(Self {
            pages,
            map,
            stamp: stamp
                .into_iter()
                .filter(|it| !it.is_empty())
                .collect::<Vec<_>>()
                .join("  ·  "),
            summary,
        })
    }

    fn art(&self, subject: &Subject, index: usize) -> Vec<Placed> {
        let page = &self.pages[index];
        let mut foot = Drawing::default();
        let y = page.size.height - 0.72 * MARGIN;
        let right = format!("{}  ·  {} / {}", page.caption, index + 1, self.pages.len());
        let room = page.size.width - 2.0 * MARGIN - 12.0;
        let style = Style {
            size: 6.5_f64
                .min(SMALL.size * room / (SMALL.width_of(&self.stamp) + SMALL.width_of(&right))),
            ..SMALL
        };
        write_at(&mut foot, &self.stamp, style, Point::new(MARGIN, y), 0.0);
        write_at(
            &mut foot,
            &right,
            style,
            Point::new(page.size.width - MARGIN, y),
            1.0,
        );
        page.map_art(subject, &self.map)
            .into_iter()
            .chain(page.art.clone())
            .chain([foot.into()])
            .collect()
    }
}

impl Page {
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
    fn shows_same_map(&self, versions: [(&Subject, &MapView); 2]) -> bool {
        let [new, old] = versions.map(|(subject, map)| self.map_art(subject, map));
        let pixels = |art: &[Placed]| {
            let pixels = fitted(self.size, Size::new(1200.0, 1200.0)).ok()?;
            Some(as_raster(
                versions[0].0,
                art,
                self.size.to_rect(),
                pixels,
                |raster| raster.image(),
            ))
        };
        new == old || pixels(&new) == pixels(&old)
    }
}

/// The pages of a column of this width, or as wide as the paper allows. It is set at the first of the scales that takes fewest.
fn flowed(
    subject: &Subject,
    part: Option<Part>,
    caption: &str,
    (width, scales): (f64, &[f64]),
    write: &dyn Fn(&mut Flow),
) -> Vec<Page> {
    let size = subject.choices.kit.paper.size();
    let column = size.to_rect() - TEXT_MARGINS;
    let width = column.width().min(width);
    let mut best = Vec::new();
    for (attempt, &scale) in scales.iter().enumerate() {
        let mut flow = Flow::new(width / scale, column.height() / scale);
        write(&mut flow);
        let place =
            Affine::scale(scale).then_translate(((size.width - width) / 2.0, column.y0).into());
        let page = |art: Vec<Placed>| Page {
            part,
            caption: caption.into(),
            size,
            window: None,
            art: art.into_iter().map(|it| it.then(place)).collect(),
        };
        let pages: Vec<_> = flow
            .pages(column.height() / scale)
            .into_iter()
            .map(page)
            .collect();
        if attempt == 0 || pages.len() < best.len() {
            best = pages;
        }
        if !(2..=MOST_PAGES_TO_SHRINK).contains(&best.len()) {
            break;
        }
    }
    best
}

/// Counters, rules and errata leave out for themselves what is as in an `earlier` edition.
fn pages_of(
    part: Option<Part>,
    subject: &Subject,
    earlier: Option<&Subject>,
    tiling: Option<&Tiling>,
) -> Vec<Page> {
    let game = subject.game();
    let card =
        |caption: &str, write: &dyn Fn(&mut Flow)| flowed(subject, part, caption, CARD, write);
    match part {
        Some(Part::Cover) => Vec::new(),
        Some(Part::Counters) => counter_sheets::pages(subject, earlier),
        Some(Part::Map) => tiling.map(Tiling::pages).unwrap_or_default(),
        Some(Part::Tracks) => Vec::from_iter(game.tracks.keys().flat_map(|id| {
            flowed(
                subject,
                part,
                &game.name_of(Kind::Track, id),
                TRUE_TO_SCALE,
                &|flow| {
                    cards::track::card(flow, subject, id);
                    flow.together(|flow| cards::track::rules(flow, subject, id));
                },
            )
        })),
        Some(Part::Turns) => card("Turn track", &|flow| cards::turns::card(flow, subject)),
        Some(Part::SetUp) => Vec::from_iter(game.sides.keys().flat_map(|side| {
            card(
                &format!("{} set-up", game.name_of(Kind::Side, side)),
                &|flow| cards::set_up::card(flow, subject, side),
            )
        })),
        Some(Part::Charts) => flowed(subject, part, "Charts", TRUE_TO_SCALE, &|flow| {
            let charts = [
                cards::charts::sequence,
                cards::legend::card,
                cards::charts::terrain,
                cards::charts::tables,
                cards::special::rules,
            ];
            for chart in charts {
                flow.together(|flow| chart(flow, subject));
            }
        }),
        Some(booklet @ (Part::Rules | Part::Errata)) => {
            let edition = &subject.choices.edition;
            // A scenario is named in the rulebook only if it changes the rules.
            let changes_rules = subject
                .scenario()
                .is_some_and(|scenario| !scenario.changes.is_empty());
            let publication = Publication {
                part: if booklet == Part::Rules {
                    publish::Part::Rules
                } else {
                    publish::Part::Errata
                },
                since: subject.choices.kit.since,
                edition: Edition {
                    scenario: edition
                        .scenario
                        .clone()
                        .filter(|_| changes_rules || !edition.variants.is_empty()),
                    ..edition.clone()
                },
                ..Publication::default()
            };
            flowed(subject, part, booklet.name(), BOOKLET, &|flow| {
                publication.set_in_type(&subject.in_force.printed, flow)
            })
        }
        None => flowed(subject, part, "Notes", BOOKLET, &|flow| {
            cards::notes(flow, subject)
        }),
    }
}

impl Plan for Kit {
    fn summary(&self) -> String {
        self.summary.clone()
    }

    fn captions(&self) -> Vec<String> {
        self.pages.iter().map(|page| page.caption.clone()).collect()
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
            if index == 0 || self.pages[index - 1].part != page.part {
                pdf.bookmark(page.part.map_or(&page.caption, |part| part.name()));
            }
            pdf.add_page(page.size, &self.art(subject, index));
        }
        pdf.finish()
    }
}
