//! What `greenroom studio` does besides serving a story.
//!
//! The page is an engine like any other. It also sends `inspect`, which changes nothing, and `steer`.

mod export_test;
mod losses;
mod minds;
mod models;
mod schedule;
mod script;
mod timeline;
mod trees;
mod watched;

pub use watched::WatchedFiles;

use greenroom_bridge::{Page, ServeHooks};
use greenroom_play::{Misfit, Premise};
use greenroom_runtime::{Error, Input, Outputs, Scenario, Story};
use greenroom_screenplay::prose;
use greenroom_why::{Question, Source};
use greenroom_world::Thing;
use models::ModelAssets;
use serde::Deserialize;
use serde_json::{Value, json};
use timeline::Timeline;

#[derive(Deserialize)]
#[serde(tag = "what", rename_all = "snake_case")]
enum Inspection {
    /// With the script from this entry on, if it is still of that draft.
    Story {
        draft: u64,
        from: usize,
    },
    Set,
    Mind {
        who: String,
    },
    Director,
    Why {
        who: String,
        t: f64,
        act: Option<String>,
        not: Option<String>,
    },
    Test {
        name: String,
    },
}

#[derive(Deserialize)]
#[serde(tag = "what", rename_all = "snake_case")]
enum Steering {
    /// 0 is the opening, before anything has been played.
    Seek {
        t: f64,
    },
    Break {
        pattern: String,
    },
    Test {
        name: String,
    },
}

/// The hooks that make a served story the studio's: a timeline to seek in, inspections, and reloading.
pub struct Studio {
    watched: WatchedFiles,
    /// As it was written. The story's own may have the pattern to break on too.
    scenario: Scenario,
    /// What each episode begins with.
    premise: Premise,
    /// The parts of it that the story about to open has no place for.
    misfits: Vec<Misfit>,
    /// The steps to break on, or nothing.
    pattern: String,
    timeline: Timeline,
    assets: ModelAssets,
    /// What is wrong with the files as they now are, and how many times they have been read again.
    problem: Option<String>,
    reloads: u64,
    pages: fn(&str) -> Option<Page>,
}

fn brief(error: Error) -> String {
    error.brief()
}

fn character(story: &Story, name: &str) -> Result<Thing, String> {
    story.character(name).map_err(brief)
}

impl Studio {
    /// `pages` gives the page's own files.
    pub fn new(
        watched: WatchedFiles,
        story: &Story,
        premise: Premise,
        pages: fn(&str) -> Option<Page>,
    ) -> Self {
        let (scenario, timeline) = (story.scenario().clone(), Timeline::new(story, 0));
        let assets = ModelAssets::default();
        Self {
            watched,
            scenario,
            premise,
            misfits: Vec::new(),
            pattern: String::new(),
            timeline,
            assets,
            problem: None,
            reloads: 0,
            pages,
        }
    }

    fn state(&self, story: &Story, draft: u64, from: usize) -> Value {
        let (model, world) = (&story.scenario().compiled().model, story.world());
        let (horizon, is_whole) = self.timeline.horizon();
        json!({
            "t": story.time(),
            "horizon": model.seconds(horizon),
            "whole": is_whole,
            "length": model.seconds(story.scenario().compiled().length),
            // JavaScript's numbers cannot hold every seed.
            "seed": story.seed().to_string(),
            "clock": model.calendar.clock.map(|_| prose::time(story, world.now, world.skipped)),
            "ending": story.is_over().then(|| prose::ending(story)),
            "fault": story.failure().map(ToString::to_string),
            "problem": self.problem,
            "warnings": self.scenario.warnings(),
            "reloads": self.reloads,
            "pattern": self.pattern,
            "moves": self.timeline.start().0.moves().count(),
            "jitter": world.roughness.jitter,
            "fail_cues": world.roughness.fail_cues,
            "lost": self.timeline.lost(story),
            "told": self.timeline.script.before(story.next_tick()).len(),
            "script": self.timeline.script.since(draft, from),
        })
    }

