//! What a game can ask of a story as it stands.

use super::Story;
use crate::Error;
use greenroom_world::{
    Bindings, Eval, Expr, Fact, Family, FieldId, KindId, Thing, Topic, Type, Watch,
};

/// The value of an expression, or of a cue's argument.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Answer {
    /// A condition or a flag.
    Flag(bool),
    /// A number.
    Number(f64),
    /// The name of a thing, a word, or a text.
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
    /// A character keeps only the beliefs and memories that something in the scenario could read. Asking for
    /// another is an error, and never a stale answer.
    pub fn ask(&self, expression: &str) -> Result<Answer, Error> {
        let (expr, ty) = self.compiled().question(self.world().roster(), expression)?;
        self.answer(&expr, ty)
    }

    pub(crate) fn answer(&self, expr: &Expr, ty: Type) -> Result<Answer, Error> {
        let (compiled, model, world) = (self.compiled(), self.model(), self.world());
        let mut watch = Watch { beliefs: Some(Vec::new()), ..Watch::default() };
        let mut truth = Eval::truth(model, world).watched(&mut watch);
        let value = truth.value(expr, &Bindings::default());
        if let Some(who) = self.name_of(truth.unkept) {
            return Err(Error::bad_input(format!(
                "what {who} remembers of those acts is not kept, since nothing in the scenario asks them; mention it in an <expect>"
            )));
        }
        let mut read = watch.beliefs.into_iter().flatten().map(|(it, fact)| (it.believer(), fact));
        let is_kept = |&(who, fact): &_| {
            world.is_own(model, who, fact)
                || compiled.library.relevance.can_answer(model, world, who, fact)
        };
        if let Some((who, fact)) = read.find(|belief| !is_kept(belief)) {
            let (who, fact) = (&world.def(who).name, self.notation().fact(fact));
            return Err(Error::bad_input(format!(
                "what {who} believes of {fact} is not kept, since nothing in the scenario reads it; mention it in an <expect>"
            )));
        }
        let name = |it: Option<&str>| it.map_or(Answer::Nothing, |it| Answer::Name(it.into()));
        Ok(match ty {
            Type::Flag => Answer::Flag(value.flag()),
            Type::Number => Answer::Number(value.number()),
            Type::Text => Answer::Name(Eval::truth(model, world).text(expr, &Bindings::default())),
            Type::Word(_) => name(value.word().map(|word| &*model.schema.words[word])),
            Type::Thing(_) if value.flag() => name(Some(&world.def(value.thing()).name)),
            Type::Thing(_) | Type::Nothing => Answer::Nothing,
        })
    }

    /// A thing, or a goal, a task or a fact, as the scenario language writes it.
    pub fn subject(&self, text: &str) -> Result<Topic, Error> {
        let (compiled, world) = (self.scenario.compiled(), self.world());
        if !text.contains('(') {
            return Ok(Topic::of(compiled.thing(world.roster(), text, &[KindId::THING])?));
        }
        let args = compiled.topic(world.roster(), text)?;
        let topic = Eval::truth(&compiled.model, world).cast(&args, &Bindings::default());
        let topic = topic.ok_or_else(|| Error::bad_input("an argument comes to none"))?;
        Ok(compiled.model.topics.split(&topic.into()).1)
    }

    /// The character of this name.
    pub fn character(&self, name: &str) -> Result<Thing, Error> {
        Ok(self.compiled().thing(self.world().roster(), name, &[KindId::CHARACTER])?)
    }

    /// The fact of each mood that a thing has.
    pub fn moods_of(&self, who: Thing) -> impl Iterator<Item = Fact> {
        let (schema, kind) = (&self.model().schema, self.world().def(who).kind);
        let fields = schema.fields.iter().enumerate();
        let moods =
            fields.filter(move |(_, it)| it.mood().is_some() && schema.is_a(kind, it.owner));
        moods.map(move |(index, _)| Fact::property(FieldId::at(index), who))
    }

    /// Where a thing is now. None if there is no such thing, or it is not on the set.
    pub fn pose(&self, name: &str) -> Option<Pose<'_>> {
        let world = self.world();
        let thing = self.scenario.compiled().find(world.roster(), name)?;
        let place = world.def(world.place_of(thing));
        let [position, facing] =
            [world.position(thing), world.body(thing).facing].map(|it| [it.x, it.y, it.z]);
        (place.family == Family::Place).then_some(Pose { place: &place.name, position, facing })
    }
}
