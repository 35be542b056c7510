//! Reactions, as a source: it notes who perceives each act, and fires their reactions before anyone decides anything else.

use super::{Loading, Source, Turn};
use crate::{
    Error,
    commit::{Committer, Occurrence, Witnesses},
    compiled::Compiled,
    stored::Fields,
    tick::{TickContext, reports},
    traces::{TracedDecision, Unmoved},
};
use greenroom_agents::{Impulse, Stimulus};
use greenroom_world::{
    Act, CueSpec, Dice, Eval, Event, Fault, Loader, Thing, Tick, World, hash_text, limits,
    limits::Culprit, mix,
};

/// The last links of a chain are noted, so that the error can name the reactions in the loop.
const NOTED_LINKS: u8 = 40;

#[derive(Clone, Default)]
pub(crate) struct Reactions {
    stimuli: Vec<Stimulus>,
    /// Empty between turns.
    firing: Vec<Stimulus>,
    /// How many have been considered in this tick.
    fired: u32,
    /// Those that have fired near the end of a long chain in this tick.
    in_long_chain: Vec<u32>,
}

impl Source for Reactions {
    fn turn() -> Turn {
        Turn::React
    }

    #[inline(always)]
    fn propose(tick: &mut TickContext) -> Result<bool, Fault> {
        if tick.sources.reactions.stimuli.is_empty() { Ok(false) } else { fire_all(tick) }
    }

    fn has_work(&self, _: &Compiled) -> bool {
        !self.stimuli.is_empty()
    }

    fn begin_tick(&mut self, _: &Compiled, _: Tick) {
        self.fired = 0;
        self.in_long_chain.clear();
    }

    #[inline]
    fn before_effect(&mut self, cx: &mut Committer, occurrence: &Occurrence) {
        cx.stimulate(occurrence, &mut self.stimuli);
    }

    fn on_cut(&mut self, _: Tick) {
        self.stimuli.clear();
    }

    fn forget(&mut self, _: &mut Committer, things: &[Thing]) {
        self.stimuli.retain(|it| {
            let is_mistaken = it.mistake.iter().flatten().any(|it| things.contains(it));
            !(it.cast.has_any(things) || it.act.cast.has_any(things) || is_mistaken)
        });
    }

    fn save(&self, _: &World, _: &Compiled, _: &mut Fields) {
        // None of this outlasts a tick. The acts that reactions call for wait in the minds.
        let Self { stimuli: _, firing: _, fired: _, in_long_chain: _ } = self;
    }

    fn load(&mut self, _: &mut Loader, _: &Loading) -> Result<(), Error> {
        Ok(())
    }
}

impl Reactions {
    fn count(&mut self, stimulus: &Stimulus, fires: bool) -> Result<(), Fault> {
        let Self { fired, in_long_chain, .. } = self;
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

#[inline(never)]
fn fire_all(tick: &mut TickContext) -> Result<bool, Fault> {
    let Reactions { stimuli, firing, .. } = &mut tick.sources.reactions;
    let mut firing = std::mem::replace(stimuli, std::mem::take(firing));
    firing.drain(..).try_for_each(|stimulus| fire(tick, &stimulus))?;
    tick.sources.reactions.firing = firing;
    reports::commit_all(tick);
    Ok(true)
}

fn fire(tick: &mut TickContext, stimulus: &Stimulus) -> Result<(), Fault> {
    let (reaction, world) =
        (&tick.cx.compiled.library.reactions[stimulus.reaction as usize], tick.cx.world());
    let (who, cast) = (stimulus.cast.0[0], &stimulus.cast);
    let rolls = reaction.when.iter().chain(&reaction.effect).any(|expr| expr.uses_luck);
    let luck = if rolls {
        mix(
            Dice::new(world.seed, "reactions", world.def(who).hash).roll(u64::from(world.now)),
            hash_text(&reaction.name),
        )
    } else {
        0
    };
    let mut beliefs = Eval::beliefs(tick.cx.model, world, who);
    beliefs.luck = luck;
    let objection = reaction.when.as_ref().and_then(|when| beliefs.objection(when, cast));
    let holds = world.can_act(tick.cx.model, who) && objection.is_none();
    let act = reaction.act.as_ref().filter(|_| holds).and_then(|act| beliefs.act(act, cast));
    let (world, _, out) = tick.cx.split();
    if let Some(traces) = &mut out.traces {
        let (reaction, tick) = (stimulus.reaction, world.now);
        traces.unmoved.extend(objection.map(|op| Unmoved { reaction, op, who, tick }));
        if traces.thoughts.subject == who {
            out.keep(world, TracedDecision::Reaction { stimulus: *stimulus, luck, objection, act });
        }
    }
    tick.sources.reactions.count(stimulus, holds)?;
    if !holds {
        return Ok(());
    }
    if stimulus.mistake.is_some() {
        tick.cx.note_mistake(who, stimulus.mistake);
    } else if tick.cx.compiled.misread.is_some() && is_speech_unheard(&tick.cx, who, &stimulus.act)
    {
        tick.cx.misread(who, tick.cx.world().lead_of(&stimulus.act));
    }
    tick.cx.write(
        tick.cx.world().place_of(who),
        Event::Reacted { who, reaction: stimulus.reaction, to: stimulus.act },
    );
    if let Some(effect) = &reaction.effect {
        tick.cx.apply(effect, cast, luck, Witnesses::Only(who));
    }
    if let Some(act) = act {
        let queued = tick.sources.plans.minds.react(Impulse {
            act,
            chain: stimulus.chain + 1,
            fired: tick.cx.now(),
            within: reaction.within,
        });
        queued.unwrap_or_else(|limit| tick.cx.note_limit(limit, who, Culprit::Act(act)));
    }
    Ok(())
}

/// Whether an act has speech in it that `who` cannot hear.
fn is_speech_unheard(cx: &Committer, who: Thing, act: &Act) -> bool {
    let (model, world, action) = (cx.model, cx.world(), cx.model.action(act.action));
    let is_speech = |(_, cue): (_, &CueSpec)| matches!(*cue, CueSpec::Say { line, .. } if model.line(line).by.is_some());
    action.play.cues().any(is_speech)
        && action.participants(act).all(|it| it != who)
        && !world.perception(model).hears_in(who, world.scene_of(model, act), action.loudness)
}
