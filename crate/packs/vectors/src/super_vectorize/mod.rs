//! `affine-super-vectorize`.
//!
//! A pattern is a nest of parallel loops, one for each dimension of the vectors. Of the matches that hold each other,
//! the innermost that can be rewritten is. Its copy steps by the vector sizes, and has transfers for loads and stores.

mod lanes;
mod nest;

use passlab_interfaces::alias::Aliases;
use passlab_ir::{Diagnostic, Op, OpId, RuleKind};
use passlab_loops::affine::{Access, For};
use passlab_loops::passes::affine::analysis::{aliases_for, carried_dependence, carried_through_memory, survey_calls};
use passlab_loops::passes::counted::Counted;
use passlab_loops::passes::reduction::Reduction;
use passlab_pass::{Anchor, Pass, PassContext, PassResult, SharedAnalysis, pass};
use rustc_hash::FxHashMap;

pass! {
    /// Has parallel affine loops run several iterations at once, on vectors.
    pub struct AffineVectorize: "affine-super-vectorize" {
        /// The shape of the vectors, with one size for each of up to three nested loops.
        virtual_vector_size: Vec<i64>,
        /// For each size, the subscript that its loop must run along, counted from the last.
        test_fastest_varying: Vec<i64>,
        /// Also take loops that reduce the values which they carry.
        vectorize_reductions: bool = false,
    }
    anchor: Anchor::op("func.func"),
}

/// The dimension of the vectors that each chosen loop runs along.
type Chosen = FxHashMap<OpId, usize>;

impl Pass for AffineVectorize {
    fn survey(&self, around: Op<'_>) -> Option<SharedAnalysis> {
        Some(survey_calls(around))
    }

    fn run(&self, cx: &mut PassContext) -> PassResult {
        let sizes = &self.virtual_vector_size;
        let refuse = |message| Err(cx.fail(Diagnostic::error(cx.op().location(), message)));
        if !self.test_fastest_varying.is_empty() && self.test_fastest_varying.len() != sizes.len() {
            return refuse("Fastest varying pattern specified with different size than the vector size.");
        } else if self.vectorize_reductions && sizes.len() != 1 {
            return refuse("Vectorizing reductions is supported only for 1-D vectors.");
        } else if sizes.iter().any(|&size| size <= 0) {
            return refuse("Vectorization factor must be greater than zero.");
        } else if !(1..=3).contains(&sizes.len()) {
            return Ok(());
        }
        let aliases = aliases_for(cx);
        let loops: Vec<_> = cx.op().walk_post_order().filter_map(Op::cast::<For>).collect();
        let fit = loops.iter().filter_map(|&op| Some((op.id(), self.subscript_along(op, &aliases)?))).collect();
        let matches: Vec<_> = loops.iter().filter_map(|&op| Some((op.id(), self.matched(*op, 0, &fit)?))).collect();
        let mut rewriter = cx.edit();
        let mut done = Vec::new();
        for (root, chosen) in matches {
            // The last copy is the only one that can be inside this loop without another being so too.
            if done.last().is_some_and(|&copy| rewriter.op(root).is_ancestor_of(rewriter.op(copy))) {
                continue;
            }
            rewriter.silently().begin_rule(RuleKind::Pattern, "vectorize loop", root);
            match nest::vectorize(&mut rewriter, root, &chosen, sizes) {
                Some(copy) => done.push(copy),
                None => rewriter.silently().decline_rule(),
            }
        }
        Ok(())
    }
}

impl AffineVectorize {
    /// For a loop that could run on vectors, the one subscript from the end that varies with it, if there is one.
    fn subscript_along(&self, op: For<'_>, aliases: &Aliases) -> Option<Option<usize>> {
        let obstacle = match self.vectorize_reductions && Reduction::all_of(Counted { op: *op }).is_some() {
            true => carried_through_memory(op, aliases),
            false => carried_dependence(op, aliases),
        };
        let has_scalars_only = |inner: Op<'_>| {
            let mut types =
                inner.operands().map(|it| it.ty().element().filter(|_| it.ty().is_memref()).unwrap_or(it.ty()));
            types.all(nest::is_scalar) && inner.results().all(|it| nest::is_scalar(it.ty()))
        };
        let is_simple = |inner: Op<'_>| has_scalars_only(inner) && (inner.is(&For) || inner.regions().len() == 0);
        if obstacle.is_some() || !op.walk().all(is_simple) {
            return None;
        }
        let mut along = None;
        for access in op.walk().filter_map(Access::of) {
            let from_end = match lanes::varying_subscripts(access, op)[..] {
                _ if access.memref().ty().layout().is_some() => return None,
                [] => continue,
                [at] => access.subscripts().map.results.len() - 1 - at,
                _ => return None,
            };
            if *along.get_or_insert(from_end) != from_end {
                return None;
            }
        }
        Some(along)
    }

    /// The loops of a match of the pattern from this dimension on.
    fn matched(&self, op: Op<'_>, dimension: usize, fit: &FxHashMap<OpId, Option<usize>>) -> Option<Chosen> {
        let wanted = self.test_fastest_varying.get(dimension).filter(|&&wanted| wanted != -1);
        if fit.get(&op.id())?.zip(wanted).is_some_and(|(along, &wanted)| along as i64 != wanted) {
            return None;
        }
        let mut chosen = Chosen::default();
        if dimension + 1 < self.virtual_vector_size.len() {
            let mut walk = op.walk();
            walk.next();
            while let Some(inner) = walk.next() {
                if let Some(more) = self.matched(inner, dimension + 1, fit) {
                    chosen.extend(more);
                    walk.skip_regions();
                }
            }
            if chosen.is_empty() {
                return None;
            }
        }
        chosen.insert(op.id(), dimension);
        Some(chosen)
    }
}
