//! What the player has seen and heard, with the names and phrases in it that can be chosen.

use greenroom_runtime::{Story, onlooker::takes_in};
use greenroom_screenplay::prose::{self, has_lines};
use greenroom_text::Phrasebook;
use greenroom_world::{
    Act, ActionId, Bindings, CueEvent, Direction, Entry, Event, Failure, Journal, Phase, Thing,
    Topic, Utterance,
};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// One line or sentence of the history.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Passage {
    /// Its words.
    pub text: String,
    /// In the order that they begin in. A phrase comes before the names within it.
    pub links: Vec<Link>,
    /// Whether somebody says it.
    pub is_speech: bool,
}

/// A name or a phrase in a passage, which the player can choose.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    /// Where it is in the passage's text.
    pub bytes: Range<usize>,
    /// As [`Choice::about`](greenroom_runtime::Choice::about) has it.
    pub about: String,
}

impl Passage {
    /// One from a file may hold anything, and is about to be sliced and sent to a terminal.
    pub(crate) fn make_safe(&mut self) {
        self.text = self.text.replace(char::is_control, "?");
        self.links.retain(|link| self.text.get(link.bytes.clone()).is_some());
    }

    fn link(&mut self, book: Phrasebook, bytes: Range<usize>, of: &Topic) {
        self.links.push(Link { bytes, about: book.world.notation(book.model).topic(of) });
    }

    fn of_line(book: Phrasebook, utterance: &Utterance) -> Self {
        let (line, wording) = (book.model.line(utterance.line), book.line(utterance));
        let mut passage = Self { is_speech: line.by.is_some(), ..Self::default() };
        if let Some(by) = line.by {
            passage.text = book.isolated(&book.label_wording(by.of(&utterance.cast)).capitalised());
            passage.link(book, 0..passage.text.len(), &Topic::of(by.of(&utterance.cast)));
            if let Some(to) = line.to {
                let (to, start) = (to.of(&utterance.cast), passage.text.len());
                let label = book.label(to);
                passage.text += &format!(" {}", book.prose("to", &[&label], 1));
                let at = passage.text[start..].rfind(&label).map(|at| start + at);
                at.into_iter()
                    .for_each(|at| passage.link(book, at..at + label.len(), &Topic::of(to)));
            }
            passage.text +=
                &book.manner(utterance.line).map_or(": ".into(), |manner| format!(" ({manner}): "));
        }
        let start = passage.text.len();
        passage.text += &wording.text;
        for mention in wording.mentions {
            passage.link(book, start + mention.bytes.start..start + mention.bytes.end, &mention.of);
        }
        passage.links.sort_by_key(|link| (link.bytes.start, usize::MAX - link.bytes.end));
        passage
    }

    /// A sentence of the engine's own, in which these may be named.
    fn of_prose(book: Phrasebook, text: String, things: impl IntoIterator<Item = Thing>) -> Self {
        let mut passage = Self { text, ..Self::default() };
        for thing in things.into_iter().filter(|it| it.is_some()) {
            let label = book.label_wording(thing);
            let found = [label.capitalised(), label.text]
                .into_iter()
                .find_map(|it| Some((passage.text.find(&it)?, it.len())));
            found
                .into_iter()
                .for_each(|(at, length)| passage.link(book, at..at + length, &Topic::of(thing)));
        }
        passage.links.sort_by_key(|link| link.bytes.start);
        passage
    }
}

/// The player, if they have a body and so do not see everything.
fn viewer(book: Phrasebook) -> Option<Thing> {
    book.model.players.first().filter(|player| player.embodied).map(|player| player.thing)
}

/// Whether the player takes in an act, by ear if it is speech.
fn is_perceived(story: &Story, action: ActionId, cast: Bindings, speaker: Option<Thing>) -> bool {
    let act = Act { action, cast };
    match viewer(story.phrasebook()) {
        Some(viewer) => {
            let is_own = act.performer() == viewer;
            takes_in(story, viewer, &act, speaker)
                && (is_own
                    || !story.world().is_background(
                        &story.scenario().compiled().model,
                        &act,
                        |_| false,
                    ))
        }
        None => !story
            .world()
            .is_background(&story.scenario().compiled().model, &act, |_| speaker.is_some()),
    }
}

