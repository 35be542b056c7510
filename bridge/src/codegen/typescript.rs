//! The types of the messages, for the studio's page.

use super::{
    NOTICE, comment,
    model::{Field, Protocol, Type},
};

pub(super) fn messages(protocol: &Protocol) -> String {
    let mut to = format!("// {NOTICE}\n\nexport type Point = [number, number, number];\n");
    for record in &protocol.records {
        emit!(to, "\n{}export interface {} {{", doc("", &record.doc), record.name);
        for field in record.flat_fields() {
            emit!(to, "{}  {};", doc("  ", &field.doc), member(&field));
        }
        emit!(to, "}}");
    }
    to += "\n/** A message that Greenroom sends. */\nexport type FromGreenroom =";
    for message in protocol.messages() {
        to += &format!("\n  | ({{ type: {:?} }} & {})", message.tag, message.name);
    }
    to += ";\n\n/** A message that an engine or a watcher sends. */\n";
    to += "export type FromEngine = { id?: number | string } & (";
    for request in &protocol.requests {
        let members: String = request.fields.iter().map(|it| format!("; {}", member(it))).collect();
        to += &format!("\n  | {{ type: {:?}{members} }}", request.tag);
    }
    to + "\n);\n"
}

fn doc(indent: &str, text: &str) -> String {
    match comment(&format!("{indent} * "), text) {
        lines if text.is_empty() => lines,
        _ if text.len() < 110 => format!("{indent}/** {text} */\n"),
        lines => format!("{indent}/**\n{lines}{indent} */\n"),
    }
}

fn member(field: &Field) -> String {
    let optional = if field.is_required { "" } else { "?" };
    let null = if field.is_nullable { " | null" } else { "" };
    format!("{}{optional}: {}{null}", field.name, type_name(&field.ty))
}

fn type_name(ty: &Type) -> String {
    match ty {
        Type::Flag => "boolean".into(),
        Type::Whole | Type::Number => "number".into(),
        Type::Text => "string".into(),
        Type::Enum(names) => Vec::from_iter(names.iter().map(|it| format!("{it:?}"))).join(" | "),
        Type::Id => "number | string".into(),
        Type::Vector => "Point".into(),
        Type::List(item) => format!("{}[]", type_name(item)),
        Type::Pair(item) => format!("[{0}, {0}]", type_name(item)),
        Type::Map(item) => format!("Record<string, {}>", type_name(item)),
        Type::Union(types) => Vec::from_iter(types.iter().map(type_name)).join(" | "),
        Type::Record(name) => name.clone(),
    }
}
