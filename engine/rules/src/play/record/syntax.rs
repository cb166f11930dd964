//! How a record writes an input, and what the words of that line name on a board.

use crate::board::{ArrivalIx, Bearer, Board, Place, RuleKind, SideIx, StateIx, TallyIx, UnitIx};
use crate::play::input::in_file_order;
use crate::play::{AttackOrder, GivenOrder, Harm, Input, Purchase, Ruling};
use sandtable_format::hex::Hex;
use sandtable_format::model::{InputKind, Order, WrittenInput, list_members};

impl Input {
    /// Reads a line of a record, without its comment.
    pub fn parse(line: &str, board: &Board) -> Result<Self, String> {
        Reader { board }.input(&WrittenInput::parse(line)?)
    }

    /// The line that a record writes for it.
    pub fn line(&self, board: &Board) -> String {
        let id = |unit: &UnitIx| &board[*unit].id;
        let ids = |units: &[UnitIx]| unit_list(units, board);
        let place = |place: &Place| board.place_id(*place);
        let hex = |hex: &Hex| board.place_id(Place::Hex(*hex));
        match self {
            Self::Arrive(units, at) => format!("arrive {} {}", ids(units), place(at)),
            Self::Call(pool) => format!("call {}", board[*pool].id),
            Self::Move(units, steps) => with_path(format!("move {}", ids(units)), steps, board),
            Self::Turn(units) => format!("turn {}", ids(units)),
            Self::Spend { units, on, by } => match by {
                Some(payer) => format!("spend {} {} by {}", ids(units), on.word(), id(payer)),
                None => format!("spend {} {}", ids(units), on.word()),
            },
            Self::Attack(order) => {
                let hexes: Vec<_> = order.hexes.iter().map(hex).collect();
                let line = format!("attack {} {}", ids(&order.units), hexes.join(","));
                match &order.heading {
                    Some(heading) => format!("{line} at {heading}"),
                    None => line,
                }
            }
            Self::Support(units) => format!("support {}", ids(units)),
            Self::Fire(units, at) => format!("fire {} {}", ids(units), hex(at)),
            Self::Pick(harm, unit) => format!("{} {}", harm.verb(), id(unit)),
            Self::Retreat(unit, path) => with_path(format!("retreat {}", id(unit)), path, board),
            Self::Advance(units, None) => format!("advance {}", ids(units)),
            Self::Advance(units, Some(at)) => format!("advance {} {}", ids(units), hex(at)),
            Self::Replace(unit, None) => format!("replace {}", id(unit)),
            Self::Replace(unit, Some(at)) => format!("replace {} {}", id(unit), hex(at)),
            Self::Hide(units, None) => format!("hide {}", ids(units)),
            Self::Hide(units, Some(at)) => format!("hide {} {}", ids(units), place(at)),
            Self::Reveal(marker) => format!("reveal {}", id(marker)),
            Self::Order(given) => {
                let mut words = vec!["order".into(), board[given.rule].path.last().into()];
                words.extend(given.unit.as_ref().map(|unit| id(unit).to_string()));
                words.extend(given.hex.as_ref().map(hex));
                words.join(" ")
            }
            Self::Umpire(ruling) => format!("umpire {}", ruling.words(board)),
            Self::End => "end".into(),
            Self::Roll(total) => format!("roll {total}"),
            Self::Draw(unit) => format!("draw {}", id(unit)),
            Self::DrawChit(formation) => format!("draw {formation}"),
        }
    }
}

impl Ruling {
    /// What follows `umpire` in its line.
    fn words(&self, board: &Board) -> String {
        let id = |unit: &UnitIx| &board[*unit].id;
        let bearer = |bearer: &Bearer| match bearer {
            Bearer::Unit(unit) => id(unit).to_string(),
            Bearer::Hex(hex) => board.place_id(Place::Hex(*hex)),
        };
        match self {
            Self::Move(units, to) => {
                format!("move {} {}", unit_list(units, board), board.place_id(*to))
            }
            Self::Flip(unit) => format!("flip {}", id(unit)),
            Self::Mark(unit, order) => format!("mark {} {}", id(unit), order.word()),
            Self::Remove(unit) => format!("remove {}", id(unit)),
            Self::SkipTo(turn) => format!("skip-to {turn}"),
            Self::Set(state, on) => format!("set {} {}", board[*state].id, bearer(on)),
            Self::Clear(state, on) => format!("clear {} {}", board[*state].id, bearer(on)),
            Self::Tally(tally, value) => format!("tally {} {value}", board[*tally].id),
            Self::Score(side, points) => format!("score {} {points}", board[*side].id),
            Self::Roll(die) => format!("roll {die}"),
        }
    }
}

fn unit_list(units: &[UnitIx], board: &Board) -> String {
    let ids: Vec<_> = units.iter().map(|&unit| board[unit].id.as_str()).collect();
    ids.join(",")
}

fn with_path(mut line: String, path: &[Place], board: &Board) -> String {
    for &place in path {
        line.push(' ');
        line += &board.place_id(place);
    }
    line
}

