//! What the player could do now.

use super::Story;
use crate::Error;
use greenroom_world::{Act, Eval, KindId, Thing, limits};

impl Story {
    /// The acts that the player could start, of those that involve `about`, and whether there may be more.
    pub(crate) fn offers(&self, about: Option<&str>) -> Result<(Vec<String>, bool), Error> {
        let (compiled, world) = (self.scenario.compiled(), self.world());
        let (model, roster) = (&compiled.model, world.roster());
        let about = about
            .map(|name| compiled.thing(roster, name, &[KindId::THING]))
            .transpose()
            .map_err(Error::of)?;
        let is_free = |who: Thing| {
            model.is_unseen(who)
                || (world.in_play(who) && !self.state.performers.claims().is_held(who))
        };
        let Some(player) =
            model.player.as_ref().filter(|player| is_free(player.thing) && !self.is_over())
        else {
            return Ok((Vec::new(), false));
        };
        let (mut offers, mut tried) = (Vec::new(), 0);
        for &id in &player.may {
            let action = model.action(id);
            for Act { cast, .. } in world.acts_of(model, id, player.thing) {
                tried += 1;
                if tried > limits::OFFERS_TRIED || offers.len() == limits::OFFERS {
                    return Ok((offers, true));
                }
                let leads_nowhere =
                    action.at.is_some_and(|at| at.of(&cast) == world.place_of(player.thing))
                        && action.effect.is_none();
                if about.is_none_or(|about| cast.things().any(|thing| thing == about))
                    && !leads_nowhere
                    && !cast.0[1..].contains(&player.thing)
                    && action
                        .when
                        .as_ref()
                        .is_none_or(|when| Eval::truth(model, world).holds(when, &cast))
                {
                    offers.push(world.act_name(model, &Act { action: id, cast }));
                }
            }
        }
        Ok((offers, false))
    }
}
