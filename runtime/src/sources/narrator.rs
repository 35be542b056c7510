//! The narrator, as a source: when all is quiet, it gives the idle something to say or do.

use super::{Listed, Loading, Source, Turn, player::Player};
use crate::{
    Error, commit::Committer, compiled::Compiled, stored::Fields, tick::TickContext,
    traces::TracedDecision,
};
use greenroom_behaviors::{EndedAct, Outcome, Report};
use greenroom_talk::{Narrator, SocialView};
use greenroom_world::{Change, Channels, Fault, Loader, Rank, Tick, World};

pub(crate) fn social<'a>(compiled: &'a Compiled, world: &'a World) -> SocialView<'a> {
    SocialView { model: &compiled.model, rules: &compiled.rules, world }
}

impl Source for Narrator {
    fn turn() -> Turn {
        Turn::Idle
    }

    fn propose(TickContext { cx, sources, .. }: &mut TickContext) -> Result<bool, Fault> {
        let (model, world, runner) = (cx.model, cx.world(), &*cx.runner);
        if Source::next_due(&sources.narrator, cx.compiled, world.now) != Some(world.now) {
            return Ok(false);
        }
        let holds = |who| runner.claims().holds(who, Channels::ALL);
        let is_idle = |who| holds(who).next().is_none() && runner.is_free(model, who);
        let can_listen = |who| holds(who).all(|hold| hold.yields_to(Rank::Social, true));
        let under_way = runner.acts().of(Self::ID).chain(runner.acts().of(Player::ID));
        let taken = under_way
            .map(|act| world.place_of(act.performer()))
            .filter(|it| it.is_some())
            .collect();
        let (subject, mut ratings) = (cx.out.subject(), Vec::new());
        let acts = sources.narrator.narrate(
            social(cx.compiled, world),
            [&is_idle, &can_listen],
            taken,
            (subject, &mut ratings),
        );
        if !ratings.is_empty() {
            cx.trace(TracedDecision::Talk { ratings, chosen: acts.clone() });
        }
        acts.iter().for_each(|&act| cx.propose(Self::proposal(act, Rank::Social)));
        Ok(!acts.is_empty())
    }

    fn next_due(&self, compiled: &Compiled, now: Tick) -> Option<Tick> {
        if compiled.model.topics.is_empty() { None } else { self.next_due(&compiled.rules, now) }
    }

    fn begin_tick(&mut self, _: &Compiled, _: Tick) {
        self.stir();
    }

    #[inline]
    fn on_report(&mut self, cx: &mut Committer, report: &Report) {
        match *report {
            Report::Ended(EndedAct { act, source, outcome, .. }) if cx.has_talk() => {
                if matches!(source, Self::ID | Player::ID) {
                    self.hush(cx.world().place_of(act.performer()));
                }
                let is_spent = || {
                    matches!(outcome, Outcome::Failed(_))
                        || (outcome == Outcome::Done && cx.model.task_of(&act).is_some())
                };
                if source == Self::ID && is_spent() {
                    self.balk(&cx.compiled.rules, act, cx.now());
                }
            }
            Report::Strayed { meant, source: Self::ID } => {
                self.balk(&cx.compiled.rules, meant, cx.now())
            }
            _ => {}
        }
    }

    #[inline]
    fn on_change(&mut self, cx: &Committer, change: Change) {
        if cx.has_talk() {
            self.hear(&cx.compiled.rules, change);
        }
    }

    fn save(&self, world: &World, compiled: &Compiled, fields: &mut Fields) {
        if !compiled.rules.is_empty() {
            fields.put("narrator", &self.save(world.saver(&compiled.model)));
        }
    }

    fn load(&mut self, loader: &mut Loader, story: &Loading) -> Result<(), Error> {
        if let Some(saved) = story.fields.get("narrator")? {
            *self = Self::load(loader, &saved, story.next_tick);
        }
        Ok(())
    }
}
