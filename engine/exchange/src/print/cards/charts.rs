//! The sequence of play, the terrain effects chart and the combat tables.

use super::{counted, names, procedures};
use crate::print::flow::{Cell, Flow, PLAIN, Row, SMALL};
use crate::print::subject::Subject;
use kurbo::{Point, Rect};
use sandtable_format::model::{
    BelowFirstColumn, Cost, Effects, Game, Kind, Matchup, MoveCost, PhaseKind, PhaseSide,
    StackingCheck, StackingMeasure, Step, TableId, TableKind, UnitTypeId, name_or_id,
};
use sandtable_scene::{Drawing, ink};

pub fn sequence(flow: &mut Flow, subject: &Subject) {
    let game = subject.game();
    let mut rows = Vec::new();
    let phases = game
        .rules
        .sequence
        .iter()
        .filter_map(|id| game.rules.phases.get_key_value(id));
    for ((id, phase), number) in phases.zip(1..) {
        let name = Cell::strong(game.name_of(Kind::Phase, id));
        rows.push(phase_row(
            game,
            format!("{number}"),
            name,
            phase.kind,
            &phase.side,
            &phase.types,
            phase.text.as_deref(),
        ));
        for (step, part) in phase
            .steps
            .iter()
            .filter(|_| phase.kind == Some(PhaseKind::Activate))
            .zip(1..)
        {
            let (name, side, types, text) = match step {
                Step::Written(step) => (
                    step.name.clone().unwrap_or_default(),
                    &step.side,
                    &step.types,
                    &step.text,
                ),
                Step::Named(id) => match game.rules.phases.get(id) {
                    Some(named) => (
                        game.name_of(Kind::Phase, id),
                        &named.side,
                        &named.types,
                        &named.text,
                    ),
                    None => continue,
                },
            };
            rows.push(phase_row(
                game,
                format!("{number}.{part}"),
                name.into(),
                step.kind(&game.rules),
                side,
                types,
                text.as_deref(),
            ));
        }
    }
    if !rows.is_empty() {
        flow.title(game.title(), "Sequence of play");
        flow.table(&["", "Phase", "Side", "What is done"], rows);
    }
}

fn phase_row(
    game: &Game,
    number: String,
    name: Cell,
    kind: Option<PhaseKind>,
    side: &Option<PhaseSide>,
    types: &Option<Vec<UnitTypeId>>,
    text: Option<&str>,
) -> Row {
    let what = kind.map_or("", |kind| match kind {
        PhaseKind::Move => "Move units.",
        PhaseKind::Reinforce => "Bring on reinforcements.",
        PhaseKind::Fire => "Fire at enemy units in range.",
        PhaseKind::DefensiveFire => "Fire in defence.",
        PhaseKind::Combat => "Attack enemy units in the next hex.",
        PhaseKind::Rally => "Try to rally disrupted and routed units.",
        PhaseKind::Replace => "Spend replacement steps.",
        PhaseKind::Free => text.unwrap_or("Played by hand."),
        PhaseKind::Activate => {
            "Draw chits until none is left. Each formation that is drawn runs these steps."
        }
    });
    let only = types.as_ref().map_or(String::new(), |types| {
        format!(
            " Only {}.",
            names(game, Kind::UnitType, types).to_lowercase()
        )
    });
    let side = side
        .as_ref()
        .map_or(String::new(), |side| game.name_of(Kind::Side, side));
    vec![
        number.into(),
        name,
        side.into(),
        format!("{what}{only}").into(),
    ]
}

/// What a shift and a modifier do to an attack.
fn on_attack(shift: i32, modifier: i32) -> Vec<String> {
    let way = if shift < 0 { "left" } else { "right" };
    let shift = (shift != 0).then(|| format!("shift {} {way}", counted(shift.abs(), "column")));
    shift
        .into_iter()
        .chain((modifier != 0).then(|| format!("{modifier:+} to the roll").replace('-', "−")))
        .collect()
}

fn sentence(clauses: Vec<String>) -> String {
    let text = clauses.join("; ");
    let mut letters = text.chars();
    letters.next().map_or("–".into(), |first| {
        format!("{}{}.", first.to_uppercase(), letters.as_str())
    })
}

