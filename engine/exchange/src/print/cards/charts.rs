//! The sequence of play, the terrain effects chart and the combat tables, as far as the game uses them.

use crate::print::flow::{Cell, Flow, PLAIN, Row, SMALL, STRONG, Span};
use crate::print::subject::Subject;
use kurbo::{Point, Rect};
use sandtable_format::model::{
    Cost, Elevation, Game, Kind, MoveClass, MoveCost, Stacking, StackingCheck, StackingMeasure,
    TableId, Usage, ZonesOfControl, name_or_id,
};
use sandtable_format::wording::rules_in_words::{
    effects_in_words, on_attack, sentence_of, sequence_of_play, use_of_table,
};
use sandtable_format::wording::{counted, procedures};
use sandtable_scene::{Drawing, ink};

/// A terrain chart with more ways of moving runs across the page.
const MOST_CLASSES_IN_A_COLUMN: usize = 2;

/// The sequence of play.
pub fn sequence(flow: &mut Flow, subject: &Subject) {
    let phases = sequence_of_play(&subject.standard.game);
    if phases.is_empty() {
        return;
    }
    flow.together(|flow| {
        flow.heading("", "Sequence of play");
        for phase in phases {
            let number = match phase.step {
                Some(step) => format!("{}.{step}", phase.number),
                None => phase.number.to_string(),
            };
            let name = Span::new(format!("{}.  ", phase.name), STRONG);
            flow.item(&number, &[name, Span::new(phase.what_is_done, PLAIN)]);
        }
    });
}

/// One line of the terrain effects chart.
struct ChartLine<'a> {
    swatch: Cell,
    name: String,
    cost: &'a Option<MoveCost>,
    /// What stands before a cost that is added to another.
    sign: &'static str,
    effects: Vec<String>,
}

impl ChartLine<'_> {
    fn row(self, classes: &[Option<&MoveClass>]) -> Row {
        let mut row = vec![self.swatch, Cell::strong(self.name)];
        for &class in classes {
            let cost = match self.cost.as_ref().and_then(|cost| cost.for_class(class)) {
                Some(Cost::Points(points)) => format!("{}{points}", self.sign),
                Some(Cost::Forbidden(_)) => "no".into(),
                None => "–".into(),
            };
            row.push(Cell::from(cost).centred());
        }
        row.push(sentence_of(&self.effects).into());
        row
    }
}

fn terrain_lines<'a>(game: &'a Game, usage: &Usage) -> Vec<ChartLine<'a>> {
    let mut lines = Vec::new();
    for (index, (id, terrain)) in game.terrain.iter().enumerate() {
        if !usage.has(Kind::Terrain, id) {
            continue;
        }
        let mut effects = on_attack(terrain.shift, terrain.die_modifier);
        if let Some(times) = terrain.defense_times.filter(|&times| times != 1.0) {
            effects.push(format!("defence × {times}"));
        }
        if terrain.blocks_sight {
            effects.push("blocks sight".into());
        }
        let morale = game
            .rules
            .morale
            .as_ref()
            .and_then(|it| it.modifiers.terrain.get(id));
        if let Some(modifier) = morale.filter(|&&it| it != 0) {
            effects.push(format!("{modifier:+} to a morale roll").replace('-', "−"));
        }
        let swatch = sandtable_scene::terrain_swatch(sandtable_scene::terrain_look(game, index));
        lines.push(ChartLine {
            swatch: Cell::Swatch(swatch, Rect::new(-1.04, -0.9, 1.04, 0.9)),
            name: game.name_of(Kind::Terrain, id),
            cost: &terrain.cost,
            sign: "",
            effects,
        });
    }
    lines
}

