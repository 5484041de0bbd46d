//! The JSON Schema of the config, for editors.

use serde_json::{Map, Value as Json, json};

use super::document::Value;
use super::key::{Key, Type};
use super::keys::{CONFIG, limits};

pub fn json_schema() -> Json {
    let mut root = section("");
    let mut names = CONFIG.sections();
    names.sort_by_key(|name| name.contains('.'));
    for name in names {
        let is_array = CONFIG.arrays.contains(&name);
        *name.split('.').fold(&mut root, |outer, part| &mut outer["properties"][part]) =
            if is_array { json!({ "type": "array", "items": section(name) }) } else { section(name) };
    }
    root["$schema"] = json!("https://json-schema.org/draft/2020-12/schema");
    root["title"] = json!("nocgen config");
    // `fit` designs a topology from flows.
    root["anyOf"] = json!(["topology", "flow", "flows"].map(|section| json!({ "required": [section] })));
    root
}

fn section(name: &str) -> Json {
    let mut properties: Map<_, _> = (CONFIG.all().filter(|key| key.parts().0 == name))
        .map(|key| (key.parts().1.to_owned(), property(key)))
        .collect();
    let others = properties.remove("*").unwrap_or(json!(false));
    json!({ "type": "object", "additionalProperties": others, "properties": properties })
}

fn property(key: &Key) -> Json {
    let integer = |low: usize, high: usize| json!({ "type": "integer", "minimum": low, "maximum": high });
    let routers = json!({ "type": "array", "items": integer(0, limits::ROUTERS - 1) });
    let bytes = json!({ "type": ["integer", "string"], "minimum": 0 });
    let tuples = |length: usize| json!({ "type": "array", "items": { "type": "array", "items": bytes, "minItems": length, "maxItems": length } });
    let mut schema = match key.of {
        Type::Flag => json!({ "type": "boolean" }),
        Type::Decimal(low, high) => json!({ "type": "number", "minimum": low, "maximum": high }),
        Type::Number(low, high) | Type::Count(low, high) => integer(low, high),
        Type::Choice(names) => json!({ "type": "string", "enum": names }),
        Type::Routers => routers,
        Type::Numbers(low, high) => json!({ "type": "array", "items": integer(low, high) }),
        Type::Pairs => json!({ "type": "array", "items": { "allOf": [routers], "minItems": 2, "maxItems": 2 } }),
        Type::Choices(names) => json!({ "type": "array", "items": { "type": "string", "enum": names } }),
        Type::NumberOrAuto(low, high) => json!({ "anyOf": [integer(low, high), { "const": "auto" }] }),
        Type::Bytes | Type::Payload(_) => bytes.clone(),
        Type::Regions => tuples(2),
        Type::Triples => tuples(3),
        Type::Point => json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 }),
        Type::Name => json!({ "type": ["string", "integer"], "minimum": 0 }),
        Type::Names => json!({ "type": "array", "items": { "type": "string" } }),
        Type::NumberOr(low, high, word) => json!({ "anyOf": [integer(low, high), { "const": word }] }),
        Type::Weights(low, high) => {
            let weight = integer(low, high);
            json!({ "type": ["array", "object"], "items": weight, "additionalProperties": weight })
        }
        Type::Text | Type::Rate | Type::Bandwidth => json!({ "type": "string" }),
        Type::Size => json!({ "anyOf": [
            integer(1, limits::ROUTERS),
            { "type": "array", "items": integer(1, limits::ROUTERS), "minItems": 1, "maxItems": limits::DIMENSIONS },
            { "type": "string", "pattern": "^\\s*[0-9]+(\\s*[xX×*,]\\s*[0-9]+)*\\s*$" },
        ] }),
    };
    schema["description"] = json!(key.about);
    match key.default.map(Value::from_loose_text) {
        Some(Value::Flag(flag)) => schema["default"] = json!(flag),
        Some(Value::Integer(number)) => schema["default"] = json!(number),
        Some(Value::Text(text)) => schema["default"] = json!(text),
        _ => {}
    }
    schema
}