/// What to say of an act that has ended, if its own lines have not said it.
fn unspoken(story: &Story, act: &Act, failure: Option<Failure>) -> Option<String> {
    let action = story.scenario().compiled().model.action(act.action);
    let Some(failure) = failure else {
        return (!has_lines(&action.play)
            && action.event.is_none()
            && !action.is_answer
            && !action.is_pattern)
            .then(|| prose::act(story, act))
            .flatten();
    };
    let is_played = has_lines(action.failure(failure).0);
    (!is_played && action.event.is_none()).then(|| prose::failure(story, act, failure))
}

fn passage(story: &Story, entry: &Entry) -> Option<Passage> {
    let book @ Phrasebook { model, world, .. } = story.phrasebook();
    let is_seen = |who| {
        viewer(book)
            .map_or(!world.def(who).in_crowd, |viewer| world.perception(model).sees(viewer, who))
    };
    Some(match entry.event {
        Event::Line(action, ref utterance) => {
            let speaker = model.line(utterance.line).by.map(|by| by.of(&utterance.cast));
            is_perceived(story, action, utterance.cast, speaker)
                .then(|| Passage::of_line(book, utterance))?
        }
        Event::Epilogue(ref utterance) | Event::Caption(ref utterance) => {
            Passage::of_line(book, utterance)
        }
        Event::Mood { who, line: Some(ref utterance), .. } if is_seen(who) => {
            Passage::of_line(book, utterance)
        }
        Event::Act { phase: Phase::Done | Phase::Failed, ref act, failure } => {
            // What someone else came to say, and did not, is not to be known.
            let is_moot =
                model.topics.within(&act.cast).is_some() && viewer(book) != Some(act.performer());
            let met = failure.is_none()
                || (!is_moot
                    && viewer(book)
                        .is_none_or(|it| world.perception(model).sees(it, act.performer())));
            let text = unspoken(story, act, failure)
                .filter(|_| met && is_perceived(story, act.action, act.cast, None))?;
            Passage::of_prose(
                book,
                text,
                act.cast.things().filter(|&it| model.topics.head(it).is_none()),
            )
        }
        Event::Moved { who, from, to } if !world.def(who).in_crowd => {
            let here = viewer(book).filter(|&it| it != who).map_or(from, |it| world.place_of(it));
            let is_shown = viewer(book).is_some() && [from, to].contains(&here);
            let text =
                is_shown.then(|| prose::traffic(story, (&book.label(who), 1), [from, to], here))?;
            Passage::of_prose(book, text, [who, from, to])
        }
        Event::Achieved(ref goal) | Event::Lapsed(ref goal)
            if viewer(book) == Some(goal.doer()) =>
        {
            let text = book.prose(
                if matches!(entry.event, Event::Lapsed(_)) { "lapsed" } else { "achieved" },
                &[&book.label(goal.doer()), &book.topic(goal, Thing::NONE)],
                1,
            );
            Passage::of_prose(book, text, goal.args().things())
        }
        Event::End { .. } => Passage::of_prose(
            book,
            format!("{}: {}", book.prose("the_end", &[], 1), prose::ending(story)),
            [],
        ),
        _ => return None,
    })
}

fn command(story: &Story, journal: &Journal, cue: &CueEvent) -> Option<Passage> {
    let Direction::Custom { args, .. } = cue.direction else { return None };
    let names = &story.scenario().compiled().model.cue_names;
    let (_, text) =
        args.of(&journal.args).iter().find(|(name, _)| &*names[*name as usize] == "text")?;
    let mut passage = Passage { text: format!("<<{}>>", text.text()), ..Passage::default() };
    passage.make_safe();
    Some(passage)
}

/// Adds what the player makes of one tick.
pub(crate) fn add(history: &mut Vec<Passage>, story: &Story, journal: &Journal) {
    // With no scenario there is no game either, so its commands are shown.
    let cues = journal.cues.iter().filter(|_| story.scenario().compiled().is_yarn_alone);
    history.extend(cues.filter_map(|cue| command(story, journal, cue)));
    history.extend(journal.entries.iter().filter_map(|entry| passage(story, entry)));
}
