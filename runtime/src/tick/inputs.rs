//! What the player and the game do to a story.

use super::{
    TickContext, engine,
    labels::{self, Naming},
    reports,
    spawning::{self, Particulars},
};
use crate::{
    Error,
    commit::{Committer, Witnesses},
    sources::player::{self, rulings},
};

use greenroom_text::Phrasebook;
use greenroom_world::{Act, ActTemplate, Attempt, Bindings, Eval, InputMessage, Reply, Tag};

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

/// Carries out the inputs that are waiting, and answers those that make no sense.
#[inline(always)]
pub(super) fn admit_all(tick: &mut TickContext) {
    if !tick.sources.player.inputs.is_empty() {
        admit_each(tick);
    }
}

#[inline(never)]
fn admit_each(tick: &mut TickContext) {
    let mut inputs = std::mem::take(&mut tick.sources.player.inputs);
    let is_new = inputs.iter().any(|input| matches!(input.message, InputMessage::Connect(_)));
    let told = (is_new
        || inputs.iter().any(|input| matches!(input.message, InputMessage::Can { .. })))
    .then(|| engine::told(&tick.cx));
    for input in inputs.drain(..).map(labels::spell_out) {
        let result = admit(tick, &input);
        match (&result, &input.message) {
            (Err(error), InputMessage::Attempt(Attempt { act, .. })) => {
                let book = Phrasebook::of(tick.cx.model, tick.cx.world());
                let why = book.reworded_or("why_refused", error.brief());
                rulings::rule(&mut tick.cx, &input.tag, act.clone(), None, Some(why))
            }
            (Err(error), _) => {
                tick.cx.out.replies.push((input.tag.clone(), Reply::Error(error.brief())))
            }
            (Ok(()), _) => {}
        }
        let now = tick.cx.now();
        tick.cx.out.inputs.push((now, input));
        reject_if(&mut tick.cx, result);
    }
    tick.sources.player.inputs = inputs;
    // Only now, so that abilities which are said in several words lose nothing in between.
    told.into_iter().for_each(|told| engine::recast(&mut tick.cx, is_new, &told));
}

fn admit(tick: &mut TickContext, Input { message: word, tag }: &Input) -> Result<(), Error> {
    if word.can_interrupt() && tick.cx.runner.has_answers() {
        // What the engine said had ended did so first.
        reports::commit_all(tick);
    }
    let (compiled, roster, nobody) =
        (tick.cx.compiled, tick.cx.world().roster(), Bindings::default());
    match word {
        InputMessage::Attempt(Attempt { act: text, instant }) => {
            let act = cast(&tick.cx, &compiled.player_act(roster, text)?, &nobody)?;
            let is_instant = *instant && !tick.cx.model.action(act.action).is_answer;
            if is_instant {
                player::has_room(tick, act)?
            } else {
                player::attempt(tick, act)?
            }
            rulings::rule(&mut tick.cx, tag, text.clone(), Some(act), None);
            if is_instant {
                player::attempt_at_once(tick, act);
            }
        }
        InputMessage::Withdraw { who } => player::withdraw(tick, who.as_deref())?,
        InputMessage::Happened(text) => {
            let act = cast(&tick.cx, &compiled.act(roster, text)?, &nobody)?;
            let event = player::step_for(tick, &act);
            player::within(tick, event, |tick| reports::commit_happening(tick, act));
        }
        InputMessage::Set(text) => {
            let effect = compiled.effect(roster, text)?;
            tick.cx.apply(&effect, &nobody, tick.cx.input_luck(), Witnesses::Nobody);
        }
        InputMessage::Spawn { name, like, place, label, pronouns, at, set } => {
            let naming = Naming::read(tick.cx.model, label.as_deref(), pronouns.as_deref())?;
            spawning::spawn(
                tick,
                name,
                like,
                place,
                Particulars { naming, at: *at, set: set.as_deref() },
            )?
        }
        InputMessage::Relabel { who, label, pronouns } => {
            let naming = Naming::read(tick.cx.model, label.as_deref(), pronouns.as_deref())?;
            labels::relabel(&mut tick.cx, who, &naming)?
        }
        InputMessage::AtOnce(()) => {}
        InputMessage::Remove(removal) => spawning::remove(tick, removal)?,
        InputMessage::Hold(who) => engine::hold(&mut tick.cx, who, true)?,
        InputMessage::Release(who) => engine::hold(&mut tick.cx, who, false)?,
        InputMessage::Connect(patience) => engine::connect(&mut tick.cx, *patience),
        InputMessage::Can { who, can } => engine::enable(&mut tick.cx, who.as_deref(), can)?,
        InputMessage::Done { cue, outputs } => engine::answer(&mut tick.cx, *cue, Ok(()), outputs)?,
        InputMessage::Failed { cue, why, retry } => {
            let failure = engine::failure(&mut tick.cx, why, *retry);
            engine::answer(&mut tick.cx, *cue, Err(failure), &[])?
        }
        InputMessage::Signal { cue, name } => engine::signal(&mut tick.cx, *cue, name)?,
        InputMessage::Pose { who, at, facing, place } => {
            engine::pose(tick, who, [*at, *facing], place.as_deref(), tag)?
        }
        InputMessage::Sense { who, what, sees, hears } => {
            engine::sense(&mut tick.cx, who, what, [*sees, *hears])?
        }
    }
    Ok(())
}

pub(crate) fn reject_if(cx: &mut Committer, result: Result<(), Error>) {
    if let Err(error) = result {
        tracing::debug!(%error, "an input was rejected");
        cx.out.rejections.push(error);
    }
}

/// The act that a template comes to, on the truth.
pub(crate) fn cast(cx: &Committer, template: &ActTemplate, scope: &Bindings) -> Result<Act, Error> {
    let name = &cx.model.action(template.action).name;
    let act = Eval::truth(cx.model, cx.world()).act(template, scope);
    act.ok_or_else(|| {
        Error::bad_input(format!("nobody can \"{name}\" here: an argument comes to none"))
    })
}
