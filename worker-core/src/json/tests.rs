use std::collections::HashMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::read;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Order {
    raw: Option<Box<RawValue>>,
    wide: Option<(u128, f32, char)>,
    lines: Vec<Line>,
    by_name: HashMap<String, Line>,
    by_number: HashMap<u8, u8>,
    by_mood: HashMap<Mood, u8>,
    at: Option<jiff::Timestamp>,
    pay: Option<Pay>,
    tagged: Option<Tagged>,
    either: Option<Either>,
    flat: Option<Flat>,
    never: Option<Never>,
}

#[derive(Debug, Deserialize)]
#[expect(dead_code)]
struct Line {
    price: u8,
}

#[derive(Debug, Deserialize)]
#[expect(dead_code)]
enum Pay {
    Card { number: u64 },
    Split(u8, u8),
    Gift(Line),
}

#[derive(Debug, PartialEq, Eq, Hash, Deserialize)]
enum Mood {
    #[serde(other)]
    Other,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type")]
#[expect(dead_code)]
enum Tagged {
    One(Line),
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
#[expect(dead_code)]
enum Either {
    Line(Line),
}

#[derive(Debug, Deserialize)]
#[expect(dead_code)]
struct Flat {
    id: u8,
    #[serde(flatten)]
    rest: HashMap<String, u8>,
}

#[derive(Debug, Deserialize)]
enum Never {}

#[test]
fn a_misfit_is_told_by_its_place_and_type_and_never_by_its_value() {
    let cases = r#"
        "lines": [{"price": 1}, {"price": "secret"}] => .lines[1].price: found a string, expected u8
        "lines": [{"price": "a, expected secret"}] => .lines[0].price: found a string, expected u8
        "lines": [{"price": 4242}] => .lines[0].price: found an integer, expected u8
        "lines": [{"price": 42.42}] => .lines[0].price: found a number with a fraction, expected u8
        "lines": [{"price": true}] => .lines[0].price: found a boolean, expected u8
        "lines": [{"price": null}] => .lines[0].price: found null, expected u8
        "lines": [{"secret": 1}] => .lines[0]: missing field `price`
        "lines": [{"price": 1, "price": 1}] => .lines[0]: duplicate field `price`
        "raw": {"secret": 1}, "wide": [1, 1.5, "a"], "lines": {} => .lines: found an object, expected a sequence
        "wide": [1] => .wide: invalid length 1, expected a tuple of size 3
        "by_name": {"secret": {"price": []}} => .by_name.*.price: found an array, expected u8
        "by_number": {"4242": 1} => .by_number: found an integer, expected u8
        "by_mood": {"secret": "secret"} => .by_mood.*: found a string, expected u8
        "at": "secret" => .at: the value is not a valid `core::option::Option<jiff::timestamp::Timestamp>`
        "pay": "secret" => .pay: found an unknown variant, expected one of `Card`, `Split`, `Gift`
        "pay": {"Card": {"number": "secret"}} => .pay.Card.number: found a string, expected u64
        "pay": {"Split": [1, "secret"]} => .pay.Split[1]: found a string, expected u8
        "pay": {"Gift": {"price": "secret"}} => .pay.Gift.price: found a string, expected u8
        "tagged": {"type": "One", "price": "secret"} => .tagged: found a string, expected u8
        "either": "secret" => .either: data did not match any variant of untagged enum Either
        "flat": {"id": "secret"} => .flat.id: found a string, expected u8
        "flat": {"id": 1, "secret": "secret"} => .flat: found a string, expected u8
        "never": "`, expected secret" => .never: found an unknown variant"#;
    for case in cases.trim().lines() {
        let (fields, expected) = case.split_once(" => ").unwrap();
        let error = read::<Order>(&format!("{{{fields}}}")).unwrap_err();
        assert_eq!(error.to_string(), format!("at ${expected}"));
    }
    let unknown = read::<Order>(r#"{"secret": 1}"#).unwrap_err().to_string();
    assert!(unknown.starts_with("at $: found an unknown field, expected one of `raw`"));
}

#[test]
fn what_is_not_json_is_told_by_its_position() {
    let error = read::<Order>(r#"{"lines": secret}"#).unwrap_err();
    assert_eq!(error.to_string(), "expected value at line 1 column 11");
}
