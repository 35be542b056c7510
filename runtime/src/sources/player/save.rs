//! The player's inputs, attempts and moves, in a save.

use super::{Player, crossing::Crossing};
use crate::{
    Error, Input,
    compiled::{Move, Trigger},
    sources::Loading,
    stored::Fields,
};
use greenroom_world::{Act, InputMessage, Loader, Saver, Thing, Tick, Timers};
use serde::{Deserialize, Serialize};

/// A move that is still to be made.
#[derive(Serialize, Deserialize)]
struct SavedMove {
    on: Option<String>,
    does: String,
    after: Tick,
    /// Its tick and its pattern's variables, unless it is still waiting for the pattern.
    due: Option<(Tick, Vec<String>)>,
    /// What it `does` is the words of an answer.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_shown: bool,
}

/// What the game has brought in. Each has last the name of what it was made like.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum SavedSpawn {
    /// A thing, by its name.
    Thing(String, String),
    /// So many indices in a row that forgotten things have left.
    Vacancies(u32, String),
}

pub(super) fn save(player: &Player, saver: Saver, fields: &mut Fields) {
    // The tick after a load is played in any case, and nothing is leaving or newly posed between ticks.
    let Player {
        inputs,
        moves,
        due,
        attempts,
        instants,
        is_weighing_instant,
        spawned,
        crossings,
        is_short: _,
        leaving: _,
        posed_walkers: _,
    } = player;
    let mut times = vec![None; moves.len()];
    due.clone()
        .take_due(Tick::MAX, |tick, (index, cast)| times[index] = Some((tick, saver.cast(&cast))));
    let pending = moves.iter().zip(times).filter(|((_, waiting), due)| *waiting || due.is_some());
    let moves = pending.map(|((Move { trigger, act: _, on, does }, _), due)| {
        let after = if let Trigger::After(_, after)
        | Trigger::Every(after)
        | Trigger::Shown(after) = trigger
        {
            *after
        } else {
            0
        };
        SavedMove {
            on: on.clone(),
            does: does.clone(),
            after,
            due,
            is_shown: matches!(trigger, Trigger::Shown(_)),
        }
    });
    fields.put("moves", &Vec::from_iter(moves));
    // Vacancies are kept, since the order of the cast bears on the story.
    let is_vacant = |it: &(Thing, Thing)| saver.roster.is_forgotten(it.0);
    let kind = |it: &(Thing, Thing)| saver.roster.get(it.0).kind;
    let runs = spawned.chunk_by(|a, b| is_vacant(a) && is_vacant(b) && kind(a) == kind(b));
    let saved = runs.map(|run| match is_vacant(&run[0]) {
        true => SavedSpawn::Vacancies(run.len() as u32, saver.thing(run[0].1)),
        false => SavedSpawn::Thing(saver.thing(run[0].0), saver.thing(run[0].1)),
    });
    fields.put("spawned", &Vec::from_iter(saved));
    fields.put("inputs", &Vec::from_iter(inputs.iter().map(|input| &input.message)));
    fields.put("attempts", &saver.each::<Act>(attempts));
    if !instants.is_empty() {
        fields.put("instants", &(saver.each::<Act>(instants), is_weighing_instant));
    }
    if !crossings.is_empty() {
        fields.put("crossings", &saver.each::<Crossing>(crossings));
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
    for SavedMove { on, does, after, due, is_shown } in fields.require::<Vec<_>>("moves")? {
        let mut add = || {
            let (written, scope) = match is_shown {
                true => (
                    Move {
                        trigger: Trigger::Shown(after),
                        act: None,
                        on: None,
                        does: does.clone(),
                    },
                    Vec::new(),
                ),
                false => compiled.player_move(on.as_deref(), after, &does)?,
            };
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
    let (instants, is_weighing): (Vec<_>, bool) = fields.get("instants")?.unwrap_or_default();
    let kept: std::collections::VecDeque<_> = loader.each::<Act>(&instants).collect();
    let crossings =
        loader.each::<Crossing>(&fields.get::<Vec<_>>("crossings")?.unwrap_or_default()).collect();
    Ok(Player {
        inputs,
        moves,
        due: timers,
        is_weighing_instant: is_weighing && kept.len() == instants.len(),
        instants: kept,
        attempts,
        spawned,
        crossings,
        is_short: false,
        leaving: Vec::new(),
        posed_walkers: Vec::new(),
    })
}
