//! The protocol's state machine with one peer, and a buffer in place of a socket.

use crate::{Hub, PeerId, Rules, limits, protocol::fatal_error};
use greenroom_runtime::{Error, Scenario, Story};
use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    time::Instant,
};

struct Playing {
    hub: Hub<()>,
    game: PeerId,
    /// No time passes until the hello, so a game may take as long as it likes over that.
    began: Option<Instant>,
}

/// A story in a game's own process, and the game's connection to it. The default is one that is closed.
///
/// No panic comes out of it: one becomes a fatal `error`, and what it may have left half done is dropped.
#[derive(Default)]
pub struct Channel {
    playing: Option<Box<Playing>>,
    /// Taken from the hub at once, which gives a peer who is leaving only so long to read.
    unread: VecDeque<u8>,
}

/// Does some work, and gives a panic in it as words for the game.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let why = panic.downcast_ref::<String>().map(String::as_str);
        let why = why.or(panic.downcast_ref::<&str>().copied()).unwrap_or("it gave no reason");
        format!("Greenroom has a bug, and has stopped: {why}")
    })
}

impl Channel {
    /// Begins a story of the scenario that `load` gives, in a translation unless `language` is empty.
    /// If that fails, the reason is read as a fatal `error`.
    pub fn open(load: impl FnOnce() -> Result<Scenario, Error>, seed: u64, language: &str) -> Self {
        let begin = || -> Result<_, Error> {
            let own = load()?;
            let scenario = if language.is_empty() { own } else { own.in_language(language)? };
            let rules = Rules { stays: true, ..Rules::default() };
            let mut hub = Hub::new(Story::new(&scenario, seed), (), rules);
            Ok(Box::new(Playing { game: hub.open(Default::default()), hub, began: None }))
        };
        match guarded(begin).and_then(|it| it.map_err(|error| error.to_string())) {
            Ok(playing) => Self { playing: Some(playing), unread: VecDeque::new() },
            Err(why) => Self { playing: None, unread: fatal_error(&why).into() },
        }
    }

    /// Acts on the game's bytes, and gives how many it took. That is fewer than all while much is unread.
    pub fn write(&mut self, bytes: &[u8]) -> usize {
        let mut taken = 0;
        for part in bytes.chunks(limits::MESSAGE_BYTES) {
            let inbox = self.playing.as_mut().and_then(|it| it.hub.inbox(it.game));
            let Some(inbox) = inbox else { break };
            inbox.extend_from_slice(part);
            taken += part.len();
            self.pump();
        }
        taken
    }

    /// Plays up to now, and shows `take` at most `room` bytes of Greenroom's messages. They are then gone.
    pub fn read<T>(&mut self, room: usize, take: impl FnOnce(&[u8]) -> T) -> T {
        self.pump();
        let count = self.unread.len().min(room);
        let taken = take(&self.unread.make_contiguous()[..count]);
        self.unread.drain(..count);
        taken
    }

    /// False once all has been read after a `bye` or a fatal `error`.
    pub fn is_open(&self) -> bool {
        self.playing.is_some() || !self.unread.is_empty()
    }

    fn pump(&mut self) {
        let (playing, unread) = (self.playing.take(), &mut self.unread);
        match guarded(|| playing.and_then(|it| it.pump(unread))) {
            Ok(playing) => self.playing = playing,
            Err(why) => self.unread.extend(fatal_error(&why)),
        }
    }
}

impl Playing {
    /// Lets the hub do all that it can, until much is unread. None once it has closed the connection.
    fn pump(mut self: Box<Self>, unread: &mut VecDeque<u8>) -> Option<Box<Self>> {
        let Self { hub, game, began } = &mut *self;
        let (now, mut is_busy) = (began.map(|it| it.elapsed()).unwrap_or_default(), true);
        while unread.len() < limits::UNSENT_BYTES {
            let said = hub.outbox(*game)?;
            if !said.is_empty() {
                let count = said.len();
                unread.extend(said);
                hub.sent(*game, count, now);
            } else if !is_busy {
                break;
            }
            is_busy = hub.poll(now) == Some(now);
            hub.notices().for_each(drop);
            *began = began.or_else(|| hub.has_an_engine().then(Instant::now));
        }
        Some(self)
    }
}
