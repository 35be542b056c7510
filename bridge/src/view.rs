//! From a story to the messages that one peer is sent.

use crate::{
    axes::Axes,
    protocol::{
        CharacterState, Direction, DoorState, FromGreenroom, Id, Markup, Mention, Mood,
        OfferChoice, Place, Player, PropState, Seconds, Sort, ThingState, Unavailable, VERSION,
        Version, Way,
    },
};
use greenroom_runtime::{Entry, Outputs, Story};
use greenroom_text::{Mark, Wording};
use greenroom_world::{
    self as world, CueEvent, Fact, Family, FieldId, Layout, Model, Point, Reply, Thing, Tick, World,
};

/// Where something is, as peers are told it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    place: Thing,
    pub(crate) at: Point,
    facing: Point,
    pub(crate) moving: bool,
    /// For a door.
    closed: Option<bool>,
}

impl Pose {
    pub(crate) fn nowhere() -> Self {
        let (at, facing) = Default::default();
        Self { place: Thing::NONE, at, facing, moving: false, closed: None }
    }

    /// None for what has no pose of its own.
    pub(crate) fn of(model: &Model, world: &World, thing: Thing) -> Option<Self> {
        let closed = match world.def(thing).family {
            Family::Door => Some(world.truth(model, Fact::property(FieldId::CLOSED, thing)).flag()),
            Family::Character | Family::Mark if !model.is_unseen(thing) => None,
            Family::Prop if world.holder_of(thing).is_none() => None,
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
fn through(set: &Layout, door: Thing) -> Point {
    let way = set.way(set.doors[&door]);
    let place = set.place(way.places[0]);
    let out = way.mouths[0] - place.centre;
    if out.x.abs() * place.size.y > out.y.abs() * place.size.x {
        Point::new(out.x.signum(), 0.0, 0.0)
    } else {
        Point::new(0.0, out.y.signum(), 0.0)
    }
}

/// The names and phrases in a worded line, each with what it stands for.
pub fn mentions(story: &Story, wording: &Wording) -> Vec<Mention> {
    let mention = |it: &greenroom_text::Mention| Mention {
        text: wording.text[it.bytes.clone()].into(),
        about: story.notation().topic(&it.of),
    };
    wording.mentions.iter().map(mention).collect()
}

fn markup(wording: &Wording) -> Vec<Markup> {
    let count = |text: &str| text.chars().count() as u32;
    let markup = |Mark { name, bytes, properties }| Markup {
        name,
        start: count(&wording.text[..bytes.start]),
        length: count(&wording.text[bytes]),
        properties,
    };
    wording.marks.iter().cloned().map(markup).collect()
}

/// A story as one peer sees it, in that peer's axes.
pub(crate) struct PeerView<'a> {
    story: &'a Story,
    model: &'a Model,
    world: &'a World,
    /// What was last played.
    out: &'a Outputs,
    axes: Axes,
    performs: bool,
}

impl<'a> PeerView<'a> {
    pub(crate) fn new(story: &'a Story, out: &'a Outputs, axes: Axes, performs: bool) -> Self {
        Self { story, model: story.model(), world: story.world(), out, axes, performs }
    }

    pub(crate) fn name(&self, thing: Thing) -> &'a str {
        &self.world.def(thing).name
    }

    fn cue_name(&self, name: u32) -> &'a str {
        &self.model.cue_names[name as usize]
    }

    fn seconds(&self, ticks: Tick) -> Seconds {
        Seconds(self.model.seconds(ticks))
    }

    fn speed(&self, who: Thing) -> f64 {
        self.world.body_params(self.model, who).speed * self.axes.scale
    }

    pub(crate) fn welcome(&self, warnings: Option<&'a [String]>) -> FromGreenroom<'a> {
        let roster = self.world.roster();
        let things =
            roster.things().filter(|&it| !roster.is_forgotten(it)).filter_map(|it| self.thing(it));
        let players = Vec::from_iter(self.model.players.iter().map(|it| it.thing));
        self.greeting(
            &players,
            (things.collect(), &|_| true),
            (self.world.seed, !self.performs),
            warnings,
        )
    }

    /// The welcome of a peer that plays these characters. It is not given the seed, from which all could be worked out.
    pub(crate) fn welcome_to_play(
        &self,
        own: &[Thing],
        things: Vec<ThingState<'a>>,
        is_seen: &dyn Fn(Thing) -> bool,
    ) -> FromGreenroom<'a> {
        self.greeting(own, (things, is_seen), (0, false), None)
    }

