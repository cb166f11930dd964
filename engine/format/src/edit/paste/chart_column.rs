//! What a column of a pasted terrain chart means, and what each of its cells then says.

use super::{is_blank, plain};
use crate::document::{Path, Value};
use crate::edit::{ChartColumn, ChartPart};
use crate::model::{Game, Shape};

/// One way to read a pasted column.
#[derive(Clone, Debug, PartialEq)]
pub struct ColumnReading {
    pub column: ChartColumn,
    /// Whether the cells say the opposite of the chart's own: yes for a clear sight, or plus for the defender.
    pub is_reversed: bool,
}

/// What is to be done with a pasted column.
#[derive(Clone, Debug, PartialEq)]
pub enum ColumnChoice {
    LeftOut,
    Read(ColumnReading),
    /// Its heading can mean any of these, and the designer has yet to say which.
    Unsettled(Vec<ColumnReading>),
}

impl From<ChartColumn> for ColumnReading {
    fn from(column: ChartColumn) -> Self {
        Self {
            column,
            is_reversed: false,
        }
    }
}

impl ColumnReading {
    fn reversed(column: ChartColumn) -> Self {
        Self {
            column,
            is_reversed: true,
        }
    }

    /// All that a designer chooses among.
    pub fn all(game: &Game) -> Vec<Self> {
        use ChartColumn::*;
        let mut all = vec![Cost(None).into()];
        all.extend(
            game.move_classes()
                .into_iter()
                .map(|class| Self::from(Cost(Some(class.clone())))),
        );
        all.extend([
            Shift.into(),
            Self::reversed(Shift),
            DieModifier.into(),
            Self::reversed(DieModifier),
        ]);
        all.extend([
            DefenseTimes.into(),
            BlocksSight.into(),
            Self::reversed(BlocksSight),
            OneWay.into(),
        ]);
        all
    }

    /// What it is called in a list.
    pub fn name(&self) -> String {
        match (&self.column, self.is_reversed) {
            (ChartColumn::Cost(None), _) => "Cost for all".into(),
            (ChartColumn::BlocksSight, true) => "Sight is clear".into(),
            (ChartColumn::Shift, true) => "Shift, reversed".into(),
            (ChartColumn::DieModifier, true) => "Die, reversed".into(),
            (column, _) => column.heading(),
        }
    }

    /// What it takes the cells to say, as the answer to a question.
    pub fn answer(&self) -> String {
        match (&self.column, self.is_reversed) {
            (ChartColumn::BlocksSight, false) => "Yes means that sight is blocked".into(),
            (ChartColumn::BlocksSight, true) => "Yes means that sight is clear".into(),
            (ChartColumn::Shift, false) => "A shift: minus helps the defender".into(),
            (ChartColumn::Shift, true) => "A shift: plus helps the defender".into(),
            (ChartColumn::DieModifier, false) => "Added to the attacker's roll".into(),
            (ChartColumn::DieModifier, true) => "Taken from the attacker's roll".into(),
            (ChartColumn::DefenseTimes, _) => "It multiplies the defence".into(),
            _ => self.name(),
        }
    }

    /// The value that a cell gives a row in one part of the chart, or `None` for no effect. The error is what the
    /// cell should have held.
    pub(super) fn value(&self, part: ChartPart, cell: &str) -> Result<Option<Value>, String> {
        let shape = self.shape_in(part);
        let Some(value) = self.value_in(cell)? else {
            return Ok(None);
        };
        match shape {
            Some(shape) => shape.admits(&value).map(|()| Some(value)),
            None => Err("nothing in such a row".into()),
        }
    }

    /// `None` if that part of the chart has no such column.
    pub(super) fn shape_in(&self, part: ChartPart) -> Option<&'static Shape> {
        let row: Path = part.path().key("any");
        Shape::at(&self.column.cell(&row))
    }

    fn value_in(&self, cell: &str) -> Result<Option<Value>, String> {
        let lower = cell.to_lowercase();
        let word = plain(cell);
        if is_no_effect(cell) {
            return Ok(None);
        }
        let sign = if self.is_reversed { -1.0 } else { 1.0 };
        let unless_usual = |number: Option<f64>, usual: f64, wanted: &str| match number {
            Some(number) if number == usual => Ok(None),
            Some(number) => Ok(Some(Value::number(number))),
            None => Err(wanted.to_owned()),
        };
        let multiplier = "a multiplier such as 2 or ×2";
        match self.column {
            ChartColumn::Cost(_) if is_forbidden(cell) => Ok(Some("no".into())),
            ChartColumn::Cost(_) => match number_in(lower.trim_end_matches("mp")) {
                Some(cost) => Ok(Some(Value::number(cost))),
                None => Err("a number or “no”".into()),
            },
            ChartColumn::Shift => {
                let shift = sideways_shift(cell).or(number_in(cell).map(|number| sign * number));
                unless_usual(shift, 0.0, "a number of columns such as −1 or 1L")
            }
            ChartColumn::DieModifier => unless_usual(
                number_in(cell).map(|number| sign * number),
                0.0,
                "a number such as −1",
            ),
            // +1 is an addition, which this column cannot hold.
            ChartColumn::DefenseTimes if lower.starts_with('+') => Err(multiplier.into()),
            ChartColumn::DefenseTimes => {
                unless_usual(marked_multiplier(cell).or(number_in(cell)), 1.0, multiplier)
            }
            ChartColumn::BlocksSight | ChartColumn::OneWay => {
                let is_so = match (yes_or_no(cell), &*word) {
                    (Some(is_yes), _) => is_yes != self.is_reversed,
                    (None, "blocks" | "blocked" | "blocking" | "block") => true,
                    (None, "clear" | "open") => false,
                    _ => return Err("yes or no".into()),
                };
                Ok(if is_so { Some(true.into()) } else { None })
            }
        }
    }
}

