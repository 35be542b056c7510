//! The forms that values take in a save.
//!
//! Most types are their own form. A [`Thing`] has one for each kind that it may have to be, and a
//! container of forms is a form, so `Vec<(Character, Option<Act>)>` saves a `Vec<(Thing, Option<Act>)>`.

pub use super::names::Form;

use crate::{
    Ability, Act, ActionId, Fact, KindId, Loader, Map, Point, SavedAct, Saver, Thing, Topic, WayId,
};
use alloc::{
    boxed::Box,
    collections::{BTreeMap, BTreeSet, VecDeque},
    format,
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use core::{hash::Hash, marker::PhantomData};
use serde::{Serialize, de::DeserializeOwned};

/// What a save holds for a value of the form `F`.
pub type Saved<F> = <F as Form>::Saved;

/// A value with no index in it, which is saved as it is.
pub trait Plain: Clone + Serialize + DeserializeOwned {}

impl Plain for bool {}
impl Plain for u8 {}
impl Plain for u16 {}
impl Plain for u32 {}
impl Plain for u64 {}
impl Plain for f64 {}
impl Plain for String {}
impl Plain for Box<str> {}
impl Plain for Arc<str> {}
impl<T: Plain> Plain for [T; 2] {}

impl<T: Plain> Form for T {
    type Live = T;
    type Saved = T;

    fn to_saved(live: &T, _: Saver) -> T {
        live.clone()
    }

    fn from_saved(saved: &T, _: &mut Loader) -> Option<T> {
        Some(saved.clone())
    }
}

crate::saved! { tuple for Point { x as f64, y as f64, z as f64 } }

/// The form of a [`Thing`] that fits only while it is of the kind with this index. `none` always fits.
pub struct OfKind<const KIND: u32>;
/// The form of a [`Thing`] of any kind.
pub type AnyThing = OfKind<{ KindId::THING.0 }>;
/// The form of a [`Thing`] that must still be a character.
pub type Character = OfKind<{ KindId::CHARACTER.0 }>;
/// The form of a [`Thing`] that must still be a place.
pub type Place = OfKind<{ KindId::PLACE.0 }>;
/// The form of a [`Thing`] that must still be a prop.
pub type Prop = OfKind<{ KindId::PROP.0 }>;

impl<const KIND: u32> Form for OfKind<KIND> {
    type Live = Thing;
    type Saved = String;

    fn to_saved(&thing: &Thing, saver: Saver) -> String {
        saver.thing(thing)
    }

    fn from_saved(name: &String, loader: &mut Loader) -> Option<Thing> {
        loader.thing(name, KindId(KIND))
    }
}

/// The form of a [`Thing`] that is null if it is none, and becomes none if it is gone.
pub struct MaybeThing;

impl Form for MaybeThing {
    type Live = Thing;
    type Saved = Option<String>;

    fn to_saved(&thing: &Thing, saver: Saver) -> Self::Saved {
        thing.is_some().then(|| saver.thing(thing))
    }

    fn from_saved(name: &Self::Saved, loader: &mut Loader) -> Option<Thing> {
        loader.load::<Option<AnyThing>>(name).map(|it| it.unwrap_or(Thing::NONE))
    }
}

impl Form for Act {
    type Live = Self;
    type Saved = SavedAct;

    fn to_saved(act: &Self, saver: Saver) -> SavedAct {
        (saver.save::<ActionId>(&act.action), saver.cast(&act.cast))
    }

    fn from_saved((name, cast): &SavedAct, loader: &mut Loader) -> Option<Self> {
        let action = loader
            .load::<ActionId>(name)
            .or_else(|| loader.misfit(format!("there is no longer an action \"{name}\"")))?;
        let written = loader.model.action(action);
        let roles = written.roles.iter().take(cast.len().max(written.required()));
        let filled = loader.cast_with_topic(cast, roles.map(|role| role.kind).collect());
        let cast = filled.or_else(|| {
            loader.misfit(format!("{name}({}) no longer fits its roles", cast.join(", ")))
        })?;
        Some(Self { action, cast })
    }
}

/// An action that is gone is dropped without a word.
impl Form for ActionId {
    type Live = Self;
    type Saved = String;

    fn to_saved(&action: &Self, saver: Saver) -> String {
        saver.model.action(action).name.to_string()
    }

    fn from_saved(name: &String, loader: &mut Loader) -> Option<Self> {
        loader.action(name)
    }
}

/// An ability that is gone is dropped without a word.
impl Form for Ability {
    type Live = Self;
    type Saved = String;

    fn to_saved(ability: &Self, saver: Saver) -> String {
        ability.name(saver.model).into()
    }

    fn from_saved(name: &String, loader: &mut Loader) -> Option<Self> {
        Self::called(loader.model, name)
    }
}

impl Form for Topic {
    type Live = Self;
    type Saved = Vec<String>;

    fn to_saved(topic: &Self, saver: Saver) -> Vec<String> {
        saver.cast(topic.flat())
    }

    fn from_saved(names: &Vec<String>, loader: &mut Loader) -> Option<Self> {
        let topics = &loader.model.topics;
        let kinds = Vec::from_iter((!topics.is_empty()).then_some(topics.kind));
        let topic = loader.cast_with_topic(names, kinds).map(Self::from);
        topic.or_else(|| loader.misfit(format!("the topic {} no longer fits", names.join(" "))))
    }
}

/// A field, whose it is, and for a relation the other.
impl Form for Fact {
    type Live = Self;
    type Saved = (String, String, Option<String>);

    fn to_saved(&Self { field, of, to }: &Self, saver: Saver) -> Self::Saved {
        let name = saver.model.schema.field(field).name.to_string();
        (name, saver.thing(of), to.is_some().then(|| saver.others(to)))
    }

    fn from_saved((name, of, to): &Self::Saved, loader: &mut Loader) -> Option<Self> {
        let of = loader.thing(of, KindId::THING)?;
        loader.fact(name, of, to.as_deref())
    }
}

/// Its two places, and which of the ways between them it is.
impl Form for WayId {
    type Live = Self;
    type Saved = (String, String, usize);

    fn to_saved(&id: &Self, saver: Saver) -> Self::Saved {
        let [a, b] = saver.model.set.way(id).places;
        let nth = ways_between(saver.model, a, b).take_while(|&way| way != id).count();
        (saver.thing(a), saver.thing(b), nth)
    }

    fn from_saved((a, b, nth): &Self::Saved, loader: &mut Loader) -> Option<Self> {
        let [from, to] = [loader.load::<Place>(a)?, loader.load::<Place>(b)?];
        let way = ways_between(loader.model, from, to).nth(*nth);
        way.or_else(|| loader.misfit(format!("there is no longer a way from {a} to {b}")))
    }
}

fn ways_between(model: &crate::Model, a: Thing, b: Thing) -> impl Iterator<Item = WayId> {
    model.set.place(a).ways.iter().copied().filter(move |&way| model.set.way(way).places == [a, b])
}

/// A pair fits if both of its halves do.
impl<A: Form, B: Form> Form for (A, B) {
    type Live = (A::Live, B::Live);
    type Saved = (A::Saved, B::Saved);

    fn to_saved((a, b): &Self::Live, saver: Saver) -> Self::Saved {
        (saver.save::<A>(a), saver.save::<B>(b))
    }

    fn from_saved((a, b): &Self::Saved, loader: &mut Loader) -> Option<Self::Live> {
        loader.load::<A>(a).zip(loader.load::<B>(b))
    }
}

/// An option becomes none if what it holds no longer fits.
impl<F: Form> Form for Option<F> {
    type Live = Option<F::Live>;
    type Saved = Option<F::Saved>;

    fn to_saved(live: &Self::Live, saver: Saver) -> Self::Saved {
        live.as_ref().map(|it| saver.save::<F>(it))
    }

    fn from_saved(saved: &Self::Saved, loader: &mut Loader) -> Option<Self::Live> {
        Some(saved.as_ref().and_then(|it| loader.load::<F>(it)))
    }
}

/// The form of an option that fits only if what it holds does.
pub struct Needed<F>(PhantomData<F>);

impl<F: Form> Form for Needed<F> {
    type Live = Option<F::Live>;
    type Saved = Option<F::Saved>;

    fn to_saved(live: &Self::Live, saver: Saver) -> Self::Saved {
        saver.save::<Option<F>>(live)
    }

    fn from_saved(saved: &Self::Saved, loader: &mut Loader) -> Option<Self::Live> {
        saved.as_ref().map_or(Some(None), |it| loader.load::<F>(it).map(Some))
    }
}

/// The form of a list, of the type `L`, that is emptied if any of its items no longer fits.
pub struct AllOrNone<F: Form, L = Vec<<F as Form>::Live>>(PhantomData<(F, L)>);

impl<F: Form, L: AsRef<[F::Live]> + FromIterator<F::Live> + Default> Form for AllOrNone<F, L> {
    type Live = L;
    type Saved = Vec<F::Saved>;

    fn to_saved(live: &L, saver: Saver) -> Self::Saved {
        saver.each::<F>(live.as_ref())
    }

    fn from_saved(saved: &Self::Saved, loader: &mut Loader) -> Option<L> {
        Some(saved.iter().map(|it| loader.load::<F>(it)).collect::<Option<L>>().unwrap_or_default())
    }
}

macro_rules! lists {
    ($($list:ident $(of $bound:ident)?),*) => {$(
        /// It loses the items that no longer fit.
        impl<F: Form $(<Live: $bound>)?> Form for $list<F> {
            type Live = $list<F::Live>;
            type Saved = Vec<F::Saved>;

            fn to_saved(live: &Self::Live, saver: Saver) -> Self::Saved {
                saver.each::<F>(live)
            }

            fn from_saved(saved: &Self::Saved, loader: &mut Loader) -> Option<Self::Live> {
                Some(loader.each::<F>(saved).collect())
            }
        }
    )*};
}

lists!(Vec, VecDeque, BTreeSet of Ord);

macro_rules! maps {
    ($($map:ident),*) => {$(
        /// A list of pairs, in the order of their saved keys. It loses those that no longer fit.
        impl<K: Form<Live: Ord + Hash, Saved: Ord>, V: Form> Form for $map<K, V> {
            type Live = $map<K::Live, V::Live>;
            type Saved = Vec<(K::Saved, V::Saved)>;

            fn to_saved(live: &Self::Live, saver: Saver) -> Self::Saved {
                let pairs = live.iter().map(|(key, it)| (saver.save::<K>(key), saver.save::<V>(it)));
                let mut pairs = Vec::from_iter(pairs);
                pairs.sort_unstable_by(|a, b| a.0.cmp(&b.0));
                pairs
            }

            fn from_saved(saved: &Self::Saved, loader: &mut Loader) -> Option<Self::Live> {
                Some(loader.each::<(K, V)>(saved).collect())
            }
        }
    )*};
}

maps!(Map, BTreeMap);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Family, Model, Roster, ThingDef, expr::fixture::schema};
    use alloc::vec;

    /// A scenario that has only things of these names, in this order.
    fn scenario(names: &[&str]) -> (Model, Roster) {
        let (model, mut roster) =
            (Model { schema: schema(), ..Model::default() }, Roster::default());
        for &key in names {
            let (label, hash, declared_as, row, part, pronouns, in_crowd, home, stance) =
                Default::default();
            let (name, kind, family) = (key.into(), KindId::THING, Family::Thing);
            let def = ThingDef {
                name,
                label,
                hash,
                declared_as,
                kind,
                family,
                row,
                part,
                pronouns,
                is_label_given: false,
                are_pronouns_given: false,
                in_crowd,
                home,
                stance,
            };
            roster.add(&model.schema, key, def, true);
        }
        (model, roster)
    }

    const ANN: Thing = Thing(1);
    const BO: Thing = Thing(2);
    /// Bo, once Ann has been edited out.
    const NEW_BO: Thing = Thing(1);

    /// What becomes of a value when Ann is edited out between its save and its load.
    fn without_ann<F: Form>(live: F::Live) -> Option<F::Live> {
        let (model, roster) = scenario(&["none", "ann", "bo"]);
        let saved = Saver { model: &model, roster: &roster, texts: &Default::default(), now: 0 }
            .save::<F>(&live);
        let (model, roster) = scenario(&["none", "bo"]);
        Loader::new(&model, roster.into(), 0, |name| name.into()).load::<F>(&saved)
    }

    #[test]
    fn each_form_loses_as_much_as_it_says_when_a_name_is_gone() {
        assert_eq!(without_ann::<AnyThing>(BO), Some(NEW_BO));
        assert_eq!(without_ann::<(AnyThing, AnyThing)>((BO, ANN)), None);
        assert_eq!(without_ann::<Option<AnyThing>>(Some(ANN)), Some(None));
        assert_eq!(without_ann::<Needed<AnyThing>>(Some(ANN)), None);
        assert_eq!(without_ann::<Needed<AnyThing>>(None), Some(None));
        assert_eq!(without_ann::<Vec<AnyThing>>(vec![ANN, BO]), Some(vec![NEW_BO]));
        assert_eq!(without_ann::<AllOrNone<AnyThing>>(vec![ANN, BO]), Some(vec![]));
        let counts = without_ann::<BTreeMap<AnyThing, u32>>([(ANN, 1), (BO, 2)].into());
        assert_eq!(counts, Some([(NEW_BO, 2)].into()));
    }

    #[test]
    fn a_map_is_saved_in_the_order_of_its_names() {
        let (model, roster) = scenario(&["none", "bo", "ann"]);
        let saver = Saver { model: &model, roster: &roster, texts: &Default::default(), now: 0 };
        let saved =
            saver.save::<Map<AnyThing, u32>>(&Map::from_iter([(Thing(1), 1), (Thing(2), 2)]));
        assert_eq!(saved, [("ann".into(), 2), ("bo".into(), 1)]);
    }
}
