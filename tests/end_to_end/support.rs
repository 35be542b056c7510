//! What the tests share.

use greenroom::{Direction, Error, Input, Outputs, Scenario, Story};
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use serde_json::Value;

pub const DINNER: &str = include_str!("../../scenarios/dinner/scenario.xml");

/// The stock stories that come to an end. `town.rs` has the one that does not.
pub fn stock_episodes() -> impl Iterator<Item = &'static str> {
    Scenario::stock_names().filter(|&name| name != "town")
}

/// A one-minute scenario with this body.
pub fn wrap(body: &str) -> String {
    format!("<scenario format=\"1\" length=\"1m\">{body}</scenario>")
}

pub fn scenario(body: &str) -> Scenario {
    Scenario::parse(&wrap(body)).unwrap()
}

/// What is wrong with a scenario that has this body.
pub fn refusal(body: &str) -> String {
    Scenario::parse(&wrap(body)).unwrap_err().to_string()
}

/// An act that the rules allow, and how the narrator rates it.
pub struct Rating {
    /// The act, as the scenario language writes it.
    pub act: String,
    /// Ethical consistency, motivation, relevance, cognitive load and conflict.
    pub effects: [f64; 5],
    /// Its score, before the dice.
    pub score: f64,
}

/// All that the rules allow a character now, in the order of their acts' names.
pub fn ratings(story: &mut Story, who: &str) -> Vec<Rating> {
    let story: &mut greenroom_runtime::Story = story.as_mut();
    let (who, mut found) = (story.character(who).unwrap(), Vec::new());
    story.rate_options(who, |act, effects, score| found.push((act, effects.0, score)));
    let rating = |(act, effects, score)| Rating { act: story.notation().act(&act), effects, score };
    let mut ratings: Vec<Rating> = found.into_iter().map(rating).collect();
    ratings.sort_by(|a, b| a.act.cmp(&b.act));
    ratings
}

/// An input, and the story second that it comes at.
pub type Timed = (f64, Input);

pub fn attempt(seconds: f64, act: &str) -> Timed {
    (seconds, Input::attempt(act))
}

pub fn set(seconds: f64, effect: &str) -> Timed {
    (seconds, Input::set(effect))
}

pub struct Episode {
    pub story: Story,
    /// If set, the story is replaced by a load of its own save this often, in seconds.
    pub saves_every: Option<f64>,
    /// If set, its first minute is played no more than so many seconds at a time.
    pub stride: Option<f64>,
    pub entries: Vec<Value>,
    /// Each cue's id and time, and its performer and direction as text.
    pub cues: Vec<(u64, f64, String)>,
}

/// Plays seed 1, and again by way of saves, which must make no difference.
#[track_caller]
pub fn play(body: &str, inputs: &[Timed]) -> Episode {
    play_with_files(body, &[], inputs)
}

/// A scenario that has this body, and these files beside it.
pub fn with_files(body: &str, files: &[(&str, &str)]) -> Result<Scenario, Error> {
    let other =
        |path: &str| files.iter().find(|(name, _)| *name == path).map(|(_, text)| (*text).into());
    Scenario::from_files("scenario.xml", |path| {
        if path == "scenario.xml" { Some(wrap(body).into()) } else { other(path) }
    })
}

#[track_caller]
pub fn play_with_files(body: &str, files: &[(&str, &str)], inputs: &[Timed]) -> Episode {
    let scenario = with_files(body, files).unwrap();
    let (unbroken, mut broken) =
        (play_seed(&scenario, 1, inputs), Episode::new(Story::new(&scenario, 1)));
    broken.saves_every = Some(0.7);
    let broken = perform(broken, inputs).unwrap();
    assert_eq!(
        (&broken.entries, &broken.cues),
        (&unbroken.entries, &unbroken.cues),
        "saving and loading changed the story"
    );
    unbroken
}

pub fn play_seed(scenario: &Scenario, seed: u64, inputs: &[Timed]) -> Episode {
    try_play(scenario, seed, inputs).unwrap()
}