impl ColumnChoice {
    /// What a heading and the cells under it suggest.
    pub(super) fn guess(game: &Game, heading: &str, cells: &[&str]) -> Self {
        let clues = Clues::of(heading, cells);
        let classes = game.move_classes().into_iter();
        let named = classes.filter(|class| clues.says(&[&plain(class.as_str())]));
        if let Some(class) = named.max_by_key(|class| class.as_str().len()) {
            Self::read_as(ChartColumn::Cost(Some(class.clone())))
        } else if clues.says(&["shift", "shifts"]) {
            clues.as_shift()
        } else if clues.says(&["die", "drm", "roll"]) {
            clues.as_die_modifier()
        } else if clues.is_for_defender() || clues.says(&["combat"]) {
            clues.as_combat_effect()
        } else if clues.says(&["sight", "los", "lof", "l o s", "visibility", "see through"]) {
            clues.as_sight()
        } else if clues.says(&["one way", "oneway"]) {
            Self::read_as(ChartColumn::OneWay)
        } else if clues.speaks_only_of_cost() {
            Self::read_as(ChartColumn::Cost(None))
        } else {
            Self::LeftOut
        }
    }

    fn read_as(column: ChartColumn) -> Self {
        Self::Read(column.into())
    }

    /// It is this column, but its cells may say the opposite.
    fn either_way(column: ChartColumn) -> Self {
        Self::Unsettled(vec![column.clone().into(), ColumnReading::reversed(column)])
    }

    /// The chart's column that it fills, once that is settled.
    pub(super) fn column(&self) -> Option<&ChartColumn> {
        match self {
            Self::Read(reading) => Some(&reading.column),
            _ => None,
        }
    }
}

/// What there is to go by in guessing what a column means.
struct Clues<'a> {
    heading: &'a str,
    /// The heading's plain words, with a space before and after each.
    words: String,
    /// The cells that have an effect.
    cells: Vec<&'a str>,
    /// The numbers in those, other than 0.
    numbers: Vec<f64>,
}

