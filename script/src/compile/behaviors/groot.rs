//! Trees in BehaviorTree.CPP's format 4, as Groot2 saves them. Subtrees are put in place, so each
//! key of each blackboard has its own entry from the start.

mod boards;
mod built_in;
mod scripts;

use super::{TreeBuilder, Use};
use crate::{
    compile::Compiler,
    diagnostics::{Problem, Report},
    names::{Scope, nearest},
    xml::{Element, Text},
};
use boards::Boards;
use greenroom_world::{
    CueSpec, Datum, Hooks, Lasting, Length, Operand, Port, Start, Test, TreeOp, Verdict,
};

/// Each with what the script must come to for the node to run, and the result if it does not.
const GATES: [(&str, bool, Verdict); 4] = [
    ("_failureIf", false, Verdict::Failure),
    ("_successIf", false, Verdict::Success),
    ("_skipIf", false, Verdict::Skipped),
    ("_while", true, Verdict::Skipped),
];
const HOOKS: [&str; 4] = ["_onSuccess", "_onFailure", "_post", "_onHalted"];

/// The reading of one file into a tree.
struct Reading<'a> {
    file: &'a Element,
    within: &'a Use<'a>,
    report: &'a Report,
    tree: &'a mut TreeBuilder,
    boards: Boards,
}

/// A node's ID, however it is written.
fn id_of(node: &Element) -> &str {
    let is_generic =
        matches!(node.tag.as_str(), "Action" | "Condition" | "Control" | "Decorator" | "SubTree");
    node.get("ID").filter(|_| is_generic).map_or(&node.tag, Text::trimmed)
}

fn tree_id(tree: &Element) -> &str {
    tree.get("ID").map_or("", Text::trimmed)
}

fn calls(node: &Element, id: &str) -> bool {
    (node.tag != "BehaviorTree" && id_of(node) == id)
        || node.children.iter().any(|child| calls(child, id))
}

/// Whether an attribute is a port. BehaviorTree.CPP lets a node have any others, for editors and other tools.
fn is_port(name: &str) -> bool {
    !matches!(name, "ID" | "name") && !name.starts_with('_') && !name.contains([':', '.'])
}

impl<'a> Reading<'a> {
    fn find_tree(&self, name: &Text) -> Option<&'a Element> {
        let (id, trees) = (name.trimmed(), || self.file.all("BehaviorTree"));
        let mut found = trees().filter(|tree| tree_id(tree) == id);
        let first = found.next();
        if let Some(second) = found.next() {
            self.report.add(
                Problem::Duplicate,
                second.span,
                format!("there is already a tree \"{id}\""),
                "",
            );
        } else if first.is_none() {
            self.report.unknown(
                Problem::UnknownName,
                name.span(),
                format!("there is no tree \"{id}\""),
                id,
                trees().map(tree_id),
            );
        }
        first
    }

    /// The one that is asked for, or that the file names, or else the only one that is nobody's subtree.
    fn main_tree(&self, asked: Option<&Text>) -> Option<&'a Element> {
        if let Some(name) = asked.or(self.file.get("main_tree_to_execute")) {
            return self.find_tree(name);
        }
        let trees = || self.file.all("BehaviorTree");
        let mut roots = trees().filter(|tree| {
            !trees().any(|other| other.span != tree.span && calls(other, tree_id(tree)))
        });
        let main = roots.next().filter(|_| roots.next().is_none());
        if main.is_none() {
            self.report.add(
                Problem::Missing,
                self.file.span,
                "this file has no one main tree",
                "name it with tree=\"…\" on the <behavior>",
            );
        }
        main
    }

    /// What `<TreeNodesModel>` says of a node.
    fn model_of(&self, id: &str) -> Option<&'a Element> {
        self.file
            .all("TreeNodesModel")
            .flat_map(|model| &model.children)
            .find(|it| tree_id(it) == id)
    }

    /// The ports that a node is given, and those for which its model has a default.
    fn ports_of(&self, node: &'a Element) -> Vec<(&'a str, &'a Text)> {
        let given = node
            .attributes
            .iter()
            .filter(|it| is_port(&it.name))
            .map(|it| (it.name.as_str(), &it.value));
        let modelled = self.model_of(id_of(node)).into_iter().flat_map(|model| &model.children);
        let defaults =
            modelled.filter_map(|port| Some((port.get("name")?.trimmed(), port.get("default")?)));
        given.chain(defaults.filter(|(name, _)| node.get(name).is_none())).collect()
    }

    /// Opens a node for its scripts, and one for each of its conditions.
    fn open_guards(&mut self, node: &Element) {
        let known = || GATES.iter().map(|(name, ..)| *name).chain(HOOKS).chain(["_autoremap"]);
        for slip in node.attributes.iter().filter(|it| it.name.starts_with('_')) {
            let meant = match &*slip.name {
                "__shared_blackboard" => Some("_autoremap"),
                name => nearest(name, known()).filter(|meant| *meant != name),
            };
            if let Some(meant) = meant {
                let message = format!("the attribute \"{}\" does nothing", slip.name);
                let hint = format!("did you mean \"{meant}\"?");
                self.report.add(Problem::Unused, slip.span, message, hint);
            }
        }
        let given = |name| node.get(name).filter(|text| !text.trimmed().is_empty());
        if HOOKS.iter().any(|name| given(name).is_some()) {
            let [success, failure, either, halted] = HOOKS.map(|name| self.script(given(name)?));
            self.tree.open(TreeOp::After(Box::new(Hooks { success, failure, either, halted })));
        }
        for (name, wants, otherwise) in GATES {
            if let Some(script) = given(name).and_then(|text| self.script(text)) {
                self.tree.open(TreeOp::Gate {
                    test: Test::Board(script),
                    wants,
                    watched: name == "_while",
                    otherwise: otherwise.into(),
                });
            }
        }
    }
}

