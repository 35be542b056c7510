//! Both planners against brute force, on seeded random AND/OR graphs.

mod brute_force;
mod graph;

use crate::support::{Random, play_seed};
use brute_force::{Progress, solutions};
use graph::{Features, Graph};
use greenroom::Scenario;

const GRAPHS: u64 = 400;

/// Each leaf that was played with whether it succeeded, and whether the plan finished.
fn perform(graph: &Graph, search: &str, seed: u64) -> (Vec<(usize, bool)>, bool) {
    let episode = play_seed(&Scenario::parse(&graph.xml(search)).unwrap(), seed, &[]);
    let leaf = |(_, act): (f64, String)| {
        let (succeeded, act) =
            act.strip_prefix("failed ").map_or((true, act.as_str()), |act| (false, act));
        Some((act.strip_prefix('a')?.strip_suffix("(hero)")?.parse().ok()?, succeeded))
    };
    let finished = episode.of_type("finished").count() == 1;
    assert_eq!(episode.of_type("stuck").count(), usize::from(!finished), "{}", graph.xml(search));
    (episode.acts().filter_map(leaf).collect(), finished)
}

/// Whether each leaf played was the next of some least-cost solution of what was then left, and the
/// plan was given up only when none was. A shared leaf may have been reached by several paths.
fn is_optimal(
    graph: &Graph,
    progress: &Progress,
    played: &[(usize, bool)],
    finished: bool,
) -> bool {
    let all = solutions(graph, progress);
    let Some(least) = all.iter().map(|solution| solution.cost).min() else {
        return played.is_empty() && !finished;
    };
    all.iter().filter(|solution| solution.cost == least).any(|solution| {
        let mut progress = progress.clone();
        for (step, (leaf, path)) in solution.leaves.iter().enumerate() {
            match played.get(step) {
                Some(&(actual, true)) if actual == *leaf => progress.succeed(graph, *leaf, path),
                Some(&(actual, false)) if actual == *leaf => {
                    progress.futile.push(path.clone());
                    return is_optimal(graph, &progress, &played[step + 1..], finished);
                }
                _ => return false,
            }
        }
        finished && played.len() == solution.leaves.len()
    })
}

/// How many of the graphs `search` plays at least cost, and how many of them it finishes.
fn score(features: Features, search: &str) -> (u64, u64) {
    (0..GRAPHS).fold((0, 0), |(optimal, solved), seed| {
        let graph = Graph::random(&mut Random::new(seed), features);
        let (played, finished) = perform(&graph, search, seed);
        let is_optimal = is_optimal(&graph, &Progress::default(), &played, finished);
        assert!(
            is_optimal || search != "full",
            "graph {seed} played {played:?}:\n{}",
            graph.xml(search)
        );
        (optimal + u64::from(is_optimal), solved + u64::from(finished))
    })
}

#[test]
fn a_full_search_costs_what_brute_force_finds() {
    for (effects, failures, dones) in [
        (false, false, false),
        (true, false, false),
        (true, false, true),
        (false, true, false),
        (true, true, false),
    ] {
        let (_, solved) = score(Features { effects, failures, dones }, "full");
        assert!(
            (GRAPHS / 3..GRAPHS).contains(&solved),
            "the graphs should be neither all easy nor all hopeless: {solved}"
        );
    }
}

#[test]
fn that_comparison_catches_a_planner_that_does_not_look_ahead() {
    let (optimal, _) = score(Features { effects: true, failures: false, dones: false }, "realtime");
    assert!(optimal < GRAPHS * 9 / 10, "{optimal}");
}

#[test]
fn without_effects_realtime_finishes_whenever_a_solution_is_left() {
    let mut after_a_failure = 0;
    for seed in 0..GRAPHS * 2 {
        let graph = Graph::random(
            &mut Random::new(seed),
            Features { effects: false, failures: true, dones: seed % 2 == 0 },
        );
        let is_sound = |solution: &brute_force::Solution| {
            solution.leaves.iter().all(|(leaf, _)| !graph.leaves[*leaf].fails)
        };
        let (played, finished) = perform(&graph, "realtime", seed);
        assert_eq!(
            finished,
            solutions(&graph, &Progress::default()).iter().any(is_sound),
            "graph {seed}:\n{}",
            graph.xml("realtime")
        );
        after_a_failure += u64::from(finished && played.iter().any(|(_, succeeded)| !succeeded));
    }
    assert!(after_a_failure > GRAPHS / 10, "{after_a_failure}");
}
