//! Who decides in this round, when the budget does not stretch to all who are awake.
//!
//! Those in the player's place go first. The rest go in the order of the cast, round and round, from
//! wherever the budget last ran out. A large cast is cut into lanes that each go round in that way on
//! a share of the budget, so that threads can take a few lanes each.
//!
//! Nothing here may depend on who else is awake, or on how long they have been: a mind may be awake
//! for no reason, as all are after a load. Such a one is charged nothing, and so moves no turn on.

use super::Minds;
use crate::{
    DecisionTrace, MindView, Outbox, ThinkBatch, Threads,
    batch::{BatchOutput, Lane},
};
use alloc::vec::Vec;
use greenroom_world::{Claims, Fault, KindId, Thing, World};

/// Fewer minds than this are not worth a thread.
const LEAST_BATCH: usize = 512;
/// The least cast, and the least budget, that make a lane.
const LANE: (usize, u64) = (320, 50_000);
const MOST_LANES: usize = 60;
/// The most that one character's full search does in a tick, however large the budget.
const SLICE: u64 = 100_000;

/// The work that minds may do.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// What is left for them in this tick.
    pub left: u64,
    /// The whole budget of a tick.
    pub whole: u64,
}

impl Allowance {
    /// Enough for everyone to decide at once.
    pub const AMPLE: Self = Self { left: u64::MAX / 4, whole: u64::MAX / 4 };

    #[inline]
    fn lanes(self, world: &World) -> usize {
        match world.roster().members(KindId::CHARACTER).len() {
            cast if cast < 2 * LEAST_BATCH => 1,
            cast => (cast / LANE.0).min((self.whole / LANE.1).clamp(1, MOST_LANES as u64) as usize),
        }
    }
}

/// What every mind is given in one round.
#[derive(Clone, Copy)]
pub(crate) struct Round<'a> {
    pub(crate) view: MindView<'a>,
    pub(crate) claims: &'a Claims,
    /// The work after which a full search pauses until the next tick.
    pub(crate) slice: u64,
}

impl Minds {
    /// Lets the minds that are awake decide, as far as the allowance goes, and gives the work that they did.
    /// The rest stay awake.
    ///
    /// Each reads the same world and none sees another's intent, so `threads` changes only the speed.
    /// With a `trace`, all think on this thread.
    #[inline]
    pub fn think(
        &mut self,
        view: MindView,
        claims: &Claims,
        allowance: Allowance,
        out: &mut Outbox,
        mut trace: Option<&mut DecisionTrace>,
        threads: Threads,
    ) -> Result<u64, Fault> {
        let (lanes, left) = (allowance.lanes(view.world), allowance.left);
        // Every lane may overrun its share by a slice, and together they come to half a budget.
        let slice =
            if lanes == 1 { allowance.whole / 2 } else { allowance.whole / 2 / lanes as u64 };
        let round = &Round { view, claims, slice: slice.min(SLICE) };
        if self.awake.len() > 1 {
            self.awake.sort_unstable();
        }
        if self.lanes.len() < lanes {
            self.lanes.resize(lanes, Lane::default());
        }
        let first = out.intents.len();
        let mut spent = 0;
        if left == 0 {
            spent += self.finish_runs(round, out, trace);
        } else {
            // A part is kept for the rest, or a crowd round the player would keep them waiting for ever.
            let kept = left.div_ceil(4);
            if view.world.has_foreground(view.model) {
                let is_near = |who| view.world.is_foreground(view.model, view.world.place_of(who));
                let (mut lane, trace) = (self.near, trace.as_deref_mut());
                spent += self.serve_some(round, is_near, (&mut lane, left - kept), out, trace);
                self.near = lane;
            }
            let (near, share) = (out.intents.len(), left.saturating_sub(spent).max(kept));
            if self.output.fault.is_none() {
                spent += self.serve_lanes(round, (lanes, share), out, trace, threads);
            }
            if first < near && near < out.intents.len() {
                // The journal has what they say in the order of the cast, wherever the player is.
                out.intents[first..].sort_by_key(|intent| intent.who());
            }
        }
        self.file_output().map(|()| spent)
    }

    /// Whether any mind is part way through a run of steps that take no time.
    pub fn any_hurried(&self) -> bool {
        self.hurried.iter().any(|who| self.minds[who.index()].awake)
    }

