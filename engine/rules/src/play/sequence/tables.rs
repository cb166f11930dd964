//! Writing the keys of a saved position, and only those that have something to say.

use sandtable_format::document::{Table, Value};

/// Sets a key, or takes it out if there is nothing to say.
pub(super) fn put(table: &mut Table, key: &str, value: impl Into<Option<Value>>) {
    match value.into() {
        Some(Value::List(list)) if list.is_empty() => table.shift_remove(key),
        Some(Value::Table(entries)) if entries.is_empty() => table.shift_remove(key),
        Some(value) => table.insert(key.into(), value),
        None => table.shift_remove(key),
    };
}

/// A switch that is off is not written.
pub(super) fn put_switch(table: &mut Table, key: &str, is_on: bool) {
    if is_on {
        table.insert(key.into(), Value::from(true));
    } else {
        table.shift_remove(key);
    }
}
