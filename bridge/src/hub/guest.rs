//! A peer that plays some of the story's characters: what it may send, and what it is told.

use super::PeerId;
use crate::{
    axes::Axes,
    protocol::{FromEngine, FromGreenroom, Id, ThingState},
    view::{PeerView, Pose},
};
use greenroom_runtime::{Outputs, Story, Vantage};
use greenroom_world::{Attempt, Family, InputMessage, KindId, Op, OpId, Reads, Reply, Tag, Thing};
use std::collections::BTreeMap;

pub(super) struct Guest {
    /// The characters that it plays. They go by name, since an edit in the studio may move them.
    pub(super) plays: Vec<String>,
    /// It asked for the lockstep clock.
    pub(super) is_lockstep: bool,
    /// Begins the tag of each of its inputs. No JSON does, so no other peer takes the reply for its own.
    mark: String,
    vantage: Vantage,
    /// What it has been told is in sight, with what that really is and where it was.
    shown: BTreeMap<Thing, (Thing, Option<Pose>)>,
}

/// The player whom a name stands for.
pub(super) fn player_called(story: &Story, name: &str) -> Result<Thing, String> {
    story.compiled().player(story.world().roster(), name).map_err(|it| it.brief())
}

impl Guest {
    pub(super) fn new(
        story: &Story,
        id: PeerId,
        names: &[String],
        is_lockstep: bool,
    ) -> Result<Self, String> {
        let name = |it: &String| Ok(story.world().def(player_called(story, it)?).name.to_string());
        let plays = names.iter().map(name).collect::<Result<_, String>>()?;
        let (vantage, shown) = Default::default();
        Ok(Self { plays, is_lockstep, mark: format!("@{}:", id.0), vantage, shown })
    }

    /// The tag for one of its inputs.
    pub(super) fn marked(&self, tag: &Tag) -> Tag {
        Some([&self.mark, tag.as_deref().unwrap_or_default()].concat().into())
    }

    fn owns(&self, thing: Thing) -> bool {
        self.vantage.own().contains(&thing)
    }

    fn refusal(&self) -> String {
        format!("this peer plays only {}", self.plays.join(" and "))
    }

    /// Checks that a name is that of one of its characters. None becomes its first.
    fn own_name(&self, story: &Story, who: Option<&str>) -> Result<String, String> {
        let name = who.or(self.plays.first().map(String::as_str)).unwrap_or_default();
        let found = story.compiled().find(story.world().roster(), name);
        found.filter(|&it| self.owns(it)).map(|_| name.into()).ok_or_else(|| self.refusal())
    }

    /// Why it may not attempt an act, if it may not.
    pub(super) fn objection(&self, story: &Story, Attempt { act, .. }: &Attempt) -> Option<String> {
        let args = match story.compiled().player_act(story.world().roster(), act) {
            Ok(act) => act.args,
            Err(error) => return Some(error.brief()),
        };
        if args.first().and_then(|it| it.constant()).is_none_or(|it| !self.owns(it.thing())) {
            return Some(self.refusal());
        }
        let is_named = args.iter().flat_map(|it| &it.ops).all(|op| op.describe().reads.is_empty());
        (!is_named).then(|| "a peer that plays must name each thing in its act".into())
    }

    fn check_question(&self, story: &Story, text: &str) -> Result<(), String> {
        let (expr, _) =
            story.compiled().question(story.world().roster(), text).map_err(|it| it.brief())?;
        let is_own =
            |at: OpId| matches!(expr.ops[at as usize], Op::Const(it) if self.owns(it.thing()));
        let is_known = |op: &Op| match *op {
            Op::Get { of, .. } | Op::Pair { a: of, .. } => is_own(of),
            _ => Reads::TIME.contains(op.describe().reads),
        };
        let why = || {
            format!("{}, and may ask only about their own properties and the time", self.refusal())
        };
        expr.ops.iter().all(is_known).then_some(()).ok_or_else(why)
    }

