//! Reads one story as it plays: what it covers, what stands in the way of the rest, and how it goes.

use crate::{
    Production, Take,
    catalogue::{Item, Part},
    detectors::Detectors,
};
use greenroom_agents::{Barrier, Verdict};
use greenroom_runtime::{Error, Outputs, Story, traces::Unmoved};
use greenroom_world::{
    Act, Bindings, Cause, Entry, Eval, Event, Failure, GoalNews, OpId, Phase, Thing, Tick, mix,
};
use serde::{Deserialize, Serialize};

/// The journal is read, and dropped, this often, so that a long story takes no more memory.
const SECONDS_AT_A_TIME: u32 = 60;
/// How many of a story's beats are kept.
const BEATS: usize = 200;

/// What kept a story from covering something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Hindrance {
    /// Another plan node, or another ending, came first.
    Rival(u32),
    /// A conjunct of its own `when`.
    Unmet(OpId),
    /// A conjunct of this node's `when`, or of its action's.
    Guarded(u32, OpId),
    RuledOut(u32, OpId),
    /// A conjunct of the `when` of this pursuit, of the characters of this part.
    Dormant(u32, u32, OpId),
    Uncast(u32),
    Unreachable(u32),
    Achieved,
    /// It was given up before it could start.
    Missing,
    Cancelled,
    /// It is a goal of the pool, and was given up.
    Dropped,
    /// It is a goal of the pool, and was taken up.
    TakenUp,
}

/// The first time that someone does, or fails at, an action that the screenplay would tell: the action, whether it failed, and who.
pub(crate) type Beat = (u32, bool, u32);

/// Is given each call's entries, if they are wanted in words.
pub(crate) type Reader<'r> = &'r mut dyn FnMut(&Story, &Outputs);

pub(crate) struct Observer<'a> {
    pub(crate) production: &'a Production,
    out: Outputs,
    /// By item: the last story that covered it, counting from 1.
    covered_in: Vec<u64>,
    serial: u64,
    /// By item: whether what stands in its way is wanted.
    wanted: Vec<bool>,
    pub(crate) covered: Vec<Item>,
    pub(crate) hindrances: Vec<(Item, Hindrance, Tick, Thing)>,
    pub(crate) detectors: Detectors,
    /// A hash of the acts that the screenplay would tell, in order, and of the ending.
    pub(crate) plot: u64,
    pub(crate) keeps_beats: bool,
    pub(crate) beats: Vec<Beat>,
    pub(crate) found_at: Option<Tick>,
    pub(crate) error: Option<Error>,
    /// A move of the player's was refused, as an answer is that comes too late.
    pub(crate) was_refused: bool,
    /// The endings whose pattern has been matched, each with when it last was, and its variables.
    matched: Vec<(u32, Tick, Bindings)>,
}

impl<'a> Observer<'a> {
    pub(crate) fn new(production: &'a Production) -> Self {
        let (size, nodes) =
            (production.catalogue.size, production.scenario.compiled().library.nodes.len());
        let mut out = Outputs::new();
        out.traces.insert(Box::default()).thoughts.wanted = vec![true; nodes];
        Self {
            production,
            out,
            covered_in: vec![0; size],
            serial: 0,
            wanted: vec![true; size],
            covered: Vec::new(),
            hindrances: Vec::new(),
            detectors: Detectors::default(),
            plot: 0,
            keeps_beats: false,
            beats: Vec::new(),
            found_at: None,
            error: None,
            was_refused: false,
            matched: Vec::new(),
        }
    }

    pub(crate) fn begin(&mut self, story: &Story) {
        self.serial += 1;
        self.covered.clear();
        self.hindrances.clear();
        self.beats.clear();
        self.matched.clear();
        self.detectors.begin(story.world());
        (self.plot, self.found_at, self.error, self.was_refused) = (0, None, None, false);
    }

    /// Plays a whole story.
    pub(crate) fn watch(&mut self, mut story: Story, reader: Reader) -> Story {
        self.begin(&story);
        self.finish(&mut story, reader);
        story
    }

    pub(crate) fn replay(&mut self, take: &Take) -> Story {
        self.watch(self.production.open(take), &mut |_, _| {})
    }

    pub(crate) fn play_to(&mut self, story: &mut Story, last: Tick, reader: Reader) {
        while story.next_tick() <= last && !story.is_over() {
            let stop = story.next_tick().saturating_add(self.production.tick_at(SECONDS_AT_A_TIME));
            self.error = story.rush_to(stop.min(last), &mut self.out).err();
            self.was_refused |= !self.out.rejections.is_empty();
            let out = std::mem::take(&mut self.out);
            self.read(story, &out);
            reader(story, &out);
            self.out = out;
        }
    }

    /// Plays what is left of a story.
    pub(crate) fn finish(&mut self, story: &mut Story, reader: Reader) {
        self.play_to(story, Tick::MAX - 1, reader);
        self.detectors.finish(story, self.error.as_ref());
        if self.error.is_none() {
            self.read_endings(story);
        }
        // What has been covered once will not be asked about.
        for &item in &self.covered {
            self.wanted[item as usize] = false;
            let nodes =
                self.out.traces.as_mut().and_then(|it| it.thoughts.wanted.get_mut(item as usize));
            nodes.into_iter().for_each(|it| *it = false);
        }
    }

    #[inline]
    fn cover(&mut self, part: Part) -> bool {
        let item = self.production.catalogue.item(part);
        let is_new =
            std::mem::replace(&mut self.covered_in[item as usize], self.serial) != self.serial;
        self.covered.extend(is_new.then_some(item));
        is_new
    }

