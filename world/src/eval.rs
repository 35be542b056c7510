//! Evaluates expressions against the truth or someone's beliefs.

mod clock;
mod drift;
pub(crate) mod effect;
pub(crate) mod guise;
mod history;
pub(crate) mod lines;
mod meetings;
mod quantifiers;
mod query;
mod save;
mod senses;
pub(crate) mod sharing;
pub(crate) mod sight;
mod talk;
mod text;
mod thresholds;

use crate::{
    ANYTHING, Act, ActTemplate, Bindings, Branch, Expr, Fact, FieldId, KindId, Model, Op, OpId,
    Others, Thing, TopicOp, Value, Viewpoint, Watch, World, basics::dice::unit, limits, mix,
};

/// The [effort](Eval::effort) of looking a fact up, of a `random`, and of a built-in function.
const READ: u64 = 2;
const ROLL: u64 = 3;
const QUERY: u64 = 8;

/// A value that a search supposes a fact to have, from one viewpoint.
pub type Supposition = ((Viewpoint, Fact), Value);

/// The things that an expression's names stand for: the roles, and then the variables of quantifiers.
pub type Locals = [Thing; limits::ROLES + limits::QUANTIFIERS];

impl Bindings {
    /// These as an expression's locals, with nothing bound by a quantifier yet.
    #[inline]
    pub fn locals(&self) -> Locals {
        core::array::from_fn(|slot| self.0.get(slot).copied().unwrap_or_default())
    }
}

/// The evaluator of expressions: one point of view on a frozen world.
pub struct Eval<'a> {
    /// What the scenario fixes.
    pub model: &'a Model,
    /// The state that is read.
    pub world: &'a World,
    /// Whose version of the facts is read.
    pub viewpoint: Viewpoint,
    /// Sorted suppositions, which are read in place of the facts that they name.
    pub supposed: &'a [Supposition],
    /// What is told of all that is read, if someone means to sleep on the answer.
    pub watch: Option<&'a mut Watch>,
    /// Someone who has been asked about acts that they keep no count of, or none. The answer then means nothing.
    pub unkept: Thing,
    /// The roll behind `random` and `chance`.
    pub luck: u64,
    /// The record that a topic is likeliest to be in, which saves a search for it.
    pub record: crate::RecordId,
    /// How many things its quantifiers have gone through, which is the part of its work that grows with the story.
    pub visits: u64,
    /// The work of its dearer operations, in the units of the [budget](crate::Budget).
    pub effort: u64,
    /// What is given each text that it makes.
    made: Option<&'a mut alloc::vec::Vec<alloc::string::String>>,
    /// A text has been cut short at the limit.
    has_cut_text: bool,
    /// Whose point of view it is outside any `believes`.
    owner: Thing,
    pub(crate) locals: Locals,
}

impl<'a> Eval<'a> {
    /// An evaluator that reads the truth.
    #[inline]
    pub fn truth(model: &'a Model, world: &'a World) -> Self {
        Self::beliefs(model, world, Thing::NONE)
    }

    /// An evaluator that reads a character's beliefs, or for none, the truth.
    #[inline]
    pub fn beliefs(model: &'a Model, world: &'a World, believer: Thing) -> Self {
        Self {
            model,
            world,
            viewpoint: Viewpoint::of(believer),
            supposed: &[],
            watch: None,
            unkept: Thing::NONE,
            luck: 0,
            record: 0,
            visits: 0,
            effort: 0,
            made: None,
            has_cut_text: false,
            owner: believer,
            locals: Default::default(),
        }
    }

    /// Has all that is read from now on noted in `watch`.
    #[inline]
    pub fn watched(mut self, watch: &'a mut Watch) -> Self {
        self.watch = Some(watch);
        self
    }

    #[inline]
    pub(crate) fn bind(&mut self, cast: &Bindings) {
        self.locals[..limits::ROLES].copy_from_slice(&cast.0);
    }

    /// The value of an expression, with its roles filled by `cast`.
    #[inline(always)]
    pub fn value(&mut self, expr: &Expr, cast: &Bindings) -> Value {
        if let [Op::Const(value)] = *expr.ops {
            value
        } else if let [Op::Local(slot)] = *expr.ops {
            Value::from_thing(cast.0[usize::from(slot)])
        } else {
            self.bind(cast);
            self.op(&expr.ops, expr.root())
        }
    }

