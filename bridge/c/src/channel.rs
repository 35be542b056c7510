//! The protocol's state machine with one peer, and a buffer in place of a socket.

use greenroom::{Error, Scenario, Story};
use greenroom_bridge::{Hub, PeerId, Rules, fatal_error, limits};
use std::{
    collections::{BTreeMap, VecDeque},
    panic::{AssertUnwindSafe, catch_unwind},
    time::Instant,
};

struct Order {
    scenario: Vec<u8>,
    seed: u64,
    language: Option<Vec<u8>>,
    files: BTreeMap<Vec<u8>, Vec<u8>>,
}

enum State {
    Ordered(Order),
    /// No time passes until the hello, so a game may take as long as it likes over that.
    Playing {
        hub: Box<Hub<()>>,
        game: PeerId,
        began: Option<Instant>,
    },
    Closed,
}

pub struct Channel {
    state: State,
    /// Taken from the hub at once, which gives a peer who is leaving only so long to read.
    unread: VecDeque<u8>,
}

impl Order {
    fn story(&self) -> Result<Story, String> {
        let text = |bytes| str::from_utf8(bytes).map_err(|_| "a name is not in UTF-8");
        let name = text(&self.scenario)?;
        let language = self.language.as_deref().map(text).transpose()?.filter(|it| !it.is_empty());
        let load = || -> Result<Scenario, Error> {
            let scenario = match name.strip_prefix("stock:") {
                Some(name) => Scenario::stock(name),
                None if self.files.is_empty() => Scenario::load(name),
                None => Scenario::from_files(&name.replace('\\', "/"), |path| {
                    self.files.get(path.as_bytes()).cloned()
                }),
            }?;
            language.map_or(Ok(scenario.clone()), |it| scenario.in_language(it))
        };
        load().map(|it| Story::new(&it, self.seed)).map_err(|error| error.to_string())
    }
}

impl Channel {
    pub fn new(scenario: Vec<u8>, seed: u64, language: Option<Vec<u8>>) -> Self {
        let order = Order { scenario, seed, language, files: BTreeMap::new() };
        Self { state: State::Ordered(order), unread: VecDeque::new() }
    }

    /// A panic becomes a fatal error. What it may have left half done is dropped unread.
    pub fn guarded<T: Default>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|panic| {
            let why = panic.downcast_ref::<String>().map(String::as_str);
            let why = why.or(panic.downcast_ref::<&str>().copied()).unwrap_or("it gave no reason");
            let message = format!("Greenroom has a bug, and has stopped: {why}");
            let _ = catch_unwind(AssertUnwindSafe(|| self.fail(&message)));
            T::default()
        })
    }

    fn fail(&mut self, message: &str) {
        self.unread.extend(fatal_error(message));
        self.close();
    }

    pub fn close(&mut self) {
        drop(std::mem::replace(&mut self.state, State::Closed));
    }

    pub fn add_file(&mut self, path: Vec<u8>, content: &[u8]) -> bool {
        let State::Ordered(order) = &mut self.state else { return false };
        let path = path.into_iter().map(|it| if it == b'\\' { b'/' } else { it });
        order.files.insert(path.collect(), content.into());
        true
    }

    pub fn write(&mut self, bytes: &[u8]) -> usize {
        if let State::Ordered(order) = &self.state {
            match order.story() {
                Ok(story) => {
                    let rules = Rules { stays: true, ..Rules::default() };
                    let mut hub = Box::new(Hub::new(story.into(), (), rules));
                    self.state =
                        State::Playing { game: hub.open(Default::default()), hub, began: None };
                }
                Err(why) => self.fail(&why),
            }
        }
        let mut taken = 0;
        for part in bytes.chunks(limits::MESSAGE_BYTES) {
            let State::Playing { hub, game, .. } = &mut self.state else { break };
            let Some(inbox) = hub.inbox(*game) else { break };
            inbox.extend_from_slice(part);
            taken += part.len();
            self.pump();
        }
        taken
    }

    /// Lets the hub do all that it can, until much is unread.
    fn pump(&mut self) {
        let State::Playing { hub, game, began } = &mut self.state else { return };
        let (now, mut is_busy) = (began.map(|it| it.elapsed()).unwrap_or_default(), true);
        while self.unread.len() < limits::UNSENT_BYTES {
            let Some(said) = hub.outbox(*game) else { return self.close() };
            if !said.is_empty() {
                let count = said.len();
                self.unread.extend(said);
                hub.sent(*game, count, now);
            } else if !is_busy {
                return;
            }
            is_busy = hub.poll(now) == Some(now);
            hub.notices().for_each(drop);
            *began = began.or_else(|| hub.has_an_engine().then(Instant::now));
        }
    }

    pub fn read(&mut self, room: usize, give: impl FnOnce(&[u8])) -> usize {
        self.pump();
        let front = self.unread.make_contiguous();
        let count = front.len().min(room);
        if count > 0 {
            give(&front[..count]);
            self.unread.drain(..count);
        }
        count
    }

    pub fn is_open(&self) -> bool {
        !matches!(self.state, State::Closed) || !self.unread.is_empty()
    }
}
