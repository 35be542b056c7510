//! Works out once what part of the opening has a whole cast believe, in place of once for each of them.
//!
//! The believers are grouped by all that the effect reads of them alone. For each group it is then run for a
//! stand-in, who is nobody in particular and has no relations, and run again only where a test singles someone out.

use super::quantifiers::mentions;
use crate::{
    ANYTHING, Bindings, Branch, Cell, EffectOp, Eval, Expr, Fact, FieldId, Map, Op, OpId,
    Preconceptions, Reads, Thing, Value, Write,
};
use alloc::{collections::BTreeMap, vec, vec::Vec};

/// Fewer believers than this are each given their own beliefs.
const WORTH_SHARING: usize = 32;

/// So are those of a group that is smaller than this.
const LEAST_GROUP: usize = 8;

/// Beliefs that one statement gives a whole cast.
#[derive(Default)]
pub struct Sharing {
    /// What groups of them believe alike.
    pub shared: Vec<Preconceptions>,
    /// What single characters believe besides.
    pub own: Vec<(Thing, Fact, Cell)>,
}

/// How a statement depends on whose beliefs it sets.
struct Dependence {
    /// The slot that they are in.
    slot: u8,
    /// The ops that read something of them alone.
    traits: Vec<OpId>,
    /// The fields of the relations by which a test may single them out.
    relations: Vec<FieldId>,
}

/// Whether an op reads a variable that is bound outside it, and whose slot has no bit in `known`.
fn reads_others(ops: &[Op], at: OpId, known: u32) -> bool {
    let op = ops[at as usize];
    let known = if let Op::Over { slot, .. } = op { known | 1 << slot } else { known };
    matches!(op, Op::Local(slot) if known >> slot & 1 == 0)
        || op.operands().any(|it| reads_others(ops, it, known))
}

/// The op that the believer is compared with or related to, and by which relation, if that is what an op asks.
fn singling(ops: &[Op], at: OpId, slot: u8) -> Option<(OpId, Option<FieldId>)> {
    let (op, mut operands) = (ops[at as usize], ops[at as usize].operands());
    let field = op.field();
    let is_of_many = op.operands().any(|it| matches!(ops[it as usize], Op::Also(..)));
    if is_of_many || (field.is_none() && !matches!(op, Op::Same(..))) {
        return None;
    }
    let (a, b) = (operands.next()?, operands.next()?);
    let is_it = |&(own, other): &(OpId, OpId)| {
        ops[own as usize] == Op::Local(slot) && !mentions(ops, other, slot)
    };
    [(a, b), (b, a)].into_iter().find(is_it).map(|(_, other)| (other, field))
}

impl Dependence {
    /// False if the statement does more than set their beliefs, or depends on them in some other way.
    fn statement(&mut self, ops: &[Op], at: OpId) -> bool {
        let Op::Effect(statement) = ops[at as usize] else { return false };
        match statement {
            EffectOp::Nothing => true,
            EffectOp::Both(a, b) => self.statement(ops, a) && self.statement(ops, b),
            EffectOp::Each { body, .. } => self.statement(ops, body),
            EffectOp::If(Branch { test, then, otherwise }) => {
                self.value(ops, test, true)
                    && self.statement(ops, then)
                    && self.statement(ops, otherwise)
            }
            EffectOp::Convince { who, fact, value } => {
                ops[who as usize] == Op::Local(self.slot)
                    && !mentions(ops, fact, self.slot)
                    && self.value(ops, value, false)
            }
            EffectOp::Assign { .. } | EffectOp::Increase { .. } | EffectOp::Tell { .. } => false,
            EffectOp::Lengthen { .. } | EffectOp::Note { .. } | EffectOp::Say { .. } => false,
        }
    }

    fn value(&mut self, ops: &[Op], at: OpId, may_single_out: bool) -> bool {
        let op = ops[at as usize];
        if !mentions(ops, at, self.slot) {
            true
        } else if op == Op::Local(self.slot) {
            false
        } else if !reads_others(ops, at, 1 << self.slot) {
            self.traits.push(at);
            true
        } else if let Some((_, field)) = singling(ops, at, self.slot) {
            self.relations.extend(field);
            may_single_out
        } else {
            // Any other op has variables or a point of view of its own, or may not be given a stand-in.
            matches!(
                op,
                Op::Not(_)
                    | Op::And(..)
                    | Op::Or(..)
                    | Op::Same(..)
                    | Op::Compare(..)
                    | Op::Arith(..)
                    | Op::Abs(_)
            ) && op.operands().all(|it| self.value(ops, it, may_single_out))
        }
    }
}

