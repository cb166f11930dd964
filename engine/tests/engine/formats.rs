//! What a released format wrote opens whole in this release.

use sandtable_engine::{GameFile, Options};

#[test]
fn a_game_and_a_record_of_format_1_open_and_play_to_the_same_end() {
    let game = GameFile::parse(include_str!("../format-1/game.toml")).unwrap();
    let options = Options::default();
    let findings = game.check(&options).unwrap();
    assert!(
        findings
            .iter()
            .all(|it| it.severity != sandtable_engine::Severity::Error && it.code != "unknown-key")
    );
    let replay = game
        .replay(include_str!("../format-1/record.txt"), &options)
        .unwrap();
    assert!(replay.fault.is_none());
    assert_eq!(replay.state["winner"], "persian");
    assert_eq!(
        replay.state["score"],
        serde_json::json!({ "greek": 14, "persian": 22 })
    );
}
