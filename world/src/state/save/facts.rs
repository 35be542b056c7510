//! Facts and beliefs in a save. They are written [packed](Packer), and read as lists by name, as older saves have them.

use crate::{
    Cell, Fact, Packer, Saver, Thing, Tick, Type, Unpacker, Value,
    save::names::{SavedValue, UNKNOWN},
};
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedFact {
    pub(super) name: String,
    /// Whose it is, where that is not the thing that it is saved under.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) of: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) to: Option<String>,
    pub(super) value: SavedValue,
    /// The tick from which a mood has been fading.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) since: Option<Tick>,
}

/// The names that packed numbers stand for.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Names {
    /// The name of one that has been forgotten is empty, and is left out if it would come last.
    pub(super) things: Vec<String>,
    fields: Vec<String>,
    words: Vec<String>,
}

/// The sorts of value. The last four are followed by a number.
mod sort {
    pub(super) const UNKNOWN: u32 = 0;
    pub(super) const FALSE: u32 = 1;
    pub(super) const TRUE: u32 = 2;
    pub(super) const ZERO: u32 = 3;
    pub(super) const THING: u32 = 4;
    pub(super) const WORD: u32 = 5;
    /// A whole number of hundredths, doubled, and one more if it is negative.
    pub(super) const HUNDREDTHS: u32 = 6;
    pub(super) const BITS: u32 = 7;
    /// These are added to the sort if the fact has an `of`, and a `to`.
    pub(super) const HAS_OF: u32 = 8;
    pub(super) const HAS_TO: u32 = 16;
}

fn of_hundredths(packed: u64) -> f64 {
    let size = (packed / 2) as f64 / 100.0;
    if packed % 2 == 1 { -size } else { size }
}

/// A value's sort, and the number that follows that.
fn packed(ty: Type, value: Value) -> (u32, Option<u64>) {
    match ty {
        _ if value == Value::UNKNOWN => (sort::UNKNOWN, None),
        Type::Flag => (if value.flag() { sort::TRUE } else { sort::FALSE }, None),
        Type::Number if value == Value::UNSET => (sort::ZERO, None),
        Type::Number => {
            let number = value.number();
            let short =
                u64::from((number.abs() * 100.0 + 0.5) as u32) * 2 + u64::from(number < 0.0);
            if of_hundredths(short) == number {
                (sort::HUNDREDTHS, Some(short))
            } else {
                (sort::BITS, Some(value.bits()))
            }
        }
        Type::Word(_) => (sort::WORD, Some(value.bits())),
        Type::Thing(_) | Type::Nothing => (sort::THING, Some(value.bits())),
    }
}

impl Saver<'_> {
    pub(super) fn names(self) -> Names {
        let (schema, roster) = (&self.model.schema, self.roster);
        let kept =
            roster.things().filter(|&it| !roster.is_forgotten(it)).last().unwrap_or_default();

        Names {
            things: roster.things().take(kept.index() + 1).map(|it| self.thing(it)).collect(),
            fields: schema.fields.iter().map(|it| (*it.name).into()).collect(),
            words: schema.words.iter().map(|it| (**it).into()).collect(),
        }
    }

    /// Writes a fact in a list that is saved under a thing. Any other whose it is goes by the step from the `last` such.
    #[inline]
    pub(super) fn pack_fact(
        self,
        out: &mut Packer,
        (under, last): (Thing, &mut Thing),
        fact: Fact,
        Cell { value, since }: Cell,
    ) {
        let (Fact { field, of, to }, (sort, number)) =
            (fact, packed(self.model.schema.field(fact.field).ty, value));
        out.number(field.0 * 2 + u32::from(since > 0));
        out.number(
            sort + sort::HAS_OF * u32::from(of != under) + sort::HAS_TO * u32::from(to.is_some()),
        );
        if of != under {
            let step = i64::from(of.0) - i64::from(core::mem::replace(last, of).0);
            out.number(step.unsigned_abs() * 2 + u64::from(step < 0));
        }
        if to.is_some() {
            out.number(to.0);
        }
        if let Some(number) = number {
            out.number(number);
        }
        if since > 0 {
            out.number(since);
        }
    }

    pub(super) fn pack_facts(self, under: Thing, facts: &[(Fact, Cell)]) -> String {
        let (mut out, mut last) = (Packer::default(), Thing::NONE);
        facts
            .iter()
            .for_each(|&(fact, cell)| self.pack_fact(&mut out, (under, &mut last), fact, cell));
        out.finish()
    }
}

impl Names {
    /// The facts in a packed list. None if it makes no sense.
    pub(super) fn unpack(&self, text: &str) -> Option<Vec<SavedFact>> {
        let (mut from, mut facts, mut last) = (Unpacker::new(text), Vec::new(), 0);
        while !from.is_empty() {
            facts.push(self.fact(&mut from, &mut last)?);
        }
        Some(facts)
    }

    fn fact(&self, from: &mut Unpacker, last: &mut u32) -> Option<SavedFact> {
        let (field, flags) = (from.small()?, from.small()?);
        let thing = |from: &mut Unpacker| self.things.get(from.small()? as usize).cloned();
        let mut of = None;
        if flags & sort::HAS_OF != 0 {
            let step = from.small()?;
            *last = if step % 2 == 0 {
                last.checked_add(step / 2)
            } else {
                last.checked_sub(step / 2)
            }?;
            of = Some(self.things.get(*last as usize)?.clone());
        }
        let to = if flags & sort::HAS_TO == 0 { None } else { Some(thing(from)?) };
        let value = match flags % sort::HAS_OF {
            sort::UNKNOWN => SavedValue::Name(UNKNOWN.into()),
            sort::FALSE => SavedValue::Flag(false),
            sort::TRUE => SavedValue::Flag(true),
            sort::ZERO => SavedValue::Number(0.0),
            sort::THING => SavedValue::Name(thing(from)?),
            sort::WORD => SavedValue::Name(match from.small()? as usize {
                0 => "none".into(),
                nth => self.words.get(nth - 1)?.clone(),
            }),
            sort::HUNDREDTHS => SavedValue::Number(of_hundredths(from.number()?)),
            _ => SavedValue::Number(
                Some(f64::from_bits(from.number()?)).filter(|it| it.is_finite())?,
            ),
        };
        let since = if field % 2 == 0 { None } else { Some(from.small()?) };
        Some(SavedFact { name: self.fields.get(field as usize / 2)?.clone(), of, to, value, since })
    }
}
