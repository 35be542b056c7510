//! What the player and the game do to a story.

use super::{commit::Witnesses, tick::Play};
use crate::Error;
use greenroom_behaviors::Proposal;
use greenroom_script::{Move, Trigger, fold};
use greenroom_world::{
    Act, ActTemplate, Cast, Dice, Eval, Event, Failure, KindId, Phase, Rank, Thing, ThingDef, Tick,
    Timers, hash_text,
};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Something from outside the story. Its text is in the scenario language.
///
/// One that makes no sense changes nothing, and is reported by
/// [`Outputs::rejections`](crate::Outputs::rejections).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input(pub(crate) Word);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Word {
    Attempt(String),
    Set(String),
    Spawn { name: String, like: String, place: String },
}

impl Input {
    /// The player tries an act, such as `take(player, diary)`.
    pub fn attempt(act: impl Into<String>) -> Self {
        Self(Word::Attempt(act.into()))
    }

    /// The game changes the world by an effect, such as `nina.jealous = 1`. Nobody witnesses it,
    /// beyond seeing where things now are. `jo.place = none` takes Jo out of play.
    pub fn set(effect: impl Into<String>) -> Self {
        Self(Word::Set(effect.into()))
    }

    /// A new character or prop called `name` enters `place`. It has the kind, label, `set` and
    /// plans that `like` was declared with.
    pub fn spawn(
        name: impl Into<String>,
        like: impl Into<String>,
        place: impl Into<String>,
    ) -> Self {
        Self(Word::Spawn { name: name.into(), like: like.into(), place: place.into() })
    }
}

#[derive(Clone, Default)]
pub(super) struct Player {
    pub(super) inputs: Vec<Input>,
    /// Moves written in advance, each with whether it still waits for its pattern.
    pub(super) moves: Vec<(Move, bool)>,
    pub(super) due: Timers<(usize, Cast)>,
    /// Acts that have not been proposed yet. A player with a body does one at a time.
    pub(super) attempts: VecDeque<Act>,
    /// What the game has brought in, and what each was made like.
    pub(super) spawned: Vec<(Thing, Thing)>,
}

impl Player {
    pub(super) fn queue(&mut self, inputs: &[Input]) {
        self.inputs.extend_from_slice(inputs);
    }

    pub(super) fn schedule(&mut self, moves: &[Move], from: Tick) {
        (self.moves, self.due) = Default::default();
        for written in moves {
            if let Trigger::At(tick) = written.trigger
                && tick >= from
            {
                self.due.set(tick, (self.moves.len(), Cast::default()));
            }
            self.moves.push((written.clone(), matches!(written.trigger, Trigger::After(..))));
        }
    }

    pub(super) fn next_due(&self) -> Option<Tick> {
        if self.inputs.is_empty() { self.due.next_due() } else { Some(0) }
    }

    /// Sets the time of each move that was waiting for this act. A real player needs a tick to answer.
    pub(super) fn hear(&mut self, phase: Phase, act: &Act, now: Tick) {
        for (index, (written, waiting)) in
            self.moves.iter_mut().enumerate().filter(|(_, (_, waiting))| *waiting)
        {
            if let Trigger::After(pattern, delay) = &written.trigger
                && let Some(cast) = pattern.bind(phase, act, &Cast::default())
            {
                *waiting = false;
                self.due.set(now + delay.max(&1), (index, cast));
            }
        }
    }
}

impl Play<'_> {
    pub(super) fn admit_inputs(&mut self) {
        if self.state.player.next_due().is_none() {
            return;
        }
        for input in std::mem::take(&mut self.state.player.inputs) {
            let result = self.admit(&input.0);
            self.out.inputs.push((self.state.world.now, input));
            self.reject_if(result);
        }
        let mut due = Vec::new();
        self.state.player.due.take_due(self.state.world.now, |tick, what| due.push((tick, what)));
        due.sort_unstable();
        for (_, (index, cast)) in due {
            let act = self.state.player.moves[index].0.act.clone();
            let result = self.attempt(&act, &cast);
            self.reject_if(result);
        }
    }

    fn reject_if(&mut self, result: Result<(), Error>) {
        if let Err(error) = result {
            tracing::debug!(%error, "an input was rejected");
            self.out.rejections.push(error);
        }
    }

    fn admit(&mut self, word: &Word) -> Result<(), Error> {
        let (compiled, roster) = (self.compiled, self.state.world.roster());
        match word {
            Word::Attempt(text) => self
                .attempt(&compiled.player_act(roster, text).map_err(Error::of)?, &Cast::default()),
            Word::Set(text) => {
                let effect = compiled.effect(roster, text).map_err(Error::of)?;
                let luck = Dice::new(self.state.world.seed, "inputs", 0)
                    .roll(u64::from(self.state.world.now));
                self.apply(&effect, &Cast::default(), luck, Witnesses::Nobody);
                Ok(())
            }
            Word::Spawn { name, like, place } => self.spawn(name, like, place),
        }
    }

    fn attempt(&mut self, template: &ActTemplate, scope: &Cast) -> Result<(), Error> {
        let name = &self.model.action(template.action).name;
        let act = Eval::truth(self.model, &self.state.world).act(template, scope);
        self.state.player.attempts.push_back(act.ok_or_else(|| {
            Error::bad_input(format!("the player cannot \"{name}\": an argument comes to none"))
        })?);
        Ok(())
    }

    pub(super) fn propose_attempts(&mut self) {
        while let Some(&act) = self.state.player.attempts.front() {
            let (who, state) = (act.performer(), &mut *self.state);
            let embodied = !self.model.is_unseen(who);
            if embodied && state.performers.claims().own_hold(who, Rank::Player).is_some() {
                return;
            }
            state.player.attempts.pop_front();
            if embodied && !state.world.in_play(who) {
                let failure = Some(Failure::Missing(who));
                self.write(Thing::NONE, Event::Act { phase: Phase::Failed, act, failure });
                continue;
            }
            state.performers.propose(
                self.model,
                &state.world,
                Proposal { act, rank: Rank::Player, chain: 0 },
            );
            if embodied {
                return;
            }
        }
    }

    fn spawn(&mut self, name: &str, like: &str, place: &str) -> Result<(), Error> {
        let place = self
            .compiled
            .thing(self.state.world.roster(), place, &[KindId::PLACE])
            .map_err(Error::of)?;
        let (thing, like) = self.create(name, like)?;
        let luck =
            Dice::new(self.state.world.seed, "opening", self.state.world.def(thing).hash).roll(0);
        for given in self.compiled.givens.iter().filter(|given| given.subjects.contains(&like.0)) {
            self.apply(&given.effect, &Cast::of(thing), luck, Witnesses::Nobody);
        }
        self.put(thing, place);
        Ok(())
    }

    /// Adds a thing, out of play and with nothing set. Gives it, and what it is like.
    pub(super) fn create(&mut self, name: &str, like: &str) -> Result<(Thing, Thing), Error> {
        let (compiled, world) = (self.compiled, &mut self.state.world);
        compiled.new_name(world.roster(), name).map_err(Error::of)?;
        let like = compiled
            .thing(&compiled.roster, like, &[KindId::CHARACTER, KindId::PROP])
            .map_err(Error::of)?;
        let key = fold(name);
        let def = ThingDef {
            name: name.into(),
            hash: hash_text(&key),
            stance: None,
            ..world.def(like).clone()
        };
        let thing = world.add_thing(self.model, &key, def);
        self.state.make_room(compiled);
        if self.state.world.is_character(thing) {
            self.state.senses.welcome(thing);
        }
        self.state.player.spawned.push((thing, like));
        Ok((thing, like))
    }
}
