//! The life of an act: the walk, the start, the playing of it or of its failure, and the end.

use crate::{
    Context,
    bids::Bid,
    blackboard,
    executor::{self, Executor, Leaves, SharedTreeState, Status, Turn},
    stage::{Stage, StageReport},
    tree_state::{Memories, TreeState, Whose},
};
use alloc::{
    collections::{BTreeSet, VecDeque},
    vec::Vec,
};
use greenroom_world::{
    Act, ActKey, Action, Bindings, Change, Channels, Claims, Dice, Direction, Eval, Event, Failure,
    Fault, KindId, Length, LineId, Map, Model, Phase, Rank, Roster, Thing, Tick, Tree, Utterance,
    World, mix,
};
use slotmap::SlotMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done,
    Failed(Failure),
    /// Broken off by somebody else.
    Cancelled,
    /// Broken off by whoever proposed it.
    Withdrawn,
    /// Never begun, because its performer was busy.
    Refused,
}

/// How an answer to a choice was come to.
#[derive(Clone, Debug, Default)]
pub struct Weighing {
    /// The choice's node in its tree.
    pub node: u32,
    /// Each answer that was open to someone other than the player: its index, its cost, and the roll behind that.
    pub costs: Vec<(usize, f64, u64)>,
}

/// Something that the story must commit before the performance goes on.
#[derive(Clone, Debug)]
pub enum Report {
    /// `chain` counts the reactions that led to the act without the clock moving. `luck` is the roll for an event's effect.
    Started {
        act: Act,
        chain: u8,
        luck: u64,
    },
    /// `met` is whether its partners took part, and `luck` is the roll for its effect.
    Ended {
        act: Act,
        rank: Rank,
        chain: u8,
        outcome: Outcome,
        met: bool,
        luck: u64,
        /// The outermost event that it was within.
        family: ActKey,
    },
    /// A player's act cannot start, and its failure is about to be played.
    Balked {
        act: Act,
        failure: Failure,
    },
    Entering {
        who: Thing,
        place: Thing,
    },
    /// The player has been asked.
    Offered(greenroom_world::ListRange),
    Answered {
        act: Act,
        within: ActKey,
        weighing: Weighing,
    },
    /// An act has gone to a double.
    Strayed {
        meant: Act,
        rank: Rank,
    },
    /// A claim on this character has been released.
    Freed(Thing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Approaching,
    /// There, and waiting for the others to be free.
    Waiting,
    Playing,
    Failing(Failure),
    /// A compound event, whose parts the director stages.
    Hosting,
}

#[derive(Clone, Debug)]
pub(crate) struct Running {
    pub(crate) act: Act,
    pub(crate) rank: Rank,
    pub(crate) chain: u8,
    pub(crate) began: Tick,
    /// When it began to wait for its partners.
    pub(crate) waiting_since: Option<Tick>,
    /// What the journal last said that it waits for, and whose queue it is in now.
    pub(crate) waited_for: Option<Thing>,
    pub(crate) queued_on: Option<Thing>,
    pub(crate) step: Step,
    pub(crate) has_partners: bool,
    /// Its target is a double of the one that was meant.
    pub(crate) is_mistaken: bool,
    /// Which of its performer's rolls is this act's.
    pub(crate) roll: u64,
    pub(crate) length: Tick,
    pub(crate) leaves: Leaves,
}

/// Every act in progress, the claims that they hold, and the stage that they play on.
#[derive(Clone, Default)]
pub struct ActRunner {
    pub(crate) acts: SlotMap<ActKey, Running>,
    pub(crate) vacancies: crate::prefetch::Vacancies<ActKey>,
    pub(crate) claims: Claims,
    pub(crate) stage: Stage,
    pub(crate) bids: Vec<Bid>,
    /// The bids being settled, best last.
    pub(crate) settling: Vec<Bid>,
    /// The acts that are waiting for each thing.
    pub(crate) queues: Map<Thing, Vec<ActKey>>,
    pub(crate) reports: VecDeque<Report>,
    pub(crate) shared: SharedTreeState,
    pub(crate) ensemble: crate::event_casts::EventCasts,
    pub(crate) memories: Memories,
    /// Stands in for the memory of each tree that needs none.
    no_memory: TreeState,
    /// The acts whose trees are to be ticked before the clock moves.
    pub(crate) prompted: VecDeque<ActKey>,
    /// Those whom the game has.
    pub(crate) held: BTreeSet<Thing>,
    /// By thing: how many acts it has begun, which is the counter of its dice.
    pub(crate) begun: Vec<u64>,
}

pub(crate) fn tree_of(action: &Action, step: Step) -> &Tree {
    match step {
        Step::Approaching | Step::Waiting | Step::Hosting => &action.approach,
        Step::Playing => &action.play,
        Step::Failing(failure) => action.failure(failure).0,
    }
}

impl ActRunner {
    pub fn grow(&mut self, roster: &Roster) {
        let things = roster.things().len();
        // Hardly anyone is in more than one act, and doubling would leave much unused.
        if self.acts.capacity() == 0 {
            self.acts.reserve(roster.members(KindId::CHARACTER).len());
        }
        self.claims.grow(things);
        self.stage.grow(things, roster.members(KindId::CHARACTER).len());
        self.begun.resize(things, 0);
    }

