//! Plain sentences for what the writer gave no line to. Their words are phrases, which a translation can replace.

use greenroom_runtime::{Story, explain};
use greenroom_text::Phrasebook;
use greenroom_world::{Act, CueSpec, Failure, Family, FieldId, Thing, Tree, Worded, Words};

/// What the screenplay calls a thing.
pub(crate) fn label(story: &Story, thing: Thing) -> String {
    story.phrasebook().label(thing)
}

/// One of the engine's sentences about one character.
pub(crate) fn sentence(story: &Story, name: &str, who: Thing, what: &str) -> String {
    story.phrasebook().prose(name, &[&label(story, who), what], 1)
}

/// Whether a tree says anything.
pub fn has_lines(tree: &Tree) -> bool {
    tree.cues().any(|(_, cue)| matches!(cue, CueSpec::Say { .. }))
}

/// What follows "to" is taken for English, and its first word for the verb: "asks out Nina".
pub fn conjugated(infinitive: &str) -> String {
    let (verb, rest) = infinitive.split_at(infinitive.find([' ', ':']).unwrap_or(infinitive.len()));
    let verb = match verb.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        _ if !verb.is_ascii() => verb.into(),
        Some(stem) => format!("{stem}ies"),
        None if verb == "have" => "has".into(),
        None if verb == "be" => "is".into(),
        None if ["s", "sh", "ch", "x", "z", "o"].iter().any(|end| verb.ends_with(end)) => {
            format!("{verb}es")
        }
        None => format!("{verb}s"),
    };
    verb + rest
}

/// Whether all that there is to an act is walking to a place, which the moves already show.
fn is_journey(story: &Story, act: &Act) -> bool {
    let action = story.model().action(act.action);
    action.play.nodes.is_empty()
        && action.at.is_some_and(|at| story.world().def(at.of(&act.cast)).family == Family::Place)
}

/// A sentence for an act, if it needs one.
pub fn act(story: &Story, act: &Act) -> Option<String> {
    let book = story.phrasebook();
    let by_name = || {
        // A translator is not asked for this sentence if the act has lines, as it is told only when those are cut off.
        if book.language != 0 && has_lines(&book.model.action(act.action).play) {
            return None;
        }
        let who = book.label_wording(act.performer()).capitalised();
        let what = Phrasebook { language: 0, ..book }.infinitive(act);
        Some(match book.model.words.locale(0).is_english() {
            true => format!("{} {}.", book.isolated(&who), conjugated(&what)),
            false => format!("{}: {what}.", book.isolated(&who)),
        })
    };
    (!is_journey(story, act)).then(|| book.present(act).or_else(by_name)).flatten()
}

/// A sentence for an act's failure.
pub fn failure(story: &Story, act: &Act, failure: Failure) -> String {
    let (book, who) = (story.phrasebook(), act.performer());
    match failure {
        Failure::Missing(thing) => sentence(story, "missing", who, &label(story, thing)),
        Failure::Blocked(thing) => sentence(story, "blocked", who, &label(story, thing)),
        _ if book.model.topics.within(&act.cast).is_some() => sentence(story, "hesitates", who, ""),
        _ if !book.has_words_for(act.action) && book.is_reworded("fails_unnamed") => {
            sentence(story, "fails_unnamed", who, "")
        }
        _ => sentence(story, "fails", who, &book.infinitive(act)),
    }
}

/// A sentence for someone's taking the first of `things` for the second.
pub(crate) fn mistake(story: &Story, who: Thing, things: [Thing; 2], by_name: bool) -> String {
    let [who, real, taken] = [who, things[0], things[1]].map(|it| label(story, it));
    let name = if by_name { "mishears" } else { "mistakes" };
    story.phrasebook().prose(name, &[&who, &real, &taken], 1)
}

/// The time on the story's clock if it has one, and otherwise how long it has played.
pub fn time(story: &Story, tick: greenroom_world::Tick, skipped: f64) -> String {
    let book = story.phrasebook();
    if book.model.calendar.clock.is_none() {
        return explain::clock(book.model, tick);
    }
    match explain::time_of_day(book.model.time_at(tick, skipped)) {
        (1, time) => time,
        (day, time) => format!("{}, {time}", book.prose("day", &[], day as usize)),
    }
}

pub(crate) fn mood_name(story: &Story, mood: FieldId) -> String {
    let book @ Phrasebook { model, .. } = story.phrasebook();
    book.plain(Worded::Mood(mood), &[Words::PLAIN])
        .map_or_else(|| model.schema.field(mood).name.replace('_', " "), Into::into)
}

/// A sentence for a mood that begins to show, or stops showing.
pub(crate) fn mood(story: &Story, who: Thing, mood: FieldId, rising: bool) -> String {
    sentence(story, if rising { "mood_rises" } else { "mood_falls" }, who, &mood_name(story, mood))
}

/// So many people, called `who`, have gone `from` one place `to` another, as seen from `here`.
pub fn traffic(
    story: &Story,
    (who, count): (&str, usize),
    [from, to]: [Thing; 2],
    here: Thing,
) -> String {
    let is_inside =
        |place: Thing| place.is_some() && story.model().set.place(place).carrier.is_some();
    let (name, place) = match (from == here, to == here) {
        _ if is_inside(to) && from.is_some() => ("climbs_in", to),
        _ if is_inside(from) && to.is_some() => ("climbs_out", from),
        (_, true) if from.is_none() => ("arrives", from),
        (_, true) => ("enters", from),
        _ if to.is_none() => ("leaves", to),
        (true, _) => ("leaves_for", to),
        _ => ("crosses", to),
    };
    story.phrasebook().prose(name, &[who, &label(story, place)], count)
}

/// What the story's ending is called, or that it had none.
pub fn ending(story: &Story) -> String {
    let (book, compiled) = (story.phrasebook(), story.compiled());
    let Some(index) = story.ending_index() else {
        return book.prose("time_out", &["", &explain::clock(book.model, book.world.now)], 1);
    };
    book.plain_or(Worded::Ending(index), &compiled.endings[index as usize].label).capitalised()
}
