//! The stack of an inlined function: its copies of arguments, and its slots, which its return no longer frees.

use passlab_interfaces::data_layout::{DataLayout, Footprint};
use passlab_interfaces::stack::{is_concurrent, lasting_slots, may_repeat};
use passlab_ir::{
    Attr, Block, Departure, I64Attr, Op, OpId, Position, PropertyKind, RegionId, Rewriter, Traits, Type, Value, ValueId,
};

use super::{argument_attribute, copied_type};
use crate::llvm::attrs::MemoryEffects;
use crate::llvm::intrinsics::{LifetimeEnd, LifetimeStart, Memcpy, StackRestore, StackSave};
use crate::llvm::layout::UNLISTED_INTEGER;
use crate::llvm::{AddressOf, Alloca, Bitcast, Func, constant, types};

static SLOT_IN_LOOP: Departure = Departure {
    name: "inline-slot-in-loop",
    reference: "mlir-opt gives the callee a stack slot that piles up in the loop around the call, or that the \
                threads of a parallel loop share",
};

/// Whether a slot in this block is allocated only once, and serves only one run of the call at a time.
fn can_hold_slots(block: Block<'_>, call: Op<'_>) -> bool {
    let mut between = call.ancestors().skip(1).take_while(|&outer| Some(outer) != block.parent_op());
    !may_repeat(block) && !between.any(is_concurrent)
}

/// For an argument passed `byval`, a copy of its memory, unless the callee could not tell it from the original.
pub fn private_copy(
    rewriter: &mut Rewriter<'_>,
    call: OpId,
    copy: RegionId,
    callee: Op<'_>,
    index: usize,
) -> Option<ValueId> {
    let pointer = rewriter.op(call).operand(index).id();
    let ty = copied_type(callee, index)?;
    let layout = DataLayout::at(rewriter.root());
    let Footprint { size, alignment: natural } = layout.footprint(ty)?;
    let wanted = stated_alignment(callee, index);
    if only_reads_arguments(callee) && (wanted <= natural as i64 || can_align(rewriter, pointer, wanted)) {
        return None;
    }
    let number = |rewriter: &mut Rewriter<'_>, value| constant(rewriter, I64Attr::write(value), Type::I64);
    let source = rewriter.value(pointer);
    let home = source.parent_region()?.entry()?;
    let is_local = !can_hold_slots(home, rewriter.op(call));
    let entry = if is_local { rewriter.region(copy).entry()?.id() } else { home.id() };
    let pointer_type = source.ty();
    let location = source.location();
    let slot = rewriter.set_location(location).inside(Position::Start(entry), |rewriter| {
        let one = number(rewriter, 1);
        Alloca::builder(rewriter)
            .size(one)
            .elem_type(ty)
            .alignment(wanted.max(natural as i64))
            .res(pointer_type)
            .create_value()
    });
    if is_local {
        rewriter.op(call).depart(&SLOT_IN_LOOP);
        rewriter.go_to(Position::After(rewriter.value(slot).defining_op()?.id()));
    }
    if layout.with_only_listed_integers().size(ty) != Some(size) {
        rewriter.value(slot).defining_op()?.depart(&UNLISTED_INTEGER);
    }
    let size = number(rewriter, size as i64);
    Memcpy::builder(rewriter).dst(slot).src(pointer).len(size).is_volatile(false).create();
    Some(slot)
}

fn stated_alignment(function: Op<'_>, argument: usize) -> i64 {
    argument_attribute(function, argument, "llvm.align").and_then(Attr::as_i64).unwrap_or(1)
}

fn only_reads_arguments(callee: Op<'_>) -> bool {
    const WRITES: i64 = 2;
    let access = callee.attr("memory_effects").and_then(|effects| MemoryEffects.get(effects, "argMem")?.as_i64());
    access.is_some_and(|access| access & WRITES == 0)
}