    #[inline]
    fn hinder(&mut self, part: Part, hindrance: Hindrance, tick: Tick, who: Thing) {
        let item = self.production.catalogue.item(part);
        if self.wanted[item as usize]
            && !self.hindrances.iter().any(|it| (it.0, it.1) == (item, hindrance))
        {
            self.hindrances.push((item, hindrance, tick, who));
        }
    }

    fn read(&mut self, story: &Story, out: &Outputs) {
        for entry in &out.journal.entries {
            self.detectors.read(story.scenario().compiled(), story.world(), entry);
            let part = match &entry.event {
                Event::Act { phase, act, failure } => {
                    self.read_act(story, entry, (*phase, *failure), act);
                    continue;
                }
                Event::Line(_, it)
                | Event::Epilogue(it)
                | Event::Caption(it)
                | Event::Mood { line: Some(it), .. } => Part::Line(it.line),
                Event::Reacted { reaction, .. } => Part::Reaction(*reaction),
                Event::Pooled(it, GoalNews::Reached) => Part::Goal(it.goal),
                Event::Pooled(it, news) => {
                    let hindrance = if *news == GoalNews::TakenUp {
                        Hindrance::TakenUp
                    } else {
                        Hindrance::Dropped
                    };
                    self.hinder(Part::Goal(it.goal), hindrance, entry.tick, Thing::NONE);
                    continue;
                }
                Event::End { ending: Some(ending) } => Part::Ending(*ending),
                _ => continue,
            };
            self.cover(part);
        }
        let Some(traces) = &out.traces else { return };
        traces.thoughts.taken.iter().for_each(|&node| _ = self.cover(Part::Node(node)));
        for &Unmoved { reaction, op, who, tick } in &traces.unmoved {
            self.hinder(Part::Reaction(reaction), Hindrance::Unmet(op), tick, who);
        }
        for thought in &traces.thoughts.list {
            let hindrance = match thought.verdict {
                Verdict::Outbid { rival, .. } => Hindrance::Rival(rival),
                Verdict::Barred(Barrier { node, cause, .. }) => match cause {
                    Cause::Guarded(op) => Hindrance::Guarded(node, op),
                    Cause::RuledOut(op) => Hindrance::RuledOut(node, op),
                    Cause::Uncast => Hindrance::Uncast(node),
                    Cause::Unreachable | Cause::GaveUp(_) => Hindrance::Unreachable(node),
                    Cause::Failed(_) => continue,
                },
                Verdict::Dormant { pursuit, conjunct } => Hindrance::Dormant(
                    story.world().def(thought.who).part,
                    pursuit as u32,
                    conjunct,
                ),
                Verdict::Achieved => Hindrance::Achieved,
                _ => continue,
            };
            self.hinder(Part::Node(thought.node), hindrance, thought.tick, thought.who);
        }
    }

    #[inline]
    fn read_act(
        &mut self,
        story: &Story,
        entry: &Entry,
        (phase, failure): (Phase, Option<Failure>),
        act: &Act,
    ) {
        let (compiled, part, who) =
            (story.scenario().compiled(), Part::Action(act.action), act.performer());
        match (phase, failure) {
            (Phase::Started | Phase::Done, _) => {
                if self.cover(part)
                    && !compiled.model.is_player(who)
                    && !compiled.model.action(act.action).is_pattern
                {
                    self.detectors.novel = entry.tick;
                }
            }
            (_, Some(Failure::Unmet(op))) => {
                self.hinder(part, Hindrance::Unmet(op), entry.tick, who)
            }
            (_, Some(_)) => self.hinder(part, Hindrance::Missing, entry.tick, who),
            (_, None) => self.hinder(part, Hindrance::Cancelled, entry.tick, who),
        }
        if Some(act.action) == self.production.sought {
            self.found_at = self.found_at.or(Some(entry.tick));
        }
        for (index, ending) in (0..).zip(&compiled.endings) {
            if let Some(cast) =
                ending.on.as_ref().and_then(|on| on.bind(phase, act, &Bindings::default()))
            {
                self.matched.retain(|(own, ..)| *own != index);
                self.matched.push((index, entry.tick, cast));
            }
        }
        if matches!(phase, Phase::Done | Phase::Failed)
            && !story.world().is_background(&compiled.model, act, |_| false)
        {
            let beat = (act.action.0, phase == Phase::Failed, who.0);
            let cast =
                act.cast.things().fold(0, |all: u64, it| all.rotate_left(13) ^ u64::from(it.0));
            self.plot = mix(self.plot ^ cast, u64::from(beat.0) << 1 | u64::from(beat.1));
            if self.keeps_beats && self.beats.len() < BEATS && !self.beats.contains(&beat) {
                self.beats.push(beat);
            }
        }
    }

    /// Why the story did not come to each of the other endings, as far as its last moment shows.
    fn read_endings(&mut self, story: &Story) {
        let (compiled, world, reached) =
            (story.scenario().compiled(), story.world(), story.ending_index());
        self.plot = mix(self.plot, reached.map_or(u64::MAX, u64::from));
        for (index, ending) in (0..).zip(&compiled.endings) {
            let part = Part::Ending(index);
            if Some(index) == reached || !self.wanted[self.production.catalogue.item(part) as usize]
            {
                continue;
            }
            let (tick, cast) = match self.matched.iter().find(|(own, ..)| *own == index) {
                Some(&(_, tick, cast)) => (tick, cast),
                None if ending.on.is_none() => (world.now, Bindings::default()),
                None => continue,
            };
            let objection = ending.when.as_ref().and_then(|when| match tick == world.now {
                true => Eval::truth(&compiled.model, world).objection(when, &cast),
                false => Some(when.root()),
            });
            if let Some(hindrance) =
                objection.map(Hindrance::Unmet).or(reached.map(Hindrance::Rival))
            {
                self.hinder(part, hindrance, tick, Thing::NONE);
            }
        }
    }
}
