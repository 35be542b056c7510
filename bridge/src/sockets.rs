//! Joins a [`Hub`] to sockets, a clock and Ctrl-C. It is all one task on one thread.

mod link;
mod stop;
mod web;

pub use stop::{Parent, Stops};

use crate::{Hub, ServeHooks, limits};
use link::Link;
use std::{
    future::poll_fn,
    io,
    net::{SocketAddr, ToSocketAddrs},
    pin::{Pin, pin},
    task::{Context, Poll},
    time::Duration,
};
use tokio::{
    net::{TcpListener, TcpStream},
    time::{Instant, Sleep, sleep, sleep_until},
};

/// How long to wait after a call that was not answered, or a connection that could not be taken.
const RETRY: Duration = Duration::from_millis(250);

/// A source of peers for a [`Hub`]: a port to listen on, or an engine's address to call.
pub struct Server(Way);

enum Way {
    Listen(std::net::TcpListener),
    Call(Vec<SocketAddr>),
}

fn resolve(address: &str) -> Result<Vec<SocketAddr>, String> {
    let found = address.to_socket_addrs().map_err(|error| {
        format!("{address:?} is not an address such as 127.0.0.1:4733: {error}")
    })?;
    // Engines mostly call 127.0.0.1, whatever "localhost" comes to first.
    let mut found: Vec<SocketAddr> = found.collect();
    found.sort_by_key(SocketAddr::is_ipv6);
    Ok(found)
}

impl Server {
    /// Listens on an address. One off loopback is refused unless peers will be asked for a token.
    pub fn listen(address: &str, has_token: bool) -> Result<Self, String> {
        let mut addresses = resolve(address)?;
        addresses.truncate(1);
        if !has_token && addresses.iter().any(|address| !address.ip().is_loopback()) {
            return Err(format!(
                "anyone on the network could reach {address}; give --token, or listen on 127.0.0.1"
            ));
        }
        let listener = std::net::TcpListener::bind(&addresses[..]).map_err(|error| {
            let is_taken = error.kind() == io::ErrorKind::AddrInUse;
            let hint =
                if is_taken { "; stop what has it, or give --listen another port" } else { "" };
            format!("cannot listen on {address}: {error}{hint}")
        })?;
        Ok(Self(Way::Listen(listener)))
    }

    /// Calls an engine that listens at an address, and again whenever it goes away.
    pub fn call(address: &str) -> Result<Self, String> {
        resolve(address).map(|addresses| Self(Way::Call(addresses)))
    }

    /// Where it listens, if it does.
    pub fn address(&self) -> Option<SocketAddr> {
        if let Way::Listen(listener) = &self.0 { listener.local_addr().ok() } else { None }
    }

    /// Serves until the hub has finished. `say` is given lines for the terminal.
    pub fn serve<H: ServeHooks>(self, hub: &mut Hub<H>, say: impl Fn(&str)) -> Result<(), String> {
        self.serve_for(Stops::default(), hub, say)
    }

    /// Serves until the hub has finished, and stops the hub at any of `stops`.
    pub fn serve_for<H: ServeHooks>(
        self,
        stops: Stops,
        hub: &mut Hub<H>,
        say: impl Fn(&str),
    ) -> Result<(), String> {
        let run = async {
            let interrupt = stop::requested(stops)?;
            match self.0 {
                Way::Listen(listener) => {
                    listener.set_nonblocking(true)?;
                    let listener = TcpListener::from_std(listener)?;
                    say(&format!("listening on {}", listener.local_addr()?));
                    // A few more than may stay, so that those can be told why not.
                    drive(hub, || accept(&listener), limits::PEERS * 2, interrupt, &say).await;
                }
                Way::Call(addresses) => {
                    addresses.first().inspect(|address| say(&format!("calling {address}")));
                    drive(hub, || dial(&addresses), 1, interrupt, &say).await;
                }
            }
            Ok(())
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.and_then(|it| it.block_on(run)).map_err(|error| format!("cannot serve: {error}"))
    }
}

async fn accept(listener: &TcpListener) -> TcpStream {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => return stream,
            Err(_) => sleep(RETRY).await,
        }
    }
}

async fn dial(addresses: &[SocketAddr]) -> TcpStream {
    loop {
        sleep(RETRY).await;
        // On loopback, a call to a port that nobody has can come to be answered by itself.
        if let Ok(stream) = TcpStream::connect(addresses).await
            && stream.local_addr().ok() != stream.peer_addr().ok()
        {
            return stream;
        }
    }
}

/// `arrival` waits for one more connection, while there are fewer than `most`.
async fn drive<H: ServeHooks>(
    hub: &mut Hub<H>,
    arrival: impl AsyncFn() -> TcpStream,
    most: usize,
    interrupt: impl Future<Output = ()>,
    say: &dyn Fn(&str),
) {
    let (start, mut links) = (Instant::now(), Vec::<Link>::new());
    let (mut next, mut interrupt, mut alarm) =
        (pin!(arrival()), Some(Box::pin(interrupt)), pin!(sleep_until(start)));
    poll_fn(|cx| {
        loop {
            let now = start.elapsed();
            let mut is_busy = false;
            links.iter_mut().for_each(|link| is_busy |= link.read(cx, hub));
            let wake = hub.poll(now);
            links.retain_mut(|link| {
                let has_sent = link.write(cx, hub, now);
                is_busy |= has_sent != Some(false);
                has_sent.is_some()
            });
            hub.notices().for_each(|notice| say(&notice));
            if hub.is_finished() && links.is_empty() {
                return Poll::Ready(());
            } else if interrupt.take_if(|it| it.as_mut().poll(cx).is_ready()).is_some() {
                hub.stop();
            } else if links.len() < most
                && !hub.is_finished()
                && let Poll::Ready(stream) = next.as_mut().poll(cx)
            {
                next.set(arrival());
                links.push(Link::new(stream, hub.open(now)));
            } else if !is_busy {
                set_alarm(cx, alarm.as_mut(), wake.map(|wake| start + wake));
                return Poll::Pending;
            }
        }
    })
    .await
}

fn set_alarm(cx: &mut Context, mut alarm: Pin<&mut Sleep>, at: Option<Instant>) {
    let Some(at) = at else { return };
    if alarm.deadline() != at {
        alarm.as_mut().reset(at);
    }
    if at <= Instant::now() || alarm.poll(cx).is_ready() {
        // Not at once, so that sockets and signals have their turn.
        cx.waker().wake_by_ref();
    }
}
