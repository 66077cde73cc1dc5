//! What the module needs before any IR exists: its allocator and its panic hook.

use std::sync::Mutex;
use wasm_bindgen::prelude::*;

#[global_allocator]
static ALLOCATOR: passlab_allocator::ThreadCaching = passlab_allocator::ThreadCaching;

static PANIC: Mutex<Option<String>> = Mutex::new(None);

/// A panic reaches JavaScript as a bare trap, so the hook keeps its message for `panicMessage`.
#[wasm_bindgen(js_name = installPanicHook)]
pub fn install_panic_hook() {
    std::panic::set_hook(Box::new(|info| {
        if let Ok(mut message) = PANIC.try_lock() {
            message.get_or_insert_with(|| info.to_string());
        }
        web_sys::console::error_1(&js_sys::Error::new(&info.to_string()));
    }));
}

#[wasm_bindgen(js_name = panicMessage)]
pub fn panic_message() -> Option<String> {
    PANIC.try_lock().ok()?.clone()
}

/// For a thread of the pool to call once it has trapped, so that the thread that waits for it traps too.
#[wasm_bindgen(js_name = abandonPool)]
pub fn abandon_pool() {
    passlab::ir::abandon_pool();
}

/// The bytes of all types, attributes and names so far, which are never freed.
#[wasm_bindgen(js_name = internedBytes)]
pub fn interned_bytes() -> usize {
    passlab::ir::interned_bytes()
}
