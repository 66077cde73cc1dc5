//! Runs in Chrome and Firefox under `wasm-pack test`, in a worker with the thread pool started.

#![cfg(target_arch = "wasm32")]

/// The tests of the Rust API, which scripts/stage.js copies here.
#[rustfmt::skip]
#[path = "staged/api/main.rs"]
mod api;

use passlab::PassManager;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::{console_log, wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_dedicated_worker);

const THREADS: usize = 2;

#[wasm_bindgen(inline_js = "export const runTests = async (threads) =>
    (await import(`${location.origin}/tests/staged/scripts/run.js`)).runTests(threads);")]
extern "C" {
    /// That of tests/in-browser/run.ts.
    #[wasm_bindgen(catch, js_name = runTests)]
    async fn run_tests(threads: usize) -> Result<JsValue, JsValue>;
}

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

#[wasm_bindgen_test]
async fn the_pool_gives_what_one_thread_gives() {
    start_pool().await;
    let function = |n| {
        format!(
            "func.func @f{n}() -> i32 {{ %0 = arith.constant {n} : i32 %1 = arith.muli %0, %0 : i32 return %1 : i32 }}"
        )
    };
    let text: String = (0..2000).map(function).collect();
    let run = |is_threaded| {
        let mut manager =
            PassManager::parse("builtin.module(func.func(canonicalize,cse))", passlab::registry()).unwrap();
        let mut module = passlab::parse(manager.context(), &text).unwrap();
        let trace = manager.enable_threading(is_threaded).run(&mut module).unwrap();
        (passlab::print(&module), trace.passes().map(|(_, execution)| execution.worker).max())
    };
    let threaded = run(true);
    let serial = run(false);
    assert_eq!((threaded.1, serial.1), (Some(1), Some(0)));
    assert!(threaded.0 == serial.0 && serial.0.contains("arith.constant 3996001"));
}

#[wasm_bindgen_test]
async fn the_tests_of_the_javascript_api_pass() {
    let passed = run_tests(THREADS).await.unwrap().as_f64().unwrap();
    console_log!("{passed} JavaScript tests passed");
    assert!(passed > 100.0);
}
