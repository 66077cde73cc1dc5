//! `lower-vector-to-from-elements-to-shuffle-tree`.
//!
//! Pairs of source vectors are shuffled into parts of the result, and pairs of parts into larger ones, until one is
//! left. A part starts at the first lane of the result that it has, and is poison in the lanes that others have.

use passlab_core::bodies::apply_patterns;
use passlab_ir::{OpId, Pattern, Rewriter, Value, ValueId, require};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use passlab_structured::vector::{FromElements, ToElements};
use rustc_hash::FxHashMap;

use crate::build::{VectorBuilder, replace};

pass! {
    /// Turns each `vector.from_elements` of results of `vector.to_elements` into a tree of shuffles.
    pub struct LowerVectorToFromElementsToShuffleTree: "lower-vector-to-from-elements-to-shuffle-tree" {}
    anchor: Anchor::op("func.func"),
}

impl Pass for LowerVectorToFromElementsToShuffleTree {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let pattern = Pattern::new("ToFromElementsToShuffleTreeRewrite", as_shuffles).rooted_at(&FromElements);
        apply_patterns(cx, &vec![pattern]);
        Ok(())
    }
}

const POISON: i64 = -1;

/// A vector that has some lanes of the result.
struct Part {
    vector: ValueId,
    /// Each lane of the result that it has, and where.
    lanes: Vec<(usize, usize)>,
}

/// The first lane of the result that some parts have, and how many lanes there are from it to their last.
fn extent(parts: &[Part]) -> (usize, usize) {
    let lanes = || parts.iter().flat_map(|part| &part.lanes).map(|lane| lane.0);
    let first = lanes().min().unwrap_or(0);
    (first, lanes().max().unwrap_or(0) - first + 1)
}

fn as_shuffles(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.op(op);
    let is_flat = |value: Value<'_>| value.ty().rank() == Some(1);
    require!(is_flat(view.result(0)), "the result has not one dimension");
    let mut parts = Vec::<Part>::new();
    let mut numbers = FxHashMap::default();
    for (lane, element) in view.operands().enumerate() {
        let maker = element.result_of(&ToElements)?;
        let number = *numbers.entry(maker.id()).or_insert(parts.len());
        if number == parts.len() {
            parts.push(Part { vector: maker.operand(0).id(), lanes: Vec::new() });
        }
        parts[number].lanes.push((lane, element.index()));
    }
    let is_fixed = |source: Value<'_>| is_flat(source) && !source.ty().scalable_dimensions().contains(&true);
    require!(parts.iter().all(|part| is_fixed(rewriter.value(part.vector))), "a source has no one fixed dimension");
    loop {
        let next_width = parts.chunks(2).map(|pair| extent(pair).1).max()?;
        let merge = |pair: &[Part]| {
            let (start, _) = extent(pair);
            let width = rewriter.value(pair[0].vector).ty().element_count().unwrap_or(0) as usize;
            let mut mask = vec![POISON; next_width];
            let mut lanes = Vec::new();
            for (side, part) in pair.iter().enumerate() {
                for &(lane, at) in &part.lanes {
                    mask[lane - start] = (side * width + at) as i64;
                    lanes.push((lane, lane - start));
                }
            }
            Part { vector: rewriter.shuffle(pair[0].vector, pair[pair.len() - 1].vector, &mask), lanes }
        };
        parts = parts.chunks(2).map(merge).collect();
        if let [whole] = &parts[..] {
            return replace(rewriter, op, whole.vector);
        }
    }
}
