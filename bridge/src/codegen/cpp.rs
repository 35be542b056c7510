//! The C++ client's structs and their decoders, and its callbacks and methods that send.

use super::{
    NOTICE, comment, escaped,
    model::{Field, Protocol, Record, Type},
};
use crate::protocol::VERSION;

const KEYWORDS: &str = "and auto case class const delete for if new not or switch this while";
/// `Client` sends these itself, and gets only a builder in `detail`.
const WRAPPED: [&str; 3] = ["hello", "pose", "bye"];

pub(super) fn messages(mut protocol: Protocol) -> String {
    protocol.rename("OfferChoice", "Choice");
    let (mut structs, mut decoders) = (String::new(), String::new());
    // A callback is given a message's only field, so such a message needs no struct.
    for record in
        protocol.records.iter().filter(|it| it.tag.is_empty() || it.only_field().is_none())
    {
        emit!(structs, "{}struct {} {{", comment("// ", &record.doc), record.name);
        emit!(
            decoders,
            "template <>\ninline void decode(const Json& json, {}& out) {{",
            record.name
        );
        for mut field in record.flat_fields() {
            field.is_nullable |= field.ty == Type::Vector && !field.is_required;
            let name = if field.name == record.tag && field.ty == Type::Whole {
                "id".into()
            } else {
                member_name(&field)
            };
            emit!(structs, "{}  {} {name}{{}};", comment("  // ", &field.doc), field_type(&field));
            emit!(decoders, "  decode(json[{:?}], out.{name});", field.name);
        }
        if record.is_open {
            emit!(structs, "  // Every field.\n  Json fields;");
            emit!(decoders, "  out.fields = json;");
        }
        emit!(structs, "}};\n");
        emit!(decoders, "}}\n");
    }
    let (mut callbacks, mut cases) = (String::new(), String::new());
    for message in protocol.messages() {
        let (tag, field) = (&message.tag, message.only_field());
        let ty = field.map_or(message.name.clone(), field_type);
        let json = field.map_or("json".into(), |field| format!("json[{:?}]", field.name));
        callbacks += &comment("  // ", &message.doc);
        emit!(callbacks, "  std::function<void({})> on_{tag};", passed(&ty));
        // Errors are the connection's to deal with.
        if tag != "error" {
            let value = format!("self().note(decoded<{ty}>({json}))");
            emit!(cases, "    if (type == {tag:?}) return tell(on_{tag}, {value});");
        }
    }
    let (mut builders, mut methods) = (String::new(), String::new());
    for request in &protocol.requests {
        let (tag, parameters, message) = (&request.tag, parameters(request), built(request));
        if WRAPPED.contains(&tag.as_str()) {
            emit!(
                builders,
                "inline Json {tag}_message({parameters}) {{\n  return {message};\n}}\n"
            );
        } else {
            methods += "\n";
            methods.extend(request.method_doc().iter().map(|it| comment("  // ", it)));
            emit!(methods, "  Id {}({parameters}) {{", escaped(tag, KEYWORDS));
            emit!(methods, "    return self().send({message});\n  }}");
        }
    }
    format!(
        r#"// {NOTICE}
// The messages of the stage protocol, as plain structs. Text is UTF-8, and a name that is null or absent
// on the wire is empty here.
// clang-format off
#pragma once

#include <functional>

#include "codec.hpp"

namespace greenroom {{

{structs}namespace detail {{

constexpr std::uint64_t version = {VERSION};

{decoders}{builders}// The part of `Client` that has a callback for each message in, and a method for each message out.
template <class Client>
class Endpoint {{
 public:
{callbacks}{methods}
 protected:
  void dispatch(const Json& json) {{
    const std::string type = json["type"].text();
{cases}  }}

 private:
  Client& self() {{ return static_cast<Client&>(*this); }}
}};

}}  // namespace detail
}}  // namespace greenroom
"#
    )
}

fn member_name(field: &Field) -> String {
    match field.name.as_str() {
        "do" => "verb".into(),
        "default" => "default_act".into(),
        name => escaped(name, KEYWORDS),
    }
}

fn parameters(request: &Record) -> String {
    let parameter = |field: &Field| {
        let ty = field_type(&Field { is_nullable: !field.is_required, ..field.clone() });
        let default = if field.is_required { "" } else { " = {}" };
        format!("{} {}{default}", passed(&ty), member_name(field))
    };
    Vec::from_iter(request.fields.iter().map(parameter)).join(", ")
}

/// An expression for the message, from its method's parameters.
fn built(request: &Record) -> String {
    let entry = |field: &Field| {
        let is_text = matches!(field.ty, Type::Text | Type::Enum(_));
        let encode = if is_text && !field.is_required { "unless_empty" } else { "encode" };
        format!("{{{:?}, {encode}({})}}", field.name, member_name(field))
    };
    let entries = Vec::from_iter(request.fields.iter().map(entry)).join(", ");
    format!("detail::message({:?}, {{{entries}}})", request.tag)
}

/// A type as a parameter has it.
fn passed(ty: &str) -> String {
    let is_small = ["bool", "double", "Id", "std::uint64_t"].contains(&ty);
    if is_small { ty.into() } else { format!("const {ty}&") }
}

fn field_type(field: &Field) -> String {
    // The rest have an empty value of their own.
    let may_be_optional = matches!(
        field.ty,
        Type::Flag | Type::Whole | Type::Number | Type::Vector | Type::Record(_)
    );
    let name = type_name(&field.ty);
    if field.is_nullable && may_be_optional { format!("std::optional<{name}>") } else { name }
}

fn type_name(ty: &Type) -> String {
    match ty {
        Type::Flag => "bool".into(),
        Type::Whole => "std::uint64_t".into(),
        Type::Number => "double".into(),
        Type::Text | Type::Enum(_) => "std::string".into(),
        Type::Id => "Id".into(),
        Type::Vector => "Vec3".into(),
        Type::List(item) | Type::Pair(item) => format!("std::vector<{}>", type_name(item)),
        Type::Map(_) | Type::Union(_) => "Json".into(),
        Type::Record(name) => name.clone(),
    }
}
