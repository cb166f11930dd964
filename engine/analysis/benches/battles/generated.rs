//! A small battle that is made from a seed. Red comes from the east for towns that Blue holds, or
//! that nobody does. The map, the armies, the rules and the table all vary.

use super::base_game::BASE_GAME;
use super::battle::Battle;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use sandtable_analysis::bots::Dice;

struct Maker {
    dice: Dice,
    columns: u32,
    rows: u32,
    towns: Vec<(u32, u32)>,
}

pub fn generated(seed: u64) -> Battle {
    Battle::new(format!("generated {seed}"), &game(seed), "main")
}

fn game(seed: u64) -> String {
    let mut dice = Dice::seed_from_u64(seed);
    let columns = dice.random_range(12..=20);
    let rows = dice.random_range(9..=14);
    let mut towns = Vec::new();
    for _ in 0..dice.random_range(1..=3) {
        let column = dice.random_range(columns / 3..=columns / 2);
        towns.push((column, dice.random_range(2..rows)));
    }
    let mut maker = Maker {
        dice,
        columns,
        rows,
        towns,
    };
    [
        BASE_GAME.into(),
        maker.map(),
        maker.rules(),
        maker.scenario(),
    ]
    .concat()
}

fn label((column, row): (u32, u32)) -> String {
    format!("{column:02}{row:02}")
}

impl Maker {
    fn road_row(&self) -> u32 {
        self.towns[0].1
    }

    fn map(&mut self) -> String {
        let mut terrain = String::new();
        for row in 1..=self.rows {
            for column in 1..=self.columns {
                let is_near_the_edge = column <= 2 || column > self.columns - 2;
                terrain += match self.dice.random_range(0..100) {
                    _ if self.towns.contains(&(column, row)) => "t ",
                    0..18 => "w ",
                    18..22 if !is_near_the_edge && row != self.road_row() => "~ ",
                    _ => ". ",
                };
            }
            terrain.push('\n');
        }
        let road = (1..=self.columns).map(|column| label((column, self.road_row())));
        let road = Vec::from_iter(road).join(" ");
        let Self { columns, rows, .. } = self;
        format!(
            "[map]
            hexes = 'flat'
            shifted = 'even'
            columns = {columns}
            rows = {rows}
            zones = {{ west.edge = 'west', east.edge = 'east' }}
            roads.road = ['{road}']
            terrain = '''\n{terrain}'''\n"
        )
    }

    fn rules(&mut self) -> String {
        let tables = ["retreats", "attrition", "difference"];
        let table = tables.choose(&mut self.dice).unwrap();
        let limit = self.dice.random_range(1..=2);
        let locks = self.dice.random_bool(0.4);
        let is_compulsory = locks && self.dice.random_bool(0.6);
        let blocks_retreat = self.dice.random_bool(0.7);
        let mut rules = format!(
            "[rules]
            sequence = ['red-move', 'red-combat', 'blue-move', 'blue-combat']
            stacking = {{ limit = {limit}, checked = 'end-of-phase' }}
            zoc = {{ stop = true, lock = {locks}, blocks_retreat = {blocks_retreat} }}
            combat.table = '{table}'
            combat.advance = true
            combat.compulsory = {is_compulsory}
            combat.support.types = ['artillery']\n"
        );
        if self.dice.random_bool(0.35) {
            rules += "supply.sources = { blue = 'west', red = 'east' }
                supply.cut_by_zoc = true
                supply.times = { attack = 0.5, defense = 0.5 }\n";
        }
        rules
    }

    fn unit(&mut self, id: &str, formation: &str) -> String {
        let strength = self.dice.random_range(3..=6);
        let reduced = strength / 2;
        let factors = match self.dice.random_range(0..10) {
            0..2 => format!("type = 'cavalry', combat = [{}, 1], move = 6", strength - 1),
            2 => format!("type = 'artillery', combat = {reduced}, range = 3, move = 3"),
            _ => format!("type = 'infantry', combat = [{strength}, {reduced}], move = 4"),
        };
        format!("{id} = {{ formation = '{formation}', {factors} }}\n")
    }

    /// The hexes in which a side may be set up, the first first.
    fn camp(&mut self, side: &str, holds_towns: bool) -> Vec<(u32, u32)> {
        let columns = match side {
            "blue" => [1, 2],
            _ => [self.columns - 1, self.columns],
        };
        let mut hexes = Vec::new();
        for column in columns {
            hexes.extend((1..=self.rows).map(|row| (column, row)));
        }
        hexes.shuffle(&mut self.dice);
        if side == "blue" && holds_towns {
            self.towns.dedup();
            hexes.splice(0..0, self.towns.clone());
        }
        hexes
    }

    fn scenario(&mut self) -> String {
        let holds_towns = self.dice.random_bool(0.6);
        let has_track = self.dice.random_bool(0.5);
        let blues = self.dice.random_range(7..=14);
        let more_reds = if holds_towns { 2..=4 } else { 0..=2 };
        let reds = blues + self.dice.random_range(more_reds);
        let turns = self.dice.random_range(7..=10);
        let mut units = String::from("[units]\n");
        let mut scenario = format!("[scenarios.main]\nturns = {turns}\n");
        for (side, count) in [("blue", blues), ("red", reds)] {
            let ids = Vec::from_iter((0..count).map(|number| format!("{side}-{number}")));
            for id in &ids {
                units += &self.unit(id, &format!("{side}s"));
            }
            let (at_hand, late) = ids.split_at(count * 2 / 3);
            for (id, hex) in at_hand.iter().zip(self.camp(side, holds_towns)) {
                scenario += &format!("setup.{id} = '{}'\n", label(hex));
            }
            let (enter, turn) = match side {
                "blue" => ("west", self.dice.random_range(3..=5)),
                _ if has_track => ("camp", 2),
                _ => ("east", self.dice.random_range(2..=4)),
            };
            scenario += &format!(
                "reinforcements.{side} = {{ turn = {turn}, units = {late:?}, enter = '{enter}' }}\n"
            );
        }
        scenario += &self.victory(holds_towns);
        if has_track {
            scenario += &self.track();
        }
        units + &scenario
    }

    fn victory(&mut self, holds_towns: bool) -> String {
        let towns = Vec::from_iter(self.towns.iter().copied().map(label));
        let points = self.dice.random_range(2..=6);
        let mut victory =
            format!("victory.towns = {{ for = 'hexes', where = {towns:?}, points = {points} }}\n");
        if holds_towns {
            victory = victory.replace(" }", ", held_by = 'blue' }");
        }
        if self.dice.random_bool(0.75) {
            victory += "victory.losses = { for = 'eliminated', points = 1 }\n";
        }
        victory
    }

    fn track(&self) -> String {
        let gate = label((self.columns, self.road_row()));
        format!(
            "command_points.red = {{ start = 0, per_turn = 0, max = 9 }}
            [tracks.road]
            side = 'red'
            die = 'd6'
            speed = {{ normal = 1, mounted = 2 }}
            links = ['camp ford gate']
            boxes.camp.kind = 'town'
            boxes.ford = {{ kind = 'delay', delay = '1-3' }}
            boxes.gate = {{ kind = 'entry', hexes = ['{gate}'] }}\n"
        )
    }
}
