//! Watches one story for characters who are stuck, idle or looping, and for what kept it from ending.

use greenroom_runtime::{Story, compiled::Compiled};
use greenroom_world::{
    Act, ActionId, Entry, Event, KindId, Map, Phase, Thing, Tick, World, hash_text, limits::Limit,
};
use serde::{Deserialize, Serialize};

/// One who tries an action so often with no success is looping. At the second count, with no way out of it by the end, it is a livelock.
const TRIES_TO_LOOP: u32 = 8;
const TRIES_TO_LOCK: u32 = 20;
/// So many reactions, each to the act of the last, are a livelock.
const LINKS_TO_LOCK: u32 = 30;
/// A lead is idle who does nothing for half of a story, and for this long.
const IDLE_SECONDS: u32 = 120;

/// Faults come first, so that they are the last to be left out. A `part` is the element that declared a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Trouble {
    /// The story could not go on. This is a hash of why.
    Broke(u64),
    /// It reached a limit, and went on.
    Limited(Limit),
    /// These five are why the clock ran out.
    Planless,
    Stranded {
        part: u32,
        plan: u32,
    },
    Standstill,
    Circling,
    Overrun,
    Thrashing {
        part: u32,
        action: u32,
    },
    Echoing {
        reaction: u32,
    },

    AwaitsPlayer,
    /// It came to an ending, but not the one that the director was making for.
    Thwarted,
    Stuck {
        part: u32,
        plan: u32,
    },
    Looping {
        part: u32,
        action: u32,
    },
    Idle {
        part: u32,
    },
    /// The story ended in the middle of a full search of theirs.
    Searching {
        part: u32,
    },
}

impl Trouble {
    pub(crate) fn is_fault(self) -> bool {
        self < Self::AwaitsPlayer
    }

    fn is_livelock(self) -> bool {
        matches!(self, Self::Thrashing { .. } | Self::Echoing { .. })
    }
}

/// A trouble, when it began, and whom it came to.
pub(crate) type Case = (Trouble, Tick, Thing);

#[derive(Clone, Copy, Default)]
struct Habit {
    /// When they last began or ended anything, and how many acts they have in hand.
    stirred: Tick,
    acts: u32,
    /// Their longest spell with none, and when it began.
    idled: (Tick, Tick),
    /// The plan that has nothing left to try, since when, and whether for good.
    stuck: Option<(u32, Tick, bool)>,
    /// The action that a reaction has asked of them, and how many reactions led up to that.
    owed: (ActionId, u32),
}

/// Those since an action last succeeded for a character.
#[derive(Clone, Copy, Default)]
struct Tries {
    count: u32,
    first: Tick,
    last: Tick,
    /// The last was no failure of their own.
    was_cancelled: bool,
}

#[derive(Default)]
pub(crate) struct Detectors {
    /// By thing.
    habits: Vec<Habit>,
    tries: Map<(Thing, ActionId), Tries>,
    /// When the player was put a question that they have not answered.
    asked: Option<Tick>,
    planless: Option<Tick>,
    nudged: Option<Tick>,
    /// The last ticks at which anyone but the player changed the world, and at which the story did anything for the first time.
    changed: Tick,
    pub(crate) novel: Tick,
    pub(crate) cases: Vec<Case>,
}

impl Detectors {
    pub(crate) fn begin(&mut self, world: &World) {
        self.habits.clear();
        self.habits.resize(world.roster().things().len(), Habit::default());
        self.tries.clear();
        self.cases.clear();
        self.asked = None;
        (self.planless, self.nudged, self.changed, self.novel) = (None, None, 0, 0);
    }

    fn add(&mut self, trouble: Trouble, tick: Tick, who: Thing) {
        if self.cases.iter().all(|(own, ..)| *own != trouble) {
            self.cases.push((trouble, tick, who));
        }
    }

