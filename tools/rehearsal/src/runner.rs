//! Shares a rehearsal's seeds out among threads, a block at a time.

use crate::{
    Part, Rehearsal, Take, diff, heckler::Heckler, observer::Observer, shard::Seeds, table,
};
use greenroom_runtime::{Outputs, Story, threads};
use std::{
    io::{self, Write},
    ops::{Range, RangeInclusive},
    str::FromStr,
    sync::{
        Condvar, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

/// Seeds that are the same but for their last six bits are played together, in order, by one heckler.
const BLOCK: u64 = 64;

/// One of so many equal runs of blocks, counting from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: u64,
    of: u64,
}

impl Shard {
    /// The shard that has every seed.
    pub const WHOLE: Self = Self { index: 1, of: 1 };

    fn blocks(self, seeds: &RangeInclusive<u64>) -> Range<u64> {
        let (first, count) =
            (seeds.start() / BLOCK, seeds.end() / BLOCK - seeds.start() / BLOCK + 1);
        let cut = |index: u64| {
            first + (u128::from(count) * u128::from(index) / u128::from(self.of)) as u64
        };
        cut(self.index - 1)..cut(self.index)
    }

    /// How many of these seeds are its own.
    pub fn size(self, seeds: &RangeInclusive<u64>) -> u64 {
        let blocks = self.blocks(seeds);
        if blocks.is_empty() {
            return 0;
        }
        (seeds_of(blocks.end - 1, seeds).end() - seeds_of(blocks.start, seeds).start())
            .saturating_add(1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(index, of)| (index.trim().parse(), of.trim().parse())) {
            Some((Ok(index), Ok(of))) if (1..=of).contains(&index) => Ok(Self { index, of }),
            _ => Err("write it as in 2/8, counting from 1".into()),
        }
    }
}

fn seeds_of(block: u64, seeds: &RangeInclusive<u64>) -> RangeInclusive<u64> {
    (block * BLOCK).max(*seeds.start())..=(block * BLOCK + (BLOCK - 1)).min(*seeds.end())
}

/// What a rehearsal shares with whoever is watching it.
#[derive(Default)]
pub struct Progress {
    /// How many stories have been played.
    pub played: AtomicU64,
    /// Once this is set, no more stories are begun.
    pub stop: std::sync::Arc<AtomicBool>,
}

/// What the threads share.
struct Call<'a> {
    rehearsal: &'a Rehearsal,
    progress: &'a Progress,
    blocks: Range<u64>,
    next: AtomicU64,
    done: Mutex<Seeds>,
    table: Option<Mutex<Table<'a>>>,
    turn: Condvar,
}

/// Rows are written in the order of their seeds: this has the block whose turn it is, and how the writing has gone.
type Table<'a> = (u64, &'a mut (dyn Write + Send), io::Result<()>);

impl Rehearsal {
    /// Plays a shard's seeds on so many threads. Each story's journal goes to `table`, if there is one.
    pub fn play(
        &self,
        shard: Shard,
        jobs: usize,
        progress: &Progress,
        table: Option<&mut (dyn Write + Send)>,
    ) -> io::Result<Part> {
        let blocks = shard.blocks(&self.settings.seeds);
        let call = Call {
            rehearsal: self,
            progress,
            next: blocks.start.into(),
            done: Mutex::default(),
            table: table
                .map(|it| Mutex::new((blocks.start, it as &mut (dyn Write + Send), Ok(())))),
            turn: Condvar::new(),
            blocks,
        };
        let mut whole = self.nothing();
        threads::share(jobs, &progress.stop, || call.work())?
            .into_iter()
            .for_each(|it| whole.add_up(it));
        whole.done = call.done.into_inner().unwrap_or_else(PoisonError::into_inner);
        call.table
            .map_or(Ok(()), |it| it.into_inner().unwrap_or_else(PoisonError::into_inner).2)?;
        Ok(whole)
    }
}

impl Call<'_> {
    fn work(&self) -> Part {
        let Rehearsal { settings, production, old } = self.rehearsal;
        let (mut part, mut rows) = (self.rehearsal.nothing(), String::new());
        let (mut observer, mut old) = (Observer::new(production), old.as_ref().map(Observer::new));
        while !self.progress.stop.load(Relaxed) {
            let block = self.next.fetch_add(1, Relaxed);
            if !self.blocks.contains(&block) {
                break;
            }
            let (seeds, mut played) = (seeds_of(block, &settings.seeds), 0);
            let mut heckler = settings.heckles.then(|| Heckler::new(production));
            for seed in seeds.clone().take_while(|_| !self.progress.stop.load(Relaxed)) {
                let (mut take, mut journal) = (Take { seed, moves: Vec::new() }, 0);
                let mut read = |story: &Story, out: &Outputs| {
                    if self.table.is_some() {
                        table::add_rows(&mut rows, story, out);
                    }
                    if old.is_some() {
                        journal = diff::digest(journal, story, out);
                    }
                };
                observer.keeps_beats = part.tally.paths.has_room_for(&seed);
                let story = match &mut heckler {
                    Some(heckler) => heckler.attend(&mut observer, &mut take, &mut read),
                    None => observer.watch(production.open(&take), &mut read),
                };
                part.tally.add(&observer, &story, &take);
                if let Some((old, (tally, changed))) = old.as_mut().zip(part.old.as_mut()) {
                    let mut before = 0;
                    let story = old.watch(old.production.open(&take), &mut |story, out| {
                        before = diff::digest(before, story, out)
                    });
                    tally.add(old, &story, &take);
                    if before != journal {
                        changed.add(&take, (0, 0));
                    }
                }
                played += 1;
                // Threads that counted every short story would wait on each other for it.
                if played % 8 == 0 {
                    self.progress.played.fetch_add(8, Relaxed);
                }
            }
            self.progress.played.fetch_add(played % 8, Relaxed);
            if played > 0 {
                self.done
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .add([*seeds.start(), seeds.start() + (played - 1)]);
            }
            self.write(block, &mut rows);
        }
        part
    }

    fn write(&self, block: u64, rows: &mut String) {
        let Some(table) = &self.table else { return };
        let waiting = table.lock().unwrap_or_else(PoisonError::into_inner);
        let mut table = self
            .turn
            .wait_while(waiting, |(turn, ..)| *turn != block)
            .unwrap_or_else(PoisonError::into_inner);
        let (turn, file, result) = &mut *table;
        if result.is_ok() {
            *result = file
                .write_all(rows.as_bytes())
                .inspect_err(|_| self.progress.stop.store(true, Relaxed));
        }
        rows.clear();
        *turn += 1;
        self.turn.notify_all();
    }
}
