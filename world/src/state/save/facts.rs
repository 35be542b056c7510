//! Facts and beliefs in a save. They are written [packed](Packer), and read as lists by name, as older saves have them.

use crate::{
    Cell, Fact, Map, Packer, Saver, Thing, Tick, Type, Unpacker, Value,
    save::names::{AND, SavedValue, TEXT, UNKNOWN},
};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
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
    /// By field: how many things a relation has after its first, if that is more than one.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    others: BTreeMap<u32, u8>,
    /// The fields that hold text, in order. Each value is a word, whose number is of the bytes that follow.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    texts: Vec<u32>,
}

/// The sorts of value. A thing is followed by its step from the last such, and each after that by a number.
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
    /// These are added to the sort if the fact's `of` is not the last one's, and if its shape is not.
    pub(super) const NEW_OF: u32 = 8;
    pub(super) const NEW_SHAPE: u32 = 16;
}

/// The last of each part of a fact in one list. The next fact is written by how it differs from these.
struct Last {
    /// Four times the field, with 2 added if it has a `to`, and 1 if it has a `since`.
    shape: u32,
    of: Thing,
    to: Thing,
    value: Thing,
}

impl Last {
    fn under(thing: Thing) -> Self {
        Self { shape: 0, of: thing, to: thing, value: thing }
    }
}

/// Writes a list of facts that is saved under one thing.
pub(super) struct FactPacker<'a> {
    saver: Saver<'a>,
    out: Packer,
    last: Last,
}

impl<'a> FactPacker<'a> {
    pub(super) fn new(saver: Saver<'a>, under: Thing) -> Self {
        Self { saver, out: Packer::default(), last: Last::under(under) }
    }

    #[inline]
    pub(super) fn add(&mut self, Fact { field, of, to }: Fact, Cell { value, since }: Cell) {
        let Self { saver, out, last } = self;
        let ty = saver.model.schema.field(field).ty;
        let text = if ty == Type::Text { saver.texts.get(value) } else { "" };
        let (sort, number) = packed(ty, value, text);
        let shape = field.0 * 4 + u32::from(to.is_some()) * 2 + u32::from(since > 0);
        let is_new_shape = core::mem::replace(&mut last.shape, shape) != shape;
        out.number(
            sort + sort::NEW_OF * u32::from(of != last.of)
                + sort::NEW_SHAPE * u32::from(is_new_shape),
        );
        if is_new_shape {
            out.number(shape);
        }
        if of != last.of {
            out.step(&mut last.of, of);
        }
        to.things().for_each(|it| _ = out.step(&mut last.to, it));
        if sort == sort::THING {
            out.step(&mut last.value, value.thing());
        } else if let Some(number) = number {
            out.number(number);
        }
        text.bytes().for_each(|it| _ = out.number(it));
        if since > 0 {
            out.number(since);
        }
    }

    pub(super) fn finish(self) -> String {
        self.out.finish()
    }
}

fn of_hundredths(packed: u64) -> f64 {
    let size = (packed / 2) as f64 / 100.0;
    if packed % 2 == 1 { -size } else { size }
}

/// A value's sort, and the number that follows that.
fn packed(ty: Type, value: Value, text: &str) -> (u32, Option<u64>) {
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
        Type::Text => (sort::WORD, Some(text.len() as u64)),
        Type::Word(_) => (sort::WORD, Some(value.bits())),
        Type::Thing(_) | Type::Nothing => (sort::THING, None),
    }
}

impl Saver<'_> {
    pub(super) fn names(self) -> Names {
        let (schema, roster) = (&self.model.schema, self.roster);
        let kept =
            roster.things().filter(|&it| !roster.is_forgotten(it)).last().unwrap_or_default();

        let fields = || (0..).zip(&schema.fields);
        let others = fields().map(|(id, it)| (id, it.others().len() as u8));
        Names {
            others: others.filter(|it| it.1 > 1).collect(),
            texts: fields().filter(|(_, it)| it.ty == Type::Text).map(|(id, _)| id).collect(),
            things: roster.things().take(kept.index() + 1).map(|it| self.thing(it)).collect(),
            fields: schema.fields.iter().map(|it| (*it.name).into()).collect(),
            words: schema.words.iter().map(|it| (**it).into()).collect(),
        }
    }

    pub(super) fn pack_facts(self, under: Thing, facts: &[(Fact, Cell)]) -> String {
        let mut out = FactPacker::new(self, under);
        facts.iter().for_each(|&(fact, cell)| out.add(fact, cell));
        out.finish()
    }
}

impl Names {
    /// The index that each thing had in the story that was saved, by its name.
    pub(super) fn indices(&self) -> Map<&str, Thing> {
        self.things.iter().map(String::as_str).zip((0..).map(Thing)).collect()
    }

    /// The facts in a packed list that was saved under a thing. None if it makes no sense.
    pub(super) fn unpack(&self, under: Thing, text: &str) -> Option<Vec<SavedFact>> {
        let (mut from, mut facts, mut last) = (Unpacker::new(text), Vec::new(), Last::under(under));
        while !from.is_empty() {
            facts.push(self.fact(&mut from, under, &mut last)?);
        }
        Some(facts)
    }

    fn fact(&self, from: &mut Unpacker, under: Thing, last: &mut Last) -> Option<SavedFact> {
        let (flags, name) = (from.small()?, |it: Thing| self.things.get(it.index()).cloned());
        if flags & sort::NEW_SHAPE != 0 {
            last.shape = from.small()?;
        }
        if flags & sort::NEW_OF != 0 {
            from.step(&mut last.of)?;
        }
        let of = if last.of == under { None } else { Some(name(last.of)?) };
        let field = last.shape / 4;
        let others = if last.shape & 2 == 0 { 0 } else { *self.others.get(&field).unwrap_or(&1) };
        let others = (0..others).map(|_| name(from.step(&mut last.to)?));
        let to = Some(others.collect::<Option<Vec<_>>>()?)
            .filter(|it| !it.is_empty())
            .map(|it| it.join(AND));
        let value = match flags % sort::NEW_OF {
            sort::UNKNOWN => SavedValue::Name(UNKNOWN.into()),
            sort::FALSE => SavedValue::Flag(false),
            sort::TRUE => SavedValue::Flag(true),
            sort::ZERO => SavedValue::Number(0.0),
            sort::THING => SavedValue::Name(name(from.step(&mut last.value)?)?),
            sort::WORD if self.texts.binary_search(&field).is_ok() => {
                let bytes = (0..from.small()?).map(|_| u8::try_from(from.small()?).ok());
                let text = String::from_utf8(bytes.collect::<Option<_>>()?).ok()?;
                SavedValue::Name(format!("{TEXT}{text}"))
            }
            sort::WORD => SavedValue::Name(match from.small()? as usize {
                0 => "none".into(),
                nth => self.words.get(nth - 1)?.clone(),
            }),
            sort::HUNDREDTHS => SavedValue::Number(of_hundredths(from.number()?)),
            _ => SavedValue::Number(
                Some(f64::from_bits(from.number()?)).filter(|it| it.is_finite())?,
            ),
        };
        let since = if last.shape & 1 == 0 { None } else { Some(from.small()?) };
        Some(SavedFact { name: self.fields.get(field as usize)?.clone(), of, to, value, since })
    }
}
