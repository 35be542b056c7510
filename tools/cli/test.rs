//! `greenroom test`.

use crate::{
    Failure, TEST_FAILED, exit_code, junit, load,
    output::{self, Kind, Output},
    say, shell,
};
use clap::Args;
use greenroom_runtime::{Scenario, Test, Verdict, threads};
use greenroom_syntax::parse_seeds;
use std::{
    io::{self, Write},
    ops::RangeInclusive,
    path::PathBuf,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Instant,
};

#[derive(Args)]
pub struct Options {
    /// A file, a folder, or the name of a stock scenario
    scenario: PathBuf,
    /// Use these seeds, both ends included, in place of each test's own
    #[arg(long, value_name = "A..B", value_parser = parse_seeds)]
    seeds: Option<RangeInclusive<u64>>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Also write the results to this file, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Run only the test of this name
    #[arg(long, value_name = "NAME")]
    test: Option<String>,
}

pub struct Outcome<'a> {
    pub name: &'a str,
    pub seconds: f64,
    /// 0 if it passed.
    pub code: u8,
    pub report: String,
}

pub fn find<'a>(scenario: &'a Scenario, name: &str) -> Result<Test<'a>, Failure> {
    scenario.tests().find(|test| test.name() == name).ok_or_else(|| {
        let names: String = scenario.tests().map(|test| format!("\n  {}", test.name())).collect();
        Failure::Usage(format!(
            "there is no test {name:?}; the scenario has {}{names}",
            scenario.tests().len()
        ))
    })
}

pub fn test(options: &Options) -> Result<(), Failure> {
    let junit = Output::optional(options.junit.as_deref(), Kind::Junit)?;
    output::check_distinct(&junit, std::slice::from_ref(&options.scenario))?;
    let suite = options.scenario.to_string_lossy();
    // Even if this run is killed, the last one's report must not be taken for its own.
    if let Some(junit) = junit.as_ref().filter(|it| !it.is_stream()) {
        report_error(junit, &suite, "error: the tests were begun, and have not finished")?;
    }
    let result = run_tests(options, junit.as_ref());
    if let (Some(junit), Err(failure @ (Failure::Usage(_) | Failure::Story(_)))) = (&junit, &result)
    {
        // The first failure is the one to tell of.
        let _ = report_error(junit, &suite, &failure.describe(false));
    }
    result
}

fn report_error(junit: &Output, suite: &str, why: &str) -> Result<(), Failure> {
    junit.write(junit::of_error(suite, why)?.as_bytes()).map(drop)
}

fn run_tests(options: &Options, junit: Option<&Output>) -> Result<(), Failure> {
    let scenario = load(&options.scenario)?;
    let tests = match &options.test {
        Some(name) => vec![find(&scenario, name)?],
        None => scenario.tests().collect(),
    };
    if tests.is_empty() {
        say("warning: this scenario has no <test>");
    }

    // A closed pipe must not turn a failing test into success, so the tests go on without it.
    let mut printed = Ok(());
    let mut print = |text: &str| {
        printed =
            std::mem::replace(&mut printed, Ok(())).and_then(|()| writeln!(io::stdout(), "{text}"))
    };
    let mut outcomes = Vec::new();
    for test in tests {
        let (seeds, started) =
            (options.seeds.clone().unwrap_or_else(|| test.seeds()), Instant::now());
        let verdict = play(test, seeds.clone(), threads::size(options.jobs))?;
        let (code, report) = judge(options, test.name(), &verdict);
        print(&format!(
            "{} {} (seeds {}..{})",
            if code == 0 { "ok    " } else { "FAILED" },
            test.name(),
            seeds.start(),
            seeds.end()
        ));
        report.lines().for_each(|line| print(&format!("       {line}")));
        outcomes.push(Outcome {
            name: test.name(),
            seconds: started.elapsed().as_secs_f64(),
            code,
            report,
        });
    }
    let failed = outcomes.iter().filter(|outcome| outcome.code != 0).count();
    print(&format!("\n{} passed, {failed} failed", outcomes.len() - failed));
    if let Some(junit) = junit {
        junit.write(junit::of(scenario.title(), &outcomes)?.as_bytes())?;
    }
    match outcomes.iter().map(|outcome| outcome.code).max() {
        Some(code @ 1..) => Err(Failure::Exit(code)),
        _ => Ok(printed?),
    }
}

fn play(test: Test, seeds: RangeInclusive<u64>, jobs: usize) -> Result<Verdict, Failure> {
    let (seeds, stop) = (Mutex::new(seeds), AtomicBool::new(false));
    let next = || seeds.lock().ok()?.next().filter(|_| !stop.load(Relaxed));
    let verdicts = threads::share(jobs, &stop, || test.run(std::iter::from_fn(next)))
        .map_err(|error| Failure::Usage(format!("cannot start the jobs: {error}")))?;
    Ok(verdicts.into_iter().fold(test.run([]), Verdict::merge))
}

/// A test's exit code, and what went wrong.
fn judge(options: &Options, name: &str, verdict: &Verdict) -> (u8, String) {
    let tell = |seed: u64, what: &str| {
        format!(
            "{what}\nto see it: {}\n",
            shell::run_again(&options.scenario, Some(seed), Some(name))
        )
    };
    match verdict.error() {
        Some((seed, error)) => (exit_code(error), tell(seed, &error.render(false))),
        None if verdict.passed() => (0, String::new()),
        None => (
            TEST_FAILED,
            verdict.failures().iter().map(|failure| tell(failure.seed, &failure.message)).collect(),
        ),
    }
}
