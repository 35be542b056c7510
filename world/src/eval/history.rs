//! `times`, `since` and `doing`.

use crate::{ANYTHING, Act, ActionId, Bindings, Eval, HistoryQuery, Op, OpId, Sense, Thing, Value};

/// The seconds since something that has never happened.
const NEVER: f64 = 1e9;

/// The least and the greatest act that could fit.
fn bounds(action: ActionId, wanted: &Bindings) -> [Act; 2] {
    let given = wanted.things().take_while(|&it| it != ANYTHING).count();
    [Thing::NONE, ANYTHING]
        .map(|rest| Act { action, cast: wanted.then(given, &Bindings([rest; _])) })
}

impl Eval<'_> {
    #[inline(never)]
    pub(super) fn recall(&mut self, ops: &[Op], at: OpId) -> Value {
        let Op::Recall { how, phase, action, args } = ops[at as usize] else { return Value::UNSET };
        let (wanted, world) = (self.topic(ops, args), self.world);
        self.watch_presence();
        // An argument that comes to `none` fits nothing.
        let given = wanted.things().count();
        let is_whole = given >= self.model.action(action).roles.len();
        // A topic is longer than the `_` that stands for it.
        let pattern = wanted.then(given, &Bindings([ANYTHING; _]));
        let [first, last] = bounds(action, &wanted).map(|act| (self.viewpoint, phase, act));
        let counts = || {
            let found = world.records.acts.counts.range(first..=last);
            found.filter(|((.., act), _)| is_whole && act.cast.fits(&pattern)).map(|(_, it)| *it)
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
                let fits = |act| self.view_of(act).is_some_and(|cast| cast.fits(&pattern));
                Value::from_flag(is_whole && acts.any(fits))
            }
        }
    }

    /// The cast of an act that is under way as this point of view has it, if it can tell.
    fn view_of(&mut self, act: &Act) -> Option<Bindings> {
        let (model, world, who) = (self.model, self.world, self.viewpoint.believer());
        if who.is_none() {
            return Some(act.cast);
        }
        let (place, spot) = world.scene_of(model, act);
        let (action, perception) = (model.action(act.action), world.perception(model));
        let sees =
            action.participants(act).any(|it| it == who) || perception.sees_in(who, place, spot);
        let hears = || perception.hears_in(who, (place, spot), action.loudness);
        let sense = if sees { Some(Sense::Sees) } else { hears().then_some(Sense::Hears) };
        let cast = sense.map(|sense| perception.perceive(who, act, sense).cast);
        [who, spot].into_iter().for_each(|thing| self.follow(thing));
        cast
    }
}
