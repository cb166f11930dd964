//! How a record writes an input, and how that line is read.

use crate::board::{ArrivalIx, Board, Place, UnitIx};
use crate::play::input::in_file_order;
use crate::play::{Harm, Input, Purchase, Ruling};
use sandtable_format::hex::Hex;
use sandtable_format::model::Order;

/// The form of each line, which begins with its verb.
const FORMS: [&str; 19] = [
    "arrive UNITS PLACE",
    "call POOL",
    "move UNITS PLACE…",
    "turn UNITS",
    "spend UNITS extra-box|skip-delay [by LEADER]",
    "attack UNITS HEX",
    "fire UNITS HEX",
    "lose UNIT",
    "disrupt UNIT",
    "rout UNIT",
    "retreat UNIT PLACE…",
    "advance UNITS",
    "replace UNIT [HEX]",
    "hide UNITS [PLACE]",
    "reveal MARKER",
    "umpire move UNITS PLACE | flip UNIT | mark UNIT good|disrupted|routed | remove UNIT \
     | skip-to TURN",
    "end",
    "roll N",
    "draw UNIT|FORMATION",
];

impl Input {
    /// Reads a line of a record, without its comment.
    pub fn parse(line: &str, board: &Board) -> Result<Self, String> {
        // A list is one word, even with spaces around its commas.
        let line = line.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        let mut words = line.split_whitespace();
        let verb = words.next().unwrap_or_default().to_lowercase();
        let rest: Vec<_> = words.collect();
        Reader { board }.input(&verb, &rest)
    }

    /// The line that a record writes for it.
    pub fn line(&self, board: &Board) -> String {
        let id = |unit: &UnitIx| &board[*unit].id;
        let ids = |units: &[UnitIx]| unit_list(units, board);
        let place = |place: &Place| board.place_id(*place);
        let hex = |hex: &Hex| board.place_id(Place::Hex(*hex));
        match self {
            Self::Arrive(units, at) => format!("arrive {} {}", ids(units), place(at)),
            Self::Call(pool) => format!("call {}", board[*pool].id),
            Self::Move(units, steps) => with_path(format!("move {}", ids(units)), steps, board),
            Self::Turn(units) => format!("turn {}", ids(units)),
            Self::Spend { units, on, by } => match by {
                Some(payer) => format!("spend {} {} by {}", ids(units), on.word(), id(payer)),
                None => format!("spend {} {}", ids(units), on.word()),
            },
            Self::Attack(units, at) => format!("attack {} {}", ids(units), hex(at)),
            Self::Fire(units, at) => format!("fire {} {}", ids(units), hex(at)),
            Self::Pick(harm, unit) => format!("{} {}", harm.verb(), id(unit)),
            Self::Retreat(unit, path) => with_path(format!("retreat {}", id(unit)), path, board),
            Self::Advance(units) => format!("advance {}", ids(units)),
            Self::Replace(unit, None) => format!("replace {}", id(unit)),
            Self::Replace(unit, Some(at)) => format!("replace {} {}", id(unit), hex(at)),
            Self::Hide(units, None) => format!("hide {}", ids(units)),
            Self::Hide(units, Some(at)) => format!("hide {} {}", ids(units), place(at)),
            Self::Reveal(marker) => format!("reveal {}", id(marker)),
            Self::Umpire(ruling) => match ruling {
                Ruling::Move(units, to) => format!("umpire move {} {}", ids(units), place(to)),
                Ruling::Flip(unit) => format!("umpire flip {}", id(unit)),
                Ruling::Mark(unit, order) => format!("umpire mark {} {}", id(unit), order.word()),
                Ruling::Remove(unit) => format!("umpire remove {}", id(unit)),
                Ruling::SkipTo(turn) => format!("umpire skip-to {turn}"),
            },
            Self::End => "end".into(),
            Self::Roll(total) => format!("roll {total}"),
            Self::Draw(unit) => format!("draw {}", id(unit)),
            Self::DrawChit(formation) => format!("draw {formation}"),
        }
    }
}

