//! What things look like in the studio.

use crate::files::beside;
use greenroom_runtime::compiled::{Likeness, Wearer};
use greenroom_syntax::{Context, Element, Problem, Scope, Span, Text, fold};

fn wearers(cx: Context, (name, span): (&str, Span)) -> Vec<Wearer> {
    let crowd = cx.roster.find(&format!("{}_1", fold(name))).map(|it| cx.roster.get(it));
    let crowd = crowd.filter(|it| it.in_crowd).map(|it| Wearer::Crowd(it.part));
    let all =
        [cx.thing(name).map(Wearer::Thing), crowd, cx.names.kinds.get(name).map(Wearer::Kind)];
    if all.iter().all(Option::is_none) {
        cx.no_such_thing(name, span, &Scope::default());
    }
    all.into_iter().flatten().collect()
}

fn likeness(cx: Context, element: &Element) -> Option<Likeness> {
    let origin = cx.report.origin(element.span);
    if let Some(shape) = element.get("shape").filter(|_| element.has("file")) {
        let message = "\"file\" already gives this its shape";
        cx.report.add(Problem::Duplicate, shape.span(), message).hint("take one out");
    }
    let file =
        |text: &Text| match [".glb", ".gltf"].iter().any(|it| fold(text.trimmed()).ends_with(it)) {
            true => Some(beside(&origin.file, text.trimmed())),
            false => cx.bad_value(text, "a glTF file", "export it as .glb or .gltf"),
        };
    let colour = |text: &Text| match text.trimmed().strip_prefix('#') {
        Some(digits) if digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit()) => {
            Some(text.trimmed().into())
        }
        _ => cx.bad_value(text, "a colour", "write one as in #c0ffee"),
    };
    Some(Likeness {
        wearers: element.get("for")?.words().flat_map(|it| wearers(cx, it)).collect(),
        file: element.get("file").and_then(file),
        shape: element.get("shape").map(|it| fold(it.trimmed())),
        colour: element.get("colour").and_then(colour),
        scale: cx.number(element, "scale", 0.0001..=10_000.0).unwrap_or(1.0),
        turn: cx.number(element, "turn", -360.0..=360.0).unwrap_or(0.0),
        origin,
    })
}

pub(super) fn read(cx: Context, root: &Element) -> Vec<Likeness> {
    root.all("model").filter_map(|it| likeness(cx, it)).collect()
}
