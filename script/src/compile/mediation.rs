//! How the director meets the player: failure modes, interceptions and their weights.

use super::{OwnFiles, only};
use greenroom_narrative::{FailureMode, Interception, Mediation, Weights};
use greenroom_syntax::{Context, Element, Problem, Scope, Span, Text};
use greenroom_world::{ActTemplate, ActionId, KindId, Op, limits};

const WEIGHTS: Weights = Weights { history: 1.0, action: 3.0, repetition: 1.0, future: 1.0 };
const SECONDS_OF_PATIENCE: u32 = 20;
const METRES_TO_NOTICE: f64 = 10.0;
const SECONDS_TO_RETRY: u32 = 30;

/// `actions` are the elements that declared them, in order.
pub(super) fn read(cx: Context, root: &Element, actions: &[&Element]) -> Mediation {
    let element = root.all("director").next().and_then(|it| only(cx.report, it, "mediation"));
    let unwritten = Element::default();
    let element = element.unwrap_or(&unwritten);
    let weight = |name, usual| cx.number(element, name, 0.0..=1e6).unwrap_or(usual);
    let prepares_likeliest = element.get("prepare").and_then(|text| match text.trimmed() {
        word if word.eq_ignore_ascii_case("soonest") => Some(false),
        word if word.eq_ignore_ascii_case("likeliest") => Some(true),
        _ => cx.bad_value(text, "soonest or likeliest", ""),
    });
    let patience = cx.duration(element, "patience");
    let children = |tag| {
        let owners = (0..).map(ActionId::at).zip(actions);
        owners.flat_map(move |(id, action)| action.all(tag).map(move |child| (id, child)))
    };
    Mediation {
        modes: children("instead").filter_map(|(id, it)| failure_mode(cx, id, it)).collect(),
        interceptions: children("intercept")
            .filter_map(|(id, it)| interception(cx, id, it))
            .collect(),
        weights: Weights {
            history: weight("history", WEIGHTS.history),
            action: weight("action", WEIGHTS.action),
            repetition: weight("repetition", WEIGHTS.repetition),
            future: weight("future", WEIGHTS.future),
        },
        patience: patience.unwrap_or(SECONDS_OF_PATIENCE * cx.model.ticks_per_second),
        prepares_likeliest: prepares_likeliest.unwrap_or(false),
    }
}

/// Where to blame each action for spoiling the director's plans: where it is declared, or else given to the player.
pub(super) fn action_spans(
    root: &Element,
    own: OwnFiles,
    actions: &[&Element],
) -> Vec<Option<Span>> {
    let may = root.all("player").next().and_then(|player| player.get("may")).map(Text::span);
    actions.iter().map(|it| if own.has(it) { Some(it.span) } else { may }).collect()
}

/// An act whose performer is the role in `slot`.
fn act_by(cx: Context, text: &Text, scope: &Scope, slot: usize) -> Option<ActTemplate> {
    let act = cx.report.if_sound(|| cx.act(text, scope))?;
    let who = &scope.variables.get(slot)?.role.name;
    if *act.args.first()?.ops != [Op::Local(slot as u8)] {
        let message = format!("\"{who}\" must perform this");
        let hint = format!("make \"{who}\" the first argument");
        return cx.report.add(Problem::Performer, text.span(), message).hint(hint).refuse();
    }
    Some(act)
}

fn failure_mode(cx: Context, of: ActionId, element: &Element) -> Option<FailureMode> {
    let scope = Scope::of(&cx.model.action(of).roles);
    let cost = cx.cost_at(element, "cost", &scope);
    let text = element.get("action")?;
    let act = act_by(cx, text, &scope, 0)?;
    if act.action == of {
        return cx.bad_value(
            text,
            "another action",
            "a failure mode is an action of its own, with another effect or none",
        );
    }
    Some(FailureMode { of, act, cost })
}

fn interception(cx: Context, of: ActionId, element: &Element) -> Option<Interception> {
    let action = cx.model.action(of);
    let (mut scope, by) = (Scope::of(&action.roles), element.get("by")?);
    if !matches!(cx.roles(by, &mut scope)[..], [(_, kind)] if cx.fits(kind, KindId::CHARACTER)) {
        return cx.bad_value(by, "one name and a kind of character", "write it as in g:guard");
    } else if action.at.is_none() && !cx.model.players.iter().any(|it| it.embodied) {
        let message =
            "there is no walk to this action, and the player has no body for a bystander to stop";
        cx.report
            .add(Problem::Missing, element.span, message)
            .hint("give the player a character, with \"is\"");
    }
    Some(Interception {
        of,
        when: cx.condition_at(element, "when", &scope),
        metres: cx.number(element, "within", 0.0..=limits::METRES).unwrap_or(METRES_TO_NOTICE),
        retry: cx
            .duration(element, "retry")
            .unwrap_or(SECONDS_TO_RETRY * cx.model.ticks_per_second),
        rests_bystanders: element.get("retry").is_some(),
        cost: cx.cost_at(element, "cost", &scope),
        act: act_by(cx, element.get("action")?, &scope, action.roles.len())?,
        scope: scope.roles(),
    })
}
