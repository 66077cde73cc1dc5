//! Applying sequences, includes and loops.

use crate::transform::{FailureMode, Foreach, Include, NamedSequence, Sequence};
use passlab_ir::{Attr, Diagnostic, Op, OpDef, Region, SymbolTable, Traits};

use super::handles::{Payload, Place};
use super::{Applied, Failure, Interpreter, Rule, definite};

/// Each level takes several stack frames, and a worker in a browser has a small stack.
const MAX_DEPTH: usize = 128;
/// Includes can double the work at each level.
const MAX_BLOCKS_RUN: usize = 1_000_000;

pub static RULES: &[(&OpDef, Rule)] = &[(&Sequence, sequence), (&Include, include), (&Foreach, foreach)];

impl<'a> Interpreter<'a, '_> {
    pub fn callee(&mut self, op: Op<'_>, name: Attr) -> Result<NamedSequence<'a>, Failure> {
        let script = self.script;
        let resolve = || SymbolTable::new(table_around(op, script)?).resolve(name)?.cast();
        let callee = *self.callees.entry((op.reference(), name)).or_insert_with(resolve);
        callee.ok_or_else(|| definite(op, "unresolved external named sequence"))
    }

    pub fn named_sequence(
        &mut self,
        sequence: NamedSequence<'_>,
        arguments: Vec<Vec<Payload>>,
        mode: FailureMode,
    ) -> Applied {
        if sequence.region(0).is_empty() {
            return Err(definite(sequence.op, "unresolved external named sequence"));
        }
        self.block(sequence.op, arguments, mode)
    }

    /// Applies the one block of `holder`, and gives what that yields.
    pub fn block(&mut self, holder: Op<'_>, arguments: Vec<Vec<Payload>>, mode: FailureMode) -> Applied {
        self.region(holder.region(0), arguments, mode)
    }

    pub fn region(&mut self, region: Region<'_>, arguments: Vec<Vec<Payload>>, mode: FailureMode) -> Applied {
        let Some((holder, block)) = region.parent_op().zip(region.entry()) else { return Ok(Vec::new()) };
        self.blocks_run += 1;
        if self.running.len() >= MAX_DEPTH {
            return Err(definite(holder, format_args!("the script nests more than {MAX_DEPTH} levels deep")));
        }
        if self.blocks_run > MAX_BLOCKS_RUN {
            return Err(definite(holder, format_args!("the script has applied more than {MAX_BLOCKS_RUN} blocks")));
        }
        self.handles.bind_all(block.arguments(), arguments).map_err(Failure::Definite)?;
        let result = block.ops_before_terminator().try_for_each(|op| {
            self.running.push(op.reference());
            let result = self.apply(op);
            self.running.pop();
            match result {
                Err(Failure::Silenceable(_)) if mode == FailureMode::Suppress => Ok(()),
                other => other,
            }
        });
        result?;
        let Some(last) = block.last_op() else { return Ok(Vec::new()) };
        last.operands()
            .try_for_each(|handle| self.handles.check_use(last, handle, self.cx.op()))
            .map_err(Failure::Definite)?;
        Ok(last.operands().map(|handle| self.payload(handle)).collect())
    }

    fn operands(&self, op: Op<'_>) -> Vec<Vec<Payload>> {
        op.operands().map(|handle| self.payload(handle)).collect()
    }
}

fn sequence(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let arguments = match (Sequence { op }).root() {
        Some(_) => interpreter.operands(op),
        None => vec![vec![Payload::Op(Place::root(interpreter.cx.op()))]],
    };
    interpreter.block(op, arguments, Sequence { op }.failure_propagation_mode())
}

fn include(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let include = Include { op };
    let arguments = interpreter.operands(op);
    let callee = interpreter.callee(op, include.target())?;
    for operand in (0..arguments.len()).filter(|&operand| callee.consumes(operand)) {
        interpreter.handles.consume(op, operand, interpreter.cx.op()).map_err(Failure::Definite)?;
    }
    interpreter.named_sequence(callee, arguments, include.failure_propagation_mode())
}

/// The innermost symbol table under `outer` that holds `op`.
fn table_around<'a>(op: Op<'_>, outer: Op<'a>) -> Option<Op<'a>> {
    let holder = outer.body().nested_bodies().find(|(_, inner)| inner.find_body(op.body().id()).is_some());
    holder.and_then(|(_, inner)| table_around(op, inner.root())).or(outer.has(Traits::SYMBOL_TABLE).then_some(outer))
}

fn foreach(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let payloads = interpreter.operands(op);
    let count = payloads.iter().map(Vec::len).min().unwrap_or(0);
    if let Some(other) = payloads.iter().position(|payload| payload.len() != payloads[0].len())
        && (Foreach { op }).with_zip_shortest().is_none()
    {
        let first = payloads[0].len();
        let size = payloads[other].len();
        let message =
            format_args!("prior targets' payload size ({first}) differs from payload size ({size}) of target #{other}");
        return Err(Failure::Silenceable(Diagnostic::error(op.location(), message)));
    }
    let mut results = vec![Vec::new(); op.results().len()];
    for index in 0..count {
        // An earlier turn may have replaced or erased what this one is for.
        let current = |payload: &Vec<_>| Some(vec![interpreter.handles.current(&payload[index], interpreter.cx.op())?]);
        let Some(arguments) = payloads.iter().map(current).collect() else { continue };
        let yielded = interpreter.block(op, arguments, FailureMode::Propagate)?;
        results.iter_mut().zip(yielded).for_each(|(all, more)| all.extend(more));
    }
    Ok(results)
}
