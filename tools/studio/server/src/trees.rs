//! The behaviour trees that are running for a character.

use greenroom_behaviors::Doing;
use greenroom_runtime::Story;
use greenroom_world::{Bindings, CueSpec, Eval, Operand, Test, Thing, TreeOp};
use serde_json::{Value, json};

/// Nodes of one tree that are listed.
const NODES: usize = 400;

/// What a node is, and what it is of.
fn words(story: &Story, op: &TreeOp, cast: &Bindings) -> (&'static str, String) {
    let (model, world) = (&story.scenario().compiled().model, story.world());
    let name = |it: &Operand| &*world.def(it.of(cast)).name;
    let cue = |name: &u32| &model.cue_names[*name as usize];
    let bare = |word| (word, String::new());
    match op {
        TreeOp::Cue { who, spec, .. } => match spec {
            CueSpec::Walk { to } => ("walk", format!("{} to {}", name(who), name(to))),
            CueSpec::Face { to } => ("face", format!("{} to {}", name(who), name(to))),
            CueSpec::Animate { name: own, .. } => {
                ("animate", format!("{}: {}", name(who), cue(own)))
            }
            CueSpec::Say { line, .. } => {
                ("line", format!("{}: {}", name(who), model.line(*line).id))
            }
            CueSpec::Custom { name: own, .. } => ("cue", format!("{}: {}", name(who), cue(own))),
        },
        TreeOp::Do(template, _) => {
            let act = Eval::truth(model, world).errand(template, cast);
            (
                "do",
                act.map_or_else(
                    || model.action(template.action).name.to_string(),
                    |it| world.notation(model).act(&it),
                ),
            )
        }
        TreeOp::Check(Test::World(expr)) => ("check", expr.source.text.to_string()),
        TreeOp::Gate { test: Test::World(expr), .. } => ("while", expr.source.text.to_string()),
        TreeOp::Until(expr) => ("wait", format!("until {}", expr.source.text)),
        TreeOp::Meet { name, .. } => ("meet", cue(name).to_string()),
        TreeOp::Raise { name, .. } => ("signal", cue(name).to_string()),
        TreeOp::Sequence(_) => bare("sequence"),
        TreeOp::Fallback(_) => bare("fallback"),
        TreeOp::Parallel { .. } | TreeOp::ParallelAll { .. } => bare("parallel"),
        TreeOp::Random(_) => bare("random"),
        TreeOp::Choice(_) => bare("choice"),
        TreeOp::Dialogue(_) => bare("dialogue"),
        TreeOp::Passage(passage) => ("passage", passage.name.to_string()),
        TreeOp::Select(..) => bare("branch"),
        TreeOp::Effect(effect) => ("effect", effect.source.text.to_string()),
        TreeOp::Leap(_) => bare("jump"),
        TreeOp::Join(who) => ("join", name(who).to_string()),
        TreeOp::Converse { .. } => bare("conversation"),
        TreeOp::Graph { .. } => bare("graph"),
        TreeOp::Branch { .. } | TreeOp::Switch { .. } | TreeOp::TryCatch { .. } => bare("branch"),
        TreeOp::Loop { .. } | TreeOp::KeepRunning | TreeOp::Each { .. } => bare("repeat"),
        TreeOp::Timeout(_) => bare("timeout"),
        TreeOp::Wait(_) | TreeOp::Delay(_) | TreeOp::Await(_) => bare("wait"),
        TreeOp::Once { .. } => bare("once"),
        TreeOp::Check(_) | TreeOp::Gate { .. } | TreeOp::Updated { .. } => bare("check"),
        TreeOp::Signal(_) | TreeOp::Listen => bare("signal"),
        TreeOp::Recast(_) | TreeOp::Always(_) => bare("result"),
        TreeOp::Run(_) | TreeOp::After(_) => bare("script"),
    }
}

fn nodes(story: &Story, Doing { act, tree, leaves, .. }: &Doing) -> Value {
    let mut depths: Vec<usize> = Vec::new();
    Value::from_iter(tree.nodes.iter().zip(0u32..).take(NODES).map(|(node, index)| {
        depths.push(depths.get(node.parent as usize).map_or(0, |above| above + 1));
        let ((kind, of), origin) = (words(story, &node.op, &act.cast), tree.origins.get(index as usize));
        let called = origin.map(|(name, _)| &**name).filter(|it| of.is_empty() && !it.eq_ignore_ascii_case(kind));
        json!({
            "depth": depths.last(),
            "kind": kind,
            "label": called.unwrap_or(&of),
            "state": if leaves.iter().any(|leaf| (index..node.end.max(index + 1)).contains(leaf)) { "current" } else { "idle" },
            "at": origin.map(|(_, origin)| origin.to_string()),
        })
    }))
}

pub(crate) fn acts(story: &Story, who: Thing) -> Value {
    let model = &story.scenario().compiled().model;
    Value::from_iter(story.runner().doings(model, who).iter().map(|it| {
        json!({"act": story.world().notation(model).act(&it.act), "rank": it.rank, "step": it.step, "nodes": nodes(story, it)})
    }))
}
