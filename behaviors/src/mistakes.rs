//! Acts that go to the wrong person or thing, because it seems to be the right one.

use greenroom_world::{Act, Family, Model, Operand, Thing, World};

/// The act with a double for its target, and for each prop that the performer thinks they are holding.
pub(crate) fn as_it_turns_out(model: &Model, world: &World, act: &Act) -> Act {
    let (action, who, mut cast) = (model.action(act.action), act.performer(), act.cast);
    for ((slot, wanted), role) in (0..).zip(act.cast.things()).zip(&action.roles).skip(1) {
        let is_target = action.at == Some(Operand::Role(slot));
        let will_do = |&double: &Thing| {
            (is_target || world.holder_of(double) == who)
                && model.schema.is_a(world.def(double).kind, role.kind)
        };
        let is_sought = is_target || world.def(wanted).family == Family::Prop;
        let double = is_sought.then(|| world.perception(model).double_of(who, wanted)).flatten();
        cast.0[usize::from(slot)] = double.filter(will_do).unwrap_or(wanted);
    }
    Act { cast, ..*act }
}
