//! The player's attempts, from their queue to the stage, by way of the director's ruling.

use super::{
    directing::director_view,
    tick::{State, TickContext},
};
use crate::explain;
use greenroom_behaviors::{Outcome, Proposal};
use greenroom_narrative::Ruling;
use greenroom_world::{Act, Channels, Event, Failure, Phase, Rank, Reply, Tag, Thing};

impl TickContext<'_> {
    /// Answers an attempt. If `open` is its act, the answer can be overruled until the tick ends.
    pub(super) fn rule(
        &mut self,
        tag: &Tag,
        act: String,
        open: Option<Act>,
        objection: Option<String>,
    ) {
        self.out
            .open_rulings
            .extend(open.map(|open| (self.state.world.now, open, self.out.replies.len())));
        self.out.replies.push((tag.clone(), Reply::Ruling { act, objection, instead: None }));
    }

    /// The answer that was given to an attempt in this tick. Of two at one act, it is the `later` or the earlier.
    fn reopen(&mut self, act: &Act, later: bool) -> Option<&mut Reply> {
        let (now, open) = (self.state.world.now, &mut self.out.open_rulings);
        let is_it = |(tick, own, _): &(_, Act, _)| *tick == now && own == act;
        let at = if later { open.iter().rposition(is_it) } else { open.iter().position(is_it) }?;
        Some(&mut self.out.replies[open.remove(at).2].1)
    }

    /// A player's act cannot start after all.
    pub(super) fn overrule(&mut self, act: &Act, failure: Failure) {
        let why = explain::failure(self.model, &self.state.world, Some(act), failure);
        // It is the later that finds it done already.
        if let Some(Reply::Ruling { objection, .. }) = self.reopen(act, true) {
            *objection = Some(why);
        }
    }

    /// Plays a failure mode. If the attempt was allowed in an earlier tick, it gets a second answer.
    pub(super) fn substitute(&mut self, wanted: &Act, mode: Act) {
        let [act, name] = [wanted, &mode].map(|act| self.state.world.act_name(self.model, act));
        match self.reopen(wanted, false) {
            Some(Reply::Ruling { instead, .. }) => *instead = Some(name),
            _ => self
                .out
                .replies
                .push((None, Reply::Ruling { act, objection: None, instead: Some(name) })),
        }
        self.propose_for_player(mode);
    }

    pub(super) fn propose_for_player(&mut self, act: Act) {
        let proposal = Proposal { act, rank: Rank::Player, chain: 0 };
        self.state.runner.propose(self.model, &self.state.world, proposal);
    }

    fn has_goals(&self) -> bool {
        !self.compiled.spec.goals.is_empty()
    }

    pub(super) fn mediate(&mut self, act: Act) -> Ruling {
        if !self.has_goals() {
            return Ruling::Allowed;
        }
        self.with_director(|director, story, is_free| director.rule(story, act, is_free))
    }

    pub(super) fn head_off(&mut self, attempt: &Act, ruling: Ruling) {
        let playing = match ruling {
            Ruling::Allowed if self.has_goals() => *attempt,
            Ruling::Instead(mode) => mode,
            Ruling::Allowed | Ruling::Constituent(_) => return,
        };
        self.with_director(|director, story, is_free| {
            director.head_off(story, (attempt, &playing), is_free)
        });
    }

    /// Whether the player has yet to finish what they, or the game, began.
    fn is_occupied(&self, who: Thing) -> bool {
        let State { runner, director, world, .. } = &*self.state;
        let mut holds = runner.claims().holds(who, Channels::ALL);
        holds.any(|hold| hold.rank >= Rank::Player)
            || (self.has_goals() && director.has_the_player(director_view(self.compiled, world)))
    }

    pub(super) fn propose_attempts(&mut self) {
        while let Some(&act) = self.state.player.attempts.front() {
            let who = act.performer();
            let embodied = !self.model.is_unseen(who);
            if self.is_occupied(who) {
                return;
            }
            self.state.player.attempts.pop_front();
            let is_absent = embodied && !self.state.world.in_play(who);
            if is_absent || !self.is_thinkable(&act) {
                let failure = if is_absent { Failure::Missing(who) } else { Failure::Unthought };
                self.overrule(&act, failure);
                self.write(
                    self.state.world.place_of(who),
                    Event::Act { phase: Phase::Failed, act, failure: Some(failure) },
                );
                self.sift(Phase::Failed, &act);
                continue;
            }
            let ruling = self.mediate(act);
            match ruling {
                Ruling::Allowed => self.propose_for_player(act),
                Ruling::Instead(mode) => self.substitute(&act, mode),
                Ruling::Constituent(event) => self.with_director(|director, story, is_free| {
                    director.begin_step(story.view(), event, is_free)
                }),
            }
            // Afterwards, so that the player has set out by the time that anyone stops them.
            self.head_off(&act, ruling);
            // Each is ruled on in the world that the last has left.
            if embodied || self.has_goals() {
                return;
            }
        }
    }

    /// The event of the plan that was waiting for an act which the game has already played.
    pub(super) fn step_for(&mut self, act: &Act) -> Option<Act> {
        self.has_goals().then(|| {
            self.with_director(|director, story, _| {
                director.step_for(story.view(), act, &|_, _| true)
            })
        })?
    }

    /// Commits what `play` does as the whole of such an event.
    pub(super) fn within(&mut self, event: Option<Act>, play: impl FnOnce(&mut Self)) {
        let Some(event) = event else { return play(self) };
        self.with_director(|director, story, _| director.count_step(story.view(), event));
        let (runner, mut cx) = self.stage();
        runner.stage_event(&mut cx, event, true);
        self.commit_reports();
        play(self);
        let (runner, mut cx) = self.stage();
        runner.end_directed(&mut cx, &event, Outcome::Done);
        self.commit_reports();
    }
}
