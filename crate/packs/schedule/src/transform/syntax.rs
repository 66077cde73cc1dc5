//! The pieces of syntax that transform ops share.

use passlab_ir::text::{Delimiter, Directive, OpParser, Operands, Parsed, ParsedSlot, list, separated};
use passlab_ir::{Attr, BoolArray, DYNAMIC, I64Array, PropertyKind, Type, Types};

use passlab_core::indexing::{parse_index_list, print_index_list};

pub const FUNCTIONAL: &str = "operands attr-dict `:` functional-type(operands, results)";
pub const ON_TARGET: &str = "$target attr-dict `:` type($target)";
pub const TO_TARGET: &str = "`to` $target attr-dict `:` type($target)";

/// `(inputs) -> results`
pub fn signature(parser: &mut dyn OpParser) -> Parsed<(&'static [Type], &'static [Type])> {
    let start = parser.position();
    let ty = parser.ty()?;
    let complaint = format_args!("invalid kind of type specified: expected builtin.function, but found '{ty}'");
    ty.signature().ok_or_else(|| parser.error_at(start, &complaint))
}

/// `%root, %extra : (root, extra)`, `%root : root`, or nothing.
pub const BINDINGS: Directive = Directive {
    name: "Bindings",
    parse: |parser, slots| {
        let Some(root) = parser.take_operand()? else { return Ok(()) };
        slots[0].operands.push(root);
        if parser.take(",") {
            slots[2].operands = parser.operands(Delimiter::None)?;
        }
        parser.expect(":")?;
        let start = parser.position();
        let types =
            list(parser, if parser.sees("(") { Delimiter::Parens } else { Delimiter::None }, |parser| parser.ty())?;
        if types.len() != slots[2].operands.len() + 1 {
            return Err(parser.error_at(start, &"expected types to be provided for all operands"));
        }
        (slots[1].types, slots[3].types) = (types[..1].into(), types[1..].into());
        Ok(())
    },
    print: |printer, op, _| {
        let (open, close) = match op.operands().len() {
            0 => return,
            1 => (" : ", ""),
            _ => (" : (", ")"),
        };
        printer.values(op.operands());
        printer.text(open);
        printer.types(&op.operands().types());
        printer.text(close);
    },
};

/// `@matcher -> @action, …`, each on a line of its own.
pub const CASES: Directive = Directive {
    name: "Cases",
    parse: |parser, slots| {
        let cases = list(parser, Delimiter::None, |parser| {
            let matcher = Attr::symbol_ref(parser.symbol_name()?);
            parser.expect("->")?;
            Ok((matcher, Attr::symbol_ref(parser.symbol_name()?)))
        })?;
        let (matchers, actions): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
        (slots[0].attr, slots[1].attr) = (Some(Attr::array(&matchers)), Some(Attr::array(&actions)));
        Ok(())
    },
    print: |printer, _, slots| {
        let symbols = |index: usize| slots[index].attr.and_then(Attr::as_array).unwrap_or_default();
        printer.indent(2);
        separated(printer, symbols(0).iter().zip(symbols(1)), |printer, (&matcher, &action)| {
            printer.newline();
            printer.attr(matcher);
            printer.text(" -> ");
            printer.attr(action);
        });
        printer.indent(-2);
    },
};

/// `all`, `0, 1` or `except(0, 1)`.
pub const POSITIONS: Directive = Directive {
    name: "Positions",
    parse: |parser, slots| {
        let is_all = parser.take("all");
        let is_inverted = !is_all && parser.take("except");
        let delimiter = if is_inverted { Delimiter::Parens } else { Delimiter::None };
        let positions = if is_all { Vec::new() } else { list(parser, delimiter, |parser| parser.integer())? };
        slots[0].attr = Some(Attr::int_array(Type::I64, &positions));
        (slots[1].attr, slots[2].attr) = (is_inverted.then_some(Attr::UNIT), is_all.then_some(Attr::UNIT));
        Ok(())
    },
    print: |printer, _, slots| {
        if slots[2].attr.is_some() {
            return printer.text("all");
        }
        let (open, close) = if slots[1].attr.is_some() { ("except(", ")") } else { ("", "") };
        printer.text(open);
        separated(printer, slots[0].attr.and_then(I64Array::read).unwrap_or_default(), |printer, at| {
            write!(printer, "{at}")
        });
        printer.text(close);
    },
};

