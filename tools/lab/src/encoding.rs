//! The state of a thing as an affordance can see it: its own facts, and its relations to one other.

use greenroom_runtime::compiled::Compiled;
use greenroom_world::{Fact, FieldId, Model, Others, Thing, Type, Value, World};

/// A value for each of the [`Encoder`]'s fields. A thing in one is 0 for none, 1 for itself, 2 for the other and 3 for a third.
pub(crate) type Code = Vec<Value>;

const WHO: [&str; 4] = ["none", "itself", "the other", "a third"];

pub(crate) struct Encoder {
    /// The writer's flags, then the relations that are flags, then whatever else an affordance reads or writes.
    fields: Vec<FieldId>,
    flags: usize,
    relations: usize,
}

fn fact(model: &Model, world: &World, id: FieldId, [of, other]: [Thing; 2]) -> Option<Fact> {
    let (field, is_a) =
        (model.schema.field(id), |thing, kind| model.schema.is_a(world.def(thing).kind, kind));
    match *field.others() {
        _ if !is_a(of, field.owner) => None,
        [] => Some(Fact::property(id, of)),
        [kind] => {
            is_a(other, kind).then(|| Fact::relation(&model.schema, id, of, Others::one(other)))
        }
        [..] => None,
    }
}

fn bits(values: &[Value]) -> String {
    values.iter().map(|value| if value.flag() { "1" } else { "0" }).collect::<Vec<_>>().join(" ")
}

impl Encoder {
    pub(crate) fn new(compiled: &Compiled) -> Self {
        let model = &compiled.model;
        let actions = compiled.affordances.iter().map(|&id| model.action(id));
        let exprs = actions.flat_map(|it| {
            [&it.when, &it.succeeds, &it.effect].into_iter().flatten().chain(it.play.checks())
        });
        let used: Vec<FieldId> =
            exprs.flat_map(|expr| &expr.ops).filter_map(|op| op.field()).collect();
        let rank = |id: FieldId| {
            let (field, is_used) = (model.schema.field(id), used.contains(&id));
            let is_built_in = id == FieldId::CLOSED || Some(id) == model.inert;
            match field.ty {
                Type::Flag if field.is_relation() => Some(1),
                Type::Flag if is_used || !is_built_in => Some(0),
                _ => (is_used && field.mood().is_none()).then_some(2),
            }
        };
        let mut ranked: Vec<(u8, FieldId)> = (0..model.schema.fields.len())
            .map(FieldId::at)
            .filter_map(|id| Some((rank(id)?, id)))
            .collect();
        ranked.sort_unstable();
        let [flags, relations] =
            [0, 1].map(|own| ranked.iter().filter(|(rank, _)| *rank == own).count());
        Self { fields: ranked.into_iter().map(|(_, id)| id).collect(), flags, relations }
    }

    /// The first of the two, as the second finds it. Where it is counts only as being in play or not.
    pub(crate) fn encode(&self, model: &Model, world: &World, pair: [Thing; 2]) -> Code {
        let value = |&id: &FieldId| {
            let value =
                fact(model, world, id, pair).map_or(Value::UNSET, |fact| world.truth(model, fact));
            if !matches!(model.schema.field(id).ty, Type::Thing(_)) || !value.flag() {
                return value;
            }
            let who =
                pair.iter().position(|&it| it == value.thing()).filter(|_| id != FieldId::PLACE);
            Value::from_thing(Thing::at(who.unwrap_or(2) + 1))
        };
        self.fields.iter().map(value).collect()
    }

    pub(crate) fn both(&self, model: &Model, world: &World, [me, it]: [Thing; 2]) -> [Code; 2] {
        [[me, it], [it, me]].map(|pair| self.encode(model, world, pair))
    }

    fn text(&self, model: &Model, world: &World, id: FieldId, value: Value) -> String {
        match model.schema.field(id).ty {
            Type::Thing(_) if id == FieldId::PLACE && value.flag() => "here".into(),
            Type::Thing(_) => WHO[value.thing().index()].into(),
            _ => world.notation(model).value(id, value),
        }
    }

    /// What each place in a code stands for.
    pub(crate) fn legend(&self, model: &Model) -> String {
        let names = |ids: &[FieldId]| {
            ids.iter().map(|&id| &*model.schema.field(id).name).collect::<Vec<_>>().join(" ")
        };
        format!(
            "[{} | {}]",
            names(&self.fields[..self.flags]),
            names(&self.fields[self.flags..][..self.relations])
        )
    }

    /// As in `[1 0 | 0 1]`, and then any other fact that is set.
    pub(crate) fn show(&self, model: &Model, world: &World, code: &Code) -> String {
        let others = self
            .fields
            .iter()
            .zip(code)
            .skip(self.flags + self.relations)
            .filter(|(_, value)| value.flag());
        let others = others.map(|(&id, &value)| {
            format!(", {} {}", model.schema.field(id).name, self.text(model, world, id, value))
        });
        format!(
            "[{} | {}{}]",
            bits(&code[..self.flags]),
            bits(&code[self.flags..][..self.relations]),
            others.collect::<String>()
        )
    }

    /// Several things as an event finds them: the flags of each, and then the relations of each to each of the others.
    pub(crate) fn show_cast(&self, model: &Model, world: &World, cast: &[Thing]) -> String {
        let own = cast.iter().map(|&it| bits(&self.encode(model, world, [it, it])[..self.flags]));
        let relations = pairs(cast)
            .map(|pair| bits(&self.encode(model, world, pair)[self.flags..][..self.relations]));
        own.chain(relations).map(|part| format!("[{part}]")).collect()
    }

    /// What differs in `after`, as effects on `me` and `it`.
    pub(crate) fn changes(
        &self,
        model: &Model,
        world: &World,
        before: &[Code; 2],
        after: &[Code; 2],
    ) -> Vec<String> {
        let mut changes = Vec::new();
        for (side, [own, other]) in [["me", "it"], ["it", "me"]].into_iter().enumerate() {
            let values = self.fields.iter().zip(before[side].iter().zip(&after[side]));
            for (&id, (_, &value)) in values.filter(|(_, (before, after))| before != after) {
                let (field, text) = (model.schema.field(id), self.text(model, world, id, value));
                let text = [own, other]
                    .into_iter()
                    .zip(&WHO[1..])
                    .find(|(_, who)| **who == text)
                    .map_or(&*text, |(role, _)| role);
                match &field.name {
                    _ if side == 1 && field.is_mutual() => {}
                    name if field.is_relation() => {
                        changes.push(format!("{name}({own}, {other}) = {text}"))
                    }
                    name => changes.push(format!("{own}.{name} = {text}")),
                }
            }
        }
        changes
    }
}

/// Each with each of the others, in order.
pub(crate) fn pairs(cast: &[Thing]) -> impl Iterator<Item = [Thing; 2]> {
    cast.iter().flat_map(move |&a| cast.iter().filter(move |&&b| b != a).map(move |&b| [a, b]))
}
