//! `hello`, and who gets to perform.

use super::{Clock, Hub, PeerId, Role, guest::Guest};
use crate::{
    ServeHooks,
    axes::Axes,
    limits,
    protocol::{ClockMode, Hello, shortened},
};
use greenroom_world::{InputMessage, Tag};
use std::{collections::BTreeMap, time::Duration};

/// An editor that starts the game again may connect before its old socket is seen to close.
const HANDOVER: Duration = Duration::from_secs(1);

pub(super) const NO_SECRET: &str =
    "this needs the studio's secret: open the whole address that greenroom studio printed";

pub(super) struct Performer {
    pub(super) id: PeerId,
    patience: f64,
    yields: bool,
    /// The abilities that it has declared, and for whom, to be declared again after a `load`.
    pub(super) can: BTreeMap<Option<String>, Vec<String>>,
}

/// Takes as long wherever the two differ.
fn is_same_secret(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).fold(0, |differs, (a, b)| differs | (a ^ b)) == 0
}

impl<H: ServeHooks> Hub<H> {
    pub(super) fn greet(&mut self, id: PeerId, tag: Tag, hello: Box<Hello>) {
        let Some(peer) = self.peers.get_mut(&id) else { return };
        let given = hello.token.as_deref().unwrap_or_default();
        if self.rules.token.as_deref().is_some_and(|token| !is_same_secret(token, given)) {
            return peer.dismiss(&tag, "this hello lacks the right \"token\"", self.now);
        }
        let secrets = self.rules.secret.as_deref().zip(hello.secret.as_deref());
        peer.may_steer = secrets.is_some_and(|(secret, given)| is_same_secret(secret, given));
        // A page that cannot steer is of no use, and must not displace one that can.
        if hello.yields && self.rules.secret.is_some() && !peer.may_steer {
            return peer.dismiss(&tag, NO_SECRET, self.now);
        }
        peer.axes = Axes::new(hello.axes, hello.origin);
        let is_taken = self.performer.as_ref().is_some_and(|it| !it.yields);
        if !hello.plays.is_empty() {
            self.admit(id, &tag, &hello);
        } else if hello.watch || (hello.yields && is_taken && !hello.takeover) {
            peer.role = Role::Watcher;
            self.welcome(id, None);
        } else {
            (peer.role, peer.deadline, peer.hello) =
                (Role::Next, self.now + HANDOVER, Some((tag, hello)));
        }
    }

    /// Lets a peer play the characters that it has named, or refuses it.
    fn admit(&mut self, id: PeerId, tag: &Tag, hello: &Hello) {
        let guest =
            Guest::new(&self.host.story, id, &hello.plays, hello.clock == ClockMode::Lockstep)
                .and_then(|guest| {
                    let rivals = self.peers.iter().filter_map(|(&id, peer)| {
                        Some((
                            id,
                            peer.guest
                                .as_ref()?
                                .plays
                                .iter()
                                .find(|it| guest.plays.contains(it))?,
                        ))
                    });
                    match rivals.clone().next() {
                        _ if hello.watch => Err("a peer either watches or plays".into()),
                        Some((_, name)) if !hello.takeover => {
                            Err(format!("another peer plays {name}; say \"takeover\" in the hello"))
                        }
                        _ => Ok((Vec::from_iter(rivals.map(|(id, _)| id)), guest)),
                    }
                });
        let Some(peer) = self.peers.get_mut(&id) else { return };
        let (rivals, guest) = match guest {
            Ok(admitted) => admitted,
            Err(why) => return peer.dismiss(tag, &why, self.now),
        };
        self.notices.push(format!("a peer has connected to play {}", guest.plays.join(" and ")));
        (peer.role, peer.guest) = (Role::Guest, Some(Box::new(guest)));
        for rival in rivals {
            self.peers
                .entry(rival)
                .and_modify(|peer| peer.dismiss(&None, "another peer has taken over", self.now));
            self.release(rival);
        }
        self.offer_the_clock();
        self.welcome(id, None);
    }

