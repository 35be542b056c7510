//! One character as they stand: their plans, moods, goals and mistakes.

use greenroom_agents::{NodeOp, Outline, OutlineNode, PlanStatus, Pursuit, Verdict};
use greenroom_runtime::Story;
use greenroom_why::Witness;
use greenroom_world::{
    Bindings, Cause, Fact, FieldId, Impression, Nature, Thing, Type, Value as Held,
};
use serde_json::{Value, json};

/// How many wrong beliefs are listed.
const MISTAKES: usize = 100;

fn node(witness: Witness, node: &OutlineNode) -> Value {
    let written = witness.compiled.library.node(node.node);
    let (state, why) = match node.verdict {
        Verdict::Taken => ("current", None),
        Verdict::Achieved => ("done", None),
        Verdict::Past => ("past", None),
        Verdict::Later => ("later", None),
        Verdict::Barred(barrier) => (
            if matches!(barrier.cause, Cause::Failed(_)) { "futile" } else { "barred" },
            Some(witness.bar(barrier)),
        ),
        _ => ("open", None),
    };
    json!({
        "depth": node.depth,
        "kind": match written.op {
            NodeOp::All(_) => "all",
            NodeOp::Any(_) => "any",
            NodeOp::Do(_) => "do",
            NodeOp::Wait { .. } => "wait",
            NodeOp::Call { .. } => "call",
            NodeOp::Repeat { .. } => "repeat",
        },
        "label": witness.label(node.node, &node.cast),
        "state": state,
        "why": why,
        "cost": node.cost,
        "formula": written.cost.as_ref().map(|it| &*it.source.text),
        "others": node.others,
        "at": written.origin.to_string(),
    })
}

fn plan(witness: Witness, (pursuit, outline): (&Pursuit, &Outline)) -> Value {
    let (state, why) = match outline.status {
        PlanStatus::Pursued => ("pursued", None),
        PlanStatus::SetAside => ("set aside", None),
        PlanStatus::Stuck => ("stuck", None),
        PlanStatus::Finished => ("finished", None),
        PlanStatus::Dormant(op) => (
            "dormant",
            pursuit
                .when
                .as_ref()
                .map(|it| witness.believes(it, &Bindings::of(witness.who), 0).objection(op)),
        ),
    };
    let nodes = Value::from_iter(outline.nodes.iter().map(|it| node(witness, it)));
    json!({"name": &*witness.compiled.library.plan(pursuit.plan).name, "state": state, "why": why, "nodes": nodes})
}

/// What they have wrong of all that they keep track of, and whom they take for another.
fn mistakes(Witness { compiled, world, who }: Witness) -> Vec<Value> {
    let model = &compiled.model;
    let said = |field: FieldId, value: Held| match model.schema.field(field).ty {
        _ if value == Held::UNKNOWN => "unknown".into(),
        Type::Number => greenroom_why::number(value.number()),
        _ => world.notation(model).value(field, value),
    };
    let is_kept = |fact: &Fact| compiled.library.relevance.keeps(model, world, who, *fact);
    let facts = world.misconceptions(model, who).filter(is_kept).map(|fact| {
        let [believed, truth] = [world.belief(model, who, fact), world.truth(model, fact)]
            .map(|it| said(fact.field, it));
        (world.notation(model).fact(fact), believed, truth)
    });
    let name = |thing: Thing| world.def(thing).name.to_string();
    let here = Some(world.place_of(who))
        .filter(|it| it.is_some())
        .map(|it| world.perception(model).guised_in(it));
    let guises = here.into_iter().flatten().map(|it| {
        (
            format!("seems({}, {})", name(who), name(it)),
            name(world.perception(model).seems(who, it, Impression::Sight)),
            name(it),
        )
    });
    let wrong = guises.chain(facts).filter(|(_, believed, truth)| believed != truth).take(MISTAKES);
    wrong
        .map(|(fact, believed, truth)| json!({"fact": fact, "believed": believed, "truth": truth}))
        .collect()
}

pub(crate) fn mind(story: &Story, who: Thing) -> Value {
    let (compiled, world) = (story.scenario().compiled(), story.world());
    let (model, witness) = (&compiled.model, Witness { compiled, world, who });
    let levels = |is_wanted: fn(&Nature) -> bool| {
        let fields = model.schema.fields.iter().enumerate();
        let own = fields.filter(|(_, it)| {
            is_wanted(&it.nature) && model.schema.is_a(world.def(who).kind, it.owner)
        });
        Value::from_iter(own.map(|(index, field)| {
            json!({"name": &*field.name, "level": world.truth(model, Fact::property(FieldId::at(index), who)).number()})
        }))
    };
    let outlines = story.minds().outlines(compiled.mind_view(world), who);
    let pursuits = compiled.library.pursuits_of(world, who).iter();
    let goals =
        world.is_talker(model, who).then(|| world.knowledge().wanted_by(who)).into_iter().flatten();
    json!({
        "who": &*world.def(who).name,
        "moods": levels(|it| matches!(it, Nature::Mood(_))),
        "traits": levels(|it| matches!(it, Nature::Trait)),
        "goals": Value::from_iter(goals.map(|it| world.notation(model).topic(&world.knowledge().get(it).matter))),
        "mistakes": mistakes(witness),
        "plans": Value::from_iter(pursuits.zip(&outlines).map(|it| plan(witness, it))),
        "acts": crate::trees::acts(story, who),
    })
}
