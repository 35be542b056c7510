//! The state that a story opens in.

use super::{cast::DeclaredThings, name_of};
use greenroom_runtime::compiled::Given;
use greenroom_syntax::{Context, Element, Scope};
use greenroom_world::{EffectOp, Expr, FieldId, KindId, Op, Thing, Value};

/// How dear each value usually is, and then each `closed`, `set` and `<given>`, in the order written.
pub(super) fn givens(cx: Context, root: &Element, things: &DeclaredThings) -> Vec<Given> {
    let mut givens = Vec::new();
    for element in root.all("value") {
        let field = name_of(element).and_then(|(name, _)| cx.property(KindId::CHARACTER, name));
        if let Some((field, usual)) = field.zip(cx.number(element, "usual", 0.0..=1.0)) {
            let effect = setting(field, Value::from_number(usual));
            let each = |it| Given { effect: effect.clone(), subjects: things.of(it) };
            givens.extend(root.all("character").map(each));
        }
    }
    for element in &root.children {
        let closed = (cx.flag(element, "closed") == Some(true))
            .then(|| setting(FieldId::CLOSED, Value::from_flag(true)));
        let set = things.first_of(element).filter(|_| element.has("set")).and_then(|first| {
            let scope = Scope { has_subject: true, ..Scope::me(cx.roster.get(first).kind) };
            cx.effect_at(element, "set", &scope)
        });
        let own = closed.into_iter().chain(set);
        givens.extend(own.map(|effect| Given { effect, subjects: things.of(element) }));
        givens.extend((element.tag == "given").then(|| given(cx, element)).flatten());
    }
    givens
}

pub(super) fn given(cx: Context, element: &Element) -> Option<Given> {
    let effect = cx.effect_at(element, "effect", &Scope::default())?;
    Some(Given { effect, subjects: Thing::WORLD.0..Thing::WORLD.0 + 1 })
}

/// The effect `me.field = value`.
fn setting(field: FieldId, value: Value) -> Expr {
    let ops = [
        Op::Local(0),
        Op::Get { field, of: 0 },
        Op::Const(value),
        Op::Effect(EffectOp::Assign { fact: 1, value: 2 }),
    ];
    Expr::standing_for(ops.into(), "", Default::default())
}
