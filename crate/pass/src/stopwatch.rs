//! Elapsed time, also in a browser, where the standard library has no clock.

use std::time::Duration;

/// It may be read on another thread than the one that started it.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch {
    started: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { started: now() }
    }

    pub fn elapsed(self) -> Duration {
        now().saturating_sub(self.started)
    }
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn now() -> Duration {
    static ORIGIN: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    ORIGIN.elapsed()
}

/// Each worker counts from an origin of its own, so only the sum agrees among them.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn now() -> Duration {
    use web_sys::Performance;
    use web_sys::js_sys::{Reflect, global};
    use web_sys::wasm_bindgen::JsCast;

    fn clock() -> (Performance, Duration) {
        let found = Reflect::get(&global(), &"performance".into()).expect("the global object can be read");
        let performance: Performance = found.unchecked_into();
        let origin = Duration::from_secs_f64(performance.time_origin() / 1000.0);
        (performance, origin)
    }
    thread_local! {
        static CLOCK: (Performance, Duration) = clock();
    }
    CLOCK.with(|(performance, origin)| *origin + Duration::from_secs_f64(performance.now() / 1000.0))
}
