//! From a story to messages.

use crate::{
    Host, PROTOCOL,
    axes::Axes,
    json::{Json, Object},
};
use greenroom_world::{
    CueEvent, Direction, Fact, Family, FieldId, Model, Point, Reply, Tag, Thing, World,
};

/// Where something is, as peers are told it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    place: Thing,
    pub(crate) at: Point,
    facing: Point,
    pub(crate) moving: bool,
    closed: bool,
}

impl Pose {
    /// None for what has no pose of its own.
    pub(crate) fn of(model: &Model, world: &World, thing: Thing) -> Option<Self> {
        let closed = match world.def(thing).family {
            Family::Door => world.truth(model, Fact::property(FieldId::CLOSED, thing)).flag(),
            Family::Character | Family::Mark if !model.is_unseen(thing) => false,
            Family::Prop if world.holder_of(thing).is_none() => false,
            _ => return None,
        };
        let body = world.body(thing);
        let facing = match world.def(thing).family {
            Family::Mark => model.set.marks[&thing].facing,
            Family::Door => Some(through(world.layout(model), thing)),
            _ => None,
        };
        let (at, facing, moving) =
            (body.spot(world.now).point, facing.unwrap_or(body.facing), body.is_moving(world.now));
        Some(Self { place: world.sides_of(model, thing)[0], at, facing, moving, closed })
    }
}

/// Out of the first of a door's places, square to the wall that it is in.
fn through(set: &greenroom_world::Layout, door: Thing) -> Point {
    let way = set.way(set.doors[&door]);
    let place = set.place(way.places[0]);
    let out = way.mouths[0] - place.centre;
    if out.x.abs() * place.size.y > out.y.abs() * place.size.x {
        Point::new(out.x.signum(), 0.0, 0.0)
    } else {
        Point::new(0.0, out.y.signum(), 0.0)
    }
}

pub(crate) fn error(to: &mut Vec<u8>, tag: &Tag, message: &str, is_fatal: bool) {
    Object::message(to, "error").id(tag).put("message", message).put("fatal", is_fatal);
}

/// Tells one peer of the story, in its own axes.
pub(crate) struct Teller<'a, H> {
    pub(crate) host: &'a H,
    pub(crate) axes: Axes,
    pub(crate) performs: bool,
}

