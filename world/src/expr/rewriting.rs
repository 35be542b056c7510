//! New expressions from old, each with the text that explains it.

use super::{Expr, Op, OpId, Origin, Source};
use crate::{Operand, Value};
use alloc::vec::Vec;

/// An expression to which ops are being added. Those that it had keep their ids.
struct Draft {
    ops: Vec<Op>,
    spans: Vec<(u32, u32)>,
}

impl Draft {
    /// A copy of `expr`, whose text is to begin `shift` bytes further on.
    fn of(expr: &Expr, shift: usize) -> Self {
        let shifted = |&(start, end): &(u32, u32)| (start + shift as u32, end + shift as u32);
        Self { ops: expr.ops.to_vec(), spans: expr.source.spans.iter().map(shifted).collect() }
    }

    /// Adds an op that stands for the same text as `like`.
    fn add(&mut self, op: Op, like: OpId) -> OpId {
        self.ops.push(op);
        self.spans.push(self.spans[like as usize]);
        (self.ops.len() - 1) as OpId
    }

    /// Ends with an op that stands for the whole of a new text.
    fn close(mut self, root: Op, text: &str, origin: &Origin) -> Expr {
        self.ops.push(root);
        self.spans.push((0, text.len() as u32));
        self.finish(text, origin)
    }

    fn finish(self, text: &str, origin: &Origin) -> Expr {
        let source = Source { text: text.into(), spans: self.spans.into(), origin: origin.clone() };
        Expr::new(self.ops, source)
    }
}

impl Expr {
    /// An expression that was not parsed, all of whose ops stand for the same text.
    pub fn standing_for(ops: Vec<Op>, text: &str, origin: Origin) -> Self {
        let spans = alloc::vec![(0, text.len() as u32); ops.len()].into();
        Self::new(ops, Source { text: text.into(), spans, origin })
    }

    /// This condition as the first role believes it, conjunct by conjunct.
    pub fn as_believed(&self) -> Self {
        let (mut draft, root) = (Draft::of(self, 0), self.root());
        let (who, mut whole) = (draft.add(Op::Local(0), root), None);
        for body in self.conjuncts().into_iter().rev() {
            let believed = draft.add(Op::Believes { who, body }, body);
            whole = Some(whole.map_or(believed, |rest| draft.add(Op::And(believed, rest), root)));
        }
        draft.finish(&self.source.text, &self.source.origin)
    }

    /// This value as `who` believes it.
    pub fn to_the_mind_of(&self, who: Operand) -> Self {
        let (mut draft, Source { text, origin, .. }) = (Draft::of(self, 0), &*self.source);
        draft.ops.push(who.op());
        draft.spans.push((0, text.len() as u32));
        draft.close(Op::Believes { who: self.root() + 1, body: self.root() }, text, origin)
    }

    /// This condition, with each conjunct that names a role past the first `required` made true while that is unfilled.
    pub fn excusing_optional_roles(&self, required: usize) -> Self {
        let (mut draft, mut whole) = (Draft::of(self, 0), None);
        for mut part in self.conjuncts() {
            // They are filled in order, so if the last is, all are.
            if let Some(last) = self.roles_in(part).checked_sub(1).filter(|&last| last >= required)
            {
                let [role, none] =
                    [Op::Local(last as u8), Op::Const(Value::UNSET)].map(|op| draft.add(op, part));
                let unfilled = draft.add(Op::Same(role, none), part);
                part = draft.add(Op::Or(unfilled, part), part);
            }
            whole = Some(whole.map_or(part, |before| draft.add(Op::And(before, part), part)));
        }
        draft.finish(&self.source.text, &self.source.origin)
    }

    /// The negation of this condition.
    pub fn denied(&self) -> Self {
        const OPENING: &str = "not (";
        let text = [OPENING, &self.source.text, ")"].concat();
        Draft::of(self, OPENING.len()).close(Op::Not(self.root()), &text, &self.source.origin)
    }

    /// The conjunction of `first`, if there is one, and this condition, with the op that this one becomes in it.
    pub fn after(&self, first: Option<&Self>) -> (Self, OpId) {
        let Some(first) = first else { return (self.clone(), self.root()) };
        let text = alloc::format!("{} and {}", first.source.text, self.source.text);
        let (mut draft, own) =
            (Draft::of(first, 0), Draft::of(self, text.len() - self.source.text.len()));
        let by = first.root() + 1;
        draft.ops.extend(own.ops.into_iter().map(|op| op.renumbered(by, |slot| slot)));
        draft.spans.extend(own.spans);
        let both = Op::And(first.root(), by + self.root());
        (draft.close(both, &text, &first.source.origin), by + self.root())
    }
}

impl Operand {
    /// The op that gives this thing.
    pub fn op(self) -> Op {
        match self {
            Self::Role(slot) => Op::Local(slot),
            Self::Named(thing) => Op::Const(Value::from_thing(thing)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Quantifier, expr::fixture::*};

    fn role(slot: u8, text: &str) -> Expr {
        expr(text, |b| b.add(Op::Not(b.add(Op::Local(slot)))))
    }

    fn conjuncts(whole: &Expr) -> Vec<(&str, u32)> {
        whole.conjuncts().into_iter().map(|at| (whole.text_of(at), whole.roles_at(at))).collect()
    }

    #[test]
    fn joined_conditions_keep_their_own_text_and_operands() {
        let (both, own) = role(2, "late").denied().after(Some(&role(1, "early")));
        assert_eq!(conjuncts(&both), [("early", 0b10), ("not (late)", 0b100)]);
        assert_eq!([both.text_of(own), both.text_of(own - 1)], ["not (late)", "late"]);
        assert_eq!(both.text_of(both.root()), "early and not (late)");
    }

    #[test]
    fn a_condition_is_believed_conjunct_by_conjunct() {
        let believed = role(2, "b").after(Some(&role(1, "a"))).0.as_believed();
        assert_eq!(conjuncts(&believed), [("a", 0b11), ("b", 0b101)]);
        let is_believed = |&at: &OpId| matches!(believed.ops[at as usize], Op::Believes { .. });
        assert!(believed.conjuncts().iter().all(is_believed));
    }

    #[test]
    fn only_a_conjunct_that_names_an_optional_role_is_excused() {
        let excused = role(2, "b").after(Some(&role(1, "a"))).0.excusing_optional_roles(2);
        let is_excused = |at: OpId| matches!(excused.ops[at as usize], Op::Or(..));
        assert_eq!(Vec::from_iter(excused.conjuncts().into_iter().map(is_excused)), [false, true]);
    }

    #[test]
    fn a_roll_is_still_known_of_after_a_rewriting() {
        let roll = expr("roll", |b| b.add(Op::Random(1)));
        assert!(role(0, "a").after(Some(&roll)).0.to_the_mind_of(Operand::Role(1)).uses_luck);
        assert!(!role(0, "a").denied().uses_luck);
    }

    #[test]
    fn renumbering_moves_operands_and_slots() {
        let over =
            |slot, body| Op::Over { how: Quantifier::Some, slot, kind: Default::default(), body };
        assert_eq!(over(8, 2).renumbered(10, |slot| slot + 1), over(9, 12));
        assert_eq!(Op::Local(3).renumbered(10, |slot| slot + 1), Op::Local(4));
    }
}