pub fn try_play(scenario: &Scenario, seed: u64, inputs: &[Timed]) -> Result<Episode, Error> {
    perform(Episode::new(Story::new(scenario, seed)), inputs)
}

pub fn perform(mut episode: Episode, inputs: &[Timed]) -> Result<Episode, Error> {
    let tick = 1.0 / f64::from(episode.story.scenario().ticks_per_second());
    for together in inputs.chunk_by(|a, b| a.0 == b.0) {
        if together[0].0 > 0.0 {
            episode.advance(together[0].0 - tick - episode.story.time())?;
        }
        episode.step(&together.iter().map(|(_, input)| input.clone()).collect::<Vec<_>>())?;
    }
    episode.advance(f64::INFINITY)?;
    Ok(episode)
}

/// The same story, by way of a save.
#[track_caller]
pub fn reloaded(story: &Story) -> Story {
    let (loaded, misfits) = Story::load(story.scenario(), &story.save().unwrap()).unwrap();
    assert_eq!(misfits, [""; 0]);
    loaded
}

impl Episode {
    pub fn new(story: Story) -> Self {
        Self { story, saves_every: None, stride: None, entries: Vec::new(), cues: Vec::new() }
    }

    pub fn step(&mut self, inputs: &[Input]) -> Result<(), Error> {
        self.record(|story, out| story.step(inputs, out))
    }

    pub fn advance(&mut self, mut seconds: f64) -> Result<(), Error> {
        while let Some(stride) = self
            .stride
            .filter(|&stride| stride < seconds && self.story.time() < 60.0 && !self.story.is_over())
        {
            self.record(|story, out| story.advance(stride, &[], out))?;
            seconds -= stride;
        }
        while let Some(every) =
            self.saves_every.filter(|&every| every < seconds && !self.story.is_over())
        {
            self.record(|story, out| story.advance(every, &[], out))?;
            (self.story, seconds) = (reloaded(&self.story), seconds - every);
        }
        self.record(|story, out| story.advance(seconds, &[], out))
    }

    fn record(
        &mut self,
        play: impl FnOnce(&mut Story, &mut Outputs) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut out = Outputs::new();
        play(&mut self.story, &mut out)?;
        assert!(out.rejections().is_empty(), "{:?}", out.rejections());
        self.entries.extend(
            out.entries(&self.story)
                .map(|entry| serde_json::from_str::<Value>(&entry.to_string()).unwrap()),
        );
        self.cues
            .extend(out.cues(&self.story).map(|cue| {
                (cue.id, cue.time, format!("{} {}", cue.who, describe(&cue.direction)))
            }));
        Ok(())
    }

    pub fn of_type<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Value> {
        self.entries.iter().filter(move |entry| entry["type"] == kind)
    }

    /// Each act's entries as a pattern would name them, with their times.
    pub fn acts(&self) -> impl Iterator<Item = (f64, String)> {
        self.entries.iter().filter_map(|entry| {
            let (act, kind) = (entry["act"].as_str()?, entry["type"].as_str()?);
            Some((
                entry["t"].as_f64()?,
                if kind == "done" { act.into() } else { format!("{kind} {act}") },
            ))
        })
    }

    /// How every act ended, in order.
    pub fn story(&self) -> String {
        self.acts()
            .map(|(_, act)| act)
            .filter(|act| !act.starts_with("started "))
            .collect::<Vec<_>>()
            .join("; ")
    }

    pub fn times(&self, act: &str) -> Vec<f64> {
        self.acts().filter(|(_, told)| told == act).map(|(time, _)| time).collect()
    }

    #[track_caller]
    pub fn time(&self, act: &str) -> f64 {
        self.times(act)
            .first()
            .copied()
            .unwrap_or_else(|| panic!("{act} is not in: {}", self.story()))
    }

