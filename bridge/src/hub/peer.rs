//! One connection, as the protocol sees it.

use super::{Host, guest::Guest};
use crate::{
    axes::Axes,
    limits,
    lines::Lines,
    protocol::{FromGreenroom, Hello, Id},
    view::PeerView,
};
use bytes::BytesMut;
use greenroom_world::Tag;
use std::time::Duration;

/// How long a peer that is being closed has to read its last messages, counted from its last read.
const FAREWELL: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    /// It has not said `hello`.
    #[default]
    Stranger,
    /// It would perform, and is waiting to see if the engine that does goes.
    Next,
    Performer,
    Watcher,
    /// It plays some characters, and has a [`Guest`].
    Guest,
    Leaving,
}

#[derive(Default)]
pub(super) struct Peer {
    pub(super) role: Role,
    /// When its present role runs out, if that is one which does.
    pub(super) deadline: Duration,
    pub(super) axes: Axes,
    /// Kept while it is next.
    pub(super) hello: Option<(Tag, Box<Hello>)>,
    /// It gave the studio's secret.
    pub(super) may_steer: bool,
    pub(super) guest: Option<Box<Guest>>,
    /// It has been shown some play, and no `ticked` since.
    pub(super) is_owed_the_time: bool,
    pub(super) has_ended: bool,
    pub(super) subscriptions: greenroom_runtime::Subscriptions<Tag>,
    pub(super) lines: Lines,
    inbox: BytesMut,
    /// The inbox has no whole line.
    is_hungry: bool,
    pub(super) outbox: Vec<u8>,
    /// So much of the outbox has gone.
    gone: usize,
    /// When any of it last did.
    pub(super) last_read: Duration,
}

impl Peer {
    pub(super) fn new(now: Duration) -> Self {
        let deadline = now + Duration::from_secs(limits::HELLO_SECONDS);
        Self { deadline, is_hungry: true, last_read: now, ..Self::default() }
    }

    /// Whether it has been welcomed, and is not leaving.
    pub(super) fn is_present(&self) -> bool {
        matches!(self.role, Role::Performer | Role::Watcher | Role::Guest)
    }

    pub(super) fn view<'a, H>(&self, host: &'a Host<H>) -> PeerView<'a> {
        PeerView::new(&host.story, &host.out, self.axes, self.role == Role::Performer)
    }

    pub(super) fn inbox(&mut self) -> Option<&mut BytesMut> {
        if self.role == Role::Leaving {
            // Closing a socket that has unread bytes could lose those that were sent.
            self.inbox.clear();
        }
        let has_room = self.is_hungry || self.inbox.len() < limits::MESSAGE_BYTES;
        (has_room && !self.has_ended).then_some(&mut self.inbox)
    }

    pub(super) fn next_line(&mut self) -> Option<Result<BytesMut, String>> {
        let line = if self.has_ended {
            self.lines.cut_last(&mut self.inbox)
        } else {
            self.lines.cut(&mut self.inbox)
        };
        self.is_hungry = line.is_none();
        line
    }

    /// Until its next line is asked for, no more is taken in than one message's worth.
    pub(super) fn stop_listening(&mut self) {
        self.is_hungry = false;
    }

    /// Whether it has too much unread to be listened to.
    pub(super) fn is_behind(&mut self) -> bool {
        let is_behind = self.unsent().len() > limits::UNSENT_BYTES;
        self.is_hungry &= !is_behind;
        is_behind
    }

    pub(super) fn unsent(&self) -> &[u8] {
        &self.outbox[self.gone..]
    }

    pub(super) fn sent(&mut self, bytes: usize, now: Duration) {
        (self.gone, self.last_read) = ((self.gone + bytes).min(self.outbox.len()), now);
        if self.gone * 2 >= self.outbox.len() {
            self.outbox.drain(..std::mem::take(&mut self.gone));
        }
        if self.role == Role::Leaving {
            self.deadline = now + FAREWELL;
        }
    }

    /// Sends each value that it follows, if that has changed.
    pub(super) fn tell_changes(&mut self, story: &greenroom_runtime::Story) {
        for (tag, value) in self.subscriptions.changes(story) {
            match value {
                Ok(value) => {
                    FromGreenroom::Changed { id: Id::of(&tag), value }.write(&mut self.outbox)
                }
                Err(error) => {
                    self.complain(&tag, &format!("this subscription has ended: {}", error.brief()))
                }
            }
        }
    }

    pub(super) fn complain(&mut self, tag: &Tag, why: &str) {
        FromGreenroom::Error { id: Id::of(tag), message: why, fatal: false }
            .write(&mut self.outbox);
    }

    pub(super) fn dismiss(&mut self, tag: &Tag, why: &str, now: Duration) {
        FromGreenroom::Error { id: Id::of(tag), message: why, fatal: true }.write(&mut self.outbox);
        self.leave(now);
    }

    pub(super) fn leave(&mut self, now: Duration) {
        self.guest = None;
        if self.role != Role::Leaving {
            (self.role, self.deadline) = (Role::Leaving, now + FAREWELL);
        }
    }
}
