//! What a story says of its own choices, to a caller who asks. Asking changes nothing in it.

use crate::Outputs;
use greenroom_agents::{DecisionTrace, Stimulus, TracedOption};
use greenroom_narrative::{Candidate, Scorecard};
use greenroom_talk::Rating;
use greenroom_world::{Act, CastGoal, GoalNews, OpId, Standing, Thing, Tick, Topic, World};
use std::{fmt, sync::Arc};

/// What has been traced of a story's decisions, for coverage and `why`.
#[derive(Clone, Default)]
pub struct Tracing {
    /// What minds made of their options.
    pub thoughts: DecisionTrace,
    /// Each reaction that did not fire for a false conjunct.
    pub unmoved: Vec<Unmoved>,
    /// The choices that concern the thoughts' subject, each with the world as it then stood.
    pub moments: Vec<(World, TracedDecision)>,
    /// Each time that someone saw or was told what was new to them, if this is given a list to keep.
    pub tellings: Option<Vec<TracedTelling>>,
}

/// How a topic reached a character who did not know it.
#[derive(Clone, Copy)]
pub struct TracedTelling {
    /// When that was.
    pub tick: Tick,
    /// Where they were.
    pub place: Thing,
    /// Who learnt it.
    pub who: Thing,
    /// Who they have it from, which may be themself.
    pub from: Thing,
    /// Who it was meant for.
    pub to: Thing,
    /// What they learnt.
    pub topic: Topic,
    /// What was said or done, which they may have mistaken.
    pub said: Topic,
    /// Whether the teller knew what they said.
    pub was_known: bool,
    /// The act that it came of, if any did.
    pub act: Option<Act>,
    /// Whether they had it from perceiving that act, and not from its effect.
    pub is_witnessed: bool,
}

/// A reaction that was set off, and did not fire.
#[derive(Clone, Copy)]
pub struct Unmoved {
    /// Its index in the library.
    pub reaction: u32,
    /// The conjunct of its `when` that was false.
    pub op: OpId,
    /// Who had it.
    pub who: Thing,
    /// When that was.
    pub tick: Tick,
}

/// One decision, with what it takes to explain it.
#[derive(Clone)]
pub enum TracedDecision {
    /// A mind has chosen among the nodes of its plans.
    Plans(Vec<TracedOption>),
    /// A reaction has been set off, and its `when` judged.
    Reaction {
        /// The reaction, and the act that set it off.
        stimulus: Stimulus,
        /// Its roll of the dice.
        luck: u64,
        /// The conjunct that was false, if it did not fire.
        objection: Option<OpId>,
        /// The act that it calls for.
        act: Option<Act>,
    },
    /// A goal of the director's pool is taken up.
    TakingUp {
        /// The goal and its cast.
        chosen: Candidate,
        /// The best of the casts that were passed over.
        others: Vec<Candidate>,
    },
    /// A goal of the director's pool has been reached or dropped.
    GoalEnded {
        /// The goal and its cast.
        goal: CastGoal,
        /// What became of it.
        news: GoalNews,
    },
    /// An event is staged.
    Casting {
        /// The event, with its roles filled.
        act: Act,
        /// The goal of the pool that it is for, if it is for one.
        toward: Option<CastGoal>,
        /// Those who could not have been taken for it.
        busy: Vec<Thing>,
    },
    /// The director holds back an attempt of the player's, which it needs more ticks to weigh.
    Weighing(Act),
    /// The director has ruled on an attempt of the player's.
    Ruling {
        /// The attempt.
        act: Act,
        /// How it stands to the plan.
        standing: Standing,
        /// The failure mode that is played in its place.
        instead: Option<Act>,
        /// The director's reason, with the scores behind it.
        why: Option<(Arc<str>, Scorecard)>,
    },
    /// The director has waited too long for the player.
    Dawdling {
        /// What the player was to do.
        act: Act,
        /// Whether the director now plans without them.
        recasts: bool,
        /// The act that is performed to prompt them.
        nudge: Option<Act>,
    },
    /// The director sends someone to head the player off.
    Interception {
        /// What the player seems about to do.
        threat: Act,
        /// The act that is to keep them from it.
        by: Act,
    },
    /// The director sends someone on an act, ahead of an event.
    Posting(Act),
    /// A turn of the narrator's, with what it chose for everyone.
    Talk {
        /// The options of the character who is being asked about.
        ratings: Vec<Rating>,
        /// The acts that were chosen, for everyone.
        chosen: Vec<Act>,
    },
    /// An answer to a choice in the tree of another act.
    Answer {
        /// The answer.
        act: Act,
        /// The act whose tree has the choice.
        within: Act,
        /// How the answer was chosen.
        weighing: greenroom_behaviors::Weighing,
    },
}

impl Tracing {
    /// Forgets what has been traced.
    pub fn clear(&mut self) {
        self.thoughts.taken.clear();
        self.thoughts.list.clear();
        self.unmoved.clear();
        self.moments.clear();
        self.tellings.iter_mut().for_each(Vec::clear);
    }
}

impl fmt::Debug for Tracing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tracing").field("subject", &self.thoughts.subject).finish_non_exhaustive()
    }
}

impl Outputs {
    /// The character whose every choice is to be kept, or none.
    #[inline]
    pub fn subject(&self) -> Thing {
        self.traces.as_ref().map_or(Thing::NONE, |it| it.thoughts.subject)
    }

    /// Keeps a decision with a copy of the world, if decisions are being traced.
    #[cold]
    pub fn keep(&mut self, world: &World, decision: TracedDecision) {
        if let Some(traces) = &mut self.traces {
            traces.moments.push((world.clone(), decision));
        }
    }

    /// Minds have just thought, in a world that has not changed since.
    #[inline]
    pub(crate) fn keep_thoughts(&mut self, world: &World) {
        let thoughts = self.traces.as_mut().map(|it| &mut it.thoughts);
        if let Some(thoughts) = thoughts.filter(|it| it.subject.is_some() && !it.list.is_empty()) {
            let list = std::mem::take(&mut thoughts.list);
            self.keep(world, TracedDecision::Plans(list));
        }
    }
}
