//! Writes a story's recording and its save.

use crate::{Failure, files};
use greenroom::{Outputs, Story};
use std::{
    fs::File,
    io::{BufRead, BufReader, Write},
    path::Path,
};

pub struct Keeper<'a> {
    record: Option<&'a Path>,
    save: Option<&'a Path>,
    recording: Option<File>,
}

/// A slip in a file's name must not cost a writer their scenario. `what` is the only thing that may be replaced.
fn make_way(path: &Path, what: &str) -> Result<(), Failure> {
    #[derive(serde::Deserialize)]
    struct Header {
        format: String,
    }
    files::make_way(path)?;
    if !path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
        return Ok(());
    }
    let file = File::open(path).map_err(|error| files::cannot("write", path, &error))?;
    let (mut file, mark) = (BufReader::new(file), "\u{feff}".as_bytes());
    if file.fill_buf().is_ok_and(|it| it.starts_with(mark)) {
        file.consume(mark.len());
    }
    match serde_json::Deserializer::from_reader(file).into_iter().next() {
        Some(Ok(Header { format })) if format == format!("greenroom-{what}") => Ok(()),
        _ => Err(Failure::Usage(format!(
            "{} is not a {what}, so it has been left alone",
            path.display()
        ))),
    }
}

pub fn write_save(path: &Path, save: &str) -> Result<(), Failure> {
    make_way(path, "save").and_then(|()| files::replace(path, save)).map(drop)
}

impl<'a> Keeper<'a> {
    /// Finds out now, and not when the story is over, whether the files may be written.
    pub fn new(record: Option<&'a Path>, save: Option<&'a Path>) -> Result<Self, Failure> {
        record.into_iter().try_for_each(|path| make_way(path, "recording"))?;
        save.into_iter().try_for_each(|path| make_way(path, "save"))?;
        Ok(Self { record, save, recording: None })
    }

    pub fn has_work(&self) -> bool {
        self.record.or(self.save).is_some()
    }

    /// An episode begins.
    pub fn open(&mut self, story: &Story) -> Result<(), Failure> {
        self.record.map_or(Ok(()), |path| self.add(path, &story.begin_recording()?, false))
    }

    pub fn watch(&mut self, story: &Story, out: &Outputs) -> Result<(), Failure> {
        self.record.map_or(Ok(()), |path| self.add(path, &out.recording(story), story.is_over()))
    }

    fn add(&mut self, path: &Path, text: &str, is_last: bool) -> Result<(), Failure> {
        let Some(file) = &mut self.recording else {
            return files::replace(path, text).map(|file| self.recording = Some(file));
        };
        let is_on_disk = is_last && file.metadata().is_ok_and(|it| it.is_file());
        let written = file
            .write_all(text.as_bytes())
            .and_then(|()| if is_on_disk { file.sync_all() } else { Ok(()) });
        written.map_err(|error| files::cannot("write", path, &error))
    }

    /// A story that is over cannot be gone on from, so it does not replace one that can.
    pub fn save(&self, story: &Story) -> Result<(), Failure> {
        match self.save {
            Some(path) if story.is_over() => {
                crate::say(&format!(
                    "warning: the story is over, so {} is not written",
                    path.display()
                ));
                Ok(())
            }
            Some(path) => write_save(path, &story.save()?),
            None => Ok(()),
        }
    }
}
