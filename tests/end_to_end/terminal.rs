//! The command on a real terminal.

use crate::command::Folder;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::{
    io::{Read, Write},
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

/// The command on a pseudo-terminal, and what that shows.
pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    pub screen: vt100::Parser,
}

pub fn size(rows: u16, cols: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

impl Terminal {
    pub fn open(folder: &Folder, args: &[&str]) -> Self {
        let (pair, mut command) = (
            native_pty_system().openpty(size(24, 80)).unwrap(),
            CommandBuilder::new(env!("CARGO_BIN_EXE_greenroom")),
        );
        command.args(args);
        command.env_remove("NO_COLOR");
        command.cwd(folder.path());
        command.env("TERM", "xterm-256color");
        let (child, mut reader, (sender, output)) = (
            pair.slave.spawn_command(command).unwrap(),
            pair.master.try_clone_reader().unwrap(),
            channel(),
        );
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        Self {
            child,
            keys: pair.master.take_writer().unwrap(),
            master: pair.master,
            output,
            screen: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
        }
    }

    /// The time limit only turns a hang into a failure.
    #[track_caller]
    pub fn until(&mut self, is_ready: impl Fn(&vt100::Screen) -> bool) {
        while !is_ready(self.screen.screen()) {
            match self.output.recv_timeout(Duration::from_secs(30)) {
                Ok(bytes) => self.screen.process(&bytes),
                Err(_) => panic!("it stopped at:\n{}", self.screen.screen().contents()),
            }
        }
    }

    /// Types, and reads until all of `texts` are on the screen.
    #[track_caller]
    pub fn press(&mut self, keys: &str, texts: &[&str]) {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self.until(|screen| texts.iter().all(|text| screen.contents().contains(text)));
    }

    pub fn exit_code(&mut self) -> u32 {
        self.child.wait().unwrap().exit_code()
    }

    /// The row and column of the last place that has `text`.
    pub fn find(&self, text: &str) -> (u16, u16) {
        let rows = (0..).zip(self.screen.screen().rows(0, 80));
        rows.filter_map(|(row, line)| Some((row, line[..line.find(text)?].chars().count() as u16)))
            .last()
            .unwrap()
    }

    pub fn click(&mut self, text: &str, texts: &[&str]) {
        let (row, column) = self.find(text);
        self.press(&format!("\x1b[<0;{};{}M", column + 1, row + 1), texts);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
