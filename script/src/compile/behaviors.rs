//! Behaviour trees. One is compiled afresh for each action that names it, with that action's roles.
//!
//! It may be written in our own elements, as a tree saved by Groot2, or as a graph. All three come
//! to the same nodes, and so does Yarn.

mod builder;
pub(super) mod choices;
mod conversations;
mod graph;
mod groot;
mod native;
mod passages;
pub(super) mod yarn;

pub(super) use builder::TreeBuilder;

use super::{cues::CueNames, dialogues::Dialogues, lines::Lines, name_of, named};
use greenroom_syntax::{Context, Element, Problem, Scope, Span, Table, Text};
use greenroom_world::{
    Conversation, CueSpec, Expr, Family, KindId, Lasting, Length, LineId, Moment, Op, Operand,
    Period, Role, Thing, Tree, TreeOp,
};
use std::collections::HashSet;

/// The `<behavior>` elements by name, each with its roles.
pub(super) struct Behaviors<'a> {
    names: Table<usize>,
    list: Vec<(&'a Element, Vec<Role>)>,
    dialogues: &'a Dialogues<'a>,
}

impl<'a> Behaviors<'a> {
    pub(super) fn declare(
        cx: Context,
        root: &'a Element,
        built_in: &'a Element,
        dialogues: &'a Dialogues<'a>,
    ) -> Self {
        let (mut names, mut list) = (Table::new("behavior"), Vec::new());
        for (element, (name, span)) in named(root, "behavior").chain(named(built_in, "behavior")) {
            names.declare(name, span, list.len(), cx.report);
            list.push((element, cx.role_list(element)));
        }
        Self { names, list, dialogues }
    }

    /// Compiles each on its own, so that it is checked even if nothing uses it.
    pub(super) fn check(&self, cx: Context, lines: &mut Lines, cues: &mut CueNames) {
        for (element, roles) in &self.list {
            let scope = Scope::of(roles);
            TreeCompiler::new(cx, self, lines, cues)
                .for_action(&scope, None)
                .put_in_place((element, scope), element.span);
        }
    }

    /// Compiles each node of Yarn's that nothing plays, so that it is checked too, and warns of the first of each run of them.
    pub(super) fn check_unplayed(&self, cx: Context, lines: &mut Lines, cues: &mut CueNames) {
        let passages = &self.dialogues.passages;
        let led_to = HashSet::<usize>::from_iter(
            passages
                .iter()
                .zip(0..)
                .flat_map(|(it, own)| it.leads_to.iter().copied().filter(move |&to| to != own)),
        );
        for (index, passage) in passages.iter().enumerate().filter(|(_, it)| !it.is_played.get()) {
            TreeCompiler::new(cx, self, lines, cues).check_passage(index);
            if !led_to.contains(&index) && !passage.node.body.is_empty() {
                let hint = format!("give an action or an event dialogue=\"{}\"", passage.name);
                cx.report
                    .add(
                        Problem::Unused,
                        passage.node.title.span,
                        format!("nothing plays the node \"{}\"", passage.name),
                    )
                    .hint(hint);
            }
        }
    }

    /// The behaviour that a call names, and its roles in the slots of the caller's.
    fn bind(&self, cx: Context, call: &Text, action: &Scope) -> Option<(&'a Element, Scope)> {
        let find = |name: &str, span| {
            self.names.require(name, span, cx.report).map(|index| (index, &self.list[index].1[..]))
        };
        let (index, slots): (usize, Option<Vec<u8>>) = if call.value.contains('(') {
            let slot =
                |arg: &Expr| if let [Op::Local(slot)] = *arg.ops { Some(slot) } else { None };
            cx.call(call, action, find)
                .map(|(index, args)| (index, args.iter().map(slot).collect()))?
        } else {
            let (index, roles) = find(call.trimmed(), call.span())?;
            let slot = |(at, role): (usize, &Role)| {
                let own = action.variables.get(at)?;
                cx.fits(own.role.kind, role.kind).then_some(own.slot)
            };
            (index, roles.iter().enumerate().map(slot).collect())
        };
        let (element, roles) = &self.list[index];
        let Some(slots) = slots else {
            let wanted: Vec<String> = roles.iter().map(|role| cx.a_kind(role.kind)).collect();
            let message = "the roles here do not fill the behavior's";
            let hint = format!("give it roles for: {}", wanted.join(", "));
            return cx.report.add(Problem::Type, call.span(), message).hint(hint).refuse();
        };
        let mut scope = Scope::default();
        roles.iter().zip(slots).for_each(|(role, slot)| scope.add_at(&role.name, role.kind, slot));
        Some((element, scope))
    }
}

/// The behaviour or event whose nodes are being compiled, and the roles that they can name.
struct Owner<'a> {
    name: &'a str,
    scope: Scope,
}

/// Compiles one tree, with every behaviour that it calls put in place.
pub(super) struct TreeCompiler<'a> {
    cx: Context<'a>,
    behaviors: &'a Behaviors<'a>,
    lines: &'a mut Lines,
    cues: &'a mut CueNames,
    /// The lines of the action that the tree is for.
    action_lines: &'a [LineId],
    tree: TreeBuilder,
}

impl<'a> TreeCompiler<'a> {
    pub(super) fn new(
        cx: Context<'a>,
        behaviors: &'a Behaviors<'a>,
        lines: &'a mut Lines,
        cues: &'a mut CueNames,
    ) -> Self {
        Self { cx, behaviors, lines, cues, action_lines: &[], tree: TreeBuilder::default() }
    }