    /// Whether a condition is true, with its roles filled by `cast`.
    #[inline]
    pub fn holds(&mut self, expr: &Expr, cast: &Bindings) -> bool {
        self.value(expr, cast).flag()
    }

    /// Whether one op of a condition is true, with its roles filled by `cast`.
    pub fn holds_at(&mut self, expr: &Expr, at: OpId, cast: &Bindings) -> bool {
        self.bind(cast);
        self.flag(&expr.ops, at)
    }

    /// The value of one op, with the quantifiers' variables bound as well as the roles.
    pub fn value_at(&mut self, expr: &Expr, at: OpId, locals: &Locals) -> Value {
        self.locals = *locals;
        self.op(&expr.ops, at)
    }

    /// The fact that one op names, if it is a property or a relation of something other than `none`.
    pub fn fact_at(&mut self, expr: &Expr, at: OpId, locals: &Locals) -> Option<Fact> {
        self.locals = *locals;
        self.fact(&expr.ops, at)
    }

    /// An act within an event, unless a role that it needs comes to `none`.
    pub fn errand(&mut self, template: &ActTemplate, scope: &Bindings) -> Option<Act> {
        let mut cast = Bindings::default();
        let things = template.args.iter().map(|arg| self.value(arg, scope).thing());
        let things = things.take_while(|thing| thing.is_some());
        cast.0.iter_mut().zip(things).for_each(|(slot, thing)| *slot = thing);
        (cast.things().count() >= self.model.action(template.action).required())
            .then_some(Act { action: template.action, cast })
    }

    /// The first conjunct of `condition` that is false, if any is.
    #[inline]
    pub fn objection(&mut self, condition: &Expr, cast: &Bindings) -> Option<OpId> {
        self.bind(cast);
        self.false_conjunct(&condition.ops, condition.root())
    }

    fn false_conjunct(&mut self, ops: &[Op], mut at: OpId) -> Option<OpId> {
        while let Op::And(first, rest) = ops[at as usize] {
            if matches!(ops[first as usize], Op::And(..)) {
                if let Some(conjunct) = self.false_conjunct(ops, first) {
                    return Some(conjunct);
                }
            } else if !self.flag(ops, first) {
                return Some(first);
            }
            at = rest;
        }
        (!self.flag(ops, at)).then_some(at)
    }

    /// Most conditions are a property or its negation, which this reads without a call.
    #[inline(always)]
    fn flag(&mut self, ops: &[Op], at: OpId) -> bool {
        let (at, negated) =
            if let Op::Not(inner) = ops[at as usize] { (inner, true) } else { (at, false) };
        let value = if let Op::Get { field, of } = ops[at as usize] {
            self.property(ops, field, of)
        } else {
            self.op(ops, at)
        };
        value.flag() != negated
    }

    #[inline(always)]
    fn property(&mut self, ops: &[Op], field: FieldId, of: OpId) -> Value {
        let of = self.thing(ops, of);
        if of.is_none() {
            return Value::UNSET;
        }
        let fact = Fact::property(field, of);
        // The truth, and what one knows of oneself, need no search.
        if (of == self.viewpoint.believer() || self.viewpoint.is_truth())
            && self.supposed.is_empty()
        {
            if let Some(watch) = &mut self.watch {
                watch.read(fact);
            }
            return self.world.property(self.model, field, of);
        }
        self.read(fact).or_unset()
    }

    /// The things that `args` come to, unless one of them comes to `none`.
    #[inline(always)]
    pub fn cast(&mut self, args: &[Expr], scope: &Bindings) -> Option<Bindings> {
        let mut cast = Bindings::default();
        for (slot, arg) in cast.0.iter_mut().zip(args) {
            *slot = self.value(arg, scope).thing();
            if slot.is_none() {
                return None;
            }
        }
        Some(cast)
    }

    /// The act that a template comes to, unless one of its arguments comes to `none`.
    #[inline(always)]
    pub fn act(&mut self, template: &ActTemplate, scope: &Bindings) -> Option<Act> {
        Some(Act { action: template.action, cast: self.cast(&template.args, scope)? })
    }

    #[inline(always)]
    fn spending(&mut self, effort: u64) -> &mut Self {
        self.effort += effort;
        self
    }

    /// Notes that the answer depends on who is in play.
    #[inline]
    pub fn watch_presence(&mut self) {
        self.follow(Thing::WORLD);
    }