    /// A message of its own as it is to be obeyed, or why it is not.
    pub(super) fn vet(&self, story: &Story, mut message: FromEngine) -> Result<FromEngine, String> {
        match &mut message {
            FromEngine::Ask { expression: Some(text), .. }
            | FromEngine::Subscribe { expression: text } => self.check_question(story, text)?,
            FromEngine::Ask { who, .. } | FromEngine::Input(InputMessage::Withdraw { who }) => {
                *who = Some(self.own_name(story, who.as_deref())?)
            }
            FromEngine::Input(
                InputMessage::Pose { who, .. } | InputMessage::Relabel { who, .. },
            ) => {
                self.own_name(story, Some(who))?;
            }
            FromEngine::Input(InputMessage::Attempt(_)) | FromEngine::Unsubscribe { .. } => {}
            FromEngine::Hello(_) | FromEngine::Tick { .. } => {}
            _ => return Err(format!("{}, and only the engine may send this", self.refusal())),
        }
        Ok(message)
    }

    /// A thing in sight, under the name and with the look of what it is taken for.
    fn thing<'a>(
        &self,
        story: &'a Story,
        view: &PeerView<'a>,
        real: Thing,
    ) -> Option<ThingState<'a>> {
        let ThingState { name, label, kind, .. } = view.thing(self.vantage.seeming(real)?)?;
        let mut state = ThingState { name, label, kind, ..view.thing(real)? };
        if let Some(prop) = &mut state.prop {
            prop.holder = self
                .vantage
                .seeming(story.world().holder_of(real))
                .and_then(|it| story.name_of(it));
        }
        Some(state)
    }

    fn in_sight(&self, story: &Story) -> BTreeMap<Thing, (Thing, Option<Pose>)> {
        let posed = |(taken, real)| (taken, (real, Pose::of(story.model(), story.world(), real)));
        self.vantage.in_sight().into_iter().map(posed).collect()
    }

    /// Writes its welcome. `out` has the cues in flight.
    pub(super) fn welcome(&mut self, story: &Story, out: &Outputs, axes: Axes, to: &mut Vec<u8>) {
        let own = self.plays.iter().filter_map(|it| player_called(story, it).ok());
        self.vantage = Vantage::new(story, own.collect());
        self.shown = self.in_sight(story);
        let told = self.vantage.follow(story, out);
        let view = PeerView::new(story, &told, axes, false);
        let marks =
            story.world().roster().members(KindId::MARK).iter().filter_map(|&it| view.thing(it));
        let seen = self.shown.values().filter_map(|&(real, _)| self.thing(story, &view, real));
        view.welcome_to_play(self.vantage.own(), marks.chain(seen).collect()).write(to);
        view.write_cues(to);
        if story.is_over() {
            view.write_journal(to);
            view.ticked().write(to);
        }
    }

    /// Writes what its characters have perceived of the tick that has just been played.
    pub(super) fn show(&mut self, story: &Story, out: &Outputs, axes: Axes, to: &mut Vec<u8>) {
        let told = self.vantage.follow(story, out);
        let view = PeerView::new(story, &told, axes, false);
        for (tag, reply) in &out.replies {
            let own: Tag =
                tag.as_deref().and_then(|it| it.strip_prefix(&self.mark)).map(Into::into);
            if own.is_some() || matches!(reply, Reply::Ruling { who, .. } if self.owns(*who)) {
                PeerView::reply(Id::of(&own), reply).write(to);
            }
        }
        let now = self.in_sight(story);
        let before = std::mem::replace(&mut self.shown, now);
        let was = |taken: &Thing, real: Thing| before.get(taken).filter(|it| it.0 == real);
        for (&taken, &(real, _)) in &self.shown {
            if was(&taken, real).is_none() {
                self.thing(story, &view, real)
                    .into_iter()
                    .for_each(|it| FromGreenroom::Thing(it).write(to));
                continue;
            }
            out.relabelled.contains(&taken).then(|| view.relabelled(taken).write(to));
            out.inert_changes.contains(&real).then(|| view.inert(taken, real).write(to));
        }
        view.write_cues(to);
        for (&taken, &(real, pose)) in &self.shown {
            let Some((pose, (_, earlier))) = pose.zip(was(&taken, real)) else { continue };
            let is_its_own =
                self.owns(real) && !pose.moving && out.posed.contains(&(real, pose.at));
            if out.placed.contains(&real) || (Some(pose) != *earlier && !is_its_own) {
                view.pose(taken, &pose).write(to);
            }
        }
        // A door that is out of sight is still there, as it was last seen.
        let is_lost = |it: &&Thing| {
            !self.shown.contains_key(it) && story.world().def(**it).family != Family::Door
        };
        before.keys().filter(is_lost).for_each(|&it| view.pose(it, &Pose::nowhere()).write(to));
        view.write_journal(to);
    }
}
