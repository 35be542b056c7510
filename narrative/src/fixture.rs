//! Variables and conditions for unit tests, with no scenario behind them.

use crate::{
    grounding::Variables,
    planner::{Cond, Val, Var},
};
use greenroom_world::{Fact, FieldId, Thing, Value};

/// The fact that a variable of [`variables`] stands for.
pub(crate) fn fact(var: Var) -> Fact {
    Fact::property(FieldId(9), Thing(10 + var))
}

/// Variables of these sizes. Each counts from 0, and starts there.
pub(crate) fn variables(sizes: &[Val]) -> Variables {
    let mut vars = Variables::default();
    for (var, &size) in (0..).zip(sizes) {
        vars.add(fact(var), (0..size).map(|it| Value::from_number(it.into())).collect(), 0);
    }
    vars
}

/// That a variable has a value.
pub(crate) fn is(var: Var, value: Val) -> Cond {
    Cond::Is(var, value, true)
}
