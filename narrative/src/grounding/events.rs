//! An event as one step of a plan. Its tree is followed, to predict what its acts need and do and
//! where everyone ends up, and then its own effect is laid over that.

use super::{Grounder, Sym, thing};
use crate::planner::{Cond, Effect, Operator, Term, Var};
use alloc::{vec, vec::Vec};
use greenroom_world::{
    Act, ActTemplate, Action, Cast, Code, CueSpec, Fact, Family, Test, Thing, TreeNode, TreeOp,
    Verdict,
};

#[derive(Default)]
struct Prediction {
    needs: Vec<Cond>,
    walks: Vec<[Term; 2]>,
}

/// The action whose tree is being followed, its cast, and what had been changed when it began.
type Within<'a> = (&'a Action, &'a Cast, &'a [(Var, Sym)]);

/// How a part of a tree is come to.
#[derive(Clone)]
struct Route {
    when: Cond,
    /// The event fails if this part does, and has not said what it needs.
    is_needed: bool,
}

impl Route {
    fn need(&self, cond: Cond, prediction: &mut Prediction) {
        prediction
            .needs
            .extend(self.is_needed.then(|| Cond::any([self.when.clone().as_it(false), cond])));
    }
}

impl Grounder<'_> {
    /// With no cost of its own.
    pub(super) fn operator(&mut self, act: &Act) -> Operator {
        let mut prediction = Prediction::default();
        let trigger =
            self.view.programme.billing(act.action).and_then(|event| event.trigger.as_ref());
        prediction.needs.extend(trigger.map(|trigger| self.condition(trigger, &act.cast)));
        act.cast.things().for_each(|it| prediction.needs.push(self.is_present(it)));
        self.follow_act(act, &Route { when: Cond::of(true), is_needed: true }, &mut prediction);
        let mut effects = Vec::new();
        for (var, sym) in core::mem::take(&mut self.changed) {
            self.add_effects(var, sym, &mut effects, &mut prediction.needs);
        }
        self.notes.work += 60;
        Operator {
            name: 0,
            when: Cond::all(prediction.needs),
            effects,
            cost: 0,
            walks: prediction.walks,
        }
    }

    fn add_effects(&self, var: Var, sym: Sym, effects: &mut Vec<Effect>, needs: &mut Vec<Cond>) {
        for (when, sym) in
            sym.cases().into_iter().flatten().filter(|(_, sym)| *sym != Sym::Var(var))
        {
            let field = self.view.model.schema.field(self.notes.meanings[var as usize].0.field);
            let targets = match self.notes.task.holds_place[var as usize] {
                true => self
                    .terms(sym)
                    .into_iter()
                    .flatten()
                    .map(|(and, to)| (and, Some(to)))
                    .collect::<Vec<_>>(),
                false => self
                    .spread(sym)
                    .into_iter()
                    .flatten()
                    .map(|(and, value)| {
                        (and, self.notes.value_of(var, field.admit(value)).map(Term::Fixed))
                    })
                    .collect(),
            };
            for (and, to) in targets {
                match (Cond::all([when.clone(), and]), to) {
                    (when, Some(to)) => effects.push(Effect { when, var, to }),
                    // A number would go past those that are counted.
                    (when, None) => needs.push(when.as_it(false)),
                }
            }
        }
    }

    fn follow_act(&mut self, act: &Act, route: &Route, prediction: &mut Prediction) {
        let action = self.view.model.action(act.action);
        if let Some(at) = action.at {
            self.follow_walk(act.performer(), at.of(&act.cast), route, prediction);
        }
        for code in action.when.iter().chain(&action.succeeds).filter(|_| route.is_needed) {
            route.need(self.condition(code, &act.cast), prediction);
        }
        let has_groups = action.event.as_ref().is_some_and(|event| !event.groups.is_empty());
        let before = if has_groups { self.changed.clone() } else { Vec::new() };
        self.notes.work += 100;
        let mut assignments = Vec::new();
        if let Some(effect) = &action.effect {
            self.bind(&act.cast);
            let was_guessing = core::mem::replace(&mut self.is_guessing, true);
            self.assignments(&effect.ops, effect.root(), &route.when, &mut assignments);
            self.is_guessing = was_guessing;
        }
        let bears = |node: &TreeNode| {
            node.tests
                || matches!(
                    node.op,
                    TreeOp::Do(..) | TreeOp::Cue { spec: CueSpec::Walk { .. }, .. }
                )
        };
        if action.play.nodes.iter().any(bears) {
            let is_needed = route.is_needed && (action.event.is_none() || action.when.is_none());
            self.follow_node(
                (action, &act.cast, &before),
                0,
                &Route { is_needed, ..route.clone() },
                prediction,
            );
        }
        self.assign(assignments);
    }

    fn follow_walk(&mut self, who: Thing, to: Thing, route: &Route, prediction: &mut Prediction) {
        let world = self.view.world;
        if who.is_none()
            || to.is_none()
            || matches!(world.def(to).family, Family::Thing | Family::World)
        {
            return;
        } else if route.is_needed {
            route.need(self.reaches(thing(who), thing(to)), prediction);
        }
        let (from, [near, far]) =
            (self.read(Fact::place(who)), world.sides_of(self.view.model, to).map(thing));
        let end = if world.def(to).family == Family::Door {
            let stays_near = Cond::all([
                self.reaches(thing(who), near.clone()),
                self.same(from.clone(), far.clone()).as_it(false),
            ]);
            Sym::choice(stays_near, near, far)
        } else {
            self.read(Fact::place(to))
        };
        let first = |mut sym: &Sym| {
            if let Sym::Cases(cases) = sym {
                sym = &cases.first()?.1;
            }
            Some(self.terms(sym.clone())?.first()?.1)
        };
        prediction.walks.extend(
            first(&from)
                .zip(first(&end))
                .filter(|_| route.when.fixed().is_some())
                .map(<[Term; 2]>::from),
        );
        self.change(route.when.clone(), Fact::place(who), end);
    }

    fn follow_node(
        &mut self,
        within: Within,
        node: usize,
        route: &Route,
        prediction: &mut Prediction,
    ) {
        let ((action, cast, _), nodes) = (within, &within.0.play.nodes);
        let spared = Route { is_needed: false, ..route.clone() };
        let route = match &nodes[node].op {
            TreeOp::Do(template, group) => {
                return self.follow_errand(within, (template, *group), route, prediction);
            }
            TreeOp::Cue { who, spec: CueSpec::Walk { to }, .. } => {
                return self.follow_walk(who.of(cast), to.of(cast), route, prediction);
            }
            TreeOp::Check(Test::World(code)) | TreeOp::Gate { test: Test::World(code), .. }
                if route.is_needed =>
            {
                route.need(self.condition(code, cast), prediction);
                route
            }
            TreeOp::Fallback(_) => return self.follow_fallback(within, node, route, prediction),
            TreeOp::Random(weights) => {
                let child = self.likeliest(within, (node, weights), route);
                return child
                    .into_iter()
                    .for_each(|it| self.follow_node(within, it, route, prediction));
            }
            TreeOp::Recast([Verdict::Success, Verdict::Success] | [Verdict::Failure, _]) => &spared,
            _ => route,
        };
        for child in action.play.children(node) {
            self.follow_node(within, child, route, prediction);
        }
    }

    /// The child of a random choice whose outcome has the most weight behind it.
    fn likeliest(
        &mut self,
        within: Within,
        (node, weights): (usize, &[Option<Code>]),
        route: &Route,
    ) -> Option<usize> {
        let (start, mut outcomes) =
            (self.changed.clone(), Vec::<(Vec<(Var, Sym)>, usize, f64)>::new());
        for (nth, child) in within.0.play.children(node).enumerate() {
            self.bind(within.1);
            let weight =
                weights.get(nth).and_then(Option::as_ref).map(|it| self.sym(&it.ops, it.root()));
            let weight = if let Some(Sym::Known(weight)) = weight { weight.number() } else { 1.0 };
            self.follow_node(within, child, route, &mut Prediction::default());
            let mut changed = core::mem::replace(&mut self.changed, start.clone());
            changed.sort_by_key(|(var, _)| *var);
            match outcomes.iter_mut().find(|(other, ..)| *other == changed) {
                Some((.., sum)) => *sum += weight,
                None => outcomes.push((changed, child, weight)),
            }
        }
        outcomes.into_iter().rev().max_by(|a, b| a.2.total_cmp(&b.2)).map(|(_, child, _)| child)
    }

    /// It takes the first child whose needs are met.
    fn follow_fallback(
        &mut self,
        within: Within,
        node: usize,
        route: &Route,
        prediction: &mut Prediction,
    ) {
        let (start, mut outcomes, mut untaken) = (self.changed.clone(), Vec::new(), Cond::of(true));
        let (was_guessing, last) = (self.is_guessing, within.0.play.children(node).last());
        for child in within.0.play.children(node) {
            let mut trial = Prediction::default();
            // With another to fall back on, a long shot is taken to miss.
            self.is_guessing = was_guessing || Some(child) != last;
            self.follow_node(
                within,
                child,
                &Route { is_needed: true, ..route.clone() },
                &mut trial,
            );
            let needs = Cond::all(trial.needs);
            outcomes.push((
                Cond::all([untaken.clone(), needs.clone()]),
                core::mem::replace(&mut self.changed, start.clone()),
            ));
            untaken = Cond::all([untaken, needs.as_it(false)]);
        }
        route.need(untaken.as_it(false), prediction);
        for (when, changed) in outcomes.into_iter().rev() {
            changed.into_iter().filter(|change| !start.contains(change)).for_each(|(var, sym)| {
                self.change(when.clone(), self.notes.meanings[var as usize].0, sym)
            });
        }
    }

    fn follow_errand(
        &mut self,
        (action, cast, before): Within,
        (template, group): (&ActTemplate, Option<usize>),
        route: &Route,
        prediction: &mut Prediction,
    ) {
        let mut scopes = vec![(route.when.clone(), *cast)];
        if let Some(group) = group.and_then(|group| action.event.as_ref()?.groups.get(group)) {
            // Who is in a group is settled as the event begins.
            let now = core::mem::replace(&mut self.changed, before.to_vec());
            let members = self.view.world.roster().members(group.kind);
            let member = |&member: &Thing| {
                let scope = group.with(cast, member);
                let fits =
                    group.when.as_ref().map_or(Cond::of(true), |when| self.condition(when, &scope));
                (Cond::all([route.when.clone(), self.is_present(member), fits]), scope)
            };
            scopes = members.iter().map(member).collect();
            self.changed = now;
        }
        let required = self.view.model.action(template.action).required();
        for (when, scope) in scopes.into_iter().filter(|(when, _)| when.fixed() != Some(false)) {
            let mut casts = vec![(when, Cast::default())];
            self.bind(&scope);
            for (slot, arg) in template.args.iter().enumerate() {
                let arg = self.sym(&arg.ops, arg.root());
                let things = self.spread(arg).unwrap_or_default();
                let fill =
                    |(when, cast): &(Cond, Cast), (and, value): &(Cond, greenroom_world::Value)| {
                        let mut cast = *cast;
                        cast.0[slot] = value.thing();
                        Some((Cond::all([when.clone(), and.clone()]), cast)).filter(|(when, _)| {
                            (value.flag() || slot >= required) && when.fixed() != Some(false)
                        })
                    };
                casts = casts
                    .iter()
                    .flat_map(|cast| things.iter().filter_map(|thing| fill(cast, thing)))
                    .take(super::MOST_CASES)
                    .collect();
            }
            for (when, cast) in casts {
                self.follow_act(
                    &Act { action: template.action, cast },
                    &Route { when, ..*route },
                    prediction,
                );
            }
        }
    }
}
