//! The part of a story that some of its characters perceive, for a player who is to be told no more.

use crate::{Choice, Outputs, Story};
use greenroom_world::{
    Act, CueEvent, Direction, Entry, Event, Failure, Family, Impression, Journal, Loudness, Phase,
    Sense, Thing, Topic, Utterance,
};
use std::collections::BTreeMap;

/// The senses of some characters, taken together. It is no part of the story.
#[derive(Clone, Debug, Default)]
pub struct Vantage {
    own: Vec<Thing>,
    /// Each thing that is in sight, with what it is taken for.
    seeming: BTreeMap<Thing, Thing>,
}

/// One character, as they were when an entry was written.
#[derive(Clone, Copy)]
struct Eye<'a> {
    story: &'a Story,
    who: Thing,
    /// The place that they were in, if they have left it since.
    left: Option<Thing>,
}

impl Eye<'_> {
    /// How they perceive an act in a place, or with a `speaker`, what is said in it.
    fn sense(self, place: Thing, act: &Act, speaker: Option<Thing>) -> Option<Sense> {
        let (Self { story, who, left }, model, world) =
            (self, self.story.model(), self.story.world());
        let (action, senses) = (model.action(act.action), world.perception(model));
        let (spot, is_here) =
            (world.scene_of(model, act).1, left.unwrap_or(world.place_of(who)) == place);
        if world.is_inert(model, who) {
            return None;
        } else if is_here && story.takes_part(who, act) {
            return Some(Sense::Sees);
        }
        let (sees, hears) = match left {
            Some(_) => (is_here, is_here && action.loudness != Loudness::Whisper),
            None => {
                let source = speaker.unwrap_or(spot);
                (
                    senses.sees_in(who, place, source),
                    senses.hears_in(who, (place, source), action.loudness),
                )
            }
        };
        let is_talk = story.compiled().rules.rule_of(act.action).is_some();
        let is_a_thought = is_talk && action.at.is_none();
        let perceives =
            if is_talk || speaker.is_some() { hears && !is_a_thought } else { sees || hears };
        perceives.then_some(if sees { Sense::Sees } else { Sense::Hears })
    }

    /// An act of somebody else's as it seems to them. What never started is only an intention, and shows nothing.
    fn act(self, place: Thing, phase: Phase, act: &Act, failure: Option<Failure>) -> Option<Act> {
        let action = self.story.model().action(act.action);
        let was_played = matches!(phase, Phase::Started | Phase::Done)
            || matches!(failure, Some(Failure::Unsuccessful(_)));
        let is_outward = action.event.is_none() && !action.is_pattern && !action.is_answer;
        let takes_part = |thing| action.participants(act).any(|it| it == thing);
        // What a whisper is about cannot be seen.
        let is_secret = action.loudness == Loudness::Whisper
            && !takes_part(self.who)
            && !act.cast.things().all(takes_part);
        let sense =
            self.sense(place, act, None).filter(|_| was_played && is_outward && !is_secret)?;
        Some(self.perceive(act, sense))
    }

    fn perceive(self, act: &Act, sense: Sense) -> Act {
        self.story.world().perception(self.story.model()).perceive(self.who, act, sense)
    }

    fn sight_of(self, thing: Thing) -> Thing {
        self.story.world().perception(self.story.model()).seems(self.who, thing, Impression::Sight)
    }

    /// Why an act of their own failed, as far as they can tell. A condition is on the truth.
    fn failure(self, failure: Failure) -> Option<Failure> {
        Some(match failure {
            Failure::Unmet(_) | Failure::Unsuccessful(_) => return None,
            Failure::Missing(it) => Failure::Missing(self.sight_of(it)),
            Failure::Blocked(it) => Failure::Blocked(self.sight_of(it)),
            Failure::Inert(it) => Failure::Inert(self.sight_of(it)),
            Failure::Behavior | Failure::TimedOut | Failure::Unthought => failure,
            Failure::Engine(_) | Failure::Unanswered | Failure::Hindered(_) => failure,
        })
    }

    /// A line as it seems to them. What is narrated of a whisper is for those who take part.
    fn line(self, place: Thing, act: &Act, line: &Utterance) -> Option<Utterance> {
        let (model, action) = (self.story.model(), self.story.model().action(act.action));
        let speaker = model.line(line.line).by.map(|by| by.of(&line.cast));
        let heard = |sense| Utterance { cast: self.perceive(act, sense).cast, ..*line };
        // Narration that happens nowhere is for everyone.
        let is_narrated_to_them =
            speaker.is_none() && (act.performer() == self.who || place.is_none());
        if speaker == Some(self.who) || is_narrated_to_them {
            return Some(heard(Sense::Sees));
        } else if action.loudness == Loudness::Whisper && !self.story.takes_part(self.who, act) {
            return None;
        }
        self.sense(place, act, speaker)
            .filter(|&it| speaker.is_some() || it == Sense::Sees)
            .map(heard)
    }

    /// An entry as they have it, if they have it at all.
    fn event(self, entry: &Entry) -> Option<Event> {
        let own = |who: Thing| (who == self.who).then(|| entry.event.clone());
        match entry.event {
            Event::Act { phase, act, failure } if act.performer() == self.who => {
                let action = self.story.model().action(act.action);
                let (act, failure) =
                    (self.perceive(&act, Sense::Sees), failure.and_then(|it| self.failure(it)));
                (action.event.is_none() && !action.is_pattern).then_some(Event::Act {
                    phase,
                    act,
                    failure,
                })
            }
            Event::Act { phase, ref act, failure } => Some(Event::Act {
                phase,
                act: self.act(entry.place, phase, act, failure)?,
                failure: None,
            }),
            Event::Line(action, ref line) => Some(Event::Line(
                action,
                self.line(entry.place, &Act { action, cast: line.cast }, line)?,
            )),
            Event::Looking { who, target } => {
                own(who).map(|_| Event::Looking { who, target: self.sight_of(target) })
            }
            Event::Waiting { who, target } => {
                own(who).map(|_| Event::Waiting { who, target: self.sight_of(target) })
            }
            Event::Moved { who, .. } | Event::Mood { who, .. } | Event::Hindered { who, .. } => {
                own(who)
            }
            Event::Offered { who, .. } | Event::Held { who, .. } => own(who),
            Event::Achieved(goal) | Event::Lapsed(goal) => own(goal.doer()),
            Event::Epilogue(_) | Event::Caption(_) | Event::Cut { .. } | Event::End { .. } => {
                own(self.who)
            }
            // The workings of minds and of the director, and the truth behind a mistake.
            Event::Reacted { .. }
            | Event::Finished { .. }
            | Event::Stuck { .. }
            | Event::Mistook { .. } => None,
            Event::Planned { .. }
            | Event::Pooled(..)
            | Event::NoPlan { .. }
            | Event::Reached { .. } => None,
            Event::Missed { .. }
            | Event::Weighing(_)
            | Event::Ruled { .. }
            | Event::Dawdled { .. } => None,
            Event::Intercepted { .. } | Event::Limit { .. } => None,
        }
    }
}

