//! An event as one step of a plan. Its tree is run by proxy, on every state at once, to predict what
//! its acts need and do and where everyone ends up. Then its own effect is laid over that.

use super::{Grounder, Sym, thing};
use crate::planner::{Cond, Effect, Operator, Term, Var};
use alloc::{string::String, vec, vec::Vec};
use greenroom_world::{
    Act, ActTemplate, Action, Bindings, CueSpec, Expr, Fact, Family, Port, Test, Thing, TreeNode,
    TreeOp, Value, Verdict,
};

/// A loop that goes round more often than this is taken to go round once.
const MOST_LAPS: f64 = 16.0;

#[derive(Default)]
pub(super) struct Prediction {
    pub(super) needs: Vec<Cond>,
    /// For an event that is to be read: the needs that can be given in the writer's own words.
    pub(super) quotes: Vec<(Cond, String)>,
    walks: Vec<[Term; 2]>,
    /// It is of a part that may fail and let the event go on, so each act has its effect only if all has gone well so far.
    is_trial: bool,
}

/// The action whose tree is being followed, its cast, and what had been changed when it began.
type Within<'a> = (&'a Action, &'a Bindings, &'a [(Var, Sym)]);

/// How a part of a tree is come to.
#[derive(Clone)]
struct Route {
    when: Cond,
    /// The event fails if this part does, and has not said what it needs.
    is_needed: bool,
}

