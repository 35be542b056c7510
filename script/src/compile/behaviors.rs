//! Behaviour trees. One is compiled afresh for each action that names it, with that action's roles.
//!
//! It may be written in our own elements, as a tree saved by Groot2, or as a graph. All three come
//! to the same nodes.

mod builder;
pub(super) mod choices;
mod conversations;
mod graph;
mod groot;
mod native;

pub(super) use builder::TreeBuilder;

use super::{Compiler, name_of};
use crate::{
    diagnostics::{Problem, Span},
    names::{Scope, Table},
    xml::{Element, Text},
};
use greenroom_world::{
    Ability, Conversation, CueSpec, Expr, Lasting, Length, LineId, Op, Operand, Period, Role,
    Thing, Tree, TreeOp,
};

pub(super) struct Behaviors<'a> {
    names: Table<usize>,
    list: Vec<(&'a Element, Vec<Role>)>,
}

/// What the nodes of one behaviour are compiled with.
struct Use<'a> {
    name: &'a str,
    scope: Scope,
    lines: &'a [LineId],
    behaviors: &'a Behaviors<'a>,
}

impl<'a> Compiler<'a> {
    pub(super) fn declare_behaviors(&mut self, built_in: &'a Element) -> Behaviors<'a> {
        let mut behaviors = Behaviors { names: Table::new("behavior"), list: Vec::new() };
        for (element, (name, span)) in self
            .root
            .all("behavior")
            .chain(built_in.all("behavior"))
            .filter_map(|element| Some((element, name_of(element)?)))
        {
            behaviors.names.declare(name, span, behaviors.list.len(), self.report);
            behaviors.list.push((element, self.cx().role_list(element)));
        }
        // Each is compiled once on its own, so that it is checked even if nothing uses it.
        for (element, roles) in &behaviors.list {
            let caller =
                Use { name: "", scope: Scope::default(), lines: &[], behaviors: &behaviors };
            self.put_in_place(
                (element, Scope::of(roles)),
                element.span,
                &caller,
                &mut TreeBuilder::default(),
            );
        }
        behaviors
    }

    /// The tree for `behavior="name"`, whose roles are the action's first ones, or `name(a, b)`.
    /// With it comes the priority that a graph gives itself.
    pub(super) fn behavior(
        &mut self,
        call: &Text,
        behaviors: &Behaviors,
        action: &Scope,
        (lines, timed): (&[LineId], bool),
    ) -> (Tree, Option<i32>) {
        let mut tree = TreeBuilder::default();
        if let Some(callee) = self.bind_behavior(call, behaviors, action) {
            // A stated `takes` is the least that the act lasts.
            if timed {
                tree.open(TreeOp::together());
                tree.add(TreeOp::Wait(Period::Of(Lasting::WHOLE_ACT)));
            }
            let caller = Use { name: "", scope: Scope::default(), lines, behaviors };
            self.put_in_place(callee, call.span(), &caller, &mut tree);
            tree.check_signals(self.report);
        }
        let priority = tree.priority;
        (tree.finish_written(self.report), priority)
    }

    /// An event's own tree. Its `lead` gets the cues that name nobody.
    pub(super) fn event_tree(
        &mut self,
        element: &Element,
        (name, scope): (&str, Scope),
        lead: Option<Operand>,
        behaviors: &Behaviors,
    ) -> (Tree, Option<Conversation>) {
        let is_node = |child: &&Element| {
            !matches!(&*child.tag, "group" | "casting" | "interrupted" | "resumed")
        };
        let nodes = Element {
            children: element.children.iter().filter(is_node).cloned().collect(),
            ..Element::default()
        };
        let within = &Use { name, scope, lines: &[], behaviors };
        let lead = lead.unwrap_or(Operand::Named(Thing::WORLD));
        let mut tree = TreeBuilder::led_by(lead);
        tree.call(element.span, element.span, self.report);
        let conversation = conversations::is_conversation(element).then(|| {
            let company = self.gatherers(&nodes, &within.scope);
            self.conversation(element, &company, within, &mut tree)
        });
        if !nodes.children.is_empty() {
            self.native_nodes(&nodes, TreeOp::SEQUENCE, within, &mut tree);
            tree.check_signals(self.report);
        } else if conversation.is_some() {
            tree.add(TreeOp::SEQUENCE);
        }
        let tree = tree.finish_written(self.report);
        if tree.cues().any(|(who, spec)| {
            who == Operand::Named(Thing::WORLD)
                && !matches!(spec, CueSpec::Say { .. } | CueSpec::Custom { .. })
        }) {
            self.report.add(
                Problem::Missing,
                element.span,
                "this event has no character to walk, turn or be animated",
                "add who=\"…\" to that cue",
            );
        }
        (tree, conversation)
    }

    /// Adds a behaviour as one node.
    fn put_in_place(
        &mut self,
        (element, scope): (&Element, Scope),
        at: Span,
        caller: &Use,
        tree: &mut TreeBuilder,
    ) {
        if !tree.call(element.span, at, self.report) {
            return;
        }
        // Within an event, a behaviour's first role is not the first of the cast.
        let first = scope
            .variables
            .first()
            .filter(|first| self.cx().fits(first.role.kind, greenroom_world::KindId::CHARACTER));
        let outer = tree.lead;
        tree.lead = outer.and(first.map(|first| Operand::Role(first.slot))).or(outer);
        let within = &Use { name: name_of(element).map_or("", |(name, _)| name), scope, ..*caller };
        match element.children.first().filter(|_| element.get("file").is_some()) {
            Some(file) if file.tag == "root" => {
                self.groot_tree(file, element.get("tree"), within, tree)
            }
            Some(file) => self.graphs(file, within, tree),
            None => self.native_nodes(element, TreeOp::SEQUENCE, within, tree),
        }
        tree.end_call();
        tree.lead = outer;
    }

    /// The index of the name of a cue of the author's own.
    fn own_cue_name(&mut self, name: &str, span: Span) -> u32 {
        if Ability::is_reserved(name) {
            let message =
                format!("\"{name}\" means something else to an engine, and cannot name a cue");
            self.report.add(Problem::BadValue, span, message, "give this one another name");
        }
        self.cue_name(name)
    }

    /// The index of a list of signals' names.
    fn signal_list(&mut self, names: Vec<u32>) -> u32 {
        if names.is_empty() {
            return 0;
        }
        self.out.model.signal_lists.push(names);
        (self.out.model.signal_lists.len() - 1) as u32
    }

    fn seconds(&self, seconds: u32) -> Lasting {
        Lasting::For(Length::exactly(seconds * self.out.model.ticks_per_second))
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
                |arg: &Expr| if let [Op::Local(slot)] = *arg.ops { Some(slot) } else { None };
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
                "the roles here do not fill the behavior's",
                format!("give it roles for: {}", wanted.join(", ")),
            );
            return None;
        };
        let mut scope = Scope::default();
        roles.iter().zip(slots).for_each(|(role, slot)| scope.add_at(&role.name, role.kind, slot));
        Some((element, scope))
    }
}
