//! What each message does.

use super::{Hub, PeerId, Role, Shown, greeting::NO_SECRET};
use crate::{
    Host,
    decode::{self, Message},
    json::Object,
    limits,
};
use greenroom_world::{InputMessage, Tag};

/// What a waiting word takes up besides its text.
const WORD_BYTES: usize = 128;

impl<H: Host> Hub<H> {
    pub(super) fn take_line(&mut self, id: PeerId, line: &[u8]) {
        let is_studio = self.has_pages();
        let Some(peer) = self.peers.get_mut(&id) else { return };
        let Some((tag, message)) = decode::read(line, &peer.axes) else { return };
        let has = |part: &[u8]| line.windows(part.len()).any(|window| window == part);
        let result = match (peer.role, message) {
            (Role::Stranger, Ok(Message::Hello(hello))) => return self.greet(id, tag, hello),
            // Any web page can have a browser post to this port, with messages for a body.
            (Role::Stranger, Err(_)) if has(b" HTTP/1.") => {
                return peer.dismiss(
                    &None,
                    "this port takes JSON lines and WebSocket, not HTTP",
                    self.now,
                );
            }
            (Role::Stranger, Err(why)) if has(b"\"hello\"") => {
                return peer.dismiss(&tag, &why, self.now);
            }
            (_, Err(why)) => Err(why),
            (role, Ok(Message::Bye { stops })) if !stops || role == Role::Performer => {
                return if stops { self.stop() } else { self.let_go(id) };
            }
            (Role::Stranger, Ok(_)) => Err("the first message is \"hello\"".into()),
            (_, Ok(Message::Hello(_))) => {
                Err("this peer has said hello already; connect again to start afresh".into())
            }
            (_, Ok(Message::Ask(expression))) => self.host.ask(&expression).map(|value| {
                Object::message(&mut peer.outbox, "answer").id(&tag).put("value", value);
            }),
            (_, Ok(Message::Offers(about))) => {
                self.host.offers(about.as_deref()).map(|(acts, more)| {
                    Object::message(&mut peer.outbox, "answer")
                        .id(&tag)
                        .values("acts", acts.iter().map(|choice| &choice["act"]))
                        .values("choices", &acts)
                        .put("more", more);
                })
            }
            (_, Ok(Message::Inspect | Message::Steer)) if !is_studio => {
                Err("this message is for greenroom studio".into())
            }
            (_, Ok(Message::Inspect | Message::Steer)) if !peer.may_steer => Err(NO_SECRET.into()),
            (_, Ok(Message::Inspect)) => {
                self.host.inspect(&String::from_utf8_lossy(line)).map(|value| {
                    Object::message(&mut peer.outbox, "inspection").id(&tag).put("value", value);
                })
            }
            (Role::Performer, Ok(Message::Steer)) => {
                self.host.steer(&String::from_utf8_lossy(line)).map(|()| {
                    self.begin_again(None);
                    self.peers.entry(id).and_modify(|peer| {
                        _ = Object::message(&mut peer.outbox, "steered").id(&tag)
                    });
                })
            }
            (Role::Performer, Ok(Message::Save)) => self.host.save().map(|save| {
                Object::message(&mut peer.outbox, "saved").id(&tag).put("save", save.as_str());
            }),
            (Role::Performer, Ok(message)) => self.obey(message, &tag, line.len()),
            (_, Ok(_)) => Err("a watcher may only ask, and say bye".into()),
        };
        if let Some((why, peer)) = result.err().zip(self.peers.get_mut(&id)) {
            peer.complain(&tag, &why);
        }
    }

    fn obey(&mut self, message: Message, tag: &Tag, bytes: usize) -> Result<(), String> {
        match message {
            Message::Tick(seconds) => self.clock.owe(seconds)?,
            Message::Word(word) => self.pass_on(word, tag, bytes)?,
            Message::Pause(is_paused) => self.clock.pause(is_paused, self.now),
            Message::Load(save) => {
                let warnings = self.host.load(&save)?;
                self.begin_again(Some(&warnings));
            }
            Message::Restart(seed) => {
                self.host.restart(seed.unwrap_or(self.host.world().seed))?;
                self.begin_again(None);
            }
            Message::Hello(_)
            | Message::Ask(_)
            | Message::Offers(_)
            | Message::Save
            | Message::Inspect
            | Message::Steer
            | Message::Bye { .. } => {}
        }
        Ok(())
    }

    fn pass_on(&mut self, word: InputMessage, tag: &Tag, bytes: usize) -> Result<(), String> {
        if self.waiting > limits::WAITING_BYTES {
            return Err(format!(
                "the limit of {} bytes is waiting for a tick, so this is dropped",
                limits::WAITING_BYTES
            ));
        } else if let (InputMessage::Can { who, can }, Some(performer)) =
            (&word, &mut self.performer)
        {
            // With more names than there are things, some are nobody's.
            if performer.can.len() <= self.host.world().roster().things().len() * 2
                || performer.can.contains_key(who)
            {
                performer.can.insert(who.clone(), can.clone());
            }
        } else if self.host.is_over() {
            // The engine cannot have known, if it was only reporting.
            let is_report = matches!(
                word,
                InputMessage::Done { .. }
                    | InputMessage::Failed { .. }
                    | InputMessage::Signal { .. }
                    | InputMessage::Pose { .. }
                    | InputMessage::Sense { .. }
            );
            return if is_report { Ok(()) } else { Err("the story is over".into()) };
        }
        self.waiting += bytes + WORD_BYTES;
        self.host.tell(word, tag.clone());
        Ok(())
    }

    pub(super) fn begin_again(&mut self, warnings: Option<&[String]>) {
        (self.shown, self.waiting) = (Shown::of(&self.host), 0);
        self.introduce();
        let present = self
            .peers
            .iter()
            .filter(|(_, peer)| matches!(peer.role, Role::Performer | Role::Watcher));
        present
            .map(|(&id, _)| id)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|id| self.welcome(id, warnings));
    }
}
