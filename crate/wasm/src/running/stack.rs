//! Lets the evaluator ask how much of JavaScript's stack is left, which WebAssembly shares and cannot see.

use std::cell::RefCell;

use js_sys::Function;
use passlab::eval::machine;
use wasm_bindgen::prelude::*;

thread_local! {
    static PROBE: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// `probe` throws unless there is room.
#[wasm_bindgen(js_name = probeStackWith)]
pub fn probe_stack_with(#[wasm_bindgen(unchecked_param_type = "() => void")] probe: Function) {
    PROBE.set(Some(probe));
    machine::probe_stack_with(has_room);
}

fn has_room() -> bool {
    PROBE.with_borrow(|probe| probe.as_ref().is_none_or(|probe| probe.call0(&JsValue::UNDEFINED).is_ok()))
}
