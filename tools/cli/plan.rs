//! `greenroom plan`.

use crate::{Failure, OUT_OF_BUDGET, TEST_FAILED, colour, files, say};
use clap::Args;
use greenroom_narrative::{NoPlan, Solution};
use greenroom_planner::{Mode, Progress, Search};
use greenroom_script::{Pddl, PddlFile};
use greenroom_world::limits::{self, Limit};
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Instant,
};

/// What the fast mode spends on a cheaper plan than its first.
const POLISH: u64 = 2_000_000;
/// What is spent on the very cheapest plan for a scenario, unless that is insisted on.
const GLANCE: u64 = 20_000_000;

#[derive(Args)]
pub struct Options {
    /// A scenario, or a PDDL domain
    #[arg(value_name = "SCENARIO|DOMAIN")]
    first: PathBuf,
    /// A PDDL problem
    problem: Option<PathBuf>,
    /// Find a good plan quickly, and not the cheapest
    #[arg(long)]
    fast: bool,
    /// For a scenario: insist on the cheapest plan, as for PDDL
    #[arg(long, conflicts_with = "fast")]
    optimal: bool,
    /// For a scenario: print the plan that play begins with, its causal links, and the ruling on each attempt that would break one
    #[arg(long, conflicts_with_all = ["problem", "fast", "optimal", "stats"])]
    policy: bool,
    /// Also print the time that the search took, and the states that it expanded
    #[arg(long)]
    stats: bool,
    /// Give up after so many millions of units of work, of which a second holds about a hundred
    #[arg(long, value_name = "MILLIONS", default_value_t = 6_000)]
    budget: u64,
    /// For a scenario: the seed of its opening, and of the dice between equal plans
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "problem")]
    seed: u64,
    /// For a scenario: start from the givens of this test
    #[arg(long, value_name = "NAME", conflicts_with = "problem")]
    test: Option<String>,
}

impl Options {
    fn search(&self, task: &greenroom_planner::Task) -> (Progress, String) {
        let (start, budget) = (Instant::now(), self.budget.saturating_mul(1_000_000));
        let (insists, mut expanded, mut progress) =
            (self.optimal || self.problem.is_some(), 0, Progress::Unfinished);
        let optimal = (!self.fast)
            .then(|| (Mode::Optimal, if insists { budget } else { budget.min(GLANCE) }));
        let fast = (self.fast || !insists)
            .then(|| (Mode::Fast { old: Vec::new(), polish: POLISH }, budget));
        for (turn, (mode, budget)) in optimal.into_iter().chain(fast).enumerate() {
            let mut search = Search::new(task, mode);
            progress = search.advance_to(budget);
            (progress, expanded) = (
                search.best().map_or(progress, Progress::Found),
                expanded + search.effort().expanded,
            );
            if turn > 0 && matches!(progress, Progress::Found(_)) {
                say("note: there may be a cheaper plan than this; --optimal looks for it");
            }
            if progress != Progress::Unfinished {
                break;
            }
        }
        let seconds = start.elapsed().as_secs_f64();
        let stats = if self.stats {
            format!("; search_seconds = {seconds:.6}\n; expanded = {expanded}\n")
        } else {
            String::new()
        };
        (progress, stats)
    }
}

pub fn plan(options: &Options) -> Result<(), Failure> {
    match &options.problem {
        Some(problem) => plan_pddl(options, problem),
        None => plan_scenario(options),
    }
}

fn plan_scenario(options: &Options) -> Result<(), Failure> {
    if options.first.extension().is_some_and(|it| it.eq_ignore_ascii_case("pddl")) {
        return Err(Failure::Usage(
            "PDDL takes two files: the domain, and then the problem".into(),
        ));
    }
    let scenario = crate::load(&options.first)?;
    let mut story = match &options.test {
        Some(name) => crate::test::find(&scenario, name)?.story(options.seed),
        None => greenroom_runtime::Story::new(&scenario, options.seed),
    };
    let spec = &scenario.compiled().spec;
    if options.policy || spec.pool.goals.is_empty() {
        return plan_list(options, &mut story);
    }
    let list = if spec.goals.is_empty() { Ok(()) } else { plan_list(options, &mut story) };
    plan_pool(options, &story, !spec.goals.is_empty()).and(list)
}

