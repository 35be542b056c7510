//! The expressions of the director, endings and patterns, for the walk over all of a scenario's.

use crate::{
    DirectorSpec, Ending, EventSpec, FailureMode, Goal, Interception, Mediation, PooledGoal,
    RoleFilter, SequencePattern, Step, StepPattern,
};
use greenroom_world::{HasExpressions, Owner, Walk, take_apart};

impl HasExpressions for DirectorSpec {
    fn walk<'a>(&'a self, walk: &mut Walk<'a>) {
        take_apart!(
            DirectorSpec { events, goals, pool, nevers, mediation } = self,
            passing over posts, stand_by, fare, budget, salience, survey, joins, reaches
        );
        for event in events {
            take_apart!(
                EventSpec { action, cost, trigger, parts, filters, nudge } = event,
                passing over retry, is_planned
            );
            walk.enter_action(Owner::Event, *action).add(cost).add(trigger).acts(parts).acts(nudge);
            let primed =
                filters.iter().flat_map(|RoleFilter { primed, slot: _, within: _ }| primed);
            walk.enter_action(Owner::Casting, *action).add(primed);
        }
        for pooled in &pool.goals {
            take_apart!(
                PooledGoal { goal, condition, filters, priority } = pooled,
                passing over name, origin, role_count, rest, within, most
            );
            let primed = filters.iter().flat_map(|it| &it.primed);
            walk.enter(Owner::Casting, &goal.scope).add(condition).add(primed).add(priority);
        }
        let goals = goals.iter().chain(pool.goals.iter().map(|it| &it.goal));
        for Goal { scope, when, deadline, text: _, event: _ } in goals {
            walk.enter(Owner::Goal, scope).add(when).enter(Owner::Goal, &[]).deadline(deadline);
        }
        walk.enter(Owner::Goal, &[]).add(nevers);
        let Mediation { modes, interceptions, weights: _, patience: _, prepares_likeliest: _ } =
            mediation;
        for FailureMode { of, act, cost } in modes {
            walk.enter_action(Owner::Mediation, *of).add(cost).acts([act]);
        }
        for rule in interceptions {
            let Interception {
                scope,
                when,
                act,
                cost,
                of: _,
                metres: _,
                retry: _,
                rests_bystanders: _,
            } = rule;
            walk.enter(Owner::Mediation, scope).add(when).add(cost).acts([act]);
        }
    }
}

impl HasExpressions for Ending {
    fn walk<'a>(&'a self, walk: &mut Walk<'a>) {
        let Ending { scope, when, name: _, label: _, on: _, lines: _ } = self;
        walk.enter(Owner::Ending, scope).add(when);
    }
}

impl HasExpressions for SequencePattern {
    fn walk<'a>(&'a self, walk: &mut Walk<'a>) {
        let SequencePattern { steps, scope, within: _, text: _ } = self;
        for Step { pattern, unless, after: _, within: _, text: _ } in steps {
            let patterns = unless.iter().chain([pattern]);
            walk.enter(Owner::Pattern, scope)
                .add(patterns.flat_map(|StepPattern { when, on: _ }| when));
        }
    }
}
