//! Where a scenario's files come from: the disk, or memory.

use crate::{Sources, yarn::project::IMPLIED};
use greenroom_runtime::{compiled::Compiled, pack};
use greenroom_world::limits;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fs, io::Read, path::Path};

/// Reads a file from the disk, stopping one byte past `most` so that the caller can tell that it is too big.
pub fn read_up_to(path: &str, most: usize) -> Result<Vec<u8>, String> {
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
        if Path::new(path).ends_with(IMPLIED.0) && !Path::new(path).exists() {
            return Ok(IMPLIED.1.into());
        }
        let bytes = read_up_to(path, limits::FILE_BYTES)?;
        let goes_on = bytes.len() > limits::FILE_BYTES && pack::is_pack(&bytes);
        if goes_on { read_up_to(path, limits::PACK_BYTES) } else { Ok(bytes) }
    }

    fn yarn_in(&self, folder: &str) -> Result<Vec<String>, String> {
        let folder = Path::new(if folder.is_empty() { "." } else { folder });
        let is_hidden = |it: &walkdir::DirEntry| {
            it.depth() > 0 && it.file_name().as_encoded_bytes().starts_with(b".")
        };
        let mut found = Vec::new();
        for (count, entry) in
            walkdir::WalkDir::new(folder).into_iter().filter_entry(|it| !is_hidden(it)).enumerate()
        {
            let path = entry.map_err(|it| it.to_string())?.into_path();
            if count > limits::FILES_SEARCHED {
                return Err(format!(
                    "its folder is past the limit of {} files",
                    limits::FILES_SEARCHED
                ));
            } else if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("yarn")) {
                let parts = path
                    .strip_prefix(folder)
                    .unwrap_or(&path)
                    .iter()
                    .map(|it| it.to_string_lossy());
                found.push(Vec::from_iter(parts).join("/"));
            }
        }
        Ok(found)
    }

    fn identity(&self, path: &str) -> String {
        fs::canonicalize(path)
            .map_or_else(|_| path.into(), |path| path.to_string_lossy().into_owned())
    }
}

/// Files that a function supplies.
pub struct Supplied<F>(pub F);

impl<F: Fn(&str) -> Option<Vec<u8>>> Sources for Supplied<F> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0(path).ok_or_else(|| "there is no such file".into())
    }
}

/// A copy of a scenario's files, from which it can be compiled again.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Kept {
    /// Each file's path and text, the first first.
    pub sources: Vec<(String, String)>,
    /// Other paths by which those files were named.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    aliases: BTreeMap<String, String>,
}

impl Kept {
    /// Copies the files that a scenario was compiled from.
    pub fn of(compiled: &Compiled) -> Self {
        let sources = compiled.sources().map(|(path, text)| (path.into(), text.into())).collect();
        Self { sources, aliases: compiled.aliases.clone() }
    }

    /// The path of the file that includes the rest.
    pub fn first(&self) -> &str {
        self.sources.first().map_or("", |(path, _)| path)
    }
}

/// The files in a recording.
pub struct Recorded<'a> {
    /// The files, as the recording kept them.
    pub files: &'a Kept,
    /// Whether its release gave plan nodes with the same cost the same roll of the dice.
    pub shares_rolls: bool,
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

    fn yarn_in(&self, folder: &str) -> Result<Vec<String>, String> {
        self.files.yarn_in(folder)
    }

    fn identity(&self, path: &str) -> String {
        self.files.identity(path)
    }
}

impl Sources for Kept {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let found = self.sources.iter().find(|(own, _)| own == path);
        let (_, text) = found.ok_or("there is no such file")?;
        // It is text already. The mark says so, whatever encoding the file declares.
        Ok(format!("\u{feff}{}", text.trim_start_matches('\u{feff}')).into())
    }

    fn yarn_in(&self, folder: &str) -> Result<Vec<String>, String> {
        let paths = self.sources.iter().map(|(path, _)| path).chain(self.aliases.keys());
        let within = paths.filter_map(|it| {
            Some(it.strip_prefix(folder)?)
                .filter(|it| folder.is_empty() || it.starts_with(['/', '\\']))
        });
        let own = within
            .filter(|it| !it.starts_with("../"))
            .map(|it| it.trim_start_matches(['/', '\\']).replace('\\', "/"));
        Ok(own.collect())
    }

    fn identity(&self, path: &str) -> String {
        self.aliases.get(path).map_or(path, |it| it).into()
    }
}
