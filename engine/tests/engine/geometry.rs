use crate::helpers::for_all;
use proptest::prelude::*;
use sandtable_format::hex::{
    Crossing, HEX_WIDTH, Hex, Hexside, Layout, Numbering, Orientation, Shifted,
};
use std::collections::{BTreeMap, BTreeSet};

pub const LAYOUTS: [Layout; 4] = [
    Layout {
        orientation: Orientation::Flat,
        shifted: Shifted::Even,
    },
    Layout {
        orientation: Orientation::Flat,
        shifted: Shifted::Odd,
    },
    Layout {
        orientation: Orientation::Pointy,
        shifted: Shifted::Even,
    },
    Layout {
        orientation: Orientation::Pointy,
        shifted: Shifted::Odd,
    },
];

fn hex() -> impl Strategy<Value = Hex> {
    (-9..30, -9..30).prop_map(|(column, row)| Hex::new(column, row))
}

fn in_each_layout<S: Strategy<Value: Copy>>(strategy: S, property: impl Fn(Layout, S::Value)) {
    for_all(100, strategy, |case| {
        for layout in LAYOUTS {
            property(layout, case);
        }
    });
}

#[test]
fn the_neighbours_of_0303() {
    let numbering = Numbering::new(Default::default(), Layout::default(), 9, 9);
    let around = LAYOUTS.map(|layout| {
        let mut labels = layout
            .neighbours(numbering.hex("0303").unwrap())
            .map(|hex| numbering.label(hex));
        labels.sort();
        labels.join(" ")
    });
    assert_eq!(around[0], "0202 0203 0302 0304 0402 0403");
    assert_eq!(around[1], "0203 0204 0302 0304 0403 0404");
    assert_eq!(around[2], "0202 0203 0204 0302 0304 0403");
    assert_eq!(around[3], "0203 0302 0304 0402 0403 0404");
}

#[test]
fn neighbours_are_mutual_and_one_hex_width_apart() {
    in_each_layout(hex(), |layout, hex| {
        assert_eq!(BTreeSet::from(layout.neighbours(hex)).len(), 6);
        for (side, other) in layout.neighbours(hex).into_iter().enumerate() {
            assert_eq!(layout.neighbour(other, side + 3), hex);
            assert!((layout.centre(hex).distance(layout.centre(other)) - HEX_WIDTH).abs() < 1e-9);
        }
    });
}

#[test]
fn distance_and_disc_count_steps() {
    in_each_layout((hex(), 0..5), |layout, (centre, radius)| {
        let mut steps = BTreeMap::from([(centre, 0)]);
        for step in 1..=radius {
            for hex in steps
                .keys()
                .flat_map(|&hex| layout.neighbours(hex))
                .collect::<Vec<_>>()
            {
                steps.entry(hex).or_insert(step);
            }
        }
        assert!(
            steps
                .iter()
                .all(|(&hex, &steps)| layout.distance(centre, hex) == steps)
        );
        let mut disc = layout.disc(centre, radius);
        disc.sort();
        assert!(disc.iter().eq(steps.keys()));
    });
}

#[test]
fn a_line_is_a_shortest_chain_that_hugs_the_straight() {
    in_each_layout((hex(), hex()), |layout, (from, to)| {
        let line = layout.line(from, to);
        assert_eq!(
            (line[0], line[line.len() - 1], line.len() as i32),
            (from, to, layout.distance(from, to) + 1)
        );
        assert!(
            line.windows(2)
                .all(|pair| layout.neighbours(pair[0]).contains(&pair[1]))
        );
        let straight = layout.centre(to) - layout.centre(from);
        let aside = |hex| {
            (layout.centre(hex) - layout.centre(from))
                .cross(straight)
                .abs()
        };
        assert!(
            line.into_iter()
                .all(|hex| aside(hex) <= straight.length() + 1e-9)
        );
    });
}

#[test]
fn a_point_finds_its_hex_corner_and_hexside() {
    in_each_layout(
        (hex(), 0..6usize, 0.01..0.99, 0.05..0.99),
        |layout, (hex, side, along, out)| {
            let outline = layout.outline(hex);
            let point = layout
                .centre(hex)
                .lerp(outline[side].lerp(outline[(side + 1) % 6], along), out);
            assert_eq!(layout.hex_at(point), hex);
            assert_eq!(
                layout.hexside_near(point),
                Hexside::between(hex, layout.neighbour(hex, side))
            );
            assert_eq!(
                layout.corner_near(point),
                layout.corner(hex, side + usize::from(along > 0.5))
            );
            assert!(
                layout
                    .corner_point(layout.corner(hex, side))
                    .distance(outline[side])
                    < 1e-9
            );
        },
    );
}

#[test]
fn a_border_leads_from_corner_to_corner() {
    in_each_layout(
        (hex(), 0..6usize, hex(), 0..6usize),
        |layout, (a, i, b, j)| {
            let from = layout.corner(a, i);
            let to = layout.corner(b, j);
            let mut at = from;
            for side in layout.border(from, to) {
                let ends = layout.ends(side).unwrap();
                assert!(ends.contains(&at) && layout.spokes(at).contains(&side));
                at = ends[usize::from(ends[0] == at)];
            }
            assert_eq!(at, to);
        },
    );
}

#[test]
fn a_line_of_sight_passes_the_hexes_that_lie_on_either_side_of_it() {
    in_each_layout((hex(), hex()), |layout, (from, to)| {
        let start = layout.centre(from);
        let end = layout.centre(to);
        // The hexes met by a line that is moved a hair to one side. Touching a corner is too short to count.
        let met = |side: f64| {
            let aside = (end - start).normalize().turn_90() * side * 1e-7;
            let samples = (0..4001).map(|step| {
                layout.hex_at(start.lerp(end, (f64::from(step) + 0.37) / 4001.0) + aside)
            });
            samples
                .filter(|&hex| from != to && hex != from && hex != to)
                .collect::<BTreeSet<_>>()
        };
        let left = met(1.0);
        let right = met(-1.0);
        let mut through = BTreeSet::new();
        let mut along = BTreeSet::new();
        for crossing in layout.crossings(from, to) {
            match crossing {
                Crossing::Through(hex) => through.extend([hex]),
                Crossing::Along(side) => along.extend(side.hexes()),
            }
        }
        assert_eq!((through, along), (&left & &right, &left ^ &right));
    });
}

#[test]
fn a_ring_is_the_rim_of_a_disc() {
    in_each_layout((hex(), 0..7), |layout, (centre, radius)| {
        let mut ring = layout.ring(centre, radius);
        let mut rim = layout.disc(centre, radius);
        rim.retain(|&hex| layout.distance(centre, hex) == radius);
        ring.sort();
        rim.sort();
        assert_eq!(ring, rim);
    });
}
