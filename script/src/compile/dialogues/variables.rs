//! Yarn's variables. One that is stored is a property of the world, and a smart one is a definition.

use super::Dialogues;
use crate::{
    compile::{Draft, behaviors::yarn::values::Values, schema},
    yarn::{
        Declaration, Script, Shape, Term,
        types::{self, BUILT_IN, Sort, Types, Variable},
    },
};
use greenroom_runtime::compiled::Given;
use greenroom_syntax::{Context, Definition, Problem, Report, Scope, check_name, fold};
use greenroom_world::{Field, FieldId, KindId, Nature, Operand, Thing, Type, hash_text, limits};
use std::collections::HashSet;

/// The writer's own property of the world that a variable of this name is, and its type.
fn property(cx: Context, name: &str) -> Option<(FieldId, Sort)> {
    let id = cx
        .property(KindId::WORLD, name)
        .filter(|&it| cx.model.schema.field(it).owner == KindId::WORLD)?;
    match cx.model.schema.field(id).ty {
        Type::Flag => Some((id, Sort::Flag)),
        Type::Number => Some((id, Sort::Number)),
        Type::Text => Some((id, Sort::Text)),
        Type::Word(_) | Type::Thing(_) | Type::Nothing => None,
    }
}

fn is_a_name(name: &str) -> bool {
    check_name(name, Default::default(), &Report::default())
}

/// Infers the script's types, and gives the property that each variable is.
pub(super) fn declare(draft: &mut Draft, script: &Script) -> (Types, Vec<Option<FieldId>>) {
    let cx = draft.cx();
    let types = types::infer(script, &|name| Some(property(cx, name)?.1), cx.report);
    let (mut properties, mut taken) = (Vec::new(), HashSet::new());
    for Variable { name, sort, declaration } in &types.variables {
        if declaration.is_some_and(|it| !script.declarations[it].value.is_constant()) {
            properties.push(None);
            continue;
        }
        let (cx, is_first) = (draft.cx(), taken.insert(fold(&name.text)));
        let own = property(cx, &name.text).filter(|_| is_first).map(|it| it.0);
        let is_free = cx.property(KindId::WORLD, &name.text).is_none() && is_a_name(&name.text);
        properties.push(own.or(Some(FieldId::at(cx.model.schema.fields.len()))));
        let has_no_values = matches!(*sort, Sort::Enum(it) if script.enums[it].cases.iter().all(|case| case.1.is_none()));
        let (ty, nature, words) = (
            if has_no_values { Type::Text } else { types.stored(*sort) },
            Nature::Property,
            Vec::new(),
        );
        let field =
            Field { name: (*name.text).into(), owner: KindId::WORLD, ty, nature, slot: 0, words };
        if own.is_none() && is_free {
            schema::add_property(draft, field, name.span);
        } else if own.is_none() {
            // Only Yarn can name it.
            let name = format!("${} {:04x}", name.text, hash_text(&name.text) as u16).into();
            draft.out.model.schema.fields.push(Field { name, ..field });
        }
    }
    draft.out.variables = properties.iter().flatten().copied().collect();
    (types, properties)
}

/// What is known of a smart variable.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// What it is made of is being looked at.
    Open,
    /// With whether it reads nothing but variables.
    Done(bool),
}

impl Dialogues<'_> {
    pub(in crate::compile) fn declaration(&self, variable: usize) -> Option<&Declaration> {
        self.types.variables[variable].declaration.map(|it| &self.script.declarations[it])
    }

    /// The opening values of the stored variables.
    pub(in crate::compile) fn givens(&self, cx: Context) -> Vec<Given> {
        let scope = Scope::default();
        let given = |(index, field): (usize, &Option<FieldId>)| {
            let effect = Values::new(cx, self, &scope, ("", Operand::Named(Thing::WORLD)))
                .opening(index, (*field)?)?;
            Some(Given { effect, subjects: Thing::WORLD.0..Thing::WORLD.0 + 1 })
        };
        self.properties.iter().enumerate().filter_map(given).collect()
    }

    /// Reports smart variables that are made of themselves, and lets the scenario name those that read only variables.
    pub(in crate::compile) fn define_smart_variables(&self, draft: &mut Draft) {
        let (mut marks, scope) = (vec![Mark::Unseen; self.properties.len()], Scope::default());
        for index in (0..marks.len()).filter(|&it| self.properties[it].is_none()) {
            let (cx, Some(Declaration { name, value, .. })) = (draft.cx(), self.declaration(index))
            else {
                continue;
            };
            let is_plain = self.is_plain(cx.report, index, &mut marks, 0);
            let names = [
                cx.names.definitions.get(&name.text).is_some(),
                cx.names.relations.get(&name.text).is_some(),
            ];
            let is_a_value =
                cx.thing(&name.text).is_some() || cx.names.words.get(&name.text).is_some();
            let is_built_in = greenroom_syntax::functions()
                .iter()
                .map(|it| it.name())
                .chain(["now", "clock", "day"])
                .any(|it| it == fold(&name.text));
            if is_plain
                && is_a_name(&name.text)
                && !names.contains(&true)
                && !is_a_value
                && !is_built_in
            {
                let expr =
                    Values::new(cx, self, &scope, ("", Operand::Named(Thing::WORLD))).expr(value);
                let meaning = expr.map(|it| (it, self.types.of(value)));
                draft
                    .out
                    .names
                    .definitions
                    .insert(&name.text, draft.out.names.defined.len() as u32);
                draft.out.names.defined.push(Definition { roles: Vec::new(), meaning });
            }
        }
    }

    fn is_plain(&self, report: &Report, variable: usize, marks: &mut [Mark], depth: usize) -> bool {
        let Some(Declaration { name, value, .. }) =
            self.declaration(variable).filter(|_| self.properties[variable].is_none())
        else {
            return true;
        };
        let (problem, message) = match marks[variable] {
            Mark::Done(is_plain) => return is_plain,
            Mark::Open => (Problem::Type, format!("${} is defined by way of itself", name.text)),
            Mark::Unseen if depth > limits::NESTING => (
                Problem::Limit,
                format!("smart variables are nested past the limit of {} deep", limits::NESTING),
            ),
            Mark::Unseen => {
                marks[variable] = Mark::Open;
                let (mut is_plain, mut open) = (true, Vec::<&Term>::from([value]));
                while let Some(term) = open.pop() {
                    open.extend(term.parts());
                    is_plain &= match &term.shape {
                        Shape::Variable(name) => {
                            self.is_plain(report, self.types.indices[name], marks, depth + 1)
                        }
                        Shape::Call(name, _) => {
                            let reads_more = [
                                "visited",
                                "visited_count",
                                "has_any_content",
                                "holds",
                                "amount",
                                "say",
                            ];
                            BUILT_IN.iter().any(|it| it.0 == name)
                                && !reads_more.contains(&&**name)
                                && !self.is_the_games(name)
                        }
                        _ => true,
                    };
                }
                marks[variable] = Mark::Done(is_plain);
                return is_plain;
            }
        };
        report.add(problem, name.span, message);
        false
    }

    /// Whether a function is one of those that read a scenario, and there is none.
    pub(in crate::compile) fn lacks_a_scenario_for(&self, name: &str) -> bool {
        self.script.is_alone && ["holds", "amount", "say"].contains(&name)
    }

    /// Whether a function is one that the engine is asked for.
    pub(in crate::compile) fn is_the_games(&self, name: &str) -> bool {
        self.lacks_a_scenario_for(name)
            || BUILT_IN.iter().all(|it| it.0 != name)
            || self.script.functions.iter().any(|it| it.name == name)
    }
}
