//! An event as one step of a plan. Its tree is run by proxy, on every state at once, to predict what
//! its acts need and do and where everyone ends up. Then its own effect is laid over that.

use super::{Grounder, Sym, thing, under};
use crate::planner::{Cond, Effect, Operator, Term, Var};
use alloc::{string::String, vec, vec::Vec};
use core::mem;
use greenroom_world::{
    Act, ActTemplate, Action, Bindings, CueSpec, Expr, Fact, Family, Foresight, Port, Test, Thing,
    TreeNode, TreeOp, Type, Value, Verdict,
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
    /// It has come to a node that always fails.
    is_doomed: bool,
}

/// The act whose tree is being followed.
#[derive(Clone, Copy)]
struct Within<'a> {
    action: &'a Action,
    cast: &'a Bindings,
    /// What had been changed when it began.
    before: &'a [(Var, Sym)],
}

/// How a part of a tree is come to.
#[derive(Clone)]
struct Route {
    when: Cond,
    /// The event fails if this part does, and has not said what it needs.
    is_needed: bool,
}

impl Grounder<'_> {
    fn require(&mut self, cond: Cond, route: &Route) {
        let mut cond = Cond::any([!route.when.clone(), cond]);
        if self.prediction.is_trial {
            cond = self.vars.given(cond.hoped(), &self.prediction.needs);
        }
        self.prediction.needs.extend(route.is_needed.then_some(cond));
    }

    /// When the tree gets this far.
    fn so_far(&self, route: &Route) -> Cond {
        if !self.prediction.is_trial {
            return route.when.clone();
        }
        self.vars.given(Cond::all(self.prediction.needs.iter().chain([&route.when]).cloned()), &[])
    }

    /// Keeps what has been changed short, once a branch has been added to it.
    fn tidy(&mut self) {
        let changed = mem::take(&mut self.changed).into_iter();
        let changed = changed.map(|(var, sym)| (var, self.vars.value_given(sym, &[])));
        self.changed = changed.filter(|(var, sym)| *sym != Sym::Var(*var)).collect();
        self.vars.work += 120 * self.changed.len() as u64;
    }

    /// Runs `follow`, and gives what that adds to `prediction`, which is kept apart from the present one.
    fn apart(&mut self, prediction: Prediction, follow: impl FnOnce(&mut Self)) -> Prediction {
        let outer = mem::replace(&mut self.prediction, prediction);
        follow(self);
        mem::replace(&mut self.prediction, outer)
    }

    /// Follows an event, and leaves what it changes in `changed`.
    pub(super) fn predict(&mut self, act: &Act) -> Prediction {
        self.follow_act(act, &Route { when: Cond::of(true), is_needed: true });
        mem::take(&mut self.prediction)
    }

    /// An event's operator, with no cost of its own. Each number that it could take past the values that are counted
    /// is added to `overflows`, with when it would.
    pub(super) fn operator(&mut self, act: &Act, overflows: &mut Vec<(Fact, Cond)>) -> Operator {
        let trigger = self.view.spec.event_spec(act.action).and_then(|it| it.trigger.as_ref());
        let mut needs = Vec::from_iter(trigger.map(|trigger| self.condition(trigger, &act.cast)));
        needs.extend(act.cast.things().map(|it| self.is_present(it)));
        let (prediction, mut effects, mut bars) = (self.predict(act), Vec::new(), Vec::new());
        for (var, sym) in mem::take(&mut self.changed) {
            let (fact, cases) = (self.vars.fact(var), sym.cases().into_iter().flatten());
            let cases = cases.filter(|(_, sym)| *sym != Sym::Var(var));
            for (when, to) in cases.flat_map(|(when, sym)| under(when, self.targets(var, sym))) {
                if let Some(to) = to {
                    effects.push(Effect { when, var, to });
                    continue;
                }
                let would =
                    Cond::all(needs.iter().chain([&when]).chain(&prediction.needs).cloned());
                let is_number = self.type_of(var) == Type::Number;
                overflows.extend((is_number && !would.is_false()).then_some((fact, would)));
                self.note_leaning(var);
                bars.push(!when);
            }
        }
        self.vars.work += 30;
        let when = Cond::all(needs.into_iter().chain(bars).chain(prediction.needs));
        Operator { name: 0, when, effects, cost: 0, walks: prediction.walks }
    }

    /// What a variable is given, case by case. None is a value past those that are counted.
    fn targets(&self, var: Var, sym: Sym) -> Vec<(Cond, Option<Term>)> {
        if self.vars.holds_place(var) {
            return self
                .terms(sym)
                .into_iter()
                .flatten()
                .map(|(when, to)| (when, Some(to)))
                .collect();
        }
        let field = self.view.model.schema.field(self.vars.fact(var).field);
        let target = |value| self.vars.value_of(var, field.admit(value)).map(Term::Fixed);
        self.spread(sym).into_iter().flatten().map(|(when, it)| (when, target(it))).collect()
    }

    /// Adds a need. `words` are for where it does not depend on what the event has done so far, or
    /// `ranges` over a kind, and so would be long if it were spelt out, or cannot be judged.
    fn need(
        &mut self,
        route: &Route,
        cond: impl FnOnce(&mut Self) -> Cond,
        words: impl FnOnce(&Self) -> String,
        ranges: bool,
    ) {
        if !route.is_needed {
            return;
        }
        self.has_read_change.set(false);
        let cond = cond(self);
        let is_sure =
            self.decompiling.is_some() && !self.prediction.is_trial && route.when.is_true();
        let words = match (is_sure, self.has_read_change.get()) {
            (true, false) => words(self),
            (true, true) if cond.fixed().is_none() && (ranges || cond.has_open()) => {
                words(self) + " [by then]"
            }
            _ => return self.require(cond, route),
        };
        self.prediction.quotes.push((cond, words));
    }

    fn need_expr(&mut self, expr: &Expr, cast: &Bindings, route: &Route) {
        let parts = if self.decompiling.is_some() { expr.conjuncts() } else { vec![expr.root()] };
        for at in parts {
            self.bind(cast);
            let ranges = self.decompiling.is_some() && expr.ranges(at);
            self.need(route, |it| it.cond(&expr.ops, at), |it| it.quote(expr, at, cast), ranges);
        }
    }

    fn follow_act(&mut self, act: &Act, route: &Route) {
        let action = self.view.model.action(act.action);
        let (model, world) = (self.view.model, self.view.world);
        for who in world.actors(model, act) {
            let is_able = self.is_able(who);
            if !is_able.is_true() && self.decompiling.is_none() {
                self.require(is_able, route);
            }
        }
        if let Some(at) = action.at {
            self.follow_walk(act.performer(), at.of(&act.cast), route);
        }
        for expr in action.when.iter().chain(&action.succeeds) {
            self.need_expr(expr, &act.cast, route);
        }
        let has_groups = action.event.as_ref().is_some_and(|event| !event.groups.is_empty());
        let before = if has_groups { self.changed.clone() } else { Vec::new() };
        self.vars.work += 40;
        let mut assignments = Vec::new();
        if let Some(effect) = &action.effect {
            self.bind(&act.cast);
            let was_guessing = mem::replace(&mut self.is_guessing, true);
            self.assignments(&effect.ops, effect.root(), &Cond::of(true), &mut assignments);
            self.is_guessing = was_guessing;
        }
        let bears = |node: &TreeNode| {
            let is_walk = matches!(node.op, TreeOp::Cue { spec: CueSpec::Walk { .. }, .. });
            node.tests
                || is_walk
                || matches!(node.op, TreeOp::Do(..) | TreeOp::Choice(_) | TreeOp::Effect(_))
        };
        if action.play.converses || action.play.nodes.iter().any(bears) {
            let is_needed = route.is_needed && (action.event.is_none() || action.when.is_none());
            let route = Route { is_needed, ..route.clone() };
            self.follow_node(Within { action, cast: &act.cast, before: &before }, 0, &route);
        }
        let so_far = self.so_far(route);
        for it in assignments.iter_mut().filter(|_| !so_far.is_true()) {
            it.when = Cond::all([so_far.clone(), mem::take(&mut it.when)]);
        }
        self.assign(assignments);
        if self.prediction.is_trial {
            self.tidy();
        }
    }

    fn follow_walk(&mut self, who: Thing, to: Thing, route: &Route) {
        let world = self.view.world;
        if who.is_none()
            || to.is_none()
            || matches!(world.def(to).family, Family::Thing | Family::World)
        {
            return;
        }
        let words = |this: &Self| alloc::format!("reaches({}, {})", this.name(who), this.name(to));
        self.need(route, |this| this.reaches(thing(who), thing(to)), words, false);
        let from = self.read(Fact::place(who));
        let [first, second] = world.sides_of(self.view.model, to);
        let end = if world.def(to).family == Family::Door {
            let can_reach = self.reaches(thing(who), thing(first));
            // A dead end is the nearer side only for those who are in it.
            let is_beyond = match world.layout(self.view.model).exits(second).count() {
                1 => self.same(from.clone(), thing(second)),
                _ => self.reaches_now(thing(who), thing(second), Some(first)),
            };
            Sym::choice(Cond::all([can_reach, !is_beyond]), thing(first), thing(second))
        } else {
            self.read(Fact::place(to))
        };
        let first = |sym: &Sym| {
            let sym = if let Sym::Cases(cases) = sym { &cases.first()?.1 } else { sym };
            Some(self.terms(sym.clone())?.first()?.1)
        };
        let walk = first(&from).zip(first(&end)).filter(|_| route.when.fixed().is_some());
        self.prediction.walks.extend(walk.map(<[Term; 2]>::from));
        self.change(self.so_far(route), Fact::place(who), end);
    }

    fn follow_node(&mut self, within: Within, node: usize, route: &Route) {
        let (Within { action, cast, .. }, children) =
            (within, || within.action.play.children(node));
        let follow = |this: &mut Self, child| this.follow_node(within, child, route);
        match &action.play.nodes[node].op {
            TreeOp::Do(template, group) => self.follow_errand(within, template, *group, route),
            TreeOp::Cue { who, spec: CueSpec::Walk { to }, .. } => {
                self.follow_walk(who.of(cast), to.of(cast), route)
            }
            TreeOp::Check(Test::World(expr)) | TreeOp::Gate { test: Test::World(expr), .. } => {
                self.need_expr(expr, cast, route);
                children().for_each(|it| follow(self, it));
            }
            TreeOp::Fallback(_) => self.follow_fallback(within, node, route),
            TreeOp::Always(Verdict::Failure) if self.prediction.is_trial => {
                self.require(Cond::of(false), route)
            }
            TreeOp::Always(Verdict::Failure) => self.prediction.is_doomed = true,
            TreeOp::Random(weights) => {
                self.likeliest(within, node, weights, route)
                    .into_iter()
                    .for_each(|it| follow(self, it));
            }
            TreeOp::Dialogue(_) | TreeOp::Select(..) => {
                let (Foresight { sure, hoped, .. }, end) =
                    (&action.play.foresight, action.play.nodes[node].end);
                let own = sure.iter().chain(hoped).filter(|&&it| (node as u32..end).contains(&it));
                own.for_each(|&it| follow(self, it as usize));
            }
            TreeOp::Effect(effect) => {
                let (mut assignments, was_guessing) =
                    (Vec::new(), mem::replace(&mut self.is_guessing, true));
                self.bind(cast);
                self.assignments(&effect.ops, effect.root(), &self.so_far(route), &mut assignments);
                self.is_guessing = was_guessing;
                self.assign(assignments);
            }
            TreeOp::Choice(offer)
                if offer.talk.is_some()
                    || offer.answers[offer.default.unwrap_or(0)].pick.is_some() => {}
            TreeOp::Choice(offer) => {
                let expected = offer.default.unwrap_or(0);
                let route_of_answer = Route { is_needed: false, ..route.clone() };
                self.follow_act(&offer.act(self.view.model, expected, cast), &route_of_answer);
                children().skip(expected).take(1).for_each(|it| follow(self, it));
            }
            &TreeOp::Recast(verdicts) => {
                let when = self.so_far(route);
                let trials =
                    Vec::from_iter(children().map(|it| self.trial(within, it, when.clone(), true)));
                let cond = match verdicts.map(|it| it != Verdict::Failure) {
                    [true, false] => Cond::all(trials),
                    [false, true] => !Cond::all(trials),
                    [either, _] => Cond::of(either),
                };
                self.require(cond, route);
            }
            TreeOp::Loop { on: Verdict::Success, times: Port::Fixed(times) } => {
                let laps =
                    times.number().filter(|it| (0.0..=MOST_LAPS).contains(it)).unwrap_or(1.0);
                (0..laps as usize).flat_map(|_| children()).for_each(|it| follow(self, it));
            }
            _ => children().for_each(|it| follow(self, it)),
        }
    }

    /// Follows a part that is come to `when` that holds, and that may fail. Gives when it does not.
    fn trial(&mut self, within: Within, node: usize, when: Cond, guesses: bool) -> Cond {
        if when.is_false() {
            return Cond::of(true);
        }
        let (route, was_guessing) = (Route { when, is_needed: true }, self.is_guessing);
        self.is_guessing |= guesses;
        let trial = Prediction { is_trial: true, ..Prediction::default() };
        let trial = self.apart(trial, |this| this.follow_node(within, node, &route));
        self.is_guessing = was_guessing;
        self.tidy();
        Cond::all(trial.needs)
    }

    /// The child of a random choice whose outcome has the most weight behind it, of those that can succeed if any can.
    fn likeliest(
        &mut self,
        within: Within,
        node: usize,
        weights: &[Option<Expr>],
        route: &Route,
    ) -> Option<usize> {
        let (start, mut outcomes) = (self.changed.clone(), Vec::new());
        for (nth, child) in within.action.play.children(node).enumerate() {
            self.bind(within.cast);
            let weight = weights.get(nth).and_then(Option::as_ref);
            let weight = weight.and_then(|it| self.sym(&it.ops, it.root()).known());
            let tried = Route { is_needed: true, ..route.clone() };
            let own =
                self.apart(Prediction::default(), |this| this.follow_node(within, child, &tried));
            let fails = own.is_doomed || own.needs.iter().any(Cond::is_false);
            let mut changed = mem::replace(&mut self.changed, start.clone());
            changed.sort_by_key(|(var, _)| *var);
            outcomes.push((
                changed,
                (child, if fails { 0.0 } else { weight.map_or(1.0, Value::number) }),
            ));
        }
        let total = |alike: &[(usize, f64)]| alike.iter().map(|(_, weight)| weight).sum::<f64>();
        let outcomes = super::group(outcomes).into_iter().map(|(_, alike)| alike);
        let alike = outcomes.rev().max_by(|a, b| total(a).total_cmp(&total(b)))?;
        alike.iter().find(|(_, weight)| *weight > 0.0).or(alike.first()).map(|it| it.0)
    }

    /// Each child is come to if those before it have failed, with whatever they did first.
    fn follow_fallback(&mut self, within: Within, node: usize, route: &Route) {
        let (mut untaken, last) = (self.so_far(route), within.action.play.children(node).last());
        for child in within.action.play.children(node) {
            // With another to fall back on, a long shot is taken to miss.
            let succeeds = self.trial(within, child, untaken.clone(), Some(child) != last);
            untaken = self.vars.given(Cond::all([untaken, !succeeds]), &[]);
        }
        self.require(!untaken, route);
    }

    fn follow_errand(
        &mut self,
        Within { action, cast, before }: Within,
        template: &ActTemplate,
        group: Option<usize>,
        route: &Route,
    ) {
        let mut scopes = vec![(route.when.clone(), *cast)];
        if let Some(group) = group.and_then(|group| action.event.as_ref()?.groups.get(group)) {
            // Who is in a group is settled as the event begins.
            let now = mem::replace(&mut self.changed, before.to_vec());
            let members = self.vars.assumed.members(self.view, group.kind);
            let member = |&member: &Thing| {
                let scope = group.with(cast, member);
                let fits =
                    group.when.as_ref().map_or(Cond::of(true), |it| self.condition(it, &scope));
                (
                    Cond::all([
                        route.when.clone(),
                        self.is_present(member),
                        self.is_able(member),
                        fits,
                    ]),
                    scope,
                )
            };
            scopes = members.iter().map(member).collect();
            self.changed = now;
        }
        let required = self.view.model.action(template.action).required();
        for (when, scope) in scopes.into_iter().filter(|(when, _)| !when.is_false()) {
            let mut casts = vec![(when, Bindings::default())];
            self.bind(&scope);
            for (slot, arg) in template.args.iter().enumerate() {
                let arg = self.sym(&arg.ops, arg.root());
                let things = self.spread(arg).unwrap_or_default();
                let fill = |(when, cast): &(Cond, Bindings), (and, value): &(Cond, Value)| {
                    let mut cast = *cast;
                    cast.0[slot] = value.thing();
                    let (when, is_filled) = (Cond::all([when.clone(), and.clone()]), value.flag());
                    ((is_filled || slot >= required) && !when.is_false()).then_some((when, cast))
                };
                let filled =
                    casts.iter().flat_map(|cast| things.iter().filter_map(|it| fill(cast, it)));
                casts = filled.take(super::MOST_CASES).collect();
            }
            for (when, cast) in casts {
                self.follow_act(&Act { action: template.action, cast }, &Route { when, ..*route });
            }
        }
    }
}
