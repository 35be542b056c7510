//! PDDL, grounded for the director's planner: STRIPS, types, equality, negation, ADL, conditional
//! effects and action costs.

mod grounding;
mod invariants;
mod lint;
mod lists;
mod reading;
mod translation;

use crate::decode::SourceFile;
use greenroom_planner::{Task, Val, Var};
use greenroom_syntax::{Diagnostics, Report, Span};

/// An index into a problem's objects, its predicates, or its ground atoms.
type Object = u32;
type Predicate = u32;
type AtomId = u32;

/// A predicate, or a function, of some objects.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Atom {
    predicate: Predicate,
    objects: Vec<Object>,
}

/// An action with an object for each of its parameters.
struct GroundAction {
    action: usize,
    objects: Vec<Object>,
}

/// Whether all of some formulas must hold, or any one.
#[derive(Clone, Copy, Debug)]
enum Needs {
    All,
    Any,
}

#[derive(Clone, Copy, Debug)]
enum Arg {
    Object(Object),
    /// By its place among the parameters and the quantified variables around it.
    Variable(usize),
}

#[derive(Clone, Debug)]
enum Formula {
    Atom(Predicate, Vec<Arg>),
    Equal(Arg, Arg),
    Not(Box<Formula>),
    Join(Needs, Vec<Formula>),
    /// The formula with each of these objects as one more variable.
    Each(Needs, Vec<Object>, Box<Formula>),
}

impl Default for Formula {
    /// What is always true.
    fn default() -> Self {
        Self::Join(Needs::All, Vec::new())
    }
}

#[derive(Clone, Debug)]
enum Change {
    Set(Predicate, Vec<Arg>, bool),
    When(Formula, Vec<Change>),
    Each(Vec<Object>, Vec<Change>),
}

#[derive(Clone, Debug)]
enum Cost {
    Number(u32),
    Function(Predicate, Vec<Arg>),
}

#[derive(Default)]
struct Action {
    name: String,
    span: Span,
    /// The objects that each may be, in order.
    parameters: Vec<Vec<Object>>,
    when: Formula,
    changes: Vec<Change>,
    costs: Vec<Cost>,
}

/// A domain and a problem as they are written, with variables.
#[derive(Default)]
struct Lifted {
    objects: Vec<String>,
    /// Their names. The functions are among them.
    predicates: Vec<String>,
    actions: Vec<Action>,
    start: Vec<Atom>,
    numbers: greenroom_world::Map<Atom, u32>,
    goal: Option<Formula>,
    /// Without a metric, each action costs 1.
    has_metric: bool,
}

impl Lifted {
    fn show(&self, name: &str, objects: &[Object]) -> String {
        let objects = objects.iter().map(|&object| &self.objects[object as usize]);
        objects.fold(format!("({name}"), |text, object| text + " " + object) + ")"
    }

    fn show_atom(&self, atom: &Atom) -> String {
        self.show(&self.predicates[atom.predicate as usize], &atom.objects)
    }
}

/// A domain or a problem, as it was read from a file.
pub struct PddlFile<'a> {
    /// What messages call it.
    pub path: &'a str,
    /// Its text, in UTF-8 or in UTF-16 with a byte-order mark.
    pub bytes: &'a [u8],
}

/// A domain and a problem, ready to be searched.
pub struct Pddl {
    /// The ground task, for the planner.
    pub task: Task,
    /// What was probably a slip in either file.
    pub warnings: Diagnostics,
    lifted: Lifted,
    /// By the operator's name.
    steps: Vec<GroundAction>,
    /// For each variable, the atoms that are its values. One more value is none of them.
    values: Vec<Vec<Atom>>,
    /// Part of the goal that no action can make true.
    lacking: Option<Atom>,
    /// The first cost that an action needs and the problem does not give.
    missing_cost: Option<Atom>,
}

impl Pddl {
    /// Reads a domain and a problem, and grounds them.
    pub fn read(domain: PddlFile, problem: PddlFile) -> Result<Self, Diagnostics> {
        let report = Report::default();
        let texts = [domain, problem].map(|it| SourceFile::read(it.path, it.bytes, &report));
        let read = || {
            let [Some(domain), Some(problem)] = &texts else { return None };
            let [domain, problem] =
                [domain, problem].map(|file| lists::parse(&file.text, file.id, &report));
            let lifted =
                reading::read(&domain?, &problem?, &report).filter(|_| report.errors() == 0)?;
            let ground = grounding::ground(&lifted, &report)?;
            Some(translation::translate(lifted, ground))
        };
        let pddl = read();
        report.conclude(pddl).map(|(pddl, warnings)| Self { warnings, ..pddl })
    }

    /// The ground action that an operator's name stands for, as in `(move a b)`.
    pub fn step(&self, name: u32) -> String {
        let GroundAction { action, objects } = &self.steps[name as usize];
        self.lifted.show(&self.lifted.actions[*action].name, objects)
    }

    /// A cost, such as `(far a b)`, for want of which an action was left out, if that could be why there is no plan.
    pub fn missing_cost(&self) -> Option<String> {
        let cost = self.missing_cost.as_ref().filter(|_| self.lacking.is_none())?;
        Some(self.lifted.show_atom(cost))
    }

    /// What nothing can bring about, given the value that the planner blames.
    pub fn lack(&self, blamed: Option<(Var, Val)>) -> Option<String> {
        let show = |atom| self.lifted.show_atom(atom);
        self.lacking.as_ref().map(show).or_else(|| {
            let (atoms, value) =
                blamed.map(|(var, value)| (&self.values[var as usize], usize::from(value)))?;
            Some(atoms.get(value).map_or_else(|| format!("(not {})", show(&atoms[0])), show))
        })
    }
}
