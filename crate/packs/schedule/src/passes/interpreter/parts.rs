//! Showing each op that is applied as a step of the trace, with what the handles stand for after it.

use passlab_ir::{Op, OpRef, Value};
use passlab_pass::{HandleState, OpenPart, Part, PartKind};
use rustc_hash::FxHashMap;

use super::handles::Handles;
use super::{Interpreter, Payload};

/// Each step keeps a copy of what it changed. Later ones are shown as a whole, in the step around them.
const MAX_STEPS: usize = 1000;
/// Of all handles at all steps. Later steps list no handles.
const MAX_PAYLOADS: usize = 1 << 20;

#[derive(Default)]
pub struct Parts {
    kinds: FxHashMap<OpRef, PartKind>,
    steps: usize,
    payloads: usize,
    /// A matcher is tried on every op, and changes nothing.
    pub is_matching: bool,
}

impl Interpreter<'_, '_> {
    pub(super) fn begin_step(&mut self, op: Op<'_>) -> Option<OpenPart> {
        if !self.cx.records_parts() || self.parts.is_matching || self.parts.steps == MAX_STEPS {
            return None;
        }
        self.parts.steps += 1;
        Some(self.cx.begin_part(self.parts.kinds.entry(op.reference()).or_insert_with(|| PartKind::new(op.name()))))
    }

    pub(super) fn end_step(&mut self, open: OpenPart, op: Op<'_>, succeeded: bool) {
        let mut handles: Vec<_> = self.handles_in_scope().into_iter().map(|(handle, _)| handle).collect();
        handles.extend(op.results().filter(|_| succeeded));
        self.parts.payloads += handles.iter().map(|&handle| 1 + self.handles.get(handle).len()).sum::<usize>();
        handles.retain(|handle| !handle.name().is_empty() && self.parts.payloads <= MAX_PAYLOADS);
        self.cx.end_part(open, succeeded, &mut |cx| Part {
            source: op.span(),
            handles: handles.iter().map(|&handle| state_of(handle, &self.handles, cx.op())).collect(),
        });
    }
}

fn state_of(handle: Value<'_>, handles: &Handles, root: Op<'_>) -> HandleState {
    let consumer = handles.consumer_of(handle).map(|consumer| (consumer.name, consumer.span));
    let payload = handles.get(handle).iter();
    let op_of = |payload: &Payload| match consumer {
        // The step that consumed it shows these ops as they were.
        Some(_) => payload.as_op().map(|place| place.reference),
        None => Some(handles.current(payload, root)?.owner(root)?.resolve(root)?.reference()),
    };
    HandleState {
        name: handle.name(),
        ops: payload.clone().filter_map(op_of).collect(),
        parameters: payload.filter_map(Payload::as_param).map(|param| param.to_string()).collect(),
        consumer,
    }
}
