//! Counts the heap's use, but only when asked: counting always would slow the peers, which
//! allocate as they plan.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize, Ordering::Relaxed},
};

static COUNTING: AtomicBool = AtomicBool::new(false);
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static BYTES: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

#[derive(Default)]
pub struct Usage {
    /// Reallocations are included.
    pub allocations: usize,
    /// Bytes asked for, less bytes given back.
    pub bytes: isize,
    /// The most that that came to.
    pub peak: isize,
}

/// What `work` returns, and what it did to the heap. Calls do not nest.
pub fn counted<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    COUNTING.store(true, Relaxed);
    let value = work();
    COUNTING.store(false, Relaxed);
    (
        value,
        Usage {
            allocations: ALLOCATIONS.swap(0, Relaxed),
            bytes: BYTES.swap(0, Relaxed),
            peak: PEAK.swap(0, Relaxed),
        },
    )
}

fn note(allocations: usize, bytes: isize) {
    if COUNTING.load(Relaxed) {
        ALLOCATIONS.fetch_add(allocations, Relaxed);
        PEAK.fetch_max(BYTES.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    }
}

struct Counter;

#[global_allocator]
static ALLOCATOR: Counter = Counter;

// SAFETY: every call is passed on to `System` unchanged, and `note` does not allocate.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(1, size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(0, -(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}
