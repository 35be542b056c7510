//! Finds the atoms and actions that could ever come about. Each new atom is matched against each
//! precondition that it could be, and joined with the atoms before it for the rest.

use super::{
    Action, Arg, Atom, AtomId, Change, Cost, Formula, GroundAction, Lifted, Needs, Object,
    Predicate,
};
use greenroom_planner::Cond;
use greenroom_syntax::{Problem, Report};
use greenroom_world::{HashSet, Map, limits};

const UNBOUND: Object = Object::MAX;

/// In its conditions, each variable is an atom, which is 1 when true.
pub(super) struct Step {
    pub(super) of: GroundAction,
    pub(super) when: Cond,
    pub(super) changes: Vec<AtomChange>,
    pub(super) cost: u32,
}

/// An atom that a step adds or deletes, if a condition holds.
pub(super) struct AtomChange {
    pub(super) when: Cond,
    pub(super) atom: AtomId,
    pub(super) adds: bool,
}

impl AtomChange {
    pub(super) fn is_certain(&self) -> bool {
        self.when.fixed() == Some(true)
    }
}

/// The atoms and steps that could ever come about.
pub(super) struct Ground {
    /// Those of the start come first.
    pub(super) atoms: Vec<Atom>,
    pub(super) at_start: usize,
    /// By predicate: whether any action changes it.
    pub(super) is_fluent: Vec<bool>,
    pub(super) steps: Vec<Step>,
    pub(super) goal: Cond,
    pub(super) lacking: Option<Atom>,
    pub(super) missing_cost: Option<Atom>,
}

struct Grounder<'a> {
    lifted: &'a Lifted,
    is_fluent: Vec<bool>,
    atoms: Vec<Atom>,
    /// By predicate.
    ids: Vec<Map<Vec<Object>, AtomId>>,
    /// The atoms that have been matched: by predicate, and by predicate, position and object.
    matched: Vec<Vec<AtomId>>,
    matched_with: Map<(Predicate, usize, Object), Vec<AtomId>>,
    /// Until all are found, a fluent atom may yet be either true or false.
    is_complete: bool,
    args: Vec<Object>,
    work: u64,
    missing_cost: Option<Atom>,
}

fn mark_fluents(changes: &[Change], is_fluent: &mut [bool]) {
    for change in changes {
        match change {
            Change::Set(predicate, ..) => is_fluent[*predicate as usize] = true,
            Change::When(_, inner) | Change::Each(_, inner) => mark_fluents(inner, is_fluent),
        }
    }
}

/// The atoms that a formula cannot hold without.
fn required(formula: &Formula) -> Vec<(Predicate, &[Arg])> {
    match formula {
        Formula::Atom(predicate, args) => vec![(*predicate, args)],
        Formula::Join(Needs::All, parts) => parts.iter().flat_map(required).collect(),
        _ => Vec::new(),
    }
}

