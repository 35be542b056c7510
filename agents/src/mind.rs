//! One character's mind: the reactions that they owe, and which of their plans has the floor.

use crate::{
    Impulse, Pursuit, Verdict, charges,
    context::DecisionContext,
    cursor::{Next, PlanCursor},
    leftover::Leftover,
    pace::Pace,
};
use alloc::{collections::VecDeque, vec, vec::Vec};
use greenroom_world::{
    Act, Bindings, Claims, Eval, Event, Failure, Fault, Rank, Reason, Thing, Tick, WatchMask,
    limits, limits::Culprit, limits::Limit,
};
use smallvec::SmallVec;

/// What a mind wants of the story.
#[derive(Clone, Debug)]
pub enum Intent {
    /// Have the character perform an act.
    Perform {
        /// The act that is wanted.
        act: Act,
        /// Whether a plan or a reaction wants it.
        rank: Rank,
        /// How many reactions led to it without the clock moving.
        chain: u8,
    },
    /// Drop this character's act in hand of this rank.
    Withdraw(Thing, Rank),
    /// Write this in the journal, at this character's place.
    Note(Thing, Event),
}

impl Intent {
    /// The character whose mind it comes from.
    pub(crate) fn who(&self) -> Thing {
        match *self {
            Self::Perform { act, .. } => act.performer(),
            Self::Withdraw(who, _) | Self::Note(who, _) => who,
        }
    }

    /// The act that it asks for, if it asks for one.
    #[inline]
    pub fn act(&self) -> Option<&Act> {
        if let Self::Perform { act, .. } = self { Some(act) } else { None }
    }
}

/// How an act that a mind asked for came out.
#[derive(Clone, Copy, Debug)]
pub enum ActOutcome {
    /// It was played to the end.
    Done,
    /// It failed, and its failure has been played.
    Failed(Failure),
    /// It was cut short, and can be taken up again.
    Interrupted,
    /// It never began, because something else has the character.
    Refused,
}

/// One character's progress with one of their pursuits.
#[derive(Clone, Default)]
pub(crate) struct Undertaking {
    pub(crate) cursor: PlanCursor,
    /// What the journal has been told of its being stuck.
    pub(crate) stuck: Stuck,
    /// Its act was refused, and is not asked for again until some claim on the character is released.
    pub(crate) is_refused: bool,
}

/// How badly a plan is stuck. Only a change for the worse is news.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stuck {
    #[default]
    No,
    ForNow,
    ForGood,
}

impl Stuck {
    pub(crate) fn of(for_good: bool) -> Self {
        if for_good { Self::ForGood } else { Self::ForNow }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Mind {
    /// One for each of the character's pursuits.
    pub(crate) undertakings: SmallVec<[Undertaking; 1]>,
    /// The pursuit whose act is being performed.
    pub(crate) in_hand: Option<u32>,
    pub(crate) reactions: VecDeque<Impulse>,
    pub(crate) reacting: bool,
    pub(crate) pace: Pace,
    pub(crate) watching: WatchMask,
    pub(crate) alarm: Option<Tick>,
    pub(crate) awake: bool,
    /// Some undertaking may have been refused.
    pub(crate) was_refused: bool,
}

/// Where a mind's intents go.
pub struct Outbox<'a> {
    /// What the minds want, in the order of the cast.
    pub intents: &'a mut Vec<Intent>,
    /// The journal's list of reasons, into which each [`Event::Stuck`] has a range.
    pub reasons: &'a mut Vec<Reason>,
}

impl Mind {
    /// The mind that a thing begins with. One that has been forgotten has nothing in it.
    pub(crate) fn of(
        library: &crate::PlanLibrary,
        world: &greenroom_world::World,
        who: Thing,
    ) -> Self {
        Self::new(if world.roster().is_forgotten(who) {
            0
        } else {
            library.pursuits_of(world, who).len()
        })
    }

    pub(crate) fn new(pursuits: usize) -> Self {
        Self {
            undertakings: (0..pursuits).map(|_| Undertaking::default()).collect(),
            ..Self::default()
        }
    }

    /// The index of the pursuit whose act is being performed.
    #[inline]
    pub(crate) fn in_hand(&self) -> Option<usize> {
        self.in_hand.map(|it| it as usize)
    }

    pub(crate) fn has_nothing_in_mind(&self) -> bool {
        self.undertakings.is_empty() && self.reactions.is_empty()
    }

    #[inline]
    pub(crate) fn forget_refusals(&mut self) {
        if core::mem::take(&mut self.was_refused) {
            self.undertakings.iter_mut().for_each(|it| it.is_refused = false);
        }
    }

    /// Whether it has a paused search or a dead end.
    #[inline]
    pub(crate) fn is_pondering(&self) -> bool {
        self.undertakings.iter().any(|it| it.cursor.leftover.is_some())
    }

