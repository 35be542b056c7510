//! The player's moves, in a test or in a file of their own.

use greenroom_runtime::compiled::{Move, Trigger};
use greenroom_syntax::{Context, Element, Problem, Scope, Text};

/// The `<player>` children of an element.
pub(crate) fn moves(cx: Context, element: &Element) -> Vec<Move> {
    element.all("player").filter_map(|element| player_move(cx, element)).collect()
}

fn player_move(cx: Context, element: &Element) -> Option<Move> {
    let given = |name| element.get(name).cloned();
    // An answer is due when it is offered, which is told to a move as if it had started.
    let answer = |rest: &str, first: &str| {
        let form = |name: &str| format!("{first}{name}{rest}");
        element.get("answers").map(|it| Text::standing_for(it.span(), form(it.trimmed())))
    };
    let (offered, answering) =
        if cx.model.players.len() > 1 { ("(?asked)", "(asked)") } else { ("", "(player)") };
    let on = given("on").xor(answer(offered, "started "));
    let does = given("does").xor(answer(answering, ""));
    let times = ["at", "on", "every", "answers"].iter().filter(|it| element.has(it)).count();
    let mut scope = Scope::default();
    let trigger = match (times, &on, element.get("after")) {
        (1, Some(on), _) => cx
            .pattern(on, &mut scope)
            .map(|on| Trigger::After(on, cx.duration(element, "after").unwrap_or(0))),
        (1, None, None) => (cx.duration(element, "at").map(Trigger::At))
            .or_else(|| cx.duration(element, "every").map(|ticks| Trigger::Every(ticks.max(1)))),
        _ => {
            let message = "a move needs one of \"at\", \"on\", \"every\" and \"answers\"";
            let hint = "write at=\"10s\", or on=\"a pattern\" with after=\"2s\" if you like";
            cx.report.add(Problem::Missing, element.span, message).hint(hint).refuse()
        }
    };
    let Some(does) = does else {
        if !element.garbled {
            let message = "a move needs one of \"does\" and \"answers\"";
            cx.report.add(Problem::Missing, element.span, message);
        }
        return None;
    };
    let act = cx.move_act(&does, &scope)?;
    let is_answer = act.as_ref().is_some_and(|act| cx.model.action(act.action).is_answer);
    if let Some(text) = element.get("answers").filter(|_| !is_answer) {
        return cx.bad_value(text, "the name of an <option> in any <choice>", "");
    }
    Some(Move { trigger: trigger?, act, on: on.map(|on| on.value), does: does.value })
}
