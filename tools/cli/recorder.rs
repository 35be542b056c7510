//! Writes a story's recording and its save.

use crate::{
    Failure,
    output::{self, Kind, Output},
};
use greenroom_runtime::{Outputs, Story};
use std::{fs::File, io::Write, path::Path};

pub struct Recorder {
    record: Option<Output>,
    save: Option<Output>,
    recording: Option<File>,
}

pub fn write_save(path: &Path, save: &str) -> Result<(), Failure> {
    Output::new(path, Kind::Save)?.write(save.as_bytes()).map(drop)
}

impl Recorder {
    /// Finds out now, and not when the story is over, whether the files may be written.
    pub fn new(record: Option<&Path>, save: Option<&Path>) -> Result<Self, Failure> {
        let record = Output::optional(record, Kind::Recording)?;
        let save = Output::optional(save, Kind::Save)?;
        output::check_distinct(record.iter().chain(&save), &[])?;
        Ok(Self { record, save, recording: None })
    }

    pub fn has_work(&self) -> bool {
        self.record.is_some() || self.save.is_some()
    }

    /// An episode begins.
    pub fn open(&mut self, story: &Story) -> Result<(), Failure> {
        self.add(|| Ok(greenroom_recording::begin(story)?), false)
    }

    pub fn watch(&mut self, story: &Story, out: &Outputs) -> Result<(), Failure> {
        self.add(|| Ok(greenroom_recording::lines(story, out)), story.is_over())
    }

    /// Adds lines to the recording, if one is wanted. The first of them replace the earlier file.
    fn add(
        &mut self,
        lines: impl FnOnce() -> Result<String, Failure>,
        is_last: bool,
    ) -> Result<(), Failure> {
        let Some(output) = &self.record else { return Ok(()) };
        let lines = lines()?;
        let Some(file) = &mut self.recording else {
            return output.write(lines.as_bytes()).map(|file| self.recording = Some(file));
        };
        let written = file.write_all(lines.as_bytes());
        written
            .and_then(|()| if is_last && !output.is_stream() { file.sync_all() } else { Ok(()) })
            .map_err(|error| output.failure(&error))
    }

    /// A story that is over cannot be gone on from, so it does not replace one that can.
    pub fn save(&self, story: &Story) -> Result<(), Failure> {
        match &self.save {
            Some(output) if story.is_over() => {
                let path = output.path().display();
                crate::say(&format!("warning: the story is over, so {path} is not written"));
                Ok(())
            }
            Some(output) => output.write(story.save()?.as_bytes()).map(drop),
            None => Ok(()),
        }
    }
}
