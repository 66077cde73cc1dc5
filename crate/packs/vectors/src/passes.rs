//! The passes, each of which applies some sets of patterns.

use passlab_core::bodies::apply_patterns;
use passlab_ir::{OpDef, Pattern};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use passlab_structured::vector::{
    CompressStore, CreateMask, ExpandLoad, ExtractStridedSlice, Gather, Mask, MaskedLoad, MaskedStore, Scatter,
    Transpose,
};

use crate::multi_reduction::{self, Strategy};
use crate::to_scf::{self, Options};
use crate::{masked, transfer};

/// The canonicalization patterns that settle masks and transposes ahead of a lowering.
pub fn simplifications() -> Vec<Pattern> {
    let wanted: [(&'static OpDef, &str); 10] = [
        (&Mask, UNMASK),
        (&CreateMask, "CreateMaskFolder"),
        (&MaskedLoad, "MaskedLoadFolder"),
        (&MaskedStore, "MaskedStoreFolder"),
        (&Gather, "GatherFolder"),
        (&Scatter, "ScatterFolder"),
        (&ExpandLoad, "ExpandLoadFolder"),
        (&CompressStore, "CompressStoreFolder"),
        (&ExtractStridedSlice, "StridedSliceConstantMaskFolder"),
        (&Transpose, "TransposeFolder"),
    ];
    wanted.map(|(def, name)| canonical(def, name)).into()
}

/// mlir-opt does this in a fold, and so in every pass that applies patterns.
const UNMASK: &str = "UnmaskAllTrue";

fn canonical(def: &'static OpDef, name: &str) -> Pattern {
    def.patterns.iter().find(|pattern| pattern.name == name).expect("the op has this pattern").rooted_at(def)
}

pass! {
    /// Gives each transfer and gather inside a `vector.mask` that mask as its own.
    pub struct LowerVectorMaskPass: "lower-vector-mask" {}
    anchor: Anchor::op("func.func"),
}

impl Pass for LowerVectorMaskPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let canonical = Mask.patterns.iter().map(|pattern| pattern.rooted_at(&Mask));
        apply_patterns(cx, &masked::PATTERNS.iter().copied().chain(canonical).collect::<Vec<_>>());
        Ok(())
    }
}

pass! {
    /// Lowers `vector.multi_reduction` to elementwise ops, or to reductions of one dimension.
    pub struct LowerVectorMultiReduction: "lower-vector-multi-reduction" {
        /// Whether the kept or the reduced dimensions go last.
        lowering_strategy: Strategy = Strategy::InnerParallel,
    }
    anchor: Anchor::op("func.func"),
}

impl Pass for LowerVectorMultiReduction {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        apply_patterns(
            cx,
            &[vec![canonical(&Mask, UNMASK)], multi_reduction::patterns(self.lowering_strategy)].concat(),
        );
        Ok(())
    }
}

pass! {
    /// Lowers transfers of several dimensions, strided transfers and the printing of vectors to `scf` loops.
    pub struct ConvertVectorToSCF: "convert-vector-to-scf" {
        /// Write out each row, rather than loop over a buffer on the stack.
        full_unroll: bool = false,
        /// Also turn the write of a transposed scalable vector into a loop.
        lower_scalable: bool = false,
        /// Also lower transfers on tensors.
        lower_tensors: bool = false,
        /// The rank at which a transfer is left as it is.
        target_rank: u32 = 1,
    }
}

impl Pass for ConvertVectorToSCF {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let options = Options {
            unrolls: self.full_unroll,
            lowers_scalable: self.lower_scalable,
            lowers_tensors: self.lower_tensors,
            target_rank: self.target_rank as usize,
        };
        apply_patterns(cx, &[&[canonical(&Mask, UNMASK)], transfer::PERMUTATIONS].concat());
        to_scf::with_patterns(options, |patterns| apply_patterns(cx, patterns));
        Ok(())
    }
}
