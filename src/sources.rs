//! Where a scenario's files come from: the disk, or memory.

use greenroom_script::{Compiled, Sources};
use greenroom_world::limits;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fs, io::Read};

macro_rules! stock {
    ($name:literal: $($file:literal)*) => {
        ($name, &[$((concat!($name, "/", $file), include_str!(concat!("../scenarios/", $name, "/", $file)))),*])
    };
}

/// The scenarios that travel inside the library: each one's name, and its files, the first first.
pub(crate) const STOCK: &[(&str, &[(&str, &str)])] = &[
    stock!("dinner": "scenario.xml"),
    stock!("sitcom": "scenario.xml" "world.xml" "actions.xml" "plans.xml" "reactions.xml" "events.xml" "gossip.xml" "tests.xml"),
    stock!("bank": "scenario.xml" "actions.xml" "events.xml" "tests.xml"),
    stock!("mutiny": "scenario.xml" "world.xml" "goals.xml" "tasks.xml" "tests.xml" "words.csv"),
    stock!("customs": "scenario.xml" "tasks.xml" "tests.xml" "words.csv"),
    stock!("elevenses": "scenario.xml" "fr.csv"),
    stock!("wedding": "scenario.xml" "world.xml" "veil.xml" "dowry.xml" "groom.xml" "gossip.xml" "service.xml" "tests.xml"),
    stock!("relay": "scenario.xml"),
    stock!("market": "scenario.xml" "affordances.xml" "events.xml" "tests.xml"),
    stock!("prison": "scenario.xml" "world.xml" "actions.xml" "events.xml" "tests.xml"),
];

/// A file's bytes, and one more than the `most` if it has more.
pub(crate) fn read_up_to(path: &str, most: usize) -> Result<Vec<u8>, String> {
    let read = || {
        // Opening a pipe or a device could wait for ever.
        if !fs::metadata(path)?.is_file() {
            return Err(std::io::Error::other("it is not a file"));
        }
        let mut bytes = Vec::new();
        fs::File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    read().map_err(|error| {
        if error.kind() == std::io::ErrorKind::NotFound {
            "there is no such file".into()
        } else {
            error.to_string()
        }
    })
}

/// The files on disk.
pub struct Disk;

impl Sources for Disk {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        read_up_to(path, limits::FILE_BYTES)
    }

    fn identity(&self, path: &str) -> String {
        fs::canonicalize(path)
            .map_or_else(|_| path.into(), |path| path.to_string_lossy().into_owned())
    }
}

/// Files that a function supplies.
pub(crate) struct Supplied<F>(pub(crate) F);

impl<F: Fn(&str) -> Option<Vec<u8>>> Sources for Supplied<F> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0(path).ok_or_else(|| "there is no such file".into())
    }
}

/// All that it takes to compile a scenario again.
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Kept {
    /// Each file's path and text, the first first.
    pub(crate) sources: Vec<(String, String)>,
    /// Other paths by which those files were named.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    aliases: BTreeMap<String, String>,
}

impl Kept {
    pub(crate) fn of(compiled: &Compiled) -> Self {
        let sources = compiled.sources().map(|(path, text)| (path.into(), text.into())).collect();
        Self { sources, aliases: compiled.aliases.clone() }
    }

    pub(crate) fn first(&self) -> &str {
        self.sources.first().map_or("", |(path, _)| path)
    }
}

/// The files in a recording.
pub(crate) struct Recorded<'a> {
    pub(crate) files: &'a Kept,
    pub(crate) shares_rolls: bool,
}

impl Sources for Recorded<'_> {
    fn is_recorded(&self) -> bool {
        true
    }

    fn shares_rolls(&self) -> bool {
        self.shares_rolls
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.files.read(path)
    }

    fn identity(&self, path: &str) -> String {
        self.files.identity(path)
    }
}

impl Sources for Kept {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let found = self.sources.iter().find(|(own, _)| own == path);
        found.map(|(_, text)| text.clone().into()).ok_or_else(|| "there is no such file".into())
    }

    fn identity(&self, path: &str) -> String {
        self.aliases.get(path).map_or(path, |it| it).into()
    }
}
