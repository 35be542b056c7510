//! The things that a guest has been shown, and the names by which it knows them.

use super::Guest;
use crate::view::Pose;
use greenroom_runtime::{Story, Vantage};
use greenroom_syntax::fold;
use greenroom_world::{Act, Bindings, Thing};
use std::collections::{BTreeMap, BTreeSet};

/// A thing in sight.
#[derive(Clone)]
pub(super) struct Sighting {
    /// What it is taken for.
    pub(super) taken: Thing,
    /// The name of that, with a number after it if another in sight has the name.
    pub(super) name: Box<str>,
    pub(super) pose: Option<Pose>,
}

/// All that is in sight, by what it really is.
pub(super) type Sightings = BTreeMap<Thing, Sighting>;

/// What is in sight now. Whatever was in sight `before`, and seems the same, keeps its name.
pub(super) fn look(story: &Story, vantage: &Vantage, before: &Sightings) -> Sightings {
    let (model, world) = (story.model(), story.world());
    let (mut now, mut newcomers) = (Sightings::new(), Vec::new());
    for (real, taken) in vantage.in_sight() {
        let pose = Pose::of(model, world, real);
        match before.get(&real).filter(|it| it.taken == taken) {
            Some(known) => _ = now.insert(real, Sighting { pose, ..known.clone() }),
            None => newcomers.push((real, taken, pose)),
        }
    }
    if newcomers.is_empty() {
        return now;
    }
    newcomers.sort_by_key(|(real, ..)| !vantage.own().contains(real));
    let mut used = BTreeSet::from_iter(now.values().map(|it| it.name.clone()));
    for (real, taken, pose) in newcomers {
        let plain = &world.def(taken).name;
        let numbered = (2..).map(|number| format!("{plain}_{number}"));
        let numbered = numbered.filter(|it| story.compiled().find(world.roster(), it).is_none());
        let mut names = [plain.to_string()].into_iter().chain(numbered).map(Box::<str>::from);
        let name = names.find(|it| used.insert(it.clone())).unwrap_or_default();
        now.insert(real, Sighting { taken, name, pose });
    }
    now
}

/// An act's text, with each argument given to `rename` by its index. None leaves one as it is.
pub(super) fn with_arguments<'a>(
    text: &str,
    mut rename: impl FnMut(usize, &str) -> Option<&'a str>,
) -> String {
    let parts = text.trim_end().strip_suffix(')').and_then(|it| it.split_once('('));
    let Some((action, arguments)) = parts else { return text.into() };
    let mut depth = 0;
    let arguments = arguments.split(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    });
    let arguments = arguments.map(str::trim).enumerate();
    let arguments = Vec::from_iter(arguments.map(|(at, it)| rename(at, it).unwrap_or(it)));
    format!("{action}({})", arguments.join(", "))
}

/// The act that a text names, with no thing for an argument that is not just a name.
pub(super) fn act_named(story: &Story, text: &str) -> Option<Act> {
    let template = story.compiled().act(story.world().roster(), text).ok()?;
    let mut cast = Bindings::default();
    for (slot, argument) in cast.0.iter_mut().zip(&template.args) {
        *slot = argument.constant().map(|it| it.thing()).unwrap_or_default();
    }
    Some(Act { action: template.action, cast })
}

impl Guest {
    /// The name by which it knows a thing, whether that is seen or only heard.
    pub(super) fn name_of<'a>(&'a self, story: &'a Story, real: Thing) -> &'a str {
        let unseen = || &*story.world().def(self.vantage.taken_for(story, real)).name;
        self.shown.get(&real).map_or_else(unseen, |it| &it.name)
    }

    /// The thing in sight that it knows by a name.
    pub(super) fn meant_by(&self, name: &str) -> Option<Thing> {
        let name = fold(name);
        self.shown.iter().find(|(_, it)| fold(&it.name) == name).map(|(&real, _)| real)
    }

    /// An act of the story's, in the names that it knows.
    pub(super) fn written(&self, story: &Story, text: &str) -> String {
        let Some(act) = act_named(story, text) else { return text.into() };
        with_arguments(text, |slot, _| {
            Vantage::needs_sight(story, &act, slot).then(|| self.name_of(story, act.cast.0[slot]))
        })
    }
}
