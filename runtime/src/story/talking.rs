//! Talk's part in a tick: what is told and witnessed, goals that are reached, and the narrator's turn.

use super::{
    commit::Witnesses,
    tick::{State, TickContext},
};
use crate::{compiled::Compiled, traces::TracedDecision};
use greenroom_agents::ActContext;
use greenroom_behaviors::{Outcome, Proposal};
use greenroom_talk::SocialView;
use greenroom_world::{
    ANYTHING, Act, Bindings, Channels, Eval, Event, Failure, Fault, Rank, Sense, Telling, Thing,
    World, Write, first_mistake, limits,
};

pub(super) fn social<'a>(compiled: &'a Compiled, world: &'a World) -> SocialView<'a> {
    SocialView { model: &compiled.model, rules: &compiled.rules, world }
}

impl TickContext<'_> {
    #[inline]
    pub(super) fn has_talk(&self) -> bool {
        !self.model.topics.is_empty()
    }

    fn talkers_at(&mut self, scene: &ActContext, by: Option<Sense>) -> Vec<(Thing, Act)> {
        let model = self.model;
        self.onlookers(scene, by, |world, who| world.is_talker(model, who))
    }

    /// What an effect tells, to whoever overhears too, each with whether its teller knows it.
    pub(super) fn tellings(
        &mut self,
        writes: &[Write],
        witnesses: Witnesses,
    ) -> Vec<(Telling, bool)> {
        let mut tellings = Vec::new();
        for write in writes {
            let Write::Tell(telling) = *write else { continue };
            let is_known = telling.holds
                && Eval::truth(self.model, &self.state.world).has_heard(
                    telling.from,
                    ANYTHING,
                    &telling.topic,
                );
            let (mut hearers, is_aloud) = (vec![telling.who], telling.is_aloud);
            if let Witnesses::Of(scene) = witnesses
                && is_aloud
            {
                let others =
                    self.talkers_at(scene, Some(Sense::Hears)).into_iter().map(|(who, _)| who);
                hearers.extend(others.filter(|&who| who != telling.who && who != telling.from));
            }
            for who in hearers {
                let topic = if is_aloud {
                    self.state.world.mishear(self.model, who, &telling.topic)
                } else {
                    telling.topic
                };
                first_mistake(&telling.topic, &topic)
                    .into_iter()
                    .for_each(|it| self.note_mistake(who, it));
                tellings
                    .push((Telling { who, topic, ..telling }, is_known && topic == telling.topic));
            }
        }
        tellings
    }

    /// Those who perceive a task learn that it was done, or of the obstacle that it met.
    pub(super) fn witness_task(&mut self, scene: &ActContext, failure: Option<Failure>) {
        let (model, act) = (self.model, scene.act());
        let (action, Some(task)) = (model.action(act.action), model.task_of(act)) else { return };
        let obstacle =
            action.obstacles.iter().find(|it| failure == Some(Failure::Unsuccessful(it.conjunct)));
        let predicate = match (failure, obstacle, &action.when) {
            (None, ..) => model.topics.predicates.finished,
            (_, Some(obstacle), _) => obstacle.head,
            (Some(Failure::Unmet(_)), _, Some(when)) => {
                return self.state.world.learning(model).discover(
                    act.performer(),
                    (when, &act.cast),
                    false,
                );
            }
            _ => return,
        };
        for (who, seen) in self.talkers_at(scene, None) {
            first_mistake(&act.cast, &seen.cast)
                .into_iter()
                .for_each(|it| self.note_mistake(who, it));
            let (world, topic) =
                (&mut self.state.world, seen.cast.behind(task.0[0]).behind(predicate));
            world
                .learning(model)
                .impart(Telling { who, from: who, topic, holds: true, is_aloud: false }, true);
            obstacle
                .into_iter()
                .for_each(|it| world.learning(model).discover(who, (&it.when, &seen.cast), true));
        }
        if failure.is_none() {
            self.state.world.learning(model).close_task(&task);
        }
    }

    pub(super) fn end_talk(&mut self, act: Act, rank: Rank, outcome: Outcome) {
        let has_failed = matches!(outcome, Outcome::Failed(_));
        let State { narrator, world, .. } = &mut *self.state;
        if matches!(rank, Rank::Social | Rank::Player) {
            narrator.hush(world.place_of(act.performer()));
        }
        if rank == Rank::Social
            && (has_failed || (outcome == Outcome::Done && self.model.task_of(&act).is_some()))
        {
            narrator.balk(&self.compiled.rules, act, world.now);
        }
    }

    /// True if any goal has been reached, or has lapsed. `rounds` counts the times in this tick that it has been.
    pub(super) fn close_goals(&mut self, rounds: &mut u32) -> Result<bool, Fault> {
        if !self.has_talk() {
            return Ok(false);
        }
        let mut closed: Vec<(Bindings, bool)> = Vec::new();
        self.state.world.learning(self.model).close_goals(&mut self.state.goals, &mut closed);
        *rounds += u32::from(!closed.is_empty());
        if *rounds > limits::STEPS_IN_A_TICK {
            return Err(Fault::GoalLoop(closed[0].0));
        }
        for &(goal, is_reached) in &closed {
            let event = if is_reached { Event::Achieved(goal) } else { Event::Lapsed(goal) };
            self.write(self.state.world.place_of(goal.0[1]), event);
            let deadline = self.model.topics.aim(goal.0[0]).and_then(|aim| aim.deadline.as_ref());
            if let Some(effect) = deadline.filter(|_| !is_reached).and_then(|it| it.effect.as_ref())
            {
                self.apply(effect, &goal.after(1), self.input_luck(), Witnesses::Only(goal.0[1]));
            }
        }
        Ok(!closed.is_empty())
    }

    /// Gives the narrator its turn, if one is due. True if it has proposed anything.
    pub(super) fn narrate(&mut self) -> bool {
        let (model, State { narrator, runner, world, .. }) = (self.model, &mut *self.state);
        if narrator.next_due(&self.compiled.rules, world.now) != Some(world.now) {
            return false;
        }
        let holds = |who| runner.claims().holds(who, Channels::ALL);
        let is_idle = |who| holds(who).next().is_none() && runner.is_free(model, who);
        let can_listen = |who| holds(who).all(|hold| hold.yields_to(Rank::Social, true));
        let under_way =
            [Rank::Social, Rank::Player].into_iter().flat_map(|rank| runner.acts().of_rank(rank));
        let taken = under_way
            .map(|act| world.place_of(act.performer()))
            .filter(|it| it.is_some())
            .collect();
        let (subject, mut ratings) = (self.out.subject(), Vec::new());
        let acts = narrator.narrate(
            social(self.compiled, world),
            [&is_idle, &can_listen],
            taken,
            (subject, &mut ratings),
        );
        if !ratings.is_empty() {
            self.out.keep(world, TracedDecision::Talk { ratings, chosen: acts.clone() });
        }
        for &act in &acts {
            runner.propose(model, world, Proposal { act, rank: Rank::Social, chain: 0 });
        }
        !acts.is_empty()
    }

    /// Whether the player's character could think of this, if it is a task that they need a reason for.
    pub(super) fn is_thinkable(&mut self, act: &Act) -> bool {
        let social = social(self.compiled, &self.state.world);
        self.compiled.rules.needs_a_reason.get(act.action.index()) != Some(&true)
            || self
                .state
                .narrator
                .options(social, act.performer(), &[])
                .iter()
                .any(|it| it.act == *act)
    }
}