impl Vantage {
    /// The senses of these characters, as the story stands.
    pub fn new(story: &Story, own: Vec<Thing>) -> Self {
        let mut vantage = Self { own, seeming: BTreeMap::new() };
        vantage.look(story);
        vantage
    }

    /// The characters whose senses these are.
    pub fn own(&self) -> &[Thing] {
        &self.own
    }

    /// Each thing that is in sight, with what it is taken for.
    pub fn in_sight(&self) -> impl Iterator<Item = (Thing, Thing)> {
        self.seeming.iter().map(|(&real, &taken)| (real, taken))
    }

    /// What a thing is taken for: by its look if it is in sight, and otherwise by its sound.
    pub fn taken_for(&self, story: &Story, thing: Thing) -> Thing {
        let senses = story.world().perception(story.model());
        let heard = || Some(senses.seems(*self.own.first()?, thing, Impression::Hearing));
        self.seeming.get(&thing).copied().or_else(heard).unwrap_or(thing)
    }

    /// Whether a thing in an act's cast must be in sight, for the act to be open to one with only these senses. What is talked of need not be.
    pub fn needs_sight(story: &Story, act: &Act, slot: usize) -> bool {
        let (model, thing) = (story.model(), act.cast.0[slot]);
        let is_talked_of = story.compiled().rules.rule_of(act.action).is_some()
            && model.action(act.action).participants(act).all(|it| it != thing);
        thing.is_some()
            && matches!(story.world().def(thing).family, Family::Character | Family::Prop)
            && !is_talked_of
    }

    /// The choices of one of these characters that have to do with what is in sight, and whether there may be more.
    /// Their words are of things as they seem, and their acts are the real ones.
    pub fn choices(
        &self,
        story: &mut Story,
        who: Thing,
        about: Option<Topic>,
    ) -> (Vec<Choice>, bool) {
        story.choices_as(who, about, |story, act| {
            let mut cast = act.cast;
            for slot in (0..cast.0.len()).filter(|&it| Self::needs_sight(story, act, it)) {
                cast.0[slot] = *self.seeming.get(&cast.0[slot])?;
            }
            Some(Act { cast, ..*act })
        })
    }

