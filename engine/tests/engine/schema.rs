use sandtable_format::document::Value;
use sandtable_format::model::{Shape, json_schema};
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

/// Every shape of the format with its path, where `*` stands for any key or index.
fn shapes_within(path: String, shape: &'static Shape) -> Vec<(String, &'static Shape)> {
    let mut found = vec![(path.clone(), shape)];
    // Tests lie within tests without end, and have all come up by this depth.
    if path.split('.').count() > 7 {
        return found;
    }
    for choice in shape.choices() {
        match choice {
            Shape::Record(fields) => {
                for (key, field) in fields {
                    found.extend(shapes_within(format!("{path}.{key}"), &field.shape));
                }
            }
            Shape::Map { value: inner, .. } | Shape::List { member: inner, .. } => {
                found.extend(shapes_within(format!("{path}.*"), inner));
            }
            _ => {}
        }
    }
    found
}

/// A wrong value that `Shape` lets by reaches `serde`, and then costs the whole typed game.
#[test]
fn only_the_value_of_a_change_may_be_anything() {
    let of_a_change = ["from", "to", "add", "insert", "delete"];
    for (path, shape) in shapes_within("game".into(), Shape::of_game()) {
        let is_unchecked = shape.choices().iter().any(|it| matches!(it, Shape::Any));
        let may_be = of_a_change
            .iter()
            .any(|key| path.ends_with(&format!(".changes.*.{key}")));
        assert_eq!(is_unchecked, may_be, "see `Shape::compile` for {path}");
    }
}

/// A value is checked against the first choice for its type, so a second one would never be reached.
#[test]
fn no_key_has_two_choices_for_one_type_of_value() {
    let values = [
        Value::Bool(true),
        Value::Integer(1),
        Value::Text("word".into()),
        Value::list([Value::Integer(1)]),
        Value::empty_table(),
    ];
    for (path, shape) in shapes_within("game".into(), Shape::of_game()) {
        for value in &values {
            // A word of the format, such as "friend", is looked for before an id.
            let choices = shape
                .choices()
                .iter()
                .filter(|it| !matches!(it, Shape::Word(_)));
            let takers = choices.filter(|choice| choice.choice_for(value).is_some());
            assert!(takers.count() <= 1, "{path} has two choices for {value:?}");
        }
    }
}
