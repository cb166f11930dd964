//! Large games that look like real ones: country with woods, hills, lakes, rivers, towns and roads, and two armies
//! that face each other down the middle. The same seed and size give the same file.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use sandtable_format::hex::{Hex, Layout, Numbering};
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub struct Size {
    /// Columns, and rows.
    pub side: i32,
    pub units: usize,
    pub boxes: usize,
    pub addenda: usize,
    /// Beyond the one that every game has.
    pub variants: usize,
    /// Each is played as of another date.
    pub examples: usize,
    /// Beyond the main one, on which they are based.
    pub scenarios: usize,
}

impl Size {
    pub const MONSTER: Self = Self {
        side: 700,
        units: 10_000,
        boxes: 20,
        addenda: 20,
        variants: 0,
        examples: 0,
        scenarios: 0,
    };
}

/// Symbol, id and the rest of its entry.
pub const TERRAINS: [(&str, &str, &str); 6] = [
    (".", "clear", "move = 1"),
    (
        "w",
        "woods",
        "move = { foot = 2, horse = 3 }, shift = -1, blocks_sight = true",
    ),
    ("r", "rough", "move = 2, shift = -1"),
    ("m", "marsh", "move = { foot = 3, horse = 'no' }"),
    ("~", "lake", "move = 'no'"),
    (
        "t",
        "town",
        "move = 1, defense_times = 2, blocks_sight = true",
    ),
];
const CLEAR: usize = 0;
const MARSH: usize = 3;
const LAKE: usize = 4;
const TOWN: usize = 5;
/// Towns are about this many hexes apart.
const TOWN_SPACING: i32 = 14;
const UNITS_IN_A_DIVISION: usize = 10;
const DIVISIONS_IN_A_CORPS: usize = 5;

pub struct Generated {
    pub text: String,
    /// For each hex, row by row, its place in [`TERRAINS`].
    pub terrain: Vec<usize>,
    /// Hexes where a unit of the side that moves first stands alone, far from the enemy.
    pub reserves: Vec<Hex>,
}

pub fn generate(size: Size, seed: u64) -> Generated {
    let mut maker = Maker::new(size, seed);
    let hexsides = maker.rivers();
    let roads = maker.roads();
    let labels = maker.labels();
    let (forces, scenario, reserves) = maker.armies();
    let terrains = TERRAINS
        .map(|(symbol, id, rest)| format!("{id} = {{ symbol = '{symbol}', {rest} }}"))
        .join("\n");
    let text = [
        HEAD.replace("SIDE", &size.side.to_string()),
        format!(
            "terrain = '''\n{}'''",
            maker.grid(|index| TERRAINS[maker.terrain[index]].0.into())
        ),
        format!(
            "elevation = '''\n{}'''",
            maker.grid(|index| maker.levels[index].to_string())
        ),
        format!(
            "[map.hexsides]\n{hexsides}\n[map.roads]\n{roads}\n[map.labels]\n{labels}\n[terrain]\n{terrains}"
        ),
        CHARTS.into(),
        forces,
        maker.track(),
        rules_of_the_ford(),
        scenario,
        maker.addenda(),
        variants_examples_and_scenarios(size),
    ];
    Generated {
        text: text.join("\n"),
        terrain: maker.terrain,
        reserves,
    }
}

const HEAD: &str = "format = 1
title = 'The Long Front'

[sides]
red = { name = 'Red', color = '#a8443a', home = 'east-edge' }
blue = { name = 'Blue', color = '#3b6ea5', home = 'west-edge' }

[map]
columns = SIDE
rows = SIDE
metres_per_hex = 2000
zones = { west-edge = { edge = 'west' }, east-edge = { edge = 'east' } }";

const CHARTS: &str = "
[hexsides]
river = { move = { foot = 3, horse = 'no' }, shift = -2 }
stream = { move = 1, shift = -1 }

[roads]
road = { move = 0.5 }
trail = { move = 1 }

[unit_types]
infantry = { moves_as = 'foot' }
artillery = { moves_as = 'foot' }
cavalry = { moves_as = 'horse', mounted = true }
leader = { role = 'leader', moves_as = 'horse' }

[variants.dry-summer]
name = 'Dry summer'
changes = [{ path = 'hexsides.stream.move', to = 0 }]
";

/// Its sequence, rules, tables and results, and supply besides.
fn rules_of_the_ford() -> String {
    let ford = include_str!("../../sample_scenarios/ford.toml");
    let supply = "[rules.supply]\nsources = { red = 'east-edge', blue = 'west-edge' }\ncut_by_zoc = true\ntimes = { attack = 0.5 }\n";
    format!(
        "{}{supply}",
        &ford[ford.find("[rules]").unwrap()..ford.find("[rulebook").unwrap()]
    )
}

