//! How far each performer has got through the choices of each line.

pub(crate) mod save;

use greenroom_world::{Bindings, Line, LineId, Map, Model, Operand, Thing, Utterance, World};

/// How often each performer has come to each line that has choices. It goes by the hash of the
/// line's id, since each action that has a behaviour has its own copy of the lines.
#[derive(Clone, Default)]
pub(crate) struct LineCounts(Map<(Parties, u64), Count>);

/// A performer, and then for a line with choices in order, its speaker and its hearer if those are other roles.
type Parties = [Thing; 3];

fn parties(line: &Line, cast: &Bindings) -> Parties {
    let other = |party| match party {
        Some(Operand::Role(slot @ 1..)) if line.has_order => cast.0[usize::from(slot)],
        _ => Thing::NONE,
    };
    [cast.0[0], other(line.by), other(line.to)]
}

#[derive(Clone, Copy)]
struct Count {
    /// Any one of the copies.
    line: LineId,
    times: u32,
}

impl LineCounts {
    pub(crate) fn forget(&mut self, things: &[Thing]) {
        self.0.retain(|(parties, _), _| parties.iter().all(|it| !things.contains(it)));
    }

    /// A count for the performer alone, as an earlier release saved or from before an edit, stands for each pair that has none.
    fn times(&self, line: &Line, cast: &Bindings) -> u32 {
        let count = |parties| self.0.get(&(parties, line.hash)).map(|it| it.times);
        count(parties(line, cast))
            .or_else(|| count([cast.0[0], Thing::NONE, Thing::NONE]))
            .unwrap_or(0)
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
            nth = self.times(model.line(line), &cast);
            let key = (parties(model.line(line), &cast), model.line(line).hash);
            self.0.insert(key, Count { line, times: nth.wrapping_add(1) });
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
        let times = if written.has_choices { self.times(written, &cast) } else { 0 };
        world.utterance(model, line, cast, times.saturating_sub(1))
    }
}
