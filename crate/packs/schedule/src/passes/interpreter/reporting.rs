//! Applying the ops that print payload and emit remarks.

use crate::transform::{EmitParamAsRemark, EmitRemarkAt, Print};
use passlab_ir::{Diagnostic, Op, OpDef, Severity};
use passlab_syntax::Printer;

use super::handles::Place;
use super::{Applied, Interpreter, Rule};

pub static RULES: &[(&OpDef, Rule)] =
    &[(&Print, print), (&EmitRemarkAt, remark_at), (&EmitParamAsRemark, remark_on_param)];

fn print(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let print = Print { op };
    let module = interpreter.cx.snapshot();
    let mut options = interpreter.cx.print_options().clone();
    options.local_scope |= print.use_local_scope().is_some();
    options.skip_regions |= print.skip_regions().is_some();
    let label = print.label().map(|label| format!("{label} ")).unwrap_or_default();
    let (scope, targets) = match print.target() {
        Some(handle) => ("", interpreter.targets(handle)),
        None => ("top-level ", vec![Place::root(module.op())]),
    };
    let (printer, mut text) = (Printer::for_module(&module, &options), format!("[[[ IR printer: {label}{scope}]]]\n"));
    for target in targets {
        let Some(payload) = target.resolve(module.op()) else { continue };
        let around = std::iter::successors(Some(target), |place| place.parent(module.op()));
        let mut roots: Vec<_> =
            around.filter_map(|place| Some(place.resolve(module.op())?.contents().body().root())).collect();
        roots.dedup();
        roots.reverse();
        roots.pop();
        text += &if payload == module.op() { printer.print(payload) } else { printer.print_nested(payload, &roots) };
        text.push('\n');
    }
    interpreter.cx.output(text);
    Ok(Vec::new())
}

fn remark_at(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let root = interpreter.cx.op();
    for target in interpreter.targets(op.operand(0)).iter().filter_map(|target| target.resolve(root)) {
        interpreter.cx.emit(target.diagnostic(Severity::Remark, EmitRemarkAt { op }.message()));
    }
    for value in interpreter.handles.get(op.operand(0)).iter().filter_map(|payload| interpreter.value(payload)) {
        let what = if value.defining_op().is_some() { "an op result" } else { "a block argument" };
        let remark = Diagnostic::new(Severity::Remark, value.location(), EmitRemarkAt { op }.message());
        interpreter
            .cx
            .emit(remark.with_note(value.location(), format_args!("value handle points to {what} #{}", value.index())));
    }
    Ok(Vec::new())
}

fn remark_on_param(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let remark = EmitParamAsRemark { op };
    let values: Vec<_> = interpreter.params(remark.param()).iter().map(ToString::to_string).collect();
    let message = remark.message().map(|message| format!("{message} ")).unwrap_or_default() + &values.join(", ");
    let anchors = remark.anchor().map(|anchor| interpreter.targets(anchor));
    for anchor in anchors.iter().flatten() {
        interpreter.cx.emit(Diagnostic::new(Severity::Remark, anchor.location, &message));
    }
    if anchors.is_none() {
        interpreter.cx.emit(op.diagnostic(Severity::Remark, &message));
    }
    Ok(Vec::new())
}
