//! What a story says of its own choices, to a caller who asks. Asking changes nothing in it.

use crate::Outputs;
use greenroom_agents::{DecisionTrace, Stimulus, TracedOption};
use greenroom_narrative::Scorecard;
use greenroom_talk::Rating;
use greenroom_world::{Act, OpId, Standing, Thing, Tick, World};
use std::{fmt, sync::Arc};

#[derive(Clone, Default)]
pub struct Tracing {
    pub thoughts: DecisionTrace,
    /// Each reaction that did not fire for a false conjunct, with who had it, and when.
    pub unmoved: Vec<(u32, OpId, Thing, Tick)>,
    /// The choices that concern the thoughts' subject, each with the world as it then stood.
    pub moments: Vec<(World, TracedDecision)>,
}

#[derive(Clone)]
pub enum TracedDecision {
    Plans(Vec<TracedOption>),
    Reaction {
        stimulus: Stimulus,
        luck: u64,
        objection: Option<OpId>,
        act: Option<Act>,
    },
    /// An event is staged. `busy` could not have been taken for it.
    Casting {
        act: Act,
        busy: Vec<Thing>,
    },
    Ruling {
        act: Act,
        standing: Standing,
        instead: Option<Act>,
        why: Option<(Arc<str>, Scorecard)>,
    },
    /// The director has waited for the player's `act`, and has `nudge` performed, or recasts.
    Dawdling {
        act: Act,
        recasts: bool,
        nudge: Option<Act>,
    },
    /// The director sends someone on `by`, to keep the player from `threat`.
    Interception {
        threat: Act,
        by: Act,
    },
    /// The director sends someone on an act, ahead of an event.
    Posting(Act),
    /// A turn of the narrator's, with what it chose for everyone.
    Talk {
        ratings: Vec<Rating>,
        chosen: Vec<Act>,
    },
    /// An answer to a choice in the tree of another act.
    Answer {
        act: Act,
        within: Act,
        weighing: greenroom_behaviors::Weighing,
    },
}

impl Tracing {
    pub fn clear(&mut self) {
        self.thoughts.taken.clear();
        self.thoughts.list.clear();
        self.unmoved.clear();
        self.moments.clear();
    }
}

impl fmt::Debug for Tracing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Curiosity").field("subject", &self.thoughts.subject).finish_non_exhaustive()
    }
}

impl Outputs {
    /// The character whose every choice is to be kept, or none.
    #[inline]
    pub fn subject(&self) -> Thing {
        self.traces.as_ref().map_or(Thing::NONE, |it| it.thoughts.subject)
    }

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
