//! `lower-affine`.

pub mod arithmetic;
mod control;
pub mod expand;
mod indices;
mod memory;

use std::cell::{Cell, RefCell};

use crate::vector;
use passlab_core::arith;
use passlab_core::builtin;
use passlab_core::memref;
use passlab_core::scf;
use passlab_ir::{Diagnostic, OpDef, OpId, Rewriter, Type, Types, ValueIds};
use passlab_loops::affine;
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::{Conversion, Converted, Converter, Legality, Mode, TypeConverter};

pass! {
    /// Turns affine ops into `scf` loops, `memref` accesses and `arith` index arithmetic.
    pub struct LowerAffinePass: "lower-affine" {}
    counters: [("num-lowered", "Number of affine ops lowered")],
}

/// What takes the place of an op's results, or why it cannot be lowered. A failed lowering has changed nothing.
type Lowered = Result<ValueIds, &'static str>;
type Lowering = fn(&mut Rewriter<'_>, OpId) -> Lowered;

static LOWERINGS: &[(&OpDef, &str, Lowering)] = &[
    (&affine::Apply, "AffineApplyLowering", arithmetic::lower_evaluation),
    (&affine::Min, "AffineMinLowering", arithmetic::lower_evaluation),
    (&affine::Max, "AffineMaxLowering", arithmetic::lower_evaluation),
    (&affine::For, "AffineForLowering", control::lower_for),
    (&affine::If, "AffineIfLowering", control::lower_if),
    (&affine::Parallel, "AffineParallelLowering", control::lower_parallel),
    (&affine::Load, "AffineLoadLowering", memory::lower_access),
    (&affine::Store, "AffineStoreLowering", memory::lower_access),
    (&affine::VectorLoad, "AffineVectorLoadLowering", memory::lower_access),
    (&affine::VectorStore, "AffineVectorStoreLowering", memory::lower_access),
    (&affine::Prefetch, "AffinePrefetchLowering", memory::lower_prefetch),
    (&affine::DmaStart, "AffineDmaStartLowering", memory::lower_dma),
    (&affine::DmaWait, "AffineDmaWaitLowering", memory::lower_dma),
    (&affine::LinearizeIndex, "LowerLinearizeIndexOps", indices::lower_linearize),
    (&affine::DelinearizeIndex, "LowerDelinearizeIndexOps", indices::lower_delinearize),
];

impl Pass for LowerAffinePass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let mut conversion = Conversion::new(Progress::default(), &builtin::UnrealizedCast);
        for dialect in [&arith::DIALECT, &memref::DIALECT, &scf::DIALECT, &vector::DIALECT] {
            conversion.target.dialect(dialect, Legality::Legal);
        }
        for &(def, name, _) in LOWERINGS {
            conversion.add(def, name, lower);
        }
        let outcome = conversion.apply(cx.body_mut(), Mode::Partial);
        cx.count("num-lowered", conversion.types.lowered.get());
        conversion.types.errors.take().into_iter().for_each(|error| cx.emit(error));
        outcome.map(drop).map_err(|error| cx.fail(error))
    }
}

#[derive(Default)]
struct Progress {
    lowered: Cell<usize>,
    /// Why some ops had to stay.
    errors: RefCell<Vec<Diagnostic>>,
}

impl TypeConverter for Progress {
    fn convert(&self, ty: Type) -> Option<Types> {
        Some(Types::from_elem(ty, 1))
    }
}

fn lower(converter: &mut Converter<'_, Progress>, op: OpId) -> Option<Converted> {
    let (.., lowering) = LOWERINGS.iter().find(|(def, ..)| converter.op(op).is(def))?;
    let progress = converter.types;
    let location = converter.location();
    let report = |reason| progress.errors.borrow_mut().push(Diagnostic::error(location, reason));
    let values = lowering(converter, op).map_err(report).ok()?;
    progress.lowered.update(|count| count + 1);
    Some(Converted::Values(values))
}
