//! The conditions and effects that can be added to a rule. Only those that fit it are offered.

use crate::document::{Path, Value};
use crate::model::{Game, Kind, Subjects, Tested};
use crate::wording::capitalised;

/// Something to add, with its blanks still to be filled.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub label: String,
    /// A table of the kind that it is added to.
    pub piece: Value,
    /// Within the piece, the blank that the designer will want to fill first.
    pub first_blank: Option<Path>,
}

/// The conditions on one subject.
#[derive(Clone, Debug, PartialEq)]
pub struct OfferGroup {
    pub subject: String,
    pub offers: Vec<Offer>,
}

fn table<const N: usize>(entries: [(&str, Value); N]) -> Value {
    Value::table(entries)
}

fn nothing() -> Value {
    Value::list::<Value>([])
}

fn at_least(number: i32) -> Value {
    table([("min", number.into())])
}

fn of_side(side: &str) -> Value {
    table([("side", side.into())])
}

impl Offer {
    /// A condition of one key, whose value is its first blank.
    fn new(label: impl Into<String>, key: &str, value: Value) -> Self {
        Self {
            label: label.into(),
            piece: table([(key, value)]),
            first_blank: Some(Path::of([key])),
        }
    }

    /// One that says all that is needed.
    fn complete(label: &str, piece: Value) -> Self {
        Self {
            label: label.into(),
            piece,
            first_blank: None,
        }
    }

    fn opening(self, blank: &[&str]) -> Self {
        Self {
            first_blank: Some(Path::of(blank)),
            ..self
        }
    }

    fn under(self, key: &str) -> Self {
        Self {
            piece: table([(key, self.piece)]),
            first_blank: self.first_blank.map(|blank| Path::of([key]).join(&blank)),
            ..self
        }
    }

    /// Whether the rule can speak of it, and the game has anything that it could be about.
    fn fits(&self, game: &Game, kind: Tested, subjects: Subjects) -> bool {
        let mut keys = self.piece.entries();
        keys.all(|(key, _)| {
            let is_in_game = match &**key {
                "across" => !game.hexsides.is_empty(),
                "along" => !game.roads.is_empty(),
                "supplied" => game.rules.supply.is_some(),
                "kind" => game.rules.combat.is_some() && game.rules.fire.is_some(),
                _ => true,
            };
            is_in_game && subjects.admit(kind, key)
        })
    }
}

fn hex_offers(game: &Game, subjects: Subjects, is_of_unit: bool) -> Vec<Offer> {
    let near = table([("within", 1.into()), ("units", of_side("friend"))]);
    let label = |of_hex, of_unit| if is_of_unit { of_unit } else { of_hex };
    let mut offers = vec![
        Offer::new(
            label("is of a terrain…", "is in a terrain…"),
            "terrain",
            nothing(),
        ),
        Offer::new(
            label(
                "is a certain hex, or in a zone…",
                "is in certain hexes, or a zone…",
            ),
            "in",
            nothing(),
        ),
        Offer::new("is in a zone of control of…", "zoc_of", of_side("enemy")),
        Offer::new("is near other units…", "near", near).opening(&["near", "units"]),
        Offer::new(
            label("has a marker…", "is in a hex with a marker…"),
            "state",
            nothing(),
        ),
        Offer::new(
            label("is held by a side…", "is in a hex held by a side…"),
            "held_by",
            nothing(),
        ),
        Offer::new("is at a level…", "level", at_least(1)),
    ];
    offers.retain(|offer| offer.fits(game, Tested::Hex, subjects));
    offers
}

fn unit_offers(game: &Game, subjects: Subjects) -> Vec<Offer> {
    let mut offers = vec![
        Offer::new("is of a type…", "type", nothing()),
        Offer::new("is of a side…", "side", nothing()),
        Offer::new("is a certain unit, or in a formation…", "is", nothing()),
        Offer::new("has a tag…", "tag", nothing()),
        Offer::new("has a marker…", "state", nothing()),
        Offer::new("is disrupted, routed, eliminated…", "status", nothing()),
        Offer::complete("is reduced", table([("reduced", true.into())])),
        Offer::complete("is out of supply", table([("supplied", false.into())])),
        Offer::new("has moved, attacked… this turn", "did", nothing()),
        Offer::new(
            "has moved, attacked… this phase",
            "did_this_phase",
            nothing(),
        ),
        Offer::complete(
            "is a commander of the unit",
            table([("commands_it", true.into())]),
        ),
        Offer::new("can trace a line to…", "traces", table([("to", nothing())]))
            .opening(&["traces", "to"]),
    ];
    offers.retain(|offer| offer.fits(game, Tested::Unit, subjects));
    let is_of_unit = true;
    offers.extend(
        hex_offers(game, subjects, is_of_unit)
            .into_iter()
            .map(|it| it.under("at")),
    );
    offers
}

fn action_offers() -> Vec<Offer> {
    vec![
        Offer::new("crosses a hexside…", "across", nothing()),
        Offer::new("follows a road…", "along", nothing()),
        Offer::new("is a move, a retreat…", "how", nothing()),
        Offer::new("is at a range of…", "range", 1.into()),
        Offer::new("is melee, or fire…", "kind", nothing()),
        Offer::new("has had a result…", "result", nothing()),
    ]
}