    /// Readies it for an action that has these roles, and is performed `at` this.
    pub(super) fn for_action(mut self, scope: &Scope, at: Option<(Operand, Family)>) -> Self {
        (self.tree.free_slot, self.tree.at) = (scope.variables.len() as u8, at.map(|it| it.0));
        self
    }

    /// The tree for `dialogue="Node"`: the two face each other, any lines of the action's own are said, and the node is played.
    pub(super) fn dialogue_tree(
        mut self,
        node: &Text,
        (name, scope): (&str, &Scope),
        at: Option<(Operand, Family)>,
        lines: &[LineId],
        timed: bool,
    ) -> Tree {
        self.tree.blame("dialogue", node.span());
        if timed {
            self.tree.open(TreeOp::together());
            self.tree.add(TreeOp::Wait(Period::Of(Lasting::WHOLE_ACT)));
        }
        self.tree.open(TreeOp::SEQUENCE);
        self.tree.face(at);
        self.tree.say(self.cx, self.lines, lines);
        self.yarn(node, &Owner { name, scope: scope.clone() });
        self.tree.finish_written(self.cx.report)
    }

    /// The tree for `behavior="name"`, whose roles are the action's first ones, or `name(a, b)`.
    /// With it comes the priority that a graph gives itself.
    pub(super) fn action_tree(
        mut self,
        call: &Text,
        action: &Scope,
        lines: &'a [LineId],
        timed: bool,
    ) -> (Tree, Option<i32>) {
        self.action_lines = lines;
        if let Some(callee) = self.behaviors.bind(self.cx, call, action) {
            // A stated `takes` is the least that the act lasts.
            if timed {
                self.tree.open(TreeOp::together());
                self.tree.add(TreeOp::Wait(Period::Of(Lasting::WHOLE_ACT)));
            }
            self.put_in_place(callee, call.span());
            self.tree.check_signals(self.cx.report);
        }
        let priority = self.tree.priority;
        (self.tree.finish_written(self.cx.report), priority)
    }

    /// An event's own tree, and if it is a conversation, its line for being broken off. Its `lead` gets the cues that name nobody.
    pub(super) fn event_tree(
        mut self,
        element: &Element,
        name: &str,
        scope: Scope,
        lead: Option<Operand>,
    ) -> (Tree, Option<(Conversation, Option<LineId>)>) {
        let is_node = |child: &&Element| {
            !matches!(&*child.tag, "group" | "casting" | "interrupted" | "resumed")
        };
        let nodes = Element {
            children: element.children.iter().filter(is_node).cloned().collect(),
            ..Element::default()
        };
        self.tree.free_slot = (scope.variables.len() + usize::from(!scope.groups.is_empty())) as u8;
        let within = &Owner { name, scope };
        self.tree.lead = lead.or(Some(Operand::Named(Thing::WORLD)));
        self.tree.call(element.span, element.span, self.cx.report);
        let conversation = conversations::is_conversation(element).then(|| {
            let mut company = conversations::gatherers(self.cx, &nodes, &within.scope);
            let outline =
                element.get("dialogue").and_then(|node| self.outline(node, &within.scope));
            for who in outline.into_iter().flat_map(|it| it.company) {
                let is_unseen = matches!(who, Operand::Named(it) if self.cx.model.is_unseen(it));
                company.extend((!is_unseen && !company.contains(&who)).then_some(who));
            }
            self.conversation(element, &company, within)
        });
        if !nodes.children.is_empty() {
            self.native_nodes(&nodes, TreeOp::SEQUENCE, within);
            self.tree.check_signals(self.cx.report);
        } else if conversation.is_some() {
            self.tree.add(TreeOp::SEQUENCE);
        }
        let tree = self.tree.finish_written(self.cx.report);
        let needs_a_body =
            |spec: &CueSpec| !matches!(spec, CueSpec::Say { .. } | CueSpec::Custom { .. });
        if tree.cues().any(|(who, spec)| who == Operand::Named(Thing::WORLD) && needs_a_body(spec))
        {
            let message = "this event has no character to walk, turn or be animated";
            let hint = "add who=\"…\" to that cue";
            self.cx.report.add(Problem::Missing, element.span, message).hint(hint);
        }
        (tree, conversation)
    }

    /// Opens the node that raises a signal as a cue plays, and gives the signal's name. `element` is where it is written.
    fn raise(&mut self, element: &Element, name: &str, moment: Moment) -> Option<u32> {
        let (slot, name) = (self.tree.signal(name), self.cues.intern(name));
        self.tree.read(element, self.cx.report)?;
        self.tree.open(TreeOp::Raise { slot, name, moment });
        Some(name)
    }

    /// Adds a behaviour as one node.
    fn put_in_place(&mut self, (element, scope): (&Element, Scope), at: Span) {
        if !self.tree.call(element.span, at, self.cx.report) {
            return;
        }
        // Within an event, a behaviour's first role is not the first of the cast.
        let first =
            scope.variables.first().filter(|it| self.cx.fits(it.role.kind, KindId::CHARACTER));
        let outer = self.tree.lead;
        self.tree.lead = outer.and(first.map(|first| Operand::Role(first.slot))).or(outer);
        let within = &Owner { name: name_of(element).map_or("", |(name, _)| name), scope };
        match element.children.first().filter(|_| element.has("file")) {
            Some(file) if file.tag == "root" => {
                groot::compile(self, file, element.get("tree"), within)
            }
            Some(file) => graph::compile(self, file, within),
            None => self.native_nodes(element, TreeOp::SEQUENCE, within),
        }
        self.tree.end_call();
        self.tree.lead = outer;
    }
}

fn seconds(cx: Context, seconds: u32) -> Lasting {
    Lasting::For(Length::exactly(seconds * cx.model.ticks_per_second))
}
