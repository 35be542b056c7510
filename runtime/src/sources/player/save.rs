//! The player's inputs, attempts and moves, in a save.

use super::{Player, crossing::Crossing};
use crate::{
    Error, Input,
    compiled::{Move, Trigger},
    sources::Loading,
    stored::Fields,
};
use greenroom_world::{Act, InputMessage, Loader, Saver, Thing, Tick, Timers, form::AnyThing};
use serde::{Deserialize, Serialize};

/// A move that is still to be made.
#[derive(Serialize, Deserialize)]
struct SavedMove {
    on: Option<String>,
    does: String,
    after: Tick,
    /// Its tick and its pattern's variables, unless it is still waiting for the pattern.
    due: Option<(Tick, Vec<String>)>,
}

pub(super) fn save(player: &Player, saver: Saver, fields: &mut Fields) {
    // The tick after a load is played in any case.
    let Player { inputs, moves, due, attempts, spawned, crossing, is_short: _ } = player;
    let mut times = vec![None; moves.len()];
    due.clone()
        .take_due(Tick::MAX, |tick, (index, cast)| times[index] = Some((tick, saver.cast(&cast))));
    let pending = moves.iter().zip(times).filter(|((_, waiting), due)| *waiting || due.is_some());
    let moves = pending.map(|((Move { trigger, act: _, on, does }, _), due)| {
        let after =
            if let Trigger::After(_, after) | Trigger::Every(after) = trigger { *after } else { 0 };
        SavedMove { on: on.clone(), does: does.clone(), after, due }
    });
    fields.put("moves", &Vec::from_iter(moves));
    fields.put("spawned", &saver.each::<(AnyThing, AnyThing)>(spawned));
    fields.put("inputs", &Vec::from_iter(inputs.iter().map(|input| &input.message)));
    fields.put("attempts", &saver.each::<Act>(attempts));
    if let Some(crossing) = crossing {
        fields.put("crossing", &saver.save::<Crossing>(crossing));
    }
}

/// `spawned` has been made again already, since the world could not be loaded without it.
pub(super) fn load(
    spawned: Vec<(Thing, Thing)>,
    loader: &mut Loader,
    story: &Loading,
) -> Result<Player, Error> {
    let Loading { compiled, fields, .. } = story;
    let inputs =
        fields.require::<Vec<InputMessage>>("inputs")?.into_iter().map(Input::from).collect();
    let attempts = loader.each::<Act>(&fields.require::<Vec<_>>("attempts")?).collect();
    let (mut moves, mut timers) = (Vec::new(), Timers::default());
    for SavedMove { on, does, after, due } in fields.require::<Vec<_>>("moves")? {
        let mut add = || {
            let (written, scope) = compiled.player_move(on.as_deref(), after, &does)?;
            if let Some((tick, names)) = &due {
                timers.set(*tick, (moves.len(), loader.cast(names, &scope)?));
            }
            moves.push((written, due.is_none()));
            Some(())
        };
        if add().is_none() {
            loader.note(format!("the player's move {does} no longer fits"));
        }
    }
    let crossing = fields.get("crossing")?.and_then(|it| loader.load::<Crossing>(&it));
    Ok(Player { inputs, moves, due: timers, attempts, spawned, crossing, is_short: false })
}
