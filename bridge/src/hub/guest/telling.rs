//! What a guest is told.

use super::{
    Guest, player_called,
    sightings::{Sighting, Sightings, look},
};
use crate::{
    axes::Axes,
    protocol::{Direction, FromGreenroom, Id, ThingState},
    view::{PeerView, Pose},
};
use greenroom_runtime::{Outputs, Story, Vantage};
use greenroom_world::{
    self as world, Event, Family, KindId, Operand, Reply, Tag, Thing, Utterance,
};

impl Guest {
    /// Writes its welcome. `out` has the cues in flight.
    pub(in crate::hub) fn welcome(
        &mut self,
        story: &Story,
        out: &Outputs,
        axes: Axes,
        to: &mut Vec<u8>,
    ) {
        let own = self.plays.iter().filter_map(|it| player_called(story, it).ok());
        self.vantage = Vantage::new(story, own.collect());
        self.shown = look(story, &self.vantage, &Sightings::new());
        let told = self.vantage.follow(story, out);
        let view = PeerView::new(story, &told, axes, false);
        let marks =
            story.world().roster().members(KindId::MARK).iter().filter_map(|&it| view.thing(it));
        let seen = self.shown.keys().filter_map(|&real| self.thing(story, &view, real));
        let is_seen = |it| self.shown.contains_key(&it);
        view.welcome_to_play(self.vantage.own(), marks.chain(seen).collect(), &is_seen).write(to);
        self.write_cues(story, &view, &told, to);
        if story.is_over() {
            self.write_journal(story, &told, to);
            view.ticked().write(to);
        }
    }

    /// Writes what its characters have perceived of the tick that has just been played.
    pub(in crate::hub) fn show(
        &mut self,
        story: &Story,
        out: &Outputs,
        axes: Axes,
        to: &mut Vec<u8>,
    ) {
        let told = self.vantage.follow(story, out);
        let view = PeerView::new(story, &told, axes, false);
        self.write_replies(story, out, to);
        let now = look(story, &self.vantage, &self.shown);
        let before = std::mem::replace(&mut self.shown, now);
        let same = |others: &Sightings, real: &Thing, it: &Sighting| {
            others.get(real).filter(|other| other.taken == it.taken).map(|other| other.pose)
        };
        for (real, it) in before.iter().filter(|(real, it)| same(&self.shown, real, it).is_none()) {
            // A door that is out of sight is still there, as it was last seen.
            if story.world().def(*real).family != Family::Door {
                view.pose(&it.name, &Pose::nowhere()).write(to);
            }
        }
        for (real, it) in &self.shown {
            let holder = self.shown.get_key_value(&story.world().holder_of(*real));
            // What somebody holds goes by their new name too.
            if holder
                .into_iter()
                .chain([(real, it)])
                .any(|(real, it)| same(&before, real, it).is_none())
            {
                let thing = self.thing(story, &view, *real);
                thing.into_iter().for_each(|it| FromGreenroom::Thing(it).write(to));
                continue;
            }
            out.relabelled
                .contains(&it.taken)
                .then(|| view.relabelled(&it.name, it.taken).write(to));
            out.inert_changes.contains(real).then(|| view.inert(&it.name, *real).write(to));
        }
        self.write_cues(story, &view, &told, to);
        for (&real, it) in &self.shown {
            let Some((pose, earlier)) = it.pose.zip(same(&before, &real, it)) else { continue };
            let is_its_own =
                self.owns(real) && !pose.moving && out.posed.contains(&(real, pose.at));
            if out.placed.contains(&real) || (Some(pose) != earlier && !is_its_own) {
                view.pose(&it.name, &pose).write(to);
            }
        }
        self.write_journal(story, &told, to);
    }

    /// A thing in sight, under the name and with the look of what it is taken for.
    fn thing<'a>(
        &'a self,
        story: &'a Story,
        view: &PeerView<'a>,
        real: Thing,
    ) -> Option<ThingState<'a>> {
        let Sighting { taken, name, .. } = self.shown.get(&real)?;
        let ThingState { label, kind, .. } = view.thing(*taken)?;
        let mut state = ThingState { name, label, kind, ..view.thing(real)? };
        if let Some(prop) = &mut state.prop {
            prop.holder = self.shown.get(&story.world().holder_of(real)).map(|it| &*it.name);
        }
        Some(state)
    }

    fn write_replies(&self, story: &Story, out: &Outputs, to: &mut Vec<u8>) {
        for (tag, reply) in &out.replies {
            let own: Tag =
                tag.as_deref().and_then(|it| it.strip_prefix(&self.mark)).map(Into::into);
            match reply {
                Reply::Ruling { who, act, objection, instead }
                    if own.is_some() || self.owns(*who) =>
                {
                    let allowed = objection.is_none() && instead.is_none();
                    let act = &self.written(story, act);
                    let instead = instead.as_ref().map(|it| self.written(story, it));
                    // The reason is about the truth, and may quote the scenario.
                    let (id, instead, why) = (Id::of(&own), instead.as_deref(), None);
                    FromGreenroom::Ruling { id, act, allowed, instead, why }.write(to);
                }
                Reply::Error(_) if own.is_some() => PeerView::reply(Id::of(&own), reply).write(to),
                Reply::Ruling { .. } | Reply::Error(_) => {}
            }
        }
    }

    /// The names for a line's speaker and hearer, where the line has them by name and not by a role.
    fn named_in<'a>(&'a self, story: &'a Story, said: &Utterance) -> [Option<&'a str>; 2] {
        let line = story.model().line(said.line);
        [line.by, line.to].map(|party| match party? {
            Operand::Named(real) => Some(self.name_of(story, real)),
            Operand::Role(_) => None,
        })
    }

    fn write_cues(&self, story: &Story, view: &PeerView, told: &Outputs, out: &mut Vec<u8>) {
        let known = |real: Thing| real.is_some().then(|| self.name_of(story, real));
        for cue in &told.journal.cues {
            let mut message = view.cue(cue);
            if let FromGreenroom::Cue { who, .. } | FromGreenroom::Cancel { who, .. } = &mut message
            {
                *who = self.name_of(story, cue.who);
            }
            if let FromGreenroom::Cue { direction, .. } = &mut message {
                let target = match cue.direction {
                    world::Direction::Say { utterance, .. } => self.named_in(story, &utterance)[1],
                    world::Direction::Walk { to, .. }
                    | world::Direction::Face { to, .. }
                    | world::Direction::Attach { to }
                    | world::Direction::Custom { to, .. } => known(to),
                    _ => None,
                };
                match direction {
                    Direction::Walk { to, .. } | Direction::Face { to, .. } => {
                        *to = target.unwrap_or(to)
                    }
                    Direction::Say { to, .. }
                    | Direction::Attach { to }
                    | Direction::Custom { to, .. } => *to = target.or(*to),
                    _ => {}
                }
            }
            message.write(out);
        }
    }

    fn write_journal(&self, story: &Story, told: &Outputs, to: &mut Vec<u8>) {
        for (entry, world::Entry { event, .. }) in told.entries(story).zip(&told.journal.entries) {
            let entry = match event {
                Event::Line(_, said) => entry.between(self.named_in(story, said)),
                _ => entry,
            };
            PeerView::write_entry(&entry, to);
        }
    }
}
