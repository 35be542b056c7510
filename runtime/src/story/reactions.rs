//! Fires the reactions that this round's acts have set off.

use super::{commit::Witnesses, tick::TickContext};
use crate::traces::TracedDecision;
use greenroom_agents::{Impulse, Stimulus};
use greenroom_world::{Dice, Eval, Event, Fault, Tick, hash_text, limits, limits::Culprit, mix};

/// The last links of a chain are noted, so that the error can name the reactions in the loop.
const NOTED_LINKS: u8 = 40;

#[derive(Clone, Default)]
pub(super) struct Reactions {
    pub(super) stimuli: Vec<Stimulus>,
    firing: Vec<Stimulus>,
    /// The tick that the two counts below are for.
    tick: Tick,
    fired: u32,
    in_long_chain: Vec<u32>,
}

impl TickContext<'_> {
    /// True if there were any to consider.
    pub(super) fn react(&mut self) -> Result<bool, Fault> {
        let reactions = &mut self.state.reactions;
        if reactions.stimuli.is_empty() {
            return Ok(false);
        }
        if std::mem::replace(&mut reactions.tick, self.state.world.now) != self.state.world.now {
            reactions.fired = 0;
            reactions.in_long_chain.clear();
        }
        let mut firing =
            std::mem::replace(&mut reactions.stimuli, std::mem::take(&mut reactions.firing));
        firing.drain(..).try_for_each(|stimulus| self.fire(&stimulus))?;
        self.state.reactions.firing = firing;
        self.commit_reports();
        Ok(true)
    }

    fn fire(&mut self, stimulus: &Stimulus) -> Result<(), Fault> {
        let (reaction, world) =
            (&self.compiled.library.reactions[stimulus.reaction as usize], &self.state.world);
        let (who, cast) = (stimulus.cast.0[0], &stimulus.cast);
        let rolls = reaction.when.iter().chain(&reaction.effect).any(|code| code.uses_luck);
        let luck = if rolls {
            mix(
                Dice::new(world.seed, "reactions", world.def(who).hash).roll(u64::from(world.now)),
                hash_text(&reaction.name),
            )
        } else {
            0
        };
        let mut beliefs = Eval::beliefs(self.model, world, who);
        beliefs.luck = luck;
        let objection = reaction.when.as_ref().and_then(|when| beliefs.objection(when, cast));
        let holds = world.in_play(who) && objection.is_none();
        let act = reaction.act.as_ref().filter(|_| holds).and_then(|act| beliefs.act(act, cast));
        if let Some(traces) = &mut self.out.traces {
            traces.unmoved.extend(objection.map(|op| (stimulus.reaction, op, who, world.now)));
            if traces.thoughts.subject == who {
                self.out.keep(
                    world,
                    TracedDecision::Reaction { stimulus: *stimulus, luck, objection, act },
                );
            }
        }
        self.count(stimulus, holds)?;
        if !holds {
            return Ok(());
        }
        if let Some(things) = stimulus.mistake {
            self.note_mistake(who, things);
        } else if self.compiled.misread.is_some() && self.is_speech_unheard(who, &stimulus.act) {
            self.misread(who, self.state.world.lead_of(&stimulus.act));
        }
        self.write(
            self.state.world.place_of(who),
            Event::Reacted { who, reaction: stimulus.reaction, to: stimulus.act },
        );
        if let Some(effect) = &reaction.effect {
            self.apply(effect, cast, luck, Witnesses::Only(who));
        }
        if let Some(act) = act {
            let queued = self.state.minds.react(Impulse {
                act,
                chain: stimulus.chain + 1,
                fired: self.state.world.now,
                within: reaction.within,
            });
            queued.unwrap_or_else(|limit| self.note_limit(limit, who, Culprit::Act(act)));
        }
        Ok(())
    }

    fn count(&mut self, stimulus: &Stimulus, fires: bool) -> Result<(), Fault> {
        let Reactions { fired, in_long_chain, .. } = &mut self.state.reactions;
        *fired += 1;
        if fires
            && stimulus.chain + NOTED_LINKS >= limits::REACTION_CHAIN
            && !in_long_chain.contains(&stimulus.reaction)
        {
            in_long_chain.push(stimulus.reaction);
        }
        if fires && stimulus.chain >= limits::REACTION_CHAIN {
            in_long_chain.sort_unstable();
            Err(Fault::ReactionLoop { reactions: in_long_chain.clone() })
        } else if *fired > limits::REACTIONS_IN_A_TICK {
            Err(Fault::TooManyReactions { reaction: stimulus.reaction })
        } else {
            Ok(())
        }
    }
}