    /// Plays another scenario up to the same moment.
    fn recast(
        &mut self,
        story: &mut Story,
        scenario: &Scenario,
        pattern: &str,
        is_edited: bool,
    ) -> Result<(), Error> {
        let played = if pattern.is_empty() {
            scenario.clone()
        } else {
            greenroom_script::finding(scenario, pattern)?
        };
        self.timeline.retell(story, &played, &self.premise, is_edited)?;
        (self.scenario, self.pattern) = (scenario.clone(), pattern.into());
        Ok(())
    }

    fn reload(&mut self, story: &mut Story) -> Result<(), Error> {
        let (scenario, pattern) = (self.watched.load()?, self.pattern.clone());
        // The edit may have taken away what the pattern names.
        self.recast(story, &scenario, &pattern, true)
            .or_else(|_| self.recast(story, &scenario, "", true))
    }
}

impl ServeHooks for Studio {
    fn opening(&mut self, scenario: &Scenario, seed: u64) -> Story {
        let story;
        (story, self.misfits) = self.premise.open(scenario, seed);
        story
    }

    fn open(&mut self, story: &Story) -> Result<(), String> {
        self.timeline = Timeline::new(story, self.timeline.script.draft + 1);
        self.timeline.leave_out(std::mem::take(&mut self.misfits));
        Ok(())
    }

    fn tell(&mut self, _: &mut Story, input: Input) {
        self.timeline.tell(input);
    }

    /// A fault stops the story and is shown in the page, which the writer needs in order to mend it.
    fn advance(&mut self, story: &mut Story, seconds: f64, out: &mut Outputs) -> Result<(), Error> {
        self.timeline.advance(story, seconds, out);
        Ok(())
    }

    fn page(&self, path: &str) -> Option<Page> {
        (self.pages)(path).or_else(|| self.assets.page(path))
    }

    fn inspect(&mut self, story: &Story, request: &str) -> Result<Value, String> {
        Ok(match serde_json::from_str(request).map_err(|error| error.to_string())? {
            Inspection::Story { draft, from } => self.state(story, draft, from),
            Inspection::Set => self.assets.set(story, &self.watched),
            Inspection::Mind { who } => minds::mind(story, character(story, &who)?),
            Inspection::Director => schedule::schedule(story),
            Inspection::Why { who, t, act, not } => {
                let question = Question {
                    who: &who,
                    seconds: t.min(story.time()),
                    act: act.as_deref(),
                    not: not.as_deref(),
                };
                let (opening, inputs) = self.timeline.start();
                Source::Studio(Box::new(opening.clone()), inputs.to_vec())
                    .explain(&question)
                    .map_err(brief)?
                    .into()
            }
            Inspection::Test { name } => {
                export_test::draft(&self.scenario, (&self.timeline, &self.premise), story, &name)
                    .describe(&self.watched)
            }
        })
    }

    fn steer(&mut self, story: &mut Story, request: &str) -> Result<(), String> {
        match serde_json::from_str(request).map_err(|error| error.to_string())? {
            Steering::Seek { t } => {
                self.timeline.seek(story, (t > 0.0).then(|| self.scenario.nearest_tick(t)));
                Ok(())
            }
            Steering::Break { pattern } => {
                self.recast(story, &self.scenario.clone(), pattern.trim(), false).map_err(brief)
            }
            Steering::Test { name } => {
                export_test::draft(&self.scenario, (&self.timeline, &self.premise), story, &name)
                    .write(&self.watched)
            }
        }
    }

    fn tend(&mut self, story: &mut Story) -> bool {
        if !self.watched.has_changed() {
            return false;
        }
        self.problem = self.reload(story).err().map(|error| error.to_string());
        self.reloads += u64::from(self.problem.is_none());
        self.problem.is_none()
    }
}