    pub fn claims(&self) -> &Claims {
        &self.claims
    }

    pub fn next_due(&self) -> Option<Tick> {
        [self.stage.next_due(), self.memories.next_due()].into_iter().flatten().min()
    }

    /// Takes up the cues that end at this tick.
    #[inline]
    pub fn ring(&mut self, now: Tick) {
        self.memories.ring(now);
        self.stage.ring(now);
    }

    /// Gives back the room that was needed when everyone set out at once.
    pub fn shrink(&mut self) {
        self.bids.shrink_to_fit();
        self.settling.shrink_to_fit();
        self.stage.shrink();
    }

    /// Whether there is more to do before the clock may move.
    pub fn has_work(&self) -> bool {
        !self.reports.is_empty()
            || !self.bids.is_empty()
            || self.stage.has_work()
            || !self.prompted.is_empty()
            || self.memories.any_woken()
            || self.has_errands()
    }

    fn has_errands(&self) -> bool {
        self.ensemble.is_stirred || !self.shared.calls.is_empty()
    }

    /// Wakes each tree that was watching what has changed.
    #[inline]
    pub fn hear(&mut self, changes: Change) {
        self.memories.hear(changes);
    }

    /// What has gone wrong in a tree, if anything has.
    pub fn check(&self) -> Result<(), Fault> {
        self.shared.fault.clone().map_or(Ok(()), Err)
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
        executor::utter(&mut self.shared.said, model, world, line, cast)
    }

    /// The acts of one rank that are under way, in no particular order.
    pub fn acts_of_rank(&self, rank: Rank) -> impl Iterator<Item = &Act> {
        self.acts.values().filter(move |running| running.rank == rank).map(|running| &running.act)
    }

    pub fn withdraw(&mut self, cx: &mut Context, who: Thing, rank: Rank) {
        if let Some(hold) = self.claims.own_hold(who, rank) {
            self.end(cx, hold.act, Outcome::Withdrawn);
        }
    }

    /// Breaks off an act of the player's, who may have no body to hold.
    pub fn withdraw_players(&mut self, cx: &mut Context, act: &Act) {
        let is_it =
            |key: &ActKey| self.acts[*key].act == *act && self.acts[*key].rank == Rank::Player;
        if let Some(key) = self.keys_in_order().into_iter().find(is_it) {
            self.end(cx, key, Outcome::Withdrawn);
        }
    }

