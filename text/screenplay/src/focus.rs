//! Which entries are worth telling: the action that matters, or all that one character takes in.

use greenroom_runtime::{Story, onlooker::takes_in};
use greenroom_world::{Act, Entry, Event, HashSet, KindId, Thing, limits::Limit};

/// Chooses the journal entries that are worth telling.
#[derive(Default)]
pub struct Focus {
    pub(crate) followed: Option<Thing>,
    /// Those of a crowd who have had a role in an event.
    featured: HashSet<Thing>,
    mistakes: HashSet<(Thing, [Thing; 2])>,
    /// Each is told the first time that it is reached.
    limits: HashSet<Limit>,
}

impl Focus {
    /// Whether someone's comings and goings, moods and setbacks are told.
    pub(crate) fn stands_out(&self, story: &Story, who: Thing) -> bool {
        !story.world().def(who).in_crowd || self.followed == Some(who)
    }

    pub(crate) fn forget(&mut self, things: &[Thing]) {
        self.followed.take_if(|who| things.contains(who));
        self.featured.retain(|who| !things.contains(who));
        self.mistakes.retain(|(who, [a, b])| ![who, a, b].iter().any(|it| things.contains(it)));
    }

    fn shows(&self, story: &Story, act: &Act, speaker: Option<Thing>) -> bool {
        let world = story.world();
        // In a story that has only crowds, they are all that there is to tell.
        let is_all_crowd =
            || world.roster().members(KindId::CHARACTER).iter().all(|&it| world.def(it).in_crowd);
        let stands_out =
            |who| self.featured.contains(&who) || self.followed == Some(who) || is_all_crowd();
        match self.followed {
            Some(who) if act.performer() == who => true,
            Some(who) if !takes_in(story, who, act, speaker) => false,
            _ => !world.is_background(story.model(), act, stands_out),
        }
    }

    /// Whether an entry is to be told. Give it every entry, in order.
    pub fn admits(&mut self, story: &Story, entry: &Entry) -> bool {
        let (model, world) = (story.model(), story.world());
        let is_in_sight =
            |who| self.followed.is_none_or(|it| it == who || world.perception(model).sees(it, who));
        match entry.event {
            Event::Act { act, .. } if model.action(act.action).event.is_some() => {
                self.featured.extend(act.cast.things());
                false
            }
            Event::Act { act, .. } if model.action(act.action).is_pattern => false,
            Event::Act { ref act, .. } => self.shows(story, act, None),
            Event::Line(action, ref utterance) => {
                let speaker = model.line(utterance.line).by.map(|by| by.of(&utterance.cast));
                self.shows(story, &Act { action, cast: utterance.cast }, speaker)
            }
            Event::Mistook { who, things, .. } => {
                self.followed.map_or(!world.def(who).in_crowd, |it| it == who)
                    && self.mistakes.insert((who, things))
            }
            Event::Mood { who, .. } => {
                is_in_sight(who) && (self.stands_out(story, who) || self.featured.contains(&who))
            }
            Event::Looking { who, .. } | Event::Stuck { who, .. } => {
                self.stands_out(story, who) && is_in_sight(who)
            }
            Event::Lapsed(goal) => self.followed.is_none_or(|it| it == goal.doer()),
            Event::Limit { limit, .. } => self.limits.insert(limit),
            Event::Pooled(goal, _) => self.followed.is_none_or(|it| goal.cast.0.contains(&it)),
            Event::NoPlan { .. } => self.followed.is_none(),
            _ => true,
        }
    }
}
