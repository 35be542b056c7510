//! Plain sentences for what the writer gave no line to.

use crate::Story;
use greenroom_world::{Act, Failure, Family, FieldId, Thing};

pub(super) fn label(story: &Story, thing: Thing) -> &str {
    &story.world().def(thing).label
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// As in "Ann, Bo and Cy".
pub(super) fn list(names: &[String]) -> String {
    match names {
        [] | [_] => names.concat(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// An action's name is taken for a verb: "ask out Nina".
fn phrase(story: &Story, act: &Act, conjugated: bool) -> String {
    let name = &story.scenario().compiled().model.action(act.action).name;
    let mut words: Vec<String> = name.split('_').map(Into::into).collect();
    if let Some(verb) = words.first_mut().filter(|verb| conjugated && verb.is_ascii()) {
        *verb = match verb.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
            Some(stem) => format!("{stem}ies"),
            None if verb == "have" => "has".into(),
            None if ["s", "sh", "ch", "x", "z", "o"].iter().any(|end| verb.ends_with(end)) => {
                format!("{verb}es")
            }
            None => format!("{verb}s"),
        };
    }
    let others: Vec<String> =
        act.cast.things().skip(1).map(|thing| label(story, thing).into()).collect();
    words.extend((is_journey(story, act) && words.len() == 1).then(|| "to".into()));
    words.extend((!others.is_empty()).then(|| list(&others)));
    words.join(" ")
}

/// Whether all that there is to an act is walking to a place, which the moves already show.
fn is_journey(story: &Story, act: &Act) -> bool {
    let action = story.scenario().compiled().model.action(act.action);
    action.play.nodes.is_empty()
        && action.at.is_some_and(|at| story.world().def(at.of(&act.cast)).family == Family::Place)
}

fn subject(story: &Story, who: Thing) -> String {
    capitalised(label(story, who))
}

pub(super) fn act(story: &Story, act: &Act) -> Option<String> {
    (!is_journey(story, act))
        .then(|| format!("{} {}.", subject(story, act.performer()), phrase(story, act, true)))
}

pub(super) fn failure(story: &Story, act: &Act, failure: Failure) -> String {
    let who = subject(story, act.performer());
    match failure {
        Failure::Missing(thing) => format!("{who} looks for {}, in vain.", label(story, thing)),
        Failure::Blocked(thing) => format!("{who} can find no way to {}.", label(story, thing)),
        _ => format!("{who} tries to {}, and fails.", phrase(story, act, false)),
    }
}

pub(super) fn interrupted(story: &Story, act: &Act) -> String {
    format!("{} breaks off.", subject(story, act.performer()))
}

pub(super) fn looking(story: &Story, who: Thing, target: Thing) -> String {
    format!("{} goes looking for {}.", subject(story, who), label(story, target))
}

pub(super) fn mood_name(story: &Story, mood: FieldId) -> String {
    story.scenario().compiled().model.schema.field(mood).name.replace('_', " ")
}

pub(super) fn mood(story: &Story, who: Thing, mood: FieldId, rising: bool) -> String {
    format!(
        "{} is {}{}.",
        subject(story, who),
        if rising { "" } else { "no longer " },
        mood_name(story, mood)
    )
}

pub(super) fn stuck(story: &Story, who: Thing, for_good: bool) -> String {
    format!(
        "{} {}.",
        subject(story, who),
        if for_good { "gives up" } else { "has nothing left to try, for now" }
    )
}
