//! Batches of free blocks: where they come from, and how threads trade them.

use crate::{GRAIN, from_system};
use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering};

/// The number of blocks in a batch.
pub const BATCH: usize = 64;

/// The start of a free block.
pub struct Block {
    pub next: *mut Block,
    /// Set only in the first block of a batch that lies in a depot.
    next_batch: *mut Block,
}

const _: () = assert!(size_of::<Block>() <= GRAIN);

/// Cuts a batch of blocks of `size` bytes from the system's memory. Returns null if that has run out.
pub fn carve(size: usize) -> *mut Block {
    let Ok(layout) = Layout::from_size_align(size * BATCH, GRAIN) else { return ptr::null_mut() };
    // SAFETY: the layout is not empty.
    let chunk: *mut Block = from_system(unsafe { System.alloc(layout) }).cast();
    if chunk.is_null() {
        return chunk;
    }
    (0..BATCH).rev().fold(ptr::null_mut(), |next, index| {
        // SAFETY: the block lies inside the chunk, and is aligned since `size` is a multiple of `GRAIN`.
        unsafe {
            let block = chunk.byte_add(index * size);
            (*block).next = next;
            block
        }
    })
}

/// The full batches of one size that any thread may take.
///
/// The lock spins, since a page's own thread may not block and some platforms' mutexes allocate.
pub struct Depot {
    locked: AtomicBool,
    top: AtomicPtr<Block>,
}

impl Depot {
    pub const fn new() -> Self {
        Self { locked: AtomicBool::new(false), top: AtomicPtr::new(ptr::null_mut()) }
    }

    /// Returns null if the depot is empty.
    pub fn take(&self) -> *mut Block {
        // SAFETY: a batch in the depot is free, and the lock keeps other threads from it.
        self.replace_top(|top| if top.is_null() { top } else { unsafe { (*top).next_batch } })
    }

    /// # Safety
    /// `batch` is a full batch of this depot's size that nothing else refers to.
    pub unsafe fn give(&self, batch: *mut Block) {
        self.replace_top(|top| {
            // SAFETY: the caller gives the batch up.
            unsafe { (*batch).next_batch = top };
            batch
        });
    }

    /// Returns the old top.
    fn replace_top(&self, successor: impl FnOnce(*mut Block) -> *mut Block) -> *mut Block {
        while self.locked.swap(true, Ordering::Acquire) {
            std::thread::yield_now();
        }
        let top = self.top.load(Ordering::Relaxed);
        self.top.store(successor(top), Ordering::Relaxed);
        self.locked.store(false, Ordering::Release);
        top
    }
}
