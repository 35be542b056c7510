//! Acts and facts, as the scenario language writes them.

use crate::{Act, Bindings, Fact, FieldId, Model, Topic, Type, Value, World};
use alloc::{format, string::String, vec::Vec};

impl World {
    /// As in `read(theo, diary)`.
    pub fn act_name(&self, model: &Model, act: &Act) -> String {
        self.call_name(model, &model.action(act.action).name, &act.cast)
    }

    /// As in `finished(rob(john, bank))`. A thing that heads no topic is only named.
    pub fn topic_name(&self, model: &Model, topic: &Topic) -> String {
        match model.topics.head(topic.head()) {
            Some(head) => self.call_name(model, &head.name, &topic.args()),
            None => (*self.def(topic.head()).name).into(),
        }
    }

    fn call_name(&self, model: &Model, name: &str, args: &Bindings) -> String {
        let plain = args.things().take_while(|&thing| model.topics.head(thing).is_none()).count();
        let names = (0..args.things().count().min(plain + 1))
            .map(|at| self.topic_name(model, &args.after(at).into()));
        format!("{name}({})", names.collect::<Vec<_>>().join(", "))
    }

    /// As in `diary.holder` or `friend(ann, bo)`.
    pub fn fact_name(&self, model: &Model, fact: Fact) -> String {
        let (field, of) = (&model.schema.field(fact.field).name, &self.def(fact.of).name);
        if fact.to.is_none() {
            format!("{of}.{field}")
        } else {
            format!("{field}({of}, {})", self.def(fact.to).name)
        }
    }

    pub fn value_name(&self, model: &Model, field: FieldId, value: Value) -> String {
        match model.schema.field(field).ty {
            Type::Flag => format!("{}", value.flag()),
            Type::Number => format!("{}", value.number()),
            Type::Word(_) => value.word().map_or("none", |word| &model.schema.words[word]).into(),
            Type::Thing(_) | Type::Nothing if value.flag() => {
                (*self.def(value.thing()).name).into()
            }
            Type::Thing(_) | Type::Nothing => "none".into(),
        }
    }

    /// The condition that a fact has a value, as in `not gate.closed`.
    pub fn statement(&self, model: &Model, fact: Fact, value: Value) -> String {
        let name = self.fact_name(model, fact);
        match model.schema.field(fact.field).ty {
            Type::Flag if value.flag() => name,
            Type::Flag => format!("not {name}"),
            _ => format!("{name} == {}", self.value_name(model, fact.field, value)),
        }
    }
}
