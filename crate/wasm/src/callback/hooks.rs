//! The functions of a dialect that JavaScript declared: verifiers, folds, patterns and meanings.
//!
//! They are also called where no run is under way, as when a module is parsed, and a fold cannot tell its module. So each
//! call has handles of its own. Neither a fold nor a pattern can fail: a failure is kept until the pass ends, and
//! [`FailureReport`] then fails that.

use std::cell::{Cell, RefCell};

use js_sys::WebAssembly;
use passlab::eval::machine::{Action, Machine, Meaning, Ran};
use passlab::eval::{Datum, RunsAs, Stop, StopKind};
use passlab::ir::{self, Attr, Body, Diagnostic, Fold, FoldResult, Folded, Location, Name, Op, OpDef, OpId, Pattern};
use passlab::ir::{Rewriter, Type, TypeDef, TypeKind, Values, Verified, decline};
use passlab::pass::{Event, Instrumentation, Threading};
use wasm_bindgen::prelude::*;

use super::patterns::{Rewriting, empty_body};
use super::{CURRENT, Caller};
use crate::boundary::{Answer, list, refusal};
use crate::command::Command;
use crate::port::{Port, Setting};
use crate::running::data::{arguments_from, datum_to_js};
use crate::text::context;
use crate::wire::{Elements, FromJs};

#[wasm_bindgen(typescript_custom_section)]
const HOOK_HOST: &str = r#"
export interface HookHost {
  call(hook: number, op: number, detail: unknown, port: (command: unknown) => unknown): unknown;
}
"#;

#[wasm_bindgen]
extern "C" {
    /// The object of web/lib/dialect/hooks.ts.
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "HookHost")]
    pub type HookHost;

    #[wasm_bindgen(method, catch)]
    fn call(
        this: &HookHost,
        hook: u32,
        op: f64,
        detail: JsValue,
        port: &mut dyn FnMut(JsValue) -> Result<JsValue, JsValue>,
    ) -> Result<JsValue, JsValue>;
}

enum Failure {
    Threw { culprit: String, exception: JsValue, location: Location },
    LeftInvalid(Vec<Diagnostic>),
}

thread_local! {
    static HOST: RefCell<Option<HookHost>> = const { RefCell::new(None) };
    /// While there is one, no fold and no pattern is called.
    static FAILURE: RefCell<Option<Failure>> = const { RefCell::new(None) };
    static HAS_EMPTIED_BODY: Cell<bool> = const { Cell::new(false) };
}

#[wasm_bindgen(js_name = callHooksThrough)]
pub fn call_hooks_through(host: HookHost) {
    HOST.set(Some(host));
}

fn new_setting() -> Setting {
    let is_lenient =
        CURRENT.with_borrow(|caller| caller.as_ref().is_none_or(|it| it.setting.context.allow_unregistered));
    Setting::without_module(context(is_lenient))
}

fn deliver(hook: u32, op: f64, detail: JsValue, port: &mut dyn FnMut(Command) -> Answer) -> Answer {
    let host =
        HOST.with_borrow(Clone::clone).ok_or_else(|| refusal("the dialect's functions are on another thread"))?;
    match host.call(hook, op, detail, &mut |command| port(Command::from_js(command)?)) {
        // After a trap no Rust may go on.
        Err(trap) if trap.is_instance_of::<WebAssembly::RuntimeError>() => wasm_bindgen::throw_val(trap),
        answer => answer,
    }
}

/// Calls a hook that only reads the op. `read` makes sense of its answer, while its handles still hold.
fn ask<T>(hook: u32, op: Op<'_>, detail: JsValue, read: &dyn Fn(&Port<'_>, JsValue) -> Answer<T>) -> Answer<T> {
    let setting = new_setting();
    let mut body = op.body();
    let mut port = Port::new(&mut body, &setting);
    let answer = deliver(hook, setting.op_handle(op), detail, &mut |command| port.serve(command))?;
    read(&port, answer)
}

fn text_of(exception: &JsValue) -> String {
    let of_error = exception.dyn_ref::<js_sys::Error>().map(|error| error.to_string().into());
    of_error.or_else(|| exception.as_string()).unwrap_or_else(|| "an exception".into())
}

/// The numbers of an op's functions. It is attached to the definition.
pub struct OpHooks {
    pub verify: Option<u32>,
    pub evaluate: Option<u32>,
    pub folds: Vec<(String, u32)>,
}

impl OpHooks {
    pub fn fold_definitions(&'static self) -> Vec<Fold> {
        self.folds.iter().map(|(name, _)| Fold { path: name, apply: fold }).collect()
    }

    pub fn attach_to(&'static self, def: &OpDef) {
        static MEANING: Meaning = Meaning::Prepared(prepare);
        def.attach(self);
        if self.evaluate.is_some() {
            def.attach(&MEANING);
        }
    }
}

