//! The Unity client's classes and their decoders, and its events and methods that send.

use super::{
    NOTICE, comment, escaped,
    model::{Field, Protocol, Record, Type},
};
use crate::protocol::VERSION;
use heck::{ToLowerCamelCase, ToUpperCamelCase};

const KEYWORDS: &str = "as base class default do event for if in is lock new object out params";
/// `Client` and `Hello` send these themselves, and get only a builder in `Encode`.
const WRAPPED: [&str; 3] = ["hello", "pose", "bye"];

pub(super) fn messages(mut protocol: Protocol) -> String {
    // UnityEngine has a Pose of its own.
    protocol.rename("Pose", "StagePose");
    protocol.rename("OfferChoice", "Choice");
    let (mut classes, mut decoders) = (String::new(), String::new());
    // A handler is given a message's only field, so such a message needs no class.
    for record in
        protocol.records.iter().filter(|it| it.tag.is_empty() || it.only_field().is_none())
    {
        let name = &record.name;
        emit!(classes, "{}    public sealed class {name}\n    {{", doc("    ", &record.doc));
        emit!(decoders, "\n        public static {name} {name}(Json json) => new {name} {{");
        for mut field in record.flat_fields() {
            field.is_nullable |= field.ty == Type::Vector && !field.is_required;
            // A member cannot have its class's name.
            let member = match (field.name == record.tag, &field.ty) {
                (true, Type::Whole) => "Id".into(),
                (true, _) => format!("Is{name}"),
                (false, _) => field.name.to_upper_camel_case(),
            };
            classes += &doc("        ", &field.doc);
            emit!(classes, "        public {} {member};", field_type(&field));
            emit!(decoders, "            {member} = {},", decoded(&field));
        }
        if record.is_open {
            emit!(classes, "{}        public Json Fields;", doc("        ", "Every field."));
            emit!(decoders, "            Fields = json,");
        }
        emit!(classes, "    }}\n");
        emit!(decoders, "        }};");
    }
    let (mut events, mut cases) = (String::new(), String::new());
    for message in protocol.messages() {
        let (ty, value) = match message.only_field() {
            Some(field) => (field_type(field), decoded(field)),
            None => (message.name.clone(), format!("Decode.{}(json)", message.name)),
        };
        let (tag, event) = (&message.tag, format!("On{}", message.tag.to_upper_camel_case()));
        emit!(
            events,
            "{}        public event Action<{ty}> {event};",
            doc("        ", &message.doc)
        );
        // Errors are the connection's to deal with.
        if tag != "error" {
            emit!(cases, "            case {tag:?}: Tell({event}, {value}); break;");
        }
    }
    let (mut builders, mut methods) = (String::new(), String::new());
    for request in &protocol.requests {
        let (head, message) = (signature(request), built(request));
        if WRAPPED.contains(&request.tag.as_str()) {
            emit!(builders, "\n        public static Json {head} =>\n            {message};");
        } else {
            methods += &format!("\n{}", doc("        ", &request.method_doc().join(" ")));
            emit!(methods, "        public ulong {head} =>\n            Send({message});");
        }
    }
    format!(
        r#"// {NOTICE}
// The messages of the stage protocol. A name that is null or absent on the wire is null here, and a list is empty.
// clang-format off
using System;
using System.Collections.Generic;

namespace Greenroom
{{
{classes}    public sealed partial class Client
    {{
{events}{methods}
        void Dispatch(Json json)
        {{
            switch (json["type"].Text)
            {{
{cases}            }}
        }}
    }}

    static partial class Encode
    {{
        public const ulong Version = {VERSION};
{builders}    }}

    static partial class Decode
    {{{decoders}    }}
}}
"#
    )
}

fn doc(indent: &str, text: &str) -> String {
    match comment(&format!("{indent}/// "), text) {
        lines if text.is_empty() => lines,
        _ if text.len() < 88 => format!("{indent}/// <summary>{text}</summary>\n"),
        lines => format!("{indent}/// <summary>\n{lines}{indent}/// </summary>\n"),
    }
}

fn signature(request: &Record) -> String {
    let parameter = |field: &Field| {
        let ty = match &field.ty {
            Type::List(item) => format!("IEnumerable<{}>", type_name(item)),
            _ => field_type(&Field { is_nullable: !field.is_required, ..field.clone() }),
        };
        format!("{ty} {}{}", parameter_name(field), if field.is_required { "" } else { " = null" })
    };
    format!("{}({})", request.name, Vec::from_iter(request.fields.iter().map(parameter)).join(", "))
}

fn parameter_name(field: &Field) -> String {
    escaped(&field.name.to_lower_camel_case(), KEYWORDS)
}

/// An expression for the message, from its method's parameters.
fn built(request: &Record) -> String {
    let mut message = format!("Encode.Message({:?})", request.tag);
    for field in &request.fields {
        let value = match (&field.ty, parameter_name(field)) {
            (Type::Text | Type::Enum(_) | Type::Map(_) | Type::Union(_), name) => name,
            (_, name) => format!("Encode.Of({name})"),
        };
        let add = if field.is_required { "Add" } else { "With" };
        message += &format!("\n                .{add}({:?}, {value})", field.name);
    }
    message
}

fn is_a_nullable_struct(field: &Field) -> bool {
    field.is_nullable && matches!(field.ty, Type::Flag | Type::Whole | Type::Number | Type::Vector)
}

fn field_type(field: &Field) -> String {
    type_name(&field.ty) + if is_a_nullable_struct(field) { "?" } else { "" }
}

fn type_name(ty: &Type) -> String {
    match ty {
        Type::Flag => "bool".into(),
        Type::Whole | Type::Id => "ulong".into(),
        Type::Number => "double".into(),
        Type::Text | Type::Enum(_) => "string".into(),
        Type::Vector => "Vec3".into(),
        Type::List(item) | Type::Pair(item) => format!("{}[]", type_name(item)),
        Type::Map(_) | Type::Union(_) => "Json".into(),
        Type::Record(name) => name.clone(),
    }
}

/// An expression for a field of `json`.
fn decoded(field: &Field) -> String {
    let json = format!("json[{:?}]", field.name);
    let value = converted(&field.ty, &json);
    if is_a_nullable_struct(field) || field.is_nullable && matches!(field.ty, Type::Record(_)) {
        format!("{json}.Kind == JsonKind.Null ? default({}) : {value}", field_type(field))
    } else {
        value
    }
}

fn converted(ty: &Type, json: &str) -> String {
    match ty {
        Type::Flag => format!("{json}.Flag"),
        Type::Whole | Type::Id => format!("{json}.ToWhole()"),
        Type::Number => format!("{json}.Number"),
        Type::Text | Type::Enum(_) => format!("{json}.Text"),
        Type::Vector => format!("Decode.Point({json})"),
        Type::List(item) | Type::Pair(item) => {
            format!("Decode.Each({json}, item => {})", converted(item, "item"))
        }
        Type::Map(_) | Type::Union(_) => json.into(),
        Type::Record(name) => format!("Decode.{name}({json})"),
    }
}
