//! The Godot client's signals, and its methods that send.

use super::{
    NOTICE, comment, listed,
    model::{Field, Protocol, Record, Type},
};
use crate::protocol::VERSION;

/// What a parameter cannot be called: the node's name, functions that it would hide, and keywords.
const TAKEN: &str = "name can save seed set and as class for func if in is match not or signal var";
/// `GreenroomClient` sends these itself, and gets only a builder.
const WRAPPED: [&str; 3] = ["hello", "pose", "bye"];
/// The methods whose names Godot has taken.
const METHODS: [(&str, &str); 3] =
    [("signal", "signal_cue"), ("set", "set_fact"), ("load", "load_save")];
/// A message's type, its signal, and the fields that are the signal's arguments. A name that is no
/// field stands for the whole message. Any other message is given whole to `<type>_received`.
const SIGNALS: [(&str, &str, &str); 14] = [
    ("welcome", "welcomed", "welcome"),
    ("thing", "thing_spawned", "thing"),
    ("cue", "cued", "cue"),
    ("cancel", "cancelled", "cue who"),
    ("pose", "posed", "pose"),
    ("ruling", "ruled", "id act allowed why instead"),
    ("answer", "answered", "id answer"),
    ("saved", "saved", "id save"),
    ("changed", "changed", "id change"),
    ("relabelled", "relabelled", "who label"),
    ("inert", "inert_changed", "who inert"),
    ("journal", "journaled", "entry"),
    ("ticked", "ticked", "t"),
    ("error", "errored", "id message fatal"),
];

pub(super) fn messages(protocol: Protocol) -> String {
    let (mut signals, mut cases, mut wholes) = (String::new(), String::new(), Vec::new());
    for message in protocol.messages() {
        let (tag, default) = (&message.tag, format!("{}_received", message.tag));
        let known = SIGNALS.iter().find(|(own, ..)| own == tag);
        let (signal, names) = known.map_or((&*default, "message"), |it| (it.1, it.2));
        let (names, mut parameters) = (Vec::from_iter(names.split(' ')), Vec::new());
        emit!(cases, "\t\t{tag:?}:");
        for name in &names {
            let (ty, value) = argument(message, name);
            emit!(cases, "\t\t\tvar {name}: {ty} = {value}");
            parameters.push(format!("{name}: {ty}"));
        }
        emit!(cases, "\t\t\t{signal}.emit({})", names.join(", "));
        signals += &comment("## ", &message.doc);
        emit!(signals, "signal {signal}({})", parameters.join(", "));
        let fields = message.fields.iter().filter(|it| matches!(it.ty, Type::Whole | Type::Id));
        wholes.extend(fields.map(|field| format!("{:?}", field.name)));
    }
    wholes.sort();
    wholes.dedup();
    let wholes = listed("", "\t", "const WHOLE_FIELDS: Array[String] = [", &wholes, "]");
    let methods: String = protocol.requests.iter().map(method).collect();
    format!(
        r#"# {NOTICE}
@abstract class_name GreenroomMessages
extends Node
## A signal for each message from Greenroom, and a method for each message to it.
## [GreenroomClient] carries them.
##
## Each method returns the id that comes back in its ruling, answer, save or error, or 0 if there is
## no story to send it to. An optional argument that has its default is left unsaid. A name differs
## from the protocol's only where Godot has taken it.

{signals}
const PROTOCOL := {VERSION}
## The fields that hold whole numbers.
{wholes}

## Sends any message, at the end of this frame.
@abstract func send(message: Dictionary) -> int
{methods}

## Emits a message's signal.
func _announce(data: Dictionary) -> void:
	match data.type:
{cases}"#
    )
}

/// The type of a signal's argument, and an expression for it.
fn argument(message: &Record, name: &str) -> (&'static str, String) {
    let Some(Field { ty, .. }) = message.field(name).filter(|_| message.kinds.is_empty()) else {
        return match message.kinds[..] {
            [] => ("Dictionary", "data".into()),
            _ => ("GreenroomCue", "GreenroomCue.new(data)".into()),
        };
    };
    let value = match ty {
        Type::Flag => format!("data.get({name:?}) == true"),
        Type::Whole | Type::Id => format!("int(GreenroomWire.number(data, {name:?}))"),
        Type::Number => format!("GreenroomWire.number(data, {name:?})"),
        Type::Text => format!("GreenroomWire.text(data, {name:?})"),
        _ => format!("data[{name:?}]"),
    };
    (type_name(ty), value)
}

fn method(request: &Record) -> String {
    let tag = request.tag.as_str();
    let (mut parameters, mut body) =
        (Vec::new(), format!("\tvar message := {{\"type\": {tag:?}}}\n"));
    for Field { name: key, ty, is_required, .. } in &request.fields {
        let is_taken = TAKEN.split(' ').any(|it| it == key);
        let name = if is_taken { format!("p_{key}") } else { key.clone() };
        let (declared, is_given) = match ty {
            _ if *is_required => (format!(": {}", type_name(ty)), None),
            Type::Text | Type::Enum(_) => (" := \"\"".into(), Some(name.clone())),
            Type::List(_) => (" := PackedStringArray()".into(), Some(name.clone())),
            Type::Map(_) => (" := {}".into(), Some(name.clone())),
            Type::Whole => (" := -1".into(), Some(format!("{name} >= 0"))),
            _ => (": Variant = null".into(), Some(format!("{name} != null"))),
        };
        parameters.push(format!("{name}{declared}"));
        let value =
            if *ty == Type::Vector { format!("GreenroomWire.from_vector({name})") } else { name };
        let guard = is_given.map_or(String::new(), |it| format!("if {it}:\n\t\t"));
        emit!(body, "\t{guard}message[{key:?}] = {value}");
    }
    let name = METHODS.iter().find(|(own, _)| *own == tag).map_or(tag, |(_, name)| name);
    let (head, tail, result) = if WRAPPED.contains(&tag) {
        (format!("static func _{tag}_message("), ") -> Dictionary:", "message")
    } else {
        (format!("func {name}("), ") -> int:", "send(message)")
    };
    let doc: String = request.method_doc().iter().map(|it| comment("## ", it)).collect();
    format!("\n\n{doc}{}\n{body}\treturn {result}\n", listed("", "\t", &head, &parameters, tail))
}

fn type_name(ty: &Type) -> &'static str {
    match ty {
        Type::Flag => "bool",
        Type::Whole | Type::Id => "int",
        Type::Number => "float",
        Type::Text | Type::Enum(_) => "String",
        Type::Vector => "Vector3",
        Type::List(_) | Type::Pair(_) => "PackedStringArray",
        Type::Map(_) | Type::Record(_) => "Dictionary",
        Type::Union(_) => "Variant",
    }
}
