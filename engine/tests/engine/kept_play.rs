//! The playtests that are kept beside a game: their text, and how they follow its map and its ids.

use crate::helpers::{Dice, FORD, document, edit, for_all};
use sandtable_format::edit::{History, Resize};
use sandtable_format::layers::Edition;
use sandtable_format::model::Reading;
use sandtable_playtest::{
    Author, Branch, Branches, KeptPlay, KeptPlaytest, MapFrame, Note, StepIx,
};

fn reading(history: &History) -> Reading {
    Reading::of(history.document().clone())
}

fn add_branch(tree: &mut Branches, lines: &[&str]) -> StepIx {
    let mut end = StepIx::START;
    for line in lines {
        end = tree.step_after(end, line);
    }
    tree.add(Branch {
        name: lines.join(", "),
        end,
        edition: Edition::default(),
    });
    end
}

fn kept(tree: Branches) -> KeptPlay {
    let mut play = KeptPlay::default();
    let bots = Default::default();
    play.put(KeptPlaytest {
        scenario: "main".into(),
        bots,
        branch_on_show: 0,
        moment_on_show: 0,
        tree,
    });
    play
}

fn empty_tree() -> Branches {
    Branches::new(
        MapFrame::of(&Reading::of(document(FORD))),
        Edition::default(),
    )
}

fn lines_of(tree: &Branches, branch: usize) -> Vec<String> {
    tree.line(branch)
        .into_iter()
        .skip(1)
        .map(|step| tree[step].text.to_string())
        .collect()
}

/// The lines of the second branch on a game, after a trip through the file.
fn lines_on(play: &mut KeptPlay, game: &Reading) -> Vec<String> {
    *play = KeptPlay::parse(&play.text()).unwrap();
    let playtest = play.take(&"main".into(), game).unwrap();
    let lines = lines_of(&playtest.tree, 1);
    play.put(playtest);
    lines
}

#[test]
fn play_stays_on_its_ground_through_any_resizes_and_their_undoing() {
    for_all(40, Dice::any(), |mut dice| {
        let mut history = History::new(document(FORD));
        let mut tree = empty_tree();
        // The first of these is where b1 is set up.
        let lines = [
            "umpire move b2 0604",
            "move b1 0101 0102",
            "refuse attack r1 0907 because 0907",
        ];
        add_branch(&mut tree, &lines);
        let mut play = kept(tree);
        for _ in 0..3 {
            let mut edge = || dice.below(5) as i32 - 1;
            let resize = Resize {
                north: edge(),
                west: edge(),
                east: edge(),
                south: edge(),
                ..Resize::default()
            };
            edit(&mut history, |edit| {
                edit.resize(Resize {
                    renumbers: dice.one_in(2),
                    ..resize
                })
            })
            .unwrap();
            let game = reading(&history);
            let scenario = game.game.scenarios.values().next().unwrap();
            if let Some(hex) = scenario.setup.get("b1").and_then(|setup| setup.at()) {
                assert_eq!(
                    lines_on(&mut play, &game)[0],
                    format!("umpire move b2 {hex}")
                );
            }
        }
        while history.undo().is_some() {}
        assert_eq!(lines_on(&mut play, &reading(&history)), lines);
    });
}

#[test]
fn a_hex_that_is_cut_off_never_comes_to_mean_another() {
    let mut history = History::new(document(FORD));
    let mut tree = empty_tree();
    add_branch(&mut tree, &["move b1 0201 0101"]);
    edit(&mut history, |edit| {
        edit.resize(Resize {
            west: -1,
            renumbers: true,
            ..Resize::default()
        })
    })
    .unwrap();
    assert_eq!(
        lines_on(&mut kept(tree), &reading(&history)),
        ["move b1 0101 old-0101"]
    );
}

#[test]
fn play_follows_a_rename_and_its_undoing() {
    let mut tree = empty_tree();
    add_branch(&mut tree, &["move b1,b2 0704"]);
    let mut play = kept(tree);
    play.renames.add("b1", "foot");
    let renamed = Reading::of(document(&FORD.replace("b1", "foot")));
    assert_eq!(lines_on(&mut play, &renamed), ["move foot,b2 0704"]);
    assert_eq!(
        lines_on(&mut play, &Reading::of(document(FORD))),
        ["move b1,b2 0704"]
    );
}

#[test]
fn deleting_a_branch_leaves_the_others_whole_and_two_trees_join_with_nothing_lost() {
    for_all(60, Dice::any(), |mut dice| {
        let mut random_tree = || {
            let mut tree = empty_tree();
            for _ in 0..4 {
                let lines: Vec<_> = (0..=dice.below(4))
                    .map(|_| dice.pick(&["end", "roll 1", "roll 2"]))
                    .collect();
                let end = add_branch(&mut tree, &lines);
                Note {
                    author: Author::Anyone,
                    text: lines.join("; "),
                }
                .add_to(&mut tree[end].notes);
            }
            tree
        };
        let all_lines = |tree: &Branches| {
            Vec::from_iter((0..tree.all().len()).map(|branch| lines_of(tree, branch)))
        };
        let mut ours = random_tree();
        let theirs = random_tree();

        let mut left = all_lines(&ours);
        left.remove(1);
        ours.delete(1);
        assert_eq!(all_lines(&ours), left);

        let mut play = kept(ours.clone());
        play.absorb(kept(theirs.clone()));
        let joined = KeptPlay::parse(&play.text())
            .unwrap()
            .take(&"main".into(), &Reading::of(document(FORD)))
            .unwrap();
        for lines in all_lines(&ours)
            .into_iter()
            .chain(all_lines(&theirs))
            .filter(|lines| !lines.is_empty())
        {
            let branch = all_lines(&joined.tree)
                .iter()
                .position(|other| other.starts_with(&lines))
                .unwrap();
            let end = joined.tree.line(branch)[lines.len()];
            assert_eq!(joined.tree[end].notes[0].text, lines.join("; "));
        }
    });
}

#[test]
fn a_damaged_or_later_text_is_refused() {
    let mut tree = empty_tree();
    add_branch(&mut tree, &["end", "end"]);
    let text = kept(tree).text();
    for (sound, damaged, reason) in [
        ("\"format\":1", "\"format\":2", "a later Sandtable"),
        ("\"after\":1", "\"after\":2", "damaged"),
        ("\"end\":2", "\"end\":3", "damaged"),
        ("\"branch_on_show\":0", "\"branch_on_show\":2", "damaged"),
        ("\"origin\":[0,0]", "\"origin\":[2147483647,0]", "damaged"),
        ("]}}]}", "", "damaged"),
    ] {
        assert!(text.contains(sound), "{text}");
        assert!(
            KeptPlay::parse(&text.replace(sound, damaged))
                .unwrap_err()
                .contains(reason),
            "{damaged}"
        );
    }
}