    #[inline]
    pub(crate) fn read(&mut self, compiled: &Compiled, world: &World, entry: &Entry) {
        match entry.event {
            Event::Act { phase, ref act, .. } => {
                self.read_act(compiled, world, entry.tick, phase, act)
            }
            Event::Moved { who, .. } => self.habits[who.index()].stir(entry.tick),
            Event::Stuck { who, plan, for_good, .. } => {
                self.habits[who.index()].stuck = Some((plan, entry.tick, for_good))
            }
            Event::Finished { who, plan } => {
                _ = self.habits[who.index()].stuck.take_if(|(own, ..)| *own == plan)
            }
            Event::Reacted { who, reaction, to } => {
                let Some(asked) = &compiled.library.reactions[reaction as usize].act else {
                    return;
                };
                let (action, links) = self.habits[to.performer().index()].owed;
                let links = 1 + if action == to.action { links } else { 0 };
                self.habits[who.index()].owed = (asked.action, links);
                if links == LINKS_TO_LOCK {
                    self.add(Trouble::Echoing { reaction }, entry.tick, who);
                }
            }
            Event::NoPlan { .. } => self.planless = self.planless.or(Some(entry.tick)),
            Event::Planned { toward: None, .. } | Event::Reached { .. } | Event::Missed { .. } => {
                self.planless = None
            }
            Event::Limit { limit, who, .. } => self.add(Trouble::Limited(limit), entry.tick, who),
            Event::Dawdled { .. } => self.nudged = Some(entry.tick),
            Event::Offered { .. } => self.asked = Some(entry.tick),
            _ => {}
        }
    }

    /// One who was waiting on a condition is stuck no longer, once they begin an act of that plan.
    #[inline]
    fn free(&mut self, compiled: &Compiled, who: Thing, act: &Act) {
        let is_its_own = |&mut (plan, _, for_good): &mut (u32, Tick, bool)| {
            !for_good && leads_to(compiled, plan, act.action)
        };
        self.habits[who.index()].stuck.take_if(is_its_own);
    }

    #[inline]
    fn read_act(
        &mut self,
        compiled: &Compiled,
        world: &World,
        tick: Tick,
        phase: Phase,
        act: &Act,
    ) {
        let (action, who) = (compiled.model.action(act.action), act.performer());
        for habit in action.participants(act).map(Thing::index) {
            let habit = &mut self.habits[habit];
            habit.stir(tick);
            habit.acts =
                if phase == Phase::Started { habit.acts + 1 } else { habit.acts.saturating_sub(1) };
        }
        if compiled.model.is_player(who) {
            self.asked.take_if(|_| action.is_answer);
            return;
        }
        match phase {
            Phase::Started => self.free(compiled, who, act),
            Phase::Done => {
                self.changed = if action.effect.is_some() { tick } else { self.changed };
                if !self.tries.is_empty() {
                    self.tries.remove(&(who, act.action));
                }
            }
            Phase::Failed | Phase::Cancelled => {
                let tries = self
                    .tries
                    .entry((who, act.action))
                    .or_insert(Tries { first: tick, ..Tries::default() });
                *tries = Tries {
                    count: tries.count + 1,
                    last: tick,
                    was_cancelled: phase == Phase::Cancelled,
                    ..*tries
                };
                if let Tries { count: TRIES_TO_LOOP, first, .. } = *tries {
                    self.add(
                        Trouble::Looping { part: world.def(who).part, action: act.action.0 },
                        first,
                        who,
                    );
                }
            }
        }
    }

