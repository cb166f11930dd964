//! What the game's own table does to a defender, column by column, for judging attacks that the
//! enemy has yet to make.

use super::valuation::{CellEffects, DISRUPTION, FAILS, RETREAT, ROUT, number, rolls_of};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Effects, TableKind};
use sandtable_rules::board::{Board, Table};
use sandtable_rules::rules::Situation;

/// What a column does on average.
#[derive(Clone, Copy, Default)]
pub(super) struct Column {
    /// The share of its worth that each defender loses, and that one of them loses besides.
    pub on_all: f32,
    pub on_one: f32,
    /// The attacker's loss, in units.
    pub on_attacker: f32,
    /// The chance of a retreat, and of the hex being emptied in any way.
    pub retreats: f32,
    pub empties: f32,
}

impl Column {
    fn toward(self, other: Self, share: f32) -> Self {
        let between = |from: f32, to: f32| from + share * (to - from);
        Self {
            on_all: between(self.on_all, other.on_all),
            on_one: between(self.on_one, other.on_one),
            on_attacker: between(self.on_attacker, other.on_attacker),
            retreats: between(self.retreats, other.retreats),
            empties: between(self.empties, other.empties),
        }
    }
}

pub(super) struct Attrition {
    kind: TableKind,
    /// Each column, with the odds, difference or strength that reaches it.
    columns: Vec<(f32, Column)>,
}

/// What a hex does for its defenders.
pub(super) struct Shelter {
    /// In columns, with a point on the die taken as half of one.
    pub columns: f32,
    pub times: f32,
}

impl Shelter {
    pub fn of(situation: &Situation, hex: Hex) -> Self {
        let ground = situation.board.ground();
        let mut columns = 0.0_f32;
        let mut times = 1.0_f32;
        for &kind in ground.terrain(hex) {
            let cover = situation.chart.terrain_cover[kind];
            columns = columns.max(-cover.shift as f32 - 0.5 * cover.die_modifier as f32);
            times = times.max(cover.defense_times.map_or(1.0, number));
        }
        if let Some(rule) = situation.chart.rules.elevation
            && rule.uphill_shift < 0
            && ground.level(hex) > 0
        {
            let is_lower = |&next: &Hex| ground.level(next) < ground.level(hex);
            let slopes = ground.neighbours(hex).filter(is_lower).count().min(4);
            columns -= rule.uphill_shift as f32 * slopes as f32 / 5.0;
        }
        Self { columns, times }
    }

    /// The same in one number, from 0 up.
    pub fn worth(&self) -> f32 {
        (0.4 * self.columns + self.times - 1.0).min(2.0)
    }
}

impl Attrition {
    /// It reads the table of melee or, in a game without one, that of fire.
    pub fn new(board: &Board) -> Self {
        let chart = board.chart(board.first_turn());
        let Some(table) = chart.melee_table.as_ref().or(chart.fire_table.as_ref()) else {
            return Self {
                kind: TableKind::Odds,
                columns: Vec::new(),
            };
        };
        let mut units = 0.0;
        let mut steps = 0.0;
        for unit in board.units().filter(|&unit| board.is_combat(unit)) {
            units += 1.0;
            steps += board.counter(unit).steps() as f32;
        }
        let a_step = units / f32::max(steps, 1.0);
        let mut columns = Vec::new();
        for (index, heading) in table.headings.iter().enumerate() {
            let reached_at = heading.above as f32 / heading.below as f32;
            columns.push((reached_at, read_column(board, table, index, a_step)));
        }
        Self {
            kind: table.kind,
            columns,
        }
    }

    /// What an attack of some strength would do in a hex. Its strength is a guess, so the columns
    /// shade into each other.
    pub fn against(&self, situation: &Situation, hex: Hex, attack: f32, defense: f32) -> Column {
        if attack <= 0.0 || self.columns.is_empty() {
            return Column::default();
        }
        let shelter = Shelter::of(situation, hex);
        let defense = defense * shelter.times;
        let measure = match self.kind {
            TableKind::Odds => attack / defense.max(0.01),
            TableKind::Difference => attack - defense,
            TableKind::Strength => attack,
        };
        let reached = self.columns.partition_point(|&(at, _)| at <= measure);
        if reached == 0 {
            return Column::default();
        }
        let (low, _) = self.columns[reached - 1];
        let beyond = match self.columns.get(reached) {
            Some(&(high, _)) => (measure - low) / (high - low),
            None => 0.0,
        };
        let place = ((reached - 1) as f32 + beyond - shelter.columns).max(0.0);
        let last = self.columns.len() - 1;
        let (_, column) = self.columns[(place as usize).min(last)];
        let (_, next) = self.columns[(place as usize + 1).min(last)];
        column.toward(next, place.fract())
    }
}

/// The share of its worth that each unit of a party loses, and that one of them loses besides.
struct Loss {
    on_all: f32,
    on_one: f32,
}

/// `a_step` is the share of an average unit that one step is.
fn loss(effects: Effects, a_step: f32) -> Loss {
    if effects.eliminate {
        return Loss {
            on_all: 1.0,
            on_one: 0.0,
        };
    }
    let mut on_all = 0.0;
    if effects.check {
        on_all += FAILS * DISRUPTION;
    }
    if effects.retreat > 0 {
        on_all += RETREAT;
    }
    let on_one = effects.lose as f32 * a_step
        + effects.disrupt as f32 * DISRUPTION
        + effects.rout as f32 * ROUT
        + f32::from(effects.match_losses);
    Loss {
        on_all,
        on_one: on_one.min(1.0),
    }
}

fn read_column(board: &Board, table: &Table, index: usize, a_step: f32) -> Column {
    let die = table.printed.die.unwrap_or_default();
    let mut column = Column::default();
    for (roll, chance) in rolls_of(die) {
        let Some(cell) = table.row(roll).and_then(|(_, cells)| cells.get(index)) else {
            continue;
        };
        let CellEffects { attacker, defender } = CellEffects::of(board, cell);
        let defenders_loss = loss(defender, a_step);
        column.on_all += chance * defenders_loss.on_all;
        column.on_one += chance * defenders_loss.on_one;
        let attackers_loss = loss(attacker, a_step);
        column.on_attacker += chance * (attackers_loss.on_all + attackers_loss.on_one);
        if defender.retreat > 0 && !defender.eliminate {
            column.retreats += chance;
        }
        if defender.eliminate || defender.retreat > 0 || defender.rout > 0 {
            column.empties += chance;
        }
    }
    column
}
