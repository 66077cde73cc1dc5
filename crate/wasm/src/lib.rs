//! The WebAssembly bindings. `web/lib` wraps them in the public JavaScript API; nothing here is public by itself.

mod runtime;

#[cfg(target_arch = "wasm32")]
pub use wasm_bindgen_rayon::init_thread_pool;
