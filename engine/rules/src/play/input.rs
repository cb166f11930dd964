//! Inputs, and the lines that a record writes for them.

use super::Harm;
use crate::board::{ArrivalIx, Board, Place, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::{FormationId, Order};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Arrive(Vec<UnitIx>, Place),
    Call(ArrivalIx),
    Move(Vec<UnitIx>, Vec<Place>),
    Turn(Vec<UnitIx>),
    Spend {
        units: Vec<UnitIx>,
        on: Purchase,
        by: Option<UnitIx>,
    },
    Attack(Vec<UnitIx>, Hex),
    Fire(Vec<UnitIx>, Hex),
    Pick(Harm, UnitIx),
    Retreat(UnitIx, Vec<Place>),
    Advance(Vec<UnitIx>),
    /// With a hex, an eliminated unit comes back there.
    Replace(UnitIx, Option<Hex>),
    /// With a place, the units arrive there hidden.
    Hide(Vec<UnitIx>, Option<Place>),
    Reveal(UnitIx),
    Umpire(Ruling),
    End,
    Roll(i32),
    Draw(UnitIx),
    DrawChit(FormationId),
}

/// What an umpire does outside the rules.
#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    Move(Vec<UnitIx>, Place),
    /// To its next step, or from its last to its first.
    Flip(UnitIx),
    Mark(UnitIx, Order),
    Remove(UnitIx),
    SkipTo(u32),
}

/// What a command point buys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purchase {
    ExtraBox,
    SkipDelay,
}

const FORMS: [(&str, &str); 19] = [
    ("arrive", "arrive UNITS PLACE"),
    ("call", "call POOL"),
    ("move", "move UNITS PLACE…"),
    ("turn", "turn UNITS"),
    ("spend", "spend UNITS extra-box|skip-delay [by LEADER]"),
    ("attack", "attack UNITS HEX"),
    ("fire", "fire UNITS HEX"),
    ("lose", "lose UNIT"),
    ("disrupt", "disrupt UNIT"),
    ("rout", "rout UNIT"),
    ("retreat", "retreat UNIT PLACE…"),
    ("advance", "advance UNITS"),
    ("replace", "replace UNIT [HEX]"),
    ("hide", "hide UNITS [PLACE]"),
    ("reveal", "reveal MARKER"),
    (
        "umpire",
        "umpire move UNITS PLACE | flip UNIT | mark UNIT good|disrupted|routed | remove UNIT | skip-to TURN",
    ),
    ("end", "end"),
    ("roll", "roll N"),
    ("draw", "draw UNIT|FORMATION"),
];

/// The one thing with this id; failing that, the one whose id differs only in letter case.
fn find<'a, T: Copy>(
    things: impl Iterator<Item = (T, &'a str)>,
    word: &str,
    noun: &str,
) -> Result<T, String> {
    let alike: Vec<_> = things
        .filter(|(_, id)| id.to_lowercase() == word.to_lowercase())
        .collect();
    match (alike.iter().find(|(_, id)| *id == word), &alike[..]) {
        (Some(&(thing, _)), _) | (None, &[(thing, _)]) => Ok(thing),
        _ => Err(format!("There is no {noun} “{word}”.")),
    }
}

