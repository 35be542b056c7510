//! Scenarios that are ready to play, from their files.

use crate::{
    Disk, Kept, Sources,
    compile::{self, FOUND},
    files::parse_file,
};
use greenroom_runtime::{
    Error, ErrorKind, Scenario,
    compiled::{Compiled, Move},
};
use greenroom_syntax::{Diagnostics, Report};
use greenroom_world::ActionId;
use std::path::Path;

/// Loads the scenario whose first file `sources` has at `path`.
pub fn load(path: &str, sources: &dyn Sources) -> Result<Scenario, Error> {
    let _span = tracing::debug_span!("load", path).entered();
    let compiled = compile::compile(path, sources);
    compiled.map(Scenario::new).map_err(|it| Error::from(it).with_kind(ErrorKind::BadScenario))
}

/// Loads a scenario from the disk: a file, or a folder that holds `scenario.xml`.
pub fn load_file(path: &Path) -> Result<Scenario, Error> {
    let file = if path.is_dir() { path.join("scenario.xml") } else { path.into() };
    let file = file.to_str().ok_or_else(|| {
        Error::new(ErrorKind::BadScenario, format!("the path {} is not Unicode", file.display()))
    })?;
    load(file, &Disk)
}

/// A scenario's set, cast and actions, with nothing that would happen by itself.
pub fn inert(scenario: &Scenario) -> Result<Scenario, Error> {
    recompile(scenario, compile::compile_inert)
}

/// A scenario with one more pattern, whose steps are `story`. [`sought`] gives its action.
pub fn finding(scenario: &Scenario, story: &str) -> Result<Scenario, Error> {
    recompile(scenario, |path, sources| compile::compile_with(path, sources, Some(story), |_| {}))
}

/// The action that stands for the pattern which [`finding`] added, if it did.
pub fn sought(scenario: &Scenario) -> Option<ActionId> {
    let compiled = scenario.compiled();
    let mut actions = compiled.patterns.iter().map(|(action, _)| *action);
    actions.find(|&it| &*compiled.model.action(it).name == FOUND)
}

fn recompile(
    scenario: &Scenario,
    compile: impl Fn(&str, &dyn Sources) -> Result<Compiled, Diagnostics>,
) -> Result<Scenario, Error> {
    let kept = Kept::of(scenario.compiled());
    Ok(Scenario::new(compile(kept.first(), &kept)?).in_language_at(scenario.language()))
}

/// Reads a `<moves>` file for a scenario. `path` is for messages.
pub fn moves(scenario: &Scenario, path: &str, bytes: &[u8]) -> Result<Vec<Move>, Error> {
    let (compiled, report) = (scenario.compiled(), Report::default());
    let cx = compiled.context(&compiled.roster, &report);
    let root = parse_file(path, bytes, "moves", &report);
    let moves = root.map(|root| compile::moves::moves(cx, &root));
    Ok(report.conclude(moves)?.0)
}
