//! `greenroom serve` itself, on loopback.

use super::{
    hello,
    players::{SPIES, assert_never_mentions, plays},
};
use crate::{command::Folder, support::assert_mentions};
use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    process::{Child, ChildStderr, Command, Stdio},
    time::Duration,
};
use tungstenite::{Message, client::IntoClientRequest};

struct Server {
    child: Child,
    errors: BufReader<ChildStderr>,
    address: String,
}

impl Server {
    fn start(folder: &Folder, args: &[&str]) -> Self {
        Self::of(&mut folder.command(&[&["serve", "dinner"], args].concat()))
    }

    fn of(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let (mut errors, mut line) = (BufReader::new(child.stderr.take().unwrap()), String::new());
        errors.read_line(&mut line).unwrap();
        Self { child, errors, address: line.split_whitespace().last().unwrap().into() }
    }

    fn listening(folder: &Folder, args: &[&str]) -> Self {
        Self::start(folder, &[&["--listen", "127.0.0.1:0"], args].concat())
    }

    fn socket(&self) -> TcpStream {
        patient(TcpStream::connect(&self.address).unwrap())
    }

    #[cfg(unix)]
    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    fn exit_code(&mut self) -> Option<i32> {
        self.errors.read_to_end(&mut Vec::new()).unwrap();
        self.child.wait().unwrap().code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// So that a hang fails the test.
fn patient(socket: TcpStream) -> TcpStream {
    socket.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    socket
}

/// Says hello and ticks, and reads up to the `ticked`.
fn play(mut socket: &TcpStream, seconds: f64) -> Vec<String> {
    write!(socket, "{}\n{}\n", hello(&[]), json!({"type": "tick", "dt": seconds})).unwrap();
    BufReader::new(socket)
        .lines()
        .map(Result::unwrap)
        .take_while(|line| !line.contains("\"ticked\""))
        .collect()
}

fn journal(lines: &[String]) -> String {
    lines
        .iter()
        .filter_map(|line| {
            Some(
                line.strip_prefix("{\"type\":\"journal\",\"entry\":")?
                    .strip_suffix('}')?
                    .to_string()
                    + "\n",
            )
        })
        .collect()
}

fn run(folder: &Folder) -> String {
    folder.run(&["run", "dinner", "--format", "jsonl"]).1
}

#[test]
fn it_sends_the_very_journal_of_a_run_across_a_hundred_engines_and_then_exits() {
    let folder = Folder::with(&[]);
    let mut server = Server::listening(&folder, &["--record", "r.jsonl"]);
    let _silent = server.socket();
    let mut lines: Vec<String> = (0..100).flat_map(|_| play(&server.socket(), 0.1)).collect();
    lines.extend(play(&server.socket(), 1e300));
    assert_eq!((journal(&lines), server.exit_code()), (run(&folder), Some(0)));
    assert_eq!(
        folder.run(&["replay", "r.jsonl", "--format", "jsonl"]),
        (0, run(&folder), String::new())
    );
    // The port is free again at once.
    assert_eq!(Server::start(&folder, &["--listen", &server.address]).address, server.address);
}

#[test]
fn a_peer_that_has_closed_its_own_side_is_still_answered() {
    let folder = Folder::with(&[]);
    let server = Server::listening(&folder, &[]);
    let mut socket = server.socket();
    write!(socket, "{}\n{}", hello(&[]), json!({"type": "tick", "dt": 600})).unwrap();
    socket.shutdown(Shutdown::Write).unwrap();
    assert_eq!(
        journal(&BufReader::new(socket).lines().map(Result::unwrap).collect::<Vec<_>>()),
        run(&folder)
    );
}

#[test]
fn a_port_in_use_is_named_and_no_file_is_touched() {
    let (folder, taken) =
        (Folder::with(&[("r.jsonl", "kept")]), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap().to_string();
    let (code, _, errors) =
        folder.run(&["serve", "dinner", "--listen", &address, "--record", "r.jsonl"]);
    assert_eq!((code, folder.read("r.jsonl").as_str()), (2, "kept"));
    assert_mentions(&errors, &[&address, "--listen another port"]);
    assert_mentions(&folder.run(&["serve", "dinner", "--listen", "0.0.0.0:0"]).2, &["--token"]);
    assert_mentions(
        &folder.run(&["serve", "dinner", "--listen", "4733"]).2,
        &["is not an address"],
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_story_and_leaves_a_whole_recording_and_a_save() {
    let folder = Folder::with(&[]);
    let mut server = Server::listening(&folder, &["--record", "r.jsonl", "--save", "s.json"]);
    let socket = server.socket();
    let before = journal(&play(&socket, 3.0));
    server.signal("INT");
    let last = journal(&BufReader::new(socket).lines().map(Result::unwrap).collect::<Vec<_>>());
    assert_eq!(
        (last.as_str(), server.exit_code()),
        ("{\"t\":3.0,\"type\":\"end\",\"ending\":null}\n", Some(0))
    );
    assert_eq!(
        folder.run(&["replay", "r.jsonl", "--format", "jsonl"]),
        (0, format!("{before}{last}"), String::new())
    );
    assert_eq!(
        before + &folder.run(&["run", "dinner", "--load", "s.json", "--format", "jsonl"]).1,
        run(&folder)
    );
}

const SAVING: [&str; 6] = ["serve", "dinner", "--listen", "127.0.0.1:0", "--save", "s.json"];

/// The journal so far, and that from the save on, make up the whole story.
#[track_caller]
fn assert_saved_after(folder: &Folder, before: &[String]) {
    let after = folder.run(&["run", "dinner", "--load", "s.json", "--format", "jsonl"]).1;
    assert_eq!(journal(before) + &after, run(folder));
}

#[test]
fn a_save_that_could_not_be_written_is_refused_before_any_engine_is_served() {
    let folder = Folder::with(&[("s.json", "my notes")]);
    let (code, _, errors) = folder.run(&SAVING);
    assert!(
        code == 2 && errors.contains("left alone") && !errors.contains("listening"),
        "{errors}"
    );
    #[cfg(target_os = "linux")]
    assert_mentions(&folder.run(&[&SAVING[..5], &["/proc/s.json"]].concat()).2, &["cannot write"]);
}

#[cfg(unix)]
#[test]
fn a_terminal_that_closes_leaves_a_save() {
    let (folder, engine) = (Folder::with(&[]), TcpListener::bind("127.0.0.1:0").unwrap());
    let pty = portable_pty::native_pty_system().openpty(crate::terminal::size(24, 80)).unwrap();
    let mut command = portable_pty::CommandBuilder::new(env!("CARGO_BIN_EXE_greenroom"));
    let address = engine.local_addr().unwrap().to_string();
    command.args(["serve", "dinner", "--connect", &address, "--save", "s.json", "--verbose"]);
    command.cwd(folder.path());
    let mut child = pty.slave.spawn_command(command).unwrap();
    let socket = patient(engine.accept().unwrap().0);
    let before = play(&socket, 3.0);
    drop(pty);
    BufReader::new(socket).lines().for_each(drop);
    assert!(child.wait().unwrap().success());
    assert_saved_after(&folder, &before);
}

#[cfg(unix)]
#[test]
fn under_nohup_and_with_nothing_to_save_it_outlives_a_hangup_and_the_end_of_its_input() {
    let (folder, mut nohup) = (Folder::with(&[]), Command::new("nohup"));
    nohup.arg(env!("CARGO_BIN_EXE_greenroom")).args(&SAVING[..4]).current_dir(folder.path());
    let mut server = Server::of(nohup.stdin(Stdio::null()).stdout(Stdio::null()));
    server.signal("HUP");
    let lines = [3.0, 600.0].map(|seconds| play(&server.socket(), seconds)).concat();
    assert_eq!((journal(&lines), server.exit_code()), (run(&folder), Some(0)));
}

#[test]
fn it_saves_and_exits_when_its_parents_pipe_closes() {
    let folder = Folder::with(&[]);
    let mut server =
        Server::of(folder.command(&SAVING).arg("--exit-with-parent").stdin(Stdio::piped()));
    let before = play(&server.socket(), 3.0);
    drop(server.child.stdin.take());
    assert_eq!(server.exit_code(), Some(0));
    assert_saved_after(&folder, &before);
}

#[cfg(unix)]
#[test]
fn it_saves_and_exits_when_its_parent_is_killed_though_the_pipe_is_held_open() {
    let (folder, mut parent) = (Folder::with(&[]), Command::new("sh"));
    parent.args(["-c", r#""$0" "$@" --exit-with-parent; exit"#, env!("CARGO_BIN_EXE_greenroom")]);
    let mut server =
        Server::of(parent.args(SAVING).current_dir(folder.path()).stdin(Stdio::piped()));
    let (before, _pipe) = (play(&server.socket(), 3.0), server.child.stdin.take());
    server.signal("KILL");
    // This waits until the last process that has its standard error is gone.
    assert_eq!(server.exit_code(), None);
    assert_saved_after(&folder, &before);
}

#[test]
fn a_server_that_is_killed_leaves_a_recording_of_all_that_it_sent() {
    let folder = Folder::with(&[]);
    let server = Server::listening(&folder, &["--record", "r.jsonl"]);
    let sent = journal(&play(&server.socket(), 12.0));
    drop(server);
    let (code, replayed, errors) = folder.run(&["replay", "r.jsonl", "--format", "jsonl"]);
    assert!(code == 0 && replayed.starts_with(&sent) && errors.contains("cut off"), "{errors}");
}

#[test]
fn it_calls_an_engine_that_listens_and_calls_again() {
    let (folder, engine) = (Folder::with(&[]), TcpListener::bind("127.0.0.1:0").unwrap());
    let mut server =
        Server::start(&folder, &["--connect", &engine.local_addr().unwrap().to_string()]);
    let lines =
        [5.0, 600.0].map(|seconds| play(&patient(engine.accept().unwrap().0), seconds)).concat();
    assert_eq!((journal(&lines), server.exit_code()), (run(&folder), Some(0)));
}

#[test]
fn websocket_carries_a_message_to_a_frame_and_a_strange_page_is_refused() {
    let folder = Folder::with(&[]);
    let mut server = Server::listening(&folder, &["--allow-origin", "http://localhost:8000/"]);
    let open = |origin: &str| {
        let mut request = format!("ws://{}/", server.address).into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        tungstenite::client(request, server.socket())
            .map(|(socket, _)| socket)
            .map_err(|error| error.to_string())
    };
    assert_mentions(&open("http://localhost:8001").unwrap_err(), &["403"]);
    let mut socket = open("http://localhost:8000").unwrap();
    socket.send(Message::text(format!("{:#}", hello(&[])))).unwrap();
    socket.send(Message::text(json!({"type": "tick", "dt": 600}).to_string())).unwrap();
    let frames: Vec<String> = std::iter::from_fn(|| socket.read().ok())
        .filter(Message::is_text)
        .map(|frame| frame.to_string())
        .collect();
    assert!(frames.iter().all(|frame| serde_json::from_str::<Value>(frame).is_ok()));
    assert_eq!((journal(&frames), server.exit_code()), (run(&folder), Some(0)));
}

#[test]
fn two_players_on_two_connections_each_answer_their_own_choice_and_neither_is_sent_the_others() {
    let folder = Folder::with(&[("spies.xml", &crate::support::wrap(SPIES))]);
    let server =
        Server::of(&mut folder.command(&["serve", "spies.xml", "--listen", "127.0.0.1:0"]));
    let read_to = |reader: &mut BufReader<TcpStream>, last: &str| {
        let mut heard = Vec::<Value>::new();
        while heard.last().is_none_or(|it| it["type"] != last) {
            heard.push(serde_json::from_str(&reader.lines().next().unwrap().unwrap()).unwrap());
        }
        heard
    };
    let mut peers = ["ann", "bo"].map(|name| {
        let mut reader = BufReader::new(server.socket());
        writeln!(reader.get_ref(), "{}", plays(name)).unwrap();
        let heard = read_to(&mut reader, "welcome");
        (reader, heard)
    });
    let tick = |peers: &mut [(BufReader<TcpStream>, Vec<Value>); 2]| {
        writeln!(peers[0].0.get_ref(), "{}", json!({"type": "tick", "dt": 10})).unwrap();
        peers.iter_mut().for_each(|(reader, heard)| heard.extend(read_to(reader, "ticked")));
    };
    tick(&mut peers);
    for (index, (reader, heard)) in peers.iter_mut().enumerate() {
        let act = &heard.iter().find(|it| it["do"] == "offer").unwrap()["choices"][index]["act"];
        // The answer to the question shows that the attempt has been read.
        let messages =
            [json!({"type": "attempt", "act": act}), json!({"type": "ask", "expression": "now"})];
        writeln!(reader.get_ref(), "{}\n{}", messages[0], messages[1]).unwrap();
        heard.extend(read_to(reader, "answer"));
    }
    tick(&mut peers);
    let [(_, ann), (_, bo)] = peers;
    let is_done = |heard: &[Value], act: &str| {
        heard.iter().any(|it| it["entry"]["type"] == "done" && it["entry"]["act"] == act)
    };
    assert!(is_done(&ann, "agree(ann)") && is_done(&bo, "decline(bo)"));
    assert_never_mentions(&ann, &["tunnel", "mole", "poison", "(bo"]);
    assert_never_mentions(&bo, &["treaty", "owl", "cipher", "(ann"]);
}