    #[inline]
    pub(crate) fn follow(&mut self, thing: Thing) {
        if let Some(watch) = &mut self.watch {
            watch.follow(thing);
        }
    }

    /// A fact as this point of view has it, which may be [`Value::UNKNOWN`].
    pub fn read(&mut self, fact: Fact) -> Value {
        self.effort += READ;
        if let Some(watch) = &mut self.watch {
            watch.read(fact);
            if let Some(beliefs) = &mut watch.beliefs {
                beliefs.extend((!self.viewpoint.is_truth()).then_some((self.viewpoint, fact)));
            }
        }
        if !self.supposed.is_empty()
            && let Some(value) = self.suppose(fact)
        {
            return value;
        }
        if self.viewpoint.is_truth() {
            self.world.truth(self.model, fact)
        } else {
            self.world.belief(self.model, self.viewpoint.believer(), fact)
        }
    }

    fn suppose(&mut self, fact: Fact) -> Option<Value> {
        // A held prop goes wherever its holder is supposed to go.
        if fact.field == FieldId::PLACE && self.world.def(fact.of).family == crate::Family::Prop {
            let holder = self.read(Fact::holder(fact.of)).or_unset().thing();
            if holder.is_some() {
                return Some(self.read(Fact::place(holder)));
            }
        }
        let at =
            self.supposed.binary_search_by_key(&(self.viewpoint, fact), |(key, _)| *key).ok()?;
        Some(self.supposed[at].1)
    }

    #[inline(always)]
    pub(crate) fn thing(&mut self, ops: &[Op], at: OpId) -> Thing {
        if let Op::Local(slot) = ops[at as usize] {
            self.locals[usize::from(slot)]
        } else {
            self.operand(ops, at).thing()
        }
    }

    #[inline(always)]
    pub(crate) fn number(&mut self, ops: &[Op], at: OpId) -> f64 {
        self.operand(ops, at).number()
    }

    /// Reads a role or a constant without a call.
    #[inline(always)]
    fn plain(&mut self, ops: &[Op], at: OpId) -> Value {
        if let Op::Local(slot) = ops[at as usize] {
            Value::from_thing(self.locals[usize::from(slot)])
        } else {
            self.operand(ops, at)
        }
    }

    /// Reads a constant without a call.
    #[inline(always)]
    fn operand(&mut self, ops: &[Op], at: OpId) -> Value {
        if let Op::Const(value) = ops[at as usize] { value } else { self.op(ops, at) }
    }

    /// The fact that a `Get` or a `Pair` names, unless it is a fact about `none`.
    #[inline(always)]
    pub(crate) fn fact(&mut self, ops: &[Op], at: OpId) -> Option<Fact> {
        if let Op::Get { field, of } = ops[at as usize] {
            let of = self.thing(ops, of);
            return of.is_some().then(|| Fact::property(field, of));
        }
        let Op::Pair { field, a, b } = ops[at as usize] else { return None };
        let (a, b) = (self.thing(ops, a), Others::of_value(self.plain(ops, b)));
        (a.is_some() && b.is_some()).then(|| Fact::relation(&self.model.schema, field, a, b))
    }

    /// Runs `inner` from the point of view of `who`. For `none`, gives the default.
    pub(crate) fn as_seen_by<T: Default>(
        &mut self,
        who: Thing,
        inner: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if who.is_none() {
            return T::default();
        }
        if who != self.owner {
            self.follow(who);
        }
        // The unseen player watches from outside the story, and is never deceived.
        if self.model.is_unseen(who) {
            return self.in_truth(inner);
        }
        let outer = core::mem::replace(&mut self.viewpoint, Viewpoint::of(who));
        let result = inner(self);
        self.viewpoint = outer;
        result
    }

