//! Characters who are on the set, to be seen and found, but who neither act nor perceive.

use crate::{Act, Action, CueSpec, Fact, Model, Op, Operand, Thing, TreeOp, World};

impl Action {
    /// Those whom its tree has speak, move, choose or do something. One who is inert can still be faced, and then does not turn.
    fn actors<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = Operand> + 'a {
        let actor = |op: &TreeOp| match op {
            TreeOp::Cue { spec: CueSpec::Face { .. }, .. } => None,
            TreeOp::Cue { who, spec, .. } => spec.takes_life(model).then_some(*who),
            TreeOp::Meet { who, .. } => Some(*who),
            TreeOp::Choice(offer) => Some(offer.who),
            TreeOp::Do(errand, None) => {
                let first = errand.args.first()?;
                if let [Op::Local(slot)] = *first.ops {
                    return Some(Operand::Role(slot));
                }
                first.constant().map(|it| Operand::Named(it.thing()))
            }
            _ => None,
        };
        let company = self
            .play
            .outline()
            .flat_map(|op| if let TreeOp::Dialogue(it) = op { &it.company[..] } else { &[] });
        self.play.outline().filter_map(actor).chain(company.copied())
    }
}

impl World {
    /// Whether a thing is a character who is inert.
    #[inline]
    pub fn is_inert(&self, model: &Model, thing: Thing) -> bool {
        let is_set = |field| self.truth(model, Fact::property(field, thing)).flag();
        self.is_character(thing) && model.inert.is_some_and(is_set)
    }

    /// Whether a character is in play, and is not inert.
    #[inline]
    pub fn can_act(&self, model: &Model, who: Thing) -> bool {
        self.in_play(who) && !self.is_inert(model, who)
    }

    /// Why a character [cannot act](Self::can_act), if they cannot.
    pub fn inability(&self, model: &Model, who: Thing) -> Option<crate::Failure> {
        let missing =
            (!self.in_play(who) && !model.is_unseen(who)).then_some(crate::Failure::Missing(who));
        missing.or(self.is_inert(model, who).then_some(crate::Failure::Inert(who)))
    }

    /// The characters who must not be inert if an act is to be played: its first, and those who have something to do in it.
    pub fn actors<'a>(
        &'a self,
        model: &'a Model,
        act: &'a Act,
    ) -> impl Iterator<Item = Thing> + 'a {
        let others = model.action(act.action).actors(model).map(|it| it.of(&act.cast));
        [self.lead_of(act)].into_iter().chain(others).filter(|&it| self.is_character(it))
    }

    /// The first of an act's [actors](Self::actors) who is inert.
    #[inline]
    pub fn inert_actor(&self, model: &Model, act: &Act) -> Option<Thing> {
        let is_inert = |&it: &Thing| self.is_inert(model, it);
        // Nearly always there is none, and then its tree need not be read.
        model.action(act.action).participants(act).find(is_inert)?;
        self.actors(model, act).find(is_inert)
    }
}
