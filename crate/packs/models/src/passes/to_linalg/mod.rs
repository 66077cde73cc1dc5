//! `tosa-to-linalg`: the ops that become a `linalg.generic` or a `linalg.reduce`.

mod cast;
mod elementwise;
mod fourier;
mod movement;
mod reduce;
mod rescale;
mod resize;
mod scalar;

use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::{Legality, Mode};

use super::{LOWERED, Lowerings};
use crate::tosa::{
    self, ApplyScale, ArgMax, Concat, Const, ConstShape, Fft2D, Gather, Identity, If, Pad, ReduceAll, ReduceAny,
    ReduceMax, ReduceMin, ReduceProduct, ReduceSum, Rescale, Reshape, Resize, Reverse, Rfft2D, Slice, Table, Tile,
    While, Yield,
};

pass! {
    /// Lowers the elementwise ops and the reductions of `tosa` to `linalg`. Run `tosa-to-linalg-named` first.
    pub struct TosaToLinalg: "tosa-to-linalg" {
        /// Has no effect on this pass, as in mlir-opt.
        aggressive_reduce_constant: bool = false,
        /// Has no effect on this pass, as in mlir-opt.
        disable_tosa_decompositions: bool = false,
    }
    anchor: Anchor::Function,
    counters: [LOWERED],
}

impl Pass for TosaToLinalg {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let mut lowerings = Lowerings::new();
        lowerings.0.target.dialect(&tosa::DIALECT, Legality::Illegal).others(Legality::Legal);
        for kept in [&ApplyScale, &Concat, &Const, &ConstShape, &If, &Pad, &Reshape, &Slice, &While, &Yield] {
            lowerings.0.target.op(kept, Legality::Legal);
        }
        for root in scalar::ops() {
            lowerings.add(root, "PointwiseConverter", elementwise::lower);
        }
        for root in [&ReduceAll, &ReduceAny, &ReduceMax, &ReduceMin, &ReduceProduct, &ReduceSum] {
            lowerings.add_plain(root, "ReduceConverter", reduce::reduction);
        }
        lowerings.add_plain(&ArgMax, "ArgMaxConverter", reduce::argmax);
        lowerings.add_plain(&Identity, "IdentityNConverter", movement::identity);
        lowerings.add_plain(&Gather, "GatherConverter", movement::gather);
        lowerings.add_plain(&Reverse, "ReverseConverter", movement::reverse);
        lowerings.add_plain(&Tile, "TileConverter", movement::tile);
        lowerings.add_plain(&Table, "TableConverter", rescale::table);
        lowerings.add_plain(&Rescale, "RescaleConverter", rescale::rescale);
        lowerings.add_plain(&Resize, "GenericResizeConverter", resize::lower);
        lowerings.add(&Fft2D, "FFT2dConverter", fourier::lower);
        lowerings.add(&Rfft2D, "RFFT2dConverter", fourier::lower);
        lowerings.apply(cx, Mode::Full)
    }
}
