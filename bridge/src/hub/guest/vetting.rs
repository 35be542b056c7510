//! What a guest may send. No refusal says anything of a thing that is out of its sight, not even that there is one.

use super::{
    Guest,
    sightings::{act_named, with_arguments},
};
use crate::protocol::FromEngine;
use greenroom_runtime::{Choice, Story, Vantage};
use greenroom_world::{Expr, InputMessage, Op, OpId, Reads, Thing, Topic};

impl Guest {
    fn refusal(&self) -> String {
        format!("this peer plays only {}", self.plays.join(" and "))
    }

    /// The character of its own that a name stands for. None stands for its first.
    fn own_called(&self, story: &Story, who: Option<&str>) -> Result<Thing, String> {
        let name = who.or(self.plays.first().map(String::as_str)).unwrap_or_default();
        let found = story.compiled().find(story.world().roster(), name);
        found.filter(|&it| self.owns(it)).ok_or_else(|| self.refusal())
    }

    /// An act that it attempts, in the story's own names, or why it may not.
    pub(in crate::hub) fn meaning(&self, story: &Story, text: &str) -> Result<String, String> {
        let unknown = || "this is no act of this peer's on things that it can see".to_string();
        let mut are_seen = Vec::new();
        let real = with_arguments(text, |_, name| {
            let meant = self.meant_by(name);
            are_seen.push(meant.is_some());
            meant.map(|it| &*story.world().def(it).name)
        });
        let template = story.compiled().player_act(story.world().roster(), &real).ok();
        let (template, act) = template.zip(act_named(story, &real)).ok_or_else(unknown)?;
        let is_a_name = |it: &Expr| {
            let is_a_topic = matches!(it.ops.last(), Some(Op::Topic(_)));
            (is_a_topic || it.constant().is_some())
                && it.ops.iter().all(|op| op.describe().reads.is_empty())
        };
        let is_hidden = |slot: usize| !are_seen[slot] && Vantage::needs_sight(story, &act, slot);
        let is_known = template.args.iter().all(is_a_name) && !(0..are_seen.len()).any(is_hidden);
        (is_known && self.owns(act.performer())).then_some(real).ok_or_else(unknown)
    }

    /// The choices of one of its characters, and whether there may be more.
    pub(in crate::hub) fn choices(
        &self,
        story: &mut Story,
        who: Option<&str>,
        about: Option<&str>,
    ) -> Result<(Vec<Choice>, bool), String> {
        let who = self.own_called(story, who)?;
        let subject = |text: &str| match self.meant_by(text.trim()) {
            Some(real) => Some(Topic::of(real)),
            // Somebody who is here in disguise is not known by their own name.
            None => story.subject(text).ok().filter(|it| !self.shown.contains_key(&it.head())),
        };
        let about = match about.map(subject) {
            Some(None) => return Ok((Vec::new(), false)),
            about => about.flatten(),
        };
        let (mut choices, more) = self.vantage.choices(story, who, about);
        choices.iter_mut().for_each(|it| it.act = self.written(story, &it.act));
        Ok((choices, more))
    }

    fn may_ask(&self, story: &Story, text: &str) -> bool {
        story.compiled().question(story.world().roster(), text).is_ok_and(|(expr, _)| {
            let is_own =
                |at: OpId| matches!(expr.ops[at as usize], Op::Const(it) if self.owns(it.thing()));
            expr.ops.iter().all(|op| {
                matches!(*op, Op::Get { of, .. } | Op::Pair { a: of, .. } if is_own(of))
                    || Reads::TIME.contains(op.describe().reads)
            })
        })
    }

    /// Whether a message of its own is to be obeyed, or why it is an error.
    pub(in crate::hub) fn vet(
        &self,
        story: &Story,
        message: &mut FromEngine,
    ) -> Result<bool, String> {
        match message {
            FromEngine::Ask { expression: Some(text), .. }
            | FromEngine::Subscribe { expression: text } => {
                if !self.may_ask(story, text) {
                    let limit = "may ask only about their own properties and the time";
                    return Err(format!("{}, and {limit}", self.refusal()));
                }
            }
            FromEngine::Input(InputMessage::Withdraw { who }) => {
                let own = self.own_called(story, who.as_deref())?;
                *who = story.name_of(own).map(Into::into);
            }
            FromEngine::Input(InputMessage::Relabel { who, .. }) => {
                self.own_called(story, Some(who))?;
            }
            // Nobody would rule on it while the story or the engine has them. Its game cannot have known.
            FromEngine::Input(InputMessage::Pose { who, .. }) => {
                let (who, runner) = (self.own_called(story, Some(who))?, story.runner());
                let is_taken = runner.is_walking(who) || runner.claims().is_held(who);
                return Ok(story.world().can_act(story.model(), who) && !is_taken);
            }
            FromEngine::Input(InputMessage::Attempt(_)) | FromEngine::Unsubscribe { .. } => {}
            FromEngine::Hello(_) | FromEngine::Tick { .. } | FromEngine::Ask { .. } => {}
            _ => return Err(format!("{}, and only the engine may send this", self.refusal())),
        }
        Ok(true)
    }
}
