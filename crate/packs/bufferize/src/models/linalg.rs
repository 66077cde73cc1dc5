//! The structured ops of `linalg`, which take buffers as they take tensors.

use passlab_ir::{OpId, Use, Value, View};
use passlab_structured::linalg::{DIALECT, IteratorType, Softmax, Structured};

use crate::bufferizable::{Bufferizable, Outcome, value_of};
use crate::departures::PARTLY_WRITTEN_OUTPUT;
use crate::one_shot::{Facts, Lowering};

static LOOP_NEST: Bufferizable = Bufferizable { reads, is_elementwise, lower, ..Bufferizable::UPDATER };
static SOFTMAX: Bufferizable = Bufferizable { reads: |used, _| used.index == 0, ..Bufferizable::UPDATER };

pub fn attach() {
    DIALECT.all_ops().filter(|op| Structured::matches(op)).for_each(|op| op.attach(&LOOP_NEST));
    Softmax.attach(&SOFTMAX);
}

/// An output is needed if the body uses it, or if the loops do not reach all of it.
fn reads(used: Use<'_>, facts: &Facts<'_>) -> bool {
    let op = Structured { op: used.op };
    let skips_elements = || {
        let map = op.maps().swap_remove(used.index);
        let loops_used = map.used_inputs().into_iter().filter(|&is_used| is_used).count();
        let sizes = value_of(used).ty().shape().unwrap_or_default();
        let spanning =
            map.results.iter().zip(sizes).filter(|&(subscript, &size)| size != 1 || subscript.as_dim().is_some());
        loops_used < spanning.count()
    };
    op.payload().arguments().get(used.index).is_some_and(|argument| !argument.is_unused())
        || used.index >= op.inputs().len() && skips_elements() && facts.corrects(op.op, &PARTLY_WRITTEN_OUTPUT)
}

fn is_elementwise(read: Use<'_>, write: Use<'_>) -> bool {
    let op = Structured { op: read.op };
    let maps = op.maps();
    op.iterators().iter().all(|&kind| kind == IteratorType::Parallel)
        && maps[read.index].is_identity()
        && maps[write.index].is_identity()
}

fn lower(lowering: &mut Lowering<'_>, id: OpId) -> Outcome {
    let op = lowering.rewriter.view::<Structured>(id);
    if op.operands().map(Value::ty).any(|ty| ty.is_memref()) {
        return Err(op.plain_error("op does not have pure tensor semantics"));
    }
    lowering.update_in_place(id)
}
