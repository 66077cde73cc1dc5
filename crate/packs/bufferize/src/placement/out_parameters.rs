//! Turning the buffers that a function returns into arguments.

use passlab_core::function::{attributes_at, signature_of};
use passlab_core::memref::{Alloc, Alloca, CopyOp, Layout, Realloc};
use passlab_ir::interfaces::{ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES};
use passlab_ir::{Attr, Body, DYNAMIC, Dominance, NamedAttr, Op, OpId, Rewriter, Value};

use super::results::{Fate, change_functions, dictionaries, parameter_number, set_dictionaries};
use crate::bufferizable::Outcome;
use crate::departures::{REALLOCATED_OUT_PARAMETER, SHARED_OUT_PARAMETER};
use crate::one_shot::returns_of;

pub struct OutParameters {
    pub is_marked: bool,
    pub hoists_static: bool,
    pub hoists_dynamic: bool,
    pub changes_public: bool,
}

impl OutParameters {
    /// Makes each function write the buffers that it returns to new arguments.
    pub fn apply(&self, module: &mut Body) -> Outcome {
        change_functions(module, self.changes_public, &|body| self.change_function(body))
    }

    fn change_function(&self, body: &mut Body) -> Outcome<Vec<Fate>> {
        let function = body.root();
        let (inputs, results) = signature_of(function);
        let moved: Vec<_> = (0..results.len()).filter(|&result| results[result].is_ranked_memref()).collect();
        let is_open = |ty| {
            Layout::of(ty).is_some_and(|layout| {
                layout.offset == DYNAMIC && layout.strides.iter().all(|&stride| stride == DYNAMIC)
            })
        };
        if moved.iter().any(|&result| !results[result].has_identity_layout() && !is_open(results[result])) {
            return Err(function.plain_error("cannot create out param for result with unsupported layout"));
        }
        let mut fates = vec![Fate::Kept; results.len()];
        let Some(entry) = function.region(0).entry().filter(|_| !moved.is_empty()).map(|block| block.id()) else {
            return Ok(fates);
        };
        let mut attributes = dictionaries(function, ARGUMENT_ATTRIBUTES, inputs.len());
        for &result in &moved {
            let mark = self.is_marked.then(|| NamedAttr::new("bufferize.result", Attr::UNIT));
            let own = attributes_at(function, RESULT_ATTRIBUTES, result).iter().copied();
            attributes.push(own.filter(|entry| mark.is_none_or(|mark| mark.name != entry.name)).chain(mark).collect());
        }
        let location = function.location();
        let returns: Vec<_> = returns_of(function).map(Op::id).collect();
        let dominance = Dominance::new(body);
        set_dictionaries(body, ARGUMENT_ATTRIBUTES, attributes);
        for result in moved {
            let parameter = body.add_argument(entry, results[result], location);
            let first = returns.first().map(|&op| body.op(op).operand(result));
            let sizes = first
                .filter(|&it| self.is_hoisted(it))
                .and_then(|it| it.defining_op()?.operand_group(0).map(parameter_number).collect());
            fates[result] = Fate::Allocated(if results[result].has_static_shape() { Some(Vec::new()) } else { sizes });
            for &op in &returns {
                let buffer = body.op(op).operand(result);
                let is_hoisted = self.is_hoisted(buffer) && !self.has_rival(buffer, result, &returns, &dominance);
                let maker = buffer.defining_op().filter(|_| is_hoisted).map(Op::id);
                let buffer = buffer.id();
                let mut rewriter = Rewriter::new(body);
                match maker {
                    Some(allocation) => rewriter.replace_op(allocation, &[parameter]),
                    None if buffer == parameter => {}
                    None => _ = CopyOp::builder(rewriter.at(op)).source(buffer).target(parameter).create(),
                }
            }
        }
        Ok(fates)
    }

    fn is_hoisted(&self, buffer: Value<'_>) -> bool {
        let is_wanted = if buffer.ty().has_static_shape() { self.hoists_static } else { self.hoists_dynamic };
        if let Some(op) = buffer.defining_op().filter(|op| is_wanted && op.is(&Realloc)) {
            op.depart(&REALLOCATED_OUT_PARAMETER);
        }
        is_wanted && buffer.defining_op().is_some_and(|op| op.is(&Alloc) || op.is(&Alloca))
    }

    /// Whether the buffer exists at a return that gives another allocation as the same result.
    fn has_rival(&self, buffer: Value<'_>, result: usize, returns: &[OpId], dominance: &Dominance) -> bool {
        let rival = returns.iter().map(|&op| buffer.body().op(op)).find(|&op| {
            let other = op.operand(result);
            let is_placed =
                parameter_number(other).is_some_and(|number| number >= signature_of(op.body().root()).0.len());
            other != buffer && (is_placed || self.is_hoisted(other)) && dominance.is_available_at(buffer, op)
        });
        rival.inspect(|op| op.depart(&SHARED_OUT_PARAMETER)).is_some()
    }
}
