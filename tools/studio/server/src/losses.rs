//! The player's acts that a story which is told again has no place for.

use greenroom_runtime::{Input, Outputs, Story, explain::clock};
use greenroom_world::{InputMessage, Reply, Tick};

#[derive(Default)]
pub(crate) struct Losses {
    /// The attempts that were refused when the player made them. They were told so then.
    refused: Vec<(Tick, String)>,
    /// What is left out, and why, in words. Each has the tick that showed it, if one did.
    lost: Vec<(Option<Tick>, String)>,
}

impl Losses {
    /// For the same acts in another telling. `anew` converts a tick.
    pub(crate) fn carried_over(self, anew: impl Fn(Tick) -> Tick) -> Self {
        let refused = self.refused.into_iter().map(|(tick, act)| (anew(tick), act));
        Self { refused: refused.collect(), lost: Vec::new() }
    }

    pub(crate) fn add(&mut self, words: String) {
        self.lost.push((None, words));
    }

    /// Takes what is refused in a stretch that begins at `tick`, and goes past all that has been played.
    /// `known` counts the replies and the rejections that `out` had before it. The attempts are live if the player has just made them.
    pub(crate) fn hear(
        &mut self,
        story: &Story,
        (tick, is_live): (Tick, bool),
        out: &Outputs,
        known: [usize; 2],
    ) {
        let mut answered = Vec::new();
        for (_, reply) in &out.replies[known[0]..] {
            match reply {
                Reply::Ruling { act, objection: Some(why), .. } => {
                    let attempt = (tick, act.clone());
                    if is_live {
                        self.refused.push(attempt);
                    } else if !self.refused.contains(&attempt) {
                        self.find(tick, loss(story, tick, act, why));
                    }
                    answered.push(why);
                }
                Reply::Error(why) => answered.push(why),
                Reply::Ruling { .. } => {}
            }
        }
        // A move that was written in advance gets no reply.
        for why in out.rejections()[known[1]..].iter().map(|it| it.brief()) {
            if !answered.contains(&&why) {
                self.find(tick, format!("a move that the studio was started with: {why}"));
            }
        }
    }

    fn find(&mut self, tick: Tick, words: String) {
        if self.lost.iter().all(|(_, known)| *known != words) {
            self.lost.push((Some(tick), words));
        }
    }

    /// Forgets `tick` and all after it.
    pub(crate) fn cut_at(&mut self, tick: Tick) {
        self.refused.retain(|(own, _)| *own < tick);
        self.lost.retain(|(own, _)| own.is_none_or(|own| own < tick));
    }

    /// All that has been lost, and those of the `unplayed` inputs that are sure to be. `is_whole` if the story ends before them.
    pub(crate) fn list(
        &self,
        story: &Story,
        unplayed: &[(Tick, Input)],
        is_whole: bool,
    ) -> Vec<String> {
        let foreseen = unplayed.iter().filter_map(|(tick, Input { message: word, .. })| {
            let InputMessage::Attempt(greenroom_world::Attempt { act, .. }) = word else {
                return None;
            };
            let flaw = story.scenario().compiled().player_act(story.world().roster(), act).err();
            let why = flaw
                .map(|it| it.brief())
                .or(is_whole.then(|| "the story is over by then".into()))?;
            (!self.refused.contains(&(*tick, act.clone()))).then(|| loss(story, *tick, act, &why))
        });
        self.lost.iter().map(|(_, words)| words.clone()).chain(foreseen).collect()
    }
}

fn loss(story: &Story, tick: Tick, act: &str, why: &str) -> String {
    format!("{act} at {}: {why}", clock(&story.scenario().compiled().model, tick))
}
