//! Why each step of a plan can be taken: its causal links, and the partial order that they leave.

use super::forecast::{Forecast, Outcome};
use crate::{
    DirectorView,
    planner::{Cond, Val},
};
use alloc::{collections::BTreeSet, string::String, vec, vec::Vec};
use greenroom_world::{Fact, Value};

/// A fact that must keep its value from one step to another. Steps are counted along the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    /// The step that needs it, or that reaches a goal which does.
    pub to: usize,
    /// The step that makes it so. None if it is so already.
    pub from: Option<usize>,
    /// The fact that is needed.
    pub fact: Fact,
    /// The value that the plan gives it, or finds it with.
    pub value: Value,
    /// Whether some other values would do as well.
    pub is_loose: bool,
}

impl Link {
    /// The link in the writer's language: a statement, or for a loose link only the name of the fact.
    pub fn words(&self, view: DirectorView) -> String {
        let notation = view.notation();
        if self.is_loose {
            notation.fact(self.fact)
        } else {
            notation.statement(self.fact, self.value)
        }
    }
}

/// The links of a plan that is being played forward.
struct Tracer<'a> {
    forecast: &'a Forecast,
    /// By variable, the last step to have changed it.
    makers: Vec<Option<usize>>,
    links: Vec<Link>,
}

impl Tracer<'_> {
    fn need(&mut self, to: usize, cond: &Cond, state: &[Val]) {
        let vars = &self.forecast.event_cache.vars;
        for (fact, is_exact) in vars.support(&self.forecast.task.view(state), cond) {
            let var = vars.var(fact);
            let (from, value) =
                (self.makers[var as usize], vars.meaning(var, state[var as usize]).1);
            let link = Link { to, from, fact, value, is_loose: !is_exact };
            self.links.extend((from != Some(to)).then_some(link));
        }
    }

    fn take(&mut self, step: usize, outcome: &mut Outcome) -> Option<()> {
        let (forecast, before, reached) = (self.forecast, outcome.state.clone(), outcome.reached);
        let entry = &forecast.entries[step];
        self.need(step, &entry.whole.operator.when, &before);
        for effect in &entry.operator().effects {
            if forecast.task.view(&before).holds(&effect.when) {
                self.need(step, &effect.when, &before);
            }
        }
        forecast.take(step, outcome)?;
        for (var, _) in before.iter().zip(&outcome.state).enumerate().filter(|(_, (a, b))| a != b) {
            self.makers[var] = Some(step);
        }
        for goal in (reached..outcome.reached).filter(|it| !forecast.overtaken.contains(it)) {
            for when in
                entry.whole.meeting(goal).into_iter().chain(&forecast.event_cache.goals[goal])
            {
                self.need(step, when, &outcome.state);
            }
        }
        Some(())
    }
}

impl Forecast {
    /// In order, as far as the plan can be played.
    pub(super) fn links(&self) -> Vec<Link> {
        let mut tracer =
            Tracer { forecast: self, makers: vec![None; self.task.start.len()], links: Vec::new() };
        let mut outcome = self.outset();
        self.steps().try_for_each(|step| tracer.take(step, &mut outcome));
        tracer.links.sort_unstable();
        tracer.links.dedup_by_key(|link| (link.to, link.from, link.fact));
        tracer.links
    }

    /// For each step, all that must be done before it: those that it rests on, those that it would
    /// harm, and those that have one of its characters or props.
    pub(super) fn forerunners(&self, links: &[Link]) -> Vec<BTreeSet<usize>> {
        let writes = |step: usize| {
            let effects = self.entries[step].operator().effects.iter();
            Vec::from_iter(effects.map(|effect| self.event_cache.vars.fact(effect.var)))
        };
        let mut all: Vec<BTreeSet<usize>> = Vec::new();
        for (step, entry) in self.entries.iter().enumerate() {
            let own = writes(step);
            let linked = links.iter().filter_map(|link| match link.to {
                to if to == step => link.from,
                to => (to < step && own.contains(&link.fact)).then_some(to),
            });
            let clashes = |&other: &usize| {
                self.entries[other].things.iter().any(|thing| entry.things.contains(thing))
                    || writes(other).iter().any(|fact| own.contains(fact))
            };
            let direct = linked.chain((0..step).filter(clashes));
            all.push(direct.flat_map(|other| all[other].iter().copied().chain([other])).collect());
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        director::forecast::tests::{event, forecast, sets},
        fixture::{fact, is},
    };

    fn ends(forecast: &Forecast) -> Vec<(Option<usize>, usize, Fact)> {
        forecast.links().iter().map(|link| (link.from, link.to, link.fact)).collect()
    }

    #[test]
    fn a_link_is_from_the_last_step_that_changed_its_fact_or_else_from_the_start() {
        let steps = [sets(0), sets(0), event(Cond::all([is(0, 1), is(2, 0)]), 1, 1)];
        assert_eq!(
            ends(&forecast(steps, &[is(1, 1)])),
            [(None, 2, fact(2)), (Some(0), 2, fact(0))]
        );
    }

    #[test]
    fn a_goal_is_needed_by_the_step_that_reaches_it() {
        let forecast = forecast([sets(0), sets(1)], &[Cond::all([is(0, 1), is(1, 1)])]);
        assert_eq!(ends(&forecast), [(Some(0), 1, fact(0))]);
    }

    #[test]
    fn a_choice_rests_only_on_a_part_that_holds() {
        let steps = [sets(0), event(Cond::any([is(0, 1), is(2, 1)]), 1, 1)];
        assert_eq!(ends(&forecast(steps, &[is(1, 1)])), [(Some(0), 1, fact(0))]);
    }

    #[test]
    fn a_step_comes_after_all_that_it_rests_on_and_all_that_it_would_harm() {
        let steps = [sets(0), event(Cond::all([is(0, 1), is(2, 0)]), 1, 1), sets(3), sets(2)];
        let forecast = forecast(steps, &[is(2, 1)]);
        let forerunners = forecast.forerunners(&forecast.links()).into_iter().map(Vec::from_iter);
        assert_eq!(Vec::from_iter(forerunners), [vec![], vec![0], vec![], vec![0, 1]]);
    }
}
