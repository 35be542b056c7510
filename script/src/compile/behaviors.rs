//! Behaviour trees. One is compiled afresh for each action that names it, with that action's roles.

use super::{Compiler, actions::SECONDS_A_LINE, name_of};
use crate::{
    diagnostics::Problem,
    expr::Luck,
    names::{Scope, Table},
    xml::{Element, Text},
};
use greenroom_world::{
    Code, CueSpec, KindId, Lasting, Length, LineId, Model, Op, Operand, Role, Tree, TreeNode,
    TreeOp,
};

#[derive(Default)]
pub(super) struct TreeBuilder {
    nodes: Vec<TreeNode>,
    open: Vec<u32>,
}

impl TreeBuilder {
    pub(super) fn leaf(op: Option<TreeOp>) -> Tree {
        let mut tree = Self::default();
        op.into_iter().for_each(|op| tree.add(op));
        tree.finish()
    }

    pub(super) fn add(&mut self, op: TreeOp) {
        self.open(op);
        self.close();
    }

    pub(super) fn open(&mut self, op: TreeOp) {
        self.nodes.push(TreeNode { op, parent: self.open.last().copied().unwrap_or(0), end: 0 });
        self.open.push((self.nodes.len() - 1) as u32);
    }

    fn close(&mut self) {
        if let Some(node) = self.open.pop() {
            self.nodes[node as usize].end = self.nodes.len() as u32;
        }
    }

    /// The lines in turn, sharing the act's length.
    pub(super) fn say(&mut self, model: &Model, lines: &[LineId]) {
        self.open(TreeOp::Sequence);
        for (index, &line) in lines.iter().enumerate() {
            self.add(say(
                model,
                line,
                Lasting::Share { index: index as u32, of: lines.len() as u32 },
            ));
        }
        self.close();
    }

    pub(super) fn finish(mut self) -> Tree {
        while !self.open.is_empty() {
            self.close();
        }
        Tree { nodes: self.nodes }
    }
}

fn say(model: &Model, line: LineId, lasting: Lasting) -> TreeOp {
    TreeOp::Cue {
        who: model.line(line).by.unwrap_or(Operand::PERFORMER),
        spec: CueSpec::Say { line, lasting },
    }
}

pub(super) struct Behaviors<'a> {
    names: Table<usize>,
    list: Vec<(&'a Element, Vec<Role>)>,
}

/// What the nodes of one behaviour are compiled with.
struct Use<'a> {
    name: &'a str,
    scope: Scope,
    lines: &'a [LineId],
}

