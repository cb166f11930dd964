//! The paths of the things in a game, so that no other code spells out the file's structure.

use super::*;
use crate::document::Path;

pub fn map() -> Path {
    Path::of(["map"])
}

pub fn terrain_grid() -> Path {
    map().key("terrain")
}

pub fn elevation_grid() -> Path {
    map().key("elevation")
}

pub fn hex_terrain(hex: &HexLabel) -> Path {
    terrain_grid().key(hex)
}

pub fn place_name(hex: &HexLabel) -> Path {
    map().key("labels").key(hex)
}

pub fn map_hexsides(kind: &HexsideId) -> Path {
    map().key("hexsides").key(kind)
}

pub fn map_roads(kind: &RoadId) -> Path {
    map().key("roads").key(kind)
}

pub fn scan() -> Path {
    map().key("scan")
}

pub fn zone(id: &ZoneId) -> Path {
    map().key("zones").key(id)
}

pub fn rules() -> Path {
    Path::of(["rules"])
}

pub fn phase(id: &PhaseId) -> Path {
    rules().key("phases").key(id)
}

pub fn modifier(id: &ModifierId) -> Path {
    rules().key("modifiers").key(id)
}

pub fn ban(id: &BanId) -> Path {
    rules().key("bans").key(id)
}

pub fn event(id: &EventId) -> Path {
    rules().key("events").key(id)
}

pub fn state(id: &StateId) -> Path {
    rules().key("states").key(id)
}

pub fn tally(id: &TallyId) -> Path {
    rules().key("tallies").key(id)
}

macro_rules! top_level {
    ($($name:ident $key:literal $id:ident;)*) => {$(
        pub fn $name(id: &$id) -> Path {
            Path::of([$key, id.as_str()])
        }
    )*};
}

top_level! {
    side "sides" SideId;
    terrain "terrain" TerrainId;
    hexside_kind "hexsides" HexsideId;
    road_kind "roads" RoadId;
    unit_type "unit_types" UnitTypeId;
    formation "formations" FormationId;
    unit "units" UnitId;
    track "tracks" TrackId;
    section "rulebook" SectionId;
    scenario "scenarios" ScenarioId;
    variant "variants" VariantId;
    addendum "addenda" AddendumId;
    example "examples" ExampleId;
    panel "panels" PanelId;
}

pub fn track_box(track_id: &TrackId, id: &BoxId) -> Path {
    track(track_id).key("boxes").key(id)
}

pub fn setup(scenario_id: &ScenarioId, unit: &UnitId) -> Path {
    scenario(scenario_id).key("setup").key(unit)
}

pub fn out_of_play(scenario_id: &ScenarioId, unit: &UnitId) -> Path {
    scenario(scenario_id).key("out_of_play").key(unit)
}

pub fn hidden_force(scenario_id: &ScenarioId, index: usize) -> Path {
    scenario(scenario_id).key("hidden_forces").member(index)
}

pub fn reinforcement(scenario_id: &ScenarioId, id: &ReinforcementId) -> Path {
    scenario(scenario_id).key("reinforcements").key(id)
}

pub fn victory(scenario_id: &ScenarioId, id: &VictoryId) -> Path {
    scenario(scenario_id).key("victory").key(id)
}

pub fn outcome(scenario_id: &ScenarioId, id: &OutcomeId) -> Path {
    scenario(scenario_id).key("outcomes").key(id)
}

pub fn condition(scenario_id: &ScenarioId, id: &ConditionId) -> Path {
    scenario(scenario_id).key("conditions").key(id)
}

pub fn command_points(scenario_id: &ScenarioId, side: &SideId) -> Path {
    scenario(scenario_id).key("command_points").key(side)
}
