//! The tallies of some of a rehearsal's seeds, as a shard hands them in.

use crate::{
    Production, Rehearsal, Settings,
    sketch::{Count, Merge},
    tally::Tally,
};
use greenroom_runtime::{Error, stored};
use greenroom_world::{hash_text, mix};
use serde::{Deserialize, Serialize};

pub(crate) const FORMAT: &str = "greenroom-rehearsal";

/// Ranges of seeds, both ends included, in order and with gaps between.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seeds(pub(crate) Vec<[u64; 2]>);

impl Seeds {
    /// False if it has some of them already.
    pub(crate) fn add(&mut self, [first, last]: [u64; 2]) -> bool {
        let at = self.0.partition_point(|own| own[1] < first);
        if self.0.get(at).is_some_and(|next| next[0] <= last) {
            return false;
        }
        self.0.insert(at, [first, last]);
        self.0.dedup_by(|next, own| {
            let touches = own[1] + 1 == next[0];
            own[1] = if touches { next[1] } else { own[1] };
            touches
        });
        true
    }
}

/// The tallies of some of a rehearsal's seeds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    settings: Settings,
    /// Of the engine's version and the scenarios' text. A tally is all indices, and means nothing under another.
    fingerprint: u64,
    pub(crate) done: Seeds,
    pub(crate) tally: Tally,
    /// The old scenario's, and the stories that are not as they were in it.
    pub(crate) old: Option<(Tally, Count)>,
}

/// A part as it lies in a report.
#[derive(Serialize, Deserialize)]
pub struct Sealed {
    /// What passes this is trusted to hang together, as the engine wrote it.
    checksum: String,
    /// JSON within JSON, since many readers would round its numbers.
    data: String,
}

fn checksum(data: &str) -> String {
    format!("{:016x}", hash_text(data))
}

impl Rehearsal {
    fn fingerprint(&self) -> u64 {
        let of = |it: &Production| {
            it.scenario.compiled().sources().fold(0, |all, (_, text)| mix(all, hash_text(text)))
        };
        [&self.production]
            .into_iter()
            .chain(&self.old)
            .map(of)
            .fold(hash_text(env!("CARGO_PKG_VERSION")), mix)
    }

    /// The part that has no seeds in it.
    pub fn nothing(&self) -> Part {
        Part {
            settings: self.settings.clone(),
            fingerprint: self.fingerprint(),
            done: Seeds::default(),
            tally: Tally::new(self.production.catalogue.size),
            old: self.old.as_ref().map(|it| (Tally::new(it.catalogue.size), Count::default())),
        }
    }
}

impl Part {
    /// The settings of the rehearsal that it is part of.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Its form in a shard's file, with a checksum.
    pub fn seal(&self) -> Sealed {
        let data = stored::json(self);
        Sealed { checksum: checksum(&data), data }
    }

    /// Takes the part out of a shard's report.
    pub fn read(report: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Holder {
            part: Option<Sealed>,
        }
        let sealed = stored::read::<Holder>(report, FORMAT)?.part;
        let sealed = sealed.ok_or_else(|| {
            Error::bad_input("this report is not a shard's; make it with --shard")
        })?;
        let part = serde_json::from_str(&sealed.data)
            .ok()
            .filter(|_| sealed.checksum == checksum(&sealed.data));
        part.ok_or_else(|| {
            Error::bad_input("this shard is damaged, or has been edited, or is another release's")
        })
    }

    /// Adds another part of the same rehearsal.
    pub fn join(&mut self, other: Self) -> Result<(), Error> {
        if self.settings != other.settings {
            return Err(Error::bad_input(
                "this shard has other --seeds, --heckle, --jitter, --fail-cues, --for or --find than the first",
            ));
        } else if self.fingerprint != other.fingerprint {
            return Err(Error::bad_input(
                "this shard is of another scenario, or of another --against or release of Greenroom",
            ));
        }
        for &[first, last] in &other.done.0 {
            if !self.done.add([first, last]) {
                return Err(Error::bad_input(format!(
                    "some of this shard's seeds, {first}..{last}, are in another too"
                )));
            }
        }
        self.add_up(other);
        Ok(())
    }

    pub(crate) fn add_up(&mut self, other: Self) {
        self.tally.merge(other.tally);
        if let Some((own, theirs)) = self.old.as_mut().zip(other.old) {
            own.0.merge(theirs.0);
            own.1.merge(theirs.1);
        }
    }
}
