//! Affordances: actions that involve only a character, `me`, and the thing that offers them, `it`.

use super::Draft;
use greenroom_syntax::{Context, Element, Problem, Span, Text};
use greenroom_world::{ActionId, EffectOp, Expr, FieldId, Op, OpId, Operand, Param, Type, Value};

/// Gives each affordance the roles and the walk that it has as an action.
pub(super) fn spell_out(root: &mut Element) {
    for element in root.children.iter_mut().filter(|it| it.tag == "affordance") {
        let Some(of) = element.get("of") else { continue };
        let by = element.get("by").map_or("character", Text::trimmed);
        let span = if element.has("by") { element.span } else { of.span() };
        let implied =
            Element::new("", span).with_implied("roles", format!("me:{by} it:{}", of.trimmed()));
        element.attributes.extend(implied.with_implied("at", "it").attributes);
    }
}

/// The first op that involves anything but the two.
fn outsider(cx: Context, expr: &Expr) -> Option<OpId> {
    let other = |at: &OpId| !matches!(expr.ops[*at as usize], Op::Local(0 | 1));
    (0..).zip(&expr.ops).find_map(|(own, &op)| match op {
        Op::Over { .. } | Op::Effect(EffectOp::Each { .. } | EffectOp::Lengthen { .. }) => {
            Some(own)
        }
        Op::Get { of: a, .. }
        | Op::Believes { who: a, .. }
        | Op::Knows { who: a, .. }
        | Op::Effect(EffectOp::Convince { who: a, .. }) => Some(a).filter(other),
        Op::Pair { a, b, .. } | Op::Effect(EffectOp::Tell { from: a, to: b, .. }) => {
            [a, b].into_iter().find(other)
        }
        Op::Call(query, args) if !query.is_about_topics() => {
            let is_thing = |(param, _): &(&Param, _)| matches!(param, Param::Value(Type::Thing(_)));
            query.params().iter().zip(args).filter(is_thing).map(|(_, arg)| arg).find(other)
        }
        Op::Effect(EffectOp::Assign { fact, value }) => {
            let Op::Get { field, .. } = expr.ops[fact as usize] else { return None };
            let is_thing = field != FieldId::PLACE
                && matches!(cx.model.schema.field(field).ty, Type::Thing(_));
            Some(value)
                .filter(other)
                .filter(|&at| is_thing && expr.ops[at as usize] != Op::Const(Value::UNSET))
        }
        // The two may remember, and talk of, anything.
        Op::Call(..) | Op::Recall { .. } | Op::Topic(_) => None,
        Op::Effect(EffectOp::Note { .. } | EffectOp::Say { .. }) => None,
        // These involve only what their operands do.
        Op::Const(_) | Op::Local(_) | Op::Random(_) | Op::Arith(..) | Op::Abs(_) => None,
        Op::Not(_) | Op::And(..) | Op::Or(..) | Op::Same(..) | Op::Compare(..) => None,
        Op::Also(..) | Op::Text(_) => None,
        Op::If(_) | Op::Effect(EffectOp::If(_) | EffectOp::Both(..)) => None,
        Op::Effect(EffectOp::Nothing | EffectOp::Increase { .. }) => None,
    })
}

/// `actions` are the elements that declared them, in order.
pub(super) fn check(draft: &mut Draft, actions: &[&Element]) {
    for (index, element) in actions.iter().enumerate().filter(|(_, it)| it.tag == "affordance") {
        let action = draft.out.model.action(ActionId::at(index));
        let refuse = |span: Span, what: &str| {
            let message =
                format!("an affordance involves only \"me\" and \"it\", and this has {what}");
            draft.report.add(Problem::Type, span, message).hint("make it an <action>");
        };
        let own =
            [("when", &action.when), ("succeeds", &action.succeeds), ("effect", &action.effect)];
        let own =
            own.into_iter().filter_map(|(name, expr)| Some((element.get(name), expr.as_ref()?)));
        for (text, expr) in own.chain(action.play.checks().map(|expr| (None, expr))) {
            if let Some(at) = outsider(draft.cx(), expr) {
                let (start, end) = expr.source.spans[at as usize];
                let span =
                    text.map_or(element.span, |text| text.span_of(start as usize..end as usize));
                refuse(span, &format!("\"{}\"", expr.text_of(at)));
            }
        }
        if let Some(Operand::Named(other)) =
            action.partners.iter().find(|it| matches!(it, Operand::Named(_)))
        {
            refuse(element.span, &format!("a part for \"{}\"", draft.roster.get(*other).name));
        }
        draft.out.affordances.push(ActionId::at(index));
    }
}
