//! Evaluating `tensor.generate` and `tensor.pad` on constants.

use passlab_core::arith;
use passlab_core::indexing::{known, mixed};
use passlab_ir::{Attr, Dense, FoldResult, OpId, Pattern, Rewriter, require};
use passlab_structured::tensor::{self, Generate, Pad};

/// A few characters of padding should not fill the memory.
const MAX_BYTES: u64 = 1 << 28;

pub static AS_CONSTANT: &[Pattern] = &[GENERATE, pad::<false>()];
/// Also where the unpadded constant has to stay.
pub static AS_CONSTANT_AGGRESSIVELY: &[Pattern] = &[GENERATE, pad::<true>()];

const GENERATE: Pattern = Pattern::new("GenerateToConstant", generate_to_constant).rooted_at(&Generate);

const fn pad<const COPIES: bool>() -> Pattern {
    Pattern::new("PadOpToConstant", |rewriter, op| pad_to_constant(rewriter, op, COPIES)).rooted_at(&Pad)
}

fn generate_to_constant(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let generate = rewriter.view::<Generate>(id);
    let ty = generate.result().ty();
    require!(ty.has_static_shape(), "the shape is not static");
    let element = generate.elements().entry()?.last_op()?.operand(0).constant().filter(|it| it.is_number())?;
    let constant = arith::constant(rewriter, Attr::splat(ty, element));
    rewriter.replace_op(id, &[constant]);
    Some(())
}

fn pad_to_constant(rewriter: &mut Rewriter<'_>, id: OpId, copies: bool) -> Option<()> {
    let pad = rewriter.view::<Pad>(id);
    require!(pad.nofold().is_none(), "the pad is marked nofold");
    let source = pad.source().constant()?.as_dense()?;
    let padding = tensor::uniform_padding(pad)?.constant().filter(|it| it.is_number())?;
    require!(copies || pad.source().has_one_use(), "the constant has other uses");
    let amounts = |list: Vec<FoldResult>| {
        list.into_iter().map(|amount| known(rewriter, amount).filter(|&it| it >= 0)).collect::<Option<Vec<_>>>()
    };
    let low = amounts(mixed(pad.static_low(), pad.low()))?;
    let high = amounts(mixed(pad.static_high(), pad.high()))?;
    let inner = source.ty().shape()?;
    let size = |at: usize| inner[at].checked_add(low[at])?.checked_add(high[at]);
    let outer = (0..inner.len()).map(size).collect::<Option<Vec<_>>>()?;
    let declared = pad.result().ty();
    let ty = declared.with_shape(&outer);
    require!(ty.has_shape_compatible_with(declared), "the result has another shape than the padding gives");

    let mut element = Vec::new();
    Dense::encode(padding, &mut element);
    let count = ty.element_count()?;
    require!(count.saturating_mul(element.len() as u64) <= MAX_BYTES, "the constant would be too large");
    let mut data = element.repeat(count as usize);
    for index in 0..source.count() as usize {
        let (mut rest, mut place, mut stride) = (index as i64, 0, 1);
        for at in (0..inner.len()).rev() {
            place += (rest % inner[at] + low[at]) * stride;
            rest /= inner[at];
            stride *= outer[at];
        }
        data[place as usize * element.len()..][..element.len()].copy_from_slice(source.element_bytes(index));
    }
    let constant = arith::constant(rewriter, Attr::dense_from_bytes(ty, &data));
    let value = tensor::cast_unless_same(rewriter, constant, declared);
    rewriter.replace_op(id, &[value]);
    Some(())
}
