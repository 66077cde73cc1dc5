//! The WebAssembly bindings. `web/lib` wraps them in the public JavaScript API; nothing here is public by itself.

mod attribute;
mod boundary;
mod callback;
mod command;
mod diagnostics;
#[cfg(feature = "full")]
mod dialect;
mod exploration;
mod inspect;
#[cfg(feature = "full")]
mod irdl;
#[cfg(feature = "full")]
mod lit;
mod module;
#[cfg(feature = "full")]
mod opt;
mod pipeline;
mod port;
mod printing;
mod reading;
#[cfg(feature = "full")]
mod reference;
mod registry;
mod run;
#[cfg(feature = "full")]
mod running;
mod runtime;
mod steps;
#[cfg(feature = "full")]
mod structure;
mod text;
mod trace;
mod vocabulary;
mod wire;

#[cfg(target_arch = "wasm32")]
pub use wasm_bindgen_rayon::init_thread_pool;
