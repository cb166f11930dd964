//! Modifiers and bans, compiled (G, B).

use super::{Count, Test};
use crate::board::{Board, Points, RuleIx, UnitIx};
use sandtable_format::model::{self, Affected, ResultId, UnitTypeId};

/// Why a number is changed. Terrains and hexsides go by their places in the file.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Terrain(usize),
    Hexside(usize),
    Uphill,
    Downhill,
    Matchup(UnitTypeId, UnitTypeId),
    Disrupted,
    Routed,
    Unsupplied,
    Leader(UnitIx),
    Counter,
    NextToEnemy,
    ZoneOfControl,
    /// One of the designer's modifiers.
    Rule(RuleIx),
}

impl Cause {
    /// The special rule that it is, if it is one.
    pub fn rule(&self) -> Option<RuleIx> {
        match self {
            Self::Rule(rule) => Some(*rule),
            _ => None,
        }
    }
}

/// Something that changes a number while a test holds. It is built in, or the designer's.
#[derive(Debug)]
pub(crate) struct Modifier {
    pub cause: Cause,
    pub affects: Affected,
    pub when: Test,
    pub to: Option<Points>,
    /// In the scale of [`Points`], and with a sign.
    pub add: i64,
    pub times: Option<Points>,
    pub max: Option<Points>,
    pub for_each: Option<Count>,
    /// Each code with the codes that it is read as.
    pub read: Vec<(ResultId, String)>,
    pub group: Option<String>,
}

impl Modifier {
    /// One that changes nothing yet.
    pub(super) fn new(cause: Cause, affects: Affected, when: Test) -> Self {
        Self {
            cause,
            affects,
            when,
            to: None,
            add: 0,
            times: None,
            max: None,
            for_each: None,
            read: Vec::new(),
            group: None,
        }
    }

    pub(super) fn compile(board: &Board, rule: RuleIx, written: &model::Modifier) -> Option<Self> {
        Some(Self {
            cause: Cause::Rule(rule),
            affects: written.affects?,
            when: board.test(written.when.as_ref()),
            to: written.to.map(Points::of),
            add: Points::scaled_with_sign(written.add.unwrap_or(0.0)),
            times: written.times.map(Points::of),
            max: written.max.map(Points::of),
            for_each: written.for_each.as_ref().map(|count| board.count(count)),
            read: written.read.clone().into_iter().collect(),
            group: written.group.clone(),
        })
    }
}

/// Something that is forbidden while a test holds.
#[derive(Debug)]
pub(crate) struct Ban {
    pub rule: RuleIx,
    pub when: Test,
}
