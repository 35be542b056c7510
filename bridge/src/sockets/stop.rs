//! What stops a server from outside: a signal, or the end of the program that started it.

use futures_util::future::select_all;
use std::{io, pin::Pin, thread, time::Duration};

/// How often to look whether the parent has gone.
const WATCH: Duration = Duration::from_millis(100);

type Cause = Pin<Box<dyn Future<Output = ()>>>;

/// What stops a server in good order, besides Ctrl-C and SIGTERM.
#[derive(Default)]
pub struct Stops {
    /// The end of the program that started this one.
    pub parent: Option<Parent>,
    /// SIGHUP. Heeding it undoes `nohup`, so it is only for a server that has something to save.
    pub hangup: bool,
}

/// Completes at the first request to stop. One is heard from this call on, and not only once this is awaited.
pub(super) fn requested(Stops { parent, hangup }: Stops) -> io::Result<impl Future<Output = ()>> {
    let mut causes = signals(hangup)?;
    causes.extend(parent.map(|it| Box::pin(it.gone()) as Cause));
    Ok(async { _ = select_all(causes).await })
}

#[cfg(unix)]
fn signals(hangup: bool) -> io::Result<Vec<Cause>> {
    use tokio::signal::unix::{SignalKind, signal};
    let hangup = hangup.then(SignalKind::hangup);
    let heed = |kind| {
        let mut signal = signal(kind)?;
        Ok(Box::pin(async move { _ = signal.recv().await }) as Cause)
    };
    [SignalKind::interrupt(), SignalKind::terminate()].into_iter().chain(hangup).map(heed).collect()
}

#[cfg(windows)]
fn signals(_hangup: bool) -> io::Result<Vec<Cause>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
    // Ctrl-Break is the only one that a program can send to its child alone.
    let (mut c, mut close, mut pause) = (ctrl_c()?, ctrl_close()?, ctrl_break()?);
    Ok(vec![
        Box::pin(async move { _ = c.recv().await }),
        Box::pin(async move { _ = close.recv().await }),
        Box::pin(async move { _ = pause.recv().await }),
    ])
}

/// The program that started this one, and holds the other end of a pipe to its standard input.
/// The system closes that pipe however the program ends.
pub struct Parent {
    input: thread::JoinHandle<()>,
    #[cfg(unix)]
    id: u32,
}

impl Parent {
    /// Begins to watch it. Call this early, so that an end during a long start is not missed.
    pub fn watch() -> io::Result<Self> {
        let drain = || _ = io::copy(&mut io::stdin(), &mut io::sink());
        Ok(Self {
            #[cfg(unix)]
            id: std::os::unix::process::parent_id(),
            input: thread::Builder::new().spawn(drain)?,
        })
    }

    fn is_gone(&self) -> bool {
        // Another child of the parent's may have inherited the pipe, and keeps it open.
        #[cfg(unix)]
        if std::os::unix::process::parent_id() != self.id {
            return true;
        }
        self.input.is_finished()
    }

    async fn gone(self) {
        while !self.is_gone() {
            tokio::time::sleep(WATCH).await;
        }
    }
}
