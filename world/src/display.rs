//! Acts and facts, as the scenario language writes them.

use crate::{Act, Bindings, Fact, FieldId, Model, Roster, Topic, Type, Value, World};
use alloc::{format, string::String, vec::Vec};

/// Writes acts, topics and facts as the scenario language does.
#[derive(Clone, Copy)]
pub struct Notation<'a> {
    model: &'a Model,
    roster: &'a Roster,
    texts: &'a crate::Texts,
}

impl World {
    /// The notation for this story's acts, topics and facts.
    pub fn notation<'a>(&'a self, model: &'a Model) -> Notation<'a> {
        Notation { model, roster: self.roster(), texts: self.texts() }
    }
}

impl Notation<'_> {
    /// An act, as in `read(theo, diary)`.
    pub fn act(self, act: &Act) -> String {
        self.call(&self.model.action(act.action).name, &act.cast)
    }

    /// A topic, as in `finished(rob(john, bank))`. A thing that heads no topic is only named.
    pub fn topic(self, topic: &Topic) -> String {
        match self.model.topics.head(topic.head()) {
            Some(head) => self.call(&head.name, &topic.args()),
            None => (*self.roster.get(topic.head()).name).into(),
        }
    }

    fn call(self, name: &str, args: &Bindings) -> String {
        let plain =
            args.things().take_while(|&thing| self.model.topics.head(thing).is_none()).count();
        let names =
            (0..args.things().count().min(plain + 1)).map(|at| self.topic(&args.after(at).into()));
        format!("{name}({})", names.collect::<Vec<_>>().join(", "))
    }

    /// A fact, as in `diary.holder` or `friend(ann, bo)`.
    pub fn fact(self, fact: Fact) -> String {
        let (field, of) =
            (&self.model.schema.field(fact.field).name, &self.roster.get(fact.of).name);
        if fact.to.is_none() {
            format!("{of}.{field}")
        } else {
            let names = Vec::from_iter(fact.things().map(|it| &*self.roster.get(it).name));
            format!("{field}({})", names.join(", "))
        }
    }

    /// A value of a field, as in `true`, `0.5` or `kitchen`.
    pub fn value(self, field: FieldId, value: Value) -> String {
        match self.model.schema.field(field).ty {
            Type::Flag => format!("{}", value.flag()),
            Type::Number => format!("{}", value.number()),
            Type::Text => format!("{:?}", self.texts.get(value)),
            Type::Word(_) => {
                value.word().map_or("none", |word| &self.model.schema.words[word]).into()
            }
            Type::Thing(_) | Type::Nothing if value.flag() => {
                (*self.roster.get(value.thing()).name).into()
            }
            Type::Thing(_) | Type::Nothing => "none".into(),
        }
    }

    /// The condition that a fact has a value, as in `not gate.closed`.
    pub fn statement(self, fact: Fact, value: Value) -> String {
        let name = self.fact(fact);
        match self.model.schema.field(fact.field).ty {
            Type::Flag if value.flag() => name,
            Type::Flag => format!("not {name}"),
            _ => format!("{name} == {}", self.value(fact.field, value)),
        }
    }
}
