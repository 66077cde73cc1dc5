//! What the `scf` ops require beyond their declarations and the types along their edges.

use passlab_ir::interfaces::verify_loop_carried;
use passlab_ir::{Op, OpDef, Region, Type, Value, Verified, ensure};
use rustc_hash::FxHashSet;

use super::{
    Condition, ExecuteRegion, For, If, IndexSwitch, Parallel, Reduce, ReduceReturn, While, Yield, block_of, end_of,
};

pub fn for_counts(for_op: For<'_>) -> Verified {
    let holds = for_op.inits().len() == for_op.results().len();
    ensure!(for_op, holds, "mismatch in number of loop-carried values and defined values");
    Ok(())
}

pub fn for_types(for_op: For<'_>) -> Verified {
    verify_loop_carried(for_op.op, for_op.inits(), for_op.carried(), for_op.yield_op().operands())?;
    let holds = for_op.loop_body().arguments().get(0).map(Value::ty) == Some(for_op.step().ty());
    ensure!(for_op, holds, "expected induction variable to be same type as bounds and step");
    Ok(())
}

pub fn conditional(if_op: If<'_>) -> Verified {
    let holds = if_op.results().is_empty() || if_op.else_block().is_some();
    ensure!(if_op, holds, "must have an else block if defining values");
    Ok(())
}

pub fn while_terminators(while_op: While<'_>) -> Verified {
    for (region, wanted) in while_op.regions().zip([("before", &Condition), ("after", &Yield)]) {
        expect_terminator(while_op.op, region, wanted.1, &format_args!("the '{}' region", wanted.0))?;
    }
    Ok(())
}

fn expect_terminator(op: Op<'_>, region: Region<'_>, wanted: &OpDef, subject: &dyn std::fmt::Display) -> Verified {
    let last = end_of(region);
    if last.is(wanted) {
        return Ok(());
    }
    let error = op.error(format_args!("expects {subject} to terminate with '{}'", wanted.name));
    Err(error.with_note(last.location(), "terminator here"))
}

pub fn execute_region(op: ExecuteRegion<'_>) -> Verified {
    ensure!(op, !op.region().is_empty(), "region needs to have at least one block");
    ensure!(op, block_of(op.region()).arguments().is_empty(), "region cannot have any arguments");
    Ok(())
}

pub fn index_switch(switch: IndexSwitch<'_>) -> Verified {
    let regions = switch.regions().len() - 1;
    let values = switch.cases().len();
    ensure!(switch, regions == values, "has {regions} case regions but {values} case values");
    let mut seen = FxHashSet::default();
    for value in switch.cases() {
        ensure!(switch, seen.insert(value), "has duplicate case value: {value}");
    }
    switch.regions().enumerate().try_for_each(|(index, region)| switch_region(switch.op, index, end_of(region)))
}

fn switch_region(op: Op<'_>, index: usize, last: Op<'_>) -> Verified {
    ensure!(op, last.is(&Yield), "expected region to end with scf.yield, but got {}", last.name());
    let name = || index.checked_sub(1).map_or("default region".into(), |case| format!("case region #{case}"));
    let wanted = op.results().len();
    let found = last.operands().len();
    if wanted != found {
        let message = format_args!("expected each region to return {wanted} values, but {} returns {found}", name());
        return Err(op.error(message).with_note(last.location(), "see yield operation here"));
    }
    let Some((result, value)) = op.results().zip(last.operands()).find(|(a, b)| a.ty() != b.ty()) else {
        return Ok(());
    };
    let error = op.error(format_args!("expected result #{} of each region to be '{}'", result.index(), result.ty()));
    Err(error.with_note(last.location(), format_args!("{} returns '{}' here", name(), value.ty())))
}

pub fn parallel(op: Parallel<'_>) -> Verified {
    let steps = op.steps().len();
    let arguments = op.loop_body().arguments();
    ensure!(op, steps > 0, "needs at least one tuple element for lowerBound, upperBound and step");
    let holds = op.lower_bounds().len() >= steps && op.upper_bounds().len() >= steps;
    ensure!(op, holds, "expects a lower and an upper bound for each step");
    let holds = op.steps().filter_map(Value::constant_i64).all(|step| step > 0);
    ensure!(op, holds, "constant step operand must be positive");
    let found = arguments.len();
    ensure!(
        op,
        found == steps,
        "expects the same number of induction variables: {found} as bound and step values: {steps}"
    );
    let holds = arguments.map(Value::ty).all(Type::is_index);
    ensure!(op, holds, "expects arguments for the induction variable to be of index type");
    expect_terminator(op.op, op.region(), &Reduce, &"body")?;

    let reduce = op.reduce_op();
    let results = op.results().len();
    for (found, what) in [(reduce.regions().len(), "reductions"), (op.inits().len(), "initial values")] {
        ensure!(
            op,
            found == results,
            "expects number of results: {results} to be the same as number of {what}: {found}"
        );
    }
    for (at, (found, wanted)) in reduce.operands().map(Value::ty).zip(op.results().map(Value::ty)).enumerate() {
        ensure!(
            reduce,
            found == wanted,
            "expects type of {at}-th reduction operand: '{found}' to be the same as the {at}-th result type: '{wanted}'"
        );
    }
    Ok(())
}

pub fn reduce(op: Reduce<'_>) -> Verified {
    let regions = op.regions().len();
    let values = op.values().len();
    ensure!(
        op,
        regions == values,
        "expects number of reduction regions: {regions} to be the same as number of reduction operands: {values}"
    );
    for (at, (region, ty)) in op.regions().zip(op.values().map(Value::ty)).enumerate() {
        let holds = block_of(region).arguments().types()[..] == [ty, ty];
        ensure!(op, holds, "expected two block arguments with type '{ty}' in the {at}-th reduction region");
        let holds = end_of(region).is(&ReduceReturn);
        ensure!(op, holds, "reduction bodies must be terminated with an 'scf.reduce.return' op");
    }
    Ok(())
}

pub fn reduce_return(op: ReduceReturn<'_>) -> Verified {
    let Some(wanted) = op.block().and_then(|block| block.arguments().get(0)).map(Value::ty) else { return Ok(()) };
    ensure!(op, op.value().ty() == wanted, "must have type '{wanted}' (the type of the reduction inputs)");
    Ok(())
}