impl<'a> Clues<'a> {
    fn of(heading: &'a str, cells: &[&'a str]) -> Self {
        let mut cells = cells.to_vec();
        cells.retain(|cell| !is_no_effect(cell));
        let numbers = cells.iter().filter_map(|cell| number_in(cell));
        Self {
            heading,
            words: format!(" {} ", plain(heading)),
            numbers: numbers.filter(|&number| number != 0.0).collect(),
            cells,
        }
    }

    /// Whether the heading has any of these words.
    fn says(&self, sought: &[&str]) -> bool {
        sought
            .iter()
            .any(|word| self.words.contains(&format!(" {word} ")))
    }

    fn is_for_defender(&self) -> bool {
        self.says(&["defence", "defense", "defender", "defensive", "def"])
    }

    fn speaks_only_of_cost(&self) -> bool {
        const OF_COST: [&str; 10] = [
            "move", "movement", "cost", "costs", "mp", "mps", "mf", "points", "to", "enter",
        ];
        let mut words = self.words.split_whitespace();
        !self.words.trim().is_empty() && words.all(|word| OF_COST.contains(&word))
    }

    /// Whether there are cells, and each can be read in one way.
    fn all_read_by(&self, read: fn(&str) -> Option<f64>) -> bool {
        !self.cells.is_empty() && self.cells.iter().all(|cell| read(cell).is_some())
    }

    fn as_shift(&self) -> ColumnChoice {
        // Terrain seldom helps the attacker, so shifts that are all above zero may count for the defender.
        let are_all_above_zero = self.numbers.iter().all(|&number| number > 0.0);
        if !self.numbers.is_empty() && (self.is_for_defender() || are_all_above_zero) {
            ColumnChoice::either_way(ChartColumn::Shift)
        } else {
            ColumnChoice::read_as(ChartColumn::Shift)
        }
    }

    fn as_die_modifier(&self) -> ColumnChoice {
        if self.is_for_defender() && !self.numbers.is_empty() {
            ColumnChoice::either_way(ChartColumn::DieModifier)
        } else {
            ColumnChoice::read_as(ChartColumn::DieModifier)
        }
    }

    /// For a heading such as “Defence” or “Combat”, which does not say how its numbers count.
    fn as_combat_effect(&self) -> ColumnChoice {
        use ChartColumn::{DefenseTimes, DieModifier, Shift};
        if self.all_read_by(sideways_shift) {
            return ColumnChoice::read_as(Shift);
        }
        let is_marked = self.heading.contains('×') || self.says(&["x", "times", "multiplier"]);
        if is_marked || self.cells.iter().any(|it| marked_multiplier(it).is_some()) {
            return ColumnChoice::read_as(DefenseTimes);
        }
        let is_addition =
            |cell: &&str| cell.starts_with('+') || number_in(cell).is_some_and(|it| it <= 0.0);
        let has_addition = self.cells.iter().any(is_addition);
        let is_modifier = has_addition || self.says(&["bonus", "modifier", "mod"]);
        if self.is_for_defender() && (!is_modifier || self.numbers.is_empty()) {
            return ColumnChoice::read_as(DefenseTimes);
        }
        if self.all_read_by(number_in) {
            let mut readings = vec![Shift.into(), ColumnReading::reversed(Shift)];
            readings.extend([DieModifier.into(), ColumnReading::reversed(DieModifier)]);
            if !has_addition {
                readings.push(DefenseTimes.into());
            }
            return ColumnChoice::Unsettled(readings);
        }
        if self.is_for_defender() {
            ColumnChoice::read_as(DefenseTimes)
        } else {
            ColumnChoice::LeftOut
        }
    }

    fn as_sight(&self) -> ColumnChoice {
        let says_blocked = self.says(&["block", "blocks", "blocked", "blocking"])
            || self.says(&["obstacle", "obstructs", "obstruction"]);
        let says_clear = self.says(&["clear", "through", "allows", "allowed", "permits"]);
        let is_ambiguous = says_blocked == says_clear || self.says(&["no", "not", "non"]);
        let has_yes_or_no = self.cells.iter().any(|cell| yes_or_no(cell).is_some());
        if has_yes_or_no && is_ambiguous {
            ColumnChoice::either_way(ChartColumn::BlocksSight)
        } else if has_yes_or_no && says_clear {
            ColumnChoice::Read(ColumnReading::reversed(ChartColumn::BlocksSight))
        } else {
            ColumnChoice::read_as(ChartColumn::BlocksSight)
        }
    }
}

/// Whether a cell is a cost or a modifier, and so no name and no heading.
pub(super) fn is_value(cell: &str) -> bool {
    number_in(cell).is_some() || is_forbidden(cell)
}

pub(super) fn is_no_effect(cell: &str) -> bool {
    is_blank(cell) || ["none", "ne", "no effect"].contains(&&*plain(cell))
}

pub(super) fn yes_or_no(cell: &str) -> Option<bool> {
    match &*cell.to_lowercase() {
        "yes" | "y" | "true" | "x" | "1" | "✓" | "✔" => Some(true),
        "no" | "n" | "false" | "0" | "✗" | "✘" => Some(false),
        _ => None,
    }
}

fn is_forbidden(cell: &str) -> bool {
    ["no", "p", "prohibited", "impassable", "not allowed"].contains(&&*plain(cell))
}

/// `1L`, `R2` or `2 left`, which say their own direction.
fn sideways_shift(cell: &str) -> Option<f64> {
    let cell = cell.to_lowercase().replace(' ', "");
    let found = pattern!(r"^(l|left|r|right)?([0-9]+)(l|left|r|right)?$").captures(&cell)?;
    let direction = found.get(1).xor(found.get(3))?.as_str();
    let columns: f64 = found[2].parse().ok()?;
    Some(if direction.starts_with('l') {
        -columns
    } else {
        columns
    })
}

/// `×2`, `2x` or `doubled`, which can be nothing else.
fn marked_multiplier(cell: &str) -> Option<f64> {
    let lower = cell.to_lowercase();
    match (&*plain(cell), lower.trim_matches(['x', '×', '*'])) {
        ("doubled", _) => Some(2.0),
        ("tripled", _) => Some(3.0),
        (_, number) if number != lower => number_in(number),
        _ => None,
    }
}

/// `2`, `+1`, `−1`, `0,5`, `1/2`, `½` or `1½`. A comma before three digits may mean thousands, and is refused.
fn number_in(cell: &str) -> Option<f64> {
    let text = cell
        .replace(['−', '–'], "-")
        .replace('½', ".5")
        .replace('¼', ".25")
        .replace(" .", ".");
    let number = |text: &str| text.trim().replace(',', ".").parse::<f64>().ok();
    let number = match (text.split_once('/'), text.split_once(',')) {
        (_, Some((_, decimals))) if decimals.len() == 3 => None,
        (Some((above, below)), _) => Some(number(above)? / number(below)?),
        _ => number(&text),
    };
    number.filter(|number| number.is_finite())
}
