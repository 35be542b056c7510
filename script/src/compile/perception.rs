//! What can be seen and heard through a way, and what things seem to be.

use super::Draft;
use greenroom_syntax::{Context, Element, Luck, Problem, Scope, Text};
use greenroom_world::{Expr, Guise, Impression, KindId, Reads, Thing, WayId};
use std::sync::Arc;

const IMPRESSIONS: [(&str, Impression); 3] =
    [("sight", Impression::Sight), ("hearing", Impression::Hearing), ("name", Impression::Name)];

/// Perception rests on this expression, which so cannot ask what is perceived.
fn unperceived(cx: Context, text: &Text, expr: Option<Expr>) -> Option<Expr> {
    if expr.as_ref()?.depends_on(Reads::PERCEPTION) {
        let message =
            "this decides what is perceived, so it cannot ask sees, hears, seems or doing";
        let hint = "ask about places and properties";
        return cx.report.add(Problem::Type, text.span(), message).hint(hint).refuse();
    }
    expr
}

/// `ways` has the element of each.
pub(super) fn thresholds(draft: &mut Draft, ways: &[&Element]) {
    let mut scope = Scope::default();
    ["from", "to"].into_iter().for_each(|name| _ = scope.add(name, KindId::PLACE));
    for (id, element) in (0..).map(WayId).zip(ways) {
        let cx = draft.cx();
        let sight = element
            .get("sight")
            .and_then(|it| unperceived(cx, it, cx.condition(it, &scope, Luck::Barred)));
        let muffles =
            element.get("muffles").and_then(|it| unperceived(cx, it, cx.quantity(it, &scope)));
        if let Some((text, expr)) = element.get("muffles").zip(muffles.as_ref()) {
            let what = "a way makes no sound louder, so it muffles by 0 at least";
            cx.expect_within(text, expr, [0.0, f64::INFINITY], what);
        }
        if let Some(text) = element.get("see-through").filter(|_| element.has("sight")) {
            let message = "\"sight\" already says who sees through this";
            cx.report.add(Problem::Duplicate, text.span(), message).hint("take one out");
        }
        let way = &mut draft.out.model.set.ways[id.index()];
        (way.sight, way.muffles) = (sight.map(Arc::new), muffles.map(Arc::new));
    }
    let model = &mut draft.out.model;
    model.set.hearing = model.body_params.iter().filter_map(|it| it.hearing).reduce(f64::max);
    model.set.loudest =
        model.actions.iter().map(|it| it.loudness).fold(Default::default(), Ord::max);
    model.set.survey();
}

pub(super) fn guises(cx: Context, root: &Element) -> Vec<Guise> {
    root.all("guise").filter_map(|it| guise(cx, it)).collect()
}

fn guise(cx: Context, element: &Element) -> Option<Guise> {
    let (mut scope, of) = (Scope::me(KindId::CHARACTER), element.get("of")?);
    let (only, kind) = if of.value.contains(':') {
        let [(_, kind)] = cx.roles(of, &mut scope)[..] else {
            return cx.bad_value(
                of,
                "one name and its kind",
                "write it as in x:guest, or name one thing",
            );
        };
        (Thing::NONE, kind)
    } else {
        let thing = cx.thing_at(element, "of", KindId::THING)?;
        let kind = cx.roster.get(thing).kind;
        scope.add(of.trimmed(), kind);
        (thing, kind)
    };
    let family = cx.family_kind(kind);
    if family == KindId::DOOR || family == KindId::WORLD {
        return cx.bad_value(of, "something that can be taken for another", "");
    }
    let by = cx.one_of(element, "by", &IMPRESSIONS);
    if by != Some(Impression::Name) && !cx.model.schema.kind(kind).family.can_move() {
        cx.bad_value::<()>(
            of,
            "a character or a prop",
            "anything else can only be misheard, with by=\"name\"",
        );
    }
    let when = element
        .get("when")
        .and_then(|it| unperceived(cx, it, cx.condition(it, &scope, Luck::Barred)));
    let seeming =
        element.get("as").and_then(|it| unperceived(cx, it, cx.thing_of(it, &scope, family)))?;
    let common = when
        .iter()
        .flat_map(|expr| expr.conjuncts().into_iter().filter(|&at| expr.roles_at(at) & 1 == 0));
    Some(Guise { scope: scope.roles(), only, seeming, common: common.collect(), when, by })
}
