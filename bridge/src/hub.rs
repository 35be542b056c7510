//! The protocol's state machine: who is connected, who performs, and when the story moves.

mod clock;
mod greeting;
mod messages;
mod peer;
mod showing;

use crate::{Host, limits};
use bytes::BytesMut;
use clock::Clock;
use peer::{Peer, Role};
use showing::Shown;
use std::{collections::BTreeMap, time::Duration};

/// How often the studio looks for an edit.
const TENDING: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(u64);

#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// What every `hello` must give.
    pub token: Option<String>,
    /// What a `hello` must give besides, for its peer to `inspect` and `steer`. Without one, none may.
    pub secret: Option<String>,
    /// The browser pages that may connect.
    pub origins: Vec<String>,
    /// Whether to go on serving when the story is over.
    pub stays: bool,
}

/// Every time is counted from any one moment.
pub struct Hub<H> {
    host: H,
    rules: Rules,
    peers: BTreeMap<PeerId, Peer>,
    opened: u64,
    performer: Option<greeting::Performer>,
    clock: Clock,
    shown: Shown,
    /// The bytes of the messages that are waiting for a tick.
    waiting: usize,
    /// It will take no more peers, and is seeing off those that it has.
    is_closing: bool,
    now: Duration,
    /// When the host is next to be tended, if it is the studio.
    tends_at: Option<Duration>,
    notices: Vec<String>,
}

impl<H: Host> Hub<H> {
    pub fn new(host: H, rules: Rules) -> Self {
        let (peers, clock, now, notices) = Default::default();
        let (shown, tends_at) = (Shown::of(&host), host.page("/").map(|_| now));
        Self {
            host,
            rules,
            peers,
            opened: 0,
            performer: None,
            clock,
            shown,
            waiting: 0,
            is_closing: false,
            now,
            tends_at,
            notices,
        }
    }

    /// Whether an engine has said hello, and is still there.
    pub fn has_an_engine(&self) -> bool {
        self.performer.is_some()
    }

    pub fn into_host(self) -> H {
        self.host
    }

    #[cfg(feature = "sockets")]
    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    #[cfg(feature = "sockets")]
    pub(crate) fn host(&self) -> &H {
        &self.host
    }

    pub(crate) fn has_pages(&self) -> bool {
        self.tends_at.is_some()
    }

    /// Someone has connected.
    pub fn open(&mut self, now: Duration) -> PeerId {
        self.opened += 1;
        let (id, mut peer) = (PeerId(self.opened), Peer::new(now));
        if self.is_closing {
            peer.dismiss(&None, "the story is over", now);
        } else if self.peers.len() >= limits::PEERS {
            peer.dismiss(
                &None,
                &format!("there is the limit of {} peers already", limits::PEERS),
                now,
            );
        }
        self.peers.insert(id, peer);
        id
    }

    /// Where to put what a peer has sent, unless it must wait until what it sent before is dealt with.
    pub fn inbox(&mut self, id: PeerId) -> Option<&mut BytesMut> {
        self.peers.get_mut(&id)?.inbox()
    }

    /// A peer will send no more, though it may still be reading.
    pub fn end_input(&mut self, id: PeerId) {
        self.peers.entry(id).and_modify(|peer| peer.has_ended = true);
    }

    /// What is to be sent to a peer, which ends with a whole line. None once it is to be closed.
    pub fn outbox(&self, id: PeerId) -> Option<&[u8]> {
        let peer = self.peers.get(&id)?;
        (peer.role != Role::Leaving || !peer.unsent().is_empty()).then(|| peer.unsent())
    }

    pub fn sent(&mut self, id: PeerId, bytes: usize, now: Duration) {
        self.peers.entry(id).and_modify(|peer| peer.sent(bytes, now));
    }

    /// A peer's connection is gone.
    pub fn close(&mut self, id: PeerId) {
        self.peers.remove(&id);
        self.release(id);
    }

    /// Ends the story where it stands, and sees everyone off.
    pub fn stop(&mut self) {
        if !self.host.is_over() && !self.is_closing {
            let stopped = self.host.stop();
            self.show_played(stopped.is_ok());
        }
        self.see_off();
    }

    /// Whether it has nothing more to do, ever.
    pub fn is_finished(&self) -> bool {
        self.is_closing && self.peers.is_empty()
    }

    /// What has happened that the person who started it would like to know.
    pub fn notices(&mut self) -> impl Iterator<Item = String> {
        self.notices.drain(..)
    }

    /// Does what can be done by `now`, and says when to call again if nothing is received or sent first.
    pub fn poll(&mut self, now: Duration) -> Option<Duration> {
        self.now = now;
        if self.tends_at.is_some_and(|due| due <= now) {
            self.tends_at = Some(now + TENDING);
            if self.host.tend() {
                self.begin_again(None);
            }
        }
        let (mut next, mut wake) = (PeerId(0), self.tends_at);
        while let Some((&id, _)) = self.peers.range(next..).next() {
            next = PeerId(id.0 + 1);
            wake = [wake, self.attend(id)].into_iter().flatten().min();
        }
        [wake, self.run_clock()].into_iter().flatten().min()
    }

    /// Deals with what a peer has sent, and gives its deadline.
    fn attend(&mut self, id: PeerId) -> Option<Duration> {
        loop {
            let is_performer = self.performs(id);
            if is_performer && self.clock.owes() {
                self.play_owed();
                if self.clock.owes() {
                    return None;
                }
            }
            let peer = self.peers.get_mut(&id)?;
            let is_behind = peer.is_behind();
            match peer.role {
                Role::Stranger | Role::Leaving if self.now >= peer.deadline => self.give_up_on(id),
                Role::Leaving => return Some(peer.deadline),
                Role::Next => {
                    if let Some(deadline) = self.seat(id) {
                        return Some(deadline);
                    }
                }
                _ if is_behind => return (peer.role == Role::Stranger).then_some(peer.deadline),
                _ => match peer.next_line() {
                    Some(Ok(line)) => self.take_line(id, &line),
                    Some(Err(why)) => peer.complain(&None, &why),
                    None if peer.has_ended => self.let_go(id),
                    None => return (peer.role == Role::Stranger).then_some(peer.deadline),
                },
            }
        }
    }

    fn give_up_on(&mut self, id: PeerId) {
        match self.peers.get_mut(&id) {
            Some(peer) if peer.role == Role::Stranger => {
                let why = format!(
                    "no hello came in {} seconds; the engine speaks first, and ends each message with a line feed",
                    limits::HELLO_SECONDS
                );
                peer.dismiss(&None, &why, self.now);
            }
            _ => self.close(id),
        }
    }

    fn performs(&self, id: PeerId) -> bool {
        self.performer.as_ref().is_some_and(|performer| performer.id == id)
    }

    /// Closes a peer's connection once it has been sent what it is owed.
    fn let_go(&mut self, id: PeerId) {
        self.peers.entry(id).and_modify(|peer| peer.leave(self.now));
        self.release(id);
    }

    fn release(&mut self, id: PeerId) {
        if self.performer.take_if(|performer| performer.id == id).is_some() {
            self.clock = Clock::default();
            if !self.host.is_over() && !self.is_closing {
                self.notices.push("the engine has gone, and the story waits for another".into());
            }
        }
    }

    fn see_off(&mut self) {
        self.is_closing = true;
        self.peers.keys().copied().collect::<Vec<_>>().into_iter().for_each(|id| self.let_go(id));
    }
}