impl Grounder<'_> {
    fn require(&self, cond: Cond, route: &Route, prediction: &mut Prediction) {
        let cond = Cond::any([route.when.clone().as_it(false), cond]);
        let cond =
            if prediction.is_trial { self.given(cond.hoped(), &prediction.needs) } else { cond };
        prediction.needs.extend(route.is_needed.then_some(cond));
    }

    /// When the tree gets this far.
    fn so_far(&self, route: &Route, prediction: &Prediction) -> Cond {
        if !prediction.is_trial {
            return route.when.clone();
        }
        self.given(Cond::all(prediction.needs.iter().chain([&route.when]).cloned()), &[])
    }

    /// Keeps what has been changed short, once a branch has been added to it.
    fn tidy(&mut self) {
        let changed = core::mem::take(&mut self.changed).into_iter();
        self.changed = changed
            .map(|(var, sym)| (var, self.value_given(sym, &[])))
            .filter(|(var, sym)| *sym != Sym::Var(*var))
            .collect();
        self.vars.work += 300 * self.changed.len() as u64;
    }

    /// Follows an event, and leaves what it changes in `changed`.
    pub(super) fn predict(&mut self, act: &Act) -> Prediction {
        let mut prediction = Prediction::default();
        self.follow_act(act, &Route { when: Cond::of(true), is_needed: true }, &mut prediction);
        prediction
    }

    /// With no cost of its own.
    pub(super) fn operator(&mut self, act: &Act) -> Operator {
        let trigger =
            self.view.spec.event_spec(act.action).and_then(|event| event.trigger.as_ref());
        let mut needs = Vec::from_iter(trigger.map(|trigger| self.condition(trigger, &act.cast)));
        needs.extend(act.cast.things().map(|it| self.is_present(it)));
        let (prediction, mut effects) = (self.predict(act), Vec::new());
        let mut overflows = Vec::new();
        for (var, sym) in core::mem::take(&mut self.changed) {
            self.add_effects(var, sym, &mut effects, &mut overflows);
        }
        self.vars.work += 60;
        let overflowing = |(var, when): &(Var, Cond)| {
            let when = Cond::all(needs.iter().chain([when]).chain(&prediction.needs).cloned());
            (when.fixed() != Some(false)).then(|| (self.vars.meanings[*var as usize].0, when))
        };
        self.overflows = overflows.iter().filter_map(overflowing).collect();
        needs.extend(overflows.into_iter().map(|(_, when)| when.as_it(false)));
        let when = Cond::all(needs.into_iter().chain(prediction.needs));
        Operator { name: 0, when, effects, cost: 0, walks: prediction.walks }
    }

    fn add_effects(
        &self,
        var: Var,
        sym: Sym,
        effects: &mut Vec<Effect>,
        overflows: &mut Vec<(Var, Cond)>,
    ) {
        for (when, sym) in
            sym.cases().into_iter().flatten().filter(|(_, sym)| *sym != Sym::Var(var))
        {
            let field = self.view.model.schema.field(self.vars.meanings[var as usize].0.field);
            let targets = match self.vars.task.holds_place[var as usize] {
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
                        (and, self.vars.value_of(var, field.admit(value)).map(Term::Fixed))
                    })
                    .collect(),
            };
            for (and, to) in targets {
                match (Cond::all([when.clone(), and]), to) {
                    (when, Some(to)) => effects.push(Effect { when, var, to }),
                    // A number would go past those that are counted.
                    (when, None) => overflows.push((var, when)),
                }
            }
        }
    }

    /// Adds a need. `words` are for where it does not depend on what the event has done so far, or
    /// `ranges` over a kind, and so would be long if it were spelt out, or cannot be judged.
    fn need(
        &mut self,
        (route, prediction): (&Route, &mut Prediction),
        cond: impl FnOnce(&mut Self) -> Cond,
        (words, ranges): (impl FnOnce(&Self) -> String, bool),
    ) {
        if !route.is_needed {
            return;
        }
        self.has_read_change.set(false);
        let cond = cond(self);
        let is_sure =
            self.decompiling.is_some() && !prediction.is_trial && route.when.fixed() == Some(true);
        match (is_sure, self.has_read_change.get()) {
            (true, false) => prediction.quotes.push((cond, words(self))),
            (true, true) if cond.fixed().is_none() && (ranges || cond.has_open()) => {
                prediction.quotes.push((cond, words(self) + " [by then]"))
            }
            _ => self.require(cond, route, prediction),
        }
    }

    fn need_expr(
        &mut self,
        expr: &Expr,
        cast: &Bindings,
        route: &Route,
        prediction: &mut Prediction,
    ) {
        let parts = if self.decompiling.is_some() { expr.conjuncts() } else { vec![expr.root()] };
        for at in parts {
            self.bind(cast);
            self.need(
                (route, prediction),
                |this| this.cond(&expr.ops, at),
                (
                    |this: &Self| this.quote(expr, at, cast),
                    self.decompiling.is_some() && expr.ranges(at),
                ),
            );
        }
    }

    fn follow_act(&mut self, act: &Act, route: &Route, prediction: &mut Prediction) {
        let action = self.view.model.action(act.action);
        if let Some(at) = action.at {
            self.follow_walk(act.performer(), at.of(&act.cast), route, prediction);
        }
        for expr in action.when.iter().chain(&action.succeeds) {
            self.need_expr(expr, &act.cast, route, prediction);
        }
        let has_groups = action.event.as_ref().is_some_and(|event| !event.groups.is_empty());
        let before = if has_groups { self.changed.clone() } else { Vec::new() };
        self.vars.work += 100;
        let mut assignments = Vec::new();
        if let Some(effect) = &action.effect {
            self.bind(&act.cast);
            let was_guessing = core::mem::replace(&mut self.is_guessing, true);
            self.assignments(&effect.ops, effect.root(), &Cond::of(true), &mut assignments);
            self.is_guessing = was_guessing;
        }
        let bears = |node: &TreeNode| {
            node.tests
                || matches!(
                    node.op,
                    TreeOp::Do(..)
                        | TreeOp::Choice(_)
                        | TreeOp::Cue { spec: CueSpec::Walk { .. }, .. }
                )
        };
        if action.play.nodes.iter().any(bears) {
            let is_needed = route.is_needed && (action.event.is_none() || action.when.is_none());
            let route = Route { is_needed, ..route.clone() };
            self.follow_node((action, &act.cast, &before), 0, &route, prediction);
        }
        let so_far = self.so_far(route, prediction);
        for (when, ..) in assignments.iter_mut().filter(|_| so_far.fixed() != Some(true)) {
            *when = Cond::all([so_far.clone(), core::mem::take(when)]);
        }
        self.assign(assignments);
        if prediction.is_trial {
            self.tidy();
        }
    }

    fn follow_walk(&mut self, who: Thing, to: Thing, route: &Route, prediction: &mut Prediction) {
        let world = self.view.world;
        if who.is_none()
            || to.is_none()
            || matches!(world.def(to).family, Family::Thing | Family::World)
        {
            return;
        }
        let words = |this: &Self| alloc::format!("reaches({}, {})", this.name(who), this.name(to));
        self.need((route, prediction), |this| this.reaches(thing(who), thing(to)), (words, false));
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
        let walk = first(&from).zip(first(&end)).filter(|_| route.when.fixed().is_some());
        prediction.walks.extend(walk.map(<[Term; 2]>::from));
        self.change(self.so_far(route, prediction), Fact::place(who), end);
    }

    fn follow_node(
        &mut self,
        within: Within,
        node: usize,
        route: &Route,
        prediction: &mut Prediction,
    ) {
        let ((action, cast, _), mut laps) = (within, 1);
        let children = || action.play.children(node);
        match &action.play.nodes[node].op {
            TreeOp::Do(template, group) => {
                return self.follow_errand(within, (template, *group), route, prediction);
            }
            TreeOp::Cue { who, spec: CueSpec::Walk { to }, .. } => {
                return self.follow_walk(who.of(cast), to.of(cast), route, prediction);
            }
            TreeOp::Check(Test::World(expr)) | TreeOp::Gate { test: Test::World(expr), .. } => {
                self.need_expr(expr, cast, route, prediction)
            }
            TreeOp::Fallback(_) => return self.follow_fallback(within, node, route, prediction),
            TreeOp::Random(weights) => {
                let child = self.likeliest(within, (node, weights), route);
                return child
                    .into_iter()
                    .for_each(|it| self.follow_node(within, it, route, prediction));
            }
            TreeOp::Choice(offer) => {
                let (expected, route_of_answer) =
                    (offer.default.unwrap_or(0), Route { is_needed: false, ..route.clone() });
                self.follow_act(&offer.act(expected, cast), &route_of_answer, prediction);
                return children()
                    .skip(expected)
                    .take(1)
                    .for_each(|it| self.follow_node(within, it, route, prediction));
            }
            &TreeOp::Recast(verdicts) => {
                let when = self.so_far(route, prediction);
                let succeeds = Cond::all(
                    children()
                        .map(|it| self.trial(within, it, when.clone(), true))
                        .collect::<Vec<_>>(),
                );
                let ways = verdicts
                    .into_iter()
                    .zip([true, false])
                    .filter(|(it, _)| *it != Verdict::Failure);
                let ways: Vec<Cond> = ways.map(|(_, is)| succeeds.clone().as_it(is)).collect();
                let cond = if ways.len() == 2 { Cond::of(true) } else { Cond::any(ways) };
                return self.require(cond, route, prediction);
            }
            TreeOp::Loop { on: Verdict::Success, times: Port::Fixed(times) } => {
                laps = times
                    .number()
                    .filter(|it| (0.0..=MOST_LAPS).contains(it))
                    .map_or(1, |it| it as usize);
            }
            _ => {}
        }
        for child in (0..laps).flat_map(|_| children()) {
            self.follow_node(within, child, route, prediction);
        }
    }

    /// Follows a part that is come to `when` that holds, and that may fail. Gives when it does not.
    fn trial(&mut self, within: Within, node: usize, when: Cond, guesses: bool) -> Cond {
        let (mut trial, was_guessing) =
            (Prediction { is_trial: true, ..Prediction::default() }, self.is_guessing);
        if when.fixed() != Some(false) {
            self.is_guessing |= guesses;
            self.follow_node(within, node, &Route { when, is_needed: true }, &mut trial);
            self.is_guessing = was_guessing;
            self.tidy();
        }
        Cond::all(trial.needs)
    }

    /// The child of a random choice whose outcome has the most weight behind it.
    fn likeliest(
        &mut self,
        within: Within,
        (node, weights): (usize, &[Option<Expr>]),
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

    /// Each child is come to if those before it have failed, with whatever they did first.
    fn follow_fallback(
        &mut self,
        within: Within,
        node: usize,
        route: &Route,
        prediction: &mut Prediction,
    ) {
        let (mut untaken, last) =
            (self.so_far(route, prediction), within.0.play.children(node).last());
        for child in within.0.play.children(node) {
            // With another to fall back on, a long shot is taken to miss.
            let succeeds = self.trial(within, child, untaken.clone(), Some(child) != last);
            untaken = self.given(Cond::all([untaken, succeeds.as_it(false)]), &[]);
        }
        self.require(untaken.as_it(false), route, prediction);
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
            let mut casts = vec![(when, Bindings::default())];
            self.bind(&scope);
            for (slot, arg) in template.args.iter().enumerate() {
                let arg = self.sym(&arg.ops, arg.root());
                let things = self.spread(arg).unwrap_or_default();
                let fill = |(when, cast): &(Cond, Bindings), (and, value): &(Cond, Value)| {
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
