//! One socket: plain TCP, or the web's if it begins like a request.

use super::web::{self, Asked, Step};
use crate::{Hub, PeerId, ServeHooks};
use futures_util::{SinkExt, StreamExt};
use std::{
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};
use tokio::{
    io::{AsyncWrite, ReadBuf},
    net::TcpStream,
    time::{Sleep, sleep},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        self, Message,
        protocol::{CloseFrame, frame::coding::CloseCode},
    },
};
use tokio_util::io::poll_read_buf;

const READ_BYTES: usize = 16_384;
/// How long a closed socket goes on being read, so that the peer's last words do not reset it and lose ours.
const LINGER: Duration = Duration::from_millis(500);

enum Socket {
    /// Nothing has come yet.
    New(TcpStream),
    Plain(TcpStream),
    Asking(Step<Asked>),
    Answering(Step<WebSocketStream<TcpStream>>),
    Web(Box<WebSocketStream<TcpStream>>),
    Gone,
}

pub(super) struct Link {
    id: PeerId,
    socket: Socket,
    /// Set once the hub has nothing more to send.
    lingering: Option<Pin<Box<Sleep>>>,
}

impl Link {
    pub(super) fn new(stream: TcpStream, id: PeerId) -> Self {
        // If this fails, the socket is gone and the first read will say so.
        let _ = stream.set_nodelay(true);
        Self { id, socket: Socket::New(stream), lingering: None }
    }

    /// Gives the hub what has come. True if anything has.
    pub(super) fn read<H: ServeHooks>(&mut self, cx: &mut Context, hub: &mut Hub<H>) -> bool {
        let Some(inbox) = hub.inbox(self.id) else { return false };
        let has_more = match &mut self.socket {
            Socket::New(stream) => {
                let mut first = [0];
                if stream.poll_peek(cx, &mut ReadBuf::new(&mut first)).is_pending() {
                    return false;
                }
                self.socket = match std::mem::replace(&mut self.socket, Socket::Gone) {
                    Socket::New(stream) if first == *b"G" => Socket::Asking(web::hear(stream)),
                    Socket::New(stream) => Socket::Plain(stream),
                    other => other,
                };
                return true;
            }
            Socket::Asking(asking) => asking.as_mut().poll(cx).map(|asked| {
                self.socket = asked.map_or(Socket::Gone, |it| Socket::Answering(it.answer(hub)));
                true
            }),
            Socket::Answering(answer) => answer.as_mut().poll(cx).map(|result| {
                self.socket = result.map_or(Socket::Gone, |socket| Socket::Web(Box::new(socket)));
                true
            }),
            Socket::Plain(stream) => {
                inbox.reserve(READ_BYTES);
                poll_read_buf(Pin::new(stream), cx, inbox)
                    .map(|read| read.is_ok_and(|bytes| bytes > 0))
            }
            Socket::Web(socket) => socket.poll_next_unpin(cx).map(|frame| match frame {
                Some(Ok(frame @ (Message::Text(_) | Message::Binary(_)))) => {
                    // A frame is one message, and in JSON a line end is only ever white space.
                    let bytes = frame.into_data();
                    inbox.extend(bytes.iter().map(|&it| if it == b'\n' { b' ' } else { it }));
                    inbox.extend_from_slice(b"\n");
                    true
                }
                Some(Ok(Message::Close(_)) | Err(_)) | None => false,
                Some(Ok(_)) => true,
            }),
            Socket::Gone => return false,
        };
        if has_more == Poll::Ready(false) {
            hub.end_input(self.id);
        }
        has_more.is_ready()
    }

    /// Sends what the hub has. Says whether anything went, or gives None once this is to be dropped.
    pub(super) fn write<H: ServeHooks>(
        &mut self,
        cx: &mut Context,
        hub: &mut Hub<H>,
        now: Duration,
    ) -> Option<bool> {
        let Some(bytes) = hub.outbox(self.id) else {
            let is_first = self.lingering.is_none();
            hub.close(self.id);
            return self.linger(cx).is_pending().then_some(is_first);
        };
        let sent = match &mut self.socket {
            Socket::Gone => None,
            Socket::Web(socket) => send_frames(cx, socket, bytes).ok(),
            Socket::New(stream) | Socket::Plain(stream) if !bytes.is_empty() => {
                match Pin::new(stream).poll_write(cx, bytes) {
                    Poll::Ready(sent) => sent.ok().filter(|&sent| sent > 0),
                    Poll::Pending => Some(0),
                }
            }
            _ => Some(0),
        };
        match sent {
            None => hub.close(self.id),
            Some(0) => {}
            Some(sent) => hub.sent(self.id, sent, now),
        }
        sent.map(|sent| sent > 0)
    }

    fn linger(&mut self, cx: &mut Context) -> Poll<()> {
        if let (None, Socket::Web(socket)) = (&self.lingering, &mut self.socket)
            && socket.poll_ready_unpin(cx).is_ready()
        {
            let farewell = CloseFrame { code: CloseCode::Normal, reason: "".into() };
            let _ = socket.start_send_unpin(Message::Close(Some(farewell)));
        }
        let lingering = self.lingering.get_or_insert_with(|| Box::pin(sleep(LINGER)));
        if lingering.as_mut().poll(cx).is_ready() {
            return Poll::Ready(());
        }
        match &mut self.socket {
            Socket::New(stream) | Socket::Plain(stream) => {
                let _ = Pin::new(&mut *stream).poll_shutdown(cx);
                let mut bin = [0; READ_BYTES];
                while let Ok(1..) = ready!(poll_read_buf(Pin::new(stream), cx, &mut &mut bin[..])) {
                }
            }
            Socket::Web(socket) => {
                let _ = ready!(socket.poll_close_unpin(cx));
                while let Some(Ok(_)) = ready!(socket.poll_next_unpin(cx)) {}
            }
            Socket::Asking(_) | Socket::Answering(_) | Socket::Gone => {}
        }
        Poll::Ready(())
    }
}

/// Sends each line as a frame, for as long as the socket takes them, and says how many bytes that was.
fn send_frames(
    cx: &mut Context,
    socket: &mut WebSocketStream<TcpStream>,
    bytes: &[u8],
) -> tungstenite::Result<usize> {
    let mut sent = 0;
    if socket.poll_flush_unpin(cx)?.is_ready() {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if sent >= READ_BYTES || socket.poll_ready_unpin(cx)?.is_pending() {
                break;
            }
            let text = String::from_utf8_lossy(line.trim_ascii_end());
            socket.start_send_unpin(Message::text(&*text))?;
            sent += line.len();
        }
    }
    Ok(sent)
}
