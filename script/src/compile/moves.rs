//! The player's moves, in a test or in a file of their own.

use greenroom_runtime::compiled::{Move, Trigger, as_typed};
use greenroom_syntax::{Context, Element, Problem, Scope, Text};
use greenroom_world::{LineId, Piece, Tick, Worded, Words};

/// The `<player>` children of an element.
pub(crate) fn moves(cx: Context, element: &Element) -> Vec<Move> {
    element.all("player").filter_map(|element| player_move(cx, element)).collect()
}

fn names_an_answer(cx: Context, text: &Text) -> bool {
    cx.names
        .actions
        .get(text.trimmed())
        .map(|it| cx.model.action(it))
        .is_some_and(|it| it.is_answer && it.roles.len() == 1)
}

/// Whether a label could come out as `text`, which is folded: all its plain words are in that, in order.
fn could_say(label: &[Piece], mut text: &str) -> bool {
    let is_plain = label.iter().all(|it| {
        matches!(it, Piece::Text(_) | Piece::Capital(_) | Piece::Mark(_) | Piece::Unmark(_))
    });
    for piece in label {
        let Piece::Text(words) = piece else { continue };
        match text.split_once(&*as_typed(words)) {
            Some((before, rest)) if !is_plain || before.trim().is_empty() => text = rest,
            _ => return false,
        }
    }
    !is_plain || text.trim().is_empty()
}

/// A move that gives whichever answer is shown in these words.
fn answer_by_words(cx: Context, text: &Text, after: Tick) -> Option<Move> {
    let offers = cx.model.actions.iter().flat_map(|it| it.play.offers());
    let labels = offers.clone().flat_map(|it| &it.answers).map(|it| it.label);
    let (wanted, languages) = (as_typed(&text.value), &cx.model.words.languages);
    let fits = |id: LineId| {
        let translated =
            languages.iter().filter_map(|it| it.phrases.get(&(Worded::Line(id), Words::PLAIN, 0)));
        translated.chain([&cx.model.line(id).pieces]).any(|it| could_say(it, &wanted))
    };
    let action = text.trimmed().split_once('(').and_then(|it| cx.names.actions.get(it.0));
    let is_an_act = action.is_some_and(|it| cx.model.action(it).is_answer);
    if !is_an_act && offers.clone().all(|it| it.talk.is_none()) && !labels.clone().any(fits) {
        let message = format!("\"{}\" is not the name or the words of any option", text.trimmed());
        let names = offers.flat_map(|it| &it.answers).map(|it| &*cx.model.action(it.action).name);
        let known = labels.map(|it| &*cx.model.line(it).text).chain(names);
        return cx
            .report
            .add(Problem::BadValue, text.span(), message)
            .suggest(text.trimmed(), known)
            .refuse();
    }
    Some(Move { trigger: Trigger::Shown(after), act: None, on: None, does: text.trimmed().into() })
}

fn player_move(cx: Context, element: &Element) -> Option<Move> {
    if let Some(text) = element
        .get("answers")
        .filter(|it| !names_an_answer(cx, it) && element.lacks(&["at", "on", "every", "does"]))
    {
        return answer_by_words(cx, text, cx.duration(element, "after").unwrap_or(0));
    }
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

    Some(Move { trigger: trigger?, act, on: on.map(|on| on.value), does: does.value })
}
