//! Intrinsics for hints, traps, debuggers, exceptions and coroutines.

use passlab_ir::text::{OpParser, OpPrinter, Parsed};
use passlab_ir::{ANY_TYPE, ArrayAttr, I1, I32, I32Array, Op, OpState, SIGNLESS_INTEGER, TypeRule};

use crate::llvm::DIALECT;
use crate::llvm::attrs::{ExpressionAttr, F64Attr, I8Attr, LabelAttr, LocalVariableAttr, debug};
use crate::llvm::call::syntax::{BUNDLE_SIZES, BUNDLE_TAGS, parse_bundles, print_bundles};
use crate::llvm::call::verify::bundles;
use crate::llvm::types::{ANY_TOKEN, COMPATIBLE, PTR};
use passlab_ir::op_families;

const WITH_TYPES: &str = "operands attr-dict `:` functional-type(operands, results)";

op_families! {
    pub(in crate::llvm) RUNTIME_OPS;

    each {}
    /// Lets the optimizer take a condition to be true.
    Assume "llvm.intr.assume" {
        operands: [cond: I1, op_bundle_operands: COMPATIBLE[*]],
        properties: [op_bundle_sizes: I32Array = &[], op_bundle_tags: ArrayAttr[?]],
        parse: parse_assume,
        print: print_assume,
        verify: bundles,
    }
    /// Whether a value is known to be a constant.
    IsConstant "llvm.intr.is.constant" { operands: [val: COMPATIBLE], results: [res: I1], traits: [PURE] }
    /// Stops the program.
    Trap "llvm.intr.trap" { format: "attr-dict" }
    /// Stops in the debugger.
    DebugTrap "llvm.intr.debugtrap" { format: "attr-dict" }
    /// Stops the program, for one kind of undefined behaviour.
    UbsanTrap "llvm.intr.ubsantrap" { properties: [kind as "failureKind": I8Attr], format: "prop-dict attr-dict" }
    /// Tells the debugger where a label is.
    DbgLabel "llvm.intr.dbg.label" { properties: [label: LabelAttr], format: "$label attr-dict" }
    /// Puts a note on a variable.
    VarAnnotation "llvm.intr.var.annotation" {
        operands: [val: PTR, annotation: PTR, file as "fileName": PTR, line: I32, arguments as "attr": PTR],
        types: [TypeRule::Same(&["annotation", "fileName", "attr"])],
    }
    /// A pointer with a note on it.
    PtrAnnotation "llvm.intr.ptr.annotation" {
        operands: [ptr: PTR, annotation: PTR, file as "fileName": PTR, line: I32, arguments as "attr": PTR],
        results: [res: PTR],
        types: [TypeRule::Same(&["res", "ptr"]), TypeRule::Same(&["annotation", "fileName", "attr"])],
    }
    /// An integer with a note on it.
    Annotation "llvm.intr.annotation" {
        operands: [integer: SIGNLESS_INTEGER, annotation: PTR, file as "fileName": PTR, line: I32],
        results: [res: SIGNLESS_INTEGER],
        types: [TypeRule::Same(&["res", "integer"]), TypeRule::Same(&["annotation", "fileName"])],
    }
    /// Goes on with a suspended coroutine.
    CoroResume "llvm.intr.coro.resume" { operands: [handle: PTR], format: "$handle attr-dict `:` type($handle)" }

    each {
        properties: [
            variable as "varInfo": LocalVariableAttr,
            expression as "locationExpr": ExpressionAttr = debug::Expression.make(&[]),
        ],
        format: "qualified($varInfo) (qualified($locationExpr)^)? `=` $value `:` type($value) attr-dict",
    }
    /// Tells the debugger the address of a variable.
    DbgDeclare "llvm.intr.dbg.declare" { operands: [value: PTR] }
    /// Tells the debugger the value of a variable.
    DbgValue "llvm.intr.dbg.value" { operands: [value: COMPATIBLE] }

    each {
        results: [res: COMPATIBLE],
        traits: [PURE, SAME_OPERANDS_AND_RESULT_TYPE],
    }
    /// Its operand, under a new name.
    SsaCopy "llvm.intr.ssa.copy" { operands: [val: ANY_TYPE], format: "$val attr-dict `:` type($val)" }
    /// Its first operand, which is likely to equal the second.
    Expect "llvm.intr.expect" {
        operands: [val: SIGNLESS_INTEGER, expected: SIGNLESS_INTEGER],
        format: "$val `,` $expected attr-dict `:` type($val)",
    }
    /// Its first operand, which equals the second with a given probability.
    ExpectWithProbability "llvm.intr.expect.with.probability" {
        operands: [val: SIGNLESS_INTEGER, expected: SIGNLESS_INTEGER],
        properties: [prob: F64Attr],
        format: "$val `,` $expected `,` $prob attr-dict `:` type($val)",
    }

    each {
        results: [res: COMPATIBLE],
        format: WITH_TYPES,
    }
    /// The number that a landing pad gives for one type of exception.
    EhTypeidFor "llvm.intr.eh.typeid.for" { operands: [type_info: PTR] }
    /// A token that stands for a coroutine.
    CoroId "llvm.intr.coro.id" { operands: [align: I32, promise: PTR, coroutine: PTR, functions: PTR] }
    /// The handle of a coroutine's frame.
    CoroBegin "llvm.intr.coro.begin" { operands: [token: ANY_TOKEN, memory: PTR] }
    /// The size of a coroutine's frame.
    CoroSize "llvm.intr.coro.size" { format: "attr-dict `:` type($res)" }
    /// The alignment of a coroutine's frame.
    CoroAlign "llvm.intr.coro.align" { format: "attr-dict `:` type($res)" }
    /// Makes a coroutine ready to be suspended.
    CoroSave "llvm.intr.coro.save" { operands: [handle: PTR] }
    /// Suspends a coroutine.
    CoroSuspend "llvm.intr.coro.suspend" {
        operands: [save: ANY_TOKEN, is_final: I1],
        format: "$save `,` $is_final attr-dict `:` type($res)",
    }
    /// Marks the end of a coroutine.
    CoroEnd "llvm.intr.coro.end" { operands: [handle: PTR, unwind: I1, values: ANY_TOKEN] }
    /// The memory to free for a coroutine's frame.
    CoroFree "llvm.intr.coro.free" { operands: [token: ANY_TOKEN, handle: PTR] }

    each {}
    /// A coroutine's promise from its handle, or the other way round.
    CoroPromise "llvm.intr.coro.promise" {
        operands: [handle: PTR, align: I32, from: I1],
        results: [res: PTR],
        format: WITH_TYPES,
    }
}

fn parse_assume(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let condition = parser.operand()?;
    let bundled = parse_bundles(parser, state)?;
    let ty = parser.colon_type()?;
    state.operands.push(parser.resolve(condition, ty)?);
    state.operands.extend(bundled);
    parser.attr_dict(state)
}

fn print_assume(printer: &mut dyn OpPrinter, op: Op<'_>) {
    printer.text(" ");
    printer.value(op.operand(0));
    print_bundles(printer, op);
    printer.text(" : i1");
    printer.attr_dict(op, &[BUNDLE_SIZES, BUNDLE_TAGS]);
}
