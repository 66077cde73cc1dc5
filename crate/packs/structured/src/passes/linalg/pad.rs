//! `convert-tensor-to-linalg`.

use passlab_core::arith;
use passlab_core::indexing::{Slice, make_constants_static, mixed};
use passlab_ir::{DYNAMIC, Dialect, Mapping, Op, OpId, Pattern, Position, Rewriter, Traits, Type, Value, ValueIds};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};

use crate::linalg::{self, Fill, NamedOp};
use crate::passes::drivers::Lowering;
use crate::tensor::{self, Empty, Generate, Pad};

pass! {
    /// Writes each `tensor.pad` as a tensor full of padding, with the source inserted.
    pub struct ConvertTensorToLinalgPass: "convert-tensor-to-linalg" {}
    anchor: Anchor::op("builtin.module"),
    counters: super::COUNTERS,
}

impl Pass for ConvertTensorToLinalgPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        LOWERING.run(cx);
        Ok(())
    }
}

const NAME: &str = "DecomposePadOpPattern";
static LOWERING: Lowering = Lowering { name: NAME, applies_to: |op| op.is(&Pad), also_folds, lower };
pub static DECOMPOSE_PAD: &[Pattern] =
    &[Pattern::new(NAME, |rewriter, op| LOWERING.replace(rewriter, op)).rooted_at(&Pad)];

fn also_folds(op: Op<'_>) -> bool {
    let is_target = |dialect: &Dialect| {
        [&arith::DIALECT, &linalg::DIALECT, &tensor::DIALECT].iter().any(|&it| std::ptr::eq(it, dialect))
    };
    !op.def().dialect.is_some_and(is_target) && !op.is_stub() && !op.has(Traits::CONSTANT_LIKE)
}

fn lower(rewriter: &mut Rewriter<'_>, op: OpId) -> ValueIds {
    let pad = rewriter.view::<Pad>(op);
    let source = pad.source().id();
    let ty = pad.result().ty();
    let mut low = mixed(pad.static_low(), pad.low());
    let mut high = mixed(pad.static_high(), pad.high());
    for amounts in [&mut low, &mut high] {
        make_constants_static(rewriter, amounts, |amount| amount >= 0);
    }
    let padding = tensor::uniform_padding(pad);
    let inner_constant =
        padding.and_then(Value::defining_op).filter(|maker| pad.is_ancestor_of(*maker)).map(|it| it.id());
    let padding = padding.map(Value::id);

    let mut sizes = ValueIds::new();
    for (dimension, _) in ty.shape().unwrap_or_default().iter().enumerate().filter(|&(_, &size)| size == DYNAMIC) {
        let inner = tensor::size_of(rewriter, source, dimension);
        let mut size = arith::value_of(rewriter, inner, Type::INDEX);
        for amount in [low[dimension], high[dimension]] {
            let amount = arith::value_of(rewriter, amount, Type::INDEX);
            size = arith::AddI::builder(rewriter).lhs(size).rhs(amount).create_folded();
        }
        sizes.push(size);
    }
    let empty = Empty::builder(rewriter).dynamic_sizes(&sizes).result(ty).create_value();
    inner_constant.into_iter().for_each(|constant| rewriter.move_op(constant, Position::Before(op)));
    let filled =
        padding.and_then(|value| NamedOp::new(&Fill, &[value], empty).create_value(rewriter)).unwrap_or_else(|| {
            let generate = Generate::builder(rewriter).dynamic_extents(&sizes).result(ty).create();
            let [from, to] = [op, generate].map(|owner| rewriter.op(owner).region(0).id());
            rewriter.clone_region(from, to, None, &mut Mapping::default());
            rewriter.op(generate).result(0).id()
        });
    let slice = Slice { offsets: low, ..tensor::leading_slice(tensor::sizes_of(rewriter, source)) };
    ValueIds::from_elem(tensor::build_insert_slice(rewriter, source, filled, &slice).value(), 1)
}
