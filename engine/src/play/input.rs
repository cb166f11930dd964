//! Inputs, and the lines that a record writes for them.

use crate::board::{ArrivalIx, Board, Place, UnitIx};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Arrive(Vec<UnitIx>, Place),
    Call(ArrivalIx),
    Move(Vec<UnitIx>, Vec<Place>),
    Turn(Vec<UnitIx>),
    Spend { units: Vec<UnitIx>, on: Purchase, by: Option<UnitIx> },
    Lose(UnitIx),
    End,
    Roll(i32),
    Draw(UnitIx),
}

/// What a command point buys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purchase {
    ExtraBox,
    SkipDelay,
}

const FORMS: [(&str, &str); 9] = [
    ("arrive", "arrive UNITS PLACE"),
    ("call", "call POOL"),
    ("move", "move UNITS PLACE…"),
    ("turn", "turn UNITS"),
    ("spend", "spend UNITS extra-box|skip-delay [by LEADER]"),
    ("lose", "lose UNIT"),
    ("end", "end"),
    ("roll", "roll N"),
    ("draw", "draw UNIT"),
];

/// The inputs of combat, which a record may hold but this version does not play.
const UNPLAYED: [&str; 6] = ["attack", "fire", "disrupt", "rout", "retreat", "advance"];

/// The one thing with this id; failing that, the one whose id differs only in letter case.
fn find<'a, T: Copy>(things: impl Iterator<Item = (T, &'a str)>, word: &str, noun: &str) -> Result<T, String> {
    let alike: Vec<_> = things.filter(|(_, id)| id.to_lowercase() == word.to_lowercase()).collect();
    match (alike.iter().find(|(_, id)| *id == word), &alike[..]) {
        (Some(&(thing, _)), _) | (None, &[(thing, _)]) => Ok(thing),
        _ => Err(format!("There is no {noun} “{word}”.")),
    }
}

impl Input {
    pub(super) fn is_verb(word: &str) -> bool {
        FORMS.iter().any(|(verb, _)| *verb == word) || UNPLAYED.contains(&word)
    }

    /// Reads a line of a record, without its comment.
    pub fn parse(line: &str, board: &Board) -> Result<Self, String> {
        let unit = |word: &str| {
            board
                .unit(word)
                .map_or_else(|| find(board.units().map(|unit| (unit, board[unit].id.as_str())), word, "unit"), Ok)
        };
        let units = |list: &str| {
            let units = list.split(',').map(unit).collect::<Result<Vec<_>, _>>()?;
            if super::sorted(&units).len() < units.len() { Err("A unit is named twice.".to_owned()) } else { Ok(units) }
        };
        let place = |word: &str| match board.place(word) {
            Some(place) => Ok(place),
            None if word.eq_ignore_ascii_case("off") => Ok(Place::Off),
            None => find(board.boxes().map(|index| (Place::Box(index), board[index].id.as_str())), word, "hex or box"),
        };
        let purchase = |word: &str| match &*word.to_lowercase() {
            "extra-box" => Ok(Purchase::ExtraBox),
            "skip-delay" => Ok(Purchase::SkipDelay),
            _ => Err(format!("A command point buys “extra-box” or “skip-delay”, not “{word}”.")),
        };
        let line = line.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        let mut words = line.split_whitespace();
        let verb = words.next().unwrap_or_default().to_lowercase();
        Ok(match (&*verb, &words.collect::<Vec<_>>()[..]) {
            ("arrive", [list, at]) => Self::Arrive(units(list)?, place(at)?),
            ("call", [pool]) => {
                Self::Call(find(board.arrivals().map(|index| (index, board[index].id.as_str())), pool, "pool")?)
            }
            ("move", [list, steps @ ..]) if !steps.is_empty() => {
                Self::Move(units(list)?, steps.iter().map(|word| place(word)).collect::<Result<_, _>>()?)
            }
            ("turn", [list]) => Self::Turn(units(list)?),
            ("spend", [list, on]) => Self::Spend { units: units(list)?, on: purchase(on)?, by: None },
            ("spend", [list, on, by, leader]) if by.eq_ignore_ascii_case("by") => {
                Self::Spend { units: units(list)?, on: purchase(on)?, by: Some(unit(leader)?) }
            }
            ("lose", [id]) => Self::Lose(unit(id)?),
            ("end", []) => Self::End,
            ("roll", [total]) => {
                Self::Roll(total.parse().map_err(|_| format!("A roll is a whole number, not “{total}”."))?)
            }
            ("draw", [id]) => Self::Draw(unit(id)?),
            (verb, _) if UNPLAYED.contains(&verb) => {
                return Err("This version of Sandtable does not play combat, fire or routs.".into());
            }
            _ => {
                let form = FORMS.iter().find(|(name, _)| *name == verb);
                return Err(form.map_or_else(
                    || format!("“{verb}” is not an input."),
                    |(_, form)| format!("Write it as “{form}”."),
                ));
            }
        })
    }
}
