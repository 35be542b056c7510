//! Why a character did what they did, and not something else, and how they came to know what they know.
//!
//! The story is played again with that character traced, and each of
//! their choices is put in words against the world as it stood.

mod casting;
mod plans;
mod pool;
mod prompting;
mod responses;
mod rumours;
mod terms;

pub use terms::number;

use greenroom_recording::Replay;
use greenroom_runtime::{
    Error, Input, Outputs, Story, compiled::Compiled, explain::clock, traces::TracedDecision,
};
use greenroom_world::{Act, Bindings, CastGoal, Eval, KindId, Pattern, Thing, Tick, World, limits};
use rumours::Rumours;
use std::collections::{BTreeMap, VecDeque};

/// How many choices since the last act are told, and how many things that stood in the way of the one asked about.
const TOLD: usize = 5;
/// How many options of one choice are listed.
const LISTED: usize = 12;

/// What `why` is asked.
pub struct Question<'a> {
    /// The name of the character.
    pub who: &'a str,
    /// The story time that is asked about.
    pub seconds: f64,
    /// The act that is meant, as the journal has it, if they may have chosen another since.
    pub act: Option<&'a str>,
    /// A pattern for what they did not do.
    pub not: Option<&'a str>,
}

/// A story that can be played again.
pub enum Source {
    /// A recording, which is played again.
    Recording(Box<Replay>),
    /// A story that has yet to be played up to that time.
    Opening(Box<Story>),
    /// An opening, and what it was told at each tick.
    Studio(Box<Story>, Vec<(Tick, Input)>),
}

/// The part of the scenario that a reason for not acting comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ReasonSource {
    Taken,
    Node(u32),
    Reaction(u32),
    Director,
    /// A goal of the director's pool.
    Pool(u32),
    Narrator,
    Choice,
}

/// A character at one moment.
#[derive(Clone, Copy)]
pub struct Witness<'a> {
    /// The scenario.
    pub compiled: &'a Compiled,
    /// The world as it stood at the decision.
    pub world: &'a World,
    /// The character who decided.
    pub who: Thing,
}

#[derive(Default)]
struct WhyQuery {
    not: Option<Pattern>,
    /// The choice that led to their last act, and those since.
    accounts: VecDeque<String>,
    /// The act that is meant, and the accounts as they were when it was last chosen.
    meant: (Option<String>, Option<VecDeque<String>>),
    /// The latest word from each quarter on the act asked about.
    objections: BTreeMap<ReasonSource, (Tick, String)>,
    /// By OR node: how it was last weighed.
    weighings: BTreeMap<plans::Occasion, (Tick, String)>,
    /// For each goal of the pool that is running, why it was taken up with its cast.
    choices: BTreeMap<CastGoal, String>,
}

impl Source {
    fn story(&self) -> &Story {
        match self {
            Self::Recording(replay) => replay.story(),
            Self::Opening(story) | Self::Studio(story, _) => story,
        }
    }

    fn play_on(&mut self, last: Tick, out: &mut Outputs) -> Result<(), Error> {
        let last = last.min(self.story().next_tick() + self.story().scenario().ticks_per_second());
        match self {
            Self::Recording(replay) => replay.advance_short_of(last, out),
            Self::Opening(story) => story.rush_to(last, out),
            Self::Studio(story, inputs) => {
                out.clear();
                story.follow(inputs, last, out)
            }
        }
    }

    /// Where a recording has gone otherwise than it did, if it has.
    pub fn departure(&self) -> Option<&str> {
        if let Self::Recording(replay) = self { replay.departure() } else { None }
    }

    /// Plays up to so many `seconds`, and says how a character has come to know each topic that fits a pattern.
    pub fn trace(&mut self, who: &str, topic: &str, seconds: f64) -> Result<String, Error> {
        let (scenario, opening) = (self.story().scenario().clone(), self.story().world().clone());
        let (compiled, last) = (scenario.compiled(), scenario.nearest_tick(seconds));
        let model = &compiled.model;
        if model.topics.is_empty() {
            return Err(Error::bad_input(
                "nobody in this scenario talks, so there is no topic to know",
            ));
        }
        let begin = |world: &World| {
            let expr = compiled.topic_pattern(world.roster(), topic)?;
            let pattern =
                Eval::truth(model, world).topic_at(&expr, expr.root(), &Default::default());
            Ok::<_, Error>(Rumours::new(model, &opening, pattern.into()))
        };
        // Only a game brings in things, so otherwise a mistake need not wait for the whole story.
        if matches!(self, Self::Opening(_)) {
            compiled.thing(opening.roster(), who, &[KindId::CHARACTER])?;
            compiled.topic_pattern(opening.roster(), topic)?;
        }
        let (mut rumours, mut out, mut fault) = (None, Outputs::new(), None);
        out.traces.get_or_insert_default().tellings = Some(Vec::new());
        while self.story().next_tick() <= last && !self.story().is_over() {
            fault = self.play_on(last, &mut out).err();
            rumours = rumours.or_else(|| begin(self.story().world()).ok());
            let tellings = out.traces.iter().flat_map(|it| &it.tellings).flatten();
            tellings.for_each(|told| rumours.iter_mut().for_each(|it| it.hear(model, told)));
        }
        let world = self.story().world();
        let who = compiled.thing(world.roster(), who, &[KindId::CHARACTER])?;
        let rumours = rumours.map_or_else(|| begin(world), Ok)?;
        let text = rumours.conclude(Witness { compiled, world, who }, topic);
        Ok(match fault.is_some() || seconds.is_finite() {
            true => self.ended_early(last, fault) + &text,
            false => text,
        })
    }

