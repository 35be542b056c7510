//! Why a goal of the director's pool was taken up, and why with that cast.

use crate::{ReasonSource, WhyQuery, Witness, casting::CASTS, indented, listed, terms::number};
use greenroom_narrative::{Candidate, PooledGoal, Unfit};
use greenroom_world::{Bindings, CastGoal, Eval, Fillings, GoalNews, Pattern, Sense, Thing};

/// Whether a goal is reached by an event of the sort that is asked about.
fn calls_for(goal: &PooledGoal, not: &Pattern) -> bool {
    goal.goal.event.as_ref().is_some_and(|it| it.action == not.action)
}

impl<'a> Witness<'a> {
    fn pooled(&self, it: &CastGoal) -> &'a PooledGoal {
        &self.compiled.spec.pool.goals[it.goal as usize]
    }

    /// A cast, with all that counted for it and against it.
    fn standing(&self, it: &Candidate) -> String {
        let times = |count: u32| if count == 1 { "once".into() } else { format!("{count} times") };
        let terms = [
            Some(format!("a priority of {}", number(it.priority))),
            it.is_crowded.then(|| "a quarter of that for being where another goal is".into()),
            (it.passed_over > 0).then(|| format!("the goal passed over {}", times(it.passed_over))),
            (it.turns > 0).then(|| format!("its members cast {} before", times(it.turns))),
            (it.obscurity > 0.0).then(|| {
                format!("{} against it for being in little of the story", number(it.obscurity))
            }),
        ];
        format!(
            "{} has {}\n",
            self.director_view().goal_name(&it.goal),
            Vec::from_iter(terms.into_iter().flatten()).join(", ")
        )
    }

    /// The first thing that keeps a cast from a goal, with how many tests it had passed by then.
    fn objection_to(&self, goal: &'a PooledGoal, cast: &Bindings) -> Option<(u32, Unfit<'a>)> {
        let mut truth = Eval::truth(&self.compiled.model, self.world);
        let conditions = goal.filters.iter().flat_map(|it| &it.primed).chain(&goal.condition);
        let mut passed = 0;
        for expr in conditions {
            if let Some(op) = truth.objection(expr, cast) {
                return Some((passed + op, Unfit::Unmet(expr, op)));
            }
            passed += expr.ops.len() as u32;
        }
        goal.filters.iter().find_map(|filter| {
            let (who, radius) = (cast.0[filter.slot], filter.within?);
            let of = radius.of.of(cast);
            let is_far = truth.sense(Sense::Distance, who, of).number() > radius.metres;
            is_far.then_some((passed, Unfit::TooFar(who, of, radius.metres)))
        })
    }
}

impl WhyQuery {
    pub(crate) fn taking_up(&mut self, witness: Witness, chosen: &Candidate, others: &[Candidate]) {
        let (goal, cast) = (witness.pooled(&chosen.goal), chosen.goal.cast);
        let name = witness.director_view().goal_name(&chosen.goal);
        let conditions = goal.filters.iter().flat_map(|it| &it.primed).chain(&goal.condition);
        let grounds = conditions.map(|it| {
            format!(
                "\"{}\" holds\n{}",
                it.source.text,
                witness.in_truth(it, &cast, 0).grounds(it.root())
            )
        });
        let rivals =
            listed(others.iter().map(|it| format!("passed over: {}", witness.standing(it))));
        let reasons = grounds.chain([witness.standing(chosen), rivals]).collect::<String>();
        if let Some(slot) = cast.things().position(|it| it == witness.who) {
            let (who, role, origin) = (witness.name(), &goal.roles()[slot].name, &goal.origin);
            let head =
                format!("the director casts {who}, as \"{role}\", in the goal {name} ({origin})");
            self.note(witness, &format!("{head}\n{}", indented(&reasons, 2)));
        }
        for own in others.iter().filter(|it| it.goal.cast.0.contains(&witness.who)) {
            if self.not.as_ref().is_some_and(|not| calls_for(witness.pooled(&own.goal), not)) {
                let standings = indented(&[own, chosen].map(|it| witness.standing(it)).concat(), 2);
                self.object(
                    witness,
                    ReasonSource::Pool(own.goal.goal),
                    format!("{name} was taken up first\n{standings}"),
                );
            }
        }
        let reasons = format!(
            "that was taken up at {} ({})\n{}",
            witness.time(),
            goal.origin,
            indented(&reasons, 2)
        );
        self.choices.insert(chosen.goal, reasons);
    }

    pub(crate) fn goal_ended(&mut self, witness: Witness, goal: &CastGoal, news: &GoalNews) {
        self.choices.remove(goal);
        let (GoalNews::Dropped(why), true) = (news, goal.cast.0.contains(&witness.who)) else {
            return;
        };
        let account =
            format!("the director drops {}: {why}", witness.director_view().goal_name(goal));
        self.note(witness, &account);
        if self.not.as_ref().is_some_and(|not| calls_for(witness.pooled(goal), not)) {
            self.object(witness, ReasonSource::Pool(goal.goal), account);
        }
    }
}

/// For each goal of the pool that calls for an event, what keeps the character from it as the story stands.
pub(crate) fn uncast(witness: Witness, not: &Pattern) -> Vec<String> {
    let (world, who) = (witness.world, [witness.who]);
    let account = |goal: &PooledGoal| {
        let members = |slot: usize| world.roster().members(goal.roles()[slot].kind);
        let slots = 0..goal.roles().len();
        let with = |own: usize| {
            let roles = slots
                .clone()
                .map(|slot| (slot, if slot == own { &who[..] } else { members(slot) }));
            let is_sound = |cast: &Bindings| {
                let is_once = |it: Thing| cast.things().filter(|&other| other == it).count() == 1;
                cast.things().all(|it| world.in_play(it) && is_once(it))
            };
            Fillings::new(Bindings::default(), roles).take(CASTS).filter(is_sound)
        };
        let casts =
            slots.clone().filter(|&slot| members(slot).contains(&witness.who)).flat_map(with);
        let judged = casts.map(|cast| (witness.objection_to(goal, &cast), cast));
        let (objection, cast) =
            judged.min_by_key(|(it, _)| it.map(|(passed, _)| std::cmp::Reverse(passed)))?;
        let head = format!("at {}, the goal {} ({})", witness.time(), goal.name, goal.origin);
        Some(match objection {
            _ if witness.compiled.model.is_player(witness.who) => {
                format!("{head} is never cast with the player")
            }
            Some((_, unfit)) => format!(
                "{head} has no cast with {}\n{}",
                witness.name(),
                indented(&witness.unfit(&cast, unfit), 2)
            ),
            None => format!(
                "{head} could have {} in it, and waits for its turn, for room, or for its rest to end",
                witness.name()
            ),
        })
    };
    witness
        .compiled
        .spec
        .pool
        .goals
        .iter()
        .filter(|it| calls_for(it, not))
        .filter_map(account)
        .collect()
}
