//! The threads that stories are played on. **Internal:** it is here for the `greenroom` command, and may change.

use std::{
    io, panic,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
};

/// Enough for the deepest plan and expression that the limits allow, in a debug build.
const STACK_BYTES: usize = 16 << 20;

/// So many, or else one for each core.
pub fn size(jobs: Option<u16>) -> usize {
    jobs.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
}

/// Does the same work on so many threads, and gives what each came to. If one cannot be started, `stop` is set for the rest.
pub fn share<T: Send>(
    jobs: usize,
    stop: &AtomicBool,
    work: impl Fn() -> T + Sync,
) -> io::Result<Vec<T>> {
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work);
        let threads: io::Result<Vec<_>> = (0..jobs).map(start).collect();
        let threads = threads.inspect_err(|_| stop.store(true, Relaxed))?.into_iter();
        Ok(threads.map(|it| it.join().unwrap_or_else(|it| panic::resume_unwind(it))).collect())
    })
}
