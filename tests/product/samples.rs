use sandtable_engine::{GameFile, Options, Severity};
use serde_json::json;

#[test]
fn every_sample_checks_clean_and_its_examples_play() {
    let mut examples = 0;
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/sample_scenarios")).unwrap()
    {
        let game = GameFile::read(file.unwrap().path()).unwrap();
        let findings = game.check(&Options::default()).unwrap();
        assert!(findings.is_empty(), "{findings:?}");
        for example in game.show(&Options::default()).unwrap()["examples"]
            .as_object()
            .into_iter()
            .flat_map(|all| all.values())
        {
            assert_eq!(
                game.replay(example["record"].as_str().unwrap(), &Options::default())
                    .unwrap()
                    .fault,
                None
            );
            examples += 1;
        }
    }
    assert!(examples > 0);
}

#[test]
fn marathon_as_printed_has_the_two_faults_that_its_addenda_correct() {
    let game = GameFile::parse(include_str!("../../sample_scenarios/marathon.toml")).unwrap();
    let mut printed = Options::default();
    printed.as_of = Some("printed".into());
    let findings = game.check(&printed).unwrap();
    let found: Vec<_> = findings
        .iter()
        .map(|finding| (finding.code, finding.severity))
        .collect();
    assert_eq!(
        found,
        [
            ("missing-marker", Severity::Warning),
            ("missing-counter-value", Severity::Warning)
        ]
    );
    let rules = &game.show(&Options::default()).unwrap()["rules"];
    assert_eq!(
        rules["rout"],
        json!({ "retreat": 2, "step_loss": true, "defense": 1 })
    );
    assert_eq!(
        json!([
            rules["fire"]["fired_markers"],
            rules["morale"]["counter_modifier"],
            rules["morale"]["leader_range"]
        ]),
        json!([false, false, 2])
    );
}
