//! Intrinsics that copy, fill or describe memory.

use passlab_ir::{DictionaryArray, I32Attr, I64Attr, OpDef, SIGNLESS_INTEGER, TypeRule};

use super::variants;
use crate::llvm::DIALECT;
use crate::llvm::attrs::{AccessGroups, AliasScopeAttr, AliasScopes, AnyIntegerAttr, I1Attr, TbaaTags};
use crate::llvm::types::{COMPATIBLE, DEFAULT_PTR, I8, INTS, PTR, PTRS};
use passlab_ir::op_families;

const ON_POINTER: &str = "$ptr attr-dict `:` type($ptr)";

op_families! {
    pub(in crate::llvm) MEMORY_OPS;

    each {
        properties: [
            is_volatile as "isVolatile": I1Attr, arg_attrs: DictionaryArray[?], res_attrs: DictionaryArray[?],
            access_groups: AccessGroups[?], alias_scopes: AliasScopes[?], noalias_scopes: AliasScopes[?], tbaa: TbaaTags[?],
        ],
    }
    /// Copies bytes between places that do not overlap.
    Memcpy "llvm.intr.memcpy" { operands: [dst: PTR, src: PTR, len: SIGNLESS_INTEGER], effects: [Write(dst), Read(src)] }
    /// Fills memory with one byte.
    Memset "llvm.intr.memset" { operands: [dst: PTR, val: I8, len: SIGNLESS_INTEGER], effects: [Write(dst)] }

    each {
        properties: [
            len: AnyIntegerAttr, is_volatile as "isVolatile": I1Attr,
            arg_attrs: DictionaryArray[?], res_attrs: DictionaryArray[?],
            access_groups: AccessGroups[?], alias_scopes: AliasScopes[?], noalias_scopes: AliasScopes[?], tbaa: TbaaTags[?],
        ],
    }
    /// Copies a fixed number of bytes, without a call.
    MemcpyInline "llvm.intr.memcpy.inline" { operands: [dst: PTR, src: PTR], effects: [Write(dst), Read(src)] }
    /// Fills a fixed number of bytes, without a call.
    MemsetInline "llvm.intr.memset.inline" { operands: [dst: PTR, val: I8], effects: [Write(dst)] }

    each {}
    /// Marks where a stack slot comes into use.
    LifetimeStart "llvm.intr.lifetime.start" { operands: [ptr: PTR], format: ON_POINTER }
    /// Marks where some bytes stop changing.
    InvariantStart "llvm.intr.invariant.start" {
        operands: [ptr: PTR],
        results: [res: DEFAULT_PTR],
        properties: [size: I64Attr],
        format: "$size `,` $ptr attr-dict `:` type($ptr)",
    }
    /// Marks where some bytes may change again.
    InvariantEnd "llvm.intr.invariant.end" {
        operands: [start: DEFAULT_PTR, ptr: PTR],
        properties: [size: I64Attr],
        format: "$start `,` $size `,` $ptr attr-dict `:` type($ptr)",
    }
    /// The same pointer, in a new invariant group.
    LaunderInvariantGroup "llvm.intr.launder.invariant.group" {
        operands: [ptr: PTR],
        results: [res: PTR],
        traits: [SAME_OPERANDS_AND_RESULT_TYPE],
        format: ON_POINTER,
    }
    /// Marks where a scope of pointers that do not alias begins.
    NoAliasScopeDecl "llvm.intr.experimental.noalias.scope.decl" {
        properties: [scope: AliasScopeAttr],
        format: "$scope attr-dict",
    }
    /// Asks for memory to be brought into a cache.
    Prefetch "llvm.intr.prefetch" { operands: [addr: PTR], properties: [rw: I32Attr, hint: I32Attr, cache: I32Attr] }
    /// A pointer with some bits cleared.
    PtrMask "llvm.intr.ptrmask" {
        operands: [ptr: PTRS, mask: INTS],
        results: [res: PTRS],
        traits: [PURE],
        types: [TypeRule::Same(&["ptr", "res"])],
        format: "$ptr `,` $mask attr-dict `:` functional-type(operands, results)",
    }
    /// This thread's copy of a global.
    ThreadLocalAddress "llvm.intr.threadlocal.address" { operands: [global: PTR], results: [res: COMPATIBLE], traits: [PURE] }
    /// The state of the stack.
    StackSave "llvm.intr.stacksave" { results: [res: COMPATIBLE], format: "attr-dict `:` type($res)" }
    /// Frees what was put on the stack since its state was saved.
    StackRestore "llvm.intr.stackrestore" { operands: [ptr: PTR], format: ON_POINTER }
    /// Copies a list of variadic arguments.
    VaCopy "llvm.intr.vacopy" {
        operands: [dest: PTR, src: PTR],
        format: "$src `to` $dest attr-dict `:` type($dest) `,` type($src)",
    }
}

variants! {
    MEMORY_VARIANTS;

    like Memcpy { Memmove "memmove": "Copies bytes between places that may overlap." }
    like LifetimeStart { LifetimeEnd "lifetime.end": "Marks where a stack slot goes out of use." }
    like LaunderInvariantGroup { StripInvariantGroup "strip.invariant.group": "The same pointer, in no invariant group." }
    like StackRestore {
        VaStart "vastart": "Opens the list of a function's variadic arguments.",
        VaEnd "vaend": "Closes a list of variadic arguments.",
    }
}
