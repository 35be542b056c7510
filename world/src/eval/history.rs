//! `times`, `since` and `doing`.

use crate::{
    ANYTHING, Act, ActionId, Bindings, Eval, HistoryQuery, Model, Op, OpId, Sense, Thing, Value,
    World, limits,
};

/// The seconds since something that has never happened.
const NEVER: f64 = 1e9;

fn fits(wanted: &Bindings, cast: &Bindings) -> bool {
    wanted.things().zip(cast.0).all(|(wanted, thing)| wanted == ANYTHING || wanted == thing)
}

/// The least and the greatest act that could fit.
fn bounds(action: ActionId, wanted: &Bindings) -> [Act; 2] {
    let given = wanted.things().take_while(|&it| it != ANYTHING).count();
    [Thing::NONE, Thing(u32::MAX)]
        .map(|rest| Act { action, cast: wanted.then(given, &Bindings([rest; limits::ROLES])) })
}

impl Eval<'_> {
    #[inline(never)]
    pub(super) fn recall(&mut self, ops: &[Op], at: OpId) -> Value {
        let Op::Recall { how, phase, action, args } = ops[at as usize] else { return Value::UNSET };
        let (wanted, world) = (self.topic(ops, args), self.world);
        self.watch_presence();
        // An argument that comes to `none` fits nothing.
        let is_whole = wanted.things().count() >= self.model.action(action).roles.len();
        let [first, last] = bounds(action, &wanted).map(|act| (self.viewpoint, phase, act));
        let counts = || {
            let found = world.records.acts.counts.range(first..=last);
            found.filter(|((.., act), _)| is_whole && fits(&wanted, &act.cast)).map(|(_, it)| *it)
        };
        match how {
            HistoryQuery::Times => Value::from_number(counts().map(|it| f64::from(it.count)).sum()),
            HistoryQuery::Since => {
                let last = counts().map(|it| it.last).max();
                Value::from_number(last.map_or(NEVER, |last| self.model.seconds(world.now - last)))
            }
            HistoryQuery::Doing => {
                let [first, last] = bounds(action, &Bindings::default());
                let mut acts = world.records.acts.under_way.range(first..=last);
                Value::from_flag(
                    is_whole
                        && acts.any(|act| self.view_of(act).is_some_and(|it| fits(&wanted, &it))),
                )
            }
        }
    }

    /// The cast of an act that is under way as this point of view has it, if it can tell.
    fn view_of(&mut self, act: &Act) -> Option<Bindings> {
        let (Self { model, world, .. }, who) = (&*self, self.viewpoint.believer());
        let (model, world): (&Model, &World) = (model, world);
        if who.is_none() {
            return Some(act.cast);
        }
        let (place, spot) = world.scene_of(model, act);
        let action = model.action(act.action);
        let sense = if action.participants(act).any(|it| it == who)
            || world.perception(model).sees_in(who, place, spot)
        {
            Some(Sense::Sees)
        } else {
            world
                .perception(model)
                .hears_in(who, (place, spot), action.loudness)
                .then_some(Sense::Hears)
        };
        let cast = sense.map(|sense| world.perception(model).perceive(who, act, sense).cast);
        [who, spot].into_iter().for_each(|thing| self.follow(thing));
        cast
    }
}
