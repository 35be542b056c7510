//! Reactions and endings.

use super::{Draft, lines::Lines, name_of};
use greenroom_agents::{Reaction, Subject};
use greenroom_narrative::Ending;
use greenroom_syntax::{Context, Element, Luck, MISTAKEN, Problem, Scope, Text, fold, tidy};
use greenroom_world::{KindId, Op, Sense};
use std::collections::HashSet;

pub(super) fn reactions(cx: Context, root: &Element) -> Vec<Reaction> {
    let (mut names, mut reactions) = (HashSet::new(), Vec::new());
    for element in root.all("reaction") {
        if let Some((name, span)) = name_of(element).filter(|(name, _)| !names.insert(fold(name))) {
            cx.report.taken("a reaction", name, span);
        }
        reactions.extend(reaction(cx, element));
    }
    reactions
}

fn reaction(cx: Context, element: &Element) -> Option<Reaction> {
    let (cast, kind) = subjects(cx, element.get("for"));
    let mut scope = Scope::me(kind);
    let on = element.get("on").and_then(|on| cx.pattern(on, &mut scope));
    let by = element.get("by").and_then(|by| match fold(by.trimmed()).as_str() {
        "sight" => Some(Sense::Sees),
        "hearing" => Some(Sense::Hears),
        _ => cx.bad_value(
            by,
            "a sense",
            "write \"sight\" or \"hearing\", or leave it out for either",
        ),
    });
    let when = cx.occasion(element, &scope, Luck::Allowed);
    let effect = cx.effect_at(element, "effect", &scope);
    let act = element.get("do").and_then(|text| {
        let act = cx.act(text, &scope)?;
        let performer = act.args.first()?;
        let is_own = match (performer.constant(), &*cast) {
            (Some(performer), [Subject::Named(only)]) => performer.thing() == *only,
            _ => *performer.ops == [Op::Local(0)],
        };
        if !is_own {
            let message = "a reaction is performed by whoever reacts";
            let hint = "make \"me\" the first argument, and say who that is with for=\"…\"";
            cx.report.add(Problem::Performer, text.span(), message).hint(hint);
        }
        Some(act)
    });
    if element.lacks(&["effect", "do"]) {
        let hint = "add effect=\"…\" or do=\"…\"";
        cx.report.add(Problem::Missing, element.span, "this reaction does nothing").hint(hint);
    }
    let (name, within) =
        (element.get("name").or(element.get("on"))?, cx.duration(element, "within"));
    let (name, origin) = (tidy(&name.value).into(), cx.report.origin(name.span()));
    let scope = scope.roles();
    Some(Reaction { name, origin, scope, on: on?, by, cast, when, effect, act, within })
}

/// The characters and kinds that a list names, or everyone, and the kind that they all are.
pub(super) fn subjects(cx: Context, list: Option<&Text>) -> (Vec<Subject>, KindId) {
    let subject = |(name, span)| {
        let kind = cx.names.kinds.get(name).filter(|&kind| cx.fits(kind, KindId::CHARACTER));
        if let Some(kind) = kind.filter(|_| cx.thing(name).is_none()) {
            return (Subject::Any(kind), kind);
        }
        match cx.require_thing(name, span, KindId::CHARACTER) {
            Some(who) => (Subject::Named(who), cx.roster.get(who).kind),
            None => (Subject::Any(MISTAKEN), MISTAKEN),
        }
    };
    let (cast, kinds): (Vec<Subject>, Vec<KindId>) =
        list.into_iter().flat_map(|text| text.words()).map(subject).unzip();
    let common = |a: KindId, b| if a.max(b) == MISTAKEN { MISTAKEN } else { cx.common_kind(a, b) };
    let everyone = (vec![Subject::Any(KindId::CHARACTER)], KindId::CHARACTER);
    kinds.into_iter().reduce(common).map_or(everyone, |kind| (cast, kind))
}

pub(super) fn endings(draft: &mut Draft, lines: &mut Lines) {
    for element in draft.root.all("ending") {
        let (cx, mut scope) = (draft.cx(), Scope::default());
        let on = element.get("on").and_then(|on| cx.pattern(on, &mut scope));
        let when = cx.condition_at(element, "when", &scope);
        if element.lacks(&["on", "when"]) {
            let hint = "add when=\"…\" or on=\"…\"";
            cx.report.add(Problem::Missing, element.span, "this ending never comes").hint(hint);
        }
        // Several elements may share a name: they are ways to come to one ending.
        let Some(text) = element.get("name") else { continue };
        let name = text.trimmed();
        if !text.words().map(|(word, _)| word).eq([name]) || fold(name) == "none" {
            cx.bad_value::<()>(
                text,
                "a name for an ending",
                "write one word other than none, and put the rest in a label",
            );
        }
        let label = element.tidied("label").unwrap_or_else(|| name.replace('_', " "));
        let lines = lines.add_all(cx, element, name, &scope);
        draft.out.origins.endings.push(draft.report.origin(element.span));
        let (name, label, scope) = (name.into(), label.into(), scope.roles());
        draft.out.endings.push(Ending { name, label, scope, on, when, lines });
    }
}
