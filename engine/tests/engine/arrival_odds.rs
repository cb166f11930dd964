//! Exact arrival odds, held against marches that the rules play out.

use crate::helpers::{Dice, FORD, for_all, replaced};
use sandtable_analysis::arrivals::{Approach, Force};
use sandtable_analysis::jams::Jams;
use sandtable_engine::{GameFile, Options};
use sandtable_rules::board::Place;
use sandtable_rules::play::{Input, State};

const TURNS: u32 = 14;

/// Boxes b0, b1… with a delay span for each that has one. The last is the entry box.
#[derive(Clone, Debug)]
struct Track {
    delays: Vec<usize>,
    links: Vec<[usize; 2]>,
    speed: usize,
    chance: Option<usize>,
    moves_a_turn: usize,
}

impl Track {
    fn line(delays: &[usize], speed: usize) -> Self {
        let links = (1..delays.len()).map(|to| [to - 1, to]).collect();
        Self {
            delays: delays.into(),
            links,
            speed,
            chance: None,
            moves_a_turn: 1,
        }
    }

    /// A tree with more links thrown in, so that it has forks and loops.
    fn any(dice: &mut Dice) -> Self {
        let count = 4 + dice.below(5);
        let mut links: Vec<_> = (1..count)
            .map(|to| [to - 1 - dice.below(to.min(2)), to])
            .collect();
        links.extend(
            (0..dice.below(4))
                .map(|_| [dice.below(count - 1), dice.below(count - 1)])
                .filter(|[a, b]| a != b),
        );
        let delays = (0..count)
            .map(|_| if dice.one_in(2) { 1 + dice.below(4) } else { 0 })
            .collect();
        Self {
            delays,
            links,
            speed: 1 + dice.below(3),
            chance: dice.one_in(3).then_some(3),
            moves_a_turn: 1 + usize::from(dice.one_in(4)),
        }
    }

    fn start(&self) -> State {
        let boxes = self
            .delays
            .iter()
            .enumerate()
            .map(|(index, &delay)| match delay {
                _ if index + 1 == self.delays.len() => {
                    format!("b{index} = {{ kind = 'entry', hexes = ['0101'] }}\n")
                }
                0 => format!("b{index} = {{ kind = 'travel' }}\n"),
                _ => format!("b{index} = {{ kind = 'delay', delay = '1-{delay}' }}\n"),
            });
        let links: Vec<_> = self
            .links
            .iter()
            .map(|[a, b]| format!("b{a} b{b}"))
            .collect();
        let chance = self.chance.map_or(String::new(), |high| {
            format!(", chance = {{ on = '1-{high}' }}")
        });
        let text = format!(
            "format = 1\ntitle = 'March'\nsides.red = {{}}\nmap.terrain = '. .'\nterrain.clear = {{ symbol = '.', move = 1 }}
            unit_types.foot = {{ moves_as = 'foot' }}\nformations.army.side = 'red'
            units.a = {{ formation = 'army', type = 'foot', combat = 1, move = 4 }}
            rules = {{ sequence = {:?}, phases.march = {{ kind = 'move', side = 'red' }} }}
            scenarios.main = {{ turns = {TURNS}, reinforcements.column = {{ turn = 2, units = ['a'], enter = 'b0'{chance} }} }}
            [tracks.road]\nspeed.normal = {}\nlinks = {links:?}\n[tracks.road.boxes]\n{}",
            vec!["march"; self.moves_a_turn],
            self.speed,
            boxes.collect::<String>()
        );
        GameFile::parse(&text)
            .unwrap()
            .start(&Options::default())
            .unwrap()
            .0
    }

    fn approach(&self, points: u32) -> Approach {
        let start = self.start();
        Force::all(start.board())[0]
            .approaches(start.board(), points)
            .remove(0)
    }

    /// Every way to the entry box that visits no box twice.
    fn routes(&self, so_far: Vec<usize>) -> Vec<Vec<usize>> {
        let at = *so_far.last().unwrap();
        if at + 1 == self.delays.len() {
            return vec![so_far];
        }
        let next = self
            .links
            .iter()
            .filter(|link| link.contains(&at))
            .map(|[a, b]| a + b - at);
        next.filter(|next| !so_far.contains(next))
            .flat_map(|next| self.routes([&so_far[..], &[next]].concat()))
            .collect()
    }
}

