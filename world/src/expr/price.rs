//! What an expression is charged where the charge must be known without evaluating it.

use super::{Expr, Gives, Op, OpId, Query, Reads};
use crate::{KindId, Roster};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// The most work that some expressions take, in the units of the [budget](crate::Budget):
/// so much for each way to pick one of each of these kinds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Price(Vec<(u64, Vec<KindId>)>);

/// The work of one op, apart from its operands.
fn own_work(op: Op) -> u64 {
    let (described, is_a_search) = (op.describe(), matches!(op, Op::Call(Query::Reaches, _)));
    match described.reads {
        _ if is_a_search => 60,
        _ if described.gives == Gives::Untyped || matches!(op, Op::Local(_)) => 0,
        reads if reads.is_empty() => 1,
        reads if reads == Reads::FIELD => 2,
        reads if reads.contains(Reads::KNOWLEDGE) => 4,
        _ => 8,
    }
}

impl Price {
    /// The price of one op, with its operands.
    pub fn at(expr: &Expr, at: OpId) -> Self {
        let mut price = Self::default();
        price.add(expr, at);
        price
    }

    /// The price of some whole expressions.
    pub fn of<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> Self {
        let mut price = Self::default();
        exprs.into_iter().for_each(|expr| price.add(expr, expr.root()));
        price
    }

    /// Adds the price of one op, with its operands.
    pub fn add(&mut self, expr: &Expr, at: OpId) {
        self.charge(1, &[]);
        self.add_within(expr, at, &[]);
    }

    fn add_within(&mut self, expr: &Expr, at: OpId, within: &[KindId]) {
        let (op, mut within) = (expr.ops[at as usize], within.to_vec());
        self.charge(own_work(op), &within);
        if let Op::Over { kind, .. } = op {
            within.push(kind);
            self.charge(1, &within);
        }
        op.operands().for_each(|operand| self.add_within(expr, operand, &within));
    }

    fn charge(&mut self, work: u64, within: &[KindId]) {
        match self.0.iter_mut().find(|(_, kinds)| kinds == within) {
            Some((sum, _)) => *sum += work,
            None => self.0.push((work, within.into())),
        }
    }

    /// What it comes to among these things.
    pub fn work(&self, roster: &Roster) -> u64 {
        let size = |kind: &KindId| roster.members(*kind).len() as u64;
        let term = |(work, kinds): &(u64, Vec<KindId>)| {
            kinds.iter().map(size).fold(*work, u64::saturating_mul)
        };
        self.0.iter().map(term).fold(0, u64::saturating_add).min(u64::from(u32::MAX))
    }
}
