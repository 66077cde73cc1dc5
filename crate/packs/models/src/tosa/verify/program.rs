//! The verifiers of constants, variables, control flow and shapes.

use passlab_ir::{Attr, Op, Region, SymbolTable, Type, Value, Values, Verified, ensure};

use crate::tosa::values::{element, splat, stored_element};
use crate::tosa::{Const, ConstShape, Dim, If, SliceShape, Variable, VariableRead, While, Yield, shape_rank};

pub fn constant(op: Const<'_>) -> Verified {
    let ty = op.values().ty().filter(|ty| ty.is_tensor());
    ensure!(op, ty.is_some(), "expected tensors for attr/result type");
    let found = ty.and_then(Type::element);
    let is_stored = stored_element(op.output()) != element(op.output())
        && found.is_some_and(|found| found.is_integer() && found.width() == stored_element(op.output()).width());
    ensure!(op, is_stored || found == Some(element(op.output())), "expected same attr/result element types");
    Ok(())
}

fn same_types(op: Op<'_>, (name, own): (&str, &[Type]), (other_name, other): (&str, &[Type])) -> Verified {
    ensure!(
        op,
        own.len() == other.len(),
        "require same number of values in {name} ({}) and {other_name} ({})",
        own.len(),
        other.len()
    );
    for (&own, &other) in own.iter().zip(other) {
        let [first, second] = [own, other].map(Type::element_or_self);
        ensure!(op, first == second, "require same element type for {name} ('{first}') and {other_name} ('{second}')");
        ensure!(
            op,
            own.has_shape_compatible_with(other),
            "require same shapes for {name} ('{own}') and {other_name} ('{other}')"
        );
    }
    Ok(())
}

fn yielded(region: Region<'_>) -> Option<Values<'_>> {
    Some(region.entry()?.last_op()?.cast::<Yield>()?.inputs())
}

/// A region takes the inputs, and gives values like `outputs` if those are named.
fn verify_graph(
    op: Op<'_>,
    name: &str,
    region: Region<'_>,
    inputs: Values<'_>,
    outputs: Option<(&str, &[Type])>,
) -> Verified {
    let arguments = region.entry().map(|entry| entry.arguments().types()).unwrap_or_default();
    same_types(op, (&format!("'{name}' arguments"), &arguments), ("'input_list'", &inputs.types()))?;
    let Some((given, outputs)) = yielded(region).zip(outputs) else { return Ok(()) };
    same_types(op, (&format!("'{name}' results"), &given.types()), outputs)
}

fn has_one_element(tensor: Value<'_>) -> bool {
    tensor.ty().element_count().is_none_or(|count| count == 1)
}

pub fn conditional(op: If<'_>) -> Verified {
    let outputs = op.outputs().types();
    for (name, region) in [("then_graph", op.then_graph()), ("else_graph", op.else_graph())] {
        verify_graph(op.op, name, region, op.inputs(), Some(("'output_list'", &outputs)))?;
    }
    ensure!(op, has_one_element(op.condition()), "'condition' must be a size 1 tensor, got '{}'", op.condition().ty());
    Ok(())
}

pub fn repetition(op: While<'_>) -> Verified {
    let inputs = op.inputs().types();
    same_types(op.op, ("'input_list'", &inputs), ("'output_list'", &op.outputs().types()))?;
    verify_graph(op.op, "cond_graph", op.cond_graph(), op.inputs(), None)?;
    verify_graph(op.op, "body_graph", op.body_graph(), op.inputs(), Some(("'input_list'", &inputs)))?;
    let Some(given) = yielded(op.cond_graph()) else { return Ok(()) };
    let Some(condition) = given.only() else { return Err(op.error("require 'cond_graph' only have one result")) };
    let ty = condition.ty();
    ensure!(op, has_one_element(condition), "'cond_graph' result must be a size 1 tensor, got '{ty}'");
    ensure!(op, element(condition) == Type::I1, "'cond_graph' result must be a boolean tensor, got '{ty}'");
    Ok(())
}

pub fn variable_access(op: Op<'_>, symbols: &SymbolTable<'_>) -> Verified {
    let name = VariableRead { op }.variable();
    let Some(variable) = symbols.get(name).and_then(|found| found.cast::<Variable>()) else {
        return Err(op.error(format_args!("'{name}' has not been declared by 'tosa.variable'")));
    };
    let (own, tensor) = op.operands().get(0).map_or_else(|| ("'output1'", op.result(0)), |input| ("'input1'", input));
    same_types(op, (own, &[tensor.ty()]), ("the input tensor", &[variable.ty()]))
}

fn rank(shape: Value<'_>) -> i64 {
    shape_rank(shape.ty()).unwrap_or(0) as i64
}

pub fn same_ranks(op: Op<'_>) -> Verified {
    let first = rank(op.operand(0));
    ensure!(op, op.operands().all(|operand| rank(operand) == first), "operands don't have matching ranks");
    ensure!(op, rank(op.result(0)) == first, "result shape has different rank than operands");
    Ok(())
}

pub fn constant_shape(op: ConstShape<'_>) -> Verified {
    let Some(&[count]) = op.values().ty().and_then(Type::shape) else {
        return Err(op.error("expect elements in attribute values with rank 1"));
    };
    let rank = rank(op.output());
    ensure!(
        op,
        count == rank || (count == 1 && rank == 0),
        "expect number of elements in attribute values ({count}) to be equal to the rank ({rank}) for the result shape type"
    );
    Ok(())
}

pub fn joined_shape(op: Op<'_>) -> Verified {
    let sum: i64 = op.operands().map(rank).sum();
    let found = rank(op.result(0));
    ensure!(
        op,
        sum == found,
        "requires output shape rank to be equal to the sum of the input shape ranks ({sum}), got {found}"
    );
    Ok(())
}

pub fn sliced_shape(op: SliceShape<'_>) -> Verified {
    let [start, size] = [op.start(), op.size()].map(|operand| splat(operand).and_then(Attr::as_i64));
    let start = start.unwrap_or(0);
    ensure!(op, start >= 0, "expected non-negative start index, got {start}");
    let Some(size) = size else { return Ok(()) };
    let [whole, found] = [op.input(), op.output()].map(rank);
    ensure!(op, size > 0, "expected positive size, got {size}");
    ensure!(op, found == size, "expected output type size to be equal to size attribute, got {found} vs {size}");
    ensure!(
        op,
        start + size <= whole,
        "expected start + size to be less than or equal to input shape rank ({whole}), got {}",
        start + size
    );
    Ok(())
}

pub fn dimension(op: Dim<'_>) -> Verified {
    ensure!(op, rank(op.output()) == 1, "expect output shape type to contain one element, got '{}'", op.output().ty());
    let Some(rank) = op.input().ty().rank() else { return Ok(()) };
    ensure!(op, (0..rank as i64).contains(&op.axis()), "expect axis to be in the range [0, {rank}), got {}", op.axis());
    Ok(())
}
