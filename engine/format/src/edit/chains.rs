//! Edits of lists of chains, such as the `"0104 0204 0304"` of a road or the links of a track.

use super::{Edit, Outcome};
use crate::document::{Path, Value};

fn words_of(chain: &Value) -> Vec<&str> {
    let text = chain.as_text().unwrap_or_default();
    text.split_whitespace().collect()
}

impl Edit<'_> {
    /// Joins two words in a list of chains, lengthening the last chain that ends at `from`.
    pub(super) fn join(&mut self, list: &Path, from: &str, to: &str) -> Outcome {
        if from == to {
            return Ok(());
        }
        let chains = self.get(list).and_then(Value::as_list).unwrap_or_default();
        let mut ending_there = None;
        for (index, chain) in chains.iter().enumerate() {
            let words = words_of(chain);
            let mut steps = words.windows(2);
            if steps.any(|step| step == [from, to] || step == [to, from]) {
                return Ok(());
            }
            if words.last() == Some(&from) {
                ending_there = Some((index, words.join(" ")));
            }
        }
        match ending_there {
            Some((index, chain)) => self.set(&list.member(index), format!("{chain} {to}")),
            None => self.put_in_list(list, format!("{from} {to}").into()),
        }
    }

    /// Cuts every chain where it joins two words. A piece of one word is no chain, and goes.
    pub(super) fn cut(&mut self, list: &Path, a: &str, b: &str) -> Outcome {
        let Some(chains) = self.get(list).and_then(Value::as_list) else {
            return Ok(());
        };
        let stay_joined = |&x: &&str, &y: &&str| (x, y) != (a, b) && (x, y) != (b, a);
        let mut left = Vec::new();
        for chain in chains {
            let words = words_of(chain);
            let pieces: Vec<_> = words.chunk_by(stay_joined).collect();
            if pieces.len() <= 1 {
                left.push(chain.clone());
                continue;
            }
            for piece in pieces {
                if piece.len() > 1 {
                    left.push(piece.join(" ").into());
                }
            }
        }
        self.set(list, Value::list(left))
    }
}
