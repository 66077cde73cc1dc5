//! What the ops on structured payload share: lists of sizes, and targets of one kind.

use passlab_ir::{Attr, DYNAMIC, Dominance, FoldResult, Op, OpId, Rewriter, Value, Values};
use passlab_structured::linalg::Structured;

use super::{Applied, Failure, Interpreter, Payload, Place, definite, refusal};
use crate::structured::{Done, number};

pub(super) const WRONG_KIND: &str = "transform applied to the wrong op kind";

/// Transforms the target with this number, and gives the ops for each result.
type Each<'a> = &'a dyn Fn(&mut Rewriter<'_>, OpId, usize) -> Done<Vec<Vec<OpId>>>;

pub(super) fn lacks_option(op: Op<'_>, option: &str) -> Failure {
    definite(op, format_args!("passlab cannot apply '{}' with {option}", op.name()))
}

pub(super) fn integers(list: &[Attr]) -> Vec<i64> {
    list.iter().filter_map(|entry| entry.as_i64()).collect()
}

/// A negative number becomes a position that nothing has.
pub(super) fn position(number: i64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

/// Each op as the payload of a result of its own.
pub(super) fn one_each(ops: impl IntoIterator<Item = OpId>) -> Vec<Vec<OpId>> {
    ops.into_iter().map(|op| vec![op]).collect()
}

/// Whether two ops are in one function, or other isolated op, so that one rewriter reaches both.
pub(super) fn share_a_body(interpreter: &Interpreter, first: &Place, second: &Place) -> bool {
    let body = |place: &Place| {
        let op = place.resolve(interpreter.cx.op()).filter(|op| !op.is_stub() && !place.path.is_empty());
        op.map(|op| op.body().id())
    };
    body(first).is_some() && body(first) == body(second)
}

impl Interpreter<'_, '_> {
    /// For each target of the op, a list of sizes that has one of the handles' payloads wherever `statics` is dynamic.
    pub(super) fn sizes(
        &self,
        op: Op<'_>,
        statics: &[i64],
        mut handles: Values<'_>,
    ) -> Result<Vec<Vec<FoldResult>>, Failure> {
        let targets = self.targets(op.operand(0));
        let mut lists = vec![Vec::new(); targets.len()];
        for &size in statics {
            let Some(handle) = (size == DYNAMIC).then(|| handles.next()).flatten() else {
                lists.iter_mut().for_each(|list| list.push(number(size)));
                continue;
            };
            let given = self.payload(handle);
            if given.len() != targets.len() && given.len() != 1 {
                let counts = format_args!("({}) as target ops ({})", given.len(), targets.len());
                return Err(super::silenceable(op, format_args!("expected as many dynamic sizes {counts}")));
            }
            for ((list, target), payload) in lists.iter_mut().zip(&targets).zip(given.iter().cycle()) {
                list.push(self.size(op, payload, target)?);
            }
        }
        Ok(lists)
    }

    /// Like [`Self::sizes`], for one handle that has the whole list.
    pub(super) fn packed_sizes(&self, op: Op<'_>, handle: Value<'_>) -> Result<Vec<Vec<FoldResult>>, Failure> {
        let given = self.payload(handle);
        let list = |target: &Place| given.iter().map(|payload| self.size(op, payload, target)).collect();
        self.targets(op.operand(0)).iter().map(list).collect()
    }

    fn size(&self, op: Op<'_>, payload: &Payload, target: &Place) -> Result<FoldResult, Failure> {
        let is_near = |size: &Value<'_>| {
            let user = target.resolve(self.cx.op()).filter(|user| user.body().id() == size.body().id());
            size.ty().is_index() && user.is_some_and(|user| Dominance::new(user.body()).is_available_at(*size, user))
        };
        let size = match payload {
            Payload::Param(size) => size.as_i64().map(number),
            Payload::Op(place) => {
                place.resolve(self.cx.op()).and_then(|op| op.results().only()).filter(is_near).map(Into::into)
            }
            Payload::Value(_) => self.value(payload).filter(is_near).map(Into::into),
        };
        size.ok_or_else(|| refusal(op, "expected a size that is an index ahead of the target", target))
    }

    /// Like [`Self::transform_each`], for targets that must be structured ops.
    pub(super) fn transform_structured(&mut self, op: Op<'_>, transform: Each<'_>) -> Applied {
        self.transform_each(op, &|rewriter, target, at| {
            rewriter.op(target).cast::<Structured>().ok_or(WRONG_KIND)?;
            transform(rewriter, target, at)
        })
    }

    /// For an op whose one result is what each target has become.
    pub(super) fn replace_each(
        &mut self,
        op: Op<'_>,
        replace: &dyn Fn(&mut Rewriter<'_>, OpId) -> Done<OpId>,
    ) -> Applied {
        self.transform_each(op, &|rewriter, target, _| Ok(vec![vec![replace(rewriter, target)?]]))
    }
}
