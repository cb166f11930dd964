//! A file without the variants or examples that have no say in an edition.
//!
//! Each of them is tried in an edition of its own. Were all the others read again for each, the work
//! would grow with the square of their number.

use rustc_hash::FxHashSet;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Kind, references};

/// To read so few entries again costs less than to look for mentions of them.
const FEW: usize = 10;

pub(crate) struct ParedFile<'a> {
    printed: &'a Value,
    table: &'static str,
    /// The entries that another part of the file names, and would miss. `None` if all are kept.
    mentioned: Option<FxHashSet<String>>,
}

impl<'a> ParedFile<'a> {
    /// `table` is the key under which things of this kind are defined.
    pub fn new(printed: &'a Value, table: &'static str, kind: Kind) -> Self {
        let entries = printed.child(table).and_then(Value::as_table);
        let mut mentioned = None;
        if entries.is_some_and(|entries| entries.len() > FEW) {
            let names = mentioned.insert(FxHashSet::default());
            references(printed, |reference| {
                if reference.kind == kind && !reference.defines {
                    names.insert(reference.name.to_owned());
                }
            });
        }
        Self {
            printed,
            table,
            mentioned,
        }
    }

    /// The file with only the entries that are mentioned or wanted.
    pub fn keeping(&self, is_wanted: impl Fn(&str) -> bool) -> Value {
        let mut file = self.printed.clone();
        let entries = self.printed.child(self.table).and_then(Value::as_table);
        if let (Some(entries), Some(mentioned)) = (entries, &self.mentioned) {
            let mut kept = Vec::new();
            for (id, entry) in entries.iter() {
                if mentioned.contains(&**id) || is_wanted(id) {
                    kept.push((id.clone(), entry.clone()));
                }
            }
            file.put(Path::of([self.table]).keys(), Value::table(kept));
        }
        file
    }
}
