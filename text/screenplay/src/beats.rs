//! Gathers journal entries into beats: all that one act shows, or one move, or one change of mood.

use crate::prose;
use greenroom_runtime::{Outputs, SHOWING, Story, explain};
use greenroom_text::word;
use greenroom_world::{
    Act, ActionId, Cell, Entry, Event, Fact, Failure, Map, Phase, Thing, Tick, Utterance, Value,
};
use std::collections::VecDeque;

#[derive(Clone, Debug, PartialEq)]
pub enum Passage {
    Action(String),
    Speech {
        by: Thing,
        to: Thing,
        manner: Option<String>,
        text: String,
    },
    /// Outside the story: why a character is stuck.
    Note(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SceneChange {
    Move { from: Thing },
    Mood(Fact, Cell),
    Cut { skipped: f64 },
}

#[derive(Clone, Debug)]
pub struct Beat {
    pub tick: Tick,
    pub place: Thing,
    pub who: Thing,
    /// Two beats that share one of these are told in the order that they happened.
    pub things: Vec<Thing>,
    pub passages: Vec<Passage>,
    pub change: Option<SceneChange>,
    /// The story ended as this did.
    pub(crate) decides: bool,
}

#[derive(Default)]
pub(crate) struct Beats {
    pub focus: crate::focus::Focus,
    beats: Vec<Beat>,
    /// The acts under way, by performer, each with its beat.
    open: Map<Thing, Vec<(Act, usize)>>,
    /// When each character last changed place.
    arrived: Map<Thing, Tick>,
    last_closed: Option<(Tick, usize)>,
    /// Whose acts have been done in the last second, each with when.
    causes: VecDeque<(Tick, Thing)>,
    /// Who those were when each event last started. Its first line is told after what they did.
    prompted: Map<ActionId, Vec<Thing>>,
    /// The beat that says that the director has no plan, which is not worth saying if it then finds one.
    excuse: Option<usize>,
    epilogue: Vec<String>,
    ended: bool,
}

impl Beats {
    pub fn len(&self) -> usize {
        self.beats.len()
    }

    pub fn add(&mut self, story: &Story, out: &Outputs) {
        let (compiled, world, journal) = (story.scenario().compiled(), story.world(), &out.journal);
        let model = &compiled.model;
        for (index, entry) in journal.entries.iter().enumerate() {
            let recorded = || out.recorded.get(index).cloned().flatten();
            let said =
                |utterance: &Utterance| recorded().unwrap_or_else(|| word(model, world, utterance));
            while self.causes.front().is_some_and(|it| it.0 + model.ticks_per_second < entry.tick) {
                self.causes.pop_front();
            }
            if let Event::Act { phase: Phase::Started, act, .. } = entry.event
                && model.action(act.action).event.is_some()
            {
                self.prompted.insert(act.action, self.causes.iter().map(|(_, who)| *who).collect());
            }
            match &entry.event {
                _ if !self.focus.admits(story, entry) => self.pass_over(entry),
                &Event::Cut { skipped, .. } => {
                    self.open.values_mut().for_each(Vec::clear);
                    self.push(entry, Thing::NONE, []).change = Some(SceneChange::Cut { skipped })
                }
                Event::Caption(utterance) => {
                    let cut = self
                        .beats
                        .iter_mut()
                        .rfind(|it| matches!(it.change, Some(SceneChange::Cut { .. })));
                    cut.into_iter()
                        .for_each(|it| it.passages.push(Passage::Action(said(utterance))));
                }
                &Event::Mistook { who, things, by_name } => self
                    .push(entry, who, [things[0]])
                    .passages
                    .push(Passage::Action(prose::mistake(story, who, things, by_name))),
                Event::Lapsed(goal) => {
                    let book = story.phrasebook();
                    let text = book.prose(
                        "lapsed",
                        &[&book.label(goal.doer()), &book.topic(goal, Thing::NONE)],
                        1,
                    );
                    self.push(entry, goal.doer(), []).passages.push(Passage::Action(text))
                }
                Event::NoPlan { why, .. } => {
                    self.withdraw_excuse();
                    self.excuse = Some(self.beats.len());
                    let note =
                        Passage::Note(story.phrasebook().prose("no_plan", &["", "", why], 1));
                    self.push(entry, Thing::NONE, []).passages.push(note)
                }
                &Event::Limit { limit, who, culprit } => {
                    let note =
                        Passage::Note(recorded().unwrap_or_else(|| {
                            explain::limit(compiled, world, (limit, who, culprit))
                        }));
                    self.push(entry, Thing::NONE, [who]).passages.push(note)
                }
                Event::Planned { .. } | Event::Reached { .. } => self.withdraw_excuse(),
                Event::Act { phase: Phase::Started, act, .. } => self.open(entry, *act),
                Event::Act { phase, act, failure } => {
                    if *phase == Phase::Done && model.action(act.action).effect.is_some() {
                        self.causes.push_back((entry.tick, act.performer()));
                    }
                    self.close(story, entry, act, (*phase, *failure))
                }
                Event::Line(action, utterance) => {
                    self.line(story, entry, *action, (utterance, said(utterance)))
                }
                &Event::Moved { who, from, .. } => {
                    self.arrived.insert(who, entry.tick);
                    self.push(entry, who, [from]).change = Some(SceneChange::Move { from })
                }
                &Event::Mood { who, mood, from, to, line } => self.mood(
                    story,
                    entry,
                    Fact::property(mood, who),
                    (from, to),
                    line.as_ref().map(said),
                ),
                Event::Reacted { who, to, .. } => drop(self.push(entry, *who, [to.performer()])),
                Event::Stuck { who, for_good, reasons, .. } => {
                    let why =
                        Passage::Note(recorded().unwrap_or_else(|| {
                            explain::reasons(compiled, world, journal, reasons)
                        }));
                    self.push(entry, *who, []).passages =
                        vec![Passage::Action(prose::stuck(story, *who, *for_good)), why];
                }
                Event::Epilogue(utterance) => self.epilogue.push(said(utterance)),
                Event::End { ending } => {
                    self.ended = true;
                    if let Some(beat) = self.just_closed(entry).filter(|_| ending.is_some()) {
                        beat.decides = true;
                    }
                }
                &Event::Looking { who, target } => {
                    self.push(entry, who, [])
                        .passages
                        .push(Passage::Action(prose::looking(story, who, target)));
                }
                Event::Offered { .. }
                | Event::Missed { .. }
                | Event::Waiting { .. }
                | Event::Held { .. }
                | Event::Ruled { .. }
                | Event::Dawdled { .. }
                | Event::Intercepted { .. }
                | Event::Achieved(_)
                | Event::Finished { .. } => {}
            }
        }
    }

    fn withdraw_excuse(&mut self) {
        self.excuse.take().into_iter().for_each(|beat| self.beats[beat].passages.clear());
    }

    /// An act may end out of sight, having begun in it.
    fn pass_over(&mut self, entry: &Entry) {
        if let Event::Act { act, .. } = entry.event
            && let Some(open) = self.open.get_mut(&act.performer())
        {
            open.retain(|(open, _)| *open != act);
        }
    }

    fn push(
        &mut self,
        entry: &Entry,
        who: Thing,
        others: impl IntoIterator<Item = Thing>,
    ) -> &mut Beat {
        let mut things: Vec<Thing> =
            [who, entry.place].into_iter().chain(others).filter(|thing| thing.is_some()).collect();
        things.sort_unstable();
        things.dedup();
        let index = self.beats.len();
        self.beats.push(Beat {
            tick: entry.tick,
            place: entry.place,
            who,
            things,
            passages: Vec::new(),
            change: None,
            decides: false,
        });
        &mut self.beats[index]
    }

    /// The beat of the act that ended last, if that was at this very tick.
    fn just_closed(&mut self, entry: &Entry) -> Option<&mut Beat> {
        let (_, beat) = self.last_closed.filter(|(tick, _)| *tick == entry.tick)?;
        self.beats.get_mut(beat)
    }

    fn mood(
        &mut self,
        story: &Story,
        entry: &Entry,
        fact: Fact,
        (from, to): (f64, f64),
        line: Option<String>,
    ) {
        let (model, who) = (&story.scenario().compiled().model, fact.of);
        // A writer who has worded a mood gets no words of ours beside theirs.
        let is_worded =
            model.schema.field(fact.field).mood().is_some_and(|mood| mood.line.is_some());
        let shows =
            (from < SHOWING) != (to < SHOWING) && !is_worded && self.focus.stands_out(story, who);
        let plain = || shows.then(|| prose::mood(story, who, fact.field, to > from));
        let mut passage = line.or_else(plain).map(Passage::Action);
        let arrived = self.arrived.get(&who).copied().unwrap_or(0);
        // A mood is told with its cause, if whoever has it was there from the start.
        if let Some(cause) = self
            .just_closed(entry)
            .filter(|cause| cause.place == entry.place && arrived <= cause.tick)
        {
            cause.passages.extend(passage.take());
        }
        let beat = self.push(entry, who, []);
        beat.passages.extend(passage);
        beat.change = Some(SceneChange::Mood(
            fact,
            Cell { value: Value::from_number(to), since: entry.tick },
        ));
    }

    fn open(&mut self, entry: &Entry, act: Act) {
        self.open.entry(act.performer()).or_default().push((act, self.beats.len()));
        self.push(entry, act.performer(), act.cast.things());
    }

    fn line(
        &mut self,
        story: &Story,
        entry: &Entry,
        action: ActionId,
        (utterance, text): (&Utterance, String),
    ) {
        let (model, cast) = (&story.scenario().compiled().model, utterance.cast);
        let line = model.line(utterance.line);
        let passage = match line.by {
            Some(by) => Passage::Speech {
                by: by.of(&cast),
                to: line.to.map_or(Thing::NONE, |to| to.of(&cast)),
                manner: story.phrasebook().manner(utterance.line).map(Into::into),
                text,
            },
            None => Passage::Action(text),
        };
        if model.action(action).event.is_some() {
            let who = line.by.map_or(Thing::NONE, |by| by.of(&cast));
            let causes = self.prompted.remove(&action).unwrap_or_default();
            return self.push(entry, who, cast.things().chain(causes)).passages.push(passage);
        }
        let beat_of = |beats: &Self| {
            beats
                .open
                .get(&cast.0[0])?
                .iter()
                .rfind(|(act, _)| *act == Act { action, cast })
                .map(|(_, beat)| *beat)
        };
        // Its behaviour may have walked them somewhere else since it started.
        let has_moved =
            |beat: &Beat| self.arrived.get(&cast.0[0]).is_some_and(|&at| at > beat.tick);
        if beat_of(self).and_then(|beat| self.beats.get(beat)).is_some_and(has_moved) {
            self.open.entry(cast.0[0]).or_default().retain(|(act, _)| *act != Act { action, cast });
        }
        // The failure of an act that never started has lines too.
        let beat = beat_of(self).unwrap_or_else(|| {
            self.open(entry, Act { action, cast });
            self.beats.len() - 1
        });
        if let Some(beat) = self.beats.get_mut(beat) {
            beat.passages.push(passage);
        } else {
            self.push(entry, cast.0[0], cast.things()).passages.push(passage);
        }
    }

    fn close(
        &mut self,
        story: &Story,
        entry: &Entry,
        act: &Act,
        (phase, failure): (Phase, Option<Failure>),
    ) {
        let open = self.open.entry(act.performer()).or_default();
        let beat = open.iter().rposition(|(open, _)| open == act).map(|at| open.remove(at).1);
        self.last_closed = beat.map(|beat| (entry.tick, beat));
        // Talk that has lost its point on the way there is not worth a sentence.
        let is_moot =
            beat.is_none() && story.scenario().compiled().rules.rule_of(act.action).is_some();
        if !self.focus.stands_out(story, act.performer())
            || beat == Some(TOLD)
            || (is_moot && matches!(failure, Some(Failure::Unmet(_))))
        {
            return;
        }
        match (beat.map(|beat| &mut self.beats[beat].passages), failure) {
            (Some(passages), _) if phase == Phase::Cancelled => {
                let spoke =
                    passages.iter().any(|passage| matches!(passage, Passage::Speech { .. }));
                passages.extend(spoke.then(|| Passage::Action(prose::interrupted(story, act))));
                passages.extend(
                    passages
                        .is_empty()
                        .then(|| prose::act(story, act))
                        .flatten()
                        .map(Passage::Action),
                );
            }
            (Some(passages), Some(failure))
                if passages.is_empty()
                    || matches!(
                        failure,
                        Failure::Behavior
                            | Failure::TimedOut
                            | Failure::Engine(_)
                            | Failure::Unanswered
                    ) =>
            {
                passages.push(Passage::Action(prose::failure(story, act, failure)))
            }
            (Some(passages), None) if passages.is_empty() => {
                passages.extend(prose::act(story, act).map(Passage::Action))
            }
            (None, Some(failure)) => self
                .push(entry, act.performer(), [])
                .passages
                .push(Passage::Action(prose::failure(story, act, failure))),
            _ => {}
        }
    }

    /// Every beat so far. What an act under way goes on to say becomes a beat of its own.
    pub fn take(&mut self, story: &Story) -> Vec<Beat> {
        for (act, beat) in self.open.values_mut().flatten() {
            if let Some(beat) = self
                .beats
                .get_mut(std::mem::replace(beat, TOLD))
                .filter(|beat| beat.passages.is_empty() && self.focus.stands_out(story, beat.who))
            {
                beat.passages.extend(prose::act(story, act).map(Passage::Action));
            }
        }
        (self.last_closed, self.excuse) = (None, None);
        std::mem::take(&mut self.beats)
    }

    /// The epilogue, once, when the story has ended.
    pub(crate) fn take_ending(&mut self) -> Option<Vec<String>> {
        std::mem::take(&mut self.ended).then(|| std::mem::take(&mut self.epilogue))
    }
}

/// In place of the index of a beat that has been taken.
const TOLD: usize = usize::MAX;