    /// Serves those who are hurried, whatever that costs. A loop that takes no time is caught only if it is let run.
    #[cold]
    fn finish_runs(
        &mut self,
        round: &Round,
        out: &mut Outbox,
        trace: Option<&mut DecisionTrace>,
    ) -> u64 {
        let mut hurried = core::mem::take(&mut self.hurried);
        hurried.sort_unstable();
        hurried.dedup();
        let is_hurried = |who| hurried.binary_search(&who).is_ok();
        let spent =
            self.serve_some(round, is_hurried, (&mut Lane::default(), u64::MAX), out, trace);
        self.hurried = hurried;
        spent
    }

    /// Serves those of the awake who are `chosen`, in a lane of their own with its share.
    #[inline(never)]
    fn serve_some(
        &mut self,
        round: &Round,
        chosen: impl Fn(Thing) -> bool,
        (lane, share): (&mut Lane, u64),
        out: &mut Outbox,
        trace: Option<&mut DecisionTrace>,
    ) -> u64 {
        let Self { minds, awake, chosen: cast, output, .. } = self;
        cast.clear();
        cast.extend(awake.iter().copied().filter(|&who| chosen(who)));
        if cast.is_empty() {
            return 0;
        }
        lane.open(cast, 0..cast.len());
        let lanes = core::slice::from_mut(lane);
        let spent =
            ThinkBatch { round, cast, lanes, share, minds, first: 0, output }.think(out, trace);
        awake.retain(|&who| !chosen(who) || !lane.has_served(cast, who));
        spent
    }

    /// Serves so many lanes with a share between them.
    #[inline]
    fn serve_lanes(
        &mut self,
        round: &Round,
        (count, share): (usize, u64),
        out: &mut Outbox,
        mut trace: Option<&mut DecisionTrace>,
        threads: Threads,
    ) -> u64 {
        let mut spent = 0;
        if count == 1 {
            self.lanes[0].open(&self.awake, 0..self.awake.len());
        } else {
            let batches = threads.count.min(self.awake.len() / LEAST_BATCH).min(count);
            let threads = Threads { count: if trace.is_some() { 1 } else { batches }, ..threads };
            let each = share / count as u64;
            spent = self.serve_evenly(round, (count, each), out, trace.as_deref_mut(), threads);
        }
        // What one lane has no use for goes to those that have more to do.
        let Self { minds, awake: cast, lanes, output, .. } = self;
        for lane in lanes[..count].iter_mut().filter(|lane| !lane.is_done()) {
            if spent < share && output.fault.is_none() {
                let (lanes, share) = (core::slice::from_mut(lane), share - spent);
                let mut batch = ThinkBatch { round, cast, lanes, share, minds, first: 0, output };
                spent += batch.think(out, trace.as_deref_mut());
            }
            if !lane.is_done() {
                lane.waiting(cast)
                    .into_iter()
                    .for_each(|part| output.awake.extend_from_slice(part));
            }
        }
        cast.clear();
        spent
    }

    /// Cuts the awake into so many lanes, and serves each with the same share.
    #[inline(never)]
    fn serve_evenly(
        &mut self,
        round: &Round,
        (count, share): (usize, u64),
        out: &mut Outbox,
        trace: Option<&mut DecisionTrace>,
        threads: Threads,
    ) -> u64 {
        let Self { minds, awake: cast, lanes, output, other_outputs, .. } = self;
        let (characters, things) =
            (round.view.world.roster().members(KindId::CHARACTER), minds.len());
        let end_of = |lanes: usize| {
            characters.get(characters.len() * lanes / count).map_or(things, |it| it.index())
        };
        let (mut lanes, mut start) = (&mut lanes[..count], 0);
        for (index, lane) in lanes.iter_mut().enumerate() {
            let last = end_of(index + 1);
            let end = start + cast[start..].partition_point(|who| who.index() < last);
            lane.open(cast, core::mem::replace(&mut start, end)..end);
        }
        if threads.count <= 1 {
            return ThinkBatch { round, cast, lanes, share, minds, first: 0, output }
                .think(out, trace);
        }
        other_outputs.resize_with(threads.count, BatchOutput::default);
        let (mut rest, mut first, mut all) = (&mut minds[..], 0, Vec::new());
        for (index, output) in other_outputs.iter_mut().enumerate() {
            let [from, to] = [index, index + 1].map(|it| count * it / threads.count);
            let (own, minds, next);
            ((own, lanes), next) = (lanes.split_at_mut(to - from), end_of(to));
            (minds, rest) = rest.split_at_mut(next - first);
            all.push(ThinkBatch { round, cast, lanes: own, share, minds, first, output });
            first = next;
        }
        (threads.run)(&mut all);
        all.iter_mut().for_each(ThinkBatch::work);
        other_outputs.iter_mut().map(|other| other.hand_in(out, output)).sum()
    }
}