fn unit_list(units: &[UnitIx], board: &Board) -> String {
    let ids: Vec<_> = units.iter().map(|&unit| board[unit].id.as_str()).collect();
    ids.join(",")
}

fn with_path(mut line: String, path: &[Place], board: &Board) -> String {
    for &place in path {
        line.push(' ');
        line += &board.place_id(place);
    }
    line
}

impl Harm {
    /// The verb of the line that picks the unit.
    pub(super) fn verb(self) -> &'static str {
        match self {
            Self::Step => "lose",
            Self::Disruption => "disrupt",
            Self::Rout => "rout",
        }
    }
}

impl Purchase {
    fn word(self) -> &'static str {
        match self {
            Self::ExtraBox => "extra-box",
            Self::SkipDelay => "skip-delay",
        }
    }

    fn parse(word: &str) -> Result<Self, String> {
        match word.to_lowercase().as_str() {
            "extra-box" => Ok(Self::ExtraBox),
            "skip-delay" => Ok(Self::SkipDelay),
            _ => Err(format!(
                "A command point buys “extra-box” or “skip-delay”, not “{word}”."
            )),
        }
    }
}

/// Finds what the words of a line name on a board.
struct Reader<'a> {
    board: &'a Board,
}

impl Reader<'_> {
    fn input(&self, verb: &str, words: &[&str]) -> Result<Input, String> {
        let input = match (verb, words) {
            ("arrive", [units, at]) => Input::Arrive(self.units(units)?, self.place(at)?),
            ("call", [pool]) => Input::Call(self.pool(pool)?),
            ("move", [units, steps @ ..]) if !steps.is_empty() => {
                Input::Move(self.units(units)?, self.path(steps)?)
            }
            ("turn", [units]) => Input::Turn(self.units(units)?),
            ("spend", [units, on]) => Input::Spend {
                units: self.units(units)?,
                on: Purchase::parse(on)?,
                by: None,
            },
            ("spend", [units, on, by, payer]) if by.eq_ignore_ascii_case("by") => Input::Spend {
                units: self.units(units)?,
                on: Purchase::parse(on)?,
                by: Some(self.unit(payer)?),
            },
            ("attack", [units, at]) => Input::Attack(self.units(units)?, self.hex(at)?),
            ("fire", [units, at]) => Input::Fire(self.units(units)?, self.hex(at)?),
            ("lose", [unit]) => Input::Pick(Harm::Step, self.unit(unit)?),
            ("disrupt", [unit]) => Input::Pick(Harm::Disruption, self.unit(unit)?),
            ("rout", [unit]) => Input::Pick(Harm::Rout, self.unit(unit)?),
            ("retreat", [unit, path @ ..]) if !path.is_empty() => {
                Input::Retreat(self.unit(unit)?, self.path(path)?)
            }
            ("advance", [units]) => Input::Advance(self.units(units)?),
            ("replace", [unit]) => Input::Replace(self.unit(unit)?, None),
            ("replace", [unit, at]) => Input::Replace(self.unit(unit)?, Some(self.hex(at)?)),
            ("hide", [units]) => Input::Hide(self.units(units)?, None),
            ("hide", [units, at]) => Input::Hide(self.units(units)?, Some(self.place(at)?)),
            ("reveal", [marker]) => Input::Reveal(self.unit(marker)?),
            ("umpire", [verb, rest @ ..]) => {
                Input::Umpire(self.ruling(&verb.to_ascii_lowercase(), rest)?)
            }
            ("end", []) => Input::End,
            ("roll", [total]) => Input::Roll(whole_number(total, "roll")?),
            ("draw", [id]) => self.draw(id)?,
            _ => return Err(how_to_write(verb)),
        };
        Ok(input)
    }

    fn ruling(&self, verb: &str, words: &[&str]) -> Result<Ruling, String> {
        let ruling = match (verb, words) {
            ("move", [units, to]) => Ruling::Move(self.units(units)?, self.place(to)?),
            ("flip", [unit]) => Ruling::Flip(self.unit(unit)?),
            ("mark", [unit, word]) => {
                let orders = Order::ALL.into_iter().map(|order| (order, order.word()));
                let order = find_by_id(orders, word, "state")?;
                Ruling::Mark(self.unit(unit)?, order)
            }
            ("remove", [unit]) => Ruling::Remove(self.unit(unit)?),
            ("skip-to", [turn]) => Ruling::SkipTo(whole_number(turn, "turn")?),
            _ => return Err(how_to_write("umpire")),
        };
        Ok(ruling)
    }

    /// A formation with exactly this id comes before a unit, and a unit before any other formation.
    fn draw(&self, word: &str) -> Result<Input, String> {
        let formations = &self.board.game().formations;
        if !formations.contains_key(word)
            && let Ok(unit) = self.unit(word)
        {
            return Ok(Input::Draw(unit));
        }
        let ids = formations.keys().map(|id| (id, id.as_str()));
        let formation = find_by_id(ids, word, "unit or formation")?;
        Ok(Input::DrawChit(formation.clone()))
    }

    fn unit(&self, word: &str) -> Result<UnitIx, String> {
        let board = self.board;
        if let Some(unit) = board.unit(word) {
            return Ok(unit);
        }
        let pieces = board.pieces().map(|unit| (unit, board[unit].id.as_str()));
        find_by_id(pieces, word, "unit")
    }

    fn units(&self, list: &str) -> Result<Vec<UnitIx>, String> {
        let mut units = Vec::new();
        for word in list.split(',') {
            units.push(self.unit(word)?);
        }
        if in_file_order(&units).len() < units.len() {
            return Err("A unit is named twice.".into());
        }
        Ok(units)
    }

    fn pool(&self, word: &str) -> Result<ArrivalIx, String> {
        let board = self.board;
        let pools = board.arrivals().map(|pool| (pool, board[pool].id.as_str()));
        find_by_id(pools, word, "pool")
    }

    fn hex(&self, word: &str) -> Result<Hex, String> {
        let hex = self.board.ground().hex(word);
        hex.ok_or_else(|| format!("There is no hex “{word}”."))
    }

    fn place(&self, word: &str) -> Result<Place, String> {
        let board = self.board;
        if let Some(place) = board.place(word) {
            return Ok(place);
        }
        if word.eq_ignore_ascii_case("off") {
            return Ok(Place::Off);
        }
        let boxes = board.boxes().map(|index| (index, board[index].id.as_str()));
        find_by_id(boxes, word, "hex or box").map(Place::Box)
    }

    fn path(&self, words: &[&str]) -> Result<Vec<Place>, String> {
        words.iter().map(|word| self.place(word)).collect()
    }
}

/// The one thing with this id; failing that, the one whose id differs only in letter case.
fn find_by_id<'a, T: Copy>(
    things: impl Iterator<Item = (T, &'a str)>,
    word: &str,
    noun: &str,
) -> Result<T, String> {
    let mut alike = Vec::new();
    for (thing, id) in things {
        if id == word {
            return Ok(thing);
        }
        if id.to_lowercase() == word.to_lowercase() {
            alike.push(thing);
        }
    }
    match alike[..] {
        [thing] => Ok(thing),
        _ => Err(format!("There is no {noun} “{word}”.")),
    }
}

fn whole_number<T: std::str::FromStr>(word: &str, noun: &str) -> Result<T, String> {
    word.parse()
        .map_err(|_| format!("A {noun} is a whole number, not “{word}”."))
}

/// What is said of a line that fits no form.
fn how_to_write(verb: &str) -> String {
    for form in FORMS {
        if form.split(' ').next() == Some(verb) {
            return format!("Write it as “{form}”.");
        }
    }
    format!("“{verb}” is not an input.")
}
