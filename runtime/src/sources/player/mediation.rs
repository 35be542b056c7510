//! The player's attempts, from their queue to the stage, by way of the director's ruling.

use super::rulings;
use crate::{
    sources::{
        Listed,
        director::{consult, directed, director_view},
        narrator::social,
    },
    tick::{TickContext, reports},
};
use greenroom_behaviors::Outcome;
use greenroom_narrative::{Director, IsFree, Ruling, Sandbox};
use greenroom_world::{Act, Channels, Event, Failure, Phase, Rank, Thing};

fn ask<T>(
    tick: &mut TickContext,
    work: impl FnOnce(&mut Director, &mut Sandbox, IsFree) -> T,
) -> T {
    consult(&mut tick.sources.director, &mut tick.cx, work)
}

fn has_goals(tick: &TickContext) -> bool {
    tick.cx.compiled.spec.has_goals()
}

pub(crate) fn mediate(tick: &mut TickContext, act: Act) -> Ruling {
    if !has_goals(tick) {
        return Ruling::Allowed;
    }
    ask(tick, |director, story, is_free| director.rule(story, act, is_free))
}

pub(crate) fn head_off(tick: &mut TickContext, attempt: &Act, ruling: Ruling) {
    let playing = match ruling {
        Ruling::Allowed if has_goals(tick) => *attempt,
        Ruling::Instead(mode) => mode,
        Ruling::Allowed | Ruling::Constituent(_) => return,
    };
    ask(tick, |director, story, is_free| director.head_off(story, (attempt, &playing), is_free));
}

/// Whether the player has yet to finish what they, or the game, began.
fn is_occupied(tick: &TickContext, who: Thing) -> bool {
    let (runner, director, world) = (&*tick.cx.runner, &tick.sources.director, tick.cx.world());
    let mut holds = runner.claims().holds(who, Channels::ALL);
    holds.any(|hold| hold.rank >= Rank::Player)
        || (has_goals(tick) && director.has_the_player(director_view(tick.cx.compiled, world)))
}

/// Has the director rule on what the player has attempted, and proposes what comes of it. True if any attempt was taken up.
pub(super) fn propose_attempts(tick: &mut TickContext) -> bool {
    let waiting = tick.sources.player.attempts.len();
    while let Some(&act) = tick.sources.player.attempts.front() {
        let who = act.performer();
        let embodied = !tick.cx.model.is_unseen(who);
        if is_occupied(tick, who) {
            break;
        }
        tick.sources.player.attempts.pop_front();
        let is_absent = embodied && !tick.cx.world().in_play(who);
        if is_absent || !is_thinkable(tick, &act) {
            let failure = if is_absent { Failure::Missing(who) } else { Failure::Unthought };
            rulings::overrule(&mut tick.cx, &act, failure);
            tick.cx.write(
                tick.cx.world().place_of(who),
                Event::Act { phase: Phase::Failed, act, failure: Some(failure) },
            );
            tick.watchers.sifter.sift(&mut tick.cx, Phase::Failed, &act);
            continue;
        }
        let ruling = mediate(tick, act);
        match ruling {
            Ruling::Allowed => rulings::propose(&mut tick.cx, act),
            Ruling::Instead(mode) => rulings::substitute(&mut tick.cx, &act, mode),
            Ruling::Constituent(event) => ask(tick, |director, story, is_free| {
                director.begin_step(story.view(), event, is_free)
            }),
        }
        // Afterwards, so that the player has set out by the time that anyone stops them.
        head_off(tick, &act, ruling);
        // Each is ruled on in the world that the last has left.
        if embodied || has_goals(tick) {
            break;
        }
    }
    tick.sources.player.attempts.len() < waiting
}

/// The event of the plan that was waiting for an act which the game has already played.
pub(crate) fn step_for(tick: &mut TickContext, act: &Act) -> Option<Act> {
    has_goals(tick).then(|| {
        ask(tick, |director, story, _| director.step_for(story.view(), act, &|_, _| true))
    })?
}

/// Commits what `play` does as the whole of such an event.
pub(crate) fn within(
    tick: &mut TickContext,
    event: Option<Act>,
    play: impl FnOnce(&mut TickContext),
) {
    let Some(event) = event else { return play(tick) };
    ask(tick, |director, story, _| director.count_step(story.view(), event));
    let (runner, mut stage) = tick.cx.stage();
    runner.stage_event(&mut stage, directed(event), true);
    reports::commit_all(tick);
    play(tick);
    let (runner, mut stage) = tick.cx.stage();
    runner.end_act(&mut stage, Director::ID, &event, Outcome::Done);
    reports::commit_all(tick);
}

/// Whether the player's character could think of this, if it is a task that they need a reason for.
fn is_thinkable(tick: &mut TickContext, act: &Act) -> bool {
    let social = social(tick.cx.compiled, tick.cx.world());
    tick.cx.compiled.rules.needs_a_reason.get(act.action.index()) != Some(&true)
        || tick
            .sources
            .narrator
            .options(social, act.performer(), &[])
            .iter()
            .any(|it| it.act == *act)
}
