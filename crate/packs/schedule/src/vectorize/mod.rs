//! Turns ops on tensors and memrefs into ops on vectors, and tidies the transfers that this makes.

mod convolution;
mod copies;
mod extract;
mod generic;
pub mod hoist;
mod lanes;
pub mod pads;
mod relayout;
mod transfers;

pub use copies::COPIES;
use passlab_ir::{OpId, Rewriter};
use passlab_structured::linalg::{Pack, Structured, Unpack};
use passlab_structured::tensor::{InsertSlice, Pad};
use passlab_structured::vector::shape::Dim;

/// The error says why the op cannot be vectorized. It is then unchanged.
pub type Vectorized<T = ()> = Result<T, &'static str>;

#[derive(Default)]
pub struct Options {
    /// The shape of the vectors. Without it, the op's own static shape.
    pub sizes: Vec<Dim>,
    /// Allow a `tensor.extract` with several indices in a body.
    pub gathers_from_any_rank: bool,
    /// The user's word that each dynamic size is the vector's, so that it needs no mask.
    pub assumes_sizes: bool,
    /// Make a contraction a `vector.contract`, and not a product and a reduction.
    pub names_contractions: bool,
    /// Join the width and the channels of a depthwise convolution into one dimension.
    pub flattens_depthwise: bool,
}

/// A vector of more lanes is of no use, and would only take memory where it is a constant.
const MOST_LANES: i64 = 1 << 32;

fn ensure(holds: bool, otherwise: &'static str) -> Vectorized {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// The vectors' shape for an iteration space: `sizes` if there are any and they cover it, and else its own.
fn shape_for(space: &[i64], sizes: &[Dim]) -> Vectorized<Vec<Dim>> {
    let shape = if sizes.is_empty() { space.iter().copied().map(Dim::fixed).collect() } else { sizes.to_vec() };
    ensure(shape.len() == space.len(), "there is not one vector size for each loop")?;
    ensure(shape.iter().all(|dim| dim.size != passlab_ir::DYNAMIC), "a dynamic shape needs vector sizes")?;
    let lanes = shape.iter().try_fold(1_i64, |count, dim| count.checked_mul(dim.size).filter(|_| dim.size > 0));
    ensure(lanes.is_some_and(|lanes| lanes <= MOST_LANES), "the vectors would be empty or too large")?;
    ensure(shape.iter().zip(space).all(|(dim, &size)| size <= dim.size), "a vector size is less than its loop's")?;
    Ok(shape)
}

pub const OTHER_OP: &str = "only structured ops, pads, packs, unpacks and insertions of slices can be vectorized";

pub fn vectorize(rewriter: &mut Rewriter<'_>, op: OpId, options: &Options) -> Vectorized {
    let view = rewriter.op(op);
    match () {
        () if view.is(&Pad) => pads::vectorize(rewriter, op, &options.sizes),
        () if view.is(&Pack) => relayout::pack(rewriter, op, &options.sizes),
        () if view.is(&Unpack) => relayout::unpack(rewriter, op, &options.sizes),
        () if view.is(&InsertSlice) => copies::insert_slice(rewriter, op, &options.sizes),
        () if view.cast::<Structured>().is_none() => Err(OTHER_OP),
        () if convolution::has_window(rewriter.view(op)) => convolution::vectorize(rewriter, op, options),
        () => generic::vectorize(rewriter, op, options),
    }
}
