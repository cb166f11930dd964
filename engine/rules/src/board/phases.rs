//! The sequence of play, with the steps of each activation worked out for each chit (S1, S2).

use super::{Board, SideIx, UnitIx};
use sandtable_format::model::{
    FormationId, Kind, Phase, PhaseId, PhaseKind, PhaseSide, Step, UnitTypeId, name_or_id,
};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A phase of the sequence, or a step of an activation.
#[derive(Debug)]
pub struct PhaseSpec {
    /// It is `None` for a step of an activation.
    pub id: Option<PhaseId>,
    /// The id that a test knows it by. A step has one if it is named as a phase.
    pub own_id: Option<PhaseId>,
    pub name: String,
    pub kind: PhaseKind,
    /// H1: in a free phase, what the players are to do.
    pub text: Option<String>,
    pub side: Option<SideIx>,
    /// For an activation, what is in the cup.
    pub chits: Vec<Chit>,
    /// S1: the only types that act, if it has a list.
    types: Option<Vec<UnitTypeId>>,
    /// In the active side's step of an activation, the only units that act.
    active_units: Option<Arc<[UnitIx]>>,
    /// In defensive fire against an activation, the only units that may be shot at.
    pub targets: Option<Arc<[UnitIx]>>,
    /// M6: whether it is of the kind in which its side's reinforcements arrive.
    pub takes_arrivals: bool,
}

/// S2: a formation's chit, with the steps that are run when it is drawn.
#[derive(Debug)]
pub struct Chit {
    pub formation: FormationId,
    pub side: SideIx,
    /// The units that answer to it, in file order.
    pub units: Arc<[UnitIx]>,
    pub steps: Vec<PhaseSpec>,
}

/// A phase of the sequence or, within an activation, one chit's step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PhaseIx {
    pub phase: usize,
    pub chit_and_step: Option<(usize, usize)>,
}

impl std::ops::Index<PhaseIx> for Board {
    type Output = PhaseSpec;

    fn index(&self, index: PhaseIx) -> &PhaseSpec {
        let phase = &self.sequence[index.phase];
        match index.chit_and_step {
            Some((chit, step)) => &phase.chits[chit].steps[step],
            None => phase,
        }
    }
}

impl PhaseSpec {
    fn new(name: String, kind: PhaseKind) -> Self {
        Self {
            id: None,
            own_id: None,
            text: None,
            name,
            kind,
            side: None,
            chits: Vec::new(),
            types: None,
            active_units: None,
            targets: None,
            takes_arrivals: false,
        }
    }
}

pub(super) fn compile(board: &Board) -> Vec<PhaseSpec> {
    let sequence = board.game().rules.sequence.iter();
    sequence.filter_map(|id| compile_phase(board, id)).collect()
}

fn compile_phase(board: &Board, id: &PhaseId) -> Option<PhaseSpec> {
    let phase = board.game().rules.phases.get(id)?;
    let mut spec = PhaseSpec::new(board.game().name_of(Kind::Phase, id), phase.kind?);
    spec.id = Some(id.clone());
    spec.own_id = Some(id.clone());
    spec.text = phase.text.clone();
    if spec.kind == PhaseKind::Activate {
        spec.chits = compile_chits(board, phase);
    } else {
        spec.side = named_side(board, phase.side.as_ref());
        spec.types = phase.types.clone();
    }
    // H1: a free phase need be nobody's, but somebody must end it.
    if spec.kind == PhaseKind::Free && phase.side.is_none() {
        spec.side = board.sides().next();
    }
    Some(spec)
}

fn named_side(board: &Board, side: Option<&PhaseSide>) -> Option<SideIx> {
    board.game().sides.get_index_of(side?.as_str()).map(SideIx)
}

/// S2: a unit answers to the nearest formation above it that has a chit, so none acts twice.
fn compile_chits(board: &Board, activation: &Phase) -> Vec<Chit> {
    let has_chit = |&formation: &usize| {
        let entry = board.game().formations.get_index(formation);
        activation.chits.is_empty() || entry.is_some_and(|(id, _)| activation.chits.contains(id))
    };
    let mut forces = BTreeMap::<usize, Vec<UnitIx>>::new();
    for unit in board.units() {
        if is_of_types(board, unit, &activation.types)
            && let Some(formation) = board[unit].chain_of_command.iter().copied().find(has_chit)
        {
            forces.entry(formation).or_default().push(unit);
        }
    }
    forces
        .into_iter()
        .filter_map(|(formation, units)| compile_chit(board, activation, formation, units))
        .collect()
}

/// `None` if the activation is another side's, or has no step.
fn compile_chit(
    board: &Board,
    activation: &Phase,
    formation: usize,
    units: Vec<UnitIx>,
) -> Option<Chit> {
    let (formation, _) = board.game().formations.get_index(formation)?;
    let side = board[*units.first()?].side?;
    if named_side(board, activation.side.as_ref()).is_some_and(|only| only != side) {
        return None;
    }
    let mut chit = Chit {
        formation: formation.clone(),
        side,
        units: units.into(),
        steps: Vec::new(),
    };
    for step in &activation.steps {
        if let Some(step) = ActivationStep::read(board, step) {
            step.add_to(&mut chit, board);
        }
    }
    if chit.steps.is_empty() {
        return None;
    }
    Some(chit)
}

