//! What WebAssembly's own runtime does slowly: growing the memory, and comparing bytes.

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::{memory_size, v128_any_true, v128_load, v128_xor};
use std::sync::atomic::{AtomicUsize, Ordering};

const PAGE: usize = 64 << 10;
const MOST_AHEAD: usize = 32 << 20;

static KNOWN_PAGES: AtomicUsize = AtomicUsize::new(0);

/// The system's allocator grows the memory a page at a time, and each time interrupts every thread. So once it has grown,
/// this makes it take a quarter more. Pages that nothing touches cost nothing.
pub fn grow_ahead() {
    let pages = memory_size(0);
    if KNOWN_PAGES.swap(pages, Ordering::Relaxed) == pages {
        return;
    }
    let Ok(layout) = Layout::from_size_align((pages / 4 * PAGE).clamp(PAGE, MOST_AHEAD), 1) else { return };
    // SAFETY: the layout is not empty, and the block is freed with it.
    unsafe {
        let block = std::hint::black_box(System.alloc(layout));
        if !block.is_null() {
            System.dealloc(block, layout);
        }
    }
    KNOWN_PAGES.store(memory_size(0), Ordering::Relaxed);
}

/// Takes the place of the standard library's, which goes byte by byte.
///
/// # Safety
/// Both pointers lead to `length` readable bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn memcmp(left: *const u8, right: *const u8, length: usize) -> i32 {
    let mut at = 0;
    // SAFETY: every read ends at or before `length`.
    unsafe {
        let differences = |at| v128_xor(v128_load(left.add(at).cast()), v128_load(right.add(at).cast()));
        while length - at >= 16 && !v128_any_true(differences(at)) {
            at += 16;
        }
        let word = |start: *const u8, at| start.add(at).cast::<u64>().read_unaligned();
        while length - at >= 8 && word(left, at) == word(right, at) {
            at += 8;
        }
        while at < length {
            let difference = i32::from(*left.add(at)) - i32::from(*right.add(at));
            if difference != 0 {
                return difference;
            }
            at += 1;
        }
    }
    0
}
