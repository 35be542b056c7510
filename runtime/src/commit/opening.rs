//! The state that a story opens in.

use super::{Committer, Witnesses};
use crate::compiled::Given;
use greenroom_world::{Bindings, Dice, Eval, Expr, Sharing, Thing, Write};

impl Committer<'_> {
    /// Makes each of these effects, fixes the opening, and has those who were told anything look round.
    pub(crate) fn set_opening<'g>(&mut self, givens: impl Iterator<Item = &'g Given>) {
        let mut is_misled = vec![false; self.world.roster().things().len()];
        for Given { effect, subjects } in givens {
            let subjects = Vec::from_iter(subjects.clone().map(Thing));
            let shared = Eval::truth(self.model, self.world).shared_beliefs(effect, &subjects);
            // A text is kept only as an effect is applied.
            let (statements, rest) = shared.filter(|_| !effect.makes_text).unzip();
            subjects
                .iter()
                .for_each(|&me| self.give(rest.as_ref().unwrap_or(effect), me, &mut is_misled));
            for Sharing { shared, own } in statements.into_iter().flatten() {
                for shared in shared {
                    shared.holders().iter().for_each(|who| is_misled[who.index()] = true);
                    self.world.preconceive(shared);
                }
                for (who, fact, cell) in own {
                    is_misled[who.index()] = true;
                    self.world.believe(self.model, who, fact, cell);
                    self.world.changes.clear();
                }
            }
        }
        self.world.open();
        self.buffers.writes = Vec::new();
        for who in self.world.roster().things().filter(|who| is_misled[who.index()]) {
            self.sensing().first_look(who);
        }
    }

    fn give(&mut self, effect: &Expr, me: Thing, is_misled: &mut [bool]) {
        let dice = Dice::new(self.world.seed, "opening", self.world.def(me).hash);
        let luck = if effect.uses_luck { dice.roll(0) } else { 0 };
        self.apply(effect, &Bindings::of(me), luck, Witnesses::Nobody);
        for write in &self.buffers.writes {
            if let Write::Believe(viewpoint, ..) = write {
                is_misled[viewpoint.believer().index()] = true;
            }
        }
        self.world.changes.clear();
    }
}
