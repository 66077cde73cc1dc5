//! Applying the ops that simplify `affine.min` and `affine.max`.

use passlab_core::arith::value_of;
use passlab_ir::{AffineExpr, AffineMap, FoldResult, Op, OpDef, OpId, Region, Rewriter, Type};
use passlab_loops::affine::{Apply, Max, Min, ValueMap, simplify_min_max_under};
use passlab_loops::passes::ordering::without_losers;
use passlab_rewrite::apply_to_ops;

use super::{Applied, Interpreter, Rule, definite};
use crate::transform::rewrites as ops;

pub static RULES: &[(&OpDef, Rule)] = &[(&ops::SimplifyBounded, within_bounds), (&ops::SimplifyMinMax, by_definitions)];

fn check_targets(interpreter: &Interpreter, op: Op<'_>) -> Applied {
    let targets = interpreter.targets(op.operand(0));
    let mut payload = targets.iter().filter_map(|target| target.resolve(interpreter.cx.op()));
    match payload.all(|target| target.is(&Min) || target.is(&Max)) {
        true => Ok(Vec::new()),
        false => Err(definite(op, "target must be affine.min or affine.max")),
    }
}

/// Replaces an op by the simplest form of a map.
fn replace(rewriter: &mut Rewriter<'_>, op: OpId, map: ValueMap) {
    let def = if map.map.results.len() == 1 { &Apply } else { rewriter.op(op).def() };
    let result: FoldResult = map.composed(rewriter).build(rewriter.at(op), def).fold_result();
    let value = value_of(rewriter, result, Type::INDEX);
    rewriter.replace_op(op, &[value]);
}

fn within_bounds(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    check_targets(interpreter, op)?;
    let given = ops::SimplifyBounded { op };
    let mut bounded = Vec::new();
    for ((handle, &lower), &upper) in given.bounded().zip(given.lower_bounds()).zip(given.upper_bounds()) {
        for place in interpreter.targets(handle) {
            let value =
                place.resolve(interpreter.cx.op()).and_then(|it| it.results().only()).filter(|it| it.ty().is_index());
            let value = value.ok_or_else(|| {
                definite(op, "expected bounded value handle to point to one or multiple single-result index-typed ops")
            })?;
            bounded.push((value.body().id(), value.id(), lower, upper));
        }
    }
    interpreter.transform_each(op, &|rewriter, target, _| {
        let mut facts = ValueMap::new(AffineMap::default(), &[]);
        for &(_, value, lower, upper) in bounded.iter().filter(|entry| entry.0 == rewriter.id()) {
            let at = facts.operands.iter().position(|&known| known == value).unwrap_or(facts.operands.len());
            if at == facts.operands.len() {
                facts.absorb(&ValueMap::new(AffineMap::symbol_identity(), &[value]));
            }
            let symbol = AffineExpr::symbol(at as u32);
            facts.map.results.extend([symbol.clone() - lower, -symbol + upper - 1]);
        }
        let next = rewriter.op(target).next().map(Op::id);
        if simplify_min_max_under(rewriter, target, &facts).is_some()
            && let Some(apply) = next.and_then(|next| rewriter.op(next).previous())
        {
            let (apply, map) = (apply.id(), ValueMap::of(apply));
            replace(rewriter, apply, map);
        } else if let Some(scope) = rewriter.op(target).parent_region().map(Region::id) {
            let patterns = rewriter.op(target).def().patterns.iter().map(|it| it.rooted_at(rewriter.op(target).def()));
            let patterns: Vec<_> = patterns.collect();
            apply_to_ops(rewriter.silently(), scope, &[target], &patterns);
        }
        Ok(Vec::new())
    })
}

fn by_definitions(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    check_targets(interpreter, op)?;
    interpreter.transform_each(op, &|rewriter, target, _| {
        let map = without_losers(rewriter.op(target));
        replace(rewriter, target, map);
        Ok(Vec::new())
    })
}
