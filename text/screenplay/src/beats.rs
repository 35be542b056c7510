//! Gathers journal entries into beats: all that one act shows, or one move, or one change of mood.

use crate::prose;
use greenroom_runtime::{Outputs, SHOWING, Story, explain};
use greenroom_world::{
    Act, ActionId, Cell, Entry, Event, Fact, Failure, GoalNews, Journal, LineId, Map, Model, Phase,
    Thing, Tick, Utterance, Value,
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

impl Passage {
    /// Its text, if it is action.
    pub fn action(&self) -> Option<&str> {
        if let Self::Action(text) = self { Some(text) } else { None }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum SceneChange {
    Move { from: Thing },
    Mood(Fact, Cell),
    Cut { skipped: f64 },
}

#[derive(Default)]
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

impl Beat {
    pub fn is_a_cut(&self) -> bool {
        matches!(self.change, Some(SceneChange::Cut { .. }))
    }

    /// Adds a sentence of action, if there is one.
    fn narrate(&mut self, text: impl Into<Option<String>>) -> &mut Self {
        self.passages.extend(text.into().map(Passage::Action));
        self
    }

    fn note(&mut self, text: String) {
        self.passages.push(Passage::Note(text));
    }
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
        for (index, entry) in out.journal.entries.iter().enumerate() {
            self.track_causes(story.model(), entry);
            if self.focus.admits(story, entry) {
                // An entry has at most one text, which a recording may have had in other words.
                let recorded = out.recorded.get(index).cloned().flatten();
                self.take_in(story, &out.journal, entry, recorded);
            } else if let Event::Act { act, .. } = entry.event {
                // An act may end out of sight, having begun in it.
                self.forget(act);
            }
        }
    }

    fn track_causes(&mut self, model: &Model, entry: &Entry) {
        while self.causes.front().is_some_and(|it| it.0 + model.ticks_per_second < entry.tick) {
            self.causes.pop_front();
        }
        if let Event::Act { phase: Phase::Started, act, .. } = entry.event
            && model.action(act.action).event.is_some()
        {
            self.prompted.insert(act.action, self.causes.iter().map(|(_, who)| *who).collect());
        }
    }

    fn take_in(
        &mut self,
        story: &Story,
        journal: &Journal,
        entry: &Entry,
        recorded: Option<String>,
    ) {
        let (compiled, world, book) = (story.compiled(), story.world(), story.phrasebook());
        let said = |it: &Utterance| recorded.clone().unwrap_or_else(|| book.line(it).text);
        match entry.event {
            Event::Cut { skipped, .. } => {
                self.open.values_mut().for_each(Vec::clear);
                self.push(entry, Thing::NONE, []).change = Some(SceneChange::Cut { skipped })
            }
            Event::Caption(ref utterance) => {
                if let Some(cut) = self.beats.iter_mut().rfind(|it| it.is_a_cut()) {
                    cut.narrate(said(utterance));
                }
            }
            Event::Mistook { who, things, by_name } => {
                self.push(entry, who, [things[0]])
                    .narrate(prose::mistake(story, who, things, by_name));
            }
            Event::Lapsed(ref goal) => {
                let text =
                    prose::sentence(story, "lapsed", goal.doer(), &book.topic(goal, Thing::NONE));
                self.push(entry, goal.doer(), []).narrate(text);
            }
            Event::NoPlan { ref why, .. } => {
                self.withdraw_excuse();
                self.excuse = Some(self.beats.len());
                self.push(entry, Thing::NONE, []).note(book.prose("no_plan", &["", "", why], 1))
            }
            Event::Pooled(ref goal, ref news) => {
                let labels = Vec::from_iter(goal.cast.things().map(|it| book.label(it)));
                let name = compiled.spec.pool.goals[goal.goal as usize].name.replace('_', " ");
                let what = if labels.is_empty() {
                    name
                } else {
                    format!("{name} ({})", book.list(&labels))
                };
                let (phrase, why) = match news {
                    GoalNews::TakenUp => ("pool_taken_up", ""),
                    GoalNews::Reached => ("pool_reached", ""),
                    GoalNews::Dropped(why) => ("pool_dropped", &**why),
                };
                self.push(entry, Thing::NONE, []).note(book.prose(phrase, &["", &what, why], 1))
            }
            Event::Limit { limit, who, culprit } => {
                let why = || explain::limit(compiled, world, (limit, who, culprit));
                self.push(entry, Thing::NONE, [who]).note(recorded.unwrap_or_else(why))
            }
            Event::Planned { toward: None, .. } | Event::Reached { .. } => self.withdraw_excuse(),
            Event::Act { phase: Phase::Started, act, .. } => drop(self.open(entry, act)),
            Event::Act { phase, ref act, failure } => {
                if phase == Phase::Done && book.model.action(act.action).effect.is_some() {
                    self.causes.push_back((entry.tick, act.performer()));
                }
                self.close(story, entry, act, (phase, failure))
            }
            Event::Line(action, ref utterance) => {
                let act = Act { action, cast: utterance.cast };
                self.line(story, entry, act, (utterance.line, said(utterance)))
            }
            Event::Moved { who, from, .. } => {
                self.arrived.insert(who, entry.tick);
                self.push(entry, who, [from]).change = Some(SceneChange::Move { from })
            }
            Event::Mood { who, mood, from, to, ref line } => {
                let fact = Fact::property(mood, who);
                self.mood(story, entry, fact, (from, to), line.as_ref().map(said))
            }
            Event::Reacted { who, to, .. } => drop(self.push(entry, who, [to.performer()])),
            Event::Stuck { who, for_good, ref reasons, .. } => {
                let why =
                    recorded.unwrap_or_else(|| explain::reasons(compiled, world, journal, reasons));
                let name = if for_good { "gives_up" } else { "stuck" };
                self.push(entry, who, []).narrate(prose::sentence(story, name, who, "")).note(why)
            }
            Event::Epilogue(ref utterance) => self.epilogue.push(said(utterance)),
            Event::End { ending } => {
                self.ended = true;
                if let Some(beat) = self.just_closed(entry).filter(|_| ending.is_some()) {
                    beat.decides = true;
                }
            }
            Event::Looking { who, target } => {
                let text = prose::sentence(story, "looking", who, &book.label(target));
                self.push(entry, who, []).narrate(text);
            }
            Event::Offered { .. }
            | Event::Planned { .. }
            | Event::Missed { .. }
            | Event::Waiting { .. }
            | Event::Hindered { .. }
            | Event::Held { .. }
            | Event::Weighing(_)
            | Event::Ruled { .. }
            | Event::Dawdled { .. }
            | Event::Intercepted { .. }
            | Event::Achieved(_)
            | Event::Finished { .. } => {}
        }
    }

    fn withdraw_excuse(&mut self) {
        self.excuse.take().into_iter().for_each(|beat| self.beats[beat].passages.clear());
    }

    /// Has whatever an act goes on to say begin a new beat.
    fn forget(&mut self, act: Act) {
        self.open.entry(act.performer()).and_modify(|open| open.retain(|(it, _)| *it != act));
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
            ..Beat::default()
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
        let who = fact.of;
        // A writer who has worded a mood gets no words of ours beside theirs.
        let is_worded =
            story.model().schema.field(fact.field).mood().is_some_and(|it| it.line.is_some());
        let shows =
            (from < SHOWING) != (to < SHOWING) && !is_worded && self.focus.stands_out(story, who);
        let mut text =
            line.or_else(|| shows.then(|| prose::mood(story, who, fact.field, to > from)));
        let arrived = self.arrived.get(&who).copied().unwrap_or(0);
        // A mood is told with its cause, if whoever has it was there from the start.
        let cause = self.just_closed(entry);
        if let Some(cause) = cause.filter(|it| it.place == entry.place && arrived <= it.tick) {
            cause.narrate(text.take());
        }
        let cell = Cell { value: Value::from_number(to), since: entry.tick };
        self.push(entry, who, []).narrate(text).change = Some(SceneChange::Mood(fact, cell));
    }

    fn open(&mut self, entry: &Entry, act: Act) -> &mut Beat {
        self.open.entry(act.performer()).or_default().push((act, self.beats.len()));
        self.push(entry, act.performer(), act.cast.things())
    }

    fn line(&mut self, story: &Story, entry: &Entry, act: Act, (id, text): (LineId, String)) {
        let (line, who) = (story.model().line(id), act.performer());
        let ([by, to], manner) = (line.parties(&act.cast), story.phrasebook().manner(id));
        let passage = match line.by {
            Some(_) => Passage::Speech { by, to, manner: manner.map(Into::into), text },
            None => Passage::Action(text),
        };
        if story.model().action(act.action).event.is_some() {
            let causes = self.prompted.remove(&act.action).unwrap_or_default();
            return self.push(entry, by, act.cast.things().chain(causes)).passages.push(passage);
        }
        let open = self.open.get(&who).and_then(|open| open.iter().rfind(|(it, _)| *it == act));
        let has_moved = |beat: &Beat| self.arrived.get(&who).is_some_and(|&at| at > beat.tick);
        let beat = match open.map(|(_, beat)| *beat) {
            Some(TOLD) => self.push(entry, who, act.cast.things()),
            Some(beat) if !has_moved(&self.beats[beat]) => &mut self.beats[beat],
            // Its behaviour has walked them somewhere else, or it has failed and never started.
            _ => {
                self.forget(act);
                self.open(entry, act)
            }
        };
        beat.passages.push(passage);
    }

    fn close(
        &mut self,
        story: &Story,
        entry: &Entry,
        act: &Act,
        (phase, failure): (Phase, Option<Failure>),
    ) {
        let who = act.performer();
        let open = self.open.entry(who).or_default();
        let beat = open.iter().rposition(|(open, _)| open == act).map(|at| open.remove(at).1);
        self.last_closed = beat.map(|beat| (entry.tick, beat));
        if !self.focus.stands_out(story, who) || beat == Some(TOLD) {
            return;
        }
        let failed = || failure.map(|failure| prose::failure(story, act, failure));
        let Some(beat) = beat.map(|beat| &mut self.beats[beat]) else {
            // Talk that has lost its point on the way there is not worth a sentence.
            let is_talk = story.compiled().rules.rule_of(act.action).is_some();
            if failure.is_some_and(|it| !(is_talk && matches!(it, Failure::Unmet(_)))) {
                self.push(entry, who, []).narrate(failed());
            }
            return;
        };
        let is_silent = beat.passages.is_empty();
        let spoke = beat.passages.iter().any(|it| matches!(it, Passage::Speech { .. }));
        beat.narrate(match (phase, failure) {
            (Phase::Cancelled, _) if spoke => Some(prose::sentence(story, "interrupted", who, "")),
            (Phase::Cancelled, _) | (_, None) => {
                is_silent.then(|| prose::act(story, act)).flatten()
            }
            (_, Some(Failure::Behavior | Failure::TimedOut)) => failed(),
            (_, Some(Failure::Engine(_) | Failure::Unanswered | Failure::Hindered(_))) => failed(),
            _ => is_silent.then(failed).flatten(),
        });
    }

    /// Every beat so far. What an act under way goes on to say becomes a beat of its own.
    pub fn take(&mut self, story: &Story) -> Vec<Beat> {
        for (act, beat) in self.open.values_mut().flatten() {
            if let Some(beat) = self.beats.get_mut(std::mem::replace(beat, TOLD))
                && beat.passages.is_empty()
                && self.focus.stands_out(story, beat.who)
            {
                beat.narrate(prose::act(story, act));
            }
        }
        (self.last_closed, self.excuse) = (None, None);
        std::mem::take(&mut self.beats)
    }

    /// Drops what it keeps of things that the story has forgotten, once their beats have been taken.
    pub(crate) fn forget_things(&mut self, things: &[Thing]) {
        self.open.retain(|who, _| !things.contains(who));
        self.open.values_mut().for_each(|open| open.retain(|(act, _)| !act.cast.has_any(things)));
        self.arrived.retain(|who, _| !things.contains(who));
        self.causes.retain(|(_, who)| !things.contains(who));
        self.prompted.values_mut().for_each(|all| all.retain(|who| !things.contains(who)));
        self.focus.forget(things);
    }

    /// The epilogue, once, when the story has ended.
    pub(crate) fn take_ending(&mut self) -> Option<Vec<String>> {
        std::mem::take(&mut self.ended).then(|| std::mem::take(&mut self.epilogue))
    }
}

/// In place of the index of a beat that has been taken.
const TOLD: usize = usize::MAX;