/// The running of a statement for one group of believers.
struct Group<'a> {
    /// The statement's ops, with the group's traits as constants, and no loop over the believers.
    ops: Vec<Op>,
    slot: u8,
    /// In order.
    members: &'a [Thing],
    /// Who has each relation with each thing, either way round.
    related: &'a Map<(FieldId, Thing), Vec<Thing>>,
    /// What is written for the stand-in.
    common: Vec<Write>,
    /// What is written for a member beyond that, or with -1, is not written for them.
    departures: Vec<(Thing, Write, i32)>,
}

impl Group<'_> {
    /// Runs a statement for the stand-in, and for those whom it singles out, unless they are `seen_to` already.
    fn run(&mut self, eval: &mut Eval, at: OpId, seen_to: &[Thing]) {
        let op = self.ops[at as usize];
        if let Op::Effect(EffectOp::Both(a, b)) = op {
            [a, b].into_iter().for_each(|it| self.run(eval, it, seen_to));
        } else if let Op::Effect(EffectOp::Each { slot, kind, body }) = op {
            eval.each(slot, kind, |eval| {
                self.run(eval, body, seen_to);
                true
            });
        } else if let Op::Effect(EffectOp::If(Branch { test, then, otherwise })) = op {
            let mut singled = Vec::new();
            self.single_out(eval, test, &mut singled);
            singled.sort_unstable();
            singled.dedup();
            singled.retain(|it| self.members.binary_search(it).is_ok() && !seen_to.contains(it));
            let (first, branch) =
                (self.common.len(), if eval.op(&self.ops, test).flag() { then } else { otherwise });
            self.run(eval, branch, &[seen_to, &singled].concat());
            for who in singled {
                let mut own = Vec::new();
                eval.locals[usize::from(self.slot)] = who;
                eval.perform(&self.ops, at, &mut own);
                self.departures.extend(own.into_iter().map(|it| (who, it, 1)));
                self.departures.extend(self.common[first..].iter().map(|&it| (who, it, -1)));
            }
            eval.locals[usize::from(self.slot)] = ANYTHING;
        } else {
            eval.perform(&self.ops, at, &mut self.common);
        }
    }

    /// Adds all for whom a test may come out otherwise than for the stand-in.
    fn single_out(&self, eval: &mut Eval, at: OpId, out: &mut Vec<Thing>) {
        match singling(&self.ops, at, self.slot) {
            Some((other, None)) => out.push(eval.thing(&self.ops, other)),
            Some((other, Some(field))) => out.extend(
                self.related.get(&(field, eval.thing(&self.ops, other))).into_iter().flatten(),
            ),
            None => self.ops[at as usize].operands().for_each(|it| self.single_out(eval, it, out)),
        }
    }

    /// None if a fact is given two values, since the order of the writes would then decide.
    fn conclude(self, sharing: &mut Sharing) -> Option<()> {
        let mut written = Map::<Fact, (Cell, i32)>::default();
        let mut note = |write: Write, times: i32| {
            let Write::Believe(_, fact, cell) = write else { return None };
            let (own, count) = written.entry(fact).or_insert((cell, 0));
            *count += times;
            (*own == cell).then_some(fact)
        };
        self.common.iter().try_for_each(|&it| note(it, 1).map(drop))?;
        let mut departures = BTreeMap::<(Thing, Fact), i32>::new();
        for (who, write, by) in self.departures {
            *departures.entry((who, note(write, 0)?)).or_default() += by;
        }
        let mut exempt = Vec::new();
        for ((who, fact), by) in departures {
            match written[&fact] {
                (cell, 0) => sharing.own.push((who, fact, cell)),
                (_, times) => exempt.extend((times + by == 0).then_some((who, fact))),
            }
        }
        let cells = written.into_iter().filter(|(_, (_, times))| *times > 0);
        let cells = Vec::from_iter(cells.map(|(fact, (cell, _))| (fact, cell)));
        let shared = Preconceptions::new(self.members.into(), cells, exempt);
        if self.members.len() < LEAST_GROUP {
            for &who in self.members {
                let held = shared.cells.iter().filter(|(fact, _)| shared.get(who, *fact).is_some());
                sharing.own.extend(held.map(|&(fact, cell)| (who, fact, cell)));
            }
        } else if !shared.cells.is_empty() {
            sharing.shared.push(shared);
        }
        Some(())
    }
}