    /// Has the first guest keep the clock, if nobody does and no engine has ever come.
    pub(super) fn offer_the_clock(&mut self) {
        let mut guests = self
            .peers
            .iter()
            .filter_map(|(&id, peer)| Some((id, peer.guest.as_ref()?.is_lockstep)));
        if self.timekeeper.is_none()
            && !self.has_had_an_engine
            && !self.is_closing
            && let Some((id, is_lockstep)) = guests.next()
        {
            (self.timekeeper, self.clock) = (Some(id), Clock::new(is_lockstep, self.now));
            self.introduce();
        }
    }

    /// Lets the peer who is next perform, or refuses it, or gives the time until which it waits.
    pub(super) fn seat(&mut self, id: PeerId) -> Option<Duration> {
        let peer = self.peers.get_mut(&id)?;
        let (deadline, (tag, hello)) = (peer.deadline, peer.hello.take()?);
        if let Some(page) = self.performer.take_if(|it| it.yields).map(|it| it.id) {
            self.peers.entry(page).and_modify(|peer| peer.role = Role::Watcher);
            if self.host.story.is_over() && !hello.yields && self.host.restart(None).is_ok() {
                self.begin_again(None);
            } else {
                self.welcome(page, None);
            }
        } else if let Some(first) = self.performer.as_ref().map(|performer| performer.id) {
            let peer = self.peers.get_mut(&first)?;
            let has_stopped =
                !peer.unsent().is_empty() && self.now >= deadline.max(peer.last_read + HANDOVER);
            if !hello.takeover && !has_stopped {
                let peer = self.peers.get_mut(&id)?;
                if self.now < deadline {
                    peer.hello = Some((tag, hello));
                    // What it sends meanwhile is bounded as if it were behind.
                    peer.stop_listening();
                    return Some(deadline);
                }
                let why =
                    "another engine is performing; say \"watch\" or \"takeover\" in the hello";
                peer.dismiss(&tag, why, self.now);
                return None;
            }
            peer.dismiss(&None, "another engine has taken over", self.now);
        }
        let peer = self.peers.get_mut(&id)?;
        (peer.role, peer.lines.longest) = (Role::Performer, limits::LOAD_BYTES);
        let Hello { engine, can, clock, patience, yields, .. } = *hello;
        self.notices.push(if engine.is_empty() {
            "an engine has connected".into()
        } else {
            format!("{:?} has connected", shortened(&engine))
        });
        let can = BTreeMap::from([(None, can)]);
        self.performer = Some(Performer { id, patience: patience.0, yields, can });
        (self.timekeeper, self.has_had_an_engine) = (Some(id), true);
        self.clock = Clock::new(clock == ClockMode::Lockstep, self.now);
        self.introduce();
        self.welcome(id, None);
        None
    }

    /// Tells the story of the engine that performs.
    pub(super) fn introduce(&mut self) {
        let Some(Performer { patience, can, .. }) = &self.performer else {
            // A guest performs nothing, but is sent its walks as an engine is.
            return self
                .timekeeper
                .iter()
                .for_each(|_| self.host.tell(InputMessage::Connect(Some(0.0)), None));
        };
        // A save may be from before someone was spawned.
        let story = &self.host.story;
        let is_coming = |who: &str| {
            story.waiting_inputs().any(|it| matches!(it, InputMessage::Spawn { name, .. } if greenroom_syntax::fold(name) == greenroom_syntax::fold(who)))
        };
        let is_known = |who: &str| {
            story.compiled().find(story.world().roster(), who).is_some() || is_coming(who)
        };
        let known =
            Vec::from_iter(can.iter().filter(|(who, _)| who.as_deref().is_none_or(is_known)));
        self.host.tell(InputMessage::Connect(Some(*patience)), None);
        for (who, can) in known {
            self.host.tell(InputMessage::Can { who: who.clone(), can: can.clone() }, None);
        }
    }

    pub(super) fn welcome(&mut self, id: PeerId, warnings: Option<&[String]>) {
        let Some(peer) = self.peers.get_mut(&id) else { return };
        self.host.story.repeat_cues(&mut self.host.out);
        if let Some(guest) = &mut peer.guest {
            return guest.welcome(&self.host.story, &self.host.out, peer.axes, &mut peer.outbox);
        }
        let (view, to) = (peer.view(&self.host), &mut peer.outbox);
        view.welcome(warnings).write(to);
        view.write_cues(to);
        if self.host.story.is_over() {
            view.write_journal(to);
            view.ticked().write(to);
        }
    }
}
