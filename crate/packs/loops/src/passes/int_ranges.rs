//! `int-range-optimizations` and `arith-unsigned-when-equivalent`.

use passlab_core::arith::{self, CmpI, IntPredicate};
use passlab_core::bodies::{apply_patterns, for_each_body};
use passlab_interfaces::dataflow::Program;
use passlab_ir::{Op, OpDef, OpId, PatternWith, Position, Rewriter, RuleKind, Value, ValueId, require};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::{Patterns, try_pattern};

use crate::ranges::Ranges;

pass! {
    /// Replaces each integer whose range holds one number by that constant, and drops remainders that change nothing.
    pub struct ArithIntRangeOpts: "int-range-optimizations" {}
}

pass! {
    /// Replaces signed `arith` ops by unsigned ones where no operand or result can be negative.
    pub struct ArithUnsignedWhenEquivalentPass: "arith-unsigned-when-equivalent" {}
}

impl Pass for ArithIntRangeOpts {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let ranges = Ranges::solve(&Program::under(cx.op(), cx));
        apply_patterns(cx, &Simplifier(ranges));
        Ok(())
    }
}

struct Simplifier(Ranges);

impl Patterns for Simplifier {
    fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> bool {
        let is_remainder = rewriter.op(op).is(&arith::RemSI) || rewriter.op(op).is(&arith::RemUI);
        let constants = |rewriter: &mut Rewriter<'_>, op| self.use_constants(rewriter, op);
        let remainder = |rewriter: &mut Rewriter<'_>, op| self.drop_remainder(rewriter, op);
        try_pattern(rewriter, op, &PatternWith::with_state("MaterializeKnownConstantValues", &constants))
            || (is_remainder && try_pattern(rewriter, op, &PatternWith::with_state("DeleteTrivialRem", &remainder)))
    }
}

impl Simplifier {
    fn use_constants(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        let view = rewriter.op(op);
        require!(view.constant().is_none(), "it is a constant");
        let blocks = view.regions().filter(|_| !view.is_stub()).flat_map(|region| region.blocks());
        let values = view.results().chain(blocks.flat_map(|block| block.arguments()));
        let is_known = |&value: &Value<'_>| !value.is_unused() && self.0.constant(value).is_some();
        let known: Vec<_> = values.filter(is_known).map(Value::id).collect();
        let has_changed = known.into_iter().filter(|&value| self.replace(rewriter, op, value).is_some()).count() > 0;
        require!(has_changed, "no value that it defines has a range of one number");
        if rewriter.op(op).is_trivially_dead() {
            rewriter.erase_op(op);
        }
        Some(())
    }

    fn replace(&self, rewriter: &mut Rewriter<'_>, op: OpId, value: ValueId) -> Option<()> {
        let view = rewriter.value(value);
        let (constant, ty) = (self.0.constant(view)?, view.ty());
        let position = view.argument_of().map_or(Position::Before(op), |block| Position::Start(block.id()));
        let dialects = rewriter.op(op).def().dialect.into_iter().chain([&arith::DIALECT]);
        rewriter.go_to(position);
        let made = dialects.into_iter().find_map(|dialect| rewriter.constant(dialect, constant, ty))?;
        rewriter.replace_all_uses(value, made);
        Some(())
    }

    fn drop_remainder(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        let view = rewriter.op(op);
        let modulus = view.operand(1).constant_i64()?;
        let [least, greatest] = self.0.of(view.operand(0))?.ends(view.is(&arith::RemSI));
        require!(least >= 0 && greatest < modulus.into(), "the dividend may be negative, or reach the modulus");
        rewriter.replace_op(op, &[view.operand(0).id()]);
        Some(())
    }
}

static UNSIGNED: [(&OpDef, &OpDef); 7] = [
    (&arith::DivSI, &arith::DivUI),
    (&arith::CeilDivSI, &arith::CeilDivUI),
    (&arith::FloorDivSI, &arith::DivUI),
    (&arith::RemSI, &arith::RemUI),
    (&arith::MinSI, &arith::MinUI),
    (&arith::MaxSI, &arith::MaxUI),
    (&arith::ExtSI, &arith::ExtUI),
];

impl Pass for ArithUnsignedWhenEquivalentPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let ranges = Ranges::solve(&Program::under(cx.op(), cx));
        for_each_body(cx, &|body| {
            let is_natural = |value| ranges.of(value).is_some_and(|range| range.signed[0] >= 0);
            let is_chosen = |op: &Op<'_>| op.is(&CmpI) || UNSIGNED.iter().any(|(signed, _)| op.is(signed));
            let chosen = body.root().walk().filter(is_chosen).filter(|op| op.operands().all(is_natural));
            for op in chosen.map(Op::id).collect::<Vec<_>>() {
                body.begin_rule(RuleKind::Pattern, "ConvertOpToUnsigned", op);
                drop_sign(Rewriter::new(body).at(op), op);
            }
            [0, 0]
        });
        Ok(())
    }
}

fn drop_sign(rewriter: &mut Rewriter<'_>, op: OpId) {
    use IntPredicate::{Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
    let view = rewriter.op(op);
    if let Some(comparison) = view.cast::<CmpI>() {
        let pairs = [(Slt, Ult), (Sle, Ule), (Sgt, Ugt), (Sge, Uge)];
        if let Some((_, unsigned)) = pairs.into_iter().find(|pair| pair.0 == comparison.predicate()) {
            rewriter.set_property(op, CmpI::key().predicate(), unsigned);
        }
    } else if let Some(&(_, unsigned)) = UNSIGNED.iter().find(|(signed, _)| view.is(signed)) {
        let (operands, ty, attributes) = (view.operands().ids(), view.result(0).ty(), view.attributes());
        rewriter.build(unsigned).operands(&operands).result(ty).attrs(attributes).replace(op);
    }
}
