use sandtable_engine::{GameFile, Options};

#[test]
fn every_sample_checks_clean_and_its_examples_play() {
    let mut examples = 0;
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/sample_scenarios")).unwrap() {
        let game = GameFile::read(file.unwrap().path()).unwrap();
        assert_eq!(game.check(&Options::default()).unwrap(), []);
        for example in
            game.show(&Options::default()).unwrap()["examples"].as_object().into_iter().flat_map(|all| all.values())
        {
            assert_eq!(game.replay(example["record"].as_str().unwrap(), &Options::default()).unwrap().fault, None);
            examples += 1;
        }
    }
    assert!(examples > 0);
}
