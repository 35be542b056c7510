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
use greenroom_narrative::{Director, IsFree, Manner, Ruling, Sandbox};
use greenroom_world::{Act, Budget, Channels, Event, Failure, Phase, Rank, Spender};

fn ask<T>(
    tick: &mut TickContext,
    work: impl FnOnce(&mut Director, &mut Sandbox, &mut Budget, IsFree) -> T,
) -> T {
    consult(&mut tick.sources.director, &mut tick.cx, work)
}

fn has_goals(tick: &TickContext) -> bool {
    tick.cx.compiled.spec.has_goals()
}

/// Has the director rule on an attempt. What is to be performed for it is proposed, unless it is a step of a plan.
pub(crate) fn mediate(tick: &mut TickContext, act: Act, manner: Manner) -> Ruling {
    if has_goals(tick) {
        return ask(tick, |director, story, budget, is_free| {
            director.rule(story, budget, (act, manner), is_free)
        });
    } else if manner == Manner::Proposed {
        rulings::propose(&mut tick.cx, act);
    }
    Ruling::Allowed
}

/// Goes on with the rulings that an earlier tick could not pay for. True if anything has come of that.
pub(super) fn weigh_on(tick: &mut TickContext) -> bool {
    ask(tick, |director, story, budget, is_free| director.weigh_on(story, budget, is_free))
}

/// Drops an attempt that will not be carried out after all.
pub(crate) fn forget(tick: &mut TickContext, act: &Act) {
    ask(tick, |director, _, _, _| director.forget(act));
}

/// Whether an attempt must wait for what its player, or the game, began.
fn is_occupied(tick: &TickContext, act: &Act) -> bool {
    let (runner, director, world) = (&*tick.cx.runner, &tick.sources.director, tick.cx.world());
    let mut holds = runner.claims().holds(act.performer(), Channels::ALL);
    holds.any(|hold| hold.rank >= Rank::Player)
        || (has_goals(tick) && director.must_wait(director_view(tick.cx.compiled, world), act))
}

/// Has the director rule on what the player has attempted, and proposes what comes of it. True if any attempt was taken up.
pub(super) fn propose_attempts(tick: &mut TickContext) -> bool {
    let waiting = tick.sources.player.attempts.len();
    // Those whose later attempts must wait for an earlier one.
    let (mut at, mut busy) = (0, Vec::new());
    while let Some(&act) = tick.sources.player.attempts.get(at) {
        let who = act.performer();
        let embodied = !tick.cx.model.is_unseen(who);
        if busy.contains(&who) {
            at += 1;
            continue;
        } else if is_occupied(tick, &act) {
            // The game may never let that go on, so it gives way to what the player wants now.
            let (runner, mut stage) = tick.cx.stage();
            if runner.drop_stalled(&mut stage, who) {
                return true;
            } else if tick.cx.model.players.len() == 1 {
                break;
            }
            busy.push(who);
            continue;
        } else if has_goals(tick) && tick.cx.budget.left(Spender::Rulings) == 0 {
            tick.sources.player.is_short = true;
            break;
        }
        tick.sources.player.attempts.remove(at);
        let failure = tick.cx.world().inability(tick.cx.model, who);
        let failure = failure.or_else(|| (!is_thinkable(tick, &act)).then_some(Failure::Unthought));
        if let Some(failure) = failure {
            refuse(tick, act, failure);
            continue;
        }
        if let Ruling::Constituent(event) = mediate(tick, act, Manner::Proposed) {
            ask(tick, |director, story, _, is_free| {
                director.begin_step(story.view(), event, is_free)
            });
        }
        // Each is ruled on in the world that the last has left.
        if embodied || has_goals(tick) {
            break;
        }
    }
    tick.sources.player.attempts.len() < waiting
}

/// Fails an attempt that never comes to the stage.
pub(super) fn refuse(tick: &mut TickContext, act: Act, failure: Failure) {
    rulings::overrule(&mut tick.cx, &act, failure);
    let place = tick.cx.world().place_of(act.performer());
    tick.cx.write(place, Event::Act { phase: Phase::Failed, act, failure: Some(failure) });
    tick.watchers.sifter.sift(&mut tick.cx, Phase::Failed, &act);
}

/// The event of the plan that was waiting for an act which the game has already played.
pub(crate) fn step_for(tick: &mut TickContext, act: &Act) -> Option<Act> {
    has_goals(tick).then(|| {
        ask(tick, |director, story, _, _| director.step_for(story.view(), act, &|_, _| true))
    })?
}

/// Commits what `play` does as the whole of such an event.
pub(crate) fn within(
    tick: &mut TickContext,
    event: Option<Act>,
    play: impl FnOnce(&mut TickContext),
) {
    let Some(event) = event else { return play(tick) };
    ask(tick, |director, story, _, _| director.count_step(story.view(), event));
    let (runner, mut stage) = tick.cx.stage();
    runner.stage_event(&mut stage, directed(event), true);
    reports::commit_all(tick);
    play(tick);
    let (runner, mut stage) = tick.cx.stage();
    runner.end_act(&mut stage, Director::ID, &event, Outcome::Done);
    reports::commit_all(tick);
}

/// Whether the player's character could think of this, if it is a task that they need a reason for.
pub(super) fn is_thinkable(tick: &mut TickContext, act: &Act) -> bool {
    let social = social(tick.cx.compiled, tick.cx.world());
    tick.cx.compiled.rules.needs_a_reason.get(act.action.index()) != Some(&true)
        || social.gives_reason_for(act)
}
