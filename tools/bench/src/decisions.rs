//! Plan decisions a second. A decision is the choice of the next primitive act.

#[cfg(feature = "peers")]
mod bae;
mod graph;
#[cfg(feature = "peers")]
mod gtpyhop;
mod mind;
mod ours;

use crate::{Options, Result, table, timing};
use graph::{Costs, Graph, SHAPES};
use mind::Planner;
use ours::Rehearsal;

/// How many passes through a graph each planner is checked on.
const CHECKED_PASSES: usize = 50;

/// Each shape with constant costs, and again with costs that must make a difference to what is chosen.
fn graphs() -> impl Iterator<Item = Graph> {
    SHAPES.iter().flat_map(|shape| {
        let both = [Costs::Constants, Costs::Expressions].map(|costs| Graph::grow(shape, costs));
        let [plain, swayed] = both.each_ref().map(|graph| graph.passes(CHECKED_PASSES));
        assert_ne!(plain, swayed, "the flags sway no choice in {}", both[1].name);
        both
    })
}

pub fn real_time(options: &Options) -> Result {
    #[cfg(feature = "peers")]
    let python = gtpyhop::Python::find(options)?;
    for graph in graphs() {
        graph.assert_passes_differ(CHECKED_PASSES);
        let mut ours = Rehearsal::new(&graph, "realtime")?;
        let expected = graph.cheapest_first(CHECKED_PASSES);
        assert!(ours.acts.starts_with(&expected), "Greenroom chose other acts on {}", graph.name);
        let mut planner = Planner::new(&graph)?;
        planner.decide()?;
        assert!(
            planner.acts().starts_with(&expected),
            "the planner alone chose other acts on {}",
            graph.name
        );
        let ours: [timing::Batch; 2] = [&mut || planner.decide(), &mut || ours.perform()];
        #[cfg(feature = "peers")]
        compare(&graph, ours, &python, options)?;
        #[cfg(not(feature = "peers"))]
        report(&graph, timing::rates(options, ours)?);
    }
    Ok(())
}

fn report(graph: &Graph, [planning, performing]: [f64; 2]) {
    let measure =
        format!("Decisions, {} ({} nodes): Greenroom, planning only", graph.name, graph.nodes);
    table::row(&measure, &table::per_second(planning));
    let measure = format!("Decisions, {}: Greenroom, planning and performing", graph.name);
    table::row(&measure, &table::per_second(performing));
}

#[cfg(feature = "peers")]
fn compare(
    graph: &Graph,
    ours: [timing::Batch; 2],
    python: &gtpyhop::Python,
    options: &Options,
) -> Result {
    let bae = bae::measure(graph, ours, options)?;
    let gtpyhop = python.measure(graph, options)?;
    let measure = |what| format!("Decisions, {}: {what}", graph.name);
    report(graph, bae.rivals);
    table::row(&measure("bevy_bae, planning only"), &table::per_second(bae.planning));
    table::row(&measure("bevy_bae, planning and executing"), &table::per_second(bae.executing));
    table::row(&measure("GTPyhop, planning only"), &table::per_second(gtpyhop));
    let ratio = bae.rivals[0] / bae.planning.max(bae.executing).max(gtpyhop);
    table::judged(
        &measure("planning, over the fastest peer's"),
        &format!("{ratio:.2}×"),
        "at least 3×",
        ratio >= 3.0,
    );
    let ratio = bae.rivals[1] / bae.executing;
    table::judged(
        &measure("planning and performing, over bevy_bae's"),
        &format!("{ratio:.2}×"),
        "at least 2×",
        ratio >= 2.0,
    );
    Ok(())
}

pub fn full(options: &Options) -> Result {
    for graph in graphs().filter(|graph| graph.costs == Costs::Constants) {
        let mut ours = Rehearsal::new(&graph, "full")?;
        graph.assert_least_cost(&ours.acts, CHECKED_PASSES);
        let rate = timing::rate(options, || ours.perform())?;
        let measure = format!("Decisions, {}: Greenroom, `search=\"full\"`", graph.name);
        table::row(&measure, &table::per_second(rate));
    }
    Ok(())
}
