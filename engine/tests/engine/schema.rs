use sandtable_format::model::json_schema;
use serde_json::{Value as Json, json};

fn parts(schema: &Json) -> Vec<&Json> {
    let inside: Vec<_> = match schema {
        Json::Object(object) => object.values().collect(),
        Json::Array(array) => array.iter().collect(),
        _ => Vec::new(),
    };
    inside.into_iter().flat_map(parts).chain([schema]).collect()
}

#[test]
fn the_published_schema_is_current() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../schemas/game.schema.json");
    let text = format!("{:#}\n", json_schema());
    if std::env::var("UPDATE_SCHEMA").is_ok_and(|flag| flag == "1") {
        std::fs::write(file, &text).unwrap();
    }
    let published = std::fs::read_to_string(file).unwrap();
    assert!(
        published.lines().eq(text.lines()),
        "the schema is stale: run the tests with UPDATE_SCHEMA=1"
    );
}

#[test]
fn every_key_has_a_description() {
    let schema = json_schema();
    let keys: Vec<_> = parts(&schema)
        .into_iter()
        .filter_map(|part| part["properties"].as_object())
        .flatten()
        .collect();
    assert!(keys.len() > 150);
    for (key, property) in keys {
        assert!(
            property["description"]
                .as_str()
                .is_some_and(|text| !text.is_empty()),
            "{key}"
        );
    }
}

#[test]
fn it_fits_toml() {
    let schema = json_schema();
    assert!(
        parts(&schema)
            .into_iter()
            .all(|part| !part.is_null() && part != "null")
    );
    assert_eq!(schema["required"], json!(["format", "title", "map"]));
    assert_eq!(schema["additionalProperties"], false);
    let property = |table: &str, key: &str| &schema["definitions"][table]["properties"][key];
    assert_eq!(property("Addendum", "date")["format"], "date");
    assert_eq!(
        property("TrackBox", "delay")["type"],
        json!(["string", "integer"])
    );
}