    fn greeting(
        &self,
        players: &[Thing],
        (things, is_seen): (Vec<ThingState<'a>>, &dyn Fn(Thing) -> bool),
        (seed, watching): (u64, bool),
        warnings: Option<&'a [String]>,
    ) -> FromGreenroom<'a> {
        let Self { model, world, axes, .. } = *self;
        let layout = world.layout(model);
        let players = || {
            players.iter().filter_map(|&it| model.player(it)).map(|player| Player {
                who: self.name(player.thing),
                body: player.embodied,
                may: player.may.iter().map(|&action| &*model.action(action).name).collect(),
            })
        };
        // A place that is inside a prop is wherever the prop is.
        let is_secret = |place| {
            Some(layout.place(place).carrier).is_some_and(|it| it.is_some() && !is_seen(it))
        };
        let place = |thing| {
            let place = layout.place(thing);
            Place {
                name: self.name(thing),
                label: self.story.phrasebook().label(thing),
                at: axes.point(if is_secret(thing) { Point::default() } else { place.centre }),
                size: axes.size(place.size),
                outdoors: place.outdoors,
                inside: self.story.name_of(place.carrier),
            }
        };
        let places =
            world.roster().things().filter(|&thing| world.def(thing).family == Family::Place);
        let ways = layout.ways.iter().filter(|way| way.places[0] != way.places[1]);
        let ways = ways.filter(|way| !way.places.into_iter().any(is_secret)).map(|way| Way {
            between: way.places.map(|place| self.name(place)),
            mouths: way.mouths.map(|mouth| axes.point(mouth)),
            door: self.story.name_of(way.door),
            see_through: way.see_through,
        });
        FromGreenroom::Welcome {
            protocol: Version(VERSION),
            title: self.story.scenario().title(),
            t: self.seconds(world.now),
            seed,
            ticks_per_second: model.ticks_per_second,
            watching,
            player: players().next(),
            players: players().collect(),
            places: places.map(place).collect(),
            ways: ways.collect(),
            things,
            warnings,
        }
    }

