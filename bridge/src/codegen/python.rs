//! The Python client's dataclasses, and its methods that send.

use super::{
    NOTICE, comment, escaped, listed,
    model::{Field, Protocol, Record, Type},
};
use crate::protocol::VERSION;

const KEYWORDS: &str = "and as class for from global if import in is not or pass return while with";
/// `Client` has these methods of its own, round the generated `_tick` and so on.
const WRAPPED: [&str; 7] = ["hello", "tick", "ask", "save", "load", "restart", "bye"];
/// These are sent with an `id`, which their method returns.
const ANSWERED: [&str; 7] = ["tick", "attempt", "ask", "subscribe", "save", "load", "restart"];
const DATACLASS: &str = "\n\n@dataclass(frozen=True, kw_only=True)";

pub(super) fn messages(mut protocol: Protocol) -> String {
    protocol.rename("Mood", "MoodState");
    protocol.rename("OfferChoice", "Option");
    let mut to = format!(
        r#"# {NOTICE}
"""The messages that Greenroom sends. Fields are named as in the protocol, but `is` is `is_`.

Later releases may add fields, so match on them by keyword.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

Vector = tuple[float, float, float]
{DATACLASS}
class Message:
    """Anything that Greenroom sends."""
"#
    );
    for record in protocol.records.iter().filter(|record| !record.is_open) {
        // Any cue can be asked how long it takes.
        let is_shared = |field: &Field| field.name == "seconds";
        let mut fields = record.fields.clone();
        fields.extend(record.flat_fields().into_iter().skip(fields.len()).filter(is_shared));
        let bases = if record.tag.is_empty() { "" } else { "(Message)" };
        to += &class(&protocol, record, bases, &fields);
        for kind in &record.kinds {
            let base = kind.base.as_ref().map_or(String::new(), |base| format!(", {base}"));
            let mut fields = kind.fields.clone();
            fields.retain(|field| base.is_empty() && !is_shared(field));
            to += &class(&protocol, kind, &format!("({}{base})", record.name), &fields);
        }
    }
    let entry = |record: &Record| format!("    {:?}: {},\n", record.tag, record.name);
    let types: String = protocol.messages().map(entry).collect();
    let kinds = protocol.record("Cue").kinds.iter().filter(|kind| !kind.tag.is_empty());
    let kinds: String = kinds.map(entry).collect();
    emit!(to, "\n\nTYPES: Mapping[str, type[Message]] = {{\n{types}}}");
    emit!(to, "{}", docstring("", &["The class of each `type` of message.".into()]));
    emit!(to, "CUES: Mapping[str, type[Cue]] = {{\n{kinds}}}");
    to + &docstring("", &["The class of each built-in `do` of a cue.".into()])
}

fn class(protocol: &Protocol, record: &Record, bases: &str, fields: &[Field]) -> String {
    let mut to = format!("{DATACLASS}\nclass {}{bases}:\n", record.name);
    to += &docstring("    ", std::slice::from_ref(&record.doc));
    to += if fields.is_empty() { "" } else { "\n" };
    for field in fields {
        let ty = match &field.ty {
            Type::Record(name) if protocol.record(name).is_open => "Mapping[str, Any]".into(),
            ty => type_name(ty),
        };
        let rest = match field.ty {
            Type::List(_) if !field.is_required => " = ()",
            Type::Flag if !field.is_nullable => " = False",
            _ if field.is_nullable || !field.is_required => " | None = None",
            _ => "",
        };
        emit!(to, "    {}: {ty}{rest}", escaped(&field.name, KEYWORDS));
        to += &docstring("    ", std::slice::from_ref(&field.doc));
    }
    to
}

pub(super) fn senders(protocol: &Protocol) -> String {
    let mut to = format!(
        r#"# {NOTICE}
"""A method for each message that an engine can send."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from . import _encode

VERSION = {VERSION}


class Senders(ABC):
    """The part of `Client` that builds messages. An argument of None is left unsaid."""

    @abstractmethod
    def _send(self, kind: str, /, **fields: Any) -> None:
        """Send a message."""

    @abstractmethod
    def _request(self, kind: str, /, **fields: Any) -> int:
        """Send a message with a new id, and give that."""
"#
    );
    for request in &protocol.requests {
        let tag = request.tag.as_str();
        let (mut parameters, mut arguments) = (vec!["self".to_string()], vec![format!("{tag:?}")]);
        for field in &request.fields {
            let name = escaped(&field.name, KEYWORDS);
            let (ty, encoder) = parameter_type(&field.ty);
            let rest = if field.is_required { "" } else { " | None = None" };
            parameters.push(format!("{name}: {ty}{rest}"));
            let value = encoder.map_or(name.clone(), |it| format!("_encode.{it}({name})"));
            arguments.push(format!("{name}={value}"));
        }
        let mut doc = request.method_doc();
        let (returns, call) = if ANSWERED.contains(&tag) {
            doc.push("Returns the id that the reply will have.".into());
            (") -> int:", "return self._request(")
        } else {
            (") -> None:", "self._send(")
        };
        let name = if WRAPPED.contains(&tag) { format!("_{tag}") } else { escaped(tag, KEYWORDS) };
        emit!(to, "\n{}", listed("    ", "    ", &format!("def {name}("), &parameters, returns));
        to += &docstring("        ", &doc);
        emit!(to, "{}", listed("        ", "    ", call, &arguments, ")"));
    }
    to
}

fn docstring(indent: &str, paragraphs: &[String]) -> String {
    match paragraphs {
        [line] if line.is_empty() => String::new(),
        [line] if indent.len() + line.len() <= 94 => format!("{indent}\"\"\"{line}\"\"\"\n"),
        _ => {
            let paragraphs = Vec::from_iter(paragraphs.iter().map(|it| comment(indent, it)));
            format!("{indent}\"\"\"\n{}{indent}\"\"\"\n", paragraphs.join("\n"))
        }
    }
}

fn type_name(ty: &Type) -> String {
    match ty {
        Type::Flag => "bool".into(),
        Type::Whole => "int".into(),
        Type::Number => "float".into(),
        // A later release may send other names.
        Type::Text | Type::Enum(_) => "str".into(),
        Type::Id => "float | str".into(),
        Type::Vector => "Vector".into(),
        Type::List(item) => format!("tuple[{}, ...]", type_name(item)),
        Type::Pair(item) => format!("tuple[{0}, {0}]", type_name(item)),
        Type::Map(item) => format!("Mapping[str, {}]", type_name(item)),
        Type::Union(types) => Vec::from_iter(types.iter().map(type_name)).join(" | "),
        Type::Record(name) => name.clone(),
    }
}

/// What a method takes, and the function of `_encode.py` that makes it fit for JSON.
fn parameter_type(ty: &Type) -> (String, Option<&'static str>) {
    match ty {
        Type::Enum(names) => (format!("Literal{names:?}"), None),
        Type::Number => (type_name(ty), Some("number")),
        Type::Vector => ("Iterable[float]".into(), Some("vector")),
        Type::List(item) => (format!("Iterable[{}]", type_name(item)), Some("names")),
        Type::Map(_) => (type_name(ty), Some("mapping")),
        _ => (type_name(ty), None),
    }
}
