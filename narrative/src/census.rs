//! Conditions on the truth that are watched for a whole story, and that may range over the whole cast.

use crate::ConditionWatcher;
use alloc::{boxed::Box, vec::Vec};
use greenroom_world::{
    Bindings, Change, Eval, Expr, KindId, Locals, Model, Op, OpId, Quantifier, Reads, Thing, Tick,
    Timers, Value, Waiters, Watch, WatchMask, World,
};

/// A quantifier over fewer things than this is simply judged again.
const WORTH_A_CENSUS: usize = 32;

/// What one thing last came to in a [`Census`].
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    value: Value,
    read: WatchMask,
    /// The tick of its timer, if it has one.
    alarm: Option<Tick>,
    is_stale: bool,
}

/// A quantifier that is kept up to date by judging again only those things of which something has changed.
#[derive(Clone, Debug)]
struct Census {
    /// Its op, and that op's parts.
    at: OpId,
    how: Quantifier,
    slot: u8,
    kind: KindId,
    body: OpId,
    /// By thing. Empty when everyone is to be judged again.
    entries: Vec<Entry>,
    stale: Vec<Thing>,
    /// Whose entries have read something of each thing.
    readers: Waiters,
    alarms: Timers<Thing>,
    /// How many entries are set. That of an `every` is set if its condition is false.
    count: usize,
}

impl Census {
    /// Adds a census for each quantifier that stands by itself in an op, and is worth one.
    fn find(model: &Model, world: &World, expr: &Expr, at: OpId, found: &mut Vec<Self>) {
        let op = expr.ops[at as usize];
        if let Op::Over { how, slot, kind, body } = op {
            // What changes all the time is better asked only when the rest of the condition allows.
            let is_steady =
                !expr.ranges(body) && !reads(expr, body, Reads::BODIES | Reads::PERCEPTION);
            // A comparison must know how fast a sum moves.
            let is_whole = how != Quantifier::Sum || !expr.drifts(&model.schema);
            if is_steady && is_whole && world.roster().members(kind).len() >= WORTH_A_CENSUS {
                let (entries, stale, readers, alarms, count) = Default::default();
                found.push(Self {
                    at,
                    how,
                    slot,
                    kind,
                    body,
                    entries,
                    stale,
                    readers,
                    alarms,
                    count,
                });
            }
        } else if !op.describe().reads.intersects(Reads::VIEWPOINT | Reads::BELIEFS) {
            op.operands().for_each(|it| Self::find(model, world, expr, it, found));
        }
    }

    #[inline]
    fn hear(&mut self, change: Change) {
        if change.is_sweeping() || self.entries.is_empty() {
            return self.entries.clear();
        }
        self.readers.fire_if(change.subject(), |who| {
            let entry = &mut self.entries[who.index()];
            let is_hit = entry.read.is_hit_by(change);
            if is_hit && !core::mem::replace(&mut entry.is_stale, true) {
                self.stale.push(who);
            }
            is_hit
        });
    }

    /// Brings it up to date, and gives its value if that may have changed.
    fn review(
        &mut self,
        model: &Model,
        world: &World,
        expr: &Expr,
        judged: &mut u64,
    ) -> Option<Value> {
        let (members, is_new) = (world.roster().members(self.kind), self.entries.is_empty());
        if is_new {
            self.entries.resize(world.roster().things().len(), Entry::default());
            (self.stale, self.alarms, self.count) = (members.into(), Timers::default(), 0);
        }
        self.alarms.take_due(world.now, |tick, who| {
            self.stale
                .extend(self.entries[who.index()].alarm.take_if(|it| *it == tick).map(|_| who));
        });
        (is_new || !self.stale.is_empty()).then_some(())?;
        let (mut watch, mut locals) =
            (Watch { follows_facts: true, ..Watch::default() }, Locals::default());
        *judged += self.stale.len() as u64;
        for who in self.stale.drain(..).filter(|&it| world.in_play(it)) {
            watch.clear();
            locals[usize::from(self.slot)] = who;
            let value =
                Eval::truth(model, world).watched(&mut watch).value_at(expr, self.body, &locals);
            let value =
                if self.how == Quantifier::Every { Value::from_flag(!value.flag()) } else { value };
            let entry = &mut self.entries[who.index()];
            self.count = self.count + usize::from(value.flag()) - usize::from(entry.value.flag());
            (entry.value, entry.read, entry.is_stale) = (value, watch.mask, false);
            watch.others.iter().for_each(|&subject| self.readers.add(subject, who));
            if let Some(until) =
                watch.until.filter(|&it| entry.alarm.is_none_or(|alarm| it < alarm))
            {
                entry.alarm = Some(until);
                self.alarms.set(until, who);
            }
        }
        Some(match self.how {
            Quantifier::Some => Value::from_flag(self.count > 0),
            Quantifier::Every => Value::from_flag(self.count == 0),
            // It rolls dice, so no watched condition has it.
            Quantifier::Best => Value::UNSET,
            Quantifier::Count => Value::from_number(self.count as f64),
            // A running total would round otherwise than the sum does.
            Quantifier::Sum => Value::from_number(
                members.iter().map(|it| self.entries[it.index()].value.number()).sum(),
            ),
        })
    }
}