    /// Cancels every act that has a claim on `thing`, but for the events of one `family`.
    pub fn interrupt(&mut self, cx: &mut Context, thing: Thing, family: ActKey) {
        loop {
            let is_spared = |key: ActKey| {
                self.ensemble.companies.contains_key(key) && self.ensemble.family(key) == family
            };
            let Some(hold) = self
                .claims
                .holds(thing, Channels::ALL)
                .find(|hold| hold.rank != Rank::Game && !is_spared(hold.act))
            else {
                return;
            };
            self.end(cx, hold.act, Outcome::Cancelled);
        }
    }

    /// Cancels other people's acts on what `carrier` has just carried off.
    pub fn carry_off(&mut self, cx: &mut Context, carrier: Thing) {
        let is_anothers =
            |acts: &SlotMap<ActKey, Running>, key: &ActKey| acts[*key].act.performer() != carrier;
        loop {
            let claimed = cx
                .world
                .contents(carrier)
                .filter_map(|prop| self.first_hold(prop))
                .filter(|key| is_anothers(&self.acts, key))
                .min_by_key(|&key| self.acts[key].whose());
            let Some(key) = claimed else { return };
            self.end(cx, key, Outcome::Cancelled);
        }
    }

    fn first_hold(&self, thing: Thing) -> Option<ActKey> {
        self.claims
            .holds(thing, Channels::ALL)
            .find(|hold| hold.rank != Rank::Game)
            .map(|hold| hold.act)
    }

    /// Cancels the cues in flight, at the end of the story.
    pub fn stop(&mut self, cx: &mut Context) {
        self.keys_in_order().into_iter().for_each(|key| self.halt(cx, key));
    }

    /// Stops every act, at a cut. No conversation is taken up again after it.
    pub fn clear_the_stage(&mut self, cx: &mut Context) {
        let (events, acts): (Vec<_>, Vec<_>) = self
            .keys_in_order()
            .into_iter()
            .partition(|&key| self.ensemble.companies.contains_key(key));
        events.into_iter().for_each(|key| self.end(cx, key, Outcome::Withdrawn));
        for key in acts {
            if self.acts.get(key).is_some_and(|running| running.step != Step::Hosting) {
                self.end(cx, key, Outcome::Cancelled);
            }
        }
        self.shared.bookmarks.clear();
    }

    /// In an order that a save keeps.
    pub(crate) fn keys_in_order(&self) -> Vec<ActKey> {
        let mut keys: Vec<ActKey> = self.acts.keys().collect();
        keys.sort_unstable_by_key(|&key| self.acts[key].whose());
        keys
    }

    /// Carries the performance on to the next thing that the story must commit.
    #[inline]
    pub fn next_report(&mut self, cx: &mut Context) -> Option<Report> {
        loop {
            if let Some(report) = self.reports.pop_front() {
                return Some(report);
            }
            match self.stage.advance(cx, self.bids.is_empty() && self.settling.is_empty()) {
                Some(StageReport::Entering { who, place }) => {
                    return Some(Report::Entering { who, place });
                }
                Some(StageReport::WithinHail(leaf))
                    if self.acts[leaf.act].step == Step::Approaching =>
                {
                    self.bid_for_partners(cx, leaf.act)
                }
                Some(StageReport::WithinHail(_)) => {}
                Some(StageReport::Ended(leaf, result)) => {
                    self.run(cx, leaf.act, Some((leaf.node, result)))
                }
                // Trees look again only once all the news is out.
                None if !cx.world.changes.is_empty() => return None,
                None if self.has_errands() && self.run_errand(cx) => {}
                None => {
                    let key = self.prompted.pop_front().or_else(|| self.memories.next_woken())?;
                    if self.acts.get(key).is_some_and(|running| !running.leaves.is_empty()) {
                        self.run(cx, key, None);
                    }
                }
            }
        }
    }

    pub(crate) fn begin(&mut self, now: Tick, act: Act, rank: Rank, chain: u8) -> ActKey {
        let begun = &mut self.begun[act.performer().index()];
        *begun += 1;
        let (step, leaves) = (Step::Approaching, Leaves::new());
        self.vacancies.fill();
        self.acts.insert(Running {
            act,
            rank,
            chain,
            began: now,
            waiting_since: None,
            waited_for: None,
            queued_on: None,
            step,
            has_partners: false,
            is_mistaken: false,
            roll: *begun,
            length: 0,
            leaves,
        })
    }