fn hexside_lines<'a>(game: &'a Game, usage: &Usage) -> Vec<ChartLine<'a>> {
    let mut lines = Vec::new();
    for (index, (id, hexside)) in game.hexsides.iter().enumerate() {
        if !usage.has(Kind::Hexside, id) {
            continue;
        }
        let mut effects = on_attack(hexside.shift, hexside.die_modifier);
        if let Some(times) = hexside.defense_times.filter(|&times| times != 1.0) {
            effects.push(format!(
                "defence × {times} if all attack across it, unless the terrain gives more"
            ));
        }
        if hexside.one_way {
            effects.push("counts one way only".into());
        }
        lines.push(ChartLine {
            swatch: on_ground(sandtable_scene::hexside_swatch(
                sandtable_scene::hexside_look(game, index),
            )),
            name: format!("{} hexside", game.name_of(Kind::Hexside, id)),
            cost: &hexside.cost,
            sign: "+",
            effects,
        });
    }
    lines
}

fn road_lines<'a>(game: &'a Game, usage: &Usage) -> Vec<ChartLine<'a>> {
    let mut lines = Vec::new();
    for (index, (id, road)) in game.roads.iter().enumerate() {
        if usage.has(Kind::Road, id) {
            lines.push(ChartLine {
                swatch: on_ground(sandtable_scene::road_swatch(sandtable_scene::road_look(
                    game, index,
                ))),
                name: game.name_of(Kind::Road, id),
                cost: &road.cost,
                sign: "",
                effects: vec!["its cost replaces that of terrain and hexside".into()],
            });
        }
    }
    lines
}

/// The terrain effects chart, with the key to the map.
pub fn terrain(flow: &mut Flow, subject: &Subject) {
    let game = &subject.standard.game;
    let usage = Usage::of(&subject.standard);
    let mut lines = terrain_lines(game, &usage);
    lines.extend(hexside_lines(game, &usage));
    lines.extend(road_lines(game, &usage));
    if lines.is_empty() {
        return;
    }
    let mut classes = Vec::from_iter(game.move_classes().into_iter().map(Some));
    if classes.is_empty() {
        classes.push(None);
    }
    let mut headings = vec![Cell::from(""), Cell::strong("Terrain")];
    for class in &classes {
        let name = class.map_or("Cost".into(), |class| name_or_id(None, class));
        headings.push(Cell::strong(name).centred());
    }
    headings.push(Cell::strong("Effects"));
    let rows = lines.into_iter().map(|line| line.row(&classes)).collect();
    let write = |flow: &mut Flow| {
        flow.heading("", "Terrain effects");
        flow.table_of_cells(headings, rows);
        super::legend::map_key(flow, subject);
        flow.text(
            "Costs are movement points. Shifts and modifiers apply to attacks on the hex or across the hexside.",
            SMALL,
        );
        flow.gap(3.0);
        for (topic, clauses) in remarks(subject) {
            let rule = Span::new(sentence_of(&clauses), PLAIN);
            flow.paragraph(&[Span::new(format!("{topic}.  "), STRONG), rule]);
        }
    };
    if classes.len() <= MOST_CLASSES_IN_A_COLUMN {
        write(flow);
    } else {
        flow.wide(|flow| {
            write(flow);
            flow.gap(10.0);
        });
    }
}

fn on_ground(swatch: Drawing) -> Cell {
    let mut drawing = Drawing::default();
    let shown = Rect::from_center_size(Point::ZERO, (1.5, 1.0));
    drawing.fill(Drawing::square(shown), ink::LEVELS[0]);
    drawing.shapes.extend(swatch.shapes);
    Cell::Swatch(drawing, shown)
}

/// The rules that bear on every move, by topic.
fn remarks(subject: &Subject) -> Vec<(&'static str, Vec<String>)> {
    let rules = &subject.standard.game.rules;
    let mut remarks = Vec::new();
    if let Some(elevation) = &rules.elevation
        && super::legend::levels(subject).len() > 1
    {
        remarks.push(("Elevation", elevation_clauses(elevation)));
    }
    remarks.push(("Enemy zones of control", zone_clauses(&rules.zoc)));
    if let Some(stacking) = &rules.stacking {
        remarks.push(("Stacking", Vec::from_iter(stacking_clause(stacking))));
    }
    remarks.retain(|(_, clauses)| !clauses.is_empty());
    remarks
}

