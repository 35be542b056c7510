//! Plans, and the characters who pursue them.

use super::{Draft, cast::DeclaredThings, named};
use greenroom_agents::{Node, NodeId, NodeOp, Plan, PlanLibrary, Pursuit, Retry};
use greenroom_syntax::{
    Context, Element, Luck, Problem, Scope, Span, Text, fold, parse_seconds, tidy,
};
use greenroom_world::{Expr, Op, hash_text, limits, mix};
use std::collections::{HashMap, HashSet};

/// Names every plan, and gives the element of each.
pub(super) fn declare<'a>(draft: &mut Draft<'a>) -> Vec<&'a Element> {
    let mut declared = Vec::new();
    for (element, (name, span)) in named(draft.root, "plan") {
        let full_search = element.get("search").and_then(|it| match &*fold(it.trimmed()) {
            search @ ("full" | "realtime") => Some(search == "full"),
            _ => draft.cx().bad_value(it, "a kind of search", "write \"realtime\" or \"full\""),
        }) == Some(true);
        let roles = draft.cx().role_list(element);
        if draft.out.names.plans.declare(name, span, declared.len() as u32, draft.report) {
            draft.out.library.plans.push(Plan { name: name.into(), roles, root: 0, full_search });
            declared.push(element);
        }
    }
    declared
}

/// Compiles the nodes of each plan, and gives where each node stands.
pub(super) fn define(draft: &mut Draft, elements: &[&Element]) -> Vec<Span> {
    let (mut nodes, mut spans) = (Vec::new(), Vec::new());
    for (index, element) in elements.iter().enumerate() {
        let (plans, nodes, spans) = (&draft.out.library.plans, &mut nodes, &mut spans);
        let (cx, plan, salts) = (draft.cx(), index as u32, HashMap::new());
        let mut compiler = PlanCompiler { cx, plans, plan, salts, nodes, spans };
        draft.out.library.plans[index].root =
            compiler.body(element, &Scope::of(&plans[index].roles));
    }
    draft.out.library.nodes = nodes;
    if !draft.report.shares_rolls() {
        roll_twins_apart(&mut draft.out.library);
    }
    spans
}

/// A roll is salted by its expression, so of the costs that are written alike, all but one need another salt.
/// Plans that no calls join are never weighed together, and so an edit to one leaves the other's dice alone.
fn roll_twins_apart(library: &mut PlanLibrary) {
    let mut joined = Vec::from_iter(0..library.plans.len());
    let head = |joined: &mut [usize], plan: u32| {
        let mut at = plan as usize;
        while joined[at] != at {
            joined[at] = joined[joined[at]];
            at = joined[at];
        }
        at
    };
    for node in &library.nodes {
        if let NodeOp::Call { plan, .. } = node.op {
            let (caller, callee) = (head(&mut joined, node.plan), head(&mut joined, plan));
            joined[caller] = callee;
        }
    }
    let (mut nodes, mut taken) = (Vec::from_iter(&mut library.nodes), HashSet::new());
    nodes.sort_by_key(|node| node.salt);
    for node in nodes {
        for op in node.cost.iter_mut().flat_map(|cost| &mut cost.ops) {
            if let Op::Random(salt) = op
                && !taken.insert((head(&mut joined, node.plan), *salt))
            {
                *salt = mix(*salt, node.salt);
            }
        }
    }
}

/// Compiles the nodes of one plan, after those of the plans before it.
struct PlanCompiler<'a> {
    cx: Context<'a>,
    plans: &'a [Plan],
    plan: u32,
    /// How many of its nodes have had each salt so far.
    salts: HashMap<u64, u64>,
    nodes: &'a mut Vec<Node>,
    /// Where each node stands.
    spans: &'a mut Vec<Span>,
}