    /// The things whose changes could matter to a paused search or a dead end of this mind, which is `who`'s.
    pub(crate) fn pondered(&self, who: Thing) -> impl Iterator<Item = Thing> {
        let watches =
            self.undertakings.iter().filter_map(|it| it.cursor.leftover.as_ref()?.watch());
        watches.flat_map(move |watch| watch.others.iter().copied().chain([who]))
    }

    /// Tells each paused search and dead end that `is_hit` that the world has changed under it. True if there was any.
    pub(crate) fn unsettle(&mut self, is_hit: impl Fn(&Leftover) -> bool) -> bool {
        let cursors = self.undertakings.iter_mut().map(|it| &mut it.cursor);
        let hit = cursors.filter(|it| it.leftover.as_deref().is_some_and(&is_hit));
        let mut any = false;
        for cursor in hit {
            cursor.unsettle();
            any = true;
        }
        any
    }

    /// Queues an act, unless the same one is owed already.
    pub(crate) fn react(&mut self, impulse: Impulse) -> Result<(), Limit> {
        if self.reactions.iter().any(|owed| owed.act == impulse.act) {
            return Ok(());
        } else if self.reactions.len() >= limits::PENDING_REACTIONS {
            return Err(Limit::PendingReactions);
        }
        self.reactions.reserve_exact(1);
        self.reactions.push_back(impulse);
        Ok(())
    }

    pub(crate) fn act_ended(&mut self, rank: Rank, ending: ActOutcome, now: Tick) {
        let result = match ending {
            ActOutcome::Done => Some(Ok(())),
            ActOutcome::Failed(failure) => Some(Err(failure)),
            ActOutcome::Interrupted => None,
            ActOutcome::Refused => {
                if let Some(index) = self.in_hand.filter(|_| rank == Rank::Plan) {
                    (self.undertakings[index as usize].is_refused, self.was_refused) = (true, true);
                }
                None
            }
        };
        if rank == Rank::Reaction {
            self.reacting = false;
            if result.is_some() {
                self.reactions.pop_front();
            }
        } else if let (Some(index), Some(result)) =
            (self.in_hand.take_if(|_| rank == Rank::Plan), result)
        {
            self.pace.leaves += 1;
            self.undertakings[index as usize].cursor.leaf_ended(now, result);
        }
    }

    /// Decides what to do. True if it must think again once that has been settled.
    #[inline(always)]
    pub(crate) fn think(
        &mut self,
        context: &mut DecisionContext,
        claims: &Claims,
        out: &mut Outbox,
    ) -> Result<bool, Fault> {
        for Undertaking { cursor, .. } in &mut self.undertakings {
            let (watch, now) = (&mut context.scratch.watch, context.world.now);
            cursor.leftover.take_if(|it| !it.keep_watching(watch, now));
        }
        if !context.world.can_act(context.model, context.who) {
            self.reactions.clear();
            self.forget_refusals();
            context.scratch.watch.follow(Thing::WORLD);
            return Ok(false);
        }
        if !self.reactions.is_empty() && self.take_up_reaction(context, claims, out) {
            return Ok(true);
        }
        let pursuits = context.library.pursuits_of(context.world, context.who);
        let own = claims.own_hold(context.who, context.source, Rank::Plan);
        let mut settled = claims.is_wholly_taken(context.who, own.map(|hold| hold.act));
        let first_note = out.intents.len();
        for (index, pursuit) in pursuits.iter().enumerate() {
            let me = Bindings::of(context.who);
            let objection = pursuit.when.as_ref().and_then(|it| context.objection(it, &me));
            if let Some(conjunct) = objection {
                let root = context.library.plan(pursuit.plan).root;
                context.trace(root, &me, Verdict::Dormant { pursuit: index, conjunct });
                self.let_go(index, context.who, out);
                self.undertakings[index].cursor.reset();
                self.undertakings[index].stuck = Stuck::No;
                self.undertakings[index].is_refused = false;
                continue;
            }
            // Only a more urgent plan interrupts, and only an act that allows it.
            let outranks = |held: usize| {
                held == index
                    || (pursuit.priority > pursuits[held].priority
                        && own.is_none_or(|hold| !hold.firm))
            };
            if !settled && self.in_hand().is_none_or(outranks) {
                settled = self.pursue(index, pursuit, context, out)?;
            }
        }
        if out.intents[first_note..].iter().any(|it| matches!(it, Intent::Note(..))) {
            self.keep_news(settled, first_note, pursuits, out);
        }
        Ok(false)
    }

