//! How likely an event is to come out as it is planned to, and what that adds to its cost.
//!
//! Its tree is followed for one cast in the world as it stands, to find each way that it can succeed and the chance of that.
//! Two ways are the same if they make the same changes to the fields that bear on the goals. The plan counts on the likeliest.

use crate::DirectorView;
use alloc::{vec, vec::Vec};
use greenroom_world::{
    Act, ActTemplate, Bindings, Branch, Compare, EffectOp, Expr, Op, OpId, Port, Test, TreeOp,
    Verdict, mix,
};

/// No event is taken to be less likely than this, or a try of it to cost less than that.
const LEAST_CHANCE: f64 = 0.001;
const LEAST_COST: f64 = 0.01;
/// How many ways of succeeding are told apart, and how many laps of a loop or members of a group are followed.
const MOST_WAYS: usize = 8;
const MOST_REPEATS: usize = 16;
/// How often the dice are rolled for a condition whose chance cannot be read off.
const ROLLS: u64 = 200;

/// Each way that something can succeed: a hash of what it changes, and its chance.
#[derive(Clone)]
struct Ways(Vec<(u64, f64)>);

impl Ways {
    /// Succeeding by this chance, and changing nothing.
    fn by(chance: f64) -> Self {
        Self(vec![(0, chance)])
    }

    fn total(&self) -> f64 {
        self.0.iter().map(|it| it.1).sum::<f64>().min(1.0)
    }

    fn times(self, share: f64) -> Self {
        Self(self.0.into_iter().map(|(changes, chance)| (changes, chance * share)).collect())
    }

    /// These or those.
    fn or(mut self, other: Self) -> Self {
        for (changes, chance) in other.0 {
            match self.0.iter_mut().find(|own| own.0 == changes) {
                Some(own) => own.1 += chance,
                None => self.0.push((changes, chance)),
            }
        }
        self.0.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.0.truncate(MOST_WAYS);
        self
    }

    /// These and then those.
    fn then(self, next: &Self) -> Self {
        let both =
            self.0.iter().flat_map(|a| next.0.iter().map(|b| (a.0.wrapping_add(b.0), a.1 * b.1)));
        Self(Vec::new()).or(Self(both.collect()))
    }
}

fn rolls_dice(expr: &Expr, at: OpId) -> bool {
    let op = expr.ops[at as usize];
    matches!(op, Op::Random(_)) || op.operands().any(|it| rolls_dice(expr, it))
}

struct Estimator<'a> {
    view: DirectorView<'a>,
    /// A summary of the fields that bear on the goals.
    fields: u64,
    /// The plan will see to every condition that has no dice in it, even where there is another way.
    is_hopeful: bool,
    work: u64,
}

