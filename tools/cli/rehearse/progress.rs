//! A progress bar, on a terminal.

use super::text::grouped;
use greenroom_rehearsal::Progress;
use std::{
    io::{self, Write},
    sync::{atomic::Ordering::Relaxed, mpsc},
    time::{Duration, Instant},
};

const WIDTH: usize = 24;
const REDRAW: Duration = Duration::from_millis(100);

/// Does `work`, and meanwhile shows how far it has got of `total` stories.
pub fn showing<T>(progress: &Progress, total: u64, work: impl FnOnce() -> T) -> T {
    if !crate::colour() {
        return work();
    }
    let (started, (working, finished)) = (Instant::now(), mpsc::channel::<()>());
    let draw = move || {
        loop {
            let line = bar(progress.played.load(Relaxed), total, started.elapsed().as_secs_f64());
            let _ = write!(io::stderr(), "\r{line}\x1b[K");
            if finished.recv_timeout(REDRAW) != Err(mpsc::RecvTimeoutError::Timeout) {
                let _ = write!(io::stderr(), "\r\x1b[K");
                return;
            }
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(draw);
        let result = work();
        drop(working);
        result
    })
}

fn bar(played: u64, total: u64, seconds: f64) -> String {
    let share = played as f64 / total.max(1) as f64;
    let filled = ((share * WIDTH as f64) as usize).min(WIDTH);
    let left =
        (played > 0).then(|| format!(", {} to go", super::text::clock(seconds / share - seconds)));
    format!(
        "[{}{}] {} of {}{}",
        "#".repeat(filled),
        "-".repeat(WIDTH - filled),
        grouped(played),
        grouped(total),
        left.unwrap_or_default()
    )
}
