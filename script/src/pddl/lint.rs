//! Warns of what is legal enough to plan with, but most likely a slip.

use super::{Lifted, lists::Item};
use greenroom_syntax::{Problem, Report};
use std::collections::HashSet;

/// `titles` are the `(domain …)` and `(problem …)` of the two files, and `sections` all that follows those.
pub(super) fn lint(titles: [&Item; 2], sections: &[&Item], lifted: &Lifted, report: &Report) {
    let all = |name| sections.iter().copied().filter(move |section| section.split().0 == name);
    let warn = |item: &Item, message: String, hint: &str| {
        report.add(Problem::Unused, item.span, message).hint(hint);
    };
    let own = titles[0].split().1.first().map_or("", |name| &name.word);
    if all(":domain").next().is_none() {
        warn(titles[1], "this problem names no domain".into(), &format!("add (:domain {own})"));
    }
    for named in all(":domain").flat_map(|it| it.split().1).filter(|it| it.word != own) {
        let message = format!("this problem names another domain, \"{}\"", named.word);
        warn(named, message, &format!("the domain that it is solved in is \"{own}\""));
    }
    let mut names = HashSet::new();
    for name in all(":action").filter_map(|it| it.split().1.first()) {
        if !names.insert(&name.word) {
            let message = format!("there is already an action \"{}\"", name.word);
            warn(name, message, "a plan will not say which is meant");
        }
    }
    let has_costs = lifted.actions.iter().any(|action| !action.costs.is_empty());
    match all(":metric").next() {
        None if has_costs => warn(
            titles[1],
            "this problem has no metric, so each action costs 1 and not what the domain says"
                .into(),
            "add (:metric minimize (total-cost))",
        ),
        Some(metric) if !has_costs => warn(
            metric,
            "no action increases (total-cost), so every plan costs 0".into(),
            "with no metric, the shortest plan is found",
        ),
        _ => {}
    }
}