impl Estimator<'_> {
    /// The chance that a condition holds. One with no dice is the plan's business, unless `has_choice`.
    fn chance(&mut self, expr: &Expr, at: OpId, cast: &Bindings, has_choice: bool) -> f64 {
        let (mut truth, op) = (self.view.truth(), expr.ops[at as usize]);
        self.work += 8;
        if !rolls_dice(expr, at) {
            return f64::from(!has_choice || self.is_hopeful || truth.holds_at(expr, at, cast));
        } else if let Op::And(a, b) = op {
            return self.chance(expr, a, cast, has_choice) * self.chance(expr, b, cast, has_choice);
        } else if let Op::Or(a, b) = op {
            return 1.0
                - (1.0 - self.chance(expr, a, cast, true))
                    * (1.0 - self.chance(expr, b, cast, true));
        } else if let Op::Not(inner) = op {
            return 1.0 - self.chance(expr, inner, cast, true);
        } else if let Op::Compare(Compare::Under, roll, share) = op
            && matches!(expr.ops[roll as usize], Op::Random(_))
            && !rolls_dice(expr, share)
        {
            return truth.value_at(expr, share, &cast.locals()).number().clamp(0.0, 1.0);
        }
        self.work += 5 * ROLLS;
        let holds = |&roll: &u64| {
            truth.luck = mix(roll, ROLLS);
            truth.holds_at(expr, at, cast)
        };
        (0..ROLLS).filter(holds).count() as f64 / ROLLS as f64
    }

    /// Within `for every`, the statement is only told from others by how it is written.
    fn effect(&mut self, expr: &Expr, at: OpId, cast: &Bindings) -> Ways {
        let (Op::Effect(statement), mut truth) = (expr.ops[at as usize], self.view.truth()) else {
            return Ways::by(1.0);
        };
        self.work += 10;
        if let EffectOp::Both(first, second) = statement {
            self.effect(expr, first, cast).then(&self.effect(expr, second, cast))
        } else if let EffectOp::If(Branch { test, then, otherwise }) = statement {
            let chance = self.chance(expr, test, cast, true);
            let (then, otherwise) =
                (self.effect(expr, then, cast), self.effect(expr, otherwise, cast));
            then.times(chance).or(otherwise.times(1.0 - chance))
        } else if let EffectOp::Each { .. } = statement {
            let written = greenroom_world::hash_text(expr.text_of(at));
            Ways(vec![(if expr.writes() & self.fields == 0 { 0 } else { written }, 1.0)])
        } else if let EffectOp::Assign { fact, value } | EffectOp::Increase { fact, by: value } =
            statement
            && let Some(fact) = truth.fact_at(expr, fact, &cast.locals())
            && fact.field.bit() & self.fields != 0
        {
            let value = truth.value_at(expr, value, &cast.locals()).bits();
            Ways(vec![(
                [fact.field.0.into(), fact.of.0.into(), fact.to.value().bits()]
                    .into_iter()
                    .fold(value, mix),
                1.0,
            )])
        } else {
            Ways::by(1.0)
        }
    }

    fn act(&mut self, act: &Act, has_choice: bool) -> Ways {
        let action = self.view.model.action(act.action);
        let tests = action.when.iter().chain(&action.succeeds);
        let chance = tests.map(|it| self.chance(it, it.root(), &act.cast, has_choice)).product();
        let played = if action.play.nodes.is_empty() {
            Ways::by(1.0)
        } else {
            self.node(act, 0, has_choice)
        };
        let effect = action.effect.as_ref().map(|it| self.effect(it, it.root(), &act.cast));
        played.times(chance).then(&effect.unwrap_or(Ways::by(1.0)))
    }

    fn errand(
        &mut self,
        within: &Act,
        template: &ActTemplate,
        group: Option<usize>,
        has_choice: bool,
    ) -> Ways {
        let DirectorView { model, world, .. } = self.view;
        let (action, mut scopes) = (model.action(within.action), vec![within.cast]);
        if let Some((index, shape)) = group.zip(action.event.as_ref()) {
            let members =
                action.company(model, world, within).members.into_iter().filter(|it| it.0 == index);
            scopes = members
                .take(MOST_REPEATS)
                .map(|it| shape.groups[index].with(&within.cast, it.1))
                .collect();
            self.work += 4 * world.roster().members(shape.groups[index].kind).len() as u64;
        }
        let acts =
            Vec::from_iter(scopes.iter().filter_map(|it| self.view.truth().errand(template, it)));
        acts.iter().fold(Ways::by(1.0), |ways, act| ways.then(&self.act(act, has_choice)))
    }

    fn in_turn(&mut self, act: &Act, node: usize, has_choice: bool) -> Ways {
        let children = self.view.model.action(act.action).play.children(node);
        children.fold(Ways::by(1.0), |ways, child| ways.then(&self.node(act, child, has_choice)))
    }

    fn node(&mut self, act: &Act, node: usize, has_choice: bool) -> Ways {
        let (tree, cast) = (&self.view.model.action(act.action).play, &act.cast);
        self.work += 15;
        match &tree.nodes[node].op {
            TreeOp::Do(template, group) => self.errand(act, template, *group, has_choice),
            TreeOp::Always(Verdict::Failure) => Ways(Vec::new()),
            TreeOp::Check(Test::World(expr)) | TreeOp::Gate { test: Test::World(expr), .. } => {
                let chance = self.chance(expr, expr.root(), cast, has_choice);
                self.in_turn(act, node, has_choice).times(chance)
            }
            TreeOp::Fallback(_) => {
                let last = tree.children(node).last();
                tree.children(node).fold(Ways(Vec::new()), |ways, child| {
                    let own = self.node(act, child, has_choice || Some(child) != last);
                    let untaken = 1.0 - ways.total();
                    ways.or(own.times(untaken))
                })
            }
            TreeOp::Random(weights) => {
                let weight = |nth: usize| {
                    let written = weights.get(nth).and_then(Option::as_ref);
                    written.map_or(1.0, |it| self.view.truth().value(it, cast).number().max(0.0))
                };
                let weights = Vec::from_iter((0..tree.children(node).count()).map(weight));
                let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
                tree.children(node).zip(weights).fold(Ways(Vec::new()), |ways, (child, weight)| {
                    ways.or(self.node(act, child, has_choice).times(weight / total))
                })
            }
            TreeOp::Dialogue(_) => Ways::by(1.0),
            TreeOp::Choice(offer) => {
                let expected = tree.children(node).nth(offer.default.unwrap_or(0));
                expected.map_or(Ways::by(1.0), |child| self.node(act, child, has_choice))
            }
            TreeOp::Recast(verdicts) => {
                let (ways, [on_success, on_failure]) = (self.in_turn(act, node, true), *verdicts);
                let [kept, turned] =
                    [on_success, on_failure].map(|it| f64::from(it != Verdict::Failure));
                let failing = Ways::by((1.0 - ways.total()) * turned);
                ways.times(kept).or(failing)
            }
            TreeOp::Loop { on, times } => {
                let times = if let Port::Fixed(times) = times { times.number() } else { None };
                let (lap, times) = (self.in_turn(act, node, has_choice), times.unwrap_or(1.0));
                if *on == Verdict::Failure {
                    retried(lap, times)
                } else {
                    let laps = if (0.0..=MOST_REPEATS as f64).contains(&times) {
                        times as usize
                    } else {
                        1
                    };
                    (0..laps).fold(Ways::by(1.0), |ways, _| ways.then(&lap))
                }
            }
            _ => self.in_turn(act, node, has_choice),
        }
    }
}

