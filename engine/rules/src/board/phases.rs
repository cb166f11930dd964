//! The sequence of play, with the steps of each activation worked out for each chit (S1, S2).

use super::{Board, SideIx, UnitIx};
use sandtable_format::model::{
    FormationId, Kind, Phase, PhaseId, PhaseKind, PhaseSide, Step, UnitTypeId, name_or_id,
};
use std::sync::Arc;

#[derive(Debug)]
pub struct PhaseSpec {
    /// `None` for a step of an activation.
    pub id: Option<PhaseId>,
    pub name: String,
    pub kind: PhaseKind,
    pub side: Option<SideIx>,
    /// For an activation, what is in the cup.
    pub chits: Vec<Chit>,
    types: Option<Vec<UnitTypeId>>,
    /// In the active side's step of an activation, the only units that act.
    force: Option<Arc<[UnitIx]>>,
    /// In defensive fire against an activation, the only units that may be shot at.
    pub targets: Option<Arc<[UnitIx]>>,
    /// Whether it is of the kind in which its side's reinforcements arrive.
    pub takes_arrivals: bool,
}

#[derive(Debug)]
pub struct Chit {
    pub formation: FormationId,
    pub side: SideIx,
    /// In file order.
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
        index
            .chit_and_step
            .map_or(phase, |(chit, step)| &phase.chits[chit].steps[step])
    }
}

impl PhaseSpec {
    fn new(
        name: String,
        kind: PhaseKind,
        side: Option<SideIx>,
        types: &Option<Vec<UnitTypeId>>,
    ) -> Self {
        Self {
            id: None,
            name,
            kind,
            side,
            chits: Vec::new(),
            types: types.clone(),
            force: None,
            targets: None,
            takes_arrivals: false,
        }
    }
}

pub(super) fn compile(board: &Board) -> Vec<PhaseSpec> {
    let game = board.game();
    let spec = |id: &PhaseId| {
        let phase = game.rules.phases.get(id)?;
        let name = game.name_of(Kind::Phase, id);
        let kind = phase.kind?;
        let spec = match kind {
            PhaseKind::Activate => PhaseSpec {
                chits: chits(board, phase),
                ..PhaseSpec::new(name, kind, None, &None)
            },
            _ => PhaseSpec::new(
                name,
                kind,
                named_side(board, phase.side.as_ref()),
                &phase.types,
            ),
        };
        Some(PhaseSpec {
            id: Some(id.clone()),
            ..spec
        })
    };
    game.rules.sequence.iter().filter_map(spec).collect()
}

fn named_side(board: &Board, side: Option<&PhaseSide>) -> Option<SideIx> {
    board.game().sides.get_index_of(side?.as_str()).map(SideIx)
}

/// A unit answers to the nearest formation above it that has a chit, so none acts twice.
fn chits(board: &Board, phase: &Phase) -> Vec<Chit> {
    let formations = &board.game().formations;
    let has_chit = |&formation: &usize| {
        phase.chits.is_empty()
            || formations
                .get_index(formation)
                .is_some_and(|(id, _)| phase.chits.contains(id))
    };
    let mut forces = std::collections::BTreeMap::<usize, Vec<UnitIx>>::new();
    for unit in board
        .units()
        .filter(|&unit| is_of_types(board, unit, &phase.types))
    {
        if let Some(formation) = board[unit].chain_of_command.iter().copied().find(has_chit) {
            forces.entry(formation).or_default().push(unit);
        }
    }
    let chit = |(formation, units): (usize, Vec<UnitIx>)| {
        let formation = formations.get_index(formation)?.0.clone();
        let mut chit = Chit {
            formation,
            side: board[units[0]].side?,
            units: units.into(),
            steps: Vec::new(),
        };
        chit.steps = phase
            .steps
            .iter()
            .flat_map(|step| steps(board, &chit, step))
            .collect();
        let is_drawn = named_side(board, phase.side.as_ref()).is_none_or(|only| only == chit.side);
        (is_drawn && !chit.steps.is_empty()).then_some(chit)
    };
    forces.into_iter().filter_map(chit).collect()
}