impl Eval<'_> {
    /// The beliefs that an effect of the opening gives a large cast, a statement at a time, if they can be worked out together, and what is left of the effect.
    ///
    /// The effect is one that is made for each of `subjects` in turn, as `me`.
    pub fn shared_beliefs(
        &mut self,
        effect: &Expr,
        subjects: &[Thing],
    ) -> Option<(Vec<Sharing>, Expr)> {
        let is_convincing = |op: &Op| matches!(op, Op::Effect(EffectOp::Convince { .. }));
        let ranges = |op: &Op| matches!(op, Op::Effect(EffectOp::Each { .. }));
        if effect.uses_luck
            || !effect.ops.iter().any(is_convincing)
            || !effect.ops.iter().any(ranges)
        {
            return None;
        }
        let (mut rest, mut sharing, mut open) = (effect.clone(), Vec::new(), vec![effect.root()]);
        // What one subject's turn writes, the next one's reads.
        let mut is_in_turns =
            effect.depends_on(Reads::VIEWPOINT | Reads::BELIEFS | Reads::KNOWLEDGE);
        while let Some(at) = open.pop() {
            if let Op::Effect(EffectOp::Both(a, b)) = effect.ops[at as usize] {
                open.extend([b, a]);
                continue;
            }
            let within = statements(&effect.ops, at);
            let sets_beliefs = |it: &Op| {
                is_convincing(it)
                    || matches!(
                        it,
                        Op::Effect(
                            EffectOp::Tell { .. } | EffectOp::Note { .. } | EffectOp::Say { .. }
                        )
                    )
            };
            if within.iter().any(|&it| sets_beliefs(&effect.ops[it as usize])) {
                sharing.push(self.share(&effect.ops, (at, &within), subjects)?);
                rest.ops[at as usize] = Op::Effect(EffectOp::Nothing);
            } else {
                is_in_turns = true;
            }
        }
        (subjects.len() == 1 || !is_in_turns).then_some((sharing, rest))
    }

    fn share(
        &mut self,
        ops: &[Op],
        (at, within): (OpId, &[OpId]),
        subjects: &[Thing],
    ) -> Option<Sharing> {
        let (world, within) =
            (self.world, || within.iter().map(|&it| (it as usize, ops[it as usize])));
        let believer = |(_, op)| {
            if let Op::Effect(EffectOp::Convince { who, .. }) = op {
                Some(ops[who as usize])
            } else {
                None
            }
        };
        let Op::Local(slot) = within().find_map(believer)? else { return None };
        let (mut plain, mut ranges) = (Vec::from(ops), Vec::new());
        for (index, op) in within() {
            if let Op::Effect(EffectOp::Each { slot: own, kind, body }) = op
                && own == slot
            {
                ranges.push(world.roster().members(kind));
                plain[index] = ops[body as usize];
            }
        }
        let believers = match (&ranges[..], subjects) {
            ([], _) => subjects,
            (&[members], [_]) => members,
            _ => return None,
        };
        let mut dependence = Dependence { slot, traits: Vec::new(), relations: Vec::new() };
        (believers.len() >= WORTH_SHARING && dependence.statement(ops, at)).then_some(())?;
        self.bind(&Bindings::of(subjects[0]));
        let mut groups = BTreeMap::<Vec<Value>, Vec<Thing>>::new();
        for &who in believers {
            self.locals[usize::from(slot)] = who;
            groups
                .entry(dependence.traits.iter().map(|&it| self.op(ops, it)).collect())
                .or_default()
                .push(who);
        }
        let mut related = Map::<_, Vec<Thing>>::default();
        for Fact { field, of, to } in
            world.relations().filter(|it| dependence.relations.contains(&it.field))
        {
            related.entry((field, of)).or_default().push(to.first());
            related.entry((field, to.first())).or_default().push(of);
        }
        self.locals[usize::from(slot)] = ANYTHING;
        let mut sharing = Sharing::default();
        for (values, members) in &groups {
            let (common, departures) = Default::default();
            let mut group =
                Group { ops: plain.clone(), slot, members, related: &related, common, departures };
            dependence
                .traits
                .iter()
                .zip(values)
                .for_each(|(&at, &it)| group.ops[at as usize] = Op::Const(it));
            group.run(self, at, &[]);
            group.conclude(&mut sharing)?;
        }
        self.locals[usize::from(slot)] = Thing::NONE;
        Some(sharing)
    }
}

/// A statement, and all the statements within it.
fn statements(ops: &[Op], at: OpId) -> Vec<OpId> {
    let within =
        ops[at as usize].operands().filter(|&it| matches!(ops[it as usize], Op::Effect(_)));
    within.flat_map(|it| statements(ops, it)).chain([at]).collect()
}
