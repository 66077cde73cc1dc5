//! The part of the `omp` dialect that parallel loops lower to. Its other ops open as those of an unknown dialect do.

mod bindings;
mod clauses;
mod nest;
mod reduction;

pub use bindings::Bindings;
pub use clauses::{OrderKind, OrderModifier, ProcBind, ScheduleKind, ScheduleModifier};
pub use nest::LoopNest;
use passlab_interfaces::stack::Concurrent;
use passlab_ir::{
    ANY_TYPE, AnyAttr, ArrayAttr, Attr, BoolArray, Dialect, I1, I32, I64Attr, Op, SymbolTable, UnitAttr, Verified,
    ensure, ops, property_kinds, type_constraints,
};

pub use reduction::DeclareReduction;

pub static DIALECT: Dialect = Dialect {
    summary: "OpenMP's parallel regions, shared loops and reductions",
    ops: &[OPS, nest::NEST_OPS, reduction::REDUCTION_OPS],
    attrs: &[&bindings::REDUCTION_MODIFIER],
    enums: &[&OrderKind, &OrderModifier, &ProcBind, &ScheduleKind, &ScheduleModifier],
    is_partial: true,
    ..Dialect::named("omp")
};

type_constraints! {
    INT_LIKE "integer or index" = |ty| ty.is_integer_or_index();
}

property_kinds! {
    pub Symbols "symbol ref array attribute", list of Attr {
        Array, |attr| attr.as_array_of(|symbol| symbol.as_symbol_ref().is_some()), Attr::array
    }
}

ops! {
    OPS;

    /// Runs its region once on each thread of a new team.
    Parallel "omp.parallel" {
        operands: [
            allocate_vars: ANY_TYPE[*], allocator_vars: ANY_TYPE[*], condition: I1[?], num_threads: INT_LIKE[?],
            private_vars: ANY_TYPE[*], reduction_vars: ANY_TYPE[*],
        ],
        properties: [
            private_syms: Symbols[?], private_needs_barrier: UnitAttr[?], proc_bind_kind: ProcBind[?],
            reduction_mod: AnyAttr[?], reduction_byref: BoolArray[?], reduction_syms: Symbols[?],
        ],
        regions: [region: Any],
        traits: [ALLOCATION_SCOPE, OPERAND_SEGMENTS, RECURSIVE_EFFECTS],
        format: "oilist(`allocate` `(` custom<Allocate>($allocate_vars, type($allocate_vars), $allocator_vars, type($allocator_vars)) `)` \
                 | `if` `(` $condition `)` | `num_threads` `(` $num_threads `:` type($num_threads) `)` \
                 | `proc_bind` `(` $proc_bind_kind `)`) \
                 custom<Bindings>($region, $private_vars, type($private_vars), $private_syms, $private_needs_barrier, \
                 $reduction_mod, $reduction_vars, type($reduction_vars), $reduction_byref, $reduction_syms) attr-dict",
        directives: [clauses::ALLOCATE, bindings::BINDINGS],
        verify: verify_lists,
        verify_symbol_uses: verify_reductions,
        interfaces: [Concurrent],
    }

    /// Shares the iterations of the loop in it among the threads of the team.
    Wsloop "omp.wsloop" {
        operands: [
            allocate_vars: ANY_TYPE[*], allocator_vars: ANY_TYPE[*], linear_vars: ANY_TYPE[*], linear_steps: I32[*],
            private_vars: ANY_TYPE[*], reduction_vars: ANY_TYPE[*], chunk: ANY_TYPE[?],
        ],
        properties: [
            linear_var_types: ArrayAttr[?], nowait: UnitAttr[?], order: OrderKind[?], order_mod: OrderModifier[?],
            ordered: I64Attr[?], private_syms: Symbols[?], private_needs_barrier: UnitAttr[?],
            reduction_mod: AnyAttr[?], reduction_byref: BoolArray[?], reduction_syms: Symbols[?],
            schedule_kind: ScheduleKind[?], schedule_mod: ScheduleModifier[?], schedule_simd: UnitAttr[?],
        ],
        regions: [region: One],
        traits: [NO_TERMINATOR, SINGLE_BLOCK, OPERAND_SEGMENTS, RECURSIVE_EFFECTS],
        format: "oilist(`allocate` `(` custom<Allocate>($allocate_vars, type($allocate_vars), $allocator_vars, type($allocator_vars)) `)` \
                 | `linear` `(` custom<Linear>($linear_vars, type($linear_vars), $linear_steps) `)` | `nowait` $nowait \
                 | `order` `(` custom<Order>($order, $order_mod) `)` | `ordered` `(` $ordered `)` \
                 | `schedule` `(` custom<Schedule>($schedule_kind, $schedule_mod, $schedule_simd, $chunk, type($chunk)) `)`) \
                 custom<Bindings>($region, $private_vars, type($private_vars), $private_syms, $private_needs_barrier, \
                 $reduction_mod, $reduction_vars, type($reduction_vars), $reduction_byref, $reduction_syms) attr-dict",
        directives: [clauses::ALLOCATE, clauses::LINEAR, clauses::ORDER, clauses::SCHEDULE, bindings::BINDINGS],
        verify: verify_wrapper,
        verify_symbol_uses: verify_reductions,
        interfaces: [Concurrent],
    }

    /// Ends a thread's run of a region.
    Terminator "omp.terminator" { traits: [PURE, TERMINATOR], format: "attr-dict" }

    /// Ends an iteration, or gives the result of a region of a reduction.
    Yield "omp.yield" {
        operands: [values: ANY_TYPE[*]],
        traits: [PURE, TERMINATOR, RETURN_LIKE],
        format: "(`(` $values^ `:` type($values) `)`)? attr-dict",
        verify: verify_yield,
    }

    /// Waits until every thread of the team has come this far.
    Barrier "omp.barrier" { format: "attr-dict" }
}

fn count(op: Op<'_>, group: &str) -> usize {
    op.values_named(group).map_or(0, |values| values.len())
}

fn verify_lists(op: Op<'_>) -> Verified {
    if count(op, "allocate_vars") != count(op, "allocator_vars") {
        return Err(op.plain_error("expected equal sizes for allocate and allocator variables"));
    }
    ensure!(op, count(op, "linear_vars") == count(op, "linear_steps"), "expected a step for each linear variable");
    bindings::verify(op)
}

fn verify_wrapper(op: Wsloop<'_>) -> Verified {
    verify_lists(op.op)?;
    let inner = op.region().entry().and_then(|block| block.only_op());
    ensure!(op, inner.is_some(), "loop wrapper does not contain exactly one nested op");
    let is_loop = inner.is_some_and(|inner| inner.is(&LoopNest) || !inner.def().is_registered());
    ensure!(op, is_loop, "nested in loop wrapper is not another loop wrapper or `omp.loop_nest`");
    Ok(())
}

fn verify_reductions(op: Op<'_>, table: &SymbolTable<'_>) -> Verified {
    for &symbol in Bindings::reductions(op).symbols {
        let is_declared = table.resolve(symbol).is_some_and(|found| found.is(&DeclareReduction));
        ensure!(op, is_declared, "expected symbol reference {symbol} to point to a reduction declaration");
    }
    Ok(())
}

fn verify_yield(op: Yield<'_>) -> Verified {
    let takes_it =
        |parent: Op<'_>| parent.is(&LoopNest) || parent.is(&DeclareReduction) || !parent.def().is_registered();
    ensure!(
        op,
        op.parent_op().is_some_and(takes_it),
        "expects parent op to be one of 'omp.atomic.update, omp.declare_reduction, omp.loop_nest, omp.private'"
    );
    Ok(())
}
