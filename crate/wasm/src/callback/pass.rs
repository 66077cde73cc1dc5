//! A pass that is written in JavaScript.

use js_sys::Array;
use passlab::ir::{Body, Op, Rewriter};
use passlab::pass::{Pass, PassContext, PassFailure, PassResult, Pipeline};
use wasm_bindgen::JsValue;

use super::Caller;
use crate::boundary::{Answer, Arguments, list, pair, refusal};
use crate::diagnostics::thrown_for_pipeline;
use crate::pipeline::option_to_js;
use crate::port::{Lent, Port, split};

pub struct ScriptedPass {
    pub callback: u32,
}

impl Lent for PassContext<'_> {
    fn body(&self) -> &Body {
        self.op().body()
    }

    fn edit(&mut self, change: &mut dyn FnMut(&mut Rewriter<'_>)) {
        change(&mut PassContext::edit(self));
    }

    fn stubs(&self) -> Vec<Op<'_>> {
        PassContext::stubs(self).collect()
    }
}

impl Pass for ScriptedPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let caller = Caller::current();
        let options = cx.pass().options().iter().filter_map(|(name, value)| Some(pair(name, option_to_js(value?))));
        let arguments = [self.callback.into(), caller.setting.op_handle(cx.op()).into(), list(options)];
        let tally = caller.call("pass", &arguments, &mut |command, arguments| serve(&caller, cx, command, arguments));
        match tally.and_then(|tally| settle(cx, tally)) {
            Ok(result) => result,
            Err(exception) => {
                let culprit = format!("pass '{}'", cx.pass().info().name);
                Err(cx.fail(caller.blame(&culprit, exception, cx.op())))
            }
        }
    }
}

/// Takes in what the pass reported. JavaScript collects that, so that a pattern can report too.
fn settle(cx: &PassContext, tally: JsValue) -> Answer<PassResult> {
    let mut tally = Arguments::new(tally.into());
    let has_failed = tally.any().is_truthy();
    let preserves_all = tally.any().is_truthy();
    if preserves_all {
        cx.preserve_all();
    }
    tally.each(|names| names.string().map(|name| cx.preserve_named(name)))?;
    tally.each(|counts| {
        let mut count = counts.nested()?;
        cx.count(count.string()?, count.index(usize::MAX)?);
        Ok(())
    })?;
    Some(tally.string()?).filter(|log| !log.is_empty()).into_iter().for_each(|log| cx.log(log));
    Ok(if has_failed { Err(PassFailure) } else { Ok(()) })
}

fn serve(caller: &Caller, cx: &mut PassContext, command: &str, arguments: Array) -> Answer {
    match command {
        "runPipeline" => run_pipeline(caller, cx, &mut Arguments::new(arguments)),
        "applyPatterns" => super::patterns::apply(caller, cx, &mut Arguments::new(arguments)),
        _ if command.starts_with("analysis.") => super::analysis::serve(caller, cx, command, arguments),
        _ => {
            let mut port = Port::new(cx, &caller.setting);
            let answer = port.serve(command, arguments);
            let diagnostics = port.effects.diagnostics;
            diagnostics.into_iter().for_each(|diagnostic| cx.emit(diagnostic));
            answer
        }
    }
}

/// Answers whether the pipeline succeeded.
fn run_pipeline(caller: &Caller, cx: &mut PassContext, arguments: &mut Arguments) -> Answer {
    let handle = arguments.number()?;
    let pipeline = Pipeline::parse(&arguments.string()?, cx.registry()).map_err(thrown_for_pipeline)?;
    let port = Port::new(cx, &caller.setting);
    let op = port.op(handle)?;
    if op != op.body().root() {
        return Err(refusal(format_args!(
            "a pipeline cannot run on '{}', which is not isolated from above",
            op.name()
        )));
    }
    port.verify(op)?;
    let path = port.path_to(split(handle).0)?;
    let result = if path.is_empty() { cx.run_pipeline(&pipeline) } else { cx.run_pipeline_at(&pipeline, &path) };
    Ok(result.is_ok().into())
}

/// The options that a pass offers for its schedule space. If it throws, it offers none, like a pass that fails.
pub fn schedules_of(callback: u32, op: Op<'_>) -> Vec<String> {
    let caller = Caller::current();
    let mut body = op.contents().body();
    let mut port = Port::new(&mut body, &caller.setting);
    let arguments = [callback.into(), caller.setting.op_handle(op).into()];
    let offered = caller.call("schedules", &arguments, &mut |command, arguments| port.serve(command, arguments));
    offered.and_then(|offered| Arguments::new(Array::of1(&offered)).each(Arguments::string)).unwrap_or_default()
}
