//! Writes the files that the user names. Each replaces only a file of its own kind, whole or not at all, and keeps its permissions.

mod destination;
mod kind;

pub use kind::Kind;

use crate::{Failure, files::cannot};
use destination::Destination;
use std::{
    fs::{self, File, Metadata},
    io::{self, Read, Seek},
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;

/// A path that has been found fit to take one kind of file. Make it before any long work.
pub struct Output {
    /// As the user wrote it.
    path: PathBuf,
    kind: Kind,
    destination: Destination,
}

impl Output {
    /// Makes the file's folder, and fails if the file could not be written there now.
    pub fn new(path: &Path, kind: Kind) -> Result<Self, Failure> {
        let destination = Destination::of(path).map_err(|error| cannot("write", path, &error))?;
        let output = Self { path: path.into(), kind, destination };
        if let Destination::File(target) = &output.destination {
            let earlier = output.replaceable(target)?;
            draft(target, earlier.as_ref()).map_err(|error| output.failure(&error))?;
        }
        Ok(output)
    }

    /// The output for an option that may have been left out.
    pub fn optional(path: Option<&Path>, kind: Kind) -> Result<Option<Self>, Failure> {
        path.map(|path| Self::new(path, kind)).transpose()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn failure(&self, error: &io::Error) -> Failure {
        cannot("write", &self.path, error)
    }

    /// Whether it is a pipe, a device or an open descriptor, which cannot take back what it is given.
    pub fn is_stream(&self) -> bool {
        self.file().is_none()
    }

    /// Whether a file with something in it is there now.
    pub fn has_content(&self) -> bool {
        self.file().is_some_and(|it| it.metadata().is_ok_and(|it| it.len() > 0))
    }

    /// The bytes that are there now.
    pub fn content(&self) -> Result<Vec<u8>, Failure> {
        let content = self.file().filter(|_| self.has_content()).map(fs::read).transpose();
        content.map(Option::unwrap_or_default).map_err(|error| self.failure(&error))
    }

    /// Whether `other` leads to the file that this would replace.
    pub fn is_at(&self, other: &Path) -> bool {
        self.file().is_some_and(|own| fs::canonicalize(other).is_ok_and(|it| it == own))
    }

    fn file(&self) -> Option<&Path> {
        match &self.destination {
            Destination::File(target) => Some(target),
            Destination::Stream(_) => None,
        }
    }

    /// Puts `content` in place, and gives the file, open for more.
    pub fn write(&self, mut content: impl Read) -> Result<File, Failure> {
        let written = match &self.destination {
            Destination::Stream(stream) => {
                stream.open().and_then(|mut file| io::copy(&mut content, &mut file).map(|_| file))
            }
            // Something else may have been put there while the work was done.
            Destination::File(target) => replace(target, self.replaceable(target)?, content),
        };
        written.map_err(|error| self.failure(&error))
    }

    /// A file in which to gather content that is too large for memory, for [`Self::write_spooled`].
    /// It has no name, so it is gone however the program ends. A stream is its own spool.
    pub fn spool(&self) -> Result<File, Failure> {
        let spool = match &self.destination {
            Destination::Stream(stream) => stream.open(),
            Destination::File(target) => tempfile::tempfile_in(folder_of(target)),
        };
        spool.map_err(|error| self.failure(&error))
    }

    pub fn write_spooled(&self, mut spool: File) -> Result<(), Failure> {
        if !self.is_stream() {
            spool.rewind().map_err(|error| self.failure(&error))?;
            self.write(spool)?;
        }
        Ok(())
    }

    /// The metadata of the file at `target`, if there is one. Fails if that must be left alone.
    fn replaceable(&self, target: &Path) -> Result<Option<Metadata>, Failure> {
        // A rename would replace a read-only file too, so it is opened as if for writing.
        let file = match File::options().read(true).write(true).open(target) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(|error| self.failure(&error))?,
        };
        if !self.kind.may_replace(&file).map_err(|error| self.failure(&error))? {
            let (path, kind) = (self.path.display(), self.kind.name());
            return Err(Failure::Usage(format!(
                "{path} is not {kind}, so it has been left alone; choose another name, or delete it"
            )));
        }
        let earlier = file.metadata().map_err(|error| self.failure(&error))?;
        // Root can open any file for writing.
        if earlier.permissions().readonly() {
            return Err(self.failure(&io::ErrorKind::PermissionDenied.into()));
        }
        Ok(Some(earlier))
    }
}

/// Fails if two of `outputs` are one file, or if one of them is among `inputs`.
pub fn check_distinct<'a>(
    outputs: impl IntoIterator<Item = &'a Output>,
    inputs: &[PathBuf],
) -> Result<(), Failure> {
    let mut earlier: Vec<(&Output, &Path)> = Vec::new();
    for output in outputs {
        let (Some(target), path) = (output.file(), output.path.display()) else { continue };
        let clash = earlier.iter().find(|(_, it)| it.starts_with(target) || target.starts_with(it));
        if let Some((other, _)) = clash {
            let [first, second] = [other, output].map(|it| it.kind.name());
            return Err(Failure::Usage(format!(
                "{path} cannot take both {first} and {second}; give each a name of its own"
            )));
        } else if inputs.iter().any(|input| output.is_at(input)) {
            return Err(Failure::Usage(format!(
                "{path} is read by this command, so it has been left alone; choose another name"
            )));
        }
        earlier.push((output, target));
    }
    Ok(())
}

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

fn replace(target: &Path, earlier: Option<Metadata>, mut content: impl Read) -> io::Result<File> {
    let mut draft = draft(target, earlier.as_ref())?;
    io::copy(&mut content, draft.as_file_mut())?;
    earlier.map_or(Ok(()), |earlier| inherit(draft.as_file(), &earlier))?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(target)?)
}

/// An empty file beside `target`, which is removed when it is dropped. If it is to replace another, it is private until it is whole.
fn draft(target: &Path, earlier: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, earlier.map_or(0o666, |_| 0o600));
    #[cfg(not(unix))]
    let _ = earlier;
    let mut builder = tempfile::Builder::new();
    builder.prefix(".greenroom-").make_in(folder_of(target), |path| options.open(path))
}

/// Gives a draft the owner, the group and the permissions of the file that it replaces.
#[cfg(unix)]
fn inherit(draft: &File, earlier: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    // Only root can give a file away.
    let _ = fchown(draft, Some(earlier.uid()), None);
    // What one group was allowed must not pass to another.
    let has_group = draft.metadata()?.gid() == earlier.gid()
        || fchown(draft, None, Some(earlier.gid())).is_ok();
    let kept = if has_group { 0o777 } else { 0o707 };
    draft.set_permissions(PermissionsExt::from_mode(earlier.mode() & kept))
}

#[cfg(not(unix))]
fn inherit(draft: &File, earlier: &Metadata) -> io::Result<()> {
    draft.set_permissions(earlier.permissions())
}
