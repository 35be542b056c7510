//! Packs: a compiled scenario as bytes, so that a game can load it with no compiler.
//!
//! Every release begins a pack in the same way: [`MARK`], a CRC-32 of all that follows, and the
//! [`release`] that made it. The rest is [`Compiled`] in postcard's form, which has no names or types in it.

use crate::{Error, ErrorKind, Scenario, compiled::Compiled};

const MARK: &[u8] = b"greenroom-pack\0";

/// Names this release's packs. It has a digest of their layout, which `tests/end_to_end/packs.rs` keeps true.
pub fn release() -> &'static str {
    concat!(env!("CARGO_PKG_VERSION"), "+", include_str!("pack/digest")).trim_ascii_end()
}

/// Whether a file begins as a pack does.
pub fn is_pack(head: &[u8]) -> bool {
    head.starts_with(MARK)
}

/// The pack of a compiled scenario.
pub fn write(compiled: &Compiled) -> Vec<u8> {
    let body = postcard::to_allocvec(&(release(), compiled)).expect("every list has a length");
    [MARK, &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

/// Opens a pack that this release made. `name` is for messages.
pub fn read(name: &str, pack: &[u8]) -> Result<Scenario, Error> {
    let refuse = |why: &str| {
        let message = format!("{name} {why}; make it again with greenroom pack");
        Error::new(ErrorKind::BadScenario, message)
    };
    let damaged = || refuse("is damaged or cut short, perhaps by being copied as text");
    let sealed = pack.strip_prefix(MARK).ok_or_else(|| refuse("is not a pack"))?;
    let (_, body) = sealed
        .split_first_chunk()
        .filter(|(sum, body)| u32::from_le_bytes(**sum) == crc32fast::hash(body))
        .ok_or_else(damaged)?;
    let (maker, rest) = postcard::take_from_bytes::<&str>(body).map_err(|_| damaged())?;
    if maker != release() {
        return Err(refuse(&format!(
            "was packed by Greenroom {}, and this is {}",
            maker.escape_debug(),
            release()
        )));
    }
    let compiled = postcard::from_bytes(rest).map_err(|_| damaged())?;
    Ok(Scenario::new(Compiled { is_packed: true, ..compiled }))
}
