//! Putting the cause of each allocation and copy into words, for the journal.

use passlab_ir::{Body, Explanation, OpId, ValueId, Witness};

use super::Cause;
use super::copies::Causes;
use crate::bufferizable::{Operand, owner_of};

/// `before` is the body as the pass found it.
pub fn explain(body: &mut Body, before: &Body, causes: &Causes) {
    let mut causes: Vec<_> = causes.iter().filter(|&(&op, _)| !body.op(op).is_erased()).collect();
    causes.sort_by_key(|(op, _)| op.index());
    for (&op, &cause) in causes {
        let (summary, witnesses) = describe(before, cause);
        body.explain(Explanation { op, summary, witnesses: witnesses.into_iter().flatten().collect() });
    }
}

fn describe(before: &Body, cause: Cause) -> (&'static str, Vec<Option<Witness>>) {
    let user = |role, Operand { op, index }, does: &str| {
        (op.index() < before.op_capacity()).then(|| Witness { role, op, text: format!("{does} its operand #{index}") })
    };
    let maker = |role, value: ValueId, rest: &str| {
        let value = (value.index() < before.value_capacity()).then(|| before.value(value))?;
        let text = match value.defining_op() {
            Some(_) => format!("gives the tensor as its result #{}{rest}", value.index()),
            None => format!("has the tensor as its block argument #{}{rest}", value.index()),
        };
        Some(Witness { role, op: owner_of(value).id(), text })
    };
    let plain = |role, op: OpId, text: &str| {
        (op.index() < before.op_capacity()).then(|| Witness { role, op, text: text.into() })
    };
    match cause {
        Cause::GlobalChanges { value, writer, reader } => (
            "In the global's own buffer, the write would replace elements that the read still needs.",
            vec![
                maker("definition", value, ""),
                plain("write", writer, "may store to the global"),
                plain("read", reader, "still needs the tensor"),
            ],
        ),
        Cause::ReadAfterWrite { definition, write, read } => (
            "In one buffer, the write would replace elements that the read still needs.",
            vec![
                maker("definition", definition, ""),
                user("write", write, "overwrites"),
                user("read", read, "still needs"),
            ],
        ),
        Cause::ReadOnly { value, write } => (
            "In place, the write would go to a buffer that must not change.",
            vec![maker("definition", value, ", which is read-only"), user("write", write, "may overwrite")],
        ),
        Cause::SharedByThreads { definition, write } => (
            "In place, all threads of the parallel loop would write to one buffer.",
            vec![maker("definition", definition, ", outside the loop"), user("write", write, "overwrites")],
        ),
        Cause::Unanalyzed { write } => (
            "This op was not analyzed, so it is not known to be safe in place.",
            vec![user("write", write, "may overwrite")],
        ),
        Cause::LeavesLoop { yielded } => (
            "A loop may yield only the buffer that it was given, or a new one.",
            vec![user("read", yielded, "hands on another buffer as")],
        ),
        Cause::Layout { user: operand } => (
            "The op needs a layout that its operand's buffer is not known to have.",
            vec![user("read", operand, "needs another layout for")],
        ),
        Cause::Insertion { source } => (
            "The op itself puts one tensor into another. If both sides are the same memory, cse and canonicalize erase the copy.",
            vec![user("write", source, "inserts")],
        ),
        Cause::NewTensor { value } => (
            "The op makes a new tensor, which needs a buffer. There is no conflict.",
            vec![maker("definition", value, "")],
        ),
    }
}
