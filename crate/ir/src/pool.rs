//! Waiting for the thread pool in a way that ends if one of its threads dies.
//!
//! In WebAssembly a panic does not unwind. The thread just stops, and rayon would wait for its job for ever.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

static IS_ABANDONED: Mutex<bool> = Mutex::new(false);
static NEWS: Condvar = Condvar::new();

/// Runs work that uses rayon. Every parallel iterator belongs inside a call of this.
#[inline]
pub fn on_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let mut work = Some(work);
    let mut result = None;
    run_watched(&mut || result = work.take().map(|work| work()));
    result.expect("the work has run")
}

/// Tells that a thread of the pool has died. A thread that waits in [`on_pool`] aborts, now or when it next does.
pub fn abandon_pool() {
    *is_abandoned() = true;
    NEWS.notify_all();
}

fn is_abandoned() -> MutexGuard<'static, bool> {
    IS_ABANDONED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn run_watched(work: &mut (dyn FnMut() + Send)) {
    if cfg!(not(target_family = "wasm")) || rayon::current_num_threads() == 1 || rayon::current_thread_index().is_some()
    {
        return work();
    }
    let is_done = AtomicBool::new(false);
    rayon::in_place_scope(|scope| {
        scope.spawn(|_| {
            work();
            let _held = is_abandoned();
            is_done.store(true, Ordering::Relaxed);
            NEWS.notify_all();
        });
        let waited = NEWS.wait_while(is_abandoned(), |is_abandoned| !*is_abandoned && !is_done.load(Ordering::Relaxed));
        if *waited.unwrap_or_else(PoisonError::into_inner) {
            std::process::abort();
        }
    });
}
