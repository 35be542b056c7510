//! The JSON Schema: what `schemars` derives, with each message and cue as a definition of its own.

use crate::protocol::{FromEngine, FromGreenroom, UNNAMED_FIELDS, VERSION};
use greenroom_world::InputMessage;
use heck::ToLowerCamelCase;
use schemars::{
    JsonSchema, Schema, SchemaGenerator,
    generate::{Contract, SchemaSettings},
    json_schema,
    transform::{RecursiveTransform, Transform},
};
use serde_json::{Map, Value, json};

pub(super) const DEFS: &str = "#/$defs/";

pub(crate) fn never_awaited(cue: &mut Schema) {
    let description = format!("{} Never awaited.", text(&cue.as_value()["description"]));
    cue.insert("description".into(), description.into());
    cue.insert("allOf".into(), json!([{"properties": {"report": {"const": false}}}]));
}

pub(crate) fn port_values(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": "object", "additionalProperties": {"type": ["string", "number"]}})
}

pub(crate) fn scalar(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": ["boolean", "number", "string", "null"]})
}

pub(super) fn published() -> Value {
    document(Contract::Deserialize)
}

/// The schema, with an engine's messages as they are read or as they would be written.
pub(super) fn document(engine: Contract) -> Value {
    let mut defs = Map::new();
    let requests = defs_of::<FromEngine>(engine.clone(), &mut defs);
    let inputs = defs_of::<InputMessage>(engine, &mut defs);
    let mut replies = defs_of::<FromGreenroom>(Contract::Serialize, &mut defs);
    let variants = [&requests, &inputs].into_iter().flat_map(|it| list(&it["oneOf"]));
    let from_engine: Vec<Value> = variants.map(with_type_inside).collect();
    let mut from_greenroom = list(&replies["oneOf"]).to_vec();

    for message in &mut from_greenroom {
        // serde tries untagged variants in turn, but no message of ours fits two.
        if let Some(variants) = message.as_object_mut().unwrap().remove("anyOf") {
            message["oneOf"] = variants;
        }
        if tag(message, "type") == "cue" {
            define_cues(message, &mut defs);
        }
    }
    let mut define_all = |messages: &[Value], others: &[Value], side: &str| -> Value {
        let one = |message: &Value| {
            let name = tag(message, "type");
            let is_shared = others.iter().any(|other| tag(other, "type") == name);
            define(&mut defs, &format!("{name}{}", if is_shared { side } else { "" }), message)
        };
        messages.iter().map(one).collect()
    };
    let references = define_all(&from_engine, &from_greenroom, "FromEngine");
    replies["oneOf"] = define_all(&from_greenroom, &from_engine, "FromGreenroom");
    let requests = json!({"description": requests["description"], "oneOf": references});
    let sides =
        [define(&mut defs, "fromEngine", &requests), define(&mut defs, "fromGreenroom", &replies)];
    let mut document = json_schema!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("The Greenroom stage protocol, version {VERSION}"),
        "$comment": super::NOTICE,
        "description": "One message in either direction. To check one direction, refer to \
            fromEngine or fromGreenroom. Unknown fields are allowed. docs/protocol.md says what \
            the messages mean.",
        "anyOf": sides,
        "$defs": defs,
    });
    RecursiveTransform(tidy).transform(&mut document);
    document.into()
}

/// Gives a type's schema, and adds those that it refers to.
fn defs_of<T: JsonSchema>(contract: Contract, defs: &mut Map<String, Value>) -> Value {
    let mut generator =
        SchemaSettings::draft2020_12().with(|it| it.contract = contract).into_generator();
    let schema = T::json_schema(&mut generator);
    let more = generator.take_definitions(false);
    defs.extend(more.into_iter().map(|(name, def)| (name.to_lower_camel_case(), def)));
    schema.into()
}

/// Adds a definition, and gives a reference to it.
fn define(defs: &mut Map<String, Value>, name: &str, schema: &Value) -> Value {
    let name = name.to_lower_camel_case();
    assert!(schema["description"].is_string(), "{name} needs a doc comment");
    assert!(defs.insert(name.clone(), schema.clone()).is_none(), "two things are called {name}");
    json!({"$ref": format!("{DEFS}{name}")})
}

fn define_cues(cue: &mut Value, defs: &mut Map<String, Value>) {
    let mut kinds = list(&cue["oneOf"]).to_vec();
    let (custom, built_in) = kinds.split_last_mut().unwrap();
    let names: Value = built_in.iter().map(|kind| tag(kind, "do")).collect();
    custom["properties"]["do"]["not"] = json!({"enum": names});
    let one = |kind: &Value| {
        let name = kind["properties"]["do"]["const"].as_str().unwrap_or("custom");
        define(defs, &format!("{name}_cue"), kind)
    };
    cue["oneOf"] = kinds.iter().map(one).collect();
    cue["properties"]["do"] = json!({"description": "Its kind.", "type": "string"});
    cue["required"].as_array_mut().unwrap().push("do".into());
}

/// Turns serde's `"save"` or `{"tick": {…}}` into the message that `protocol/read.rs` takes.
fn with_type_inside(variant: &Value) -> Value {
    let name = variant["const"].as_str().or(variant["required"][0].as_str());
    let name = name.expect("each message needs a doc comment");
    let body = &variant["properties"][name];
    let mut message = match UNNAMED_FIELDS.iter().find(|(own, _)| *own == name) {
        Some(&(_, field)) => json!({"properties": {field: body}, "required": [field]}),
        None => body.clone(),
    };
    assert!(message["type"].is_null() || message["type"] == "object", "name the fields of {name}");
    for key in ["description", "anyOf"].into_iter().filter(|key| variant.get(key).is_some()) {
        message[key] = variant[key].clone();
    }
    message["type"] = "object".into();
    message["properties"]["type"] = json!({"const": name});
    message["properties"]["id"] = json!({"$ref": format!("{DEFS}id")});
    message["required"] = [&["type".into()], list(&message["required"])].concat().into();
    message
}

/// Takes out what is Rust's own: the widths of numbers, the names' case and the comments' line ends.
fn tidy(schema: &mut Schema) {
    schema.remove("format");
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    if let Some(Value::String(reference)) = schema.get_mut("$ref") {
        *reference = format!("{DEFS}{}", reference[DEFS.len()..].to_lower_camel_case());
    }
}

/// The constant that a schema gives to one of its properties, or nothing.
pub(super) fn tag<'a>(schema: &'a Value, property: &str) -> &'a str {
    text(&schema["properties"][property]["const"])
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