impl Grounder<'_> {
    fn find(&mut self, predicate: Predicate, args: &[Arg], bound: &[Object]) -> Option<AtomId> {
        self.args.clear();
        self.args.extend(args.iter().map(|arg| arg.of(bound)));
        self.ids[predicate as usize].get(&self.args).copied()
    }

    fn add(&mut self, Atom { predicate, objects }: Atom) {
        self.ids[predicate as usize].entry(objects).or_insert_with_key(|objects| {
            self.atoms.push(Atom { predicate, objects: objects.clone() });
            (self.atoms.len() - 1) as AtomId
        });
    }

    fn is_spent(&self) -> bool {
        self.work > limits::COMBINATIONS
    }

    fn cond(&mut self, formula: &Formula, bound: &mut Vec<Object>) -> Cond {
        self.work += 1;
        let join = |needs: Needs, parts: &mut dyn Iterator<Item = Cond>| match needs {
            Needs::All => Cond::all(parts),
            Needs::Any => Cond::any(parts),
        };
        match formula {
            _ if self.is_spent() => Cond::of(false),
            Formula::Atom(predicate, _)
                if self.is_fluent[*predicate as usize] && !self.is_complete =>
            {
                Cond::Open
            }
            Formula::Atom(predicate, args) => match self.find(*predicate, args, bound) {
                Some(atom) if self.is_fluent[*predicate as usize] => Cond::Is(atom, 1, true),
                found => Cond::of(found.is_some()),
            },
            Formula::Equal(a, b) => Cond::of(a.of(bound) == b.of(bound)),
            Formula::Not(inner) => self.cond(inner, bound).as_it(false),
            Formula::Join(needs, parts) => {
                join(*needs, &mut parts.iter().map(|part| self.cond(part, bound)))
            }
            Formula::Each(needs, range, body) => {
                let mut each = range.iter().map(|&object| {
                    bound.push(object);
                    (self.cond(body, bound), bound.pop()).0
                });
                join(*needs, &mut each)
            }
        }
    }

    fn changes(
        &mut self,
        changes: &[Change],
        (when, bound): (&Cond, &mut Vec<Object>),
        out: &mut Vec<AtomChange>,
    ) {
        self.work += 1;
        for change in changes.iter().filter(|_| when.fixed() != Some(false)) {
            match change {
                _ if self.is_spent() => return,
                Change::Set(predicate, args, is) => match self.find(*predicate, args, bound) {
                    None if *is => self.add(Atom::bind(*predicate, args, bound)),
                    found => {
                        out.extend(found.filter(|_| self.is_complete).map(|atom| AtomChange {
                            when: when.clone(),
                            atom,
                            adds: *is,
                        }))
                    }
                },
                Change::When(condition, inner) => {
                    let when = Cond::all([when.clone(), self.cond(condition, bound)]);
                    self.changes(inner, (&when, bound), out);
                }
                Change::Each(range, inner) => {
                    for &object in range {
                        bound.push(object);
                        self.changes(inner, (when, bound), out);
                        bound.pop();
                    }
                }
            }
        }
    }

    /// Binds what `args` leaves open so that it is this atom, if it can be.
    fn unify(&self, action: &Action, args: &[Arg], atom: AtomId, bound: &mut [Object]) -> bool {
        args.iter().zip(&self.atoms[atom as usize].objects).all(|(&arg, &object)| match arg {
            Arg::Variable(index) if bound[index] == UNBOUND => {
                bound[index] = object;
                action.parameters[index].binary_search(&object).is_ok()
            }
            _ => arg.of(bound) == object,
        })
    }

    /// Finds each way to bind the rest, taking first the precondition that has the fewest matches.
    fn join(
        &self,
        action: &Action,
        wanted: &mut Vec<(Predicate, &[Arg])>,
        bound: &mut [Object],
        (found, work): (&mut Vec<Vec<Object>>, &mut u64),
    ) {
        *work += 1;
        if *work > limits::COMBINATIONS || found.len() > limits::GROUND_EVENTS {
            return;
        }
        let candidates = |&(predicate, args): &(Predicate, &[Arg])| {
            let known = args
                .iter()
                .map(|arg| arg.of(bound))
                .enumerate()
                .filter(|(_, object)| *object != UNBOUND);
            let lists = known.map(|(at, object)| {
                self.matched_with.get(&(predicate, at, object)).map_or(&[][..], Vec::as_slice)
            });
            lists.min_by_key(|list| list.len()).unwrap_or(&self.matched[predicate as usize])
        };
        if let Some((next, atoms)) =
            wanted.iter().map(candidates).enumerate().min_by_key(|(_, atoms)| atoms.len())
        {
            let (taken, before) = (wanted.remove(next), bound.to_vec());
            for &atom in atoms {
                *work += 1;
                if self.unify(action, taken.1, atom, bound) {
                    self.join(action, wanted, bound, (found, work));
                }
                bound.copy_from_slice(&before);
            }
            wanted.insert(next, taken);
        } else if let Some(open) = bound.iter().position(|&object| object == UNBOUND) {
            for &object in &action.parameters[open] {
                bound[open] = object;
                self.join(action, wanted, bound, (found, work));
            }
            bound[open] = UNBOUND;
        } else {
            found.push(bound.to_vec());
        }
    }

    /// Every action that could be taken, with its arguments. The error is the one that went past a limit.
    fn explore(&mut self) -> Result<Vec<GroundAction>, usize> {
        let actions = &self.lifted.actions;
        let wants: Vec<_> = actions.iter().map(|action| required(&action.when)).collect();
        let (mut steps, mut seen, mut found) = (Vec::new(), HashSet::default(), Vec::new());
        // None stands for the start, at which those that want nothing can be taken.
        let mut next: Option<AtomId> = None;
        while next.is_none_or(|atom| (atom as usize) < self.atoms.len()) {
            let predicate = next.map(|atom| self.note_matched(atom));
            for (index, (action, wants)) in actions.iter().zip(&wants).enumerate() {
                let triggers =
                    (0..wants.len()).filter(|&at| Some(wants[at].0) == predicate).map(Some);
                for trigger in triggers.chain((next.is_none() && wants.is_empty()).then_some(None))
                {
                    let (mut bound, mut wanted, mut work) =
                        (vec![UNBOUND; action.parameters.len()], wants.clone(), self.work);
                    if trigger.zip(next).is_none_or(|(at, atom)| {
                        self.unify(action, wanted.remove(at).1, atom, &mut bound)
                    }) {
                        self.join(action, &mut wanted, &mut bound, (&mut found, &mut work));
                    }
                    self.work = work;
                }
                let is_too_many = found.len() + seen.len() > limits::GROUND_EVENTS;
                for mut objects in
                    found.drain(..).filter(|objects| seen.insert((index, objects.clone())))
                {
                    if self.cond(&action.when, &mut objects).fixed() != Some(false) {
                        self.changes(
                            &action.changes,
                            (&Cond::default(), &mut objects),
                            &mut Vec::new(),
                        );
                        steps.push(GroundAction { action: index, objects });
                    }
                }
                if is_too_many || self.is_spent() {
                    return Err(index);
                }
            }
            next = Some(next.map_or(0, |atom| atom + 1));
        }
        Ok(steps)
    }

    fn note_matched(&mut self, atom: AtomId) -> Predicate {
        let Atom { predicate, objects } = &self.atoms[atom as usize];
        self.matched[*predicate as usize].push(atom);
        objects.iter().enumerate().for_each(|(at, &object)| {
            self.matched_with.entry((*predicate, at, object)).or_default().push(atom)
        });
        *predicate
    }

    /// None if it can never be taken, as when its cost is not given.
    fn step(&mut self, mut of: GroundAction) -> Option<Step> {
        let (lifted, action) = (self.lifted, &self.lifted.actions[of.action]);
        let when = Some(self.cond(&action.when, &mut of.objects))
            .filter(|it| it.fixed() != Some(false))?;
        let (mut cost, mut changes) = (u32::from(!lifted.has_metric), Vec::new());
        for part in action.costs.iter().filter(|_| lifted.has_metric) {
            cost = cost.saturating_add(match part {
                Cost::Number(number) => *number,
                Cost::Function(function, args) => {
                    let atom = Atom::bind(*function, args, &of.objects);
                    let Some(number) = lifted.numbers.get(&atom) else {
                        self.missing_cost.get_or_insert(atom);
                        return None;
                    };
                    *number
                }
            });
        }
        self.changes(&action.changes, (&Cond::default(), &mut of.objects), &mut changes);
        Some(Step { of, when, changes, cost })
    }
}

