//! Where attacks are compulsory, every other hex that the attackers come next to must be attacked too.

use super::attacker::{Attacker, Duty, Post};
use super::{AttackPlan, Planner, foes_beside};
use sandtable_format::hex::Hex;

impl Planner<'_> {
    /// Adds the cheapest unit for each such hex, and returns whether one was found for them all.
    pub(super) fn hold_the_flanks(&self, plan: &mut AttackPlan) -> bool {
        if !self.survey.must_attack {
            return true;
        }
        for post in plan.posts.clone() {
            let is_bound = |it: &Attacker| it.unit == post.unit && it.duty == Duty::Bound;
            if self.attackers.iter().any(is_bound) {
                continue;
            }
            for flank in foes_beside(self.atlas, self.survey, post.index) {
                if self.is_covered(flank, plan) {
                    continue;
                }
                let Some((gain, post)) = self.holding_attack(flank, plan) else {
                    return false;
                };
                plan.gain += gain;
                plan.posts.push(post);
                plan.hexes.push(flank);
            }
        }
        true
    }

    fn is_covered(&self, hex: Hex, plan: &AttackPlan) -> bool {
        plan.hexes.contains(&hex) || self.attacked.contains(&hex)
    }

    /// The one unit that loses least by taking on a hex, and that comes next to no further one.
    fn holding_attack(&self, flank: Hex, plan: &AttackPlan) -> Option<(f32, Post)> {
        let exits = self.exits(flank);
        let mut best: Option<(f32, Post)> = None;
        for attacker in self.attackers_near(flank) {
            if plan.posts.iter().any(|it| it.unit == attacker.unit) {
                continue;
            }
            let opens_no_flank = |post: &Post| {
                let mut foes = foes_beside(self.atlas, self.survey, post.index);
                attacker.duty == Duty::Bound
                    || foes.all(|hex| hex == flank || self.is_covered(hex, plan))
            };
            let mut posts = self.posts_against(attacker, flank, &plan.posts);
            let Some(post) = posts.find(opens_no_flank) else {
                continue;
            };
            let Some(mut gain) = self.gain(&[post], flank, exits) else {
                continue;
            };
            // A bound unit would have to attack in any case.
            if attacker.duty == Duty::Bound {
                gain = gain.max(0.0);
            }
            if best.is_none_or(|(most, _)| gain >= most) {
                best = Some((gain, post));
            }
        }
        best
    }
}