    pub(crate) fn finish(&mut self, story: &Story, error: Option<&greenroom_runtime::Error>) {
        let (compiled, world) = (story.scenario().compiled(), story.world());
        if let Some(error) = error {
            // Neither the time nor the files' folder makes it another fault.
            let message =
                compiled.sources().fold(error.brief(), |text, (path, _)| text.replace(path, ""));
            let why = message.split_once(", ").map_or(&*message, |(_, why)| why);
            self.cases.clear();
            return self.add(Trouble::Broke(hash_text(why)), world.now, Thing::NONE);
        }
        let is_late = |tick: Tick| tick >= world.now - world.now / 4;
        // One livelock has others cancelled again and again, and only its likeliest cause is told.
        let is_echoing = self.cases.iter().any(|(trouble, ..)| trouble.is_livelock());
        let locked = self
            .tries
            .iter()
            .filter(|(_, it)| it.count >= TRIES_TO_LOCK && is_late(it.last) && !is_echoing);
        if let Some((&(who, action), &Tries { first, .. })) =
            locked.min_by_key(|(key, it)| (it.was_cancelled, it.first, **key))
        {
            let (part, action) = (world.def(who).part, action.0);
            self.cases.retain(|(own, ..)| *own != Trouble::Looping { part, action });
            self.add(Trouble::Thrashing { part, action }, first, who);
        }
        let is_locked = self.cases.iter().any(|(trouble, ..)| trouble.is_livelock());
        let was_to_end = !compiled.endings.is_empty() && story.length() == compiled.length;
        let ran_out = story.ending_index().is_none() && was_to_end && !is_locked;
        let mut stranded = None;
        for &who in world.roster().members(KindId::CHARACTER) {
            let (def, habit) = (world.def(who), &mut self.habits[who.index()]);
            if compiled.library.pursuits[def.part as usize].is_empty()
                || !world.can_act(&compiled.model, who)
                || compiled.model.is_player(who)
            {
                continue;
            }
            habit.stir(world.now);
            let Habit { stuck, idled: (ticks, from), .. } = *habit;
            let searched = story.minds().ticks_searched(who);
            if let Some(ticks) = searched.filter(|&it| it >= compiled.model.ticks_per_second) {
                self.add(
                    Trouble::Searching { part: def.part },
                    world.now.saturating_sub(ticks),
                    who,
                );
            }
            match stuck {
                Some((plan, tick, _)) if ran_out && stranded.is_none() && !def.in_crowd => {
                    stranded = Some((Trouble::Stranded { part: def.part, plan }, tick, who));
                }
                Some((plan, tick, _)) => {
                    self.add(Trouble::Stuck { part: def.part, plan }, tick, who)
                }
                None if !def.in_crowd
                    && ticks
                        > (world.now / 2).max(IDLE_SECONDS * compiled.model.ticks_per_second) =>
                {
                    self.add(Trouble::Idle { part: def.part }, from, who)
                }
                None => {}
            }
        }
        if ran_out {
            let (trouble, tick, who) = match (
                self.planless,
                self.nudged.filter(|&it| is_late(it)).or(self.asked),
                stranded,
            ) {
                (Some(tick), ..) => (Trouble::Planless, tick, Thing::NONE),
                (_, Some(tick), _) => (Trouble::AwaitsPlayer, tick, Thing::NONE),
                (.., Some(case)) => case,
                _ if is_late(self.novel) => (Trouble::Overrun, world.now, Thing::NONE),
                _ if is_late(self.changed) => (Trouble::Circling, self.novel, Thing::NONE),
                _ => (Trouble::Standstill, self.changed, Thing::NONE),
            };
            self.add(trouble, tick, who);
        } else if let Some(tick) = self.planless.filter(|_| !is_locked) {
            self.add(Trouble::Thwarted, tick, Thing::NONE);
        }
    }
}

impl Habit {
    #[inline]
    fn stir(&mut self, now: Tick) {
        if self.acts == 0 && now - self.stirred > self.idled.0 {
            self.idled = (now - self.stirred, self.stirred);
        }
        self.stirred = now;
    }
}

/// Whether a plan, or one that it calls, has a leaf that does this.
fn leads_to(compiled: &Compiled, plan: u32, action: ActionId) -> bool {
    let library = &compiled.library;
    library.below(library.plan(plan).root).any(|node| matches!(&library.node(node).op, greenroom_agents::NodeOp::Do(it) if it.action == action))
}