    /// Moves an act on to a step, and starts that step's tree.
    pub(crate) fn enter(&mut self, cx: &mut Context, key: ActKey, step: Step) {
        let running = &mut self.acts[key];
        let action = cx.model.action(running.act.action);
        let length = match step {
            Step::Playing => action.takes,
            Step::Failing(failure) => action.failure(failure).1,
            Step::Approaching | Step::Waiting | Step::Hosting => Length::default(),
        };
        let roll = || luck(cx.world, running, "takes");
        running.length = cx.world.jittered(length.roll(roll), roll);
        running.step = step;
        match step {
            Step::Failing(Failure::Unsuccessful(_)) => {}
            Step::Failing(failure) if running.rank == Rank::Player => {
                self.reports.push_back(Report::Balked { act: running.act, failure })
            }
            _ => {}
        }
        self.run(cx, key, None);
    }

    /// Gives `work` the executor of the tree that an act is at. A tree that it leaves idle is forgotten.
    #[inline]
    pub(crate) fn with_executor<T>(
        &mut self,
        cx: &mut Context,
        key: ActKey,
        work: impl FnOnce(&mut Executor) -> T,
    ) -> T {
        let running = &mut self.acts[key];
        let (tree, whose) =
            (tree_of(cx.model.action(running.act.action), running.step), running.whose());
        let mut memory = tree.needs_memory.then(|| {
            self.memories.take(key).unwrap_or_else(|| {
                let mut memory = self.memories.fresh(whose, key);
                blackboard::open(&tree.keys, cx.world, &running.act.cast, &mut memory.board);
                memory
            })
        });
        let (alarm, is_briefed) =
            (memory.as_ref().and_then(|memory| memory.watch.until), running.is_briefed());
        let result = work(&mut Executor {
            cx,
            stage: &mut self.stage,
            shared: &mut self.shared,
            claims: &self.claims,
            tree,
            leaves: &mut running.leaves,
            memory: memory.as_deref_mut().unwrap_or(&mut self.no_memory),
            key,
            act: &running.act,
            length: running.length,
            roll: running.roll,
            alone: !running.has_partners,
            is_briefed,
            turn: Turn::default(),
        });
        match memory {
            Some(memory) if running.leaves.is_empty() => self.memories.recycle(whose, memory),
            Some(memory) => self.memories.keep(whose, key, memory, alarm),
            None => {}
        }
        if !self.shared.reports.is_empty() {
            self.reports.extend(self.shared.reports.drain(..));
        }
        if !self.ensemble.errands.is_empty() {
            self.drop_errands(cx);
        }
        result
    }

    pub(crate) fn halt(&mut self, cx: &mut Context, key: ActKey) {
        if self.acts.get(key).is_some_and(|running| !running.leaves.is_empty()) {
            self.with_executor(cx, key, |executor| executor.halt(0));
        }
    }

    /// Ticks an act's tree. `ended` is a leaf whose cue has.
    fn run(&mut self, cx: &mut Context, key: ActKey, ended: Option<(u32, Result<(), Failure>)>) {
        let result = match self.with_executor(cx, key, |executor| executor.run(ended)) {
            _ if core::mem::take(&mut self.shared.is_breaking_off) => {
                return self.end(cx, key, Outcome::Cancelled);
            }
            Status::Running => return,
            _ if self.shared.fault.is_some() => return,
            Status::Success | Status::Skipped => Ok(()),
            Status::Failure(failure) => Err(failure),
        };
        let step = self.acts[key].step;
        match (step, result) {
            (Step::Approaching | Step::Waiting, Ok(())) => self.arrive(cx, key),
            (Step::Approaching | Step::Waiting, Err(failure)) => {
                self.enter(cx, key, Step::Failing(failure))
            }
            (Step::Hosting, _) => {}
            (Step::Playing, Ok(())) => self.end(cx, key, Outcome::Done),
            (Step::Playing, Err(failure)) | (Step::Failing(failure), _) => {
                self.end(cx, key, Outcome::Failed(failure))
            }
        }
    }

