//! Lowers `vector.contract` and `vector.outerproduct`.
//!
//! A product of matrices, or of a matrix and a vector, is lowered whole, in the way that was asked for. Any other
//! contraction loses one dimension at a time, until it is one of those or a dot product.

mod matrix;
mod outer;
mod peel;
pub mod recognize;

pub use outer::OUTER_PRODUCT;
use passlab_core::arith;
use passlab_ir::{AffineExpr, AffineMap, Attr, OpId, Pattern, Rewriter, Type, ValueId, require};
use passlab_pass::option_enum;
use passlab_structured::vector::shape::{is_scalable, rank};
use passlab_structured::vector::{CombiningKind, Contract, IteratorType, masking};

use crate::build::{SCALABLE_ROWS, VectorBuilder, outside_mask, replace, under_mask};

option_enum! {
    /// What a contraction of matrices becomes.
    pub enum ContractLowering {
        Dot = "dot",
        Intrinsic = "llvmintr",
        OuterProduct = "outerproduct",
        ParallelArith = "parallelarith",
    }
}

/// The intrinsic belongs to the `llvm` dialect, so its pattern is not among these.
pub fn patterns(lowering: ContractLowering) -> Vec<Pattern> {
    let lower: fn(&mut Rewriter<'_>, OpId) -> Option<()> = match lowering {
        ContractLowering::Dot => lower_by_dot_products,
        ContractLowering::Intrinsic => |rewriter, op| lower(rewriter, op, |_, _| None),
        ContractLowering::OuterProduct => |rewriter, op| lower(rewriter, op, matrix::to_outer_products),
        ContractLowering::ParallelArith => |rewriter, op| lower(rewriter, op, matrix::to_elementwise),
    };
    vec![Pattern::new("ContractionOpLowering", lower).rooted_at(&Contract)]
}

/// Gives the contraction's value, or changes nothing.
type Lowering = fn(&mut Rewriter<'_>, &Contraction) -> Option<ValueId>;

fn lower(rewriter: &mut Rewriter<'_>, op: OpId, whole: Lowering) -> Option<()> {
    let (root, mask) = outside_mask(rewriter, op);
    let contraction = Contraction { mask, ..Contraction::of(rewriter.view(op))? };
    let result = whole(rewriter, &contraction).or_else(|| peel::one_dimension(rewriter, &contraction))?;
    replace(rewriter, root, result)
}

fn lower_by_dot_products(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.view::<Contract>(op);
    let ty = view.result().ty();
    if is_scalable(ty) && masking(view.op).is_none() && rank(ty) <= 2 && view.iterator_types().len() == rank(ty) + 1 {
        view.depart(&SCALABLE_ROWS);
    }
    lower(rewriter, op, matrix::to_dot_products)
}

/// An operand of a contraction.
#[derive(Clone)]
pub struct Factor {
    pub value: ValueId,
    /// The iterator that each dimension follows.
    pub iterators: Vec<usize>,
}

impl Factor {
    pub fn dim_of(&self, iterator: usize) -> Option<usize> {
        self.iterators.iter().position(|&own| own == iterator)
    }
}

/// What a contraction is made of, to make another from.
#[derive(Clone)]
pub struct Contraction {
    pub lhs: Factor,
    pub rhs: Factor,
    pub accumulator: Factor,
    pub iterators: Vec<IteratorType>,
    pub kind: CombiningKind,
    /// That of the `vector.mask` around it, with a dimension for each iterator.
    pub mask: Option<ValueId>,
    /// The type of the result, and of the accumulator.
    pub ty: Type,
}

impl Contraction {
    pub fn of(contract: Contract<'_>) -> Option<Self> {
        let factor = |index: usize| {
            let results = contract.indexing_maps()[index].as_affine_map()?.results.iter();
            let iterators = results.map(|result| Some(result.as_dim()? as usize)).collect::<Option<_>>()?;
            Some(Factor { value: contract.operand(index).id(), iterators })
        };
        Some(Self {
            lhs: factor(0)?,
            rhs: factor(1)?,
            accumulator: factor(2)?,
            iterators: contract.iterator_types(),
            kind: contract.kind(),
            mask: None,
            ty: contract.result().ty(),
        })
    }

    /// Holds for a sum of products that all have the result's element type.
    pub fn require_plain_sum(&self, rewriter: &Rewriter<'_>) -> Option<()> {
        let element = self.ty.element_or_self();
        require!(rewriter.type_of(self.lhs.value).element() == Some(element), "the result has another element type");
        require!(self.kind == CombiningKind::Add, "the products are not added");
        require!(self.kind.arith_op(element).is_some(), "the elements are not numbers");
        Some(())
    }

    pub fn create(&self, rewriter: &mut Rewriter<'_>) -> ValueId {
        let map = |factor: &Factor| {
            let results = factor.iterators.iter().map(|&iterator| AffineExpr::dim(iterator as u32)).collect();
            Attr::affine_map(&AffineMap::new(self.iterators.len() as u32, 0, results))
        };
        let ty = rewriter.type_of(self.accumulator.value);
        let new = Contract::builder(rewriter).lhs(self.lhs.value).rhs(self.rhs.value).acc(self.accumulator.value);
        let new = new.indexing_maps(&[&self.lhs, &self.rhs, &self.accumulator].map(map));
        let result = new.iterator_types(self.iterators.clone()).result(ty).create_value();
        under_mask(rewriter, result, self.mask)
    }
}

fn multiply(rewriter: &mut Rewriter<'_>, lhs: ValueId, rhs: ValueId) -> ValueId {
    let is_float = rewriter.type_of(lhs).element_or_self().is_float();
    arith::binary(rewriter, if is_float { &arith::MulF } else { &arith::MulI }, lhs, rhs)
}

pub fn add(rewriter: &mut Rewriter<'_>, lhs: ValueId, rhs: ValueId) -> ValueId {
    let is_float = rewriter.type_of(lhs).element_or_self().is_float();
    arith::binary(rewriter, if is_float { &arith::AddF } else { &arith::AddI }, lhs, rhs)
}
