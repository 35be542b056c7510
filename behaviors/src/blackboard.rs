//! One act's blackboard, and the running of scripts on it.

use alloc::{format, string::String, vec::Vec};
use greenroom_world::{Bindings, Datum, Key, Operator, Port, Script, Slot, Start, World, limits};
use serde::{Deserialize, Serialize};

/// Two numbers this close are equal, as they are to BehaviorTree.CPP.
const NEAR: f64 = f32::EPSILON as f64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) value: Option<Datum>,
    /// How often it has been written. A signal is an entry of which only this is read.
    pub(crate) writes: u64,
}

pub(crate) fn open(keys: &[Key], world: &World, cast: &Bindings, entries: &mut Vec<Entry>) {
    entries.extend(keys.iter().map(|key| {
        let value = match &key.start {
            Start::Unset => None,
            Start::Fixed(datum) => Some(datum.clone()),
            Start::Name(thing) => Some(Datum::Text((*world.def(thing.of(cast)).name).into())),
        };
        Entry { writes: value.is_some().into(), value }
    }));
}

pub(crate) struct Board<'a> {
    pub(crate) keys: &'a [Key],
    pub(crate) entries: &'a mut [Entry],
    /// Set when anything is written.
    pub(crate) changed: &'a mut bool,
}

pub(crate) fn number(datum: &Datum) -> Result<f64, String> {
    datum.number().ok_or_else(|| format!("{:?} is not a number", datum.text()))
}

pub(crate) fn same(a: &Datum, b: &Datum) -> bool {
    a == b || a.number().zip(b.number()).is_some_and(|(a, b)| (a - b).abs() <= NEAR)
}

impl Board<'_> {
    pub(crate) fn get<'p>(&'p self, port: &'p Port) -> Option<&'p Datum> {
        match port {
            Port::Fixed(datum) => Some(datum),
            Port::Entry(slot) => self.entries[*slot as usize].value.as_ref(),
            Port::Value(_) | Port::Fact(_) => None,
        }
    }

    pub(crate) fn read<'p>(&'p self, port: &'p Port) -> Result<&'p Datum, String> {
        self.get(port).ok_or_else(|| match port {
            Port::Entry(slot) => {
                format!("nothing has been written to \"{}\"", self.keys[*slot as usize].name)
            }
            Port::Fixed(_) | Port::Value(_) | Port::Fact(_) => String::new(),
        })
    }

    pub(crate) fn write(&mut self, slot: Slot, value: Option<Datum>) {
        let entry = &mut self.entries[slot as usize];
        *entry = Entry { value, writes: entry.writes + 1 };
        *self.changed = true;
    }

    pub(crate) fn holds(&mut self, script: &Script) -> Result<bool, String> {
        let value = self.run(script)?;
        Ok(value.number().map_or_else(|| !value.text().is_empty(), |number| number != 0.0))
    }

    pub(crate) fn run(&mut self, script: &Script) -> Result<Datum, String> {
        match script {
            Script::Read(port) => self.read(port).cloned(),
            Script::Binary(operator, sides) => {
                let (left, right) = (self.run(&sides[0])?, self.run(&sides[1])?);
                combine(*operator, &left, &right)
            }
            Script::If(parts) => {
                let branch = if self.holds(&parts[0])? { 1 } else { 2 };
                self.run(&parts[branch])
            }
            Script::Write { slot, creates, value } => {
                if !creates {
                    self.read(&Port::Entry(*slot)).map_err(|why| why + "; := makes a new entry")?;
                }
                let value = self.run(value)?;
                self.write(*slot, Some(value.clone()));
                Ok(value)
            }
            Script::Unset(slot) => {
                self.write(*slot, None);
                Ok(Datum::flag(true))
            }
            Script::All(scripts) => {
                scripts.iter().try_fold(Datum::flag(true), |_, it| self.run(it))
            }
        }
    }
}

fn combine(operator: Operator, left: &Datum, right: &Datum) -> Result<Datum, String> {
    use Operator::{Add, AtLeast, AtMost, Equal, Join, Over, Under, Unequal};
    let order = match (operator, left, right) {
        (Join, ..) | (Add, Datum::Text(_), Datum::Text(_)) => return join(left, right),
        (Equal | Unequal | Under | AtMost | Over | AtLeast, Datum::Text(a), Datum::Text(b)) => {
            a.cmp(b)
        }
        (Equal | Unequal, ..) => return Ok(Datum::flag(same(left, right) == (operator == Equal))),
        (Under | AtMost | Over | AtLeast, ..) => {
            (number(left)? + 0.0).total_cmp(&(number(right)? + 0.0))
        }
        _ => return calculate(operator, number(left)?, number(right)?),
    };
    Ok(Datum::flag(match operator {
        Equal => order.is_eq(),
        Unequal => order.is_ne(),
        Under => order.is_lt(),
        AtMost => order.is_le(),
        Over => order.is_gt(),
        _ => order.is_ge(),
    }))
}

fn join(left: &Datum, right: &Datum) -> Result<Datum, String> {
    let text = left.text() + &right.text();
    if text.len() > limits::ENTRY_BYTES {
        return Err(format!("text has grown past the limit of {} bytes", limits::ENTRY_BYTES));
    }
    Ok(Datum::Text(text.into()))
}

fn calculate(operator: Operator, a: f64, b: f64) -> Result<Datum, String> {
    let whole = |number: f64| {
        Some(number as i64)
            .filter(|&it| it as f64 == number)
            .ok_or_else(|| format!("{number} is not a whole number"))
    };
    let result = match operator {
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::BitAnd => (whole(a)? & whole(b)?) as f64,
        Operator::BitOr => (whole(a)? | whole(b)?) as f64,
        Operator::BitXor => (whole(a)? ^ whole(b)?) as f64,
        Operator::And => return Ok(Datum::flag(a != 0.0 && b != 0.0)),
        Operator::Or => return Ok(Datum::flag(a != 0.0 || b != 0.0)),
        _ => a + b,
    };
    // Adding zero turns a negative one into the other, which prints without its sign.
    result
        .is_finite()
        .then_some(Datum::Number(result + 0.0))
        .ok_or_else(|| "it divides by zero, or a number has grown too large".into())
}
