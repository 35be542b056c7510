//! What a story costs when it is stepped a tick at a time, as a game steps it.

use crate::{
    Result, heap, table,
    timing::{median, timed},
};
use cpu_time::ThreadTime;
use greenroom::{Input, Outputs, Scenario, Story};

/// No tick should take longer, in seconds.
const WORST: f64 = 0.004;

/// Sees each tick's outputs, and gives the inputs for the next.
pub trait Audience {
    fn watch(&mut self, story: &Story, out: &Outputs) -> Vec<Input>;
}

/// A story, and what it has cost so far.
pub struct Run {
    pub story: Story,
    out: Outputs,
    inputs: Vec<Input>,
    /// The processor's seconds in each tick.
    pub ticks: Vec<f64>,
    /// The bytes that are live, and the most that have been, the scenario's included.
    heap: isize,
    peak: isize,
    /// Counting the heap takes time, so a run that is only to be timed does not.
    counts_heap: bool,
}

/// The figures that must grow no faster than the story.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub heap: f64,
    pub save: f64,
    /// The seconds that the save took.
    pub pause: f64,
}

impl Run {
    pub fn open(load: impl FnOnce() -> Result<Scenario>) -> Result<Self> {
        let (story, usage) = heap::counted(|| load().map(|it| Story::new(&it, 1)));
        let (out, inputs, ticks) = Default::default();
        Ok(Self {
            story: story?,
            out,
            inputs,
            ticks,
            heap: usage.bytes,
            peak: usage.bytes,
            counts_heap: true,
        })
    }

    /// This run, to be played for the times of its ticks alone.
    pub fn for_timing(self) -> Self {
        Self { counts_heap: false, ..self }
    }

    /// Plays until so many story seconds have gone by in all, or to the end.
    pub fn play_to(&mut self, seconds: f64, audience: &mut impl Audience) -> Result {
        while self.story.time() < seconds && !self.story.is_over() {
            let began = ThreadTime::now();
            let mut step = || self.story.step(&self.inputs, &mut self.out);
            let (played, usage) = if self.counts_heap {
                heap::counted(step)
            } else {
                (step(), heap::Usage::default())
            };
            self.ticks.push(began.elapsed().as_secs_f64());
            played?;
            (self.peak, self.heap) =
                (self.peak.max(self.heap + usage.peak), self.heap + usage.bytes);
            assert!(self.out.rejections().is_empty(), "{:?}", self.out.rejections());
            let limit = self.out.entries(&self.story).find(|it| it.kind() == "limit");
            assert!(limit.is_none(), "{}", limit.map(|it| it.to_string()).unwrap_or_default());
            self.inputs = audience.watch(&self.story, &self.out);
        }
        Ok(())
    }

    pub fn cost(&self) -> Result<Cost> {
        let [(save, first), (_, second), (_, third)] =
            [(); 3].map(|()| timed(|| self.story.save()));
        let pause = median(vec![first, second, third]);
        let (seconds, heap) = (self.ticks.iter().sum(), self.peak as f64);
        Ok(Cost { seconds, heap, save: save?.len() as f64, pause })
    }

    /// Takes each tick's time from another run of the same story, which may be longer, where that was less: the rest was the machine's.
    pub fn keep_least(&mut self, again: &Self) {
        assert!(self.ticks.len() <= again.ticks.len());
        self.ticks.iter_mut().zip(&again.ticks).for_each(|(own, other)| *own = own.min(*other));
    }

    pub fn judge_worst(&self, measure: &str) {
        let worst = self.ticks.iter().copied().fold(0.0, f64::max);
        let figure = match self.ticks.iter().filter(|&&it| it >= WORST).count() {
            0 => table::milliseconds(worst),
            over => format!(
                "{}, and {over} of {} are over",
                table::milliseconds(worst),
                table::grouped(self.ticks.len())
            ),
        };
        table::judged(&format!("{measure}: worst tick"), &figure, "under 4 ms", worst < WORST);
    }
}

impl Cost {
    /// Prints how this compares with the cost of a tenth as much.
    pub fn judge_growth(self, measure: &str, tenth: Self) {
        let ratios = [self.seconds / tenth.seconds, self.heap / tenth.heap, self.save / tenth.save];
        let figure = ratios.map(|it| format!("{it:.1}×")).join(", ");
        let measure = format!("{measure}: processor, heap and save");
        table::judged(&measure, &figure, "at most 12×", ratios.iter().all(|&it| it <= 12.0));
    }
}

/// A stock scenario, with each of its files passed through `edit`, which is given the file's name.
pub fn edited(stock: &str, edit: impl Fn(&str, &str) -> String) -> Result<Scenario> {
    let files = Scenario::stock_files(stock)?;
    let read = |path: &str| {
        let (_, text) = files.iter().find(|(own, _)| *own == path)?;
        Some(edit(path.rsplit('/').next()?, text).into())
    };
    Ok(Scenario::from_files(files[0].0, read)?)
}