impl PlanCompiler<'_> {
    /// The one node for the children of a `<plan>` or a `<repeat>`, which run in order.
    fn body(&mut self, element: &Element, scope: &Scope) -> NodeId {
        match *self.children(element, scope) {
            [only] => only,
            ref steps => self.add_node(NodeOp::All(steps.into()), "all".into(), element.span),
        }
    }

    fn children(&mut self, element: &Element, scope: &Scope) -> Box<[NodeId]> {
        if element.children.is_empty() {
            let message = format!("this <{}> is empty", element.tag);
            let hint = "give it something to <do>";
            self.cx.report.add(Problem::Missing, element.span, message).hint(hint);
        }
        let node = |child: &Element| {
            let node = self.node(child, scope);
            // Outside an `any`, the alternatives of a pick need one of their own.
            let is_loose = element.tag != "any" && child.has("pick");
            if is_loose {
                self.add_node(NodeOp::Any([node].into()), "pick".into(), child.span)
            } else {
                node
            }
        };
        element.children.iter().map(node).collect()
    }

    fn node(&mut self, element: &Element, scope: &Scope) -> NodeId {
        let (cx, mut scope) = (self.cx, scope.clone());
        let picks = element.get("pick").map(|pick| cx.roles(pick, &mut scope)).unwrap_or_default();
        cx.check_combinations(picks.iter().map(|&(_, kind)| kind), element.span);
        let when = cx.occasion(element, &scope, Luck::Barred);
        let done = cx.condition_at(element, "done", &scope);
        let cost = cx.cost_at(element, "cost", &scope);
        let retry = element.get("retry").and_then(|text| retry(cx, text, &scope));

        let op = self.node_op(element, &scope).unwrap_or(NodeOp::All([].into()));
        let label = match (element.get("name"), element.get("action").or(element.get("plan"))) {
            (Some(name), _) => format!("{} \"{}\"", element.tag, tidy(&name.value)),
            (None, Some(call)) => format!("{} {}", element.tag, tidy(&call.value)),
            (None, None) => element.tag.clone(),
        };
        let id = self.add_node(op, label, element.span);
        let node = &mut self.nodes[id as usize];
        (node.cost, node.when, node.done, node.retry, node.picks) =
            (cost, when, done, retry, picks.into());
        id
    }

    fn node_op(&mut self, element: &Element, scope: &Scope) -> Option<NodeOp> {
        let cx = self.cx;
        Some(match element.tag.as_str() {
            "all" => NodeOp::All(self.children(element, scope)),
            "any" => NodeOp::Any(self.children(element, scope)),
            "repeat" => NodeOp::Repeat {
                times: cx.count(element, "times", limits::TICKS as usize),
                child: self.body(element, scope),
            },
            "do" => NodeOp::Do(cx.act(element.get("action")?, scope)?),
            "call" => plan_call(self.cx, self.plans, element.get("plan")?, scope)
                .map(|(plan, args)| NodeOp::Call { plan, args })?,
            _ => {
                if !element.has_any(&["for", "until", "done"]) {
                    let message = "<wait> needs \"for\" or \"until\"";
                    let hint = "add for=\"10s\", or until=\"…\"";
                    cx.report.add(Problem::Missing, element.span, message).hint(hint);
                }
                let until = if element.has_any(&["until", "for"]) { "until" } else { "done" };
                let length = cx.length(element, "for");
                NodeOp::Wait { length, until: cx.condition_at(element, until, scope) }
            }
        })
    }

    fn add_node(&mut self, op: NodeOp, label: String, span: Span) -> NodeId {
        let name = &self.plans[self.plan as usize].name;
        let salt = mix(hash_text(&fold(name)), hash_text(&fold(&label).replace(' ', "")));
        let twins = self.salts.entry(salt).or_default();
        *twins += 1;
        let (plan, label, origin, salt) =
            (self.plan, label.into(), self.cx.report.origin(span), mix(salt, *twins));
        self.nodes.push(Node {
            op,
            plan,
            label,
            origin,
            salt,
            cost: None,
            when: None,
            done: None,
            retry: None,
            picks: [].into(),
        });
        self.spans.push(span);
        (self.nodes.len() - 1) as NodeId
    }
}

fn retry(cx: Context, text: &Text, scope: &Scope) -> Option<Retry> {
    let is_time = parse_seconds(&text.value).is_ok()
        || (text.trimmed().starts_with(|c: char| c.is_ascii_digit())
            && !text.trimmed().contains(' '));
    if is_time {
        cx.ticks(text, &text.value).map(Retry::After)
    } else {
        cx.condition(text, scope, Luck::Barred).map(Retry::When)
    }
}

fn plan_call(
    cx: Context,
    plans: &[Plan],
    text: &Text,
    scope: &Scope,
) -> Option<(u32, Box<[Expr]>)> {
    let find = |name: &str, span| {
        let plan = cx.names.plans.require(name, span, cx.report)?;
        Some((plan, &plans[plan as usize].roles[..]))
    };
    cx.call(text, scope, find)
}

pub(super) fn define_pursuits(draft: &mut Draft, things: &DeclaredThings) {
    for element in draft.root.all("character") {
        let Some(def) = things.first_of(element).map(|first| draft.roster.get(first)) else {
            continue;
        };
        let (cx, scope) = (draft.cx(), Scope::me(def.kind));
        let pursuit = |element: &Element| {
            // A plan that is pursued on purpose outranks the character's everyday one.
            let usual = if element.tag == "pursue" { 1.0 } else { 0.0 };
            let priority = cx.number(element, "priority", -1e9..=1e9).unwrap_or(usual);
            let when = cx.occasion(element, &scope, Luck::Barred);
            plan_call(cx, &draft.out.library.plans, element.get("plan")?, &scope)
                .map(|(plan, args)| Pursuit { plan, args, priority, when })
        };
        let mut pursuits: Vec<Pursuit> =
            [element].into_iter().chain(&element.children).filter_map(pursuit).collect();
        pursuits.sort_by(|a, b| b.priority.total_cmp(&a.priority));
        draft.out.library.pursuits[def.part as usize] = pursuits;
    }
}