impl<H: Host> Teller<'_, H> {
    fn name(&self, thing: Thing) -> Option<&str> {
        thing.is_some().then(|| &*self.host.world().def(thing).name)
    }

    fn cue_name(&self, name: u32) -> &str {
        &self.host.model().cue_names[name as usize]
    }

    pub(crate) fn welcome(&self, to: &mut Vec<u8>, warnings: Option<&[String]>) {
        let (model, world, axes) = (self.host.model(), self.host.world(), &self.axes);
        let mut welcome = Object::message(to, "welcome");
        welcome
            .put("protocol", PROTOCOL)
            .put("title", self.host.title())
            .put("t", model.seconds(world.now));
        welcome.put("seed", world.seed).put("ticks_per_second", u64::from(model.ticks_per_second));
        if !self.performs {
            welcome.put("watching", true);
        }
        match &model.player {
            Some(player) => {
                let may = player.may.iter().map(|&action| &*model.action(action).name);
                Object::new(welcome.field("player"))
                    .put("who", self.name(player.thing))
                    .put("body", player.embodied)
                    .values("may", may);
            }
            None => _ = welcome.put("player", None::<bool>),
        }
        let things = || world.roster().things();
        welcome.list(
            "places",
            things().filter(|&thing| world.def(thing).family == Family::Place),
            |thing, to| {
                let (place, mut object) = (world.layout(model).place(thing), Object::new(to));
                object.put("name", self.name(thing)).put("label", &*self.host.label(thing));
                object
                    .put("at", axes.point(place.centre))
                    .put("size", axes.size(place.size))
                    .put("outdoors", place.outdoors);
                if place.carrier.is_some() {
                    object.put("inside", self.name(place.carrier));
                }
            },
        );
        welcome.list(
            "ways",
            world.layout(model).ways.iter().filter(|way| way.places[0] != way.places[1]),
            |way, to| {
                let mut object = Object::new(to);
                object
                    .values("between", way.places.map(|place| self.name(place)))
                    .values("mouths", way.mouths.map(|mouth| axes.point(mouth)));
                object.put("door", self.name(way.door)).put("see_through", way.see_through);
            },
        );
        welcome.list(
            "things",
            things().filter(|&thing| self.sort_of(thing).is_some()),
            |thing, to| self.describe(&mut Object::new(to), thing),
        );
        if let Some(warnings) = warnings {
            welcome.values("warnings", warnings.iter().map(String::as_str));
        }
    }

    fn sort_of(&self, thing: Thing) -> Option<&'static str> {
        match self.host.world().def(thing).family {
            Family::Character if !self.host.model().is_unseen(thing) => Some("character"),
            Family::Prop => Some("prop"),
            Family::Mark => Some("mark"),
            Family::Door => Some("door"),
            _ => None,
        }
    }

    pub(crate) fn thing(&self, to: &mut Vec<u8>, thing: Thing) {
        self.describe(&mut Object::message(to, "thing"), thing);
    }

    fn describe(&self, object: &mut Object, thing: Thing) {
        let (model, world) = (self.host.model(), self.host.world());
        let (def, body) = (world.def(thing), world.body(thing));
        object
            .put("name", &*def.name)
            .put("label", &*self.host.label(thing))
            .put("kind", &*model.schema.kind(def.kind).name)
            .put("is", self.sort_of(thing));
        let carried = Pose {
            place: world.place_of(thing),
            at: world.position(thing),
            facing: body.facing,
            moving: false,
            closed: false,
        };
        self.put_pose(object, thing, &Pose::of(model, world, thing).unwrap_or(carried));
        if def.family == Family::Prop {
            object.put("holder", self.name(world.holder_of(thing)));
        } else if def.family == Family::Character {
            let fields = model.schema.fields.iter().enumerate();
            let moods = fields.filter(|(_, field)| {
                field.mood().is_some() && model.schema.is_a(def.kind, field.owner)
            });
            object.put("moving", body.is_moving(world.now)).put("speed", self.speed(thing)).list(
                "moods",
                moods.map(|(index, _)| FieldId::at(index)),
                |mood, to| {
                    self.put_mood(
                        &mut Object::new(to),
                        mood,
                        world.truth(model, Fact::property(mood, thing)).number(),
                    );
                },
            );
        }
    }

    fn speed(&self, who: Thing) -> f64 {
        self.host.world().figure(self.host.model(), who).speed * self.axes.scale
    }

    fn put_pose(&self, object: &mut Object, thing: Thing, pose: &Pose) {
        let on_set = pose.place.is_some().then_some(pose);
        object
            .put("place", self.name(pose.place))
            .put("at", on_set.map(|pose| self.axes.point(pose.at)));
        object.put("facing", on_set.map(|pose| self.axes.direction(pose.facing)));
        if self.host.world().def(thing).family == Family::Door {
            object.put("closed", pose.closed);
        }
    }

    pub(crate) fn pose(&self, to: &mut Vec<u8>, thing: Thing, pose: &Pose) {
        let mut object = Object::message(to, "pose");
        self.put_pose(object.put("who", self.name(thing)), thing, pose);
        object.put("moving", pose.moving);
    }

    fn put_mood(&self, object: &mut Object, mood: FieldId, level: f64) {
        let (model, field) = (self.host.model(), self.host.model().schema.field(mood));
        let seconds = field
            .mood()
            .and_then(|mood| mood.ticks_to_rest(level))
            .map(|ticks| ticks * model.seconds(1));
        object
            .put("name", &*field.name)
            .put("icon", field.mood().and_then(|mood| mood.icon.as_deref()));
        object
            .put("level", level)
            .put("rest", field.mood().map_or(0.0, |mood| mood.rest))
            .put("seconds", seconds);
    }

    pub(crate) fn replies(&self, to: &mut Vec<u8>) {
        for (tag, reply) in self.host.played().replies {
            match reply {
                Reply::Error(message) if self.performs => error(to, tag, message, false),
                Reply::Error(_) => {}
                Reply::Ruling { act, objection, instead } => {
                    let mut ruling = Object::message(to, "ruling");
                    // A watcher could take the engine's id for one of its own.
                    ruling
                        .id(if self.performs { tag } else { &None })
                        .put("act", act.as_str())
                        .put("allowed", objection.is_none() && instead.is_none());
                    if let Some(instead) = instead {
                        ruling.put("instead", instead.as_str());
                    }
                    if let Some(why) = objection {
                        ruling.put("why", why.as_str());
                    }
                }
            }
        }
    }

    pub(crate) fn cues(&self, to: &mut Vec<u8>) {
        self.host.played().journal.cues.iter().for_each(|cue| self.cue(to, cue));
    }

    fn cue(&self, to: &mut Vec<u8>, cue: &CueEvent) {
        let (model, journal) = (self.host.model(), self.host.played().journal);
        let mut object = Object::message(
            to,
            if let Direction::Cancel = cue.direction { "cancel" } else { "cue" },
        );
        object.put("cue", cue.id).put("t", model.seconds(cue.tick)).put("who", self.name(cue.who));
        match cue.direction {
            Direction::Cancel => return,
            Direction::Walk { to, path } => {
                let path = path.of(&journal.points).iter().map(|&point| self.axes.point(point));
                object
                    .put("do", "walk")
                    .put("to", self.name(to))
                    .values("path", path)
                    .put("speed", self.speed(cue.who));
            }
            Direction::Face { to, facing } => {
                object
                    .put("do", "face")
                    .put("to", self.name(to))
                    .put("facing", self.axes.direction(facing));
            }
            Direction::Animate { name, lasts } => {
                object
                    .put("do", "animate")
                    .put("name", self.cue_name(name))
                    .put("seconds", model.seconds(lasts));
            }
            Direction::Say { utterance, lasts } => {
                let (line, spoken) = (model.line(utterance.line), self.host.word(&utterance));
                object
                    .put("do", "say")
                    .put("text", &*spoken.text)
                    .put("line", &*line.id)
                    .put("clip", &*spoken.clip);
                object.list("mentions", &spoken.mentions, |(text, about), to| {
                    Object::new(to).put("text", &**text).put("about", &**about);
                });
                object.put("to", line.to.and_then(|to| self.name(to.of(&utterance.cast))));
                object.put("narration", line.by.is_none()).put("seconds", model.seconds(lasts));
            }
            Direction::Offer { answers, default, lasts } => {
                let name = |act: &greenroom_world::Act| self.host.world().act_name(model, act);
                let answers = answers.of(&journal.answers);
                object.put("do", "offer").list("choices", answers, |(act, label), to| {
                    Object::new(to)
                        .put("act", &*name(act))
                        .put("text", &*self.host.word(label).text);
                });
                let default = answers.iter().find(|(act, _)| Some(act.action) == default);
                object.put("default", default.map(|(act, _)| name(act)).as_deref());
                object.put("seconds", lasts.map(|ticks| model.seconds(ticks)));
            }
            Direction::Attach { to } => _ = object.put("do", "attach").put("to", self.name(to)),
            Direction::Mood { mood, level } => self.put_mood(object.put("do", "mood"), mood, level),
            Direction::Custom { name, to, lasts, args, question } => {
                object
                    .put("do", self.cue_name(name))
                    .put("to", self.name(to))
                    .put("seconds", model.seconds(lasts));
                if question {
                    object.put("question", true);
                }
                let mut named = Object::new(object.field("args"));
                args.of(&journal.args)
                    .iter()
                    .for_each(|(name, value)| value.write(named.field(self.cue_name(*name))));
            }
        }
        let timeout = cue.timeout.filter(|_| self.performs);
        object.put("report", timeout.is_some());
        if let Some(ticks) = timeout {
            object.put("timeout", model.seconds(ticks));
        }
        if cue.signals != 0 {
            object.values(
                "signals",
                model.signal_lists[cue.signals as usize].iter().map(|&name| self.cue_name(name)),
            );
        }
    }

    pub(crate) fn journal(&self, to: &mut Vec<u8>) {
        for index in 0..self.host.played().journal.entries.len() {
            self.host.write_entry(index, Object::message(to, "journal").field("entry"));
        }
    }

    pub(crate) fn ticked(&self, to: &mut Vec<u8>) {
        Object::message(to, "ticked").put("t", self.host.model().seconds(self.host.world().now));
    }
}
