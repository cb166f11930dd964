//! The inputs that play themselves, since the player has no choice about them.

use sandtable_analysis::bots::chance;
use sandtable_format::model::Crowded;
use sandtable_rules::play::{Input, LogEntry, Pending, State};
use sandtable_rules::rules::Retreat;

/// Who settles what is left to chance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dice {
    /// Each roll and chit waits for a click, or for the player's own. Pools are drawn from at random.
    #[default]
    Asked,
    /// The player also says which unit comes out of a pool.
    ByHand,
    /// The program makes every roll and draw at once.
    Automatic,
}

impl Dice {
    fn settle_at_once(self, pending: &Pending) -> bool {
        match pending {
            Pending::Draw(_) => self != Self::ByHand,
            Pending::DrawChit => self == Self::Automatic,
            _ => self == Self::Automatic && pending.die().is_some(),
        }
    }
}

/// The input that plays itself next, if there is one.
pub(crate) fn forced_input(
    state: &State,
    dice: Dice,
    generator: &mut rand_pcg::Pcg32,
) -> Option<Input> {
    let Some(pending) = state.pending() else {
        return if is_empty_phase(state) {
            Some(Input::End)
        } else {
            None
        };
    };
    if dice.settle_at_once(pending) {
        return chance(state, generator);
    }
    match pending {
        // A chain of displacements is shown before it is begun.
        Pending::Retreat(owed) => match &owed[..] {
            [retreat] if !begins_a_chain(retreat) => only_path(state, retreat),
            _ => None,
        },
        _ => only_answer(state),
    }
}

/// A phase in which the player has acted is his to end.
fn is_empty_phase(state: &State) -> bool {
    let is_opening = |event: &LogEntry| {
        matches!(
            event,
            LogEntry::PhaseBegan { .. } | LogEntry::ChanceRolled { .. }
        )
    };
    state.log().iter().any(is_opening) && state.is_idle()
}

fn begins_a_chain(retreat: &Retreat) -> bool {
    retreat.crowded == Crowded::Displace && retreat.displaced_by.is_none()
}

fn only_answer(state: &State) -> Option<Input> {
    let mut legal = state
        .candidates()
        .into_iter()
        .filter(|input| state.check(input).is_ok());
    let first = legal.next()?;
    if legal.next().is_some() {
        None
    } else {
        Some(first)
    }
}

fn only_path(state: &State, retreat: &Retreat) -> Option<Input> {
    let situation = state.situation();
    let mut path = Vec::new();
    while !situation.retreat_ends(retreat, &path) {
        let [next] = situation.retreat_options(retreat, &path)[..] else {
            return None;
        };
        path.push(next);
    }
    Some(Input::Retreat(retreat.unit, path))
}