pub(super) fn ground(lifted: &Lifted, report: &Report) -> Option<Ground> {
    let count = lifted.predicates.len();
    let (mut is_fluent, (atoms, matched_with, args)) = (vec![false; count], Default::default());
    lifted.actions.iter().for_each(|action| mark_fluents(&action.changes, &mut is_fluent));
    let (ids, matched) = (vec![Map::default(); count], vec![Vec::new(); count]);
    let mut grounder = Grounder {
        lifted,
        is_fluent,
        atoms,
        ids,
        matched,
        matched_with,
        is_complete: false,
        args,
        work: 0,
        missing_cost: None,
    };
    lifted.start.iter().for_each(|atom| grounder.add(atom.clone()));
    let refuse = |span| {
        let message = format!(
            "this is past the limit of {} ground actions, or of {} combinations tried",
            limits::GROUND_EVENTS,
            limits::COMBINATIONS
        );
        report.add(Problem::Limit, span, message);
    };
    let (at_start, goal) = (grounder.atoms.len(), lifted.goal.as_ref()?);
    let steps =
        grounder.explore().map_err(|action| refuse(Some(lifted.actions[action].span))).ok()?;
    (grounder.is_complete, grounder.work) = (true, 0);
    let steps = steps.into_iter().filter_map(|it| grounder.step(it)).collect();
    let lacking = required(goal).into_iter().find_map(|(predicate, args)| {
        grounder.find(predicate, args, &[]).is_none().then(|| Atom::bind(predicate, args, &[]))
    });
    let goal = grounder.cond(goal, &mut Vec::new());
    if grounder.is_spent() {
        refuse(None);
    }
    let Grounder { atoms, is_fluent, missing_cost, .. } = grounder;
    Some(Ground { atoms, at_start, is_fluent, steps, goal, lacking, missing_cost })
}
