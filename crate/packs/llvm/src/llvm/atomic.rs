//! Atomic updates of memory, and fences.

use passlab_ir::{I64Attr, StringAttr, Type, TypeRule, UnitAttr, Verified, ensure, ops, type_constraints};

use super::attrs::{AccessGroups, AliasScopes, TbaaTags};
use super::memory::is_atomic_type;
use super::types::{ANY_STRUCT, PTR, is_float, is_pointer, is_scalable, is_vector, structure};
use super::{AtomicBinOp, AtomicOrdering, DIALECT};

type_constraints! {
    UPDATABLE "floating point LLVM type or LLVM pointer type or signless integer or LLVM dialect-compatible \
        fixed-length vector type" = |ty| !is_scalable(ty);
    EXCHANGEABLE "signless integer or LLVM pointer type" = |ty| ty.is_signless_integer() || is_pointer(ty);
}

ops! {
    pub(super) ATOMIC_OPS;

    /// Combines a value with that in memory in one step, and gives the old one.
    AtomicRmw "llvm.atomicrmw" {
        operands: [ptr: PTR, val: UPDATABLE],
        results: [res: UPDATABLE],
        properties: [
            bin_op: AtomicBinOp, ordering: AtomicOrdering, syncscope: StringAttr[?], alignment: I64Attr[?],
            volatile as "volatile_": UnitAttr[?],
            access_groups: AccessGroups[?], alias_scopes: AliasScopes[?], noalias_scopes: AliasScopes[?], tbaa: TbaaTags[?],
        ],
        types: [TypeRule::Derived {
            from: "val", to: "res", derive: Some, description: "result #0 and operand #1 have the same type"
        }],
        format: "(`volatile` $volatile_^)? $bin_op $ptr `,` $val (`syncscope` `(` $syncscope^ `)`)? $ordering \
                 attr-dict `:` type($ptr) `,` type($val)",
        verify: verify_update,
    }

    /// Writes a value if memory holds the expected one. Gives the old value, and whether it wrote.
    CmpXchg "llvm.cmpxchg" {
        operands: [ptr: PTR, cmp: EXCHANGEABLE, val: EXCHANGEABLE],
        results: [res: ANY_STRUCT],
        properties: [
            success_ordering: AtomicOrdering, failure_ordering: AtomicOrdering, syncscope: StringAttr[?],
            alignment: I64Attr[?], weak: UnitAttr[?], volatile as "volatile_": UnitAttr[?],
            access_groups: AccessGroups[?], alias_scopes: AliasScopes[?], noalias_scopes: AliasScopes[?], tbaa: TbaaTags[?],
        ],
        types: [
            TypeRule::Derived {
                from: "val", to: "cmp", derive: Some, description: "operand #1 and operand #2 have the same type"
            },
            TypeRule::Derived {
                from: "val",
                to: "res",
                derive: |ty| Some(structure(&[ty, Type::I1])),
                description: "result #0 has an LLVM struct type consisting of the type of operand #2 and a bool",
            },
        ],
        format: "(`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val (`syncscope` `(` $syncscope^ `)`)? \
                 $success_ordering $failure_ordering attr-dict `:` type($ptr) `,` type($val)",
        verify: verify_exchange,
    }

    /// Orders the accesses before it with those after it.
    Fence "llvm.fence" {
        properties: [ordering: AtomicOrdering, syncscope: StringAttr[?]],
        format: "(`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict",
        verify: verify_fence,
    }
}

fn verify_update(op: AtomicRmw<'_>) -> Verified {
    use AtomicBinOp::*;
    let ty = op.val().ty();
    match op.bin_op() {
        FAdd | FSub | FMin | FMax | FMinimum | FMaximum if is_vector(ty) => {
            ensure!(op, is_float(ty.element_or_self()), "expected LLVM IR floating point type for vector element");
        }
        FAdd | FSub | FMin | FMax | FMinimum | FMaximum => {
            ensure!(op, is_float(ty), "expected LLVM IR floating point type")
        }
        Xchg => ensure!(op, is_atomic_type(ty), "unexpected LLVM IR type for 'xchg' bin_op"),
        _ => ensure!(
            op,
            ty.is_integer() && matches!(ty.width(), Some(8 | 16 | 32 | 64)),
            "expected LLVM IR integer type"
        ),
    }
    ensure!(op, op.ordering() >= AtomicOrdering::Monotonic, "expected at least 'monotonic' ordering");
    Ok(())
}

fn verify_exchange(op: CmpXchg<'_>) -> Verified {
    use AtomicOrdering::{AcqRel, Monotonic, Release};
    ensure!(op, is_atomic_type(op.val().ty()), "unexpected LLVM IR type");
    let failure = op.failure_ordering();
    ensure!(op, op.success_ordering() >= Monotonic && failure >= Monotonic, "ordering must be at least 'monotonic'");
    ensure!(op, failure != Release && failure != AcqRel, "failure ordering cannot be 'release' or 'acq_rel'");
    Ok(())
}

fn verify_fence(op: Fence<'_>) -> Verified {
    let holds = op.ordering() > AtomicOrdering::Monotonic;
    ensure!(op, holds, "can be given only acquire, release, acq_rel, and seq_cst orderings");
    Ok(())
}
