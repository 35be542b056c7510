//! A small schema, and expressions over it, for unit tests.

use crate::{
    Arith, Expr, Family, Field, FieldId, Kind, KindId, Mood, Nature, Op, OpId, Schema, Thing, Type,
    Value,
};
use alloc::vec::Vec;

/// A number, and a mood that fades by 0.01 a tick toward 0. Both are the world's own.
pub(crate) const COINS: FieldId = FieldId(3);
pub(crate) const FEAR: FieldId = FieldId(4);

pub(crate) fn schema() -> Schema {
    let kind = |family, width| Kind { name: "".into(), parent: None, family, width };
    let field = |owner, ty, nature, slot| Field {
        name: "".into(),
        owner,
        ty,
        nature,
        slot,
        words: Vec::new(),
    };
    let mut fields =
        alloc::vec![field(KindId::PROP, Type::Flag, Nature::Property, 0); COINS.index()];
    let fear = Mood { rest: 0.0, slope: 0.01, icon: None, line: None };
    fields.push(field(KindId::WORLD, Type::Number, Nature::Property, 0));
    fields.push(field(KindId::WORLD, Type::Number, Nature::Mood(fear), 1));
    let kinds = [kind(Family::Thing, 0), kind(Family::World, 3)].into();
    Schema { kinds, fields, words: Vec::new() }
}

/// Builds an expression, operands first.
#[derive(Default)]
pub(crate) struct Builder(core::cell::RefCell<Vec<Op>>);

impl Builder {
    pub(crate) fn add(&self, op: Op) -> OpId {
        let mut ops = self.0.borrow_mut();
        ops.push(op);
        (ops.len() - 1) as OpId
    }

    pub(crate) fn number(&self, number: f64) -> OpId {
        self.add(Op::Const(Value::from_number(number)))
    }

    /// A field of the world's.
    pub(crate) fn get(&self, field: FieldId) -> OpId {
        self.add(Op::Get { field, of: self.add(Op::Const(Value::from_thing(Thing::WORLD))) })
    }

    pub(crate) fn arith(&self, a: OpId, how: Arith, b: OpId) -> OpId {
        self.add(Op::Arith(how, a, b))
    }
}

/// The expression that `build` makes, all of which stands for `text`.
pub(crate) fn expr(text: &str, build: impl FnOnce(&Builder) -> OpId) -> Expr {
    let builder = Builder::default();
    build(&builder);
    Expr::standing_for(builder.0.into_inner(), text, Default::default())
}
