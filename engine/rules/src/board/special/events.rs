//! Events and their effects, compiled (E).

use super::{Count, HexFilter, Selection, Test, Whose};
use crate::board::{Board, Place, RuleIx, SideIx, StateIx, TallyIx};
use sandtable_format::document::OrderedSet;
use sandtable_format::hex::Hex;
use sandtable_format::model::{self, Die, Effects, Game, Party, Span, SubjectHex};
use std::sync::Arc;

/// Something that a special rule makes happen.
#[derive(Debug)]
pub struct Event {
    pub rule: RuleIx,
    /// For an order, the only side that gives it.
    pub(crate) side: Option<SideIx>,
    pub(crate) each: Option<Each>,
    /// For an order, the hexes of which one is chosen.
    pub(crate) hex: Option<HexFilter>,
    pub(crate) when: Test,
    pub chance: Option<(Die, Span)>,
    pub(crate) once: bool,
    pub(crate) effects: Vec<Effect>,
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.rule == other.rule
    }
}

#[derive(Debug)]
pub(crate) enum Each {
    Party(Party),
    Passing(Selection),
}

#[derive(Debug)]
pub(crate) enum Effect {
    /// With no hexes, it is the unit that gets or loses the state.
    Mark {
        state: StateIx,
        is_set: bool,
        hexes: Option<Vec<MarkedHex>>,
    },
    SetTally(TallyIx, i32),
    AddToTally(TallyIx, Amount),
    RollTally(TallyIx, Die),
    Score(Whose, Amount),
    Suffer(Effects),
    Withdraw(Option<Return>),
}

#[derive(Debug)]
pub(crate) enum MarkedHex {
    To,
    Targets,
    Named(Hex),
}

#[derive(Debug)]
pub(crate) struct Amount {
    pub add: i32,
    pub for_each: Option<Count>,
}

/// How a withdrawn unit comes back.
#[derive(Debug)]
pub(crate) struct Return {
    pub turns_later: u32,
    pub places: Arc<OrderedSet<Place>>,
}

impl Event {
    pub(super) fn compile(board: &Board, now: &Game, rule: RuleIx, written: &model::Event) -> Self {
        let each = written.each.as_ref().map(|each| match each {
            model::Each::Party(party) => Each::Party(*party),
            model::Each::Passing(filter) => Each::Passing(board.selection(filter)),
        });
        let effects = written.effects.iter();
        Self {
            rule,
            side: written.side.as_ref().and_then(|id| board.side(id.as_str())),
            each,
            hex: written.hex.as_ref().map(|filter| board.hex_filter(filter)),
            when: board.test(written.when.as_ref()),
            chance: written
                .chance
                .and_then(|it| Some((it.die.unwrap_or_default(), it.on?))),
            once: written.once,
            effects: effects
                .filter_map(|it| Effect::compile(board, now, it))
                .collect(),
        }
    }

    /// Whether it is an order that is given to a unit.
    pub fn needs_unit(&self) -> bool {
        self.each.is_some()
    }

    /// Whether it is an order for which a hex is chosen.
    pub fn needs_hex(&self) -> bool {
        self.hex.is_some()
    }
}

impl Effect {
    fn compile(board: &Board, now: &Game, written: &model::Effect) -> Option<Self> {
        let amount = || {
            Some(Amount {
                add: written.add?,
                for_each: written.for_each.as_ref().map(|count| board.count(count)),
            })
        };
        if let Some(state) = written.set.as_ref().or(written.clear.as_ref()) {
            return Some(Self::Mark {
                state: board.state(state.as_str())?,
                is_set: written.set.is_some(),
                hexes: written
                    .hex
                    .as_deref()
                    .map(|hexes| marked_hexes(board, hexes)),
            });
        }
        if let Some(id) = &written.tally {
            let tally = board.tally(id.as_str())?;
            return Some(match (written.to, written.roll) {
                (Some(value), _) => Self::SetTally(tally, value),
                (_, Some(die)) => Self::RollTally(tally, die),
                _ => Self::AddToTally(tally, amount()?),
            });
        }
        if let Some(side) = &written.score {
            let side = board.whose(std::slice::from_ref(side)).pop()?;
            return Some(Self::Score(side, amount()?));
        }
        if let Some(code) = &written.suffer {
            return Some(Self::Suffer(now.results.get(code)?.defender));
        }
        if !written.withdraw {
            return None;
        }
        let comeback = Return::compile(board, written);
        Some(Self::Withdraw(comeback))
    }
}

impl Return {
    fn compile(board: &Board, written: &model::Effect) -> Option<Self> {
        Some(Self {
            turns_later: written.return_in?,
            places: Arc::new(board.places_of(written.enter.as_deref()?)),
        })
    }
}

fn marked_hexes(board: &Board, written: &[model::MarkedHex]) -> Vec<MarkedHex> {
    let mut hexes = Vec::new();
    for hex in written {
        match hex {
            model::MarkedHex::Subject(SubjectHex::To) => hexes.push(MarkedHex::To),
            model::MarkedHex::Subject(SubjectHex::Target) => hexes.push(MarkedHex::Targets),
            model::MarkedHex::Named(area) => {
                let named = board.ground().resolve(&[area]);
                hexes.extend(named.into_iter().map(MarkedHex::Named));
            }
        }
    }
    hexes
}
