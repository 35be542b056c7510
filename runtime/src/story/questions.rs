//! What a game can ask of a story as it stands.

use super::Story;
use crate::Error;
use greenroom_world::{Bindings, Eval, Family, Topic, Type, Watch};

/// The value of an expression, or of a cue's argument.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Answer {
    /// A condition or a flag.
    Flag(bool),
    /// A number.
    Number(f64),
    /// The name of a thing, a word, or the text of a cue's argument.
    Name(String),
    /// `none`.
    Nothing,
}

/// Where the built-in stage has something, in metres, with z up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose<'a> {
    /// The name of its place.
    pub place: &'a str,
    /// Its position.
    pub position: [f64; 3],
    /// The level unit vector that it faces along.
    pub facing: [f64; 3],
}

impl Story {
    /// Evaluates an expression on the truth, such as `nina.jealous` or `believes(theo, diary.place)`.
    ///
    /// A character keeps only the beliefs that something in the scenario could read. Asking for
    /// another is an error, and never a stale answer.
    pub fn ask(&self, expression: &str) -> Result<Answer, Error> {
        let (compiled, world) = (self.scenario.compiled(), self.world());
        let (expr, ty) = compiled.question(world.roster(), expression)?;
        let mut watch = Watch { beliefs: Some(Vec::new()), ..Watch::default() };
        let value = Eval::truth(&compiled.model, world)
            .watched(&mut watch)
            .value(&expr, &Bindings::default());
        let mut read = watch.beliefs.into_iter().flatten().map(|(it, fact)| (it.believer(), fact));
        let is_kept = |&(who, fact): &_| {
            world.is_own(&compiled.model, who, fact)
                || compiled.library.relevance.can_answer(&compiled.model, world, who, fact)
        };
        if let Some((who, fact)) = read.find(|belief| !is_kept(belief)) {
            let (who, fact) = (&world.def(who).name, world.notation(&compiled.model).fact(fact));
            return Err(Error::bad_input(format!(
                "what {who} believes of {fact} is not kept, since nothing in the scenario reads it; mention it in an <expect>"
            )));
        }
        Ok(match ty {
            Type::Flag => Answer::Flag(value.flag()),
            Type::Number => Answer::Number(value.number()),
            Type::Word(_) => value.word().map_or(Answer::Nothing, |word| {
                Answer::Name(compiled.model.schema.words[word].to_string())
            }),
            Type::Thing(_) if value.flag() => {
                Answer::Name(world.def(value.thing()).name.to_string())
            }
            Type::Thing(_) | Type::Nothing => Answer::Nothing,
        })
    }

    /// A thing, or a goal, a task or a fact, as the scenario language writes it.
    pub fn subject(&self, text: &str) -> Result<Topic, Error> {
        let (compiled, world) = (self.scenario.compiled(), self.world());
        if !text.contains('(') {
            return compiled
                .thing(world.roster(), text, &[greenroom_world::KindId::THING])
                .map(Topic::of)
                .map_err(Error::from);
        }
        let args = compiled.topic(world.roster(), text)?;
        let topic = Eval::truth(&compiled.model, world).cast(&args, &Bindings::default());
        topic
            .map(|it| compiled.model.topics.split(&it.into()).1)
            .ok_or_else(|| Error::bad_input("an argument comes to none"))
    }

    /// Where a thing is now. None if there is no such thing, or it is not on the set.
    pub fn pose(&self, name: &str) -> Option<Pose<'_>> {
        let world = self.world();
        let thing = self.scenario.compiled().find(world.roster(), name)?;
        let (place, position, facing) =
            (world.def(world.place_of(thing)), world.position(thing), world.body(thing).facing);
        let pose = Pose {
            place: &place.name,
            position: [position.x, position.y, position.z],
            facing: [facing.x, facing.y, facing.z],
        };
        (place.family == Family::Place).then_some(pose)
    }
}
