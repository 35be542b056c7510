//! Trees in BehaviorTree.CPP's format 4, as Groot2 saves them. Subtrees are put in place, so each
//! key of each blackboard has its own entry from the start.

mod boards;
mod built_in;
mod scripts;

use super::{Owner, TreeCompiler, seconds};
use boards::Boards;
use built_in::given;
use greenroom_syntax::{Element, Problem, Report, Scope, Text, fold, nearest};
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
struct Reading<'a, 't> {
    file: &'a Element,
    within: &'a Owner<'a>,
    report: &'a Report,
    into: &'a mut TreeCompiler<'t>,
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

/// Adds the tree that is `asked` for in a file, or else its main tree, as one node.
pub(super) fn compile(
    into: &mut TreeCompiler,
    file: &Element,
    asked: Option<&Text>,
    within: &Owner,
) {
    let report = into.cx.report;
    let is_known = |tag: &str| matches!(tag, "BehaviorTree" | "TreeNodesModel" | "include");
    for stray in file.children.iter().filter(|it| !is_known(&it.tag)) {
        let message = format!("<{}> does nothing in <root>", stray.tag);
        report.add(Problem::Unused, stray.span, message).hint("a node goes in a <BehaviorTree>");
    }
    let mut reading = Reading { file, within, report, into, boards: Boards::default() };
    if let Some(main) = reading.main_tree(asked) {
        reading.whole_tree(main, main, false);
        reading.check_constants();
    }
}

impl<'a> Reading<'a, '_> {
    fn find_tree(&self, name: &Text) -> Option<&'a Element> {
        let (id, trees) = (name.trimmed(), || self.file.all("BehaviorTree"));
        let mut found = trees().filter(|tree| tree_id(tree) == id);
        let first = found.next();
        if let Some(second) = found.next() {
            let message = format!("there is already a tree \"{id}\"");
            self.report.add(Problem::Duplicate, second.span, message);
        } else if first.is_none() {
            self.report.no_such("tree", id, name.span(), trees().map(tree_id));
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
            let message = "this file has no one main tree";
            let hint = "name it with tree=\"…\" on the <behavior>";
            self.report.add(Problem::Missing, self.file.span, message).hint(hint);
        }
        main
    }

    /// What `<TreeNodesModel>` says of a node.
    fn model_of(&self, id: &str) -> Option<&'a Element> {
        let mut models = self.file.all("TreeNodesModel").flat_map(|model| &model.children);
        models.find(|it| tree_id(it) == id)
    }

    /// The ports that a node is given, and those for which its model has a default.
    fn ports_of(&self, node: &'a Element) -> Vec<(&'a str, &'a Text)> {
        let given = node.attributes.iter().filter(|it| is_port(&it.name));
        let given = given.map(|it| (it.name.as_str(), &it.value));
        let modelled = self.model_of(id_of(node)).into_iter().flat_map(|model| &model.children);
        let defaults =
            modelled.filter_map(|port| Some((port.get("name")?.trimmed(), port.get("default")?)));
        given.chain(defaults.filter(|(name, _)| !node.has(name))).collect()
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
                self.report.add(Problem::Unused, slip.span, message).hint(hint);
            }
        }
        if HOOKS.iter().any(|name| given(node, name).is_some()) {
            let [success, failure, either, halted] =
                HOOKS.map(|name| self.script(given(node, name)?));
            let hooks = Hooks { success, failure, either, halted };
            self.into.tree.open(TreeOp::After(Box::new(hooks)));
        }
        for (name, wants, otherwise) in GATES {
            if let Some(test) = given(node, name).and_then(|it| self.script(it)).map(Test::Board) {
                let (watched, otherwise) = (name == "_while", otherwise.into());
                self.into.tree.open(TreeOp::Gate { test, wants, watched, otherwise });
            }
        }
    }

    fn whole_tree(&mut self, root: &'a Element, caller: &Element, tested: bool) {
        let [top] = &root.children[..] else {
            let message = "a <BehaviorTree> has exactly one node at its top";
            self.report.add(Problem::Missing, root.span, message);
            return;
        };
        if self.into.tree.call(root.span, caller.span, self.report) {
            self.node(top, tested);
            self.into.tree.end_call();
        }
    }

    /// A node is `tested` if a reactive one above it ticks it again and again, to decide on another.
    fn node(&mut self, node: &'a Element, tested: bool) {
        if self.into.tree.read(node, self.report).is_none() {
            return;
        }
        let (depth, id) = (self.into.tree.depth(), id_of(node));
        self.open_guards(node);
        let is_subtree = node.tag == "SubTree"
            || (!built_in::is_built_in(id)
                && self.file.all("BehaviorTree").any(|it| tree_id(it) == id));
        if is_subtree && node.children.is_empty() {
            self.subtree(node, tested);
        } else if built_in::is_built_in(id) {
            self.built_in_node(node, tested);
        } else if node.children.is_empty() && !matches!(node.tag.as_str(), "Control" | "Decorator")
        {
            self.custom_leaf(node, tested);
        } else {
            let message = format!("the node \"{id}\" is not supported");
            let hint =
                "only leaves can be your own; build this from BehaviorTree.CPP's built-in nodes";
            self.report.add(Problem::Unsupported, node.span, message).hint(hint);
            node.children.iter().for_each(|child| self.node(child, tested));
        }
        self.into.tree.close_to(depth);
    }

    fn subtree(&mut self, node: &'a Element, tested: bool) {
        let Some(root) = self.find_tree(&Text::standing_for(node.span, id_of(node).into())) else {
            return;
        };
        let shares = match (self.flag(node, "_autoremap", false), node.get("_autoremap")) {
            (Some(Port::Fixed(flag)), _) => flag.number() != Some(0.0),
            (Some(Port::Entry(_)), Some(text)) => {
                self.refuse(text, "true or false").unwrap_or(false)
            }
            _ => false,
        };
        // The caller's entries come before the model's defaults.
        let mut ports = self.ports_of(node);
        ports.retain(|(name, _)| !shares || node.has(name));
        self.enter_board(ports, shares);
        self.whole_tree(root, node, tested);
        self.leave_board();
    }

    fn built_in_node(&mut self, node: &'a Element, tested: bool) {
        let op = self.built_in(node).unwrap_or(TreeOp::SEQUENCE);
        let retested = match id_of(node) {
            "ReactiveSequence" | "ReactiveFallback" => node.children.len().saturating_sub(1),
            "WhileDoElse" => 1,
            _ => 0,
        };
        let listens = retested > 0 && !tested;
        if listens {
            self.into.tree.open(TreeOp::Listen);
        }
        self.into.tree.open(op);
        for (index, child) in node.children.iter().enumerate() {
            self.node(child, tested || index < retested);
        }
        self.into.tree.close();
        if listens {
            self.into.tree.close_if_needed(|op| {
                matches!(op, TreeOp::Cue { spec: CueSpec::Custom { question: true, .. }, .. })
            });
        }
    }

    /// The scenario's behaviour of its name, or else a cue for the engine.
    fn custom_leaf(&mut self, node: &'a Element, tested: bool) {
        let (id, behaviors) = (id_of(node), self.into.behaviors);
        if let Some(index) = behaviors.names.get(id) {
            if let Some(scope) = self.roles_from_ports(node, index) {
                self.into.put_in_place((behaviors.list[index].0, scope), node.span);
            }
            return;
        }
        let is_a = |sort: &str| {
            node.tag == sort || self.model_of(id).is_some_and(|model| model.tag == sort)
        };
        let known = || behaviors.names.names().chain(built_in::names());
        let is_slip =
            |meant: &&str| id.len() > 3 && strsim::osa_distance(&fold(id), &fold(meant)) <= 1;
        if let Some(meant) =
            known().filter(is_slip).min().filter(|_| node.tag == id && self.model_of(id).is_none())
        {
            let message =
                format!("\"{meant}\" is not used here, and \"{id}\" is a cue for the engine");
            let hint = format!("if you did not mean \"{meant}\", write <Action ID=\"{id}\"/>");
            self.report.add(Problem::Unused, node.span, message).hint(hint);
        }
        let question = tested && !is_a("Action");
        let lasting = if question || is_a("Condition") {
            Lasting::For(Length::default())
        } else {
            seconds(self.into.cx, 1)
        };
        let ports = self.ports_of(node).into_iter();
        let args = ports
            .map(|(name, text)| (self.into.cues.intern(name), self.port(name, text)))
            .collect();
        let name = self.into.cues.custom(id, node.span, self.report);
        let spec = CueSpec::Custom { name, to: None, lasting, args, question };
        self.into.tree.add(TreeOp::cue(self.into.tree.performer(), spec));
    }

    /// Each role of a behaviour is filled by the port of its name, or else by the role of its name.
    fn roles_from_ports(&mut self, node: &'a Element, behavior: usize) -> Option<Scope> {
        let (within, ports) = (self.within, self.ports_of(node));
        let roles = &self.into.behaviors.list[behavior].1;
        for (name, text) in ports.iter().filter(|(name, _)| Scope::of(roles).get(name).is_none()) {
            let message = format!("the behavior \"{}\" has no role \"{name}\"", id_of(node));
            let known = roles.iter().map(|role| &*role.name);
            self.report.add(Problem::UnknownAttribute, text.span(), message).suggest(name, known);
        }
        let mut scope = Scope::default();
        for role in roles {
            let port = ports.iter().find(|(name, _)| fold(name) == fold(&role.name));
            let own = match port.map(|(name, text)| self.port(name, text)) {
                Some(Port::Entry(slot)) => match self.into.tree.start_of(slot) {
                    Start::Name(Operand::Role(slot)) => {
                        within.scope.variables.iter().find(|own| own.slot == *slot)
                    }
                    _ => None,
                },
                Some(Port::Fixed(Datum::Text(name))) => within.scope.get(name.trim()),
                _ => within.scope.get(&role.name),
            };
            let Some(own) = own.filter(|own| self.into.cx.fits(own.role.kind, role.kind)) else {
                let (id, kind) = (id_of(node), self.into.cx.a_kind(role.kind));
                let message =
                    format!("\"{id}\" needs a role that is {kind} for its \"{}\"", role.name);
                let hint =
                    format!("write {}=\"{{…}}\", with a role of \"{}\"", role.name, within.name);
                return self.report.add(Problem::Type, node.span, message).hint(hint).refuse();
            };
            scope.add_at(&role.name, role.kind, own.slot);
        }
        Some(scope)
    }
}
