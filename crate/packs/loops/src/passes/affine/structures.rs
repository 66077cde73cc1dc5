//! `affine-simplify-structures`.

use passlab_ir::affine::{Constraint, LinearForm};
use passlab_ir::{AffineExpr, Attr, Body, IntegerSet, Op, RuleKind};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use passlab_rewrite::CanonicalPatterns;
use rustc_hash::FxHashMap;

use super::analysis::{Meanings, Space};
use super::strict::canonicalize_only;
use crate::affine::{Apply, For, If};

pass! {
    /// Simplifies the affine maps and integer sets of all ops, and then the affine loops, conditions and applications.
    pub struct SimplifyAffineStructures: "affine-simplify-structures" {}
    anchor: Anchor::op("func.func"),
}

impl Pass for SimplifyAffineStructures {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let mut simpler = FxHashMap::default();
        let mut changes = Vec::new();
        for op in cx.op().walk() {
            for (name, attr) in
                op.properties().chain(op.attributes().iter().map(|entry| (entry.name.as_str(), entry.value)))
            {
                let new = *simpler.entry(attr).or_insert_with(|| match (attr.as_affine_map(), attr.as_integer_set()) {
                    (Some(map), _) => Attr::affine_map(&map.simplified()),
                    (_, Some(set)) => simplified_set(op.body(), set).map_or(attr, |set| Attr::integer_set(&set)),
                    _ => attr,
                });
                changes.extend((new != attr).then_some((op.id(), name, new)));
            }
        }
        let ops =
            cx.op().walk_post_order().filter(|op| op.is(&For) || op.is(&If) || op.is(&Apply)).map(Op::id).collect();
        let patterns = CanonicalPatterns::all(cx.context());
        let rewriter = &mut cx.edit();
        for (op, name, new) in changes {
            rewriter.silently().begin_rule(RuleKind::Step, "simplify attribute", op);
            rewriter.set_attr(op, name, Some(new));
        }
        canonicalize_only(rewriter.silently(), ops, &patterns);
        Ok(())
    }
}

/// The set with its equalities first, and without the inequalities that a like one implies. The bounds of its
/// quotients are spelled out. `None` if it is not linear.
fn simplified_set(body: &Body, set: &IntegerSet) -> Option<IntegerSet> {
    let sides = set.left_sides();
    if !sides.results.iter().all(|side| side.is_pure_affine() && side.flattened(set.dims, set.symbols).is_some()) {
        return None;
    }
    let mut space = Space::new(body);
    let inputs: Vec<_> = (0..set.inputs()).map(|_| LinearForm::unknown(space.system.add_unknown())).collect();
    let forms = space.system.apply(&sides, &inputs);
    let definitions = space.system.inequalities().len();
    for (form, constraint) in forms.iter().zip(&set.constraints) {
        match constraint.is_equality {
            true => space.system.require_equal(form, &0.into()),
            false => space.system.require_at_most(&0.into(), form),
        }
    }
    if space.system.clone().is_empty() {
        return Some(IntegerSet::empty(set.dims, set.symbols));
    }
    let mut rows = space.system.inequalities().to_vec();
    rows[..definitions].chunks_mut(2).for_each(<[_]>::reverse);
    rows.rotate_left(definitions);
    let mut tightest = FxHashMap::default();
    for (at, row) in rows.iter().enumerate() {
        let best = tightest.entry(row.terms()).or_insert(at);
        *best = if row.constant < rows[*best].constant { at } else { *best };
    }
    let kept = rows.iter().enumerate().filter(|(at, row)| tightest[row.terms()] == *at).map(|(_, row)| row.clone());
    let (equalities, kept) = (space.system.equalities().to_vec(), kept.collect::<Vec<_>>());
    space.set_rows(&equalities, &kept);
    let mut meanings = Meanings::of_inputs(&sides, 0..set.inputs());
    space.solve_quotients(&space.quotients(set.inputs()), &mut meanings);
    let all = equalities.iter().map(|row| (row, true)).chain(kept.iter().map(|row| (row, false)));
    let all = all.map(|(row, is_equality)| Some(Constraint { expr: meanings.express(row)?, is_equality }));
    let mut constraints: Vec<_> = all.collect::<Option<_>>()?;
    if constraints.is_empty() {
        constraints.push(Constraint { expr: AffineExpr::constant(0), is_equality: true });
    }
    Some(IntegerSet { dims: set.dims, symbols: set.symbols, constraints })
}