/// The turn on which the unit enters the map, going as fast along a route as the rules let it.
fn march(mut state: State, route: &Approach, dice: &mut Dice) -> Option<u32> {
    let unit = state.board().unit("a").unwrap();
    let hex = state.board().place("0101").unwrap();
    let places: Vec<_> = route
        .route
        .iter()
        .copied()
        .map(Place::Box)
        .chain([hex])
        .collect();
    while state.verdict().is_none() {
        let order = match places
            .iter()
            .position(|&place| place == state.position()[unit].at)
        {
            _ if state.pending().is_some() => Input::Roll(1 + dice.below(6) as i32),
            None => Input::Arrive(vec![unit], places[0]),
            Some(at) if places[at] == hex => return Some(state.turn()),
            Some(at) => Input::Move(vec![unit], vec![places[at + 1]]),
        };
        state
            .play(&order)
            .or_else(|_| state.play(&Input::End))
            .unwrap();
    }
    None
}

#[test]
fn exact_odds_agree_with_sampled_marches_on_tracks_with_forks_and_loops() {
    const MARCHES: usize = 600;
    for_all(24, Dice::any(), |mut dice| {
        let track = Track::any(&mut dice);
        let start = track.start();
        let approach = track.approach(0);
        let turns: Vec<_> = (0..MARCHES)
            .map(|_| march(start.clone(), &approach, &mut dice))
            .collect();
        for turn in 1..=TURNS {
            let exact = approach.chances.on(turn);
            let sampled = turns.iter().filter(|&&it| it == Some(turn)).count() as f64;
            let expected = exact * MARCHES as f64;
            let allowed = if exact == 0.0 {
                0.0
            } else {
                4.5 * (expected * (1.0 - exact)).max(0.0).sqrt() + 1.5
            };
            assert!(
                (sampled - expected).abs() <= allowed,
                "turn {turn}: {sampled} for {expected} on {track:?}"
            );
        }
    });
}

#[test]
fn the_route_is_the_one_with_the_earliest_mean() {
    for_all(40, Dice::any(), |mut dice| {
        let track = Track {
            moves_a_turn: 1,
            ..Track::any(&mut dice)
        };
        let mean_of = |route: Vec<usize>| {
            let line = Track::line(
                &route
                    .iter()
                    .map(|&index| track.delays[index])
                    .collect::<Vec<_>>(),
                track.speed,
            );
            Track {
                chance: track.chance,
                ..line
            }
            .approach(0)
            .chances
            .mean()
            .unwrap()
        };
        let least = track
            .routes(vec![0])
            .into_iter()
            .map(mean_of)
            .fold(f64::MAX, f64::min);
        assert!(
            (track.approach(0).chances.mean().unwrap() - least).abs() < 1e-9,
            "{track:?}"
        );
    });
}

#[test]
fn command_points_go_where_they_gain_most() {
    // Placed on turn 2, it needs three moves, and a roll that fails two times in three.
    let track = Track::line(&[0, 4, 0, 0], 1);
    let means = [0, 1, 2, 3]
        .map(|points| (track.approach(points).chances.mean().unwrap() * 1e6).round() / 1e6);
    assert_eq!(means, [8.0, 6.0, 5.0, 5.0]);
    let chances = track.approach(0).chances;
    assert_eq!(
        (chances.earliest(), chances.turn_with(0.9)),
        (Some(6), Some(11))
    );
}

#[test]
fn a_narrow_box_is_found_to_jam_and_to_cost_turns() {
    let jams = |text: &str| {
        let (start, _) = GameFile::parse(text)
            .unwrap()
            .start(&Options::default())
            .unwrap();
        (start.board().clone(), Jams::find(start, &|| false).unwrap())
    };
    assert_eq!(jams(FORD).1.places, []);
    let (board, narrow) = jams(&replaced(
        FORD,
        "delay = \"1-3\"",
        "delay = \"1-3\", capacity = 1",
    ));
    assert_eq!(Some(narrow.places[0].0), board.place("defile"));
    let column = narrow
        .passages
        .iter()
        .find(|passage| passage.force.units.len() > 1)
        .unwrap();
    assert!(column.in_traffic > column.alone + 0.7, "{column:?}");
}