    fn look(&mut self, story: &Story) {
        let (model, world) = (story.model(), story.world());
        let senses = world.perception(model);
        self.seeming.clear();
        for &who in &self.own {
            self.seeming.extend(
                world.with_load(who).map(|it| (it, senses.seems(who, it, Impression::Sight))),
            );
        }
        for &who in self.own.iter().filter(|&&who| world.place_of(who).is_some()) {
            for place in senses.in_view(world.place_of(who)) {
                let doors = world.layout(model).exits(place).map(|way| way.door);
                let near = world.everything_in(place).chain(doors.filter(|it| it.is_some()));
                for thing in
                    near.filter(|&it| world.def(it).family != Family::Mark && senses.sees(who, it))
                {
                    self.seeming
                        .entry(thing)
                        .or_insert_with(|| senses.seems(who, thing, Impression::Sight));
                }
            }
        }
    }

    /// The entries and cues of one tick that these characters perceive. Call it after every tick.
    ///
    /// Casts are as they seem. Whom a cue is for and to, and whom a line has by name, are real: see [`Self::taken_for`].
    pub fn follow(&mut self, story: &Story, out: &Outputs) -> Outputs {
        self.look(story);
        let Journal { entries, cues, points, answers, args, reasons: _, acts: _ } = &out.journal;
        let mut eyes = Vec::from_iter(self.own.iter().map(|&who| Eye { story, who, left: None }));
        let (mut told, mut lines) = (Vec::new(), Vec::new());
        for entry in entries.iter().rev() {
            if let Some(event) = eyes.iter().find_map(|eye| eye.event(entry)) {
                if let (Event::Line(_, real), Event::Line(_, heard)) = (&entry.event, &event) {
                    lines.push([*real, *heard]);
                }
                told.push(Entry { event, ..*entry });
            }
            if let Event::Moved { who, from, .. } = entry.event {
                eyes.iter_mut().filter(|eye| eye.who == who).for_each(|eye| eye.left = Some(from));
            }
        }
        told.reverse();
        let cues = cues.iter().filter_map(|cue| self.cue(story, cue, &lines)).collect();
        let (points, mut answers, args) = (points.clone(), answers.clone(), args.clone());
        for thing in
            answers.iter_mut().flat_map(|it| &mut it.label).flat_map(|label| &mut label.cast.0)
        {
            *thing = self.seeming.get(thing).copied().unwrap_or(*thing);
        }
        let journal = Journal { entries: told, cues, points, answers, args, ..Journal::default() };
        Outputs { journal, ..Outputs::default() }
    }

    /// Whether someone is in a whispered conversation that none of these is in. Its commands may have its words in them.
    fn is_kept_from(&self, story: &Story, other: Thing) -> bool {
        let is_private = |act: Act| {
            story.model().action(act.action).loudness == Loudness::Whisper
                && !self.own.iter().any(|&it| story.takes_part(it, &act))
        };
        story.runner().engagement_of(other).is_some_and(is_private)
    }

    /// `lines` has each line that was perceived, as it was said and as it was heard.
    fn cue(&self, story: &Story, cue: &CueEvent, lines: &[[Utterance; 2]]) -> Option<CueEvent> {
        let (model, is_own) = (story.model(), self.own.contains(&cue.who));
        let if_seen = |thing| Some(thing).filter(|it| self.seeming.contains_key(it));
        let direction = match cue.direction {
            Direction::Say { utterance, lasts } => {
                let by = model.line(utterance.line).by;
                let is_it = |[real, _]: &&[Utterance; 2]| {
                    (real.line, real.cast) == (utterance.line, utterance.cast)
                };
                let Some(&[_, heard]) = lines.iter().find(is_it) else {
                    return (is_own && by.is_some()).then_some(*cue);
                };
                return Some(CueEvent {
                    direction: Direction::Say { utterance: heard, lasts },
                    ..*cue
                });
            }
            _ if is_own => cue.direction,
            // These would say where somebody means to go. Their poses show all that can be seen.
            Direction::Walk { .. } | Direction::Face { .. } | Direction::Offer { .. } => {
                return None;
            }
            Direction::Custom { .. }
                if model.is_player(cue.who) || self.is_kept_from(story, cue.who) =>
            {
                return None;
            }
            Direction::Custom { name, to, lasts, args, question } => Direction::Custom {
                name,
                to: if_seen(to).unwrap_or_default(),
                lasts,
                args,
                question,
            },
            Direction::Attach { to } => Direction::Attach { to: if_seen(to).unwrap_or_default() },
            Direction::Animate { .. } | Direction::Mood { .. } | Direction::Cancel => cue.direction,
        };
        Some(CueEvent { who: if_seen(cue.who)?, direction, ..*cue })
    }
}