    /// With everyone claimed and in place, judges the act on the truth and plays what follows.
    pub(crate) fn start(&mut self, cx: &mut Context, key: ActKey) {
        let running = &self.acts[key];
        let (act, action) = (running.act, cx.model.action(running.act.action));
        let mut eval = Eval::truth(cx.model, cx.world);
        if let Some(conjunct) =
            action.when.as_ref().and_then(|when| eval.objection(when, &act.cast))
        {
            return self.enter(cx, key, Step::Failing(Failure::Unmet(conjunct)));
        }
        let objection = action.succeeds.as_ref().and_then(|succeeds| {
            eval.luck = if succeeds.uses_luck { luck(eval.world, running, "succeeds") } else { 0 };
            eval.objection(succeeds, &act.cast)
        });
        self.announce(cx, key);
        self.enter(
            cx,
            key,
            objection
                .map_or(Step::Playing, |conjunct| Step::Failing(Failure::Unsuccessful(conjunct))),
        );
    }

    pub(crate) fn announce(&mut self, cx: &mut Context, key: ActKey) {
        let (running, now) = (&self.acts[key], cx.world.now);
        let (act, is_event) = (running.act, cx.model.action(running.act.action).event.is_some());
        cx.journal.write(
            now,
            cx.world.scene_of(cx.model, &act).0,
            Event::Act { phase: Phase::Started, act, failure: None },
        );
        let luck = if is_event { luck(cx.world, running, "effect") } else { 0 };
        self.reports.push_back(Report::Started { act, chain: running.chain_at(now), luck });
    }

    pub(crate) fn end(&mut self, cx: &mut Context, key: ActKey, outcome: Outcome) {
        let last_word =
            if outcome == Outcome::Cancelled { self.mark_the_place(cx, key) } else { None };
        self.halt(cx, key);
        last_word.into_iter().for_each(|line| self.say_in_parting(cx, key, line));
        let Some(running) = self.acts.remove(key) else { return };
        self.vacancies.note(cx.world, key);
        let Running { act, rank, .. } = running;
        let rolls = outcome == Outcome::Done
            && cx.model.action(act.action).effect.as_ref().is_some_and(|effect| effect.uses_luck);
        let luck = if rolls { luck(cx.world, &running, "effect") } else { 0 };
        let (phase, failure) = match outcome {
            Outcome::Done => (Phase::Done, None),
            Outcome::Failed(failure) => (Phase::Failed, Some(failure)),
            _ => (Phase::Cancelled, None),
        };
        cx.journal.write(
            cx.world.now,
            cx.world.scene_of(cx.model, &act).0,
            Event::Act { phase, act, failure },
        );
        self.reports.push_back(Report::Ended {
            act,
            rank,
            chain: running.chain_at(cx.world.now),
            outcome,
            met: running.has_partners,
            luck,
            family: self.ensemble.family(key),
        });
        self.errand_ended(key, outcome);
        match cx.model.action(act.action).event {
            Some(_) => self.disband(cx, key),
            None => self.release(cx, key, &running),
        }
    }
}

impl Running {
    pub(crate) fn whose(&self) -> Whose {
        (self.act.performer(), self.roll)
    }

    /// Once time has passed, whatever this sets off is the start of a new chain.
    fn chain_at(&self, now: Tick) -> u8 {
        if now == self.began { self.chain } else { 0 }
    }
}

fn luck(world: &World, running: &Running, purpose: &str) -> u64 {
    let dice = Dice::new(world.seed, "acts", world.def(running.act.performer()).hash);
    mix(dice.roll(running.roll), greenroom_world::hash_text(purpose))
}