/// A step for `enemy` is run by each other side in turn.
fn steps(board: &Board, chit: &Chit, step: &Step) -> Vec<PhaseSpec> {
    let (name, kind, side, types) = match step {
        Step::Named(id) => match board.game().rules.phases.get(id) {
            Some(phase) => (
                Some(board.game().name_of(Kind::Phase, id)),
                phase.kind,
                &phase.side,
                &phase.types,
            ),
            None => return Vec::new(),
        },
        Step::Written(step) => (step.name.clone(), step.kind, &step.side, &step.types),
    };
    let Some(kind) = kind.filter(|&kind| kind != PhaseKind::Activate) else {
        return Vec::new();
    };
    let sides = match named_side(board, side.as_ref()) {
        Some(side) => vec![side],
        None if side.as_ref().is_some_and(|side| side.as_str() == "enemy") => {
            board.sides().filter(|&side| side != chit.side).collect()
        }
        None => vec![chit.side],
    };
    let name = name_or_id(
        name.as_deref(),
        serde_json::json!(kind).as_str().unwrap_or_default(),
    );
    let spec = |side| PhaseSpec {
        force: (side == chit.side).then(|| chit.units.clone()),
        targets: (side != chit.side && kind == PhaseKind::DefensiveFire)
            .then(|| chit.units.clone()),
        ..PhaseSpec::new(name.clone(), kind, Some(side), types)
    };
    sides.into_iter().map(spec).collect()
}

fn is_of_types(board: &Board, unit: UnitIx, types: &Option<Vec<UnitTypeId>>) -> bool {
    types.as_ref().is_none_or(|types| {
        board
            .counter(unit)
            .unit_type
            .as_ref()
            .is_some_and(|id| types.contains(id))
    })
}

impl Board {
    /// Every phase in which a side acts: those of the sequence, and the steps of activations.
    pub fn phases(&self) -> impl Iterator<Item = &PhaseSpec> {
        let steps = self
            .sequence
            .iter()
            .flat_map(|phase| &phase.chits)
            .flat_map(|chit| &chit.steps);
        self.sequence
            .iter()
            .filter(|phase| phase.kind != PhaseKind::Activate)
            .chain(steps)
    }

    /// The chit that is being played.
    pub fn chit(&self, index: PhaseIx) -> Option<&Chit> {
        index
            .chit_and_step
            .map(|(chit, _)| &self.sequence[index.phase].chits[chit])
    }

    /// Whether a unit is of the phase's side and types, and of the formation that is active.
    pub fn acts_in(&self, unit: UnitIx, phase: &PhaseSpec) -> bool {
        self[unit].side == phase.side
            && is_of_types(self, unit, &phase.types)
            && phase
                .force
                .as_ref()
                .is_none_or(|force| force.binary_search(&unit).is_ok())
    }

    /// The kind of phase in which a side's reinforcements arrive.
    pub fn arrival_phase(&self, side: Option<SideIx>) -> PhaseKind {
        let has_own = self
            .phases()
            .any(|phase| phase.kind == PhaseKind::Reinforce && phase.side == side);
        if has_own {
            PhaseKind::Reinforce
        } else {
            PhaseKind::Move
        }
    }

    pub(super) fn mark_arrival_phases(&mut self) {
        let kinds: Vec<_> = self
            .sides()
            .map(|side| self.arrival_phase(Some(side)))
            .collect();
        let mark = |phase: &mut PhaseSpec| {
            phase.takes_arrivals = phase.side.is_some_and(|side| kinds[side.0] == phase.kind)
        };
        for phase in &mut self.sequence {
            mark(phase);
            for step in phase.chits.iter_mut().flat_map(|chit| &mut chit.steps) {
                mark(step);
            }
        }
    }

    /// A step is named together with its formation.
    pub fn phase_name(&self, index: PhaseIx) -> String {
        let name = &self[index].name;
        match self.chit(index) {
            Some(chit) if self[index].side == Some(chit.side) => {
                format!("{}: {name}", self.chit_name(chit))
            }
            Some(chit) => format!("{name} against {}", self.chit_name(chit)),
            None => name.clone(),
        }
    }

    pub fn chit_name(&self, chit: &Chit) -> String {
        self.game().name_of(Kind::Formation, &chit.formation)
    }
}
