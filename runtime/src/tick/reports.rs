//! Takes what the runner reports to the committer, and tells the sources and the watchers before and after.

use super::{TickContext, prefetch};
use crate::{
    commit::{Occurrence, Witnesses},
    traces::TracedDecision,
};
use greenroom_agents::ActContext;
use greenroom_behaviors::{EndedAct, Outcome, Report};
use greenroom_world::{Act, ActKey, Event, Family, Phase};

/// Commits all that has come about, until nothing is left to report and every change has been heard.
#[inline(always)]
pub(crate) fn commit_all(tick: &mut TickContext) {
    // Half of the calls find nothing, and this saves them a large frame.
    if tick.cx.has_anything_to_commit() {
        commit_each(tick);
    } else {
        tick.sources.each(|source| source.after_changes(&tick.cx, ActKey::default()));
    }
}

#[inline(never)]
fn commit_each(tick: &mut TickContext) {
    loop {
        if tick.cx.has_changes() {
            spread_changes(tick);
        }
        let cause = tick.cx.forget_changes();
        tick.sources.each(|source| source.after_changes(&tick.cx, cause));
        prefetch::cues(tick);
        let (runner, mut stage) = tick.cx.stage();
        match &runner.next_report(&mut stage) {
            Some(report) => commit_report(tick, report),
            None if tick.cx.has_changes() => {}
            None => match tick.cx.next_pattern() {
                Some(pattern) => commit_at_once(tick, pattern),
                None => return,
            },
        }
    }
}

/// Wakes whoever was watching what has changed. What they notice may be a change in its turn.
#[inline(never)]
fn spread_changes(TickContext { cx, sources, watchers, .. }: &mut TickContext) {
    let mut next = 0;
    while let Some(change) = cx.change(next) {
        next += 1;
        cx.follow(change);
        watchers.on_change(cx, change);
        sources.each(|source| source.on_change(cx, change));
    }
}

fn commit_report(tick: &mut TickContext, report: &Report) {
    let cx = &mut tick.cx;
    tick.sources.each(|source| source.on_report(cx, report));
    match *report {
        Report::Started { act, chain, luck } => {
            if cx.model.action(act.action).event.is_some() {
                cx.begin_event(&act, luck);
            }
            let scene = ActContext::of(cx.model, cx.world(), act, true);
            commit(
                tick,
                &Occurrence { scene, phase: Phase::Started, chain, failure: None, luck: 0 },
            );
        }
        Report::Ended(EndedAct { act, chain, outcome, met, luck, family, .. }) => {
            cx.attribute_to(family);
            let (phase, failure) = match outcome {
                Outcome::Done => (Phase::Done, None),
                Outcome::Failed(failure) => (Phase::Failed, Some(failure)),
                Outcome::Cancelled | Outcome::Withdrawn => (Phase::Cancelled, None),
                Outcome::Refused => return,
            };
            let scene = ActContext::of(cx.model, cx.world(), act, met);
            commit(tick, &Occurrence { scene, phase, chain, failure, luck });
        }
        Report::Entering { who, place } => {
            cx.attribute_to(cx.runner.family_of(who));
            cx.walk_into(who, place);
        }
        Report::Answered { act, within, ref weighing } => {
            cx.attribute_to(cx.runner.family_of_act(within));
            if cx.out.subject() == act.performer()
                && let Some(within) = cx.runner.scoped(within)
            {
                cx.trace(TracedDecision::Answer { act, within, weighing: weighing.clone() });
            }
            commit_at_once(tick, act);
        }
        Report::Effect { scope, within, node, luck } => {
            cx.attribute_to(cx.runner.family_of_act(within));
            let act = cx.runner.acts().act(within).unwrap_or(scope);
            let scene = ActContext::of(cx.model, cx.world(), act, true);
            if let Some(effect) = cx.model.action(act.action).play.nodes[node as usize].op.effect()
            {
                cx.apply(effect, &scope.cast, luck, Witnesses::Of(&scene));
            }
        }
        Report::Told(fact, ref datum) => cx.take_answer(fact, datum),
        Report::Offered(answers) => {
            let asked = answers.of(&cx.out.journal.answers).first().map(|it| it.act.performer());
            if let Some(event) = asked.and_then(|it| cx.runner.acts().act(cx.runner.family_of(it)))
            {
                cx.notice_meeting(&event);
            }
        }
        Report::Balked { .. } | Report::Strayed { .. } | Report::Freed(_) => {}
    }
}

/// Commits an act that has taken place in the game, from its start to its end.
pub(crate) fn commit_happening(tick: &mut TickContext, act: Act) {
    let at = tick.cx.model.target_of(&act);
    if let Some(place) = at.filter(|&at| tick.cx.world().def(at).family == Family::Place) {
        tick.cx.teleport(act.performer(), place);
    }
    commit_unperformed(tick, act, Phase::Started, 0);
    commit_at_once(tick, act);
}

/// Commits the end of an act that nobody has performed.
#[inline(never)]
fn commit_at_once(tick: &mut TickContext, act: Act) {
    let luck = tick.cx.world().mix_names(tick.cx.input_luck(), act.cast.things());
    commit_unperformed(tick, act, Phase::Done, luck);
}

fn commit_unperformed(tick: &mut TickContext, act: Act, phase: Phase, luck: u64) {
    let place = tick.cx.world().scene_of(tick.cx.model, &act).0;
    tick.cx.write(place, Event::Act { phase, act, failure: None });
    let scene = ActContext::of(tick.cx.model, tick.cx.world(), act, true);
    commit(tick, &Occurrence { scene, phase, chain: 0, failure: None, luck });
}

#[inline(always)]
fn commit(TickContext { cx, sources, watchers, .. }: &mut TickContext, occurrence: &Occurrence) {
    let (act, phase) = (occurrence.scene.act(), occurrence.phase);
    // Perceivers are those who were there before the effect moved anyone.
    sources.each(|source| source.before_effect(cx, occurrence));
    if phase != Phase::Started || cx.records(act) {
        cx.commit(occurrence);
    }
    watchers.after_effect(cx, phase, act);
    sources.each(|source| source.after_effect(cx, phase, act));
}
