//! The life of an act: the walk, the start, the playing of it or of its failure, and the end.

use crate::{
    ActRunner, Context, EndedAct, Outcome, Report,
    acts::{Running, Step},
    executor::{EndedLeaf, Executor, Status, Turn},
    holdings::partners,
    lengths,
};
use greenroom_world::{
    Act, ActKey, Channels, Direction, Eval, Event, Failure, Family, Length, LineId, Phase, Rank,
    SECONDS_A_LINE, Thing,
};

impl ActRunner {
    /// Moves an act on to a step, and starts that step's tree.
    pub(super) fn enter(&mut self, cx: &mut Context, key: ActKey, step: Step) {
        let running = &mut self.acts[key];
        let action = cx.model.action(running.act.action);
        let length = match step {
            Step::Playing => action.takes,
            Step::Failing(failure) => action.failure(failure).1,
            Step::Approaching | Step::Waiting | Step::Hosting => Length::default(),
        };
        let roll = || running.luck(cx.world, "takes");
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

    /// Gives `work` the executor of the tree that an act is at, and then cancels the errands that the tree has let go of.
    #[inline(always)]
    pub(super) fn with_executor<T>(
        &mut self,
        cx: &mut Context,
        key: ActKey,
        work: impl FnOnce(&mut Executor) -> T,
    ) -> T {
        let running = &mut self.acts[key];
        let (tree, is_briefed) = (running.tree(cx.model), running.is_briefed());
        let mut memory = tree.needs_memory.then(|| self.trees.take(cx.world, key, running, tree));
        let alarm = memory.as_ref().and_then(|memory| memory.watch.until);
        let scoped = memory
            .as_ref()
            .filter(|it| !it.picks.is_empty())
            .map(|it| Act { cast: it.scope(&running.act.cast), ..running.act });
        let result = work(&mut Executor {
            cx,
            stage: &mut self.stage,
            shared: &mut self.shared,
            lines: &mut self.lines,
            errands: &mut self.errands,
            reports: &mut self.reports,
            claims: &self.holdings.claims,
            tree,
            leaves: &mut running.leaves,
            memory: memory.as_deref_mut().unwrap_or(&mut self.trees.blank),
            key,
            act: scoped.as_ref().unwrap_or(&running.act),
            length: running.length,
            roll: running.roll,
            alone: !running.has_partners,
            is_briefed,
            turn: Turn::default(),
        });
        match memory {
            Some(memory) if running.leaves.is_empty() => {
                self.trees.recycle(running.order(), memory)
            }
            Some(memory) => self.trees.keep(running.order(), key, memory, alarm),
            None => {}
        }
        while let Some(errand) = self.errands.pop_abandoned(&self.stage) {
            errand.key.into_iter().for_each(|key| self.end(cx, key, Outcome::Cancelled));
        }
        result
    }

    /// Stops an act's tree, and cancels its cues.
    #[inline(never)]
    pub(super) fn halt(&mut self, cx: &mut Context, key: ActKey) {
        if self.acts.get(key).is_some_and(|running| !running.leaves.is_empty()) {
            self.with_executor(cx, key, |executor| executor.halt(0));
        }
    }

    /// Goes on with an act, one of whose cues has ended.
    #[inline]
    pub(super) fn take_up(&mut self, cx: &mut Context, key: ActKey, ended: EndedLeaf) {
        let running = &mut self.acts[key];
        if running.tree(cx.model).nodes[ended.node as usize].is_final
            && matches!(running.leaves[..], [only] if only.node == ended.node)
            && self.shared.fault.is_none()
        {
            running.leaves.clear();
            self.finish_step(cx, key, ended.result);
        } else {
            self.run(cx, key, Some(ended));
        }
    }

    /// Ticks an act's tree.
    pub(super) fn run(&mut self, cx: &mut Context, key: ActKey, ended: Option<EndedLeaf>) {
        let result = match self.with_executor(cx, key, |executor| executor.run(ended)) {
            _ if core::mem::take(&mut self.shared.is_breaking_off) => {
                return self.end(cx, key, Outcome::Cancelled);
            }
            Status::Running => return,
            _ if self.shared.fault.is_some() => return,
            Status::Success | Status::Skipped => Ok(()),
            Status::Failure(failure) => Err(failure),
        };
        self.finish_step(cx, key, result);
    }

    /// Moves an act on from a step whose tree has ended.
    #[inline(always)]
    fn finish_step(&mut self, cx: &mut Context, key: ActKey, result: Result<(), Failure>) {
        match (self.acts[key].step, result) {
            (Step::Approaching | Step::Waiting, Ok(())) => self.arrive(cx, key),
            (Step::Approaching | Step::Waiting, Err(failure)) => {
                self.enter(cx, key, Step::Failing(failure))
            }
            (Step::Hosting, _) => {}
            (Step::Playing, Ok(())) if self.leeway(key).is_some() => {}
            (Step::Playing, Ok(())) => self.end(cx, key, Outcome::Done),
            (Step::Playing, Err(failure)) | (Step::Failing(failure), _) => {
                self.end(cx, key, Outcome::Failed(failure))
            }
        }
    }

    fn arrive(&mut self, cx: &mut Context, key: ActKey) {
        let running = &mut self.acts[key];
        running.step = Step::Waiting;
        if running.has_partners {
            self.start(cx, key);
        } else {
            running.waiting_since.get_or_insert(cx.world.now);
            self.bids.bid_for_partners(cx.model, cx.world, key, running);
        }
    }

    /// With everyone claimed and in place, judges the act on the truth and plays what follows.
    pub(super) fn start(&mut self, cx: &mut Context, key: ActKey) {
        if self.leeway(key).is_some() {
            return;
        }
        let running = &self.acts[key];
        let (act, action) = (running.act, cx.model.action(running.act.action));
        let truth = || Eval::truth(cx.model, cx.world);
        if !action.partners.is_empty()
            && let Some(who) = cx.world.inert_actor(cx.model, &act)
        {
            return self.enter(cx, key, Step::Failing(Failure::Inert(who)));
        } else if let Some(conjunct) =
            action.when.as_ref().and_then(|when| truth().objection(when, &act.cast))
        {
            return self.enter(cx, key, Step::Failing(Failure::Unmet(conjunct)));
        }
        let objection = action.succeeds.as_ref().and_then(|succeeds| {
            let mut eval = truth();
            eval.luck = if succeeds.uses_luck { running.luck(cx.world, "succeeds") } else { 0 };
            eval.objection(succeeds, &act.cast)
        });
        self.reports.push_back(announce_start(cx, running));
        let step = objection.map_or(Step::Playing, |it| Step::Failing(Failure::Unsuccessful(it)));
        if action.is_host() {
            self.host(cx, key);
        }
        self.enter(cx, key, step);
    }

    /// Ends an act, if it is still in progress, and frees all that it held.
    pub(super) fn end(&mut self, cx: &mut Context, key: ActKey, outcome: Outcome) {
        let Some(running) = self.acts.get(key) else { return };
        let last_word = match outcome {
            Outcome::Cancelled => {
                self.shared.mark_the_place(cx.model, running, self.trees.get(key))
            }
            _ => None,
        };
        if !running.leaves.is_empty() {
            self.halt(cx, key);
        }
        let Some(running) = self.acts.get(key) else { return };
        let Running { act, source, rank, has_partners: met, .. } = *running;
        let (action, chain) = (cx.model.action(act.action), running.chain_at(cx.world.now));
        let rolls = matches!(outcome, Outcome::Done)
            && action.effect.as_ref().is_some_and(|it| it.uses_luck);
        let luck = if rolls { running.luck(cx.world, "effect") } else { 0 };
        self.acts.remove(cx.world, key);
        if let Some(line) = last_word {
            self.say_in_parting(cx, &act, line);
        }
        let (phase, failure) = match outcome {
            Outcome::Done => (Phase::Done, None),
            Outcome::Failed(failure) => (Phase::Failed, Some(failure)),
            _ => (Phase::Cancelled, None),
        };
        write_phase(cx, act, phase, failure);
        let family = self.holdings.events.families.remove(key).unwrap_or(key);
        let ended = EndedAct { act, source, rank, chain, outcome, met, luck, family };
        self.reports.push_back(Report::Ended(ended));
        let asker = self.errands.act_ended(&mut self.stage, key, outcome);
        if action.event.is_some() || action.play.converses {
            self.disband(cx, key);
        }
        if action.event.is_none() {
            self.release(cx, key, action.channels, act.performer());
            if met && !action.partners.is_empty() {
                self.release_partners(cx, key, &act);
            }
        }
        // Otherwise the act would begin again, and might fetch back a player who has just walked away.
        if let Some(asker) =
            asker.filter(|&it| self.acts.get(it).is_some_and(|it| it.tree(cx.model).converses))
        {
            self.end(cx, asker, Outcome::Cancelled);
        }
    }

    /// Says the line of a conversation that is broken off. Nothing waits for it, since whatever has broken in comes first.
    #[cold]
    fn say_in_parting(&mut self, cx: &mut Context, act: &Act, line: LineId) {
        let who = cx.model.line(line).by.map_or(cx.world.lead_of(act), |by| by.of(&act.cast));
        let place = cx.world.place_of(who);
        if place.is_some() && cx.world.may_say(cx.model, line, &act.cast) {
            let utterance = self.lines.utter(cx.model, cx.world, line, act.cast);
            let real = lengths::of_line(cx.model, cx.world, &utterance);
            let lasts = real.unwrap_or(SECONDS_A_LINE * cx.model.ticks_per_second);
            cx.journal.write(cx.world.now, place, Event::Line(act.action, utterance));
            self.show(cx, who, Direction::Say { utterance, lasts });
        }
    }

    #[inline(never)]
    fn release_partners(&mut self, cx: &Context, key: ActKey, act: &Act) {
        for thing in partners(cx.model, cx.world, act) {
            self.release(cx, key, cx.model.action(act.action).channels, thing);
        }
    }

    /// Frees a thing that an act held, and lets those who were waiting for it bid again.
    #[inline(always)]
    fn release(&mut self, cx: &Context, key: ActKey, channels: Channels, thing: Thing) {
        match cx.world.def(thing).family {
            Family::Mark => self.holdings.claims.stand(thing),
            Family::Character => {
                self.holdings.claims.release(thing, key);
                if channels != Channels::ALL {
                    self.holdings.give_back(cx.model, &self.acts, &mut self.trees, thing);
                }
                self.holdings.rejoin(cx.model, cx.world, &self.acts, thing);
            }
            _ => self.holdings.claims.release(thing, key),
        }
        self.freed(cx, thing);
    }

    /// Reports that a claim on a character has gone, and lets those who were waiting for any thing bid again.
    #[inline(always)]
    pub(super) fn freed(&mut self, cx: &Context, thing: Thing) {
        if cx.world.is_character(thing) {
            self.reports.push_back(Report::Freed(thing));
        }
        if !self.bids.waiting.is_empty() {
            self.bids.freed(cx.model, cx.world, &mut self.acts, thing);
        }
    }
}

/// Writes the start of an act in the journal, and gives the report of it.
#[inline(always)]
pub(super) fn announce_start(cx: &mut Context, running: &Running) -> Report {
    let (act, is_event) = (running.act, cx.model.action(running.act.action).event.is_some());
    write_phase(cx, act, Phase::Started, None);
    let luck = if is_event { running.luck(cx.world, "effect") } else { 0 };
    Report::Started { act, chain: running.chain_at(cx.world.now), luck }
}

#[inline(always)]
fn write_phase(cx: &mut Context, act: Act, phase: Phase, failure: Option<Failure>) {
    let place = cx.world.scene_of(cx.model, &act).0;
    cx.journal.write(cx.world.now, place, Event::Act { phase, act, failure });
}
