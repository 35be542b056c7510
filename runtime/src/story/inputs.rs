//! What the player and the game do to a story.

use super::{commit::Witnesses, engine::MOVABLE, tick::TickContext};
use crate::{
    Error,
    compiled::{Move, Trigger},
};
use greenroom_syntax::fold;
use greenroom_text::Phrasebook;
use greenroom_world::{
    Act, ActTemplate, Bindings, Dice, Eval, InputMessage, KindId, Phase, Reply, Tag, Thing,
    ThingDef, Tick, Timers, hash_text,
    limits::{self, Culprit, Limit},
};
use std::collections::VecDeque;

/// Something that the game or the player tells a story.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// What it says.
    pub message: InputMessage,
    /// What any reply to it is to be marked with.
    pub tag: Tag,
}

impl From<InputMessage> for Input {
    fn from(message: InputMessage) -> Self {
        Self { message, tag: None }
    }
}

#[derive(Clone, Default)]
pub(super) struct Player {
    pub(super) inputs: Vec<Input>,
    /// Moves written in advance, each with whether it still waits for its pattern.
    pub(super) moves: Vec<(Move, bool)>,
    pub(super) due: Timers<(usize, Bindings)>,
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
            let first = match written.trigger {
                Trigger::At(tick) => Some(tick).filter(|&tick| tick >= from),
                Trigger::Every(ticks) => from.max(1).checked_next_multiple_of(ticks),
                Trigger::After(..) => None,
            };
            if let Some(tick) = first {
                self.due.set(tick, (self.moves.len(), Bindings::default()));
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
                && let Some(cast) = pattern.bind(phase, act, &Bindings::default())
            {
                *waiting = false;
                self.due.set(now + delay.max(&1), (index, cast));
            }
        }
    }

    /// Sets the time of the first move that was waiting to give one of these answers.
    pub(super) fn hear_offer<'a>(
        &mut self,
        answers: impl Iterator<Item = &'a Act> + Clone,
        now: Tick,
    ) {
        for (index, (written, waiting)) in self.moves.iter_mut().enumerate() {
            if let Trigger::After(pattern, delay) = &written.trigger
                && *waiting
                && let Some(cast) = answers
                    .clone()
                    .find_map(|act| pattern.bind(Phase::Started, act, &Bindings::default()))
            {
                *waiting = false;
                return self.due.set(now + delay.max(&1), (index, cast));
            }
        }
    }
}