impl Compiler<'_> {
    pub(super) fn groot_tree(
        &mut self,
        file: &Element,
        asked: Option<&Text>,
        within: &Use,
        tree: &mut TreeBuilder,
    ) {
        for stray in file
            .children
            .iter()
            .filter(|it| !matches!(it.tag.as_str(), "BehaviorTree" | "TreeNodesModel" | "include"))
        {
            self.report.add(
                Problem::Unused,
                stray.span,
                format!("<{}> does nothing in <root>", stray.tag),
                "a node goes in a <BehaviorTree>",
            );
        }
        let mut reading =
            Reading { file, within, report: self.report, tree, boards: Boards::default() };
        if let Some(main) = reading.main_tree(asked) {
            self.whole_tree(main, main, &mut reading, false);
            reading.check_constants();
        }
    }

    fn whole_tree<'r>(
        &mut self,
        root: &'r Element,
        caller: &Element,
        reading: &mut Reading<'r>,
        tested: bool,
    ) {
        let [top] = &root.children[..] else {
            return self.report.add(
                Problem::Missing,
                root.span,
                "a <BehaviorTree> has exactly one node at its top",
                "",
            );
        };
        if reading.tree.call(root.span, caller.span, self.report) {
            self.groot_node(top, reading, tested);
            reading.tree.end_call();
        }
    }

    /// A node is `tested` if a reactive one above it ticks it again and again, to decide on another.
    fn groot_node<'r>(&mut self, node: &'r Element, reading: &mut Reading<'r>, tested: bool) {
        if !reading.tree.read(node, self.report) {
            return;
        }
        let (depth, id) = (reading.tree.depth(), id_of(node));
        reading.open_guards(node);
        let is_subtree = node.tag == "SubTree"
            || (!built_in::is_built_in(id)
                && reading.file.all("BehaviorTree").any(|it| tree_id(it) == id));
        if is_subtree && node.children.is_empty() {
            self.subtree(node, reading, tested);
        } else if built_in::is_built_in(id) {
            self.built_in_node(node, reading, tested);
        } else if node.children.is_empty() && !matches!(node.tag.as_str(), "Control" | "Decorator")
        {
            self.custom_leaf(node, reading, tested);
        } else {
            let hint =
                "only leaves can be your own; build this from BehaviorTree.CPP's built-in nodes";
            self.report.add(
                Problem::Unsupported,
                node.span,
                format!("the node \"{id}\" is not supported"),
                hint,
            );
            node.children.iter().for_each(|child| self.groot_node(child, reading, tested));
        }
        reading.tree.close_to(depth);
    }

    fn subtree<'r>(&mut self, node: &'r Element, reading: &mut Reading<'r>, tested: bool) {
        let Some(root) = reading.find_tree(&Text::standing_for(node.span, id_of(node).into()))
        else {
            return;
        };
        let shares = match (reading.flag(node, "_autoremap", false), node.get("_autoremap")) {
            (Some(Port::Fixed(flag)), _) => flag.number() != Some(0.0),
            (Some(Port::Entry(_)), Some(text)) => {
                reading.refuse(text, "true or false").unwrap_or(false)
            }
            _ => false,
        };
        // The caller's entries come before the model's defaults.
        let mut ports = reading.ports_of(node);
        ports.retain(|(name, _)| !shares || node.get(name).is_some());
        reading.enter_board(ports, shares);
        self.whole_tree(root, node, reading, tested);
        reading.leave_board();
    }

    fn built_in_node<'r>(&mut self, node: &'r Element, reading: &mut Reading<'r>, tested: bool) {
        let op = reading.built_in(node).unwrap_or(TreeOp::SEQUENCE);
        let retested = match id_of(node) {
            "ReactiveSequence" | "ReactiveFallback" => node.children.len().saturating_sub(1),
            "WhileDoElse" => 1,
            _ => 0,
        };
        let listens = retested > 0 && !tested;
        if listens {
            reading.tree.open(TreeOp::Listen);
        }
        reading.tree.open(op);
        for (index, child) in node.children.iter().enumerate() {
            self.groot_node(child, reading, tested || index < retested);
        }
        reading.tree.close();
        if listens {
            reading.tree.close_if_needed(|op| {
                matches!(op, TreeOp::Cue { spec: CueSpec::Custom { question: true, .. }, .. })
            });
        }
    }

    /// The scenario's behaviour of its name, or else a cue for the engine.
    fn custom_leaf<'r>(&mut self, node: &'r Element, reading: &mut Reading<'r>, tested: bool) {
        let (id, behaviors) = (id_of(node), reading.within.behaviors);
        if let Some(index) = behaviors.names.get(id) {
            if let Some(scope) = self.roles_from_ports(node, index, reading) {
                self.put_in_place(
                    (behaviors.list[index].0, scope),
                    node.span,
                    reading.within,
                    reading.tree,
                );
            }
            return;
        }
        let is_a = |sort: &str| {
            node.tag == sort || reading.model_of(id).is_some_and(|model| model.tag == sort)
        };
        let known = || behaviors.names.names().chain(built_in::names());
        let is_slip = |meant: &&str| {
            id.len() > 3 && strsim::osa_distance(&crate::fold(id), &crate::fold(meant)) <= 1
        };
        if let Some(meant) = known()
            .filter(is_slip)
            .min()
            .filter(|_| node.tag == id && reading.model_of(id).is_none())
        {
            let hint = format!("if you did not mean \"{meant}\", write <Action ID=\"{id}\"/>");
            self.report.add(
                Problem::Unused,
                node.span,
                format!("\"{meant}\" is not used here, and \"{id}\" is a cue for the engine"),
                hint,
            );
        }
        let question = tested && !is_a("Action");
        let lasting = if question || is_a("Condition") {
            Lasting::For(Length::default())
        } else {
            self.seconds(1)
        };
        let ports = reading.ports_of(node).into_iter();
        let args =
            ports.map(|(name, text)| (self.cue_name(name), reading.port(name, text))).collect();
        let spec = CueSpec::Custom {
            name: self.own_cue_name(id, node.span),
            to: None,
            lasting,
            args,
            question,
        };
        reading.tree.add(TreeOp::cue(reading.tree.performer(), spec));
    }

    /// Each role of a behaviour is filled by the port of its name, or else by the role of its name.
    fn roles_from_ports<'r>(
        &self,
        node: &'r Element,
        behavior: usize,
        reading: &mut Reading<'r>,
    ) -> Option<Scope> {
        let (within, ports) = (reading.within, reading.ports_of(node));
        let roles = &within.behaviors.list[behavior].1;
        for (name, text) in ports.iter().filter(|(name, _)| Scope::of(roles).get(name).is_none()) {
            let message = format!("the behavior \"{}\" has no role \"{name}\"", id_of(node));
            self.report.unknown(
                Problem::UnknownAttribute,
                text.span(),
                message,
                name,
                roles.iter().map(|role| &*role.name),
            );
        }
        let mut scope = Scope::default();
        for role in roles {
            let port = ports.iter().find(|(name, _)| crate::fold(name) == crate::fold(&role.name));
            let own = match port.map(|(name, text)| reading.port(name, text)) {
                Some(Port::Entry(slot)) => match reading.tree.start_of(slot) {
                    Start::Name(Operand::Role(slot)) => {
                        within.scope.variables.iter().find(|own| own.slot == *slot)
                    }
                    _ => None,
                },
                Some(Port::Fixed(Datum::Text(name))) => within.scope.get(name.trim()),
                _ => within.scope.get(&role.name),
            };
            let Some(own) = own.filter(|own| self.cx().fits(own.role.kind, role.kind)) else {
                let message = format!(
                    "\"{}\" needs a role that is {} for its \"{}\"",
                    id_of(node),
                    self.cx().a_kind(role.kind),
                    role.name
                );
                self.report.add(
                    Problem::Type,
                    node.span,
                    message,
                    format!("write {}=\"{{…}}\", with a role of \"{}\"", role.name, within.name),
                );
                return None;
            };
            scope.add_at(&role.name, role.kind, own.slot);
        }
        Some(scope)
    }
}
