//! The syntax of the transfers.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Parsed};
use passlab_ir::{AffineMap, Attr, OPERAND_SEGMENT_SIZES, Op, OpState, PropertyKind, Type};

use super::{Flags, Transfer, TransferWrite, is_trailing, mask_type, trailing_map};
use crate::vector::shape::{rank, sizes};

const MAP: &str = "permutation_map";
const IN_BOUNDS: &str = "in_bounds";

/// The map of a transfer that spells none.
fn default_map(base: Type, vector: Type) -> Option<AffineMap> {
    if base.rank() == Some(0) && sizes(vector) == [1] {
        return Some(AffineMap::constant(0));
    }
    trailing_map(base.rank()?, rank(vector).checked_sub(rank(base.element()?))?)
}

/// The types of the base and of the vector, and the map, which is filled in if the text has none.
fn parse_types(
    parser: &mut dyn OpParser,
    state: &mut OpState,
    is_write: bool,
) -> Parsed<(Type, Type, &'static AffineMap)> {
    let position = parser.position();
    parser.expect(":")?;
    let types = parser.types()?;
    let fail = |message: &str| parser.error_at(position, &message);
    let (base, vector) = match types[..] {
        [vector, base] if is_write => (base, vector),
        [base, vector] => (base, vector),
        _ => return Err(fail("requires two types")),
    };
    let is_storage = base.is_ranked_memref() || base.is_ranked_tensor();
    if !vector.is_vector() && (is_write || is_storage) {
        return Err(fail("requires vector type"));
    }
    if !is_storage {
        return Err(fail("requires memref or ranked tensor type"));
    }
    let map = state.get(MAP).or_else(|| Some(Attr::affine_map(&default_map(base, vector)?)));
    let map = map.ok_or_else(|| fail("expected a custom permutation_map when rank(source) != rank(destination)"))?;
    state.set(MAP, map);
    let map = map.as_affine_map().ok_or_else(|| fail("expected permutation_map to be an affine map"))?;
    if state.get(IN_BOUNDS).is_none() {
        state.set(IN_BOUNDS, Flags::write(vec![false; map.results.len()]));
    }
    Ok((base, vector, map))
}

pub(super) fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let is_write = state.def == &TransferWrite;
    let stored = if is_write { Some(parser.operand()?) } else { None };
    stored.map_or(Ok(()), |_| parser.expect(","))?;
    let source = parser.operand()?;
    let indices = parser.operands(Delimiter::Squares)?;
    let padding = if is_write { None } else { Some(parser.expect(",").and_then(|()| parser.operand())?) };
    let mask = if parser.take(",") { Some(parser.operand()?) } else { None };
    parser.attr_dict(state)?;
    let position = parser.position();
    let (base, vector, map) = parse_types(parser, state, is_write)?;
    let mut typed: Vec<_> = stored.map(|stored| (stored, vector)).into_iter().chain([(source, base)]).collect();
    typed.extend(indices.iter().map(|&index| (index, Type::INDEX)));
    typed.extend(padding.zip(base.element()));
    if let Some(mask) = mask {
        if base.element_or_self().is_vector() {
            return Err(parser.error_at(mask.name.range().start, &"does not support masks with vector element type"));
        }
        let mismatch = "expected the same rank for the vector and the results of the permutation map";
        typed.push((mask, mask_type(vector, map).ok_or_else(|| parser.error_at(position, &mismatch))?));
    }
    state.operands = typed.into_iter().map(|(operand, ty)| parser.resolve(operand, ty)).collect::<Parsed<_>>()?;
    let indices = indices.len() as i64;
    let masks = mask.is_some().into();
    state.set_operand_segments(&if is_write { [1, 1, indices, masks] } else { [1, indices, 1, masks] });
    state.result_types.extend(if is_write { base.is_tensor().then_some(base) } else { Some(vector) });
    Ok(())
}

pub(super) fn print(printer: &mut dyn OpPrinter, op: Op<'_>) {
    let Transfer { vector, base, indices, map, in_bounds, .. } = Transfer::of(op);
    let leading = 1 + usize::from(op.is(&TransferWrite));
    printer.text(" ");
    printer.values(op.operands().slice(..leading));
    printer.text("[");
    printer.values(indices.clone());
    printer.text("]");
    for operand in op.operands().slice(leading + indices.len()..) {
        printer.text(", ");
        printer.value(operand);
    }
    let implied = [(OPERAND_SEGMENT_SIZES, true), (MAP, is_trailing(map)), (IN_BOUNDS, !in_bounds.contains(&true))];
    printer.attr_dict(op, &implied.map(|(name, is_implied)| if is_implied { name } else { "" }));
    printer.text(" : ");
    printer.types(&if op.is(&TransferWrite) { [vector.ty(), base.ty()] } else { [base.ty(), vector.ty()] });
}
