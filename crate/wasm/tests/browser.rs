//! Runs in Chrome and Firefox under `wasm-pack test`, in a worker with the thread pool started.

#![cfg(target_arch = "wasm32")]

use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_dedicated_worker);

const THREADS: usize = 2;

async fn start_pool() {
    thread_local! {
        static STARTED: js_sys::Promise = passlab_wasm::init_thread_pool(THREADS);
    }
    JsFuture::from(STARTED.with(Clone::clone)).await.unwrap();
}

#[wasm_bindgen_test]
async fn every_thread_of_the_pool_allocates() {
    start_pool().await;
    let names = rayon::broadcast(|thread| format!("thread {}", thread.index()));
    assert_eq!(names, ["thread 0", "thread 1"]);
}