/// A step of an activation, be it written in place or named as a phase.
struct ActivationStep<'a> {
    id: Option<&'a PhaseId>,
    text: &'a Option<String>,
    name: Option<String>,
    kind: PhaseKind,
    side: Option<&'a PhaseSide>,
    types: &'a Option<Vec<UnitTypeId>>,
}

impl<'a> ActivationStep<'a> {
    fn read(board: &'a Board, step: &'a Step) -> Option<Self> {
        let step = match step {
            Step::Named(id) => {
                let phase = board.game().rules.phases.get(id)?;
                Self {
                    id: Some(id),
                    text: &phase.text,
                    name: Some(board.game().name_of(Kind::Phase, id)),
                    kind: phase.kind?,
                    side: phase.side.as_ref(),
                    types: &phase.types,
                }
            }
            Step::Written(step) => Self {
                id: None,
                text: &step.text,
                name: step.name.clone(),
                kind: step.kind?,
                side: step.side.as_ref(),
                types: &step.types,
            },
        };
        if step.kind == PhaseKind::Activate {
            return None;
        }
        Some(step)
    }

    /// S2: a step for `enemy` is run by each other side in turn.
    fn sides(&self, active: SideIx, board: &Board) -> Vec<SideIx> {
        if let Some(side) = named_side(board, self.side) {
            return vec![side];
        }
        if self.side.is_some_and(|side| side.as_str() == "enemy") {
            return board.sides().filter(|&side| side != active).collect();
        }
        vec![active]
    }

    fn add_to(&self, chit: &mut Chit, board: &Board) {
        let kind_as_written = serde_json::json!(self.kind);
        let kind_word = kind_as_written.as_str().unwrap_or_default();
        for side in self.sides(chit.side, board) {
            let mut spec = PhaseSpec::new(name_or_id(self.name.as_deref(), kind_word), self.kind);
            spec.own_id = self.id.cloned();
            spec.text = self.text.clone();
            spec.side = Some(side);
            spec.types = self.types.clone();
            if side == chit.side {
                spec.active_units = Some(chit.units.clone());
            } else if self.kind == PhaseKind::DefensiveFire {
                spec.targets = Some(chit.units.clone());
            }
            chit.steps.push(spec);
        }
    }
}

fn is_of_types(board: &Board, unit: UnitIx, types: &Option<Vec<UnitTypeId>>) -> bool {
    let Some(types) = types else {
        return true;
    };
    let unit_type = board.counter(unit).unit_type.as_ref();
    unit_type.is_some_and(|id| types.contains(id))
}

impl Board {
    /// Every phase in which a side acts: those of the sequence, and the steps of activations.
    pub fn phases(&self) -> impl Iterator<Item = &PhaseSpec> {
        let chits = self.sequence.iter().flat_map(|phase| &phase.chits);
        self.sequence
            .iter()
            .filter(|phase| phase.kind != PhaseKind::Activate)
            .chain(chits.flat_map(|chit| &chit.steps))
    }

    /// The chit that is being played.
    pub fn chit(&self, index: PhaseIx) -> Option<&Chit> {
        let (chit, _) = index.chit_and_step?;
        Some(&self.sequence[index.phase].chits[chit])
    }

    /// S1, S2: whether a unit is of the phase's side and types, and of the formation that is
    /// active.
    #[inline]
    pub fn acts_in(&self, unit: UnitIx, phase: &PhaseSpec) -> bool {
        let active = phase.active_units.as_ref();
        self[unit].side == phase.side
            && is_of_types(self, unit, &phase.types)
            && active.is_none_or(|units| units.binary_search(&unit).is_ok())
    }

    /// M6: a side's reinforcements arrive in its `reinforce` phase or, with none, its `move` phase.
    pub fn arrival_phase(&self, side: Option<SideIx>) -> PhaseKind {
        let mut phases = self.phases();
        if phases.any(|phase| phase.kind == PhaseKind::Reinforce && phase.side == side) {
            PhaseKind::Reinforce
        } else {
            PhaseKind::Move
        }
    }

    pub(super) fn mark_arrival_phases(&mut self) {
        let kind_by_side: Vec<_> = self
            .sides()
            .map(|side| self.arrival_phase(Some(side)))
            .collect();
        let takes_arrivals = |phase: &PhaseSpec| {
            let kind = phase.side.map(|side| kind_by_side[side.0]);
            kind == Some(phase.kind)
        };
        for phase in &mut self.sequence {
            phase.takes_arrivals = takes_arrivals(phase);
            for step in phase.chits.iter_mut().flat_map(|chit| &mut chit.steps) {
                step.takes_arrivals = takes_arrivals(step);
            }
        }
    }
}
