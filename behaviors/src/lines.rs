//! How far each performer has got through the choices of each line.

pub(crate) mod save;

use greenroom_world::{Bindings, LineId, Map, Model, Thing, Utterance, World};

/// How often each performer has come to each line that has choices. It goes by the hash of the
/// line's id, since each action that has a behaviour has its own copy of the lines.
#[derive(Clone, Default)]
pub(crate) struct LineCounts(Map<(Thing, u64), Count>);

#[derive(Clone, Copy)]
struct Count {
    /// Any one of the copies.
    line: LineId,
    times: u32,
}

impl LineCounts {
    pub(crate) fn forget(&mut self, things: &[Thing]) {
        self.0.retain(|(who, _), _| !things.contains(who));
    }

    /// Counts one more saying of a line.
    pub(crate) fn utter(
        &mut self,
        model: &Model,
        world: &World,
        line: LineId,
        cast: Bindings,
    ) -> Utterance {
        let mut nth = 0;
        if model.line(line).has_choices {
            let key = (cast.0[0], model.line(line).hash);
            let Count { times, .. } = self.0.entry(key).or_insert(Count { line, times: 0 });
            nth = core::mem::replace(times, times.wrapping_add(1));
        }
        world.utterance(model, line, cast, nth)
    }

    /// The last saying of a line, which is not counted again.
    pub(crate) fn latest(
        &self,
        model: &Model,
        world: &World,
        line: LineId,
        cast: Bindings,
    ) -> Utterance {
        let written = model.line(line);
        let count = written.has_choices.then(|| self.0.get(&(cast.0[0], written.hash))).flatten();
        world.utterance(model, line, cast, count.map_or(0, |it| it.times.wrapping_sub(1)))
    }
}
