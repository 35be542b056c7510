//! The protocol's state machine: who is connected, who performs, and when the story moves.

mod clock;
mod greeting;
mod guest;
mod host;
mod messages;
mod peer;
mod showing;

use crate::{ServeHooks, limits};
use bytes::BytesMut;
use clock::Clock;
use greenroom_runtime::{Error, Outputs, Story};
use host::Host;
use peer::{Peer, Role};
use showing::Shown;
use std::{collections::BTreeMap, time::Duration};

/// How often the studio looks for an edit.
const TENDING: Duration = Duration::from_millis(200);

/// One connection to a [`Hub`]. No id is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(u64);

/// Who may connect to a [`Hub`], and how long it serves.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// The token that every `hello` must give, if there is one.
    pub token: Option<String>,
    /// The secret that a `hello` must give for its peer to `inspect` and `steer`. Without one, none may.
    pub secret: Option<String>,
    /// The origins of the browser pages that may connect.
    pub origins: Vec<String>,
    /// Whether to go on serving when the story is over.
    pub stays: bool,
}

/// The stage protocol as a state machine: it serves one story to any number of peers.
///
/// Its caller [opens](Self::open) a peer for each connection, fills that peer's [inbox](Self::inbox),
/// [polls](Self::poll), and sends the [outbox](Self::outbox). Each `now` is the time since one moment
/// of the caller's choosing.
pub struct Hub<H> {
    host: Host<H>,
    pub(crate) rules: Rules,
    peers: BTreeMap<PeerId, Peer>,
    opened: u64,
    performer: Option<greeting::Performer>,
    /// Whose clock the story keeps: the engine's, or until one has come, the first guest's.
    timekeeper: Option<PeerId>,
    has_had_an_engine: bool,
    clock: Clock,
    shown: Shown,
    /// The bytes of the messages that are waiting for a tick.
    waiting: usize,
    /// Some input that is waiting would change the answer to a question.
    has_news: bool,
    /// It will take no more peers, and is seeing off those that it has.
    is_closing: bool,
    now: Duration,
    /// When the hooks are next to be tended, if they are the studio's.
    tends_at: Option<Duration>,
    notices: Vec<String>,
}

impl<H: ServeHooks> Hub<H> {
    /// A hub with no peers. The hooks are not told of this first story's opening.
    pub fn new(story: Story, hooks: H, rules: Rules) -> Self {
        let (peers, clock, now, notices) = Default::default();
        let (shown, tends_at) = (Shown::of(&story), hooks.page("/").map(|_| now));
        let has_news = shown.has_news(&story);
        Self {
            host: Host { story, out: Outputs::new(), hooks, fault: None },
            rules,
            peers,
            opened: 0,
            performer: None,
            timekeeper: None,
            has_had_an_engine: false,
            clock,
            shown,
            waiting: 0,
            has_news,
            is_closing: false,
            now,
            tends_at,
            notices,
        }
    }

    /// Whether a peer who keeps the clock has said hello, and is still there.
    pub fn has_an_engine(&self) -> bool {
        self.timekeeper.is_some()
    }

    /// Gives back the hooks, and the fault in the scenario that stopped the story, if one did.
    pub fn finish(self) -> (H, Option<Error>) {
        (self.host.hooks, self.host.fault)
    }

    #[cfg(feature = "sockets")]
    pub(crate) fn hooks(&self) -> &H {
        &self.host.hooks
    }

    pub(crate) fn has_pages(&self) -> bool {
        self.tends_at.is_some()
    }

    /// Adds a peer who has just connected.
    pub fn open(&mut self, now: Duration) -> PeerId {
        self.opened += 1;
        let (id, mut peer) = (PeerId(self.opened), Peer::new(now));
        if self.is_closing {
            peer.dismiss(&None, "the story is over", now);
        } else if self.peers.len() >= limits::PEERS {
            let why = format!("there is the limit of {} peers already", limits::PEERS);
            peer.dismiss(&None, &why, now);
        }
        self.peers.insert(id, peer);
        id
    }

    /// The buffer for the bytes that a peer sends. `None` while its earlier messages are still waiting.
    pub fn inbox(&mut self, id: PeerId) -> Option<&mut BytesMut> {
        self.peers.get_mut(&id)?.inbox()
    }

    /// Notes that a peer will send no more, though it may still be reading.
    pub fn end_input(&mut self, id: PeerId) {
        self.peers.entry(id).and_modify(|peer| peer.has_ended = true);
    }

    /// The bytes to send to a peer, which end with a whole line. `None` once it is to be closed.
    pub fn outbox(&self, id: PeerId) -> Option<&[u8]> {
        let peer = self.peers.get(&id)?;
        (peer.role != Role::Leaving || !peer.unsent().is_empty()).then(|| peer.unsent())
    }

    /// Takes so many bytes, which have been sent, off the front of a peer's outbox.
    pub fn sent(&mut self, id: PeerId, bytes: usize, now: Duration) {
        self.peers.entry(id).and_modify(|peer| peer.sent(bytes, now));
    }

    /// Forgets a peer whose connection is gone.
    pub fn close(&mut self, id: PeerId) {
        self.peers.remove(&id);
        self.release(id);
    }

    /// Ends the story where it stands, and sees everyone off.
    pub fn stop(&mut self) {
        if !self.host.story.is_over() && !self.is_closing {
            let stopped = self.host.stop();
            self.show_played(stopped.is_ok());
        }
        self.see_off();
    }

    /// Whether it has nothing more to do, ever.
    pub fn is_finished(&self) -> bool {
        self.is_closing && self.peers.is_empty()
    }

    /// Takes the lines for the terminal, such as that an engine has connected.
    pub fn notices(&mut self) -> impl Iterator<Item = String> {
        self.notices.drain(..)
    }

    /// Does what can be done by `now`, and says when to call again if nothing is received or sent first.
    pub fn poll(&mut self, now: Duration) -> Option<Duration> {
        self.now = now;
        if self.tends_at.is_some_and(|due| due <= now) {
            self.tends_at = Some(now + TENDING);
            if self.host.hooks.tend(&mut self.host.story) {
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
            if self.timekeeper == Some(id) && self.clock.owes() {
                self.play_owed();
                if self.clock.owes() {
                    return None;
                }
            }
            let peer = self.peers.get_mut(&id)?;
            let is_behind = peer.is_behind();
            match peer.role {
                Role::Stranger if self.now >= peer.deadline => {
                    let why = format!(
                        "no hello came in {} seconds; the engine speaks first, and ends each message with a line feed",
                        limits::HELLO_SECONDS
                    );
                    peer.dismiss(&None, &why, self.now);
                }
                Role::Leaving if self.now >= peer.deadline => self.close(id),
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

    /// Closes a peer's connection once it has been sent what it is owed.
    fn let_go(&mut self, id: PeerId) {
        self.peers.entry(id).and_modify(|peer| peer.leave(self.now));
        self.release(id);
    }

    fn release(&mut self, id: PeerId) {
        if self.timekeeper.take_if(|it| *it == id).is_some() {
            self.clock = Clock::default();
            self.offer_the_clock();
        }
        if self.performer.take_if(|performer| performer.id == id).is_some()
            && !self.host.story.is_over()
            && !self.is_closing
        {
            self.notices.push("the engine has gone, and the story waits for another".into());
        }
    }

    fn see_off(&mut self) {
        self.is_closing = true;
        self.peers.keys().copied().collect::<Vec<_>>().into_iter().for_each(|id| self.let_go(id));
    }
}
