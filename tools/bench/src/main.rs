//! Greenroom's benchmarks. They print a Markdown table, which `docs/performance.md` explains.
//!
//! A run fails if a benchmark is not doing the work that it claims, and never for being slow.

mod cost;
mod crowd;
mod decisions;
mod director;
mod episodes;
mod growth;
mod heap;
mod mediation;
mod packs;
mod rehearsal;
mod serving;
mod table;
mod talk;
mod timing;
mod town;
mod trees;
mod yarn;

use clap::{Parser, ValueEnum};
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Measures Greenroom, and prints a Markdown table.
#[derive(Parser)]
struct Options {
    /// Which to run: all, unless some are named.
    benchmarks: Vec<Benchmark>,
    /// Check the benchmarks' own assertions in a few seconds. The figures mean little.
    #[arg(long)]
    quick: bool,
    /// Measure nothing, and print the journals of the sitcom's first so many seeds, to compare with another build's.
    #[arg(long, value_name = "SEEDS")]
    journals: Option<u64>,
    /// Measure nothing, and print the stock town's census.xml.
    #[arg(long)]
    census: bool,
    /// The fair's cast, in place of the usual three. It is a multiple of 20, from 80.
    #[arg(long)]
    cast: Option<usize>,
    /// A Python that has the packages in requirements.txt.
    #[cfg(feature = "peers")]
    #[arg(long, env = "GREENROOM_BENCH_PYTHON")]
    python: Option<std::path::PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Benchmark {
    /// The stock town for ten story hours, and at a tenth and ten times its size. This takes minutes.
    Town,
    /// The stock stories with ten times the cast, the places or the length.
    Growth,
    /// Plan decisions a second, beside the peers if they were built.
    Decisions,
    /// The same graphs with search="full".
    Full,
    /// Whole episodes of the stock dinner a second.
    Episodes,
    /// Loading each stock scenario's pack, beside its source.
    Packs,
    /// Compiling Yarn, beside yarnspinner_compiler if it was built.
    Yarn,
    /// Time per tick and heap for a crowd.
    Crowd,
    /// How the time grows with the cast.
    Scaling,
    /// A fair of up to a million, who also see and gossip. This takes minutes.
    Fair,
    /// Allocations in a crowd's steady ticks.
    Allocations,
    /// Behaviour-tree ticks a second, beside bonsai-bt if it was built.
    Trees,
    /// A round trip to the server, beside a bare TCP echo.
    Lockstep,
    /// The server's share of a core, for a walking crowd.
    Walkers,
    /// How long the director takes to replan the prison, and how that grows with the prisoners.
    Director,
    /// How long a ruling on the player takes, and casting from a crowd.
    Mediation,
    /// How long it takes to list and score a turn of the mutiny, early and late.
    Talk,
    /// A million episodes on two cores, and what coverage costs.
    Rehearsal,
    /// The heap of a rehearsal of ten million seeds. This takes minutes.
    Sketches,
}

impl Options {
    /// `full`, or `quick` under `--quick`.
    fn sized<T>(&self, full: T, quick: T) -> T {
        if self.quick { quick } else { full }
    }

    fn repetitions(&self) -> usize {
        self.sized(5, 1)
    }
}

fn run(options: &Options) -> Result {
    if let Some(seeds) = options.journals {
        return episodes::print_journals(seeds);
    } else if options.census {
        return town::print_census();
    }
    table::heading();
    for benchmark in Benchmark::value_variants() {
        if options.benchmarks.is_empty() || options.benchmarks.contains(benchmark) {
            match benchmark {
                Benchmark::Town => town::run(options),
                Benchmark::Growth => growth::run(options),
                Benchmark::Decisions => decisions::real_time(options),
                Benchmark::Full => decisions::full(options),
                Benchmark::Episodes => episodes::run(options),
                Benchmark::Packs => packs::run(options),
                Benchmark::Yarn => yarn::run(options),
                Benchmark::Crowd => crowd::ticks_and_heap(options),
                Benchmark::Scaling => crowd::scaling(options),
                Benchmark::Fair => crowd::fair::run(options),
                Benchmark::Allocations => crowd::allocations(options),
                Benchmark::Trees => trees::run(options),
                Benchmark::Lockstep => serving::lockstep(options),
                Benchmark::Walkers => serving::walkers(options),
                Benchmark::Director => director::run(options),
                Benchmark::Mediation => mediation::run(options),
                Benchmark::Talk => talk::run(options),
                Benchmark::Rehearsal => rehearsal::run(options),
                Benchmark::Sketches => rehearsal::memory(options),
            }?;
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