pub fn terrain(flow: &mut Flow, subject: &Subject) {
    let game = subject.game();
    let mut rows = Vec::new();
    let classes = game.move_classes();
    let classes: Vec<_> = if classes.is_empty() {
        vec![None]
    } else {
        classes.into_iter().map(Some).collect()
    };
    let mut add = |swatch: Cell, name: String, cost: &Option<MoveCost>, sign: &str, effects| {
        let costs = classes.iter().map(|&class| {
            match cost.as_ref().and_then(|cost| cost.for_class(class)) {
                Some(Cost::Points(points)) => format!("{sign}{points}").into(),
                Some(Cost::Forbidden(_)) => "no".into(),
                None => "–".into(),
            }
        });
        rows.push(
            [swatch, Cell::strong(name)]
                .into_iter()
                .chain(costs)
                .chain([sentence(effects).into()])
                .collect(),
        );
    };
    for (index, (id, terrain)) in game.terrain.iter().enumerate() {
        let mut effects = on_attack(terrain.shift, terrain.die_modifier);
        effects.extend(
            terrain
                .defense_times
                .filter(|&times| times != 1.0)
                .map(|times| format!("defence × {times}")),
        );
        effects.extend(terrain.blocks_sight.then(|| "blocks sight".into()));
        let morale = game
            .rules
            .morale
            .as_ref()
            .and_then(|morale| morale.modifiers.terrain.get(id))
            .filter(|&&it| it != 0);
        effects.extend(
            morale.map(|modifier| format!("{modifier:+} to a morale roll").replace('-', "−")),
        );
        let swatch = Cell::Swatch(
            sandtable_scene::terrain_swatch(sandtable_scene::terrain_look(game, index)),
            Rect::new(-1.04, -0.9, 1.04, 0.9),
        );
        add(
            swatch,
            game.name_of(Kind::Terrain, id),
            &terrain.cost,
            "",
            effects,
        );
    }
    for (index, (id, hexside)) in game.hexsides.iter().enumerate() {
        let mut effects = on_attack(hexside.shift, hexside.die_modifier);
        if let Some(times) = hexside.defense_times
            && times != 1.0
        {
            effects.push(format!(
                "defence × {times} if all attack across it, unless the terrain gives more"
            ));
        }
        effects.extend(hexside.one_way.then(|| "counts one way only".into()));
        let name = format!("{} hexside", game.name_of(Kind::Hexside, id));
        add(
            on_ground(sandtable_scene::hexside_swatch(
                sandtable_scene::hexside_look(game, index),
            )),
            name,
            &hexside.cost,
            "+",
            effects,
        );
    }
    for (index, (id, road)) in game.roads.iter().enumerate() {
        let effects = vec!["its cost replaces that of terrain and hexside".into()];
        add(
            on_ground(sandtable_scene::road_swatch(sandtable_scene::road_look(
                game, index,
            ))),
            game.name_of(Kind::Road, id),
            &road.cost,
            "",
            effects,
        );
    }
    if rows.is_empty() {
        return;
    }
    let costs = classes
        .iter()
        .map(|class| class.map_or("Cost".into(), |class| name_or_id(None, class)));
    let headings: Vec<_> = ["".into(), "Terrain".into()]
        .into_iter()
        .chain(costs)
        .chain(["Effects".to_owned()])
        .collect();
    flow.title(game.title(), "Terrain effects");
    flow.table(&headings, rows);
    super::legend::map_key(flow, subject);
    flow.text(
        "Costs are movement points. Shifts and modifiers apply to attacks on the hex or across the hexside.",
        SMALL,
    );
    flow.gap(3.0);
    for remark in &remarks(game) {
        flow.text(remark, PLAIN);
    }
}

fn on_ground(swatch: Drawing) -> Cell {
    let mut drawing = Drawing::default();
    let shown = Rect::from_center_size(Point::ZERO, (1.5, 1.0));
    drawing.fill(Drawing::square(shown), ink::LEVELS[0]);
    drawing.shapes.extend(swatch.shapes);
    Cell::Swatch(drawing, shown)
}

/// The rules that bear on every move.
fn remarks(game: &Game) -> Vec<String> {
    let rules = &game.rules;
    let mut remarks = Vec::new();
    let mut add = |topic: &str, clauses: Vec<Option<String>>| {
        let clauses: Vec<_> = clauses.into_iter().flatten().collect();
        remarks.extend((!clauses.is_empty()).then(|| format!("{topic}: {}.", clauses.join("; "))));
    };
    let extra = |points: f64, what: &str| (points != 0.0).then(|| format!("+{points} {what}"));
    if let Some(elevation) = &rules.elevation {
        let shift = |shift, way| {
            on_attack(shift, 0)
                .pop()
                .map(|shift| format!("attacks {way} {shift}"))
        };
        add(
            "Elevation",
            vec![
                extra(elevation.up_cost, "for each level climbed off a road"),
                extra(elevation.down_cost, "for each level descended off a road"),
                shift(elevation.uphill_shift, "uphill"),
                shift(elevation.downhill_shift, "downhill"),
                elevation
                    .blocks_sight
                    .then(|| "higher ground blocks sight".into()),
            ],
        );
    }
    add(
        "Enemy zones of control",
        vec![
            rules.zoc.stop.then(|| "entering one ends a move".into()),
            rules
                .zoc
                .lock
                .then(|| "a unit that starts in one may not move".into()),
            extra(rules.zoc.enter_cost, "to enter one"),
            extra(rules.zoc.leave_cost, "to leave one"),
            rules
                .zoc
                .blocks_retreat
                .then(|| "they bar a retreat".into()),
        ],
    );
    if let Some(stacking) = &rules.stacking {
        let noun = if stacking.by == StackingMeasure::Units {
            "combat unit"
        } else {
            "strength point"
        };
        let when = if stacking.checked == StackingCheck::Always {
            "at every step"
        } else {
            "when a phase ends"
        };
        add(
            "Stacking",
            vec![
                stacking
                    .limit
                    .map(|limit| format!("at most {} in a hex, {when}", counted(limit, noun))),
            ],
        );
    }
    remarks
}