    /// None for what an engine does not show.
    pub(crate) fn thing(&self, thing: Thing) -> Option<ThingState<'a>> {
        let Self { model, world, .. } = *self;
        let (def, body) = (world.def(thing), world.body(thing));
        let is = match def.family {
            Family::Character if !model.is_unseen(thing) => Sort::Character,
            Family::Prop => Sort::Prop,
            Family::Mark => Sort::Mark,
            Family::Door => Sort::Door,
            _ => return None,
        };
        let pose = Pose::of(model, world, thing).unwrap_or(Pose {
            place: world.place_of(thing),
            at: world.position(thing),
            facing: body.facing,
            moving: false,
            closed: None,
        });
        let mood = |fact: Fact| self.mood(fact.field, world.truth(model, fact).number());
        let place = self.story.name_of(pose.place);
        Some(ThingState {
            name: &def.name,
            label: self.story.phrasebook().label(thing),
            kind: &model.schema.kind(def.kind).name,
            is,
            place,
            at: place.map(|_| self.axes.point(pose.at)),
            facing: place.map(|_| self.axes.direction(pose.facing)),
            door: pose.closed.map(|closed| DoorState { closed }),
            prop: (is == Sort::Prop)
                .then(|| PropState { holder: self.story.name_of(world.holder_of(thing)) }),
            character: (is == Sort::Character).then(|| CharacterState {
                moving: body.is_moving(world.now),
                inert: world.is_inert(model, thing),
                speed: self.speed(thing),
                moods: self.story.moods_of(thing).map(mood).collect(),
            }),
        })
    }

    #[inline]
    pub(crate) fn pose(&self, who: &'a str, pose: &Pose) -> FromGreenroom<'a> {
        let place = self.story.name_of(pose.place);
        FromGreenroom::Pose {
            who,
            place,
            at: place.map(|_| self.axes.point(pose.at)),
            facing: place.map(|_| self.axes.direction(pose.facing)),
            closed: pose.closed,
            moving: pose.moving,
        }
    }

    fn mood(&self, mood: FieldId, level: f64) -> Mood<'a> {
        let field = self.model.schema.field(mood);
        let ticks = field.mood().and_then(|mood| mood.ticks_to_rest(level));
        Mood {
            name: &field.name,
            icon: field.mood().and_then(|mood| mood.icon.as_deref()),
            level,
            rest: field.mood().map_or(0.0, |mood| mood.rest),
            seconds: ticks.map(|ticks| Seconds(ticks * self.model.seconds(1))),
        }
    }

    pub(crate) fn relabelled(&self, who: &'a str, thing: Thing) -> FromGreenroom<'a> {
        FromGreenroom::Relabelled { who, label: self.story.phrasebook().label(thing) }
    }

    pub(crate) fn inert(&self, who: &'a str, thing: Thing) -> FromGreenroom<'a> {
        FromGreenroom::Inert { who, inert: self.world.is_inert(self.model, thing) }
    }

    pub(crate) fn reply(id: Option<Id<'a>>, reply: &'a Reply) -> FromGreenroom<'a> {
        match reply {
            Reply::Error(message) => FromGreenroom::Error { id, message, fatal: false },
            Reply::Ruling { act, objection, instead, .. } => {
                let (instead, why) = (instead.as_deref(), objection.as_deref());
                let allowed = why.is_none() && instead.is_none();
                FromGreenroom::Ruling { id, act, allowed, instead, why }
            }
        }
    }

    pub(crate) fn write_replies(&self, to: &mut Vec<u8>) {
        for (tag, reply) in &self.out.replies {
            // A watcher could take the engine's id for one of its own. A tag that is no id is a guest's.
            let id = Id::of(tag).filter(|_| self.performs);
            let is_own = self.performs && id.is_some() == tag.is_some();
            if is_own || matches!(reply, Reply::Ruling { .. }) {
                Self::reply(id, reply).write(to);
            }
        }
    }

    pub(crate) fn write_cues(&self, to: &mut Vec<u8>) {
        self.out.journal.cues.iter().for_each(|cue| self.cue(cue).write(to));
    }

    pub(crate) fn cue(&self, event: &CueEvent) -> FromGreenroom<'a> {
        let (cue, t, who) = (event.id, self.seconds(event.tick), self.name(event.who));
        let Some(direction) = self.direction(event) else {
            return FromGreenroom::Cancel { cue, t, who };
        };
        let timeout = event.timeout.filter(|_| self.performs).map(|ticks| self.seconds(ticks));
        let signals = match event.signals {
            0 => &[][..],
            list => &self.model.signal_lists[list as usize],
        };
        let signals = signals.iter().map(|&name| self.cue_name(name)).collect();
        FromGreenroom::Cue { cue, t, who, direction, report: timeout.is_some(), timeout, signals }
    }

    /// None for a cancellation.
    fn direction(&self, cue: &CueEvent) -> Option<Direction<'a>> {
        let (journal, book) = (&self.out.journal, self.story.phrasebook());
        Some(match cue.direction {
            world::Direction::Cancel => return None,
            world::Direction::Walk { to, path } => Direction::Walk {
                to: self.name(to),
                path: path.of(&journal.points).iter().map(|&at| self.axes.point(at)).collect(),
                speed: self.speed(cue.who),
                anywhere: path.of(&journal.points).last().is_some_and(|&end| {
                    self.world.def(to).family == Family::Place
                        && self.world.layout(self.model).place_at(end, to) == Some(to)
                }),
            },
            world::Direction::Face { to, facing } => {
                Direction::Face { to: self.name(to), facing: self.axes.direction(facing) }
            }
            world::Direction::Animate { name, lasts } => {
                Direction::Animate { name: self.cue_name(name), seconds: self.seconds(lasts) }
            }
            world::Direction::Say { utterance, lasts } => {
                let (line, wording) = (self.model.line(utterance.line), book.line(&utterance));

                Direction::Say {
                    mentions: mentions(self.story, &wording),
                    tags: line.tags.iter().map(|it| &**it).collect(),
                    markup: markup(&wording),
                    text: wording.text,
                    line: &line.id,
                    clip: book.clip(&utterance),
                    to: self.story.name_of(line.parties(&utterance.cast)[1]),
                    narration: line.by.is_none(),
                    seconds: self.seconds(lasts),
                }
            }
            world::Direction::Offer { answers, default, lasts } => {
                let (notation, answers) = (self.story.notation(), answers.of(&journal.answers));
                let choice = |it: &world::Offering| OfferChoice {
                    act: notation.act(&it.act),
                    text: book.offering(it),
                    tags: it
                        .label
                        .iter()
                        .flat_map(|it| &self.model.line(it.line).tags)
                        .map(|it| it.to_string())
                        .collect(),
                    markup: it.label.map_or(Vec::new(), |it| markup(&book.line(&it))),
                };
                let closed = (0..).zip(answers).filter(|(_, it)| !it.is_open);
                let default = answers.iter().find(|it| Some(it.act.action) == default);
                Direction::Offer {
                    choices: answers.iter().filter(|it| it.is_open).map(choice).collect(),
                    unavailable: closed
                        .map(|(index, it)| Unavailable { index, text: book.offering(it) })
                        .collect(),
                    default: default.map(|it| notation.act(&it.act)),
                    seconds: lasts.map(|ticks| self.seconds(ticks)),
                }
            }
            world::Direction::Attach { to } => Direction::Attach { to: self.story.name_of(to) },
            world::Direction::Mood { mood, level } => Direction::Mood(self.mood(mood, level)),
            world::Direction::Custom { name, to, lasts, args, question } => {
                let args = args.of(&journal.args).iter();
                Direction::Custom {
                    name: self.cue_name(name),
                    to: self.story.name_of(to),
                    seconds: self.seconds(lasts),
                    question,
                    args: args.map(|(name, value)| (self.cue_name(*name), value)).collect(),
                }
            }
        })
    }

    pub(crate) fn write_journal(&self, to: &mut Vec<u8>) {
        self.out.entries(self.story).for_each(|entry| Self::write_entry(&entry, to));
    }

    pub(crate) fn write_entry(entry: &Entry, to: &mut Vec<u8>) {
        // An entry rounds its own numbers, and always serialises.
        if let Ok(entry) = serde_json::value::to_raw_value(entry) {
            FromGreenroom::Journal { entry: &entry }.write(to);
        }
    }

    pub(crate) fn ticked(&self) -> FromGreenroom<'a> {
        FromGreenroom::Ticked { t: self.seconds(self.world.now) }
    }
}