    /// A paragraph that says that the story was over before the tick `last`, if it was.
    fn ended_early(&self, last: Tick, fault: Option<Error>) -> String {
        let (model, now) = (self.story().model(), self.story().world().now);
        if now >= last || !self.story().is_over() {
            return String::new();
        }
        let how = fault.map_or("ends".into(), |it| format!("cannot go on ({})", it.brief()));
        format!("The story {how} at {}.\n\n", clock(model, now))
    }

    /// Whether playing it on would never come to an end.
    pub fn is_endless(&self) -> bool {
        !matches!(self, Self::Recording(_)) && self.story().compiled().length >= limits::TICKS
    }

    /// Plays up to the moment that is asked about, and puts the decision in words.
    pub fn explain(&mut self, question: &Question) -> Result<String, Error> {
        let scenario = self.story().scenario().clone();
        let compiled = scenario.compiled();
        let last = scenario.nearest_tick(question.seconds);
        let (mut query, mut out) = (WhyQuery::default(), Outputs::new());
        let mut fault = None;
        query.meant.0 = question.act.map(Into::into);
        while self.story().next_tick() <= last && !self.story().is_over() {
            // They, or what is asked about, may be brought in as the story goes.
            let roster = self.story().world().roster();
            let who = compiled.find(roster, question.who).unwrap_or_default();
            query.not = query.not.take().or_else(|| compiled.pattern(roster, question.not?).ok());
            out.traces.get_or_insert_default().thoughts.subject = who;
            fault = self.play_on(last, &mut out).err();
            for (world, decision) in out.traces.iter().flat_map(|it| &it.moments) {
                query.hear(Witness { compiled, world, who }, decision);
            }
        }
        let world = self.story().world();
        let who = compiled.thing(world.roster(), question.who, &[KindId::CHARACTER])?;
        query.not = question.not.map(|it| compiled.pattern(world.roster(), it)).transpose()?;
        let mut text = query.conclude(Witness { compiled, world, who }, question.not);
        if world.is_inert(&compiled.model, who) {
            let name = question.who;
            text = format!(
                "{name} is inert, and so neither acts nor perceives. Before that:\n\n{text}"
            );
        } else if let Some(ticks) = self.story().minds().ticks_searched(who) {
            let (name, since) =
                (question.who, clock(&compiled.model, world.now.saturating_sub(ticks)));
            text = format!(
                "{name} is standing and thinking: a full search that began at {since} is not finished.\n\n{text}"
            );
        } else if self.story().minds().is_undecided(who) && !self.story().is_over() {
            let name = question.who;
            text = format!(
                "{name} is waiting for a turn to decide, since the tick's budget has run out.\n\n{text}"
            );
        }
        Ok(self.ended_early(last, fault) + &text)
    }
}

impl WhyQuery {
    fn hear(&mut self, witness: Witness, decision: &TracedDecision) {
        match decision {
            TracedDecision::Plans(thoughts) => self.plans(witness, thoughts),
            TracedDecision::Reaction { stimulus, luck, objection, act } => {
                self.reaction(witness, (stimulus, *luck), *objection, *act)
            }
            TracedDecision::Casting { act, toward, busy } => {
                self.casting(witness, (act, *toward), busy)
            }
            TracedDecision::TakingUp { chosen, others } => self.taking_up(witness, chosen, others),
            TracedDecision::GoalEnded { goal, news } => self.goal_ended(witness, goal, news),
            TracedDecision::Ruling { act, standing, instead, why } => {
                self.ruling(witness, (act, *standing), *instead, why.as_ref())
            }
            TracedDecision::Dawdling { act, recasts, nudge } => {
                self.dawdling(witness, act, *recasts, nudge.as_ref())
            }
            TracedDecision::Interception { threat, by } => self.interception(witness, threat, by),
            TracedDecision::Weighing(act) => self.weighing(witness, act),
            TracedDecision::Posting(act) => self.posting(witness, act),
            TracedDecision::Talk { ratings, chosen } => self.talk(witness, ratings, chosen),
            TracedDecision::Answer { act, within, weighing } => {
                self.answer(witness, act, within, weighing)
            }
        }
    }