impl<'a> Compiler<'a> {
    pub(super) fn declare_behaviors(&mut self) -> Behaviors<'a> {
        let mut behaviors = Behaviors { names: Table::new("behavior"), list: Vec::new() };
        for (element, (name, span)) in
            self.root.all("behavior").filter_map(|element| Some((element, name_of(element)?)))
        {
            let roles = self.cx().role_list(element);
            // Compiled once on its own, so that it is checked even if nothing uses it.
            self.tree_nodes(
                element,
                TreeOp::Sequence,
                &Use { name, scope: Scope::of(&roles), lines: &[] },
                &mut TreeBuilder::default(),
            );
            if behaviors.names.declare(name, span, behaviors.list.len(), self.report) {
                behaviors.list.push((element, roles));
            }
        }
        behaviors
    }

    /// The tree for `behavior="name"`, whose roles are the action's first ones, or `name(a, b)`.
    pub(super) fn behavior(
        &mut self,
        call: &Text,
        behaviors: &Behaviors,
        action: &Scope,
        (lines, timed): (&[LineId], bool),
    ) -> Tree {
        let mut tree = TreeBuilder::default();
        if let Some((element, scope)) = self.bind_behavior(call, behaviors, action) {
            // A stated `takes` is the least that the act lasts.
            tree.open(TreeOp::Parallel);
            if timed {
                tree.add(TreeOp::Wait(Lasting::WHOLE_ACT));
            }
            let name = name_of(element).map_or("", |(name, _)| name);
            self.tree_nodes(element, TreeOp::Sequence, &Use { name, scope, lines }, &mut tree);
        }
        tree.finish()
    }

    fn bind_behavior<'e>(
        &self,
        call: &Text,
        behaviors: &Behaviors<'e>,
        action: &Scope,
    ) -> Option<(&'e Element, Scope)> {
        let cx = self.cx();
        let find = |name: &str, span| {
            behaviors
                .names
                .require(name, span, cx.report)
                .map(|index| (index, &behaviors.list[index].1[..]))
        };
        let (index, slots): (usize, Option<Vec<u8>>) = if call.value.contains('(') {
            let slot =
                |arg: &Code| if let [Op::Local(slot)] = *arg.ops { Some(slot) } else { None };
            cx.call(call, action, find)
                .map(|(index, args)| (index, args.iter().map(slot).collect()))?
        } else {
            let (index, roles) = find(call.trimmed(), call.span())?;
            let slot = |(at, role): (usize, &Role)| {
                action
                    .variables
                    .get(at)
                    .filter(|own| cx.fits(own.role.kind, role.kind))
                    .map(|own| own.slot)
            };
            (index, roles.iter().enumerate().map(slot).collect())
        };
        let (element, roles) = &behaviors.list[index];
        let Some(slots) = slots else {
            let wanted: Vec<String> = roles.iter().map(|role| cx.a_kind(role.kind)).collect();
            cx.report.add(
                Problem::Type,
                call.span(),
                "this action's roles do not fill the behavior's",
                format!("give it roles for: {}", wanted.join(", ")),
            );
            return None;
        };
        let mut scope = Scope::default();
        roles.iter().zip(slots).for_each(|(role, slot)| scope.add_at(&role.name, role.kind, slot));
        Some((element, scope))
    }

    fn tree_nodes(&mut self, element: &Element, op: TreeOp, within: &Use, tree: &mut TreeBuilder) {
        if element.children.is_empty() {
            self.report.add(
                Problem::Missing,
                element.span,
                format!("this <{}> is empty", element.tag),
                "",
            );
        }
        tree.open(op);
        for child in &element.children {
            match child.tag.as_str() {
                "sequence" => self.tree_nodes(child, TreeOp::Sequence, within, tree),
                "fallback" => self.tree_nodes(child, TreeOp::Fallback, within, tree),
                "parallel" => self.tree_nodes(child, TreeOp::Parallel, within, tree),
                "lines" => tree.say(&self.out.model, within.lines),
                _ => self.tree_leaf(child, within).into_iter().for_each(|leaf| tree.add(leaf)),
            }
        }
        tree.close();
    }

    fn tree_leaf(&mut self, element: &Element, Use { name, scope, .. }: &Use) -> Option<TreeOp> {
        let cx = self.cx();
        let lasting = cx.length(element, "for").map(Lasting::For);
        let who = cx
            .operand_at(element, "who", scope, KindId::CHARACTER)
            .map_or(Operand::PERFORMER, |(who, _)| who);
        let to = cx.operand_at(element, "to", scope, KindId::THING).map(|(to, _)| to);
        let spec = match element.tag.as_str() {
            "check" => {
                return cx.condition(element.get("when")?, scope, Luck::Allowed).map(TreeOp::Check);
            }
            "wait" => return lasting.map(TreeOp::Wait),
            "line" => {
                let usual =
                    Lasting::For(Length::exactly(SECONDS_A_LINE * cx.model.ticks_per_second));
                let line = self.line(element, name, scope);
                return Some(say(&self.out.model, line, lasting.unwrap_or(usual)));
            }
            "walk" => CueSpec::Walk { to: to? },
            "face" => CueSpec::Face { to: to? },
            "animate" => CueSpec::Animate {
                name: self.cue_name(name_of(element)?.0),
                lasting: lasting.unwrap_or(Lasting::WHOLE_ACT),
            },
            _ => CueSpec::Custom {
                name: self.cue_name(name_of(element)?.0),
                to,
                lasting: lasting.unwrap_or(Lasting::For(Length::default())),
            },
        };
        Some(TreeOp::Cue { who, spec })
    }
}
