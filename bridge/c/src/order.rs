//! The story that a game has asked for, until its first message.

use greenroom_bridge::Channel;
use greenroom_runtime::{Error, Scenario};
use std::collections::BTreeMap;

pub struct Order {
    pub scenario: Vec<u8>,
    pub seed: u64,
    pub language: Vec<u8>,
    /// The files that the game has supplied, by path. Each path has forward slashes.
    pub files: BTreeMap<String, Vec<u8>>,
}

/// A path as a key of [`Order::files`].
pub fn key(path: &[u8]) -> String {
    String::from_utf8_lossy(path).replace('\\', "/")
}

impl Order {
    pub fn open(&self) -> Channel {
        let load = || {
            let name = str::from_utf8(&self.scenario);
            self.load(name.map_err(|_| Error::bad_input("a name is not in UTF-8"))?)
        };
        Channel::open(load, self.seed, &String::from_utf8_lossy(&self.language))
    }

    #[cfg(feature = "compiler")]
    fn load(&self, name: &str) -> Result<Scenario, Error> {
        use greenroom::Scenario;
        match name.strip_prefix("stock:") {
            Some(name) => Scenario::stock(name),
            None if self.files.is_empty() => Scenario::load(name),
            None => Scenario::from_files(&key(&self.scenario), |it| self.files.get(it).cloned()),
        }
        .map(Into::into)
    }

    #[cfg(not(feature = "compiler"))]
    fn load(&self, name: &str) -> Result<Scenario, Error> {
        let pack = match self.files.get(&key(&self.scenario)) {
            Some(added) => Ok(added.clone()),
            None if self.files.is_empty() => std::fs::read(name),
            None => Err(std::io::ErrorKind::NotFound.into()),
        };
        let pack = pack.map_err(|why| Error::bad_input(format!("cannot read {name}: {why}")))?;
        greenroom_runtime::pack::read(name, &pack)
    }
}
