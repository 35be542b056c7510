//! PDDL, grounded for the director's planner: STRIPS, types, equality, negation, ADL, conditional
//! effects and action costs.

mod grounding;
mod invariants;
mod lint;
mod lists;
mod reading;
mod translation;

use crate::{
    decode::SourceFile,
    diagnostics::{Diagnostics, Report},
};
use greenroom_planner::{Task, Val, Var};

/// An index into a problem's objects, its predicates, or its ground atoms.
type Object = u32;
type Predicate = u32;
type AtomId = u32;
type Atom = (Predicate, Vec<Object>);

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
    /// All of them if true, and otherwise any.
    Join(bool, Vec<Formula>),
    /// The same, of the formula for each of these objects as one more variable.
    Each(bool, Vec<Object>, Box<Formula>),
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

#[derive(Clone, Debug)]
struct Action {
    name: String,
    span: crate::diagnostics::Span,
    /// The objects that each may be, in order.
    parameters: Vec<Vec<Object>>,
    when: Formula,
    changes: Vec<Change>,
    costs: Vec<Cost>,
}

#[derive(Default)]
struct Lifted {
    objects: Vec<String>,
    /// And functions: each with its number of arguments.
    predicates: Vec<(String, usize)>,
    actions: Vec<Action>,
    start: Vec<Atom>,
    numbers: greenroom_world::Map<Atom, u32>,
    goal: Option<Formula>,
    /// Without a metric, each action costs 1.
    has_metric: bool,
}

impl Lifted {
    fn show(&self, name: &str, objects: &[Object]) -> String {
        objects
            .iter()
            .fold(format!("({name}"), |text, &object| text + " " + &self.objects[object as usize])
            + ")"
    }
}

/// A domain and a problem, ready to be searched.
pub struct Pddl {
    pub task: Task,
    pub warnings: Diagnostics,
    lifted: Lifted,
    /// For each operator's name, its action and its arguments.
    steps: Vec<(usize, Vec<Object>)>,
    /// For each variable, the atoms that are its values. One more value is none of them.
    values: Vec<Vec<Atom>>,
    /// Part of the goal that no action can make true.
    lacking: Option<Atom>,
    /// The first cost that an action needs and the problem does not give.
    missing_cost: Option<Atom>,
}

impl Pddl {
    /// Each is a file's path, for messages, and its bytes.
    pub fn read(domain: (&str, &[u8]), problem: (&str, &[u8])) -> Result<Self, Diagnostics> {
        let report = Report::default();
        let texts = [domain, problem].map(|(path, bytes)| SourceFile::read(path, bytes, &report));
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

    /// As in `(move a b)`.
    pub fn step(&self, name: u32) -> String {
        let (action, objects) = &self.steps[name as usize];
        self.lifted.show(&self.lifted.actions[*action].name, objects)
    }

    /// A cost, such as `(far a b)`, for want of which an action was left out, if that could be why there is no plan.
    pub fn missing_cost(&self) -> Option<String> {
        let (function, objects) = self.missing_cost.as_ref().filter(|_| self.lacking.is_none())?;
        Some(self.lifted.show(&self.lifted.predicates[*function as usize].0, objects))
    }

    /// What nothing can bring about, given the value that the planner blames.
    pub fn lack(&self, blamed: Option<(Var, Val)>) -> Option<String> {
        let show = |(predicate, objects): &Atom| {
            self.lifted.show(&self.lifted.predicates[*predicate as usize].0, objects)
        };
        self.lacking.as_ref().map(show).or_else(|| {
            let (atoms, value) =
                blamed.map(|(var, value)| (&self.values[var as usize], usize::from(value)))?;
            Some(atoms.get(value).map_or_else(|| format!("(not {})", show(&atoms[0])), show))
        })
    }
}
