//! Which `llvm` functions may be inlined, and what the copy of a body needs to mean the same in its new place.

mod metadata;
mod stack;

use passlab_interfaces::data_layout::DataLayout;
use passlab_ir::interfaces::{ARGUMENT_ATTRIBUTES, Inlining};
use passlab_ir::{Attr, BlockId, Op, OpId, RegionId, Rewriter, Type};

use super::intrinsics::VaStart;
use super::{BlockTag, Br, Call, Func, Return};
use passlab_core::function::attributes_at;

pub(super) static INLINING: Inlining = Inlining {
    accepts_call,
    accepts_op: |op, _| !op.is(&VaStart) && !op.is(&BlockTag),
    branch_out,
    adapt: Some(adapt),
    ..Inlining::OPS_AND_REGIONS
};

/// Function attributes of LLVM that rule out a second copy of the body, or one in an ordinary function.
const UNCOPYABLE: [&str; 4] = ["noduplicate", "presplitcoroutine", "returns_twice", "strictfp"];

fn argument_attribute(function: Op<'_>, index: usize, name: &str) -> Option<Attr> {
    let mut entries = attributes_at(function, ARGUMENT_ATTRIBUTES, index).iter();
    entries.find(|entry| entry.name.as_str() == name).map(|entry| entry.value)
}

/// The type that an argument points to, if the function gets a copy of that memory.
fn copied_type(function: Op<'_>, index: usize) -> Option<Type> {
    argument_attribute(function, index, "llvm.byval")?.as_type()
}

fn accepts_call(call: Op<'_>, callee: Op<'_>) -> bool {
    let Some((call, callee)) = call.cast::<Call>().zip(callee.cast::<Func>()) else { return false };
    let signature = callee.signature();
    let can_pass = |index| {
        argument_attribute(callee.op, index, "llvm.inalloca").is_none()
            && copied_type(callee.op, index).is_none_or(|ty| DataLayout::at(call.op).footprint(ty).is_some())
    };
    let mut others = callee.passthrough().unwrap_or_default().iter().filter_map(|entry| entry.as_string());
    call.no_inline().or(callee.no_inline()).is_none()
        && !signature.is_variadic
        && callee.personality().is_none()
        && (0..signature.inputs.len()).all(can_pass)
        && !others.any(|name| UNCOPYABLE.contains(&name.as_str()))
}

fn branch_out(rewriter: &mut Rewriter<'_>, terminator: OpId, destination: BlockId) {
    if rewriter.op(terminator).is(&Return) {
        let results = rewriter.op(terminator).operands().ids();
        Br::builder(rewriter).dest_operands(&results).dest(destination).replace(terminator);
    }
}

fn adapt(rewriter: &mut Rewriter<'_>, call: OpId, callee: Op<'_>, copy: RegionId) {
    metadata::adapt(rewriter, call, callee, copy);
    let parameters = rewriter.region(copy).entry().map(|entry| entry.arguments().ids()).unwrap_or_default();
    for (index, (parameter, passed)) in parameters.into_iter().zip(rewriter.op(call).operands().ids()).enumerate() {
        let passed = stack::private_copy(rewriter.at(call), call, copy, callee, index).unwrap_or(passed);
        rewriter.replace_all_uses(parameter, passed);
    }
    stack::confine_slots(rewriter, call, copy);
}
