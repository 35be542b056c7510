//! Plan decisions a second. A decision is the choice of the next primitive act.

#[cfg(feature = "peers")]
mod bae;
mod graph;
#[cfg(feature = "peers")]
mod gtpyhop;
mod ours;

use crate::{Options, Result, table, timing};
use graph::{Graph, SHAPES};
use ours::Rehearsal;

/// How many passes through a graph each planner is checked on.
const CHECKED_PASSES: usize = 50;

pub fn real_time(options: &Options) -> Result {
    #[cfg(feature = "peers")]
    let python = gtpyhop::Python::find(options)?;
    for graph in SHAPES.iter().map(Graph::grow) {
        let mut ours = Rehearsal::new(&graph, "realtime")?;
        let expected = graph.cheapest_first(CHECKED_PASSES);
        assert!(ours.acts.starts_with(&expected), "Greenroom chose other acts on {}", graph.name);
        #[cfg(feature = "peers")]
        compare(&graph, &mut ours, &python, options)?;
        #[cfg(not(feature = "peers"))]
        report(&graph, timing::rate(options, || ours.perform())?);
    }
    Ok(())
}

fn report(graph: &Graph, rate: f64) {
    let measure = format!("Decisions, {} ({} nodes): Greenroom", graph.name, graph.nodes);
    table::row(&measure, &table::per_second(rate));
}

#[cfg(feature = "peers")]
fn compare(
    graph: &Graph,
    ours: &mut Rehearsal,
    python: &gtpyhop::Python,
    options: &Options,
) -> Result {
    let bae = bae::measure(graph, &mut || ours.perform(), options)?;
    let gtpyhop = python.measure(graph, options)?;
    let measure = |what| format!("Decisions, {}: {what}", graph.name);
    report(graph, bae.rival);
    table::row(&measure("bevy_bae, planning only"), &table::per_second(bae.planning));
    table::row(&measure("bevy_bae, planning and executing"), &table::per_second(bae.executing));
    table::row(&measure("GTPyhop, planning only"), &table::per_second(gtpyhop));
    let ratio = bae.rival / bae.planning.max(bae.executing).max(gtpyhop);
    let figure = format!("{ratio:.2}×");
    table::judged(&measure("Greenroom over the fastest"), &figure, "at least 3×", ratio >= 3.0);
    Ok(())
}

pub fn full(options: &Options) -> Result {
    for graph in SHAPES.iter().map(Graph::grow) {
        let mut ours = Rehearsal::new(&graph, "full")?;
        graph.assert_least_cost(&ours.acts, CHECKED_PASSES);
        let rate = timing::rate(options, || ours.perform())?;
        let measure = format!("Decisions, {}: Greenroom, `search=\"full\"`", graph.name);
        table::row(&measure, &table::per_second(rate));
    }
    Ok(())
}