fn reads(expr: &Expr, at: OpId, state: Reads) -> bool {
    let op = expr.ops[at as usize];
    op.describe().reads.intersects(state) || op.operands().any(|it| reads(expr, it, state))
}

/// A condition's censuses, and a copy of it that has the value of each in place of its quantifier.
#[derive(Clone, Debug)]
struct Counted {
    censuses: Vec<Census>,
    expr: Expr,
}

/// Follows one condition on the truth, which has no roles. It is asked again only as far as what it read has changed.
#[derive(Clone, Debug, Default)]
pub struct WatchedCondition {
    watcher: ConditionWatcher,
    holds: bool,
    /// How many things there were when it last looked for quantifiers that are worth a census.
    things: usize,
    counted: Option<Box<Counted>>,
    judged: u64,
}

impl WatchedCondition {
    /// Tells it of a change in the world.
    #[inline]
    pub fn hear(&mut self, change: Change) {
        self.watcher.hear(change);
        self.counted.iter_mut().flat_map(|it| &mut it.censuses).for_each(|it| it.hear(change));
    }

    /// The first tick at which time alone could change it, if it could.
    #[inline]
    pub fn next_due(&self) -> Option<Tick> {
        let censuses = self.counted.iter().flat_map(|it| &it.censuses);
        censuses.filter_map(|it| it.alarms.next_due()).chain(self.watcher.next_due()).min()
    }

    /// How many things its quantifiers have gone through in all.
    pub fn things_judged(&self) -> u64 {
        self.judged
    }

    /// Whether the condition holds now. It must be given the same one each time.
    #[inline]
    pub fn holds(&mut self, model: &Model, world: &World, condition: &Expr) -> bool {
        if self.things != world.roster().things().len() || self.counted.is_some() {
            self.take_censuses(model, world, condition);
        }
        let expr = self.counted.as_ref().map_or(condition, |it| &it.expr);
        let look = |truth: &mut Eval| (truth.holds(expr, &Bindings::default()), truth.visits);
        if let Some((holds, visits)) = self.watcher.look(model, world, look) {
            (self.holds, self.judged) = (holds, self.judged + visits);
        }
        self.holds
    }

    fn take_censuses(&mut self, model: &Model, world: &World, condition: &Expr) {
        if self.things != world.roster().things().len() {
            let mut censuses = Vec::new();
            Census::find(model, world, condition, condition.root(), &mut censuses);
            self.counted = (!censuses.is_empty())
                .then(|| Box::new(Counted { censuses, expr: condition.clone() }));
            self.things = world.roster().things().len();
            self.watcher.unsettle();
        }
        let Some(Counted { censuses, expr }) = self.counted.as_deref_mut() else { return };
        for census in censuses {
            if let Some(value) = census.review(model, world, condition, &mut self.judged)
                && core::mem::replace(&mut expr.ops[census.at as usize], Op::Const(value))
                    != Op::Const(value)
            {
                self.watcher.unsettle();
            }
        }
    }
}