/// `(operand) -> results`, or only the operand's type if there are no results.
pub const TYPE_OR_SIGNATURE: Directive = Directive {
    name: "TypeOrSignature",
    parse: |parser, slots| {
        let ty = parser.ty()?;
        (slots[0].types, slots[1].types) = match ty.signature() {
            Some((inputs, results)) => (inputs.into(), results.into()),
            None => ([ty][..].into(), Types::new()),
        };
        Ok(())
    },
    print: |printer, _, slots| match &slots[1].types[..] {
        [] => printer.types(&slots[0].types),
        results => printer.functional_type(&slots[0].types, results),
    },
};

/// `(operand) -> result`, where all results have that one type.
pub const SHARED_RESULT: Directive = Directive {
    name: "SharedResult",
    parse: |parser, slots| {
        let start = parser.position();
        let (&[input], &[result]) = signature(parser)? else {
            return Err(parser.error_at(start, &"expects a trailing functional type with one argument and one result"));
        };
        slots[0].types.push(input);
        slots[1..].iter_mut().for_each(|slot| slot.types.push(result));
        Ok(())
    },
    print: |printer, _, slots| printer.functional_type(&slots[0].types, &slots[1].types),
};

/// `[4, [8], %size]`, in which an inner pair of brackets marks a size as scalable.
pub const SCALABLE_SIZES: Directive = Directive {
    name: "ScalableSizes",
    parse: parse_scalable_sizes,
    print: |printer, _, slots| {
        let sizes = slots[1].attr.and_then(I64Array::read).unwrap_or_default();
        let mut values = slots[0].values.clone();
        let scalable = slots[2].attr.and_then(BoolArray::read).unwrap_or_default();
        printer.text("[");
        separated(printer, sizes.iter().enumerate(), |printer, (index, &size)| {
            let delimiter =
                if scalable.get(index).is_some_and(|&flag| flag != 0) { Delimiter::Squares } else { Delimiter::None };
            print_index_list(printer, delimiter, &[size], values.clone());
            if size == DYNAMIC {
                values.next();
            }
        });
        printer.text("]");
    },
};

fn parse_scalable_sizes(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    let mut operands = Operands::new();
    let entries = list(parser, Delimiter::Squares, |parser| {
        let is_scalable = parser.take("[");
        let operand = parser.take_operand()?;
        operands.extend(operand);
        let size = if operand.is_some() { DYNAMIC } else { parser.integer()? };
        if is_scalable {
            parser.expect("]")?;
        }
        Ok((size, i64::from(is_scalable)))
    })?;
    let (sizes, scalable): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    slots[0].operands = operands;
    (slots[1].attr, slots[2].attr) =
        (Some(Attr::int_array(Type::I64, &sizes)), Some(Attr::int_array(Type::I1, &scalable)));
    Ok(())
}

/// `*(%sizes)` for one handle that holds them all, or else `[4, %size]`.
pub const PACKED_SIZES: Directive = Directive {
    name: "PackedSizes",
    parse: |parser, slots| {
        if parser.take("*") {
            slots[0].operands = parser.operands(Delimiter::Parens)?;
            slots[2].attr = Some(I64Array::write(&[]));
        } else {
            let (operands, sizes) = parse_index_list(parser, Delimiter::Squares)?;
            (slots[1].operands, slots[2].attr) = (operands, Some(sizes));
        }
        Ok(())
    },
    print: |printer, _, slots| {
        if slots[0].values.is_empty() {
            let sizes = slots[2].attr.and_then(I64Array::read).unwrap_or_default();
            return print_index_list(printer, Delimiter::Squares, sizes, slots[1].values.clone());
        }
        printer.text("*(");
        printer.values(slots[0].values.clone());
        printer.text(")");
    },
};
