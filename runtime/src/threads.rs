//! The threads that stories are played on.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

/// Enough for the deepest plan and expression that the limits allow, in a debug build.
const STACK_BYTES: usize = 16 << 20;

fn hand() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Works the first on this thread, and each of the rest on another. One for which there is no thread is left undone.
pub(crate) fn side_by_side<T: Send>(jobs: &mut [T], work: fn(&mut T)) {
    let Some((own, others)) = jobs.split_first_mut() else { return };
    thread::scope(|scope| {
        others.iter_mut().for_each(|job| _ = hand().spawn_scoped(scope, move || work(job)));
        work(own);
    });
}

/// How many threads to use: `jobs` if that is given, and otherwise one for each core.
pub fn size(jobs: Option<u16>) -> usize {
    jobs.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
}

/// Does the same work on so many threads, and gives what each came to. If one cannot be started, `stop` is set for the rest.
pub fn share<T: Send>(
    jobs: usize,
    stop: &AtomicBool,
    work: impl Fn() -> T + Sync,
) -> std::io::Result<Vec<T>> {
    thread::scope(|scope| {
        let start = |_| hand().spawn_scoped(scope, &work);
        let threads: std::io::Result<Vec<_>> = (0..jobs).map(start).collect();
        let threads = threads.inspect_err(|_| stop.store(true, Relaxed))?.into_iter();
        Ok(threads.map(|it| it.join().unwrap_or_else(|it| std::panic::resume_unwind(it))).collect())
    })
}