impl Harm {
    /// The verb of the line that picks the unit.
    pub(super) fn verb(self) -> &'static str {
        match self {
            Self::Step => "lose",
            Self::Disruption => "disrupt",
            Self::Rout => "rout",
        }
    }
}

impl Purchase {
    fn word(self) -> &'static str {
        match self {
            Self::ExtraBox => "extra-box",
            Self::SkipDelay => "skip-delay",
        }
    }

    fn parse(word: &str) -> Result<Self, String> {
        match word.to_lowercase().as_str() {
            "extra-box" => Ok(Self::ExtraBox),
            "skip-delay" => Ok(Self::SkipDelay),
            _ => Err(format!(
                "A command point buys “extra-box” or “skip-delay”, not “{word}”."
            )),
        }
    }
}

/// Finds what the words of a line name on a board.
struct Reader<'a> {
    board: &'a Board,
}

impl Reader<'_> {
    fn input(&self, line: &WrittenInput) -> Result<Input, String> {
        let first = line.word(0);
        let second = line.word(1);
        let input = match line.kind {
            InputKind::Arrive => Input::Arrive(self.units(first)?, self.place(second)?),
            InputKind::Call => Input::Call(self.pool(first)?),
            InputKind::Move => Input::Move(self.units(first)?, self.path(line.words_from(1))?),
            InputKind::Turn => Input::Turn(self.units(first)?),
            InputKind::Spend => Input::Spend {
                units: self.units(first)?,
                on: Purchase::parse(second)?,
                by: line.optional_word(2).map(|id| self.unit(id)).transpose()?,
            },
            InputKind::Attack => {
                let heading: Vec<_> = line.words_from(2).collect();
                Input::Attack(AttackOrder {
                    units: self.units(first)?,
                    hexes: self.hexes(second)?,
                    heading: line.optional_word(2).map(|_| heading.join(" ")),
                })
            }
            InputKind::Support => Input::Support(self.units(first)?),
            InputKind::Fire => Input::Fire(self.units(first)?, self.hex(second)?),
            InputKind::Lose => Input::Pick(Harm::Step, self.unit(first)?),
            InputKind::Disrupt => Input::Pick(Harm::Disruption, self.unit(first)?),
            InputKind::Rout => Input::Pick(Harm::Rout, self.unit(first)?),
            InputKind::Retreat => Input::Retreat(self.unit(first)?, self.path(line.words_from(1))?),
            InputKind::Advance => {
                let units = self.units(first)?;
                let into = line.optional_word(1).map(|label| self.hex(label));
                Input::Advance(units, into.transpose()?)
            }
            InputKind::Replace => {
                let unit = self.unit(first)?;
                let at = line.optional_word(1).map(|label| self.hex(label));
                Input::Replace(unit, at.transpose()?)
            }
            InputKind::Hide => {
                let units = self.units(first)?;
                let at = line.optional_word(1).map(|id| self.place(id));
                Input::Hide(units, at.transpose()?)
            }
            InputKind::Reveal => Input::Reveal(self.unit(first)?),
            InputKind::UmpireMove => {
                Input::Umpire(Ruling::Move(self.units(first)?, self.place(second)?))
            }
            InputKind::UmpireFlip => Input::Umpire(Ruling::Flip(self.unit(first)?)),
            InputKind::UmpireMark => {
                let orders = Order::ALL.into_iter().map(|order| (order, order.word()));
                let order = find_by_id(orders, second, "state")?;
                Input::Umpire(Ruling::Mark(self.unit(first)?, order))
            }
            InputKind::UmpireRemove => Input::Umpire(Ruling::Remove(self.unit(first)?)),
            InputKind::UmpireSkipTo => Input::Umpire(Ruling::SkipTo(whole_number(first, "turn")?)),
            InputKind::Order => Input::Order(self.order(line)?),
            InputKind::UmpireSet => {
                Input::Umpire(Ruling::Set(self.state(first)?, self.bearer(second)?))
            }
            InputKind::UmpireClear => {
                Input::Umpire(Ruling::Clear(self.state(first)?, self.bearer(second)?))
            }
            InputKind::UmpireTally => {
                let tally = self.tally(first)?;
                Input::Umpire(Ruling::Tally(tally, whole_number(second, "tally")?))
            }
            InputKind::UmpireScore => {
                let side = self.side(first)?;
                Input::Umpire(Ruling::Score(side, whole_number(second, "score")?))
            }
            InputKind::UmpireRoll => {
                let die = first
                    .parse()
                    .map_err(|wanted| format!("“{first}” is not {wanted}."))?;
                Input::Umpire(Ruling::Roll(die))
            }
            InputKind::End => Input::End,
            InputKind::Roll => Input::Roll(whole_number(first, "roll")?),
            InputKind::Draw => self.draw(first)?,
        };
        Ok(input)
    }

    fn order(&self, line: &WrittenInput) -> Result<GivenOrder, String> {
        let board = self.board;
        let events = board
            .rules()
            .filter(|&rule| board[rule].kind == RuleKind::Event);
        let events = events.map(|rule| (rule, board[rule].path.last()));
        let mut given = GivenOrder {
            rule: find_by_id(events, line.word(0), "order")?,
            unit: None,
            hex: None,
        };
        match (line.optional_word(1), line.optional_word(2)) {
            (Some(unit), Some(hex)) => {
                given.unit = Some(self.unit(unit)?);
                given.hex = Some(self.hex(hex)?);
            }
            (Some(word), None) => match self.bearer(word)? {
                Bearer::Unit(unit) => given.unit = Some(unit),
                Bearer::Hex(hex) => given.hex = Some(hex),
            },
            _ => {}
        }
        Ok(given)
    }

    fn state(&self, word: &str) -> Result<StateIx, String> {
        let board = self.board;
        let states = board.states().map(|it| (it, board[it].id.as_str()));
        find_by_id(states, word, "state")
    }

    fn tally(&self, word: &str) -> Result<TallyIx, String> {
        let board = self.board;
        let tallies = board.tallies().map(|it| (it, board[it].id.as_str()));
        find_by_id(tallies, word, "tally")
    }

    fn side(&self, word: &str) -> Result<SideIx, String> {
        let board = self.board;
        let sides = board.sides().map(|it| (it, board[it].id.as_str()));
        find_by_id(sides, word, "side")
    }

    fn bearer(&self, word: &str) -> Result<Bearer, String> {
        if let Ok(hex) = self.hex(word) {
            return Ok(Bearer::Hex(hex));
        }
        let unit = self.unit(word).map(Bearer::Unit);
        unit.map_err(|_| format!("There is no unit or hex “{word}”."))
    }

    /// A formation with exactly this id comes before a unit, and a unit before any other formation.
    fn draw(&self, word: &str) -> Result<Input, String> {
        let formations = &self.board.game().formations;
        if !formations.contains_key(word)
            && let Ok(unit) = self.unit(word)
        {
            return Ok(Input::Draw(unit));
        }
        let ids = formations.keys().map(|id| (id, id.as_str()));
        let formation = find_by_id(ids, word, "unit or formation")?;
        Ok(Input::DrawChit(formation.clone()))
    }

    fn unit(&self, word: &str) -> Result<UnitIx, String> {
        let board = self.board;
        if let Some(unit) = board.unit(word) {
            return Ok(unit);
        }
        let pieces = board.pieces().map(|unit| (unit, board[unit].id.as_str()));
        find_by_id(pieces, word, "unit")
    }

    fn units(&self, list: &str) -> Result<Vec<UnitIx>, String> {
        let mut units = Vec::new();
        for word in list_members(list) {
            units.push(self.unit(word)?);
        }
        if in_file_order(&units).len() < units.len() {
            return Err("A unit is named twice.".into());
        }
        Ok(units)
    }

    fn pool(&self, word: &str) -> Result<ArrivalIx, String> {
        let board = self.board;
        let pools = board.arrivals().map(|pool| (pool, board[pool].id.as_str()));
        find_by_id(pools, word, "pool")
    }

    fn hex(&self, word: &str) -> Result<Hex, String> {
        let hex = self.board.ground().hex(word);
        hex.ok_or_else(|| format!("There is no hex “{word}”."))
    }

    fn hexes(&self, list: &str) -> Result<Vec<Hex>, String> {
        let mut hexes = Vec::new();
        for word in list_members(list) {
            let hex = self.hex(word)?;
            if hexes.contains(&hex) {
                return Err("A hex is named twice.".into());
            }
            hexes.push(hex);
        }
        Ok(hexes)
    }

    fn place(&self, word: &str) -> Result<Place, String> {
        let board = self.board;
        if let Some(place) = board.place(word) {
            return Ok(place);
        }
        if word.eq_ignore_ascii_case("off") {
            return Ok(Place::Off);
        }
        let boxes = board.boxes().map(|index| (index, board[index].id.as_str()));
        find_by_id(boxes, word, "hex or box").map(Place::Box)
    }

    fn path<'w>(&self, words: impl Iterator<Item = &'w str>) -> Result<Vec<Place>, String> {
        words.map(|word| self.place(word)).collect()
    }
}

/// The one thing with this id; failing that, the one whose id differs only in letter case.
fn find_by_id<'a, T: Copy>(
    things: impl Iterator<Item = (T, &'a str)>,
    word: &str,
    noun: &str,
) -> Result<T, String> {
    let mut alike = Vec::new();
    for (thing, id) in things {
        if id == word {
            return Ok(thing);
        }
        if id.to_lowercase() == word.to_lowercase() {
            alike.push(thing);
        }
    }
    match alike[..] {
        [thing] => Ok(thing),
        _ => Err(format!("There is no {noun} “{word}”.")),
    }
}

fn whole_number<T: std::str::FromStr>(word: &str, noun: &str) -> Result<T, String> {
    word.replace('−', "-")
        .parse()
        .map_err(|_| format!("A {noun} is a whole number, not “{word}”."))
}
