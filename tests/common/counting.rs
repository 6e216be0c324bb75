//! An allocator that counts for each thread. A test file installs it with `#[global_allocator]`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

pub struct Counting;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub allocations: usize,
    pub peak: isize,
    pub held: isize,
}

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, peak: 0, held: 0 }) };
}

// SAFETY: every call goes to `System` unchanged. The default `realloc` counts as both of these.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Usage { allocations, peak, held } = USAGE.get();
        let held = held + layout.size() as isize;
        USAGE.set(Usage { allocations: allocations + 1, peak: peak.max(held), held });
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        let usage = USAGE.get();
        USAGE.set(Usage { held: usage.held - layout.size() as isize, ..usage });
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

pub fn measure<R>(run: impl FnOnce() -> R) -> (R, Usage) {
    USAGE.set(Usage::default());
    drop(std::hint::black_box(Box::new(0u8)));
    assert_eq!(USAGE.get().allocations, 1, "the counting allocator is not installed");
    USAGE.set(Usage::default());
    (run(), USAGE.get())
}
