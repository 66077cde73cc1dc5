//! A global allocator that serves small blocks from per-thread free lists.
//!
//! WebAssembly's own allocator sits behind one lock, which makes two threads slower than one. Here a thread takes a
//! lock only to trade a whole batch of blocks. Small blocks are reused but never returned to the system, and a thread
//! that exits takes at most two batches of each size with it, and its [`medium`] blocks.

#![allow(unsafe_code)]

mod batch;
mod medium;
#[cfg(target_arch = "wasm32")]
mod wasm;

use batch::{BATCH, Block, Depot};
use medium::{SHELVES, Shelf, Size};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

/// Small blocks are multiples of this size, and aligned to it.
const GRAIN: usize = 16;
const CLASSES: usize = 64;
const LARGEST_SMALL: usize = CLASSES * GRAIN;

/// The allocator. Install it with `#[global_allocator]`.
pub struct ThreadCaching;

/// One thread's free blocks of one size.
struct FreeList {
    head: Cell<*mut Block>,
    length: Cell<usize>,
    /// A full batch or null. It keeps a thread that hovers at the batch size away from the depot.
    spare: Cell<*mut Block>,
}

/// wasm-bindgen allocates a new thread's thread-local storage before that storage can be read. An alignment above
/// `GRAIN` sends that one allocation straight to the system.
#[repr(align(64))]
struct Cache {
    lists: [FreeList; CLASSES],
    shelves: [Shelf; SHELVES],
}

thread_local! {
    static CACHE: Cache = const {
        Cache { lists: [const { FreeList::new() }; CLASSES], shelves: [const { Shelf::new() }; SHELVES] }
    };
}

static DEPOTS: [Depot; CLASSES] = [const { Depot::new() }; CLASSES];

/// Passes on a block that the system has just given.
fn from_system(block: *mut u8) -> *mut u8 {
    #[cfg(target_arch = "wasm32")]
    wasm::grow_ahead();
    block
}

/// The size class that serves `layout`, if it is small.
#[inline]
fn class_of(layout: Layout) -> Option<usize> {
    let class = layout.size().wrapping_sub(1) / GRAIN;
    (class < CLASSES && layout.align() <= GRAIN).then_some(class)
}

/// The size of the block that serves `layout`, if that is small or medium.
fn rounded(layout: Layout) -> Option<usize> {
    class_of(layout).map(|class| (class + 1) * GRAIN).or_else(|| Some(Size::of(layout)?.layout.size()))
}

/// # Safety
/// As for [`GlobalAlloc::alloc`].
#[inline(never)]
unsafe fn alloc_larger(layout: Layout) -> *mut u8 {
    match Size::of(layout) {
        Some(size) => CACHE.with(|cache| cache.shelves[size.shelf].take(size)),
        // SAFETY: the caller's contract is the same.
        None => from_system(unsafe { System.alloc(layout) }),
    }
}

/// # Safety
/// `block` came from [`alloc_larger`] with this layout.
#[inline(never)]
unsafe fn dealloc_larger(block: *mut u8, layout: Layout) {
    match Size::of(layout) {
        // SAFETY: the same layout has the same size.
        Some(size) => CACHE.with(|cache| unsafe { cache.shelves[size.shelf].give(size, block.cast()) }),
        // SAFETY: the system allocated it.
        None => unsafe { System.dealloc(block, layout) },
    }
}

impl FreeList {
    const fn new() -> Self {
        Self { head: Cell::new(ptr::null_mut()), length: Cell::new(0), spare: Cell::new(ptr::null_mut()) }
    }

    /// Returns null if memory has run out.
    #[inline]
    fn pop(&self, class: usize) -> *mut Block {
        if self.head.get().is_null() && !self.refill(class) {
            return ptr::null_mut();
        }
        let block = self.head.get();
        // SAFETY: a block on this list is free, and this thread's alone.
        self.head.set(unsafe { (*block).next });
        self.length.set(self.length.get() - 1);
        block
    }

    /// # Safety
    /// `block` is an unused block of size class `class`.
    #[inline]
    unsafe fn push(&self, class: usize, block: *mut Block) {
        if self.length.get() == BATCH {
            self.retire(class);
        }
        // SAFETY: the caller gives the block up, and every class is large enough for the link.
        unsafe { (*block).next = self.head.replace(block) };
        self.length.set(self.length.get() + 1);
    }

    #[cold]
    fn refill(&self, class: usize) -> bool {
        let mut batch = self.spare.take();
        if batch.is_null() {
            batch = DEPOTS[class].take();
        }
        if batch.is_null() {
            batch = batch::carve((class + 1) * GRAIN);
        }
        self.head.set(batch);
        self.length.set(if batch.is_null() { 0 } else { BATCH });
        !batch.is_null()
    }

    /// Makes the full list the spare, and hands the old spare to other threads.
    #[cold]
    fn retire(&self, class: usize) {
        let surplus = self.spare.replace(self.head.take());
        self.length.set(0);
        if !surplus.is_null() {
            // SAFETY: a spare is a full batch of this class, and no list refers to it any more.
            unsafe { DEPOTS[class].give(surplus) };
        }
    }
}

// SAFETY: a layout always maps to the same size, whose blocks are large and aligned enough for it, and a block is on
// at most one list, only while it is free. Every other layout is the system's from allocation to release.
unsafe impl GlobalAlloc for ThreadCaching {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match class_of(layout) {
            Some(class) => CACHE.with(|cache| cache.lists[class].pop(class)).cast(),
            // SAFETY: the caller's contract is the same.
            None => unsafe { alloc_larger(layout) },
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match class_of(layout) {
            // SAFETY: the block was allocated with this layout, so it is of this class.
            Some(class) => CACHE.with(|cache| unsafe { cache.lists[class].push(class, block.cast()) }),
            // SAFETY: the caller's contract is the same.
            None => unsafe { dealloc_larger(block, layout) },
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is the same, and a block that is not null holds `layout.size()` bytes.
        unsafe {
            if rounded(layout).is_none() {
                return from_system(System.alloc_zeroed(layout));
            }
            let block = self.alloc(layout);
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that `size` is valid at this alignment, and that `block` has `layout`.
        unsafe {
            let resized = Layout::from_size_align_unchecked(size, layout.align());
            match (rounded(layout), rounded(resized)) {
                (None, None) => from_system(System.realloc(block, layout, size)),
                (old, new) if old == new => block,
                _ => {
                    let moved = self.alloc(resized);
                    if !moved.is_null() {
                        ptr::copy_nonoverlapping(block, moved, layout.size().min(size));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}
