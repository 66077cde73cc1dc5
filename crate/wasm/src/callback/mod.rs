//! Calling JavaScript in the middle of a run.
//!
//! A pass must be `Send`, and a JavaScript function is not. So Rust holds only its number, and the run's host holds the
//! function. Each call lends a port, which JavaScript can use until the call returns and not after.

mod analysis;
#[cfg(feature = "full")]
mod conversion;
mod event;
#[cfg(feature = "full")]
pub mod hooks;
mod instrumentation;
mod pass;
mod patterns;

use std::cell::RefCell;
use std::rc::Rc;

pub use instrumentation::{ScriptedInstrumentation, between_passes};
use js_sys::WebAssembly;
pub use pass::{ScriptedPass, schedules_of};
use passlab::ir::{Diagnostic, Location, Op};
use wasm_bindgen::prelude::*;

use crate::boundary::Answer;
use crate::command::Command;
use crate::port::Setting;
use crate::wire::{Event, FromJs};

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = r#"
export interface Host {
  receive<Tag extends keyof wire.Events>(
    event: Tag,
    args: Parameters<wire.Events[Tag]>,
    port: (command: wire.Command) => unknown,
  ): ReturnType<wire.Events[Tag]>;
  record(exception: unknown): [text: string, stack?: string];
}
"#;

#[wasm_bindgen]
extern "C" {
    /// The class of web/lib/pass/host.ts.
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "Host")]
    pub type Host;

    #[wasm_bindgen(method, catch)]
    fn receive(
        this: &Host,
        event: &str,
        arguments: JsValue,
        port: &mut dyn FnMut(JsValue) -> Result<JsValue, JsValue>,
    ) -> Result<JsValue, JsValue>;

    /// Keeps an exception for the run's caller, and returns its text and its stack.
    #[wasm_bindgen(method)]
    fn record(this: &Host, exception: JsValue) -> JsValue;
}

/// The JavaScript side of one run.
pub struct Caller {
    host: Host,
    setting: Rc<Setting>,
    analyses: analysis::HandedOut,
}

thread_local! {
    static CURRENT: RefCell<Option<Rc<Caller>>> = const { RefCell::new(None) };
}

/// Sends the callbacks of `run` to `host`. A callback may start a run on another module, so runs nest.
pub fn hosted<T>(host: Host, setting: &Rc<Setting>, run: impl FnOnce() -> T) -> T {
    let caller = Caller { host, setting: setting.clone(), analyses: analysis::HandedOut::default() };
    let outer = CURRENT.replace(Some(Rc::new(caller)));
    #[cfg(feature = "full")]
    let run = || hooks::isolated(run);
    let result = run();
    CURRENT.set(outer);
    result
}

impl Caller {
    fn current() -> Rc<Self> {
        CURRENT.with_borrow(Clone::clone).expect("callbacks run on the thread that started the run")
    }

    /// The error is what the callback threw.
    fn call<T: FromJs>(&self, event: Event<T>, port: &mut dyn FnMut(Command) -> Answer) -> Answer<T> {
        T::from_js(self.deliver(event.tag, event.arguments, port)?)
    }

    fn deliver(&self, tag: &str, arguments: JsValue, port: &mut dyn FnMut(Command) -> Answer) -> Answer {
        match self.host.receive(tag, arguments, &mut |command| port(Command::from_js(command)?)) {
            // After a trap no Rust may go on.
            Err(trap) if trap.is_instance_of::<WebAssembly::RuntimeError>() => wasm_bindgen::throw_val(trap),
            answer => answer,
        }
    }

    /// An error at `op` that says who threw what, with the stack as a note.
    fn blame(&self, culprit: &str, exception: JsValue, op: Op<'_>) -> Diagnostic {
        let (text, stack) = <(String, Option<String>)>::from_js(self.host.record(exception)).unwrap_or_default();
        let error = Diagnostic::error(op.location(), format_args!("{culprit} threw {text}"));
        stack.into_iter().fold(error, |error, stack| error.with_note(Location::UNKNOWN, stack))
    }
}
