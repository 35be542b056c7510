//! What begins as HTTP: a request for a WebSocket, or for one of the studio's files.

use crate::{Hub, Page, ServeHooks, limits};
use std::{net::IpAddr, pin::Pin};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        handshake::{
            machine::TryParse,
            server::{Request, create_response, write_response},
        },
        protocol::{Role, WebSocketConfig},
    },
};

const READ_BYTES: usize = 16_384;
/// The page runs its own script and no other, and cannot be framed.
const POLICY: &str = "default-src 'self'; connect-src 'self' blob: data:; img-src 'self' blob: data:; base-uri 'none'; frame-ancestors 'none'";

/// It comes to none if the connection is finished with.
pub(super) type Step<T> = Pin<Box<dyn Future<Output = Option<T>>>>;

pub(super) struct Asked {
    stream: TcpStream,
    request: Request,
    /// What came after the request.
    rest: Vec<u8>,
}

pub(super) fn hear(mut stream: TcpStream) -> Step<Asked> {
    Box::pin(async move {
        let mut bytes = Vec::with_capacity(READ_BYTES);
        while bytes.len() <= limits::MESSAGE_BYTES && stream.read_buf(&mut bytes).await.ok()? > 0 {
            if let Some((length, request)) = Request::try_parse(&bytes).ok()? {
                return Some(Asked { stream, request, rest: bytes.split_off(length) });
            }
        }
        None
    })
}

/// Any site can point a name of its own at this machine, but not an address or "localhost".
fn cannot_be_rebound(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|_| !host.ends_with(']')).map_or(host, |(it, _)| it);
    name.eq_ignore_ascii_case("localhost")
        || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

impl Asked {
    pub(super) fn answer<H: ServeHooks>(self, hub: &Hub<H>) -> Step<WebSocketStream<TcpStream>> {
        let headers = self.request.headers();
        let host = headers.get("host").and_then(|it| it.to_str().ok());
        let host = host.filter(|it| hub.rules.token.is_some() || cannot_be_rebound(it));
        let own = host.filter(|_| hub.has_pages()).map(|host| format!("http://{host}"));
        let Ok(response) = create_response(&self.request) else {
            return match hub.hooks().page(self.request.uri().path()) {
                _ if !hub.has_pages() => {
                    self.refuse("426 Upgrade Required", "this port takes JSON lines and WebSocket")
                }
                _ if own.is_none() => self
                    .refuse("403 Forbidden", "use the address that was printed, or give --token"),
                Some(page) => self.send("200 OK", page),
                None => self.refuse("404 Not Found", "there is no such page"),
            };
        };
        // A program sends no origin, and a browser always does.
        let is_allowed = |origin: &[u8]| {
            let mut allowed = hub.rules.origins.iter().chain(&own);
            allowed.any(|it| it.trim_end_matches('/').as_bytes().eq_ignore_ascii_case(origin))
        };
        if !headers.get_all("origin").iter().all(|origin| is_allowed(origin.as_bytes())) {
            return self.refuse("403 Forbidden", "give this page's origin to --allow-origin");
        }
        let Self { mut stream, rest, .. } = self;
        Box::pin(async move {
            let mut head = Vec::new();
            write_response(&mut head, &response).ok()?;
            stream.write_all(&head).await.ok()?;
            let config = WebSocketConfig::default()
                .read_buffer_size(READ_BYTES)
                .max_message_size(Some(limits::QUOTED_SAVE_BYTES))
                .max_frame_size(Some(limits::LOAD_BYTES));
            let socket =
                WebSocketStream::from_partially_read(stream, rest, Role::Server, Some(config));
            Some(socket.await)
        })
    }

    fn refuse<T: 'static>(self, status: &str, why: &str) -> Step<T> {
        let bytes = format!("{why}\n").into_bytes().into();
        self.send(status, Page { media_type: "text/plain", bytes })
    }

    fn send<T: 'static>(mut self, status: &str, Page { media_type, bytes }: Page) -> Step<T> {
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\nContent-Security-Policy: {POLICY}\r\n\
             X-Content-Type-Options: nosniff\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n",
            bytes.len()
        );
        Box::pin(async move {
            self.stream.write_all(&[head.as_bytes(), &bytes].concat()).await.ok()?;
            self.stream.shutdown().await.ok().and(None)
        })
    }
}