fn date_of(addendum: usize) -> String {
    let month = addendum / 28;
    format!(
        "{}-{:02}-{:02}",
        2000 + month / 12,
        1 + month % 12,
        1 + addendum % 28
    )
}

fn variants_examples_and_scenarios(size: Size) -> String {
    let mut text = String::new();
    for number in 0..size.variants {
        let unit = number % (size.units / 2);
        text += &format!(
            "[variants.v{number}]\nchanges = [{{ path = 'units.blue{unit}.move', to = 6 }}]\n"
        );
    }
    for number in 0..size.examples {
        let date = date_of(number);
        text += &format!("[examples.e{number}]\nrecord = '''\nas-of {date}\nend\n'''\n");
    }
    for number in 0..size.scenarios {
        text += &format!("[scenarios.s{number}]\nbased_on = 'main'\nturns = 21\n");
    }
    text
}

struct Maker {
    size: Size,
    random: Pcg64,
    layout: Layout,
    numbering: Numbering,
    terrain: Vec<usize>,
    levels: Vec<i32>,
    /// In rows from the north.
    towns: Vec<Vec<Hex>>,
}

/// For each hex, a number from 0 to 1 that changes smoothly over about `spacing` hexes.
fn swell(random: &mut Pcg64, side: i32, spacing: i32) -> Vec<f64> {
    let knots = (side / spacing + 2) as usize;
    let heights: Vec<f64> = (0..knots * knots).map(|_| random.random()).collect();
    let at = |index: i32| {
        let [(x, across), (y, down)] = [index % side, index / side].map(|along| {
            (
                (along / spacing) as usize,
                f64::from(along % spacing) / f64::from(spacing),
            )
        });
        let row = |y: usize| {
            heights[y * knots + x] * (1.0 - across) + heights[y * knots + x + 1] * across
        };
        row(y) * (1.0 - down) + row(y + 1) * down
    };
    (0..side * side).map(at).collect()
}

fn list(id: &str, members: impl IntoIterator<Item = String>) -> String {
    format!(
        "{id} = [\n{}]\n",
        String::from_iter(members.into_iter().map(|member| format!("  '{member}',\n")))
    )
}

impl Maker {
    fn new(size: Size, seed: u64) -> Self {
        let mut random = Pcg64::seed_from_u64(seed);
        let side = size.side;
        let layout = Layout::default();
        let [height, growth, grain] = [24, 7, 2].map(|spacing| swell(&mut random, side, spacing));
        let kind = |index: usize| match (
            height[index] * 0.9 + grain[index] * 0.1,
            growth[index] + grain[index] * 0.3,
        ) {
            _ if [0, side - 1].contains(&(index as i32 % side)) => CLEAR,
            (..0.15, _) => LAKE,
            (..0.2, _) => MARSH,
            (_, 0.82..) => 1,
            (0.7.., ..0.55) => 2,
            _ => CLEAR,
        };
        let mut terrain: Vec<_> = (0..height.len()).map(kind).collect();
        let levels = height
            .iter()
            .map(|height| ((height - 0.4) * 6.0).max(0.0) as i32)
            .collect();
        let mut town = |column: i32, row: i32| {
            let [column, row] = [column, row]
                .map(|cell| cell * TOWN_SPACING + random.random_range(2..TOWN_SPACING - 2));
            terrain[(row * side + column) as usize] = TOWN;
            Hex::new(column, row)
        };
        let cells = side / TOWN_SPACING;
        let towns = (0..cells)
            .map(|row| (0..cells).map(|column| town(column, row)).collect())
            .collect();
        let numbering = Numbering::new(Default::default(), layout, side, side);
        Self {
            size,
            random,
            layout,
            numbering,
            terrain,
            levels,
            towns,
        }
    }

    fn label(&self, hex: Hex) -> String {
        self.numbering.label(hex)
    }

    fn index(&self, hex: Hex) -> usize {
        (hex.row * self.size.side + hex.column) as usize
    }

    fn is_on_map(&self, hex: Hex) -> bool {
        [hex.column, hex.row]
            .iter()
            .all(|along| (0..self.size.side).contains(along))
    }

    fn grid(&self, word: impl Fn(usize) -> String) -> String {
        let words: Vec<_> = (0..self.terrain.len()).map(word).collect();
        words
            .chunks(self.size.side as usize)
            .map(|row| row.join(" ") + "\n")
            .collect()
    }