    fn is_asked(&self, act: &Act) -> bool {
        self.not.as_ref().is_some_and(|it| it.bind(it.phase, act, &Bindings::default()).is_some())
    }

    fn asks_about(&self, action: greenroom_world::ActionId) -> bool {
        self.not.as_ref().is_some_and(|it| it.action == action)
    }

    /// A choice that has them do something, if only to wait, which makes all before it old news.
    fn decide(&mut self, witness: Witness, act: Option<&Act>, account: &str) {
        if let Some(act) = act.filter(|it| self.is_asked(it)) {
            self.object(witness, ReasonSource::Taken, format!("{} was chosen", witness.act(act)));
        }
        // What led to it in the same moment is kept, as a reaction's effect may be.
        let time = format!("{}  ", witness.time());
        self.accounts.retain(|it| it.starts_with(&time));
        self.note(witness, account);
        if self.meant.0.is_some() && self.meant.0 == act.map(|it| witness.act(it)) {
            self.meant.1 = Some(self.accounts.clone());
        }
    }

    fn note(&mut self, witness: Witness, account: &str) {
        if self.accounts.back().is_some_and(|last| last.ends_with(account)) {
            return;
        } else if self.accounts.len() > TOLD {
            self.accounts.remove(1);
        }
        self.accounts.push_back(format!("{}  {account}", witness.time()));
    }

    fn object(&mut self, witness: Witness, quarter: ReasonSource, why: String) {
        self.objections.insert(quarter, (witness.world.now, why));
    }

    fn conclude(&self, witness: Witness, not: Option<&str>) -> String {
        let accounts = self.meant.1.as_ref().unwrap_or(&self.accounts);
        let mut parts: Vec<String> = accounts.iter().map(|it| it.trim_end().into()).collect();
        if parts.is_empty() {
            parts.push(format!(
                "By {}, {} has had no choice to make.",
                witness.time(),
                witness.name()
            ));
        } else if let (Some(act), None) = &self.meant {
            let name = witness.name();
            parts.insert(
                0,
                format!("{act} was not chosen by itself. The last choice for {name} was:"),
            );
        }
        if let Some((text, pattern)) = not.zip(self.not.as_ref()) {
            let mut heard: Vec<_> = self.objections.values().collect();
            heard.sort_by_key(|(tick, _)| std::cmp::Reverse(*tick));
            let heard = heard
                .iter()
                .take(TOLD)
                .map(|(tick, why)| format!("at {}, {why}", clock(&witness.compiled.model, *tick)));
            let mut reasons: Vec<String> = heard.chain(self.unheard(witness, pattern)).collect();
            if reasons.is_empty() {
                reasons.push(format!(
                    "no plan or reaction of {}'s has it, and no rule or event",
                    witness.name()
                ));
            }
            parts.push(format!(
                "Why not {}?\n{}",
                text.trim(),
                reasons.iter().map(|it| indented(it, 2)).collect::<String>().trim_end()
            ));
        }
        parts.join("\n\n") + "\n"
    }

    /// What can be said, as the story now stands, of the quarters that have never turned it down.
    fn unheard(&self, witness: Witness, not: &Pattern) -> Vec<String> {
        let is_silent = |of: fn(&ReasonSource) -> bool| {
            !self.objections.keys().any(|it| *it == ReasonSource::Taken || of(it))
        };
        let mut reasons = Vec::new();
        if is_silent(|it| matches!(it, ReasonSource::Node(_))) {
            reasons.extend(plans::not_yet(witness, not.action));
        }
        if is_silent(|it| matches!(it, ReasonSource::Reaction(_))) {
            reasons.extend(responses::unperceived(witness, not.action));
        }
        if is_silent(|it| matches!(it, ReasonSource::Director | ReasonSource::Narrator)) {
            reasons.extend(casting::as_it_stands(witness, not));
        }
        if is_silent(|it| matches!(it, ReasonSource::Pool(_))) {
            reasons.extend(pool::uncast(witness, not));
        }
        reasons
    }
}

impl Witness<'_> {
    fn name(&self) -> &str {
        &self.world.def(self.who).name
    }

    fn act(&self, act: &Act) -> String {
        self.world.notation(&self.compiled.model).act(act)
    }

    fn time(&self) -> String {
        clock(&self.compiled.model, self.world.now)
    }
}

fn indented(text: &str, by: usize) -> String {
    text.lines().map(|line| format!("{:by$}{line}\n", "")).collect()
}

/// The first few, and how many more there are.
fn listed(options: impl ExactSizeIterator<Item = String>) -> String {
    let more = options.len().saturating_sub(LISTED);
    let more = (more > 0).then(|| format!("and {more} more\n"));
    options.take(LISTED).map(|it| indented(&it, 0)).chain(more).collect()
}
