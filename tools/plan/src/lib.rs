//! The director's plan for a whole story.
//!
//! [`Planning`] solves it, and puts the plan and its policy in words. **Internal:** depend on `greenroom`.

mod policy;

use greenroom_narrative::{
    DirectorView, NoPlan, Objective, Solution, audition, first_plan, schedule, solve,
};
use greenroom_planner::{Progress, Task};
use greenroom_runtime::{Error, ErrorKind, Story, explain};
use greenroom_world::{Act, limits::Limit};
use std::fmt::Write;

/// Asks the director about a story's goals, and puts its answers in words.
pub struct Planning<'a> {
    story: &'a Story,
    view: DirectorView<'a>,
    objective: Objective,
}

impl<'a> Planning<'a> {
    /// For every goal of the list, from the story as it stands.
    pub fn of(story: &'a Story) -> Result<Self, Error> {
        let view = story.director_view();
        if view.spec.goals.is_empty() {
            return Err(Error::bad_input(if view.spec.has_goals() {
                "this scenario has only a pool of goals, and no list to plan for as a whole"
            } else {
                "this scenario has no <director> with a <goal>, so there is nothing to plan"
            }));
        }
        Ok(Self { story, view, objective: Objective::List })
    }

    /// For each goal of the pool, with the cast that it would have if it were taken up now: a heading, and the
    /// question to ask, unless it has no cast.
    pub fn of_the_pool(story: &'a Story) -> Vec<(String, Option<Self>)> {
        let view = story.director_view();
        let candidates = audition(view);
        let entry = |(index, goal): (u32, &greenroom_narrative::PooledGoal)| {
            let Some(it) = candidates.iter().find(|it| it.goal.goal == index) else {
                return (format!("{}: it has no cast as the story opens", goal.name), None);
            };
            let heading = format!(
                "{}, at a priority of {}:",
                view.goal_name(&it.goal),
                (it.priority * 100.0).round() / 100.0
            );
            (heading, Some(Self { story, view, objective: Objective::Pooled(it.goal) }))
        };
        (0..).zip(&view.spec.pool.goals).map(entry).collect()
    }

    /// With `everyone`, a crowd is not cut down to a shortlist.
    pub fn solve(
        &self,
        everyone: bool,
        search: impl FnMut(&Task) -> Progress,
    ) -> Result<Solution, Error> {
        let fault =
            |fault| explain::fault(self.story.scenario().compiled(), self.view.world, &fault);
        solve(self.view, self.objective, everyone, search).map_err(fault)
    }

    /// The plan that the director would begin with.
    pub fn as_in_play(&self) -> Result<Solution, Error> {
        Ok(match self.solve(false, first_plan)? {
            Solution::Unfinished => Solution::None(NoPlan::at(Limit::DirectorWork)),
            solution => solution,
        })
    }

    /// The error for a search that has given up at a limit. `advice` is what would take it further, if anything would.
    pub fn gave_up(why: &str, advice: Option<&str>) -> Error {
        let advice = advice.map(|it| format!("; {it}")).unwrap_or_default();
        Error::new(
            ErrorKind::OutOfBudget,
            format!("gave up, though there may be a plan: {why}{advice}"),
        )
    }

    /// Whether the scenario has a player.
    pub fn has_player(&self) -> bool {
        !self.view.model.players.is_empty()
    }

    /// The work that the story has spent on searches for rulings.
    pub fn ruling_work(&self) -> u64 {
        self.story.director().ruling_work()
    }

    /// Grows a story's whole policy tree, as play would in time.
    pub fn prepare(story: &mut Story) {
        story.prepare_rulings();
    }

    /// An event to a line, in numbered rounds.
    pub fn show(&self, plan: &[Act]) -> String {
        let (mut text, name) =
            (String::new(), |act| self.view.world.notation(self.view.model).act(act));
        for (number, round) in (1..).zip(&schedule(self.view, self.objective, plan)) {
            for (index, (act, whole)) in round.iter().enumerate() {
                let (number, whole) = (
                    if index == 0 { format!("{number}.") } else { String::new() },
                    whole.as_ref().map(|whole| format!("  in {}", name(whole))),
                );
                // A string takes all that it is given.
                let _ = writeln!(text, "{number:>4} {}{}", name(act), whole.unwrap_or_default());
            }
        }
        text
    }
}