    /// What came of each of the player's attempts.
    pub fn rulings(&self) -> Vec<&str> {
        self.of_type("ruling")
            .filter_map(|it| it["response"].as_str().or(it["ruling"].as_str()))
            .collect()
    }

    pub fn lines(&self) -> Vec<&str> {
        self.of_type("line").filter_map(|line| line["text"].as_str()).collect()
    }

    /// The places that `who` came to, in order.
    pub fn route(&self, who: &str) -> Vec<&str> {
        self.of_type("moved")
            .filter(|entry| entry["who"] == who)
            .map(|entry| entry["to"].as_str().unwrap_or("none"))
            .collect()
    }

    /// The author's own cues and their cancels, then how the last act ended, each with its time.
    pub fn trace(&self) -> String {
        let name = |id: u64| {
            self.cues
                .iter()
                .find(|cue| cue.0 == id)
                .and_then(|cue| cue.2.split_once(" cue "))
                .map(|(_, name)| name)
        };
        let cues = self.cues.iter().filter_map(|(id, time, text)| {
            Some(format!(
                "{}{}@{}",
                if text.ends_with(" cancel") { "-" } else { "" },
                name(*id)?,
                (time * 1000.0).round() / 1000.0
            ))
        });
        let end = self
            .entries
            .iter()
            .rfind(|entry| entry["act"].is_string() && entry["type"] != "started");
        let end = end.map(|entry| {
            format!("{}@{}", entry["type"].as_str().unwrap(), entry["t"].as_f64().unwrap())
        });
        cues.chain(end).collect::<Vec<_>>().join(" ")
    }

    pub fn cue_texts(&self) -> Vec<&str> {
        self.cues.iter().map(|(_, _, text)| text.as_str()).collect()
    }

    #[track_caller]
    pub fn assert_finally(&self, condition: &str) {
        assert_eq!(
            self.story.ask(condition).unwrap(),
            greenroom::Answer::Flag(true),
            "{condition}, after: {}",
            self.story()
        );
    }
}

fn describe(direction: &Direction) -> String {
    match direction {
        Direction::Walk { to, .. } => format!("walk {to}"),
        Direction::Face { to, .. } => format!("face {to}"),
        Direction::Animate { name, seconds, .. } => format!("animate {name} {seconds}"),
        Direction::Say { text, seconds, .. } => format!("say {text} {seconds}"),
        Direction::Attach { to, .. } => format!("attach {}", to.unwrap_or("none")),
        Direction::Mood { name, icon, level, seconds, .. } => {
            format!("mood {name} {icon:?} {level} {:?}", seconds.map(f64::round))
        }
        Direction::Custom { name, args, .. } => {
            args.iter().fold(format!("cue {name}"), |text, (name, value)| match value {
                greenroom::Answer::Number(number) => format!("{text} {name}={number}"),
                greenroom::Answer::Name(value) => format!("{text} {name}={value}"),
                other => panic!("{other:?}"),
            })
        }
        Direction::Cancel { .. } => "cancel".into(),
        other => format!("{other:?}"),
    }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, within: f64) {
    assert!((value - expected).abs() <= within, "{value} is not within {within} of {expected}");
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

/// Seeded dice for making up cases.
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

/// Tries `case` on so many seeds, and names the one that fails. `GREENROOM_FUZZ=N` tries N times as many.
pub fn on_seeds(count: u64, mut case: impl FnMut(&mut Random)) {
    let times: u64 = std::env::var("GREENROOM_FUZZ").map_or(1, |it| it.parse().unwrap());
    let fails = |&seed: &u64| {
        let case = std::panic::AssertUnwindSafe(|| case(&mut Random::new(seed)));
        std::panic::catch_unwind(case).is_err()
    };
    let failures: Vec<u64> = (0..count * times).filter(fails).take(20).collect();
    assert!(failures.is_empty(), "these seeds fail: {failures:?}");
}

/// Prints its text if the test fails while it is in scope.
pub struct Evidence<'a>(pub &'a str);

impl Drop for Evidence<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in: {}", self.0);
        }
    }
}
