//! What each message does.

use super::{Hub, PeerId, Role, Shown, greeting::NO_SECRET};
use crate::{
    ServeHooks, limits,
    protocol::{self, Answer, Choice, FromEngine, FromGreenroom, Id},
};
use greenroom_runtime::{Error, Story};
use greenroom_syntax::fold;
use greenroom_world::{Attempt, InputMessage, Removal, Tag};

/// What a waiting input takes up besides its text.
const INPUT_BYTES: usize = 128;

impl<H: ServeHooks> Hub<H> {
    pub(super) fn take_line(&mut self, id: PeerId, line: &[u8]) {
        let is_studio = self.has_pages();
        let Some(peer) = self.peers.get_mut(&id) else { return };
        let Some((tag, message)) = protocol::read(line, &peer.axes) else { return };
        let has = |part: &[u8]| line.windows(part.len()).any(|window| window == part);
        let result = match (peer.role, message) {
            (Role::Stranger, Ok(FromEngine::Hello(hello))) => return self.greet(id, tag, hello),
            // Any web page can have a browser post to this port, with messages for a body.
            (Role::Stranger, Err(_)) if has(b" HTTP/1.") => {
                let why = "this port takes JSON lines and WebSocket, not HTTP";
                return peer.dismiss(&None, why, self.now);
            }
            (Role::Stranger, Err(why)) if has(b"\"hello\"") => {
                return peer.dismiss(&tag, &why, self.now);
            }
            (_, Err(why)) => Err(why),
            (_, Ok(FromEngine::Bye { stop: false })) => return self.let_go(id),
            (Role::Stranger, Ok(_)) => Err("the first message is \"hello\"".into()),
            (_, Ok(FromEngine::Inspect | FromEngine::Steer)) if !is_studio => {
                Err("this message is for greenroom studio".into())
            }
            (_, Ok(FromEngine::Inspect | FromEngine::Steer)) if !peer.may_steer => {
                Err(NO_SECRET.into())
            }
            (Role::Guest, Ok(message)) => self.obey_guest(id, message, &tag, line),
            (Role::Performer, Ok(message))
            | (
                _,
                Ok(
                    message @ (FromEngine::Hello(_)
                    | FromEngine::Ask { .. }
                    | FromEngine::Subscribe { .. }
                    | FromEngine::Unsubscribe { .. }
                    | FromEngine::Inspect),
                ),
            ) => self.obey(id, message, &tag, line),
            (_, Ok(_)) => Err("a watcher may only ask, subscribe, and say bye".into()),
        };
        if let Some((why, peer)) = result.err().zip(self.peers.get_mut(&id)) {
            peer.complain(&tag, &why);
        }
    }

    /// Does what a message from a guest says, if a guest may say that.
    fn obey_guest(
        &mut self,
        id: PeerId,
        mut it: FromEngine,
        tag: &Tag,
        line: &[u8],
    ) -> Result<(), String> {
        let Some(guest) = self.peers.get(&id).and_then(|peer| peer.guest.as_ref()) else {
            return Ok(());
        };
        let (story, marked) = (&mut self.host.story, guest.marked(tag));
        if !guest.vet(story, &mut it)? {
            return Ok(());
        }
        match &mut it {
            FromEngine::Input(InputMessage::Attempt(Attempt { act, .. })) => {
                match guest.meaning(story, act) {
                    Ok(real) => *act = real,
                    Err(why) => {
                        let (allowed, instead, why) = (false, None, Some(&*why));
                        self.reply(
                            id,
                            FromGreenroom::Ruling { id: Id::of(tag), act, allowed, instead, why },
                        );
                        return Ok(());
                    }
                }
            }
            FromEngine::Ask { expression: None, about, who } => {
                let answer = menu(guest.choices(story, who.as_deref(), about.as_deref())?);
                self.reply(id, FromGreenroom::Answer { id: Id::of(tag), answer });
                return Ok(());
            }
            // Each game may count its frames, and one of them moves the story.
            FromEngine::Tick { .. } if self.timekeeper != Some(id) => return Ok(()),
            _ => {}
        }
        let tag = if matches!(it, FromEngine::Input(_)) { &marked } else { tag };
        self.obey(id, it, tag, line)
    }

