//! What a counter has from its side, its formations, its type and itself.

use super::{ink, looks};
use sandtable_format::model::{
    Color, CounterLayout, CounterStyle, FormationId, Game, PicturePath, Role, SideId, Stripe, Unit,
    UnitLook, UnitSize,
};
use smallvec::SmallVec;

/// How one counter is drawn, with what it takes from its type, its formations and its side filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct ResolvedStyle {
    pub color: Color,
    /// Without one, white or dark by what it lies on.
    pub ink: Option<Color>,
    pub symbol_color: Color,
    pub stripe: Stripe,
    pub stripe_color: Color,
    pub size: UnitSize,
    pub look: UnitLook,
    pub layout: CounterLayout,
    /// It takes the place of the symbol.
    pub picture: Option<PicturePath>,
}

impl ResolvedStyle {
    /// The style of infantry in a formation or, with none, of the side alone. Each setting comes from the nearest
    /// formation that has it, or else from the side.
    pub fn of_force(game: &Game, side: Option<&SideId>, formation: Option<&FormationId>) -> Self {
        let formations: SmallVec<[_; 4]> = game
            .chain_of_command(formation)
            .filter_map(|id| game.formations.get(id))
            .collect();
        let formations = || formations.iter();
        let of_side = side.and_then(|id| game.sides.get(id)?.counter.as_ref());
        let styles: Vec<&CounterStyle> = formations()
            .filter_map(|it| it.counter.as_ref())
            .chain(of_side)
            .collect();
        let color = styles
            .iter()
            .find_map(|style| style.color)
            .unwrap_or_else(|| looks::side_color(game, side));
        let contrasting = if color.is_dark() {
            ink::AMBER
        } else {
            ink::SIDES[2]
        };
        Self {
            color,
            ink: styles.iter().find_map(|style| style.ink),
            symbol_color: formations()
                .find_map(|formation| formation.color)
                .unwrap_or(ink::PALE),
            stripe: styles
                .iter()
                .find_map(|style| style.stripe)
                .unwrap_or(Stripe::None),
            stripe_color: styles
                .iter()
                .find_map(|style| style.stripe_color)
                .unwrap_or(contrasting),
            size: styles
                .iter()
                .find_map(|style| style.size)
                .unwrap_or(UnitSize::None),
            look: UnitLook::Infantry,
            layout: CounterLayout::Symbol,
            picture: styles.iter().find_map(|style| style.picture.clone()),
        }
    }

    /// The unit's own settings come first, then its type's, then those of its force.
    pub fn of_unit(game: &Game, unit: &Unit) -> Self {
        let formation = unit.formation.as_ref();
        let of_force = Self::of_force(game, game.side_of(formation), formation);
        let unit_type = game.type_of(unit);
        let usual_size = if game.role_of(unit) == Role::Combat {
            of_force.size
        } else {
            UnitSize::None
        };
        let mut picture = unit.picture.clone();
        // A unit that has been given a symbol inherits no picture to hide it.
        if picture.is_none() && unit.look.is_none() {
            let of_type = unit_type.and_then(|it| it.picture.as_ref());
            picture = of_type.or(of_force.picture.as_ref()).cloned();
        }
        let usual_look = || looks::unit_look(game, unit.unit_type.as_ref());
        Self {
            size: unit.size.unwrap_or(usual_size),
            look: unit.look.unwrap_or_else(usual_look),
            picture,
            layout: unit_type
                .and_then(|it| it.layout)
                .unwrap_or(game.counters.layout),
            ..of_force
        }
    }

    /// The colour of what is printed on the bare card.
    pub fn lettering(&self) -> Color {
        self.ink.unwrap_or(ink::legible_on(self.color))
    }

    /// The colour of what is printed where a stripe might run.
    pub(super) fn ink_at(&self, place: Stripe) -> Color {
        if self.stripe == place {
            ink::legible_on(self.stripe_color)
        } else {
            self.lettering()
        }
    }
}
