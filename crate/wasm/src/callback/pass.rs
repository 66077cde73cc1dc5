//! A pass that is written in JavaScript.

use passlab::ir::{Body, Op, Rewriter};
use passlab::pass::{self, Pass, PassContext, PassFailure, PassResult, Pipeline};

use super::event::{self, OptionValue, PassReport};
use super::{Caller, analysis, patterns};
use crate::boundary::{Answer, refusal, typed};
use crate::command::{Command, Drive};
use crate::diagnostics::thrown_for_pipeline;
use crate::port::{Lent, Port, split};
use crate::wire::{Data, OpHandle};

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
        let options = cx.pass().options().iter();
        let options = options.filter_map(|(name, value)| Some((name.into(), typed(&OptionValue::of(value?)))));
        let event = event::pass(self.callback, caller.setting.op_handle(cx.op()), options.collect());
        match caller.call(event, &mut |command| serve(&caller, cx, command)) {
            Ok(Data(report)) => settle(cx, report),
            Err(exception) => {
                let culprit = format!("pass '{}'", cx.pass().info().name);
                Err(cx.fail(caller.blame(&culprit, exception, cx.op())))
            }
        }
    }
}

impl OptionValue {
    fn of(value: &pass::OptionValue) -> Self {
        match value {
            pass::OptionValue::Integer(value) => Self::Number(*value as f64),
            pass::OptionValue::Float(value) => Self::Number(*value),
            pass::OptionValue::Bool(value) => Self::Bool(*value),
            pass::OptionValue::String(text) | pass::OptionValue::Pipeline { text, .. } => Self::Text(text.clone()),
            pass::OptionValue::List(elements) => Self::List(elements.iter().map(Self::of).collect()),
        }
    }
}

fn settle(cx: &PassContext, report: PassReport) -> PassResult {
    if report.preserves_all {
        cx.preserve_all();
    }
    report.preserved.into_iter().for_each(|name| cx.preserve_named(name));
    report.counts.into_iter().for_each(|(name, amount)| cx.count(name, amount));
    if !report.log.is_empty() {
        cx.log(report.log);
    }
    if report.failed { Err(PassFailure) } else { Ok(()) }
}

fn serve(caller: &Caller, cx: &mut PassContext, command: Command) -> Answer {
    match command {
        Command::Drive(Drive::RunPipeline(op, text, reply)) => Ok(reply.with(run_pipeline(caller, cx, op, &text)?)),
        Command::Drive(Drive::ApplyPatterns(parts, top_down, max_iterations, reply)) => {
            Ok(reply.with(patterns::apply(caller, cx, parts, top_down, max_iterations)?))
        }
        #[cfg(feature = "full")]
        Command::Drive(Drive::ApplyConversion(parts, reply)) => Ok(reply.with(super::conversion::apply(cx, parts)?)),
        Command::Analyse(_) => analysis::serve(caller, cx, command),
        Command::Read(_) | Command::Change(_) => {
            let mut port = Port::new(cx, &caller.setting);
            let answer = port.serve(command);
            let diagnostics = port.effects.diagnostics;
            diagnostics.into_iter().for_each(|diagnostic| cx.emit(diagnostic));
            answer
        }
    }
}

/// Answers whether the pipeline succeeded.
fn run_pipeline(caller: &Caller, cx: &mut PassContext, handle: OpHandle, text: &str) -> Answer<bool> {
    let pipeline = Pipeline::parse(text, cx.registry()).map_err(thrown_for_pipeline)?;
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
    Ok(result.is_ok())
}

/// The options that a pass offers for its schedule space. If it throws, it offers none, like a pass that fails.
pub fn schedules_of(callback: u32, op: Op<'_>) -> Vec<String> {
    let caller = Caller::current();
    let mut body = op.contents().body();
    let mut port = Port::new(&mut body, &caller.setting);
    let event = event::schedules(callback, caller.setting.op_handle(op));
    caller.call(event, &mut |command| port.serve(command)).unwrap_or_default()
}
