//! What planners can foresee of the effects that are made within a tree.

use crate::{
    Destination, EffectOp, Expr, FieldId, Foresight, HashSet, Leap, Map, Op, Schema, Tree, TreeOp,
};
use alloc::{vec, vec::Vec};

/// Each field that an effect sets, with the constant that it gives it, if it does.
fn writes(effect: &Expr) -> impl Iterator<Item = (FieldId, Option<u64>)> {
    effect.ops.iter().filter_map(|op| {
        let field = effect.ops[op.describe().sets? as usize].field()?;
        let Op::Effect(EffectOp::Assign { value, .. }) = *op else { return Some((field, None)) };
        let text = || Op::literal(&effect.ops, value).map(|it| crate::Value::from_text(&it));
        let constant =
            if let Op::Const(it) = effect.ops[value as usize] { Some(it) } else { text() };
        Some((field, constant.map(|it| it.bits())))
    })
}

/// The nodes that are come to before anything can turn the tree aside.
fn sure_path(tree: &Tree) -> Vec<u32> {
    let (mut open, mut path, mut passages) = (vec![0], Vec::new(), HashSet::default());
    while let Some((at, node)) =
        open.pop().and_then(|at: u32| Some((at, tree.nodes.get(at as usize)?)))
    {
        path.push(at);
        let next = match &node.op {
            TreeOp::Dialogue(_) => Some(at + 1),
            TreeOp::Leap(
                leap @ (Leap::Jump(Destination::Fixed(to)) | Leap::Detour(Destination::Fixed(to))),
            ) => {
                open.retain(|_| matches!(leap, Leap::Detour(_)));
                tree.ancestors(at).find_map(|it| tree.passage_at(it, *to))
            }
            op if op.runs_in_order()
                || matches!(op, TreeOp::Converse { .. } | TreeOp::Parallel { .. }) =>
            {
                let first = open.len();
                open.extend(tree.children(at as usize).map(|it| it as u32));
                open[first..].reverse();
                continue;
            }
            _ if tree.nodes[at as usize..node.end as usize]
                .iter()
                .any(|it| matches!(it.op, TreeOp::Leap(_))) =>
            {
                None
            }
            _ => continue,
        };
        let Some(passage) = next.filter(|&it| passages.insert(it)) else { break };
        open.push(passage);
    }
    path
}

impl Foresight {
    /// That of a tree whose fields are all in the schema.
    pub fn of(tree: &Tree, schema: &Schema) -> Self {
        let effect_at = |node: u32| match &tree.nodes[node as usize].op {
            TreeOp::Effect(effect)
                if writes(effect).all(|it| !schema.field(it.0).is_bookkeeping()) =>
            {
                Some(effect)
            }
            _ => None,
        };
        if !tree.nodes.iter().any(|it| matches!(it.op, TreeOp::Effect(_))) {
            return Self::default();
        }
        let sure =
            Vec::from_iter(sure_path(tree).into_iter().filter(|&it| effect_at(it).is_some()));
        let (is_sure, mut given) = (HashSet::from_iter(sure.clone()), Map::default());
        let is_in_a_dialogue = |node| {
            tree.ancestors(node).any(|it| {
                matches!(tree.nodes[it as usize].op, TreeOp::Dialogue(_) | TreeOp::Select(..))
            })
        };
        let others = (0..tree.nodes.len() as u32).filter_map(|it| Some((it, effect_at(it)?)));
        let others = Vec::from_iter(
            others.filter(|(node, _)| !is_sure.contains(node) && is_in_a_dialogue(*node)),
        );
        let picks = |it: &Expr| {
            it.ops.iter().any(|op| tree.picks.iter().any(|pick| *op == Op::Local(pick.0)))
        };
        for (_, effect) in &others {
            for (field, constant) in writes(effect) {
                let constant = constant.filter(|_| !picks(effect));
                let known = given.entry(field).or_insert(constant);
                *known = known.filter(|&it| Some(it) == constant);
            }
        }
        let hoped =
            others.iter().filter(|(_, effect)| writes(effect).all(|it| given[&it.0].is_some()));
        let hoped = Vec::from_iter(hoped.map(|it| it.0));
        let lost = others
            .iter()
            .filter(|it| hoped.binary_search(&it.0).is_err())
            .flat_map(|it| writes(it.1));
        let mut unforeseen = Vec::from_iter(lost.map(|it| it.0));
        unforeseen.sort_unstable();
        unforeseen.dedup();
        Self { sure, hoped, unforeseen }
    }
}
