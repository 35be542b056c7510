//! The part of a story that some of its characters perceive, for a player who is to be told no more.

use crate::{Outputs, Story};
use greenroom_world::{
    Act, CueEvent, Direction, Entry, Event, Failure, Family, Impression, Journal, Loudness, Phase,
    Sense, Thing, Utterance,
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
        } else if is_here && action.participants(act).any(|it| it == who) {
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
        let (model, action) = (self.story.model(), self.story.model().action(act.action));
        let was_played = matches!(phase, Phase::Started | Phase::Done)
            || matches!(failure, Some(Failure::Unsuccessful(_)));
        let is_outward = action.event.is_none() && !action.is_pattern && !action.is_answer;
        let sense = self.sense(place, act, None).filter(|_| was_played && is_outward)?;
        Some(self.story.world().perception(model).perceive(self.who, act, sense))
    }

    /// A line as it seems to them. What is narrated of a whisper is for those who take part.
    fn line(self, place: Thing, act: &Act, line: &Utterance) -> Option<Utterance> {
        let (model, action) = (self.story.model(), self.story.model().action(act.action));
        let speaker = model.line(line.line).by.map(|by| by.of(&line.cast));
        if speaker == Some(self.who) || (speaker.is_none() && act.performer() == self.who) {
            return Some(*line);
        } else if action.loudness == Loudness::Whisper
            && action.participants(act).all(|it| it != self.who)
        {
            return None;
        }
        let sense =
            self.sense(place, act, speaker).filter(|&it| speaker.is_some() || it == Sense::Sees)?;
        Some(Utterance {
            cast: self.story.world().perception(model).perceive(self.who, act, sense).cast,
            ..*line
        })
    }

    /// An entry as they have it, if they have it at all.
    fn event(self, entry: &Entry) -> Option<Event> {
        let own = |who: Thing| (who == self.who).then(|| entry.event.clone());
        match entry.event {
            Event::Act { act, .. } if act.performer() == self.who => {
                let action = self.story.model().action(act.action);
                own(self.who).filter(|_| action.event.is_none() && !action.is_pattern)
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
            Event::Moved { who, .. } | Event::Mood { who, .. } | Event::Looking { who, .. } => {
                own(who)
            }
            Event::Hindered { who, .. } | Event::Waiting { who, .. } => own(who),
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

    /// What a thing is taken for, if it is in sight.
    pub fn seeming(&self, thing: Thing) -> Option<Thing> {
        self.seeming.get(&thing).copied()
    }

    /// Each thing that seems to be in sight, with what it really is. Of two that seem the same, it has one.
    pub fn in_sight(&self) -> BTreeMap<Thing, Thing> {
        self.seeming.iter().map(|(&real, &taken)| (taken, real)).collect()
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

    /// The entries and cues of one tick that these characters perceive, as they seem to them. Call it after every tick.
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
        let (points, answers, args) = (points.clone(), answers.clone(), args.clone());
        let journal = Journal { entries: told, cues, points, answers, args, ..Journal::default() };
        Outputs { journal, ..Outputs::default() }
    }

    /// `lines` has each line that was perceived, as it was said and as it was heard.
    fn cue(&self, story: &Story, cue: &CueEvent, lines: &[[Utterance; 2]]) -> Option<CueEvent> {
        let (model, is_own) = (story.model(), self.own.contains(&cue.who));
        let seeming = |thing| self.seeming(thing).unwrap_or_default();
        let direction = match cue.direction {
            Direction::Say { utterance, lasts } => {
                let by = model.line(utterance.line).by;
                let is_it = |[real, _]: &&[Utterance; 2]| {
                    (real.line, real.cast) == (utterance.line, utterance.cast)
                };
                let Some(&[_, heard]) = lines.iter().find(is_it) else {
                    return (is_own && by.is_some()).then_some(*cue);
                };
                let who = by.map(|by| by.of(&heard.cast)).or(self.seeming(cue.who))?;
                return Some(CueEvent {
                    who,
                    direction: Direction::Say { utterance: heard, lasts },
                    ..*cue
                });
            }
            _ if is_own => cue.direction,
            // These would say where somebody means to go. Their poses show all that can be seen.
            Direction::Walk { .. } | Direction::Face { .. } | Direction::Offer { .. } => {
                return None;
            }
            Direction::Custom { .. } if model.is_player(cue.who) => return None,
            Direction::Custom { name, to, lasts, args, question } => {
                Direction::Custom { name, to: seeming(to), lasts, args, question }
            }
            Direction::Attach { to } => Direction::Attach { to: seeming(to) },
            Direction::Animate { .. } | Direction::Mood { .. } | Direction::Cancel => cue.direction,
        };
        Some(CueEvent { who: self.seeming(cue.who)?, direction, ..*cue })
    }
}
