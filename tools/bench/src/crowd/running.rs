//! A crowd in its stride.

use super::market::{self, Life, Set};
use crate::{Result, timing};
use greenroom::{Outputs, Story};

/// Story seconds, in which the cast falls out of step and the buffers grow.
const WARM_UP: usize = 60;
/// Story seconds in which everyone finishes about one act.
pub const ROUND: usize = 10;

pub struct Crowd {
    story: Story,
    out: Outputs,
    cast: usize,
    life: Life,
}

impl Crowd {
    /// Loads a crowd and warms it up.
    pub fn open(cast: usize, set: Set, life: Life) -> Result<Self> {
        let scenario = market::scenario(cast, set, life)?;
        let mut crowd = Self { story: Story::new(&scenario, 1), out: Outputs::new(), cast, life };
        crowd.play(WARM_UP)?;
        Ok(crowd)
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.story.set_threads(threads);
    }

    /// Asserts that the next second has the same journal on two threads as on one.
    pub fn assert_threads_agree(&mut self) -> Result {
        let (mut twin, mut out) = (self.story.clone(), Outputs::new());
        self.set_threads(1);
        twin.set_threads(2);
        for _ in 0..self.ticks(1) {
            self.step()?;
            twin.step(&[], &mut out)?;
            let (ours, theirs) = (self.out.entries(&self.story), out.entries(&twin));
            assert!(
                ours.map(|it| it.to_string()).eq(theirs.map(|it| it.to_string())),
                "two threads tell another story"
            );
        }
        Ok(())
    }

    fn ticks(&self, seconds: usize) -> usize {
        seconds * self.story.scenario().ticks_per_second() as usize
    }

    fn step(&mut self) -> Result {
        Ok(self.story.step(&[], &mut self.out)?)
    }

    pub fn play(&mut self, seconds: usize) -> Result {
        (0..self.ticks(seconds)).try_for_each(|_| self.step())
    }

    /// The time that each tick takes.
    pub fn time(&mut self, seconds: usize) -> Result<Vec<f64>> {
        (0..self.ticks(seconds))
            .map(|_| {
                let (stepped, seconds) = timing::timed(|| self.step());
                stepped.map(|()| seconds)
            })
            .collect()
    }

    /// Plays on, and asserts that the crowd is as busy as the benchmark says.
    pub fn assert_busy(&mut self) -> Result {
        let swayed = if self.life == Life::Fair { "grumble" } else { "sulk" };
        let (mut done, mut sulks, mut reactions, mut walking) = (0, 0, 0, 0.0);
        for _ in 0..ROUND {
            for _ in 0..self.ticks(1) {
                self.step()?;
                for entry in self.out.entries(&self.story) {
                    match (entry.kind(), entry.act()) {
                        ("done", Some(act)) => {
                            done += 1;
                            sulks += usize::from(act.starts_with(swayed));
                        }
                        ("reacted", _) => reactions += 1,
                        ("failed" | "cancelled" | "stuck", _) => panic!("a hitch: {entry}"),
                        _ => {}
                    }
                }
            }
            walking += self.share_walking()? / ROUND as f64;
        }
        let between = (ROUND * self.cast) as f64 / done as f64;
        assert!((9.0..=11.0).contains(&between), "each finishes an act every {between} s");
        assert!((0.45..=0.55).contains(&walking), "a share of {walking} is walking");
        assert!(reactions * 20 > done, "only {reactions} reactions to {done} acts");
        assert!(sulks * 25 > done, "only {sulks} of {done} acts were to {swayed}");
        Ok(())
    }

    /// Of a sample of the cast, the share that believes the true price at its own stall.
    pub fn share_informed(&self) -> Result<f64> {
        let sample: Vec<String> = market::names(self.cast).step_by(self.cast / 200 + 1).collect();
        let mut informed = 0;
        for who in &sample {
            let question = format!("believes({who}, {who}.stall.price) == {who}.stall.price");
            informed += usize::from(self.story.ask(&question)? == greenroom::Answer::Flag(true));
        }
        Ok(informed as f64 / sample.len() as f64)
    }

    /// The share of the cast that moves in the next tick.
    fn share_walking(&mut self) -> Result<f64> {
        let before = self.positions();
        self.step()?;
        let moved = before.iter().zip(self.positions()).filter(|(was, is)| *was != is).count();
        Ok(moved as f64 / self.cast as f64)
    }

    fn positions(&self) -> Vec<[f64; 3]> {
        let position = |name: String| self.story.pose(&name).expect("all are on the set").position;
        market::names(self.cast).map(position).collect()
    }
}