    /// Rivers wind from north to south, and streams from west to east.
    fn rivers(&mut self) -> String {
        let side = self.size.side;
        let layout = self.layout;
        let mut taken = BTreeSet::new();
        let courses = [("river", 60), ("stream", 45)].map(|(kind, spacing)| {
            let mut pairs = Vec::new();
            for mut across in (spacing / 2..side).step_by(spacing as usize) {
                let bend = |along| {
                    across += self.random.random_range(-3..=3);
                    layout.corner(
                        if kind == "river" {
                            Hex::new(across, along)
                        } else {
                            Hex::new(along, across)
                        },
                        0,
                    )
                };
                let bends: Vec<_> = (0..side).step_by(5).map(bend).collect();
                let sides = bends
                    .windows(2)
                    .flat_map(|reach| layout.border(reach[0], reach[1]));
                let sides = sides.filter(|side| {
                    side.hexes().iter().all(|&hex| self.is_on_map(hex)) && taken.insert(*side)
                });
                pairs.extend(sides.map(|side| side.hexes().map(|hex| self.label(hex)).join("/")));
            }
            list(kind, pairs)
        });
        courses.concat()
    }

    /// Most towns are joined to the next to the east and to the south, on causeways if need be.
    fn roads(&mut self) -> String {
        let mut chains = [Vec::new(), Vec::new()];
        for (row, column) in (0..self.towns.len())
            .flat_map(|row| (0..self.towns.len()).map(move |it| (row, it)))
            .collect::<Vec<_>>()
        {
            for (line, next) in [
                (row, self.towns[row].get(column + 1)),
                (column, self.towns.get(row + 1).map(|it| &it[column])),
            ] {
                let is_main = line % 3 == 0;
                let Some(&next) = next.filter(|_| is_main || self.random.random_bool(0.5)) else {
                    continue;
                };
                let way = self.layout.line(self.towns[row][column], next);
                for index in way.iter().map(|&hex| self.index(hex)).collect::<Vec<_>>() {
                    self.terrain[index] = if self.terrain[index] == LAKE {
                        CLEAR
                    } else {
                        self.terrain[index]
                    };
                }
                chains[usize::from(!is_main)]
                    .push(Vec::from_iter(way.iter().map(|&hex| self.label(hex))).join(" "));
            }
        }
        let [roads, trails] = chains;
        list("road", roads) + &list("trail", trails)
    }

    fn labels(&mut self) -> String {
        let starts = [
            "Alder", "Bram", "Cold", "Dun", "Elm", "Fen", "Gar", "Hart", "Kirk", "Mill", "Oak",
            "Stan",
        ];
        let ends = [
            "bury", "by", "cote", "field", "ford", "ham", "ley", "stead", "thorpe", "wick",
        ];
        let towns = self.towns.concat();
        let named = towns.into_iter().map(|town| {
            let start = self.random.random_range(0..starts.len());
            let end = self.random.random_range(0..ends.len());
            format!("{} = '{}{}'\n", self.label(town), starts[start], ends[end])
        });
        named.collect()
    }

