//! Writes that have been worked out and not yet committed, in a save.

use crate::{
    ANYTHING, Cell, Fact, Loader, Saver, Telling, Tick, Topic, Viewpoint, Write,
    form::{Character, Form, Needed, Place, Saved},
    save::names::SavedValue,
};
use alloc::string::String;
use serde::{Deserialize, Serialize};

/// A [`Write`] in a save.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedWrite {
    /// A fact, and its new value.
    Set(Saved<Fact>, SavedValue),
    /// A fact, and what is added to it.
    Add(Saved<Fact>, f64),
    /// Who is to believe it, the fact, its value, and the tick from which a mood fades.
    Believe(String, Saved<Fact>, SavedValue, Tick),
    /// Two places, and the metres between them.
    Length([String; 2], f64),
    /// Who, from whom unless from anyone, the topic, whether it holds, and whether it is aloud.
    Tell(String, Option<String>, Saved<Topic>, bool, bool),
}

impl Form for Write {
    type Live = Self;
    type Saved = SavedWrite;

    fn to_saved(write: &Self, saver: Saver) -> SavedWrite {
        let fact = |it| saver.save::<Fact>(&it);
        match *write {
            Self::Set(it, value) => SavedWrite::Set(fact(it), saver.value(it.field, value)),
            Self::Add(it, by) => SavedWrite::Add(fact(it), by),
            Self::Believe(viewpoint, it, Cell { value, since }) => {
                let who = saver.thing(viewpoint.believer());
                SavedWrite::Believe(who, fact(it), saver.value(it.field, value), since)
            }
            Self::Tell(Telling { who, from, topic, holds, is_aloud }) => {
                let from = (from != ANYTHING).then(|| saver.thing(from));
                let topic = saver.save::<Topic>(&topic);
                SavedWrite::Tell(saver.thing(who), from, topic, holds, is_aloud)
            }
            Self::Length(ends, metres) => {
                SavedWrite::Length(ends.map(|it| saver.thing(it)), metres)
            }
        }
    }

    fn from_saved(saved: &SavedWrite, loader: &mut Loader) -> Option<Self> {
        Some(match saved {
            SavedWrite::Set(fact, value) => {
                let fact = loader.load::<Fact>(fact)?;
                Self::Set(fact, loader.value(fact.field, value)?)
            }
            SavedWrite::Add(fact, by) => Self::Add(loader.load::<Fact>(fact)?, *by),
            SavedWrite::Believe(who, fact, value, since) => {
                let (fact, who) = (loader.load::<Fact>(fact)?, loader.load::<Character>(who)?);
                let value = loader.value(fact.field, value)?;
                Self::Believe(Viewpoint::of(who), fact, Cell { value, since: *since })
            }
            SavedWrite::Tell(who, from, topic, holds, is_aloud) => Self::Tell(Telling {
                who: loader.load::<Character>(who)?,
                from: loader.load::<Needed<Character>>(from)?.unwrap_or(ANYTHING),
                topic: loader.load::<Topic>(topic)?,
                holds: *holds,
                is_aloud: *is_aloud,
            }),
            SavedWrite::Length([a, b], metres) => {
                Self::Length([loader.load::<Place>(a)?, loader.load::<Place>(b)?], *metres)
            }
        })
    }
}
