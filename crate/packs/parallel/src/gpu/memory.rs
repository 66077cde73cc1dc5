//! Buffers on the device, and the other requests that the host and its kernels make of the runtime.

use passlab_core::indexing::verify_dynamic_sizes;
use passlab_core::memref::constraints::BYTE_LIST;
use passlab_core::memref::{Dim, look_through_casts, symbol_count};
use passlab_ir::{
    ANY_TYPE, Attr, DYNAMIC, Effect, EffectKind, I32, INDEX, Op, OpId, Pattern, RANKED_MEMREF, Rewriter, StringAttr,
    TypeRule, UnitAttr, Value, Verified, ensure, name_results_as_declared, ops, require, type_constraints,
};

use super::tokens::{ASYNC, TOKEN};
use super::{AddressSpace, DIALECT};

type_constraints! {
    UNRANKED "unranked.memref of any type values" = |ty| ty.is_memref() && !ty.is_ranked_memref();
    NUMBER "integer or index or floating-point" = |ty| ty.is_integer_or_index() || ty.is_float();
}

ops! {
    pub(super) MEMORY_OPS;

    /// A new buffer on the device.
    Alloc "gpu.alloc" {
        operands: [dependencies: TOKEN[*], dynamic_sizes: INDEX[*], symbols: INDEX[*]],
        results: [memref: RANKED_MEMREF, token as "asyncToken": TOKEN[?]],
        properties: [host_shared as "hostShared": UnitAttr[?]],
        traits: [OPERAND_SEGMENTS],
        effects: [Allocate(memref)],
        format: "custom<Async>(type($asyncToken), $dependencies) (` ` `host_shared` $hostShared^)? ` ` \
                 `(` $dynamic_sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($memref)",
        directives: [ASYNC],
        result_names: name_results_as_declared,
        verify: verify_alloc,
        patterns: [Pattern::new("SimplifyDimOfAllocOp", size_of_alloc).rooted_at(&Dim)],
    }

    /// Frees a buffer on the device.
    Dealloc "gpu.dealloc" {
        operands: [dependencies: TOKEN[*], memref: RANKED_MEMREF],
        results: [token: TOKEN[?]],
        effects: [Free(memref)],
        format: "custom<Async>(type($token), $dependencies) $memref attr-dict `:` type($memref)",
        directives: [ASYNC],
    }

    /// Copies a buffer to, from or within the device.
    Memcpy "gpu.memcpy" {
        operands: [dependencies: TOKEN[*], dst: RANKED_MEMREF, src: RANKED_MEMREF],
        results: [token: TOKEN[?]],
        effects: [Write(dst), Read(src)],
        format: "custom<Async>(type($token), $dependencies) $dst `,` $src `:` type($dst) `,` type($src) attr-dict",
        directives: [ASYNC],
        verify: verify_memcpy,
        folds: [look_through_casts],
        patterns: [Pattern::new("EraseTrivialCopyOp", erase_unread_copy)],
    }

    /// Fills a buffer on the device with one value.
    Memset "gpu.memset" {
        operands: [dependencies: TOKEN[*], dst: RANKED_MEMREF, value: ANY_TYPE],
        results: [token: TOKEN[?]],
        effects: [Write(dst)],
        types: [TypeRule::Holds {
            check: |op| Memset { op }.dst().ty().element_or_self() == Memset { op }.value().ty().element_or_self(),
            description: "all of {dst, value} have same element type",
        }],
        format: "custom<Async>(type($token), $dependencies) $dst `,` $value `:` type($dst) `,` type($value) attr-dict",
        directives: [ASYNC],
        folds: [look_through_casts],
    }

    /// Lets the device reach a buffer of the host.
    HostRegister "gpu.host_register" { operands: [value: UNRANKED], format: "$value attr-dict `:` type($value)" }

    /// Takes back a `gpu.host_register`.
    HostUnregister "gpu.host_unregister" { operands: [value: UNRANKED], format: "$value attr-dict `:` type($value)" }

    /// Chooses the device for the ops that follow.
    SetDefaultDevice "gpu.set_default_device" { operands: [device: I32], effects: [Write], format: "attr-dict $device" }

    /// The bytes that the launch set aside for the threads of a block to share.
    DynamicSharedMemory "gpu.dynamic_shared_memory" {
        results: [memref: BYTE_LIST],
        traits: [PURE],
        format: "attr-dict `:` type($memref)",
        verify: verify_shared_memory,
    }

    /// Prints numbers from a kernel, as C's `printf` does.
    Printf "gpu.printf" {
        operands: [args: NUMBER[*]],
        properties: [format: StringAttr],
        effects: [Write],
        format: "$format attr-dict (`,` $args^ `:` type($args))?",
    }
}

fn verify_alloc(alloc: Alloc<'_>) -> Verified {
    let ty = alloc.memref().ty();
    verify_dynamic_sizes(alloc.op, ty, alloc.dynamic_sizes())?;
    let symbols = symbol_count(ty);
    ensure!(alloc, alloc.symbols().len() == symbols, "symbol operand count does not equal memref symbol count");
    Ok(())
}

fn verify_memcpy(copy: Memcpy<'_>) -> Verified {
    let source = copy.src().ty();
    let target = copy.dst().ty();
    ensure!(copy, source.element() == target.element(), "arguments have incompatible element type");
    ensure!(copy, source.has_shape_compatible_with(target), "arguments have incompatible shape");
    Ok(())
}

fn verify_shared_memory(op: DynamicSharedMemory<'_>) -> Verified {
    let ty = op.memref().ty();
    let is_shared = ty.memory_space() == Some(Attr::from(AddressSpace::Workgroup));
    ensure!(op, is_shared, "address space must be address_space<workgroup>");
    ensure!(op, !ty.has_static_shape(), "result memref type must be memref<?xi8, #gpu.address_space<workgroup>>");
    Ok(())
}

/// A dynamic size of a new buffer is the operand that gave it.
fn size_of_alloc(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let dim = rewriter.op(op);
    let alloc = dim.operand(0).defined_by::<Alloc>()?;
    let index = usize::try_from(dim.operand(1).constant_i64()?).ok()?;
    let shape = alloc.memref().ty().shape()?;
    require!(shape.get(index) == Some(&DYNAMIC), "the size is not a dynamic one");
    let size = alloc.dynamic_sizes().at(shape[..index].iter().filter(|&&size| size == DYNAMIC).count()).id();
    rewriter.replace_op(op, &[size]);
    Some(())
}

fn has_only_effect<'a>(op: Op<'a>, kind: EffectKind, on: Value<'a>) -> bool {
    let is_it = |effect: &Effect<'_>| effect.kind == kind;
    op.effects().is_some_and(|all| {
        let mut on_value = all.iter().filter(|effect| effect.on == Some(on)).peekable();
        on_value.peek().is_some() && on_value.all(is_it)
    })
}

/// A copy into a new buffer that is only freed afterwards is never read.
fn erase_unread_copy(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let copy = rewriter.view::<Memcpy>(op);
    let target = copy.dst();
    require!(has_only_effect(target.defining_op()?, EffectKind::Allocate, target), "the target is not a new buffer");
    let is_unread = target.users().all(|user| user == copy.op || has_only_effect(user, EffectKind::Free, target));
    require!(is_unread, "the target has other uses");
    let dependencies = copy.dependencies().ids();
    require!(dependencies.len() == copy.results().len(), "no one token can stand for the copy's");
    rewriter.replace_op(op, &dependencies);
    Some(())
}