pub fn verify(op: Op<'_>) -> Verified {
    let Some(hook) = op.interface::<OpHooks>().and_then(|hooks| hooks.verify) else { return Ok(()) };
    match ask(hook, op, JsValue::UNDEFINED, &|_, answer| Ok(answer.as_string())) {
        Ok(None) => Ok(()),
        Ok(Some(message)) => Err(op.error(message)),
        Err(exception) => Err(op.error(format_args!("has a verifier that threw {}", text_of(&exception)))),
    }
}

fn has_failed() -> bool {
    FAILURE.with_borrow(Option::is_some)
}

/// Outside a run there is no pass to fail, and the rule just does not apply.
fn fail(failure: Failure) {
    if CURRENT.with_borrow(Option::is_some) {
        FAILURE.set(Some(failure));
    }
}

/// A rule that does not apply may give a string, which is its reason. Only a journal has a use for it.
fn declined<T>(answer: &JsValue, body: &Body) -> Option<T> {
    decline(Name::new(&answer.as_string().filter(|_| body.keeps_attempts())?).as_str())
}

fn fold(op: Op<'_>, fold: &Fold) -> Option<Folded> {
    let hooks = op.interface::<OpHooks>().filter(|_| !has_failed())?;
    let &(_, hook) = hooks.folds.iter().find(|(name, _)| name == fold.path)?;
    let read = |port: &Port<'_>, answer: JsValue| {
        if !answer.is_array() {
            return Ok(declined(&answer, op.body()));
        }
        let answers = Vec::<JsValue>::from_js(answer)?;
        if answers.len() != op.results().len() || answers.is_empty() {
            return Err(refusal(format_args!("it gave {} values for {} results", answers.len(), op.results().len())));
        }
        let results = answers.into_iter().zip(op.results()).map(|(it, result)| fold_result(port, op, it, result.ty()));
        Ok(Some(Folded::Many(results.collect::<Answer<_>>()?)))
    };
    ask(hook, op, JsValue::UNDEFINED, &read).unwrap_or_else(|exception| {
        let culprit = format!("fold '{}' of '{}'", fold.path, op.name());
        fail(Failure::Threw { culprit, exception, location: op.location() });
        None
    })
}

/// `answer` tells whether it is a value, and then gives its handle or the number of an attribute.
fn fold_result(port: &Port<'_>, op: Op<'_>, answer: JsValue, ty: Type) -> Answer<FoldResult> {
    let mut parts = Elements::of(answer)?;
    if !parts.take::<bool>()? {
        let constant: Attr = parts.take()?;
        let is_held = op.def().dialect.is_some_and(|dialect| dialect.constant(constant, ty).is_some());
        let fits = ty.constant_width().is_none() || constant.ty() == Some(ty);
        let refuse = || refusal(format_args!("no constant op makes a value of '{ty}' from {constant}"));
        return (is_held && fits).then_some(constant.into()).ok_or_else(refuse);
    }
    let value = port.value(parts.take()?)?;
    if value.body().id() != op.body().id() || value.is_defined_inside(op) {
        return Err(refusal("it gave a value from inside the op"));
    }
    if value.ty() != ty {
        return Err(refusal(format_args!("it gave a value of '{}' for a result of '{ty}'", value.ty())));
    }
    Ok(value.into())
}

pub fn pattern(name: &str, hook: u32) -> Pattern {
    let name = Name::new(name).as_str();
    let apply = move |rewriter: &mut Rewriter<'_>, op: OpId| rewrite(name, hook, rewriter, op);
    Pattern::with_state(name, Box::leak(Box::new(apply)))
}

/// A pattern has applied if it changed anything. Folds rely on valid ops, so those that it touched are verified.
fn rewrite(name: &str, hook: u32, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    if has_failed() {
        return None;
    }
    let setting = new_setting();
    let root = rewriter.op(op);
    let (handle, location, op_name) = (setting.op_handle(root), root.location(), root.name());
    let mut lent = Rewriting { rewriter, stubs: &[] };
    let mut port = Port::new(&mut lent, &setting);
    let answer = deliver(hook, handle, JsValue::UNDEFINED, &mut |command| port.serve(command));
    let has_changed = port.effects.changed;
    let mut touched = port.effects.touched.iter().filter_map(|&handle| port.op(handle).ok());
    let errors = touched.find_map(|op| ir::verify(&setting.context, op).err());
    if errors.is_some() {
        empty_body(rewriter);
        HAS_EMPTIED_BODY.set(true);
    }
    let culprit = || format!("pattern '{name}' of '{op_name}'");
    match (answer, errors) {
        (Ok(answer), None) if !has_changed => return declined(&answer, rewriter),
        (Ok(_), None) => {}
        (Ok(_), Some(errors)) => {
            let note = format!("{} left this op invalid", culprit());
            let blamed =
                |error: Diagnostic| Diagnostic::error(error.location, &error.message).with_note(location, &note);
            fail(Failure::LeftInvalid(errors.into_iter().map(blamed).collect()));
        }
        (Err(exception), _) => fail(Failure::Threw { culprit: culprit(), exception, location }),
    }
    has_changed.then_some(())
}

