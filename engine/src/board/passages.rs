//! Which steps between neighbours one way of moving can take at all, packed for searching the whole map.

use crate::hex::{Hex, Hexside, Orientation};
use crate::model::Ground;

/// The bit of a hex's byte, beside one for each side, that says whether it lies in an odd line of hexes.
const ODD: u8 = 1 << 6;

#[derive(Debug)]
pub struct Passages {
    /// For each hex by its index, the sides by which it can be left.
    exits: Vec<u8>,
    /// The sides by which it can be entered.
    entries: Vec<u8>,
    /// For each such byte, how far the index moves by each side. A closed side leads back to the hex itself.
    strides: Vec<[isize; 6]>,
}

impl Passages {
    /// A step leads from any hex into an `open` one, except across some hexsides, where `can_step` is asked.
    pub(super) fn new(
        ground: &Ground,
        open: &[bool],
        exceptions: impl Iterator<Item = Hexside>,
        can_step: impl Fn(Hex, Hex) -> bool,
    ) -> Self {
        let (layout, exists) = (ground.layout, ground.by_terrain(|mix| mix.is_some()));
        let shifts = [0, 1]
            .map(|line| layout.neighbours(Hex::new(line, line)).map(|next| (next.column - line, next.row - line)));
        let is_flat = layout.orientation == Orientation::Flat;
        let odd_bit = |hex: Hex| ODD * (if is_flat { hex.column } else { hex.row } & 1) as u8;
        let mut exits: Vec<_> = (0..ground.rows)
            .flat_map(|row| (0..ground.columns).map(move |column| odd_bit(Hex::new(column, row))))
            .collect();
        let mut entries = exits.clone();
        // A side and a row at a time, which the compiler does many hexes at once.
        for (odd, side, (across, down)) in
            (0..12).map(|it| (ODD * (it / 6), it % 6, shifts[usize::from(it / 6)][usize::from(it % 6)]))
        {
            let length = (ground.columns - across.abs()).max(0) as usize;
            for row in (0..ground.rows).filter(|row| length > 0 && (0..ground.rows).contains(&(row + down))) {
                let [here, there] = [Hex::new((-across).max(0), row), Hex::new(across.max(0), row + down)]
                    .map(|first| ground.index(first)..ground.index(first) + length);
                for (ways, near, far) in [(&mut exits, &exists[..], open), (&mut entries, open, &exists[..])] {
                    for ((way, near), far) in
                        ways[here.clone()].iter_mut().zip(&near[here.clone()]).zip(&far[there.clone()])
                    {
                        *way |= u8::from(near & far & (*way & ODD == odd)) << side;
                    }
                }
            }
        }
        for [a, b] in exceptions.map(Hexside::hexes).filter(|hexes| hexes.iter().all(|&hex| ground.contains(hex))) {
            let Some(side) = layout.neighbours(a).iter().position(|&next| next == b) else { continue };
            for (from, to, side) in [(a, b, side), (b, a, (side + 3) % 6)] {
                let is_open = u8::from(can_step(from, to));
                for (way, side) in
                    [(&mut exits[ground.index(from)], side), (&mut entries[ground.index(to)], (side + 3) % 6)]
                {
                    *way = *way & !(1 << side) | is_open << side;
                }
            }
        }
        let strides = |way: u8| {
            std::array::from_fn(|side| {
                let (across, down) = shifts[usize::from(way & ODD != 0)][side];
                (across + down * ground.columns) as isize * isize::from(way >> side & 1)
            })
        };
        Self { exits, entries, strides: (0..2 * ODD).map(strides).collect() }
    }

    /// Marks as `reached` the starts and every hex that a chain of steps leads to from them or, `backward`, leads
    /// from to them. Hexes that are marked already are not passed. `goes_on` is asked before each ring of steps.
    pub fn spread(
        &self,
        reached: &mut [bool],
        starts: impl IntoIterator<Item = usize>,
        backward: bool,
        mut goes_on: impl FnMut(&[bool]) -> bool,
    ) {
        let ways = if backward { &self.entries } else { &self.exits };
        let mut ring: Vec<_> =
            starts.into_iter().filter(|&index| !std::mem::replace(&mut reached[index], true)).collect();
        let mut next = Vec::new();
        while !ring.is_empty() && goes_on(reached) {
            let mut count = 0;
            next.resize(6 * ring.len(), 0);
            for &index in &ring {
                // Each neighbour is written down and kept only if it is new, which spares a branch that cannot be foreseen.
                for other in self.strides[usize::from(ways[index])].map(|stride| index.wrapping_add_signed(stride)) {
                    next[count] = other;
                    count += usize::from(!std::mem::replace(&mut reached[other], true));
                }
            }
            next.truncate(count);
            std::mem::swap(&mut ring, &mut next);
        }
    }
}
