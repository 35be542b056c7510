//! The one error type.

use greenroom_syntax::Diagnostics;
use std::fmt;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A scenario cannot be read, is wrong, or goes past a limit.
    BadScenario,
    /// An input or a question makes no sense in this story.
    BadInput,
    /// A save or a recording is damaged, or cannot be used with this scenario or this release.
    BadSave,
    /// The story cannot go on, for a fault in its scenario such as a loop that takes no time.
    Fault,
    /// A search grew past its limit without an answer either way.
    OutOfBudget,
}

/// What went wrong, where, and what to do about it. One error may hold many messages.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    detail: Box<Detail>,
}

#[derive(Clone)]
enum Detail {
    Files(Diagnostics),
    Message(String),
}

impl Error {
    /// An error of this kind that says `message`.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, detail: Box::new(Detail::Message(message.into())) }
    }

    /// An error of the kind [`ErrorKind::BadInput`] that says `message`.
    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadInput, message)
    }

    /// This error's messages, as an error of another kind.
    pub fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// What `Display` gives, without the places and snippets of files, for showing to a player.
    pub fn brief(&self) -> String {
        match &*self.detail {
            Detail::Files(diagnostics) => diagnostics.brief(),
            Detail::Message(message) => message.clone(),
        }
    }

    /// Its messages with their places, if it is about a scenario's files. For Greenroom's own tools.
    #[doc(hidden)]
    pub fn diagnostics(&self) -> Option<&Diagnostics> {
        if let Detail::Files(diagnostics) = &*self.detail { Some(diagnostics) } else { None }
    }

    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The messages as the command shows them, with a terminal's colours if `colour` is set.
    pub fn render(&self, colour: bool) -> String {
        match &*self.detail {
            Detail::Files(diagnostics) => diagnostics.render(colour).trim_end().into(),
            Detail::Message(message) => format!("error: {message}"),
        }
    }
}

impl From<Diagnostics> for Error {
    fn from(diagnostics: Diagnostics) -> Self {
        Self { kind: ErrorKind::BadInput, detail: Box::new(Detail::Files(diagnostics)) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.detail {
            Detail::Files(diagnostics) => fmt::Display::fmt(diagnostics, f),
            Detail::Message(message) => f.write_str(message),
        }
    }
}

/// Readable, since this is what `unwrap` and `?` in `main` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