/// Fails the pass in which a fold or a pattern failed.
pub struct FailureReport;

impl Instrumentation for FailureReport {
    fn threading(&self) -> Threading {
        Threading::AnyThread
    }

    fn decides_outcome(&self) -> bool {
        true
    }

    fn after_pass(&self, event: &mut Event) {
        match FAILURE.take() {
            None => return,
            Some(Failure::LeftInvalid(errors)) => errors.into_iter().for_each(|error| event.emit(error)),
            Some(Failure::Threw { culprit, exception, location }) => {
                let mut error = Caller::current().blame(&culprit, exception, event.op());
                error.location = location;
                event.emit(error);
            }
        }
        event.signal_failure();
    }

    fn after_pass_failed(&self, event: &mut Event) {
        self.after_pass(event);
    }
}

/// Keeps the failures of `run` apart from those of a run around it.
pub(super) fn isolated<T>(run: impl FnOnce() -> T) -> T {
    let outer = FAILURE.take();
    let result = run();
    FAILURE.set(outer);
    result
}

/// Whether, since the last call, a pattern has left a body that could only be emptied.
pub fn take_has_emptied_body() -> bool {
    HAS_EMPTIED_BODY.take()
}

struct StandIn(u32);

pub fn attach_runs_as(def: &TypeDef, hook: u32) {
    static MODEL: RunsAs = RunsAs(|ty| stand_in(ty).ok());
    def.attach(Box::leak(Box::new(StandIn(hook))));
    def.attach(&MODEL);
}

/// The type whose values stand for those of `ty` in a running program.
fn stand_in(ty: Type) -> Answer<Type> {
    let TypeKind::Dialect { def, .. } = ty.kind() else { return Ok(ty) };
    let StandIn(hook) = def.interface().ok_or_else(|| refusal(format_args!("the type '{ty}' has no runsAs")))?;
    Type::from_js(deliver(*hook, 0.0, ty.to_string().into(), &mut |_| Err(refusal("there is no op here")))?)
}

fn prepare<'a>(_: &mut Machine<'a>, op: Op<'a>) -> Ran<Action<'a>> {
    let stand_ins = |values: Values<'_>| values.map(|value| stand_in(value.ty())).collect::<Answer<Vec<_>>>();
    let refuse = |exception| Stop::unsupported(format_args!("'{}' cannot run: {}", op.name(), text_of(&exception)));
    let operands = stand_ins(op.operands()).map_err(refuse)?;
    let results = stand_ins(op.results()).map_err(refuse)?;
    let hook = op.interface::<OpHooks>().and_then(|hooks| hooks.evaluate).expect("only such an op has this meaning");
    Ok(Box::new(move |machine| evaluate(machine, op, hook, &operands, &results)))
}

/// An op with results gives poison for poison. One with none may give a text, which is printed.
fn evaluate<'a>(machine: &mut Machine<'a>, op: Op<'a>, hook: u32, operands: &[Type], results: &[Type]) -> Ran {
    let mut arguments = Vec::new();
    for (value, &ty) in machine.get_all(op.operands()).iter().zip(operands) {
        let datum = machine.export(value, ty)?;
        if datum == Datum::Poison && !results.is_empty() {
            let poison = results.iter().map(|&ty| machine.poison(ty)).collect::<Ran<Vec<_>>>()?;
            return machine.give_all(op, poison);
        }
        arguments.push(datum_to_js(&datum, ty));
    }
    let abort = |exception| {
        Stop::new(StopKind::Aborted, &format_args!("evaluate of '{}' threw {}", op.name(), text_of(&exception)))
    };
    let answer = ask(hook, op, list(arguments), &|_, answer| Ok(answer)).map_err(abort)?;
    if results.is_empty() {
        return machine.print(answer.as_string().unwrap_or_default().as_bytes());
    }
    let data = arguments_from(&answer).map_err(abort)?.unwrap_or_default();
    if data.len() != results.len() {
        return Err(abort(refusal(format_args!("it gave {} values for {} results", data.len(), results.len()))));
    }
    let values = data.iter().zip(results).map(|(datum, &ty)| machine.import(datum, ty)).collect::<Ran<Vec<_>>>()?;
    machine.give_all(op, values)
}
