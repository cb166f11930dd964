//! Whether the standard bot and the strong one agree on who is favoured. Where they do not, the
//! result is the bots' and not the game's.

use crate::statistics::Estimate;
use crate::totals::Totals;
use sandtable_rules::board::{Board, SideIx};
use std::cmp::Reverse;

/// How many games the strong bot plays for it, unless fewer were asked for.
pub const GAMES: u32 = 100;
/// With fewer games than this nothing is said.
const FEWEST_GAMES: usize = 10;

/// What the two batches show together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    /// Both favour one side, or neither favours any.
    Agree,
    /// They favour different sides, or only one favours a side, and that is more than noise.
    Disagree,
    /// It would take more games to tell.
    Unclear,
}

/// The side that each kind of bot favours beyond noise, playing against itself.
#[derive(Clone, Copy, Debug)]
pub struct SecondOpinion {
    /// By the standard bot's games.
    pub standard: Option<SideIx>,
    /// By the strong bot's games.
    pub strong: Option<SideIx>,
    /// How the two compare.
    pub agreement: Agreement,
}

impl SecondOpinion {
    /// Compares two batches of one scenario, by the two sides that win most.
    pub fn of(board: &Board, standard: &Totals, strong: &Totals) -> Option<Self> {
        let mut sides = Vec::from_iter(board.sides());
        sides.sort_by_key(|&it| {
            let both =
                standard.wins(it) * strong.games.len() + strong.wins(it) * standard.games.len();
            Reverse(both)
        });
        let [first, second, ..] = sides[..] else {
            return None;
        };
        if standard.games.len().min(strong.games.len()) < FEWEST_GAMES {
            return None;
        }
        let standard_margin = standard.margin(first, second);
        let strong_margin = strong.margin(first, second);
        let favoured = |margin: Estimate| {
            if !margin.is_more_than_noise() {
                None
            } else if margin.value > 0.0 {
                Some(first)
            } else {
                Some(second)
            }
        };
        let standard = favoured(standard_margin);
        let strong = favoured(strong_margin);
        let agreement = if standard == strong {
            Agreement::Agree
        } else if standard_margin.less(strong_margin).is_more_than_noise() {
            Agreement::Disagree
        } else {
            Agreement::Unclear
        };
        Some(Self {
            standard,
            strong,
            agreement,
        })
    }

    /// The finding in a few words.
    pub fn headline(self) -> &'static str {
        match self.agreement {
            Agreement::Agree => "The two bots agree on who is favoured.",
            Agreement::Disagree => "The two bots disagree on who is favoured.",
            Agreement::Unclear => "It would take more games to tell whether the two bots agree.",
        }
    }

    /// Whom each favours, and what follows.
    pub fn explain(self, board: &Board) -> String {
        let name =
            |side: Option<SideIx>| side.map_or("neither side".into(), |it| board.side_name(it));
        let standard = name(self.standard);
        let strong = name(self.strong);
        if self.agreement == Agreement::Agree {
            return format!("The games of both favour {standard}.");
        }
        let mut text = format!(
            "The standard bot's games favour {standard}, and the strong bot's favour {strong}."
        );
        if self.agreement == Agreement::Disagree {
            text += " So the result depends on how well the game is played. Ask people before you change it.";
        }
        text
    }
}