/// A goal of the pool that has no plan is only dropped in play, and so is no failure here.
fn plan_pool(
    options: &Options,
    story: &greenroom_runtime::Story,
    follows_a_list: bool,
) -> Result<(), Failure> {
    for (nth, (heading, planning)) in
        greenroom_plan::Planning::of_the_pool(story).into_iter().enumerate()
    {
        writeln!(io::stdout(), "{}{heading}", if nth > 0 || follows_a_list { "\n" } else { "" })?;
        let (Some(planning), mut stats) = (planning, String::new()) else { continue };
        let search = |task: &_| {
            let progress;
            (progress, stats) = options.search(task);
            progress
        };
        let text = match planning.solve(options.optimal, search)? {
            Solution::Found { plan, cost, .. } => {
                format!("{}; cost = {cost}", planning.show(&plan))
            }
            Solution::None(NoPlan { why, limit: None }) => format!("; impossible: {why}"),
            Solution::None(NoPlan { why, .. }) => format!("; there may be a plan, but {why}"),
            Solution::Unfinished => {
                "; there may be a plan, but the search is out of --budget".into()
            }
        };
        write!(io::stdout(), "{text}\n{stats}")?;
    }
    Ok(())
}

fn plan_list(options: &Options, story: &mut greenroom_runtime::Story) -> Result<(), Failure> {
    let planning = greenroom_plan::Planning::of(story)?;
    let mut stats = String::new();
    let search = |task: &_| {
        let progress;
        (progress, stats) = options.search(task);
        progress
    };
    let solution = if options.policy {
        planning.as_in_play()
    } else {
        planning.solve(options.optimal, search)
    };
    match solution? {
        Solution::Found { plan, .. } if options.policy => {
            Ok(write!(io::stdout(), "{}", greenroom_plan::Planning::policy(story, &plan))?)
        }
        Solution::Found { plan, cost, is_cut } => {
            if is_cut {
                say("note: only a few of a crowd were considered; --optimal considers them all");
            }
            Ok(write!(io::stdout(), "{}; cost = {cost}\n{stats}", planning.show(&plan))?)
        }
        Solution::None(NoPlan { why, limit: None }) => give_up(Some(why), options, &stats),
        Solution::None(NoPlan { why, limit: Some(limit) }) => {
            let advice = match limit {
                Limit::CrowdCasts => Some("--optimal considers the whole crowd"),
                Limit::DirectorWork if options.policy => {
                    Some("without --policy it searches for longer")
                }
                _ => None,
            };
            write!(io::stdout(), "{stats}")?;
            Err(greenroom_plan::Planning::gave_up(&why, advice).into())
        }
        Solution::Unfinished => give_up(None, options, &stats),
    }
}

fn plan_pddl(options: &Options, problem: &Path) -> Result<(), Failure> {
    let [domain_bytes, problem_bytes] =
        [&options.first, problem].map(|path| files::read(path, limits::FILE_BYTES as u64));
    let pddl = Pddl::read(
        PddlFile { path: &options.first.to_string_lossy(), bytes: &domain_bytes? },
        PddlFile { path: &problem.to_string_lossy(), bytes: &problem_bytes? },
    )
    .map_err(|errors| {
        say(errors.render(colour()).trim_end());
        Failure::Exit(crate::BAD_INPUT)
    })?;
    if pddl.warnings.warnings() > 0 {
        say(pddl.warnings.render(colour()).trim_end());
    }
    let (progress, stats) = options.search(&pddl.task);
    if let (Progress::Impossible(_), Some(cost)) = (&progress, pddl.missing_cost()) {
        say(&format!(
            "note: an action whose cost has no value in :init cannot be taken, and {cost} has none"
        ));
    }
    match progress {
        Progress::Found(plan) => {
            let steps: String = plan.steps.iter().map(|&step| pddl.step(step) + "\n").collect();
            Ok(write!(io::stdout(), "{steps}; cost = {}\n{stats}", plan.cost)?)
        }
        Progress::Impossible(blamed) => give_up(
            Some(pddl.lack(blamed).map_or("no order of actions reaches the goal".into(), |lack| {
                format!("nothing can bring about {lack}")
            })),
            options,
            &stats,
        ),
        Progress::Unfinished => give_up(None, options, &stats),
    }
}

/// `why` is why there can be no plan, if that has been shown.
fn give_up(why: Option<String>, options: &Options, stats: &str) -> Result<(), Failure> {
    write!(io::stdout(), "{stats}")?;
    let hint = if options.fast || (options.problem.is_none() && !options.optimal) {
        ""
    } else {
        "--fast, or "
    };
    say(&why.as_ref().map_or_else(
        || format!("out of budget: the search gave up at the limit of {} million units of work, so there may yet be a plan; try {hint}a larger --budget", options.budget),
        |why| format!("impossible: {why}"),
    ));
    Err(Failure::Exit(if why.is_some() { TEST_FAILED } else { OUT_OF_BUDGET }))
}