/// “+1 to enter one”, unless it costs nothing.
fn extra_cost(points: f64, what_for: &str) -> Option<String> {
    if points == 0.0 {
        return None;
    }
    Some(format!("+{points} {what_for}"))
}

fn elevation_clauses(rule: &Elevation) -> Vec<String> {
    let mut clauses = Vec::new();
    clauses.extend(extra_cost(
        rule.up_cost,
        "for each level climbed off a road",
    ));
    clauses.extend(extra_cost(
        rule.down_cost,
        "for each level descended off a road",
    ));
    for (way, shift) in [
        ("uphill", rule.uphill_shift),
        ("downhill", rule.downhill_shift),
    ] {
        if let Some(effect) = on_attack(shift, 0).last() {
            clauses.push(format!("attacks {way} {effect}"));
        }
    }
    if rule.blocks_sight {
        clauses.push("higher ground blocks sight".into());
    }
    clauses
}

fn zone_clauses(rule: &ZonesOfControl) -> Vec<String> {
    let mut clauses = Vec::new();
    if rule.stop {
        clauses.push("entering one ends a move".into());
    }
    if rule.lock {
        clauses.push("a unit that starts in one may not move".into());
    }
    clauses.extend(extra_cost(rule.enter_cost, "to enter one"));
    clauses.extend(extra_cost(rule.leave_cost, "to leave one"));
    if rule.blocks_retreat {
        clauses.push("they bar a retreat".into());
    }
    clauses
}

fn stacking_clause(rule: &Stacking) -> Option<String> {
    let noun = match rule.by {
        StackingMeasure::Units => "combat unit",
        _ => "strength point",
    };
    let when = match rule.checked {
        StackingCheck::Always => "at every step",
        _ => "when a phase ends",
    };
    Some(format!(
        "at most {} in a hex, {when}",
        counted(rule.limit?, noun)
    ))
}

/// The combat tables, and what their results mean.
pub fn tables(flow: &mut Flow, subject: &Subject) {
    let game = &subject.standard.game;
    let usage = Usage::of(&subject.standard);
    for id in game.tables.keys().filter(|id| usage.has(Kind::Table, id)) {
        table(flow, game, id);
    }
    let mut rows = Vec::new();
    for (id, result) in game
        .results
        .iter()
        .filter(|(id, _)| usage.has(Kind::Result, id))
    {
        let mut name = vec![Span::new(id.as_str(), STRONG)];
        if let Some(words) = result.name.as_ref().filter(|it| *it != id.as_str()) {
            name.push(Span::new(format!("  {words}"), PLAIN));
        }
        rows.push(vec![
            Cell::Words(name),
            effects_in_words(result.attacker).into(),
            effects_in_words(result.defender).into(),
        ]);
    }
    flow.table(&["Result", "Attacker", "Defender"], rows);
    super::topics(flow, procedures::of_melee(game));
}

fn table(flow: &mut Flow, game: &Game, id: &TableId) {
    let table = &game.tables[id];
    let mut headings = vec![Cell::strong(table.die.unwrap_or_default().to_string())];
    headings.extend(table.columns.iter().map(Cell::strong));
    let mut rows = Vec::new();
    for (roll, cells) in table.rows_by_roll() {
        let mut row = vec![Cell::strong(roll.to_string())];
        for column in 0..table.columns.len() {
            let cell = cells.get(column).filter(|cell| cell.trim() != "-");
            row.push(cell.map_or("–", String::as_str).into());
        }
        rows.push(row);
    }
    let has_room = flow.has_room_for(&headings, &rows);
    let write = |flow: &mut Flow| {
        flow.heading("", &game.name_of(Kind::Table, id));
        flow.leading(|flow| {
            flow.text(&use_of_table(game, id), PLAIN);
            flow.gap(4.0);
        });
        flow.grid(headings, rows);
    };
    if has_room {
        write(flow)
    } else {
        flow.wide(write)
    }
}
