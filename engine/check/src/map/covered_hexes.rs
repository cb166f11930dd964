//! Panels that lie on the map where there is play.

use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, ScenarioAtStart, Severity};
use sandtable_format::document::Path;
use sandtable_rules::board::Place;
use sandtable_scene::Sheet;

pub(crate) const CHECK: Check = Check::new(Run::Scenario(run), &[&PANEL_COVERS_PLAY]);

pub(crate) const PANEL_COVERS_PLAY: Code = Code {
    name: "panel-covers-play",
    chapter: Chapter::Map,
    severities: &[Severity::Warning],
    means: "A panel of the map sheet lies on a hex in which a unit is set up or arrives.",
    matters: "Players on paper cannot see the hex, its number or its terrain.",
    cure: "Drag the panel to a part of the map that sees no play, or beside the map.",
    rests_on: &[Part::Ground, Part::Placing],
};

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    let reading = &scenario.in_force.reading;
    if reading.game.panels.values().all(|panel| panel.at.is_none()) {
        return;
    }
    let board = scenario.board;
    let sheet = Sheet::new(reading.clone(), Some(scenario.id));
    let set_up = board.units().map(|unit| board.start()[unit].at);
    let entries = board
        .arrivals()
        .flat_map(|arrival| board[arrival].places.iter().copied());
    let mut told = Vec::new();
    for hex in set_up.chain(entries).filter_map(Place::hex) {
        let Some(site) = sheet.panel_at(reading.ground.layout.centre(hex)) else {
            continue;
        };
        if told.contains(&site.id) {
            continue;
        }
        told.push(site.id.clone());
        let path = Path::of(["panels", site.id.as_str(), "at"]);
        let label = board.place_name(Place::Hex(hex));
        let headline = format!(
            "The panel “{}” covers {label}, where units stand.",
            site.heading
        );
        let advice = "Drag it somewhere else.";
        report
            .warning(&PANEL_COVERS_PLAY, path.clone(), headline, advice)
            .propose(Fix::remove("Place it beside the map", path));
    }
}
