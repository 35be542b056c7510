//! New code from old, with the text that explains it.

use super::{Expr, Op, OpId, Origin, Source};
use alloc::{boxed::Box, vec::Vec};

impl Expr {
    /// This condition as the first role believes it, conjunct by conjunct.
    pub fn as_believed(&self) -> Self {
        let (mut ops, mut spans) = (self.ops.to_vec(), self.source.spans.to_vec());
        let mut add = |op: Op, text_of: OpId| {
            ops.push(op);
            spans.push(self.source.spans[text_of as usize]);
            (ops.len() - 1) as OpId
        };
        let (who, mut whole) = (add(Op::Local(0), self.root()), None);
        for body in self.conjuncts().into_iter().rev() {
            let believed = add(Op::Believes { who, body }, body);
            whole = Some(whole.map_or(believed, |rest| add(Op::And(believed, rest), self.root())));
        }
        let source = Source { spans: spans.into(), ..(*self.source).clone() };
        Self { ops: ops.into(), uses_luck: self.uses_luck, source: Box::new(source) }
    }

    /// Code that was not parsed, all of whose ops stand for the same text.
    pub fn standing_for(ops: Vec<Op>, text: &str, origin: Origin) -> Self {
        let spans = alloc::vec![(0, text.len() as u32); ops.len()].into();
        Self {
            ops: ops.into(),
            uses_luck: false,
            source: Box::new(Source { text: text.into(), spans, origin }),
        }
    }

    /// With one more op around the whole, and these words around its text.
    fn within(&self, op: Op, [before, after]: [&str; 2]) -> Self {
        let (text, shift) = ([before, &self.source.text, after].concat(), before.len() as u32);
        let spans = self.source.spans.iter().map(|(from, to)| (from + shift, to + shift));
        let spans = spans.chain([(0, text.len() as u32)]).collect();
        let source =
            Box::new(Source { text: text.into(), spans, origin: self.source.origin.clone() });
        Self {
            ops: self.ops.iter().copied().chain([op]).collect(),
            uses_luck: self.uses_luck,
            source,
        }
    }

    pub fn denied(&self) -> Self {
        self.within(Op::Not(self.root()), ["not (", ")"])
    }

    /// `first`, if there is one, and this. Gives the op of this conjunct too.
    pub fn after(&self, first: Option<&Self>) -> (Self, OpId) {
        let Some(first) = first else { return (self.clone(), self.root()) };
        let text = alloc::format!("{} and {}", first.source.text, self.source.text);
        let (by, shift) = (first.ops.len() as OpId, (text.len() - self.source.text.len()) as u32);
        let own = self.ops.iter().map(|op| op.moved(by, |slot| slot));
        let ops = first.ops.iter().copied().chain(own).chain([Op::And(by - 1, by + self.root())]);
        let own = self.source.spans.iter().map(|(from, to)| (from + shift, to + shift));
        let spans =
            first.source.spans.iter().copied().chain(own).chain([(0, text.len() as u32)]).collect();
        let source =
            Box::new(Source { text: text.into(), spans, origin: first.source.origin.clone() });
        (
            Self { ops: ops.collect(), uses_luck: self.uses_luck || first.uses_luck, source },
            by + self.root(),
        )
    }

    /// This value as someone believes it.
    pub fn to_the_mind_of(&self, who: crate::Operand) -> Self {
        let believes = Op::Believes { who: self.root() + 1, body: self.root() };
        self.within(who.op(), [""; 2]).within(believes, [""; 2])
    }
}

impl crate::Operand {
    /// The op that gives this thing.
    pub fn op(self) -> Op {
        match self {
            Self::Role(slot) => Op::Local(slot),
            Self::Named(thing) => Op::Const(crate::Value::from_thing(thing)),
        }
    }
}