    /// Formations and units; the scenario; and the reserves. Every fifth division arrives later.
    fn armies(&mut self) -> (String, String, Vec<Hex>) {
        let mut formations = String::from("[formations]\n");
        let mut units = String::from("[units]\n");
        let mut setup = String::new();
        let mut later = String::new();
        let mut reserves = Vec::new();
        let mut taken = BTreeSet::new();
        let side = self.size.side;
        let count = self.size.units / 2;
        // An army is about as thick on the ground whatever its size, as far as the map has room.
        let depth = (8 * count as i32 / side).clamp(12, side / 2 - 3);
        for (army, way, edge) in [("red", 1, "east-edge"), ("blue", -1, "west-edge")] {
            formations += &format!("{army}-army = {{ name = '{army} army', side = '{army}' }}\n");
            let mut last = None;
            for number in 0..count {
                let division = number / UNITS_IN_A_DIVISION;
                let rank = number % UNITS_IN_A_DIVISION;
                let corps = division / DIVISIONS_IN_A_CORPS;
                if number % (UNITS_IN_A_DIVISION * DIVISIONS_IN_A_CORPS) == 0 {
                    formations += &format!(
                        "{army}-c{corps} = {{ name = 'Corps {corps}', parent = '{army}-army' }}\n"
                    );
                }
                let id = format!("{army}-d{division}");
                let is_late = division % 5 == 4;
                if rank == 0 {
                    formations += &format!(
                        "{id} = {{ name = 'Division {division}', parent = '{army}-c{corps}' }}\n"
                    );
                }
                if rank == 0 && is_late {
                    let enter = if army == "red" && corps.is_multiple_of(10) {
                        "box0"
                    } else {
                        edge
                    };
                    later += &format!(
                        "{id} = {{ turn = {}, units = ['{id}'], enter = '{enter}' }}\n",
                        2 + corps % 9
                    );
                }
                let strength = self.random.random_range(3..8);
                let factors = match rank {
                    0 => "type = 'leader', command = 1, move = 8".into(),
                    1 => {
                        "type = 'artillery', combat = 1, fire = 3, range = 3, move = 4, morale = 3"
                            .into()
                    }
                    2 | 3 => {
                        format!("type = 'cavalry', combat = [{strength}, 2], move = 8, morale = 4")
                    }
                    _ => format!(
                        "type = 'infantry', combat = [{strength}, 2], move = 5, morale = [4, 3]"
                    ),
                };
                units += &format!(
                    "{army}{number} = {{ name = '{rank}/{}', formation = '{id}', {factors} }}\n",
                    2 * division + usize::from(way < 0)
                );
                if is_late {
                    continue;
                }
                let hex = last.take().filter(|_| rank % 4 == 1).unwrap_or_else(|| {
                    let row = (number * side as usize / count) as i32;
                    let near = (0..).map(|tries| {
                        let reach = 4 + tries / 8;
                        let column = side / 2 + way * self.random.random_range(2..depth + 2);
                        Hex::new(
                            column,
                            (row + self.random.random_range(-reach..=reach)).clamp(0, side - 1),
                        )
                    });
                    let is_dry = |hex: &Hex| {
                        ![LAKE, MARSH]
                            .contains(&self.terrain[(hex.row * side + hex.column) as usize])
                    };
                    near.filter(is_dry).find(|&hex| taken.insert(hex)).unwrap()
                });
                last = Some(hex);
                setup += &format!("{army}{number} = '{}'\n", self.label(hex));
                reserves.extend(
                    (army == "red" && rank == 2 && hex.column > side / 2 + 8).then_some(hex),
                );
            }
        }
        let towns = self
            .towns
            .iter()
            .map(|row| format!("'{}'", self.label(row[row.len() / 2])));
        let scenario = format!(
            "[scenarios.main]\nname = 'The whole front'\nturns = 20\n\n[scenarios.main.setup]\n{setup}
[scenarios.main.reinforcements]\n{later}
[scenarios.main.conditions.mud]\nturns = '8-10'\nchanges = [{{ path = 'terrain.clear.move', to = 2 }}]\n
[scenarios.main.victory]\ntowns = {{ for = 'hexes', where = [{}], points = 5 }}\nlosses = {{ for = 'eliminated', points = 1 }}\n",
            towns.collect::<Vec<_>>().join(", ")
        );
        (formations + "\n" + &units, scenario, reserves)
    }

    /// Roads of ten boxes each, from one camp to the east edge.
    fn track(&self) -> String {
        let mut boxes = String::from("box0 = { name = 'Camp', kind = 'town' }\n");
        let mut links = Vec::new();
        let roads = (self.size.boxes / 10).max(1);
        for road in 0..roads {
            let ids: Vec<_> = (1..=10)
                .map(|step| format!("box{}", road * 10 + step))
                .collect();
            let entry = self.label(Hex::new(
                self.size.side - 1,
                (road * self.size.side as usize / roads) as i32,
            ));
            for (step, id) in ids.iter().enumerate() {
                boxes += &match step {
                    4 => format!("{id} = {{ kind = 'delay', delay = '1-2' }}\n"),
                    9 => format!("{id} = {{ kind = 'entry', hexes = ['{entry}'] }}\n"),
                    _ => format!("{id} = {{ kind = 'travel' }}\n"),
                };
            }
            links.push(format!("box0 {}", ids.join(" ")));
        }
        let head = "[tracks.approach]\nside = 'red'\ndie = 'd6'\nspeed = { normal = 2, mounted = 3, leader = 3 }";
        format!(
            "{head}\n{}\n[tracks.approach.boxes]\n{boxes}",
            list("links", links)
        )
    }

    /// By turns they correct a counter, a hex and a rule.
    fn addenda(&mut self) -> String {
        let count = self.size.addenda;
        let entry = |number: usize| {
            let change = match number % 3 {
                0 => format!(
                    "'units.red{}.move', to = 6",
                    self.random.random_range(0..self.size.units / 2)
                ),
                1 => {
                    let [column, row] =
                        [(); 2].map(|()| self.random.random_range(1..self.size.side - 1));
                    format!(
                        "'map.terrain.{}', to = 'woods'",
                        self.label(Hex::new(column, row))
                    )
                }
                _ => format!("'rules.morale.leader_range', to = {}", 2 + number % 4),
            };
            let date = date_of(number);
            format!(
                "[addenda.a{number}]\ndate = {date}\nkind = 'correction'\ntext = 'Correction {number}.'\nchanges = [{{ path = {change} }}]\n\n"
            )
        };
        (0..count).map(entry).collect()
    }
}