pub fn tables(flow: &mut Flow, subject: &Subject) {
    let game = subject.game();
    for (index, (id, table)) in game.tables.iter().enumerate() {
        if index == 0 {
            flow.title(game.title(), "Combat tables");
        }
        let column = table.kind.map_or("", |kind| match kind {
            TableKind::Odds => "Find the column by the odds, rounded down.",
            TableKind::Difference => {
                "Find the column by the attacker's strength less the defender's."
            }
            TableKind::Strength => "Find the column by the attacker's strength.",
        });
        flow.heading("", &game.name_of(Kind::Table, id));
        flow.leading(|flow| {
            flow.text(
                &[column.to_owned()]
                    .into_iter()
                    .chain(modifiers(game, id))
                    .collect::<Vec<_>>()
                    .join(" "),
                PLAIN,
            );
            flow.gap(4.0);
        });
        let headings: Vec<_> = [table.die.unwrap_or_default().to_string()]
            .into_iter()
            .chain(table.columns.clone())
            .collect();
        let row = |(roll, cells): (i32, &[String])| {
            let cell = |column: usize| {
                cells
                    .get(column)
                    .map_or("–", |cell| if cell.trim() == "-" { "–" } else { cell })
                    .into()
            };
            [Cell::strong(roll.to_string())]
                .into_iter()
                .chain((0..table.columns.len()).map(cell))
                .collect()
        };
        flow.grid(
            &headings,
            table.rows_by_roll().into_iter().map(row).collect(),
        );
    }
    let results = game.results.iter().map(|(id, result)| {
        let name = result.name.clone().unwrap_or_default();
        vec![
            Cell::strong(id.as_str()),
            name.into(),
            effects(result.attacker).into(),
            effects(result.defender).into(),
        ]
    });
    flow.table(&["Result", "", "Attacker", "Defender"], results.collect());
    let procedures = procedures::of_melee(game).into_iter();
    let rows: Vec<Row> = procedures
        .map(|(name, text)| vec![Cell::strong(name), text.into()])
        .collect();
    if !rows.is_empty() {
        flow.table(&["In melee", ""], rows);
    }
}

/// What the rules that use a table add to it.
fn modifiers(game: &Game, table: &TableId) -> Vec<String> {
    let melee = game
        .rules
        .combat
        .as_ref()
        .map(|it| (&it.table, it.below_first_column, &it.matchups));
    let fire = game
        .rules
        .fire
        .as_ref()
        .map(|it| (&it.table, it.below_first_column, &it.matchups));
    let mut sentences = indexmap::IndexSet::new();
    for (_, below, matchups) in [melee, fire]
        .into_iter()
        .flatten()
        .filter(|(used, ..)| used.as_ref() == Some(table))
    {
        sentences.insert(String::from(match below {
            BelowFirstColumn::Refused => "Less than the first column is not allowed.",
            BelowFirstColumn::FirstColumn => "Less than the first column uses the first.",
            BelowFirstColumn::NoEffect => "Less than the first column has no effect.",
        }));
        sentences.extend(matchups.iter().map(
            |Matchup {
                 attacker,
                 defender,
                 shift,
                 die_modifier,
             }| {
                let [attacker, defender] = [attacker, defender]
                    .map(|it| it.as_ref().map(|id| game.name_of(Kind::UnitType, id)));
                let attacker = attacker.unwrap_or("Any unit".into());
                let defender = defender.unwrap_or("any unit".into());
                format!(
                    "{attacker} against {}: {}.",
                    defender.to_lowercase(),
                    on_attack(*shift, *die_modifier).join(", ")
                )
            },
        ));
    }
    sentences.into_iter().collect()
}

fn effects(effects: Effects) -> String {
    let some = |count: u32, verb: &str, noun: &str| {
        (count > 0).then(|| format!("{verb} {}", counted(count, noun)))
    };
    let clauses = [
        effects.eliminate.then(|| "all are eliminated".into()),
        some(effects.lose, "lose", "step"),
        effects
            .match_losses
            .then(|| "lose as much strength as the other side".into()),
        some(effects.disrupt, "disrupt", "unit"),
        effects.check.then(|| "all check morale".into()),
        some(effects.rout, "rout", "unit"),
        some(effects.retreat, "retreat", "hex"),
    ];
    sentence(clauses.into_iter().flatten().collect())
}