impl Input {
    /// Reads a line of a record, without its comment.
    pub fn parse(line: &str, board: &Board) -> Result<Self, String> {
        let unit = |word: &str| {
            board.unit(word).map_or_else(
                || {
                    find(
                        board.pieces().map(|unit| (unit, board[unit].id.as_str())),
                        word,
                        "unit",
                    )
                },
                Ok,
            )
        };
        let units = |list: &str| {
            let units = list.split(',').map(unit).collect::<Result<Vec<_>, _>>()?;
            if super::sorted(&units).len() < units.len() {
                Err("A unit is named twice.".to_owned())
            } else {
                Ok(units)
            }
        };
        let place = |word: &str| match board.place(word) {
            Some(place) => Ok(place),
            None if word.eq_ignore_ascii_case("off") => Ok(Place::Off),
            None => find(
                board
                    .boxes()
                    .map(|index| (Place::Box(index), board[index].id.as_str())),
                word,
                "hex or box",
            ),
        };
        let places = |words: &[&str]| {
            words
                .iter()
                .map(|word| place(word))
                .collect::<Result<Vec<_>, _>>()
        };
        let hex = |word: &str| {
            board
                .ground()
                .hex(word)
                .ok_or_else(|| format!("There is no hex “{word}”."))
        };
        let formation = |word: &str| {
            find(
                board.game().formations.keys().map(|id| (id, id.as_str())),
                word,
                "unit or formation",
            )
            .cloned()
        };
        let purchase = |word: &str| match &*word.to_lowercase() {
            "extra-box" => Ok(Purchase::ExtraBox),
            "skip-delay" => Ok(Purchase::SkipDelay),
            _ => Err(format!(
                "A command point buys “extra-box” or “skip-delay”, not “{word}”."
            )),
        };
        let line = line.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        let mut words = line.split_whitespace();
        let verb = words.next().unwrap_or_default().to_lowercase();
        Ok(match (&*verb, &words.collect::<Vec<_>>()[..]) {
            ("arrive", [list, at]) => Self::Arrive(units(list)?, place(at)?),
            ("call", [pool]) => Self::Call(find(
                board
                    .arrivals()
                    .map(|index| (index, board[index].id.as_str())),
                pool,
                "pool",
            )?),
            ("move", [list, steps @ ..]) if !steps.is_empty() => {
                Self::Move(units(list)?, places(steps)?)
            }
            ("turn", [list]) => Self::Turn(units(list)?),
            ("spend", [list, on]) => Self::Spend {
                units: units(list)?,
                on: purchase(on)?,
                by: None,
            },
            ("spend", [list, on, by, leader]) if by.eq_ignore_ascii_case("by") => Self::Spend {
                units: units(list)?,
                on: purchase(on)?,
                by: Some(unit(leader)?),
            },
            ("attack", [list, at]) => Self::Attack(units(list)?, hex(at)?),
            ("fire", [list, at]) => Self::Fire(units(list)?, hex(at)?),
            ("lose", [id]) => Self::Pick(Harm::Step, unit(id)?),
            ("disrupt", [id]) => Self::Pick(Harm::Disruption, unit(id)?),
            ("rout", [id]) => Self::Pick(Harm::Rout, unit(id)?),
            ("retreat", [id, path @ ..]) if !path.is_empty() => {
                Self::Retreat(unit(id)?, places(path)?)
            }
            ("advance", [list]) => Self::Advance(units(list)?),
            ("replace", [id, at @ ..]) if at.len() < 2 => {
                Self::Replace(unit(id)?, at.first().map(|at| hex(at)).transpose()?)
            }
            ("hide", [list, at @ ..]) if at.len() < 2 => {
                Self::Hide(units(list)?, places(at)?.pop())
            }
            ("reveal", [id]) => Self::Reveal(unit(id)?),
            ("umpire", [what, list, to]) if what.eq_ignore_ascii_case("move") => {
                Self::Umpire(Ruling::Move(units(list)?, place(to)?))
            }
            ("umpire", [what, id]) if what.eq_ignore_ascii_case("flip") => {
                Self::Umpire(Ruling::Flip(unit(id)?))
            }
            ("umpire", [what, id, state]) if what.eq_ignore_ascii_case("mark") => {
                let order = find(
                    Order::ALL.into_iter().map(|order| (order, order.word())),
                    state,
                    "state",
                )?;
                Self::Umpire(Ruling::Mark(unit(id)?, order))
            }
            ("umpire", [what, id]) if what.eq_ignore_ascii_case("remove") => {
                Self::Umpire(Ruling::Remove(unit(id)?))
            }
            ("umpire", [what, turn]) if what.eq_ignore_ascii_case("skip-to") => {
                Self::Umpire(Ruling::SkipTo(
                    turn.parse()
                        .map_err(|_| format!("A turn is a whole number, not “{turn}”."))?,
                ))
            }
            ("end", []) => Self::End,
            ("roll", [total]) => Self::Roll(
                total
                    .parse()
                    .map_err(|_| format!("A roll is a whole number, not “{total}”."))?,
            ),
            ("draw", [id]) if board.game().formations.contains_key(*id) => {
                Self::DrawChit(formation(id)?)
            }
            ("draw", [id]) => unit(id)
                .map(Self::Draw)
                .or_else(|_| formation(id).map(Self::DrawChit))?,
            _ => {
                let form = FORMS.iter().find(|(name, _)| *name == verb);
                return Err(form.map_or_else(
                    || format!("“{verb}” is not an input."),
                    |(_, form)| format!("Write it as “{form}”."),
                ));
            }
        })
    }

