//! The narrator, as a source: when all is quiet, it gives the idle something to say or do.

use super::{Listed, Loading, Source, Turn, player::Player};
use crate::{
    Error, commit::Committer, compiled::Compiled, stored::Fields, tick::TickContext,
    traces::TracedDecision,
};
use greenroom_behaviors::{EndedAct, Outcome, Report};
use greenroom_talk::{Narration, Narrator, Occupation, SocialView};
use greenroom_world::{Act, Change, Channels, Fault, Loader, Rank, Spender, Tick, World};

pub(crate) fn social<'a>(compiled: &'a Compiled, world: &'a World) -> SocialView<'a> {
    SocialView { model: &compiled.model, rules: &compiled.rules, world }
}

/// The narrator's acts and the player's.
fn under_way(cx: &Committer) -> Vec<Act> {
    let acts = cx.runner.acts();
    acts.of(Narrator::ID).chain(acts.of(Player::ID)).copied().collect()
}

/// Has old news forgotten, and the player's character think of ways to their goals. True if that was due.
fn keep_house(narrator: &mut Narrator, cx: &mut Committer) -> bool {
    let Some(ponders) = narrator.take_chores(social(cx.compiled, cx.world())) else { return false };
    let (model, left) = (cx.model, cx.budget.left(Spender::Narrator));
    let topics = under_way(cx).into_iter().filter_map(|act| model.topics.within(&act.cast));
    let being_told = Vec::from_iter(topics.map(|topic| model.topics.split(&topic).1));
    let mut learning = cx.learning();
    learning.forget_old_news(&being_told, left / 2);
    for player in model.players.iter().filter(|_| ponders) {
        if learning.think_again(player.thing) {
            narrator.let_player_ponder();
        }
    }
    let work = learning.work;
    cx.budget.spend(Spender::Narrator, work);
    true
}

/// Keeps house, or else gives the idle something to say. True if anything has come of it.
#[inline(never)]
fn take_turn(narrator: &mut Narrator, cx: &mut Committer) -> bool {
    if keep_house(narrator, cx) {
        return true;
    } else if narrator.next_turn(&cx.compiled.rules, cx.now()) != Some(cx.now()) {
        return false;
    }
    let (model, world, runner) = (cx.model, cx.world(), &*cx.runner);
    let holds = |who| runner.claims().holds(who, Channels::ALL);
    let is_idle = |who| {
        holds(who).next().is_none() && runner.is_free(model, who) && !world.is_inert(model, who)
    };
    let can_listen = |who| {
        holds(who).all(|hold| hold.yields_to(Rank::Social, true)) && !world.is_inert(model, who)
    };
    let occupation =
        Occupation { is_idle: &is_idle, can_listen: &can_listen, under_way: &under_way(cx) };
    let (left, subject) = (cx.budget.left(Spender::Narrator), cx.out.subject());
    let Narration { chosen, ratings, at_a_loss, work } =
        narrator.narrate(social(cx.compiled, world), occupation, left, subject);
    if !ratings.is_empty() {
        cx.trace(TracedDecision::Talk { ratings, chosen: chosen.clone() });
    }
    let mut learning = cx.learning();
    let has_learnt = at_a_loss.into_iter().fold(false, |any, who| learning.think_again(who) | any);
    let work = work + learning.work;
    cx.budget.spend(Spender::Narrator, work);
    chosen.iter().for_each(|&act| cx.propose(Narrator::proposal(act, Rank::Social)));
    has_learnt || !chosen.is_empty()
}

impl Source for Narrator {
    fn turn() -> Turn {
        Turn::Idle
    }

    #[inline(always)]
    fn propose(TickContext { cx, sources, .. }: &mut TickContext) -> Result<bool, Fault> {
        Ok(cx.has_talk() && take_turn(&mut sources.narrator, cx))
    }

    fn next_due(&self, compiled: &Compiled, now: Tick) -> Option<Tick> {
        if compiled.model.topics.is_empty() { None } else { self.next_due(&compiled.rules, now) }
    }

    fn begin_tick(&mut self, _: &Compiled, _: Tick) {
        self.begin_tick();
    }

    #[inline(always)]
    fn on_report(&mut self, cx: &mut Committer, report: &Report) {
        match *report {
            Report::Ended(EndedAct { act, source, outcome, .. }) if cx.has_talk() => {
                let was_talk = matches!(source, Self::ID | Player::ID);
                self.hear_end(social(cx.compiled, cx.world()), &act, was_talk);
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

    #[inline(always)]
    fn on_change(&mut self, cx: &Committer, change: Change) {
        if cx.has_talk() {
            self.hear(social(cx.compiled, cx.world()), change);
        }
    }

    fn forget(&mut self, _: &mut Committer, things: &[greenroom_world::Thing]) {
        self.forget_things(things);
    }

    fn save(&self, world: &World, compiled: &Compiled, fields: &mut Fields) {
        if !compiled.rules.is_empty() {
            fields.put("narrator", &self.save(world.saver(&compiled.model)));
        }
    }

    fn load(&mut self, loader: &mut Loader, story: &Loading) -> Result<(), Error> {
        let saved = story.fields.get("narrator")?;
        *self = Self::load(loader, saved.as_ref(), story.world, story.next_tick);
        Ok(())
    }
}
