//! A progress bar, on a terminal.

use greenroom_rehearsal::Progress;
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    sync::{atomic::Ordering::Relaxed, mpsc},
    time::Duration,
};

const REDRAW: Duration = Duration::from_millis(100);

/// Does `work`, and meanwhile shows how far it has got of `total` stories.
pub fn showing<T>(progress: &Progress, total: u64, work: impl FnOnce() -> T) -> T {
    if !crate::colour() {
        return work();
    }
    let style = ProgressStyle::with_template("[{bar:24}] {human_pos} of {human_len}, {eta} to go");
    let style = style.expect("the template is well formed").progress_chars("#-");
    let (bar, (working, finished)) =
        (ProgressBar::new(total).with_style(style), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(REDRAW) == Err(mpsc::RecvTimeoutError::Timeout) {
                bar.set_position(progress.played.load(Relaxed));
            }
            bar.finish_and_clear();
        });
        let result = work();
        drop(working);
        result
    })
}