    /// The line that a record writes for it.
    pub fn line(&self, board: &Board) -> String {
        let id = |unit: &UnitIx| board[*unit].id.as_str();
        let ids = |units: &[UnitIx]| units.iter().map(id).collect::<Vec<_>>().join(",");
        let places = |places: &[Place]| {
            places
                .iter()
                .map(|&place| format!(" {}", board.place_id(place)))
                .collect::<String>()
        };
        let hex = |hex: &Hex| places(&[Place::Hex(*hex)]);
        match self {
            Self::Arrive(units, place) => format!("arrive {}{}", ids(units), places(&[*place])),
            Self::Call(pool) => format!("call {}", board[*pool].id),
            Self::Move(units, steps) => format!("move {}{}", ids(units), places(steps)),
            Self::Turn(units) => format!("turn {}", ids(units)),
            Self::Spend { units, on, by } => {
                let what = if *on == Purchase::ExtraBox {
                    "extra-box"
                } else {
                    "skip-delay"
                };
                format!(
                    "spend {} {what}{}",
                    ids(units),
                    by.map_or(String::new(), |by| format!(" by {}", id(&by)))
                )
            }
            Self::Attack(units, at) => format!("attack {}{}", ids(units), hex(at)),
            Self::Fire(units, at) => format!("fire {}{}", ids(units), hex(at)),
            Self::Pick(Harm::Step, unit) => format!("lose {}", id(unit)),
            Self::Pick(Harm::Disruption, unit) => format!("disrupt {}", id(unit)),
            Self::Pick(Harm::Rout, unit) => format!("rout {}", id(unit)),
            Self::Retreat(unit, path) => format!("retreat {}{}", id(unit), places(path)),
            Self::Advance(units) => format!("advance {}", ids(units)),
            Self::Replace(unit, at) => format!(
                "replace {}{}",
                id(unit),
                at.as_ref().map(hex).unwrap_or_default()
            ),
            Self::Hide(units, place) => format!("hide {}{}", ids(units), places(place.as_slice())),
            Self::Reveal(marker) => format!("reveal {}", id(marker)),
            Self::Umpire(Ruling::Move(units, place)) => {
                format!("umpire move {}{}", ids(units), places(&[*place]))
            }
            Self::Umpire(Ruling::Flip(unit)) => format!("umpire flip {}", id(unit)),
            Self::Umpire(Ruling::Mark(unit, order)) => {
                format!("umpire mark {} {}", id(unit), order.word())
            }
            Self::Umpire(Ruling::Remove(unit)) => format!("umpire remove {}", id(unit)),
            Self::Umpire(Ruling::SkipTo(turn)) => format!("umpire skip-to {turn}"),
            Self::End => "end".into(),
            Self::Roll(total) => format!("roll {total}"),
            Self::Draw(unit) => format!("draw {}", id(unit)),
            Self::DrawChit(formation) => format!("draw {formation}"),
        }
    }
}