fn game_offers(game: &Game, subjects: Subjects) -> Vec<Offer> {
    // With no unit or combat, a friend is of the side in play, which an outcome seldom means.
    let side = match game.sides.keys().next() {
        Some(first) if !subjects.unit && !subjects.combat => first.as_str(),
        _ => "friend",
    };
    let losses = table([("side", side.into()), ("status", "eliminated".into())]);
    let losses = table([
        ("units", losses),
        ("per", "strength".into()),
        ("min", 10.into()),
    ]);
    let count = table([("units", of_side(side))]);
    let mut offers = vec![
        Offer::new("It is a certain turn…", "turns", "1".into()),
        Offer::new("It is a certain phase…", "phase", nothing()),
        Offer::new("A side has lost so much…", "count", losses),
        Offer::new("There are so many units…", "count", count).opening(&["count", "units"]),
    ];
    for id in game.rules.tallies.keys() {
        let label = format!("{} stands at…", game.name_of(Kind::Tally, id));
        offers.push(Offer::new(label, id.as_str(), at_least(1)).under("tally"));
    }
    if let Some(side) = game.sides.keys().next() {
        offers
            .push(Offer::new("A side has a score of…", side.as_str(), at_least(1)).under("score"));
        offers.push(Offer::new("A side leads by…", side.as_str(), at_least(1)).under("lead"));
    }
    offers
}

/// The conditions that can be added to a test or a filter, by their subject.
pub fn conditions_on_offer(game: &Game, kind: Tested, subjects: Subjects) -> Vec<OfferGroup> {
    let group = |subject: &str, offers| OfferGroup {
        subject: capitalised(subject),
        offers,
    };
    let is_of_unit = false;
    match kind {
        Tested::Game => {}
        Tested::Hex => return vec![group("the hex", hex_offers(game, subjects, is_of_unit))],
        _ => return vec![group("the unit", unit_offers(game, subjects))],
    }
    let mut groups = Vec::new();
    let about = [
        "target",
        "to",
        "unit",
        "from",
        "attackers",
        "all_attackers",
        "defenders",
        "all_defenders",
    ];
    for key in about.into_iter().filter(|key| subjects.admit(kind, key)) {
        let mut offers = match kind.under(key) {
            Some(Tested::Hex) => hex_offers(game, subjects, is_of_unit),
            _ => unit_offers(game, subjects),
        };
        offers.retain(|offer| key != "unit" || offer.piece.child("commands_it").is_none());
        let offers = offers.into_iter().map(|offer| offer.under(key));
        groups.push(group(subjects.name_of(key), offers.collect()));
    }
    let action = match subjects {
        Subjects { is_order: true, .. } => "the order",
        Subjects {
            strike: false,
            combat: true,
            ..
        } => "the combat",
        _ => subjects.name_of("across"),
    };
    for (subject, mut offers) in [
        (action, action_offers()),
        ("the game", game_offers(game, subjects)),
    ] {
        offers.retain(|offer| offer.fits(game, kind, subjects));
        groups.push(group(subject, offers));
    }
    groups.retain(|group| !group.offers.is_empty());
    groups
}

/// The effects that an event can have. A state or a tally that one needs is left blank, to be chosen
/// or named.
pub fn effects_on_offer(game: &Game, subjects: Subjects) -> Vec<Offer> {
    let state = |label, verb| Offer::new(label, verb, "".into());
    let tally = |label| Offer::new(label, "tally", "".into());
    let with = |mut offer: Offer, key, value| {
        offer.piece.put(Path::of([key]).keys(), value);
        offer
    };
    let own_hex = match subjects {
        Subjects { to: true, .. } => "to".into(),
        _ if subjects.has_target() => "target".into(),
        _ => nothing(),
    };
    let mut offers = Vec::new();
    if subjects.unit {
        offers.push(state("Put a marker on the unit…", "set"));
        offers.push(state("Take a marker off the unit…", "clear"));
    }
    offers.push(with(
        state("Put a marker on a hex…", "set"),
        "hex",
        own_hex.clone(),
    ));
    offers.push(with(
        state("Take a marker off a hex…", "clear"),
        "hex",
        own_hex,
    ));
    offers.push(with(tally("Add to a tally…"), "add", 1.into()));
    offers.push(with(tally("Set a tally…"), "to", 0.into()));
    offers.push(with(tally("Roll a die for a tally…"), "roll", "d6".into()));
    offers.push(with(
        Offer::new("Give victory points…", "score", "friend".into()),
        "add",
        1.into(),
    ));
    if subjects.unit && !game.results.is_empty() {
        offers.push(Offer::new(
            "The unit suffers a result…",
            "suffer",
            "".into(),
        ));
    }
    if subjects.unit {
        offers.push(Offer::complete(
            "Withdraw the unit",
            table([("withdraw", true.into())]),
        ));
    }
    offers
}
