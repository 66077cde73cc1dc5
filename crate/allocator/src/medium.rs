//! Blocks of a few kilobytes, as the tables of a pass on one function are. A thread keeps some for its next use, and
//! gives all others back to the system, so that a large module's memory can later serve a module of another shape.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

use crate::batch::Block;
use crate::{GRAIN, LARGEST_SMALL, from_system};

const DOUBLINGS: u32 = 4;
const SIZES_PER_DOUBLING: usize = 4;
pub const SHELVES: usize = DOUBLINGS as usize * SIZES_PER_DOUBLING;
const MOST_KEPT: usize = 8;

/// One of the sizes that medium blocks are rounded up to.
#[derive(Clone, Copy)]
pub struct Size {
    pub shelf: usize,
    pub layout: Layout,
}

impl Size {
    #[inline]
    pub fn of(layout: Layout) -> Option<Self> {
        let last = layout.size().wrapping_sub(1);
        let doublings = (last / LARGEST_SMALL).checked_ilog2().filter(|&count| count < DOUBLINGS)?;
        let step = (LARGEST_SMALL << doublings) / SIZES_PER_DOUBLING;
        let steps = last >> step.trailing_zeros();
        let shelf = doublings as usize * SIZES_PER_DOUBLING + steps - SIZES_PER_DOUBLING;
        let rounded = Layout::from_size_align((steps + 1) * step, GRAIN).ok()?;
        (layout.align() <= GRAIN).then_some(Self { shelf, layout: rounded })
    }
}

/// One thread's free blocks of one size.
pub struct Shelf {
    top: Cell<*mut Block>,
    length: Cell<usize>,
}

impl Shelf {
    pub const fn new() -> Self {
        Self { top: Cell::new(ptr::null_mut()), length: Cell::new(0) }
    }

    /// Returns null if memory has run out.
    pub fn take(&self, size: Size) -> *mut u8 {
        let block = self.top.get();
        if block.is_null() {
            // SAFETY: the layout is not empty.
            return from_system(unsafe { System.alloc(size.layout) });
        }
        // SAFETY: a block on this shelf is free, and this thread's alone.
        self.top.set(unsafe { (*block).next });
        self.length.set(self.length.get() - 1);
        block.cast()
    }

    /// # Safety
    /// `block` is unused, and came from a shelf of this size.
    pub unsafe fn give(&self, size: Size, block: *mut Block) {
        if self.length.get() == MOST_KEPT {
            // SAFETY: the system allocated it with this layout.
            return unsafe { System.dealloc(block.cast(), size.layout) };
        }
        // SAFETY: the caller gives the block up, and it is large enough for the link.
        unsafe { (*block).next = self.top.replace(block) };
        self.length.set(self.length.get() + 1);
    }
}