    /// Does what a message says, from a peer who may send it.
    fn obey(&mut self, peer: PeerId, it: FromEngine, tag: &Tag, line: &[u8]) -> Result<(), String> {
        let is_question = matches!(it, FromEngine::Ask { .. } | FromEngine::Subscribe { .. });
        if is_question && self.has_news && self.performer.as_ref().is_some_and(|it| it.id == peer) {
            self.play_aside();
        }
        let (id, host) = (|| Id::of(tag), &mut self.host);
        match it {
            FromEngine::Input(input) => {
                let is_instant = matches!(&input, InputMessage::Attempt(it) if it.instant);
                self.pass_on(input, tag, line.len())?;
                if is_instant {
                    self.play_aside();
                }
            }
            FromEngine::Tick { dt } => self.clock.owe(dt.0)?,
            FromEngine::Hello(_) => {
                return Err(
                    "this peer has said hello already; connect again to start afresh".into()
                );
            }
            FromEngine::Ask { expression, about, who } => {
                let answer =
                    answer(&mut host.story, expression, about, who).map_err(|it| it.brief())?;
                self.reply(peer, FromGreenroom::Answer { id: id(), answer });
            }
            FromEngine::Subscribe { expression } => {
                tag.as_ref().ok_or("a subscribe needs an \"id\"")?;
                let Some(own) = self.peers.get_mut(&peer) else { return Ok(()) };
                let value = own
                    .subscriptions
                    .subscribe(&host.story, tag.clone(), &expression)
                    .map_err(|it| it.brief())?;
                self.reply(peer, FromGreenroom::Changed { id: id(), value });
            }
            FromEngine::Unsubscribe { subscription } => {
                let meant = subscription.map(|it| it.to_string().into()).or(tag.clone());
                if !self.peers.get_mut(&peer).is_some_and(|it| it.subscriptions.unsubscribe(&meant))
                {
                    return Err("no subscription has that id".into());
                }
            }
            FromEngine::Save => {
                let save = &host.story.save().map_err(|it| it.brief())?;
                self.reply(peer, FromGreenroom::Saved { id: id(), save });
            }
            FromEngine::Load { save } => {
                let warnings = host.load(&save)?;
                self.begin_again(Some(&warnings));
            }
            FromEngine::Restart { seed } => {
                host.restart(seed)?;
                self.begin_again(None);
            }
            FromEngine::Pause => self.clock.pause(true, self.now),
            FromEngine::Resume => self.clock.pause(false, self.now),
            FromEngine::Bye { .. } => self.stop(),
            FromEngine::Inspect => {
                let value = host.hooks.inspect(&host.story, &String::from_utf8_lossy(line))?;
                self.reply(peer, FromGreenroom::Inspection { id: id(), value });
            }
            FromEngine::Steer => {
                host.hooks.steer(&mut host.story, &String::from_utf8_lossy(line))?;
                self.begin_again(None);
                self.reply(peer, FromGreenroom::Steered { id: id() });
            }
        }
        Ok(())
    }

    fn reply(&mut self, peer: PeerId, message: FromGreenroom) {
        self.peers.entry(peer).and_modify(|peer| message.write(&mut peer.outbox));
    }

    fn pass_on(&mut self, input: InputMessage, tag: &Tag, bytes: usize) -> Result<(), String> {
        if self.waiting > limits::WAITING_BYTES {
            return Err(format!(
                "the limit of {} bytes is waiting for a tick, so this is dropped",
                limits::WAITING_BYTES
            ));
        } else if let (InputMessage::Can { who, can }, Some(performer)) =
            (&input, &mut self.performer)
        {
            // With more names than there are things, some are nobody's.
            if performer.can.len() <= self.host.story.world().roster().things().len() * 2
                || performer.can.contains_key(who)
            {
                performer.can.insert(who.clone(), can.clone());
            }
        } else if self.host.story.is_over() {
            // The engine cannot have known, if it was only reporting.
            return if input.is_report() { Ok(()) } else { Err("the story is over".into()) };
        }
        if let (InputMessage::Remove(Removal { who, forget: true }), Some(performer)) =
            (&input, &mut self.performer)
        {
            // Whoever has the name next does not have these abilities. One who cannot be forgotten keeps them.
            let compiled = self.host.story.compiled();
            if compiled.find(&compiled.roster, who).is_none() {
                performer
                    .can
                    .retain(|own, _| own.as_ref().is_none_or(|own| fold(own) != fold(who)));
            }
        }
        self.waiting += bytes + INPUT_BYTES;
        self.has_news |= input.changes_facts();
        self.host.tell(input, tag.clone());
        Ok(())
    }

    /// Welcomes everyone to a story that has been replaced, or moved to another moment.
    pub(super) fn begin_again(&mut self, warnings: Option<&[String]>) {
        (self.shown, self.waiting) = (Shown::of(&self.host.story), 0);
        self.has_news = self.shown.has_news(&self.host.story);
        self.introduce();
        let present = self.peers.iter().filter(|(_, peer)| peer.is_present());
        for id in Vec::from_iter(present.map(|(&id, _)| id)) {
            self.welcome(id, warnings);
            if let Some(peer) = self.peers.get_mut(&id) {
                peer.tell_changes(&self.host.story);
            }
        }
    }
}

fn answer(
    story: &mut Story,
    expression: Option<String>,
    about: Option<String>,
    who: Option<String>,
) -> Result<Answer, Error> {
    if let Some(expression) = expression {
        return Ok(Answer::Value { value: story.ask(&expression)? });
    }
    let about = about.map(|text| story.subject(&text)).transpose()?;
    let who = who.map(|it| story.compiled().player(story.world().roster(), &it)).transpose()?;
    Ok(menu(story.choices_of(who.unwrap_or(story.model().first_player()), about)))
}

/// The answer that lists some choices, and says whether there may be more.
fn menu((choices, more): (Vec<greenroom_runtime::Choice>, bool)) -> Answer {
    let acts = choices.iter().map(|choice| choice.act.clone()).collect();
    let choices = choices.into_iter().map(|it| Choice {
        about: it.about,
        act: it.act,
        group: it.group,
        text: it.text,
        topic: it.topic,
    });
    Answer::Choices { acts, choices: choices.collect(), more }
}