    /// Runs `inner` on the truth. A mind hears only of its own beliefs, so it follows whatever is read there.
    pub(crate) fn in_truth<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = core::mem::replace(&mut self.viewpoint, Viewpoint::TRUTH);
        let followed = self.watch.as_ref().is_some_and(|watch| watch.follows_facts);
        let follows = followed || self.owner.is_some();
        self.watch.iter_mut().for_each(|watch| watch.follows_facts = follows);
        let result = inner(self);
        self.watch.iter_mut().for_each(|watch| watch.follows_facts = followed);
        self.viewpoint = outer;
        result
    }

    /// Binds `slot` to each thing of `kind` that is in play, until `visit` says to stop.
    #[inline]
    pub(crate) fn each(
        &mut self,
        slot: u8,
        kind: KindId,
        mut visit: impl FnMut(&mut Self) -> bool,
    ) {
        self.watch_presence();
        let world = self.world;
        for &thing in world.roster().members(kind) {
            self.visits += 1;
            // While the opening is being set, those who will enter later are set up too.
            if world.in_play(thing) || !world.is_open() {
                self.locals[usize::from(slot)] = thing;
                if !visit(self) {
                    break;
                }
            }
        }
        // `random` reads every bound name, and must not find this one left over.
        self.locals[usize::from(slot)] = Thing::NONE;
    }

    /// The rarer operations are functions of their own, to keep this one's stack frame small.
    pub(crate) fn op(&mut self, ops: &[Op], at: OpId) -> Value {
        match ops[at as usize] {
            Op::Const(value) => value,
            Op::Local(slot) => Value::from_thing(self.locals[usize::from(slot)]),
            Op::Get { field, of } => self.property(ops, field, of),
            Op::Pair { .. } => self.relation(ops, at),
            Op::Not(_) => Value::from_flag(self.flag(ops, at)),
            Op::And(a, b) => Value::from_flag(self.op(ops, a).flag() && self.op(ops, b).flag()),
            Op::Or(a, b) => Value::from_flag(self.op(ops, a).flag() || self.op(ops, b).flag()),
            Op::Same(a, b) => Value::from_flag(self.plain(ops, a) == self.plain(ops, b)),
            Op::Also(first, rest) => self.others(ops, first, rest),
            Op::Text(_) => self.text_value(ops, at),
            Op::Compare(how, a, b) => {
                let (left, right) = (self.number(ops, a), self.number(ops, b));
                if self.watch.is_some() {
                    self.watch_gap(ops, (a, b), (left - right).abs());
                }
                Value::from_flag(how.holds(left, right))
            }
            Op::Arith(how, a, b) => {
                Value::from_number(how.of(self.number(ops, a), self.number(ops, b)))
            }
            Op::Abs(a) => Value::from_number(self.number(ops, a).abs()),
            Op::If(Branch { test, then, otherwise }) => {
                let branch = if self.flag(ops, test) { then } else { otherwise };
                self.operand(ops, branch)
            }
            Op::Over { how, slot, kind, body } => self.quantify(ops, how, slot, kind, body),
            Op::Believes { who, body } => self.believed(ops, who, body),
            Op::Knows { who, fact } => Value::from_flag(self.knows(ops, who, fact)),
            Op::Random(salt) => self.spending(ROLL).roll(salt),
            Op::Call(query, args) => self.spending(QUERY).query(ops, query, args),
            Op::Recall { .. } => self.spending(QUERY).recall(ops, at),
            Op::Topic(TopicOp::Anything) => Value::from_thing(ANYTHING),
            Op::Topic(_) | Op::Effect(_) => Value::UNSET,
        }
    }

    #[inline(never)]
    fn relation(&mut self, ops: &[Op], at: OpId) -> Value {
        self.fact(ops, at).map_or(Value::UNSET, |fact| self.read(fact).or_unset())
    }

    #[inline(never)]
    fn others(&mut self, ops: &[Op], first: OpId, rest: OpId) -> Value {
        let (first, rest) = (self.thing(ops, first), Others::of_value(self.plain(ops, rest)));
        if first.is_some() && rest.is_some() { rest.behind(first).value() } else { Value::UNSET }
    }

    #[inline(never)]
    fn believed(&mut self, ops: &[Op], who: OpId, body: OpId) -> Value {
        let who = self.thing(ops, who);
        self.as_seen_by(who, |eval| eval.op(ops, body))
    }

    #[inline(never)]
    fn knows(&mut self, ops: &[Op], who: OpId, fact: OpId) -> bool {
        let (who, fact) = (self.thing(ops, who), self.fact(ops, fact));
        self.as_seen_by(who, |eval| fact.is_some_and(|fact| eval.read(fact) != Value::UNKNOWN))
    }

    /// Keyed by name, so that each alternative of a pick rolls for itself, whoever else there is.
    #[inline(never)]
    fn roll(&self, salt: u64) -> Value {
        let named = self.locals.into_iter().filter(|thing| thing.is_some());
        Value::from_number(unit(self.world.mix_names(mix(self.luck, salt), named)))
    }
}