    #[inline(never)]
    fn take_up_reaction(
        &mut self,
        context: &mut DecisionContext,
        claims: &Claims,
        out: &mut Outbox,
    ) -> bool {
        let model = context.model;
        let priority = |impulse: &Impulse| model.action(impulse.act.action).priority;
        if self.reactions.iter().any(|owed| priority(owed) > priority(&self.reactions[0]))
            && self.reacting
            && claims
                .own_hold(context.who, context.source, Rank::Reaction)
                .is_some_and(|hold| !hold.firm)
        {
            // It stays owed, and is begun again afterwards.
            self.reacting = false;
            out.intents.push(Intent::Withdraw(context.who, Rank::Reaction));
            return true;
        } else if !self.reacting && self.reactions.len() > 1 {
            self.reactions.make_contiguous().sort_by_key(|owed| core::cmp::Reverse(priority(owed)));
        }
        while let Some(&Impulse { act, chain, fired, within }) =
            self.reactions.front().filter(|_| !self.reacting)
        {
            let action = context.model.action(act.action);
            let mut holds = claims.holds(context.who, action.channels);
            if !holds.all(|hold| hold.yields_to(Rank::Reaction, false)) {
                break;
            }
            let mut beliefs = Eval::beliefs(context.model, context.world, context.who);
            let is_fresh = within.is_none_or(|within| context.world.now - fired <= within);
            if is_fresh && action.when.as_ref().is_none_or(|when| beliefs.holds(when, &act.cast)) {
                self.reacting = true;
                let chain = if fired == context.world.now { chain } else { 0 };
                context.work += charges::of(&beliefs) + context.view().work_of(&act);
                out.intents.push(Intent::Perform { act, rank: Rank::Reaction, chain });
                return true;
            }
            self.reactions.pop_front();
        }
        false
    }

    #[inline(always)]
    fn let_go(&mut self, index: usize, who: Thing, out: &mut Outbox) {
        if self.in_hand.take_if(|held| *held as usize == index).is_some() {
            out.intents.push(Intent::Withdraw(who, Rank::Plan));
        }
    }

    /// Carries one plan on. True if it has something for the character to do.
    #[inline(always)]
    fn pursue(
        &mut self,
        index: usize,
        pursuit: &Pursuit,
        context: &mut DecisionContext,
        out: &mut Outbox,
    ) -> Result<bool, Fault> {
        let who = context.who;
        let Undertaking { cursor, is_refused, .. } = &mut self.undertakings[index];
        if (self.in_hand == Some(index as u32) || *is_refused) && cursor.holds_good(context) {
            return Ok(true);
        }
        *is_refused = false;
        self.let_go(index, who, out);
        let Undertaking { cursor, stuck, .. } = &mut self.undertakings[index];
        if cursor.is_finished() {
            return Ok(false);
        }
        context.scratch.obstacles.clear();
        if !cursor.has_begun() {
            cursor.begin(context, pursuit);
        }
        let next = if cursor.has_begun() { cursor.advance(context)? } else { Next::Blocked };
        if let Some((limit, node)) = context.limit.take() {
            let culprit = Culprit::Node(node);
            out.intents.push(Intent::Note(who, Event::Limit { limit, who, culprit }));
        }
        let obstacles = &context.scratch.obstacles;
        let acts = match next {
            Next::Act => true,
            Next::Busy => false,
            Next::Finished => {
                out.intents.push(Intent::Note(who, Event::Finished { who, plan: pursuit.plan }));
                return Ok(false);
            }
            Next::Blocked => {
                if let Some(call) = obstacles.circular {
                    return Err(Fault::PlanLoop { who, nodes: vec![call] });
                }
                let for_good = !obstacles.may_pass;
                if *stuck < Stuck::of(for_good) {
                    let reasons = context.give_reasons(out.reasons);
                    let event = Event::Stuck { who, plan: index as u32, for_good, reasons };
                    out.intents.push(Intent::Note(who, event));
                }
                return Ok(false);
            }
        };
        *stuck = Stuck::No;
        if self.in_hand.take().is_some() {
            out.intents.push(Intent::Withdraw(who, Rank::Plan));
        }
        if acts {
            self.in_hand = Some(index as u32);
            context.count_step();
            context.work += context.view().work_of(&context.chosen);
            out.intents.push(Intent::Perform { act: context.chosen, rank: Rank::Plan, chain: 0 });
        }
        context.check().map(|()| true)
    }

    /// A plan that may yet come free is news only if the character has nothing else to do. The
    /// notes from `first` on name their pursuit by index until here.
    #[cold]
    fn keep_news(&mut self, occupied: bool, first: usize, pursuits: &[Pursuit], out: &mut Outbox) {
        let mut at = first;
        while let Some(intent) = out.intents.get_mut(at) {
            if let Intent::Note(_, Event::Stuck { plan, for_good, .. }) = intent {
                if occupied && !*for_good {
                    out.intents.remove(at);
                    continue;
                }
                self.undertakings[*plan as usize].stuck = Stuck::of(*for_good);
                *plan = pursuits[*plan as usize].plan;
            }
            at += 1;
        }
    }
}
