//! The clock, scenes, deadlines, and the attributes that tie something to a time.

use super::{Draft, lines::Lines, name_of, named, only};
use greenroom_syntax::{Element, Problem, Scope, parse_seconds};
use greenroom_world::{Clock, DAY, EffectOp, KindId, Op, Scene, Skip};

/// Declares `world.scene`, whose words are the scenes' names, and opens it at the first.
pub(super) fn spell_out(root: &mut Element) {
    let names: Vec<&str> = root.all("scene").filter_map(|it| Some(name_of(it)?.0)).collect();
    let (Some(first), Some(span)) = (names.first(), root.all("scene").next().map(|it| it.span))
    else {
        return;
    };
    // Twice, since a type of one word would be taken for a kind.
    let words = if names.len() == 1 { format!("{first} {first}") } else { names.join(" ") };
    let property = Element::new("property", span).with_implied("name", "scene");
    let property = property.with_implied("of", "world").with_implied("type", words);
    let given =
        Element::new("given", span).with_implied("effect", format!("world.scene = {first}"));
    root.children.splice(0..0, [property, given]);
}

pub(super) fn declare(draft: &mut Draft) {
    let cx = draft.cx();
    let clock = only(draft.report, draft.root, "clock").map(|clock| Clock {
        starts: clock.get("starts").and_then(|it| cx.time(it, &it.value)).unwrap_or(0.0) % DAY,
        rate: cx.number(clock, "rate", 0.001..=DAY).unwrap_or(1.0),
    });
    let field = draft.root.all("scene").next().and_then(|_| cx.property(KindId::WORLD, "scene"));
    (draft.out.model.calendar.clock, draft.out.model.calendar.field) = (clock, field);
}

pub(super) fn scenes(draft: &mut Draft, lines: &mut Lines) {
    let scope = Scope::default();
    for (element, (name, span)) in named(draft.root, "scene") {
        let (cx, calendar) = (draft.cx(), &draft.out.model.calendar);
        let Some(word) = cx.names.words.get(name) else { continue };
        if calendar.scenes.iter().any(|it| it.word == word) {
            cx.report.taken("a scene", name, span);
        } else if let Some(when) = element.get("when").filter(|_| calendar.scenes.is_empty()) {
            let message = "the story opens in its first scene, which has no \"when\"";
            cx.report.add(Problem::BadValue, when.span(), message).hint("put another before it");
        }
        let when = cx.condition_at(element, "when", &scope);
        let effect = cx.effect_at(element, "effect", &scope);
        let cuts = |ops: &[Op], op: &Op| matches!(*op, Op::Effect(EffectOp::Assign { fact, .. }) if ops[fact as usize].field() == calendar.field);
        if effect.iter().any(|code| code.ops.iter().any(|op| cuts(&code.ops, op))) {
            let hint = "give the next scene a \"when\"";
            cx.report.add(Problem::Type, element.span, "a cut cannot make another cut").hint(hint);
        }
        let skip = element.get("clock").and_then(|text| match parse_seconds(&text.value) {
            Ok(seconds) => Some(Skip::By(seconds.min(f64::from(u16::MAX) * DAY))),
            Err(_) => cx.time(text, &text.value).map(Skip::To),
        });
        let lines = lines.add_all(cx, element, name, &scope);
        let scene = Scene { name: name.into(), word, when, skip, effect, lines };
        draft.out.model.calendar.scenes.push(scene);
    }
}
