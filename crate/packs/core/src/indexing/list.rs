//! Lists such as `[%i, 4]`. An op keeps one as an array with `DYNAMIC` for each value, and those values as operands.

use passlab_ir::text::{Delimiter, Directive, OpParser, OpPrinter, Operands, Parsed, list, separated};
use passlab_ir::{
    Attr, Body, DYNAMIC, FoldResult, I64Array, Op, OpBuilder, PropertyKind, Type, Value, ValueIds, Values, Verified,
    ensure,
};

/// `custom<DynamicIndexList>($values, $static_values)`
pub const DYNAMIC_INDEX_LIST: Directive = Directive {
    name: "DynamicIndexList",
    parse: |parser, slots| {
        let (operands, statics) = parse_index_list(parser, Delimiter::Squares)?;
        (slots[0].operands, slots[1].attr) = (operands, Some(statics));
        Ok(())
    },
    print: |printer, _, slots| {
        let statics = slots[1].attr.and_then(I64Array::read).unwrap_or_default();
        print_index_list(printer, Delimiter::Squares, statics, slots[0].values.clone());
    },
};

/// The operands and the array of a list in brackets.
pub fn parse_index_list(parser: &mut dyn OpParser, delimiter: Delimiter) -> Parsed<(Operands, Attr)> {
    let mut operands = Operands::new();
    let statics = list(parser, delimiter, |parser| match parser.take_operand()? {
        Some(operand) => {
            operands.push(operand);
            Ok(DYNAMIC)
        }
        None => parser.integer(),
    });
    let statics = statics.map_err(|mut error| {
        if matches!(&*error.message, "expected '['" | "expected ']'") {
            error.message += " in dynamic index list";
        }
        error
    })?;
    Ok((operands, Attr::int_array(Type::I64, &statics)))
}

pub fn print_index_list(printer: &mut dyn OpPrinter, delimiter: Delimiter, statics: &[i64], mut values: Values<'_>) {
    let (open, close) = delimiter.brackets().unwrap_or_default();
    printer.text(open);
    separated(printer, statics, |printer, &index| match (index == DYNAMIC).then(|| values.next()).flatten() {
        Some(value) => printer.value(value),
        None => write!(printer, "{index}"),
    });
    printer.text(close);
}

/// The list that has one of `values` wherever `statics` has `DYNAMIC`.
pub fn mixed(statics: &[i64], mut values: Values<'_>) -> Vec<FoldResult> {
    let entry = |&index: &i64| match (index == DYNAMIC).then(|| values.next()).flatten() {
        Some(value) => value.into(),
        None => Attr::index(index).into(),
    };
    statics.iter().map(entry).collect()
}

/// Each entry's number, or `DYNAMIC` for a value.
pub fn statics_of(list: &[FoldResult]) -> Vec<i64> {
    let number = |entry: &FoldResult| if let FoldResult::Constant(number) = entry { number.as_i64() } else { None };
    list.iter().map(|entry| number(entry).unwrap_or(DYNAMIC)).collect()
}

pub fn values_of(list: &[FoldResult]) -> ValueIds {
    list.iter().filter_map(|entry| if let FoldResult::Value(value) = *entry { Some(value) } else { None }).collect()
}

/// Adds a list to an op: its values as the next group of operands, and its array as the property `name`.
pub fn with_list<'r, 'a>(builder: OpBuilder<'r, 'a>, name: &str, list: &[FoldResult]) -> OpBuilder<'r, 'a> {
    builder.operands(&values_of(list)).attr(name, Attr::int_array(Type::I64, &statics_of(list)))
}

/// The number that an entry is, statically or as a constant's value.
pub fn known(body: &Body, entry: FoldResult) -> Option<i64> {
    match entry {
        FoldResult::Constant(number) => number.as_i64(),
        FoldResult::Value(value) => body.value(value).constant_i64(),
    }
}

/// Whether every entry is known to be `number`.
pub fn all_known_as(body: &Body, list: &[FoldResult], number: i64) -> bool {
    list.iter().all(|&entry| known(body, entry) == Some(number))
}

/// Makes static each value that is a constant which `accepts` takes, and tells whether there was one.
pub fn make_constants_static(body: &Body, list: &mut [FoldResult], accepts: fn(i64) -> bool) -> bool {
    let mut has_changed = false;
    for entry in list.iter_mut().filter(|entry| matches!(entry, FoldResult::Value(_))) {
        if let Some(number) = known(body, *entry).filter(|&number| number != DYNAMIC && accepts(number)) {
            (*entry, has_changed) = (Attr::index(number).into(), true);
        }
    }
    has_changed
}

pub fn count_dynamic(statics: &[i64]) -> usize {
    statics.iter().filter(|&&index| index == DYNAMIC).count()
}

/// The product of sizes, which is `DYNAMIC` if one of them is.
pub fn product(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().fold(1, |product, &size| size.wrapping_mul(product)) }
}

/// The product of known sizes, if it fits.
pub fn checked_product(sizes: &[i64]) -> Option<i64> {
    sizes.iter().try_fold(1_i64, |product, &size| product.checked_mul(size))
}

/// Checks that a list of `what` has `length` entries, and a value for each dynamic one.
pub fn verify_index_list(op: Op<'_>, what: &str, length: usize, statics: &[i64], values: Values<'_>) -> Verified {
    if statics.len() != length {
        return Err(op.plain_error(format_args!("expected {length} {what} values, got {}", statics.len())));
    }
    match count_dynamic(statics) {
        count if count == values.len() => Ok(()),
        count => Err(op.plain_error(format_args!("expected {count} dynamic {what} values"))),
    }
}

/// Checks that there is a size for each dynamic dimension of `ty`.
pub fn verify_dynamic_sizes(op: Op<'_>, ty: Type, sizes: Values<'_>) -> Verified {
    let given = sizes.len();
    let expected = ty.dynamic_dimensions();
    ensure!(op, given == expected, "incorrect number of dynamic sizes, has {given}, expected {expected}");
    Ok(())
}

/// `ty` with those of its dynamic sizes that are constants written into it, and the sizes that remain.
pub fn with_constant_sizes(ty: Type, sizes: Values<'_>) -> Option<(Type, ValueIds)> {
    let constant = |size: Value<'_>| size.constant_i64().filter(|&size| size >= 0);
    sizes.clone().find_map(constant)?;
    let mut shape = ty.shape()?.to_vec();
    for (slot, size) in shape.iter_mut().filter(|slot| **slot == DYNAMIC).zip(sizes.clone()) {
        *slot = constant(size).unwrap_or(DYNAMIC);
    }
    Some((ty.with_shape(&shape), sizes.filter(|&size| constant(size).is_none()).map(Value::id).collect()))
}
