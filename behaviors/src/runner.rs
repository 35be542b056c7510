//! [`ActRunner`], which joins the parts of this crate, and what the tick asks of it.
//!
//! Each part keeps its own state and calls no other back. What must cross them is here, since
//! ending one act can cancel, free or start others:
//!
//! - `settling` gives acts their performers and partners;
//! - `lifecycle` takes an act through its steps to its end;
//! - `wind_up` holds the player's acts back until they have been ruled on;
//! - `interrupting` ends acts from outside;
//! - `forgetting` lets go of things that leave the story for good;
//! - `events` stages the director's events and their errands;
//! - `inputs` takes what the player, the game and its engine say.

mod events;
mod forgetting;
mod inputs;
mod inspect;
mod interrupting;
mod lifecycle;
mod prefetch;
mod save;
mod settling;
mod wind_up;

pub use inspect::Doing;
pub(crate) use prefetch::Vacancies;
pub use save::SavedRunner;

use crate::{
    ActTable, Context, Report,
    acts::Step,
    bids::BidQueue,
    errands::Errands,
    executor::{EndedLeaf, SharedTreeState},
    holdings::Holdings,
    lines::LineCounts,
    stage::{Stage, StageReport},
    tree_state::TreeStates,
};
use alloc::{collections::VecDeque, vec::Vec};
use greenroom_world::{
    Act, Bindings, Change, Claims, Direction, Fault, KindId, Leeway, LineId, Model, Roster, Thing,
    Tick, Utterance, World,
};

/// Performs acts: it settles their claims, runs their trees on the stage, and reports what comes of them.
#[derive(Clone, Default)]
pub struct ActRunner {
    acts: ActTable,
    bids: BidQueue,
    holdings: Holdings,
    errands: Errands,
    trees: TreeStates,
    shared: SharedTreeState,
    lines: LineCounts,
    stage: Stage,
    /// The player's acts that the director is still weighing, and how far each may go.
    held_back: Vec<(Act, Leeway)>,
    /// What the story has yet to take.
    reports: VecDeque<Report>,
}

impl ActRunner {
    /// Makes room for each thing in the roster. Call it at the opening and after every spawn.
    pub fn grow(&mut self, roster: &Roster) {
        let things = roster.things().len();
        self.acts.grow(roster);
        self.holdings.claims.grow(things);
        self.stage.grow(things, roster.members(KindId::CHARACTER).len());
    }

    /// Gives back the room that was needed when everyone set out at once.
    pub fn shrink(&mut self) {
        self.bids.shrink();
        self.stage.shrink();
    }

    /// The acts in progress.
    pub fn acts(&self) -> &ActTable {
        &self.acts
    }

    /// Who is busy with what.
    pub fn claims(&self) -> &Claims {
        &self.holdings.claims
    }

    /// The next tick at which a cue ends or a tree must look again.
    pub fn next_due(&self) -> Option<Tick> {
        match (self.stage.next_due(), self.trees.next_due()) {
            (Some(cue), Some(tree)) => Some(cue.min(tree)),
            (cue, tree) => cue.or(tree),
        }
    }

    /// Takes up the cues and the alarms that are due at this tick.
    #[inline]
    pub fn ring(&mut self, now: Tick) {
        self.trees.ring(now);
        self.stage.ring(now);
    }

    /// Has each walker who is due to go on in this tick, and who `must_wait`, stand until the next. They are asked about in their turn.
    pub fn hold_up_walkers(&mut self, world: &World, must_wait: impl FnMut(Thing) -> bool) {
        self.stage.hold_up_walkers(world, must_wait);
    }

    /// Wakes each tree that was watching what has changed.
    #[inline]
    pub fn hear(&mut self, change: Change) {
        self.trees.hear(change);
    }

    /// Whether there is more to do before the clock may move.
    #[inline]
    pub fn has_work(&self) -> bool {
        self.bids.has_open() || self.may_report()
    }

    /// Whether [`Self::next_report`] has anything to do.
    #[inline]
    pub fn may_report(&self) -> bool {
        !self.reports.is_empty()
            || self.stage.has_work()
            || self.cues_due() > 0
            || self.trees.has_work()
            || self.errands.has_work()
    }

    /// The first fault that a tree has met, as an error.
    pub fn check(&self) -> Result<(), Fault> {
        self.shared.fault.as_ref().map_or(Ok(()), |fault| Err(fault.clone()))
    }

    /// Sends a cue that belongs to no act.
    pub fn show(&mut self, cx: &mut Context, who: Thing, direction: Direction) {
        self.stage.show(cx, who, direction, 0);
    }

    /// Counts one saying of a line that belongs to no act.
    pub fn utter(
        &mut self,
        model: &Model,
        world: &World,
        line: LineId,
        cast: Bindings,
    ) -> Utterance {
        self.lines.utter(model, world, line, cast)
    }

    /// Carries the performance on to the next thing that the story must commit.
    #[inline(always)]
    pub fn next_report(&mut self, cx: &mut Context) -> Option<Report> {
        if self.reports.is_empty() && self.may_report() {
            self.carry_on(cx);
        }
        self.reports.pop_front()
    }

    /// Goes on until there is something to report, or nothing more to do for now.
    #[inline(never)]
    fn carry_on(&mut self, cx: &mut Context) {
        while self.reports.is_empty() {
            match self.stage.advance(cx, self.bids.is_settled()) {
                Some(StageReport::Entering { who, place }) => {
                    self.reports.push_back(Report::Entering { who, place })
                }
                Some(StageReport::WithinHail(leaf)) => {
                    let running = &self.acts[leaf.act];
                    if running.step == Step::Approaching {
                        self.bids.bid_for_partners(cx.model, cx.world, leaf.act, running);
                    }
                }
                Some(StageReport::Again(leaf)) => {
                    self.with_executor(cx, leaf.act, |executor| executor.cue_again(leaf.node))
                }
                Some(StageReport::Ended(leaf, result)) => {
                    self.take_up(cx, leaf.act, EndedLeaf { node: leaf.node, result })
                }
                // Trees look again only once every change has been heard.
                None if !cx.world.changes.is_empty() => return,
                None if self.errands.has_work() && self.run_errand(cx) => {}
                None => {
                    let Some(key) = self.trees.next_to_tick() else { return };
                    if self.acts.get(key).is_some_and(|running| !running.leaves.is_empty()) {
                        self.run(cx, key, None);
                    }
                }
            }
        }
    }
}
