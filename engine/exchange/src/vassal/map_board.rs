//! The module's first board: the map sheet, and what stands on it as a scenario begins.

use super::counting;
use super::grid::{Grid, zone};
use super::opening::Opening;
use super::slots::{Slot, Slots};
use super::windows::{BoardContents, stack};
use super::xml::Element;
use crate::print::subject::Subject;
use indexmap::IndexMap;
use kurbo::Rect;
use sandtable_format::model::{Kind, PanelKind, SheetPlace};
use sandtable_scene::render::raster::Pixels;
use sandtable_scene::{Pile, Sheet};

/// Its zones and stacks. `pixels` is the size of its picture.
pub fn contents(
    subject: &Subject,
    opening: &Opening,
    grid: &Grid,
    pixels: Pixels,
    slots: &mut Slots,
) -> BoardContents {
    let mut contents = counting::on_sheet(subject, grid.to_pixels, slots);
    contents.zones.extend(zones(subject, grid, pixels));
    contents
        .stacks
        .extend(stacks(subject, opening, grid, slots));
    contents
}

/// The first zone that holds a point names it.
fn zones(subject: &Subject, grid: &Grid, pixels: Pixels) -> Vec<Element> {
    let sheet = &subject.sheet;
    let area = |name: &str, rect| zone(name, grid.to_pixels.transform_rect_bbox(rect));
    let mut zones = Vec::new();
    for site in &sheet.panels {
        if site.panel.kind == Some(PanelKind::HoldingBox) {
            zones.push(area(&site.heading, site.rect));
        }
    }
    zones.push(grid.element(subject.ground(), pixels));
    for (id, site) in &sheet.boxes {
        zones.push(area(&subject.game().name_of(Kind::Box, id), site.rect));
    }
    zones.extend(margins(sheet).map(|rect| area("Off the map", rect)));
    zones
}

/// The paper to the left and right of the map, and above and below it.
fn margins(sheet: &Sheet) -> [Rect; 4] {
    let Sheet { paper, frame, .. } = *sheet;
    [
        Rect::new(paper.x0, paper.y0, frame.x0, paper.y1),
        Rect::new(frame.x1, paper.y0, paper.x1, paper.y1),
        Rect::new(paper.x0, paper.y0, paper.x1, frame.y0),
        Rect::new(paper.x0, frame.y1, paper.x1, paper.y1),
    ]
}

/// One for each hex or box in which anything starts, with its markers beneath its units.
fn stacks(subject: &Subject, opening: &Opening, grid: &Grid, slots: &mut Slots) -> Vec<Element> {
    let game = subject.game();
    let ground = subject.ground();
    let sheet = &subject.sheet;
    let name_of = |place: &SheetPlace| match place {
        SheetPlace::Hex(hex) => ground.numbering.label(*hex),
        SheetPlace::Box(id) => game.name_of(Kind::Box, id),
    };
    let centre_of = |place: &SheetPlace| match place {
        SheetPlace::Hex(hex) => Some(grid.centre(ground, *hex)),
        SheetPlace::Box(id) => Some(grid.to_pixels * sheet.boxes.get(id)?.rect.center()),
    };
    let mut by_place = IndexMap::<SheetPlace, Vec<Element>>::new();
    for (place, marker) in opening.markers(game, slots, name_of) {
        by_place.entry(place).or_default().push(marker);
    }
    for pile in Pile::at_start(&subject.in_force, sheet) {
        for (id, step, _) in pile.units.iter().rev() {
            let is_hidden = opening.is_hidden(id);
            if !is_hidden {
                let setup = subject.scenario().and_then(|it| it.setup.get(id));
                let unit = slots.add(Slot::unit(game, id, *step, setup, is_hidden));
                by_place.entry(pile.place.clone()).or_default().push(unit);
            }
        }
    }
    let mut stacks = Vec::new();
    for (place, pieces) in by_place {
        if let Some(centre) = centre_of(&place) {
            stacks.push(stack(&name_of(&place), centre, pieces));
        }
    }
    stacks
}