impl super::Story {
    /// Gives `take` each act that the rules allow a character, with its effects and its score.
    pub(crate) fn rate_options(
        &mut self,
        who: Thing,
        mut take: impl FnMut(Act, greenroom_talk::Effects, f64),
    ) {
        let social = social(self.scenario.compiled(), &self.state.world);
        for option in self.state.narrator.options(social, who, &social.hearers(who)) {
            let effects = greenroom_talk::Effects::of(social, option);
            take(option.act, effects, effects.score(social.rules, option));
        }
    }

    /// Whether the player has an act of their own under way, and whether they must wait for an event, or for talk around them.
    pub fn engagement(&self) -> (bool, bool) {
        let (model, State { runner, player, world, .. }) =
            (&self.scenario.compiled().model, &*self.state);
        let who = model.player.as_ref().map_or(Thing::NONE, |player| player.thing);
        let is_beside =
            |it: Thing| world.is_character(it) && world.place_of(it) == world.place_of(who);
        let mut talk = runner.acts().of_rank(Rank::Social);
        let is_acting =
            !player.attempts.is_empty() || runner.acts().of_rank(Rank::Player).next().is_some();
        let is_in_an_event = who.is_some() && runner.acts().act(runner.family_of(who)).is_some();
        let is_in_talk = is_in_an_event
            || talk.any(|act| model.action(act.action).participants(act).any(is_beside));
        (is_acting, is_in_talk && runner.open_answers(model, world).is_empty())
    }
}
