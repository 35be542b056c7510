//! The characters' own minds, as a source: each follows its plans, and performs the reactions that it owes.

use super::{Listed, Loading, Source, Turn};
use crate::{
    Error,
    commit::Committer,
    compiled::Compiled,
    stored::Fields,
    tick::{TickContext, prefetch},
};
use greenroom_agents::{ActOutcome, Allowance, Intent, Minds, Outbox, Threads};
use greenroom_behaviors::{EndedAct, Outcome, Proposal, Report};
use greenroom_world::{Change, Fault, Loader, Spender, Thing, Tick, World};

#[derive(Clone, Default)]
pub(crate) struct Plans {
    pub(crate) minds: Minds,
    /// How many threads the minds may think on, besides the story's own.
    pub(crate) more_threads: usize,
    /// Empty between turns.
    intents: Vec<Intent>,
    /// The minds have had their share of this tick's budget.
    is_spent: bool,
}

impl Source for Plans {
    fn turn() -> Turn {
        Turn::Decide
    }

    #[inline(always)]
    fn propose(TickContext { cx, sources, .. }: &mut TickContext) -> Result<bool, Fault> {
        let has_work = sources.plans.has_work(cx.compiled);
        if has_work {
            sources.plans.decide(cx)?;
        }
        Ok(has_work)
    }

    #[inline]
    fn next_due(&self, _: &Compiled, now: Tick) -> Option<Tick> {
        if self.minds.any_awake() { Some(now + 1) } else { self.minds.next_due() }
    }

    #[inline]
    fn has_work(&self, _: &Compiled) -> bool {
        self.minds.any_awake() && (!self.is_spent || self.minds.any_hurried())
    }

    fn begin_tick(&mut self, _: &Compiled, now: Tick) {
        self.is_spent = false;
        self.minds.ring_alarms(now);
    }

    #[inline(always)]
    fn on_report(&mut self, cx: &mut Committer, report: &Report) {
        match *report {
            Report::Ended(EndedAct { act, source, rank, outcome, .. }) if source == Self::ID => {
                let outcome = match outcome {
                    Outcome::Done => ActOutcome::Done,
                    Outcome::Failed(failure) => ActOutcome::Failed(failure),
                    Outcome::Cancelled => ActOutcome::Interrupted,
                    Outcome::Refused => ActOutcome::Refused,
                    Outcome::Withdrawn => return,
                };
                self.minds.act_ended(act.performer(), rank, outcome, cx.now());
            }
            Report::Freed(who) => self.minds.free(who),
            _ => {}
        }
    }

    #[inline(always)]
    fn on_change(&mut self, cx: &Committer, change: Change) {
        self.minds.hear(cx.world(), change);
    }

    fn on_cut(&mut self, _: Tick) {
        self.minds.start_afresh();
    }

    fn grow(&mut self, compiled: &Compiled, world: &World) {
        self.minds.grow(&compiled.library, world);
    }

    fn renew(&mut self, cx: &Committer, thing: Thing) {
        self.minds.renew(&cx.compiled.library, cx.world(), thing);
    }

    fn forget(&mut self, cx: &mut Committer, things: &[Thing]) {
        for intent in self.minds.forget(things) {
            if let Intent::Withdraw(who, rank) = intent {
                let (runner, mut stage) = cx.stage();
                runner.withdraw(&mut stage, who, Self::ID, rank);
            }
        }
    }

    fn shrink(&mut self) {
        self.intents.shrink_to_fit();
        self.minds.shrink();
    }

    fn save(&self, world: &World, compiled: &Compiled, fields: &mut Fields) {
        // The threads are the game's to set again.
        let Self { minds, more_threads: _, intents: _, is_spent: _ } = self;
        fields.put("minds", &minds.save(world.saver(&compiled.model), &compiled.library, world));
    }

    /// The minds are loaded before the runner, which keeps only those acts of theirs that they still want.
    fn load(&mut self, _: &mut Loader, _: &Loading) -> Result<(), Error> {
        Ok(())
    }
}

impl Plans {
    /// Lets the minds think as far as the budget goes, and passes on what they want.
    #[inline(never)]
    fn decide(&mut self, cx: &mut Committer) -> Result<(), Fault> {
        let Self { minds, more_threads, intents, is_spent } = self;
        let left = cx.budget.left(Spender::Minds);
        let (compiled, (world, runner, out)) = (cx.compiled, cx.split());
        let spent = minds.think(
            compiled.mind_view(world),
            runner.claims(),
            Allowance { left, whole: compiled.budget },
            &mut Outbox { intents, reasons: &mut out.journal.reasons },
            out.traces.as_mut().map(|it| &mut it.thoughts),
            Threads {
                count: *more_threads + 1,
                run: |all| crate::threads::side_by_side(all, |it| it.work()),
            },
        )?;
        out.keep_thoughts(world);
        cx.budget.spend(Spender::Minds, spent);
        *is_spent = spent >= left;
        for (index, intent) in intents.iter().enumerate() {
            let world = cx.world();
            prefetch::intents(world, intents, index);
            match *intent {
                Intent::Perform { act, rank, chain } => {
                    cx.propose(Proposal { act, source: Self::ID, rank, chain })
                }
                Intent::Withdraw(who, rank) => {
                    let (runner, mut stage) = cx.stage();
                    runner.withdraw(&mut stage, who, Self::ID, rank);
                }
                Intent::Note(who, ref event) => cx.write(world.place_of(who), event.clone()),
            }
        }
        intents.clear();
        Ok(())
    }
}
