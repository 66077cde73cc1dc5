//! Taking dimensions of size 1 from a tensor or a memref, and putting them back.

use passlab_core::indexing::{Reassociation, dropped_dimensions};
use passlab_core::{arith, memref};
use passlab_ir::{Attr, DYNAMIC, FoldResult, Rewriter, ValueId};

use crate::linalg::shape_of;
use crate::tensor;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    Reshapes,
    Slices,
}

/// Each dropped dimension joins the kept one before it, or else the first.
fn groups(dropped: &[bool]) -> Reassociation {
    let kept = (0..dropped.len()).filter(|&dimension| !dropped[dimension]);
    let starts: Vec<_> = kept.enumerate().map(|(at, start)| if at == 0 { 0 } else { start }).collect();
    let ends = starts.iter().skip(1).copied().chain([dropped.len()]);
    Reassociation { groups: starts.iter().zip(ends).map(|(&start, end)| start..end).collect() }
}

fn memref_sizes(rewriter: &mut Rewriter<'_>, buffer: ValueId) -> Vec<FoldResult> {
    let shape = shape_of(rewriter.value(buffer).ty());
    let size = |(dimension, &size): (i64, &i64)| match size {
        DYNAMIC => {
            let index = arith::index_constant(rewriter, dimension);
            memref::Dim::builder(rewriter).source(buffer).index(index).create_folded().into()
        }
        _ => Attr::index(size).into(),
    };
    (0..).zip(shape).map(size).collect()
}

impl Strategy {
    pub fn reduce(self, rewriter: &mut Rewriter<'_>, value: ValueId, dropped: &[bool]) -> Option<ValueId> {
        let ty = rewriter.value(value).ty();
        let shape = memref::without_dropped(shape_of(ty).iter().copied(), dropped);
        Some(match (self, ty.is_tensor()) {
            (Self::Reshapes, true) => tensor::collapse(rewriter, value, &groups(dropped)),
            (Self::Reshapes, false) => memref::CollapseShape::builder(rewriter)
                .source(value)
                .result(ty.with_shape(&shape))
                .with_attribute(memref::CollapseShape::key().reassociation(), groups(dropped).attr())
                .create_value(),
            (Self::Slices, true) => {
                let slice = tensor::leading_slice(tensor::sizes_of(rewriter, value));
                tensor::build_extract_slice(rewriter, value, &slice, &shape).folded()
            }
            (Self::Slices, false) => {
                let slice = tensor::leading_slice(memref_sizes(rewriter, value));
                let reduced = memref::subview_type(ty, &slice, &dropped_dimensions(shape_of(ty), &shape)?)?;
                memref::build_subview(rewriter, value, &slice, reduced).folded()
            }
        })
    }

    /// The tensor under the type of `model`, into which a slice is inserted.
    pub fn restore(self, rewriter: &mut Rewriter<'_>, value: ValueId, model: ValueId, dropped: &[bool]) -> ValueId {
        match self {
            Self::Reshapes => {
                tensor::expand_to(rewriter, value, &groups(dropped), shape_of(rewriter.value(model).ty()))
            }
            Self::Slices => {
                let slice = tensor::leading_slice(tensor::sizes_of(rewriter, model));
                tensor::build_insert_slice(rewriter, value, model, &slice).folded()
            }
        }
    }
}
