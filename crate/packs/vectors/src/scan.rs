//! Lowers `vector.scan` to a combination of one slice after another.

use passlab_ir::{OpId, Pattern, Rewriter, require};
use passlab_structured::vector::Scan;
use passlab_structured::vector::shape::{dims, rank, sizes};

use crate::build::{VectorBuilder, accumulate, indices_along};

pub static PATTERNS: &[Pattern] = &[Pattern::new("ScanToArithOps", lower).rooted_at(&Scan)];

fn lower(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let scan = rewriter.view::<Scan>(op);
    let [source, initial] = [scan.source().id(), scan.initial_value().id()];
    let [ty, initial_type] = [scan.source().ty(), scan.initial_value().ty()];
    let kind = scan.kind();
    let is_inclusive = scan.inclusive();
    let along = scan.reduction_dim() as usize;
    require!(kind.arith_op(ty.element_or_self()).is_some(), "the kind does not suit the elements");
    let steps = indices_along(*dims(ty).get(along)?)?;
    let mut offsets = vec![0; rank(ty)];
    let mut slice_sizes = sizes(ty).to_vec();
    slice_sizes[along] = 1;

    let mut result = rewriter.zero(ty);
    let mut last = None;
    for step in steps {
        offsets[along] = step;
        let input = rewriter.extract_slice(source, &offsets, &slice_sizes);
        let slice_type = rewriter.type_of(input);
        let output = match last {
            Some((last_input, last_output)) => {
                accumulate(rewriter, kind, last_output, if is_inclusive { input } else { last_input }, None)
            }
            None if is_inclusive => input,
            None if rank(initial_type) == 0 => rewriter.broadcast(initial, slice_type),
            None => rewriter.shape_cast(initial, &dims(slice_type)),
        };
        result = rewriter.insert_slice(output, result, &offsets);
        last = Some((input, output));
    }
    let (_, output) = last?;
    let total = if rank(initial_type) == 0 {
        let element = rewriter.extract(output, &[0]);
        rewriter.broadcast(element, initial_type)
    } else {
        rewriter.shape_cast(output, &dims(initial_type))
    };
    rewriter.replace_op(op, &[result, total]);
    Some(())
}
