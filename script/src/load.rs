//! Scenarios that are ready to play, from their files.

use crate::{
    Disk, Kept, Sources,
    compile::{self, FOUND},
    files::{beside, parse_file},
    yarn::project::IMPLIED,
};
use greenroom_runtime::{
    Error, ErrorKind, Scenario,
    compiled::{Compiled, Move},
    pack,
};
use greenroom_syntax::{Diagnostics, Report};
use greenroom_world::{ActionId, limits};
use std::path::{Path, PathBuf};

/// Loads the scenario whose pack, or whose first file, `sources` has at `path`.
pub fn load(path: &str, sources: &dyn Sources) -> Result<Scenario, Error> {
    let _span = tracing::debug_span!("load", path).entered();
    // Whatever is called a pack is taken for one, so that damage to its first bytes is called that.
    let is_pack = |bytes: &Vec<u8>| pack::is_pack(bytes) || path.ends_with(".pack");
    if let Some(bytes) = sources.read(path).ok().filter(is_pack) {
        check_size(path, &bytes)?;
        return pack::read(path, &bytes);
    }
    let compiled = compile::compile(path, sources);
    compiled.map(Scenario::new).map_err(|it| Error::from(it).with_kind(ErrorKind::BadScenario))
}

/// The file that stands for a folder: its `scenario.xml`, or else its Yarn project, which may only be implied.
pub fn first_file(folder: &Path) -> PathBuf {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|it| it.path());
    let project = || files.filter(|it| it.extension().is_some_and(|it| it == "yarnproject")).min();
    let own = Some(folder.join("scenario.xml")).filter(|it| it.exists());
    own.or_else(project).unwrap_or_else(|| folder.join(IMPLIED.0))
}

/// Loads a scenario from the disk: a file, or a folder that holds `scenario.xml` or Yarn.
pub fn load_file(path: &Path) -> Result<Scenario, Error> {
    let file = if path.is_dir() { first_file(path) } else { path.into() };
    let file = file.to_str().ok_or_else(|| {
        Error::new(ErrorKind::BadScenario, format!("the path {} is not Unicode", file.display()))
    })?;
    load(file, &Disk)
}

/// A scenario's pack. Its files are named from the first one's folder, so it says nothing of where they were.
pub fn pack(scenario: &Scenario) -> Result<Vec<u8>, Error> {
    struct Beside(Kept);
    impl Sources for Beside {
        fn read(&self, path: &str) -> Result<Vec<u8>, String> {
            self.0.read(&beside(self.0.first(), path))
        }

        fn yarn_in(&self, folder: &str) -> Result<Vec<String>, String> {
            self.0.yarn_in(&beside(self.0.first(), folder))
        }

        fn identity(&self, path: &str) -> String {
            self.0.identity(&beside(self.0.first(), path))
        }
    }
    let files = Beside(Kept::of(scenario.compiled()));
    let first = files.0.first().rsplit(['/', '\\']).next().unwrap_or_default();
    let bytes = pack::write(&compile::compile(first, &files)?);
    check_size("its pack", &bytes).map(|()| bytes)
}

fn check_size(name: &str, pack: &[u8]) -> Result<(), Error> {
    if pack.len() > limits::PACK_BYTES {
        let message = format!("{name} is past the limit of {} bytes", limits::PACK_BYTES);
        return Err(Error::new(ErrorKind::BadScenario, message));
    }
    Ok(())
}

/// A scenario's set, cast and actions, with nothing that would happen by itself.
pub fn idle(scenario: &Scenario) -> Result<Scenario, Error> {
    recompile(scenario, compile::compile_idle)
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
    let compiled =
        Compiled { is_packed: scenario.compiled().is_packed, ..compile(kept.first(), &kept)? };
    Ok(Scenario::new(compiled).in_language_at(scenario.language()))
}

/// Reads a `<moves>` file for a scenario. `path` is for messages.
pub fn moves(scenario: &Scenario, path: &str, bytes: &[u8]) -> Result<Vec<Move>, Error> {
    let (compiled, report) = (scenario.compiled(), Report::default());
    let cx = compiled.context(&compiled.roster, &report);
    let root = parse_file(path, bytes, "moves", &report);
    let moves = root.map(|root| compile::moves::moves(cx, &root));
    Ok(report.conclude(moves)?.0)
}
