//! What an output's path leads to.

use std::{
    fs::{self, File},
    io,
    path::{self, Path, PathBuf},
};

/// A longer chain of symbolic links is taken for a loop, as Linux takes it.
const LINKS: usize = 40;

pub enum Destination {
    /// The canonical path of a regular file, which need not exist yet.
    File(PathBuf),
    Stream(Stream),
}

/// A pipe, a device, or a descriptor that the program was started with. It is written to, and never replaced.
pub struct Stream(PathBuf);

impl Destination {
    /// Follows symbolic links, even to a file that is not there yet, and makes the folders on the way.
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_path_buf();
        for _ in 0..LINKS {
            let names_a_folder =
                path.is_dir() || path.to_string_lossy().ends_with(path::is_separator);
            let (Some(folder), Some(name), false) =
                (path.parent(), path.file_name(), names_a_folder)
            else {
                return Err(io::ErrorKind::IsADirectory.into());
            };
            fs::create_dir_all(folder)?;
            let folder = fs::canonicalize(Path::new(".").join(folder))?;
            let found = folder.join(name);
            if lists_descriptors(&folder) {
                return found.metadata().map(|_| Self::Stream(Stream(found)));
            }
            match found.symlink_metadata() {
                Ok(it) if it.is_symlink() => path = folder.join(fs::read_link(&found)?),
                // This also gives the name as a file system that ignores case has it.
                Ok(it) if it.is_file() => return fs::canonicalize(found).map(Self::File),
                Ok(_) => return Ok(Self::Stream(Stream(found))),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    return Ok(Self::File(found));
                }
                Err(error) => return Err(error),
            }
        }
        Err(io::Error::other("its symbolic links go round in a loop"))
    }
}

/// Whether this is the folder that `/dev/stdout` and its like lead into.
fn lists_descriptors(folder: &Path) -> bool {
    fs::canonicalize("/dev/fd").is_ok_and(|it| it == folder)
}

impl Stream {
    pub fn open(&self) -> io::Result<File> {
        // If the shell has sent these to a file, opening that afresh would write over what is printed.
        #[cfg(unix)]
        if self.0.parent().is_some_and(lists_descriptors) {
            use std::os::fd::AsFd;
            if self.0.ends_with("1") {
                return io::stdout().as_fd().try_clone_to_owned().map(File::from);
            } else if self.0.ends_with("2") {
                return io::stderr().as_fd().try_clone_to_owned().map(File::from);
            }
        }
        File::options().append(true).open(&self.0)
    }
}