impl TickContext<'_> {
    pub(super) fn admit_inputs(&mut self) {
        if self.state.player.next_due().is_none() {
            return;
        }
        let mut inputs = std::mem::take(&mut self.state.player.inputs);
        let is_new = inputs.iter().any(|input| matches!(input.message, InputMessage::Connect(_)));
        let told = (is_new
            || inputs.iter().any(|input| matches!(input.message, InputMessage::Can { .. })))
        .then(|| self.told());
        for input in inputs.drain(..) {
            let result = self.admit(&input);
            match (&result, &input.message) {
                (Err(error), InputMessage::Attempt(act)) => {
                    let book = Phrasebook::of(self.model, &self.state.world);
                    let why = book.reworded_or("why_refused", error.brief());
                    self.rule(&input.tag, act.clone(), None, Some(why))
                }
                (Err(error), _) => {
                    self.out.replies.push((input.tag.clone(), Reply::Error(error.brief())))
                }
                (Ok(()), _) => {}
            }
            self.out.inputs.push((self.state.world.now, input));
            self.reject_if(result);
        }
        self.state.player.inputs = inputs;
        // Only now, so that abilities which are said in several words lose nothing in between.
        told.into_iter().for_each(|told| self.recast(is_new, &told));
        let mut due = Vec::new();
        self.state.player.due.take_due(self.state.world.now, |tick, what| due.push((tick, what)));
        due.sort_unstable();
        for (_, (index, cast)) in due {
            let Move { trigger, act, .. } = self.state.player.moves[index].0.clone();
            if let Trigger::Every(ticks) = trigger {
                self.state
                    .player
                    .due
                    .set(self.state.world.now.saturating_add(ticks), (index, cast));
            }
            let act =
                act.map(|act| self.cast(&act, &cast)).or_else(|| self.random_player_act().map(Ok));
            let result = act.map_or(Ok(()), |act| self.attempt(act?));
            self.reject_if(result);
        }
    }

    fn reject_if(&mut self, result: Result<(), Error>) {
        if let Err(error) = result {
            tracing::debug!(%error, "an input was rejected");
            self.out.rejections.push(error);
        }
    }

    fn admit(&mut self, Input { message: word, tag }: &Input) -> Result<(), Error> {
        let changes_the_world = matches!(
            word,
            InputMessage::Happened(_)
                | InputMessage::Set(_)
                | InputMessage::Remove(_)
                | InputMessage::Hold(_)
        );
        if changes_the_world && self.state.runner.has_answers() {
            // What the engine said had ended did so first.
            self.commit_reports();
        }
        let (compiled, roster, nobody) =
            (self.compiled, self.state.world.roster(), Bindings::default());
        match word {
            InputMessage::Attempt(text) => {
                let act = self.cast(&compiled.player_act(roster, text)?, &nobody)?;
                self.attempt(act)?;
                self.rule(tag, text.clone(), Some(act), None);
            }
            InputMessage::Happened(text) => {
                let act = self.cast(&compiled.act(roster, text)?, &nobody)?;
                let event = self.step_for(&act);
                self.within(event, |play| play.commit_happening(act));
            }
            InputMessage::Set(text) => {
                let effect = compiled.effect(roster, text)?;
                self.apply(&effect, &nobody, self.input_luck(), Witnesses::Nobody);
            }
            InputMessage::Spawn { name, like, place } => self.spawn(name, like, place)?,
            InputMessage::Remove(who) => self.teleport(self.bodily(who, MOVABLE)?, Thing::NONE),
            InputMessage::Hold(who) => self.hold(who, true)?,
            InputMessage::Release(who) => self.hold(who, false)?,
            InputMessage::Connect(patience) => self.connect(*patience),
            InputMessage::Can { who, can } => self.enable(who.as_deref(), can)?,
            InputMessage::Done { cue, outputs } => self.answer(*cue, None, outputs)?,
            InputMessage::Failed { cue, why } => self.answer(*cue, Some(why), &[])?,
            InputMessage::Signal { cue, name } => self.signal(*cue, name)?,
            InputMessage::Pose { who, at, facing, place } => {
                self.pose(who, [*at, *facing], place.as_deref(), tag)?
            }
            InputMessage::Sense { who, what, sees, hears } => {
                self.sense(who, what, [*sees, *hears])?
            }
        }
        Ok(())
    }

    pub(super) fn input_luck(&self) -> u64 {
        Dice::new(self.state.world.seed, "inputs", 0).roll(u64::from(self.state.world.now))
    }

    fn cast(&self, template: &ActTemplate, scope: &Bindings) -> Result<Act, Error> {
        let name = &self.model.action(template.action).name;
        let act = Eval::truth(self.model, &self.state.world).act(template, scope);
        act.ok_or_else(|| {
            Error::bad_input(format!("nobody can \"{name}\" here: an argument comes to none"))
        })
    }

    fn attempt(&mut self, act: Act) -> Result<(), Error> {
        if self.model.action(act.action).is_answer {
            let (runner, mut cx) = self.stage();
            let name = &cx.model.action(act.action).name;
            return runner.answer_offer(&mut cx, &act).then_some(()).ok_or_else(|| {
                Error::bad_input(format!(
                    "the player has not been asked anything that \"{name}\" would answer"
                ))
            });
        } else if self.state.runner.claims().is_held(act.performer()) {
            return Err(Error::bad_input("the game is holding the player's character"));
        } else if self.state.player.attempts.len() >= limits::ATTEMPTS {
            self.note_limit(Limit::Attempts, act.performer(), Culprit::Act(act));
            return Err(Error::bad_input(format!(
                "the player has the limit of {} acts waiting their turn",
                limits::ATTEMPTS
            )));
        }
        self.state.player.attempts.push_back(act);
        Ok(())
    }

    fn spawn(&mut self, name: &str, like: &str, place: &str) -> Result<(), Error> {
        let place = self.named(place, &[KindId::PLACE])?;
        let (thing, like) = self.create(name, like)?;
        let luck =
            Dice::new(self.state.world.seed, "opening", self.state.world.def(thing).hash).roll(0);
        for given in self.compiled.givens.iter().filter(|given| given.subjects.contains(&like.0)) {
            self.apply(&given.effect, &Bindings::of(thing), luck, Witnesses::Nobody);
        }
        self.teleport(thing, place);
        Ok(())
    }

    /// Adds a thing, out of play and with nothing set. Gives it, and what it is like.
    pub(super) fn create(&mut self, name: &str, like: &str) -> Result<(Thing, Thing), Error> {
        let (compiled, world) = (self.compiled, &mut self.state.world);
        compiled.new_name(world.roster(), name)?;
        let like = compiled.thing(&compiled.roster, like, MOVABLE)?;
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
