//! What a killed save leaves behind is cleared away, and nothing else is.

use sandtable_exchange::disk::write_atomically;
use std::collections::BTreeSet;
use std::fs;

#[test]
fn a_save_removes_what_a_killed_one_left_but_not_a_persons_file_or_a_save_in_progress() {
    let folder = tempfile::tempdir().unwrap();
    let in_progress = ".game.toml.k3JxQ9";
    let kept = [
        in_progress,
        ".game.toml.backup",
        ".game.toml.Old001",
        ".game.toml.250615",
        ".game.toml.swp",
        ".b.toml.x7TqAb",
    ];
    for name in kept
        .into_iter()
        .chain([".game.toml.x7TqAb", ".game.toml.9aZ0bK"])
    {
        fs::write(folder.path().join(name), "half a game").unwrap();
    }
    let other_save = fs::File::options()
        .write(true)
        .open(folder.path().join(in_progress))
        .unwrap();
    other_save.lock().unwrap();

    write_atomically(&folder.path().join("game.toml"), "format = 1").unwrap();
    let names = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    assert_eq!(
        BTreeSet::from_iter(names),
        kept.into_iter()
            .chain(["game.toml"])
            .map(String::from)
            .collect()
    );
}