/// What comes of trying something up to so many `times`, or with a negative number until it succeeds.
fn retried(once: Ways, times: f64) -> Ways {
    let (chance, mut all_fail) = (once.total(), f64::from(times >= 0.0));
    let (mut power, mut left) = (1.0 - chance, times.max(0.0) as u64);
    while left > 0 {
        all_fail *= if left & 1 == 1 { power } else { 1.0 };
        (power, left) = (power * power, left >> 1);
    }
    once.times((1.0 - all_fail) / chance.max(1e-12))
}

/// The chance that an event comes out as planned. `fields` is a summary of those that bear on the goals.
pub(crate) fn odds(view: DirectorView, act: &Act, fields: u64, work: &mut u64) -> f64 {
    if view.spec.outline(act.action).is_none_or(|it| !it.is_chancy) {
        return 1.0;
    }
    let likeliest = |is_hopeful: bool| {
        let mut estimator = Estimator { view, fields, is_hopeful, work: 0 };
        let ways = estimator.act(act, false);
        *work += estimator.work;
        ways.0.iter().map(|it| it.1).fold(0.0, f64::max)
    };
    // If it could not succeed now, the plan must first change something.
    let chance = [false, true].into_iter().map(likeliest).find(|&it| it > 0.0);
    chance.map_or(LEAST_CHANCE, |it| if it > 1.0 - 1e-9 { 1.0 } else { it.max(LEAST_CHANCE) })
}

/// What an event is expected to cost in tries that fail, if each costs `price` and succeeds by `chance`.
pub(crate) fn risk(price: f64, chance: f64) -> f64 {
    price.max(LEAST_COST) * (1.0 / chance - 1.0)
}
