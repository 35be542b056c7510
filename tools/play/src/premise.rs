//! What a command's options add to a scenario and a seed, to say which story is meant.

use greenroom_runtime::{Error, Scenario, Story};

/// The givens, the roughness and the player's moves that a story begins with.
#[derive(Clone, Default)]
pub struct Premise {
    /// The test whose givens, roughness and moves it takes.
    pub test: Option<String>,
    /// The path and the bytes of a `<moves>` file.
    pub player: Option<(String, Vec<u8>)>,
    /// The percentage by which durations stray.
    pub jitter: Option<u8>,
    /// The percentage of cues that fail.
    pub fail_cues: Option<u8>,
    /// More acts of the player's, each at so many seconds.
    pub moves: Vec<(f64, String)>,
}

/// A part of a premise that a scenario has no place for.
pub struct Misfit {
    /// That part, in words.
    pub what: String,
    /// Why it does not fit.
    pub error: Error,
}

impl Premise {
    /// Begins a story, without the parts that do not fit.
    pub fn open(&self, scenario: &Scenario, seed: u64) -> (Story, Vec<Misfit>) {
        let (mut story, mut misfits) = (Story::new(scenario, seed), Vec::new());
        if let Some(name) = &self.test {
            match scenario.tests().find(|test| test.name() == name) {
                Some(test) => story = test.story(seed),
                None => misfits.push(Misfit {
                    what: format!("the test {name:?}"),
                    error: Error::bad_input("the scenario has no test of that name"),
                }),
            }
        }
        misfits.extend(self.apply(&mut story));
        (story, misfits)
    }

    /// Gives the roughness and the moves to a story that has been begun or loaded.
    pub fn apply(&self, story: &mut Story) -> Vec<Misfit> {
        let mut misfits = Vec::new();
        if let Some((path, file)) = &self.player
            && let Err(error) =
                greenroom_script::moves(story.scenario(), path, file).map(|it| story.schedule(&it))
        {
            misfits.push(Misfit { what: format!("the moves in {path}"), error });
        }
        let before = story.world().roughness;
        story.set_roughness(greenroom_world::Roughness {
            jitter: self.jitter.unwrap_or(before.jitter),
            fail_cues: self.fail_cues.unwrap_or(before.fail_cues),
        });
        for (seconds, act) in &self.moves {
            let tick = story.scenario().nearest_tick(*seconds);
            let added = match tick < story.next_tick() {
                true => Err(Error::bad_input(format!(
                    "the move at {seconds}s is too late, since the save is from {:.3}s",
                    story.time()
                ))),
                false => story.add_move(tick, act),
            };
            let what =
                format!("{act} at {}", greenroom_runtime::explain::minutes_and_seconds(*seconds));
            misfits.extend(added.err().map(|error| Misfit { what, error }));
        }
        misfits
    }
}
