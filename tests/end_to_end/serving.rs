//! The stage protocol. Most of it is tested on the state machine, with a made-up clock and no socket.

mod bounds;
mod engines;
mod faults;
mod peers;
mod players;
mod rulings;
mod setbacks;
mod shop;
mod sockets;
mod words;

use greenroom::{Outputs, Replay, Scenario, Story};
use greenroom_bridge::{Hub, PeerId, Rules, ServeHooks};
use serde_json::{Value, json};
use std::{cell::RefCell, rc::Rc, time::Duration};

/// Ann fetches a cup from the next room, and then tells Bo.
pub const ERRAND: &str = r#"<place name="hall" at="0 0" size="8 4"/> <place name="pantry" at="8 0" size="8 4"/>
    <door name="hatch" between="hall pantry"/> <prop name="cup" in="pantry" at="10 0"/>
    <character name="ann" in="hall" at="-2 0" plan="errand(ann)"/> <character name="bo" in="hall" at="0 1"/>
    <action name="tell" roles="me:character other:character" at="other"><line by="me" to="other">好的 🎭</line></action>
    <plan name="errand" roles="me:character"><do action="take(me, cup)"/><do action="tell(me, bo)"/></plan>
    <ending name="told" on="tell"/>"#;

#[derive(Clone, Default)]
struct Tape(Rc<RefCell<String>>);

impl ServeHooks for Tape {
    fn open(&mut self, story: &greenroom_runtime::Story) -> Result<(), String> {
        self.0.borrow_mut().push_str(&greenroom_recording::begin(story).unwrap());
        Ok(())
    }

    fn watch(
        &mut self,
        story: &greenroom_runtime::Story,
        out: &greenroom_runtime::Outputs,
    ) -> Result<(), String> {
        self.0.borrow_mut().push_str(&greenroom_recording::lines(story, out));
        Ok(())
    }
}

/// A hub, and the engine that is talking to it. When it is dropped, what it recorded must replay.
struct Theatre {
    hub: Hub<Tape>,
    tape: Tape,
    now: Duration,
    engine: PeerId,
    /// All that the engine has been sent.
    heard: Vec<Value>,
}

impl Theatre {
    /// With an engine connected, which has said nothing yet.
    fn open(scenario: &Scenario, seed: u64, rules: Rules) -> Self {
        Self::serving(Story::new(scenario, seed), rules)
    }

    fn serving(story: Story, rules: Rules) -> Self {
        let mut tape = Tape::default();
        tape.open(story.as_ref()).unwrap();
        let mut hub = Hub::new(story.into(), tape.clone(), rules);
        Self { engine: hub.open(Duration::ZERO), hub, tape, now: Duration::ZERO, heard: Vec::new() }
    }

    fn new(body: &str, can: &[&str]) -> Self {
        Self::of(&crate::support::scenario(body), 1, can)
    }

    fn of(scenario: &Scenario, seed: u64, can: &[&str]) -> Self {
        let mut theatre = Self::open(scenario, seed, Rules { stays: true, ..Rules::default() });
        theatre.send(hello(can));
        theatre
    }

    fn connect(&mut self, hello: Value) -> (PeerId, Vec<Value>) {
        let peer = self.hub.open(self.now);
        (peer, self.trade(peer, format!("{hello}\n").as_bytes()))
    }

    /// The engine dies, and another takes its place.
    fn replace_engine(&mut self, hello: Value) -> Vec<Value> {
        self.hub.close(self.engine);
        self.engine = self.hub.open(self.now);
        self.send(hello)
    }

    /// Sends bytes, and reads until nothing more comes.
    fn trade(&mut self, peer: PeerId, bytes: &[u8]) -> Vec<Value> {
        self.hub.inbox(peer).into_iter().for_each(|inbox| inbox.extend_from_slice(bytes));
        let mut messages = Vec::new();
        loop {
            let is_busy = self.hub.poll(self.now) == Some(self.now);
            let text = String::from_utf8(self.hub.outbox(peer).unwrap_or_default().into()).unwrap();
            if text.is_empty() && !is_busy {
                return messages;
            }
            self.hub.sent(peer, text.len(), self.now);
            messages.extend(text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
        }
    }

    fn send_bytes(&mut self, bytes: &[u8]) -> Vec<Value> {
        let messages = self.trade(self.engine, bytes);
        self.heard.extend(messages.clone());
        messages
    }

    fn send(&mut self, message: Value) -> Vec<Value> {
        self.send_bytes(format!("{message}\n").as_bytes())
    }

    fn tick(&mut self, seconds: f64) -> Vec<Value> {
        self.send(json!({"type": "tick", "dt": seconds}))
    }

    /// Sends a message, and plays the tick in which it takes effect.
    fn say(&mut self, message: Value) -> Vec<Value> {
        [self.send(message), self.tick(0.1)].concat()
    }

    /// Saves, and loads that save.
    fn reload(&mut self) -> Vec<Value> {
        let save = self.send(json!({"type": "save"}))[0]["save"].clone();
        self.send(json!({"type": "load", "save": save}))
    }

    /// Lets the wall clock run.
    fn wait(&mut self, seconds: f64) -> Vec<Value> {
        self.now += Duration::from_secs_f64(seconds);
        self.send_bytes(b"")
    }

    fn ask(&mut self, expression: &str) -> Value {
        self.send(json!({"type": "ask", "expression": expression}))[0]["value"].clone()
    }

    /// The last cue of this sort.
    #[track_caller]
    fn cue(&self, sort: &str) -> Value {
        self.heard.iter().rfind(|message| message["do"] == sort).unwrap().clone()
    }

    fn journal(&self) -> Vec<Value> {
        of_type(&self.heard, "journal").iter().map(|message| message["entry"].clone()).collect()
    }

    /// How every act ended, in order.
    fn story(&self) -> String {
        let tell =
            |entry: &Value| Some(format!("{} {}", entry["type"].as_str()?, entry["act"].as_str()?));
        self.journal()
            .iter()
            .filter(|entry| entry["type"] != "started")
            .filter_map(tell)
            .collect::<Vec<_>>()
            .join("; ")
    }
}

impl Drop for Theatre {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        self.hub.stop();
        let (mut next, mut out) =
            (Some(Replay::open(self.tape.0.borrow().as_bytes()).unwrap()), Outputs::new());
        while let Some(mut replay) = next {
            while !replay.story().is_over() && replay.advance(&mut out).is_ok() {}
            assert_eq!(replay.departure(), None);
            next = replay.next_episode();
        }
    }
}

fn hello(can: &[&str]) -> Value {
    json!({"type": "hello", "protocol": 1, "clock": "lockstep", "can": can})
}

/// A message with more fields.
fn with(mut message: Value, more: Value) -> Value {
    message.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    message
}

fn done(cue: &Value) -> Value {
    json!({"type": "done", "cue": cue["cue"]})
}

fn of_type<'a>(messages: &'a [Value], kind: &str) -> Vec<&'a Value> {
    messages.iter().filter(|message| message["type"] == kind).collect()
}

/// What the one error among them says.
#[track_caller]
fn complaint(messages: &[Value]) -> &str {
    let [error] = of_type(messages, "error")[..] else { panic!("not one error: {messages:?}") };
    error["message"].as_str().unwrap()
}
