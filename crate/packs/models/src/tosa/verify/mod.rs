//! The verifiers, and the checks that many of them make.

pub(super) mod elementwise;
pub(super) mod layout;
pub(super) mod program;
pub(super) mod tensor;
pub(crate) mod window;

use passlab_ir::{DYNAMIC, Op, Type, Value, Verified, ensure, shapes_are_compatible};

use super::Inferred;
use super::values::{stored_element, zero_point};

/// Numbers with commas between, and `?` for a dynamic size.
fn listed(numbers: &[i64]) -> String {
    let spell = |&number: &i64| if number == DYNAMIC { "?".into() } else { number.to_string() };
    numbers.iter().map(spell).collect::<Vec<_>>().join(", ")
}

/// A quantized element counts as the integer that stores it.
fn same_elements(op: Op<'_>, first: Value<'_>, second: Value<'_>) -> Verified {
    let is_quantized = |value: Value<'_>| stored_element(value) != value.ty().element_or_self();
    let [from, to] = [first, second].map(|value| value.ty().element_or_self());
    ensure!(
        op,
        from == to
            || (is_quantized(first) && is_quantized(second))
            || (is_quantized(first) != is_quantized(second) && stored_element(first) == stored_element(second)),
        "expect input and output to have same element type, got '{from}' and '{to}'"
    );
    Ok(())
}

/// A zero point has its tensor's element type, and is zero unless that is `i8`.
fn zero_point_of(op: Op<'_>, name: &str, tensor: Value<'_>, point: Value<'_>) -> Verified {
    let [own, other] = [tensor, point].map(stored_element);
    ensure!(
        op,
        own == other,
        "expect both {name} and its zero point are the same element type, got '{own}' and '{other}'"
    );
    is_zero_unless_i8(op, name, point)
}

fn is_zero_unless_i8(op: Op<'_>, name: &str, point: Value<'_>) -> Verified {
    let ty = stored_element(point);
    let is_byte = ty.is_integer() && ty.width() == Some(8);
    ensure!(
        op,
        is_byte || zero_point(point, false).unwrap_or(0) == 0,
        "{name} zero point must be zero for non-int8 integer types"
    );
    Ok(())
}

/// The result may have the shape that the operands imply, and has their element type.
fn is_as_inferred(op: Op<'_>, shape: Inferred, element: Type) -> Verified {
    let found = op.result(0).ty();
    let is_compatible =
        shape.as_deref().zip(found.shape()).is_none_or(|(shape, found)| shapes_are_compatible(shape, found));
    let inferred = shape.map_or(found.with_element(element), |shape| Type::tensor(&shape, element));
    ensure!(
        op,
        is_compatible && found.element() == Some(element),
        "inferred type(s) '{inferred}' are incompatible with return type(s) of operation '{found}'"
    );
    Ok(())
}
