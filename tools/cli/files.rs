//! Reads the files that the user names.

use crate::{Failure, say};
use greenroom_runtime::{Scenario, Story};
use greenroom_syntax::encoding::decode;
use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

/// A save or a recording of more bytes than this is refused.
pub const LARGEST: u64 = 4 << 30;

pub fn cannot(verb: &str, path: &Path, error: &io::Error) -> Failure {
    Failure::Usage(format!("cannot {verb} {}: {error}", path.display()))
}

pub fn read(path: &Path, most: u64) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|error| cannot("read", path, &error))?;
    if bytes.len() as u64 > most {
        return Err(Failure::Usage(format!(
            "{} is past the limit of {most} bytes",
            path.display()
        )));
    }
    Ok(bytes)
}

/// The text of a save or a report.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    let text = decode(&read(path, LARGEST)?, None).strict().map(String::from);
    text.map_err(|why| Failure::Usage(format!("{}: {why}", path.display())))
}

/// Goes on from a save, and says what in it no longer fits. `seed` is the one that was asked for.
pub fn load_story(scenario: &Scenario, path: &Path, seed: Option<u64>) -> Result<Story, Failure> {
    let (story, warnings) = open_save(scenario, (path, &read_text(path)?), seed)?;
    warnings.iter().for_each(|warning| say(warning));
    Ok(story)
}

/// Goes on from the text of a save. The warnings are the caller's to show.
pub fn open_save(
    scenario: &Scenario,
    (path, save): (&Path, &str),
    seed: Option<u64>,
) -> Result<(Story, Vec<String>), Failure> {
    let name = path.display();
    let (story, misfits) =
        Story::load(scenario, save).map_err(|error| Failure::in_file(path, &error))?;
    if seed.is_some_and(|seed| seed != story.seed()) {
        return Err(Failure::Usage(format!(
            "{name} was saved with seed {}; leave out --seed",
            story.seed()
        )));
    } else if story.is_over() {
        return Err(Failure::Usage(format!(
            "the story in {name} is over; save one that is not with --for"
        )));
    }
    Ok((story, misfits.iter().map(|misfit| format!("warning: {name}: {misfit}")).collect()))
}
