//! The root of the walk over all of a scenario's expressions.

use super::{Check, Compiled, Expectation, Given, Move, Test};
use greenroom_world::{HasExpressions, Owner, Walk, take_apart};

impl HasExpressions for Compiled {
    fn walk<'a>(&'a self, walk: &mut Walk<'a>) {
        take_apart!(
            Compiled { model, library, spec, rules, givens, endings, patterns, tests } = self,
            passing over title, length, budget, roster, phrases, affordances, misread, likenesses, origins,
            warnings, aliases, names, action_spans, files, variables, is_yarn_alone, is_packed
        );
        model.walk(walk);
        library.walk(walk);
        spec.walk(walk);
        rules.walk(walk);
        walk.enter(Owner::Given, &[])
            .add(givens.iter().map(|Given { effect, subjects: _ }| effect));
        endings.iter().for_each(|ending| ending.walk(walk));
        patterns.iter().for_each(|(_, sequence)| sequence.walk(walk));
        for Test { givens, moves, expectations, name: _, seeds: _, roughness: _, length: _ } in
            tests
        {
            walk.enter(Owner::Test, &[]).add(givens.iter().map(|given| &given.effect));
            walk.acts(moves.iter().flat_map(|Move { act, trigger: _, on: _, does: _ }| act));
            for Expectation { check, share: _, text: _, origin: _ } in expectations {
                match check {
                    Check::Story { sequence, happens: _ } => sequence.walk(walk),
                    Check::Finally(expr) | Check::Always(expr) => {
                        _ = walk.enter(Owner::Test, &[]).add([expr])
                    }
                    Check::Ending(_) => {}
                }
            }
        }
    }
}
