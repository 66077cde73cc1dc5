//! The buffers that a kernel has for each block and for each thread. They are the last arguments of its body.

use passlab_core::function::attributes_at;
use passlab_ir::text::{Argument, Delimiter, OpParser, OpPrinter, Parsed, list, separated};
use passlab_ir::{Attr, NamedAttr, Op, OpState, PropertyKind, Type, Values, Verified, ensure, enum_attr};

enum_attr! {
    /// Who shares a buffer.
    pub AddressSpace "GPU address space": Angled("gpu.address_space") {
        Global = 1 "global", Workgroup = 2 "workgroup", Private = 3 "private",
    }
}

/// The attribute that says how many of the buffers belong to the block. The rest are private.
pub const WORKGROUP_COUNT: &str = "workgroup_attributions";

/// For each kind of buffer, its keyword and the property of `gpu.func` that holds the attributes of each.
pub(super) const KINDS: [(&str, &str); 2] =
    [("workgroup", "workgroup_attrib_attrs"), ("private", "private_attrib_attrs")];

pub(super) fn workgroup_count(op: Op<'_>) -> usize {
    op.attr(WORKGROUP_COUNT).and_then(Attr::as_i64).map_or(0, |count| count.clamp(0, i64::from(u16::MAX)) as usize)
}

/// The block's buffers and the thread's, for an op whose body has `leading` other arguments.
pub(super) fn attributions(op: Op<'_>, leading: usize) -> [Values<'_>; 2] {
    let arguments = op.region(0).entry().map_or(op.results().slice(..0), |entry| entry.arguments());
    let start = leading.min(arguments.len());
    let middle = (start + workgroup_count(op)).min(arguments.len());
    [arguments.slice(start..middle), arguments.slice(middle..)]
}

/// `workgroup(%a : type) private(%b : type)`, where both parts are optional.
pub(super) fn parse(parser: &mut dyn OpParser, state: &mut OpState, arguments: &mut Vec<Argument>) -> Parsed {
    for (index, (keyword, property)) in KINDS.into_iter().enumerate() {
        let buffers = match parser.take(keyword) {
            true => list(parser, Delimiter::Parens, |parser| parser.argument(true))?,
            false => Vec::new(),
        };
        if index == 0 {
            state.set(WORKGROUP_COUNT, Attr::integer(Type::I64, buffers.len() as i64));
        }
        if buffers.iter().any(|buffer| !buffer.attributes.is_empty()) {
            if state.def.property_index(property).is_none() {
                return Err(parser.error(&"only the buffers of a gpu.func take attributes"));
            }
            let each: Vec<_> =
                buffers.iter().map(|buffer| Attr::dictionary(buffer.attributes.iter().copied())).collect();
            state.set(property, Attr::array(&each));
        }
        arguments.extend(buffers);
    }
    Ok(())
}

pub(super) fn print(printer: &mut dyn OpPrinter, op: Op<'_>, leading: usize) {
    for ((keyword, property), buffers) in KINDS.into_iter().zip(attributions(op, leading)) {
        if buffers.is_empty() {
            continue;
        }
        write!(printer, " {keyword}(");
        separated(printer, buffers.enumerate(), |printer, (index, buffer)| {
            let attributes: &[NamedAttr] = attributes_at(op, property, index);
            printer.value(buffer);
            printer.text(" : ");
            printer.ty(buffer.ty());
            printer.dictionary(attributes);
        });
        printer.text(")");
    }
}

pub(super) fn verify(op: Op<'_>, leading: usize) -> Verified {
    let spaces = [AddressSpace::Workgroup, AddressSpace::Private];
    for (((keyword, _), space), buffers) in KINDS.into_iter().zip(spaces).zip(attributions(op, leading)) {
        for ty in buffers.types() {
            ensure!(op, ty.is_ranked_memref(), "expected memref type in attribution");
            let stated = ty.memory_space().and_then(AddressSpace::read);
            ensure!(op, stated.is_none_or(|stated| stated == space), "expected memory space {keyword} in attribution");
        }
    }
    Ok(())
}