/// Whether a pointer is known to have an alignment. A stack slot is given it.
fn can_align(rewriter: &mut Rewriter<'_>, pointer: ValueId, wanted: i64) -> bool {
    let pointer = rewriter.value(pointer);
    if let Some(slot) = pointer.defined_by::<Alloca>() {
        let present = slot.alignment().unwrap_or(1);
        if present < wanted {
            // Past its natural alignment, the stack would have to be realigned at run time.
            let natural = DataLayout::at(slot.op).stack_alignment();
            if natural.is_some_and(|natural| (present..wanted).contains(&(natural as i64))) {
                return false;
            }
            rewriter.set_attr(slot.id(), "alignment", Some(I64Attr::write(wanted)));
        }
        return true;
    }
    if let Some(address) = pointer.defined_by::<AddressOf>() {
        return address.symbol_alignment(address.global_name()).is_some_and(|alignment| alignment >= wanted);
    }
    let function = pointer.argument_of().filter(|block| block.is_entry()).and_then(Block::parent_op);
    function.is_some_and(|function| function.is(&Func) && stated_alignment(function, pointer.index()) >= wanted)
}

fn has_lifetime_marker(pointer: Value<'_>) -> bool {
    let mut users: Vec<_> = pointer.users().collect();
    while let Some(user) = users.pop() {
        if user.is(&LifetimeStart) || user.is(&LifetimeEnd) {
            return true;
        }
        users.extend(user.cast::<Bitcast>().into_iter().flat_map(|cast| cast.op.users()));
    }
    false
}

/// Keeps a call in a loop from growing the stack. A slot of a fixed size moves from the callee's entry to the
/// caller's, with markers for its lifetime, and the stack is restored after one of any other size, or one that
/// cannot move.
pub fn confine_slots(rewriter: &mut Rewriter<'_>, call: OpId, copy: RegionId) -> Option<()> {
    let is_frame = |op: Op<'_>| op.might_have(Traits::ISOLATED_FROM_ABOVE) || op.has(Traits::ALLOCATION_SCOPE);
    let outermost = rewriter.op(call).ancestors().find(|op| op.parent_op().is_some_and(is_frame))?;
    let home = outermost.parent_region()?.entry()?;
    let region = rewriter.region(copy);
    let entry = region.entry()?;
    let mut fixed = Vec::new();
    let mut has_others = false;
    for slot in region.ops().filter_map(Op::cast::<Alloca>) {
        match slot.size().defining_op().and_then(Op::constant).filter(|size| size.as_int().is_some()) {
            Some(_) if slot.block() != Some(entry) => {}
            Some(size) => fixed.push((slot.id(), size, size.as_i64() != Some(0) && !has_lifetime_marker(slot.res()))),
            None => has_others = true,
        }
    }
    let slots = lasting_slots(region).len();
    if slots > 0 && rewriter.op(call).block().is_some_and(may_repeat) {
        let must_stay = !fixed.is_empty() && !can_hold_slots(home, rewriter.op(call));
        if must_stay {
            fixed.clear();
        }
        if must_stay || (slots > fixed.len() && !has_others) {
            rewriter.op(call).depart(&SLOT_IN_LOOP);
            has_others = true;
        }
    }
    let home = home.id();
    let exits = region.blocks().filter_map(Block::last_op).filter(|last| last.has(Traits::RETURN_LIKE));
    let (exits, entry): (Vec<_>, _) = (exits.map(Op::id).collect(), entry.id());

    rewriter.locate_at(call).go_to(Position::Start(entry));
    let saved = has_others.then(|| StackSave::builder(rewriter).res(types::pointer(0)).create_value());
    let first = rewriter.block(home).first_op()?.id();
    for &(slot, size, is_marked) in &fixed {
        let pointer = rewriter.op(slot).result(0).id();
        let ty = rewriter.op(slot).operand(0).ty();
        if is_marked {
            LifetimeStart::builder(rewriter.at(slot)).ptr(pointer).create();
        }
        let size = constant(rewriter.locate_at(slot).go_to(Position::Before(first)), size, ty);
        rewriter.move_op(slot, Position::Before(first));
        rewriter.set_operand(slot, 0, size);
    }
    for exit in exits {
        if let Some(saved) = saved {
            StackRestore::builder(rewriter.at(exit).locate_at(call)).ptr(saved).create();
        }
        for &(slot, ..) in fixed.iter().filter(|slot| slot.2) {
            let pointer = rewriter.op(slot).result(0).id();
            rewriter.at(exit).locate_at(slot).build(&LifetimeEnd).operand(pointer).finish();
        }
    }
    Some(())
}
