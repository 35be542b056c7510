//! A server on a thread of its own, and a client's end of a connection.

use crate::Result;
use cpu_time::ThreadTime;
use greenroom::{Scenario, Story};
use greenroom_bridge::{Hub, Rules, Server};
use std::{
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    sync::mpsc,
    thread::{self, JoinHandle},
};

pub struct Client {
    socket: TcpStream,
    buffer: Vec<u8>,
    /// Gives the processor's seconds that the other end has used.
    server: JoinHandle<f64>,
}

impl Client {
    fn connect(address: &str, server: JoinHandle<f64>) -> Result<Self> {
        let socket = TcpStream::connect(address)?;
        socket.set_nodelay(true)?;
        Ok(Self { socket, buffer: vec![0; 1 << 22], server })
    }

    /// To what `greenroom serve --stay` runs.
    pub fn of_greenroom(scenario: &Scenario) -> Result<Self> {
        let (story, door) = (Story::new(scenario, 1), Server::listen("127.0.0.1:0", false)?);
        let (tell, notices) = mpsc::channel();
        let server = thread::spawn(move || {
            let mut hub = Hub::new(story.into(), (), Rules { stays: true, ..Rules::default() });
            door.serve(&mut hub, |notice| _ = tell.send(notice.to_string())).expect("it serves");
            ThreadTime::now().as_duration().as_secs_f64()
        });
        Self::connect(notices.recv()?.trim_start_matches("listening on "), server)
    }

    /// To a thread that does nothing but answer each read with the next of these, round and round.
    pub fn of_echo(replies: Vec<Vec<u8>>) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let address = listener.local_addr()?.to_string();
        let server = thread::spawn(move || {
            let (mut socket, mut request) =
                (listener.accept().expect("the client calls").0, [0; 1024]);
            socket.set_nodelay(true).expect("the socket is open");
            for reply in replies.iter().cycle() {
                if socket.read(&mut request).unwrap_or(0) == 0 || socket.write_all(reply).is_err() {
                    break;
                }
            }
            0.0
        });
        Self::connect(&address, server)
    }

    /// Sends bytes that end with a `tick`, and gives all that comes back, up to its `ticked`.
    pub fn trade(&mut self, request: &[u8]) -> Result<&[u8]> {
        self.socket.write_all(request)?;
        let mut filled = 0;
        loop {
            match self.socket.read(&mut self.buffer[filled..])? {
                0 => return Err("the server closed, or sent too much".into()),
                more => filled += more,
            }
            let last = self.buffer[..filled]
                .strip_suffix(b"\n")
                .and_then(|text| text.rsplit(|&byte| byte == b'\n').next());
            if last.is_some_and(|line| line.starts_with(br#"{"type":"ticked""#)) {
                return Ok(&self.buffer[..filled]);
            }
        }
    }

    /// Stops the server, and gives the processor's seconds that it used, in the kernel too.
    pub fn finish(mut self) -> Result<f64> {
        self.socket.write_all(b"{\"type\":\"bye\",\"stop\":true}\n")?;
        self.socket.shutdown(std::net::Shutdown::Write)?;
        std::io::copy(&mut self.socket, &mut std::io::sink())?;
        self.server.join().map_err(|_| "the server panicked".into())
    }
}
